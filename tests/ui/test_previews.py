"""What the table, the tip and the bar say of a click before it is made."""

import pygame
import pytest

from tests.army import Table, boyz, marines
from tests.editions.kill_team.test_advanced_terrain import deck, moving
from tests.hive import Hive, boy, scout
from tests.skirmish import BOY, MARINE, Skirmish, model, wall
from tests.ui.stage import ASKED, asking, settled
from tests.ui.test_labels import said
from tests.ui.test_shadow_war_battles import TOWER
from tests.ui.test_third_battles import show
from tests.ui.test_threat_overlay import rested
from wargame.editions.shadow_war.deployment import Terms, placing
from wargame.engine.decisions import Decision, Interruption, Option
from wargame.engine.events import Struck
from wargame.engine.placing import around
from wargame.ui.battle import captions
from wargame.ui.battle.brush import Brush

TANK = {"kind": "tank", "at": [30, 24], "radius": 2, "height": 3}


def ghosts(mouse, monkeypatch):
    drawn = []
    monkeypatch.setattr(Brush, "model", lambda _, figure, side, body, *more: drawn.append(body))
    mouse.frame()
    return drawn


def bar(mouse):
    return captions.status(mouse.screen.hand, 0)[2]


def shooting(mouse, **more):
    enemies = [model(BOY, at=(15, 3)), model(BOY, at=(15, 19))]
    show(mouse, Skirmish([model(MARINE), model(MARINE, at=(3, 3))], enemies, **more)).click_model(0)
    return settled(mouse)


@pytest.mark.parametrize(("clicked", "pointed_at"), [(2, 3), (3, 2)])
def test_enter_attacks_the_target_that_the_card_names(mouse, clicked, pointed_at):
    shooting(mouse).click_model(clicked)
    target = mouse.battle.state.models[pointed_at]
    mouse.point_at(target.body.point)
    assert f"shoots {mouse.screen.facts.name(target)}" in mouse.words()
    log = mouse.key(pygame.K_RETURN).battle.controller.play.log
    assert {event.target for event in log if isinstance(event, Struck)} == {pointed_at}


def test_no_tip_hides_the_odds_and_the_bar_asks_for_the_second_click(mouse):
    shooting(mouse).click_model(2)
    assert not mouse.app.canvas.tip
    assert "again to confirm" in bar(mouse)


def test_a_barred_target_gives_only_its_name_and_the_reason(mouse):
    shooting(mouse, terrain=[wall(12, y=(0, 9))]).point_at((15, 3, 0))
    assert len(mouse.app.canvas.tip.split("\n")) == 2


def test_pointing_at_an_enemy_gives_the_odds_of_the_charge(mouse):
    team = [model(MARINE), model(MARINE, at=(3, 3))]
    show(mouse, Skirmish(team, model(BOY, gap=7.5), phase="Movement")).click_model(0)
    mouse.point_at(mouse.battle.state.models[2].body.point)
    assert "Charge · 7+ · 58%" in said(mouse)


def test_an_interruption_names_the_model_that_it_is_about_even_if_the_option_is_barred(mouse):
    options = Option("fire", "Fire", why_not="It has no gun.", models=(3,)), Option("a", "Run"), Option("b", "Stand")
    asking(mouse, lambda _: Decision(**ASKED, suggest="b", actor=0, options=options, interruption=Interruption.TACTIC))
    charger = mouse.battle.state.models[3]
    assert said(mouse) == [mouse.screen.facts.name(charger)]
    mouse.point_at(charger.body.point)
    assert "It has no gun." in mouse.app.canvas.tip


def test_pointing_at_a_psyker_shows_whom_it_would_strike(mouse, monkeypatch):
    psykers = [model("grey-knights/Grey Knight", at=(5, y)) for y in (4, 18)]
    show(mouse, Skirmish(psykers, [model(BOY, at=(12, y)) for y in (4, 18)], phase="Psychic")).point_at((5, 18, 0))
    linked = []
    monkeypatch.setattr(Brush, "link", lambda _, a, b, *more: linked.append((a.id, b.id)))
    mouse.frame()
    assert linked == [(1, 3)]


