"""The formats, and how a file of each earlier version becomes one of the next."""

from collections.abc import Callable
from typing import Any

Migration = Callable[[dict[str, Any]], dict[str, Any]]
"""It gets a file's contents without the header, spelt as the user spelt them, and leaves what it is given alone."""

MIGRATIONS: dict[str, tuple[Migration, ...]] = {
    "common": (),
    "faction": (),
    "team": (),
    "mission": (),
    "battlefield": (),
    "generator": (),
    "plan": (),
    "settings": (),
    "save": (),
    "campaign": (),
}
"""The first of a format leads from version 1 to 2, so adding one raises the version.

Saves and campaigns hold factions, teams, missions, battlefields and plans without headers. A migration of one of those
needs one of each of these too.
"""


def version_of(kind: str) -> int:
    return len(MIGRATIONS[kind]) + 1


def migrated(data: dict[str, Any], kind: str, version: int) -> dict[str, Any]:
    for migration in MIGRATIONS[kind][version - 1 :]:
        data = migration(data)
    return data
