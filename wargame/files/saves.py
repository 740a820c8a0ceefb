"""Saved battles. A save holds its whole set-up, so it opens whatever becomes of the installed files."""

import json
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, ValidationError

from wargame.editions import edition, rules_from
from wargame.editions.base import check_switches
from wargame.engine.battle import Battle, Waypoint
from wargame.engine.controller import Position
from wargame.engine.events import Event
from wargame.engine.players import player_named
from wargame.engine.record import LoadedStep, PlayedStep, decode_events, decode_state, state_text
from wargame.engine.rules import Rules
from wargame.engine.soundness import check_event, check_model, check_state
from wargame.engine.state import State
from wargame.engine.timeline import reading
from wargame.errors import MISFITS, DataError, IllegalAnswer, WargameError
from wargame.files.documents import Json, blaming, header, json_object, read, read_or_previous
from wargame.files.storing import store
from wargame.files.trying import departure, look_over, rehearse
from wargame.files.vetting import locating
from wargame.schema import Schema, explain, parse, under


class _Save(Schema):
    is_record = True

    seed: int
    finished: bool
    setup: Json
    start: Json
    history: list[Json]
    state: Json
    answers: list[Any]
    dice: list[Annotated[int, Field(ge=-6, le=200)]]
    reasons: tuple[tuple[int, str], ...] = ()
    own_dice: bool = False
    waypoints: tuple[Waypoint, ...] = ()


def dumps(battle: Battle) -> str:
    checkpoint, answers, dice, reasons = battle.controller.position
    first = next(iter(battle.controller.history), None)
    parts = {key: json.dumps(value) for key, value in header("save").items()} | {
        "seed": json.dumps(battle.seed),
        "finished": json.dumps(battle.result is not None),
        "setup": battle.rules.setup_json,
        "start": (isinstance(first, LoadedStep) and first.start) or battle.rules.start_json,
        "history": "[\n" + ",\n".join(step.text for step in battle.controller.history) + "]",
        "state": state_text(checkpoint),
        "answers": json.dumps(answers),
        "dice": json.dumps(dice),
    }
    if reasons:
        parts["reasons"] = json.dumps(reasons)
    if battle.own_dice:
        parts["own_dice"] = "true"
    if battle.waypoints:
        parts["waypoints"] = json.dumps(battle.waypoints)
    return json_object(parts)


def save(battle: Battle, path: str | Path) -> None:
    store(Path(path), dumps(battle))


def load(path: str | Path) -> Battle:
    with blaming(Path(path)):
        return restore(read(Path(path), "save"))


def load_or_previous(path: Path) -> Battle:
    """For the window, which shows the battle's `notice`."""
    with blaming(path):
        data, notice = read_or_previous(path, "save")
        battle = restore(data)
    battle.notice = "\n".join(filter(None, (notice, battle.notice)))
    return battle


def restore(data: Json) -> Battle:
    """A battle from a save's contents. If the step under way no longer replays, it begins again, with a notice."""
    saved = parse(_Save, data)
    with locating({"setup": saved.setup}), under("setup"):
        rules = rules_from(saved.setup)
        for player in rules.setup.players:
            player_named(player)
        with under("switches"):
            check_switches(rules.setup.switches, edition(rules.setup.edition).switches)
    try:
        with under("state"):
            state = _state_of(rules, saved.state)
    except DataError as error:
        raise DataError(f"the save is damaged: {error}") from None
    log = _log_of(saved.history, len(state.models), len(rules.side_names))
    if 0 in saved.dice:
        raise DataError("the save is damaged: dice: a die shows 0")
    if not all(min(each.place) >= 0 and 0 <= each.side < len(state.sides) for each in saved.waypoints):
        raise DataError("the save is damaged: waypoints: a decision to rewind to is not of this battle")
    history = [LoadedStep(json.dumps(step, separators=(",", ":"))) for step in saved.history]
    if history:
        history[0].start = json.dumps(saved.start)
    altered = departure(state, saved.start, saved.history)

    def resumed(position: Position) -> Battle:
        battle = Battle(rules, saved.seed, position, history, log, saved.own_dice)
        closed = battle.controller.history[len(history) :]
        if closed and isinstance(closed[0], PlayedStep) and len(closed[0].answers) < len(position.answers):
            raise IllegalAnswer("It now ends sooner.")
        play = battle.controller.play
        for event in play.log[len(log) :]:
            check_event(event, len(play.state.models), len(rules.side_names))
        if any(face > 6 for face in play.dice.fixed):
            raise IllegalAnswer("It now rolls other dice.")
        battle.waypoints = [each for each in saved.waypoints if each.place < battle.place]
        look_over(battle)
        if altered:
            rehearse(battle)
        return battle

    try:
        return resumed(Position(state, tuple(saved.answers), tuple(saved.dice), saved.reasons))
    except (WargameError, *MISFITS) as error:
        cause = f" {error}" if isinstance(error, WargameError) else ""
    try:
        battle = resumed(Position(state))
    except (WargameError, *MISFITS) as error:
        raise DataError(f"the save is damaged: {altered or 'state'}: it does not fit its rules ({error!r})") from None
    battle.notice = f"This release's rules do not allow the last action as it was saved.{cause} It is played again."
    return battle


def _state_of(rules: Rules, data: Json) -> State:
    try:
        state = decode_state(data)
        check_state(rules, state)
        for number, model in enumerate(state.models):
            check_model(rules, number, model)
    except ValueError as error:
        raise DataError(explain(error) if isinstance(error, ValidationError) else str(error)) from None
    for number, step in enumerate(state.agenda, 1):
        if step.name not in rules.steps:
            raise DataError(f'agenda[{number}]: it names a step that the rules lack: "{step.name}"')
    if not state.agenda and not state.result:
        raise DataError("agenda: it is neither over nor has a next step")
    if len(state.models) < len(rules.first_state().models):
        raise DataError("models: some of the set-up's are missing")
    return state


def _log_of(history: list[Json], models: int, sides: int) -> list[Event]:
    log: list[Event] = []
    for number, step in enumerate(history, 1):
        if "events" in step:
            with reading(number):
                try:
                    events = decode_events(step["events"])
                except ValidationError as error:
                    raise ValueError(f"events: {explain(error)}".replace(": [", "[", 1)) from None
                for event in events:
                    check_event(event, models, sides)
                    log.append(event)
    return log
