"""The set-up screen: mission, battlefield, and who leads which team."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import pygame
from pygame import FRect

from wargame.editions.base import Muster, Team
from wargame.engine.battle import Battle
from wargame.engine.display import Blurb
from wargame.engine.players import HUMAN, PLAYERS, VETERAN
from wargame.engine.rules import Rules
from wargame.engine.scene import Scene
from wargame.engine.state import Model
from wargame.files.library import library
from wargame.files.setups import Choices, fresh_seed
from wargame.names import plural
from wargame.ui import theme
from wargame.ui.art.figures import portrait
from wargame.ui.canvas import LAYOUT, Canvas, Hotspot, Scroll
from wargame.ui.dialogs import button_row, choice_row, edition_row, frame
from wargame.ui.mission_map import draw_map
from wargame.ui.screen import Screen, Window

Entry = tuple[str, str, str]
"""An id, a name and a line about it."""
FEW_SWITCHES = 5
"""So many fit under the battlefield. More get a panel of their own, under the teams."""
SWITCH = 31
ROLLED = (
    "The mission and the attacker are rolled as the battle starts, so it may well be another. "
    "Picking one here only asks for its kind of scenario."
)


class LineUp(NamedTuple):
    """A team as it will play."""

    team: Team
    points: int
    size: int
    rows: list[tuple[Model, Blurb]]
    """Each squad's leader or else each model, with what to say about it."""
    adapted: bool


def _line_up(scene: Scene[Rules], side: int, team: Team, muster: Muster, adapted: bool) -> LineUp:
    models = scene.state.models
    if squads := [each for each in scene.rules.squads(scene, side) if each.listed]:
        rows = [
            (models[each.models[0]], Blurb(each.name, f"{each.role} · {plural(len(each.models), 'model')}"))
            for each in squads
        ]
        return LineUp(team, muster.points, sum(len(each.models) for each in squads), rows, adapted)
    rows = list(zip((model for model in models if model.side == side), muster.models, strict=True))
    return LineUp(team, muster.points, len(rows), rows, adapted)


