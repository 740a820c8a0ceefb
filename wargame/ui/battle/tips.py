"""When the table's tips come, and what they keep clear of."""

import shapely
from pygame import FRect

from wargame.table.geometry import XY, Point
from wargame.ui.battle.facts import Facts
from wargame.ui.battle.labels import WORDS_WEIGHT, Labels
from wargame.ui.canvas import Canvas

REST = 0.5
"""Seconds for which the mouse must be still before a zone names itself."""


class ZoneTips:
    """Zones can cover all the table, so a mouse that is only passing is not told of them."""

    def __init__(self) -> None:
        self._mouse: XY | None = None
        self._still = 0.0
        self.waiting = False
        """A tip will come if the mouse stays where it is."""

    def update(self, seconds: float, mouse: XY) -> None:
        self._still = self._still + seconds if mouse == self._mouse else 0.0
        self._mouse, self.waiting = mouse, False

    def at(self, facts: Facts, point: Point) -> list[str]:
        zones = [zone.text for zone in facts.zones if shapely.intersects_xy(zone.region, point[0], point[1])]
        self.waiting = any(zones) and self._still < REST
        return [] if self.waiting else zones


def confine_tips(canvas: Canvas, table: FRect, labels: Labels) -> None:
    """A tip lies on the table, where it covers no panel, and as few models and labels as it can."""

    def hidden(rect: FRect) -> float:
        others = [
            each for each in rect.collidelistall(labels.models) if not labels.models[each].collidepoint(canvas.mouse)
        ]
        return len(others) + WORDS_WEIGHT * len(rect.collidelistall(labels.taken))

    canvas.tip_room, canvas.tip_hides = table, hidden
