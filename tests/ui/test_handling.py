import pytest

from tests.mouse import Mouse
from tests.skirmish import BOY, MARINE, Skirmish, model, wall
from wargame.files.settings import Speed, load_settings


def opened(mouse, *sides, **more):
    mouse.app.show_battle(Skirmish(*sides, **more).battle)
    mouse.frame()
    return mouse.wait()


def where(mouse, number=0):
    return mouse.battle.state.models[number].body.point[:2]


def moving(mouse):
    return opened(mouse, [model(MARINE), model(MARINE, at=(5, 5))], model(BOY, gap=20), phase="Movement")


def test_a_plain_move_is_one_drag_and_undo_takes_it_back(mouse):
    moving(mouse).drag((5, 11, 0), (9, 13, 0))
    assert where(mouse) == pytest.approx((9, 13), abs=0.05)
    assert where(mouse.wait().click("undo")) == (5, 11)


def test_a_drag_past_the_allowance_stops_at_it(mouse):
    moving(mouse).drag((5, 11, 0), (15, 11, 0))
    assert where(mouse) == pytest.approx((11, 11), abs=0.05)


def test_clicking_another_model_changes_who_moves(mouse):
    moving(mouse).click_model(0)
    mouse.click_model(1)
    assert mouse.decision.actor == 1
    assert not mouse.battle.state.models[0].tokens


def test_a_plain_shot_is_at_most_three_clicks(mouse):
    opened(mouse, [model(MARINE), model(MARINE, at=(5, 5))], model(BOY, gap=10))
    for clicked in (0, 2, 2):
        mouse.click_model(clicked)
    assert mouse.battle.state.dice_rolled >= 2


def test_hovering_says_which_rule_forbids(mouse):
    enemies = [model(BOY, at=(15, 3)), model(BOY, at=(15, 19))]
    opened(mouse, model(MARINE, at=(5, 19)), enemies, terrain=[wall(12, y=(0, 14))]).click_model(0)
    mouse.point_at((15, 3, 0))
    mouse.frame()
    assert "Out of sight, behind wall" in mouse.app.canvas.tip


def test_the_wheel_zooms_to_the_cursor_and_a_right_drag_pans(mouse):
    moving(mouse).point_at((18, 10, 0))
    camera = mouse.screen.camera
    mouse.wheel(4)
    assert camera.zoom > 2
    assert camera.inches(mouse.at) == pytest.approx((18, 10), abs=0.05)
    before = camera.centre[0]
    mouse.press(3)
    mouse.move((mouse.at[0] - 60, mouse.at[1]))
    assert camera.centre[0] == pytest.approx(before + 60 / camera.ppi)


def test_the_pieces_that_can_be_trapped_are_shaded_and_clicked(mouse):
    crate = {"kind": "container", "at": [20, 11]}
    opened(mouse, model(MARINE), model(BOY, gap=25), phase="Scouting", terrain=[crate])
    pixel = [round(edge) for edge in mouse.screen.camera.pixel((20, 11))]
    bare = mouse.app.surface.get_at(pixel)
    mouse.give("plant-traps")
    mouse.wait().give("eliminate-sentries")
    assert mouse.wait().app.surface.get_at(pixel) != bare
    mouse.click_table((20, 11, 0))
    assert mouse.battle.state.sides[0].secrets


def test_a_tactic_is_a_button_on_the_attack_card(mouse):
    opened(mouse, model(MARINE, specialism="Sniper"), model(BOY, gap=10), cp=(1, 0)).click_model(0)
    hit = mouse.click("option:careful-aim").wait().decision.forecast("boltgun", 1).lines[1]
    assert (hit.name, hit.needs) == ("Hit", "2+")


def test_a_tactic_that_seldom_matters_is_offered_once_it_is_asked_for(mouse):
    opened(mouse, model(MARINE), model(BOY, gap=20), phase="Movement Movement", cp=(1, 0))
    assert mouse.decision.kind == "move"
    mouse.click("tactics", "tactic:decisive-move", "close", "pass").wait().click("pass").wait()
    assert mouse.spot("option:decisive-move")


def test_the_ruler_moves_nothing(mouse):
    moving(mouse).click("ruler").drag((5, 11, 0), (9, 11, 0))
    assert where(mouse) == (5, 11)


def test_continue_opens_the_battle_as_it_was_left(mouse):
    mouse.click("quick battle").wait()
    mouse.give(mouse.decision.default)
    left = mouse.wait().battle.state.copy()
    assert mouse.click("menu", "main menu", "continue").battle.state == left


def test_settings_are_kept(mouse):
    mouse.click("settings", "speed:slow", "close")
    assert load_settings().speed is Speed.SLOW


def test_unreadable_settings_are_reported_and_left_alone(home):
    home.mkdir()
    (home / "settings.toml").write_text("speed = [")
    mouse = Mouse()
    assert "settings.toml" in mouse.app.message
    mouse.click("close", "settings", "speed:fast")
    assert (home / "settings.toml").read_text() == "speed = ["


def test_a_damaged_autosave_gives_a_message(home):
    (home / "saves").mkdir(parents=True)
    (home / "saves" / "autosave-1.json").write_text('{"format": "wargame-save", "version": 1, "seed"')
    assert "autosave-1.json" in Mouse().click("continue").app.message


def test_moves_glide_at_normal_speed(mouse):
    mouse.app.settings = mouse.app.settings.model_copy(update={"speed": Speed.NORMAL})
    moving(mouse).drag((5, 11, 0), (11, 11, 0))
    assert 5 < mouse.screen.session.playback.view.state.models[0].body.x < 10
