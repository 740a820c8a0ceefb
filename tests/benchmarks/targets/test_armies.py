"""Random games of the third edition: with 60 models, and with ten times as many."""

import multiprocessing
import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from statistics import mean, median

import shapely

from wargame.ai.matches import play_out
from wargame.editions import rules_from
from wargame.engine.battle import Battle
from wargame.engine.events import Moved
from wargame.files.setups import Choices
from wargame.worlds.plots import footprint, moved

TEAM = "sisters-of-battle-500"
WIDE = (200, 172.8)
"""Ten times the area of the usual table."""


def sixty():
    rules = Choices("40k-third", "cleanse", [TEAM] * 2, ["random"] * 2).rules()
    assert len(rules.cards) == 60
    return rules


def six_hundred():
    """Each army ten times over, on a table that is tiled with the usual one's terrain."""
    setup = sixty().setup.model_dump(mode="json", exclude_defaults=True, by_alias=True)
    for side in setup["sides"]:
        side["team"]["units"] *= 10
    field, table = setup["battlefield"], shapely.box(0, 0, *WIDE)
    corners = product(range(0, WIDE[0], int(field["size"][0])), range(0, int(WIDE[1]), int(field["size"][1])))
    pieces = [piece for corner in corners for piece in moved(field["terrain"], corner)]
    field |= {"size": WIDE, "terrain": [piece for piece in pieces if table.covers(footprint([piece]).buffer(-2))]}
    rules = rules_from(setup)
    assert len(rules.cards) == 600
    return rules


def seconds(rules, seed):
    began = time.process_time()
    game = play_out(battle := Battle(rules, seed))
    spent = time.process_time() - began
    assert game.rounds >= 4
    assert not game.fallbacks
    assert sum(isinstance(event, Moved) for event in battle.view(None).events()) > 2 * len(rules.cards)
    return spent


def peak_bytes(make):
    """Of all that a game allocates, with its caches."""
    rules = make()
    tracemalloc.start()
    seconds(rules, 0)
    return tracemalloc.get_traced_memory()[1]


def test_sixty_models(figure):
    times = [seconds(sixty(), seed) for seed in range(20)]
    figure("Random third-edition game, 60 models: median", median(times), "s", under=1)
    figure("Random third-edition game, 60 models: worst of 20", max(times), "s", under=1)


def test_time_with_ten_times_the_models(figure):
    few, many = sixty(), six_hundred()
    turns = [(mean(seconds(few, 5 * n + k) for k in range(5)), seconds(many, n)) for n in range(3)]
    small, large = map(mean, zip(*turns, strict=True))
    figure("Random third-edition game, 600 models", large, "s")
    figure("Time per model, 600 models against 60", large / small / 10, "times", under=2)


def test_memory_with_ten_times_the_models(figure):
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
        small, large = pool.map(peak_bytes, (sixty, six_hundred))
    figure("Peak memory of a game, 600 models", large / 1e6, "MB")
    figure("Memory, 600 models against 60", large / small, "times", under=10)
