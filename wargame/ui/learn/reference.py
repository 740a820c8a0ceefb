"""The rules and keys reference: topics on the left, their entries on the right, and a search over all of them."""

from functools import partial

import pygame
from pygame import FRect

from wargame.files.glossary import Glossary, Term, controls, described, search, written
from wargame.files.library import library
from wargame.ui import theme
from wargame.ui.art import glyphs
from wargame.ui.canvas import Action, Canvas, Hotspot, Scroll
from wargame.ui.dialogs import edition_row
from wargame.ui.learn.prose import Prose
from wargame.ui.screen import Screen, Window
from wargame.ui.text_field import text_field
from wargame.ui.typed import Typing
from wargame.ui.widgets import draw_foot, footer_of, page_of

TOPICS, GAP, PAD = 210, 10, 16
COLUMNS = 2
SIZE = 13.5
LONGEST_QUERY = 60
BADGES = "Badges"


class ReferenceScreen(Screen):
    def __init__(self, window: Window, leave: Action) -> None:
        super().__init__(window)
        self._leave = leave
        self.query = self.topic = ""
        self.shown: list[Term] = []
        self._listed: tuple[str, str, str] | None = None
        self.marked: Term | None = None
        self._seeking = False
        """The marked entry has yet to be scrolled to."""
        self._scroll, self._topic_scroll = Scroll(), Scroll()
        self._heights: dict[tuple[str, float, float], float] = {}
        self.switch_to(window.edition)

    def switch_to(self, edition: str) -> None:
        core, handling = written(edition), controls(self.window.settings)
        self.edition, self._terms = edition, (*core, *described(library(edition)), *handling)
        self._core = Glossary(core)
        self._prose = Prose(self._core, self.turn_to)
        self._topics: dict[str, list[Term]] = {}
        for term in self._terms:
            if term is handling[0]:
                self._topics[BADGES] = sorted((each for each in core if each.badge), key=lambda each: each.name)
            self._topics.setdefault(term.topic, []).append(term)
        self.topic = self.topic if self.topic in self._topics else core[0].topic

    def turn_to(self, wanted: Term) -> None:
        """What has no entry, such as a weapon, leads to the first rule that it mentions."""
        namesakes = [term for term in self._terms if term.name == wanted.name]
        mentioned = (each.term for each in self._core.in_text(f"{wanted.name}: {wanted.text}"))
        self.marked = min(namesakes, key=lambda term: term.text != wanted.text, default=next(mentioned, None))
        self._pick(self.marked.topic if self.marked else self.topic)
        self._seeking = True

    def _pick(self, topic: str) -> None:
        self.topic, self.query = topic, ""

    def _ask(self, query: str) -> None:
        self.query = query

    def handle(self, event: pygame.Event) -> None:
        """Typing anywhere starts a search."""
        if event.type == pygame.TEXTINPUT and event.text.strip():
            typing = Typing("search", "", self._ask, LONGEST_QUERY)
            typing.insert(event.text)
            self.window.canvas.start_typing(typing)

    def draw_over(self, canvas: Canvas) -> None:
        """As a dialog of another screen."""
        canvas.veil()
        self.draw(canvas)

    def draw(self, canvas: Canvas) -> None:
        area = page_of(canvas)
        canvas.text("Rules and keys", area.topleft, 28, bold=True)
        draw_foot(canvas, footer_of(area), self._leave)
        edition_row(canvas, (area.x, area.y + 52), self.edition, self.switch_to)
        field = FRect(area.right - 432, area.y + 52, 420, 34)
        text_field(canvas, "search", field, self.query, self._ask, "Search: type a word", 14, LONGEST_QUERY)
        query = (canvas.typing.text if canvas.typing and canvas.typing.name == "search" else self.query).strip()
        if self._listed != (self.edition, self.topic, query):
            self._listed, self._scroll.offset = (self.edition, self.topic, query), 0
            self.shown = search(self._terms, query) if query else self._topics[self.topic]
        body = FRect(area.x, area.y + 102, area.width, area.height - 102)
        self._draw_topics(canvas, FRect(body.topleft, (TOPICS, body.height - 50)), None if query else self.topic)
        page = FRect(body.x + TOPICS + 20, body.y, body.width - TOPICS - 20, body.height)
        if self.shown:
            self._draw_entries(canvas, page, bool(query) or self.topic == BADGES)
        else:
            words = f"Nothing in this game mentions “{query}”. Try a shorter word, or another game."
            canvas.paragraph(words, (page.x + PAD, page.y + PAD), page.width - 2 * PAD, 15, theme.MUTED)

    def _draw_topics(self, canvas: Canvas, rect: FRect, chosen: str | None) -> None:
        canvas.box(rect, theme.BAR, 8)
        pitch = max(28.0, min(38.0, (rect.height - 16) / len(self._topics)))
        top = self._topic_scroll.watch(canvas, "topics", rect, pitch * len(self._topics) + 16) + 8
        with canvas.clipped(rect):
            for place, (topic, terms) in enumerate(self._topics.items()):
                row = FRect(rect.x + 8, top + pitch * place, rect.width - 16, pitch - 2)
                hovered = canvas.spot(Hotspot(f"topic:{topic}", row.copy(), partial(self._pick, topic)))
                if hovered or topic == chosen:
                    canvas.box(row, theme.CHOSEN if topic == chosen else theme.HOVER, 6)
                ink = theme.GOLD if topic == chosen else theme.TEXT
                canvas.text(topic, (row.x + 12, row.centery), 14, ink, topic == chosen, "midleft")
                canvas.text(str(len(terms)), (row.right - 12, row.centery), 11.5, theme.MUTED, anchor="midright")

    def _height(self, canvas: Canvas, term: Term, width: float) -> float:
        key = term.text, width, canvas.scale
        if key not in self._heights:
            self._heights[key] = 50 + canvas.height_of(term.text, width - 2 * PAD, SIZE)
        return self._heights[key]

    def _draw_entries(self, canvas: Canvas, page: FRect, mixed: bool) -> None:
        """Entries of `mixed` topics each say which is theirs."""
        width, y, cards = (page.width - 12 + GAP) / COLUMNS - GAP, 0.0, []
        for first in range(0, len(self.shown), COLUMNS):
            row = self.shown[first : first + COLUMNS]
            height = max(self._height(canvas, term, width) for term in row)
            cards += [(term, FRect(page.x + (width + GAP) * n, y, width, height)) for n, term in enumerate(row)]
            y += height + GAP
        if self._seeking:
            self._scroll.offset = next((rect.y - 40 for term, rect in cards if term == self.marked), 0)
            self._seeking = False
        top = self._scroll.watch(canvas, "entries", page, y - GAP)
        with canvas.clipped(page):
            for term, rect in cards:
                if page.colliderect(moved := rect.move(0, top)):
                    self._draw_entry(canvas, term, moved, mixed)

    def _draw_entry(self, canvas: Canvas, term: Term, rect: FRect, mixed: bool) -> None:
        canvas.box(rect, theme.CARD, 8, theme.GOLD if term == self.marked else None)
        x, middle = rect.x + PAD, rect.y + 22
        if term.badge:
            glyph, tone = term.badge
            canvas.image(glyphs.badge(glyph, theme.TONES[tone], round(20 * canvas.scale)), (x + 10, middle))
            x += 28
        x += canvas.text(term.name, (x, middle), 15, theme.GOLD, True, "midleft", rect.right - PAD - x - 60)
        note = " · ".join(filter(None, (term.note, term.topic * mixed)))
        canvas.text(note, (rect.right - PAD, middle), 11.5, theme.MUTED, False, "midright", rect.right - PAD - x - 12)
        self._prose.write(canvas, term.text, (rect.x + PAD, rect.y + 37), rect.width - 2 * PAD, SIZE, about=term)
