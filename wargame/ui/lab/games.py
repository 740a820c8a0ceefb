"""A match-up's games, shared out among workers."""

import os
from collections.abc import Iterator, Sequence
from functools import partial

from wargame.ai.matches import Game, play_out
from wargame.engine.battle import Battle
from wargame.errors import DataError
from wargame.files.setups import Choices
from wargame.ui.lab.worker import Worker

_MOST_WORKERS = 8


def _play(choices: Choices, seeds: Sequence[int]) -> Iterator[Game]:
    for seed in seeds:
        yield play_out(Battle(choices.rules(seed=seed), seed))


class Series:
    """The same games as `wargame sim` plays from this seed. One processor is left to the window."""

    def __init__(self, choices: Choices, count: int, seed: int, in_process: bool = False) -> None:
        self.count, self.seed, self.seconds = count, seed, 0.0
        self.games: list[Game] = []
        jobs = max(1, min(count, (os.cpu_count() or 1) - 1, _MOST_WORKERS))
        self._workers = [Worker(in_process) for _ in range(jobs)]
        for place, worker in enumerate(self._workers):
            worker.start(partial(_play, choices, range(seed + place, seed + count, jobs)))

    @property
    def running(self) -> bool:
        return bool(self._workers)

    def update(self, seconds: float) -> None:
        self.seconds += seconds * self.running
        try:
            self.games += [game for worker in self._workers for game in worker.poll() if isinstance(game, Game)]
        except DataError:
            self.stop()
            raise
        if len(self.games) == self.count:
            self.stop()

    def wins(self, side: int | None) -> int:
        """None for the draws."""
        return sum(game.winner == side for game in self.games)

    def stop(self) -> None:
        for worker in self._workers:
            worker.close()
        self._workers = []
