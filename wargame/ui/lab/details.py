"""All about one point of a chart: the odds in each cover, the distribution, and the steps with their modifiers."""

from pygame import FRect

from wargame.editions.base import OddsReport
from wargame.editions.lab import COVERS
from wargame.engine.attacks import Chance
from wargame.engine.plan import Line
from wargame.ui import theme
from wargame.ui.canvas import Canvas, Hotspot, Scroll
from wargame.ui.lab.charts import PALETTE, Probe, figure
from wargame.ui.lab.study import Band, Study, mean_removed
from wargame.ui.theme import Colour
from wargame.ui.widgets import heading

_FAINTEST = 0.0005
"""Counts that are less likely than this, at either end of a distribution, get no bar."""


def draw_details(canvas: Canvas, rect: FRect, study: Study, probe: Probe, scroll: Scroll) -> None:
    target, colour = study.targets[probe.target], PALETTE[study.charted[probe.weapon]]
    x, y, width = rect.x, rect.y, rect.width
    y += canvas.paragraph(study.arms[probe.weapon].label, (x, y), width, 17, colour, True)
    where = f'At {probe.inches}"' if probe.inches else "In close combat"
    canvas.text(f"{where}, against {target.title}", (x, y + 1), 13, theme.MUTED, room=width)
    _draw_covers(canvas, FRect(x, y + 28, width, 52), study, probe)
    y += 94
    outcome = study.outcome(probe.weapon, target, study.cover, probe.inches)
    if outcome is None:
        canvas.text("Working it out…", (x, y), 13, theme.MUTED)
    elif isinstance(outcome, str):
        heading(canvas, "No attack", (x, y))
        canvas.paragraph(outcome, (x, y + 22), width, 14, theme.TONES["warning"])
    else:
        y = _draw_outcomes(canvas, FRect(x, y, width, 0), study, target, outcome, colour)
        heading(canvas, "Steps", (x, y))
        _draw_steps(canvas, FRect(x, y + 20, width + 12, rect.bottom - y - 20), outcome.lines, scroll)


def _draw_covers(canvas: Canvas, rect: FRect, study: Study, probe: Probe) -> None:
    target, width = study.targets[probe.target], (rect.width + 6) / len(COVERS)
    for place, (cover, name) in enumerate(zip(COVERS, study.lab.covers, strict=True)):
        cell = FRect(rect.x + place * width, rect.y, width - 6, rect.height)
        outcome = study.outcome(probe.weapon, target, cover, probe.inches)
        canvas.box(cell, theme.CHOSEN if cover == study.cover else theme.CARD, 6)
        text = figure(study, target, study.measure(outcome)) if isinstance(outcome, OddsReport) else "–"
        canvas.text("…" if outcome is None else text, (cell.centerx, cell.y + 18), 17, bold=True, anchor="center")
        canvas.text(name, (cell.centerx, cell.y + 39), 11.5, theme.TEXT, anchor="center", room=cell.width - 6)


def _draw_outcomes(
    canvas: Canvas, rect: FRect, study: Study, target: Band, report: OddsReport, colour: Colour
) -> float:
    """Returns where it ends."""
    y = rect.y
    if target.number > 1:
        heading(canvas, f"Models {study.lab.removed}: {mean_removed(report):.2f} on average", (rect.x, y))
        _draw_distribution(canvas, FRect(rect.x, y + 36, rect.width, 76), report.removed, colour)
        y += 140
    heading(canvas, "The first target" if target.number > 1 else "The target", (rect.x, y))
    for place, chance in enumerate(report.first_target):
        _draw_chance(canvas, FRect(rect.x, y + 20 + 22 * place, rect.width, 20), chance)
    return y + 34 + 22 * len(report.first_target)


def _draw_chance(canvas: Canvas, row: FRect, chance: Chance) -> None:
    canvas.text(chance.label.capitalize(), row.midleft, 13, anchor="midleft", room=104)
    canvas.text(f"{max(0.0, chance.probability):.1%}", row.midright, 13, bold=True, anchor="midright")
    track = FRect(row.x + 108, row.y + 5, row.width - 164, 10)
    canvas.box(track, theme.CARD, 3)
    canvas.box(FRect(track.topleft, (track.width * chance.probability, track.height)), theme.TONES[chance.tone], 3)


def _draw_distribution(canvas: Canvas, rect: FRect, removed: list[float], colour: Colour) -> None:
    likely = [number for number, chance in enumerate(removed) if chance >= _FAINTEST]
    shown = range(likely[0], min(len(removed), max(likely[-1] + 1, likely[0] + 3)))
    pitch, highest = rect.width / max(4, len(shown)), max(removed)
    for place, number in enumerate(shown):
        chance = removed[number]
        column, height = FRect(rect.x + place * pitch, rect.y, pitch, rect.height), rect.height * chance / highest
        tip = f"Exactly {number}: {chance:.1%}\n{number} or more: {sum(removed[number:]):.1%}"
        hovered = canvas.spot(Hotspot(f"removed:{number}", column, tip=tip))
        bar = FRect(column.x + 1, column.bottom - height, pitch - 2, height)
        canvas.box(bar, theme.WHITE if hovered else colour)
        if (pitch >= 26 and chance >= 0.005) or number == removed.index(highest):
            canvas.text(f"{chance:.0%}", (bar.centerx, bar.y - 8), 11, anchor="center")
        if pitch >= 17 or number % (2 if pitch >= 9 else 5) == 0:
            canvas.text(str(number), (bar.centerx, rect.bottom + 2), 11.5, theme.MUTED, anchor="midtop")
    canvas.box(FRect(rect.x, rect.bottom, rect.width, 1.2), theme.FAINT)


def _draw_steps(canvas: Canvas, rect: FRect, lines: tuple[Line, ...], scroll: Scroll) -> None:
    """A line that needs nothing heads those of one weapon."""
    width = rect.width - 12
    reasons = [", ".join(line.reasons) for line in lines]
    heights = [21 + canvas.height_of(text, width, 12) + 3 * bool(text) for text in reasons]
    y = scroll.watch(canvas, "steps", rect, sum(heights))
    with canvas.clipped(rect):
        for line, text, height in zip(lines, reasons, heights, strict=True):
            taken = canvas.text(line.needs, (rect.x + width, y), 13.5, theme.GOLD, True, "topright", width / 2)
            canvas.text(
                line.name, (rect.x, y), 13.5, theme.TEXT if line.needs else theme.LINK, True, room=width - taken - 8
            )
            canvas.paragraph(text, (rect.x, y + 19), width, 12, theme.MUTED)
            y += height
