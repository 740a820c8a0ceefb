"""Terrain that does harm: to those who cross it, pass near it, stay in it or break down on it."""

from collections.abc import Iterator

from wargame.editions.third.armour import REAR, Damage
from wargame.editions.third.basics import (
    Game,
    View,
    card,
    disengage,
    members,
    passengers,
    standing,
    unit_of,
    units,
)
from wargame.editions.third.cards import Unit
from wargame.editions.third.casualties import Hits, destroy, slay, victims, wound
from wargame.editions.third.going import Crossed, Crossing, Slowed
from wargame.editions.third.movement import Halted
from wargame.editions.third.needs import AUTOMATIC, Blow, successes, to_save
from wargame.editions.third.perils import passing, standing_in
from wargame.editions.third.turns import TurnBegan, TurnEnded
from wargame.editions.third.words import Token
from wargame.editions.third.wrecking import inches, strike, suffer
from wargame.engine.hooks import Flow, Hooks, Priority
from wargame.engine.rolls import Roll, roll
from wargame.engine.state import Model, Status
from wargame.table.features import Harm, When
from wargame.table.terrain import Peril

BRAVED, DOUBLES, CROSSED = "hazards braved", "doubles for distance", "hazards crossed"
"""Notes for one player turn: pairs of a unit and a peril that has had its chance at it; the units that rolled a
double; and the unit whose move has been dealt with, though it has yet to halt."""


def subscribe(hooks: Hooks) -> None:
    hooks.subscribe(Slowed, Priority.CORE_RULE, _note_double)
    hooks.subscribe(Crossing, Priority.CORE_RULE, _mire)
    hooks.subscribe(Crossed, Priority.CORE_RULE, _after_crossing)
    hooks.subscribe(Halted, Priority.CORE_RULE, _after_halting)
    hooks.subscribe(TurnBegan, Priority.CORE_RULE, _strand)
    hooks.subscribe(TurnEnded, Priority.CORE_RULE, _after_turn)


def _perils(scene: View, *whens: When) -> Iterator[tuple[int, Peril]]:
    return ((n, peril) for n, peril in enumerate(scene.rules.terrain.perils) if peril.hazard.when in whens)


def _first_time(play: Game, unit: Unit, number: int) -> bool:
    braved = play.state.notes.get(BRAVED, ())
    if (unit.id, number) in zip(braved[::2], braved[1::2], strict=True):
        return False
    play.state.notes[BRAVED] = (*braved, unit.id, number)
    return True


def _unlucky(play: Game, peril: Peril, models: list[Model]) -> Flow[list[Model]]:
    hazard = peril.hazard
    if not models or len(set(hazard.on)) == 6:
        return models
    asked = Roll(
        kind="hazard",
        label=f"{peril.name.capitalize()}: strikes on {', '.join(map(str, hazard.on))}",
        side=models[0].side,
        throws=1 if hazard.per_unit else len(models),
        passes=lambda dice: dice[0] not in hazard.on,
    )
    faces = [dice[0] for dice in (yield from roll(play, asked))] * (len(models) if hazard.per_unit else 1)
    return [model for model, face in zip(models, faces, strict=True) if face in hazard.on]


def _lose(play: Game, peril: Peril, model: Model) -> Flow[None]:
    """A vehicle takes its passengers with it, and leaves no wreck."""
    play.note(f"{play.name(model)} is lost to the {peril.name}.", "bad", model, "Lost")
    if not card(play, model).armour:
        yield from slay(play, model)
        return
    for unit in dict.fromkeys(unit_of(play, each) for each in passengers(play, model)):
        yield from destroy(play, unit, "nobody gets out")
    yield from suffer(play, model, Damage.WRECKED)
    play.remove(model, Status.OUT)


