"""What opens over a battle: the menu, the list of tactics, and the result."""

from functools import partial

import pygame
from pygame import FRect

from wargame.engine.display import Pose
from wargame.engine.views import View
from wargame.ui import theme
from wargame.ui.art.figures import portrait
from wargame.ui.battle.session import Session
from wargame.ui.canvas import Action, Canvas, Hotspot, Scroll
from wargame.ui.dialogs import Buttons, button_row, frame


def draw_tactics(canvas: Canvas, session: Session, side: int, scroll: Scroll, close: Action) -> None:
    view = session.playback.view
    tactics = view.rules.tactics(view, side)
    rows = -(-len(tactics) // 2)
    rect = frame(canvas, f"{view.rules.side_names[side]}: tactics", (900, min(720, 160 + 74 * rows)), close)
    advice = "A tactic is offered at its moment, if it seems to matter. Click one to be sure of being asked next time."
    canvas.text(advice, rect.topleft, 13, theme.MUTED)
    area = FRect(rect.x, rect.y + 28, rect.width + 10, rect.height - 78)
    top, width = scroll.watch(canvas, "tactics", area, 74 * rows), rect.width / 2 - 4
    with canvas.clipped(area):
        for place, tactic in enumerate(tactics):
            row = FRect(rect.x + (width + 8) * (place % 2), top + 74 * (place // 2), width, 68)
            key, armed = (side, tactic.id), (side, tactic.id) in session.armed
            toggle = partial(session.armed.symmetric_difference_update, {key})
            hovered = canvas.spot(Hotspot(f"tactic:{tactic.id}", row, toggle, tactic.why_not or ""))
            canvas.box(row, theme.HOVER if hovered else theme.CARD, 6, theme.GOLD if armed else None)
            ink = theme.FAINT if tactic.why_not else theme.TEXT
            taken = canvas.text(tactic.name, (row.x + 12, row.y + 16), 14, ink, True, "midleft", width - 70)
            when = "Will be offered" if armed else tactic.when
            canvas.text(
                when, (row.x + 22 + taken, row.y + 17), 11, theme.LINK, False, "midleft", max(20, width - taken - 76)
            )
            canvas.text(tactic.cost, (row.right - 12, row.y + 16), 13, theme.GOLD, True, "midright")
            canvas.paragraph(tactic.text, (row.x + 12, row.y + 29), width - 24, 12, theme.MUTED)
    button_row(canvas, rect, [("close", "Close", close)], pygame.K_t)


def draw_result(canvas: Canvas, view: View, buttons: Buttons, close: Action) -> None:
    rules, result = view.rules, view.state.result
    assert result
    sides = range(len(view.state.sides))
    tallies = [rules.tally(view, side) for side in sides]
    names = list(dict.fromkeys(name for tally in tallies for name, _ in tally))
    title = "A draw" if result.winner is None else f"Victory: {rules.side_names[result.winner]}"
    row_width = sum(8 + max(110.0, canvas.width_of(label, 14, True) + 32) for _, label, _ in buttons)
    width = max(500 + 150 * len(sides), row_width + 40)
    rect = frame(canvas, title, (width, 290 + 30 * len(names)), close, theme.side_colour(result.winner))
    canvas.paragraph(f"{rules.title}, round {view.state.round}. {result.reason}", rect.topleft, rect.width, 14)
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


def draw_curtain(canvas: Canvas, side: int, names: tuple[str, ...], lift: Action) -> None:
    canvas.box(canvas.area, theme.BACKDROP)
    x, y = canvas.area.center
    canvas.text(f"Over to {names[side]}", (x, y - 70), 34, theme.side_colour(side), True, "center")
    canvas.text(
        "There are secrets on the table. The others should look away.", (x, y - 24), 15, theme.MUTED, anchor="center"
    )
    spot = Hotspot("hand over", FRect(x - 130, y + 14, 260, 50), lift, key=pygame.K_RETURN)
    canvas.button(spot, "Ready   (Enter)", primary=True, size=16)


def draw_pause(canvas: Canvas, view: View, saved: str, buttons: Buttons, close: Action) -> None:
    rect = frame(canvas, view.rules.title, (620, 264 + canvas.height_of(view.rules.briefing(view), 572, 14)), close)
    y = rect.y + canvas.paragraph(view.rules.briefing(view), rect.topleft, rect.width, 14) + 14
    handling = "The wheel zooms and a right-drag pans. A right-click or Esc puts a model down. F1 lists the keys."
    y += canvas.paragraph(handling, (rect.x, y), rect.width, 13, theme.MUTED) + 14
    canvas.paragraph(saved, (rect.x, y), rect.width, 12, theme.MUTED)
    button_row(canvas, rect, buttons)
