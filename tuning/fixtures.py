"""The mirror games on which the computer players are tuned, and the separate ones on which they are reported."""

from typing import NamedTuple

from wargame.engine.battle import Battle
from wargame.files.library import library
from wargame.files.setups import Choices

HELD_OUT = 1_000_000
"""Tuning uses the seeds below this."""


class League(NamedTuple):
    missions: tuple[str, ...]
    """Those that ask the same of both sides."""
    tuning_fields: tuple[str, ...]
    held_out_fields: tuple[str, ...]
    suffix: str = ""
    switches: tuple[tuple[str, str], ...] = ()


LEAGUES = {
    "kill-team": League(
        ("sweep-and-clear", "covert-war", "recover-intelligence", "take-prisoners", "terror-tactics"),
        ("hab-block", "city-ruins"),
        ("ash-shrine", "freight-yard", "city-ruins"),
    ),
    "shadow-war": League(
        ("kill-team-fight", "scavengers"),
        ("promethium-sprawl", "hive-sprawl"),
        ("gantry-yard", "sump-works", "hive-sprawl"),
    ),
    "40k-third": League(
        ("cleanse", "night-fight", "patrol", "recon", "rescue"),
        ("orchard-road", "agri-world", "death-world"),
        ("ash-ridge", "fallen-township", "ash-wastes", "ice-world"),
        "-500",
        (("mission-choice", "chosen"),),
    ),
}
TABLES_A_GENERATOR = 4


def fixture(edition: str, number: int, players: tuple[str, str], held_out: bool = False) -> Battle:
    """Games 2n and 2n + 1 are one set-up and seed. The first of the players has side 0 in the one, 1 in the other."""
    league, shelves, (n, swapped) = LEAGUES[edition], library(edition), divmod(number, 2)
    first = HELD_OUT if held_out else 0
    assert n < HELD_OUT
    teams = [team for team in shelves.teams.ids() if team.endswith(league.suffix)]
    fields = league.held_out_fields if held_out else league.tuning_fields
    lap, mission = divmod(n, len(league.missions))
    cycle = len(teams) * len(league.missions)
    team, field = teams[(lap + 3 * mission) % len(teams)], fields[(lap + mission + n // cycle) % len(fields)]
    if shelves.generators.match(field):
        field = f"{field}:{first + n // 7 % TABLES_A_GENERATOR}"
    seats = players[::-1] if swapped else players
    choices = Choices(edition, league.missions[mission], [team, team], seats, field, dict(league.switches))
    return Battle(choices.rules(seed=first + n), first + n)
