"""City ruins: blocks along a street or two, the same from opposite sides."""

from itertools import product
from random import Random

import shapely

from wargame.table.geometry import XY, rectangle
from wargame.worlds.generators import Draft, Generator
from wargame.worlds.plots import Plot, barricade, between, blob, container, crate, footprint, moved, ruin

STREET = 3.6
GAP = 2.1
MARKER = 0.9
"""Clear of everything solid, round the middle of the table and the points a quarter of the way in."""
USUAL_AREA = 30 * 22


def _streets(plot: Plot, rng: Random) -> list[Draft]:
    (width, depth), middle = plot.size, plot.middle
    along, across = rectangle(middle, width, STREET, 0), rectangle(middle, STREET, depth, 0)
    return [{"kind": "road", "outline": each} for each in rng.choice(([along], [across], [along, across]))]


def _solid(drafts: list[Draft]) -> list[Draft]:
    return [part for draft in drafts for part in draft.get("walls", [draft])]


def _block(
    plot: Plot, rng: Random, east: bool, storeys: int, streets: list[Draft], markers: shapely.MultiPoint
) -> bool:
    """A ruin in one of the top quarters."""
    (x, y), roads = plot.middle, footprint(streets)
    for _ in range(80):
        built = ruin(rng, between(rng, (5.4, 7.6)), between(rng, (4.8, 5.8)), storeys)
        to = between(rng, (3.5, x - 2)) + x * east - 1.5 * east, between(rng, (3, y - 2.5))
        placed = moved(built, to, rng.randrange(0, 360, 90))
        clear = footprint(placed).distance(roads) > 0.2 and footprint(_solid(placed)).distance(markers) > MARKER
        if clear and plot.fits(placed, GAP + 0.3):
            plot.add(placed, GAP + 0.3)
            return True
    return False


def lay_out(generator: Generator, size: XY, rng: Random) -> Plot | None:
    plot, scale = Plot(size, folds=2, rim=1.0), round(size[0] * size[1] / USUAL_AREA)
    markers = shapely.MultiPoint([(size[0] * x / 4, size[1] * y / 4) for x, y in product((1, 2, 3), repeat=2)])
    plot.pieces += (streets := _streets(plot, rng))
    tall = rng.random() < 0.5
    for east, n in product((tall, not tall), range(scale)):
        storeys = 2 if (east == tall) != n % 2 or rng.random() < 0.3 else 1
        if not _block(plot, rng, east, storeys, streets, markers) and not n:
            return None
    plot.reserve(markers.buffer(MARKER, quad_segs=3))
    for _ in range(scale):
        plot.scatter(rng, container(rng), GAP, tries=80)
        for make in (barricade, barricade, crate, barricade, crate):
            plot.scatter(rng, make(rng), 1.4, tries=60)
        plot.scatter(rng, [{"kind": "crater", "at": (0, 0), "radius": between(rng, (1.2, 1.7))}], 0.4)
        plot.scatter(rng, [{"kind": "difficult", "name": "rubble", "outline": blob(rng, 3.2, 2.2)}], 0.3, tries=10)
    manholes = [plot.scatter(rng, [{"kind": "manhole", "at": (0, 0)}], 0.6, tries=80) for _ in range(2)]
    return plot if all(manholes) else None
