"""A process that works through one job at a time, and can be stopped at any moment."""

import multiprocessing
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from wargame.ai.matches import follow_parent
from wargame.errors import DataError, WargameError

Job = Callable[[], Iterator[object]]
"""It yields its results one by one, and none of them is None."""
_AT_ONCE = 20
"""The results that one frame takes in."""


def _serve(pipe: Any) -> None:
    """Sends None whenever it is free. Anything that arrives in the middle of a job ends that job."""
    follow_parent()
    with suppress(EOFError, OSError):
        while True:
            pipe.send(None)
            while (job := pipe.recv()) is None:
                pass
            try:
                for result in job():
                    pipe.send(result)
                    if pipe.poll():
                        break
            except WargameError as error:
                pipe.send(DataError(str(error)))


class Worker:
    def __init__(self, in_process: bool = False) -> None:
        self._in_process = in_process
        self._process: multiprocessing.process.BaseProcess | None = None
        self._pipe: Any = None
        self._next: Job | None = None
        self._results: Iterator[object] | None = None
        self._working = False

    @property
    def busy(self) -> bool:
        return self._working or self._next is not None

    def start(self, job: Job) -> None:
        """In place of the one in hand, of which a few more results may still come."""
        if self._process and self._working and self._next is None:
            with suppress(OSError):
                self._pipe.send(None)
        self._next = job

    def poll(self) -> Iterator[object]:
        """The results since the last call. Never waits. A job that is refused raises its `DataError` here."""
        if self._in_process:
            yield from self._work_here()
            return
        if self._next and not self._process:
            self._launch()
        try:
            for _ in range(_AT_ONCE):
                if self._next and not self._working:
                    self._pipe.send(self._next)
                    self._next, self._working = None, True
                if not self._working or not self._pipe.poll():
                    return
                if (result := self._pipe.recv()) is None:
                    self._working = False
                elif isinstance(result, DataError):
                    raise result
                else:
                    yield result
        except (EOFError, OSError):
            self.close()
            raise DataError("The process that works this out has stopped unexpectedly.") from None

    def _work_here(self) -> Iterator[object]:
        if self._next:
            self._results, self._next = self._next(), None
        self._working = False
        for result in islice(self._results or (), _AT_ONCE):
            self._working = True
            yield result

    def _launch(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process, self._working = context.Process(target=_serve, args=(theirs,), daemon=True), True
        self._process.start()
        theirs.close()

    def close(self) -> None:
        if self._process:
            self._process.kill()
            self._process.join()
            self._pipe.close()
        self._process = self._pipe = self._next = self._results = None
        self._working = False
