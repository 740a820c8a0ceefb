"""The saved campaigns: open one, put one away, or start another."""

import time
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from wargame.editions import editions
from wargame.files.campaigns import FILE, Kept, Listed, saved_campaigns
from wargame.files.filing import ATTIC, put_away
from wargame.files.folders import campaigns_folder
from wargame.names import plural
from wargame.ui import theme
from wargame.ui.campaign.founding import FoundingScreen
from wargame.ui.campaign.screen import CampaignScreen
from wargame.ui.canvas import Canvas, Hotspot, Scroll
from wargame.ui.dialogs import Dialog, warning
from wargame.ui.screen import Screen, Window
from wargame.ui.shapes import dot
from wargame.ui.widgets import Button, buttons, draw_foot, draw_nothing, footer_of, page_of

_ACROSS, _CARD = 3, 196


def _name(listed: Listed) -> str:
    return listed.charter.name if listed.charter else listed.folder.name


class CampaignsScreen(Screen):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.campaigns, self._scroll = saved_campaigns(), Scroll()
        self.dialog: Dialog | None = None
        self._games = {each.id: each.name for each in editions()}

    def _come_back(self) -> None:
        self.window.show(CampaignsScreen(self.window))

    def _open(self, folder: Path) -> None:
        self.window.show(CampaignScreen(self.window, Kept.open(folder), self._come_back))

    def _new(self) -> None:
        self.window.show(FoundingScreen(self.window, self._come_back))

    def _put_away(self, folder: Path) -> None:
        self.dialog = None
        put_away(folder)
        self.campaigns = saved_campaigns()

    def draw(self, canvas: Canvas) -> None:
        page = page_of(canvas)
        canvas.text("Campaigns", page.topleft, 26, bold=True)
        area, foot = FRect(page.x, page.y + 52, page.width + 12, page.height - 102), footer_of(page)
        if not self.campaigns:
            canvas.box(empty := FRect(area.topleft, (page.width, area.height)), theme.BAR, 10)
            advice = (
                "Linked battles for two to eight players, people or computer, in which the survivors learn and heal."
            )
            draw_nothing(canvas, empty, "No campaign yet", advice)
        latest = next((each for each in self.campaigns if each.charter and not each.over), None)
        top = self._scroll.watch(canvas, "campaigns", area, (_CARD + 12) * -(-len(self.campaigns) // _ACROSS) - 12)
        with canvas.clipped(area):
            for place, each in enumerate(self.campaigns):
                (row, column), pitch = divmod(place, _ACROSS), area.width / _ACROSS
                rect = FRect(area.x + pitch * column, top + (_CARD + 12) * row, pitch - 12, _CARD)
                self._draw_card(canvas, rect, each, each is latest)
        new = Button("new campaign", "New campaign", self._new, "", not latest, None if latest else pygame.K_RETURN)
        draw_foot(canvas, foot, self.window.show_menu, [new], f"Kept in {campaigns_folder()}")
        if self.dialog:
            self.dialog(canvas, partial(setattr, self, "dialog", None))

    def _draw_card(self, canvas: Canvas, rect: FRect, listed: Listed, latest: bool) -> None:
        key, charter, x, width = listed.folder.name, listed.charter, rect.x + 16, rect.width - 32
        action = partial(self._open, listed.folder) if charter else None
        hovered = canvas.spot(Hotspot(f"campaign:{key}", rect.copy(), action, listed.fault))
        canvas.box(rect, theme.BAR, 10, theme.CHOSEN if hovered and action else None)
        canvas.text(_name(listed), (x, rect.y + 12), 17, bold=True, room=width)
        confirm = partial(self._ask_to_put_away, listed)
        row, status, tone = [Button(f"put away:{key}", "Put away", confirm)], "It cannot be opened", "bad"
        if charter:
            when = time.strftime("%Y-%m-%d %H:%M", time.localtime(listed.modified))
            about = f"{self._games.get(charter.edition, charter.edition)} · {when}"
            canvas.text(about, (x, rect.y + 38), 12.5, theme.MUTED, room=width)
            for seat, name in enumerate(listed.players[: len(theme.SIDES)]):
                left, y = x + width / 2 * (seat % 2), rect.y + 76 + 20 * (seat // 2)
                dot(canvas, (left + 5, y), 5, theme.side_colour(seat))
                canvas.text(name, (left + 16, y), 13, anchor="midleft", room=width / 2 - 22)
            label = "Look back" if listed.over else "Play on"
            row.append(Button(f"open:{key}", label, action, "", latest, pygame.K_RETURN if latest else None))
            status, tone = "Over, after " * listed.over + plural(listed.battles, "battle"), "plain"
        else:
            fault = " ".join(listed.fault.replace(str(listed.folder / FILE), FILE).split())
            canvas.paragraph(
                "\n".join(canvas.lines(fault, width, 12.5)[:5]), (x, rect.y + 42), width, 12.5, theme.MUTED
            )
        line = FRect(x, rect.bottom - 42, width, 30)
        room = buttons(canvas, line, row, 12.5, 80) - x - 8
        canvas.text(status, line.midleft, 13, theme.TONES[tone], True, "midleft", room)

    def _ask_to_put_away(self, listed: Listed) -> None:
        text = f"Nothing is deleted. Its folder is moved to {campaigns_folder() / ATTIC}"
        away = Button("confirm put away", "Put away", partial(self._put_away, listed.folder))
        self.dialog = warning(f"Put {_name(listed)} away?", text, away, "Keep it")
