"""Rosters that other programs saved."""

from pathlib import Path
from typing import TYPE_CHECKING

from wargame.editions.base import Team

if TYPE_CHECKING:
    from wargame.files.library import Library


def foreign_team(shelves: "Library", path: Path) -> Team | None:
    """None if the file is not another program's."""
    return None
