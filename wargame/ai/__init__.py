"""Computer players. Each answers one decision from one side's view, and keeps nothing in between."""

import logging
from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from random import Random
from typing import Any, NamedTuple

from wargame.ai.commander import command
from wargame.ai.mind import Mind
from wargame.ai.plans import chosen
from wargame.engine.battle import Battle
from wargame.engine.decisions import Answer, Decision
from wargame.engine.dice import mix
from wargame.engine.players import COMMANDER, RANDOM, RECRUIT, VETERAN
from wargame.engine.views import View

Player = Callable[[View, Random], Answer]


def _recruit(package: str, view: View, rng: Random) -> Answer:
    """Loaded when it first plays, as it brings its whole edition with it."""
    recruit: Player = import_module(f"{package}.recruit").recruit
    return recruit(view, rng)


_PACKAGES = {
    "kill-team": "wargame.ai.kill_team",
    "shadow-war": "wargame.ai.shadow_war",
    "40k-third": "wargame.ai.third",
}
RECRUITS: dict[str, Player] = {edition: partial(_recruit, package) for edition, package in _PACKAGES.items()}
_log = logging.getLogger(__name__)


@cache
def mind_of(edition: str) -> Mind[Any]:
    found: Mind[Any] = import_module(f"{_PACKAGES[edition]}.veteran.mind").MIND
    return found


class Choice(NamedTuple):
    answer: Answer
    fell_back: bool = False
    why: str = ""


def whim(battle: Battle) -> int:
    """A seed for the pending decision. It repeats with the battle's seed and tells nothing of the dice."""
    controller = battle.controller
    return mix(mix(~battle.seed, len(controller.history)), len(controller.position.answers))


def choose(view: View, seed: int, player: str | None = None, mind: Mind[Any] | None = None) -> Choice:
    """The answer of a computer player, by default the one that has the view's side. If it fails, the default."""
    decision = view.decision
    assert decision
    player = player or view.rules.setup.players[decision.player]
    return _safely(decision, player, partial(_think, view, Random(seed), player, mind))


def next_choice(battle: Battle) -> Choice:
    """That of whichever computer player has to decide. `random` is spared a view, which copies every model."""
    decision = battle.pending
    assert decision
    if battle.rules.setup.players[decision.player] == RANDOM:
        return _safely(decision, RANDOM, lambda: Choice(decision.sample(Random(whim(battle)))))
    return choose(battle.view(decision.player), whim(battle))


def _safely(decision: Decision, player: str, think: Callable[[], Choice]) -> Choice:
    try:
        choice = think()
        decision.read(choice.answer)
    except Exception:
        _log.exception("%s failed at '%s' and takes the default", player, decision.title)
        return Choice(decision.default, fell_back=True)
    return choice


def _think(view: View, rng: Random, player: str, mind: Mind[Any] | None) -> Choice:
    assert view.decision
    edition = view.rules.setup.edition
    if player == RANDOM:
        return Choice(view.decision.sample(rng))
    if player == RECRUIT:
        return Choice(RECRUITS[edition](view, rng))
    assert player in (VETERAN, COMMANDER), player
    mind = mind or mind_of(edition)
    plan = command(mind, view, rng) if player == COMMANDER else chosen(mind.plans(view, rng))
    return Choice(plan.answer, why=plan.why)
