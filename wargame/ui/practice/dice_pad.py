"""The card on which a person types in the dice that they have rolled."""

from functools import partial

import pygame
from pygame import FRect

from wargame.engine.own_dice import ROLL, OwnDice
from wargame.ui import theme
from wargame.ui.art import glyphs
from wargame.ui.battle.session import Session
from wargame.ui.canvas import Canvas, Hotspot

DIE, PITCH, PAD, ACROSS = 24, 27, 13, 10
MOST_SHOWN = 100


class DicePad:
    def __init__(self, session: Session, decision: OwnDice) -> None:
        self.session, self.decision = session, decision
        self.faces: list[int] = []
        self._about = ", ".join(decision.reasons)
        self._across = ACROSS - ACROSS % decision.each or ACROSS
        """No throw is split between two rows."""
        self._slots = PITCH * -(-min(decision.count, MOST_SHOWN) // self._across)

    def height(self, canvas: Canvas, room: FRect) -> float:
        width = room.width - 2 * PAD
        text = canvas.height_of(self.decision.title, width, 16, True) + canvas.height_of(self._about, width, 12)
        return text + self._slots + 190

    def draw(self, canvas: Canvas, room: FRect) -> None:
        asked, x, width = self.decision, room.x + PAD, room.width - 2 * PAD
        rect = FRect(room.topleft, (room.width, self.height(canvas, room)))
        canvas.box(rect, theme.CARD, 8)
        y = rect.y + 10
        y += canvas.paragraph(asked.title, (x, y), width, 16, bold=True)
        y += 8 + canvas.paragraph(self._about, (x, y + 2), width, 12, theme.MUTED)
        self._draw_slots(canvas, x, y)
        y += self._slots + 4
        left = asked.count - len(self.faces)
        canvas.text(f"{left} to go. Click a face, or press 1 to 6." if left else "All in.", (x, y), 12, theme.MUTED)
        pitch = (width + 4) / 6
        for face in range(1, 7):
            box = FRect(x + pitch * (face - 1), y + 22, pitch - 4, 42)
            add = partial(self.faces.append, face) if left else None
            canvas.button(Hotspot(f"face:{face}", box.copy(), add, key=pygame.K_0 + face), "", fill=theme.BAR)
            canvas.image(glyphs.die(face, bool(left), round(28 * canvas.scale)), box.center)
        self._draw_buttons(canvas, FRect(x, y + 72, width, 34), not left)

    def _draw_slots(self, canvas: Canvas, x: float, y: float) -> None:
        """Of a very large handful, the hundred that are being typed."""
        first = min(len(self.faces), self.decision.count - 1) // MOST_SHOWN * MOST_SHOWN
        for place, number in enumerate(range(first, min(first + MOST_SHOWN, self.decision.count))):
            slot = FRect(x + PITCH * (place % self._across), y + PITCH * (place // self._across), DIE, DIE)
            if number < len(self.faces):
                canvas.image(glyphs.die(self.faces[number], True, round(DIE * canvas.scale)), slot.center)
            else:
                canvas.box(slot, theme.BAR, 5, theme.GOLD if number == len(self.faces) else theme.HOVER)

    def _draw_buttons(self, canvas: Canvas, row: FRect, complete: bool) -> None:
        give = partial(self.session.answer, list(self.faces)) if complete else None
        canvas.button(
            Hotspot("confirm", row, give, key=pygame.K_RETURN),
            "Use these   (Enter)",
            primary=True,
            size=14,
            fill=theme.BAR,
        )
        half = FRect(row.x, row.bottom + 6, row.width / 2 - 2, 44)
        erase = Hotspot("erase", half.copy(), self.faces.pop if self.faces else None, key=pygame.K_BACKSPACE)
        canvas.button(erase, "Take one back", "Backspace", size=12.5, fill=theme.BAR)
        roll = Hotspot("roll", half.move(half.width + 4, 0), partial(self.session.answer, ROLL.id), ROLL.text)
        canvas.button(roll, ROLL.label, "E", size=12.5, fill=theme.BAR)
