"""What some troops do as a turn begins or ends, or instead of an assault."""

import math

from wargame.editions.third.aftermath import consolidate
from wargame.editions.third.asking import as_answer, choose
from wargame.editions.third.basics import (
    STEPS,
    Game,
    View,
    active,
    apart,
    card,
    centre,
    disengage,
    foes,
    has,
    mark,
    members,
    note_move,
    opponents,
    present,
    standing,
    turn,
    units,
)
from wargame.editions.third.cards import Unit
from wargame.editions.third.casualties import Hits, slay, victims
from wargame.editions.third.marches import go, march_of
from wargame.editions.third.modifiers import anyone, everyone
from wargame.editions.third.morale import leadership_test
from wargame.editions.third.movement import STAY, Halted
from wargame.editions.third.needs import Blow
from wargame.editions.third.turns import AssaultBegan, TurnBegan, TurnEnded
from wargame.editions.third.words import Stat, Token
from wargame.editions.third.wrecking import inches
from wargame.engine.decisions import Option
from wargame.engine.hooks import Flow, Hooks, Priority
from wargame.engine.march import March, Places
from wargame.engine.rolls import Roll, roll, succeeds
from wargame.engine.squads import Marched, SquadMove
from wargame.engine.state import Lasting, Model
from wargame.table.geometry import bearing, within

ALWAYS = 999
"""A turn that no battle reaches."""
_CHARGE_NEXT_TURN = 12.0
_STUCK = (Token.PINNED, Token.FLEEING, Token.UNAWARE, Token.LANDED, Token.SECTION, Token.ABOARD)


def _roll_on_tables(play: Game, _: TurnBegan) -> Flow[None]:
    """Once for each unit as it was chosen, wherever it is."""
    for unit in play.rules.units if turn(play) == 1 else ():
        cards = {each: play.rules.cards[each] for each in unit.models}
        for key, rule in {key: rule for of in cards.values() for key, rule in of.rules.items() if rule.table}.items():
            play.heading(unit.side, f"{unit.name}: {rule.name}")
            granted = f"{unit.side}:{rule.table[(yield from inches(play, rule.name, unit.side)) - 1]}"
            takers = [each for each, of in cards.items() if key in of.rules]
            play.state.lasting += tuple([Lasting(granted, unit.side, each, "turn", ALWAYS) for each in takers])
            play.note(f"{play.rules.rule(granted).name}: {play.rules.rule(granted).text}", "good")


def _falter(play: Game, began: TurnBegan) -> Flow[None]:
    for unit in units(play, began.side):
        models = members(play, unit)
        if has(models, Token.FLEEING) or has(models, Token.PINNED) or opponents(play, unit):
            continue
        if dazed := anyone(play, Stat.DAZED, unit):
            play.heading(unit.side, f"{unit.name}: {dazed.name}")
            if not (yield from succeeds(play, dazed.name, max(dazed.settings, default=2), unit.side)):
                mark(models, Token.PINNED, turn(play))
                play.note(f"{unit:does} nothing this turn.", "bad", models[0], dazed.name)
        elif stupid := anyone(play, Stat.STUPID, unit):
            play.heading(unit.side, f"{unit.name}: {stupid.name}")
            if not (yield from leadership_test(play, unit, stupid.name)):
                mark(models, Token.ACTED)
                play.note(f"{unit:does} not move.", "bad", models[0], stupid.name)


def _away(scene: View, models: list[Model], march: March) -> Places | None:
    """From the nearest enemy, or as nearly so as there is room."""
    nearest = min(foes(scene, models[0].side), key=lambda foe: apart([foe], models), default=models[0])
    angle = bearing(nearest.body.point, centre(models))
    ways = (march.shift(angle + eighths * math.tau / 8) for eighths in (0, 1, -1, 2, -2, 3, -3, 4))
    return next((places for places in ways if places and places != march.staying()), None)


