"""A storm over the battlefield: how far it has come, and what it does to the aim."""

from functools import lru_cache

import shapely

from wargame.editions.third.basics import View
from wargame.engine.display import Zone
from wargame.engine.state import Model
from wargame.table.features import Side, Storm
from wargame.table.geometry import corners_of, gap, within
from wargame.table.terrain import Prism, Role


@lru_cache(maxsize=32)
def _front(storm: Storm, width: float, depth: float, turns: int) -> Prism:
    across, down = min(width, storm.speed * turns), min(depth, storm.speed * turns)
    bounds = {
        None: (0.0, 0.0, width, depth),
        Side.NORTH: (0.0, 0.0, width, down),
        Side.EAST: (width - across, 0.0, width, depth),
        Side.SOUTH: (0.0, depth - down, width, depth),
        Side.WEST: (0.0, 0.0, across, depth),
    }[storm.edge]
    return Prism(-1, storm.name, Role.DIFFICULT, corners_of(shapely.box(*bounds)), 0, 0)


def stormy_ground(scene: View) -> list[Prism]:
    """One that advances is off the table until the first game turn."""
    field, turns = scene.rules.terrain.battlefield, scene.state.round
    if field.storm is None or (field.storm.edge and not turns):
        return []
    return [_front(field.storm, *field.size, turns if field.storm.edge else 0)]


def blinding(scene: View, firer: Model, target: Model | None) -> str | None:
    """Why only sixes hit."""
    storm = scene.rules.terrain.battlefield.storm
    if storm is None or target is None or within(gap(firer.body, target.body), storm.clear_to):
        return None
    inside = any(area.covers(each.body.x, each.body.y) for area in stormy_ground(scene) for each in (firer, target))
    return f'{storm.name}, beyond {storm.clear_to:g}"' if inside else None


def storm_zones(scene: View) -> list[Zone]:
    storm = scene.rules.terrain.battlefield.storm
    if storm is None:
        return []
    text = (
        f'{storm.name.capitalize()}: difficult terrain. Shots into or out of it need sixes beyond {storm.clear_to:g}".'
    )
    return [Zone(area.polygon, None, text) for area in stormy_ground(scene)]
