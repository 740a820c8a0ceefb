"""The command line."""

import multiprocessing
import os
import sys

from wargame.errors import WargameError


def main() -> None:
    multiprocessing.freeze_support()
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    # Our arrays are small: more threads would only slow start-up and fight the worker processes.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")
    from wargame.cli.commands import app, spread_lists

    try:
        app(spread_lists(sys.argv[1:]), prog_name="wargame")
    except WargameError as error:
        print(f"wargame: {error}", file=sys.stderr)
        sys.exit(1)
