"""Leaving the choice of mission and attacker to the dice."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

from wargame.editions.third.armies import Faction
from wargame.editions.third.missions import Mission, Scenario
from wargame.editions.third.words import Switch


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
    how, lines, scenario = switches.get(Switch.MISSION_CHOICE, "chosen"), list[str](), mission.scenario
    attacker: int | None = 0
    if how == "strategy":
        attacker, scenario = _out_think(factions, rng, lines), rng.choice(list(Scenario))
        lines.append(f"{factions[attacker].name} wins the roll, and seeks a {scenario} mission.")
    chosen_for = mission
    if how != "chosen":
        chosen_for = next((each for each in missions if each.scenario is scenario), mission)
        rolled = _from_table(missions, scenario, rng, lines)
        if rolled is None:
            rolled, attacker = _from_table(missions, Scenario.BATTLE, rng, lines), None
        mission = rolled or mission
    if attacker is None and mission.roles:
        attacker = _out_think(factions, rng, lines)
    return Orders(mission, attacker or 0, chosen_for, tuple(lines))
