"""The window's handling of squads, on a stage that has no edition's rules for them."""

import math

import pygame
import pytest

from tests.parade import FOOT
from tests.ui.stage import ASKED, asking, forecast, settled, staged
from wargame.engine.attacks import Attack, Exchange, WeaponChoice
from wargame.engine.decisions import ChooseModels, Number, Option
from wargame.engine.display import Squad
from wargame.engine.events import Heading, Moved, Note, Removed, Rolled, Struck
from wargame.engine.march import March
from wargame.engine.squads import SquadMove, carry_out
from wargame.engine.state import Status
from wargame.table.geometry import hulled
from wargame.ui.battle.beats import beats_of
from wargame.ui.battle.panels.dice import heaps

OURS = ((3, 3), (4.6, 3), (6.2, 3), (3, 17), (4.6, 17), (9, 10))
THEIRS = ((20, 16), (21.5, 16), (27, 19))
ARMIES = (((0, 1, 2), (3, 4), (5,)), ((6, 7), (8,)))
TANK = 5


def squads(scene, side):
    def counter(models):
        return None if scene.state.models[models[0]].on_table else scene.state.models[TANK].body.point

    return [Squad(f"Squad {each[0]}", "Troops", each, str(len(each)), (), (), counter(each)) for each in ARMIES[side]]


def movement(aboard=(), allowance=6):
    def script(play):
        models, left = play.state.models, list(ARMIES[0])
        models[TANK].body = hulled(TANK, 4.5, 3, 2).at(models[TANK].body.point)
        for model in aboard:
            models[model].status = Status.WAITING
        while left:
            end = Option("end", "End phase", passes=True)
            picked = yield ChooseModels(**ASKED, suggest="end", models=sum(left, ()), activates=True, options=(end,))
            if picked == "end":
                return
            squad = next(each for each in left if picked[0] in each)
            left.remove(squad)
            march = March(play, [models[each].body for each in squad], FOOT, None if squad == aboard else allowance)
            stay = Option("stay", "Stay")
            marched = yield SquadMove(**ASKED, suggest="stay", actor=squad[0], march=march, options=(stay,))
            if marched != "stay":
                carry_out(play, marched)

    return script


@pytest.fixture
def field(mouse):
    return staged(mouse, movement(), OURS, THEIRS, squads=squads)


def places(mouse, *models):
    return [value for model in models for value in mouse.battle.state.models[model].body.point[:2]]


def near(*values):
    return pytest.approx(values, abs=0.06)


def test_one_drag_moves_the_squad_and_enter_confirms_it(field):
    field.drag((4.6, 3, 0), (8.6, 4, 0))
    assert places(field, 1) == near(4.6, 3)
    field.key(pygame.K_RETURN)
    assert places(field, 0, 1, 2) == near(7, 4, 8.6, 4, 10.2, 4)


def test_a_squad_that_is_slow_to_seat_is_sketched_on_the_way_and_seated_where_it_is_dropped(field, monkeypatch):
    monkeypatch.setattr("wargame.ui.battle.tools.squad.SLICE", -1)
    field.point_at((3, 3, 0))
    field.press()
    field.point_at((4, 3, 0))
    field.point_at((14, 3, 0))
    assert field.screen.hand.tool.sketch.bodies[0].point == near(9, 3, 0)
    field.release()
    assert places(field.click("confirm"), 0) == near(9, 3)


def test_a_squad_that_is_confirmed_while_it_still_settles_ends_where_it_was_dropped(field, monkeypatch):
    monkeypatch.setattr("wargame.ui.battle.tools.squad.SLICE", -1)
    field.point_at((3, 3, 0))
    field.press()
    field.point_at((7, 4, 0))
    field.frame(pygame.Event(pygame.MOUSEBUTTONUP, pos=field.at, button=1))
    assert field.screen.hand.tool.sketch
    assert places(field.key(pygame.K_RETURN), 0, 2) == near(7, 4, 10.2, 4)


def test_a_click_on_the_squad_and_one_on_the_ground_do_the_same(field):
    field.click_model(0)
    field.click_table((3, 7, 0))
    assert places(field.click("confirm"), 0, 2) == near(3, 7, 6.2, 7)


def test_starting_on_another_squad_confirms_the_move_and_so_does_ending_the_phase(field):
    field.drag((3, 3, 0), (5, 3, 0))
    field.drag((4.6, 17, 0), (7.6, 17, 0))
    assert places(field, 0, 3) == near(5, 3, 3, 17)
    field.click("pass").wait()
    assert places(field, 3) == near(6, 17)
    assert field.decision.kind == "halt"


def test_ending_the_phase_with_the_last_squad_answers_nothing_later(field):
    for model in (0, TANK):
        field.click_model(model)
        field.click("option:stay")
    field.drag((3, 17, 0), (6, 17, 0))
    assert field.click("pass").wait().decision.kind == "halt"