def test_a_charge_shows_where_it_would_end(mouse, monkeypatch):
    t = Hive([scout(), scout(at=(10, 28))], boy(gap=4)).phase("movement").do([0])
    show(mouse, t).point_at(t[2].body.point)
    (ghost,) = ghosts(mouse, monkeypatch)
    mouse.click_model(2)
    assert t[0].body.point == ghost.point


def test_an_assault_shows_where_the_squad_would_end(mouse, monkeypatch):
    t = Table([boyz(3, at=[(10, 20), (10, 21.5), (10, 23)])], marines(at=(15, 21))).phase("assault")
    show(mouse, t)
    if mouse.decision.shape == "models":
        mouse.click_model(0)
    mouse.point_at(t[3].body.point)
    ends = ghosts(mouse, monkeypatch)
    assert len(ends) == 3 and all(body.x > 13 for body in ends)


def test_a_fighter_on_a_tank_is_told_to_jump_and_what_that_risks(mouse):
    show(mouse, Hive(scout(at=(30, 24, 3)), boy(at=(40, 40)), [TANK]).move(0)).point_at((33.2, 24, 0))
    assert "pick Jump" in settled(mouse).app.canvas.tip
    mouse.click("option:jump").wait().point_at((33.2, 24, 0))
    # Initiative 4.
    assert any("33% to fall" in text for text in said(mouse))


@pytest.mark.parametrize(("height", "risk"), [(5, ""), (6, " · risks 1 mortal wound")])
def test_a_drop_warns_only_of_a_risk(mouse, height, risk):
    t = moving((5, 11, height), [deck(2, 6, height)])
    show(mouse, t.do("jump") if risk else t).point_at((9, 11, 0))
    assert f'drop of {height}.0"{risk}' in said(mouse)


def test_the_threats_say_which_floors_they_are_on(mouse):
    show(mouse, Hive(scout(), boy(at=(40, 40)), TOWER).move(0)).click("threats")
    assert 'Floors to 3" up' in rested(mouse).words()
    assert "On the ground" in rested(mouse.click("floor:0")).words()


def test_a_volley_with_no_choice_of_weapons_has_no_chip_and_the_bar_asks_to_confirm(mouse):
    show(mouse, Table([boyz(at=(20, 20)), boyz(at=(20, 24))], marines(at=(28, 20))).phase("shooting")).click_model(0)
    assert not [spot for spot in settled(mouse).app.canvas.hotspots if spot.id.startswith("weapon:")]
    assert bar(mouse).startswith("Confirm the target")


def test_deploying_warns_of_a_place_with_no_way_down():
    t = Hive(scout(), boy(at=(40, 40)), [*TOWER, TANK]).move(0)
    risk = placing(t.battle.controller.play, [t[0]], lambda _: Terms(around((24, 24), 20), "")).risk
    assert [bool(risk(0, spot)) for spot in ((30, 24, 3), (16, 24, 3), (24, 24, 0))] == [True, False, False]


def test_a_lone_model_moves_with_one_drag_and_a_squad_waits_to_be_confirmed(mouse):
    t = Table([boyz(at=(5, 5)), boyz(2, at=[(10, 20), (10, 22)])], marines(at=(60, 40))).phase("movement")
    show(mouse, t).drag((5, 5, 0), (9, 5, 0))
    assert t[0].body.x == pytest.approx(9, abs=0.1)
    mouse.wait().drag((10, 20, 0), (14, 20, 0))
    assert (t[1].body.x, bar(mouse)) == (10, "Confirm the move on the card, or adjust it first.")


def test_a_models_tip_names_its_weapons(mouse):
    show(mouse, Table([boyz(at=(5, 5)), boyz(at=(9, 9))], marines(at=(30, 30))).phase("movement")).point_at((30, 30, 0))
    assert "Boltgun" in mouse.app.canvas.tip
