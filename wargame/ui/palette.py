"""Changing the colours of sides and tones while the window is open."""

from wargame.engine.caches import forget
from wargame.ui import theme

_STANDARD = tuple(theme.SIDES), dict(theme.TONES)
_COLOUR_BLIND = (
    (
        *((70, 150, 255), (255, 150, 20), (180, 255, 135), (150, 120, 135)),
        *((30, 240, 255), (240, 75, 75), (255, 240, 210), (150, 180, 135)),
    ),
    {"plain": theme.MUTED, "good": (70, 180, 255), "warning": (255, 236, 90), "bad": (255, 84, 60)},
)
"""Any two sides, and any two tones, stay apart for eyes that lack the red, the green or the blue cones."""


def use_palette(colour_blind: bool) -> bool:
    """Returns whether that is a change."""
    sides, tones = _COLOUR_BLIND if colour_blind else _STANDARD
    if tuple(theme.SIDES) == sides:
        return False
    theme.SIDES[:] = sides
    theme.TONES.update(tones)
    # Pictures are cached by side and not by colour.
    forget("wargame.ui.")
    return True
