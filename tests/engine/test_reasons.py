import json

import pytest

from tests.conformance import restored
from tests.skirmish import BOY, MARINE, Skirmish, model
from wargame.ai import Choice, matches
from wargame.engine.battle import Battle
from wargame.engine.events import Heading, Reasoned
from wargame.errors import IllegalAnswer
from wargame.files import saves
from wargame.files.setups import Choices


def moving(phase="Movement"):
    return Skirmish([model(MARINE), model(MARINE, at=(5, 5))], model(BOY, gap=20), phase=phase)


def reasons(battle, player=None):
    return [event.text for event in battle.view(player).events() if isinstance(event, Reasoned)]


def test_a_reason_follows_the_heading_that_its_answer_led_to():
    battle = moving().act(0).battle
    battle.answer({"path": [[8, 11]]}, "for the cover")
    heading, reason = [event for event in battle.view(1).events() if isinstance(event, Heading | Reasoned)][-2:]
    assert heading.text.endswith('moves 3.0"')
    assert reason == Reasoned(0, "for the cover", model=0)


def test_a_reason_for_doing_nothing_stands_alone_and_one_for_a_pick_is_routine():
    battle = moving().battle
    battle.answer([0], "it is nearest")
    battle.answer("stay", "it is safe here")
    told = [(each.alone, each.routine) for each in battle.view(1).events() if isinstance(each, Reasoned)]
    assert told == [(True, True), (True, False)]


def test_reasons_survive_copy_undo_save_and_load_in_mid_step():
    battle = moving().battle
    battle.answer([0], "first")
    battle.answer("advance", "second")
    assert battle.controller.position.answers == ("advance",)
    for twin in (battle.copy(), restored(battle), restored(restored(battle)), battle):
        assert twin.controller.play.log == battle.controller.play.log
        twin.answer({"path": [[8, 11]]}, "third")
        assert reasons(twin) == reasons(restored(twin)) == ["first", "second", "third"]
        twin.undo()
        assert reasons(twin) == ["first", "second"]


def test_a_refused_answer_leaves_no_reason():
    battle = moving().act(0).battle
    with pytest.raises(IllegalAnswer):
        battle.answer({"path": [[25, 11]]}, "too far")
    battle.answer("stay")
    assert not reasons(battle)
    assert "reasons" not in json.loads(saves.dumps(battle))


def test_the_reason_for_a_secret_decision_reaches_no_other_view():
    battle = moving("Scouting").battle
    assert battle.pending.secret
    side = battle.pending.player
    battle.answer("plant-traps", "they will come this way")
    assert reasons(battle, side) == reasons(restored(battle), side) == ["they will come this way"]
    assert reasons(battle, 1 - side) == reasons(battle) == reasons(restored(battle), 1 - side) == []
    assert "come this way" not in saves.dumps(battle.view(1 - side).imagine(1))


def test_a_side_that_holds_a_secret_keeps_its_reasons_even_in_mid_step():
    t = moving()
    t.state.sides[0].secrets["plan"] = (4,)
    t.act(0).battle.answer("advance", "round my own trap")
    theirs = t.battle.view(1)
    assert (reasons(t.battle, 0), reasons(t.battle, 1)) == (["round my own trap"], [])
    assert "own trap" not in json.dumps(theirs.to_json()) + saves.dumps(theirs.imagine(1))


def test_a_game_between_computers_records_their_reasons(monkeypatch):
    monkeypatch.setattr(matches, "next_choice", lambda battle: Choice(battle.pending.default, why="as ever"))
    battle = Battle(Choices(teams=["squad-orlan"] * 2).rules(), 1)
    game = matches.play_out(battle)
    assert reasons(restored(battle)) == ["as ever"] * game.decisions
