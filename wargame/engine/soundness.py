"""What must hold of a state or an event that comes from a file. A fault is a ValueError that begins with its place."""

from collections.abc import Iterable, Mapping

from wargame.engine import events
from wargame.engine.events import Event
from wargame.engine.rolls import MOST_COUNTED
from wargame.engine.rules import Rules
from wargame.engine.state import Model, Notes, State
from wargame.limits import HIGHEST_COUNT, LONGEST_TABLE, MOST_IN_A_BATTLE, MOST_ROUNDS

_FURTHEST = 5 * LONGEST_TABLE
"""A shot can scatter off the table, and a model can run off it."""
_SMALLEST, _LARGEST = 0.01, 48
_MOST_WOUNDS = 1000


def _need(holds: object, place: str, fault: str) -> None:
    if not holds:
        raise ValueError(f"{place}: {fault}")


def _between(place: str, what: str, numbers: Iterable[float], lowest: float, highest: float) -> None:
    for number in numbers:
        if not lowest <= number <= highest:
            raise ValueError(f"{place}: {what} must be from {lowest} to {highest}, not {number}")


def _is_near(*numbers: float) -> bool:
    return all(-_FURTHEST <= number <= _FURTHEST for number in numbers)


def _check_counts(place: str, held: Mapping[str, int] | Notes) -> None:
    for key, value in held.items():
        numbers = value if isinstance(value, tuple) else (value,)
        _between(f"{place}.{key}", "a count", numbers, -HIGHEST_COUNT, HIGHEST_COUNT)


def check_model(rules: Rules, number: int, model: Model) -> None:
    place, body = f"models[{number + 1}]", model.body
    _need(model.id == body.id == number, f"{place}.id", f"it must be {number}, as must its body's")
    _need(0 <= model.side < len(rules.side_names), f"{place}.side", f"the battle has no side {model.side}")
    _need(0 <= model.card < rules.card_count, f"{place}.card", f"the battle has no card {model.card}")
    _between(f"{place}.body", "a size", (body.radius, body.girth, *(body.hull or ())[:2]), _SMALLEST, _LARGEST)
    _between(f"{place}.body", "a height", [body.height], 0, _LARGEST)
    _between(f"{place}.body", "a position", body.point, -_FURTHEST, _FURTHEST)
    _between(f"{place}.facing", "an angle", (model.facing, *(body.hull or ())[2:]), -HIGHEST_COUNT, HIGHEST_COUNT)
    _between(f"{place}.wounds", "wounds", [model.wounds], -_MOST_WOUNDS, _MOST_WOUNDS)
    _check_counts(f"{place}.tokens", model.tokens)


def check_state(rules: Rules, state: State) -> None:
    """All but its models, which `check_model` takes one by one."""
    players, sides, models = (range(len(each)) for each in (rules.setup.players, rules.side_names, state.models))
    _need(len(models) <= MOST_IN_A_BATTLE, "models", f"a battle has at most {MOST_IN_A_BATTLE}")
    _need(len(state.sides) == len(players), "sides", "its sides are not its players")
    _need(sorted(state.order) == list(players), "order", "its sides are not its players")
    _between("round", "it", [state.round], 0, MOST_ROUNDS)
    _between("dice_rolled", "it", [state.dice_rolled], 0, HIGHEST_COUNT)
    _need(state.phase.isprintable(), "phase", "it is not a line of text")
    _check_counts("notes", state.notes)
    for number, side in enumerate(state.sides, 1):
        _check_counts(f"sides[{number}].counters", side.counters)
        _check_counts(f"sides[{number}].secrets", side.secrets)
    for number, step in enumerate(state.agenda, 1):
        _between(f"agenda[{number}]", "a count", step.args, -HIGHEST_COUNT, HIGHEST_COUNT)
    for number, marker in enumerate(state.markers, 1):
        _between(f"markers[{number}]", "a number", (marker.id, *marker.point), -_FURTHEST, _FURTHEST)
    for number, each in enumerate(state.lasting, 1):
        known = each.side in sides and (each.model is None or each.model in models)
        _need(known, f"lasting[{number}]", "it names a side or a model that the battle lacks")
        _between(f"lasting[{number}]", "a count", [each.amount], -HIGHEST_COUNT, HIGHEST_COUNT)
    if state.result and state.result.winner is not None:
        _need(state.result.winner in sides, "result", f"the battle has no side {state.result.winner}")


def check_event(event: Event, models: int, sides: int) -> None:
    for name, count in (("model", models), ("attacker", models), ("target", models), ("side", sides)):
        if (number := getattr(event, name, None)) is not None and not 0 <= number < count:
            raise ValueError(f"an event names {name} {number}, which the battle lacks")
    if isinstance(event, events.Moved) and not (event.path and all(_is_near(*point) for point in event.path)):
        raise ValueError("a move has no path on the table")
    if isinstance(event, events.Landed) and not (event.outline[2:] and all(_is_near(*at) for at in event.outline)):
        raise ValueError("a template has no outline on the table")
    if isinstance(event, events.PhaseBegan) and not 0 <= event.round <= MOST_ROUNDS:
        raise ValueError(f"a phase begins in round {event.round}")
    if isinstance(event, events.Rolled):
        counted = event.ways is None or (0 < event.each <= MOST_COUNTED and 0 <= event.ways <= 6**event.each)
        if not (counted and len(event.lit) == len(event.dice) and all(1 <= face <= 6 for face in event.dice)):
            raise ValueError("a roll cannot have been made with dice")
