"""From the names that a player gives to the rules for a battle."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from wargame.editions import DEFAULT_EDITION
from wargame.editions.base import Pick, Stock, with_defaults
from wargame.engine.players import HUMAN, VETERAN, player_named
from wargame.engine.rules import Rules
from wargame.errors import DataError
from wargame.files.library import library
from wargame.names import plural
from wargame.table.battlefield import Battlefield


class Prepared(NamedTuple):
    """A battle, whether or not its teams may play it. The lists have an entry for each side."""

    rules: Rules
    mission: str
    names: list[str]
    faults: list[list[str]]
    picks: list[Pick | None]


@dataclass(frozen=True)
class Choices:
    """Whatever is left out takes the edition's default."""

    edition: str = DEFAULT_EDITION
    mission: str | None = None
    teams: Sequence[str] = ()
    players: Sequence[str] = ()
    battlefield: str | None = None
    switches: Mapping[str, str] = field(default_factory=dict)
    picks: Mapping[int, Sequence[int]] = field(default_factory=dict)
    """For a side that has a command roster, the places of the models that play."""
    table: Battlefield | None = None
    """One that was built by hand, in place of the named battlefield."""
    by_turns: bool = False
    """The named battlefield gives only its size and its soil: the players are to place the terrain."""

    def all_switches(self) -> dict[str, str]:
        return with_defaults(self.switches, library(self.edition).edition.switches)

    @property
    def table_follows_seed(self) -> bool:
        found = library(self.edition).generator_in(self.battlefield or "")
        return found is not None and found[1] is None

    def rules(self, first_player: str = HUMAN, seed: int | None = None) -> Rules:
        """`seed` is the battle's, for a mission that is rolled, and a generator that is named without one."""
        rules, mission, names, faults, _ = self.prepared(first_player, seed)
        for side, found in enumerate(faults):
            if found:
                where = f"{self.teams[side]}: " if side < len(self.teams) else ""
                advice = library(self.edition).edition.open_play_advice
                lines = [f"{where}{names[side]} is not legal in {mission}.", *found, advice]
                raise DataError("\n  ".join(filter(None, lines)))
        return rules

    def prepared(self, first_player: str = HUMAN, seed: int | None = None) -> Prepared:
        shelves = library(self.edition)
        edition = shelves.edition
        teams = [shelves.team(name) for name in (*self.teams, *edition.default_teams[len(self.teams) :])]
        if len(self.players) > len(teams):
            raise DataError(f"{plural(len(self.players), 'player')} were named for {len(teams)} teams.")
        players = [player_named(name) for name in self.players]
        players += [VETERAN if side else first_player for side in range(len(players), len(teams))]
        mission, switches = shelves.missions.get(self.mission or edition.default_mission), self.all_switches()
        seed = fresh_seed() if seed is None else seed
        stock = Stock(lambda: [each for _, each in shelves.missions.items()], shelves.faction_of, shelves.kindred)
        mission, teams, roles, chosen_for, further = edition.arrange(mission, teams, switches, stock, Random(seed))
        factions, picks, faults = [shelves.faction_of(team) for team in teams], [], []
        for side, (faction, role) in enumerate(zip(factions, roles, strict=True)):
            picks.append(pick := edition.pick(teams[side], faction, chosen_for, role, switches, self.picks.get(side)))
            teams[side] = pick.team if pick else teams[side]
            faults.append(
                (pick.faults if pick else []) + edition.breaches(teams[side], faction, chosen_for, role, switches)
            )
        usual = edition.default_battlefield if len(teams) == 2 else edition.large_battlefield
        table = self.table or shelves.battlefield(self.battlefield or usual, seed, large=len(teams) > 2)
        if self.by_turns and not self.table:
            table = Battlefield(name="Placed by the players", size=table.size, soil=table.soil)
        bringing = [switch.id for switch in edition.switches if switch.brings_force and switches[switch.id] != "off"]
        rules = edition.rules(
            {
                **{switch: shelves.third_party(switch, switches[switch]) for switch in bringing},
                **further,
                "edition": edition.id,
                "mission": mission,
                "switches": switches,
                "battlefield": table,
                "players": players,
                "sides": [
                    {"faction": team.painted(own), "team": team} for team, own in zip(teams, factions, strict=True)
                ],
            }
        )
        return Prepared(rules, mission.name, [team.name for team in teams], faults, picks)


def fresh_seed() -> int:
    return secrets.randbelow(10**9)
