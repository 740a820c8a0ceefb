"""Faith points, and the Acts of Faith that they buy."""

from collections.abc import Iterable

import numpy as np

from wargame.editions.third.aftermath import CombatBegan
from wargame.editions.third.asking import choose
from wargame.editions.third.basics import (
    Game,
    View,
    apart,
    bodies,
    card,
    foes,
    has,
    members,
    opponents,
    present,
    standing,
    turn,
    units,
)
from wargame.editions.third.cards import Unit
from wargame.editions.third.effects import Moment
from wargame.editions.third.modifiers import everyone, find
from wargame.editions.third.morale import leadership_test
from wargame.editions.third.retreat import why_not_regroup
from wargame.editions.third.shooting import Aiming
from wargame.editions.third.turns import ShootingBegan, TurnBegan
from wargame.editions.third.words import SHORT_RANGE, Stat, Token
from wargame.engine.decisions import Option, ids
from wargame.engine.hooks import Flow, Hooks, Priority
from wargame.engine.state import Lasting, Model, Status
from wargame.names import plural
from wargame.table.coherency import gaps
from wargame.table.geometry import TOLERANCE, within

SPENT, RECITED = "faith spent", "recited"
_PASS = Option("pass", "Not now", passes=True)
_WORTH_AN_ACT = 45
"""The points below which a unit is not given one by default."""


def faith(scene: View, side: int) -> int:
    """What is left. A unit brings each of its rules' points once, and again when all who bear the rule have fallen."""
    total = 0
    for unit in (each for each in scene.rules.units if each.side == side):
        bearers: dict[tuple[str, int], list[Model]] = {}
        for model in (scene.state.models[each] for each in unit.models):
            bears = Stat.FAITH in card(scene, model).shelves.own and Token.ABSENT not in model.tokens
            for name, effect, _ in find(scene, Stat.FAITH, model) if bears else ():
                bearers.setdefault((name, effect.add), []).append(model)
        for (_name, points), models in bearers.items():
            total += points * (1 + all(m.status is Status.OUT and Token.DOWN not in m.tokens for m in models))
    return max(0, total - scene.state.notes.get(f"{SPENT} {side}", (0,))[0])


def _acts(scene: View, unit: Unit, moment: Moment) -> list[str]:
    """Those that it has and that are not in force on it."""
    if not everyone(scene, Stat.FAITHFUL, unit):
        return []
    models = members(scene, unit)
    known = (act for model in models for rule in card(scene, model).rules.values() for act in rule.acts)
    in_force = {each.rule for each in scene.state.lasting if each.model in ids(models)}
    keys = dict.fromkeys(f"{unit.side}:{act.grants}" for act in known if act.before is moment)
    return [key for key in keys if key not in in_force]


def _reciter(scene: View, unit: Unit) -> Model | None:
    return next((m for m in members(scene, unit) if RECITED not in m.tokens and find(scene, Stat.FREE_ACT, m)), None)


def _is_worth_it(scene: View, unit: Unit, moment: Moment) -> bool:
    models = present(scene, unit)
    if moment is Moment.ENEMY_FIRE or sum(card(scene, model).points for model in models) < _WORTH_AN_ACT:
        return False
    return moment is not Moment.SHOOTING or within(apart(models, foes(scene, unit.side)), SHORT_RANGE)


def _perform(play: Game, unit: Unit, key: str, reciter: Model | None) -> Flow[None]:
    rule, side, models = play.rules.rule(key), unit.side, members(play, unit)
    play.heading(side, f"{unit.name}: {rule.name}")
    if reciter:
        reciter.tokens[RECITED] = 1
    else:
        play.state.notes[f"{SPENT} {side}"] = (play.state.notes.get(f"{SPENT} {side}", (0,))[0] + 1,)
        if not (yield from leadership_test(play, unit, "Test of Faith")):
            play.note("The prayer goes unanswered.", "warning", models[0], "Fails")
            return
    play.state.lasting += tuple([Lasting(key, side, model.id, "turn", turn(play)) for model in models])
    play.note(rule.text, "good", models[0], rule.name)


def _offer(play: Game, side: int, moment: Moment, able: Iterable[Unit]) -> Flow[None]:
    """One question for all of these units, until the player passes. Each may try once."""
    acts = {unit: keys for unit in able if unit.side == side and (keys := _acts(play, unit, moment))}
    while acts:
        left, plans = faith(play, side), dict[Option, tuple[Unit, str, Model | None]]()
        for unit, key in ((unit, key) for unit, keys in acts.items() for key in keys):
            rule, shown, name = play.rules.rule(key), ids(standing(play, unit)), f"{key.partition(':')[2]} {unit.id}"
            if reciter := _reciter(play, unit):
                label = f"{unit.name}: {rule.name}, by {find(play, Stat.FREE_ACT, reciter).name}"
                plans[Option(f"free {name}", label, rule.text, models=shown)] = unit, key, reciter
            if left:
                plans[Option(name, f"{unit.name}: {rule.name}", rule.text, models=shown)] = unit, key, None
        usual = next((option.id for option, plan in plans.items() if _is_worth_it(play, plan[0], moment)), _PASS.id)
        prompt = f"Before {moment}. An Act takes a Leadership test and one of your {plural(left, 'Faith point')}."
        answer = yield from choose(side, "act of faith", "An Act of Faith?", prompt, [*plans, _PASS], usual)
        if answer == _PASS.id:
            return
        unit, key, reciter = next(plan for option, plan in plans.items() if option.id == answer)
        del acts[unit]
        yield from _perform(play, unit, key, reciter)


def _before_regrouping(play: Game, began: TurnBegan) -> Flow[None]:
    fleeing = [unit for unit in units(play, began.side) if has(standing(play, unit), Token.FLEEING)]
    yield from _offer(play, began.side, Moment.REGROUPING, [u for u in fleeing if not why_not_regroup(play, u)])


def _before_enemy_fire(play: Game, began: ShootingBegan) -> Flow[None]:
    side = 1 - began.side
    armed = [foe for foe in foes(play, side) if card(play, foe).guns]
    reach = np.array([max(a.profile.range or 8 for a in card(play, foe).guns) for foe in armed]) + TOLERANCE
    guns, longest = bodies(armed), reach.max(initial=0)
    able = (unit for unit in units(play, side) if _acts(play, unit, Moment.ENEMY_FIRE) and not opponents(play, unit))
    exposed = (unit for unit in able if (gaps(bodies(standing(play, unit)), guns, longest) <= reach).any())
    yield from _offer(play, side, Moment.ENEMY_FIRE, exposed)


def _before_combat(play: Game, began: CombatBegan) -> Flow[None]:
    for side in dict.fromkeys(unit.side for unit in began.units):
        yield from _offer(play, side, Moment.COMBAT, began.units)


def subscribe(hooks: Hooks, stats: set[Stat]) -> None:
    if Stat.FAITHFUL in stats:
        hooks.subscribe(TurnBegan, Priority.ABILITY, _before_regrouping)
        hooks.subscribe(Aiming, Priority.ABILITY, lambda play, a: _offer(play, a.unit.side, Moment.SHOOTING, [a.unit]))
        hooks.subscribe(ShootingBegan, Priority.ABILITY, _before_enemy_fire)
        hooks.subscribe(CombatBegan, Priority.ABILITY, _before_combat)
