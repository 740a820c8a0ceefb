"""Hive sprawl: decks joined by walkways over a floor of pipes and pools, the same from opposite sides."""

from itertools import combinations, product
from random import Random

import shapely

from wargame.table.features import Side
from wargame.table.geometry import XY
from wargame.worlds.generators import Draft, Generator
from wargame.worlds.plots import PAINTS, Plot, barricade, between, blob, container, crate, footprint

CLEARING = 3.6
GAP = 2.2
WALKWAY, LONGEST_WALKWAY = 2.4, 11.0
LANDING = 1.7
"""From the middle of a walkway to the corner of its deck, at the least."""
UPPER = 4.0
"""How much of a deck's length a second storey takes."""
_OUTWARD = {Side.NORTH: (0, -1), Side.EAST: (1, 0), Side.SOUTH: (0, 1), Side.WEST: (-1, 0)}


def _decks(plot: Plot, rng: Random) -> list[Draft]:
    """Those of one half, three to a quarter. They stand square to the table, so that walkways can join them."""
    decks: list[Draft] = []
    sorts = (("control deck", (8, 9)), ("deck", (5.5, 7)), ("pump house", (4.5, 6)))
    for (name, length), west in product(sorts, (3, plot.middle[0])):
        size = between(rng, length), between(rng, (4.5, 6))
        for _ in range(40):
            at = west + between(rng, (0, plot.middle[0] - 3)), between(rng, (5, plot.middle[1]))
            deck = {"kind": "tower", "name": name, "at": at, "size": size, "solid": name == "pump house"}
            if plot.fits([deck], 3.4):
                for copy in plot.copies([deck]):
                    plot.reserve(footprint(copy), 3.4)
                decks.append(deck)
                break
    return decks


def _span(a: shapely.Polygon, b: shapely.Polygon, rng: Random) -> list[XY] | None:
    """The line of a walkway between two decks that face each other."""
    for axis in (0, 1):
        first, second = sorted((a.bounds, b.bounds), key=lambda bounds: bounds[axis])
        low, high = max(first[1 - axis], second[1 - axis]) + LANDING, min(first[3 - axis], second[3 - axis]) - LANDING
        if low <= high and second[axis] - first[2 + axis] <= LONGEST_WALKWAY:
            aside = round(rng.uniform(low, high), 2)
            return [(aside, far) if axis else (far, aside) for far in (first[2 + axis], second[axis])]
    return None


def _walkways(plot: Plot, decks: list[Draft], rng: Random) -> list[Draft]:
    everywhere = [footprint([deck]) for copy in plot.copies(decks) for deck in copy]
    found: list[Draft] = []
    taken = [shapely.Point(plot.middle).buffer(CLEARING)]
    for a, b in combinations(range(len(everywhere)), 2):
        if a < len(decks) and (line := _span(everywhere[a], everywhere[b], rng)):  # type: ignore[arg-type]
            walkway = {"kind": "walkway", "line": line, "width": WALKWAY, "parapets": [rng.choice(("left", "right"))]}
            lines = [shapely.LineString(copy[0]["line"]) for copy in plot.copies([walkway])]
            own, *twins = [each.buffer(WALKWAY / 2, cap_style="flat") for each in lines]
            others = [deck for n, deck in enumerate(everywhere) if n not in (a, b)]
            if all(own.distance(other) > 0.8 for other in (*taken, *twins, *others)):
                found.append(walkway)
                taken += [own, *twins]
    return found


def _fit_out(deck: Draft, landings: shapely.MultiPoint, rng: Random) -> list[Draft]:
    """Ladders on two sides that no walkway meets, parapets on the rest, and on the longest a second storey."""
    (x, y), (length, width) = deck["at"], deck["size"]

    def middle(side: Side, out: float) -> XY:
        return x + _OUTWARD[side][0] * (length / 2 + out), y + _OUTWARD[side][1] * (width / 2 + out)

    def is_met(side: Side) -> bool:
        reach = (0.05, width / 2) if _OUTWARD[side][0] else (length / 2, 0.05)
        cx, cy = middle(side, 0)
        return landings.intersects(shapely.box(cx - reach[0], cy - reach[1], cx + reach[0], cy + reach[1]))

    free = [side for side in Side if not is_met(side)]
    rng.shuffle(free)
    drafts = [deck | {"parapets": free[2:]}]
    end, is_tall = rng.choice((Side.EAST, Side.WEST)), length >= 2 * UPPER
    for side in free[:2]:
        (east, south), upright = middle(side, 0.1), abs(_OUTWARD[side][0])
        past_the_legs = -_OUTWARD[end][0] * UPPER / 2 if is_tall and not upright else 0
        drafts.append({"kind": "ladder", "at": (east + past_the_legs, south), "angle": 90 * upright})
    if is_tall:
        parapets = [end, rng.choice((Side.NORTH, Side.SOUTH))]
        upper = {"name": "control tower", "at": middle(end, -UPPER / 2), "size": (UPPER, width), "parapets": parapets}
        drafts.append({"kind": "tower", "bottom": 3, "height": 6} | upper)
        drafts.append({"kind": "ladder", "at": middle(end, -UPPER - 0.1), "angle": 90, "bottom": 3, "top": 6})
    return drafts if free else []


def _clutter(plot: Plot, rng: Random) -> None:
    tank = {"kind": "tank", "at": (0, 0), "radius": between(rng, (1.3, 1.9)), "colour": rng.choice(PAINTS)}
    half = between(rng, (1.6, 2.6))
    pipe = {"kind": "pipe", "line": [(-half, 0), (half, 0)], "colour": rng.choice(PAINTS)}
    for drafts, step in (([tank], 90), (container(rng), 15), ([pipe], 90)):
        plot.scatter(rng, drafts, GAP, step, tries=80)
    pool = {"kind": "very difficult", "name": "sludge pool", "outline": blob(rng, between(rng, (3.5, 5.5)), 3)}
    plot.scatter(rng, [pool], 0.5)
    shaft = {"kind": "impassable", "name": "shaft", "outline": [(-1, -1), (1, -1), (1, 1), (-1, 1)]}
    plot.scatter(rng, [shaft], GAP, 90, tries=15)
    for make in (barricade, barricade, crate, barricade, barricade, crate):
        plot.scatter(rng, make(rng), 1.7, 15, tries=50)
    plot.scatter(rng, [{"kind": "difficult", "name": "slag", "outline": blob(rng, 3, 2)}], 0.4)


def lay_out(generator: Generator, size: XY, rng: Random) -> Plot | None:
    plot = Plot(size, folds=2, rim=2.2)
    plot.reserve(shapely.Point(plot.middle).buffer(CLEARING))
    decks = _decks(plot, rng)
    if len(decks) < 6 or len(walkways := _walkways(plot, decks, rng)) < 4:
        return None
    landings = shapely.MultiPoint([end for copy in plot.copies(walkways) for each in copy for end in each["line"]])
    for deck in decks:
        if not (fitted := _fit_out(deck, landings, rng)):
            return None
        plot.add(fitted, None)
    plot.add(walkways, 0.0)
    for _ in range(2):
        _clutter(plot, rng)
    return plot
