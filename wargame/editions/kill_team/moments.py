"""The hook that the phases announce, and that tactics and abilities name with `at`."""

from dataclasses import dataclass, field
from typing import Any

from wargame.editions.kill_team.basics import Game, Situation, Table
from wargame.editions.kill_team.effects import Rule
from wargame.editions.kill_team.words import At, Phase, Who
from wargame.engine.hooks import Flow
from wargame.engine.state import Model

_OF_THE_TEAM = {
    At.PHASE_START: "Start of the {} phase",
    At.TURN_START: "Start of your {} turn",
    At.PHASE_END: "End of the {} phase",
    At.ROUND_START: "Start of the round",
    At.ROUND_END: "End of the round",
    At.BEFORE_NERVE_TESTS: "Before your Nerve tests",
}
_OF_A_MODEL = {
    At.CHOSEN_TO_MOVE: "is chosen to move",
    At.ADVANCES: "Advances",
    At.AFTER_MOVING: "has moved",
    At.AFTER_ATTACKING: "has attacked",
    At.AFTER_ORDER: "has given an order",
    At.BEFORE_INJURY: "is about to take an Injury roll",
}
"""Where the moment's own name cannot follow the model's."""
_ATTACKS: dict[str, str] = {Phase.SHOOTING: "shoot", Phase.FIGHT: "fight"}
_NOBODYS = (At.BEFORE_DEPLOYMENT, At.AFTER_DEPLOYMENT, At.AFTER_ROLL, At.AFTER_TACTIC, At.AFTER_CANTICLE, *_OF_THE_TEAM)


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


def _spelt(at: At, phases: tuple[str, ...], who: str | None) -> str:
    if who is None:
        return _OF_THE_TEAM.get(at, at.capitalize()).format(" or ".join(phases))
    if at is At.CHOSEN_TO_ATTACK:
        verbs = [verb for phase, verb in _ATTACKS.items() if phase in phases or not phases]
        return f"{who} is chosen to {' or '.join(verbs)}"
    return f"{who} {_OF_A_MODEL.get(at, at)}"


def moment_text(scene: Table, moment: Moment) -> str:
    return _spelt(moment.at, (scene.state.phase,), scene.name(moment.situation.model) if moment.situation else None)


def when_text(rule: Rule, bearer: str | None) -> str:
    """When a tactic can be used. It names whom the tactic's own text calls "it"."""
    assert rule.at
    if rule.at in _NOBODYS:
        return _spelt(rule.at, rule.phases, None) + f", by {bearer}" * bool(bearer)
    who = bearer or "a model of yours"
    if rule.subject:
        who = "an enemy" if rule.subject.who is Who.ENEMIES else f"a friend of {bearer}" if bearer else who
    return f"When {_spelt(rule.at, rule.phases, who)}"
