"""A battle's history as JSON: each step with its answers, dice, events and a patch of the state."""

import json
from dataclasses import dataclass, fields, replace
from functools import cache, cached_property
from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from wargame.engine.decisions import Answer
from wargame.engine.events import Event
from wargame.engine.state import State, Step

Json = dict[str, Any]


@cache
def _states() -> TypeAdapter[State]:
    return TypeAdapter(State)


@cache
def _events() -> TypeAdapter[list[Event]]:
    return TypeAdapter(list[Annotated[Event, Field(discriminator="type")]])


def encode_state(state: State) -> Json:
    encoded: Json = _states().dump_python(state, mode="json")
    return encoded


def state_text(state: State) -> str:
    """`encode_state` as JSON, several times as fast as by way of it."""
    return _states().dump_json(state).decode()


def decode_state(data: object) -> State:
    return _states().validate_python(data)


def decode_events(data: object) -> list[Event]:
    return _events().validate_python(data)


def _encode_event(event: Event) -> Json:
    values = ((field, getattr(event, field.name)) for field in fields(event) if field.name != "type")
    return {"type": event.type} | {field.name: value for field, value in values if value != field.default}


def diff(old: Any, new: Any) -> Json:
    """What changed. `{"=": value}` replaces; other keys lead into a list or a dict that kept its shape."""
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys() and "=" not in new:
        return {key: diff(old[key], value) for key, value in new.items() if old[key] != value}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new) and new and isinstance(new[0], dict):
        return {str(index): diff(old[index], value) for index, value in enumerate(new) if old[index] != value}
    return {"=": new}


def _patch(before: State, after: State) -> Json:
    """Two checkpoints share the models that have not changed, so only the others are encoded."""
    if len(before.models) != len(after.models):
        return diff(encode_state(before), encode_state(after))
    changed = [place for place, model in enumerate(after.models) if model is not before.models[place]]
    old, new = (replace(state, models=[state.models[place] for place in changed]) for state in (before, after))
    patch = diff(encode_state(old), encode_state(new))
    if "models" in patch:
        patch["models"] = {str(changed[int(place)]): change for place, change in patch["models"].items()}
    return patch


def patched(old: Any, patch: Json) -> Any:
    if "=" in patch:
        return patch["="]
    if isinstance(old, list):
        return [patched(value, patch.get(str(index), {})) for index, value in enumerate(old)] if patch else old
    return {key: patched(value, patch.get(key, {})) for key, value in old.items()} if patch else old


@dataclass
class PlayedStep:
    before: State
    after: State
    answers: list[Answer]
    dice: list[int]
    events: list[Event]
    by_hand: Step | None = None
    """The name of a change that no rule made."""

    @cached_property
    def text(self) -> str:
        """Encoded once, when it is first saved: a long battle would take several frames to encode at one go."""
        record = {
            "step": self.by_hand or self.before.agenda[0],
            "answers": self.answers,
            "dice": self.dice,
            "events": [_encode_event(event) for event in self.events],
            "patch": _patch(self.before, self.after),
        }
        return json.dumps({key: value for key, value in record.items() if value}, separators=(",", ":"))


@dataclass
class LoadedStep:
    text: str
    start: str = ""
    """Of a battle's first step, the state that it was saved as starting from. Later rules may start otherwise."""
