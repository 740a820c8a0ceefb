"""A process that does one job at a time for the window, which never waits for it."""

import multiprocessing
import traceback
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

from wargame.ai.matches import follow_parent

Job = Callable[[], Iterable[Any]]
"""It yields its results as it gets them, and can be dropped after any of them."""


class JobFailed(Exception):
    """Its text is the traceback from the other process."""


def _serve(pipe: Connection) -> None:
    follow_parent()
    with suppress(EOFError, ConnectionError):
        while True:
            ticket, job = pipe.recv()
            if pipe.poll():
                continue
            try:
                for result in job():
                    pipe.send((ticket, result))
                    if pipe.poll():
                        break
            except Exception:
                pipe.send((ticket, JobFailed(traceback.format_exc())))


class Worker:
    def __init__(self) -> None:
        """It starts at once, since importing the rules is the slow part."""
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(far_end,), daemon=True)
        self._process.start()
        far_end.close()
        self._ticket = 0
        # A large job fills the pipe, and sending it lasts until the process is free to read.
        self._sender = ThreadPoolExecutor(1, "jobs")

    def start(self, job: Job) -> None:
        """Nothing more is heard of any earlier job."""
        self._ticket += 1
        self._sender.submit(self._pipe.send, (self._ticket, job))

    def drop(self) -> None:
        self.start(tuple)

    def latest(self) -> Any:
        """The job's newest result since the last call, or None. Raises EOFError or OSError if the process has gone."""
        found = None
        while self._pipe.poll():
            ticket, result = self._pipe.recv()
            if ticket == self._ticket:
                found = result
        if isinstance(found, JobFailed):
            raise found
        return found

    def close(self) -> None:
        """It has nothing to save, so it is not left to finish."""
        self._process.kill()
        self._process.join()
        self._sender.shutdown(cancel_futures=True)
        self._pipe.close()
