"""Resolving planned attacks, and forecasting them: the part that shooting and fighting share."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from wargame.editions.kill_team.attack_plan import INFLICTS, AttackPlan
from wargame.editions.kill_team.basics import Game, Situation, Table, card, flesh_wounds
from wargame.editions.kill_team.injury import FLESH_WOUND, OUT, mortal_wounds, suffer, take_out
from wargame.editions.kill_team.modifiers import grant
from wargame.editions.kill_team.words import Backfire, Token, WeaponType
from wargame.engine.attacks import Chance, Forecast
from wargame.engine.decisions import Number
from wargame.engine.dice import Amount
from wargame.engine.events import Struck
from wargame.engine.hooks import Flow
from wargame.engine.odds import chance_of, endings
from wargame.engine.plan import Line, Mark, Nodes, walk
from wargame.engine.state import Model
from wargame.table.geometry import bearing

Health = tuple[int, int]
"""Wounds left and flesh wounds. No wounds left is out of action."""
Volley = tuple[Situation, int | None]
"""One weapon's attacks on one target. Without a number, all of a ranged weapon's shots."""


def _nodes(plan: AttackPlan, attacks: int | None) -> Nodes:
    return plan.shots(plan.each)[0] if attacks is None else plan.each * attacks


def after_volley(scene: Table, volley: Volley, health: Health) -> dict[Health, float]:
    situation, attacks = volley
    assert situation.target
    wounds, flesh = health
    if not wounds:
        return {health: 1.0}
    target = situation.target.copy()
    target.wounds = wounds
    if flesh:
        target.tokens[Token.FLESH_WOUNDS] = flesh
    nodes = _nodes(AttackPlan(scene, replace(situation, target=target)), attacks)
    odds: dict[Health, float] = defaultdict(float)
    for (left, marks), chance in endings(nodes, wounds).items():
        odds[(0, 0) if OUT.name in marks else (1, flesh + 1) if FLESH_WOUND.name in marks else (left, flesh)] += chance
    return odds


def after_volleys(scene: Table, volleys: Sequence[Volley], health: Health) -> dict[Health, float]:
    odds = {health: 1.0}
    for volley in volleys:
        before, odds = odds, defaultdict(float)
        for start, chance in before.items():
            for end, further in after_volley(scene, volley, start).items():
                odds[end] += chance * further
    return odds


def chances(odds: dict[Health, float], health: Health) -> tuple[Chance, ...]:
    def share(test: Callable[[int, int], bool]) -> float:
        return sum(chance for (wounds, flesh), chance in odds.items() if test(wounds, flesh))

    found = [
        Chance("out", share(lambda wounds, flesh: not wounds), "bad"),
        Chance("flesh wound", share(lambda wounds, flesh: flesh > health[1]), "warning"),
        Chance("wounded", share(lambda wounds, flesh: 0 < wounds < health[0] and flesh == health[1]), "good"),
        Chance("unhurt", odds.get(health, 0.0), "plain"),
    ]
    return tuple(chance for chance in found if chance.probability or chance.label in ("out", "unhurt"))


def forecast(scene: Table, volleys: Sequence[Volley], count: Line) -> Forecast:
    """The odds of these volleys, all at one target. The lines are those of the first."""
    situation, attacks = volleys[0]
    assert situation.target
    target, plan = situation.target, AttackPlan(scene, situation)
    health = (target.wounds, flesh_wounds(target))
    outcomes = chances(after_volleys(scene, volleys, health), health)
    shares = {"out": 1.0, "flesh wound": 0.35, "wounded": 0.3, "unhurt": 0.0}
    worth = card(scene, target).points * sum(shares[outcome.label] * outcome.probability for outcome in outcomes)

    risks = []
    nodes = _nodes(plan, attacks)
    for _, effect in (sourced for effects in plan.arms.effects.values() for sourced in effects):
        if effect.backfire:
            risk = chance_of(Mark(effect.backfire.value), nodes)
            risks.append(Chance(f"bearer: {effect.backfire}", risk, "bad"))
            worth -= card(scene, situation.model).points * risk * (1 if effect.backfire is Backfire.OUT else 0.6)
        if effect.inflicts:
            key = f"{situation.model.side}:{effect.inflicts}"
            hits = chance_of(Mark(INFLICTS + key), nodes)
            risks.append(Chance(f"target: {scene.rules.rulebook[key].name}", hits, "good"))
            worth += card(scene, target).points * hits * 0.05
    return Forecast((count, *plan.lines), outcomes, tuple(risks), worth)


def share_out(play: Game, model: Model, attacks: int, among: Sequence[str], noun: str) -> Flow[list[int]]:
    """The player divides the attacks, before any is rolled."""
    shares = []
    for place, name in enumerate(among[:-1]):
        share = yield Number(
            player=model.side,
            kind="split",
            title=f"Split the {noun}",
            prompt=f"How many of the {attacks} {noun} for {name}? The rest are for {', '.join(among[place + 1 :])}.",
            actor=model.id,
            least=0,
            most=attacks,
            suggest=-(-attacks // (len(among) - place)),
        )
        shares.append(share)
        attacks -= share
    return [*shares, attacks]


def show_attack(play: Game, situation: Situation) -> None:
    attacker, target, arms = situation.model, situation.target, situation.arms
    assert target and arms
    attacker.facing = round(bearing(attacker.body.point, target.body.point), 3)
    verb = "fights" if arms.melee else "fires Overwatch at" if situation.overwatch else "shoots"
    play.heading(attacker.side, f"{play.name(attacker)} {verb} {play.name(target)}")
    play.note(arms.label)
    if arms.melee:
        play.log.append(Struck(attacker.id, target.id, "melee"))
    elif arms.type is WeaponType.GRENADE:
        play.log.append(Struck(attacker.id, target.id, "thrown"))
    else:
        flames = any(effect.automatic for effects in arms.effects.values() for _, effect in effects)
        play.log.append(Struck(attacker.id, target.id, "flame" if flames else "shot"))


def resolve(play: Game, situation: Situation, attacks: int) -> Flow[list[str]]:
    """Rolls the attacks and applies them to the target. Returns the marks, for `backfire`."""
    target = situation.target
    assert target
    walked = yield from walk(play, AttackPlan(play, situation).each * attacks, target.wounds)
    if walked.wounds == target.wounds and not walked.marks:
        play.note("No effect")
    for key in dict.fromkeys(mark.removeprefix(INFLICTS) for mark in walked.marks if mark.startswith(INFLICTS)):
        grant(play, key, situation.model.side, target)
        name = play.rules.rulebook[key].name
        play.note(f"{play.name(target)}: {name}", "warning", target, name)
    suffer(play, target, walked, situation.model)
    return walked.marks


def backfire(play: Game, bearer: Model, marks: list[str]) -> Flow[None]:
    """What a weapon does to its bearer, once all its shots are resolved."""
    if Backfire.OUT in marks:
        play.note("The weapon overheats", "bad")
        take_out(play, bearer, None)
    elif Backfire.MORTAL_WOUND in marks:
        yield from mortal_wounds(play, bearer, Amount(plus=marks.count(Backfire.MORTAL_WOUND)))
