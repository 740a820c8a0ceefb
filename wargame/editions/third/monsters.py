"""Creatures that are dreadful to assault, that heal, that run mad, or that have to be summoned."""

from wargame.editions.third.asking import pick_models
from wargame.editions.third.basics import (
    STEPS,
    Game,
    View,
    apart,
    can_drive,
    card,
    foes,
    has,
    mark,
    members,
    note_move,
    opponents,
    present,
    standing,
    unit_of,
    units,
    unmark,
)
from wargame.editions.third.cards import Unit
from wargame.editions.third.casualties import slay
from wargame.editions.third.charges import Assaulting
from wargame.editions.third.firing import fire
from wargame.editions.third.forecasts import Outlook
from wargame.editions.third.going import crashes
from wargame.editions.third.landing import MARKER, on_the_marker
from wargame.editions.third.lanes import Front
from wargame.editions.third.marches import WALK
from wargame.editions.third.modifiers import anyone, find
from wargame.editions.third.morale import morale_check
from wargame.editions.third.retreat import fall_back, shifted
from wargame.editions.third.setting_down import is_summoned, set_down, waiting
from wargame.editions.third.shooting import Fired
from wargame.editions.third.turns import TurnBegan, TurnEnded
from wargame.editions.third.volleys import Battery
from wargame.editions.third.words import Stat, Token
from wargame.editions.third.wrecking import inches, scatter
from wargame.engine.hooks import Flow, Hooks, Priority
from wargame.engine.squads import Marched
from wargame.engine.state import Model
from wargame.table.geometry import XY, bearing, gap, polar


def _dread(play: Game, declared: Assaulting) -> Flow[None]:
    rule = next(filter(None, (anyone(play, Stat.HORROR, target) for target in declared.targets)), None)
    if rule and not declared.stopped and not (yield from morale_check(play, declared.unit, rule.name)):
        declared.stopped = True
        yield from fall_back(play, declared.unit)


def _heal(play: Game, ended: TurnEnded) -> None:
    for model in (model for unit in units(play, ended.side) for model in present(play, unit)):
        full = card(play, model).wounds
        if model.wounds < full and (rule := find(play, Stat.REGENERATES, model)):
            model.wounds = min(full, model.wounds + rule.added)
            play.note(f"{play.name(model)} heals.", "good", model, rule.name)


def _rush(play: Game, unit: Unit, model: Model) -> Flow[None]:
    if opponents(play, unit) or not can_drive(model) or not (enemies := foes(play, unit.side)):
        return
    nearest = min(enemies, key=lambda foe: gap(foe.body, model.body))
    distance = WALK + (yield from inches(play, "Inches: 6 + D6", unit.side))
    march, places = shifted(play, [model], bearing(model.body.point, nearest.body.point), distance)
    note_move([model], WALK)
    yield from crashes(play, unit, march, Marched(march.staying() | places, march.check(places)))


def _run_mad(play: Game, began: TurnBegan) -> Flow[None]:
    """One that is in no state for what it rolls does the other."""
    for unit in units(play, began.side):
        model = present(play, unit)[0]
        if not model.on_table or Token.UNAWARE in model.tokens or not (rule := find(play, Stat.CRAZED, model)):
            continue
        play.heading(unit.side, f"{unit.name}: {rule.name}")
        face = yield from inches(play, "1 rages, 6 fires wildly", unit.side)
        if face not in (1, 6):
            continue
        stuck = Token.IMMOBILE in model.tokens and not opponents(play, unit)
        rages = not stuck if face == 1 else not Battery(Front(play, unit.side), unit).has_target()
        mark([model], Token.ACTED)
        mark([model], Token.RAGING if rages else Token.FRENZIED)
        play.note(f"{unit:rages}." if rages else f"{unit:stands}, to fire twice.", "warning", model, rule.name)
        if rages:
            yield from _rush(play, unit, model)


