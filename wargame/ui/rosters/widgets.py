"""The menu's heading."""

from wargame.ui.widgets import heading

__all__ = ["heading"]
