import pygame
import pytest

from tests.hive import Hive, boy, fighter, scout, veteran
from tests.ui.stage import settled
from tests.ui.test_shadow_war_battles import TOWER, show
from wargame.engine.display import Pose
from wargame.engine.events import Struck
from wargame.engine.state import Marker, Result
from wargame.files.settings import Speed
from wargame.ui.battle import dialogs
from wargame.ui.battle.tools import move


def battery():
    platform = fighter("craftworld-eldar", "Heavy Weapon Platform", "bright-lance", at=(10, 26.5), tokens={"crew": 0})
    return [fighter("craftworld-eldar", "Guardian Defender Gunner", "shuriken-catapult", at=(10, 24)), platform]


def at_normal_speed(mouse):
    mouse.app.settings = mouse.app.settings.model_copy(update={"speed": Speed.NORMAL})
    return mouse


def test_only_those_that_keep_watch_would_see_a_mover(mouse):
    fallen = fighter("craftworld-eldar", "Guardian Defender", at=(10, 20), tokens=["down"])
    show(mouse, Hive(boy(at=(30, 24)), [*battery(), fallen]).move(0)).point_at((28, 24, 0))
    assert [foe.id for foe, _ in settled(mouse).screen.hand.tool.watchers] == [1]


def test_the_portraits_of_the_result_stand_up(mouse, monkeypatch):
    drawn, sprite = [], dialogs.portrait
    monkeypatch.setattr(dialogs, "portrait", lambda figure, *more: drawn.append(figure.pose) or sprite(figure, *more))
    t = Hive(scout(tokens=["down"]), boy())
    t.state.result = Result(1, "It is over.")
    show(mouse, t.do("go"))
    assert set(drawn) == {Pose.STANDING}


def test_a_charge_over_open_ground_shades_nothing(mouse):
    t = Hive(scout(), [boy(at=(16, 21)), boy(at=(15, 28))]).phase("movement").do([0])
    picture = settled(show(mouse, t)).screen.hand.tool.map.picture
    assert not pygame.surfarray.array_alpha(picture).any()


def test_a_charge_is_taken_back(mouse):
    t = Hive([scout(), scout(at=(10, 28))], boy(gap=4)).phase("movement").do([0])
    show(mouse, t).click_model(2)
    assert t.engaged(0) == [2]
    mouse.wait().click("undo")
    assert (t.engaged(0), t[0].body.point) == ([], (10, 24, 0))


@pytest.fixture
def seeking(mouse, monkeypatch):
    """A click on a far floor, with the way there still being sought."""
    monkeypatch.setattr(move, "SLICE", 0)
    monkeypatch.setattr("wargame.ui.battle.screen.WORK_UNTIL", 0)
    t = Hive(scout(at=(22, 24)), boy(at=(40, 40)), TOWER).move(0)
    show(mouse, t).point_at((17, 24, 3))
    mouse.press()
    assert (mouse.screen.hand.tool.committed, t[0].body.x) == (True, 22)
    return t


def test_a_click_waits_for_a_long_route_wherever_the_mouse_goes(mouse, seeking):
    mouse.point_at((30, 24, 3))
    mouse.release()
    assert seeking[0].body.x < 18


def test_a_click_that_waits_is_cancelled(mouse, seeking):
    mouse.key(pygame.K_ESCAPE)
    assert (settled(mouse).decision.actor, seeking[0].body.x) == (0, 22)


@pytest.mark.parametrize("goal", [(17, 24, 3), (12, 20, 0), (60, 24, 0), (17, 24, 9)])
def test_a_paused_search_finds_the_same_route(goal):
    paths = Hive(scout(at=(22, 24)), boy(at=(40, 40)), TOWER).move(0).pending.reach.paths
    search = paths.seek([(20, 20, 0), goal], 40)
    with pytest.raises(StopIteration) as ended:
        while True:
            next(search)
    assert ended.value.value == paths.through([(20, 20, 0), goal], 40)


def test_a_fighter_falls_as_the_log_says_so(mouse):
    t = Hive(veteran("lasgun"), boy()).aim()
    t.dice += [5, 5, 3, 3]
    at_normal_speed(show(mouse, t)).give({"weapon": "lasgun", "targets": [1]})
    playback, poses = mouse.screen.session.playback, {}
    while playback.busy:
        poses.setdefault(bool(playback.shouts), set()).add(mouse.screen.facts.figures[1].pose)
        mouse.frame()
    assert poses == {False: {Pose.STANDING}, True: {Pose.FACE_DOWN}}


def test_a_shot_turns_the_figure_and_not_its_arc(mouse):
    t = Hive(veteran("lasgun", facing=0.6), boy()).aim()
    t.dice += [2, 1]
    at_normal_speed(show(mouse, t)).give({"weapon": "lasgun", "targets": [1]})
    playback = mouse.screen.session.playback
    assert isinstance(playback.showing[0], Struck)
    assert (playback.aims, playback.view.state.models[0].facing) == ({0: 0}, 0.6)


def test_space_reaches_the_model_under_another(mouse):
    t = Hive([scout(at=(16, 24)), scout(at=(16, 24, 3))], boy(at=(40, 40)), TOWER).phase("movement")
    show(mouse, t).point_at((16, 24, 3))
    assert "Press Space for Scout 1, below it." in mouse.app.canvas.tip
    mouse.key(pygame.K_SPACE).press()
    assert mouse.decision.actor == 0


def test_a_click_in_a_stack_goes_to_the_model_that_can_act(mouse):
    team = [scout(at=(16, 24)), scout(at=(5, 5))]
    show(mouse, Hive(team, boy(at=(16, 24, 3), tokens=["hidden"]), TOWER).phase("movement")).click_table((16, 24, 3))
    assert mouse.decision.actor == 0


def test_a_platforms_gun_is_aimed_from_the_platform(mouse):
    t = Hive(battery(), boy(), [{"kind": "container", "at": [15, 20]}]).aim()
    tool = settled(show(mouse, t).click("weapon:bright-lance")).screen.hand.tool
    origin, darkness = tool.origin, tool.darkness
    settled(mouse.click("weapon:shuriken-catapult"))
    assert (origin, tool.origin) == (t[1].body, t[0].body)
    assert not darkness.equals(tool.darkness)


def test_no_tip_hides_a_template(mouse):
    show(mouse, Hive(veteran("frag-grenades"), boy(gap=5)).aim()).click_model(1)
    assert not mouse.app.canvas.tip


def test_loot_under_a_floor_says_so(mouse):
    t = Hive(scout(), boy(), TOWER, mission="scavengers")
    t.state.markers = (Marker(0, (16, 24, 0)),)
    show(mouse, t).point_at((16, 24, 3))
    assert mouse.app.canvas.tip.startswith("Loot, under a floor")
