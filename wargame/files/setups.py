"""From the names that a player gives to the rules for a battle."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass

from wargame.editions import DEFAULT_EDITION
from wargame.engine.players import HUMAN, PLAYERS, RECRUIT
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

    def rules(self, first_player: str = HUMAN) -> Rules:
        shelves = library(self.edition)
        edition = shelves.edition
        teams = [shelves.team(name) for name in (*self.teams, *edition.default_teams[len(self.teams) :])]
        if len(self.players) > len(teams):
            raise DataError(f"{plural(len(self.players), 'player')} were named for {len(teams)} teams.")
        players = [find(name, ((known, known) for known in PLAYERS), "player") for name in self.players]
        players += [RECRUIT if side else first_player for side in range(len(players), len(teams))]
        return edition.rules(
            {
                "edition": edition.id,
                "mission": shelves.missions.get(self.mission or edition.default_mission),
                "battlefield": shelves.battlefields.get(self.battlefield or edition.default_battlefield),
                "players": players,
                "sides": [{"faction": shelves.faction_of(team), "team": team} for team in teams],
            }
        )


def fresh_seed() -> int:
    return secrets.randbelow(10**9)
