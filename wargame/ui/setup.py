"""The set-up screen: mission, battlefield, and who leads which team."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from wargame.editions.base import OPEN_PLAY
from wargame.editions.tabletop import tabletop
from wargame.engine.battle import Battle
from wargame.engine.players import HUMAN, VETERAN
from wargame.engine.scene import Scene
from wargame.errors import DataError
from wargame.files.drafts import Draft
from wargame.files.library import as_path, library
from wargame.files.setups import Choices, fresh_seed
from wargame.names import plural
from wargame.table.battlefield import Battlefield
from wargame.ui import entries, theme
from wargame.ui.canvas import Action, Canvas, Hotspot, Scroll
from wargame.ui.dialogs import Dialog, edition_row
from wargame.ui.editor.placing import PlacingScreen
from wargame.ui.line_up import describe, draw_faults, draw_models, draw_players, line_up
from wargame.ui.mission_map import draw_map
from wargame.ui.picker import Entry, Picker
from wargame.ui.rosters.builder import BuilderScreen
from wargame.ui.rosters.shelf import RostersScreen
from wargame.ui.rosters.team_pick import TeamPick
from wargame.ui.screen import Screen, Window
from wargame.ui.switches import draw_switch
from wargame.ui.widgets import Button, buttons, draw_foot, footer_of, heading, page_of, row_button

SWITCH = 31
_KEY = 40
"""Room under the map for the key to its zones."""
BY_TURNS = Entry(
    "(by turns)", "Place the terrain yourselves", "On a bare table, the sides take turns to place a piece."
)
"""Its key is one that no file's id can be."""
UNSETTLED = " Who takes which zone is settled as the battle starts."
ROLLED = (
    "The mission and the attacker are rolled as the battle starts, so it may well be another. "
    "Picking one here only asks for its kind of scenario."
)


def _swapped(values: Sequence[str], side: int, value: str) -> list[str]:
    return [value if place == side else old for place, old in enumerate(values)]


