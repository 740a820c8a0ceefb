"""Where each model should be heading, by the way in which the mission is won."""

from enum import Enum, auto
from typing import NamedTuple

from wargame.editions.kill_team import missions
from wargame.editions.kill_team.basics import Table, card, closest, is_shaken
from wargame.editions.kill_team.exits import doorways
from wargame.editions.kill_team.markers import CONTROL
from wargame.editions.kill_team.objectives import TOUCH
from wargame.editions.kill_team.scoring import FOUND, marker_worth, scoring
from wargame.editions.kill_team.zones import zones
from wargame.engine.state import Marker, Model
from wargame.table.geometry import Body, Point, gap_to


class Aim(Enum):
    HUNT = auto()
    SEIZE = auto()
    """Only a fight scores."""
    HOLD = auto()
    ESCAPE = auto()
    HIDE = auto()


class Goal(NamedTuple):
    aim: Aim
    point: Point
    urgent: bool = False
    """The battle may end before a walk gets there."""
    within: float = CONTROL

    def reached_by(self, body: Body) -> bool:
        return gap_to(body, self.point) <= self.within


def scores(scene: Table, side: int, part: str) -> bool:
    return side < len(scene.state.sides) and any(found.part == part for found in scoring(scene, side))


def _wanted_markers(scene: Table, side: int) -> tuple[list[Marker], float]:
    """Those to stand by, and how close."""
    markers, rules = list(scene.state.markers), scene.rules.mission.rules
    searching = FOUND not in scene.state.notes and any(isinstance(part, missions.Search) for part in rules)
    if searching or any(isinstance(part, missions.Sabotage) and part.serves(side) for part in rules):
        return markers, TOUCH
    if scores(scene, side, "destroyed markers") or scores(scene, side, "standing markers"):
        return markers, CONTROL
    return [marker for marker in markers if marker_worth(scene, marker, side)], CONTROL


def _marker_goal(scene: Table, model: Model, rounds_left: int) -> Goal | None:
    """Shares the team out over the markers that score, nearest pairs first."""
    markers, reach = _wanted_markers(scene, model.side)
    team = [friend for friend in scene.team(model.side) if not is_shaken(friend) and card(scene, friend).profile.M]
    enemies = scene.enemies(model.side)
    wanted = {m.id: 1 + sum(gap_to(enemy.body, m.point) <= CONTROL + 2 for enemy in enemies) for m in markers}
    pairs = sorted((gap_to(friend.body, marker.point), friend.id, marker) for friend in team for marker in markers)
    placed = set()
    for spare in (0, len(team) // max(1, len(markers))):
        for distance, friend, marker in pairs:
            if friend not in placed and wanted[marker.id] + spare > 0:
                placed.add(friend)
                wanted[marker.id] -= 1
                if friend == model.id:
                    return Goal(Aim.HOLD, marker.point, rounds_left == 1 or distance - reach > 4.5 * rounds_left, reach)
    return None


def _refuge(scene: Table, model: Model) -> Point:
    """The spot in its own zone that the fewest enemies see, and furthest from them."""
    west, north, east, south = zones(scene)[model.side].bounds
    grid = [
        (west + (east - west) * i / 4, north + (south - north) * j / 8, 0.0) for i in (1, 2, 3) for j in range(1, 8)
    ]
    enemies = scene.enemies(model.side)

    def danger(point: Point) -> float:
        seen = sum(scene.sight(enemy.body, model.body.at(point)).fraction for enemy in enemies)
        return (
            6 * seen - min((gap_to(enemy.body, point) for enemy in enemies), default=0) + gap_to(model.body, point) / 2
        )

    return min(grid, key=danger)


def goal_of(scene: Table, model: Model) -> Goal:
    side, enemies = model.side, scene.enemies(model.side)
    rounds_left = max(1, scene.rules.mission.length.rounds - scene.state.round + 1)
    if card(scene, model).side == side and (doors := doorways(scene, model)):
        # Where kills score too, only those that can get there in time run for it.
        stride = card(scene, model).profile.M + 3
        if not scores(scene, side, "kills") or gap_to(model.body, doors[0]) < stride * (rounds_left + 0.5):
            return Goal(Aim.ESCAPE, doors[0], urgent=True, within=-1)
    hunted = any(scores(scene, other, "leader kills") for other in scene.state.order if other != side)
    if hunted and card(scene, model).leader:
        return Goal(Aim.HIDE, _refuge(scene, model), within=0.3)
    if goal := _marker_goal(scene, model, rounds_left):
        return goal
    leaders = [enemy for enemy in enemies if card(scene, enemy).leader] if scores(scene, side, "leader kills") else []
    prey = closest(model, leaders or [enemy for enemy in enemies if enemy.side in scene.state.order] or enemies)
    aim = Aim.SEIZE if scores(scene, side, "captures") else Aim.HUNT
    return Goal(aim, (prey[0] if prey else model).body.point, urgent=bool(leaders) and rounds_left > 2)


def bounty(scene: Table, side: int, target: Model) -> float:
    """How many times its points a target is worth in this mission."""
    of = card(scene, target)
    if of.leader and scores(scene, side, "leader kills"):
        return 6
    return 1.5 if of.member.specialism and scores(scene, side, "specialist kills") else 1
