"""Somebody with an empty home folder and no Python, who runs the program."""

import hashlib
import os
import signal
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

PATIENCE = 180
"""Seconds after which a program is taken to have hung."""
_NOBODY = 65534


class Player:
    def __init__(self, program: Path, home: Path, as_nobody: bool = False) -> None:
        self.program, self.home = program, home
        self.files = home / ".local" / "share" / "wargame"
        self._user = _NOBODY if as_nobody else None
        if as_nobody:
            os.chown(home, _NOBODY, _NOBODY)

    @contextmanager
    def running(self, *command: str | Path, **environment: str) -> Iterator[subprocess.Popen[str]]:
        """The environment has no locale, and a path that leads nowhere."""
        with subprocess.Popen(
            command,
            cwd="/",
            env={"HOME": str(self.home), "PATH": str(self.home / "bin")} | environment,
            user=self._user,
            group=self._user,
            extra_groups=[] if self._user else None,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            start_new_session=True,
        ) as process:
            try:
                yield process
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)

    def run(self, *command: str | Path, **environment: str) -> str:
        with self.running(*command, **environment) as process:
            return finish(process)

    def wargame(self, *arguments: str | Path) -> str:
        return self.run(self.program, *arguments)


def finish(process: subprocess.Popen[str]) -> str:
    """What it printed. It must end well, and with no complaint."""
    printed, complaints = process.communicate(timeout=PATIENCE)
    assert (process.returncode, complaints) == (0, ""), f"It ended with {process.returncode}:\n{complaints}"
    return printed


def fingerprint(folder: Path) -> dict[Path, bytes]:
    return {path: hashlib.sha256(path.read_bytes()).digest() if path.is_file() else b"" for path in folder.rglob("*")}
