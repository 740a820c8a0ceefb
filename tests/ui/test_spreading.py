"""Work that is put off to a later frame is done in the end."""

import math
from functools import partial

import pytest
from pygame import FRect, Surface

from tests.mouse import Mouse
from wargame.engine.battle import Battle
from wargame.files.saves import load
from wargame.files.settings import Speed
from wargame.files.setups import Choices
from wargame.ui.battle import session
from wargame.ui.canvas import LAG, Canvas


def shown(canvas, colour, until, rect=(0, 0, 50, 50)):
    canvas.begin(canvas.surface)
    canvas.kept("panel", FRect(rect), colour, partial(canvas.box, FRect(rect), colour), until)
    return canvas.surface.get_at((1, 1))[:3]


def test_a_panel_lags_only_in_late_frames_and_not_for_long():
    canvas, red, blue, late = Canvas(Surface((1440, 810))), (255, 0, 0), (0, 0, 255), -math.inf
    assert shown(canvas, red, late) == red
    assert [shown(canvas, blue, late) for _ in range(LAG + 1)] == [red] * LAG + [blue]
    assert shown(canvas, red, math.inf) == red
    assert shown(canvas, blue, late, (0, 0, 60, 60)) == blue


@pytest.fixture
def costly(monkeypatch):
    """Every answer outlasts its slice of a frame."""
    mouse = Mouse(speed=Speed.FAST)
    mouse.app.show_battle(Battle(Choices(players=["random", "random"]).rules(seed=1), 1))
    monkeypatch.setattr(session, "SLICE", -1)
    return mouse


def test_a_costly_answer_is_shown_in_the_frame_after_it_is_played(costly):
    mouse = costly
    playback, asked = mouse.screen.session.playback, mouse.battle.pending
    before, told = playback.view, len(playback.journal.events)
    mouse.frame()
    assert mouse.battle.pending is not asked
    assert playback.busy and playback.view is before and len(playback.journal.events) == told
    asked = mouse.battle.pending
    while playback.busy:
        mouse.frame()
    assert mouse.battle.pending is asked
    assert playback.view.state == mouse.battle.view(None).state


def test_a_costly_answer_is_saved_although_the_window_closes_before_the_next_frame(costly):
    place = costly.battle.place
    costly.frame()
    costly.app.close()
    assert load(costly.screen.session.autosave.path).place == costly.battle.place > place
