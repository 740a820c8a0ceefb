"""Falling back, crossfire, regrouping, and mobbing up."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from wargame.editions.third.asking import adjust, detail
from wargame.editions.third.basics import (
    Game,
    View,
    apart,
    below_half,
    bodies,
    centre,
    disengage,
    foes,
    has,
    hulks,
    is_swift,
    mark,
    members,
    note_move,
    opponents,
    standing,
    stragglers,
    transfer,
    unit_of,
    units,
    unmark,
)
from wargame.editions.third.cards import Unit
from wargame.editions.third.casualties import destroy
from wargame.editions.third.going import crashes, slowed_models
from wargame.editions.third.grounds import line_of_retreat, rally_point, room_to_edge
from wargame.editions.third.holds import hold_of, turn_out
from wargame.editions.third.marches import go, march_of
from wargame.editions.third.modifiers import anyone, everyone
from wargame.editions.third.morale import leadership_test
from wargame.editions.third.needs import takes_cover
from wargame.editions.third.words import COHERENCY, Stat, Token
from wargame.engine.decisions import Option, ids
from wargame.engine.hooks import Flow
from wargame.engine.march import March, Places
from wargame.engine.rolls import Roll, roll
from wargame.engine.squads import Marched, SquadMove
from wargame.engine.state import Model, Status
from wargame.table.cover import shelter_at
from wargame.table.geometry import Body, bearing, flat, gap, polar, within
from wargame.table.terrain import Role

TOO_CLOSE = 6.0
REFORM = 3.0
_HIGH_WALL = 3.0
"""Anything taller keeps an enemy behind it from catching a unit in crossfire."""
_LEEWAY = 0.75
"""How far short of the usual move a model may be set, so that it can go round a friend."""


class Flight(NamedTuple):
    angle: float
    distance: float


@dataclass(frozen=True)
class Broke:
    """A hook, announced before a unit falls back."""

    unit: Unit


class Corridor:
    """The lane between a unit's outermost models, in the direction in which it goes."""

    def __init__(self, models: Sequence[Model], angle: float) -> None:
        self.models, self._cos, self._sin = models, math.cos(angle), math.sin(angle)
        self.left = min(self.across(model.body) - model.body.radius for model in models)
        self.right = max(self.across(model.body) + model.body.radius for model in models)

    def along(self, body: Body) -> float:
        return body.x * self._cos + body.y * self._sin

    def across(self, body: Body) -> float:
        return body.y * self._cos - body.x * self._sin

    def ahead(self, others: Sequence[Model]) -> list[Model]:
        """Those that stand in it, nearest first."""
        middle = sum(self.along(model.body) for model in self.models) / len(self.models)
        inside = [
            other
            for other in others
            if self.left - other.body.girth < self.across(other.body) < self.right + other.body.girth
            and self.along(other.body) > middle
        ]
        return sorted(inside, key=lambda other: apart([other], self.models))


def _crossfire(scene: View, models: Sequence[Model], flight: Flight, left: Collection[Unit]) -> Unit | None:
    """The enemy that the flight runs into, if it has its hands free. `left` are those that the unit was fighting."""
    busy = {Token.FOUGHT, Token.FLEEING, Token.PINNED}
    ready = [foe for foe in foes(scene, models[0].side) if not foe.tokens.keys() & busy]
    for foe in Corridor(models, flight.angle).ahead(ready):
        nearest, enemy = min(models, key=lambda model: gap(model.body, foe.body)), unit_of(scene, foe)
        if not within(gap(nearest.body, foe.body), flight.distance):
            return None
        between = scene.rules.terrain.separates(nearest.body, foe.body)
        cut_off = between is not None and (between.role is Role.IMPASSABLE or between.top > _HIGH_WALL)
        if not cut_off and enemy not in left and not opponents(scene, enemy):
            return enemy
    return None


def why_not_regroup(scene: View, unit: Unit) -> str | None:
    if below_half(scene, unit) and not everyone(scene, Stat.STEADFAST, unit):
        return "it is under half strength"
    if within(apart(standing(scene, unit), foes(scene, unit.side)), TOO_CLOSE):
        return 'an enemy is within 6"'
    return "it is out of coherency" if stragglers(scene, unit) else None


def rally(play: Game, unit: Unit, rule: str = "") -> None:
    models = members(play, unit)
    unmark(models, Token.FLEEING)
    play.note(f"{rule}: " * bool(rule) + f"{unit:regroups}.", "good", models[0], "Regroups")


def regroups(play: Game, unit: Unit, label: str = "Regroup", at_bay: bool = False) -> Flow[bool]:
    """A unit at bay has been assaulted, and may try whatever its state."""
    if not at_bay and (reason := why_not_regroup(play, unit)):
        play.note(f"{unit.name} cannot regroup: {reason}.", "warning")
        return False
    passed = bool(everyone(play, Stat.FEARLESS, unit)) or (yield from leadership_test(play, unit, label))
    if passed:
        rally(play, unit)
    return passed


