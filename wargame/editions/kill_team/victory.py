"""Victory points, the length of a battle and its result."""

import shapely

from wargame.editions.kill_team import missions
from wargame.editions.kill_team.basics import Game, Table, is_broken
from wargame.editions.kill_team.markers import controller
from wargame.editions.kill_team.words import Token
from wargame.editions.kill_team.zones import zones
from wargame.engine.hooks import Flow
from wargame.engine.rolls import succeeds
from wargame.engine.state import Marker, Result

ADVANTAGE = "advantage"
OBJECTIVE = "objective"


def by_advantage(scene: Table) -> tuple[int, ...]:
    """The sides from the greatest strategic advantage to the least."""
    return scene.state.notes.get(ADVANTAGE, tuple(range(len(scene.state.sides))))


def primary_objective(scene: Table) -> missions.Objective | None:
    rolled = scene.state.notes.get(OBJECTIVE)
    return scene.rules.mission.objectives[rolled[0]] if rolled else None


def scoring(scene: Table) -> missions.Scoring:
    objective = primary_objective(scene)
    return scene.rules.mission.scoring + (objective.scoring if objective else ())


def marker_worth(scene: Table, marker: Marker, side: int) -> int:
    """What controlling the marker scores for this side."""
    enemy_zones = [zone for other, zone in enumerate(zones(scene)) if other != side]
    return sum(
        part.points
        for part in scoring(scene)
        if isinstance(part, missions.HeldMarkers)
        and (not part.in_enemy_zone or any(shapely.intersects_xy(zone, *marker.point[:2]) for zone in enemy_zones))
    )


def score_sheet(scene: Table, side: int) -> dict[str, int]:
    """The victory points that the side would have if the battle ended now."""
    sheet = {}
    for part in scoring(scene):
        if isinstance(part, missions.HeldMarkers):
            held = [marker for marker in scene.state.markers if controller(scene, marker) == side]
            sheet["Objective markers"] = sum(marker_worth(scene, marker, side) for marker in held)
        else:
            kills = sum(model.tokens.get(Token.FELLED_BY) == side for model in scene.state.models)
            sheet["Enemies taken out"] = part.points * kills
    return sheet


def victory_points(scene: Table, side: int) -> int:
    return sum(score_sheet(scene, side).values())


def battle_goes_on(play: Game) -> Flow[bool]:
    """Asked at the end of each round. Sets the result if it does not."""
    state, length = play.state, play.rules.mission.length
    unbroken = [side for side in range(len(state.sides)) if not is_broken(play, side)]
    extra = state.round - length.rounds
    if length.last_unbroken_wins and len(unbroken) == 1:
        state.result = Result(unbroken[0], "The only team left unbroken.")
    elif extra < 0:
        return True
    elif extra < len(length.more_on):
        play.heading(None, "Does the battle go on?")
        if (yield from succeeds(play, "Another round", length.more_on[extra], by_advantage(play)[0])):
            return True
    state.result = state.result or _on_points(play)
    winner = state.result.winner
    play.heading(winner, "A draw" if winner is None else f"Victory: {play.rules.side_names[winner]}")
    play.note(state.result.reason)
    return False


def _on_points(scene: Table) -> Result:
    points = [victory_points(scene, side) for side in range(len(scene.state.sides))]
    best = [side for side, score in enumerate(points) if score == max(points)]
    score = " to ".join(map(str, sorted(points, reverse=True)))
    if len(best) == 1:
        return Result(best[0], f"Most victory points, {score}.")
    if scene.rules.mission.ties is missions.Ties.LEAST_ADVANTAGE:
        winner = max(best, key=by_advantage(scene).index)
        return Result(winner, f"Level at {score}: a minor victory for the side with the least strategic advantage.")
    least = min(scene.rules.forces[side] for side in best)
    smallest = [side for side in best if scene.rules.forces[side] == least]
    if len(smallest) == 1:
        return Result(smallest[0], f"Level at {score}: the smaller Force wins.")
    return Result(None, f"Level at {score}, with equal Forces.")
