"""The player's rosters: start one, import one, or open, copy, play or delete one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pygame import FRect

from wargame.editions.base import Team
from wargame.editions.workshop import Row
from wargame.files.drafts import Draft, Saved, saved_rosters
from wargame.files.filing import put_away
from wargame.files.folders import rosters_folder
from wargame.files.library import library
from wargame.names import plural
from wargame.ui import entries, theme
from wargame.ui.canvas import Action, Canvas, Hotspot, Scroll
from wargame.ui.dialogs import Dialog, deletion, edition_row
from wargame.ui.importing import ImportScreen
from wargame.ui.picker import Picker
from wargame.ui.rosters.builder import BuilderScreen
from wargame.ui.rosters.rows import draw_figure
from wargame.ui.screen import Screen, Window
from wargame.ui.widgets import Button, buttons, draw_foot, draw_nothing, footer_of, page_of

_ACROSS, _CARD = 3, 164


class _Shelved(NamedTuple):
    saved: Saved
    about: str
    rows: list[Row]
    faults: list[str]


def _shelved(saved: Saved) -> _Shelved:
    if not saved.draft:
        return _Shelved(saved, "", [], [])
    shop, team = saved.draft.shop, saved.draft.team
    faults = list(dict.fromkeys(fault.text for fault in shop.review(team)))
    return _Shelved(saved, f"{shop.faction.name} · {shop.summary(team)}", shop.rows(team), faults)


class RostersScreen(Screen):
    def __init__(self, window: Window, leave: Action, play: Callable[[Path], object]) -> None:
        super().__init__(window)
        self._leave, self._play, self._scroll = leave, play, Scroll()
        self._look(window.edition)

    def _look(self, edition: str) -> None:
        self.window.edition = self.edition = edition
        self.rosters = [_shelved(saved) for saved in saved_rosters(edition)]
        self.dialog: Dialog | None = None

    def _come_back(self, _: Path | None = None) -> None:
        self._look(self.window.edition)
        self.window.show(self)

    def edit(self, draft: Draft) -> None:
        self.window.show(BuilderScreen(self.window, draft, self._come_back, self._play))

    def _open(self, path: Path) -> None:
        """Afresh, since it may have been edited by hand since it was listed."""
        self.edit(Draft.open(self.edition, path))

    def _copy(self, team: Team) -> None:
        draft = Draft.copy_of(self.edition, team)
        draft.save()
        self.edit(draft)

    def _new(self) -> None:
        offered = entries.factions(library(self.edition))
        self.dialog = Picker("Faction", offered, lambda key: self.edit(Draft.blank(self.edition, key))).draw

    def _from_ready_made(self) -> None:
        shelves = library(self.edition)
        self.dialog = Picker("Start from", entries.ready_made(shelves), lambda key: self._copy(shelves.teams[key])).draw

    def _import(self) -> None:
        self.window.show(ImportScreen(self.window, None, self._come_back))

    def _delete(self, saved: Saved) -> None:
        put_away(saved.path)
        self._look(self.edition)

    def draw(self, canvas: Canvas) -> None:
        page = page_of(canvas)
        canvas.text("Your rosters", page.topleft, 26, bold=True)
        edition_row(canvas, (page.x + 190, page.y + 4), self.edition, self._look)
        area = FRect(page.x, page.y + 52, page.width + 12, page.height - 102)
        if self.rosters:
            pitch = area.width / _ACROSS
            top = self._scroll.watch(canvas, "rosters", area, (_CARD + 12) * -(-len(self.rosters) // _ACROSS) - 12)
            with canvas.clipped(area):
                for place, each in enumerate(self.rosters):
                    rect = FRect(
                        area.x + pitch * (place % _ACROSS), top + (_CARD + 12) * (place // _ACROSS), pitch - 12, _CARD
                    )
                    self._draw_card(canvas, rect, each)
        else:
            canvas.box(empty := FRect(area.topleft, (page.width, area.height)), theme.BAR, 10)
            advice = (
                "Build one, start from a ready-made team, or drop a BattleScribe or New Recruit file on this window."
            )
            draw_nothing(canvas, empty, "No rosters for this game yet", advice)
        row = [
            Button("import", "Import", self._import, "From BattleScribe or New Recruit"),
            Button("ready-made", "Copy a ready-made team", self._from_ready_made),
            Button("new roster", "New roster", self._new, primary=True),
        ]
        draw_foot(canvas, footer_of(page), self._leave, row, f"Kept in {rosters_folder()}")
        if self.dialog:
            self.dialog(canvas, partial(setattr, self, "dialog", None))

    def _draw_card(self, canvas: Canvas, rect: FRect, shelved: _Shelved) -> None:
        saved, about, rows, faults = shelved
        draft, key, x, width = saved.draft, saved.path.stem, rect.x + 16, rect.width - 32
        edit = partial(self._open, saved.path) if draft else None
        hovered = canvas.spot(
            Hotspot(f"roster:{key}", rect.copy(), edit, "" if draft else f"{saved.name}\n{saved.fault}")
        )
        canvas.box(rect, theme.BAR, 10, theme.CHOSEN if hovered and draft else None)
        canvas.text(saved.name, (x, rect.y + 12), 17, bold=True, room=width)
        line = FRect(x, rect.bottom - 42, width, 30)
        confirm = partial(
            setattr, self, "dialog", deletion(saved.name, saved.path.parent, partial(self._delete, saved))
        )
        row = [Button(f"delete:{key}", "Delete", confirm)]
        if draft:
            canvas.text(about, (x, rect.y + 38), 12.5, theme.MUTED, room=width)
            for place, each in enumerate(rows[: int(width) // 42]):
                draw_figure(
                    canvas,
                    each,
                    draft.team.colours or draft.shop.faction.colours,
                    (x + 18 + 42 * place, rect.y + 86),
                    15,
                )
            row += [
                Button(f"copy:{key}", "Copy", partial(self._copy, draft.team)),
                Button(f"edit:{key}", "Edit", edit),
                Button(f"play:{key}", "Play", partial(self._play, saved.path) if rows else None),
            ]
        else:
            lines = canvas.lines(" ".join(saved.fault.split()), width, 12.5)
            canvas.paragraph("\n".join(lines[:4]), (x, rect.y + 42), width, 12.5, theme.MUTED)
        line.width = buttons(canvas, line, row, 12.5, 56) - x - 8
        verdict, tone = (plural(len(faults), "problem"), "warning") if faults else ("Legal", "good")
        if faults:
            canvas.spot(Hotspot(f"problems:{key}", line.copy(), edit, "\n".join(("Open play only", *faults[:8]))))
        verdict, tone = (verdict, tone) if draft else ("It cannot be opened", "bad")
        canvas.text(verdict, line.midleft, 13, theme.TONES[tone], True, "midleft", line.width)
