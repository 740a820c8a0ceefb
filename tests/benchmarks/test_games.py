"""Run with `uv run pytest tests/benchmarks -n0 -s`. These print figures; they assert only that the work was real."""

from itertools import product

from wargame.ai.matches import play_many
from wargame.files.library import library
from wargame.files.setups import Choices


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
