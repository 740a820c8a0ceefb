"""The features of open country. Each is drafted about the origin, but for a river, which is drafted in its place."""

import math
from collections.abc import Callable
from random import Random

import shapely
from shapely.ops import substring

from wargame.table.geometry import XY, Corners, bearing, corners_of, flat, polar, rectangle
from wargame.worlds.generators import Draft, Feature, Shape
from wargame.worlds.plots import between, blob, footprint, moved, ruin

CROSSING = 6.5
"""How wide a bridge or a ford is."""
ALLEY = 2.4


def _measure(rng: Random, feature: Feature) -> XY:
    length = between(rng, feature.length)
    return length, between(rng, feature.width or (max(feature.length[0], 0.65 * length), length))


def _blob(rng: Random, feature: Feature) -> list[Draft]:
    length, width = _measure(rng, feature)
    drafts = [feature.piece | {"outline": (outline := blob(rng, length, width))}]
    for other in feature.others:
        drafts.append(other | {"outline": blob(rng, length * 0.4, width * 0.4, (rng.uniform(-1, 1), 0))})
    if feature.border:
        side = shapely.LineString(outline[: len(outline) // 3 + 1]).buffer(0.5, cap_style="flat", join_style="mitre")
        drafts.append(feature.border | {"outline": corners_of(side)})
    return drafts


def _field(rng: Random, feature: Feature) -> list[Draft]:
    length, width = _measure(rng, feature)
    drafts = [feature.piece | {"outline": rectangle((0, 0), length, width, 0)}]
    if feature.border:
        a, b, c, d = rectangle((0, 0), length + 1, width + 1, 0)
        drafts.append(feature.border | {"line": [(a[0] + 3, a[1]), b, c, d, a][: rng.randint(3, 5)]})
    return drafts


def _lens(rng: Random, length: float, width: float) -> Corners:
    """Pointed at both ends, with jagged sides."""

    def side(sign: int) -> list[XY]:
        shares = ((0.17, 0.6), (0.33, 0.75), (0.5, 1.0), (0.67, 0.75), (0.83, 0.6))
        return [(sign * length * (t - 0.5), sign * width / 2 * min(1, w * rng.uniform(0.8, 1.3))) for t, w in shares]

    return ((-length / 2, 0.0), *side(1), (length / 2, 0.0), *side(-1))


def _gash(rng: Random, feature: Feature) -> list[Draft]:
    length, width = _measure(rng, feature)
    return [feature.piece | {"outline": _lens(rng, length, min(width, max(1.0, length / 3)))}]


def _cluster(rng: Random, feature: Feature) -> list[Draft]:
    drafts: list[Draft] = []
    for n in range(rng.randint(*feature.count)):
        piece, (length, width) = (
            rng.choice(feature.others) if n and feature.others else feature.piece,
            _measure(rng, feature),
        )
        if piece["kind"] == "crater":
            draft = {"at": (0, 0), "radius": length / 2} | piece
        else:
            draft = piece | {"outline": blob(rng, length, width)}
        angle, taken, step = rng.uniform(0, math.tau), footprint(drafts), 0
        while drafts and footprint(moved([draft], polar((0, 0), angle, step / 2))).distance(taken) < 0.4:
            step += 1
        drafts += moved([draft], polar((0, 0), angle, step / 2))
    return drafts


def _line(rng: Random, feature: Feature) -> list[Draft]:
    length, share = between(rng, feature.length) - 0.01, rng.uniform(0.4, 0.7)
    line = [
        (-length * share, 0.0),
        (0.0, 0.0),
        polar((0, 0), rng.choice((0.3, 0.6, math.pi / 2)), length * (1 - share)),
    ]
    if feature.width:
        strip = shapely.LineString(line).buffer(between(rng, feature.width) / 2, cap_style="flat", join_style="mitre")
        return [feature.piece | {"outline": corners_of(strip)}]
    return [feature.piece | {"line": line}]


def _structure(rng: Random, piece: Draft) -> list[Draft]:
    if piece["kind"] == "ruin":
        first, *rest = ruin(rng, between(rng, (5.5, 6.5)), between(rng, (4.8, 5.5)), rng.choice((1, 1, 2)))
        return [first | piece, *rest]
    if piece["kind"] == "building":
        size = between(rng, (4, 6)), between(rng, (3.5, 4.5))
        return [{"at": (0, 0), "size": size, "doors": ["north", "south"]} | piece]
    if piece["kind"] == "tower":
        ladder = {"kind": "ladder", "at": (0, piece["size"][1] / 2 + 0.1), "top": piece.get("height", 3)}
        return [{"at": (0, 0)} | piece, ladder]
    if "size" in piece:
        length, width = piece["size"]
        return [{key: piece[key] for key in piece if key != "size"} | {"outline": rectangle((0, 0), length, width, 0)}]
    return [{"at": (0, 0)} | piece]


def _site(rng: Random, feature: Feature) -> list[Draft]:
    """Structures stand round a crossroads of alleys, and the wall encloses a yard beside the first."""
    more = [rng.choice(feature.others or [feature.piece]) for _ in range(rng.randint(*feature.count) - 1)]
    drafts: list[Draft] = []
    reached = dict.fromkeys(((-1, -1), (1, -1), (1, 1), (-1, 1)), 0.0)
    for n, piece in enumerate([feature.piece, *more, *feature.beside]):
        built, (east, south) = _structure(rng, piece), list(reached)[(n + 1 if n > 3 else n) % 4]
        left, top, right, bottom = footprint(built).bounds
        x = east * (ALLEY / 2 + reached[east, south]) - (left if east > 0 else right)
        drafts += moved(built, (x, south * (ALLEY / 2 + rng.uniform(0, 0.8)) - (top if south > 0 else bottom)))
        reached[east, south] += right - left + ALLEY
    if feature.border:
        left, top, _, _ = footprint(drafts[:1]).bounds
        length = between(rng, feature.length) - 0.01
        line = [(left - 0.3, top + 0.4), (left - 3.1, top + 0.4), (left - 3.1, top + 0.4 + length - 2.8)]
        drafts.append(feature.border | {"line": line})
    whole = footprint(drafts).convex_hull
    if feature.ground:
        drafts.insert(0, feature.ground | {"outline": corners_of(whole.buffer(0.8, quad_segs=1).simplify(0.2))})  # type: ignore[arg-type]
    return moved(drafts, (-whole.centroid.x, -whole.centroid.y))


BUILDERS: dict[Shape, Callable[[Random, Feature], list[Draft]]] = {
    Shape.BLOB: _blob,
    Shape.FIELD: _field,
    Shape.GASH: _gash,
    Shape.CLUSTER: _cluster,
    Shape.LINE: _line,
    Shape.SITE: _site,
}


def _course(rng: Random, size: XY, may_span: bool) -> shapely.LineString:
    """Across a corner, or from one long edge to the other. It runs on past both."""
    width, depth = size
    a, b = (between(rng, (0.27, 0.38)) * width, 0.0), (0.0, between(rng, (0.4, 0.52)) * depth)
    if may_span and rng.random() < 0.4:
        a, b = (between(rng, (0.2, 0.33)) * width, 0.0), (between(rng, (0.2, 0.33)) * width, depth)
    along, length, sway, phase = bearing(a, b), flat(a, b), rng.uniform(0.8, 1.5), rng.uniform(0, math.tau)
    flip_x, flip_y, points = rng.random() < 0.5, rng.random() < 0.5, []
    for far in range(-12, int(length) + 16, 4):
        x, y = polar(polar(a, along, far), along + math.pi / 2, sway * math.sin(phase + far / 4.5))
        points.append((width - x if flip_x else x, depth - y if flip_y else y))
    return shapely.LineString(points)


def _across(course: shapely.LineString, far: float, span: float) -> tuple[XY, float]:
    """The spot so far along the course, and the way that it flows there."""
    (ax, ay), (bx, by) = (course.interpolate(far + way * span / 2).coords[0] for way in (-1, 1))
    return ((ax + bx) / 2, (ay + by) / 2), math.atan2(by - ay, bx - ax)


def river(rng: Random, feature: Feature, size: XY) -> list[Draft]:
    """One that is longer than half the table has two crossings."""
    table, width = shapely.box(0, 0, *size), between(rng, feature.width or (3, 4))
    course = _course(rng, size, feature.crossing is not None)
    inside = max(shapely.get_parts(course.intersection(table)), key=lambda part: part.length)
    start = min(course.project(shapely.Point(inside.coords[end])) for end in (0, -1))
    bed = substring(course, start - 10, start + inside.length + 10).buffer(width / 2, join_style="mitre")
    water, drafts = bed.intersection(table), []
    shares = (0.25, 0.75) if inside.length > max(size) / 2 else (0.5,)
    for share in shares if feature.crossing else ():
        at, flow = _across(course, start + inside.length * (share + rng.uniform(-0.06, 0.06)), CROSSING)
        water = water.difference(shapely.Polygon(rectangle(at, CROSSING, width + 6, flow)))
        drafts.append((feature.crossing or {}) | {"outline": rectangle(at, CROSSING, width + 2.2, flow)})
    for n, other in enumerate(feature.others):
        at, flow = _across(course, start + inside.length * (0.3 + 0.4 * (n % 2)), 4)
        if rng.random() < 0.7:
            gash = other | {"outline": _lens(rng, 6, between(rng, (1, 2)))}
            drafts += moved([gash], at, math.degrees(flow) + rng.uniform(40, 140))
    reaches = [part for part in shapely.get_parts(water) if part.area > 1]
    return [feature.piece | {"outline": corners_of(part.simplify(0.05))} for part in reaches] + drafts
