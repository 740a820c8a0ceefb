"""Objective markers: where they may lie and who controls them."""

import math
from collections import Counter

import shapely

from wargame.editions.kill_team.basics import Game, Table, is_shaken
from wargame.engine.state import Marker
from wargame.table.geometry import XY, Point, gap_to, polar, within

CONTROL = 2.0
RADIUS = 0.5


def why_not_lie(scene: Table, point: Point) -> str | None:
    terrain, (x, y, z) = scene.rules.terrain, point
    if not (0 <= x <= terrain.width and 0 <= y <= terrain.depth):
        return "That is off the table."
    if z not in terrain.surfaces(x, y):
        return "There is nothing to put it on there."
    for block in terrain.blocks:
        if block.bottom <= z < block.top and shapely.dwithin(block.polygon, shapely.Point(x, y), RADIUS):
            return f"The {block.name} is in the way."
    return None


def nearest_place(scene: Table, x: float, y: float) -> Point:
    """A marker that terrain keeps from its place goes as close to it as it can."""
    for tenths in range(300):
        for k in range(24 if tenths else 1):
            px, py = polar((x, y), math.tau * k / 24, tenths / 10)
            for z in scene.rules.terrain.surfaces(px, py):
                if not why_not_lie(scene, (px, py, z)):
                    return px, py, z
    return x, y, 0.0


def focal_points(scene: Table) -> list[XY]:
    """Where the fighting will be: the markers or, without any, the middle of the table."""
    terrain = scene.rules.terrain
    return [marker.point[:2] for marker in scene.state.markers] or [(terrain.width / 2, terrain.depth / 2)]


def add_marker(play: Game, point: Point) -> None:
    play.state.markers += (Marker(len(play.state.markers), point),)


def controller(scene: Table, marker: Marker) -> int | None:
    """The side with more steady models within 2" than all its enemies have together."""
    near = Counter(
        model.side
        for model in scene.state.models
        if model.on_table and not is_shaken(model) and within(gap_to(model.body, marker.point), CONTROL)
    )
    return next((side for side in scene.state.order if 2 * near[side] > near.total()), None)
