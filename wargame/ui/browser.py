"""Shows an exported file in the player's browser."""

import webbrowser
from pathlib import Path

from wargame.errors import DataError


def open_in_browser(path: Path) -> None:
    if not webbrowser.open(path.resolve().as_uri()):
        raise DataError(f"No browser was found to open {path}")
