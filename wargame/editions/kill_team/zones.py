"""Deployment zones, territories and edges as shapes."""

from functools import lru_cache

import shapely
from shapely import Polygon, box
from shapely.geometry.base import BaseGeometry

from wargame.editions.kill_team.basics import Table
from wargame.editions.kill_team.missions import Deploy, Layout, Zones
from wargame.table.geometry import XY

DIVISION = "division"
ZONES = "zones"
WIDTH = 16.0
"""Of a zone in a battle of three or four."""

Portions = dict[str, Polygon]


def quarters(w: float, d: float) -> Portions:
    return {
        "Top left": box(0, 0, w / 2, d / 2),
        "Top right": box(w / 2, 0, w, d / 2),
        "Bottom left": box(0, d / 2, w / 2, d),
        "Bottom right": box(w / 2, d / 2, w, d),
    }


def _equal_portions(w: float, d: float, sides: int) -> dict[str, Portions]:
    if sides == 2:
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
    if sides == 4:
        return {"Quarters": quarters(w, d)}
    return {
        "A third on the left": {
            "Left": box(0, 0, w / 3, d),
            "Top right": box(w / 3, 0, w, d / 2),
            "Bottom right": box(w / 3, d / 2, w, d),
        },
        "A third on the right": {
            "Top left": box(0, 0, 2 * w / 3, d / 2),
            "Right": box(2 * w / 3, 0, w, d),
            "Bottom left": box(0, d / 2, 2 * w / 3, d),
        },
    }


@lru_cache(maxsize=32)
def divisions(zones: Zones, w: float, d: float, sides: int) -> dict[str, Portions]:
    """The ways in which the table may be laid out, each with its zones by name."""
    if zones.layout is Layout.DIVIDED:
        return _equal_portions(w, d, sides)
    if zones.layout is Layout.WHOLE_TABLE:
        return {"Whole table": {f"Side {side + 1}": box(0, 0, w, d) for side in range(sides)}}
    x, y = (max(0.0, (w - WIDTH) / 2), max(0.0, (d - WIDTH) / 2)) if sides > 2 else (0.0, 0.0)
    across = {"Left": box(0, y, zones.depth, d - y), "Right": box(w - zones.depth, y, w, d - y)}
    down = {"Top": box(x, 0, w - x, zones.depth), "Bottom": box(x, d - zones.depth, w - x, d)}
    if sides > 2 or zones.layout is Layout.ANY_EDGE:
        return {"Edges": across | down}
    return {"Short edges": across if w >= d else down}


def all_divisions(scene: Table) -> dict[str, Portions]:
    terrain = scene.rules.terrain
    return divisions(scene.rules.mission.part(Zones), terrain.width, terrain.depth, len(scene.state.sides))


def portions(scene: Table) -> Portions:
    return list(all_divisions(scene).values())[scene.state.notes[DIVISION][0]]


def zones(scene: Table) -> list[Polygon]:
    """Each side's zone, once they are chosen."""
    if ZONES not in scene.state.notes:
        return []
    shapes = list(portions(scene).values())
    return [shapes[index] for index in scene.state.notes[ZONES]]


def _edge_name(scene: Table, side: int) -> str | None:
    return list(portions(scene))[scene.state.notes[ZONES][side]] if ZONES in scene.state.notes else None


def territory(scene: Table, side: int) -> Polygon:
    """The half of the table that holds the side's zone."""
    w, d = scene.rules.terrain.width, scene.rules.terrain.depth
    halves = {name: half for division in _equal_portions(w, d, 2).values() for name, half in division.items()}
    return halves.get(_edge_name(scene, side) or "", zones(scene)[side])


def exit_edge(scene: Table, side: int) -> tuple[XY, XY] | None:
    """The ends of the edge opposite the side's zone."""
    w, d = scene.rules.terrain.width, scene.rules.terrain.depth
    opposite: dict[str | None, tuple[XY, XY]] = {
        "Left": ((w, 0), (w, d)),
        "Right": ((0, 0), (0, d)),
        "Top": ((0, d), (w, d)),
        "Bottom": ((0, 0), (w, 0)),
    }
    return opposite.get(_edge_name(scene, side))


def deploy_part(scene: Table, side: int) -> Deploy:
    return next(part for part in scene.rules.mission.setup if isinstance(part, Deploy) and part.serves(side))


def deployment_area(scene: Table, side: int) -> BaseGeometry:
    """Where a side's bases must wholly lie."""
    terrain, notes = scene.rules.terrain, scene.state.notes
    layout = scene.rules.mission.part(Zones), terrain.width, terrain.depth, len(scene.state.sides)
    return _area(layout, notes[DIVISION][0], notes[ZONES], side, deploy_part(scene, side).from_enemy_zone)


@lru_cache(maxsize=64)
def _area(
    layout: tuple[Zones, float, float, int], division: int, chosen: tuple[int, ...], side: int, clear: float
) -> BaseGeometry:
    """Remembered by the choices that made the zones, as shapes are slow to compare."""
    offered = list(list(divisions(*layout).values())[division].values())
    shapes = [offered[index] for index in chosen]
    others = shapely.union_all([shape for index, shape in enumerate(shapes) if index != side])
    return shapes[side].difference(others.buffer(clear, quad_segs=32)) if clear else shapes[side]
