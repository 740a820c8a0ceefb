import os
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pytest

from shipping.trials.player import Player, fingerprint


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--archive", type=Path, help="The archive that build.spec has made.")
    parser.addoption("--program", type=Path, help="Instead, an installed `wargame` command.")


@pytest.fixture(scope="session")
def scratch() -> Iterator[Path]:
    """Unlike pytest's own folders, it is open to another user."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        yield Path(folder)


@pytest.fixture(scope="session")
def folder(pytestconfig: pytest.Config, scratch: Path) -> Iterator[Path]:
    """The archive, unpacked and read-only. It must be the same after the last trial."""
    place = scratch / "My games Игры 游戏"
    place.mkdir()
    subprocess.run(["tar", "-xf", pytestconfig.getoption("archive"), "-C", place], check=True)
    for path in (place, *place.rglob("*")):
        path.chmod(path.stat().st_mode & ~0o222)
    before = fingerprint(place)
    yield place / "wargame"
    assert fingerprint(place) == before


@pytest.fixture
def player(request: pytest.FixtureRequest, scratch: Path) -> Player:
    home = Path(tempfile.mkdtemp(prefix="Zoë Ω ", dir=scratch))
    if program := request.config.getoption("program"):
        return Player(program, home)
    # Permissions mean nothing to root.
    return Player(request.getfixturevalue("folder") / "wargame", home, as_nobody=os.geteuid() == 0)
