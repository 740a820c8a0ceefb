"""What flies over the table as events are played out: attacks, templates and shouts."""

import math
from random import Random

from wargame.engine import events
from wargame.engine.state import Model
from wargame.table.geometry import bearing, between, polar
from wargame.ui import theme
from wargame.ui.battle.brush import Brush
from wargame.ui.battle.playback import LINGER, SHOUT, Landing, Playback

FIRE = (255, 176, 64)
FALL = 0.2
"""Seconds that a template takes to come down."""


def draw_effects(brush: Brush, playback: Playback) -> None:
    models = playback.view.state.models
    event, share = playback.current or (None, 0.0)
    for landing in playback.landings:
        _draw_landing(brush, landing)
    if isinstance(event, events.Struck):
        _draw_attack(brush, event, models[event.attacker], models[event.target], share)
    for shout in playback.shouts:
        body, rise = models[shout.note.model or 0].body, 14 * shout.age / SHOUT
        colour = theme.TONES[shout.note.tone]
        brush.pill(shout.note.shout, (body.x, body.y - body.radius), theme.INK, colour, -16 - rise)


def _draw_landing(brush: Brush, landing: Landing) -> None:
    outline = landing.template.outline
    if len(outline) < 3:
        return
    height, left = max(0.0, 1 - landing.age / FALL), 1 - landing.age / LINGER
    cx, cy = (sum(values) / len(outline) for values in zip(*outline, strict=True))
    corners = [(x + (x - cx) * height / 2, y + (y - cy) * height / 2) for x, y in outline]
    fill = theme.alpha(FIRE, round(150 * left * (1 - height)))
    brush.wash(corners, fill, theme.alpha(theme.shade(FIRE, 1.5), round(255 * min(1.0, 2 * left))))


def _draw_attack(brush: Brush, event: events.Struck, attacker: Model, target: Model, share: float) -> None:
    a, b = attacker.body.point, target.body.point
    angle, rng = bearing(a, b), Random(1)
    if event.style == "melee":
        for k in (-1, 0, 1):
            start = polar(polar(b, angle, 0.25 * k), angle + 2.1, -0.6)
            brush.line([start, polar(start, angle + 2.1, 1.2 * min(1, share * 2))], theme.WHITE, 2.5)
    elif event.style == "flame":
        for _ in range(36):
            t = rng.uniform(0.1, 1) * min(1, share * 1.6)
            spot = polar(between(a, b, t), angle + math.pi / 2, rng.uniform(-0.6, 0.6) * t)
            brush.disc(spot, 0.08 + 0.22 * t, (255, round(230 - 150 * t), 50))
    elif event.style == "thrown":
        x, y, _ = between(a, b, min(1, share * 1.4))
        if share < 0.7:
            brush.disc((x, y - math.sin(math.pi * share * 1.4)), 0.14, theme.TEXT)
        else:
            brush.disc(b, (share - 0.6) * 2.6, (255, 204, 96))
    elif event.style == "psychic":
        jitter = Random(int(share * 6))
        bolt = [polar(between(a, b, k / 10), angle + math.pi / 2, jitter.uniform(-0.3, 0.3)) for k in range(1, 10)]
        brush.line([a, *bolt, b], (178, 206, 255), 3)
    else:
        brush.link(attacker.body, target.body, theme.shade(theme.GOLD, 0.75), 1, measured=False)
        brush.line([between(a, b, max(0.05, share - 0.22)), between(a, b, max(0.05, share))], (255, 240, 176), 3)
