"""What flies over the table as events are played out: attacks, templates and shouts."""

import math
from random import Random

from wargame.engine import events
from wargame.table.geometry import Body, bearing, between, polar
from wargame.ui import theme
from wargame.ui.battle.brush import Brush
from wargame.ui.battle.playback import LINGER, Landing, Playback

FIRE = (255, 176, 64)
FALL = 0.2
"""Seconds that a template takes to come down."""


def draw_effects(brush: Brush, playback: Playback) -> None:
    for landing in playback.landings:
        _draw_landing(brush, landing)
    strikes = [event for event in playback.showing if isinstance(event, events.Struck)]
    for place, event in enumerate(strikes):
        attacker, target = (_whereabouts(playback, model) for model in (event.attacker, event.target))
        if len(strikes) > 1 and event.style == "shot":
            _draw_tracer(brush, attacker, target, playback.share * 1.4 - place * 0.618 % 0.4)
        else:
            _draw_attack(brush, event, attacker, target, playback.share)
    for shout in playback.shouts:
        body = _whereabouts(playback, shout.note.model or 0)
        brush.over(body, shout.note.shout, theme.INK, theme.TONES[shout.note.tone])


def _whereabouts(playback: Playback, number: int) -> Body:
    """Its body, or its squad's counter."""
    model = playback.view.state.models[number]
    if model.on_table:
        return model.body
    facts = playback.facts
    counter = facts.counters.get(facts.mates(number)[0])
    return facts.counter_body(counter) if counter else model.body


def _draw_tracer(brush: Brush, attacker: Body, target: Body, share: float) -> None:
    """One of a volley."""
    a, b = attacker.point, target.point
    if 0 < share < 1:
        brush.line([between(a, b, max(0.0, share - 0.2)), between(a, b, share)], (255, 236, 160), 1)
    if 0 < share < 0.3:
        brush.disc(polar(a, bearing(a, b), attacker.girth + 0.3), 0.2, FIRE)
    elif 0.9 < share < 1.2:
        brush.disc(b, 0.18, theme.WHITE)


def _draw_landing(brush: Brush, landing: Landing) -> None:
    outline = landing.template.outline
    if len(outline) < 3:
        return
    height, left = max(0.0, 1 - landing.age / FALL), 1 - landing.age / LINGER
    cx, cy = (sum(values) / len(outline) for values in zip(*outline, strict=True))
    corners = [(x + (x - cx) * height / 2, y + (y - cy) * height / 2) for x, y in outline]
    fill = theme.alpha(FIRE, round(150 * left * (1 - height)))
    brush.wash(corners, fill, theme.alpha(theme.shade(FIRE, 1.5), round(255 * min(1.0, 2 * left))))


def _draw_attack(brush: Brush, event: events.Struck, attacker: Body, target: Body, share: float) -> None:
    a, b = attacker.point, target.point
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
        brush.link(attacker, target, theme.shade(theme.GOLD, 0.75), 1, measured=False)
        brush.line([between(a, b, max(0.05, share - 0.22)), between(a, b, max(0.05, share))], (255, 240, 176), 3)
