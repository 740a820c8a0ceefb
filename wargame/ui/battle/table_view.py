"""The table itself: terrain, zones, markers, models and what is flying between them."""

import math
from collections.abc import Callable, Hashable
from functools import cache, partial
from random import Random

import pygame
import shapely
from pygame import Rect, Surface

from wargame.engine import events
from wargame.engine.display import Badge, Objective, Zone
from wargame.engine.state import Model
from wargame.engine.views import View
from wargame.table.geometry import XY, Point, bearing, between, flat, polar
from wargame.table.terrain import MANHOLE, Role
from wargame.ui import theme
from wargame.ui.art import glyphs
from wargame.ui.art.scenery import scenery
from wargame.ui.battle.brush import CLEAR, Brush
from wargame.ui.battle.camera import Camera
from wargame.ui.battle.playback import SHOUT, Playback
from wargame.ui.canvas import Canvas

MASTER_PIXELS = 4_500_000
"""The terrain is painted once, about this large, and scaled to the view."""


_TERRAIN_NOTES = {
    Role.WALL: '{:g}" high. It can be crossed, but not stood on.',
    Role.DECK: '{:g}" up.',
    Role.LADDER: 'climbs to {:g}".',
    Role.DIFFICULT: "difficult ground.",
    Role.DANGEROUS: "dangerous ground.",
    Role.IMPASSABLE: "impassable.",
}


def master_ppi(width: float, depth: float) -> int:
    return round(min(80, math.sqrt(MASTER_PIXELS / (width * depth))))


class Facts:
    """What the edition says about one view, asked once."""

    def __init__(self, view: View) -> None:
        rules = view.rules
        self.view = view
        self.badges: list[list[Badge]] = [rules.badges(view, model) for model in view.state.models]
        self.figures = [rules.figure(model) for model in view.state.models]
        self.zones: list[Zone] = rules.zones(view)
        self.objectives: list[Objective] = rules.objectives(view)
        self.standings = [rules.standing(view, side) for side in range(len(view.state.sides))]
        self.datacard = cache(lambda model: rules.datacard(view, view.state.models[model]))


