"""Seeded terrain generators. Each makes an ordinary `Battlefield`."""

from random import Random

from wargame.errors import MISFITS, DataError
from wargame.schema import parse
from wargame.table.battlefield import Battlefield
from wargame.table.terrain import Terrain
from wargame.worlds import city, country, hive
from wargame.worlds.fairness import is_fair, is_open
from wargame.worlds.generators import Generator, Layout

__all__ = ["Generator", "generate"]

ATTEMPTS = 200
_EFFORT = 1000
"""The features that may be laid out in all, so that a large generator that cannot succeed gives up in seconds."""
_LAYOUTS = {
    Layout.COUNTRY: (country.lay_out, 4.5),
    Layout.CITY: (city.lay_out, 2.0),
    Layout.HIVE: (hive.lay_out, 2.0),
}
"""Each with the width of its lanes: a tank's, or the largest base's."""


def generate(generator: Generator, seed: int, large: bool = False) -> Battlefield:
    """The first table of the seed's series that is fair and open. `large` is for three or four players."""
    try:
        return _generate(generator, seed, large)
    except MISFITS as error:
        raise DataError(f"{generator.name} cannot make a table: a piece does not suit its shape ({error!r})") from None


def _generate(generator: Generator, seed: int, large: bool) -> Battlefield:
    rng, size = Random(f"{generator.name} {seed}"), (large and generator.large_size) or generator.size
    lay_out, lane = _LAYOUTS[generator.layout]
    heading = {"name": f"{generator.name} {seed}"[:80], "text": generator.text, "size": size, "soil": generator.soil}
    for _ in range(min(ATTEMPTS, int(_EFFORT / generator.most_features(size)))):
        if (plot := lay_out(generator, size, rng)) is None:
            continue
        try:
            battlefield = parse(Battlefield, heading | {"terrain": plot.pieces, "storm": plot.storm})
        except DataError as error:
            raise DataError(f"{generator.name} made a table that cannot be used: {error}") from None
        if battlefield.storm:
            text = f"{battlefield.storm.name.capitalize()}! {battlefield.text}"
            battlefield = battlefield.model_copy(update={"text": text})
        terrain = Terrain(battlefield)
        if is_fair(terrain) and is_open(terrain, lane):
            return battlefield
    raise DataError(f"{generator.name} made no playable table from the seed {seed}.")