class SetupScreen(Screen):
    offers_files = True

    def __init__(
        self, window: Window, roster: Path | None = None, table: Battlefield | None = None, leave: Action | None = None
    ) -> None:
        super().__init__(window)
        self._leave = leave or window.show_menu
        self.shelves = library(window.edition)
        edition = self.shelves.edition
        self._usual_teams = [self.shelves.factions[faction].team for faction in edition.default_teams]
        self.dialog: Dialog | None = None
        self._more_than_two = any(mission.most_players > 2 for _, mission in self.shelves.missions.items())
        self._scrolls = [(Scroll(), Scroll()) for _ in theme.SIDES]
        teams = self._against(roster) if roster else self._usual_teams
        usual = Choices(edition.id, edition.default_mission, teams, (HUMAN, VETERAN), edition.default_battlefield)
        self._change(replace(usual, table=table))

    def _against(self, roster: Path) -> list[str]:
        """The roster, and the usual opponent's team that is nearest to it in points."""
        shelves = self.shelves

        def points(key: str) -> int:
            return shelves.edition.muster(team := shelves.team(key), shelves.faction_of(team)).points

        own, usual = points(str(roster)), self._usual_teams[1]
        kin = filter(None, map(shelves.teams.key_of, shelves.kindred(shelves.teams[usual])))
        return [str(roster), min([usual, *kin], key=lambda key: abs(points(key) - own))]

    def _change(self, choices: Choices) -> None:
        """An illegal team is shown with its faults. Any other fault raises an error, and changes nothing."""
        shelves, edition, chosen = self.shelves, self.shelves.edition, choices.all_switches()
        rolling = {each.id for each in edition.switches if each.rolls_mission and chosen[each.id] != each.default}
        # What the dice will give is not known yet, so the teams are shown as they play the usual mission.
        rest = {switch: value for switch, value in chosen.items() if switch not in rolling}
        shown = replace(choices, mission=edition.default_mission, switches=rest) if rolling else choices
        self.rules, _, _, self.faults, self.picks = shown.prepared()
        self.choices, self.dialog, self.rolled = choices, None, bool(rolling)
        listed = [pick.team if pick else shelves.team(key) for key, pick in zip(choices.teams, self.picks, strict=True)]
        self._scene = Scene(self.rules, self.rules.first_state())
        self.factions = list(map(shelves.faction_of, listed))
        self.line_ups = [
            line_up(self._scene, side, team, edition.muster(team, self.factions[side]), team != listed[side])
            for side, team in enumerate(edition.fielded(self.rules, listed))
        ]
        mission = shelves.missions[choices.mission or ""]
        self.roles = () if rolling else mission.roles
        self.zones = () if rolling else tuple(edition.sketch(mission, self.rules.setup.battlefield))

    def _unpicked(self, side: int) -> Choices:
        return replace(self.choices, picks={n: places for n, places in self.choices.picks.items() if n != side})

    def _come_back(self, side: int = 0, roster: Path | None = None) -> None:
        """From the rosters, any of which may have been changed, emptied or deleted."""
        if self.window.edition != self.choices.edition:
            self.window.show_setup(roster)
            return
        self.shelves = library(self.choices.edition)
        teams = [self._usual_teams[n % 2] for n in range(len(self.choices.teams))]
        for place, wanted in [*enumerate(self.choices.teams), *([(side, str(roster))] if roster else [])]:
            with suppress(DataError):
                self.shelves.team(wanted)
                teams[place] = wanted
        try:
            self._change(replace(self.choices, teams=teams, picks={}))
        except DataError:
            # A homebrew mission or table has gone meanwhile.
            self.window.show_setup(roster)
        else:
            self.window.show(self)

    def _show_rosters(self) -> None:
        self.window.show(RostersScreen(self.window, self._come_back, partial(self._come_back, 0)))

    def _edit(self, side: int) -> None:
        """A ready-made team is copied first."""
        edition, path = self.choices.edition, as_path(self.choices.teams[side])
        draft = Draft.open(edition, path) if path else Draft.copy_of(edition, self.line_ups[side].team)
        if draft.shop.follows_mission and not self.rolled:
            draft.check_for(self.choices.mission or "", side)
        back = partial(self._come_back, side)
        self.window.show(BuilderScreen(self.window, draft, back, back))

    def _with(self, mission: str, teams: Sequence[str], players: Sequence[str]) -> Choices:
        """As many sides as the mission takes, on a table that suits their number."""
        edition, count = self.shelves.edition, min(len(teams), self.shelves.missions[mission].most_players)
        battlefield = self.choices.battlefield
        if (count > 2) != (len(self.choices.teams) > 2):
            battlefield = edition.large_battlefield if count > 2 else edition.default_battlefield
        return replace(
            self.choices,
            mission=mission,
            teams=teams[:count],
            players=players[:count],
            battlefield=battlefield,
            picks={},
        )

    def _pick_edition(self, edition: str) -> None:
        if edition != self.choices.edition:
            self.window.edition = edition
            self.window.show_setup()

    def _add_side(self) -> None:
        choices = self.choices
        team = next(key for key in self.shelves.teams.ids() if key not in choices.teams)
        self._change(self._with(choices.mission or "", [*choices.teams, team], [*choices.players, VETERAN]))

    def _drop_side(self, side: int) -> None:
        teams, players = (
            [each for n, each in enumerate(row) if n != side] for row in (self.choices.teams, self.choices.players)
        )
        self._change(self._with(self.choices.mission or "", teams, players))

    def _swap_sides(self) -> None:
        choices = self.choices
        self._change(replace(choices, teams=choices.teams[::-1], players=choices.players[::-1], picks={}))

    def _switch(self, switch: str, value: str) -> None:
        self._change(replace(self.choices, switches={**self.choices.switches, switch: value}))

    def draw(self, canvas: Canvas) -> None:
        page = page_of(canvas)
        canvas.text("New battle", page.topleft, 26, bold=True)
        edition_row(canvas, (page.x + 170, page.y + 4), self.choices.edition, self._pick_edition)
        scenario = FRect(page.x, page.y + 52, 420, page.height - 108)
        teams = FRect(page.x + 432, scenario.y, page.width - 432, scenario.height)
        sides, height = len(self.choices.teams), 44 + SWITCH * -(-len(self.shelves.edition.switches) // 2)
        self._draw_scenario(canvas, scenario)
        canvas.box(panel := FRect(teams.x, teams.bottom - height, teams.width, height), theme.BAR, 10)
        self._draw_switches(canvas, panel.inflate(-32, -28))
        teams.height -= height + 12
        width = (teams.width + 12) / sides
        for side in range(sides):
            self._draw_side(canvas, FRect(teams.x + side * width, teams.y, width - 12, teams.height), side)
        self._draw_side_buttons(canvas, FRect(page.right - 320, page.y + 4, 156, 34))
        barred = "A team is not legal. Change it, or make the battle open play." * any(self.faults)
        start = "Place the terrain" if self.choices.by_turns else "Start the battle"
        row = [
            Button("rosters", "Your rosters", self._show_rosters, "Build or import a list of your own"),
            Button("start", start, None if barred else self._start, barred, True, pygame.K_RETURN),
        ]
        draw_foot(canvas, footer_of(page), self._leave, row)
        if self.dialog:
            self.dialog(canvas, partial(setattr, self, "dialog", None))

    def _draw_side_buttons(self, canvas: Canvas, rect: FRect) -> None:
        mission, sides = self.shelves.missions[self.choices.mission or ""], len(self.choices.teams)
        if self.roles:
            canvas.button(
                Hotspot("swap", rect.move(0 if self._more_than_two else 164, 0), self._swap_sides), "Swap roles"
            )
        if not self._more_than_two:
            return
        room = sides < mission.most_players
        tip = "" if room else f"{mission.name} is for at most {mission.most_players} players."
        canvas.button(Hotspot("add side", rect.move(164, 0), self._add_side if room else None, tip), "Add a player")

    def _draw_switches(self, canvas: Canvas, rect: FRect) -> None:
        chosen, width = self.choices.all_switches(), rect.width / 2 - 12
        heading(canvas, "Optional rules", rect.topleft)
        for place, switch in enumerate(self.shelves.edition.switches):
            row = FRect(rect.x + (width + 24) * (place % 2), rect.y + 20 + SWITCH * (place // 2), width, 27)
            draw_switch(canvas, row, switch, chosen[switch.id], partial(self._switch, switch.id))

    def _start(self) -> None:
        """Now that the mission is known, each person with a command roster picks a team."""
        choices, seed = self.choices, fresh_seed()

        def picked(choices: Choices) -> None:
            self._change(choices)
            if not any(self.faults):
                self._start()

        for side, pick in enumerate(self.picks):
            if pick and choices.players[side] == HUMAN and side not in choices.picks:
                self.dialog = TeamPick(choices, side, picked, "Start the battle").draw
                return
        if choices.by_turns:
            self.window.show(PlacingScreen(self.window, choices, seed, partial(self.window.show, self)))
        else:
            self.window.show_battle(Battle(choices.rules(seed=seed) if self.rolled else self.rules, seed))

    def _pick(self, title: str, offered: list[Entry], choose: Callable[[str], Choices], chosen: str | None) -> None:
        self.dialog = Picker(title, offered, lambda key: self._change(choose(key)), chosen).draw

    def _draw_scenario(self, canvas: Canvas, rect: FRect) -> None:
        shelves, choices = self.shelves, self.choices
        canvas.box(rect, theme.BAR, 10)
        x, width = rect.x + 16, rect.width - 32
        mission, battlefield = shelves.missions.get(choices.mission or ""), self.rules.setup.battlefield

        def pick_mission() -> None:
            self._pick(
                "Mission",
                entries.missions(shelves),
                lambda key: self._with(key, choices.teams, choices.players),
                choices.mission,
            )

        def pick_battlefield() -> None:
            chosen = BY_TURNS.key if choices.by_turns else (choices.battlefield or "").partition(":")[0]
            self._pick(
                "Battlefield", [BY_TURNS, *entries.battlefields(shelves)], on_table, None if choices.table else chosen
            )

        def on_table(key: str) -> Choices:
            if key == BY_TURNS.key:
                return replace(choices, battlefield=None, table=None, by_turns=True)
            named = f"{key}:{fresh_seed() % 10**5}" if shelves.generator_in(key) else key
            return replace(choices, battlefield=named, table=None, by_turns=False)

        heading(canvas, "Mission", (x, rect.y + 14))
        name, text = (f"Rolled: one like {mission.name}", ROLLED) if self.rolled else (mission.name, mission.text)
        row_button(canvas, Hotspot("mission", FRect(x, rect.y + 36, width, 38), pick_mission), name, link="Change")
        y = rect.y + 94 + max(64, canvas.paragraph(text, (x, rect.y + 80), width, 12.5, theme.MUTED))
        heading(canvas, "Battlefield", (x, y))
        name, text = (
            (BY_TURNS.name, tabletop(choices.edition).custom)
            if choices.by_turns
            else (battlefield.name, battlefield.text)
        )
        row_button(canvas, Hotspot("battlefield", FRect(x, y + 20, width, 38), pick_battlefield), name, link="Change")
        if rolled := shelves.generator_in(choices.battlefield or ""):
            again = Hotspot(
                "roll table", FRect(x + width - 130, y - 7, 130, 23), lambda: self._change(on_table(rolled[0]))
            )
            canvas.button(again, "Roll another table", size=11)
        words = '{:g}" by {:g}". '.format(*battlefield.size) + text + UNSETTLED * bool(self.zones and not self.roles)
        words = "\n".join(canvas.lines(words, width, 12.5)[:6])
        needed = width * battlefield.size[1] / battlefield.size[0] + 8 + _KEY * bool(self.zones)
        room = FRect(x, y + 66, width, min(needed, rect.bottom - y - 86 - canvas.height_of(words, width, 12.5)))
        draw_map(canvas, room, battlefield, self.zones, self.roles)
        canvas.paragraph(words, (x, room.bottom + 6), width, 12.5, theme.MUTED)

    def _pick_team(self, side: int) -> None:
        def choose(key: str) -> Choices:
            return replace(self._unpicked(side), teams=_swapped(self.choices.teams, side, key))

        self._pick("Choose a force", entries.every_team(self.shelves), choose, self.choices.teams[side])

    def _pick_player(self, side: int, player: str) -> None:
        self._change(replace(self._unpicked(side), players=_swapped(self.choices.players, side, player)))

    def _pick_from_roster(self, side: int) -> None:
        self.dialog = TeamPick(self.choices, side, self._change).draw

    def _draw_side(self, canvas: Canvas, rect: FRect, side: int) -> None:
        choices, shown, human = self.choices, self.line_ups[side], self.choices.players[side] == HUMAN
        canvas.box(rect, theme.BAR, 10)
        x, width = rect.x + 12, rect.width - 24
        title = self.roles[side] if side < len(self.roles) else f"Side {side + 1}"
        heading(canvas, title, (x, rect.y + 14), colour=theme.side_colour(side))
        tip = "" if as_path(choices.teams[side]) else "Your changes are saved as a roster of your own"
        row = [Button(f"edit:{side}", "Edit", partial(self._edit, side), tip)]
        row += [Button(f"drop:{side}", "Remove", partial(self._drop_side, side))] * (len(choices.teams) > 2)
        buttons(canvas, FRect(x, rect.y + 8, width, 22), row, 11, 48)
        faction = self.factions[side]
        name = faction.name if width > 300 else faction.short_name
        row_button(
            canvas,
            Hotspot(f"team:{side}", FRect(x, rect.y + 36, width, 38), partial(self._pick_team, side)),
            name,
            link="Change",
        )
        y = rect.y + 82
        y += 6 + draw_players(
            canvas, side, FRect(x, y, width, 0), choices.players[side], partial(self._pick_player, side)
        )
        canvas.text(shown.team.name, (x, y), 14, bold=True, room=width)
        canvas.text(
            f"{plural(shown.size, 'model')}, {shown.points:,} points", (x, y + 20), 12.5, theme.MUTED, room=width
        )
        note = "Adapted to the units that this mission allows." if shown.adapted else ""
        if self.rolled:
            note = "A ready-made list is adapted to the mission that is rolled." * (not as_path(choices.teams[side]))
        if self.picks[side] and not human:
            note = "The computer picks from the command roster."
        y += 44 + canvas.paragraph(note, (x, y + 39), width, 12.5, theme.GOLD)
        if self.picks[side] and human:
            spot = Hotspot(f"pick team:{side}", FRect(x, y, width, 30), partial(self._pick_from_roster, side))
            canvas.button(spot, "Pick from the command roster" if width > 220 else "Pick the team")
            y += 36
        area, (models, faults) = FRect(x, y, width, rect.bottom - y - 10), self._scrolls[side]
        if self.faults[side]:
            lift = partial(self._switch, OPEN_PLAY, "on") if choices.all_switches().get(OPEN_PLAY) == "off" else None
            area.height = draw_faults(canvas, side, area, faults, self.faults[side], lift) - y - 6
        area.width += 10
        if model := draw_models(canvas, side, area, models, self.rules, shown.rows):
            canvas.tip = describe(self._scene, model)