def _hurt(play: Game, peril: Peril, models: list[Model], count: int) -> Flow[None]:
    """So many times, among these models of one unit."""
    hazard, middle = peril.hazard, peril.outline.centroid
    sure = AUTOMATIC if hazard.harm is Harm.WOUND else None
    blow = Blow(peril.name.capitalize(), None, 0 if sure else hazard.strength, (middle.x, middle.y, 0), wounds_on=sure)
    armoured = card(play, models[0]).armour is not None
    if hazard.harm in (Harm.HIT, Harm.WOUND) and armoured:
        for place, model in enumerate(models):
            share = len(range(place, count, len(models)))
            yield from strike(play, blow, model, share, REAR if hazard.rear else None)
    elif hazard.harm in (Harm.HIT, Harm.WOUND):
        yield from wound(play, Hits(blow, count, models))
    else:
        least_missed = models if armoured else [m for v in victims(play, Hits(blow, count, models)) for m in v.models]
        for model in least_missed[:count]:
            if hazard.harm is Harm.IMMOBILISED:
                yield from suffer(play, model, Damage.IMMOBILISED)
            elif hazard.harm is Harm.LOST or not (yield from _saves(play, blow, model)):
                yield from _lose(play, peril, model)


def _saves(play: Game, blow: Blow, model: Model) -> Flow[bool]:
    if card(play, model).armour:
        return True
    return bool((yield from successes(play, "save", "Save", to_save(play, blow, model, None), 1, model.side)))


def _expose(play: Game, unit: Unit, number: int, peril: Peril, models: list[Model]) -> Flow[None]:
    hazard = peril.hazard
    if not models or ((hazard.per_unit or hazard.when is When.STANDING) and not _first_time(play, unit, number)):
        return
    play.heading(unit.side, f"{unit:braves} the {peril.name}")
    if struck := (yield from _unlucky(play, peril, models)):
        count = 1 if hazard.per_unit else len(struck)
        if hazard.d6_times:
            count = yield from inches(play, f"{peril.name.capitalize()}: hits", None)
        yield from _hurt(play, peril, struck, count)
    if not members(play, unit):
        disengage(play, unit)


def _note_double(play: Game, slowed: Slowed) -> None:
    others = tuple([each for each in play.state.notes.get(DOUBLES, ()) if each != slowed.unit.id])
    double = len(slowed.dice) > 1 and slowed.dice[0] == slowed.dice[1]
    play.state.notes[DOUBLES] = others + (slowed.unit.id,) * double


def _mire(play: Game, crossing: Crossing) -> Flow[None]:
    """Rolled before the move, because a vehicle stops where it sticks."""
    for _, peril in _perils(play, When.ENTERING, When.MOVING):
        if peril.hazard.harm is Harm.IMMOBILISED:
            tested = [m for m in passing(play, peril, crossing.marched) if m.id not in crossing.stuck]
            for model in (yield from _unlucky(play, peril, tested)):
                play.note(f"{play.name(model)} sticks in the {peril.name}.", "warning")
                crossing.stuck[model.id] = peril.parts


def _after_crossing(play: Game, crossed: Crossed) -> Flow[None]:
    play.state.notes[CROSSED] = (crossed.unit.id,)
    doubled = [When.DOUBLE] * (crossed.unit.id in play.state.notes.get(DOUBLES, ()))
    for number, peril in _perils(play, When.ENTERING, When.MOVING, *doubled):
        if peril.hazard.harm is not Harm.IMMOBILISED:
            yield from _expose(play, crossed.unit, number, peril, passing(play, peril, crossed.marched))


def _where_it_stands(play: Game, unit: Unit, *whens: When) -> Flow[None]:
    for number, peril in _perils(play, *whens):
        yield from _expose(play, unit, number, peril, standing_in(play, peril, standing(play, unit)))


def _after_halting(play: Game, halted: Halted) -> Flow[None]:
    """A unit that has been set down has no routes, and enters whatever it is set down in."""
    if halted.marched.routes and play.state.notes.get(CROSSED) != (halted.unit.id,):
        yield from _after_crossing(play, Crossed(halted.unit, halted.marched))
    play.state.notes.pop(CROSSED, None)
    arriving = () if halted.marched.routes else (When.ENTERING, When.MOVING)
    yield from _where_it_stands(play, halted.unit, *arriving, When.STANDING)


def _strand(play: Game, began: TurnBegan) -> Flow[None]:
    for number, peril in _perils(play, When.STRANDED):
        for unit in units(play, began.side):
            stuck = [model for model in standing(play, unit) if Token.IMMOBILE in model.tokens]
            yield from _expose(play, unit, number, peril, standing_in(play, peril, stuck))


def _after_turn(play: Game, ended: TurnEnded) -> Flow[None]:
    for unit in units(play, ended.side):
        yield from _where_it_stands(play, unit, When.STANDING)
    for key in (BRAVED, DOUBLES, CROSSED):
        play.state.notes.pop(key, None)
