"""Run with `uv run pytest tests/benchmarks/test_third_games.py -n0 -s`."""

import multiprocessing
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import mean, median, stdev

import pytest

from tests.conformance import nth_set_up
from wargame.ai.matches import play_out
from wargame.editions.third.basics import card, is_alive
from wargame.editions.third.missions import Aim
from wargame.editions.third.scoring import army, escaped, quarters, still_delaying, victory_points
from wargame.engine.battle import Battle
from wargame.files.library import library
from wargame.files.setups import Choices

SHELVES = library("40k-third")
MISSIONS, FIELDS = SHELVES.missions.ids(), SHELVES.battlefields.ids()
FIRST_SEED = 10_000
GAMES_A_ROLE = 24


def teams(points):
    return [team for team in SHELVES.teams.ids() if team.endswith(f"-{points}")]


def battle_of(mission, n, players, points=500):
    """Both sides have the same list. The first side attacks."""
    lists = teams(points)
    team, field = lists[n % len(lists)], FIELDS[n // len(lists) % len(FIELDS)]
    choices = Choices("40k-third", mission, [team, team], players, field, {"mission-choice": "chosen"})
    return Battle(choices.rules(seed=FIRST_SEED + n), FIRST_SEED + n)


def on_all_cores(play, count):
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("fork")) as pool:
        return list(pool.map(play, range(count), chunksize=2))


def mirror(number):
    n, side = divmod(number, 2)
    game = play_out(battle_of("cleanse", n, ["recruit", "random"][:: 1 - 2 * side], 1000))
    assert not game.fallbacks
    return "drew" if game.winner is None else "won" if game.winner == side else "lost"


def test_recruit_against_random():
    games = Counter(on_all_cores(mirror, 100))
    print(f"\nCleanse at 1,000 points: recruit {dict(games)}")
    assert games["won"] >= 90


def points_left(scene, side):
    models = (scene.state.models[n] for unit in army(scene, side) for n in unit.models)
    return sum(card(scene, model).points for model in models if is_alive(model))


def lead(battle):
    """The mission's own measure, and how far ahead by it the first side is."""
    scene, outcome = battle.view(0), {0: 1, None: 0, 1: -1}[battle.result.winner]
    match battle.rules.mission.aim:
        case Aim.QUARTERS:
            return "quarters", quarters(scene).count(0) - quarters(scene).count(1)
        case Aim.PRIZE | Aim.OBJECTIVE | Aim.SABOTAGE:
            return "wins less losses", outcome
        case Aim.ANNIHILATE:
            return "defender's points left", -points_left(scene, 1)
        case Aim.DELAY:
            return "units in the way", -len(still_delaying(scene))
        case Aim.BREAK_OUT:
            return "units escaped", len(escaped(scene, 0))
    return "victory points", victory_points(scene, 0) - victory_points(scene, 1)


def in_role(mission, side, player, n):
    """A defender meets `recruit`, since `random` hardly attacks. Any other meets `random`."""
    battle = battle_of(mission, n, ["recruit", player] if side else [player, "random"])
    assert battle.rules.attacker == 0
    game = play_out(battle)
    assert not game.fallbacks
    name, ahead = lead(battle)
    return name, game.winner == side, ahead * (1 - 2 * side)


ROLES = [(mission, side) for mission in MISSIONS for side in range(1 + bool(SHELVES.missions[mission].roles))]


@pytest.mark.parametrize(("mission", "side"), ROLES)
def test_recruit_does_better_than_random_in_its_place(mission, side):
    ours, theirs = (on_all_cores(partial(in_role, mission, side, each), GAMES_A_ROLE) for each in ("recruit", "random"))
    gains = [a[2] - b[2] for a, b in zip(ours, theirs, strict=True)]
    error, role = stdev(gains) / len(gains) ** 0.5, (SHELVES.missions[mission].roles or ["Either"])[side]
    wins, measures = ([f(game[n] for game in games) for games in (ours, theirs)] for f, n in ((sum, 1), (mean, 2)))
    print(
        f"\n{mission}, {role}: recruit wins {wins[0]} and random {wins[1]} of {GAMES_A_ROLE};",
        f"{ours[0][0]} {measures[0]:+.1f} against {measures[1]:+.1f} (standard error {error:.1f})",
    )
    assert mean(gains) > error


def any_set_up(n):
    players = [("recruit", "recruit"), ("recruit", "random"), ("random", "recruit")][n // len(MISSIONS) % 3]
    choices = nth_set_up(SHELVES.edition, n, players)
    return play_out(Battle(choices.rules(seed=FIRST_SEED + n), FIRST_SEED + n))


def test_every_set_up_plays_without_an_error():
    games = on_all_cores(any_set_up, 500)
    print(f"\n{len(games)} games, {sum(game.decisions for game in games)} decisions")
    assert [n for n, game in enumerate(games) if game.fallbacks] == []


def seconds(battles):
    times = []
    for battle in battles:
        started = time.process_time()
        assert play_out(battle).rounds
        times.append(time.process_time() - started)
    return f"median {median(times):.2f} s, longest {max(times):.2f} s"


def test_speed():
    print("recruit at 1,000 points:", seconds(battle_of("cleanse", n, ["recruit"] * 2, 1000) for n in range(12)))
