"""Lets the computer think in a process of its own, so that the window never waits for it."""

import logging
import multiprocessing
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor

from wargame.ai import Choice, choose, whim
from wargame.ai.matches import ignore_interrupts, rules_from_json
from wargame.engine.battle import Battle
from wargame.engine.record import Json
from wargame.engine.views import View

_log = logging.getLogger(__name__)


def _think(setup: str, view: Json, seed: int) -> Choice:
    return choose(View.from_json(rules_from_json(setup), view), seed)


def _wake() -> None:
    """Starting the process and importing the rules is the slow part."""


class Thinker:
    def __init__(self, in_process: bool = False) -> None:
        self._pool = (
            None if in_process else ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), ignore_interrupts)
        )
        self._thought: Future[Choice] | None = None
        if self._pool:
            self._pool.submit(_wake)

    def poll(self, battle: Battle) -> Choice | None:
        """The answer to the battle's pending decision, or None while it is being worked out."""
        assert battle.pending
        if self._pool:
            try:
                if self._thought is None:
                    view = battle.view(battle.pending.player).to_json()
                    self._thought = self._pool.submit(_think, battle.rules.setup_json, view, whim(battle))
                if not self._thought.done():
                    return None
                thought, self._thought = self._thought, None
                return thought.result()
            except BrokenExecutor:
                _log.warning("The computer player's process has gone; it thinks in the window's from now on.")
                self.close()
        return choose(battle.view(battle.pending.player), whim(battle))

    def forget(self) -> None:
        """The decision that was being worked on is no longer pending."""
        self._thought = None

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
        self._pool = self._thought = None
