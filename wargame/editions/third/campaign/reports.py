"""What each unit did in a battle: the form for a real table, and the same facts from a battle that was played here."""

from collections.abc import Iterator, Mapping
from enum import IntEnum
from typing import NamedTuple

from wargame.editions.campaign.questions import Blank, FormRow
from wargame.editions.third import scoring
from wargame.editions.third.basics import View, garrison, is_alive, is_armoured, unit_of
from wargame.editions.third.cards import Unit
from wargame.editions.third.feats import Feat, feats
from wargame.editions.third.missions import Aim, Mission, Special
from wargame.editions.third.objectives import bearer
from wargame.editions.third.rules import Third
from wargame.editions.third.words import Token, Work
from wargame.engine.state import Model, Status

_MOST_FEATS, _MOST_POINTS = 12, 3000


class Fate(IntEnum):
    SURVIVED = 0
    LOST = 1
    ABSENT = 2


class Report(NamedTuple):
    fate: int = Fate.SURVIVED
    mauled: int = 0
    assaults: int = 0
    vehicles: int = 0
    objective: int = 0
    """1 for a deed that the mission rewards, or the victory points where it has those."""


class Reward(NamedTuple):
    label: str
    experience: int = 0
    """For a deed that has a fixed reward."""
    roles: tuple[int, ...] = (0, 1)
    counted: bool = False
    """The form takes the victory points."""


_POINTS = Reward("Objective points", counted=True)
_REWARDS = {
    Aim.QUARTERS: Reward("Holds a quarter", 50),
    Aim.PRIZE: Reward("Has the prize", 100),
    Aim.OBJECTIVE: Reward("Holds the objective", 100),
    Aim.SABOTAGE: Reward("Destroyed the objective", 100, (0,)),
    Aim.BREAK_OUT: Reward("Broke out", 100, (0,)),
    Aim.CONVOY: Reward("Got away", roles=(1,)),
    Aim.ENEMY_ZONE: _POINTS,
    Aim.TAKE_BUNKERS: _POINTS,
    Aim.DESTROY_BUNKERS: _POINTS,
    Aim.SECOND_LINE: _POINTS._replace(roles=(0,)),
}


def reward(mission: Mission, side: int) -> Reward | None:
    """The first side attacks."""
    found = _REWARDS.get(mission.aim)
    return found if found and side in found.roles else None


def _key(side: int, card: int | None, fresh: bool, fact: str) -> str:
    return f"{side}.{card}.{'replacement.' * fresh}{fact}"


def report_in(facts: Mapping[str, int], side: int, card: int, fresh: bool = False) -> Report:
    """With `fresh`, that of the last unit that took this one's place."""
    if _key(side, card, fresh, "fate") not in facts:
        return Report(Fate.ABSENT)
    return Report(*(facts.get(_key(side, card, fresh, fact), 0) for fact in Report._fields))


def _rows(rules: Third) -> Iterator[tuple[Unit, bool]]:
    """A platoon's squad can have no card of its own, so its replacements have no row."""
    endless = Special.SUSTAINED_ATTACK in rules.mission.rules
    for unit in (each for each in rules.units if each.card):
        yield unit, False
        heads = [choice.card for choice in rules.forces[unit.side].team.units]
        if endless and unit.recycles and unit.side == rules.attacker and unit.card in heads:
            yield unit, True


def _blanks(rules: Third, unit: Unit, fresh: bool) -> Iterator[Blank]:
    of, prize = rules.cards[unit.models[0]], reward(rules.mission, unit.side)
    fates = ("Survived", "Destroyed" if of.armour else "Wiped out or fled", "Took no part")
    yield Blank("fate", "Fate", fates, default=int(Fate.ABSENT if fresh else Fate.SURVIVED))
    if of.armour or len(unit.models) > 1:
        yield Blank("mauled", "Damaged" if of.armour else "Half strength")
    if of.fights:
        yield Blank("assaults", "Enemies broken", most=_MOST_FEATS)
    yield Blank("vehicles", "Vehicles destroyed", most=_MOST_FEATS)
    if prize:
        yield Blank(
            "objective", prize.label, most=_MOST_POINTS if prize.counted else 1, step=50 if prize.counted else 1
        )


def form(rules: Third) -> list[FormRow]:
    return [
        FormRow(
            unit.side,
            f"Last replacement for {unit.name}" if fresh else unit.name,
            tuple(
                each._replace(key=_key(unit.side, unit.card, fresh, each.key)) for each in _blanks(rules, unit, fresh)
            ),
        )
        for unit, fresh in _rows(rules)
    ]


def _bunkers_held(scene: View, unit: Unit) -> int:
    """Where several units share a bunker, it counts for the first."""
    stock = [scene.state.models[each] for each in scene.rules.works.get(Work.BUNKER, ())]
    garrisons = [garrison(scene, bunker) for bunker in stock if is_alive(bunker)]
    return sum({m.side for m in each} == {unit.side} and unit_of(scene, each[0]) is unit for each in garrisons)


def _objective(scene: View, own: Unit, left: list[Model]) -> int:
    """A character shares in what the unit that he is with achieves."""
    unit, mission, attacks = unit_of(scene, left[0]), scene.rules.mission, own.side == scene.rules.attacker
    match mission.aim:
        case Aim.QUARTERS:
            return any(unit in each for each in scoring.claimants(scene))
        case Aim.PRIZE:
            return (holder := bearer(scene)) is not None and unit_of(scene, holder) is unit
        case Aim.OBJECTIVE:
            return scoring.objective_holder(scene) is unit
        case Aim.SABOTAGE:
            return feats(scene, own, Feat.SABOTAGE)
        case Aim.BREAK_OUT | Aim.CONVOY:
            return any(Token.ESCAPED in model.tokens for model in left)
        case Aim.ENEMY_ZONE:
            return scoring.in_enemy_zone(scene, unit.side)[unit]
        case Aim.SECOND_LINE:
            return mission.points(0) * scoring.broken_through(scene).count(unit)
        case Aim.TAKE_BUNKERS | Aim.DESTROY_BUNKERS:
            held = _bunkers_held(scene, unit) * (not attacks or mission.aim is Aim.TAKE_BUNKERS)
            return mission.points(0) * (held + attacks * feats(scene, own, Feat.BUNKER))
    return 0


def _report(scene: View, unit: Unit, fresh: bool) -> Report:
    models = [scene.state.models[each] for each in unit.models]
    if fresh != (Token.REPLACEMENT in models[0].tokens):
        return Report(Fate.ABSENT if fresh else Fate.LOST)
    if all(Token.ABSENT in model.tokens or model.status is Status.WAITING for model in models):
        return Report(Fate.ABSENT)
    if not (left := [model for model in models if is_alive(model) or Token.ESCAPED in model.tokens]):
        return Report(Fate.LOST)
    damaged = is_armoured(scene, unit) and (len(left) < len(models) or any(scoring.is_damaged(scene, m) for m in left))
    return Report(
        Fate.SURVIVED,
        damaged or 2 * len(left) <= len(models),
        feats(scene, unit, Feat.ASSAULT),
        feats(scene, unit, Feat.VEHICLE),
        _objective(scene, unit, left),
    )


def facts_in(scene: View) -> dict[str, int]:
    facts = {}
    for unit, fresh in _rows(scene.rules):
        report = _report(scene, unit, fresh)
        for blank in _blanks(scene.rules, unit, fresh):
            facts[_key(unit.side, unit.card, fresh, blank.key)] = min(int(getattr(report, blank.key)), blank.highest)
    return facts
