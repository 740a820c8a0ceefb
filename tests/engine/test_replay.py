import json
from random import Random

import pytest

from tests.conformance import restored
from wargame.engine.battle import Battle
from wargame.engine.controller import plain
from wargame.engine.replay import Record, Replay, record_of
from wargame.files.setups import Choices


@pytest.fixture(scope="module")
def played():
    """A battle with secrets, and what its second side saw and answered."""
    battle, rng, seen = (
        Battle(Choices(teams=["squad-orlan"] * 2, switches={"scouting": "on"}).rules(), 2),
        Random(0),
        [],
    )
    while pending := battle.pending:
        answer = pending.sample(rng)
        if pending.player == 1:
            seen.append((battle.view(1).state, pending.prompt, plain(answer)))
        battle.answer(answer)
    return battle, seen


def moments(replay):
    return [(each.view.state, each.view.decision.prompt, each.answer) for each in replay.moments([1])]


def test_a_loaded_battle_is_gone_through_as_one_side_saw_it(played):
    battle, seen = played
    assert record_of(restored(battle)) == record_of(battle)
    replay = Replay(battle.rules, record_of(battle))
    assert moments(replay) == seen
    assert not replay.skipped


@pytest.mark.parametrize("damage", [{"answers": ["nonsense"]}, {"answers": 7}, {"answers": ["end"]}])
def test_a_step_that_does_not_replay_is_skipped(played, damage):
    battle, seen = played
    start, steps = record_of(battle)
    place = next(
        each.step
        for each in Replay(battle.rules, Record(start, steps)).moments([1])
        if each.view.decision.kind == "move" and isinstance(each.answer, list)
    )
    steps[place] = json.dumps(json.loads(steps[place]) | damage)
    replay = Replay(battle.rules, Record(start, steps))
    assert (len(moments(replay)), replay.skipped) == (len(seen) - 1, 1)