def shifted(scene: View, models: Sequence[Model], angle: float, distance: float) -> tuple[March, Places]:
    """A move straight ahead, coherent if it can be. It goes round vehicles, and through troops."""
    moving = {model.id for model in models}
    solid = [each.body for each in hulks(scene) if each.id not in moving]
    for coherency in (COHERENCY, None):
        march = march_of(scene, models, distance, blockers=solid, coherency=coherency)
        if (places := march.shift(angle)) is not None:
            return march, places
    return march, march.staying()


def over_the_ground(play: Game, models: Sequence[Model], rolled: Flight) -> Flight:
    """Difficult terrain halves a fall back or an advance on foot. Riders and fliers risk a crash instead."""
    march, places = shifted(play, models, *rolled)
    if not slowed_models(play, march, march.check(places)):
        return rolled
    play.note(f'Difficult terrain halves it to {rolled.distance / 2:g}".')
    return Flight(rolled.angle, rolled.distance / 2)


def _distance(play: Game, unit: Unit) -> Flow[int]:
    dice, spare = 2 + is_swift(play, unit), anyone(play, Stat.FALL_BACK_DICE, unit)
    asked = Roll(kind="other", label="Fall back", side=unit.side, dice=dice + spare.added, reasons=tuple(spare.reasons))
    faces = sorted((yield from roll(play, asked))[0])
    totals = [sum(faces[-dice:]), sum(faces[:dice])]
    options = [Option(str(each), f'{each}"') for each in dict.fromkeys(totals)]
    return int((yield from detail(unit.side, "fall back dice", "How far?", f"Pick the dice for {unit.name}.", options)))


def _mobs(scene: View, unit: Unit) -> list[Unit]:
    """Those that it could join, nearest first."""
    models = standing(scene, unit)
    if not everyone(scene, Stat.MOBS_UP, unit):
        return []
    others = [
        other
        for other in units(scene, unit.side)
        if other is not unit
        and everyone(scene, Stat.MOBS_UP, other)
        and (there := standing(scene, other))
        and not has(there, Token.FLEEING)
        and not has(there, Token.SECTION)
        and not all(scene.rules.cards[model.card].independent for model in there)
    ]
    return sorted(others, key=lambda other: apart(models, standing(scene, other)))


def _heading(play: Game, unit: Unit, models: Sequence[Model]) -> Flow[float]:
    here = centre(models)
    angle = line_of_retreat(play, unit.side, here)
    ways = {str(mob.id): bearing(here, centre(standing(play, mob))) for mob in _mobs(play, unit)}
    ways = {key: way for key, way in ways.items() if math.cos(way - angle) > 0.05}
    mobs = [play.rules.units[int(key)] for key in ways]
    options = [Option(str(mob.id), f"Toward {mob.name}", models=ids(standing(play, mob))) for mob in mobs]
    options.append(Option("edge", "Toward the table edge"))
    answer = yield from detail(unit.side, "line of retreat", "Which way?", f"{unit:falls} back.", options)
    return ways.get(answer, angle)


def _form_up(play: Game, models: Sequence[Model], mob: Unit) -> Flow[None]:
    """The newcomers do not use up their hosts' move or fight."""
    hosts = standing(play, mob)
    unmark(models, Token.FLEEING, Token.ACTED, Token.FOUGHT)
    for model in models:
        transfer(play, model, mob)
    for coherency in (COHERENCY, None):
        march = march_of(play, models, TOO_CLOSE, anchors=bodies(hosts), coherency=coherency)
        if places := march.toward(centre(hosts)):
            go(play, (yield from adjust(mob.side, "form up", "Form up", 'The newcomers move up to 6".', march, places)))
            return


def mob_up(play: Game, unit: Unit) -> Flow[bool]:
    """Orks that are falling back may try to join a mob within 6"."""
    models = standing(play, unit)
    if not has(models, Token.FLEEING):
        return False
    mobs = {str(mob.id): mob for mob in _mobs(play, unit) if within(apart(models, standing(play, mob)), TOO_CLOSE)}
    options = [Option(key, f"Mob up with {mob.name}", models=ids(standing(play, mob))) for key, mob in mobs.items()]
    options.append(Option("pass", "Keep falling back", passes=True))
    mob = mobs.get((yield from detail(unit.side, "mob up", "Mob up?", f"{unit.name} may try to join.", options)))
    if not mob or not (
        yield from leadership_test(play, unit, "Mob up", again=anyone(play, Stat.MOB_UP_TEST, mob).again)
    ):
        return False
    play.note(f"{unit:joins} {mob.name}.", "good", models[0], "Mobs up")
    yield from _form_up(play, models, mob)
    return True


