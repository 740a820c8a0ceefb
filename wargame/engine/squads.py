"""The decision to move a whole squad or set it down, and the move that follows."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from wargame.engine.decisions import Answer, Decision
from wargame.engine.events import Moved, Turned
from wargame.engine.march import DIRECT, March, Places, Via
from wargame.engine.moves import MOST_WAYPOINTS, read_point
from wargame.engine.play import Play
from wargame.engine.seating import bounds_of
from wargame.engine.state import Status
from wargame.errors import IllegalAnswer, MalformedAnswer
from wargame.table.geometry import Point, flat, last_bearing, polar
from wargame.table.overlaps import overlaps
from wargame.table.routes import Route
from wargame.table.ways import rounded

_FORMS = 'A squad\'s move is given as {"places": [[id, x, y, z], ...]} or as {"toward": [x, y]}.'
_PLACE = "A place is [id, x, y, z], or [id, x, y, z, facing] with the facing in radians."
_WAYPOINTS = 'Waypoints are given as "via": [[id, x, y, z], ...], in the order in which each model passes them.'


class Marched(NamedTuple):
    places: Places
    """Of every model of the march, moved or not."""
    routes: dict[int, Route]
    via: Via = DIRECT


def placed(places: Places, via: Via = DIRECT) -> Answer:
    """The answer that puts the models in these places."""
    rows = [[model, *body.point, *(body.hull[2:] if body.hull else ())] for model, body in places.items()]
    waypoints = [[model, *point] for model, points in via.items() for point in points]
    return {"places": rows, "via": waypoints} if waypoints else {"places": rows}


@dataclass(kw_only=True)
class SquadMove(Decision):
    """Answer with `{"places": [[id, x, y, z], [id, x, y, z, facing], ...]}`, where a model that is left out stays put,
    or with `{"toward": [x, y], "facing": radians}`, where the facing is optional and only hulls heed it.

    Places may come with waypoints, as `"via": [[id, x, y, z], ...]`. A model passes through its own in order.
    """

    march: March
    preview: Places | None = None
    """Ghosts to show at first."""
    preview_via: Via = field(default_factory=dict)
    direct: bool = False
    """The rules dictate the way, so there can be no waypoints."""
    rings: tuple[tuple[float, str], ...] = ()
    """Distances to draw round the squad, with their labels."""
    describe: Callable[[Places, dict[int, Route]], str] | None = None
    """A line about what a move would mean."""

    shape = "squad"

    @property
    def takes_waypoints(self) -> bool:
        return not (self.direct or self.march.sets_down) and self.march.level is None

    def _read(self, answer: object) -> Marched:
        via = DIRECT
        if isinstance(answer, dict) and set(answer) - {"via"} == {"places"}:
            places, via = self._read_places(answer["places"]), self._read_via(answer.get("via", ()))
        elif isinstance(answer, dict) and set(answer) - {"facing"} == {"toward"}:
            facing = answer.get("facing")
            if facing is not None and not _is_number(facing):
                raise MalformedAnswer("A facing is a number, in radians.")
            found = self.march.toward(read_point(answer["toward"]), facing=facing)
            if found is None:
                raise IllegalAnswer("The squad has no legal formation that way.")
            places = found
        else:
            raise MalformedAnswer(_FORMS)
        return Marched(self.march.staying() | places, self.march.check(places, via), via)

    def _read_via(self, rows: object) -> Via:
        if not isinstance(rows, list | tuple):
            raise MalformedAnswer(_WAYPOINTS)
        via: dict[int, tuple[Point, ...]] = {}
        for row in rows:
            if not isinstance(row, list | tuple) or len(row) != 4 or type(row[0]) is not int:
                raise MalformedAnswer(_WAYPOINTS)
            via[row[0]] = (*via.get(row[0], ()), read_point(row[1:]))
            if len(via[row[0]]) > MOST_WAYPOINTS:
                raise MalformedAnswer(f"A model has at most {MOST_WAYPOINTS} waypoints.")
        if via and not self.takes_waypoints:
            raise IllegalAnswer("This move cannot have waypoints.")
        return via

    def _read_places(self, rows: object) -> Places:
        if not isinstance(rows, list | tuple):
            raise MalformedAnswer(_FORMS)
        places: Places = {}
        for row in rows:
            if not isinstance(row, list | tuple) or len(row) not in (4, 5):
                raise MalformedAnswer(_PLACE)
            if type(row[0]) is not int or not all(map(_is_number, row[1:])):
                raise MalformedAnswer(_PLACE)
            if row[0] in places:
                raise MalformedAnswer("A model is named twice.")
            if row[0] not in self.march.starts:
                raise IllegalAnswer(f"Model {row[0]} is not one of those that move.")
            body = self.march.starts[row[0]].at((float(row[1]), float(row[2]), float(row[3])))
            places[body.id] = body.turned(float(row[4])) if len(row) == 5 else body
        return places

    def _breadth(self) -> float:
        return 4

    def _sample(self, rng: Random) -> Answer | None:
        march = self.march
        if march.allowance is None:
            west, north, east, south = bounds_of(march)
            places = march.toward((rng.uniform(west, east), rng.uniform(north, south)))
            return None if places is None else placed(places)
        angle, part = rng.uniform(-math.pi, math.pi), math.sqrt(rng.random())
        for turn, share in ((0.0, 1.0), (2.0, 1.0), (4.0, 1.0), (1.0, 0.3), (3.0, 0.3)):
            places = _straight_on(march, math.remainder(angle + turn, math.tau), part * share)
            if places and march.allows(places):
                return placed(places)
            if self.preview and march.allows(self.preview):
                # A move that the rules all but dictate is seldom met by chance, and a search for another is dear.
                return placed(self.preview)
        found = march.toward(polar(march.bodies[0].point, angle, march.allowance * part)) if march.bodies else None
        return None if found is None else placed(found)


def _straight_on(march: March, angle: float, part: float) -> Places:
    """A move that needs no search: a part of the slowest model's move, made by each model that has a clear way."""
    ways, moved = march.ways, {}
    length = part * min(map(ways.most, march.bodies), default=0.0)
    for body in march.bodies:
        for share in (1.0, 0.7, 0.4):
            there = rounded(body, (*polar(body.point, angle, length * share), 0.0)).turned(round(angle, 4))
            route = None if march.why_not_end(there) else ways.straight(body, there.point)
            if route and ways.offer((body, there), route):
                moved[body.id] = there
                break
    # Those that were held up can be in the way of the rest, which then stay too.
    held = [moved.get(body.id, body) for body in march.bodies]
    held = [body for body in held if flat(body.point, march.starts[body.id].point) < length - 0.001]
    for body in held:
        if moved.get(body.id, march.starts[body.id]) == body:
            for model in [model for model, there in moved.items() if model != body.id and overlaps(body, there)]:
                del moved[model]
                held.append(march.starts[model])
    return moved


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e6


def carry_out(play: Play[Any], marched: Marched) -> None:
    """Moves the models, or sets them down."""
    for number, body in marched.places.items():
        model, route = play.state.models[number], marched.routes.get(number)
        travels = route is not None and route.cost > 0
        if model.on_table and model.body == body and not travels:
            continue
        path = route.points if route else [body.point]
        if travels or not model.on_table or model.body.point != body.point:
            play.log.append(Moved(number, tuple([(round(x, 3), round(y, 3), z) for x, y, z in path])))
        model.body, model.status = body, Status.ON_TABLE
        if body.hull:
            model.facing = body.hull.angle
            play.log.append(Turned(number, model.facing))
        elif (facing := last_bearing(path, body.point)) is not None:
            model.facing = round(facing, 3)
