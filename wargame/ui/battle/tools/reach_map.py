"""The shading that shows where a move may end, for a model and for a squad."""

import math
from collections.abc import Iterator

import numpy as np
import pygame
from pygame import Surface

from wargame.engine.march import March
from wargame.engine.reach import Reach
from wargame.engine.threats import Surveyor, Threat, bands_of
from wargame.table.geometry import grow
from wargame.table.grid import Loops
from wargame.table.pausing import Pausable
from wargame.table.terrain import Role
from wargame.ui import theme
from wargame.ui.battle.brush import CLEAR, Brush
from wargame.ui.battle.camera import Camera
from wargame.ui.theme import Colour

CELLS = 15
"""From the model to the edge of its reach."""
DETAIL = 12
"""Picture pixels to a cell."""
EDGE = 1 / 330
"""The width of the bright outline, which shows on a floor of any colour, as a share of the table's depth."""


class ReachMap:
    """A grid samples the real path costs; the outlines are cut exactly."""

    def __init__(self, reach: Reach, camera: Camera, colour: Colour) -> None:
        self.reach, self.camera, self.colour = reach, camera, colour
        self.cell = max(reach.allowance, 1.0) / CELLS
        self.half = (CELLS + 2) * self.cell
        self.picture: Surface | None = None
        side = reach.scene.state.models[reach.body.id].side
        self._foes = tuple(model.body for model in reach.scene.enemies(side))

    def work(self) -> Iterator[None]:
        reach, body, cell = self.reach, self.reach.body, self.cell
        offsets = np.linspace(-self.half, self.half, 2 * CELLS + 5).tolist()
        limit = reach.allowance + 1.5 * cell
        spare = np.full((len(offsets),) * 2, -1.5 * cell)
        cells, points = [], []
        for i, dx in enumerate(offsets):
            for j, dy in enumerate(offsets):
                if math.hypot(dx, dy) <= limit:
                    point = self.camera.surface_at(body.x + dx, body.y + dy)
                    if reach.ground.why_not_stand(point) or not reach.paths.is_clear(point):
                        spare[i, j] = np.nan
                    else:
                        cells.append((i, j))
                        points.append(point)
                    yield None
        done = iter(cells)
        for cost in reach.paths.flood(points, limit):
            if cost is not None:
                spare[next(done)] = max(reach.allowance - cost, -1.5 * cell)
            yield None

        # Inside an obstacle there is no cost. Borrowing a neighbour's lets the shading run up to its outline.
        spare = np.nan_to_num(np.where(np.isnan(spare), _best_around(spare) - cell, spare), nan=-cell)
        # The rule is asked all over each cell that has a corner in reach, since any part of it may be shaded.
        asked = _best_around(spare) > 0
        allowed = np.full((2 * len(offsets) - 1,) * 2, -1.0)
        for i, j in np.ndindex(allowed.shape):
            if asked[i // 2, j // 2]:
                x, y = body.x - self.half + i * cell / 2, body.y - self.half + j * cell / 2
                if self._permits(x, y):
                    allowed[i, j] = 1.0
                yield None
        size = DETAIL * (len(offsets) - 1)
        inside = _enlarged(spare / cell, size) > 0
        yield None
        inside &= _enlarged(allowed, size) > 0
        self.picture = Surface((size, size), pygame.SRCALPHA)
        self.picture.fill(theme.alpha(self.colour, 0))
        yield None
        rim = max(1, round(EDGE * reach.ground.terrain.depth * DETAIL / cell))
        core = np.logical_and.reduce([np.roll(inside, by, axis) for by in (-rim, rim) for axis in (0, 1)])
        pygame.surfarray.pixels_alpha(self.picture)[:] = inside * np.where(core, 84, 235)

    def _permits(self, x: float, y: float) -> bool:
        """A spot on an enemy's base may pass for contact, and its shading would spill out round the rim."""
        reach = self.reach
        if not reach.rule:
            return True
        there = reach.body.at(self.camera.surface_at(x, y))
        return not (reach.rule(there) or next(iter(reach.scene.bases.overlapping(there, self._foes)), None))

    def shade(self, brush: Brush) -> None:
        if self.picture is None:
            return
        reach, body = self.reach, self.reach.body
        area = pygame.FRect(
            brush.pixel((body.x - self.half, body.y - self.half)), (2 * self.half * brush.camera.ppi,) * 2
        )
        seen, ratio = pygame.Rect(area).clip(brush.surface.get_rect()), self.picture.width / area.width
        part = pygame.Rect((seen.x - area.x) * ratio, (seen.y - area.y) * ratio, seen.w * ratio, seen.h * ratio)
        part = part.clip(self.picture.get_rect())
        if part.w and part.h:
            brush.surface.blit(pygame.transform.smoothscale(self.picture.subsurface(part), seen.size), seen)
        for block in reach.ground.terrain.blocks:
            if block.role is not Role.DECK and not self.camera.is_lifted_off((0, 0, block.bottom)):
                pygame.draw.polygon(brush.surface, CLEAR, [brush.pixel(c) for c in grow(block.corners, body.radius)])
        terrain, edge = reach.ground.terrain, round(body.radius * brush.camera.ppi)
        left, top = brush.pixel((0, 0))
        board = pygame.Rect(left, top, terrain.width * brush.camera.ppi + 1, terrain.depth * brush.camera.ppi + 1)
        pygame.draw.rect(brush.surface, CLEAR, board, max(1, edge))
        for other in reach.crowd:
            if other.id != body.id and abs(other.z - self.camera.surface_at(other.x, other.y)[2]) < 1:
                brush.disc(
                    other.point, other.radius + body.radius + (reach.berth if other in reach.shunned else 0), CLEAR
                )


def squad_reach(march: March, allowance: float, camera: Camera) -> Pausable[Loops]:
    """About where its bases can get to."""
    surveyor = Surveyor(camera.terrain, camera.floor, march.blockers)
    reached = np.zeros(surveyor.grid.size, bool)
    yield None
    for band in bands_of(Threat(body, march.gait, march.each.get(body.id, allowance)) for body in march.bodies):
        reached |= (yield from surveyor.danger(band)).move
    return surveyor.grid.outlines(reached)


def _best_around(grid: np.ndarray) -> np.ndarray:
    """The greatest of each sample and its eight neighbours."""
    padded = np.pad(grid, 1, constant_values=np.nan)
    shifted = [np.roll(padded, (i, j), (0, 1)) for i in (-1, 0, 1) for j in (-1, 0, 1)]
    return np.asarray(np.fmax.reduce(shifted)[1:-1, 1:-1])


def _enlarged(grid: np.ndarray, size: int) -> np.ndarray:
    """Bilinear, with the grid's corner samples on the picture's corners."""
    places = np.linspace(0, len(grid) - 1, size)
    weights = np.maximum(0, 1 - np.abs(places[:, None] - np.arange(len(grid))))
    return np.asarray(weights @ grid @ weights.T)
