"""Ground with a look of its own: poison, ice, scrap and what lies in wait."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

import shapely
from pygame import Surface

from wargame.table.features import Look, Side, Storm
from wargame.table.geometry import XY, Corners, bearing, flat, polar, rectangle
from wargame.ui.art import flora
from wargame.ui.art.country import lengthwise, rings, wash
from wargame.ui.art.easel import DARK, Easel
from wargame.ui.theme import Colour, alpha, font, shade

WARNING = (226, 62, 48)
SCRAP = ((150, 82, 48), (70, 104, 116), (168, 142, 60), (124, 124, 118), (104, 62, 44))
FRONT = (72, 104, 160)
BONE = (226, 218, 192)


def _spots(easel: Easel, outline: Corners, density: float, inset: float = 0.3) -> list[XY]:
    inner = easel.grown(outline, -inset)
    return easel.inside(inner, int(shapely.Polygon(inner).envelope.area * density))


def _shard(easel: Easel, at: XY, size: float, corners: int = 6) -> Corners:
    turn = easel.rng.uniform(0, math.tau)
    return tuple(polar(at, turn + math.tau * k / corners, size * easel.rng.uniform(0.7, 1)) for k in range(corners))


def _shelving(easel: Easel, outline: Corners, shore: Colour, edge: Colour, middle: Colour, step: float = 0.2) -> None:
    shape = shapely.Polygon(outline)
    for ring in rings(shape.buffer(0.25)):
        wash(easel, ring, shore)
    for k in range(7):
        red, green, blue = (round(a + (b - a) * k / 6) for a, b in zip(edge, middle, strict=True))
        for ring in rings(shape.buffer(-step * k)):
            easel.fill(ring, (red, green, blue))


def _pool(edge: Colour, middle: Colour, froth: Colour, easel: Easel, outline: Corners) -> None:
    _shelving(easel, outline, (30, 28, 20, 150), edge, middle)
    for spot in _spots(easel, outline, 0.9, 0.5):
        size = easel.rng.uniform(0.08, 0.28)
        easel.disc(spot, size, froth)
        easel.disc((spot[0] + 0.03, spot[1] + 0.03), size * 0.7, middle)


def _cracks(easel: Easel, outline: Corners, colour: Colour, density: float, width: float) -> None:
    shape = shapely.Polygon(outline)
    for spot in _spots(easel, outline, density):
        angle = easel.rng.uniform(0, math.tau)
        for _ in range(4):
            end = polar(spot, angle := angle + easel.rng.uniform(-0.8, 0.8), easel.rng.uniform(0.3, 0.8))
            if shapely.contains_xy(shape, *end):
                easel.line(spot, end, colour, width)
                spot = end


def _deep_water(easel: Easel, outline: Corners) -> None:
    _shelving(easel, outline, (70, 60, 40, 160), (72, 116, 134), (24, 52, 92))
    for x, y in _spots(easel, outline, 0.6, 0.8):
        easel.line((x - 0.25, y), (x + 0.25, y), (84, 124, 156), 0.04)


def _marsh(easel: Easel, outline: Corners) -> None:
    _shelving(easel, outline, (30, 34, 20, 150), (70, 92, 60), (44, 82, 82))
    for spot in _spots(easel, outline, 0.5, 0.7):
        easel.fill(_shard(easel, spot, easel.rng.uniform(0.3, 0.7), 8), (84, 104, 52))
        for lean in (-0.6, -0.2, 0.2, 0.6):
            easel.line(spot, polar(spot, lean - math.pi / 2, 0.5), (176, 178, 96), 0.05)


def _ice(easel: Easel, outline: Corners) -> None:
    _shelving(easel, outline, (255, 255, 255, 190), (180, 212, 228), (112, 166, 202), 0.35)
    _cracks(easel, outline, (232, 244, 252), 0.25, 0.05)


def _glacier(easel: Easel, outline: Corners) -> None:
    _shelving(easel, outline, (70, 100, 130, 170), (132, 184, 208), (204, 234, 244), 0.25)
    _cracks(easel, outline, (84, 140, 180), 0.6, 0.09)


def _crevasse(easel: Easel, outline: Corners) -> None:
    _shelving(easel, outline, (255, 255, 255, 200), (96, 156, 200), (6, 12, 34), 0.09)


def _hidden_crevasse(easel: Easel, outline: Corners) -> None:
    wash(easel, outline, (130, 164, 204, 100))
    _cracks(easel, outline, (104, 136, 176), 0.5, 0.05)


def _detritus(easel: Easel, outline: Corners) -> None:
    wash(easel, outline, (62, 44, 30, 140))
    rng = easel.rng
    easel.stones(_spots(easel, outline, 3), (150, 110, 80), 0.3)
    for spot in _spots(easel, outline, 0.9, 0.6):
        colour, angle, sort = rng.choice(SCRAP), rng.uniform(0, math.pi), rng.randrange(4)
        if sort < 2:
            length, width = (rng.uniform(0.6, 1.2), 0.7) if sort else (rng.uniform(1.2, 1.9), 0.25)
            easel.block(rectangle(spot, length, width, angle), colour)
            continue
        for size, paint in ((0.42, DARK), (0.36, colour if sort == 2 else (52, 52, 54)), (0.17, shade(colour, 0.6))):
            easel.disc(spot, size, paint)


def _rocks(size: float, easel: Easel, outline: Corners) -> None:
    wash(easel, outline, (40, 38, 38, 110))
    easel.stones(_spots(easel, outline, 4), (170, 164, 154), 0.35)
    for spot in _spots(easel, outline, 0.45 / size**2, size * 0.7):
        corners = _shard(easel, spot, size * easel.rng.uniform(0.6, 1))
        easel.fill([(x + size / 5, y + size / 4) for x, y in corners], (48, 47, 48))
        for a, b in pairwise(corners + corners[:1]):
            easel.fill((a, b, spot), shade((164, 156, 144), 0.85 - 0.3 * math.cos(bearing(spot, a) - 0.4)))


def _crumble(easel: Easel, outline: Corners) -> None:
    _shelving(easel, outline, (50, 40, 26, 130), (142, 112, 80), (178, 148, 108))
    _cracks(easel, outline, (76, 54, 36), 1.0, 0.07)


def _cliff(easel: Easel, outline: Corners) -> None:
    easel.block(outline, (84, 78, 72))
    _cracks(easel, outline, DARK, 4, 0.08)
    easel.stones(_spots(easel, outline, 8, 0.1), (176, 168, 154), 0.5)


def _bridge(easel: Easel, outline: Corners) -> None:
    """The first side of its outline lies along the river."""
    easel.block(outline, (146, 132, 110))
    easel.ruled(outline, bearing(outline[0], outline[1]), 0.5, (30, 24, 16, 110), 0.06)
    for a, b in list(pairwise(outline + outline[:1]))[1::2]:
        easel.line(a, b, DARK, 0.4)
        easel.line(a, b, (190, 182, 164), 0.26)


def _rails(easel: Easel, outline: Corners) -> None:
    along = lengthwise(outline)
    easel.ruled(outline, along + math.pi / 2, 0.5, (84, 60, 40, 255), 0.22)
    middle, length = shapely.Polygon(outline).centroid, max(flat(a, b) for a, b in pairwise(outline))
    for side in (-0.4, 0.4):
        rail = polar((middle.x, middle.y), along + math.pi / 2, side)
        easel.block(rectangle(rail, length, 0.1, along), (180, 180, 184))


def _creepers(ground: Colour, stems: Sequence[Colour], easel: Easel, outline: Corners) -> None:
    wash(easel, outline, ground)
    for spot in _spots(easel, outline, 1.2, 0.6):
        flora.tendril(easel, spot, 0.8, easel.rng.choice(stems))


def _mantrap(easel: Easel, outline: Corners) -> None:
    (at,) = ((x, y) for x, y in shapely.Polygon(outline).centroid.coords)
    flora.fronds(easel, at, 2.0, (132, 160, 48))
    for size, colour in ((1.0, DARK), (0.92, (214, 60, 104)), (0.66, (70, 10, 28))):
        easel.disc(at, size, colour)
    for angle in (math.tau * k / 10 for k in range(10)):
        easel.fill((polar(at, angle - 0.2, 0.72), polar(at, angle + 0.2, 0.72), polar(at, angle, 0.25)), BONE)


def _lair(easel: Easel, outline: Corners) -> None:
    (at,) = ((x, y) for x, y in shapely.Polygon(outline).centroid.coords)
    easel.block(_shard(easel, at, 1.8, 9), (122, 104, 82))
    easel.fill(_shard(easel, at, 1.1, 9), (10, 8, 8))
    for side in (-0.25, 0.25):
        easel.disc((at[0] + side, at[1]), 0.11, (250, 204, 60))
    for _ in range(9):
        spot = polar(at, easel.rng.uniform(0, math.tau), easel.rng.uniform(1.6, 2.8))
        easel.line(spot, polar(spot, easel.rng.uniform(0, math.tau), 0.5), BONE, 0.1)


PAINTERS: dict[Look | None, Callable[[Easel, Corners], None]] = {
    Look.TOXIC: partial(_pool, (60, 124, 40), (116, 220, 60), (204, 255, 140)),
    Look.SLUDGE: partial(_pool, (84, 76, 50), (62, 60, 34), (112, 106, 64)),
    Look.CHEMICALS: partial(_pool, (176, 122, 40), (218, 200, 56), (250, 244, 160)),
    Look.MUD: partial(_pool, (104, 66, 40), (160, 96, 48), (226, 170, 110)),
    Look.TAR: partial(_pool, (44, 38, 34), (14, 13, 18), (88, 84, 104)),
    Look.DEEP_WATER: _deep_water,
    Look.MARSH: _marsh,
    Look.ICE: _ice,
    Look.GLACIER: _glacier,
    Look.CREVASSE: _crevasse,
    Look.HIDDEN_CREVASSE: _hidden_crevasse,
    Look.DETRITUS: _detritus,
    Look.ROCKS: partial(_rocks, 0.65),
    Look.BOULDERS: partial(_rocks, 1.4),
    Look.CRUMBLE: _crumble,
    Look.CLIFF: _cliff,
    Look.BRIDGE: _bridge,
    Look.RAILS: _rails,
    Look.VINES: partial(_creepers, (60, 26, 30, 190), ((214, 96, 48), (184, 62, 58))),
    Look.OVERGROWTH: partial(_creepers, (30, 56, 30, 170), ((76, 128, 58), (104, 146, 60))),
    Look.MANTRAP: _mantrap,
    Look.LAIR: _lair,
}


def warn(easel: Easel, outline: Corners, reach: float) -> None:
    """A broken red line round the ground on which a hazard strikes."""
    for ring in rings(shapely.Polygon(outline).buffer(reach)):
        if reach:
            wash(easel, ring, alpha(WARNING, 22))
        edge = shapely.LineString(ring)
        for k in range(int(edge.length / 0.8)):
            a, b = (edge.interpolate(0.8 * k + step) for step in (0, 0.45))
            easel.line((a.x, a.y), (b.x, b.y), WARNING, 0.12)


def storm(easel: Easel, weather: Storm) -> None:
    """Flurries where it blows in the first turn, and for one that advances, a line where its front is in each."""
    size, edge = easel.field.size, weather.edge
    axis = int(edge in (Side.NORTH, Side.SOUTH))

    def spot(far: float, aside: float) -> XY:
        far = size[axis] - far if edge in (Side.EAST, Side.SOUTH) else far
        return (aside, far) if axis else (far, aside)

    reach, across = min(size[axis], weather.speed if edge else math.inf), size[1 - axis]
    first = (spot(0, 0), spot(reach, 0), spot(reach, across), spot(0, across))

    def streaks(layer: Surface) -> None:
        easel.fill(first, (130, 150, 186, 56), layer)
        for start in _spots(easel, first, 1.0):
            easel.line(start, polar(start, 0.45, easel.rng.uniform(0.5, 1.6)), (255, 255, 255, 200), 0.08, layer)

    easel.blend(first, streaks)
    for turn in range(1, math.ceil(size[axis] / reach)):
        for aside in range(int(across)):
            easel.line(spot(turn * reach, aside), spot(turn * reach, aside + 0.5), FRONT, 0.1)
        label = font(max(4, round(0.9 * easel.ppi)), True).render(f"{weather.name}, turn {turn}", True, FRONT)
        middle = spot(turn * reach - (0.8 if axis else label.width / easel.ppi / 2 + 0.3), 5 if axis else 0.8)
        easel.surface.blit(label, label.get_rect(center=easel.px([middle])[0]))


def drifts(easel: Easel, outline: Corners, colour: Colour, density: float) -> None:
    """Ripples that the wind has left, in ash or in snow."""

    def ripples(layer: Surface) -> None:
        for x, y in _spots(easel, outline, density, 0.9):
            span = easel.rng.uniform(0.15, 0.3)
            for a, b in pairwise((x + span * k, y + 0.5 * span * k + 0.04 * k * k) for k in range(-3, 4)):
                easel.line(a, b, colour, 0.07, layer)

    easel.blend(outline, ripples)
