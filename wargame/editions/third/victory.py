"""When the battle ends, and who has won."""

from collections import Counter

from wargame.editions.third.basics import Game, View, is_armoured, is_character, members, present, strength, turn, units
from wargame.editions.third.cards import Unit
from wargame.editions.third.grounds import quarter_at
from wargame.editions.third.words import Token
from wargame.engine.hooks import Flow
from wargame.engine.state import Model, Result


def scoring(scene: View, unit: Unit) -> list[Model]:
    """Its models, if it can hold ground: mobile vehicles, or troops with more than half their number."""
    models = present(scene, unit)
    if is_armoured(scene, unit):
        return [model for model in models if Token.IMMOBILE not in model.tokens]
    left, start = strength(scene, unit)
    return models if 2 * left > start and not is_character(scene, unit) else []


def quarters(scene: View) -> list[int | None]:
    """Who holds each. A unit is in the quarter that has the most of its models."""
    sides: list[set[int]] = [set(), set(), set(), set()]
    for unit in (*units(scene, 0), *units(scene, 1)):
        for corner, _ in Counter(quarter_at(scene, model.body.point) for model in scoring(scene, unit)).most_common(1):
            sides[corner].add(unit.side)
    return [min(each) if len(each) == 1 else None for each in sides]


def judge(play: Game) -> Flow[None]:
    names = play.rules.side_names
    left = [side for side in (0, 1) if any(members(play, unit) for unit in play.rules.units if unit.side == side)]
    if len(left) < 2:
        play.state.result = (
            Result(left[0], f"The army of {names[1 - left[0]]} is wiped out.")
            if left
            else Result(None, "Both armies are wiped out.")
        )
    elif turn(play) >= 2 * play.rules.mission.turns:
        held = [quarters(play).count(side) for side in (0, 1)]
        winner = None if held[0] == held[1] else int(held[1] > held[0])
        play.state.result = Result(winner, f"Quarters held: {held[0]} by {names[0]}, {held[1]} by {names[1]}.")
    yield from ()
