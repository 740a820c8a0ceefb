"""Drawing on the table, in inches."""

import math
from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import cached_property, lru_cache
from itertools import pairwise

import pygame
import shapely
from pygame import FRect, Surface
from shapely.geometry.base import BaseGeometry

from wargame.engine.display import Figure
from wargame.table.geometry import XY, Body, Point, bearing, gap, polar, rectangle
from wargame.table.grid import Loops
from wargame.ui import theme
from wargame.ui.art import glyphs
from wargame.ui.art.figures import sprite
from wargame.ui.battle.camera import Camera
from wargame.ui.battle.labels import Labels
from wargame.ui.canvas import Canvas
from wargame.ui.theme import Colour

CLEAR = (0, 0, 0, 0)
SMALLEST_MARKER = 22
"""In layout units."""
Stamp = tuple[Surface, tuple[int, int]]


def paints_in_use() -> tuple[Colour, ...]:
    """The colours that a setting can change, for the key of whatever is kept between frames."""
    return *theme.SIDES, *theme.TONES.values()


def topmost(bodies: Sequence[Body]) -> Body:
    """The model of a squad that is nearest to the top and the middle."""
    middle = sum([body.x for body in bodies]) / len(bodies)
    return min(bodies, key=lambda body: body.y + 0.45 * abs(body.x - middle))


def _extent(body: Body) -> XY:
    """Across and down."""
    if body.hull is None:
        return 2 * body.radius, 2 * body.radius
    length, width, angle = body.hull
    sin, cos = abs(math.sin(angle)), abs(math.cos(angle))
    return length * cos + width * sin, length * sin + width * cos


@lru_cache(maxsize=32)
def nearest_pair(these: tuple[Body, ...], those: tuple[Body, ...]) -> tuple[Body, Body]:
    return min(((a, b) for a in these for b in those), key=lambda pair: gap(*pair))


def _rim(body: Body, toward: Body) -> XY:
    if body.hull:
        x, y = shapely.shortest_line(body.outline, shapely.Point(toward.x, toward.y)).coords[0]
        return x, y
    return polar(body.point, bearing(body.point, toward.point), body.radius)


@lru_cache(maxsize=256)
def _faded(image: Surface, opacity: int) -> Surface:
    faded = image.copy()
    faded.fill((255, 255, 255, opacity), special_flags=pygame.BLEND_RGBA_MULT)
    return faded


@lru_cache(maxsize=128)
def _halo(radius: int, width: int, colour: Colour, dashed: bool = False) -> Surface:
    large = Surface((8 * radius + 8,) * 2, pygame.SRCALPHA)
    large.fill(theme.alpha(colour, 0))
    pygame.draw.circle(large, colour, large.get_rect().center, 4 * radius, 4 * width)
    middle = large.get_rect().center
    for k in range(6 if dashed else 0):
        rim = [polar(middle, math.tau * (k + part) / 6, 5 * radius) for part in (0, 0.45)]
        pygame.draw.polygon(large, theme.alpha(colour, 0), [middle, *rim])
    return pygame.transform.smoothscale_by(large, 0.25)


