"""The top bar, with the phases and the score, and the bottom bar, which says what to do next."""

from typing import NamedTuple

from pygame import FRect

from wargame.engine.players import HUMAN
from wargame.ui import theme
from wargame.ui.battle.facts import Facts
from wargame.ui.canvas import Action, Canvas, Hotspot
from wargame.ui.learn.prose import PLAIN, Prose


class BarButton(NamedTuple):
    id: str
    label: str
    hint: str
    key: int
    action: Action | None
    tip: str = ""
    chosen: bool = False


def draw_top_bar(canvas: Canvas, rect: FRect, facts: Facts, turn: int | None, open_menu: Action) -> None:
    """`turn` is the side whose turn it is, if the game has player turns."""
    view, rules = facts.view, facts.view.rules
    canvas.box(rect, theme.BAR)
    canvas.spot(
        Hotspot("mission", FRect(rect.topleft, (210, rect.height)), tip=f"{rules.title}\n{rules.briefing(view)}")
    )
    canvas.text(rules.title, (14, 7), 16, bold=True, room=200)
    canvas.text(rules.progress(view), (14, 29), 12, theme.MUTED)
    canvas.button(
        Hotspot("menu", FRect(rect.right - 72, 11, 62, 30), open_menu, "Settings, saving and leaving (Esc)"), "Menu"
    )

    sides = len(view.state.sides)
    width = 185 if sides < 3 else 135
    left = rect.right - 80 - width * sides
    alone = rules.setup.players.count(HUMAN) == 1
    for side, player in enumerate(rules.setup.players):
        x, colour = left + side * width, theme.side_colour(side)
        who = " (AI)" if player != HUMAN else " (you)" if alone else ""
        canvas.box(FRect(x, 11, 4, 30), colour, 2)
        canvas.text(rules.side_names[side] + who, (x + 11, 8), 14, colour, True, room=width - 20)
        canvas.text(facts.standing(side), (x + 11, 28), 12, theme.MUTED, room=width - 16)
        spot = Hotspot(f"side:{side}", FRect(x, 0, width, rect.height))
        if canvas.spot(spot):
            canvas.tip = "\n".join(
                (rules.side_names[side], *(f"{name}: {text}" for name, text in rules.tally(view, side)))
            )

    start, lit = (220, theme.GOLD) if turn is None else (420, theme.side_colour(turn))
    widest = max(canvas.width_of(phase, 14, True) for phase in rules.phases)
    pitch = min(max(100.0, widest + 28), (left - start - 10) / len(rules.phases))
    if turn is not None:
        end = (start + left - pitch * len(rules.phases)) / 2 - 12
        canvas.text(f"Turn: {rules.side_names[turn]}", (end, rect.centery), 14, lit, True, "midright", end - 224)
    for place, phase in enumerate(rules.phases):
        centre = ((start + left) / 2 + pitch * (place - (len(rules.phases) - 1) / 2), rect.centery)
        now = phase == view.state.phase
        if now:
            canvas.box(FRect(centre[0] - pitch / 2 + 3, centre[1] - 14, pitch - 6, 28), lit, 14)
        canvas.text(phase, centre, 14, theme.INK if now else theme.MUTED, now, "center")


def draw_bottom_bar(
    canvas: Canvas,
    rect: FRect,
    side: int | None,
    title: str,
    prompt: str,
    buttons: list[BarButton],
    refusal: str = "",
    prose: Prose = PLAIN,
) -> None:
    """A refusal takes the place of the prompt."""
    prompt, ink = (f"Not now. {refusal}", theme.TONES["warning"]) if refusal else (prompt, theme.TEXT)
    canvas.box(rect, theme.BAR, 8)
    canvas.spot(Hotspot("bar", rect))
    x = rect.right - 4
    for button in reversed(buttons):
        width = max(64.0, canvas.width_of(button.label, 12.5, True) + 20)
        x -= width + 5
        spot = Hotspot(button.id, FRect(x, rect.centery - 22, width, 44), button.action, button.tip, button.key)
        canvas.button(spot, button.label, button.hint, chosen=button.chosen, size=12.5)
    room = x - rect.x - 32
    if side is not None:
        canvas.box(FRect(rect.x + 9, rect.y + 10, 4, rect.height - 20), theme.side_colour(side), 2)
    size = 13 if len(canvas.lines(prompt, room)) < 2 else 12 if len(canvas.lines(prompt, room, 12)) < 3 else 10.5
    top = rect.centery - (22 + canvas.height_of(prompt, room, size)) / 2
    if len(canvas.lines(title, room, 15, True)) == 1:
        prose.write(canvas, title, (rect.x + 22, top), room, 15, theme.GOLD, True)
    else:
        canvas.text(title, (rect.x + 22, top + 2), 13, theme.GOLD, True, room=room)
    canvas.paragraph(prompt, (rect.x + 22, top + 22), room, size, ink)
