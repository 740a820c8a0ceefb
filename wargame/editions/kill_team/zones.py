"""Deployment zones as shapes."""

from functools import lru_cache

import shapely
from shapely import Polygon, box
from shapely.geometry.base import BaseGeometry

from wargame.editions.kill_team.basics import Table
from wargame.editions.kill_team.missions import Deploy, Layout, Zones

DIVISION = "division"
ZONES = "zones"

Portions = dict[str, Polygon]


@lru_cache(maxsize=32)
def divisions(zones: Zones, width: float, depth: float) -> dict[str, Portions]:
    """The ways in which the table may be laid out, each with its zones by name."""
    w, d = width, depth
    if zones.layout is Layout.SHORT_EDGES:
        if w >= d:
            return {"Short edges": {"Left": box(0, 0, zones.depth, d), "Right": box(w - zones.depth, 0, w, d)}}
        return {"Short edges": {"Top": box(0, 0, w, zones.depth), "Bottom": box(0, d - zones.depth, w, d)}}
    return {
        "Left and right": {"Left": box(0, 0, w / 2, d), "Right": box(w / 2, 0, w, d)},
        "Top and bottom": {"Top": box(0, 0, w, d / 2), "Bottom": box(0, d / 2, w, d)},
        "Rising diagonal": {
            "Top left": Polygon([(0, 0), (w, 0), (0, d)]),
            "Bottom right": Polygon([(w, 0), (w, d), (0, d)]),
        },
        "Falling diagonal": {
            "Top right": Polygon([(0, 0), (w, 0), (w, d)]),
            "Bottom left": Polygon([(0, 0), (w, d), (0, d)]),
        },
    }


def all_divisions(scene: Table) -> dict[str, Portions]:
    return divisions(scene.rules.mission.part(Zones), scene.rules.terrain.width, scene.rules.terrain.depth)


def portions(scene: Table) -> Portions:
    return list(all_divisions(scene).values())[scene.state.notes[DIVISION][0]]


def zones(scene: Table) -> list[Polygon]:
    """Each side's zone, once they are chosen."""
    if ZONES not in scene.state.notes:
        return []
    shapes = list(portions(scene).values())
    return [shapes[index] for index in scene.state.notes[ZONES]]


def deployment_area(scene: Table, side: int) -> BaseGeometry:
    """Where a side's bases must wholly lie."""
    return _area(tuple(zones(scene)), side, scene.rules.mission.part(Deploy).from_enemy_zone)


@lru_cache(maxsize=64)
def _area(shapes: tuple[Polygon, ...], side: int, clear: float) -> BaseGeometry:
    others = shapely.union_all([shape for index, shape in enumerate(shapes) if index != side])
    return shapes[side].difference(others.buffer(clear, quad_segs=32)) if clear else shapes[side]