class TableView:
    def __init__(self, camera: Camera) -> None:
        self.camera = camera
        self._terrain = self._marked = self._shaded = self._layer = Surface((1, 1))
        self._terrain_key: Hashable = None
        self._marked_key: Hashable = None
        self._shaded_key: Hashable = None
        self._still = 0

    @property
    def settling(self) -> bool:
        """The terrain was scaled in haste, and will be scaled well once the camera rests."""
        return self._still < 4

    def draw_ground(self, canvas: Canvas, facts: Facts, key: Hashable, shade: Callable[[Brush], None]) -> None:
        """Everything beneath the models. `shade` paints a layer that is kept until `key`, if any, changes."""
        camera = self.camera
        if camera.key != self._terrain_key:
            resized = self._terrain.size != camera.viewport.size
            self._terrain_key, self._still = camera.key, 4 if resized else 0
            self._scale_terrain(smooth=resized)
        elif self.settling:
            self._still += 1
            if not self.settling:
                self._scale_terrain(smooth=True)
        marks = (tuple(facts.zones), tuple((each.point, each.holder) for each in facts.objectives))
        if marks != self._marked_key:
            self._marked_key, self._shaded_key = marks, None
            self._marked.blit(self._terrain, (0, 0))
            self._mark(canvas, facts)
        if key and key != self._shaded_key:
            self._shaded_key = key
            self._shaded.blit(self._marked, (0, 0))
            self._shade(canvas, shade, self._shaded, camera.board)
        canvas.surface.blit(self._shaded if key else self._marked, camera.viewport)

    def _mark(self, canvas: Canvas, facts: Facts) -> None:
        for zone in facts.zones:
            self._shade(canvas, partial(_draw_zone, zone), self._marked, self._bounds(*zone.region.bounds))
        for objective in facts.objectives:
            (x, y, _), radius, colour = objective.point, objective.radius, theme.side_colour(objective.holder)
            disc = partial(Brush.disc, centre=(x, y), radius=radius, colour=theme.alpha(colour, 40))
            self._shade(canvas, disc, self._marked, self._bounds(x - radius, y - radius, x + radius, y + radius))
            Brush(canvas, self.camera, self._marked).circle((x, y), radius, theme.shade(colour, 0.8))

    def _bounds(self, west: float, north: float, east: float, south: float) -> Rect:
        (left, top), (right, bottom) = self.camera.pixel((west, north)), self.camera.pixel((east, south))
        return Rect(left, top, right - left, bottom - top).inflate(8, 8).clip(self.camera.board)

    def _shade(self, canvas: Canvas, paint: Callable[[Brush], None], onto: Surface, within: Rect) -> None:
        area = within.move(-self.camera.viewport.x, -self.camera.viewport.y).clip(self._layer.get_rect())
        self._layer.fill(CLEAR, area)
        paint(Brush(canvas, self.camera, self._layer))
        onto.blit(self._layer, area, area)

    def _scale_terrain(self, smooth: bool) -> None:
        camera, terrain = self.camera, self.camera.terrain
        if self._terrain.size != camera.viewport.size:
            self._terrain, self._marked, self._shaded = (Surface(camera.viewport.size) for _ in range(3))
            self._layer = Surface(camera.viewport.size, pygame.SRCALPHA)
        ppi = master_ppi(terrain.width, terrain.depth)
        master = scenery(terrain.battlefield, ppi, camera.floor)
        board = camera.board
        seen, ratio = board.clip(camera.viewport), master.width / board.width
        part = Rect((seen.x - board.x) * ratio, (seen.y - board.y) * ratio, seen.width * ratio, seen.height * ratio)
        scale = pygame.transform.smoothscale if smooth else pygame.transform.scale
        self._terrain.fill(theme.BACKDROP)
        picture = scale(master.subsurface(part.clip(master.get_rect())), seen.size)
        self._terrain.blit(picture, seen.move(-camera.viewport.x, -camera.viewport.y))
        self._marked_key = None

    def model_at(self, view: View, pixel: XY) -> Model | None:
        spot, floor = self.camera.inches(pixel), self.camera.floor
        under = [m for m in view.state.models if m.on_table and flat(m.body.point, spot) <= m.body.radius + 0.06]
        return min(under, key=lambda m: (round(abs(m.body.z - floor) / 3), flat(m.body.point, spot)), default=None)

    def terrain_at(self, point: Point) -> str:
        """A few words on the highest piece at this spot."""
        terrain, spot = self.camera.terrain, shapely.Point(point[:2])
        if any(flat(point, manhole) < MANHOLE for manhole in terrain.manholes):
            return "Manhole: a way into the tunnels, in a battle that has them."
        here = [prism for prism in terrain.ladders if prism.polygon.distance(spot) < 0.25]
        here = here or [prism for prism in (*terrain.blocks, *terrain.areas) if prism.polygon.intersects(spot)]
        prism = max((prism for prism in here if prism.bottom <= point[2]), key=lambda prism: prism.top, default=None)
        if prism is None:
            return ""
        return f"{prism.name.capitalize()}: " + _TERRAIN_NOTES[prism.role].format(prism.top)

    def draw_markers(self, brush: Brush, facts: Facts) -> None:
        canvas = brush.canvas
        for objective in facts.objectives:
            colour = theme.side_colour(objective.holder)
            canvas.image(glyphs.marker(colour, round(self.camera.ppi * 0.95)), brush.units(objective.point))
            if (
                flat(
                    self.camera.inches((canvas.mouse[0] * canvas.scale, canvas.mouse[1] * canvas.scale)),
                    objective.point,
                )
                < 0.5
            ):
                holder = "nobody" if objective.holder is None else facts.view.rules.side_names[objective.holder]
                canvas.tip = f"Objective, held by {holder}\n{objective.text}"

    def draw_models(self, brush: Brush, facts: Facts, playback: Playback) -> None:
        event, share = playback.current or (None, 0.0)
        models = [model for model in playback.view.state.models[: len(facts.figures)] if model.on_table]
        for model in sorted(models, key=lambda model: model.body.z):
            body = model.body
            hidden = self.camera.is_under_floor(body.point)
            lifted = body.z > self.camera.floor and body.z in self.camera.floors
            opacity = 120 if hidden or lifted else 255
            if isinstance(event, events.Removed) and event.model == model.id:
                opacity = round(opacity * (1 - share))
            brush.model(facts.figures[model.id], model.side, body, model.facing, opacity)
            if body.z or hidden:
                height = f'{body.z:.2g}" up' if body.z else "below"
                brush.canvas.pill(height, brush.units((body.x, body.y + body.radius), 6), theme.TEXT, size=9.5)
        for model in models:
            self._badges(brush, model, facts.badges[model.id])

    def _badges(self, brush: Brush, model: Model, badges: list[Badge]) -> None:
        canvas, body = brush.canvas, model.body
        size = min(20.0, max(13.0, self.camera.ppi * 0.46 / canvas.scale))
        radius = body.radius * self.camera.ppi / canvas.scale + size * 0.2
        for place, badge in enumerate(badges[:4]):
            centre = polar(brush.units(body.point), -0.85 + place * size / radius * 0.95, radius)
            canvas.image(glyphs.badge(badge.glyph, theme.TONES[badge.tone], round(size * canvas.scale)), centre)

    def draw_action(self, brush: Brush, playback: Playback) -> None:
        models = playback.view.state.models
        event, share = playback.current or (None, 0.0)
        if isinstance(event, events.Struck):
            _draw_attack(brush, event, models[event.attacker], models[event.target], share)
        for shout in playback.shouts:
            body, rise = models[shout.note.model or 0].body, 14 * shout.age / SHOUT
            colour = theme.TONES[shout.note.tone]
            brush.pill(shout.note.shout, (body.x, body.y - body.radius), theme.INK, colour, -16 - rise)


def _draw_zone(zone: Zone, brush: Brush) -> None:
    colour = theme.side_colour(zone.side)
    brush.region(
        zone.region, theme.alpha(colour, 80 if zone.text else 26), theme.alpha(colour, 200 if zone.text else 130)
    )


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
