"""Moving off the table, in the missions that allow it."""

import math
from dataclasses import dataclass

from wargame.editions.kill_team import missions
from wargame.editions.kill_team.basics import Game, Table, card
from wargame.editions.kill_team.moments import announce
from wargame.editions.kill_team.moving import go
from wargame.editions.kill_team.words import At, Phase, Token
from wargame.editions.kill_team.zones import exit_edge
from wargame.engine.decisions import Option
from wargame.engine.hooks import Flow
from wargame.engine.reach import Reach
from wargame.engine.state import Model, Status
from wargame.table.geometry import XY, Point, flat
from wargame.table.routes import Route


def exit_of(scene: Table, side: int) -> tuple[XY, XY] | None:
    """The ends of the edge that this side's models may leave by."""
    for part in scene.rules.mission.rules:
        if isinstance(part, missions.Escape) and side < len(scene.state.sides) and part.serves(side):
            return exit_edge(scene, side)
    return None


def doorways(scene: Table, model: Model) -> list[Point]:
    """Places where its base touches its way out, nearest first."""
    edge, terrain, radius = exit_of(scene, model.side), scene.rules.terrain, model.body.radius
    if edge is None:
        return []
    (ax, ay), (bx, by) = edge
    count = math.ceil(flat(*edge) * 2)
    along = [(ax + (bx - ax) * k / count, ay + (by - ay) * k / count) for k in range(count + 1)]
    along.append((ax, model.body.y) if ax == bx else (model.body.x, ay))
    inside = [
        (min(max(x, radius), terrain.width - radius), min(max(y, radius), terrain.depth - radius), 0.0)
        for x, y in along
    ]
    return sorted(inside, key=lambda point: flat(point, model.body.point))


@dataclass
class Exit:
    model: Model
    reach: Reach
    route: Route | None

    @property
    def option(self) -> Option:
        why_not = None if self.route else "This move does not take its whole base over the marked edge."
        return Option("leave", "Leave the table", "Move off by the marked edge, for good.", why_not)

    def take(self, play: Game) -> Flow[None]:
        assert self.route
        yield from go(play, self.model, self.route, self.reach)
        if self.model.on_table and self.model.body.point == self.route.end:
            yield from escape(play, self.model)


def way_out(scene: Table, model: Model, reach: Reach) -> Exit | None:
    """None if the mission gives it no way out. The base must clear the edge, so that takes its width."""
    if scene.state.phase != Phase.MOVEMENT or card(scene, model).side != model.side:
        return None
    goals, limit = doorways(scene, model), reach.allowance - 2 * model.body.radius
    if not goals:
        return None
    goals = [goal for goal in goals if flat(goal, model.body.point) <= limit + 0.001]
    return Exit(model, reach, reach.paths.to_any(goals, limit, allowed=lambda point: not reach.why_not_end(point)))


def escape(play: Game, model: Model) -> Flow[None]:
    model.tokens[Token.ESCAPED] = 1
    play.note(f"{play.name(model)} gets away", "good", model, "Away")
    play.remove(model, Status.LEFT)
    yield from announce(play, At.POSITIONS_CHANGE)
