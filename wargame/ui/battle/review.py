"""The review of a finished battle: each side's costliest choices, beside the better ones."""

from functools import partial

from pygame import FRect

from wargame.ai.hints import Shown
from wargame.ai.review import Fault, Review, Verdict
from wargame.engine.views import View
from wargame.names import plural
from wargame.table.geometry import flat
from wargame.ui import theme
from wargame.ui.battle.brush import Brush
from wargame.ui.battle.camera import Camera
from wargame.ui.battle.depictions import ADVISED, FAULTED, draw_depictions, frame_of, points_of
from wargame.ui.battle.panels.reasons import ABOUT_POINTS, draw_plan, plan_height
from wargame.ui.battle.playback import Playback
from wargame.ui.battle.session import Session
from wargame.ui.battle.table_view import TableView
from wargame.ui.canvas import Action, Canvas, Hotspot
from wargame.ui.dialogs import button_row, frame

COLUMN, GUTTER, PICTURE = 424, 14, 270
NARROWEST = 20.0
"""The fewest inches that a picture shows across."""


class ReviewDialog:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.found: Review | None = None
        self.progress = 0.0
        self._side = 0
        """Which of the verdicts is shown."""

    def update(self) -> None:
        session = self.session
        if self.found is None and session.thinker:
            news = session.thinker.review(session.battle, session.humans)
            if isinstance(news, Review):
                self.found = news
            elif news is not None:
                self.progress = news

    def leave(self) -> None:
        """Work that is unfinished is dropped."""
        self.progress = 0.0
        if self.session.thinker:
            self.session.thinker.forget()

    def draw(self, canvas: Canvas, close: Action) -> None:
        rect = self._draw_verdict(canvas, self.found, close) if self.found else self._draw_progress(canvas, close)
        button_row(canvas, rect, [("close", "Back" if self.found else "Cancel", close)])

    def _draw_progress(self, canvas: Canvas, close: Action) -> FRect:
        rect = frame(canvas, "Review", (560, 200), close)
        canvas.text("The veteran is going over your choices.", rect.topleft, 14)
        canvas.text(f"{self.progress:.0%}", rect.topright, 14, theme.MUTED, anchor="topright")
        canvas.box(FRect(rect.x, rect.y + 34, rect.width, 10), theme.CARD, 5)
        canvas.box(FRect(rect.x, rect.y + 34, max(10, rect.width * self.progress), 10), theme.GOLD, 5)
        return rect

    def _draw_verdict(self, canvas: Canvas, found: Review, close: Action) -> FRect:
        verdict, names = found.verdicts[self._side], self.session.battle.rules.side_names
        faults = [fault for each in found.verdicts for fault in each.faults]
        columns = max(2, *(len(each.faults) for each in found.verdicts))
        tall = max((PICTURE + 66 + _height(canvas, f.done) + _height(canvas, f.better) for f in faults), default=10)
        size = columns * (COLUMN + GUTTER) - GUTTER + 48, min(tall + 166, canvas.area.height - 16)
        rect = frame(canvas, f"Review: {names[verdict.side]}", size, close, theme.side_colour(verdict.side))
        canvas.text(_summary(verdict), (rect.x, rect.y - 4), 14, room=rect.width)
        for place, fault in enumerate(verdict.faults):
            column = FRect(rect.x + place * (COLUMN + GUTTER), rect.y + 26, COLUMN, rect.height - 76)
            self._draw_fault(canvas, column, fault, (verdict.side, place))
        for place, each in enumerate(found.verdicts if len(found.verdicts) > 1 else ()):
            tab = FRect(rect.x + 146 * place, rect.bottom - 38, 140, 38)
            spot = Hotspot(f"review:{each.side}", tab, partial(setattr, self, "_side", place))
            canvas.button(spot, names[each.side], chosen=place == self._side, size=14)
        if verdict.faults:
            left = rect.x + 146 * len(found.verdicts) * (len(found.verdicts) > 1)
            canvas.paragraph(ABOUT_POINTS, (left, rect.bottom - 32), rect.right - 124 - left, 12, theme.MUTED)
        if found.skipped:
            note = f"{plural(found.skipped, 'step')} of the battle could not be gone over."
            canvas.text(note, (rect.right, rect.y - 26), 13, theme.TONES["warning"], anchor="midright")
        return rect

    def _draw_fault(self, canvas: Canvas, rect: FRect, fault: Fault, key: tuple[int, int]) -> None:
        canvas.box(rect, theme.CARD, 8)
        x, width = rect.x + 12, rect.width - 24
        taken = canvas.text(f"worse by {fault.cost:.1f}", (x + width, rect.y + 12), 14, FAULTED, True, "topright")
        canvas.text(fault.who, (x, rect.y + 9), 16, bold=True, room=width - taken - 10)
        canvas.text(fault.when, (x, rect.y + 32), 12, theme.MUTED, room=width)
        left = rect.height - 66 - _height(canvas, fault.done) - _height(canvas, fault.better)
        picture = FRect(rect.x, rect.y + 56, rect.width, min(PICTURE, max(PICTURE / 2, left)))
        canvas.kept(f"fault:{key}", picture, None, partial(self._draw_picture, canvas, picture, fault))
        y = picture.bottom + 10
        with canvas.clipped(rect):
            for word, shown, colour in (("YOU", fault.done, FAULTED), ("BETTER", fault.better, ADVISED)):
                height = _height(canvas, shown)
                canvas.box(FRect(x, y + 2, 3, height - 14), colour, 1)
                canvas.text(word, (x + 11, y), 11, colour, True)
                draw_plan(canvas, shown.plan.label, shown.plan.reasons, (x + 11, y + 16), width - 11, 13)
                y += height

    def _draw_picture(self, canvas: Canvas, rect: FRect, fault: Fault) -> None:
        playback = Playback(View.from_json(self.session.battle.rules, fault.view))
        facts, camera = playback.facts, Camera(playback.view.rules.terrain)
        camera.viewport = canvas.pixels(rect)
        if points := points_of(facts, fault.done.depiction) + points_of(facts, fault.better.depiction):
            # The nearest enemy is most often what the reasons are about.
            foes = [model.body.point for model in facts.view.enemies(facts.view.player or 0)]
            nearest = sorted(foes, key=partial(flat, points[0]))[:1]
            camera.fit(*frame_of([*points, *nearest], max(NARROWEST, camera.terrain.width / 2.4)))
        table, brush, tip = TableView(camera), Brush(canvas, camera), canvas.tip
        with canvas.clipped(rect):
            table.draw_still(brush, playback)
            draw_depictions(
                brush, facts, (fault.done.depiction, FAULTED, "You"), (fault.better.depiction, ADVISED, "Better")
            )
        # The picture is kept, and a tip would be kept with it wherever the mouse went.
        canvas.tip = tip


def _height(canvas: Canvas, shown: Shown) -> float:
    return 28 + plan_height(canvas, shown.plan.label, shown.plan.reasons, COLUMN - 35, 13)


def _summary(verdict: Verdict) -> str:
    weighed = plural(verdict.weighed, "choice")
    if not verdict.weighed:
        return "There is nothing to fault: this side made no choice that the veteran can weigh."
    if not verdict.faults:
        return f"There is nothing to fault. The veteran weighed {weighed}, and found nothing clearly better."
    return (
        f"The veteran weighed {weighed} by what you could see at the time, leaving luck aside. "
        f"{'This' if len(verdict.faults) == 1 else 'These'} cost most."
    )
