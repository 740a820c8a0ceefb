"""Before a battle, the sides take turns to place the terrain."""

from dataclasses import replace
from functools import partial
from random import Random

import pygame
from pygame import FRect

from wargame.editions.tabletop import tabletop
from wargame.engine.battle import Battle
from wargame.engine.players import HUMAN
from wargame.errors import DataError
from wargame.files.battlefields import TableDraft
from wargame.files.library import library
from wargame.files.setups import Choices
from wargame.names import plural
from wargame.ui import theme
from wargame.ui.canvas import Action, Canvas
from wargame.ui.editor.board import Board, outline
from wargame.ui.editor.findings import Findings
from wargame.ui.editor.form import Form
from wargame.ui.editor.layout import draw_bottom, draw_top, lay_out
from wargame.ui.editor.palette import Palette, stamps_for
from wargame.ui.screen import Screen, Window
from wargame.ui.widgets import Button
from wargame.worlds.fitting import Group
from wargame.worlds.frames import name_of
from wargame.worlds.turns import Turns, why_not

PAUSE = 0.35
"""Seconds before the computer places a piece, so that each can be seen to arrive."""


class PlacingScreen(Screen):
    def __init__(self, window: Window, choices: Choices, seed: int, leave: Action) -> None:
        super().__init__(window)
        self.choices, self.seed, self.leave = choices, seed, leave
        self.tabletop, self._rng = tabletop(choices.edition), Random(f"terrain {seed}")
        rules, shelves = choices.rules(seed=seed), library(choices.edition)
        table, self.names = rules.setup.battlefield, rules.side_names[: len(choices.players)]
        mission = shelves.missions.get(choices.mission or shelves.edition.default_mission)
        self.order = self.tabletop.order(mission, choices.all_switches(), self.names, self._rng)
        self.turns = Turns(table, self.order.sides, self.tabletop.usual(table))
        stamps = {stamp.id: stamp for stamp in stamps_for(choices.edition) if self.tabletop.in_turns(stamp)}
        self._favourites = [stamps[key] for key in self.tabletop.favourites]
        self.people = [side for side, player in enumerate(choices.players) if player == HUMAN]
        self._left_to_computer: set[int] = set()
        self.board, self.form = Board(table), Form(self._attempt)
        self.palette = Palette(self.board, list(stamps.values()), self._put)
        self._refresh()

    def _refresh(self) -> None:
        self.board.show(self.turns.table)
        self.palette.drop()
        self.findings = Findings(self.board.camera.terrain, self.tabletop)
        self.refusal, self._waited, self._kept_as = "", 0.0, ""

    def _attempt(self, action: Action) -> None:
        try:
            action()
        except DataError as error:
            self.refusal = str(error)

    @property
    def person(self) -> int | None:
        """The side whose turn it is, if a person has to take it."""
        side = self.turns.side
        return side if side in self.people and side not in self._left_to_computer else None

    @property
    def restless(self) -> bool:
        return not self.findings.done or (self.turns.side is not None and self.person is None)

    def update(self, seconds: float) -> None:
        if self.turns.side is not None and self.person is None:
            self._waited += seconds
            if self._waited >= PAUSE:
                self.turns.take_turn(self._favourites, self.tabletop.lane, self._rng)
                self._refresh()
        elif not self.findings.done:
            self.findings.advance()

    def handle(self, event: pygame.Event) -> None:
        self.board.handle(self.window.canvas, event)
        self._attempt(partial(self.palette.handle, self.window.canvas, event))

    def _put(self, group: Group) -> None:
        self.turns.place(group)
        self._refresh()

    def _enough(self) -> None:
        self.turns.enough()
        self._refresh()

    def _leave_to_computer(self, side: int) -> None:
        self._left_to_computer.add(side)
        self.palette.drop()

    def _take_back(self, stage: int) -> None:
        self.turns.go_back_to(stage)
        self._left_to_computer.clear()
        self._refresh()

    def _keep(self) -> None:
        draft = TableDraft(self.choices.edition, self.turns.table)
        draft.save()
        self._kept_as, self.refusal = draft.path.name if draft.path else "", draft.unsaved

    def _start(self) -> None:
        switches = {**self.choices.all_switches(), **self.order.switches}
        rules = replace(self.choices, table=self.turns.table, switches=switches).rules(seed=self.seed)
        self.window.show_battle(Battle(rules, self.seed))

    def draw(self, canvas: Canvas) -> None:
        layout, board, stage = lay_out(canvas), self.board, self.turns.last_turn_of(self.people)
        undo = None if stage is None else partial(self._take_back, stage)
        keep = self._keep if self.turns.laid and not self._kept_as else None
        row = [
            Button("undo", "Undo", undo, "Takes back the last turn that a person took, and the computer's since."),
            Button("save", "Saved" if self._kept_as else "Save the table", keep, self._kept_as or "To play on again"),
        ]
        draw_top(canvas, layout.top, "Place the terrain", row)
        self.palette.draw(canvas, layout.palette, usable=self.person is not None)
        with self.form.on(canvas, layout.form):
            self._draw_form(self.form)
        brush = board.draw(canvas, layout.table)
        board.draw_floors(canvas)
        refusal = self.refusal
        with canvas.clipped(layout.table):
            for side, group in {each.side: each.group for each in self.turns.laid}.items():
                outline(brush, group[0], theme.side_colour(side))
            if ghost := self.palette.ghost(canvas):
                refusal = why_not(board.table, ghost) or ""
                board.draw_ghost(brush, ghost, theme.TONES["bad" if refusal else "good"])
        self._draw_bottom(canvas, layout.bottom, refusal)

    def _draw_form(self, form: Form) -> None:
        turns = self.turns
        form.heading("How it goes")
        form.words(self.tabletop.custom, theme.TEXT)
        form.words(self.order.text)
        form.heading(f"{plural(len(turns.laid), 'piece')} placed")
        form.words(f"About {turns.usual} make a good table. There are {turns.most - len(turns.laid)} left in the box.")
        for side in self.order.sides:
            own = [each.group[0] for each in turns.laid if each.side == side]
            last = f" The last: {name_of(own[-1])}." if own else ""
            form.words(self.names[side], theme.side_colour(side), True)
            form.words(f"{plural(len(own), 'piece')}{', and no more' * (side not in turns.waiting)}.{last}")
        self.palette.draw_form(form)
        if turns.laid and (turns.side is None or self.person is not None):
            self.findings.draw(form)

    def _draw_bottom(self, canvas: Canvas, rect: FRect, refusal: str) -> None:
        side, person = self.turns.side, self.person
        row = [Button("back", "Back", self.leave, "To the set-up. The terrain is cleared away.")]
        if side is None:
            lead, advice = "The terrain is placed", "Start the battle, or undo to place more."
        elif person is None:
            lead, advice = f"{self.names[side]}: the computer is placing a piece", ""
        else:
            held = self.palette.held
            lead = f"{self.names[side]}: " + (
                f"place the {held.name.lower()}" if held else "take a piece from the palette"
            )
            advice = "Click the table to put it down. R turns it." if held else "Or say that you have placed enough."
            row.append(Button("auto", "Place mine for me", partial(self._leave_to_computer, person)))
            row.append(Button("enough", "That is enough", self._enough, "You place no more. The others may go on."))
        barred = "Not until every side has had enough." * (side is not None)
        row.append(Button("start", "Start the battle", None if barred else self._start, barred, True, pygame.K_RETURN))
        colour = theme.TONES["bad"] if refusal else theme.side_colour(side)
        draw_bottom(canvas, rect, refusal or lead, colour, advice, row)
