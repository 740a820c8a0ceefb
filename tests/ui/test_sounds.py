import numpy as np
import pygame
import pytest

from tests.skirmish import BOY, MARINE, Skirmish, model
from tests.ui.stage import ASKED, staged
from wargame.engine import events
from wargame.engine.decisions import Decision, Option
from wargame.engine.state import Result
from wargame.files.settings import Speed
from wargame.table.geometry import Body, corners_of
from wargame.table.templates import Blast, Flame
from wargame.ui.battle.playback import Playback
from wargame.ui.sounds import RATE, Sound, Speaker, samples_of

JET = Flame(Body(0, 5, 5, 0, 0.5, 0.4, 1.5), Body(1, 9, 9, 0, 0.5, 0.4, 1.5))


@pytest.fixture
def driver(monkeypatch):
    yield lambda name: monkeypatch.setenv("SDL_AUDIODRIVER", name)
    pygame.mixer.quit()


@pytest.mark.parametrize("sound", Sound)
def test_a_sound_is_short_and_quiet_and_does_not_pop(sound):
    wave = samples_of(sound) / 32_768
    assert len(wave) < 1.5 * RATE
    assert 0.1 < np.abs(wave).max() <= 0.5
    assert wave[0] == wave[-1] == 0


def test_the_device_is_opened_for_the_first_audible_sound(driver):
    driver("dummy")
    speaker = Speaker()
    speaker.play(set(), 60)
    speaker.play({Sound.VICTORY}, 0)
    assert not pygame.mixer.get_init()
    speaker.play(set(Sound), 60)
    assert pygame.mixer.Channel(0).get_sound().get_raw() == samples_of(Sound.VICTORY).tobytes()
    assert not pygame.mixer.Channel(2).get_busy()


def test_without_a_device_nothing_is_printed(driver, capfd):
    driver("none at all")
    speaker = Speaker()
    speaker.play({Sound.CLICK}, 60)
    assert not speaker.works
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("event", "sound"),
    [
        (events.Struck(0, 1, "shot"), Sound.SHOT),
        (events.Struck(0, 1, "melee"), Sound.MELEE),
        (events.Struck(0, 1, "flame"), Sound.FLAME),
        (events.Landed(corners_of(JET.outline)), Sound.FLAME),
        (events.Landed(corners_of(Blast((5, 5, 0), 3).outline)), Sound.BLAST),
        (events.Rolled("Hit", (4,), (True,)), Sound.DICE),
        (events.Removed(1), Sound.CASUALTY),
        (events.PhaseBegan(2, "Movement"), Sound.TURN),
    ],
)
def test_an_event_sounds_as_it_is_shown(event, sound):
    battle = Skirmish(model(MARINE), model(BOY, gap=20), phase="Movement").battle
    playback = Playback(battle.view(0))
    battle.controller.play.log += [events.Moved(0, ((5, 11, 0), (9, 11, 0))), event]
    playback.follow(battle.view(0))
    assert playback.sounds == set()
    playback.advance(5, Speed.NORMAL)
    assert playback.sounds == {sound}


def test_the_window_sounds_a_click_and_the_victory_once_each(mouse):
    def script(play):
        yield Decision(**ASKED, options=(Option("win", "Win"), Option("lose", "Lose")), suggest=lambda: "win")
        play.state.result = Result(0, "A test.")

    staged(mouse, script).hover("option:win")
    mouse.press()
    assert mouse.app.sounds == {Sound.CLICK, Sound.VICTORY}
    mouse.release()
    assert mouse.app.sounds == set()
