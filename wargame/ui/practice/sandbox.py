"""The sandbox's first page: the mission, the table, and who fields what."""

from collections.abc import Callable
from functools import partial
from random import Random

import pygame
from pygame import FRect

from wargame.editions.base import OPEN_PLAY, Json, Stock
from wargame.editions.workshop import Row
from wargame.engine.players import HUMAN, VETERAN
from wargame.engine.sandbox import Sandbox
from wargame.engine.switches import PRACTICE, REFEREE
from wargame.errors import DataError
from wargame.files.library import library
from wargame.files.setups import fresh_seed
from wargame.ui import entries, theme
from wargame.ui.canvas import Action, Canvas, Hotspot
from wargame.ui.dialogs import Dialog, button_row, edition_row, frame
from wargame.ui.line_up import draw_players
from wargame.ui.mission_map import draw_map
from wargame.ui.picker import Entry, Picker
from wargame.ui.practice.arranging import ArrangingScreen
from wargame.ui.practice.forces import Force, KitDialog
from wargame.ui.practice.referees import referee_of
from wargame.ui.screen import Screen, Window
from wargame.ui.switches import draw_switch
from wargame.ui.widgets import Button, draw_foot, footer_of, heading, page_of, row_button

ABOUT = "No muster rule applies. On the next page you place the models, set their state, and pick where play starts."


