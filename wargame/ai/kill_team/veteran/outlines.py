"""A quick estimate of sight between one point and every spot of a survey. The rules' own sight checks the best."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from wargame.ai.kill_team.veteran.survey import TYPICAL, Flags, Reals, Survey, Whole
from wargame.editions.kill_team.basics import Situation, Table
from wargame.editions.kill_team.injury import in_sight
from wargame.engine.state import Model
from wargame.table.geometry import Point, half_planes
from wargame.table.sight import EYE
from wargame.table.sightlines import quads

UNSEEN, OPEN, OBSCURED, COVERED = range(4)
"""How a target shows. One that is covered is within 1" of what obscures it, and harder to injure."""
Outlines = NDArray[np.uint8]

_SIDES = np.array((-1, 0, 1), np.float32) * TYPICAL.girth
_NEAR_SIDE, _FAR_SIDE = np.repeat(_SIDES, 3)[:, None], np.tile(_SIDES, 3)[:, None]
_ROWS = np.array((0.1, 0.5, 0.9), np.float32)[:, None] * TYPICAL.height
_EYE = EYE * TYPICAL.height


def true_outline(scene: Table, looker: Model, target: Model) -> int:
    if not scene.sight(looker.body, target.body).visible:
        return UNSEEN
    seen = in_sight(scene, Situation(looker, target))
    return COVERED if seen.cover else OBSCURED if seen.obscured_by else OPEN


class Lookout:
    def __init__(self, survey: Survey) -> None:
        self.xyz = survey.xyz
        parts = [(quad, prism) for prism in survey.terrain.screens for quad in quads(prism.corners)]
        self.planes = np.array([(half_planes(q) * 2)[:4] for q, _ in parts], np.float32).reshape(-1, 4, 3).T.copy()
        self.corners = np.array([(q * 2)[:4] for q, _ in parts], np.float32).reshape(-1, 4, 2).T.copy()
        self.heights = np.array([(p.bottom, p.top) for _, p in parts], np.float32).reshape(-1, 2).T.copy()
        self.beside = self._beside(self.xyz)
        self.outlines = lru_cache(maxsize=1024)(self._outlines)

    def _beside(self, xyz: Reals) -> Flags:
        """Places by screens."""
        (nx, ny, offset), (x, y, z) = self.planes[:, :, None], xyz.T[:, :, None]
        across = np.maximum((nx * x + ny * y - offset).max(0) - TYPICAL.radius, 0)
        found: Flags = np.hypot(across, np.maximum(np.maximum(self.heights[0] - z, z - self.heights[1]), 0)) <= 1
        return found

    def _outlines(self, point: Point) -> Outlines:
        """How each spot shows from the point, and how the point shows from each spot."""
        here = np.array(point, np.float32)
        spot, screen, ray, enter, leave = self._crossings(here)
        (bottom, top), low, high = self.heights.take(screen, 1), here[2], self.xyz[:, 2].take(spot)
        found = []
        for start, end, eye_axis, beside in (
            (low + _EYE, high + _ROWS, 1, self.beside[spot, screen]),
            (low + _ROWS, high + _EYE, 2, self._beside(here[None])[0].take(screen)),
        ):
            z_in, z_out = start + enter * (end - start), start + leave * (end - start)
            stopped = (np.minimum(z_in, z_out) < top) & (np.maximum(z_in, z_out) > bottom)
            hidden = np.zeros((len(_ROWS), 9, len(self.xyz)), np.int8)
            row, hit = np.nonzero(stopped)
            hidden[row, ray[hit], spot[hit]] = 1
            least = hidden.reshape(len(_ROWS), 3, 3, -1).sum((0, 3 - eye_axis)).min(0)
            shows = np.where(least, OBSCURED, OPEN)
            covered = spot[stopped.any(0) & beside]
            shows[covered] = np.where(least[covered], COVERED, OPEN)
            found.append(np.where(least == 9, UNSEEN, shows))
        return np.array(found, np.uint8)

    def _crossings(self, here: Reals) -> tuple[Whole, Whole, Whole, Reals, Reals]:
        """Each time that one of the nine rays to a spot runs over a screen, with how far along it enters and leaves."""
        dx, dy = self.xyz[:, 0] - here[0], self.xyz[:, 1] - here[1]
        length = np.hypot(dx, dy) + 1e-6
        ux, uy = dx / length, dy / length
        cx, cy = self.corners[0] - here[0], self.corners[1] - here[1]
        across = cy[:, :, None] * ux - cx[:, :, None] * uy
        screen, spot = np.nonzero((across.min(0) < TYPICAL.girth) & (across.max(0) > -TYPICAL.girth))
        along = cx.take(screen, 1) * ux[spot] + cy.take(screen, 1) * uy[spot]
        between = (along.max(0) > 0) & (along.min(0) < length[spot])
        screen, spot = screen[between], spot[between]
        enter, leave = np.zeros((9, len(spot)), np.float32), np.ones((9, len(spot)), np.float32)
        ux, uy, length = ux[spot], uy[spot], length[spot]
        for nx, ny, offset in self.planes.take(screen, 2).swapaxes(0, 1):
            aside = ny * ux - nx * uy
            speed = (nx * ux + ny * uy) * length + (_FAR_SIDE - _NEAR_SIDE) * aside + 1e-12
            t = (offset - nx * here[0] - ny * here[1] - _NEAR_SIDE * aside) / speed
            np.maximum(enter, np.where(speed < 0, t, 0), out=enter)
            np.minimum(leave, np.where(speed < 0, 1, t), out=leave)
        ray, pair = np.nonzero(enter < leave)
        return spot[pair], screen[pair], ray, enter[ray, pair], leave[ray, pair]


lookout_of = lru_cache(maxsize=8)(Lookout)
