"""Computer players. Each answers one decision from one side's view, and keeps nothing in between."""

import logging
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from wargame.ai.kill_team.recruit import recruit as kill_team_recruit
from wargame.ai.shadow_war.recruit import recruit as shadow_war_recruit
from wargame.ai.third.recruit import recruit as third_recruit
from wargame.engine.battle import Battle
from wargame.engine.decisions import Answer
from wargame.engine.dice import mix
from wargame.engine.players import RANDOM, RECRUIT
from wargame.engine.views import View

Player = Callable[[View, Random], Answer]

RECRUITS: dict[str, Player] = {
    "kill-team": kill_team_recruit,
    "shadow-war": shadow_war_recruit,
    "40k-third": third_recruit,
}
_log = logging.getLogger(__name__)


def _random(view: View, rng: Random) -> Answer:
    assert view.decision
    return view.decision.sample(rng)


class Choice(NamedTuple):
    answer: Answer
    fell_back: bool = False


def whim(battle: Battle) -> int:
    """A seed for the pending decision. It repeats with the battle's seed and tells nothing of the dice."""
    controller = battle.controller
    return mix(mix(~battle.seed, len(controller.history)), len(controller.position.answers))


def choose(view: View, seed: int) -> Choice:
    """The answer of the computer player that has the view's side. If it fails, the decision's default."""
    decision, setup = view.decision, view.rules.setup
    assert decision
    name = setup.players[decision.player]
    try:
        answer = {RANDOM: _random, RECRUIT: RECRUITS[setup.edition]}[name](view, Random(seed))
        decision.read(answer)
    except Exception:
        _log.exception("%s failed at '%s' and takes the default", name, decision.title)
        return Choice(decision.default, fell_back=True)
    return Choice(answer)
