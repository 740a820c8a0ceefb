"""What the bottom bar holds in a battle: whose decision it is, what to do, and the buttons."""

from functools import partial

import pygame
from pygame import FRect

from wargame.engine.decisions import Decision
from wargame.engine.placing import Place
from wargame.ui import theme
from wargame.ui.battle import captions
from wargame.ui.battle.hand import Hand
from wargame.ui.battle.hint import Hint
from wargame.ui.battle.panels.bars import BarButton, draw_bottom_bar
from wargame.ui.battle.tools.tool import Pointer
from wargame.ui.canvas import Action, Canvas
from wargame.ui.learn.prose import Prose
from wargame.ui.practice.aids import Aids


class Controls:
    def __init__(self, hand: Hand, hint: Hint, aids: Aids, prose: Prose, tactics: Action, result: Action) -> None:
        """`tactics` and `result` open those dialogs."""
        self._hand, self._hint, self._aids, self._prose = hand, hint, aids, prose
        self._tactics, self._result = tactics, result
        self._clock, self._has_tactics = 0.0, False
        self._refusal = ""
        self._refused_in: Decision | None = None

    def update(self, seconds: float) -> None:
        self._clock += seconds

    def refuse(self, reason: str) -> None:
        """It is shown until the decision changes. While there is none, the bar already says why keys do nothing."""
        self._refused_in = self._hand.session.decision
        self._refusal = reason if self._refused_in else ""

    def draw(self, canvas: Canvas, strip: FRect, bar: FRect) -> None:
        hand, buttons = self._hand, self._buttons()
        status = captions.status(hand, self._clock)
        refusal = self._refusal if hand.session.decision is self._refused_in else ""

        def draw() -> None:
            canvas.box(strip, theme.BACKDROP)
            draw_bottom_bar(canvas, bar, *status, buttons, refusal, self._prose)

        looks = tuple([(each.label, each.tip, each.chosen, each.action is None) for each in buttons])
        canvas.kept(
            "bottom",
            strip,
            (status, refusal, looks, hand.tool, hand.tool and hand.tool.actor and hand.tool.actor.id),
            draw,
        )

    @property
    def _next(self) -> Action | None:
        """Takes up the next model that may act, or that has yet to be set up."""
        hand, tool = self._hand, self._hand.tool
        if hand.choice:
            return hand.next_model
        if not (tool and tool.actor and isinstance(tool.decision, Place) and len(waiting := tool.decision.models) > 1):
            return None
        following = waiting[(waiting.index(tool.actor.id) + 1) % len(waiting)]
        return partial(hand.click, Pointer(model=tool.models[following]))

    def _buttons(self) -> list[BarButton]:
        hand, session, hint = self._hand, self._hand.session, self._hint.button
        view = session.playback.view
        self._has_tactics = self._has_tactics or bool(view.rules.tactics(view, session.viewer or 0))
        piece = "squad" if session.playback.facts.squads else "model"
        next_one = self._next
        no_next = "" if next_one else f"No other {piece} can be picked here."
        ruler, no_ruler = (None, "This distance has to be guessed.") if hand.blind else (hand.toggle_ruler, "")
        undo, no_undo = (session.undo, "") if session.can_undo else (None, session.undo_barrier)
        return [
            BarButton("next", f"Next {piece}", "Tab", pygame.K_TAB, next_one, no_next),
            *[BarButton("tactics", "Tactics", "T", pygame.K_t, self._tactics)] * self._has_tactics,
            hint._replace(action=None, tip="There is no hint for dice.") if self._aids.pad else hint,
            BarButton("ruler", "Ruler", "R", pygame.K_r, ruler, no_ruler, hand.measuring),
            BarButton("undo", "Undo", "Ctrl+Z", pygame.K_z, undo, no_undo),
            captions.last_button(hand, self._result),
        ]
