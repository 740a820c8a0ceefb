"""Run with `uv run pytest tests/benchmarks -n0 -s`. These print figures; they assert only that the work was real."""

import time
from itertools import product
from random import Random

from wargame.ai.matches import play_many
from wargame.engine.battle import Battle
from wargame.engine.events import Moved
from wargame.files.library import library
from wargame.files.setups import Choices


def test_random_games():
    rules, games = Choices(teams=["orks", "astra-militarum"], players=["random"] * 2).rules(), 60
    decisions = offers = 0
    paths = []
    started = time.perf_counter()
    for seed in range(games):
        battle, rng = Battle(rules, seed), Random(seed)
        while battle.pending:
            decisions += 1
            offers += battle.pending.kind == "re-roll"
            battle.answer(battle.pending.sample(rng))
        paths += [event.path for event in battle.controller.play.log if isinstance(event, Moved) and event.path[1:]]
    seconds = time.perf_counter() - started
    bent = sum(len(path) > 2 for path in paths)
    print(
        f"\n{seconds / games:.3f} s a game; {decisions / seconds:.0f} decisions a second, "
        f"{(decisions - offers) / seconds:.0f} without re-roll offers; "
        f"{len(paths) / games:.0f} moves a game, {bent / len(paths):.0%} of them round or over terrain or models"
    )
    assert bent


def test_recruit_against_random():
    """Mirror games. Each set-up is played from both sides, and every team, mission and battlefield comes up."""
    shelves = library()
    teams, missions, fields = shelves.teams.ids(), shelves.missions.ids(), shelves.battlefields.ids()
    won = dict.fromkeys(missions, 0)
    for n, side in product(range(100), (0, 1)):
        mission, team = missions[n % len(missions)], teams[(n + n // len(missions)) % len(teams)]
        players = ["recruit", "random"] if side == 0 else ["random", "recruit"]
        rules = Choices(mission=mission, teams=[team] * 2, players=players, battlefield=fields[n // 5 % 3]).rules()
        (game,) = play_many(rules, [n])
        assert not game.fallbacks
        won[mission] += game.winner == side
    print(f"\nrecruit won {sum(won.values())} of 200: {won}")
    assert sum(won.values()) >= 180
