"""Lets the computer think in a process of its own, so that the window never waits for it."""

import gc
import logging
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import Any, TypeVar

from wargame.ai import Choice, choose, whim
from wargame.ai.hints import Advice, hint
from wargame.ai.matches import rules_from_json
from wargame.ai.review import Review, review
from wargame.ai.worker import Job, JobFailed, Worker
from wargame.engine.battle import Battle
from wargame.engine.caches import OF_A_BATTLE, forget
from wargame.engine.record import Json
from wargame.engine.replay import Record, record_of
from wargame.engine.rules import Rules
from wargame.engine.views import View

T = TypeVar("T")
_log = logging.getLogger(__name__)


@lru_cache(maxsize=1)
def _rules(setup: str) -> Rules:
    """In the computer's process, where another set-up means that the last battle has been left."""
    forget(*OF_A_BATTLE)
    gc.collect()
    return rules_from_json(setup)


def _decide(think: Callable[[View, int], T], setup: str, view: Json, seed: int) -> Iterator[T]:
    yield think(View.from_json(_rules(setup), view), seed)


def _review(setup: str, record: Record, sides: list[int]) -> Iterator[float | Review]:
    return review(_rules(setup), record, sides)


class Thinker:
    """It has one question in hand at a time. Each method is called again and again, until it has the answer."""

    def __init__(self, in_process: bool = False) -> None:
        self._pool = None if in_process else Worker()
        self._question: tuple[object, object] | None = None
        """What is being worked out, and the very decision or battle that it is about."""
        self._here: Iterator[Any] | None = None
        """The work, if it has to be done in this process."""

    def poll(self, battle: Battle) -> Choice | None:
        """The answer to the battle's pending decision, or None while it is being worked out."""
        return self._about_pending(choose, battle)

    def hint(self, battle: Battle) -> list[Advice] | None:
        return self._about_pending(hint, battle)

    def review(self, battle: Battle, sides: list[int]) -> float | Review | None:
        """Before the review comes the share of the work that is done, whenever that has grown."""
        rules = battle.rules
        found: float | Review | None = self._work(
            (review, battle),
            lambda: partial(_review, rules.setup_json, record_of(battle), sides),
            lambda: review(rules, record_of(battle), sides),
        )
        if isinstance(found, Review):
            self._question = None
        return found

    def toil(self, subject: object, job: Job) -> Any:
        """The newest result of any job, or None. It starts afresh for another subject, and `forget` ends it."""
        return self._work((Thinker.toil, subject), lambda: job, lambda: iter(job()))

    def _about_pending(self, think: Callable[[View, int], T], battle: Battle) -> T | None:
        pending = battle.pending
        assert pending
        found: T | None = self._work(
            (think, pending),
            lambda: partial(
                _decide, think, battle.rules.setup_json, battle.view(pending.player).to_json(), whim(battle)
            ),
            lambda: iter([think(battle.view(pending.player), whim(battle))]),
        )
        if found is not None:
            self._question = None
        return found

    def _work(self, question: tuple[object, object], job: Callable[[], Job], here: Callable[[], Iterator[Any]]) -> Any:
        # Two decisions can be equal, so it is their identity that tells a stale thought.
        if self._question is None or any(old is not new for old, new in zip(self._question, question, strict=True)):
            self._question, self._here = question, None
            if self._pool:
                self._pool.start(job())
        if self._pool and self._here is None:
            try:
                return self._pool.latest()
            except JobFailed as failure:
                _log.error("The computer's process failed at a thought, so the window's takes it over.\n%s", failure)
            except (EOFError, OSError) as error:
                _log.error("The computer's process has gone (%r); it thinks in the window's from now on.", error)
                self._pool.close()
                self._pool = None
        self._here = self._here or here()
        return next(self._here)

    def forget(self) -> None:
        """The answer that was being worked on is no longer wanted."""
        if self._pool and self._question:
            self._pool.drop()
        self._question = self._here = None

    def close(self) -> None:
        if self._pool:
            self._pool.close()
        self._pool = self._question = self._here = None
