"""The hint: what the veteran would do with the decision that a person has to make."""

import pygame

from wargame.ai.hints import Advice, fork_of, main_of, signature, told
from wargame.engine.decisions import Decision
from wargame.ui import theme
from wargame.ui.battle.brush import Brush
from wargame.ui.battle.camera import Camera
from wargame.ui.battle.depictions import ADVISED, draw_depictions, points_of
from wargame.ui.battle.panels.bars import BarButton
from wargame.ui.battle.panels.card import Card
from wargame.ui.battle.panels.reasons import ABOUT_POINTS
from wargame.ui.battle.session import Session

NO_MEASURING = "This distance has to be guessed, and the veteran's choice would give it away. Judge it by eye."


class Hint:
    def __init__(self, session: Session, camera: Camera) -> None:
        self.session, self.camera = session, camera
        self._about: Decision | None = None
        self._advice: list[Advice] | None = None

    @property
    def open(self) -> bool:
        return self._about is not None and self._about is self.session.decision

    @property
    def advice(self) -> list[Advice] | None:
        """None until it is known, and once the decision has changed."""
        return self._advice if self.open else None

    @property
    def awaited(self) -> bool:
        return self.open and self._advice is None

    @property
    def button(self) -> BarButton:
        able = self.session.decision and self.session.thinker
        tip = "What the veteran would do in your place, and why." if able else "A hint needs a decision of yours."
        return BarButton("hint", "Hint", "H", pygame.K_h, self.toggle if able else None, tip, self.open)

    def toggle(self) -> None:
        self._about, self._advice = None if self.open else self.session.decision, None

    def update(self) -> None:
        session = self.session
        if self.awaited and session.thinker:
            self._advice = session.thinker.hint(session.battle)
            if self._advice and (points := points_of(session.playback.facts, main_of(self._advice).best.depiction)):
                self.camera.show(points[-1])

    def follow(self) -> None:
        """One undo takes all of it back."""
        session = self.session
        for place, each in enumerate(self.advice or ()):
            pending, answer = session.battle.pending, each.best.plan.answer
            if pending is None or signature(pending) != each.asked or pending.why_not(answer):
                return
            session.answer(answer, by_hand=not place)

    def draw(self, brush: Brush) -> None:
        if advice := self.advice:
            main, second, facts = main_of(advice), fork_of(advice).runner_up, self.session.playback.facts
            if second and brush.canvas.is_under_mouse("runner-up"):
                draw_depictions(brush, facts, (second.depiction, theme.WHITE, "Next best"))
            else:
                draw_depictions(brush, facts, (main.best.depiction, ADVISED, "Hint"))

    def fill_card(self, card: Card) -> None:
        if not self.open:
            return
        if self.advice:
            self._fill(card, self.advice)
        else:
            card.title("Hint", ADVISED)
            blind = self._about and self._about.blind
            card.note(NO_MEASURING if blind else "Thinking…" if self.awaited else "The veteran has no advice here.")
        card.rule()

    def _fill(self, card: Card, advice: list[Advice]) -> None:
        fork, facts = fork_of(advice), self.session.playback.facts
        actor = main_of(advice).best.depiction.actor
        card.title("Hint" if actor is None else f"Hint: {facts.name(facts.view.state.models[actor])}", ADVISED)
        for plan in told(advice):
            card.plan(plan.label, plan.reasons)
        if any(plan.score for plan in told(advice)):
            card.note(ABOUT_POINTS)
        card.button("follow hint", "Do it   (D)", self.follow, key=pygame.K_d)
        if second := fork.runner_up:
            gap = fork.best.plan.score - second.plan.score
            card.note(f"Next best, {gap:.1f} points behind:" if gap >= 0.05 else "Just as good:")
            alike = second.plan.label == fork.best.plan.label
            label = "Much the same: point here to see it" if alike else second.plan.label
            card.plan(label, second.plan.reasons, "runner-up", "The table shows it while you point here.")
