"""Keeps the garbage collector out of the frames."""

import gc

FULL_COLLECTIONS = 100
"""So many of the middle generation come between two. Python's own figure is 10."""


def tidy() -> None:
    """As a table is shown. A full collection would otherwise walk every module and data file, for several frames."""
    gc.unfreeze()
    gc.collect()
    gc.freeze()
    gc.set_threshold(*gc.get_threshold()[:2], FULL_COLLECTIONS)