class SetupScreen(Screen):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.shelves = library(window.edition)
        edition = self.shelves.edition
        teams = [self.shelves.factions[faction].team for faction in edition.default_teams]
        self.picker: tuple[str, list[Entry], Callable[[str], object]] | None = None
        self._picker_scroll = Scroll()
        self._more_than_two = any(mission.most_players > 2 for _, mission in self.shelves.missions.items())
        self._team_scrolls = [Scroll() for _ in theme.SIDES]
        self._change(Choices(edition.id, edition.default_mission, teams, (HUMAN, VETERAN), edition.default_battlefield))

    def _change(self, choices: Choices) -> None:
        """Choices that cannot be played raise an error, which the window shows, and change nothing."""
        shelves, edition, chosen = self.shelves, self.shelves.edition, choices.all_switches()
        rolling = {each.id for each in edition.switches if each.rolls_mission and chosen[each.id] != each.default}
        # What the dice will give is not known yet, so the teams are shown as they play the usual mission.
        rest = {switch: value for switch, value in chosen.items() if switch not in rolling}
        self.rules = (replace(choices, mission=edition.default_mission, switches=rest) if rolling else choices).rules()
        self.choices, self.picker, self.rolled = choices, None, bool(rolling)
        listed, scene = [shelves.team(team) for team in choices.teams], Scene(self.rules, self.rules.first_state())
        self.line_ups = [
            _line_up(scene, side, team, edition.muster(team, shelves.faction_of(team)), team != listed[side])
            for side, team in enumerate(edition.fielded(self.rules, listed))
        ]
        mission = shelves.missions[choices.mission or ""]
        self.roles = () if rolling else mission.roles
        self.zones = () if rolling else tuple(edition.sketch(mission, self.rules.setup.battlefield))

    def _with(self, mission: str, teams: Sequence[str], players: Sequence[str]) -> Choices:
        """As many sides as the mission takes, on a table that suits their number."""
        edition, count = self.shelves.edition, min(len(teams), self.shelves.missions[mission].most_players)
        battlefield = self.choices.battlefield
        if (count > 2) != (len(self.choices.teams) > 2):
            battlefield = edition.large_battlefield if count > 2 else edition.default_battlefield
        return replace(
            self.choices, mission=mission, teams=teams[:count], players=players[:count], battlefield=battlefield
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
        self._change(replace(self.choices, teams=self.choices.teams[::-1], players=self.choices.players[::-1]))

    def _switch(self, switch: str, value: str) -> None:
        self._change(replace(self.choices, switches={**self.choices.switches, switch: value}))

    def draw(self, canvas: Canvas) -> None:
        canvas.box(canvas.area, theme.BACKDROP)
        page = FRect((0, 0), LAYOUT).inflate(-64, -48)
        page.center = canvas.area.center
        canvas.text("New battle", page.topleft, 26, bold=True)
        edition_row(canvas, (page.x + 170, page.y + 4), self.choices.edition, self._pick_edition)
        scenario = FRect(page.x, page.y + 52, 420, page.height - 108)
        teams = FRect(page.x + 432, scenario.y, page.width - 432, scenario.height)
        switches, sides = len(self.shelves.edition.switches), len(self.choices.teams)
        self._draw_scenario(canvas, scenario, 0 if 0 < switches <= FEW_SWITCHES else 150)
        if switches > FEW_SWITCHES:
            height = 44 + SWITCH * -(-switches // 2)
            panel = FRect(teams.x, teams.bottom - height, teams.width, height)
            teams.height -= height + 12
            canvas.box(panel, theme.BAR, 10)
            self._draw_switches(canvas, panel.inflate(-32, -28), 2)
        elif switches:
            self._draw_switches(canvas, FRect(scenario.x + 16, scenario.y + 474, scenario.width - 32, 0), 1)
        width = (teams.width + 12) / sides
        for side in range(sides):
            self._draw_side(canvas, FRect(teams.x + side * width, teams.y, width - 12, teams.height), side)
        self._draw_side_buttons(canvas, FRect(page.right - 320, page.y + 4, 156, 34))
        canvas.spot(Hotspot("escape", FRect(), self.window.show_menu, key=pygame.K_ESCAPE))
        button_row(canvas, page, [("back", "Back", self.window.show_menu), ("start", "Start the battle", self._start)])
        if self.picker:
            self._draw_picker(canvas, *self.picker)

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

    def _draw_switches(self, canvas: Canvas, rect: FRect, columns: int) -> None:
        chosen, width = self.choices.all_switches(), (rect.width + 24) / columns - 24
        canvas.text("OPTIONAL RULES", rect.topleft, 11, theme.MUTED, True)
        for place, switch in enumerate(self.shelves.edition.switches):
            row = FRect(rect.x + (width + 24) * (place % columns), rect.y + 20 + SWITCH * (place // columns), width, 27)
            canvas.spot(Hotspot(f"about:{switch.id}", row, tip=f"{switch.name}\n{switch.text}"))
            canvas.text(switch.name, row.midleft, 13, anchor="midleft", room=152)
            buttons = FRect(row.x + 158, row.y, row.width - 158, row.height)
            choice_row(canvas, switch.id, buttons, switch.values, chosen[switch.id], partial(self._switch, switch.id))

    def _start(self) -> None:
        seed = fresh_seed()
        self.window.show_battle(Battle(self.choices.rules(seed=seed) if self.rolled else self.rules, seed))

    def _field(self, canvas: Canvas, name: str, rect: FRect, label: str, picker: Callable[[], object]) -> None:
        hovered = canvas.spot(Hotspot(name, rect, picker))
        canvas.box(rect, theme.HOVER if hovered else theme.CARD, 6)
        canvas.text(label, (rect.x + 12, rect.centery), 15, bold=True, anchor="midleft", room=rect.width - 76)
        canvas.text("Change", (rect.right - 12, rect.centery), 12, theme.LINK, anchor="midright")

    def _pick(self, title: str, entries: list[Entry], choose: Callable[[str], Choices]) -> None:
        self.picker = (title, entries, lambda key: self._change(choose(key)))

    def _draw_scenario(self, canvas: Canvas, rect: FRect, spare: float) -> None:
        """`spare` is the room that no switch needs, which goes to the picture."""
        shelves, choices = self.shelves, self.choices
        canvas.box(rect, theme.BAR, 10)
        x, width = rect.x + 16, rect.width - 32
        mission, battlefield = shelves.missions.get(choices.mission or ""), self.rules.setup.battlefield

        def pick_mission() -> None:
            entries = [(key, found.name, found.text) for key, found in shelves.missions.items()]
            self._pick("Mission", entries, lambda key: self._with(key, choices.teams, choices.players))

        def pick_battlefield() -> None:
            entries = [(key, found.name, found.text) for key, found in shelves.battlefields.items()]
            entries += [(key, f"{found.name} (generated)", found.text) for key, found in shelves.generators.items()]
            self._pick("Battlefield", entries, on_table)

        def on_table(key: str) -> Choices:
            return replace(choices, battlefield=f"{key}:{fresh_seed() % 10**5}" if shelves.generator_in(key) else key)

        canvas.text("MISSION", (x, rect.y + 14), 11, theme.MUTED, True)
        name, text = (f"Rolled: one like {mission.name}", ROLLED) if self.rolled else (mission.name, mission.text)
        self._field(canvas, "mission", FRect(x, rect.y + 36, width, 38), name, pick_mission)
        y = rect.y + 94 + max(64, canvas.paragraph(text, (x, rect.y + 80), width, 12.5, theme.MUTED))
        canvas.text("BATTLEFIELD", (x, y), 11, theme.MUTED, True)
        self._field(canvas, "battlefield", FRect(x, y + 20, width, 38), battlefield.name, pick_battlefield)
        if rolled := shelves.generator_in(choices.battlefield or ""):
            again = Hotspot(
                "roll table", FRect(x + width - 130, y - 7, 130, 23), lambda: self._change(on_table(rolled[0]))
            )
            canvas.button(again, "Roll another table", size=11)
        room = FRect(x, y + 66, width, rect.y + 424 + spare - y - 66)
        draw_map(canvas, room, battlefield, self.zones, self.roles)
        size = '{:g}" by {:g}". '.format(*battlefield.size)
        canvas.paragraph(size + battlefield.text, (x, room.bottom + 6), width, 12.5, theme.MUTED)

    def _draw_side(self, canvas: Canvas, rect: FRect, side: int) -> None:
        shelves, choices = self.shelves, self.choices
        team, points, size, rows, adapted = self.line_ups[side]
        canvas.box(rect, theme.BAR, 10)
        x, width = rect.x + 12, rect.width - 24

        def swapped(values: Sequence[str], value: str) -> list[str]:
            return [value if place == side else old for place, old in enumerate(values)]

        def pick_team() -> None:
            entries = []
            for key, found in shelves.teams.items():
                faction = shelves.faction_of(found)
                entries.append((faction.name, shelves.edition.muster(found, faction).points, key, found.name))
            listed = [(key, faction, f"{name} · {points:,} points") for faction, points, key, name in sorted(entries)]
            self._pick("Team", listed, lambda key: replace(choices, teams=swapped(choices.teams, key)))

        def pick_player(player: str) -> None:
            self._change(replace(choices, players=swapped(choices.players, player)))

        title = self.roles[side].upper() if side < len(self.roles) else f"SIDE {side + 1}"
        canvas.text(title, (x, rect.y + 14), 11, theme.side_colour(side), True)
        if len(choices.teams) > 2:
            drop = Hotspot(f"drop:{side}", FRect(rect.right - 82, rect.y + 8, 66, 22), partial(self._drop_side, side))
            canvas.button(drop, "Remove", size=11)
        self._field(canvas, f"team:{side}", FRect(x, rect.y + 36, width, 38), shelves.faction_of(team).name, pick_team)
        choice_row(
            canvas, f"player:{side}", FRect(x, rect.y + 82, width, 32), PLAYERS, choices.players[side], pick_player
        )
        summary = f"{plural(size, 'model')}, {points:,} points: {team.name}"
        canvas.text(summary, (x, rect.y + 126), 13, theme.MUTED, room=width)
        note = "Adapted to the units that this mission allows." if adapted else ""
        note = "A ready-made list is adapted to the mission that is rolled." if self.rolled else note
        below = 152 + canvas.paragraph(note, (x, rect.y + 146), width, 12.5, theme.GOLD)
        area = FRect(x, rect.y + below, width + 10, rect.height - below - 10)
        top = self._team_scrolls[side].watch(canvas, f"models:{side}", area, 37 * len(rows))
        with canvas.clipped(area):
            for place, (model, (name, role)) in enumerate(rows):
                y = top + 37 * place + 18
                canvas.image(portrait(self.rules.figure(model), side, model.body, 15 * canvas.scale), (x + 20, y))
                canvas.text(name, (x + 48, y - 8), 13, bold=True, anchor="midleft", room=width - 48)
                canvas.text(role, (x + 48, y + 8), 11.5, theme.MUTED, anchor="midleft", room=width - 48)

    def _draw_picker(self, canvas: Canvas, title: str, entries: list[Entry], choose: Callable[[str], object]) -> None:
        close = partial(setattr, self, "picker", None)
        columns = 1 if len(entries) < 5 else 3
        width = 520 if columns == 1 else 400
        pitch = 46 + max(canvas.height_of(text, width - 34, 12) for _, _, text in entries)
        content = pitch * -(-len(entries) // columns)
        rect = frame(canvas, title, (columns * width + 40, min(760, content + 76)), close)
        top = self._picker_scroll.watch(canvas, "picker", rect.inflate(20, 0), content - 8)
        with canvas.clipped(rect):
            for place, (key, name, text) in enumerate(entries):
                row = FRect(rect.x + width * (place % columns), top + pitch * (place // columns), width - 8, pitch - 8)
                canvas.box(
                    row,
                    theme.HOVER if canvas.spot(Hotspot(f"pick:{key}", row, partial(choose, key))) else theme.CARD,
                    6,
                )
                canvas.text(name, (row.x + 13, row.y + 8), 15, bold=True, room=width - 34)
                canvas.paragraph(text, (row.x + 13, row.y + 30), width - 34, 12, theme.MUTED)
