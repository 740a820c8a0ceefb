"""Creatures that are dreadful to assault, that heal, or that have to be summoned."""

import shapely

from wargame.editions.third.asking import pick_models
from wargame.editions.third.basics import (
    STEPS,
    Game,
    View,
    apart,
    card,
    foes,
    has,
    mark,
    members,
    note_move,
    present,
    standing,
    units,
    unmark,
)
from wargame.editions.third.cards import Unit
from wargame.editions.third.casualties import slay
from wargame.editions.third.charges import Assaulting
from wargame.editions.third.grounds import map_of
from wargame.editions.third.modifiers import anyone, find
from wargame.editions.third.morale import morale_check
from wargame.editions.third.retreat import fall_back
from wargame.editions.third.setting_down import Site, is_summoned, set_down, waiting
from wargame.editions.third.turns import TurnBegan, TurnEnded
from wargame.editions.third.words import Stat, Token
from wargame.editions.third.wrecking import inches, scatter
from wargame.engine.hooks import Flow, Hooks, Priority
from wargame.engine.state import Model
from wargame.table.geometry import XY, bearing, gap, polar

_MARKER = 2.5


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
    prompt = f"Choose the character that {unit.name} possesses. He is slain."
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
    spot = polar(here.point, bearing(here.point, nearest.body.point), here.radius + _MARKER)
    if (angle := (yield from scatter(play, unit.side))) is not None:
        spot = polar(spot, angle, (yield from inches(play, "Inches scattered", unit.side, 2)))
    terrain = play.rules.terrain
    return min(max(spot[0], 1.0), terrain.width - 1), min(max(spot[1], 1.0), terrain.depth - 1)


@STEPS.add
def summon(play: Game, number: int) -> Flow[None]:
    """The unit cannot move as it arrives, but may shoot and assault."""
    unit, table = play.rules.units[number], map_of(play).table
    models = members(play, unit)
    play.heading(unit.side, f"{unit.name} is summoned")
    spot = yield from (_host if find(play, Stat.POSSESSES, models[0]) else _rift)(play, unit)
    if spot is None:
        play.note("Nobody is there to bring it. It stays in reserve.", "warning")
        return
    circles = [shapely.Point(spot).buffer(radius).intersection(table) for radius in (_MARKER + 0.6, 5, 9)]
    site = Site([*circles, table], "Set it down on the marker.", "arrive", at=spot, may_enter=False)
    yield from set_down(play, unit, site)
    note_move(models, 0)
    mark(models, Token.ACTED)


def subscribe(hooks: Hooks, stats: set[Stat]) -> None:
    if Stat.HORROR in stats:
        hooks.subscribe(Assaulting, Priority.ABILITY, _dread)
    if Stat.REGENERATES in stats:
        hooks.subscribe(TurnEnded, Priority.ABILITY, _heal)
    if Stat.SUMMONED in stats:
        hooks.subscribe(TurnBegan, Priority.ABILITY, _unbidden)
