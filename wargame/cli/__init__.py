"""The command line."""

import atexit
import gc
import multiprocessing
import os
import sys

from wargame.errors import WargameError

_OWN_FAULT = 70
_WINDOWLESS = ("odds", "sim", "campaign", "list")
_RARELY = 100_000
"""New objects between collections of garbage. Only a window would notice the longer pause."""


def main() -> None:
    multiprocessing.freeze_support()
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    # Our arrays are small: more threads would only slow start-up and fight the worker processes.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")
    usual = gc.get_threshold()
    if any(word in _WINDOWLESS for word in sys.argv[1:2]):
        gc.set_threshold(_RARELY)
        # Or else Python looks through every object again on its way out.
        atexit.register(gc.freeze)
    from wargame.cli.commands import app, spread_lists

    try:
        app(spread_lists(sys.argv[1:]), prog_name="wargame")
    except WargameError as error:
        print(f"wargame: {error}", file=sys.stderr)
        sys.exit(1)
    except Exception as error:
        from wargame.files.faults import apology

        print(f"wargame: {apology(error)}", file=sys.stderr)
        sys.exit(_OWN_FAULT)
    finally:
        gc.set_threshold(*usual)
