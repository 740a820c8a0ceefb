"""The veteran's quick estimates against the table's exact answers, and whole battles."""

from random import Random

import numpy as np
import pytest

from wargame.ai.matches import play_out
from wargame.ai.shadow_war.veteran.board import WALKER, board_of, walks
from wargame.ai.shadow_war.veteran.glimpses import UNSEEN, covers, figures
from wargame.editions.shadow_war.shooter import cover_seen
from wargame.engine.battle import Battle
from wargame.files.setups import Choices
from wargame.table.battlefield import Battlefield, Wall
from wargame.table.sight import sight
from wargame.table.terrain import Terrain


def test_estimated_cover_mostly_agrees_with_exact_sight():
    terrain = Choices("shadow-war").rules().terrain
    bodies = [WALKER.at(tuple(point)) for point in Random(1).sample(board_of(terrain).points.tolist(), 40)]
    ours, theirs = bodies[:20], bodies[20:]

    def level(looker, target):
        seen = sight(terrain, looker, target)
        return cover_seen(seen.fraction, seen.obscured) if seen.visible else UNSEEN

    out, back = covers(terrain, figures(ours), figures(theirs))
    assert set(out.ravel()) == {0, 1, 2, UNSEEN}
    assert np.mean(out == [[level(a, b) for b in theirs] for a in ours]) > 0.85
    assert np.mean(back == [[level(b, a) for b in theirs] for a in ours]) > 0.85


def test_a_walk_goes_round_a_high_wall():
    wall = Wall(kind="wall", line=((12, 2), (12, 22)))
    board = board_of(Terrain(Battlefield(name="Wall", size=(24, 24), terrain=[wall])))
    beyond = board.nearest(np.array([(15.0, 12.0, 0.0)]))[0]
    assert 20 < walks(board, (9, 12, 0))[beyond] < 26


@pytest.mark.parametrize("mission", ["the-raid", "hit-and-run"])
def test_the_commander_and_the_veteran_finish_a_battle_with_no_fallback(mission):
    rules = Choices("shadow-war", mission, ["grey-knights", "necrons"], ["commander", "veteran"]).rules()
    game = play_out(Battle(rules, 1))
    assert game.winner is not None
    assert not game.fallbacks
