"""Choosing a file, without the system's dialog."""

import os
import string
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame
from platformdirs import user_desktop_path, user_documents_path, user_downloads_path
from pygame import FRect

from wargame.ui import theme
from wargame.ui.canvas import Canvas, Hotspot, Scroll
from wargame.ui.text_field import text_field
from wargame.ui.typed import Typing

ROW = 32
_SIDE = 190
_FIELD, _LONGEST = "path", 1000
_ADVICE = "Type part of a name, or paste a path"


def places() -> dict[str, Path]:
    """The folders where rosters tend to be, of those that exist. The likeliest is first."""
    home = Path.home()
    found = {
        "BattleScribe": home / "BattleScribe" / "rosters",
        "Downloads": user_downloads_path(),
        "Documents": user_documents_path(),
        "Desktop": user_desktop_path(),
        "Home": home,
        "Working folder": Path(os.path.abspath(".")),
    }
    drives = [f"{letter}:\\" for letter in string.ascii_uppercase] if os.name == "nt" else ["/"]
    found |= {"Computer" if drive == "/" else drive: Path(drive) for drive in drives}
    return {name: path for name, path in found.items() if os.path.isdir(path)}


class FileDialog:
    def __init__(
        self,
        suffixes: tuple[str, ...],
        pick: Callable[[Path], object],
        folder: Path | None = None,
        kind: str = "rosters",
    ) -> None:
        self._suffixes, self._pick, self._places = suffixes, pick, places()
        self._kind, self._all = kind, False
        self.open(folder or next(iter(self._places.values())))

    def open(self, folder: Path) -> None:
        self.folder, self._scroll = Path(os.path.abspath(folder)), Scroll()
        self._typing: Typing | None = None
        """The latest. Its text narrows the list as it is typed, and keeps its spaces, which a path may need."""
        self._entries: list[tuple[Path, bool]] = []
        self._fault = ""
        try:
            with os.scandir(self.folder) as found:
                entries = [(Path(each.path), os.path.isdir(each.path)) for each in found if each.name[0] != "."]
        except OSError as error:
            self._fault = f"This folder cannot be opened: {error.strerror}."
            return
        self._entries = sorted(entries, key=lambda entry: (not entry[1], entry[0].name.casefold()))

    @property
    def typed(self) -> str:
        """Part of a name, or a whole path."""
        return self._typing.text if self._typing else ""

    def _shown(self) -> list[tuple[Path, bool]]:
        wanted = self.typed.casefold()
        return [
            (path, is_folder)
            for path, is_folder in self._entries
            if (is_folder or self._all or path.suffix.lower() in self._suffixes) and wanted in path.name.casefold()
        ]

    def _choose(self, path: Path) -> None:
        if os.path.isdir(path):
            self.open(path)
        else:
            self._pick(path)

    def _enter(self) -> None:
        path = self.folder / os.path.expanduser(self.typed.strip(" \"'"))
        shown = self._shown()
        self._choose(shown[0][0] if len(shown) == 1 and not os.path.exists(path) else path)

    def _commit(self, canvas: Canvas, text: str) -> None:
        if canvas.entered and text:
            self._enter()

    def handle(self, canvas: Canvas, event: pygame.Event) -> None:
        """Typing or pasting anywhere goes to the field."""
        if event.type not in (pygame.TEXTINPUT, pygame.KEYDOWN):
            return
        typing = Typing(_FIELD, "", partial(self._commit, canvas), _LONGEST)
        typing.insert(self.typed)
        if event.type == pygame.TEXTINPUT:
            typing.insert(event.text)
        else:
            typing.press(event.key, getattr(event, "mod", 0))
        if typing.text != self.typed:
            self._typing = typing
            canvas.start_typing(typing)

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        if canvas.typing and canvas.typing.name == _FIELD:
            self._typing = canvas.typing
        for row, (name, path) in enumerate(self._places.items()):
            place = FRect(rect.x, rect.y + 40 * row, _SIDE - 16, 34)
            spot = Hotspot(f"place:{name}", place, partial(self.open, path), _printable(path))
            canvas.button(spot, name, chosen=path == self.folder)
        main = FRect(rect.x + _SIDE, rect.y, rect.width - _SIDE, rect.height)
        up = partial(self.open, self.folder.parent) if self.folder.parent != self.folder else None
        canvas.button(Hotspot("folder up", FRect(main.x, main.y, 64, 34), up, "The folder that holds this one"), "Up")
        canvas.text(
            _tail(canvas, _printable(self.folder), main.width - 200), (main.x + 78, main.y + 17), 14, anchor="midleft"
        )
        toggle = partial(setattr, self, "_all", not self._all)
        canvas.button(
            Hotspot("all files", FRect(main.right - 100, main.y, 100, 34), toggle), "All files", chosen=self._all
        )
        self._draw_list(canvas, FRect(main.x, main.y + 44, main.width, main.height - 90))
        box = FRect(main.x, main.bottom - 36, main.width - 110, 36)
        text_field(canvas, _FIELD, box, self.typed, partial(self._commit, canvas), _ADVICE, 14, _LONGEST)
        enter = self._enter if self.typed.strip() else None
        canvas.button(Hotspot("open", FRect(main.right - 100, box.y, 100, 36), enter, key=pygame.K_RETURN), "Open")

    def _draw_list(self, canvas: Canvas, rect: FRect) -> None:
        canvas.box(rect, theme.BAR, 8, theme.HOVER)
        shown, inner = self._shown(), rect.inflate(-4, -12)
        if not shown:
            nothing = "No name here has those letters." if self.typed else f"This folder has no {self._kind}."
            canvas.text(self._fault or nothing, rect.center, 14, theme.MUTED, anchor="center")
        with canvas.clipped(inner):
            top = self._scroll.watch(canvas, "files", inner, ROW * len(shown))
            first = int(self._scroll.offset // ROW)
            for row, (path, is_folder) in enumerate(shown[first : first + int(inner.height // ROW) + 2], start=first):
                line = FRect(inner.x + 4, top + ROW * row, inner.width - 16, ROW - 2)
                if canvas.spot(Hotspot(f"file:{path.name}", line.copy(), partial(self._choose, path))):
                    canvas.box(line, theme.HOVER, 6)
                if is_folder:
                    canvas.box(FRect(line.x + 10, line.centery - 8, 8, 4), theme.GOLD, 1)
                    canvas.box(FRect(line.x + 10, line.centery - 6, 18, 13), theme.GOLD, 2)
                else:
                    canvas.box(FRect(line.x + 13, line.centery - 8, 12, 16), theme.LINK, 2)
                name = _printable(path.name)
                canvas.text(name, (line.x + 40, line.centery), 14, anchor="midleft", room=line.width - 50)


def _printable(path: Path | str) -> str:
    """A name on disk may hold bytes that are no text."""
    return "".join(c if c.isprintable() else "?" for c in str(path))


def _tail(canvas: Canvas, text: str, room: float) -> str:
    """The end of a path says more than its start."""
    kept = text[-160:]
    while len(kept) > 4 and canvas.width_of(kept) > room:
        kept = kept[4:]
    return text if kept == text else f"…{kept}"
