"""Emptying the caches that modules keep, which are too many to list."""

import sys

OF_A_BATTLE = ("wargame.table.", "wargame.engine.", "wargame.editions.", "wargame.ai.")
"""What these remember is of one battle's terrain and teams, and would only pile up."""


def forget(*prefixes: str) -> None:
    """In the loaded modules whose names start so. A cache with no limit is of what never changes, and stays."""
    for name, module in list(sys.modules.items()):
        if name.startswith(prefixes):
            for each in list(vars(module).values()):
                if hasattr(each, "cache_clear") and each.__module__ == name and each.cache_info().maxsize:
                    each.cache_clear()
