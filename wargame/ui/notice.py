"""Word of the player's files that were left out. It covers a corner, and stops nothing."""

from collections.abc import Iterable

from pygame import FRect

from wargame.ui import theme
from wargame.ui.canvas import Canvas, Hotspot, Scroll

_WIDTH, _TALLEST = 560, 150


class Notice:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self._told: set[str] = set()
        self._scroll = Scroll()

    def tell(self, troubles: Iterable[str]) -> None:
        """In place of what is shown. Each is told once."""
        self.lines = [each for each in troubles if each not in self._told]
        self._told.update(self.lines)

    def draw(self, canvas: Canvas) -> None:
        if not self.lines:
            return
        text, tone = "\n".join(self.lines), theme.TONES["warning"]
        content = canvas.height_of(text, _WIDTH - 32, 12)
        rect = FRect(0, 0, _WIDTH, 54 + min(content, _TALLEST))
        rect.midbottom = canvas.area.centerx + 20, canvas.area.bottom - 20
        canvas.box(rect, theme.INK, 8, tone)
        canvas.spot(Hotspot("notice", rect.copy()))
        canvas.text("Some of your files are left out", (rect.x + 16, rect.y + 22), 14, tone, True, "midleft")
        canvas.button(
            Hotspot("dismiss", FRect(rect.right - 92, rect.y + 9, 80, 26), self.lines.clear), "Dismiss", size=12
        )
        area = FRect(rect.x, rect.y + 42, rect.width - 2, rect.height - 54)
        top = self._scroll.watch(canvas, "troubles", area, content)
        with canvas.clipped(area):
            canvas.paragraph(text, (rect.x + 16, top), _WIDTH - 32, 12)
