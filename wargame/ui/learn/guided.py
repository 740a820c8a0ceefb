"""The battle screen of a lesson: the table, with the coach's panel under it."""

from functools import partial

import pygame
from pygame import FRect

from wargame.engine.battle import Battle
from wargame.engine.decisions import Decision
from wargame.engine.events import Rolled
from wargame.files.lessons import first_battle, lesson_of
from wargame.files.setups import Choices, fresh_seed
from wargame.table.geometry import flat
from wargame.ui import theme
from wargame.ui.art import glyphs
from wargame.ui.battle.brush import Brush
from wargame.ui.battle.depictions import ADVISED
from wargame.ui.battle.panels.dice import FEW, draw_heaps
from wargame.ui.battle.screen import BattleScreen
from wargame.ui.battle.session import Session
from wargame.ui.canvas import XY, Action, Canvas, Hotspot
from wargame.ui.dialogs import Buttons, button_row, frame
from wargame.ui.learn.coach import Coach, Step
from wargame.ui.learn.pointing import NOBODY, Target, ring_body, ring_spot, target_of
from wargame.ui.screen import Window

BAR = BattleScreen.bottom_height
PANEL, PAD, DIE = 162, 18, 22
GO_ON = Target("", "go on")


class GuidedBattleScreen(BattleScreen):
    bottom_height = BAR + PANEL + 8

    def __init__(self, window: Window, edition: str, leave: Action) -> None:
        self.lesson, self._edition, self._leave = lesson_of(edition), edition, leave
        window.edition = edition
        # The cues are written for the usual interruptions.
        session = Session(
            first_battle(edition, self.lesson),
            lambda: window.settings.model_copy(update={"interruptions": ()}),
            window.thinker,
        )
        super().__init__(window, session)
        self.coach = Coach(self.lesson, self.prose.glossary)
        self.result_shown = True
        """The ending is opened here, once the last roll has been explained."""
        self._ended = False
        self._advised: tuple[Decision, Step] | None = None
        self._pointed_at: Target | None = None
        self._watched = 0
        self._watch_events()

    @property
    def way_out(self) -> tuple[str, str, Action]:
        return "lessons", "Lessons", self._leave

    @property
    def restless(self) -> bool:
        return super().restless and not (self.coach.readings and self.hand.tool is None)

    @property
    def step(self) -> Step | None:
        decision = self.session.decision
        if decision is None or self.coach.readings:
            return None
        if self._advised is None or self._advised[0] is not decision:
            self._advised = decision, self.coach.step(self.session.battle)
        return self._advised[1]

    @property
    def target(self) -> Target | None:
        """What the coach points at."""
        if self.dialog or self.hand.measuring:
            return None
        step, tool = self.step, self.hand.tool
        return GO_ON if self.coach.readings else target_of(tool, step) if step and tool else None

    def update(self, seconds: float) -> None:
        super().update(0 if self.coach.readings and not self.session.decision else seconds)
        self._watch_events()
        if (target := self.target) != self._pointed_at:
            self._pointed_at = target
            if target and target.body:
                self.camera.show(target.body.point)
        if self.session.over and not (self._ended or self.coach.readings or self.dialog):
            self._ended = True
            self._open(self._draw_result)

    def _track_mouse(self) -> None:
        """Anywhere in a ring on the ground counts as its middle: the lesson's dice suit those very places."""
        super()._track_mouse()
        pixel, body = self.hand.pixel, self._pointed_at.body if self._pointed_at else None
        if pixel and body and body.id == NOBODY and flat(self.camera.inches(pixel), body.point) < 1.4 * body.radius:
            self.hand.pixel = self.camera.pixel(body.point)

    def _watch_events(self) -> None:
        """After an undo there are fewer, and the coach is told some of them twice."""
        shown = self.session.playback.journal.events
        self.coach.watch(shown[self._watched :])
        self._watched = len(shown)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if (target := self.target) and target.body:
            with canvas.clipped(FRect(*(edge / canvas.scale for edge in self.camera.viewport))):
                ring_body(Brush(canvas, self.camera), target.body)
        elif target:
            ring_spot(canvas, target.spot)

    def _draw_bottom(self, canvas: Canvas, strip: FRect, bar: FRect) -> None:
        panel = FRect(bar.topleft, (bar.width, PANEL))
        above = FRect(strip.topleft, (strip.width, panel.bottom - strip.y))
        reading = self.coach.readings[0] if self.coach.readings else None
        step, target = self.step, self.target

        def draw() -> None:
            canvas.box(above, theme.BACKDROP)
            self._draw_coach(canvas, panel, target.order if target else "")

        key = (reading, step and step[:2], target and target.order, len(self.coach.met), self.session.over)
        canvas.kept("coach", above, key, draw)
        below = FRect(above.bottomleft, (strip.width, strip.bottom - above.bottom))
        super()._draw_bottom(canvas, below, FRect(bar.x, bar.bottom - BAR, bar.width, BAR))

    def _draw_coach(self, canvas: Canvas, rect: FRect, order: str) -> None:
        canvas.box(rect, theme.CARD, 8, theme.shade(ADVISED, 0.45))
        canvas.spot(Hotspot("coach", rect))
        left, room, foot = rect.x + PAD, rect.width - 2 * PAD, rect.bottom - 28
        reading = self.coach.readings[0] if self.coach.readings else None
        title, text = (reading or self.step or self._meanwhile())[:2]
        canvas.text("A NEW ROLL" if reading and reading.roll else "COACH", (left, rect.y + 12), 11, ADVISED, True)
        self._draw_topics(canvas, (rect.right - PAD, rect.y + 20))
        canvas.text(title, (left, rect.y + 30), 17, bold=True, room=room)
        size = next((size for size in (14, 13, 12) if canvas.height_of(text, room, size) <= 58), 11)
        self.prose.write(canvas, text, (left, rect.y + 57), room, size, about=self.prose.glossary.named(title))
        canvas.text(order, (left, foot), 15, ADVISED, True, "midleft", room)
        if reading:
            spot = Hotspot(GO_ON.spot, FRect(rect.right - PAD - 170, foot - 16, 170, 32), self.coach.readings.popleft)
            spot.key = pygame.K_RETURN
            canvas.button(spot, "Go on   (Enter)", primary=True, size=14)
        if reading and reading.roll:
            _draw_roll(canvas, reading.roll, reading.deed, (left, foot), room - 190)

    def _meanwhile(self) -> tuple[str, str]:
        if self.session.over:
            return "The lesson is over", "Click “Result” for what it covered, and for the way on to a Quick battle."
        return "Watch the table", "The log on the right keeps every roll. Point at an underlined name to read its rule."

    def _draw_topics(self, canvas: Canvas, end: XY) -> None:
        x, y = end
        for topic in reversed(self.lesson.topics):
            met = topic.name in self.coach.met
            x -= canvas.text(topic.name, (x, y), 11, theme.TEXT if met else theme.FAINT, False, "midright") + 9
            _draw_tick(canvas, (x, y), met, 13)
            x -= 17

    def _draw_result(self, canvas: Canvas) -> None:
        lesson, result, width = self.lesson, self.session.battle.result, 800
        assert result
        endings = lesson.endings
        title, text = {None: ("A draw", endings.drawn), 0: ("Victory", endings.won)}.get(
            result.winner, ("Defeat", endings.lost)
        )
        text = f"{result.reason} {text}"
        onward = "Next, try a Quick battle: full teams against the computer, with a hint whenever you want one."
        rows = [canvas.height_of(topic.recap, width - 130, 13) + 9 for topic in lesson.topics]
        height = 190 + canvas.height_of(text, width, 14) + sum(rows)
        rect = frame(canvas, f"{title}: the lesson is over", (width + 48, height), self._open, ADVISED)
        y = rect.y + canvas.paragraph(text, rect.topleft, width, 14) + 16
        for topic, row in zip(lesson.topics, rows, strict=True):
            _draw_tick(canvas, (rect.x + 9, y + 9), topic.name in self.coach.met, 17)
            canvas.text(topic.name, (rect.x + 27, y), 13, bold=True)
            canvas.paragraph(topic.recap, (rect.x + 130, y), width - 130, 13, theme.MUTED)
            y += row
        canvas.text(onward, (rect.x, y + 8), 14, room=width)
        again = partial(start_lesson, self.window, self._edition, self._leave)
        buttons: Buttons = [("close", "Look at the table", self._open), ("again", "Play it again", again), self.way_out]
        button_row(canvas, rect, [*buttons, ("quick battle", "Quick battle", self._quick_battle)])

    def _quick_battle(self) -> None:
        self.window.show_battle(Battle(Choices(self._edition).rules(), fresh_seed()), quick=True)


