"""A model's profile, state, weapons and abilities."""

from pygame import FRect

from wargame.engine.state import Model
from wargame.files.glossary import Term
from wargame.ui import theme
from wargame.ui.battle.facts import Facts
from wargame.ui.canvas import Canvas, Scroll
from wargame.ui.learn.prose import Prose
from wargame.ui.widgets import heading

HEAD, ROW = 58, 19


class DatacardPanel:
    def __init__(self, prose: Prose) -> None:
        self._prose, self._scroll = prose, Scroll()

    def draw(self, canvas: Canvas, panel: FRect, facts: Facts, model: Model) -> None:
        canvas.box(panel, theme.BAR)
        rect = FRect(panel.x + 14, panel.y + 10, panel.width - 22, panel.height - 16)
        card = facts.datacard(model.id)
        heading(canvas, card.name, rect.topleft, rect.width, theme.side_colour(model.side))
        self._draw_profile(canvas, FRect(panel.x + 8, rect.y + 20, panel.width - 12, 33), card.profile)
        rows = [(badge.label, badge.text, theme.TONES[badge.tone]) for badge in facts.badges(model.id)]
        rows += [(name, text, theme.TEXT) for name, text in card.weapons]
        rows += [(name, text, theme.LINK) for name, text in card.abilities]
        area = FRect(rect.x, rect.y + HEAD, rect.width + 8, (rect.height - HEAD) // ROW * ROW)
        y = self._scroll.watch(canvas, "datacard", area, ROW * len(rows))
        with canvas.clipped(area):
            for place, (name, text, colour) in enumerate(rows):
                row = FRect(rect.x, y + ROW * place, rect.width, ROW)
                hovered = self._prose.spot(canvas, row.copy(), Term(name, text), f"datacard:{place}")
                width = canvas.text(name, (row.x, row.centery - 2), 12, colour, anchor="midleft", room=row.width)
                self._prose.underline(canvas, (row.x, row.bottom - 3), width, colour, hovered)

    def _draw_profile(self, canvas: Canvas, rect: FRect, profile: tuple[tuple[str, str], ...]) -> None:
        """Each column is as wide as it needs, and the gaps are equal."""
        for size in (13, 12, 11, 10):
            needs = [
                max(canvas.width_of(key, size - 2.5), canvas.width_of(value, size, True)) for key, value in profile
            ]
            if (gap := (rect.width - sum(needs)) / len(needs)) >= 5:
                break
        x = rect.x
        for (key, value), need in zip(profile, needs, strict=True):
            column = FRect(x, rect.y, need + gap, rect.height)
            canvas.text(key, (column.centerx, rect.y + 8), size - 2.5, theme.MUTED, anchor="center")
            canvas.text(value, (column.centerx, rect.y + 24), size, bold=True, anchor="center")
            x = column.right
            if term := self._prose.glossary and self._prose.glossary.named(key):
                self._prose.spot(canvas, column, term, f"profile:{key}")
