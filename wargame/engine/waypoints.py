"""A squad's move by way of waypoints: what is left of it beyond them, and what remains when it is cut short."""

from dataclasses import replace

from wargame.engine.march import March, Places, Via
from wargame.table.geometry import bearing
from wargame.table.pausing import finished
from wargame.table.routes import Route
from wargame.table.ways import rounded


def onward(march: March, via: Via) -> March:
    """The rest of the move, from each model's last waypoint. The places that it finds are still to be checked."""
    if not via:
        return march
    ways, bodies, left, spent = march.ways, [], {}, 0.0
    for body, route in zip(march.bodies, finished(ways.through(march.bodies, via)), strict=True):
        assert route, "the waypoints are within reach"
        most, there = ways.limits[body.id], body.at(route.end)
        if ways.rough_allowance is not None and route.turns and ways.meets_rough((body, there), route):
            most = min(most, ways.rough_allowance)
        if body.hull and route.cost:
            there = there.turned(round(bearing(route.points[-2], route.end), 4))
        bodies.append(there)
        left[body.id], spent = max(most - route.cost, 0.0), max(spent, route.cost)
    slowed = None if march.rough_allowance is None else max(march.rough_allowance - spent, 0.0)
    return replace(march, bodies=bodies, allowance=max(left.values()), each=left, rough_allowance=slowed)


def passed(via: Via, model: int, part: Route) -> Via:
    """The waypoints, if this model covers only a part of its route."""
    kept = tuple([point for point in part.waypoints[:-1] if point in via.get(model, ())])
    return {each: points for each, points in {**via, model: kept}.items() if points}


def cut_short(march: March, places: Places, routes: dict[int, Route], via: Via) -> tuple[Places | None, Via]:
    """As much of a longer move as this march allows, and the waypoints that it still passes."""
    if not via:
        return march.fit({model: body.point for model, body in places.items()}), via
    wishes = {}
    for body in march.bodies:
        part = march.ways.furthest(body, routes[body.id], skirting=False)
        wishes[body.id], via = rounded(body, part.end).point, passed(via, body.id, part)
    found = onward(march, via).fit(wishes)
    return (found, via) if found and march.allows(found, via) else (None, {})
