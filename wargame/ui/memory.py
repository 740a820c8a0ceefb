"""Keeps memory from growing, and the garbage collector out of the frames."""

import gc

from wargame.engine.caches import OF_A_BATTLE, forget

FULL_COLLECTIONS = 100
"""So many of the middle generation come between two. Python's own figure is 10."""


def tidy() -> None:
    """As a table is shown."""
    forget(*OF_A_BATTLE, "wargame.ui.art.figures", "wargame.ui.art.vehicles", "wargame.ui.battle.", "wargame.ui.canvas")
    # A full collection would otherwise walk every module and data file, and stop the window for several frames.
    gc.unfreeze()
    gc.collect()
    gc.freeze()
    gc.set_threshold(*gc.get_threshold()[:2], FULL_COLLECTIONS)
