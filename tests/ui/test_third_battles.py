from random import Random

import pygame
import pytest

from tests.army import Table, boyz, marines, squad
from tests.editions.third.test_hazards import ground
from tests.editions.third.test_waypoints import PUDDLE, file_of_two, path_of
from tests.ui.stage import settled
from wargame.editions.third.words import Token

pytestmark = pytest.mark.usefixtures("against_recruit")


def show(mouse, table):
    mouse.app.show_battle(table.battle)
    mouse.screen.session.autosave = None
    return mouse.wait()


def mob(count=30):
    return boyz(count, at=[(10 + 1.3 * (n % 6), 20 + 1.3 * (n // 6)) for n in range(count)])


def test_a_battle_with_vehicles_is_played_from_the_menu_to_the_result(mouse):
    mouse.click("edition:40k-third", "new battle", "team:0", "pick:space-marines-500", "team:1", "pick:orks-500")
    models = mouse.click("player:1:human", "start").battle.state.models
    assert {model.side for model in models if model.body.hull} == {0, 1}
    assert {"models", "squad", "attack", "option"} <= mouse.play_to_the_result()


def test_a_quick_battle_opens_deployed_and_the_computer_takes_its_turn(mouse):
    mouse.click("edition:40k-third", "quick battle").wait()
    assert mouse.battle.state.round == 1
    while mouse.wait().battle.state.round == 1:
        mouse.click("pass") if mouse.spot("pass").action else mouse.give(mouse.decision.default)


def test_whatever_a_player_tries_among_buildings_and_bunkers_can_be_clicked(mouse):
    mouse.click("edition:40k-third", "new battle", "battlefield", "pick:fallen-township", "strict-ranges:on")
    mouse.click("team:0", "pick:imperial-guard-500", "team:1", "pick:orks-500", "player:1:human", "start")
    rng = Random(1)
    while (decision := mouse.wait().decision) and mouse.battle.state.round < 3:
        for _ in range(8):
            if mouse.decision is decision:
                mouse.give(decision.sample(rng))
        assert mouse.decision is not decision, f"the mouse cannot answer {decision.title}"


def test_a_mob_of_thirty_moves_with_one_drag(mouse):
    t = Table([mob(), boyz(at=(5, 5))], marines(at=(60, 40))).phase("movement")
    before = [t[n].body.x for n in range(30)]
    show(mouse, t).drag(t[8].body.point, (30, t[8].body.y, 0))
    mouse.key(pygame.K_RETURN)
    assert [t[n].body.x - x for n, x in enumerate(before)] == pytest.approx([6] * 30, abs=0.05)


def test_a_squad_that_has_to_close_up_is_still_dragged_as_one(mouse):
    t = Table([boyz(3, at=[(10, 20), (10, 22), (10, 26)]), boyz(at=(5, 5))], marines(at=(60, 40))).phase("movement")
    show(mouse, t).drag(t[0].body.point, (14, 20, 0))
    mouse.key(pygame.K_RETURN)
    assert min(t[n].body.x for n in range(3)) > 13


def test_a_volley_takes_three_clicks(mouse):
    t = Table([marines(3), marines(at=(12, 10))], boyz(5)).phase("shooting")
    t.dice += [1] * 6
    show(mouse, t).click_model(1)
    settled(mouse).click_model(6)
    assert set(mouse.screen.hand.tool.exchange.shooters) == {0, 1, 2}
    mouse.click_model(7)
    assert not t.dice


def test_a_click_on_a_transport_embarks_and_its_counter_gets_the_squad_out(mouse):
    rhino = squad("space-marines", "Rhino", at=(13.5, 24.7))
    t = Table([marines(2), rhino], boyz(at=(60, 40))).phase("movement")
    show(mouse, t).click_model(0)
    mouse.click_model(2)
    assert Token.ABOARD in t[0].tokens
    t = Table([marines(2, aboard=2), rhino], boyz(at=(60, 40))).phase("movement")
    show(mouse, t).click_model(0)
    mouse.click_table((13.5, 27.5, 0))
    assert t[0].on_table


def test_an_assault_is_a_click_on_the_squad_and_one_on_the_enemy(mouse):
    t = Table([boyz(3), boyz(at=(10, 21))], marines(2, gap=4)).phase("assault")
    show(mouse, t).click_model(1)
    mouse.click_model(5)
    assert mouse.wait() and t.fighting(0) == [2]


def shift_click(mouse, point):
    mouse.frame(pygame.Event(pygame.KEYDOWN, key=pygame.K_LSHIFT, mod=pygame.KMOD_LSHIFT))
    mouse.click_table(point)
    mouse.frame(pygame.Event(pygame.KEYUP, key=pygame.K_LSHIFT, mod=0))


def test_a_shift_click_steers_a_squad_round_a_hazard(mouse):
    t = file_of_two(ground("chem wastes", PUDDLE)).phase("movement")
    show(mouse, t).click_model(0)
    mouse.click_table((15, 24, 0))
    assert "hazard" in mouse.wait().words()
    shift_click(mouse, (12.6, 25.4, 0))
    mouse.click_table((15, 24, 0))
    assert "hazard" not in mouse.wait().words()
    mouse.click("confirm")
    assert [point[:2] for point in path_of(t, 0)] == [
        pytest.approx(point, abs=0.1) for point in ((10, 24), (12.6, 25.4), (15, 24))
    ]
    assert not t.rolls("chem wastes")


def test_a_tank_goes_on_from_its_waypoint_with_what_is_left_and_escape_drops_the_waypoint(mouse):
    t = Table(squad("space-marines", "Rhino"), boyz(at=(60, 40))).phase("movement")
    show(mouse, t).click_model(0)
    shift_click(mouse, (10, 30, 0))
    assert not mouse.key(pygame.K_ESCAPE).screen.hand.tool.course.via
    shift_click(mouse, (18, 24, 0))
    mouse.click_table((18, 34, 0))
    mouse.click("confirm")
    assert (t[0].body.x, t[0].body.y, t[0].facing) == pytest.approx((18, 28, 1.57), abs=0.1)
