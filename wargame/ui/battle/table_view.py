"""The table itself: terrain, zones, markers, models and what is flying between them."""

import math
from collections.abc import Callable, Hashable
from functools import partial
from itertools import product

import pygame
from pygame import Rect, Surface

from wargame.engine.display import Objective, Zone
from wargame.engine.state import Model
from wargame.table.geometry import XY, Body, Point, flat
from wargame.ui import theme
from wargame.ui.art.scenery import master
from wargame.ui.battle.brush import CLEAR, SMALLEST_MARKER, Brush, paints_in_use
from wargame.ui.battle.camera import Camera
from wargame.ui.battle.facts import Facts
from wargame.ui.battle.playback import Playback
from wargame.ui.battle.terrain_notes import describe
from wargame.ui.battle.threat_overlay import ThreatOverlay
from wargame.ui.battle.troops import Troops, draw_level_tag
from wargame.ui.canvas import Canvas

CLOSE_UP_BUTTON = 116
"""The room that it takes in the corner of a table of squads."""


class TableView:
    def __init__(self, camera: Camera) -> None:
        self.camera, self.troops, self.threats = camera, Troops(camera), ThreatOverlay(camera)
        self._terrain = self._marked = self._shaded = self._layer = self._miniature = Surface((1, 1))
        self._terrain_key: Hashable = None
        self._marked_key: Hashable = None
        self._shaded_key: Hashable = None
        self._threats_key = self.threats.key
        self._still = 0

    @property
    def settling(self) -> bool:
        """A later frame will look better, although nothing has changed."""
        return self._in_haste or self.threats.working or self._threats_key != self.threats.key

    @property
    def _in_haste(self) -> bool:
        """The terrain will be scaled well once the camera rests."""
        return self._still < 4

    def draw_ground(self, canvas: Canvas, facts: Facts, key: Hashable, shade: Callable[[Brush], None]) -> None:
        """Everything beneath the models. `shade` paints a layer that is kept until `key`, if any, changes."""
        camera = self.camera
        if camera.key != self._terrain_key:
            resized = self._terrain.size != camera.viewport.size
            self._terrain_key, self._still = camera.key, 4 if resized else 0
            self._scale_terrain(smooth=resized)
        elif self._in_haste:
            self._still += 1
            if not self._in_haste:
                self._scale_terrain(smooth=True)
        models = facts.view.state.models
        self._threats_key = self.threats.key
        marks = (
            self._threats_key,
            paints_in_use(),
            tuple(facts.zones),
            tuple((each.point, each.holder) for each in facts.objectives),
            tuple((arc, (m := models[arc.model]).body, m.facing, m.status) for arc in facts.arcs),
        )
        if marks != self._marked_key:
            self._marked_key, self._shaded_key = marks, None
            self._marked.blit(self._terrain, (0, 0))
            self._mark(canvas, facts)
        if key and key != self._shaded_key:
            self._shaded_key = key
            self._shaded.blit(self._marked, (0, 0))
            self._shade(canvas, shade, self._shaded, camera.board)
        canvas.surface.blit(self._shaded if key else self._marked, camera.viewport)

    def draw_still(self, brush: Brush, playback: Playback) -> None:
        """The table as a picture, with nothing in hand or in flight."""
        facts = playback.facts
        self.draw_ground(brush.canvas, facts, (), lambda _: None)
        self.draw_markers(brush, facts)
        self.troops.draw(brush, facts, playback, frozenset(), frozenset())
        self._draw_laid_markers(brush, facts)

    def _mark(self, canvas: Canvas, facts: Facts) -> None:
        for zone in facts.zones:
            self._shade(canvas, partial(_draw_zone, zone), self._marked, self._bounds(*zone.region.bounds))
        self.threats.paint(canvas, self._layer, self._marked)
        self._mark_arcs(Brush(canvas, self.camera, self._marked), facts)
        for objective in (each for each in facts.objectives if each.radius):
            (x, y, _), radius, colour = objective.point, objective.radius, theme.side_colour(objective.holder)
            disc = partial(Brush.disc, centre=(x, y), radius=radius, colour=theme.alpha(colour, 40))
            self._shade(canvas, disc, self._marked, self._bounds(x - radius, y - radius, x + radius, y + radius))
            Brush(canvas, self.camera, self._marked).circle((x, y), radius, theme.shade(colour, 0.8))

    def _mark_arcs(self, brush: Brush, facts: Facts) -> None:
        viewport = self.camera.viewport
        brush.surface.set_clip(self.camera.board.move(-viewport.x, -viewport.y))
        for number, width, length, *_ in facts.arcs:
            model = facts.view.state.models[number]
            if model.on_table:
                body, colour = model.body, theme.side_colour(model.side)
                fill, edge = theme.alpha(colour, 22), theme.alpha(colour, 110)
                brush.wedge(body.point, model.facing, width, body.radius + length, fill, edge)
        brush.surface.set_clip(None)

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
        whole, board = master(terrain.battlefield, camera.floor), camera.board
        seen, ratio = board.clip(camera.viewport), whole.width / board.width
        part = Rect((seen.x - board.x) * ratio, (seen.y - board.y) * ratio, seen.width * ratio, seen.height * ratio)
        scale = pygame.transform.smoothscale if smooth else pygame.transform.scale
        if seen != camera.viewport:
            self._terrain.fill(theme.BACKDROP)
        onto = self._terrain.subsurface(seen.move(-camera.viewport.x, -camera.viewport.y))
        scale(whole.subsurface(part.clip(whole.get_rect())), seen.size, onto)
        self._marked_key = None

    def miniature(self, size: tuple[int, int]) -> Surface:
        """The whole table, small."""
        if self._miniature.size != size:
            whole = master(self.camera.terrain.battlefield, self.camera.floor)
            rough = pygame.transform.scale(whole, (3 * size[0], 3 * size[1]))
            self._miniature = pygame.transform.smoothscale(rough, size)
        return self._miniature

    def models_at(self, facts: Facts, pixel: XY, slack: float = 0.0) -> list[Model]:
        """One for each level, from the highest in view downwards, and then those that are lifted off.

        A counter stands for its squad's leader. If nothing is there, a squad's tag or the nearest model within
        `slack` will do.
        """
        (x, y), models = self.camera.inches(pixel), facts.view.state.models
        for leader, counter in facts.counters.items():
            if facts.counter_body(counter).beyond(x, y) <= 0.06:
                return [models[leader]]
        near = [
            m for m in models if math.hypot(m.body.x - x, m.body.y - y) < m.body.radius + slack + 0.1 and m.on_table
        ]
        near.sort(key=lambda m: -m.body.beyond(x, y))
        under = [m for m in near if m.body.beyond(x, y) <= 0.06]
        if slack and not under:
            tagged = [models[leader] for rect, leader in self.troops.tags if rect.collidepoint(pixel)]
            under = tagged[-1:] or [m for m in near[-1:] if m.body.beyond(x, y) < slack]
        levels = {round(m.body.z): m for m in under}
        return sorted(levels.values(), key=lambda m: (self.camera.is_lifted_off(m.body.point), -m.body.z))

    def terrain_at(self, point: Point) -> str:
        return describe(self.camera.terrain, point)

    def draw_markers(self, brush: Brush, facts: Facts) -> None:
        """Beneath the models."""
        canvas = brush.canvas
        for objective in (each for each in facts.objectives if not each.laid):
            body, beneath = Body(-1, *objective.point, 0.6, 0, 0), self.camera.is_under_floor(objective.point)
            loose = objective.holder is None and not objective.radius
            if body.z:
                draw_level_tag(brush, body)
            brush.marker(body.point, theme.GOLD if loose else theme.side_colour(objective.holder))
            if beneath:
                brush.halo(body, theme.TEXT, 1.5, 3, dashed=True)
            if self._is_pointed_at(brush, objective):
                holder = "nobody" if objective.holder is None else facts.view.rules.side_names[objective.holder]
                held = f", held by {holder}" if objective.radius or objective.holder is not None else ""
                height = f', {objective.point[2]:g}" up' if objective.point[2] else ""
                canvas.tip = f"{objective.name}{height}{', under a floor' * beneath}{held}\n{objective.text}".strip()

    def draw_laid_markers(self, brush: Brush, facts: Facts) -> None:
        """And the rest of what lies above the models of a live table: the threat overlay's button and legend."""
        canvas, viewport = brush.canvas, self.camera.viewport
        self._draw_laid_markers(brush, facts)
        pixel = canvas.mouse[0] * canvas.scale, canvas.mouse[1] * canvas.scale
        stack = self.models_at(facts, pixel) if self.threats.on and canvas.is_under_mouse("table") else []
        self.threats.follow(facts, next(iter(stack), None), brush.blind)
        corner = viewport.x / canvas.scale + 6 + CLOSE_UP_BUTTON * bool(facts.squads), viewport.y / canvas.scale + 3
        self.threats.draw_controls(canvas, corner, facts, brush.blind)

    def _draw_laid_markers(self, brush: Brush, facts: Facts) -> None:
        """Above the models, as one may lie in a bunker."""
        canvas = brush.canvas
        for marker in facts.objectives:
            if not marker.laid or marker.holder is None:
                continue
            brush.marker(marker.point, theme.side_colour(marker.holder))
            if marker.label:
                tag = canvas.tag(
                    marker.label, theme.TEXT, theme.INK, canvas.width_of(marker.label, 10.5, True) + 12, 15
                )
                canvas.image(tag, brush.units(marker.point, max(17, 0.8 * self.camera.ppi / canvas.scale)))
            if self._is_pointed_at(brush, marker):
                canvas.tip = f"{facts.view.rules.side_names[marker.holder]}: {marker.name}\n{marker.text}"

    def _is_pointed_at(self, brush: Brush, objective: Objective) -> bool:
        size = max(SMALLEST_MARKER, self.camera.ppi / brush.canvas.scale)
        return flat(brush.canvas.mouse, brush.units(objective.point)) < size / 2


