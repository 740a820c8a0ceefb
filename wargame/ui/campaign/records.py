"""The pages that look back: each force's dossiers, the battles, and the journal."""

import math
import re
from collections.abc import Callable
from functools import partial

from pygame import FRect

from wargame.editions.campaign.ledger import Fought
from wargame.files.rosters import save_roster
from wargame.ui import theme
from wargame.ui.campaign.board import Board
from wargame.ui.campaign.dossiers import Dossiers
from wargame.ui.campaign.feed import Feed
from wargame.ui.campaign.sitting import Sitting
from wargame.ui.campaign.widgets import seat_tabs
from wargame.ui.canvas import Canvas, Hotspot, Scroll
from wargame.ui.widgets import Button, buttons, draw_nothing, wide

_BATTLE = 60
_HOW = {"played": "Played", "resolved": "Resolved by the computer", "entered": "Played on a real table"}


def _below(rect: FRect, taken: float) -> FRect:
    return FRect(rect.x, rect.y + taken + 6, rect.width, rect.height - taken - 6)


class ForcesPage:
    def __init__(self, sitting: Sitting) -> None:
        self._sitting, self._list = sitting, Dossiers(next(iter(sitting.board.people), 0))

    def _show(self, seat: int | None) -> None:
        if seat is not None and seat != self._list.seat:
            self._list = Dossiers(seat)

    def look_up(self, seat: int | None, *texts: str) -> bool:
        """Turns to a force, and to the one of it whom the earliest text names. Returns whether any is named."""
        self._show(seat)
        dossiers = [] if seat is None else self._sitting.board.dossiers(seat)
        for text in texts:
            named = [n for n, each in enumerate(dossiers) if re.search(rf"(?<!\w){re.escape(each.name)}(?!\w)", text)]
            if named:
                self._list.reveal(dossiers, max(named, key=lambda place: len(dossiers[place].name)))
                return True
        return False

    def _keep(self) -> None:
        board = self._sitting.board
        team = board.course.roster(board.run, self._list.seat)
        path = save_roster(board.run.charter.edition, team.plain())
        self._sitting.remark = f"{team.name} is among your rosters, as {path.name}."

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        board, seat = self._sitting.board, self._list.seat
        tip = "With all that it has gained, for single battles and the next campaign."
        row = FRect(rect.topleft, (rect.width, 32))
        row.width = buttons(canvas, row, [Button("keep", "Keep as a roster", self._keep, tip)], 12.5) - rect.x - 12
        taken = seat_tabs(canvas, "force", row, [(each, board.names[each]) for each in board.seats], seat, self._show)
        self._list.draw(canvas, _below(rect, taken), board.dossiers(seat))


class BattlesPage:
    def __init__(self, sitting: Sitting, replay: Callable[[int], object]) -> None:
        self._sitting, self._replay, self._scroll = sitting, replay, Scroll()

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        board = self._sitting.board
        battles = board.run.ledger.battles
        if not battles:
            draw_nothing(canvas, rect, "No battle yet", "Each is listed here, and can be watched again.")
        top = self._scroll.watch(canvas, "battles", wide(rect), _BATTLE * len(battles) - 6)
        with canvas.clipped(rect):
            for place, battle in enumerate(reversed(battles)):
                row = FRect(rect.x, top + _BATTLE * place, rect.width, _BATTLE - 6)
                self._draw_row(canvas, row, board, len(battles) - place, battle)

    def _draw_row(self, canvas: Canvas, row: FRect, board: Board, number: int, battle: Fought) -> None:
        missing = "It was not played here." if battle.how == "entered" else "Its file is missing."
        action, tip = (partial(self._replay, number), "") if number in board.recorded else (None, missing)
        button, y = FRect(row.right - 100, row.y + 11, 88, 32), row.centery
        canvas.box(row, theme.CARD, 6)
        canvas.button(Hotspot(f"replay:{number}", button, action, tip), "Replay", fill=theme.BAR)
        canvas.text(str(number), (row.x + 26, y), 17, theme.MUTED, True, "center")
        canvas.text(battle.mission, (row.x + 54, y - 9), 14, bold=True, anchor="midleft", room=230)
        canvas.text(_HOW[battle.how], (row.x + 54, y + 10), 11.5, theme.MUTED, anchor="midleft")
        first, *others = sorted(battle.seats, key=lambda seat: seat != battle.winner)
        x, verb = row.x + 296, "drew with" if battle.winner is None else "beat"
        room = (button.x - x - 40) / len(battle.seats) - 36
        for seat, word in ((first, verb), *((each, "and" * (each != others[-1])) for each in others)):
            x += 7 + canvas.text(board.names[seat], (x, y), 14, theme.side_colour(seat), True, "midleft", room)
            x += 7 + canvas.text(word, (x, y), 13, theme.MUTED, anchor="midleft")


class JournalPage:
    def __init__(self, sitting: Sitting) -> None:
        self._sitting, self._feed = sitting, Feed("journal", 13, 22)
        self._seat: int | None = None
        self._lines = 0

    def _show(self, seat: int | None) -> None:
        self._seat, self._lines = seat, 0

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        board = self._sitting.board
        if self._lines != board.lines:
            self._lines, self._feed.scroll.offset = board.lines, math.inf
        tabs = [(None, "Everyone"), *((seat, board.names[seat]) for seat in board.seats)]
        taken = seat_tabs(canvas, "journal", FRect(rect.topleft, (rect.width, 32)), tabs, self._seat, self._show)
        entries = [entry for entry in board.run.log if self._seat in (None, entry.seat)]
        self._feed.draw(canvas, wide(_below(rect, taken)), entries, board.names)
