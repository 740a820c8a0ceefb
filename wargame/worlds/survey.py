"""What is wrong with a table that is being built, in words."""

from collections.abc import Generator, Iterator
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from wargame.table.battlefield import Ladder, Ruin, Tower, Walkway
from wargame.table.geometry import MM, Body, Point, flat
from wargame.table.ground import Gait, Ground, ground_for
from wargame.table.paths import Paths
from wargame.table.terrain import Terrain
from wargame.worlds.fairness import cover_by_quarter, ratios, walled_off
from wargame.worlds.fitting import Deck, decks_of, serves
from wargame.worlds.frames import frame_of, ground_of, name_of, shape_of

TROOPER = Body(0, 0, 0, 0, 12.5 * MM, 0.3, 1.3)
LOPSIDED = 1.6
"""So many times the cover of the opposite half is worth a word."""
_CELL = 0.5


class Finding(NamedTuple):
    text: str
    piece: int | None = None


def pockets(terrain: Terrain, lane: float) -> list[BaseGeometry]:
    """Ground that is shut off. A ruin is meant to be, from what is wider than its doorways."""
    ruins = ground_of(piece for piece in terrain.battlefield.terrain if isinstance(piece, Ruin))
    return [part for part in walled_off(terrain, lane) if not ruins.covers(part.centroid)]


def _footing(ground: Ground, deck: Deck) -> Point | None:
    """The place to stand that is nearest to the middle."""
    (west, north, east, south), middle = deck.shape.bounds, deck.shape.centroid
    columns, rows = range(int((east - west) / _CELL) + 1), range(int((south - north) / _CELL) + 1)
    spots = [(middle.x, middle.y), *((west + _CELL * i, north + _CELL * j) for i in columns for j in rows)]
    spots.sort(key=lambda spot: flat(spot, (middle.x, middle.y)))
    inside = ((x, y, deck.top) for x, y in spots if shapely.contains_xy(deck.shape, x, y))
    return next((point for point in inside if not ground.why_not_stand(point)), None)


def _climbs(ground: Ground, start: Point, goal: Point) -> Generator[None, None, bool]:
    limit = 2 * (ground.terrain.width + ground.terrain.depth)
    return (yield from Paths(ground, TROOPER.at(start), ()).seek([goal], limit)) is not None


def _unreached(terrain: Terrain, gait: Gait) -> Iterator[Finding | None]:
    """Each floor is sought from the open ground beside it, as a move would be."""
    pieces = terrain.battlefield.terrain
    floors = [(n, deck) for n, p in enumerate(pieces) if isinstance(p, Ruin | Tower | Walkway) for deck in decks_of(p)]
    if not floors:
        return
    ground = ground_for(terrain, TROOPER, gait)
    yield None
    solids = shapely.union_all([block.polygon for block in terrain.blocks]).buffer(1, quad_segs=1)
    free = shapely.box(1, 1, terrain.width - 1, terrain.depth - 1).difference(solids)
    if free.is_empty:
        return
    open_ground = max(shapely.get_parts(free), key=lambda part: part.area)
    for index, deck in floors:
        yield None
        if goal := _footing(ground, deck):
            x, y = shapely.shortest_line(open_ground, shapely.Point(goal[:2])).coords[0]
            if not (yield from _climbs(ground, (x, y, 0.0), goal)):
                what = f"The {name_of(pieces[index])}{' floor' * isinstance(pieces[index], Ruin)}"
                yield Finding(f'{what} at {deck.top:g}" cannot be reached on foot. Lean a ladder against it.', index)


def survey(terrain: Terrain, gait: Gait, lane: float) -> Iterator[Finding | None]:
    """For a trooper of this gait, and lanes of this width. It yields None as it goes, to be paused."""
    pieces, table = terrain.battlefield.terrain, shapely.box(0, 0, terrain.width, terrain.depth)
    decks = decks_of(*pieces)
    for index, piece in enumerate(pieces):
        name = name_of(piece)
        if not table.intersects(shape_of(piece)):
            yield Finding(f"The {name} is off the table.", index)
        elif isinstance(piece, Ladder) and not any(serves(piece, deck) for deck in decks):
            yield Finding(f"The {name} leads to no floor.", index)
        elif isinstance(piece, Tower) and piece.bottom:
            middle = shapely.Point(frame_of(piece).centre)
            if not any(deck.top == piece.bottom and deck.shape.covers(middle) for deck in decks):
                yield Finding(f'The {name} stands on nothing, {piece.bottom:g}" up.', index)
        yield None
    for pocket in pockets(terrain, lane)[:1]:
        spot = pocket.representative_point()
        where = f'{spot.x:.0f}" from the left and {spot.y:.0f}" from the top'
        yield Finding(f'The ground {where} is shut off: no way in is {lane:g}" wide.')
    yield None
    quarters = cover_by_quarter(terrain)
    if ratios(quarters)[0] > LOPSIDED:
        a, b, c, d = quarters.tolist()
        lead = {"top": a + b - c - d, "bottom": c + d - a - b, "left": a + c - b - d, "right": b + d - a - c}
        yield Finding(f"The {max(lead, key=lead.__getitem__)} half has much more cover than the other.")
    yield from _unreached(terrain, gait)
