"""A new campaign: what the players agree on, and who they are."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import FRect

from wargame.editions.base import Switch
from wargame.editions.campaign import course
from wargame.editions.campaign.ledger import Entrant
from wargame.engine.players import HUMAN, VETERAN
from wargame.files.campaigns import Kept
from wargame.files.charters import Entering, charter, founded
from wargame.files.library import library
from wargame.files.setups import fresh_seed
from wargame.ui import theme
from wargame.ui.campaign.screen import CampaignScreen
from wargame.ui.campaign.seats import Newcomer, usual_team
from wargame.ui.canvas import Action, Canvas, Hotspot, Scroll
from wargame.ui.dialogs import Dialog, choice_row, edition_row
from wargame.ui.picker import Entry, Picker
from wargame.ui.screen import Screen, Window
from wargame.ui.text_field import text_field
from wargame.ui.widgets import Button, draw_foot, footer_of, heading, page_of, row_button, wide

_VARIED = Entry("", "Varied", "A new table for every battle.")
_FEW_SEATS = 5
"""So many have room to show their models."""


class FoundingScreen(Screen):
    offers_files = True

    def __init__(self, window: Window, leave: Action) -> None:
        super().__init__(window)
        self._leave, self._seed, self.name = leave, fresh_seed(), ""
        self.dialog: Dialog | None = None
        self.seats: list[Newcomer] = []
        self._for(window.edition)

    def _for(self, edition: str) -> None:
        """The players keep the names that they have typed."""
        self.window.edition, self.shelves, self.course = edition, library(edition), course(edition)
        self.options, self.battlefield, self.plan = dict[str, str](), _VARIED, self.shelves.edition.default_plan
        self._scrolls = Scroll(), Scroll()
        players = [each.entering for each in self.seats] or [Entering("", HUMAN), Entering("", VETERAN)]
        self.seats = []
        for each in players[: self.course.most_seats]:
            self._add(each.player, each.name)

    @property
    def _usual_name(self) -> str:
        return self.shelves.plans[self.plan].name if self.plan else f"{self.shelves.edition.name} campaign"

    def _judge(self) -> None:
        name, edition = self.name or self._usual_name, self.shelves.edition.id
        self.charter = charter(edition, name, self._seed, self.options, self.battlefield.key, self.plan)
        for number, seat in enumerate(self.seats):
            seat.judge(self.charter, self._entrants(number))

    def _entrants(self, count: int) -> list[Entrant]:
        return [each.entrant for each in self.seats[:count] if each.entrant]

    def _add(self, player: str, name: str = "") -> None:
        entering = Entering(usual_team(self.shelves.edition.id, self._entrants(len(self.seats))), player, name)
        self.seats.append(Newcomer(entering, self._judge, partial(setattr, self, "dialog")))
        self._judge()

    def _remove(self, seat: int) -> None:
        del self.seats[seat]
        self._judge()

    def _set(self, name: str, value: object) -> None:
        self.dialog = None
        setattr(self, name, value)
        self._judge()

    def _agree(self, option: str, value: str) -> None:
        self.options[option] = value
        self._judge()

    def _pick_plan(self) -> None:
        entries = [Entry(key, plan.name, plan.text) for key, plan in self.shelves.plans.items()]
        self.dialog = Picker("Kind of campaign", entries, partial(self._set, "plan"), self.plan).draw

    def _pick_battlefield(self) -> None:
        shelves = self.shelves
        entries = [_VARIED]
        entries += [
            Entry(key, each.name, each.text, "A new table each time") for key, each in shelves.generators.items()
        ]
        entries += [Entry(key, each.name, each.text, "Always the same") for key, each in shelves.battlefields.items()]
        by_key = {entry.key: entry for entry in entries}
        self.dialog = Picker(
            "Battlefield", entries, lambda key: self._set("battlefield", by_key[key]), self.battlefield.key
        ).draw

    def _start(self) -> None:
        kept = Kept.new(founded(self.charter, [each.entering for each in self.seats]))
        self.window.show(CampaignScreen(self.window, kept, self._leave))

    def draw(self, canvas: Canvas) -> None:
        page, edition = page_of(canvas), self.shelves.edition.id
        canvas.text("New campaign", page.topleft, 26, bold=True)
        edition_row(canvas, (page.x + 220, page.y + 4), edition, lambda new: None if new == edition else self._for(new))
        terms = FRect(page.x, page.y + 52, 420, page.height - 102)
        canvas.box(terms, theme.BAR, 10)
        self._draw_terms(canvas, terms.inflate(-32, -28))
        seats = FRect(terms.right + 12, terms.y, page.width - 432, terms.height)
        canvas.box(seats, theme.BAR, 10)
        heading(canvas, "Players", (seats.x + 16, seats.y + 14))
        self._draw_seats(canvas, FRect(seats.x + 14, seats.y + 34, seats.width - 28, seats.height - 46))
        barred = "A player cannot enter. The reason is under their name." * any(each.faults for each in self.seats)
        start = Button("start", "Start the campaign", None if barred else self._start, barred, True, pygame.K_RETURN)
        draw_foot(canvas, footer_of(page), self._leave, [start])
        if self.dialog:
            self.dialog(canvas, partial(setattr, self, "dialog", None))

    def _draw_terms(self, canvas: Canvas, rect: FRect) -> None:
        x, y, width = rect.x, rect.y + 72, rect.width
        heading(canvas, "Name", rect.topleft)
        field = FRect(x, rect.y + 20, width, 40)
        text_field(canvas, "campaign name", field, self.name, partial(self._set, "name"), self._usual_name, 16)
        fields: list[tuple[str, str, str, str, Action]] = []
        if self.plan:
            plan = self.shelves.plans[self.plan]
            fields.append(("plan", "Kind of campaign", plan.name, plan.text, self._pick_plan))
        fields.append(("battlefield", "Battlefield", *self.battlefield[1:3], self._pick_battlefield))
        for key, title, name, text, pick in fields:
            heading(canvas, title, (x, y))
            row_button(canvas, Hotspot(key, FRect(x, y + 20, width, 36), pick), name, link="Change")
            y += 72 + canvas.paragraph(
                "\n".join(canvas.lines(text, width, 12)[:6]), (x, y + 60), width, 12, theme.MUTED
            )
        heading(canvas, "Options", (x, y))
        area, options = FRect(x, y + 22, width, rect.bottom - y - 22), self.course.options
        lines = [_value_lines(canvas, option, width) for option in options]
        heights = [
            34 + canvas.height_of(option.text, width, 12) + 30 * len(values) * (not _is_short(option))
            for option, values in zip(options, lines, strict=True)
        ]
        y = self._scrolls[0].watch(canvas, "options", wide(area), sum(heights) + 8 * len(heights) - 8)
        with canvas.clipped(area):
            for option, values, height in zip(options, lines, heights, strict=True):
                self._draw_option(canvas, FRect(x, y, width, height), option, values)
                y += height + 8

    def _draw_option(self, canvas: Canvas, rect: FRect, option: Switch, lines: list[Sequence[str]]) -> None:
        chosen, short = self.charter.options[option.id], _is_short(option)
        canvas.text(
            option.name, (rect.x, rect.y + 13), 13.5, bold=True, anchor="midleft", room=rect.width - 130 * short
        )
        y = rect.y + 28 + canvas.paragraph(option.text, (rect.x, rect.y + 26), rect.width, 12, theme.MUTED)
        for number, values in enumerate(lines):
            row = (
                FRect(rect.right - 120, rect.y, 120, 25)
                if short
                else FRect(rect.x, y + 2 + 30 * number, rect.width, 26)
            )
            choice_row(canvas, option.id, row, values, chosen, partial(self._agree, option.id))

    def _draw_seats(self, canvas: Canvas, area: FRect) -> None:
        seats, parade, room = self.seats, len(self.seats) <= _FEW_SEATS, len(self.seats) < self.course.most_seats
        heights = [each.height(canvas, area.width, parade) for each in seats]
        y = self._scrolls[1].watch(canvas, "seats", wide(area), sum(heights) + 8 * len(seats) + 46 * room)
        with canvas.clipped(area):
            for number, (seat, height) in enumerate(zip(seats, heights, strict=True)):
                remove = partial(self._remove, number) if len(seats) > 2 else None
                seat.draw(canvas, FRect(area.x, y, area.width, height), number, parade, remove)
                y += height + 8
            if room:
                spot = Hotspot("add seat", FRect(area.x, y, area.width, 46), partial(self._add, VETERAN))
                canvas.button(
                    spot, "Add a player", f"Up to {self.course.most_seats}; they can join later, too", size=14
                )


def _is_short(option: Switch) -> bool:
    """Its values fit beside its name."""
    return len(option.values) == 2 and all(len(value) < 6 for value in option.values)


def _value_lines(canvas: Canvas, option: Switch, width: float) -> list[Sequence[str]]:
    need = sum(canvas.width_of(value, 12.5, True) + 22 for value in option.values)
    across = -(-len(option.values) // int(1 + need // width))
    return [option.values[first : first + across] for first in range(0, len(option.values), across)]
