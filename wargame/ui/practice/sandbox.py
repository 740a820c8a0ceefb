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
from wargame.ui import theme
from wargame.ui.canvas import Action, Canvas, Hotspot
from wargame.ui.dialogs import button_row, choice_row, edition_row, frame
from wargame.ui.line_up import draw_players
from wargame.ui.mission_map import draw_map
from wargame.ui.picker import Entry, Picker
from wargame.ui.practice.arranging import ArrangingScreen
from wargame.ui.practice.forces import Force, KitDialog
from wargame.ui.practice.referees import referee_of
from wargame.ui.rosters.shelf import every_team
from wargame.ui.rosters.widgets import Button, buttons, footer_of, heading, page_of
from wargame.ui.screen import Screen, Window

ABOUT = "No muster rule applies. On the next page you place the models, set their state, and pick where play starts."


class SandboxScreen(Screen):
    def __init__(self, window: Window, leave: Action) -> None:
        super().__init__(window)
        self.leave = leave
        self._open(window.edition)

    def _open(self, name: str) -> None:
        self.window.edition, self.shelves = name, library(name)
        shelves, edition = self.shelves, self.shelves.edition
        self.dialog: Callable[[Canvas, Action], object] | None = None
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
        footer = footer_of(page)
        row = [
            Button("back", "Back", self.leave, key=pygame.K_ESCAPE),
            Button("arrange", "Set up the table", None if barred else self._arrange, barred, True, pygame.K_RETURN),
        ]
        room = buttons(canvas, footer, row) - footer.x - 16
        canvas.text(ABOUT, footer.midleft, 13, theme.MUTED, anchor="midleft", room=room)
        if self.dialog:
            self.dialog(canvas, partial(setattr, self, "dialog", None))

    def _pick_edition(self, name: str) -> None:
        if name != self.shelves.edition.id:
            self._open(name)

    def _field(self, canvas: Canvas, name: str, rect: FRect, label: str, action: Action) -> None:
        hovered = canvas.spot(Hotspot(name, rect, action))
        canvas.box(rect, theme.HOVER if hovered else theme.CARD, 6)
        canvas.text(label, (rect.x + 12, rect.centery), 15, bold=True, anchor="midleft", room=rect.width - 76)
        canvas.text("Change", (rect.right - 12, rect.centery), 12, theme.LINK, anchor="midright")

    def _pick(self, title: str, entries: list[Entry], take: Callable[[str], object]) -> None:
        def choose(key: str) -> None:
            take(key)
            self.dialog = None

        self.dialog = Picker(title, entries, choose).draw

    def _pick_mission(self) -> None:
        missions = self.shelves.missions
        entries = [Entry(key, each.name, each.text) for key, each in missions.items()]
        self._pick("Mission", entries, lambda key: setattr(self, "mission", missions[key]))

    def _pick_battlefield(self) -> None:
        shelves = self.shelves
        entries = [Entry(key, each.name, each.text) for key, each in shelves.battlefields.items()]
        entries += [Entry(key, f"{each.name} (generated)", each.text) for key, each in shelves.generators.items()]
        self._pick(
            "Battlefield", entries, lambda key: setattr(self, "battlefield", shelves.battlefield(key, fresh_seed()))
        )

    def _pick_faction(self, side: int) -> None:
        def take(key: str) -> None:
            self.forces[side] = Force(self.shelves.edition.id, key)

        entries = [Entry(key, each.name, "", colours=each.colours) for key, each in self.shelves.factions.items()]
        self._pick("Faction", entries, take)

    def _pick_list(self, side: int) -> None:
        def take(key: str) -> None:
            team = self.shelves.team(key)
            self.forces[side] = Force(self.shelves.edition.id, team.faction, team)

        self._pick("Start from a list", every_team(self.shelves), take)

    def _equip(self, side: int, row: Row) -> None:
        self.dialog = KitDialog(self.forces[side], row).draw

    def _draw_scenario(self, canvas: Canvas, rect: FRect) -> None:
        canvas.box(rect, theme.BAR, 10)
        x, width, mission = rect.x + 16, rect.width - 32, self.mission
        heading(canvas, "Mission", (x, rect.y + 14))
        self._field(canvas, "mission", FRect(x, rect.y + 36, width, 38), mission.name, self._pick_mission)
        text = "\n".join(canvas.lines(mission.text, width, 12.5)[:10])
        y = rect.y + 96 + canvas.paragraph(text, (x, rect.y + 80), width, 12.5, theme.MUTED)
        heading(canvas, "Battlefield", (x, y))
        self._field(canvas, "battlefield", FRect(x, y + 22, width, 38), self.battlefield.name, self._pick_battlefield)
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
            canvas.spot(Hotspot(f"about:{switch.id}", row, tip=f"{switch.name}\n{switch.text}"))
            canvas.text(switch.name, row.midleft, 14, anchor="midleft", room=200)
            room, pick = FRect(row.x + 210, row.y, row.width - 210, 30), partial(self.switches.__setitem__, switch.id)
            choice_row(canvas, switch.id, room, switch.values, self.switches[switch.id], pick)
        button_row(canvas, rect, [("close", "Done", close)])

    def _draw_side(self, canvas: Canvas, rect: FRect, side: int) -> None:
        force, roles, x, width = self.forces[side], self.mission.roles, rect.x + 16, rect.width - 32
        canvas.box(rect, theme.BAR, 10)
        title = roles[side] if side < len(roles) else f"Side {side + 1}"
        canvas.text(title.upper(), (x, rect.y + 14), 11, theme.side_colour(side), True)
        summary = force.shop.summary(force.team) if force.rows else ""
        canvas.text(summary, (x + width, rect.y + 13), 12, theme.MUTED, anchor="topright")
        field = FRect(x, rect.y + 36, width - 146, 38)
        self._field(canvas, f"faction:{side}", field, force.faction.name, partial(self._pick_faction, side))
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
