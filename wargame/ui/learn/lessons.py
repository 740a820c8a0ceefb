"""The list of guided first battles, one for each game."""

from functools import lru_cache, partial

import pygame
from pygame import FRect, Surface

from wargame.editions import editions
from wargame.editions.base import Edition
from wargame.files.lessons import first_battle, lesson_of
from wargame.ui import theme
from wargame.ui.art.figures import sprite
from wargame.ui.art.scenery import scenery
from wargame.ui.canvas import Action, Canvas, Hotspot
from wargame.ui.learn.guided import start_lesson
from wargame.ui.screen import Screen, Window
from wargame.ui.widgets import draw_foot, footer_of, page_of

GAP, PAD, TALL = 20, 20, 606
ABOUT = (
    "A small battle of about ten minutes, with a coach who says what to do next and explains each roll. "
    "Start with any of the three."
)


@lru_cache(maxsize=3)
def _picture(edition: str, size: tuple[int, int]) -> Surface:
    """The lesson's table as its first round starts."""
    battle = first_battle(edition, lesson_of(edition))
    rules, terrain = battle.rules, battle.rules.terrain
    ppi = max(size[0] / terrain.width, size[1] / terrain.depth)
    table = scenery(terrain.battlefield, int(ppi) + 1, 0.0)
    table = pygame.transform.smoothscale(table, (round(terrain.width * ppi) + 1, round(terrain.depth * ppi) + 1))
    for model in battle.state.models:
        if model.on_table:
            image = sprite(rules.figure(model), model.side, model.body, model.facing, ppi)
            table.blit(image, image.get_rect(center=(model.body.x * ppi, model.body.y * ppi)))
    picture = Surface(size)
    picture.blit(table, table.get_rect(center=picture.get_rect().center))
    return picture


class LessonsScreen(Screen):
    def __init__(self, window: Window, leave: Action) -> None:
        super().__init__(window)
        self._leave = leave

    def draw(self, canvas: Canvas) -> None:
        page, games = page_of(canvas), editions()
        canvas.text("Learn to play", page.topleft, 26, bold=True)
        canvas.text(ABOUT, (page.x, page.y + 50), 15, theme.MUTED, room=page.width)
        draw_foot(canvas, footer_of(page), self._leave)
        width = (page.width + GAP) / len(games) - GAP
        for place, edition in enumerate(games):
            rect = FRect(page.x + (width + GAP) * place, page.y + 96, width, TALL)
            self._draw_lesson(canvas, edition, rect)

    def _draw_lesson(self, canvas: Canvas, edition: Edition, rect: FRect) -> None:
        lesson, inner = lesson_of(edition.id), rect.inflate(-2 * PAD, -2 * PAD)
        canvas.box(rect, theme.BAR, 10)
        view = FRect(inner.topleft, (inner.width, inner.width * 0.62))
        canvas.image(_picture(edition.id, canvas.pixels(view).size), view.center)
        canvas.text(edition.name.upper(), (inner.x, view.bottom + 18), 11.5, theme.GOLD, True, room=inner.width)
        canvas.text(lesson.name, (inner.x, view.bottom + 36), 22, bold=True, room=inner.width)
        canvas.paragraph(lesson.text, (inner.x, view.bottom + 74), inner.width, 14)
        covers = "Covers " + ", ".join(topic.name.lower() for topic in lesson.topics) + "."
        top = inner.bottom - 60 - canvas.height_of(covers, inner.width)
        canvas.paragraph(covers, (inner.x, top), inner.width, 13, theme.MUTED)
        start = partial(start_lesson, self.window, edition.id, partial(self.window.show, self))
        spot = Hotspot(f"lesson:{edition.id}", FRect(inner.x, inner.bottom - 44, inner.width, 44), start)
        canvas.button(spot, "Start the lesson", primary=edition.id == self.window.edition, size=15, fill=theme.CHOSEN)
