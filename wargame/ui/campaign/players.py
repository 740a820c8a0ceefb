"""The players' own affairs between battles: joining, leaving, handing over, and ending the campaign."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import FRect

from wargame.engine.players import HUMAN
from wargame.files.charters import Entering
from wargame.ui import theme
from wargame.ui.campaign.referee import RefereeDialog
from wargame.ui.campaign.seats import Newcomer, usual_team
from wargame.ui.campaign.sitting import Sitting
from wargame.ui.canvas import Action, Canvas
from wargame.ui.dialogs import Dialog, frame, warning
from wargame.ui.line_up import draw_players
from wargame.ui.widgets import Button, buttons, footer_of, heading

_PITCH = 54
_NOT_NOW = "This can be done between battles."


class JoinDialog:
    def __init__(self, sitting: Sitting) -> None:
        self._sitting, campaign = sitting, sitting.campaign
        self._picker: Dialog | None = None
        team = usual_team(campaign.charter.edition, campaign.entrants)
        self._newcomer = Newcomer(Entering(team, HUMAN), self._judge, partial(setattr, self, "_picker"))
        self._judge()

    def _judge(self) -> None:
        self._newcomer.judge(self._sitting.campaign.charter, self._sitting.campaign.entrants)

    def _join(self, close: Action) -> None:
        assert self._newcomer.entrant
        self._sitting.join(self._newcomer.entrant)
        close()

    def draw(self, canvas: Canvas, close: Action) -> None:
        if self._picker:
            self._picker(canvas, partial(setattr, self, "_picker", None))
            return
        newcomer = self._newcomer
        height = newcomer.height(canvas, 940, True)
        rect = frame(canvas, "A player joins", (988, height + 132), close)
        newcomer.draw(canvas, FRect(rect.topleft, (rect.width, height)), len(self._sitting.board.names), True)
        join = Button("confirm join", "Join", None if newcomer.faults else partial(self._join, close))
        row = [Button("close", "Cancel", close), join._replace(primary=True, key=pygame.K_RETURN)]
        buttons(canvas, footer_of(rect), row)


class PlayersPage:
    def __init__(self, sitting: Sitting, open_dialog: Callable[[Dialog], object]) -> None:
        self._sitting, self._open = sitting, open_dialog

    def _button(self, name: str, label: str, action: Action, tip: str = "", why_not: str = "") -> Button:
        why_not = why_not if self._sitting.in_a_lull else _NOT_NOW
        return Button(name, label, None if why_not else action, why_not or tip)

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        sitting, board, foot = self._sitting, self._sitting.board, footer_of(rect)
        for seat in board.seats:
            self._draw_seat(canvas, FRect(rect.x, rect.y + _PITCH * seat, rect.width, _PITCH - 6), seat)
        y = rect.y + _PITCH * len(board.seats) + 8
        self._draw_charter(canvas, FRect(rect.x, y, rect.width, foot.y - y - 8))
        full = f"A campaign has room for {board.course.most_seats}." * (len(board.names) >= board.course.most_seats)
        row = [
            self._button("end", "End the campaign", partial(self._open, self._draw_confirmation)),
            self._button("join", "A player joins", lambda: self._open(JoinDialog(sitting).draw), why_not=full),
        ]
        buttons(canvas, foot, row)
        if not sitting.in_a_lull and not sitting.campaign.ending:
            advice = "These can be changed between battles." + " Pause, to stop there." * (not board.people)
            canvas.text(advice, foot.midleft, 13, theme.MUTED, anchor="midleft")

    def _draw_seat(self, canvas: Canvas, rect: FRect, seat: int) -> None:
        sitting, board = self._sitting, self._sitting.board
        held, x, y = board.run.ledger.seats[seat], rect.x + 14, rect.centery
        canvas.box(rect, theme.INK, 6)
        colour = theme.shade(theme.side_colour(seat), 1 if held.active else 0.6)
        canvas.text(board.names[seat], (x, y - 8), 14, colour, True, "midleft", 262)
        about = board.about(seat) if held.active else "Dropped out"
        canvas.text(about, (x, y + 10), 11.5, theme.MUTED, anchor="midleft", room=262)

        def hand_over(player: str) -> None:
            if player != held.player:
                sitting.order("hand over", seat=seat, player=player)

        if sitting.in_a_lull:
            draw_players(canvas, seat, FRect(x + 272, y - 15, 396, 0), held.player, hand_over, wraps=False)
        last = "The last player cannot leave." * (board.run.active == [seat])
        drop, back = (partial(sitting.order, do, seat=seat) for do in ("drop", "return"))
        tip = "Correct a figure. The journal records it."
        row = [
            self._button(f"amend:{seat}", "Referee's edit", lambda: self._open(RefereeDialog(sitting, seat).draw), tip),
            self._button(f"drop:{seat}", "Drop out", drop, "They can return later.", last)
            if held.active
            else self._button(f"return:{seat}", "Return", back),
        ]
        buttons(canvas, FRect(rect.x, y - 15, rect.width - 10, 30), row, 12.5, 86)

    def _draw_charter(self, canvas: Canvas, rect: FRect) -> None:
        charter, width = self._sitting.campaign.charter, rect.width / 3
        heading(canvas, "As agreed at the start", rect.topleft)
        for place, option in enumerate(self._sitting.board.course.options[: 3 * int((rect.height - 22) // 22)]):
            row = FRect(rect.x + width * (place % 3), rect.y + 22 + 22 * (place // 3), width - 16, 20)
            taken = canvas.text(f"{option.name}: ", row.topleft, 13, theme.MUTED, room=row.width - 60)
            value = charter.options[option.id].replace("-", " ")
            canvas.text(value, (row.x + taken, row.y), 13, bold=True, room=row.width - taken)
            if row.collidepoint(canvas.mouse):
                canvas.tip = f"{option.name}\n{option.text}"

    def _draw_confirmation(self, canvas: Canvas, close: Action) -> None:
        def end() -> None:
            close()
            self._sitting.order("end")

        text = "The standings decide who wins, and no more battles can be fought. This cannot be undone."
        warning("End the campaign?", text, Button("confirm end", "End it", end), "Play on")(canvas, close)
