"""Finds each label on the table a place where it covers no model and no other label. All is in layout units."""

from collections.abc import Iterator

from pygame import FRect

GAPS = (2, 11, 22, 36, 54, 76)
"""How far from its subject a label is tried, in turn."""
_SIDES = ((0, -1), (0, 1), (1, 0), (-1, 0), (0.6, -1), (-0.6, -1), (0.6, 1), (-0.6, 1))
WORDS_WEIGHT = 5
"""Where nothing is free, a label would rather cover so many models than another label."""


class Labels:
    """Those that are placed first get the best places."""

    def __init__(self, room: FRect) -> None:
        self.room = room
        self.models: list[FRect] = []
        """And whatever else is to stay in sight."""
        self.taken: list[FRect] = []

    def is_free(self, rect: FRect) -> bool:
        return rect.collidelist(self.models) < 0 and rect.collidelist(self.taken) < 0

    def place(self, wish: FRect, subject: FRect) -> FRect:
        """The wish, or else the nearest free place round the subject. That of a subject out of sight is left alone."""
        if not self.room.colliderect(subject.inflate(12, 12)):
            return wish
        found = wish.clamp(self.room)
        if not self.is_free(found):
            found = self._search(found, subject)
        self.taken.append(found)
        return found

    def _search(self, wish: FRect, subject: FRect) -> FRect:
        near = subject.inflate(2 * (GAPS[-1] + wish.width), 2 * (GAPS[-1] + wish.height))
        models, taken = ([rects[k] for k in near.collidelistall(rects)] for rects in (self.models, self.taken))
        tried = []
        for rect in self._round(wish, subject):
            if rect.collidelist(models) < 0 and rect.collidelist(taken) < 0:
                return rect
            tried.append(rect)

        def covers(rect: FRect) -> int:
            return len(rect.collidelistall(models)) + WORDS_WEIGHT * len(rect.collidelistall(taken))

        return min(tried[: 2 * len(_SIDES)], key=covers)

    def _round(self, wish: FRect, subject: FRect) -> Iterator[FRect]:
        middle = wish.move_to(center=subject.center)
        across, down = (subject.width + wish.width) / 2, (subject.height + wish.height) / 2
        for gap in GAPS:
            for x, y in _SIDES:
                yield middle.move(x * (across + gap), y * (down + gap)).clamp(self.room)
