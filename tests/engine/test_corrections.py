import json
from random import Random

import pytest

from tests.refereeing import TEAMS, meddle, put, referee_of, sandbox, setting, small_rules
from wargame.ai.matches import play_out
from wargame.editions import editions
from wargame.editions.campaign import course
from wargame.engine.battle import Battle
from wargame.engine.corrections import Adjust, Draft, Opening, Put
from wargame.engine.events import Heading, Note, PhaseBegan, Rolled
from wargame.engine.own_dice import OwnDice
from wargame.engine.replay import Replay, record_of
from wargame.engine.sandbox import afresh
from wargame.engine.timeline import Timeline
from wargame.engine.views import View
from wargame.errors import DataError, IllegalAnswer, MalformedAnswer
from wargame.files.saves import load, save

REFEREE = referee_of("kill-team")


def skirmish(**more):
    return sandbox("kill-team", **more).battle(1)


def advancing(**more):
    battle = skirmish(**more)
    battle.answer([0])
    battle.answer("advance")
    return battle


def reloaded(battle, tmp_path):
    save(battle, tmp_path / "battle.json")
    return load(tmp_path / "battle.json")


def test_corrections_are_logged_and_the_decision_is_asked_afresh():
    battle = skirmish()
    assert battle.pending.models == (0, 1)
    battle.correct(REFEREE, [setting(1, "Shaken"), Adjust(1, None, "Command Points", 3)])
    assert battle.view(None).events()[-3:] == [
        Heading(None, "Referee"),
        Note("Scout: shaken."),
        Note("Orks: Command Points from 0 to 3."),
    ]
    assert battle.pending.models == (0,)
    battle.undo()
    assert (battle.pending.models, battle.state.sides[1].counters) == ((0, 1), {})


@pytest.mark.parametrize(
    ("wrong", "why"),
    [
        (setting(0, "Wounds", 3), "from 1 to 2"),
        (setting(0, "Pinned"), "cannot be set"),
        (setting(9, "Shaken"), "no such model"),
        (Adjust(2, None, "Broken", 1), "no such side"),
        (put(0, -4, 3), "off the table"),
    ],
)
def test_one_refused_correction_leaves_all_unmade(wrong, why):
    battle = skirmish()
    before = battle.state.copy(), battle.place
    with pytest.raises(IllegalAnswer, match=why):
        battle.correct(REFEREE, [setting(1, "Shaken"), wrong])
    assert (battle.state, battle.place) == before


def test_corrections_need_the_switch_and_a_pause():
    for battle, why in (
        (skirmish(referee="off"), "no referee"),
        (advancing(), "between actions"),
        (Battle(small_rules("kill-team"), 1), "once the battle has begun"),
    ):
        with pytest.raises(IllegalAnswer, match=why):
            battle.correct(REFEREE, [setting(1, "Shaken")])


def test_a_count_that_is_stepped_through_is_one_correction():
    draft = sandbox("kill-team").draft
    for points in (1, 2, 3):
        draft.add(Adjust(0, None, "Command Points", points))
    assert draft.play.log == [Note("Astartes: Command Points from 0 to 3.")]


def test_typed_dice_count_and_are_marked_in_a_save_too(tmp_path):
    battle = reloaded(advancing(referee="own-dice"), tmp_path)
    assert isinstance(battle.pending, OwnDice)
    for wrong in ([7], [0], [1, 2], 4, ["4"]):
        with pytest.raises((IllegalAnswer, MalformedAnswer)):
            battle.answer(wrong)
    for face in (1, 6):
        twin = battle.copy()
        twin.answer([face])
        twin = reloaded(twin, tmp_path)
        assert twin.pending.reach.allowance == 6 + face
        assert twin.view(1).events()[-1] == Rolled("Advance (typed)", (face,), (True,), side=0)


def test_dice_left_to_the_game_are_those_of_the_seed():
    battle = advancing(referee="own-dice")
    battle.answer("roll")
    assert battle.view(0).events() == advancing().view(0).events()


def test_a_re_roll_is_typed_as_well():
    box = sandbox("kill-team", referee="own-dice")
    box.draft.add(Adjust(0, None, "Command Points", 1))
    battle = box.battle(1)
    for answer in ("pass", [0], "advance", [1]):
        battle.answer(answer)
    battle.answer(battle.pending.legal_options[0].id)
    battle.answer([5])
    assert (battle.view(0).events()[-1].label, battle.pending.reach.allowance) == ("Re-roll (typed)", 11)


