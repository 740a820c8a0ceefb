"""`wargame check`."""

import sys
from collections.abc import Sequence
from pathlib import Path

from wargame.cli.output import print_json
from wargame.errors import DataError
from wargame.files.checking import check
from wargame.files.checking.faults import Verdict
from wargame.files.user_files import files_under
from wargame.names import plural


def _files(path: Path) -> list[Path]:
    found = files_under(path) if path.is_dir() else [path]
    if not found:
        raise DataError(f"{path}: the folder has no .toml files")
    return found


def _print(verdict: Verdict, as_json: bool) -> None:
    """Faults go to standard error in the form that editors jump to, with or without JSON."""
    for message, line, place, _ in verdict.faults:
        print(f"{verdict.path}{f':{line}' if line else ''}: {f'{place}: ' if place else ''}{message}", file=sys.stderr)
    if not as_json:
        what = " ".join(filter(None, (verdict.edition, verdict.kind, verdict.name and f'"{verdict.name}"')))
        outcome = plural(len(verdict.faults), "fault") if verdict.faults else "OK"
        print(f"{verdict.path}: {outcome}{f' ({what})' if what else ''}", *verdict.notes, sep="\n  ", flush=True)


def check_files(paths: Sequence[Path], as_json: bool) -> bool:
    """Returns whether all are sound."""
    files, verdicts = [file for path in paths for file in _files(path)], []
    for file in files:
        verdicts.append(check(file, files))
        _print(verdicts[-1], as_json)
    if as_json:
        print_json(
            [
                {"file": str(each.path), "ok": not each.faults, "kind": each.kind, "edition": each.edition}
                | {"name": each.name, "faults": [fault._asdict() for fault in each.faults], "notes": each.notes}
                for each in verdicts
            ]
        )
    return not any(each.faults for each in verdicts)
