"""Guides drawn on the table: a squad's ranges, what a vehicle's weapons cover, and its faces."""

import math
from collections.abc import Sequence

import numpy as np
import shapely
from pygame import FRect

from wargame.engine.display import Arc
from wargame.engine.state import Model
from wargame.engine.views import View
from wargame.table.geometry import XY, Body, bearing, polar, rectangle
from wargame.ui import theme
from wargame.ui.battle.brush import Brush

STUB = 7.0
"""An arc is drawn no longer than this: its edges say where it runs on."""
FACES = ("Front", "Side", "Rear", "Side")


class Range:
    """The outline of the ground that is within a distance of any of some models."""

    def __init__(self, view: View, bodies: Sequence[Body], inches: float, name: str) -> None:
        cores = [body.outline if body.hull else shapely.Point(body.x, body.y) for body in bodies]
        arcs = 16 if len(bodies) > 1 else 32
        reach = shapely.buffer(cores, [inches + (0 if body.hull else body.radius) for body in bodies], quad_segs=arcs)
        whole = max(shapely.get_parts(shapely.union_all(reach)), key=lambda part: part.area)
        rim = shapely.get_coordinates(whole.exterior.simplify(0.01))
        self.name, self.rim = name, rim.tolist()
        terrain, crowd = view.rules.terrain, np.array([body.point[:2] for body in (*bodies, *view.crowd())])
        spots = rim[((rim > 2) & (rim < (terrain.width - 2, terrain.depth - 2))).all(axis=1)]
        room = np.linalg.norm(spots[:, None] - crowd, axis=2).min(axis=1)
        self._spots: list[XY] = spots[np.argsort(-room)].tolist() if name else []
        """For its name, the furthest from every model first."""

    def draw(self, brush: Brush, colour: theme.Colour = theme.TEXT) -> None:
        with brush.on_table():
            brush.loop(self.rim, colour)

    def draw_name(self, brush: Brush) -> None:
        if spot := next((each for each in self._spots if brush.camera.viewport.collidepoint(brush.pixel(each))), None):
            brush.pill(self.name, spot)


def draw_arcs(brush: Brush, model: Model, arcs: Sequence[Arc]) -> None:
    body, colour = model.body, theme.shade(theme.side_colour(model.side), 1.4)
    facing = body.hull.angle if body.hull else model.facing
    with brush.on_table():
        for _, width, length, turn, origin in dict.fromkeys(arc._replace(length=min(arc.length, STUB)) for arc in arcs):
            if width < math.tau - 0.01:
                fill, edge = theme.alpha(colour, 40), theme.alpha(colour, 150)
                brush.wedge(origin or body.point, facing + turn, width, STUB if brush.blind else length, fill, edge)


def draw_faces(brush: Brush, model: Model) -> None:
    """The lines through a hull's corners part its front, its sides and its rear."""
    body = model.body
    if hull := body.hull:
        for corner in rectangle((body.x, body.y), *hull):
            brush.line([corner, polar(corner, bearing(body.point, corner), 2.2)], theme.TEXT, 1)
        for quarter, name in enumerate(FACES):
            reach = (hull.width if quarter % 2 else hull.length) / 2 + 17 * brush.canvas.scale / brush.camera.ppi
            at = brush.units(polar(body.point, hull.angle + quarter * math.pi / 2, reach))
            brush.canvas.image(brush.canvas.tag(name, theme.TEXT, theme.INK, 32, 13), at)
            brush.labels.taken.append(FRect(at, (0, 0)).inflate(32, 13))
