"""What the mission adds to the worth of a place: loot, the way home, a raid's goal, and the sentries' eyes."""

from typing import NamedTuple

import numpy as np

from wargame.ai.shadow_war.goals import Aim, goal_of
from wargame.ai.shadow_war.veteran.board import Places, is_afoot
from wargame.ai.shadow_war.veteran.glimpses import UNSEEN, Array
from wargame.ai.shadow_war.veteran.positions import Positions
from wargame.ai.shadow_war.veteran.stakes import carried, loot_needed
from wargame.ai.shadow_war.veteran.survey import STAYS, Survey, pace
from wargame.editions.shadow_war.basics import attacker, card, is_engaged, is_steady
from wargame.editions.shadow_war.missions import SORTIES, Plot, home_edge
from wargame.editions.shadow_war.sentries import is_quiet
from wargame.editions.shadow_war.victory import HOME
from wargame.editions.shadow_war.words import ARC, Role, Sort, Token
from wargame.engine.state import Marker, Model
from wargame.table.geometry import Point

ALARM = 0.3
"""What raising it early costs the raiders, in fighters."""
COVERING = 11.0
"""How near the loot those who do not fetch it should be."""
_URGENCY = {Aim.HUNT: 0.25, Aim.SEIZE: 0.7, Aim.WRECK: 0.5, Aim.FETCH: 1.0, Aim.LEAVE: 1.3}
_RAIDING = {
    Aim.HUNT: "closes on the defenders",
    Aim.SEIZE: "closes on its quarry",
    Aim.WRECK: "closes on what it came to wreck",
    Aim.FETCH: "closes on what it came for",
    Aim.LEAVE: "makes for the way out",
}


class Pull(NamedTuple):
    text: str
    points: Array
    """For each place."""


def loot_worth(survey: Survey, model: Model) -> float:
    """Of one more counter in this fighter's hands."""
    scene = survey.scene
    if scene.rules.mission.plot is Plot.SCAVENGE:
        # The nearer either side is to most of the loot, the more hangs on each counter.
        short = loot_needed(scene) - max(carried(scene, side) for side in (0, 1))
        return survey.weights.loot * survey.stakes.unit / short if short > 0 else 0.2 * survey.stakes.counter
    wanted = model.side != attacker(scene) or goal_of(scene, model).aim is Aim.FETCH
    return survey.stakes.unit * wanted * (2.0 if model.side == attacker(scene) else 0.1)


def _turns(survey: Survey, models: list[Model], point: Point) -> Array:
    """How many each needs to run there."""
    places = Places(survey.board, models[0].body, np.array([model.body.point for model in models]))
    paces = [pace(survey.scene, model) for model in models]
    inches = np.where([each.flies for each in paces], places.walk(point, True), places.walk(point))
    found: Array = np.maximum(inches - 1, 0) / [each.run for each in paces]
    return found + [Token.PINNED in model.tokens for model in models]


def _reluctance(survey: Survey, model: Model) -> float:
    """In turns. Those with better things to do leave the fetching to others."""
    of, state = card(survey.scene, model), survey.scene.state
    late = Token.ACTED in model.tokens and state.round > 0
    return 1.2 * (Sort.HEAVY in of.sorts) + 0.3 * (of.role in (Role.LEADER, Role.SPECIALIST)) + 0.9 * late


def _within_reach(survey: Survey, model: Model) -> list[Marker]:
    flies = pace(survey.scene, model).flies
    return [marker for marker in survey.scene.state.markers if flies or is_afoot(survey.board, marker.point)]


def _claim(survey: Survey, model: Model) -> tuple[Marker, float] | None:
    """The counter that falls to it when each goes to the nearest free fighter, and how much its going counts."""
    markers, able = _within_reach(survey, model), [m for m in survey.friends if is_steady(m) and not is_engaged(m)]
    if not markers or model not in able:
        return None
    turns = np.array([_turns(survey, able, marker.point) for marker in markers])
    delays = turns + [_reluctance(survey, each) for each in able]
    for _ in range(min(delays.shape)):
        counter, runner = np.unravel_index(delays.argmin(), delays.shape)
        if able[runner] is model:
            rivals = [foe for foe, ready in zip(survey.foes, survey.ready, strict=True) if ready > 0.25]
            first = _turns(survey, rivals, markers[counter].point).min() if rivals else np.inf
            return markers[counter], 0.8 if np.ceil(turns[counter, runner]) <= max(1, np.ceil(first)) else 0.4
        delays[counter], delays[:, runner] = np.inf, np.inf
    return None


