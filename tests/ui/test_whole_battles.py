import pytest

from wargame.files.library import library
from wargame.ui.menu import MenuScreen

pytestmark = pytest.mark.usefixtures("against_recruit")


def test_a_quick_battle_is_played_from_the_menu_to_the_result(mouse):
    mouse.click("quick battle").wait()
    assert mouse.battle.state.round == 1
    assert {"models", "move", "attack", "option"} <= mouse.play_to_the_result()
    assert isinstance(mouse.click("main menu").screen, MenuScreen)
    assert not mouse.spot("continue").action


@pytest.mark.parametrize("mission", library().missions.ids())
def test_every_mission_is_played_with_the_mouse(mouse, mission):
    mouse.click("new battle", "mission", f"pick:{mission}", "team:1", "pick:squad-orlan", "scouting:on", "start")
    assert mouse.battle.rules.title == library().missions[mission].name
    assert {"place", "move"} <= mouse.play_to_the_result()


def test_four_sides_and_the_ambull_are_set_up_and_played(mouse):
    mouse.click("new battle", "add side", "add side", "sector-imperialis:on", "unaligned:ambull")
    assert not mouse.spot("add side").action
    for side in range(4):
        mouse.click(f"team:{side}", "pick:squad-orlan")
    mouse.click("start").play_to_the_result()
    assert (len(mouse.battle.state.sides), mouse.battle.rules.side_names[-1]) == (4, "Unaligned")


def test_a_two_player_mission_drops_the_other_sides(mouse):
    mouse.click("new battle", "add side", "mission", "pick:ambush", "swap", "start")
    assert mouse.battle.rules.side_names == ("Orks", "Astartes")
    assert mouse.battle.rules.terrain.width == 30


def test_a_curtain_keeps_each_hot_seat_secret(mouse):
    mouse.click("new battle", "player:1:human", "scouting:on", "start")
    while mouse.wait().decision.kind != "strategy":
        mouse.give(mouse.decision.default)
    mouse.give("plant-traps")
    assert [spot.id for spot in mouse.app.canvas.hotspots] == ["hand over"]
    assert not mouse.wait().screen.session.playback.view.state.sides[0].secrets
    assert not mouse.spot("undo").action


def test_hot_seat_shows_the_side_that_decides(mouse):
    mouse.click("new battle", "team:1", "pick:squad-orlan", "player:1:human", "start")
    viewers = set()
    while mouse.wait().battle.state.round == 0:
        assert mouse.screen.session.viewer == mouse.decision.player
        viewers.add(mouse.decision.player)
        mouse.give(mouse.decision.default)
    assert viewers == {0, 1}
    mouse.play_to_the_result()
