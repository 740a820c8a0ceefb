import pygame

from tests.conformance import restored
from tests.skirmish import BOY, MARINE, Skirmish, model
from tests.teacher import Teacher
from wargame.ai import Choice
from wargame.engine.battle import Battle
from wargame.files.settings import load_settings
from wargame.files.setups import Choices
from wargame.ui.battle.journal import Journal


def explained(*answers):
    """The log's entries with their reasons, where each answer is its own reason."""
    t = Skirmish(
        [model(MARINE), model(MARINE, at=(5, 5))], [model(BOY, gap=3), model(BOY, at=(28, 2))], phase="Movement"
    )
    for answer in answers:
        t.battle.answer(answer, f"{answer}")
    journal = Journal(t.battle.view(None).events(), t.rules, "Model {}".format)
    return [(entry.aside, [reason.text for reason in entry.reasons]) for entry in journal.explained if entry.reasons]


def passive(players=("human", "recruit")):
    """A finished battle in which every answer was the default."""
    battle = Battle(Choices(teams=["squad-orlan"] * 2, players=players).rules(), 1)
    while battle.pending:
        battle.answer(battle.pending.default)
    return battle


def test_each_reason_is_on_the_entry_that_it_led_to():
    path = {"path": [[2, 5, 0]]}
    assert explained([0], "stay", [1], "advance", path) == [(True, ["stay"]), (False, ["advance", f"{path}"])]


def test_the_reasons_on_the_way_to_an_entry_join_it():
    assert explained([0], "charge", [2]) == [(False, ["charge", "[2]"])]


def test_the_default_opponent_says_why_and_the_choice_to_hear_it_is_kept(mouse):
    mouse.click("quick battle").wait()
    journal = mouse.screen.session.playback.journal
    while not any(entry.reasons for entry in journal.entries[-2:]):
        mouse.give(mouse.decision.default)
        mouse.wait()
    index, reason = [(n, entry.reasons[0].text) for n, entry in enumerate(journal.entries) if entry.reasons][-1]
    label = reason.partition(":")[0]
    assert label not in mouse.words()
    assert reason in mouse.spot(f"why:{index}").tip
    assert label in mouse.click("why").words()
    assert load_settings().why


def test_a_refused_answer_of_the_computer_is_logged_and_the_default_is_taken(mouse, monkeypatch, caplog):
    monkeypatch.setattr(
        "wargame.ai.thinker.choose",
        lambda view, seed: (
            Choice({"model": 99, "at": [1, 1]}) if view.decision.shape == "place" else Choice(view.decision.default)
        ),
    )
    mouse.click("quick battle").wait()
    assert "That model cannot be placed now" in caplog.text
    entries = mouse.screen.session.playback.journal.explained
    assert any("took the default" in reason.text for entry in entries for reason in entry.reasons)


def test_a_loaded_battle_is_reviewed_for_each_person_and_can_be_left_meanwhile(mouse, monkeypatch):
    Teacher(monkeypatch, lambda view: [("ready", 3)] if view.player and view.decision.shape == "move" else [])
    mouse.app.show_battle(restored(passive(["human", "human"])))
    mouse.wait().click("review")
    assert "going over your choices" in mouse.words()
    assert mouse.key(pygame.K_ESCAPE).spot("again")
    assert [len(verdict.faults) for verdict in mouse.review().verdicts] == [0, 3]
    assert "nothing to fault" in mouse.words()
    words = mouse.click("review:1").words()
    assert words.count("worse by 3.0") == words.count("Better") == 3
    assert "on the scale of what models cost" in words
    assert mouse.click("close").spot("again")


def test_a_battle_between_computers_has_nobody_to_review(mouse):
    mouse.app.show_battle(passive(["recruit", "recruit"]))
    assert mouse.wait().spot("again")
    assert not mouse.spot("review")
