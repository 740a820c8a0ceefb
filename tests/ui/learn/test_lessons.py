from random import Random

import pygame
import pytest

from tests.ui.learn.pupil import begin, follow, obey
from wargame.editions import editions
from wargame.engine.events import Rolled
from wargame.files.folders import saves_folder
from wargame.files.lessons import lesson_of
from wargame.files.settings import Settings, Speed
from wargame.ui.learn.guided import GuidedBattleScreen
from wargame.ui.learn.lessons import LessonsScreen

EDITIONS = [edition.id for edition in editions()]
MUST_SAY = {
    "kill-team": {"Put Castor behind the barricade", "Charge with the Sergeant", "Fight", "Nerve test"},
    "shadow-war": {"Put Pell behind the barricade", "Charge with the Sergeant", "Attack dice", "Bottle test"},
    "40k-third": {"Put the Tactical Squad in the crater", "Assault before they do", "Morale check"},
}


@pytest.mark.parametrize("edition", EDITIONS)
def test_doing_what_the_coach_points_at_wins_and_leads_to_a_quick_battle(mouse, edition):
    screen = begin(mouse, edition).screen
    said = follow(mouse)
    assert mouse.battle.result.winner == 0
    assert len(said) < 80
    assert MUST_SAY[edition] <= set(said)
    assert screen.coach.met == {"Moving", "Cover", "Shooting", "Charging", "Fighting", "Morale", "Winning"}
    rolls = [row for entry in screen.session.playback.journal.entries if entry.when != "Set-up" for row in entry.rows]
    kinds = {screen.prose.glossary.of_roll(roll).name for roll in rolls if isinstance(roll, Rolled)}
    assert {kind: said.count(kind) for kind in kinds} == dict.fromkeys(kinds, 1)
    assert not list(saves_folder().glob("*"))

    mouse.click("quick battle")
    assert not isinstance(mouse.screen, GuidedBattleScreen)
    assert mouse.battle.rules.setup.edition == edition


@pytest.mark.parametrize("edition", EDITIONS)
def test_the_coach_sees_it_through_after_other_choices_and_other_dice(mouse, monkeypatch, edition):
    lesson, rng = lesson_of(edition).model_copy(update={"seed": 4}), Random(1)
    monkeypatch.setattr("wargame.ui.learn.guided.lesson_of", lambda _: lesson)
    screen = begin(mouse, edition).screen
    for _ in range(8):
        follow(mouse, until=lambda: screen.step)
        screen.session.answer(mouse.decision.sample(rng))
    follow(mouse)
    assert mouse.battle.result
    assert isinstance(mouse.click("lessons").screen, LessonsScreen)


def test_the_coach_follows_a_player_who_picks_another_model_and_one_who_undoes(mouse):
    screen = begin(mouse, "kill-team").screen
    follow(mouse, until=lambda: screen.step)
    assert screen.target.order == "Click Sergeant."
    mouse.click_model(2)
    assert screen.target == ("Click “Ready”.", "option:ready", None)
    assert "Ready Remus" in mouse.words()
    obey(mouse)
    assert screen.target.order == "Click Sergeant."
    mouse.click("undo")
    assert screen.step.title == "Ready Remus"


def test_the_battle_waits_while_a_new_roll_is_explained(mouse):
    screen = begin(mouse, "40k-third").screen
    follow(mouse, until=lambda: screen.step and "crater" in screen.step.title)
    mouse.app.settings = Settings(speed=Speed.NORMAL)
    follow(mouse, until=lambda: screen.coach.readings)
    shown = len(screen.session.playback.journal.events)
    for _ in range(5):
        mouse.frame(seconds=1)
    assert len(screen.session.playback.journal.events) == shown
    assert "go as many inches as the higher" in mouse.words()
    mouse.key(pygame.K_RETURN).frame(seconds=1)
    assert len(screen.session.playback.journal.events) > shown


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_lesson_names_only_its_own_topics_and_models(edition):
    lesson = lesson_of(edition)
    assert {each.teaches for each in (*lesson.cues, *lesson.briefings)} <= {None, *(t.name for t in lesson.topics)}
    assert {cue.who for cue in lesson.cues} <= {None, *lesson.places}
