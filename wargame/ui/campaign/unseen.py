"""A battle that the computer plays out away from the window. Another process imports this, so it draws nothing."""

import time
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from wargame.ai.campaigns import resolve
from wargame.ai.thinker import Thinker
from wargame.engine.battle import Battle
from wargame.files import saves
from wargame.files.documents import decode, without_header

SLICE = 0.03
"""Seconds of a frame that may go on a battle, where there is no other process."""


class Progress(NamedTuple):
    share: float = 0.0
    text: str = ""


def _opened(save: str) -> Battle:
    return saves.restore(without_header(decode(save), "save"))


def _fight(save: str) -> Iterator[Progress | str]:
    """The finished battle's save comes last. Nobody knows how long a battle lasts, so the bar slows as it fills."""
    battle, last, answers, text = _opened(save), -1, 0, ""
    for now in resolve(battle):
        if now != last:
            last, answers, text = now, 0, battle.rules.progress(battle.view(None))
        answers += 1
        yield Progress(1 - 0.77 ** (now + 1 - 0.97**answers), text)
    yield saves.dumps(battle)


class Unseen:
    """It works on a copy, so the battle is as it was if this is cancelled."""

    def __init__(self, thinker: Thinker, battle: Battle) -> None:
        self._thinker, self._job = thinker, partial(_fight, saves.dumps(battle))
        self.progress = Progress()

    def poll(self) -> Battle | None:
        """The battle, once it is over."""
        deadline = time.perf_counter() + SLICE
        while (found := self._thinker.toil(self, self._job)) is not None:
            if isinstance(found, str):
                self.cancel()
                return _opened(found)
            self.progress = found
            if time.perf_counter() > deadline:
                break
        return None

    def cancel(self) -> None:
        self._thinker.forget()
