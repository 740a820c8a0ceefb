import json
from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from tests.skirmish import BOY, MARINE, Skirmish, model
from wargame.engine.battle import Battle
from wargame.engine.dice import Amount, Dice
from wargame.engine.events import Note
from wargame.engine.record import diff, patched
from wargame.engine.views import View
from wargame.errors import IllegalAnswer, MalformedAnswer
from wargame.files.setups import Choices


def moving():
    return Skirmish([model(MARINE), model(MARINE, at=(5, 5))], model(BOY, gap=10), phase="Movement")


def played(seed, decisions):
    battle, rng = Battle(Choices().rules(), seed), Random(0)
    for _ in range(decisions):
        battle.answer(battle.pending.sample(rng))
    return battle


def test_dice_are_fair_and_neighbours_are_independent():
    faces = [Dice(7).roll(counter, 6) for counter in range(36001)]
    pairs = Counter(pairwise(faces))
    chi_square = sum((count - 1000) ** 2 / 1000 for count in pairs.values())
    assert len(pairs) == 36
    assert chi_square < 66.6  # the 99.9% point for 35 degrees of freedom


@pytest.mark.parametrize(
    ("text", "amount"), [("3", (0, 6, 3)), ("d3", (1, 3, 0)), ("2D6", (2, 6, 0)), ("D3 + 1", (1, 3, 1))]
)
def test_amounts_read_as_printed(text, amount):
    assert Amount.parse(text) == amount


@pytest.mark.parametrize("text", ["", "D7", "999D6", "-1", "D"])
def test_other_amounts_are_refused(text):
    with pytest.raises(ValueError, match="not a number or a roll"):
        Amount.parse(text)


def test_the_same_seed_and_answers_give_the_same_battle():
    assert played(3, 120).state == played(3, 120).state != played(4, 120).state


def test_malformed_and_illegal_answers_are_told_apart():
    t = moving().act(0)
    with pytest.raises(MalformedAnswer):
        t.battle.answer({"path": "north"})
    with pytest.raises(IllegalAnswer, match=r'7\.00" long'):
        t.battle.answer({"path": [[5, 18]]})


def test_a_copy_in_mid_step_is_independent():
    t = moving().act(0)
    twin = t.battle.copy()
    twin.answer({"path": [[8, 11]]})
    assert (t[0].body.x, twin.state.models[0].body.x) == (5, 8)


def test_a_copy_stays_where_it_was_made_though_it_is_first_used_later():
    t = moving().act(0)
    twin, then = t.battle.copy(), (t.state.copy(), t.scene.log.copy(), t.battle.place)
    t.do((8, 11), 1)
    for each in (twin.copy(), twin):
        assert (each.state, each.controller.play.log, each.place) == then


def test_undo_goes_back_across_steps():
    t = moving()
    before, events = t.state.copy(), len(t.scene.log)
    t.do(0, (8, 11), 1)
    for _ in range(3):
        t.battle.undo()
    assert (t.state, len(t.scene.log), t.battle.undo_depth) == (before, events, 0)


def test_undo_stops_at_a_die():
    t = moving().do(0, "advance", (12, 11), dice=[3])
    t.battle.undo()
    with pytest.raises(IllegalAnswer, match="Undo stops"):
        t.battle.undo()
    assert (t.pending.kind, t.pending.reach.allowance) == ("advance", 9)


def test_undo_stops_at_another_players_answer():
    t = moving().do("end", 2)
    t.battle.undo()
    assert (t.pending.player, t.battle.undo_depth) == (1, 0)


def test_a_decision_with_one_answer_answers_itself():
    t = Skirmish(model(MARINE), model(BOY, gap=30), phase="Psychic Shooting Fight Morale")
    assert t.over


def test_a_view_shows_only_its_own_decision_secrets_and_events():
    t = moving()
    t.state.sides[1].secrets["plan"] = (4,)
    t.scene.log.append(Note("psst", only_for=1))
    mine, theirs = t.battle.view(0), t.battle.view(1)
    assert (mine.decision, theirs.decision) == (t.pending, None)
    assert (mine.state.sides[1].secrets, theirs.state.sides[1].secrets) == ({}, {"plan": (4,)})
    assert len(theirs.events()) == len(mine.events()) + 1


def test_a_view_does_not_give_away_the_seed():
    battle = played(987654321, 60)
    assert "987654321" not in json.dumps(battle.view(0).to_json()) + battle.rules.setup_json


def test_an_imagined_battle_keeps_the_dice_so_far_and_rolls_fresh_ones():
    t = moving().do(0, "advance", dice=[5])
    rolls = set()
    for seed in range(30):
        imagined = t.battle.view(0).imagine(seed)
        assert imagined.pending.reach.allowance == 11
        for answer in ("stay", [1], "advance"):
            imagined.answer(answer)
        rolls.add(imagined.pending.reach.allowance)
    assert rolls == {7, 8, 9, 10, 11, 12}


def test_a_view_survives_being_sent_as_json():
    battle = played(5, 90)
    view = battle.view(battle.pending.player)
    sent = View.from_json(battle.rules, json.loads(json.dumps(view.to_json())))
    assert (sent.state, sent.decision.prompt) == (view.state, view.decision.prompt)


def test_a_patch_holds_only_what_changed():
    old = {"a": [{"x": 1, "y": 2}, {"x": 3, "y": 4}], "b": {"k": 1}}
    new = {"a": [{"x": 1, "y": 2}, {"x": 9, "y": 4}], "b": {}}
    assert diff(old, new) == {"a": {"1": {"x": {"=": 9}}}, "b": {"=": {}}}
    assert patched(old, diff(old, new)) == new
