"""The bar beneath a replay: the timeline, marked with rounds and phases, and the buttons that move along it."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import groupby

import pygame
from pygame import FRect, Surface

from wargame.engine.events import Heading
from wargame.engine.timeline import Timeline
from wargame.files.settings import Speed
from wargame.ui import theme
from wargame.ui.canvas import XY, Action, Canvas, Hotspot
from wargame.ui.dialogs import choice_row
from wargame.ui.replay.reel import Reel

HEIGHT = 92
Shape = Sequence[XY]


def _arrow(left: float, width: float) -> Shape:
    return (left, 2), (left + width, 8), (left, 14)


def _bar(left: float, width: float = 2.4) -> Shape:
    return (left, 2), (left + width, 2), (left + width, 14), (left, 14)


_ICONS = {
    "play": (_arrow(3.5, 11),),
    "pause": (_bar(3, 3.6), _bar(9.4, 3.6)),
    "step": (((4, 3.5), (5.6, 2), (11.6, 8), (5.6, 14), (4, 12.5), (8.5, 8)),),
    "phase": (_arrow(1, 7.5), _arrow(8.5, 7.5)),
    "end": (_arrow(2, 9.5), _bar(11.5)),
}
"""On a square of 16, pointing forward."""


@lru_cache(maxsize=64)
def _icon(name: str, backward: bool, colour: theme.Colour, pixels: int) -> Surface:
    large = Surface((128, 128), pygame.SRCALPHA)
    large.fill(theme.alpha(colour, 0))
    for shape in _ICONS[name]:
        pygame.draw.polygon(large, colour, [(8 * x, 8 * y) for x, y in shape])
    return pygame.transform.smoothscale(pygame.transform.flip(large, backward, False), (pixels, pixels))


def draw_transport(canvas: Canvas, rect: FRect, reel: Reel) -> None:
    canvas.box(rect, theme.BAR, 8)
    canvas.spot(Hotspot("bar", rect))
    _draw_track(canvas, FRect(rect.x + 16, rect.y + 4, rect.width - 32, 44), reel)
    row = FRect(rect.x + 12, rect.bottom - 40, rect.width - 24, 32)
    left = _draw_buttons(canvas, row, reel) + 10
    speeds = FRect(row.right - 236, row.y + 2, 236, row.height - 4)
    choice_row(canvas, "pace", speeds, list(Speed), reel.speed, lambda speed: setattr(reel, "speed", Speed(speed)))
    timeline, room = reel.timeline, speeds.x - left - 10
    title, detail = timeline.when(reel.frame), f"Step {reel.stop} of {len(timeline.stops) - 1}"
    colour: theme.Colour = theme.TEXT
    if reel.at_end and (result := timeline.battle.result):
        title = "A draw" if result.winner is None else f"Victory: {timeline.rules.side_names[result.winner]}"
        colour, detail = theme.side_colour(result.winner), result.reason
    elif reel.at_end:
        detail = "The battle has been played this far."
    canvas.text(title, (left, row.y - 2), 14, colour, True, room=room)
    canvas.text(detail, (left, row.y + 17), 11.5, theme.MUTED, room=room)
    canvas.spot(Hotspot("moment", FRect(left, row.y, room, row.height), tip=f"{title}\n{detail}"))


def _draw_buttons(canvas: Canvas, row: FRect, reel: Reel) -> float:
    """Returns where they end."""
    begun, more = reel.frame > 0, not reel.at_end
    buttons: tuple[tuple[str, str, Action, bool, str, int], ...] = (
        ("start", "end", partial(reel.seek, 0), begun, "To the start (Home)", pygame.K_HOME),
        ("earlier phase", "phase", reel.earlier_phase, begun, "A phase back (comma)", pygame.K_COMMA),
        ("step back", "step", reel.back, begun, "A step back (left arrow)", pygame.K_LEFT),
        ("play", "pause" if reel.playing else "play", reel.toggle, True, "Play or pause (Space)", pygame.K_SPACE),
        ("step on", "step", reel.forward, more, "Play one step (right arrow)", pygame.K_RIGHT),
        ("later phase", "phase", reel.later_phase, more, "A phase on (full stop)", pygame.K_PERIOD),
        ("end", "end", partial(reel.seek, reel.timeline.last), more, "To the end (End)", pygame.K_END),
    )
    x = row.x
    for place, (name, icon, action, able, tip, key) in enumerate(buttons):
        main = name == "play"
        rect = FRect(x, row.y, 52 if main else 36, row.height)
        canvas.button(Hotspot(name, rect.copy(), action if able else None, tip, key), "", primary=main)
        ink = theme.INK if main else theme.TEXT if able else theme.FAINT
        canvas.image(_icon(icon, place < 3, ink, round(16 * canvas.scale)), rect.center)
        x = rect.right + 4
    return x


def _draw_track(canvas: Canvas, rect: FRect, reel: Reel) -> None:
    timeline, count = reel.timeline, max(1, len(reel.timeline.stops) - 1)
    track = FRect(rect.x, rect.y + 22, rect.width, 14)

    def x_of(frame: int) -> float:
        return track.x + track.width * bisect_left(timeline.stops, frame) / count

    def stop_at_mouse() -> int:
        return round(count * min(1.0, max(0.0, (canvas.mouse[0] - track.x) / track.width)))

    now = x_of(reel.frame)
    edges = [*(x_of(chapter.frame) for chapter in timeline.chapters), track.right]
    for chapter, left, right in zip(timeline.chapters, edges, edges[1:], strict=False):
        shared = theme.GOLD if chapter.round else theme.MUTED
        colour = shared if chapter.side is None else theme.side_colour(chapter.side)
        part = FRect(left, track.y, max(0.0, right - left - 1.2), track.height)
        canvas.box(part, theme.shade(colour, 0.36))
        canvas.box(FRect(part.topleft, (max(0.0, min(part.width, now - left)), part.height)), theme.shade(colour, 0.8))
        if chapter.round and canvas.width_of(chapter.phase, 9.5) + 6 < part.width:
            ink = theme.INK if now > part.centerx else theme.TEXT
            canvas.text(chapter.phase, part.center, 9.5, ink, anchor="center")
    rounds = [next(chapters) for _, chapters in groupby(timeline.chapters, lambda chapter: chapter.round)]
    starts = [*(x_of(chapter.frame) for chapter in rounds), track.right + 14]
    word = timeline.rules.round_name.capitalize()
    for chapter, left, right in zip(rounds, starts, starts[1:], strict=False):
        canvas.box(FRect(left - 1.2, rect.y + 5, 1.2, 31), theme.MUTED)
        labels = (f"{word} {chapter.round}", str(chapter.round)) if chapter.round else (chapter.phase,)
        label = next((each for each in labels if canvas.width_of(each, 11, True) + 6 < right - left), "")
        current = chapter.round == timeline.chapter_at(reel.frame).round
        canvas.text(label, (left + 4, rect.y + 4), 11, theme.TEXT if current else theme.MUTED, True)
    canvas.box(FRect(now - 4, track.y - 4, 8, track.height + 8), theme.WHITE, 4, theme.INK)
    spot = Hotspot(
        "timeline",
        rect.inflate(16, 0),
        drag=lambda _: reel.seek_stop(stop_at_mouse()),
        scroll=lambda notches: reel.seek_stop(reel.stop - round(notches)),
    )
    if canvas.spot(spot):
        canvas.tip = _told(timeline, timeline.stops[min(stop_at_mouse(), len(timeline.stops) - 1)])


def _told(timeline: Timeline, frame: int) -> str:
    headings = (e.text for e in timeline.events_of(frame) if isinstance(e, Heading) and e.only_for is None)
    return "\n".join(filter(None, (timeline.when(frame), next(headings, ""))))
