"""The panel for a battle: play it, have it resolved, or enter its result."""

from functools import partial

import pygame
from pygame import FRect

from wargame.editions.campaign.questions import Fight
from wargame.ui import theme
from wargame.ui.campaign.briefing import Briefing
from wargame.ui.campaign.form import Form
from wargame.ui.campaign.panel import Panel
from wargame.ui.campaign.sitting import Sitting
from wargame.ui.canvas import Action, Canvas, Hotspot, Scroll
from wargame.ui.shapes import dot
from wargame.ui.widgets import Button, heading, wide

_BRIEFING, _FORM = "Briefing", "Result"


class FightPanel(Panel):
    def __init__(self, sitting: Sitting, fight: Fight, back: Action) -> None:
        super().__init__(sitting)
        self.fight, self._back, self._scroll = fight, back, Scroll()
        self.briefing, self.form = Briefing(fight, self.board.names), Form(fight, self.board.names)
        self._enter(False)

    def _enter(self, entering: bool) -> None:
        self.pages = {_BRIEFING: self.briefing.draw} | ({_FORM: self.form.draw} if entering else {})
        self.showing = _FORM if entering else _BRIEFING

    def _play(self) -> None:
        sitting = self.sitting
        assert sitting.battle
        sitting.window.show_campaign_battle(sitting.battle, sitting.kept.battle_file, self._back)

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        if _FORM in self.pages:
            self._draw_entering(canvas, rect)
            return
        sitting, fight, battle = self.sitting, self.fight, self.sitting.battle
        begun = battle is not None and sitting.kept.battle_path().exists()
        self.head(canvas, rect, "Under way" if begun else "To battle", fight.title, fight.prompt)
        enter = Button("enter", "Enter a result", partial(self._enter, True), "Of a game played on a real table.")
        tip = "The computer plays it out unseen, for every side. It can be replayed afterwards."
        resolve = Button("resolve", "Have the rest resolved" if begun else "Have it resolved", sitting.resolve, tip)
        if sitting.fault:
            afresh = sitting.start_afresh if sitting.kept.battle_path().exists() else None
            tip = "Its file is moved to a folder named _old."
            self.foot(canvas, rect, Button("start afresh", "Start the battle afresh", afresh, tip), enter)
            self.verdict(canvas, rect, [sitting.fault])
        elif any(seat in self.board.people for seat in fight.seats):
            play = Button("play", "Resume the battle" if begun else "Play the battle", self._play)
            self.foot(canvas, rect, play, resolve, enter)
        else:
            self.foot(canvas, rect, resolve, Button("play", "Watch it", self._play), enter)
        self.draw_sides(canvas, rect, fight.seats)

    def _draw_entering(self, canvas: Canvas, rect: FRect) -> None:
        fight, form = self.fight, self.form
        advice = "Say who won, and fill in what happened. The Briefing tab has the table and the teams."
        self.head(canvas, rect, "On a real table", fight.title, advice)
        record = Button(
            "record", "Record the result", None if form.doubt else partial(self.sitting.answer, form.answer)
        )
        self.foot(canvas, rect, record, Button("cancel", "Cancel", partial(self._enter, False), key=pygame.K_ESCAPE))
        self.verdict(canvas, rect, [form.doubt] * bool(form.doubt))
        y = rect.y
        for side in (*range(len(fight.seats)), None):
            card, chosen = FRect(rect.x, y, rect.width, 34), form.decided and side == form.winner
            hovered = canvas.spot(Hotspot(f"winner:{side}", card, partial(form.name_winner, side)))
            canvas.box(card, theme.HOVER if chosen or hovered else theme.CARD, 6, theme.GOLD if chosen else None)
            dot(canvas, (card.x + 18, card.centery), 5, theme.side_colour(None if side is None else fight.seats[side]))
            label = "A draw" if side is None else f"{self.board.names[fight.seats[side]]} won"
            canvas.text(label, (card.x + 32, card.centery), 14, bold=True, anchor="midleft", room=card.width - 42)
            y += 38
        heading(canvas, "The mission", (rect.x, y + 10))
        area, text = FRect(rect.x, y + 30, rect.width, max(0.0, rect.bottom - y - 30)), self.briefing.text
        top = self._scroll.watch(canvas, "mission", wide(area), canvas.height_of(text, rect.width, 12.5))
        with canvas.clipped(area):
            canvas.paragraph(text, (rect.x, top), rect.width, 12.5, theme.MUTED)
        form.draw_words(canvas)
