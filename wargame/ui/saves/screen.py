"""The saved games: go on with one, watch it, name it or put it away."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from wargame.files.filing import put_away
from wargame.files.folders import saves_folder
from wargame.files.saved_games import LONGEST_NAME, SavedGame, give_name, saved_games
from wargame.files.saves import load_or_previous
from wargame.names import plural
from wargame.ui import theme
from wargame.ui.canvas import Action, Canvas, Hotspot, Scroll
from wargame.ui.dialogs import Dialog, choice_row, deletion, frame
from wargame.ui.file_dialog import FileDialog
from wargame.ui.saves.previews import Previews, Summary
from wargame.ui.screen import Screen, Window
from wargame.ui.shapes import dot
from wargame.ui.text_field import text_field
from wargame.ui.typed import Typing
from wargame.ui.widgets import Button, buttons, draw_foot, draw_nothing, footer_of, page_of

_ACROSS, _CARD, _GAP = 2, 156, 10
_SHOWN: dict[str, Callable[[SavedGame], object]] = {
    "all": lambda _: True,
    "unfinished": lambda game: not game.finished,
    "finished": lambda game: game.finished,
    "named": lambda game: game.name,
}


class SavesScreen(Screen):
    def __init__(self, window: Window, leave: Action) -> None:
        super().__init__(window)
        self._leave, self._scroll, self._showing = leave, Scroll(), "all"
        self.previews = Previews(window.thinker, window.settings.colour_blind)
        self._in_view: list[SavedGame] = []
        self._look()

    def _look(self) -> None:
        self.games = saved_games()
        self.dialog: Dialog | None = None
        self._browser: FileDialog | None = None
        self.previews.stop()
        self.previews.tidy(self.games)
        self._in_view = []

    @property
    def restless(self) -> bool:
        return not all(map(self.previews.of, self._in_view))

    def update(self, seconds: float) -> None:
        self.previews.work(self._in_view)

    def handle(self, event: pygame.Event) -> None:
        if self._browser:
            self._browser.handle(self.window.canvas, event)

    def close(self) -> None:
        self.previews.stop()

    def _show_only(self, showing: str) -> None:
        self._showing, self._scroll = showing, Scroll()

    def _open(self, path: Path) -> None:
        self.window.show_battle(load_or_previous(path), path)

    def _replay(self, game: SavedGame) -> None:
        self.window.show_replay(load_or_previous(game.path), self._come_back)

    def _come_back(self) -> None:
        self.window.show(self)
        self._look()

    def _browse(self) -> None:
        self._browser = FileDialog((".json",), self._open, kind="saved games")
        self.dialog = partial(_draw_browser, self._browser)

    def _ask_name(self, game: SavedGame, name: str) -> None:
        name = name[:LONGEST_NAME].strip()
        self.dialog = partial(self._draw_naming, game, name)
        self.window.canvas.start_typing(Typing("name", name, partial(self._name, game), LONGEST_NAME, len(name)))

    def _name(self, game: SavedGame, name: str) -> None:
        """A click anywhere else ends the typing too, and must not act."""
        self.dialog = partial(self._draw_naming, game, name)
        if self.window.canvas.entered:
            self._keep(game, name)

    def _keep(self, game: SavedGame, name: str) -> None:
        give_name(game, name)
        self._scroll = self._scroll if game.name else Scroll()
        self._look()

    def _delete(self, game: SavedGame) -> None:
        try:
            put_away(game.path)
        finally:
            self._look()

    def _close_dialog(self) -> None:
        self.dialog = self._browser = None

    def draw(self, canvas: Canvas) -> None:
        page = page_of(canvas)
        canvas.text("Saved games", page.topleft, 26, bold=True)
        choice_row(
            canvas, "show", FRect(page.x + 200, page.y + 4, 420, 34), list(_SHOWN), self._showing, self._show_only
        )
        games = list(filter(_SHOWN[self._showing], self.games))
        canvas.text(plural(len(games), "saved game"), (page.right, page.y + 21), 13, theme.MUTED, anchor="midright")
        self._draw_list(canvas, FRect(page.x, page.y + 52, page.width, page.height - 104), games)
        browse = Button("open a file", "Open a file", self._browse, "Or drop a save on this window.")
        draw_foot(canvas, footer_of(page), self._leave, [browse], f"Kept in {saves_folder()}")
        if self.dialog:
            self.dialog(canvas, self._close_dialog)

    def _draw_list(self, canvas: Canvas, rect: FRect, games: list[SavedGame]) -> None:
        if not games:
            canvas.box(rect, theme.BAR, 10)
            title = f"No {self._showing} games" if self.games else "No saved games yet"
            draw_nothing(canvas, rect, title, "Every battle is saved as you play it. Name one to keep that moment.")
        area, pitch = FRect(rect.topleft, (rect.width + _GAP, rect.height)), _CARD + _GAP
        top = self._scroll.watch(canvas, "saves", area, pitch * -(-len(games) // _ACROSS) - _GAP)
        first, last = int(self._scroll.offset // pitch), int((self._scroll.offset + area.height) // pitch)
        self._in_view = games[_ACROSS * first : _ACROSS * (last + 1)]
        with canvas.clipped(area):
            for place, game in enumerate(self._in_view, _ACROSS * first):
                (row, column), width = divmod(place, _ACROSS), area.width / _ACROSS
                self._draw_card(canvas, FRect(area.x + width * column, top + pitch * row, width - _GAP, _CARD), game)

    def _draw_card(self, canvas: Canvas, rect: FRect, game: SavedGame) -> None:
        preview, key = self.previews.of(game), game.path.stem
        summary = preview.summary if preview else Summary()
        broken = bool(summary.fault)
        title = game.name or summary.mission or (game.path.name if broken else "Autosave")
        canvas.box(rect, theme.BAR, 10)
        canvas.box(table := FRect(rect.x + 10, rect.y + 10, 204, 136), theme.INK, 6)
        if picture := self.previews.picture(game, canvas.pixels(table).size):
            canvas.image(picture, table.center)
        else:
            canvas.text("No picture" if preview else "Reading…", table.center, 12.5, theme.FAINT, anchor="center")
        inside = FRect(table.right + 14, rect.y + 10, rect.right - table.right - 28, 96)
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(max(0, game.modified)))
        taken = canvas.text(when, (inside.right, inside.y + 12), 12.5, theme.MUTED, anchor="midright")
        room = inside.width - taken - 12
        canvas.text(
            title, (inside.x, inside.y + 12), 17, theme.GOLD if game.name else theme.TEXT, True, "midleft", room
        )
        if summary.fault or canvas.width_of(title, 17, True) > room:
            canvas.spot(Hotspot(f"about:{key}", inside.copy(), tip=f"{title}\n{summary.fault[:400] or when}"))
        _draw_summary(canvas, inside.move(0, 28), summary, bool(game.name))

        ask = partial(self._ask_name, game, game.name or " · ".join(filter(None, (summary.mission, summary.progress))))
        naming = Button(f"name:{key}", "Rename" if game.name else "Keep as…", None if broken else ask)
        row = [
            Button(
                f"delete:{key}",
                "Delete",
                partial(setattr, self, "dialog", deletion(title, saves_folder(), partial(self._delete, game))),
            ),
            naming._replace(tip="" if game.name else "Keeps a copy of this moment under a name."),
            Button(f"replay:{key}", "Replay", None if broken else partial(self._replay, game)),
            Button(
                f"continue:{key}",
                "Result" if game.finished else "Continue",
                None if broken else partial(self._open, game.path),
                primary=not game.finished,
            ),
        ]
        buttons(canvas, FRect(inside.x, rect.bottom - 40, inside.width, 30), row, 12.5, (inside.width - 24) / 4)

    def _draw_naming(self, game: SavedGame, name: str, canvas: Canvas, close: Action) -> None:
        rect = frame(canvas, "Rename" if game.name else "Keep under a name", (600, 228), close)
        about = "A named game is never written over. Playing on from it starts a new autosave."
        canvas.text(about, rect.topleft, 13.5, theme.MUTED)
        field = FRect(rect.x, rect.y + 36, rect.width, 42)
        text_field(canvas, "name", field, name, partial(self._name, game), "A name", longest=LONGEST_NAME)
        keep = Button(
            "keep", "Rename" if game.name else "Keep", partial(self._keep, game, name), "", True, pygame.K_RETURN
        )
        buttons(canvas, footer_of(rect), [Button("close", "Cancel", close), keep])


def _draw_summary(canvas: Canvas, rect: FRect, summary: Summary, with_mission: bool) -> None:
    if summary.fault:
        canvas.text("It cannot be opened", rect.topleft, 13, theme.TONES["bad"], True)
        lines = canvas.lines(summary.fault, rect.width, 12.5)[:3]
        canvas.paragraph("\n".join(lines), (rect.x, rect.y + 20), rect.width, 12.5, theme.MUTED)
        return
    about = " · ".join(filter(None, (summary.mission * with_mission, summary.game, summary.battlefield)))
    canvas.text(about, rect.topleft, 12.5, theme.MUTED, room=rect.width)
    x, y = rect.x, rect.y + 32
    for side, name in enumerate(summary.sides[: len(theme.SIDES)]):
        dot(canvas, (x + 5, y), 5, theme.side_colour(side))
        room = (rect.right - x) / (len(summary.sides) - side) - 26
        x += 26 + canvas.text(name, (x + 15, y), 13, anchor="midleft", room=room)
    canvas.text(summary.progress, (rect.x, rect.y + 55), 13, theme.TEXT, True, "midleft", rect.width)


def _draw_browser(browser: FileDialog, canvas: Canvas, close: Action) -> None:
    rect = frame(canvas, "Open a saved game", (1040, 660), close)
    browser.draw(canvas, rect)
    canvas.button(Hotspot("close", FRect(rect.x, rect.bottom - 36, 110, 36), close), "Cancel")
