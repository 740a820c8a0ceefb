import json
from random import Random

import pytest

from tests.recorded import EDITIONS, loaded, played, restore, save_data, save_text, written
from wargame.engine.battle import Battle
from wargame.engine.events import PhaseBegan
from wargame.engine.steps import StepBook
from wargame.engine.timeline import Timeline
from wargame.errors import DataError
from wargame.files import saves
from wargame.files.replays import branch, load_timeline

every_edition = pytest.mark.parametrize("edition", EDITIONS)


def no_rule(*_):
    raise RuntimeError("a rule was run")


@every_edition
def test_every_frame_of_a_save_is_the_state_at_that_step_and_no_rule_is_run(edition, monkeypatch):
    battle = played(edition)
    monkeypatch.setattr(StepBook, "run", no_rule)
    timeline = Timeline(restore(save_data(edition)))
    assert timeline.frames[0].state == battle.rules.first_state()
    for frame, step in enumerate(battle.controller.history, 1):
        assert (timeline.frames[frame].state, timeline.events_of(frame)) == (step.after, step.events)
    assert timeline.frames[timeline.last].state == battle.state
    assert timeline.stops[-1] == timeline.last
    phases = [(each.round, each.phase) for each in battle.controller.play.log if isinstance(each, PhaseBegan)]
    assert [(each.round, each.phase) for each in timeline.chapters[1:]] == phases


@every_edition
def test_a_secret_is_only_in_its_owners_view(edition):
    timeline = Timeline(loaded(edition))
    held = [(n, side) for n, (state, _) in enumerate(timeline.frames) for side in (0, 1) if state.sides[side].secrets]
    assert held
    for frame, side in (held[0], held[-1]):
        for viewer in (1 - side, None):
            view = timeline.view(frame, viewer)
            assert not view.state.sides[side].secrets
            assert all(event.only_for != side for event in view.events())
        secrets = played(edition).controller.history[frame - 1].after.sides[side].secrets
        assert secrets and timeline.view(frame, side).state.sides[side].secrets == secrets


def test_a_save_outlives_a_change_in_how_battles_start(monkeypatch):
    battle = restore(save_data("kill-team"))
    start = json.loads(battle.rules.start_json)
    start["models"][0]["card"] += 1
    monkeypatch.setattr(battle.rules, "start_json", json.dumps(start))
    assert Timeline(battle).frames[-1].state == played("kill-team").state
    assert saves.dumps(battle) == save_text("kill-team")


def in_mid_step():
    """The Kill Team battle, one answer into a step that has several."""
    history = played("kill-team").controller.history
    frame = next(n for n, step in enumerate(history) if len(step.answers) > 1 and step.before.round)
    battle = branch(Timeline(played("kill-team")), frame, ("human", "recruit"), same_dice=True)
    battle.answer(history[frame].answers[0])
    return battle


def test_an_unfinished_battle_ends_in_mid_step_and_plays_on_from_there():
    battle = in_mid_step()
    timeline = Timeline(restore(json.loads(saves.dumps(battle))))
    assert timeline.frames[-1].state == battle.state
    twin = branch(timeline, timeline.last, ("human", "recruit"), same_dice=True)
    assert (twin.pending.title, twin.state) == (battle.pending.title, battle.state)


def test_a_step_under_way_that_the_rules_now_refuse_is_left_off(tmp_path):
    battle = in_mid_step()
    path = written(tmp_path, json.loads(saves.dumps(battle)) | {"answers": ["no longer an answer"]})
    assert load_timeline(path).frames[-2].state == battle.controller.position.checkpoint


@every_edition
def test_a_branch_with_the_same_dice_and_answers_is_the_same_battle(edition):
    timeline, history = Timeline(loaded(edition)), played(edition).controller.history
    frame = [n for n, step in enumerate(history) if step.answers and step.dice][-3]
    twin = branch(timeline, frame, timeline.rules.setup.players, same_dice=True)
    for answer in (answer for step in history[frame:] for answer in step.answers):
        twin.answer(answer)
    assert saves.dumps(twin) == save_text(edition) == saves.dumps(loaded(edition))


def test_a_branch_with_new_dice_and_players_plays_on_to_its_own_end(monkeypatch):
    monkeypatch.setattr("wargame.files.replays.fresh_seed", lambda: 99)
    timeline, rng = Timeline(loaded("kill-team")), Random(1)
    frame = next(chapter.frame for chapter in timeline.chapters if chapter.round == 2)
    twin = branch(timeline, frame, ("random", "human"), same_dice=False)
    while twin.pending:
        twin.answer(twin.pending.sample(rng))
    again = Timeline(restore(json.loads(saves.dumps(twin))))
    assert (again.battle.seed, again.rules.setup.players) == (99, ("random", "human"))
    assert again.frames[: frame + 1] == timeline.frames[: frame + 1]
    assert again.frames[-1].state == twin.state != timeline.frames[-1].state


def test_a_battle_that_has_only_just_begun_has_a_timeline():
    battle = Battle(played("kill-team").rules, 1)
    assert Timeline(battle).frames[-1].state == battle.state


ROLL = {"type": "roll", "label": "Hit", "dice": [3], "lit": [True]}


@pytest.mark.parametrize(
    ("damage", "says"),
    [
        ({"patch": {"round": {"=": "two"}}}, "at step 21: round"),
        ({"patch": {"models": 7}}, "at step 21"),
        ({"patch": {"models": {"0": {"card": {"=": 999}}}}}, "at step 21: models.1..card: the battle has no card 999"),
        ({"patch": {"models": {"=": []}}}, "at step 21: a side or a model is missing"),
        ({"patch": {"models": {"0": {"card": {"=": 1}}}}}, "do not lead to the saved position"),
        ({"events": [{"type": "removed", "model": 999}]}, "at step 21: an event names model 999"),
        ({"events": [{"type": "move", "model": 0, "path": []}]}, "at step 21: a move has no path"),
        ({"events": [ROLL | {"dice": [9]}]}, "at step 21: a roll"),
        ({"events": [ROLL | {"ways": 7}]}, "at step 21: a roll"),
    ],
)
def test_a_damaged_record_is_refused_with_the_file_and_the_step(tmp_path, damage, says):
    data = save_data("kill-team")
    data["history"].insert(20, damage)
    with pytest.raises(DataError, match=rf"battle\.json: The record of the battle is damaged.*{says}"):
        load_timeline(written(tmp_path, data))
