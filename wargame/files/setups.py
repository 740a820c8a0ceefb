"""From the names that a player gives to the rules for a battle."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

from wargame.editions import DEFAULT_EDITION
from wargame.editions.base import Stock
from wargame.engine.players import HUMAN, PLAYERS, VETERAN
from wargame.engine.rules import Rules
from wargame.errors import DataError
from wargame.files.library import library
from wargame.names import find, plural


@dataclass(frozen=True)
class Choices:
    """Whatever is left out takes the edition's default."""

    edition: str = DEFAULT_EDITION
    mission: str | None = None
    teams: Sequence[str] = ()
    players: Sequence[str] = ()
    battlefield: str | None = None
    switches: Mapping[str, str] = field(default_factory=dict)

    def all_switches(self) -> dict[str, str]:
        known = {switch.id: switch for switch in library(self.edition).edition.switches}
        found = {key: switch.default for key, switch in known.items()}
        for name, value in self.switches.items():
            switch = find(name, known.items(), "switch")
            found[switch.id] = find(value, ((each, each) for each in switch.values), f"setting of {switch.id}")
        return found

    @property
    def table_follows_seed(self) -> bool:
        found = library(self.edition).generator_in(self.battlefield or "")
        return found is not None and found[1] is None

    def rules(self, first_player: str = HUMAN, seed: int | None = None) -> Rules:
        """`seed` is the battle's, for a mission that is rolled, and a generator that is named without one."""
        shelves = library(self.edition)
        edition = shelves.edition
        teams = [shelves.team(name) for name in (*self.teams, *edition.default_teams[len(self.teams) :])]
        if len(self.players) > len(teams):
            raise DataError(f"{plural(len(self.players), 'player')} were named for {len(teams)} teams.")
        players = [find(name, ((known, known) for known in PLAYERS), "player") for name in self.players]
        players += [VETERAN if side else first_player for side in range(len(players), len(teams))]
        mission, switches = shelves.missions.get(self.mission or edition.default_mission), self.all_switches()
        seed = fresh_seed() if seed is None else seed
        stock = Stock(lambda: [each for _, each in shelves.missions.items()], shelves.faction_of, shelves.kindred)
        mission, teams, roles, chosen_for, further = edition.arrange(mission, teams, switches, stock, Random(seed))
        for side, team in enumerate(teams):
            if faults := edition.breaches(team, shelves.faction_of(team), chosen_for, roles[side], switches):
                where = f"{self.teams[side]}: " if side < len(self.teams) else ""
                lines = [f"{where}{team.name} is not legal in {mission.name}.", *faults, edition.open_play_advice]
                raise DataError("\n  ".join(filter(None, lines)))
        usual = edition.default_battlefield if len(teams) == 2 else edition.large_battlefield
        bringing = [switch.id for switch in edition.switches if switch.brings_force and switches[switch.id] != "off"]
        return edition.rules(
            {
                **{switch: shelves.third_party(switch, switches[switch]) for switch in bringing},
                **further,
                "edition": edition.id,
                "mission": mission,
                "switches": switches,
                "battlefield": shelves.battlefield(self.battlefield or usual, seed, large=len(teams) > 2),
                "players": players,
                "sides": [{"faction": shelves.faction_of(team), "team": team} for team in teams],
            }
        )


def fresh_seed() -> int:
    return secrets.randbelow(10**9)
