"""Leaving the choice of mission and attacker to the dice."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from random import Random
from typing import NamedTuple

from wargame.editions.third.armies import Faction
from wargame.editions.third.missions import Mission, Scenario
from wargame.editions.third.words import Switch


class Choosing(StrEnum):
    """The settings of the switch."""

    CHOSEN = "chosen"
    TABLE = "table"
    STRATEGY = "strategy"


class Orders(NamedTuple):
    mission: Mission
    attacker: int
    chosen_for: Mission
    """The armies follow this mission's charts, which after a Change of Orders is not the one that they play."""
    prologue: tuple[str, ...]


def _out_think(factions: Sequence[Faction], rng: Random, lines: list[str]) -> int:
    """Each rolls its strategy rating in dice, and keeps the highest. Ties are rolled again."""
    while True:
        throws = [sorted(rng.randint(1, 6) for _ in range(faction.strategy)) for faction in factions]
        words = [f"{faction.name} {', '.join(map(str, dice))}" for faction, dice in zip(factions, throws, strict=True)]
        lines.append(f"Strategy dice: {'; '.join(words)}.")
        if throws[0][-1] != throws[1][-1]:
            return int(throws[1][-1] > throws[0][-1])


def _from_table(missions: Sequence[Mission], scenario: Scenario, rng: Random, lines: list[str]) -> Mission | None:
    face = rng.randint(1, 6)
    found = next((each for each in missions if each.scenario is scenario and face in each.rolls), None)
    lines.append(f"The {scenario} mission table: {face}, {found.name if found else 'Change of Orders'}.")
    return found


def orders(
    mission: Mission, missions: Sequence[Mission], factions: Sequence[Faction], switches: Mapping[str, str], rng: Random
) -> Orders:
    """The first side's wish is the scenario of the mission that is named. The second side's is drawn by lot."""
    how = Choosing(switches.get(Switch.MISSION_CHOICE, Choosing.CHOSEN))
    if how is Choosing.CHOSEN:
        return Orders(mission, 0, mission, ())
    lines, scenario, attacker = list[str](), mission.scenario, 0
    if how is Choosing.STRATEGY:
        attacker = _out_think(factions, rng, lines)
        scenario = rng.choice(list(Scenario)) if attacker else scenario
        lines.append(f"The roll is won by {factions[attacker].name}, for a {scenario} mission.")
    chosen_for = next((each for each in missions if each.scenario is scenario), mission)
    rolled = _from_table(missions, scenario, rng, lines)
    if rolled is None:
        rolled = _from_table(missions, Scenario.BATTLE, rng, lines)
        attacker = _out_think(factions, rng, lines)
        lines.append(f"The attacker is {factions[attacker].name}.")
    return Orders(rolled or mission, attacker, chosen_for, tuple(lines))
