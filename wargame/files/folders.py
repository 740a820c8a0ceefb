"""Where the installed content and the user's own files are."""

import os
from pathlib import Path

from platformdirs import user_data_path

_PACKAGE = Path(__file__).resolve().parent.parent


def installed(folder: str) -> Path:
    """`assets` or `scenarios`: inside the package in a wheel or a frozen build, beside it in a checkout."""
    packaged = _PACKAGE / "data" / folder
    return packaged if packaged.is_dir() else _PACKAGE.parent / folder


def home() -> Path:
    moved = os.environ.get("WARGAME_HOME")
    return Path(moved).expanduser() if moved else user_data_path("wargame", appauthor=False)


def rosters_folder() -> Path:
    return home() / "rosters"


def saves_folder() -> Path:
    return home() / "saves"


def campaigns_folder() -> Path:
    return home() / "campaigns"


def faults_folder() -> Path:
    return home() / "faults"
