"""An edition's guided first battle, in `scenarios/EDITION/lesson.toml`: its set-up, and what the coach says."""

from functools import cache
from typing import Annotated

from pydantic import Field

from wargame.engine.battle import Battle
from wargame.engine.decisions import Answer, Decision
from wargame.engine.depiction import known_as
from wargame.engine.placing import Place, placement
from wargame.engine.players import HUMAN, RECRUIT
from wargame.engine.squads import SquadMove, placed
from wargame.files.documents import Json, blaming, decode, text_of
from wargame.files.folders import installed
from wargame.files.library import library
from wargame.files.setups import Choices
from wargame.schema import Name, Schema, Text, parse
from wargame.table.battlefield import Battlefield

XY = tuple[float, float]


class Topic(Schema):
    name: Name
    recap: Text
    rolls: tuple[Name, ...] = ()
    """The entries of the glossary whose first roll teaches it."""


class Remark(Schema):
    title: Name
    text: Text
    teaches: Name | None = None
    round: int | None = None


class Cue(Remark):
    """What to say at a decision, and to advise. Without `option` or `to` that is the best attack, or the recruit's."""

    kinds: Annotated[tuple[Name, ...], Field(min_length=1)]
    who: Name | None = None
    """The model or the squad that it is for."""
    option: Name | None = None
    """How the option's id or its label starts."""
    to: XY | None = None


class Endings(Schema):
    won: Text
    lost: Text
    drawn: Text


class Lesson(Schema):
    name: Name
    text: Text
    seed: int
    mission: Json
    battlefield: Battlefield
    teams: tuple[Json, Json]
    places: dict[str, XY]
    """Where each model or squad is deployed."""
    options: tuple[tuple[str, ...], tuple[str, ...]]
    """For each side, how the labels start of the options that it takes in the set-up."""
    topics: tuple[Topic, ...]
    briefings: tuple[Remark, ...]
    """Each is read as its round starts."""
    cues: tuple[Cue, ...]
    endings: Endings


@cache
def lesson_of(edition: str) -> Lesson:
    path = installed("scenarios") / edition / "lesson.toml"
    with blaming(path):
        return parse(Lesson, decode(text_of(path)))


def name_of(battle: Battle, model: int) -> str:
    """Its squad's, if it has one."""
    return known_as(battle.view(None), model)


def _set_up(lesson: Lesson, battle: Battle, decision: Decision) -> Answer:
    if isinstance(decision, Place) and decision.models:
        return placement(decision.models[0], (*lesson.places[name_of(battle, decision.models[0])], 0.0))
    if isinstance(decision, SquadMove):
        places = decision.march.toward(lesson.places[name_of(battle, decision.march.bodies[0].id)], spacing=0.6)
        return placed(places) if places else decision.default
    wanted = (
        option.id for option in decision.legal_options if option.label.startswith(lesson.options[decision.player])
    )
    return next(wanted, decision.default)


def first_battle(edition: str, lesson: Lesson) -> Battle:
    """The lesson's battle, deployed and ready for its first round."""
    shelves = library(edition)
    teams = [shelves.team_from(dict(data)) for data in lesson.teams]
    rules = shelves.edition.rules(
        {
            "edition": edition,
            "mission": shelves.edition.mission(dict(lesson.mission)),
            "switches": Choices(edition).all_switches(),
            "battlefield": lesson.battlefield,
            "players": (HUMAN, RECRUIT),
            "sides": [{"faction": shelves.faction_of(team), "team": team} for team in teams],
        }
    )
    battle = Battle(rules, lesson.seed)
    while battle.pending and not battle.state.round:
        battle.answer(_set_up(lesson, battle, battle.pending))
    return battle