def _leap(play: Game, unit: Unit, kind: str, march: March, usual: Places | None, may_stay: bool) -> Flow[None]:
    answer: Marched | str = yield SquadMove(
        player=unit.side,
        kind=kind,
        title=f"Move {unit.name}",
        prompt=f'Drag it up to {march.allowance:g}".',
        actor=march.bodies[0].id,
        march=march,
        preview=None if may_stay else usual,
        options=(STAY,) * may_stay,
        suggest=as_answer(usual, STAY.id),
    )
    if not isinstance(answer, str):
        note_move(members(play, unit), 0)
        go(play, answer)
        yield from play.announce(Halted(unit, answer))


def _jump(play: Game, unit: Unit, name: str) -> Flow[None]:
    models = members(play, unit)
    options = (
        Option("jump", "Jump", '2D6", instead of an assault. On a double, one model is lost.'),
        Option("pass", "Not now", passes=True),
    )
    usual = "jump" if within(apart(models, foes(play, unit.side)), _CHARGE_NEXT_TURN) else "pass"
    prompt = f"{unit.name} may jump again."
    if (yield from choose(unit.side, "second jump", f"{name}?", prompt, options, usual, models[0])) != "jump":
        return
    play.heading(unit.side, f"{unit:jumps}")
    mark(models, Token.ACTED)
    (dice,) = yield from roll(play, Roll(kind="other", label="Inches jumped", side=unit.side, dice=2))
    if dice[0] == dice[1]:
        lost = victims(play, Hits(Blow(name, None, 0, centre(models), no_saves=True), 1, models))[0].models[0]
        play.note(f"{play.name(lost)} is lost in the warp.", "bad", lost, "Lost")
        yield from slay(play, lost)
    if models := members(play, unit):
        march = march_of(play, models, sum(dice), rough=())
        yield from _leap(play, unit, "jump again", march, _away(play, models, march), may_stay=True)


@STEPS.add
def second_jumps(play: Game) -> Flow[None]:
    for unit in units(play, active(play)):
        rule, models = everyone(play, Stat.SECOND_JUMP, unit), members(play, unit)
        able = rule and all(card(play, model).flies for model in models) and not opponents(play, unit)
        if able and not any(has(models, token) for token in _STUCK):
            yield from _jump(play, unit, rule.name)


def _break_off(play: Game, unit: Unit, name: str) -> Flow[None]:
    models, enemies = standing(play, unit), opponents(play, unit)
    options = (
        Option("leave", "Break off", '3D6" in any direction. The enemy may only consolidate.'),
        Option("stay", "Fight on", passes=True),
    )
    usual = "stay" if unit.side == active(play) else "leave"  # It then cannot be shot before it strikes again.
    prompt = f"{unit.name} may leave its combat."
    if (yield from choose(unit.side, "break off", f"{name}?", prompt, options, usual, models[0])) != "leave":
        return
    play.heading(unit.side, f"{unit:breaks} off")
    march = march_of(play, models, (yield from inches(play, "Inches", unit.side, 3)), rough=(), coherency=None)
    if not (places := _away(play, models, march)):
        play.note("It has no way out.", "warning")
        return
    disengage(play, unit)
    yield from _leap(play, unit, "withdraw", march, places, may_stay=False)
    for enemy in enemies:
        if present(play, enemy) and not opponents(play, enemy):
            yield from consolidate(play, enemy, None, [unit])


def _hit_and_run(play: Game, ended: TurnEnded) -> Flow[None]:
    for unit in (*units(play, ended.side), *units(play, 1 - ended.side)):
        rule = everyone(play, Stat.HIT_AND_RUN, unit) if opponents(play, unit) else None
        if rule and not any(has(members(play, unit), token) for token in _STUCK):
            yield from _break_off(play, unit, rule.name)


def subscribe(hooks: Hooks, stats: set[Stat]) -> None:
    hooks.subscribe(TurnBegan, Priority.ABILITY, _roll_on_tables)
    if stats & {Stat.DAZED, Stat.STUPID}:
        hooks.subscribe(TurnBegan, Priority.ABILITY, _falter)
    if Stat.SECOND_JUMP in stats:
        hooks.subscribe(AssaultBegan, Priority.ABILITY, lambda play, _: play.then(second_jumps()))
    if Stat.HIT_AND_RUN in stats:
        hooks.subscribe(TurnEnded, Priority.ABILITY, _hit_and_run)
