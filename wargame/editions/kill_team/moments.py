"""The hook that the phases announce, and that tactics and abilities name with `at`."""

from dataclasses import dataclass, field
from typing import Any

from wargame.editions.kill_team.basics import Game, Situation
from wargame.editions.kill_team.words import At
from wargame.engine.hooks import Flow
from wargame.engine.state import Model


@dataclass
class Moment:
    at: At
    situation: Situation | None = None
    """Of the model whose moment it is."""
    side: int | None = None
    """The only side that may act. Otherwise all may, in initiative order."""
    among: list[Model] | None = None
    """The only models that may be picked."""
    cost: int = 0
    """Of the tactic that has just been used."""
    averted: bool = False
    """Set by a rule that takes the place of what was about to happen."""
    used: set[str] = field(default_factory=set)


def announce(play: Game, at: At, situation: Situation | None = None, **details: Any) -> Flow[bool]:
    """Returns whether a rule averted what was about to happen."""
    if at not in play.rules.moments_in_use:
        return False
    moment = Moment(at, situation, **details)
    yield from play.announce(moment)
    return moment.averted
