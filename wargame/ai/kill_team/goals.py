"""Where each model should be heading."""

from typing import NamedTuple

from wargame.editions.kill_team.basics import Table, closest, is_shaken
from wargame.editions.kill_team.markers import CONTROL
from wargame.editions.kill_team.scoring import marker_worth
from wargame.engine.state import Model
from wargame.table.geometry import Body, Point, gap_to


class Goal(NamedTuple):
    point: Point
    marker: bool = False
    urgent: bool = False
    """The battle may end before a walk gets there."""

    def reached_by(self, body: Body) -> bool:
        return gap_to(body, self.point) <= CONTROL


def goal_of(scene: Table, model: Model) -> Goal:
    """Shares the team out over the markers that score, nearest pairs first. Those left over hunt."""
    markers = [marker for marker in scene.state.markers if marker_worth(scene, marker, model.side)]
    team = [friend for friend in scene.team(model.side) if not is_shaken(friend)]
    enemies = scene.enemies(model.side)
    wanted = {m.id: 1 + sum(gap_to(enemy.body, m.point) <= CONTROL + 2 for enemy in enemies) for m in markers}
    pairs = sorted((gap_to(friend.body, marker.point), friend.id, marker) for friend in team for marker in markers)
    rounds_left = max(1, scene.rules.mission.length.rounds - scene.state.round + 1)
    placed = set()
    for spare in (0, len(team) // max(1, len(markers))):
        for distance, friend, marker in pairs:
            if friend not in placed and wanted[marker.id] + spare > 0:
                placed.add(friend)
                wanted[marker.id] -= 1
                if friend == model.id:
                    return Goal(marker.point, True, rounds_left == 1 or distance - CONTROL > 4.5 * rounds_left)
    prey = closest(model, enemies)
    return Goal((prey[0] if prey else model).body.point)
