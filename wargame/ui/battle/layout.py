"""The sizes of the battle screen's bars and columns."""

TOP, LEFT, RIGHT, BOTTOM, GAP = 52, 208, 316, 68, 12
HEADROOM = 30
