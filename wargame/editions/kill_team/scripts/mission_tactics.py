"""Scripts for the missions' own tactics."""

from wargame.editions.kill_team.basics import Game, Situation, Table, card, condition, is_engaged, script
from wargame.editions.kill_team.exits import escape
from wargame.editions.kill_team.markers import CONTROL, controller
from wargame.editions.kill_team.modifiers import modifiers
from wargame.editions.kill_team.objectives import destroy
from wargame.editions.kill_team.shooter import Licence, Shooter
from wargame.editions.kill_team.triggers import Use
from wargame.editions.kill_team.words import Phase, Stat
from wargame.engine.decisions import Decision, Option
from wargame.engine.hooks import Flow
from wargame.engine.placing import around
from wargame.engine.state import Marker, Model
from wargame.table.geometry import gap_to, within


def _destroyable(scene: Table, side: int) -> list[Marker]:
    guards = [m for m in scene.enemies(side) if modifiers(scene, Stat.GUARD, Situation(m)).automatic]
    return [
        marker
        for marker in scene.state.markers
        if controller(scene, marker) == side
        and not any(within(gap_to(guard.body, marker.point), CONTROL) for guard in guards)
    ]


@condition
def can_destroy_a_marker(scene: Table, s: Situation, _: str) -> bool:
    return bool(_destroyable(scene, s.model.side))


@condition
def marker_threatened(scene: Table, s: Situation, _: str) -> bool:
    """One that the team guards has an enemy within 10"."""

    def near(marker: Marker, side_is_own: bool, inches: float) -> bool:
        group = scene.team(s.model.side) if side_is_own else scene.enemies(s.model.side)
        return any(within(gap_to(model.body, marker.point), inches) for model in group)

    return any(near(marker, True, CONTROL) and near(marker, False, 10) for marker in scene.state.markers)


@condition
def marker_contested(scene: Table, s: Situation, _: str) -> bool:
    """One that it could destroy may be lost before the battle ends."""
    foes = scene.enemies(s.model.side)
    threatened = any(within(gap_to(foe.body, m.point), 8) for m in _destroyable(scene, s.model.side) for foe in foes)
    return threatened and scene.state.round < scene.rules.mission.length.rounds


def _exposed(scene: Table, model: Model) -> bool:
    if scene.state.phase == Phase.FIGHT:
        return is_engaged(scene, model)
    return any(not Shooter(scene, foe, Licence((model.id,))).why_no_shot() for foe in scene.enemies(model.side))


@condition
def under_fire(scene: Table, s: Situation, _: str) -> bool:
    return _exposed(scene, s.model)


@condition
def enemy_leader_in_reach(scene: Table, s: Situation, _: str) -> bool:
    return any(card(scene, foe).leader and _exposed(scene, foe) for foe in scene.enemies(s.model.side))


@script
def destroy_a_marker(play: Game, use: Use) -> Flow[None]:
    able = {f"marker:{marker.id}": marker for marker in _destroyable(play, use.side)}
    answer = yield Decision(
        player=use.side,
        kind="marker to destroy",
        title=use.rule.name,
        prompt="Click the marker to destroy.",
        options=tuple(
            Option(key, f"Marker {marker.id + 1}", regions=(around(marker.point, CONTROL),))
            for key, marker in able.items()
        ),
        suggest=next(iter(able)),
    )
    destroy(play, able[answer], use.side)


@script
def get_away(play: Game, use: Use) -> Flow[None]:
    yield from escape(play, use.model)
