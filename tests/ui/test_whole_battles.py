import pytest

from wargame.files.library import library
from wargame.ui.menu import MenuScreen


def test_a_quick_battle_is_played_from_the_menu_to_the_result(mouse):
    mouse.click("quick battle").wait()
    assert mouse.battle.state.round == 1
    assert {"models", "move", "attack", "option"} <= mouse.play_to_the_result()
    assert isinstance(mouse.click("main menu").screen, MenuScreen)
    assert not mouse.spot("continue").action


@pytest.mark.parametrize("mission", library().missions.ids())
def test_every_mission_is_played_with_the_mouse(mouse, mission):
    mouse.click("new battle", "mission", f"pick:{mission}", "team:1", "pick:squad-orlan", "start")
    assert mouse.battle.rules.title == library().missions[mission].name
    assert {"place", "move"} <= mouse.play_to_the_result()


def test_hot_seat_shows_the_side_that_decides(mouse):
    mouse.click("new battle", "team:1", "pick:squad-orlan", "player:1:human", "start")
    viewers = set()
    while mouse.wait().battle.state.round == 0:
        assert mouse.screen.session.viewer == mouse.decision.player
        viewers.add(mouse.decision.player)
        mouse.give(mouse.decision.default)
    assert viewers == {0, 1}
    mouse.play_to_the_result()
