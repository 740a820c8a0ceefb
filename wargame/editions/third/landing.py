"""The marker that a deep strike or a summoned unit is set down on."""

import shapely

from wargame.editions.third.basics import View
from wargame.editions.third.grounds import map_of
from wargame.editions.third.setting_down import ARRIVE, Site
from wargame.table.geometry import XY
from wargame.table.templates import LARGE_BLAST

MARKER = LARGE_BLAST / 2
"""Its radius."""


def on_the_marker(scene: View, spot: XY) -> Site:
    """Or as near to it as there is room."""
    table = map_of(scene).table
    circles = [shapely.Point(spot).buffer(radius).intersection(table) for radius in (MARKER + 0.6, 5, 9)]
    return Site([*circles, table], "Set it down on the marker.", ARRIVE, at=spot, may_enter=False)
