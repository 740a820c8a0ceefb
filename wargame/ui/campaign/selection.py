"""The panel in which some of a force are picked."""

from collections.abc import Iterable
from functools import partial

from pygame import FRect

from wargame.editions.campaign.questions import Selection
from wargame.ui import theme
from wargame.ui.campaign.dossiers import Dossiers
from wargame.ui.campaign.panel import Panel
from wargame.ui.campaign.sitting import Sitting
from wargame.ui.campaign.widgets import draw_dossier_figure
from wargame.ui.canvas import Canvas
from wargame.ui.widgets import Button

_PAGE, _ACROSS = "Your pick", 8


class SelectionPanel(Panel):
    def __init__(self, sitting: Sitting, question: Selection) -> None:
        super().__init__(sitting)
        self.question, self._list = question, Dossiers(question.seat or 0)
        self.pages, self.showing = {_PAGE: self._draw_candidates}, _PAGE
        self._pick(question.default)

    def _pick(self, places: Iterable[int]) -> None:
        self.picked = sorted(places)
        self._summary, self._faults = self.question.summary(self.picked), self.question.faults(self.picked)

    def _draw_candidates(self, canvas: Canvas, rect: FRect) -> None:
        self._list.draw(canvas, rect, self.question.candidates, lambda n: self._pick({*self.picked} ^ {n}), self.picked)

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        question, faults = self.question, self._faults
        who = "The players agree" if question.seat is None else question.seat
        self.head(canvas, rect, who, question.title, question.prompt)
        usual = self.picked == sorted(question.default)
        self.foot(
            canvas,
            rect,
            Button("confirm", "Confirm", None if faults else partial(self.sitting.answer, self.picked)),
            Button("pick nobody", "Clear", partial(self._pick, ()) if self.picked else None),
            Button("suggest", "Suggest", None if usual else partial(self._pick, question.default)),
        )
        self.verdict(canvas, rect, faults)
        ink = theme.TONES["warning"] if faults else theme.GOLD
        y = rect.y + 40 + canvas.paragraph(self._summary, (rect.x, rect.y + 4), rect.width, 17, ink, True)
        for number, place in enumerate(self.picked[: _ACROSS * max(0, int((rect.bottom - y + 24) // 50))]):
            at = rect.x + rect.width * (number % _ACROSS + 0.5) / _ACROSS, y + 50 * (number // _ACROSS)
            draw_dossier_figure(canvas, question.candidates[place], self._list.seat, at, 17)