def _fire_again(play: Game, fired: Fired) -> Flow[None]:
    if has((shot.s.model for shot in fired.shots), Token.FRENZIED) and present(play, fired.target):
        unit = unit_of(play, fired.shots[0].s.model)
        if shots := Outlook(Battery(Front(play, unit.side), unit).volley(fired.target)).shots:
            play.heading(unit.side, f"{unit:fires} again")
            yield from fire(play, shots)


def _unbidden(play: Game, began: TurnBegan) -> None:
    """No mission brings them on without a roll."""
    for unit in waiting(play, began.side):
        unmark(members(play, unit) if is_summoned(play, unit) else (), Token.DUE)


def _mortals(scene: View, side: int) -> list[Model]:
    """Those that can call a daemon, the nearest to the enemy first."""
    able = [
        model
        for unit in units(scene, side)
        if not unit.sentry and not has(members(scene, unit), Token.FLEEING)
        for model in standing(scene, unit)
        if not card(scene, model).armour and "daemon" not in card(scene, model).keywords
    ]
    return sorted(able, key=lambda model: apart([model], foes(scene, side)))


def _host(play: Game, unit: Unit) -> Flow[XY | None]:
    hosts = [model for model in _mortals(play, unit.side) if card(play, model).kind.character]
    if not hosts:
        return None
    hosts.sort(key=lambda model: card(play, model).points)
    prompt = f"Choose the character that {unit:possesses}. He is slain."
    (host,) = yield from pick_models(play, unit.side, "host", "Possession", prompt, hosts, 1)
    play.note(f"{play.name(host)} is possessed.", "warning", host, "Possessed")
    spot = host.body.x, host.body.y
    yield from slay(play, host)
    return spot


def _rift(play: Game, unit: Unit) -> Flow[XY | None]:
    """The marker touches the summoner, on the side of the nearest enemy, and then scatters."""
    if not (able := _mortals(play, unit.side)):
        return None
    prompt = f'Choose the model that summons {unit.name}. They may scatter 2D6".'
    (caller,) = yield from pick_models(play, unit.side, "summoner", "Summoning", prompt, able, 1)
    here = caller.body
    nearest = min(foes(play, unit.side), key=lambda foe: gap(foe.body, here), default=caller)
    spot = polar(here.point, bearing(here.point, nearest.body.point), here.radius + MARKER)
    if (angle := (yield from scatter(play, unit.side))) is not None:
        spot = polar(spot, angle, (yield from inches(play, "Inches scattered", unit.side, 2)))
    terrain = play.rules.terrain
    return min(max(spot[0], 1.0), terrain.width - 1), min(max(spot[1], 1.0), terrain.depth - 1)


@STEPS.add
def summon(play: Game, number: int) -> Flow[None]:
    """The unit cannot move as it arrives, but may shoot and assault."""
    unit = play.rules.units[number]
    models = members(play, unit)
    play.heading(unit.side, f"{unit:is} summoned")
    spot = yield from (_host if find(play, Stat.POSSESSES, models[0]) else _rift)(play, unit)
    if spot is None:
        play.note("Nobody is there to bring it. It stays in reserve.", "warning")
        return
    yield from set_down(play, unit, on_the_marker(play, spot))
    note_move(models, 0)
    mark(models, Token.ACTED)


def subscribe(hooks: Hooks, stats: set[Stat]) -> None:
    if Stat.HORROR in stats:
        hooks.subscribe(Assaulting, Priority.ABILITY, _dread)
    if Stat.REGENERATES in stats:
        hooks.subscribe(TurnEnded, Priority.ABILITY, _heal)
    if Stat.CRAZED in stats:
        hooks.subscribe(TurnBegan, Priority.ABILITY, _run_mad)
        hooks.subscribe(Fired, Priority.ABILITY, _fire_again)
    if Stat.SUMMONED in stats:
        hooks.subscribe(TurnBegan, Priority.ABILITY, _unbidden)