def _draw_mines(zone: Zone, brush: Brush) -> None:
    colour, (west, north, east, south) = theme.side_colour(zone.side), zone.region.bounds
    brush.region(zone.region, theme.alpha(theme.INK, 70), theme.alpha(colour, 220))
    for column, row in product(range(1, round(east - west)), range(1, round(south - north))):
        if (column + row) % 2 == 0:
            for radius, ink in ((0.36, theme.INK), (0.27, theme.FAINT), (0.14, theme.TONES["bad"])):
                brush.disc((west + column, north + row), radius, ink)


def _draw_zone(zone: Zone, brush: Brush) -> None:
    """One with a text stands out, unless it is so large that it would colour the whole battle."""
    colour, terrain = theme.side_colour(zone.side), brush.camera.terrain
    if zone.mined:
        _draw_mines(zone, brush)
    elif zone.text and zone.region.area < terrain.width * terrain.depth / 8:
        brush.region(zone.region, theme.alpha(colour, 80), theme.alpha(colour, 200))
    elif zone.side is None:
        brush.region(zone.region, theme.alpha(colour, 0 if zone.text else 26), theme.alpha(colour, 90))
    else:
        brush.region(zone.region, theme.alpha(colour, 44 if zone.text else 26), theme.alpha(colour, 170))
