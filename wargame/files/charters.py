"""From the names that the players give to a new campaign."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any, NamedTuple

from wargame.editions.base import with_defaults
from wargame.editions.campaign import course
from wargame.editions.campaign.campaign import Campaign, objections
from wargame.editions.campaign.ledger import Charter, Entrant
from wargame.editions.campaign.run import Supplies
from wargame.errors import DataError
from wargame.files.library import Library, library
from wargame.files.name_lists import with_all_named
from wargame.schema import parse
from wargame.table.battlefield import Battlefield


class Entering(NamedTuple):
    team: str
    """As `--teams` takes it."""
    player: str
    name: str = ""
    """By default the team's."""


def _table(shelves: Library, wanted: str, seed: int, large: bool) -> Battlefield:
    """A generated one is named without the battle's seed, which means nothing to a player."""
    table = shelves.battlefield(wanted, seed, large)
    return table.model_copy(update={"name": table.name.removesuffix(f" {seed}")})


def _battlefield(shelves: Library, wanted: str, seed: int, large: bool) -> Battlefield:
    """If none is named, or its file has gone, one of the installed generators makes it."""
    if wanted:
        with suppress(DataError):
            return _table(shelves, wanted, seed, large)
    generators = [key for key in shelves.generators.ids() if key not in shelves.generators.homebrew]
    return _table(shelves, Random(seed).choice(generators), seed, large)


def _ready_made(shelves: Library, team: Any) -> list[Any]:
    faction = shelves.factions.match(team.faction)
    return shelves.teams.installed_with("faction", faction) if faction and not team.guests else []


def supplies(edition: str) -> Supplies:
    shelves = library(edition)
    missions = dict(shelves.missions.items())
    return Supplies(missions, partial(_battlefield, shelves), partial(_ready_made, shelves), with_all_named)


def charter(
    edition: str, name: str, seed: int, options: Mapping[str, str] = {}, battlefield: str = "", plan: str = ""
) -> Charter:
    """Options that are left out take their defaults."""
    shelves = library(edition)
    agreed = with_defaults(options, course(edition).options, "campaign option")
    if battlefield:
        shelves.battlefield(battlefield, seed)
    if plan and not shelves.plans.ids():
        raise DataError(f"{shelves.edition.name} has one kind of campaign, and takes no plan.")
    plan = plan or shelves.edition.default_plan
    data = {"name": name, "edition": shelves.edition.id, "seed": seed, "options": agreed, "battlefield": battlefield}
    return parse(Charter, data | {"plan": shelves.plans.get(plan).plain() if plan else None})


def entrant(edition: str, entering: Entering, others: Sequence[Entrant] = ()) -> Entrant:
    shelves = library(edition)
    team = shelves.team(entering.team)
    names = (team.name, *(f"{team.name[:76]} {number}" for number in range(2, len(others) + 3)))
    name = entering.name or next(each for each in names if all(each != other.name for other in others))
    faction = shelves.faction_of(team).plain()
    return parse(Entrant, {"name": name, "player": entering.player, "faction": faction, "team": team.plain()})


def founded(agreed: Charter, players: Sequence[Entering]) -> Campaign:
    if len(players) < 2:
        raise DataError("A campaign needs two or more teams.")
    entrants: list[Entrant] = []
    for each in players:
        newcomer = entrant(agreed.edition, each, entrants)
        if found := objections(agreed, entrants, newcomer):
            raise DataError("\n  ".join([f"{each.team}: {newcomer.name} cannot enter this campaign.", *found]))
        entrants.append(newcomer)
    return Campaign(agreed, entrants, supplies(agreed.edition))
