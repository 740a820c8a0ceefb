"""Independent characters joining units and leaving them."""

from collections.abc import Sequence

from wargame.editions.third.basics import (
    Game,
    View,
    apart,
    card,
    has,
    is_armoured,
    is_character,
    members,
    opponents,
    standing,
    transfer,
    unit_of,
    units,
)
from wargame.editions.third.cards import Unit
from wargame.editions.third.marches import speed
from wargame.editions.third.sections import section_of
from wargame.editions.third.words import COHERENCY, Token
from wargame.engine.decisions import Decision, Interruption, Option, ids
from wargame.engine.hooks import Flow
from wargame.engine.state import Model
from wargame.table.geometry import within

_APART = Option("alone", "Stay apart", passes=True)
_JOINED = "The unit uses the better Leadership."


def partings_of(scene: View, models: Sequence[Model]) -> dict[Option, Model]:
    """The characters that could leave a unit."""
    return {
        Option(f"alone {model.id}", f"Move {scene.name(model)} alone", "The character leaves the unit."): model
        for model in models
        if len(models) > 1 and card(scene, model).independent and Token.ABOARD not in model.tokens
    }


def part(play: Game, model: Model) -> Unit:
    """The character leaves the unit. If the unit is his own, those who have joined him go back to theirs."""
    own = play.rules.units[play.rules.homes[model.id]]
    for each in [model] if unit_of(play, model) is not own else members(play, own):
        transfer(play, each, play.rules.units[play.rules.homes[each.id]])
    return unit_of(play, model)


def _settled(scene: View, unit: Unit) -> list[Model]:
    """Its models on the table, if it is free to join or to be joined."""
    models = [] if is_armoured(scene, unit) else standing(scene, unit)
    return [] if has(models, Token.FLEEING) or has(models, Token.PINNED) or opponents(scene, unit) else models


def _beside(models: Sequence[Model], others: Sequence[Model]) -> bool:
    return within(apart(models, others), COHERENCY) and section_of(models[0]) == section_of(others[0])


def _drawback(scene: View, character: Sequence[Model], hosts: Sequence[Model]) -> str:
    if speed(scene, character[0]) != speed(scene, hosts[0]):
        return "They move at different speeds, and have to keep together."
    return "The unit counts as having moved this turn." * (has(character, Token.MOVED) > has(hosts, Token.MOVED))


def join_characters(play: Game, side: int) -> Flow[None]:
    """A character within 2" of a unit may join it. By default he does, unless one would hold the other back."""
    everyone = units(play, side)
    lone = [unit for unit in everyone if is_character(play, unit)]
    for character in lone:
        models = _settled(play, character)
        hosts = [unit for unit in everyone if models and unit not in lone and _beside(models, _settled(play, unit))]
        if not hosts:
            continue
        drawbacks = [_drawback(play, models, standing(play, unit)) for unit in hosts]
        options = [
            Option(str(unit.id), f"Join {unit.name}", f"{_JOINED} {drawback}".strip(), models=ids(standing(play, unit)))
            for unit, drawback in zip(hosts, drawbacks, strict=True)
        ]
        options.insert(0 if drawbacks[0] else len(options), _APART)
        answer: str = yield Decision(
            player=side,
            kind="join",
            title=character.name,
            prompt='The character is within 2" of a unit, and may join it.',
            options=tuple(options),
            suggest=options[0].id,
            actor=models[0].id,
            interruption=Interruption.DETAIL,
            matters=bool(drawbacks[0]),
        )
        for model in models if answer != _APART.id else ():
            transfer(play, model, play.rules.units[int(answer)])
            play.heading(side, f"{play.name(model)} joins {unit_of(play, model).name}")
