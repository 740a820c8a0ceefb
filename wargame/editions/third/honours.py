"""Battle Honours: what each does, and the three tables."""

from functools import cache
from typing import Any

from wargame.editions.third.effects import Rule
from wargame.editions.third.words import Honour, Stat
from wargame.names import signed

PER_HONOUR, ELITE_AT = 1000, 3000
"""In experience points."""
HONOURED = "honour "
"""Begins the key of such a rule on a card."""
_H = Honour
INFANTRY = (_H.STREET_FIGHTERS, _H.HARDENED_FIGHTERS, _H.STEADFAST, _H.GUERRILLAS, _H.TANK_HUNTERS, _H.COUNTER_ATTACK)
RIDERS = (
    _H.SKILLED_RIDERS,
    _H.RAPID_DEPLOYMENT,
    _H.HARDENED_FIGHTERS,
    _H.RESOLUTE,
    _H.COUNTER_ATTACK,
    _H.LIGHTNING_CHARGE,
)
VEHICLES = (_H.TERRIFYING, _H.FAST, _H.REINFORCED_ARMOUR, _H.TANK_HUNTERS, _H.HARDENED_CREW, _H.SKILLED_GUNNERY)

_RULES: dict[Honour, tuple[str, list[dict[str, Any]]]] = {
    _H.STREET_FIGHTERS: ("Its cover saves are one better.", [{"on": Stat.COVER, "add": 1}]),
    _H.HARDENED_FIGHTERS: ("Nothing lowers its Leadership in a Morale check.", [{"on": Stat.HARDENED}]),
    _H.STEADFAST: ("It may regroup when it is under half strength.", [{"on": Stat.STEADFAST}]),
    _H.GUERRILLAS: ("It rolls one more die for difficult terrain.", [{"on": Stat.TERRAIN_DICE, "add": 1}]),
    _H.TANK_HUNTERS: (
        "+1 to armour penetration. Tank shock never breaks it.",
        [{"on": Stat.PENETRATION, "add": 1}, {"on": Stat.FEARLESS, "when": ["tank shock"]}],
    ),
    _H.COUNTER_ATTACK: ("Its side wins a drawn combat, unless both sides have this.", [{"on": Stat.WINS_TIES}]),
    _H.SKILLED_RIDERS: ("A 1 for difficult terrain is rolled again.", [{"on": Stat.TERRAIN_TEST, "again": True}]),
    _H.RAPID_DEPLOYMENT: (
        'It may move 6" once both armies are deployed. In reserve, it adds 1 to its rolls to arrive.',
        [{"on": Stat.HEAD_START, "add": 6}, {"on": Stat.RESERVES, "add": 1}],
    ),
    _H.RESOLUTE: ("A failed Morale check is rolled again.", [{"on": Stat.MORALE, "again": True}]),
    _H.LIGHTNING_CHARGE: (
        "When it charges and wins, the enemy's Morale check is at −1.",
        [{"on": Stat.ROUTS, "add": -1}],
    ),
    _H.TERRIFYING: (
        "A tank's shock is checked at −1. Any other vehicle may shock troops as a tank does.",
        [{"on": Stat.SHOCKS, "add": -1}],
    ),
    _H.FAST: ("It is a Fast vehicle.", [{"on": Stat.FAST}]),
    _H.REINFORCED_ARMOUR: ("−1 to damage rolls for glancing hits on it.", [{"on": Stat.GLANCING, "add": -1}]),
    _H.HARDENED_CREW: ("Stunned counts as shaken.", [{"on": Stat.NEVER_STUNNED}]),
    _H.SKILLED_GUNNERY: (
        "One weapon, named as each Shooting phase begins, rolls its misses or its Scatter dice again.",
        [{"on": stat, "again": True, "when": ["nominated"]} for stat in (Stat.TO_HIT, Stat.SCATTER)],
    ),
}


@cache
def rule_of(honour: Honour) -> Rule:
    """The fresh troops who take a unit's place in a sustained attack have none of its honours."""
    text, effects = _RULES[honour]
    own = [each | {"when": [*each.get("when", ()), "not replacement"]} for each in effects]
    return Rule.model_validate({"name": honour.value, "text": text, "effects": own})


@cache
def spirits(leadership: int) -> Rule:
    """What the course of a campaign has done to a whole army."""
    name, effect = "High spirits" if leadership > 0 else "Low spirits", {"on": Stat.LD, "add": leadership}
    return Rule.model_validate({"name": name, "text": f"{signed(leadership)} Leadership.", "effects": [effect]})


def gained(honours: tuple[Honour, ...], leadership: int = 0) -> dict[str, Rule]:
    rules = {HONOURED + honour: rule_of(honour) for honour in honours}
    return rules | {"army spirits": spirits(leadership)} if leadership else rules