class Brush:
    def __init__(self, canvas: Canvas, camera: Camera, surface: Surface | None = None, blind: bool = False) -> None:
        """With a surface of its own, it draws on a translucent layer the size of the viewport."""
        self.canvas, self.camera = canvas, camera
        self.surface = surface or canvas.surface
        self.blind = blind
        """No distance may be shown."""
        left, top = camera.viewport.topleft if surface else (0, 0)
        (x, y), self._ppi = camera.pixel((0, 0)), camera.ppi
        self._corner = x - left, y - top

    def pixel(self, point: Point | XY) -> XY:
        return self._corner[0] + point[0] * self._ppi, self._corner[1] + point[1] * self._ppi

    def units(self, point: Point | XY, down: float = 0) -> XY:
        """In the canvas's layout units."""
        x, y = self.camera.pixel(point)
        return x / self.canvas.scale, y / self.canvas.scale + down

    def rect_of(self, body: Body) -> FRect:
        """In layout units."""
        (x, y), (across, down), scale = self.pixel(body.point), _extent(body), self.canvas.scale
        across, down = across * self._ppi / scale, down * self._ppi / scale
        return FRect(x / scale - across / 2, y / scale - down / 2, across, down)

    @cached_property
    def labels(self) -> Labels:
        seen = self.camera.board.clip(self.camera.viewport)
        return Labels(FRect(*(edge / self.canvas.scale for edge in seen)).inflate(-8, -8))

    def on_table(self) -> AbstractContextManager[None]:
        return self.canvas.clipped(FRect(*(edge / self.canvas.scale for edge in self.camera.board)))

    def region(self, region: BaseGeometry, fill: Colour, edge: Colour | None = None) -> None:
        parts = [part for part in shapely.get_parts(region) if isinstance(part, shapely.Polygon) and not part.is_empty]
        for part in sorted(parts, key=lambda part: -shapely.Polygon(part.exterior).area):
            for ring, colour in ((part.exterior, fill), *((hole, CLEAR) for hole in part.interiors)):
                pixels = [self.pixel(corner) for corner in shapely.get_coordinates(ring).tolist()]
                pygame.draw.polygon(self.surface, colour, pixels)
                if edge:
                    pygame.draw.lines(self.surface, edge, True, pixels, max(1, round(1.5 * self.canvas.scale)))

    def patches(self, loops: Loops, fill: Colour) -> None:
        for loop, hole in loops:
            pygame.draw.polygon(self.surface, CLEAR if hole else fill, [self.pixel(corner) for corner in loop])

    def disc(self, centre: Point | XY, radius: float, colour: Colour) -> None:
        pygame.draw.circle(self.surface, colour, self.pixel(centre), radius * self.camera.ppi)

    def circle(self, centre: Point | XY, radius: float, colour: Colour) -> None:
        count = min(160, 40 + int(radius * 8))
        middle, pixels = self.pixel(centre), radius * self.camera.ppi
        rim = [polar(middle, math.tau * k / count, pixels) for k in range(count)]
        self.thread(rim, colour, closed=True)

    def loop(self, outline: Sequence[XY], colour: Colour) -> None:
        self.thread([self.pixel(corner) for corner in outline], colour, closed=True)

    def thread(self, pixels: Sequence[XY], colour: Colour, closed: bool = False) -> None:
        """About one layout unit wide."""
        if (width := round(self.canvas.scale)) > 1:
            pygame.draw.lines(self.surface, colour, closed, pixels, width)
        else:
            pygame.draw.aalines(self.surface, colour, closed, pixels)

    def wash(self, outline: Sequence[Point | XY], fill: Colour, edge: Colour) -> None:
        """A polygon that what is beneath shows through."""
        pixels = [self.pixel(corner) for corner in outline]
        xs, ys = zip(*pixels, strict=True)
        area = pygame.Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)).inflate(6, 6)
        area = area.clip(self.surface.get_clip())
        layer, corners = Surface(area.size, pygame.SRCALPHA), [(x - area.x, y - area.y) for x, y in pixels]
        pygame.draw.polygon(layer, fill, corners)
        pygame.draw.lines(layer, edge, True, corners, max(1, round(1.5 * self.canvas.scale)))
        self.surface.blit(layer, area)

    def wedge(self, apex: Point, facing: float, width: float, length: float, fill: Colour, edge: Colour) -> None:
        rim = [polar(apex, facing + width * (k / 48 - 0.5), length) for k in range(49)]
        self.wash(rim if width > math.tau - 0.01 else [apex, *rim], fill, edge)

    def dot(self, at: Point | XY, colour: Colour, radius: float) -> None:
        """Its radius is in layout units, so it keeps its size at any zoom."""
        for paint, size in ((theme.INK, radius + 1), (colour, radius)):
            pygame.draw.aacircle(self.surface, paint, self.pixel(at), size * self.canvas.scale)

    def arrow(self, body: Body, angle: float, length: float, colour: Colour, width: float = 2) -> None:
        """From the rim of a base."""
        tip, barb = polar(body.point, angle, body.radius + length), 4 * width * self.canvas.scale / self.camera.ppi
        self.line([polar(body.point, angle, body.radius), tip], colour, width)
        self.line([polar(tip, angle + 2.6, barb), tip, polar(tip, angle - 2.6, barb)], colour, width)

    def halo(self, body: Body, colour: Colour, width: float = 2, clear: float = 2, dashed: bool = False) -> None:
        """A ring that stands `clear` of the base, or a frame round a hull."""
        if body.hull is None:
            self.surface.fblits(self.stamps([self.ring(body, colour, width, clear, dashed)], body))
            return
        margin = (2 * clear + width) * self.canvas.scale / self._ppi
        corners = rectangle((body.x, body.y), body.hull.length + margin, body.hull.width + margin, body.hull.angle)
        self.line([*corners, corners[0]], colour, width)

    def ring(self, body: Body, colour: Colour, width: float, clear: float, dashed: bool = False) -> Surface:
        scale = self.canvas.scale
        radius = round(body.radius * self._ppi + (clear + width) * scale)
        return _halo(radius, max(1, round(width * scale)), colour, dashed)

    def halos(self, bodies: Sequence[Body], colour: Colour, width: float = 2) -> None:
        """Those of a squad keep closer to the base, so that they do not run together."""
        for body in bodies:
            self.halo(body, colour, width, 2 if len(bodies) == 1 else 0.4)

    def stamps(self, images: list[Surface], body: Body) -> list[Stamp]:
        """The pictures, centred on the body."""
        x, y = self._corner[0] + body.x * self._ppi, self._corner[1] + body.y * self._ppi
        return [(image, (round(x - image.width / 2), round(y - image.height / 2))) for image in images]

    def line(self, points: Sequence[Point | XY], colour: Colour, width: float = 2) -> None:
        if (width <= 1 or width * self.canvas.scale <= 1.4) and len(points) > 1:
            self.thread([self.pixel(point) for point in points], colour)
            return
        for a, b in pairwise(map(self.pixel, points)):
            side, half = bearing(a, b) + math.pi / 2, width * self.canvas.scale / 2 - 0.5
            corners = [polar(end, side, sign * half) for end, sign in ((a, 1), (b, 1), (b, -1), (a, -1))]
            pygame.draw.polygon(self.surface, colour, corners)
            pygame.draw.aalines(self.surface, colour, True, corners)

    def link(self, a: Body, b: Body, colour: Colour, width: float = 2, measured: bool = True) -> None:
        """A line from rim to rim."""
        self.line([_rim(a, b), _rim(b, a)], colour, width)
        if measured:
            self.measure(a, b, colour)

    def measure(self, a: Body, b: Body, colour: Colour) -> None:
        """Writes the gap between them half-way across it."""
        if not self.blind and gap(a, b) > 1.6:
            start, end = _rim(a, b), _rim(b, a)
            self.pill(f'{gap(a, b):.1f}"', ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2), colour)

    def model(self, figure: Figure, side: int, body: Body, facing: float, opacity: int = 255) -> None:
        self.surface.fblits(self.stamps([self.picture(figure, side, body, facing, opacity)], body))
        self.labels.models.append(self.rect_of(body))

    def picture(self, figure: Figure, side: int, body: Body, facing: float, opacity: int) -> Surface:
        image = sprite(figure, side, body, facing, self._ppi)
        return image if opacity == 255 else _faded(image, opacity)

    def marker(self, at: Point, colour: Colour) -> None:
        """It stays large enough to be found on a big table."""
        size = round(max(self.camera.ppi * 0.95, SMALLEST_MARKER * self.canvas.scale))
        self.canvas.image(glyphs.marker(colour, size), self.units(at))
        self.labels.models.append(FRect(self.units(at), (0, 0)).inflate((size / self.canvas.scale,) * 2))

    def keep_clear(self, path: Sequence[Point]) -> None:
        """Of labels."""
        for a, b in pairwise(map(self.units, path)):
            steps = 1 + int(math.dist(a, b) / 14)
            spots = ((a[0] + (b[0] - a[0]) * k / steps, a[1] + (b[1] - a[1]) * k / steps) for k in range(steps))
            self.labels.models += [FRect(x - 1, y - 1, 2, 2) for x, y in spots]

    def pill(
        self, text: str, at: Point | XY, colour: Colour = theme.TEXT, fill: Colour = theme.INK, down: float = 0
    ) -> None:
        """So far down from a spot, or as near to that as is free."""
        wish = self._wish(text, 12).move_to(center=self.units(at, down))
        self._label(text, wish, FRect(self.units(at), (0, 0)), colour, fill, 12)

    def over(
        self, body: Body, text: str, colour: Colour = theme.TEXT, fill: Colour = theme.INK, size: float = 12
    ) -> None:
        """Above a model, or as near to it as is free."""
        subject = self.rect_of(body)
        wish = self._wish(text, size).move_to(midbottom=(subject.centerx, subject.top - 5))
        self._label(text, wish, subject, colour, fill, size)

    def _wish(self, text: str, size: float) -> FRect:
        return FRect(0, 0, self.canvas.width_of(text, size, True) + size * 1.1, size * 1.6)

    def _label(self, text: str, wish: FRect, subject: FRect, colour: Colour, fill: Colour, size: float) -> None:
        rect = self.labels.place(wish, subject)
        if rect != wish:
            self.thread(self.tie(rect, subject), colour if fill == theme.INK else fill)
        self.canvas.pill(text, rect.center, colour, fill, size)

    def tie(self, label: FRect, subject: FRect) -> list[XY]:
        """The pixels of a line that says whose label it is."""
        start = FRect(subject.center, (0, 0)).clamp(label.inflate(-8, -2)).topleft
        end = polar(subject.center, bearing(subject.center, start), min(subject.size) / 2)
        return [(x * self.canvas.scale, y * self.canvas.scale) for x, y in (start, end)]
