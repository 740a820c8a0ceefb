"""Resolving planned attacks, and forecasting them: the part that shooting and fighting share."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from wargame.editions.kill_team.attack_plan import INFLICTS, PROVOKES, AttackPlan
from wargame.editions.kill_team.basics import Game, Situation, Table, card, flesh_wounds
from wargame.editions.kill_team.conditions import hits_automatically
from wargame.editions.kill_team.deeds import credit_kill
from wargame.editions.kill_team.harm import FLESH_WOUND, OUT, REANIMATED, SEVERED
from wargame.editions.kill_team.injury import Jolted, mortal_wounds, suffer, take_out
from wargame.editions.kill_team.moments import Moment, announce
from wargame.editions.kill_team.triggers import Use, take_effect
from wargame.editions.kill_team.words import At, Backfire, Stat, Token, WeaponType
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
        fates = {OUT: (0, 0), SEVERED: (0, 0), FLESH_WOUND: (1, flesh + 1), REANIMATED: (1, 0)}
        odds[next((fate for mark, fate in fates.items() if mark.name in marks), (left, flesh))] += chance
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
        Chance("wounded", share(lambda wounds, flesh: 0 < wounds < health[0] and flesh <= health[1]), "good"),
        Chance("unhurt", share(lambda wounds, flesh: wounds == health[0] and flesh <= health[1]), "plain"),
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
            key = scene.rules.key(effect.inflicts, situation.model)
            hits = chance_of(Mark(INFLICTS + effect.inflicts), nodes)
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
        flames = hits_automatically(play, situation, "")
        play.log.append(Struck(attacker.id, target.id, "flame" if flames else "shot"))


def shielded(scene: Table, situation: Situation) -> Situation:
    """An attack on a model that another shields is resolved against that other."""
    shield = situation.target.tokens.get(Token.SHIELDED_BY) if situation.target else None
    if shield is None or not scene.state.models[shield].on_table:
        return situation
    return replace(situation, target=scene.state.models[shield])


def resolve(play: Game, situation: Situation, attacks: int) -> Flow[list[str]]:
    """Rolls the attacks and applies them to the target. Returns the marks, for `backfire`."""
    attacker, target = situation.model, situation.target
    assert target
    yield from announce(play, At.TARGETS, situation)
    yield from announce(play, At.IS_TARGETED, situation.turned())
    if not target.on_table or Token.DYING in target.tokens:
        return []
    walked = yield from walk(play, AttackPlan(play, situation).each * attacks, target.wounds)
    if walked.wounds == target.wounds and not walked.marks:
        play.note("No effect")
    hurt = yield from suffer(play, target, walked, attacker)
    yield from _side_effects(play, walked.marks, INFLICTS, Situation(target, attacker))
    credit_kill(play, attacker, target)
    yield from _side_effects(play, walked.marks, PROVOKES, Situation(attacker, target))
    if target.on_table and (hurt or Stat.WOUND in walked.kinds or any(m.startswith(INFLICTS) for m in walked.marks)):
        yield from play.announce(Jolted(target))
    return walked.marks


def _side_effects(play: Game, marks: list[str], prefix: str, situation: Situation) -> Flow[None]:
    """Uses the marked rules on the situation's model. They are those of its target."""
    model, owner = situation.model, situation.target
    assert owner
    for mark in dict.fromkeys(mark for mark in marks if mark.startswith(prefix)):
        key = play.rules.key(mark.removeprefix(prefix), owner)
        rule = play.rules.rulebook[key]
        for _ in range(marks.count(mark) if rule.each_time else 1):
            if model.on_table:
                play.note(f"{play.name(model)}: {rule.name}", "warning", model, rule.name)
                yield from take_effect(play, Use(key, rule, owner.side, Moment(At.IS_TARGETED, situation), owner))


def backfire(play: Game, bearer: Model, marks: list[str]) -> Flow[None]:
    """What a weapon does to its bearer, once all its shots are resolved."""
    if Backfire.OUT in marks and bearer.on_table:
        play.note("The weapon overheats", "bad")
        yield from take_out(play, bearer, None)
    elif Backfire.MORTAL_WOUND in marks:
        yield from mortal_wounds(play, bearer, Amount(plus=marks.count(Backfire.MORTAL_WOUND)))
    elif Backfire.ONE_MORTAL_WOUND in marks:
        yield from mortal_wounds(play, bearer, Amount(plus=1))
