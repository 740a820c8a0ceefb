"""What opens over a battle: the menu, the list of tactics, and the result."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import FRect

from wargame.engine.display import Pose
from wargame.engine.players import HUMAN
from wargame.engine.rules import Rules
from wargame.engine.state import Result
from wargame.engine.views import View
from wargame.ui import theme
from wargame.ui.art.figures import portrait
from wargame.ui.battle.session import Session
from wargame.ui.canvas import Action, Canvas, Hotspot, Scroll
from wargame.ui.dialogs import Buttons, button_row, frame
from wargame.ui.widgets import button_width

ROW = 90


def draw_tactics(canvas: Canvas, session: Session, side: int, scroll: Scroll, close: Action) -> None:
    view = session.playback.view
    tactics = view.rules.tactics(view, side)
    rows = -(-len(tactics) // 2)
    rect = frame(canvas, f"{view.rules.side_names[side]}: tactics", (900, min(760, 160 + ROW * rows)), close)
    advice = "A tactic is offered at its moment, if it seems to matter. Click one to be sure of being asked next time."
    canvas.text(advice, rect.topleft, 13, theme.MUTED)
    area = FRect(rect.x, rect.y + 28, rect.width + 10, rect.height - 78)
    top, width = scroll.watch(canvas, "tactics", area, ROW * rows), rect.width / 2 - 4
    with canvas.clipped(area):
        for place, tactic in enumerate(tactics):
            row = FRect(rect.x + (width + 8) * (place % 2), top + ROW * (place // 2), width, ROW - 6)
            key, armed = (side, tactic.id), (side, tactic.id) in session.armed
            toggle = partial(session.armed.symmetric_difference_update, {key})
            hovered = canvas.spot(Hotspot(f"tactic:{tactic.id}", row, toggle, tactic.why_not or ""))
            canvas.box(row, theme.HOVER if hovered else theme.CARD, 6, theme.GOLD if armed else None)
            ink, faint = (theme.MUTED, theme.shade(theme.MUTED, 0.8)) if tactic.why_not else (theme.TEXT, theme.MUTED)
            canvas.text(tactic.name, (row.x + 12, row.y + 16), 14, ink, True, "midleft", width - 70)
            when = "Will be offered" if armed else tactic.when
            canvas.text(when, (row.x + 12, row.y + 35), 11.5, theme.LINK, False, "midleft", width - 24)
            canvas.text(tactic.cost, (row.right - 12, row.y + 16), 13, theme.GOLD, True, "midright")
            canvas.paragraph(tactic.text, (row.x + 12, row.y + 45), width - 24, 12, faint)
    button_row(canvas, rect, [("close", "Close", close)], pygame.K_t)


def verdict(rules: Rules, result: Result) -> str:
    """As a person who plays alone sees it."""
    players = rules.setup.players
    if result.winner is None:
        return "A draw"
    lost = players.count(HUMAN) == 1 and players.index(HUMAN) != result.winner
    return f"{'Defeat by' if lost else 'Victory:'} {rules.side_names[result.winner]}"


def draw_result(canvas: Canvas, view: View, buttons: Buttons, close: Action) -> None:
    rules, result = view.rules, view.state.result
    assert result
    sides = range(len(view.state.sides))
    tallies = [rules.tally(view, side) for side in sides]
    names = list(dict.fromkeys(name for tally in tallies for name, _ in tally))
    row_width = sum(8 + button_width(canvas, label) for _, label, _ in buttons)
    width = max(500 + 150 * len(sides), row_width + 40)
    rect = frame(
        canvas, verdict(rules, result), (width, 290 + 30 * len(names)), close, theme.side_colour(result.winner)
    )
    canvas.paragraph(
        f"{rules.title}, {rules.round_name} {view.state.round}. {result.reason}", rect.topleft, rect.width, 14
    )
    y, columns = rect.y + 84, rect.right + 48 - 150 * len(sides)
    for side in sides:
        x = columns + 150 * side
        first = next(model for model in view.state.models if model.side == side)
        figure = rules.figure(first)._replace(pose=Pose.STANDING)
        canvas.image(portrait(figure, side, first.body, 24 * canvas.scale, -1.57), (x, y - 14))
        canvas.text(rules.side_names[side], (x, y + 30), 15, theme.side_colour(side), True, "center", 145)
    for place, name in enumerate(names):
        row = FRect(rect.x, y + 48 + 30 * place, rect.width, 27)
        canvas.box(row, theme.CARD, 5)
        canvas.text(name, (row.x + 12, row.centery), 14, theme.MUTED if place else theme.TEXT, not place, "midleft")
        for side, tally in enumerate(tallies):
            value = dict(tally).get(name, "")
            canvas.text(value, (columns + 150 * side, row.centery), 14, theme.TEXT, not place, "center")
    button_row(canvas, rect, buttons)


def draw_pause(canvas: Canvas, title: str, view: View, notes: Sequence[str], buttons: Buttons, close: Action) -> None:
    """The mission's briefing, over the notes."""
    parts = [(view.rules.briefing(view), 14, theme.TEXT), *((note, 13, theme.MUTED) for note in notes if note)]
    height = sum(canvas.height_of(text, 572, size) + 14 for text, size, _ in parts)
    rect = frame(canvas, title, (620, 124 + height), close)
    y = rect.y
    for text, size, ink in parts:
        y += canvas.paragraph(text, (rect.x, y), rect.width, size, ink) + 14
    button_row(canvas, rect, buttons)
