"""Models, wargear and whole factions that a roster brings with it."""

from typing import TYPE_CHECKING

from wargame.editions.base import Faction

if TYPE_CHECKING:
    from wargame.files.library import Library


def with_guests(shelves: "Library", faction: str, guests: object) -> Faction:
    return shelves.factions[shelves.factions.id_of(faction)]
