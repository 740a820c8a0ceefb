"""`wargame import`."""

from pathlib import Path


def import_roster(file: Path, output: Path | None, as_json: bool) -> None:
    raise NotImplementedError
