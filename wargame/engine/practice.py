"""Going back past dice, to an earlier decision."""

import json

from wargame.engine.battle import Battle, Waypoint
from wargame.engine.controller import Position
from wargame.engine.timeline import Timeline, reading
from wargame.errors import DataError, IllegalAnswer, MalformedAnswer


def rewound(battle: Battle, waypoint: Waypoint, seed: int | None = None) -> Battle:
    """The battle as it stood then. Without a new seed, the dice come as they were going to."""
    controller, timeline = battle.controller, Timeline(battle)
    with reading(waypoint.step):
        state, logged = timeline.frames[waypoint.step]
        _, answers, dice, reasons = controller.position
        if waypoint.step < len(controller.history):
            step = json.loads(controller.history[waypoint.step].text)
            answers, dice, reasons = tuple(step.get("answers", ())), tuple(step.get("dice", ())), ()
        reasons = tuple([each for each in reasons if each[0] < waypoint.answers])
        position = Position(state.copy(), answers[: waypoint.answers], dice[: waypoint.dice], reasons)
        history, seed = controller.history[: waypoint.step], waypoint.seed if seed is None else seed
        try:
            earlier = Battle(battle.rules, seed, position, history, timeline.log[:logged], battle.own_dice)
        except (IllegalAnswer, MalformedAnswer) as refusal:
            raise DataError(f"The record does not lead back to that decision: {refusal}") from None
    earlier.waypoints = [each for each in battle.waypoints if each.place < waypoint.place]
    return earlier
