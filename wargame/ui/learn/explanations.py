"""The explanation that a click on a rule's name opens over a battle."""

from collections.abc import Callable
from functools import partial

from wargame.engine.rules import Rules
from wargame.files.glossary import Glossary, Term
from wargame.ui.canvas import Canvas
from wargame.ui.dialogs import button_row, frame
from wargame.ui.learn.prose import Prose
from wargame.ui.learn.reference import ReferenceScreen
from wargame.ui.screen import Window
from wargame.ui.widgets import heading

WIDTH = 560
Opener = Callable[[Callable[[Canvas], None] | None], object]
"""Shows a dialog, or with None closes it."""


class Explanations(Prose):
    glossary: Glossary

    def __init__(self, window: Window, rules: Rules, show: Opener) -> None:
        super().__init__(Glossary.of_battle(rules), lambda term: show(partial(self._draw, term)))
        self._window, self._edition, self._show = window, rules.setup.edition, show

    def _draw(self, term: Term, canvas: Canvas) -> None:
        close, kind = partial(self._show, None), " · ".join(filter(None, (term.topic, term.note)))
        above = 22 if kind else 0
        rect = frame(canvas, term.name, (WIDTH, 140 + above + canvas.height_of(term.text, WIDTH - 48, 15)), close)
        heading(canvas, kind, (rect.x, rect.y - 4), rect.width)
        self.write(canvas, term.text, (rect.x, rect.y + above), rect.width, 15, about=term)
        onward = ("to reference", "Open the reference", partial(self._open_reference, term))
        button_row(canvas, rect, [onward, ("close", "Close", close)])

    def _open_reference(self, term: Term) -> None:
        """It lies over the battle, which is not left."""
        reference = ReferenceScreen(self._window, partial(self._show, None))
        reference.switch_to(self._edition)
        reference.turn_to(term)
        self._show(reference.draw_over)