def _way_home(at: Positions, edge: int) -> Array:
    """The inches to the strip in which loot is safe."""
    terrain, board, points = at.scene.rules.terrain, at.survey.board, at.places.points

    def depth(xyz: Array) -> Array:
        found: Array = (xyz[:, 1], terrain.width - xyz[:, 0], terrain.depth - xyz[:, 1], xyz[:, 0])[edge]
        return found - at.model.body.radius - HOME

    strip = board.points[depth(board.points) <= 0]
    door = strip[Places(board, at.model.body, strip).walk(at.model.body.point, at.pace.flies).argmin()]
    return np.where(depth(points) <= 0, 0, (at.places.walk(tuple(door), at.pace.flies) + depth(points)) / 2)


def _scavenging(at: Positions, laden: Array) -> list[Pull]:
    survey, scene, model, found = at.survey, at.scene, at.model, []
    held = model.tokens.get(Token.LOOT, 0)
    have, needed = carried(scene, model.side), loot_needed(scene)
    if (held or laden.any()) and have + len(scene.state.markers) >= needed:
        way = _way_home(at, home_edge(scene, model.side) or 0)
        urge = survey.weights.loot * survey.stakes.unit * np.where(have + laden >= needed, 0.25, 0.04)
        gain = (way[0] - way) / at.pace.run * (1 if held else 0.4) + 0.5 * ((way == 0).astype(int) - (way[0] == 0))
        found.append(Pull("carries the loot toward home", urge * gain * (held + laden > 0)))
    robbed = survey.stakes.robbed
    if not robbed and not (held and have >= needed) and (claim := _claim(survey, model)):
        (marker, share), worth = claim, loot_worth(survey, model)
        turns = np.maximum(at.places.walk(marker.point, at.pace.flies) - 1, 0) / at.pace.run
        near = 0.9 - 0.28 * turns
        found.append(
            Pull("the way to the loot", worth * share * np.where(laden, -max(0.0, near[0] - 0.2), near - near[0]))
        )
    elif robbed or (not held and have < needed):
        thieves = [foe.body.point for foe in survey.foes if Token.LOOT in foe.tokens and robbed]
        if prizes := thieves or [marker.point for marker in _within_reach(survey, model)]:
            ways = np.array([at.places.walk(point, at.pace.flies) for point in prizes])
            way = np.maximum(ways.min(0), 4) if thieves else np.maximum(ways, COVERING).mean(0)
            stake = survey.weights.loot * survey.stakes.unit
            draw = 0.2 * stake if thieves else 0.03 * stake + 0.06 * loot_worth(survey, model)
            text = "goes after the enemy's loot" if thieves else "covers the loot"
            found.append(Pull(text, draw * (way[0] - way) / at.pace.run))
    return found


def _noticed(at: Positions) -> Array:
    """The chance that a sentry raises the alarm."""
    survey, apart = at.survey, at.apart[..., STAYS]
    offsets = at.places.points[:, None, :2] - survey.figures[:, :2]
    ahead = np.cos(np.arctan2(offsets[..., 1], offsets[..., 0]) - [foe.facing for foe in survey.foes]) > np.cos(ARC / 2)
    sees = np.clip(1.1 - apart / np.maximum(6 * survey.keenness, 1), 0, 1) * ahead
    sees *= np.array((1, 1 / 2, 1 / 6, 0))[np.where(at.hides[:, None], UNSEEN, at.back[..., STAYS])]
    found: Array = 1 - (1 - np.maximum(sees, apart <= survey.keenness) * survey.standing).prod(1)
    return found


def _raiding(at: Positions) -> list[Pull]:
    goal, unit = goal_of(at.scene, at.model), at.survey.stakes.unit
    way = np.maximum(at.places.walk(goal.point, at.pace.flies), 10 * (goal.aim is Aim.HUNT))
    urge = at.weights.task * unit * _URGENCY[goal.aim] * (1 + 0.1 * at.boredom)
    found = [Pull(_RAIDING[goal.aim], urge * (way[0] - way) / at.pace.run)]
    if is_quiet(at.scene):
        found.append(Pull("may be noticed by a sentry", -ALARM * unit * _noticed(at)))
    return found


def pulls(at: Positions, laden: Array) -> list[Pull]:
    """`laden` is how many counters it picks up on its way to each place."""
    plot = at.scene.rules.mission.plot
    keeps = np.clip(1 - at.danger() / (at.worth + 1e-6), 0.2, 1)
    found = [Pull("picks up loot", laden * keeps * loot_worth(at.survey, at.model))] if laden.any() else []
    if plot is Plot.SCAVENGE:
        return found + _scavenging(at, laden)
    return found + (_raiding(at) if plot in SORTIES and at.model.side == attacker(at.scene) else [])
