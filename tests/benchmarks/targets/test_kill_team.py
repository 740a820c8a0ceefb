"""Random games of Kill Team between the Orks and the Astra Militarum, on one core."""

import statistics
import time
from random import Random

from wargame.engine.battle import Battle
from wargame.engine.events import Moved
from wargame.files.setups import Choices

RULES = Choices(teams=["orks", "astra-militarum"], players=["random"] * 2).rules()


def test_random_games(figure):
    games, decisions, paths, seconds = 60, 0, [], 0.0
    for seed in range(games):
        started = time.process_time()
        battle, rng = Battle(RULES, seed), Random(seed)
        while battle.pending:
            decisions += battle.pending.kind != "re-roll"
            battle.answer(battle.pending.sample(rng))
        seconds += time.process_time() - started
        assert battle.result
        paths += [len(event.path) for event in battle.controller.play.log if isinstance(event, Moved)]
    moves, bent = sum(points > 1 for points in paths), sum(points > 2 for points in paths)
    assert bent > 10 * games
    figure("Random Kill Team game", seconds / games, "s", under=0.25)
    figure("Random Kill Team games, without re-roll offers", decisions / seconds, "decisions a second", over=2500)
    figure("Random Kill Team game: moves", moves / games)
    figure("Random Kill Team game: moves round or over something", 100 * bent / moves, "%")


def test_copying(figure):
    """At every decision that opens a step. Each copy is then given the same answer, and must keep up."""
    copies, late, uses = [], [], []
    for seed in range(100, 104):
        battle, rng = Battle(RULES, seed), Random(seed)
        while battle.pending:
            twin = None
            if not battle.controller.position.answers:
                started = time.perf_counter()
                twin = battle.copy()
                copied = time.perf_counter()
                kind = twin.pending.kind
                uses.append(time.perf_counter() - started)
                (late if battle.state.round >= 4 else copies).append(copied - started)
                assert kind == battle.pending.kind
            answer = battle.pending.sample(rng)
            battle.answer(answer)
            if twin:
                assert twin.place != battle.place
                twin.answer(answer)
                assert (twin.state, twin.controller.play.log) == (battle.state, battle.controller.play.log)
    figure("Copying a Kill Team battle", 1000 * statistics.mean(copies + late), "ms", under=0.2)
    figure("Copying a Kill Team battle, from round 4 on", 1000 * statistics.mean(late), "ms", under=0.2)
    figure("Copying, and running on to the next decision: median", 1000 * statistics.median(uses), "ms", under=0.2)
    figure("Copying, and running on to the next decision: mean", 1000 * statistics.mean(uses), "ms")