def test_a_ghost_dragged_out_of_coherency_blocks_the_move_and_says_why(field):
    field.drag((3, 3, 0), (5, 3, 0))
    field.drag((8.2, 3, 0), (11.5, 3, 0))
    ghosts = field.screen.hand.tool.ghosts
    assert ghosts.strays == (2,)
    assert "from the rest of the squad" in ghosts.refusal
    assert not field.spot("confirm").action
    field.click_model(3)
    assert field.decision.actor == 0
    field.drag((11.5, 3, 0), (6.6, 5, 0))
    assert places(field.click("confirm"), 0, 2) == near(5, 3, 6.6, 5)


def test_escape_drops_the_ghosts_and_then_the_squad(field):
    field.drag((4.6, 3, 0), (8, 3, 0))
    assert not field.key(pygame.K_ESCAPE).screen.hand.tool.unconfirmed
    assert field.key(pygame.K_ESCAPE).decision.shape == "models"


def test_a_hull_is_picked_by_its_corner_and_turned_by_the_wheel_and_the_handle(field):
    field.click_table((11.1, 11.4, 0))
    assert field.decision.actor == TANK
    field.wheel(-2)
    assert field.screen.hand.tool.hull.hull.angle == pytest.approx(math.pi / 6, abs=0.001)
    assert field.screen.camera.zoom == 1
    field.turn_hull(math.pi / 2)
    tank = field.click("confirm").battle.state.models[TANK]
    assert (tank.body.x, tank.body.y, tank.body.hull.angle) == near(9, 10, math.pi / 2)


def test_a_counter_picks_its_squad_and_a_click_sets_that_down(mouse):
    staged(mouse, movement(aboard=(3, 4)), OURS, THEIRS, squads=squads).click_model(3)
    assert mouse.decision.march.sets_down
    mouse.click_table((8, 18, 0))
    assert all(math.dist(places(mouse, model), (8, 18)) < 2 for model in (3, 4))


def test_the_roster_and_tab_go_by_squad(field):
    assert not field.spot("model:1")
    assert field.click("model:0").key(pygame.K_TAB).decision.actor == 3


def test_any_model_stands_for_its_squad_as_a_target(mouse):
    def volley(play):
        return Attack(
            **ASKED,
            actor=0,
            verb="shoots",
            weapons=(WeaponChoice("all", "Everything", "", rings=((12, "Range"),)),),
            enemies=(6, 8),
            refusal=lambda weapon, targets: "Out of range." if 8 in targets else None,
            predict=lambda weapon, target: forecast(3),
            ranged=True,
            heads={6: 6, 7: 6, 8: 8},
            exchange=lambda weapon, target: Exchange((0, 1), (7,)),
            options=(Option("hold", "Hold fire"),),
        )

    answers = asking(mouse, volley, OURS, THEIRS, squads=squads)
    assert mouse.screen.hand.tool.faded == {8}
    mouse.click_model(7)
    settled(mouse).click_model(6)
    assert answers == [("all", [6])]


def test_a_guess_has_a_slider_and_no_ruler(mouse):
    answers = asking(mouse, lambda play: Number(**ASKED, suggest=37, least=0, most=120, blind=True))
    assert not mouse.spot("ruler").action
    assert mouse.screen.hand.tool.number != 37
    mouse.give(53)
    assert answers == [53]


def test_a_squad_moves_shoots_and_falls_in_one_beat_each():
    moves = [Moved(model, ((0, 0, 0), (6, 0, 0))) for model in range(3)]
    losses = [event for model in (6, 7) for event in (Note("Slain.", model=model), Removed(model))]
    shown = [*moves, Heading(0, "Fire"), Struck(0, 6, "shot"), Struck(1, 7, "shot"), Rolled("", (4,), (True,)), *losses]
    timed = [sum(beat.seconds > 0 for beat in beats_of(shown, None, squads)) for squads in (True, False)]
    assert timed == [4, 8]


def test_many_dice_are_counted_by_face():
    roll = Rolled("To hit", (1, 6, 3, 6, 1, 1), (False, True, False, True, False, False))
    assert heaps(roll) == [(6, True, 2), (3, False, 1), (1, False, 3)]


def test_a_tip_and_a_dialog_leave_no_trace_on_the_panels(field):
    def picture():
        field.move((1, 715))
        field.frame()
        return pygame.image.tobytes(field.app.surface, "RGB")

    before = picture()
    field.hover("model:3")
    field.frame()
    assert field.app.canvas.tip
    field.key(pygame.K_ESCAPE).key(pygame.K_ESCAPE)
    assert picture() == before
    field.hover("mission")
    field.frame()
    assert picture() == before


def test_a_close_up_has_a_map_that_moves_the_view(field):
    camera = field.click("close-up").screen.camera
    assert camera.zoom > 1
    field.hover("overview")
    field.press()
    field.release()
    assert camera.centre == near(camera.terrain.width / 2, camera.terrain.depth / 2)
    assert field.key(pygame.K_f).screen.camera.zoom == 1
