"""Computer players. Each answers one decision from one side's view, and keeps nothing in between."""

import logging
from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from random import Random
from typing import Any, NamedTuple

from wargame.ai.commander import command
from wargame.ai.mind import Mind
from wargame.engine.battle import Battle
from wargame.engine.decisions import Answer
from wargame.engine.dice import mix
from wargame.engine.players import COMMANDER, RANDOM, RECRUIT, VETERAN
from wargame.engine.views import View

Player = Callable[[View, Random], Answer]


def _recruit(module: str, view: View, rng: Random) -> Answer:
    """Loaded when it first plays, as it brings its whole edition with it."""
    recruit: Player = import_module(module).recruit
    return recruit(view, rng)


RECRUITS: dict[str, Player] = {
    "kill-team": partial(_recruit, "wargame.ai.kill_team.recruit"),
    "shadow-war": partial(_recruit, "wargame.ai.shadow_war.recruit"),
    "40k-third": partial(_recruit, "wargame.ai.third.recruit"),
}
_VETERANS = {
    "kill-team": "wargame.ai.kill_team.veteran.mind",
    "shadow-war": "wargame.ai.shadow_war.veteran.mind",
    "40k-third": "wargame.ai.third.veteran.mind",
}
_log = logging.getLogger(__name__)


@cache
def mind_of(edition: str) -> Mind[Any]:
    found: Mind[Any] = import_module(_VETERANS[edition]).MIND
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
    try:
        choice = _think(view, Random(seed), player, mind)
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
    plan = command(mind, view, rng) if player == COMMANDER else mind.plans(view, rng)[0]
    return Choice(plan.answer, why=plan.why)
