"""The match-up page: two teams, a series of games between computer players, and the win rates."""

from collections.abc import Mapping
from functools import partial

from pygame import FRect

from wargame.ai.matches import wilson
from wargame.editions.base import OPEN_PLAY
from wargame.engine.players import HUMAN, PLAYERS, VETERAN
from wargame.files.library import library
from wargame.files.setups import Choices, fresh_seed
from wargame.names import plural
from wargame.ui import entries, theme
from wargame.ui.canvas import Action, Canvas, Hotspot
from wargame.ui.dialogs import choice_row
from wargame.ui.lab.bench import FACTIONS, Origin, Source
from wargame.ui.lab.games import Series
from wargame.ui.picker import Picker
from wargame.ui.widgets import heading, row_button, tick_box

_COUNTS = ("2", "10", "20", "50", "100", "500")
_LEVELS = tuple(player for player in PLAYERS if player != HUMAN)


class MatchUp:
    def __init__(self, edition: str, sources: Mapping[Origin, Source], teams: list[Origin], in_process: bool) -> None:
        self.shelves, self.sources, self.teams, self._in_process = library(edition), sources, teams, in_process
        self.mission, self.level, self.count = self.shelves.edition.default_mission, str(VETERAN), "20"
        self.open_play = False
        self.series: Series | None = None
        self.picker: Picker | None = None

    @property
    def running(self) -> bool:
        return bool(self.series and self.series.running)

    @property
    def choices(self) -> Choices:
        teams, switches = [origin.key for origin in self.teams], {OPEN_PLAY: "on"} if self.open_play else {}
        return Choices(self.shelves.edition.id, self.mission, teams, [self.level] * 2, switches=switches)

    def stop(self) -> None:
        if self.series:
            self.series.stop()

    def _run(self) -> None:
        self.series = Series(self.choices, int(self.count), fresh_seed(), self._in_process)

    def _set(self, name: str, value: object) -> None:
        """The figures on show were for the old set-up, so they go."""
        self.picker = None
        if not self.running and getattr(self, name) != value:
            self.series = None
            setattr(self, name, value)

    def _pick_team(self, side: int) -> None:
        origins = {origin.key: origin for origin in self.sources if origin.group != FACTIONS}

        def choose(key: str) -> None:
            self._set("teams", [origins[key] if place == side else old for place, old in enumerate(self.teams)])

        offered = [each for each in entries.every_team(self.shelves) if each.key in origins]
        self.picker = Picker("Choose a force", offered, choose, self.teams[side].key)

    def _pick_mission(self) -> None:
        self.picker = Picker("Mission", entries.missions(self.shelves), partial(self._set, "mission"), self.mission)

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        left = FRect(rect.topleft, (420, rect.height))
        right = FRect(left.right + 12, rect.y, rect.right - left.right - 12, rect.height)
        for panel in (left, right):
            canvas.box(panel, theme.BAR, 10)
        self._draw_choices(canvas, left.inflate(-32, -28))
        self._draw_results(canvas, right.inflate(-64, -48))
        if self.picker:
            self.picker.draw(canvas, partial(setattr, self, "picker", None))

    def _draw_choices(self, canvas: Canvas, rect: FRect) -> None:
        (x, y), width, mission = rect.topleft, rect.width, self.shelves.missions[self.mission]

        def field(key: str, title: str, name: str, about: str, pick: Action) -> None:
            heading(canvas, title, (x, y))
            spot = Hotspot(key, FRect(x, y + 20, width, 52), None if self.running else pick)
            row_button(canvas, spot, name, about, "" if self.running else "Change")

        for side, origin in enumerate(self.teams):
            title = mission.roles[side] if side < len(mission.roles) else f"Side {side + 1}"
            field(
                f"team:{side}",
                title,
                self.sources[origin].name,
                self.sources[origin].about,
                partial(self._pick_team, side),
            )
            y += 88
        field("mission", "Mission", mission.name, mission.text, self._pick_mission)
        for name, title, labels in (("level", "Both are led by", _LEVELS), ("count", "Games", _COUNTS)):
            y += 88 if name == "level" else 70
            heading(canvas, title, (x, y))
            choice_row(canvas, name, FRect(x, y + 20, width, 34), labels, getattr(self, name), partial(self._set, name))
        tip = "Lifts the limits on choosing a team, so that an illegal list can play."
        spot = Hotspot(
            "open play", FRect(x, y + 70, width, 28), partial(self._set, "open_play", not self.open_play), tip
        )
        tick_box(canvas, spot, "Open play", self.open_play)
        button = FRect(x, rect.bottom - 46, width, 46)
        if self.running:
            canvas.button(Hotspot("cancel", button, self.stop), "Cancel", size=15)
        else:
            canvas.button(Hotspot("run", button, self._run), f"Play {self.count} games", primary=True, size=15)

    def _draw_results(self, canvas: Canvas, rect: FRect) -> None:
        names, series = [self.sources[origin].name for origin in self.teams], self.series
        canvas.text(" against ".join(names), rect.topleft, 20, bold=True, room=rect.width)
        played = len(series.games) if series else 0
        canvas.text(self._progress(), (rect.x, rect.y + 44), 14, theme.MUTED)
        track = FRect(rect.x, rect.y + 72, rect.width, 14)
        canvas.box(track, theme.CARD, 7)
        canvas.box(FRect(track.topleft, (track.width * played / int(self.count), track.height)), theme.GOLD, 7)
        plot = FRect(rect.x, rect.y + 130, rect.width, 336)
        for place, (side, name) in enumerate(((0, names[0]), (1, names[1]), (None, "Draws"))):
            row = FRect(plot.x, plot.y + 112 * place, plot.width, 76)
            _draw_rate(
                canvas,
                row,
                name,
                theme.MUTED if side is None else theme.side_colour(side),
                series.wins(side) if series else 0,
                played,
            )
        for share in range(0, 101, 25):
            x = plot.x + plot.width * share / 100
            canvas.text(f"{share}%", (x, plot.bottom - 26), 12, theme.MUTED, anchor="midtop")
        note = (
            "A white bracket is the 95% interval: the rates that these games leave plausible. "
            "It takes about four times the games to halve its width."
        )
        canvas.paragraph(note, (rect.x, plot.bottom + 20), rect.width, 13, theme.MUTED)

    def _progress(self) -> str:
        if not (series := self.series):
            return "The computer plays both sides, on the usual battlefield."
        played = len(series.games)
        text = f"{played} of {plural(series.count, 'game')} played, from seed {series.seed}."
        if not series.running:
            return text if played == series.count else f"{text} Stopped."
        if not played:
            return f"{text} The first is under way."
        left = series.seconds * (series.count - played) / played
        return (
            f"{text} About {plural(round(left / 60), 'minute') if left > 90 else plural(round(left), 'second')} to go."
        )


def _draw_rate(canvas: Canvas, row: FRect, name: str, colour: theme.Colour, wins: int, games: int) -> None:
    track = FRect(row.x, row.y + 30, row.width, row.height - 30)
    canvas.text(name, row.topleft, 16, colour, True, room=row.width / 2)
    canvas.box(track, theme.CARD)
    if games:
        canvas.box(FRect(track.topleft, (track.width * wins / games, track.height)), theme.shade(colour, 0.8))
    for quarter in (1, 2, 3):
        canvas.box(FRect(track.x + track.width * quarter / 4, track.y, 1.2, track.height), theme.BAR)
    if not games:
        return
    low, high = wilson(wins, games)
    text = f"{wins} of {games}: {wins / games:.1%}  ({low:.1%} to {high:.1%})"
    canvas.text(text, row.topright, 15, bold=True, anchor="topright")
    left, right = track.x + (track.width - 2) * low, track.x + (track.width - 2) * high
    canvas.box(FRect(left, track.centery - 1, right - left, 2), theme.WHITE)
    for x in (left, right):
        canvas.box(FRect(x, track.centery - 10, 2, 20), theme.WHITE)
