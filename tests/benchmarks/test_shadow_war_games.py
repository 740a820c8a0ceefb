"""Run with `uv run pytest tests/benchmarks/test_shadow_war_games.py -n0 -s`."""

import multiprocessing
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import median

from wargame.ai import choose, whim
from wargame.ai.matches import play_many, play_out
from wargame.engine.battle import Battle
from wargame.files.library import library
from wargame.files.setups import Choices

SHELVES = library("shadow-war")
TEAMS, MISSIONS, FIELDS = SHELVES.teams.ids(), SHELVES.missions.ids(), SHELVES.battlefields.ids()
FIRST_SEED = 10_000


def set_up(n, players, other_team=0):
    """Any 90 in a row hold each team in each mission."""
    teams = [TEAMS[(n + n // 30 + shift) % len(TEAMS)] for shift in (0, other_team)]
    return Choices("shadow-war", MISSIONS[n % 6], teams, players, FIELDS[n // 6 % 3]).rules()


def on_all_cores(play, count):
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("fork")) as pool:
        return list(pool.map(play, range(count), chunksize=4))


def mirror(may_quit, number):
    n, side = divmod(number, 2)
    battle = Battle(set_up(n, ["recruit", "random"][:: 1 - 2 * side]), FIRST_SEED + number)
    while asked := battle.pending:
        choice = choose(battle.view(asked.player), whim(battle))
        assert not choice.fell_back
        battle.answer(choice.answer if may_quit or asked.kind != "bottle" else asked.default)
    return MISSIONS[n % 6], battle.result.winner == side


def wins(may_quit):
    games = on_all_cores(partial(mirror, may_quit), 200)
    won, played = Counter(mission for mission, win in games if win), Counter(mission for mission, _ in games)
    print(f"\nrecruit won {won.total()} of 200:", {key: f"{won[key]} of {played[key]}" for key in played})
    return won.total()


def test_recruit_against_random():
    assert wins(may_quit=True) >= 180


def test_recruit_against_a_random_player_that_never_bottles_out_by_choice():
    assert wins(may_quit=False) > 100


def between_recruits(n):
    return play_out(Battle(set_up(n, ["recruit"] * 2, other_team=n // 7), FIRST_SEED + n))


def test_recruits_force_a_result():
    games = on_all_cores(between_recruits, 360)
    capped = sum(game.rounds == 40 and game.winner is None for game in games)
    print(f"\n{capped} of {len(games)} games reach the cap; median {median(game.rounds for game in games)} rounds")
    assert not any(game.fallbacks for game in games)
    assert capped < 0.02 * len(games)


def test_speed():
    for player in ("random", "recruit"):
        started = time.perf_counter()
        games = list(play_many(Choices("shadow-war", players=[player] * 2).rules(), range(20)))
        seconds, decisions = time.perf_counter() - started, sum(game.decisions for game in games)
        print(f"\n{player}: {seconds / 20:.2f} s a game, {decisions / seconds:.0f} decisions a second")
        assert all(game.rounds for game in games)
