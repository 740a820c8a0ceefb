"""The table as a grid: where there is cover, where nobody can stand, and what a move risks."""

from functools import lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from wargame.ai.third.bands import Band
from wargame.ai.third.veteran.gunnery import Floats
from wargame.editions.third.grounds import features
from wargame.editions.third.marches import mover_of
from wargame.table.features import Harm, When
from wargame.table.geometry import XY
from wargame.table.terrain import USUAL_COVER, Role, Terrain

_CELL = 0.5
_BESIDE = 0.45
"""Cover that is only touched counts from some directions."""
_DEADLY = {Harm.HIT: 0.3, Harm.WOUND: 0.55, Harm.SAVE_OR_DIE: 0.55, Harm.LOST: 1.0, Harm.IMMOBILISED: 0.6}
_OFTEN = {When.DOUBLE: 1 / 6, When.STRANDED: 0.0}


class Ground:
    def __init__(self, terrain: Terrain) -> None:
        self.terrain, self._pieces = terrain, features(terrain)
        self._size = np.array([terrain.width, terrain.depth])
        self._last = (self._size / _CELL).astype(int)
        self._cover, self._walls = np.zeros((2, *(self._last + 1)))
        for prism in (*terrain.shelters, *(each for each in terrain.screens if each.bottom < 0.5)):
            worth = (7 - prism.cover) / (7 - USUAL_COVER)
            self._paint(self._cover, prism.polygon.buffer(0.9, 2), _BESIDE * worth)
            if prism.role is Role.SHELTER and not prism.bottom:
                self._paint(self._cover, prism.polygon, worth)
        for block in (each for each in terrain.blocks if each.bottom < 1):
            self._paint(self._walls, block.polygon.buffer(0.45, 2), 1.0)
        sheltered = np.argwhere((self._cover[::4, ::4] > _BESIDE) & (self._walls[::4, ::4] == 0)) * 4 * _CELL
        floors = [(*d.polygon.centroid.coords[0], d.top) for d in terrain.decks if d.polygon.area > 6 and d.bottom]
        self.posts: Floats = np.array([*((x, y, 0.0) for x, y in sheltered), *floors]).reshape(-1, 3)
        """Spots in cover, and the middles of upper floors."""

    def _paint(self, grid: Floats, shape: BaseGeometry, value: float) -> None:
        (west, north), (east, south) = np.clip(np.reshape(shape.bounds, (2, 2)) / _CELL, 0, self._last).astype(int)
        xs, ys = np.mgrid[west : east + 1, north : south + 1] * _CELL
        window = grid[west : east + 1, north : south + 1]
        np.maximum(window, value * shapely.intersects_xy(shape, xs, ys), out=window)

    def _read(self, grid: Floats, points: Floats) -> Floats:
        cells = np.minimum(np.maximum(points[..., :2] / _CELL + 0.5, 0).astype(int), self._last)
        return np.asarray(grid[cells[..., 0], cells[..., 1]])

    def cover(self, points: Floats) -> Floats:
        """1 is the usual cover save."""
        return self._read(self._cover, points)

    def is_open(self, points: Floats) -> Floats:
        return np.asarray((1 - self._read(self._walls, points) * (points[..., 2] == 0)) * (self.margin(points) > 0.5))

    def margin(self, points: Floats) -> Floats:
        """How far it is to the table's edge."""
        return np.asarray(np.minimum(points[..., :2], self._size - points[..., :2]).min(-1))

    def landmark(self, at: XY) -> str:
        """Such as "in the ruin"."""
        away = {piece: shape.distance(shapely.Point(at)) for piece, shape in self._pieces.items()}
        piece = min(away, key=away.__getitem__, default=None)
        if piece is None or away[piece] > 4:
            return "in the open"
        name = self.terrain.piece_name(piece)
        name = name.removeprefix("the ").removeprefix("The ")
        owned = "'s " in name
        return f"{'by' if away[piece] else 'in'} {'' if owned else 'the '}{name}"

    def hazards(self, band: Band, ends: Floats, moving: Floats) -> Floats:
        """The share of the unit that harmful terrain should cost it, on the way to each of these points and there."""
        mover, found = mover_of(band.scene, band.models[0]), np.zeros(len(ends))
        perils = [peril for peril in self.terrain.perils if mover in peril.hazard.to]
        swamps = [area.polygon for area in self.terrain.areas if area.role is Role.DANGEROUS and not band.card.armour]
        if not perils and not swamps:
            return found
        there = shapely.points(ends[:, :2])
        trips = np.stack([np.broadcast_to(band.at, (len(ends), 2)), ends[:, :2] + 1e-6], 1)
        ways = there if band.card.flies or not band.models[0].on_table else shapely.linestrings(trips)
        for _, outline, _, hazard in perils:
            struck = (3.5 if hazard.d6_times else 1) / len(band.models) if hazard.per_unit else 0.7
            share = len(hazard.on) / 6 * _DEADLY[hazard.harm] * _OFTEN.get(hazard.when, 1.0) * min(1, struck)
            stands = hazard.when is When.STANDING
            met = shapely.dwithin(outline, there if stands else ways, hazard.reach + band.spread)
            found += share * met * (1 if stands else moving)
        for swamp in swamps:
            found += _DEADLY[Harm.WOUND] / 2 * shapely.dwithin(swamp, there, band.spread) * moving
        return np.minimum(found, 1)


@lru_cache(maxsize=8)
def ground_of(terrain: Terrain) -> Ground:
    return Ground(terrain)
