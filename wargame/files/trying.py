"""A save that is not as the game wrote it is played a little before it is trusted."""

from contextlib import suppress
from typing import Any

from wargame.engine.battle import Battle
from wargame.engine.record import Json, decode_state, diff, encode_state, patched
from wargame.engine.state import State
from wargame.errors import MISFITS
from wargame.schema import Keys, place_of

_MOST_DECISIONS = 300


def _first_change(patch: Json) -> Keys:
    key, inside = next(iter(patch.items()), ("=", {}))
    return () if key == "=" else (int(key) if key.isdecimal() else key, *_first_change(inside))


def departure(state: State, start: Json, history: list[Json]) -> str | None:
    """The first place at which the state is not what its history leads to."""
    with suppress(*MISFITS):
        data: Any = start
        for step in history:
            data = patched(data, step.get("patch", {}))
        if (expected := decode_state(data)) == state:
            return None
        return place_of(("state", *_first_change(diff(encode_state(expected), encode_state(state)))))
    return "state"


def look_over(battle: Battle) -> None:
    """Asks what the window will."""
    rules = battle.rules
    for side in range(len(battle.state.sides)):
        view = battle.view(side)
        for ask in (rules.standing, rules.tally, rules.tactics, rules.squads):
            ask(view, side)
    view = battle.view(None)
    for tell in (rules.progress, rules.briefing, rules.zones, rules.objectives, rules.arcs):
        tell(view)
    if (active := rules.active_side(view)) not in (None, *range(len(battle.state.sides))):
        raise ValueError(f"it is the turn of side {active}")
    for model in view.state.models:
        rules.figure(model)
        rules.badges(view, model)


def rehearse(battle: Battle) -> None:
    """A copy takes the defaults to the end of the round."""
    twin, began = battle.copy(), battle.state.round
    twin.controller.play.typists = ()
    view = twin.view(None)
    for model in twin.state.models:
        twin.rules.datacard(view, model)
    for _ in range(_MOST_DECISIONS):
        if not twin.pending or twin.state.round != began:
            break
        twin.answer(twin.pending.default)
    look_over(twin)
