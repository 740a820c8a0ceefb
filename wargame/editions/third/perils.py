"""Which models a hazard of the terrain can get at."""

from collections.abc import Sequence

import shapely
from shapely.geometry.base import BaseGeometry

from wargame.editions.third.basics import View, card, is_alive
from wargame.editions.third.marches import mover_of
from wargame.engine.squads import Marched
from wargame.engine.state import Model
from wargame.table.features import When
from wargame.table.geometry import TOLERANCE, Body
from wargame.table.routes import Route
from wargame.table.terrain import Peril


def trail(body: Body, route: Route) -> shapely.Polygon:
    """The ground that the base or hull passes over."""
    line = shapely.LineString([point[:2] for point in (*route.points, route.end)])
    return line.buffer(body.hull.width / 2 if body.hull else body.radius)


def _meets(peril: Peril, ground: BaseGeometry) -> bool:
    return bool(peril.outline.distance(ground) <= peril.hazard.reach + TOLERANCE)


def _open_to(scene: View, peril: Peril, models: Sequence[Model]) -> list[Model]:
    return [m for m in models if m.on_table and is_alive(m) and mover_of(scene, m) in peril.hazard.to]


def standing_in(scene: View, peril: Peril, models: Sequence[Model]) -> list[Model]:
    return [m for m in _open_to(scene, peril, models) if not m.body.z and _meets(peril, m.body.outline)]


def passing(scene: View, peril: Peril, marched: Marched) -> list[Model]:
    """Those that fly meet a hazard only where they come down."""
    found = []
    for model in _open_to(scene, peril, [scene.state.models[n] for n, route in marched.routes.items() if route.turns]):
        route, end = marched.routes[model.id], marched.places[model.id]
        if peril.outline.distance(shapely.Point(end.x, end.y)) > route.cost + end.radius + peril.hazard.reach:
            continue
        if peril.hazard.when is When.ENTERING and _meets(peril, end.at(route.points[0]).outline):
            continue
        if _meets(peril, end.outline) or (not card(scene, model).flies and _meets(peril, trail(end, route))):
            found.append(model)
    return found


def perils_ahead(scene: View, marched: Marched) -> dict[str, list[Model]]:
    """A warning of each hazard that the move runs into, and whom it concerns."""
    found = {}
    for peril in scene.rules.terrain.perils:
        if peril.hazard.when is When.STANDING:
            models = [m for m in passing(scene, peril, marched) if _meets(peril, marched.places[m.id].outline)]
        else:
            models = passing(scene, peril, marched)
        if models:
            found[f"hazard: {peril.name}"] = models
    return found
