"""Players take turns to place the terrain: whose turn it is, what may go where, and what the computer places."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations, product
from random import Random
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from wargame.errors import DataError
from wargame.table.battlefield import Battlefield, Ladder, Run, Tower, Walkway
from wargame.table.geometry import TOLERANCE
from wargame.table.terrain import Prism, Role, Terrain, terrain_of
from wargame.worlds.fairness import SKIRT, by_quarter, cover_by_quarter, cover_map
from wargame.worlds.fitting import Group, changed, decks_of, reframed, serves, settled, with_group
from wargame.worlds.frames import Frame, frame_of, ground_of, name_of, shape_of
from wargame.worlds.stamps import Stamp
from wargame.worlds.survey import pockets

SPARE = 1.5
"""The box holds so many times the usual number of pieces."""
_TRIES, _CHOICES = 120, 12
_ELBOW_ROOM = 7.0
_MARKER = 0.9
"""The computer keeps what is solid this far from where missions put their markers."""
_GRAZE = 0.06
"""Square inches by which two solids may overlap."""


class Laid(NamedTuple):
    side: int
    group: Group


class Stage(NamedTuple):
    table: Battlefield
    laid: tuple[Laid, ...]
    waiting: tuple[int, ...]
    """The sides that have not had enough, the next to place first."""


def _clash(a: Prism, b: Prism) -> bool:
    if min(a.top, b.top) - max(a.bottom, b.bottom) <= TOLERANCE or not a.polygon.intersects(b.polygon):
        return False
    one_level = a.role is b.role is Role.DECK and a.top == b.top and bool(a.bottom or b.bottom)
    return not one_level and a.polygon.intersection(b.polygon).area > _GRAZE


def why_not(table: Battlefield, group: Group) -> str | None:
    first, decks = group[0], decks_of(*table.terrain)
    if not shapely.box(0, 0, *table.size).buffer(0.2).covers(ground_of(group)):
        return f"All of the {name_of(first)} must be on the table."
    if isinstance(first, Ladder) and not any(serves(first, deck) for deck in decks):
        return "A ladder must lean against the edge of a floor."
    if isinstance(first, Walkway):
        level = [deck.shape for deck in decks if deck.top == first.height]
        if not all(any(deck.distance(shapely.Point(end)) < 0.1 for deck in level) for end in first.line):
            return "A walkway must connect two decks of one height."
    for own, other in product(Terrain(changed(table, terrain=group)).blocks, terrain_of(table).blocks):
        if _clash(own, other):
            return f"It would be inside the {other.name}."
    return None


def _walkways(table: Battlefield, stamp: Stamp, rng: Random) -> Iterator[Group]:
    """Square across the gap between two towers that face each other, and clear of all else."""
    towers = [piece for piece in table.terrain if isinstance(piece, Tower)]
    pairs = list(combinations(towers, 2))
    for a, b in rng.sample(pairs, len(pairs)):
        (ax, ay), (bx, by), frame = a.at, b.at, frame_of(stamp.group[0])
        if min(abs(ax - bx), abs(ay - by)) < 1:
            between = frame._replace(centre=((ax + bx) / 2, (ay + by) / 2), angle=90 * (abs(ax - bx) < 1))
            group = settled(reframed(stamp.group, between), table.terrain)
            others = [piece for piece in table.terrain if piece not in (a, b)]
            if not ground_of(others).intersects(shape_of(group[0])):
                yield group


def _poses(table: Battlefield, frame: Frame, square: bool, rng: Random) -> Iterator[Frame]:
    """Towers stand in line with each other where they can, so that walkways can join them."""
    towers = [piece.at for piece in table.terrain if isinstance(piece, Tower)]
    for attempt in range(_TRIES):
        x, y = (round(rng.uniform(0, side) * 4) / 4 for side in table.size)
        if square and towers and attempt < _TRIES / 2:
            (x, y), far = rng.choice(towers), rng.choice((-1, 1)) * rng.randint(10, 16)
            x, y = (x + far, y) if rng.random() < 0.5 else (x, y + far)
        yield frame._replace(centre=(x, y), angle=frame.angle + rng.randrange(0, 360, 90 if square else 15))


def _best_spot(table: Battlefield, stamp: Stamp, lane: float, rng: Random) -> Group | None:
    """Of a few free places, the one that evens out the cover and is furthest from its neighbours.

    It shuts no ground off.
    """
    first, (width, depth) = stamp.group[0], table.size
    if isinstance(first, Walkway):
        return next((group for group in _walkways(table, stamp, rng) if not why_not(table, group)), None)
    terrain, own = terrain_of(table), Terrain(changed(table, terrain=stamp.group))
    frame, shape = frame_of(first), ground_of(stamp.group).convex_hull
    ring = [frame.local(point) for point in shapely.get_coordinates(shape).tolist()]
    spots, worth = cover_map(own, shape.buffer(SKIRT).bounds)
    cover, taken = cover_by_quarter(terrain), ground_of(table.terrain)
    solids = ground_of(table.terrain[index] for index in {block.piece for block in terrain.blocks})
    markers = shapely.MultiPoint([(width * x / 4, depth * y / 4) for x, y in product((1, 2, 3), repeat=2)])
    rim = lane + 0.2 if isinstance(first, Tower) else 1.0
    room, offers = shapely.box(rim, rim, width - rim, depth - rim), []
    gap = 0.7 * lane if isinstance(first, Run) else lane + 0.2

    def apart(a: BaseGeometry, b: BaseGeometry) -> float:
        return math.inf if b.is_empty else a.distance(b)

    for pose in _poses(table, frame, isinstance(first, Tower), rng):
        there = shapely.Polygon([pose.world(point) for point in ring])
        if not room.covers(there) or apart(there, taken) < 0.5 or (own.blocks and apart(there, solids) < gap):
            continue
        if own.blocks and not own.shelters and not isinstance(first, Tower) and there.distance(markers) < _MARKER:
            continue
        cos, sin = math.cos(math.radians(pose.angle - frame.angle)), math.sin(math.radians(pose.angle - frame.angle))
        moved = (spots - frame.centre) @ ((cos, sin), (-sin, cos)) + pose.centre
        quarters = cover + by_quarter(moved, worth, (width / 2, depth / 2))
        central = math.dist(pose.centre, (width / 2, depth / 2)) / 4
        offers.append((2 * float(quarters.std()) - min(_ELBOW_ROOM, apart(there, taken)) + central, pose))
        if len(offers) == _CHOICES:
            break
    groups, shut = (reframed(stamp.group, pose) for _, pose in sorted(offers)), len(pockets(terrain, lane))
    return next((each for each in groups if len(pockets(Terrain(with_group(table, (), each)), lane)) <= shut), None)


class Turns:
    def __init__(self, table: Battlefield, order: Sequence[int], usual: int) -> None:
        self.usual, self.most = usual, round(usual * SPARE)
        self.stages = [Stage(table, (), tuple(order))]

    @property
    def table(self) -> Battlefield:
        return self.stages[-1].table

    @property
    def laid(self) -> tuple[Laid, ...]:
        return self.stages[-1].laid

    @property
    def waiting(self) -> tuple[int, ...]:
        return self.stages[-1].waiting if len(self.laid) < self.most else ()

    @property
    def side(self) -> int | None:
        """Whose turn it is. Nobody's, once the box is empty or all have had enough."""
        return next(iter(self.waiting), None)

    def place(self, group: Group) -> None:
        if refusal := why_not(self.table, group):
            raise DataError(refusal)
        side, *rest = self.waiting
        self.stages.append(Stage(with_group(self.table, (), group), (*self.laid, Laid(side, group)), (*rest, side)))

    def enough(self) -> None:
        """The side whose turn it is places no more."""
        self.stages.append(Stage(self.table, self.laid, self.waiting[1:]))

    def last_turn_of(self, sides: Sequence[int]) -> int | None:
        """The stage at which one of these sides last acted."""
        return max((n for n, stage in enumerate(self.stages[:-1]) if stage.waiting[0] in sides), default=None)

    def go_back_to(self, stage: int) -> None:
        del self.stages[stage + 1 :]

    def take_turn(self, favourites: Sequence[Stamp], lane: float, rng: Random) -> None:
        """The computer's. It has had enough at the usual number of pieces, or when nothing more fits."""
        count = sum(each.side == self.side for each in self.laid)
        for ahead in range(len(favourites) if len(self.laid) < self.usual else 0):
            if group := _best_spot(self.table, favourites[(count + ahead) % len(favourites)], lane, rng):
                self.place(group)
                return
        self.enough()
