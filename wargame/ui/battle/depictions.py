"""Draws an answer on the table, for a hint or a review. It shows no distance."""

import math
from collections.abc import Sequence

import shapely

from wargame.engine.depiction import Depiction
from wargame.table.geometry import XY, Body, Point
from wargame.ui import theme
from wargame.ui.battle.brush import Brush, nearest_pair, topmost
from wargame.ui.battle.facts import Facts

ADVISED = (126, 255, 214)
FAULTED = (255, 118, 150)
"""Neither is a side's colour, and both stand out on grass."""


def actor_of(facts: Facts, depiction: Depiction) -> tuple[Body, ...]:
    return () if depiction.actor is None else facts.bodies(facts.mates(depiction.actor))


def points_of(facts: Facts, depiction: Depiction) -> list[Point | XY]:
    """Everywhere that it draws something, with its goal last."""
    marked = [*depiction.chosen, *(mate for target in depiction.targets for mate in facts.mates(target))]
    bodies = [*facts.bodies(tuple(marked)), *(ghost.body for ghost in depiction.ghosts)]
    return [
        *(body.point for body in actor_of(facts, depiction)),
        *(point for path in depiction.paths for point in path),
        *((x, y) for x, y in shapely.get_coordinates(depiction.regions).tolist()),
        *(body.point for body in bodies),
        *depiction.spots,
    ]


def draw_depictions(brush: Brush, facts: Facts, *shown: tuple[Depiction, theme.Colour, str]) -> None:
    """Each has a colour and a word. The words come last, so that they keep clear of all that is drawn."""
    goals = [_draw(brush, facts, depiction, colour) for depiction, colour, _ in shown]
    for goal, (_, colour, word) in zip(goals, shown, strict=True):
        if goal:
            body = topmost(goal)
            level = f'{body.z:.2g}" up' * bool(body.z), "under a floor" * brush.camera.is_under_floor(body.point)
            brush.over(body, " · ".join(filter(None, (word, *level))), theme.INK, colour)


def _draw(brush: Brush, facts: Facts, depiction: Depiction, colour: theme.Colour) -> tuple[Body, ...]:
    """Returns its goal."""
    models, actor = facts.view.state.models, actor_of(facts, depiction)
    for part in shapely.get_parts(depiction.regions):
        if isinstance(part, shapely.Polygon) and not part.is_empty:
            brush.wash(shapely.get_coordinates(part.exterior).tolist(), theme.alpha(colour, 60), colour)
    for path in depiction.paths:
        if len(depiction.paths) == 1:
            brush.line(path, theme.INK, 5)
            brush.keep_clear(path)
        brush.line(path, colour, 3 if len(depiction.paths) == 1 else 0.7)
    for body in actor:
        brush.halo(body, colour, 1 if body.hull and depiction.ghosts else 2, 2 if len(actor) == 1 else 0.4, dashed=True)
    goal = facts.bodies(depiction.chosen)
    brush.halos(goal, colour, 2.5)
    for target in depiction.targets:
        goal = facts.bodies(facts.mates(target))
        if actor and goal:
            for ink, width in ((theme.INK, 5), (colour, 3)):
                brush.link(*nearest_pair(actor, goal), ink, width, measured=False)
        brush.halos(goal, colour, 2.5)
    for body, facing in depiction.ghosts:
        brush.model(facts.view.rules.figure(models[body.id]), models[body.id].side, body, facing, 190)
    if depiction.ghosts:
        goal = tuple(ghost.body for ghost in depiction.ghosts)
        brush.halos(goal, colour, 2.5 if len(goal) == 1 else 1.5)
    for spot in depiction.spots:
        brush.marker(spot, colour)
        goal = (Body(-1, *spot, 0.6, 0, 0),)
    if depiction.facing is not None and depiction.actor is not None:
        for ink, width in ((theme.INK, 5), (colour, 3)):
            brush.arrow(models[depiction.actor].body, depiction.facing, 3, ink, width)
    return goal or actor


def frame_of(points: Sequence[Point | XY], least: float) -> tuple[XY, XY]:
    """The middle and the size of what holds the points, with a margin."""
    xs, ys = [point[0] for point in points], [point[1] for point in points]
    width, depth = max(xs) - min(xs), max(ys) - min(ys)
    margin = 5 + 0.15 * math.hypot(width, depth)
    return (min(xs) + width / 2, min(ys) + depth / 2), (max(least, width + margin), depth + margin)