def _run(play: Game, unit: Unit, angle: float, distance: float) -> Flow[None]:
    models = standing(play, unit)
    if not models or distance < 0.05:
        return
    march, usual = shifted(play, models, angle, distance)
    corridor = Corridor(models, angle)
    left = min(corridor.left, *(corridor.across(body) - body.radius for body in usual.values()))
    right = max(corridor.right, *(corridor.across(body) + body.radius for body in usual.values()))

    def strays(places: Places) -> str | None:
        for body in places.values():
            if not left - 0.01 <= corridor.across(body) - body.radius <= right - 2 * body.radius + 0.01:
                return "Every model stays in the fall back corridor."
            if corridor.along(body) < corridor.along(usual.get(body.id, march.starts[body.id])) - _LEEWAY:
                return "Every model falls back the whole way."
        return None

    march.rule = strays
    prompt = f'{unit:falls} back {distance:.3g}".'
    yield from crashes(
        play, unit, march, (yield from adjust(unit.side, "fall back", "Fall back", prompt, march, usual))
    )


def _cover_after(scene: View, models: Sequence[Model], angle: float, distance: float) -> int | None:
    """How far the unit has to go until all of it has moved into cover."""

    def sheltered(step: int) -> bool:
        there = (model.body.at((*polar(model.body.point, angle, step), 0.0)) for model in models)
        return all(shelter_at(scene.rules.terrain, body) for body in there)

    if not all(takes_cover(scene, model) for model in models) or sheltered(0):
        return None
    return next((step for step in range(1, int(distance) + 1) if sheltered(step)), None)


def _regroups_in_cover(play: Game, unit: Unit) -> Flow[bool]:
    if not standing(play, unit):
        return False
    barred = why_not_regroup(play, unit)
    if barred and everyone(play, Stat.NO_FEAR, unit):
        return False  # It regroups at the end of its move, whatever its state.
    if not barred:
        options = (Option("try", "Try to regroup"), Option("pass", "Keep falling back", passes=True))
        prompt = f"{unit:has} reached cover."
        if (yield from detail(unit.side, "regroup in cover", "Regroup?", prompt, options)) == "pass":
            return False
    return (yield from regroups(play, unit, "Regroup in cover"))


def _last_chance(play: Game, unit: Unit) -> Flow[None]:
    if (yield from mob_up(play, unit)) or (yield from regroups(play, unit, "Last chance")):
        return
    models = standing(play, unit)
    play.note(f"{unit:leaves} the battle.", "bad", models[0], "Gone")
    for model in models:
        model.tokens[Token.FLED] = 1
        play.remove(model, Status.LEFT)


def fall_back(play: Game, unit: Unit, beaten: bool = False) -> Flow[Flight | None]:
    """Returns where the unit ran, unless it never set off.

    A unit that is `beaten` in an assault does not stop in cover, and the caller lets it mob up after any pursuit.
    """
    left = opponents(play, unit)
    disengage(play, unit)
    if hold := hold_of(play, members(play, unit)[0]):
        yield from turn_out(play, unit, hold)
    if not (models := standing(play, unit)):
        return None
    mark(models, Token.FLEEING)
    unmark(models, Token.PINNED, Token.CHARGED, Token.SWEPT, Token.DEFENDING)
    play.note(f"{unit:falls} back.", "bad", models[0], "Falls back")
    yield from play.announce(Broke(unit))
    if not (models := standing(play, unit)):
        return None
    angle = yield from _heading(play, unit, models)
    flight = over_the_ground(play, models, Flight(angle, (yield from _distance(play, unit))))
    haven = rally_point(play, unit.side)
    safe = haven is not None and within(to_go := flat(centre(models), haven), flight.distance)
    flight = Flight(angle, to_go) if safe else flight
    if enemy := _crossfire(play, models, flight, left):
        yield from destroy(play, unit, f"caught in crossfire by {enemy.name}")
        return flight
    at_edge = within(min(room_to_edge(play, model.body, angle) for model in models), flight.distance)
    to_cover = None if beaten else _cover_after(play, models, *flight)
    if to_cover:
        yield from _run(play, unit, angle, to_cover)
        if (yield from _regroups_in_cover(play, unit)):
            return Flight(angle, to_cover)
    yield from _run(play, unit, angle, flight.distance - (to_cover or 0))
    if not standing(play, unit):
        return flight
    if (fearless := everyone(play, Stat.NO_FEAR, unit)) or safe:
        rally(play, unit, fearless.name if fearless else "")
    elif at_edge:
        yield from _last_chance(play, unit)
    elif not beaten:
        yield from mob_up(play, unit)
    return flight


def keep_running(play: Game, unit: Unit) -> Flow[None]:
    """The Movement phase of a unit that is falling back."""
    models = standing(play, unit)
    play.heading(unit.side, f"{unit:is} falling back")
    note_move(models, 0)
    mark(models, Token.ACTED)
    if not (yield from regroups(play, unit)):
        yield from fall_back(play, unit)
        return
    answer: Marched | str = yield SquadMove(
        player=unit.side,
        kind="reform",
        title=f"{unit:regroups}",
        prompt='Drag it up to 3". Difficult terrain does not slow it.',
        actor=models[0].id,
        march=march_of(play, models, REFORM, rough=()),
        options=(Option("stay", "Stay", "The unit stands where it is.", passes=True),),
        suggest="stay",
    )
    if isinstance(answer, Marched):
        go(play, answer)