class SandboxScreen(Screen):
    def __init__(self, window: Window, leave: Action) -> None:
        super().__init__(window)
        self.leave = leave
        self._open(window.edition)

    def _open(self, name: str) -> None:
        self.window.edition, self.shelves = name, library(name)
        shelves, edition = self.shelves, self.shelves.edition
        self.dialog: Dialog | None = None
        self.mission, self.players = shelves.missions[edition.default_mission], [HUMAN, VETERAN]
        self.battlefield = shelves.battlefield(edition.default_battlefield, 0)
        self.forces = [Force(name, faction) for faction in edition.default_teams]
        self.switches = {each.id: each.default for each in edition.switches}
        self.switches |= dict.fromkeys((OPEN_PLAY, REFEREE, PRACTICE), "on")
        self._arranged: tuple[Json, ArrangingScreen] | None = None

    def _setup(self) -> Json:
        shelves, edition, teams = self.shelves, self.shelves.edition, [force.team for force in self.forces]
        stock = Stock(list, shelves.faction_of, shelves.kindred)
        arranged = edition.arrange(self.mission, teams, self.switches, stock, Random(0))
        for force, role in zip(self.forces, arranged.roles, strict=True):
            if faults := edition.breaches(force.team, force.faction, self.mission, role, self.switches):
                raise DataError(f"{force.faction.name}: {' '.join(faults)}")
        parties = [each.id for each in edition.switches if each.brings_force and self.switches[each.id] != "off"]
        return {
            **{switch: shelves.third_party(switch, self.switches[switch]) for switch in parties},
            **arranged.setup,
            "edition": edition.id,
            "mission": arranged.mission,
            "switches": dict(self.switches),
            "battlefield": self.battlefield,
            "players": list(self.players),
            "sides": [{"faction": each.team.painted(each.faction), "team": each.team} for each in self.forces],
        }

    def _arrange(self) -> None:
        setup, edition = self._setup(), self.shelves.edition
        if not self._arranged or self._arranged[0] != setup:
            sandbox = Sandbox(referee_of(edition.id), edition.rules(setup), fresh_seed())
            self._arranged = setup, ArrangingScreen(self.window, sandbox, partial(self.window.show, self))
        self.window.show(self._arranged[1])

    def draw(self, canvas: Canvas) -> None:
        page = page_of(canvas)
        canvas.text("Sandbox", page.topleft, 26, bold=True)
        edition_row(canvas, (page.x + 170, page.y + 4), self.shelves.edition.id, self._pick_edition)
        scenario = FRect(page.x, page.y + 52, 320, page.height - 108)
        self._draw_scenario(canvas, scenario)
        width = (page.width - scenario.width) / 2
        for side in range(len(self.forces)):
            self._draw_side(
                canvas, FRect(scenario.right + 12 + side * width, scenario.y, width - 12, scenario.height), side
            )
        barred = "" if all(force.rows for force in self.forces) else "Each side needs at least one model."
        onward = Button("arrange", "Set up the table", None if barred else self._arrange, barred, True, pygame.K_RETURN)
        draw_foot(canvas, footer_of(page), self.leave, [onward], ABOUT)
        if self.dialog:
            self.dialog(canvas, partial(setattr, self, "dialog", None))

    def _pick_edition(self, name: str) -> None:
        if name != self.shelves.edition.id:
            self._open(name)

    def _pick(self, title: str, offered: list[Entry], take: Callable[[str], object]) -> None:
        def choose(key: str) -> None:
            take(key)
            self.dialog = None

        self.dialog = Picker(title, offered, choose).draw

    def _pick_mission(self) -> None:
        shelves = self.shelves
        self._pick("Mission", entries.missions(shelves), lambda key: setattr(self, "mission", shelves.missions[key]))

    def _pick_battlefield(self) -> None:
        def take(key: str) -> None:
            self.battlefield = self.shelves.battlefield(key, fresh_seed())

        self._pick("Battlefield", entries.battlefields(self.shelves), take)

    def _pick_faction(self, side: int) -> None:
        def take(key: str) -> None:
            self.forces[side] = Force(self.shelves.edition.id, key)

        self._pick("Faction", entries.factions(self.shelves), take)

    def _pick_list(self, side: int) -> None:
        def take(key: str) -> None:
            team = self.shelves.team(key)
            self.forces[side] = Force(self.shelves.edition.id, team.faction, team)

        self._pick("Start from a list", entries.every_team(self.shelves), take)

    def _equip(self, side: int, row: Row) -> None:
        self.dialog = KitDialog(self.forces[side], row).draw

    def _draw_scenario(self, canvas: Canvas, rect: FRect) -> None:
        canvas.box(rect, theme.BAR, 10)
        x, width, mission = rect.x + 16, rect.width - 32, self.mission
        heading(canvas, "Mission", (x, rect.y + 14))
        row_button(
            canvas,
            Hotspot("mission", FRect(x, rect.y + 36, width, 38), self._pick_mission),
            mission.name,
            link="Change",
        )
        text = "\n".join(canvas.lines(mission.text, width, 12.5)[:10])
        y = rect.y + 96 + canvas.paragraph(text, (x, rect.y + 80), width, 12.5, theme.MUTED)
        heading(canvas, "Battlefield", (x, y))
        row_button(
            canvas,
            Hotspot("battlefield", FRect(x, y + 22, width, 38), self._pick_battlefield),
            self.battlefield.name,
            link="Change",
        )
        room = FRect(x, y + 68, width, width * 0.75)
        draw_map(canvas, room, self.battlefield, (), ())
        canvas.text('{:g}" by {:g}"'.format(*self.battlefield.size), (x, room.bottom + 6), 12.5, theme.MUTED)
        rules = Hotspot(
            "rules", FRect(x, rect.bottom - 52, width, 36), partial(setattr, self, "dialog", self._draw_rules)
        )
        canvas.button(rules, "Optional rules")

    def _draw_rules(self, canvas: Canvas, close: Action) -> None:
        switches = [each for each in self.shelves.edition.switches if each.id != OPEN_PLAY and not each.rolls_mission]
        rect = frame(canvas, "Optional rules", (600, 134 + 36 * len(switches)), close)
        for place, switch in enumerate(switches):
            row = FRect(rect.x, rect.y + 36 * place, rect.width, 30)
            draw_switch(canvas, row, switch, self.switches[switch.id], partial(self.switches.__setitem__, switch.id))
        button_row(canvas, rect, [("close", "Done", close)])

    def _draw_side(self, canvas: Canvas, rect: FRect, side: int) -> None:
        force, roles, x, width = self.forces[side], self.mission.roles, rect.x + 16, rect.width - 32
        canvas.box(rect, theme.BAR, 10)
        title = roles[side] if side < len(roles) else f"Side {side + 1}"
        heading(canvas, title, (x, rect.y + 14), colour=theme.side_colour(side))
        summary = force.shop.summary(force.team) if force.rows else ""
        canvas.text(summary, (x + width, rect.y + 13), 12, theme.MUTED, anchor="topright")
        field = FRect(x, rect.y + 36, width - 146, 38)
        row_button(
            canvas,
            Hotspot(f"faction:{side}", field, partial(self._pick_faction, side)),
            force.faction.name,
            link="Change",
        )
        spot = Hotspot(f"list:{side}", FRect(field.right + 6, field.y, 140, 38), partial(self._pick_list, side))
        canvas.button(spot, "Start from a list")
        y = rect.y + 82
        y += 8 + draw_players(
            canvas, side, FRect(x, y, width, 0), self.players[side], partial(self.players.__setitem__, side)
        )
        force.draw_recruits(canvas, side, FRect(x, y, 196, rect.bottom - y - 12))
        force.draw_rows(
            canvas, side, FRect(x + 200, y + 4, width - 190, rect.bottom - y - 16), partial(self._equip, side)
        )