def test_the_computer_is_not_asked_for_dice_nor_are_those_whom_it_imagines():
    battle = advancing(referee="own-dice", players=("veteran", "human"))
    assert battle.pending.kind == "advance"
    imagined = skirmish(referee="own-dice", players=("human", "veteran")).view(1).imagine(5)
    imagined.answer([0])
    imagined.answer("advance")
    assert imagined.pending.kind == "advance"


@pytest.mark.parametrize(("key", "value"), [("dice", [0]), ("dice", [-7]), ("waypoints", [[0, 0, 0, 1, 9, "", ""]])])
def test_a_damaged_save_is_refused(tmp_path, key, value):
    save(skirmish(), path := tmp_path / "battle.json")
    path.write_text(json.dumps(json.loads(path.read_text()) | {key: value}))
    with pytest.raises(DataError, match=r"battle\.json"):
        load(path)


def test_the_switches_alone_change_no_die():
    def record(setting):
        battle = Battle(small_rules("kill-team", ("random", "random"), referee=setting, practice=setting), 3)
        play_out(battle)
        return record_of(battle)

    assert record("on") == record("off")


@pytest.mark.parametrize("name", TEAMS)
def test_a_battle_that_is_meddled_with_saves_and_replays(name, tmp_path):
    rng, referee = Random(2), referee_of(name)
    box = sandbox(name, referee="own-dice", players=("human", "recruit"))
    for model in box.draft.play.state.models:
        box.draft.add(Put(model.id, (3 + 2 * model.id, 5 + 6 * model.side + 9 * bool(model.body.hull), 0), 1.5, False))
    battle, corrected, typed = box.battle(1), 0, 0
    while (asked := battle.pending) and len(battle.controller.history) < 150:
        if battle.between_actions(referee) and rng.random() < 0.5:
            meddle(draft := Draft(referee, battle.rules, battle.controller.position.checkpoint), rng, 2)
            battle.correct(referee, draft.corrections)
            corrected += len(draft.corrections)
            continue
        if asked.player == 1:
            sent = View.from_json(battle.rules, json.loads(json.dumps(battle.view(1).to_json())))
            assert (sent.state, sent.decision.title) == (battle.state, asked.title)
        typed += isinstance(asked, OwnDice)
        battle.answer(asked.sample(rng))
    assert corrected and typed
    again = reloaded(battle, tmp_path)
    assert Timeline(again).frames[-1].state == again.state == battle.state
    replay = Replay(again.rules, record_of(again))
    assert not any(isinstance(moment.view.decision, OwnDice) for moment in replay.moments([0]))
    assert replay.skipped == 0


@pytest.mark.parametrize("name", TEAMS)
def test_a_sandbox_starts_in_any_phase_of_either_turn(name):
    box = sandbox(name)
    for phase, called in enumerate(box.rules.phases):
        for side, second in ((0, False), (1, False), (1, True)):
            box.open_at(Opening(3, phase, side, second))
            began = next(event for event in box.battle(1).view(None).events() if isinstance(event, PhaseBegan))
            assert began == PhaseBegan(3, called, side if box.referee.has_turns else None)
    with pytest.raises(IllegalAnswer, match="no such round"):
        box.open_at(Opening(99))


@pytest.mark.parametrize("name", ["shadow-war", "40k-third"])
@pytest.mark.parametrize("second", [False, True])
def test_the_round_ends_with_the_turn_that_is_second(name, second):
    box = sandbox(name)
    box.open_at(Opening(2, 1, 1, second))
    battle = box.battle(1)
    while battle.rules.active_side(battle.view(None)) == 1:
        battle.answer(battle.pending.default)
    assert battle.state.round == 2 + second


def test_a_sandbox_is_played_again_from_its_position(tmp_path):
    box = sandbox("kill-team")
    box.draft.add(put(0, 15, 11))
    battle = box.battle(1)
    battle.answer("end")
    again = afresh(reloaded(battle, tmp_path), 2)
    assert (again.seed, again.state) == (2, box.battle(2).state)


@pytest.mark.parametrize("game", editions(), ids=lambda game: game.id)
def test_no_campaign_has_an_option_of_its_own_with_a_switch_s_id(game):
    own = {option.id for option in course(game.id).options if option not in game.switches}
    assert {"referee", "practice"} <= {switch.id for switch in game.switches} - own