def start_lesson(window: Window, edition: str, leave: Action) -> None:
    window.show(GuidedBattleScreen(window, edition, leave))


def _draw_tick(canvas: Canvas, centre: XY, ticked: bool, size: float) -> None:
    if ticked:
        canvas.image(glyphs.badge("done", theme.TONES["good"], round(size * canvas.scale)), centre)
    else:
        canvas.box(FRect(centre, (0, 0)).inflate(size / 2, size / 2), theme.CHOSEN, size)


def _draw_roll(canvas: Canvas, roll: Rolled, deed: str, at: XY, room: float) -> None:
    """`at` is the middle of the row's left end."""
    x, y = at
    x += canvas.text(roll.label, (x, y), 14, theme.GOLD, True, "midleft", room / 3) + 10
    if len(roll.dice) > FEW:
        draw_heaps(canvas, roll, (x, y), 276, DIE)
        x += 282
    else:
        for face, lit in zip(roll.dice, roll.lit, strict=False):
            canvas.image(glyphs.die(face, lit, round(DIE * canvas.scale)), (x + DIE / 2, y))
            x += DIE + 4
    left, reasons = max(20.0, at[0] + room - x - 8), ", ".join(roll.reasons)
    canvas.text(deed, (x + 8, y - 8 * bool(reasons)), 12, theme.TEXT, False, "midleft", left)
    canvas.text(reasons, (x + 8, y + 8), 12, theme.MUTED, False, "midleft", left)
