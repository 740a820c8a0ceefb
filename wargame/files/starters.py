"""A team for a faction that comes without one."""

from random import Random
from typing import TYPE_CHECKING

from wargame.editions.base import Faction, Team
from wargame.errors import DataError

if TYPE_CHECKING:
    from wargame.files.library import Library


def starter_team(shelves: "Library", faction: Faction, key: str) -> Team:
    """Always the same for one faction, and legal in the usual mission if the faction allows that."""
    # Most players have no homebrew, and every command would wait for these.
    from wargame.editions.filling import filled
    from wargame.editions.workshop import workshop

    edition = shelves.edition
    shop = workshop(edition.id, faction, faction, shelves.missions[edition.default_mission], 0)
    team = filled(shop, shop.blank("Starter team", key), Random(0))
    if not shop.rows(team):
        raise DataError("no team can be made from it: it offers nothing that a team may take")
    return edition.team(team.plain(), faction)
