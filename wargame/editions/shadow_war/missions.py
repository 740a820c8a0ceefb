"""What a mission's file says, and the table's four edges."""

from typing import Annotated

import shapely
from pydantic import Field
from shapely import Polygon

from wargame.editions import base
from wargame.editions.shadow_war.basics import View
from wargame.schema import Word
from wargame.table.geometry import Body
from wargame.table.terrain import Terrain

EDGES = ("top", "right", "bottom", "left")


class Plot(Word):
    FIGHT = "fight"
    SCAVENGE = "scavenge"
    HIT_AND_RUN = "hit and run"
    RAID = "raid"
    AMBUSH = "ambush"
    RESCUE = "rescue"


SORTIES = (Plot.HIT_AND_RUN, Plot.RAID, Plot.RESCUE)
"""A small party attacks, and has to get away again."""


class Mission(base.Mission):
    most_players: Annotated[int, Field(ge=2, le=2)] = 2
    plot: Plot
    depth: Annotated[float, Field(ge=3, le=24)] = 8
    """Of a deployment zone along an edge."""
    monsters: bool = False


def band(terrain: Terrain, edge: int, depth: float) -> Polygon:
    width, height = terrain.width, terrain.depth
    boxes = (
        (0, 0, width, depth),
        (width - depth, 0, width, height),
        (0, height - depth, width, height),
        (0, 0, depth, height),
    )
    return shapely.box(*boxes[edge])


def inland(terrain: Terrain, margin: float) -> Polygon:
    """On a table too small for the margin, its middle."""
    margin = min(margin, terrain.width / 3, terrain.depth / 3)
    return shapely.box(margin, margin, terrain.width - margin, terrain.depth - margin)


def to_edge(terrain: Terrain, body: Body, edge: int) -> float:
    return (body.y, terrain.width - body.x, terrain.depth - body.y, body.x)[edge] - body.radius


def opposite(edge: int) -> int:
    return (edge + 2) % 4


def home_edge(scene: View, side: int) -> int | None:
    return next(iter(scene.state.notes.get(f"edge {side}", ())), None)
