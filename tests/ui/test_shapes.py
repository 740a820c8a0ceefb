import math

import pygame
import pytest
import shapely

from tests.ui.stage import ASKED, asking, forecast, settled, staged
from wargame.engine.aiming import Face, PathPoint, facing
from wargame.engine.attacks import Attack, Template, WeaponChoice
from wargame.engine.decisions import ChooseModels, Option
from wargame.engine.display import Arc, Objective
from wargame.engine.events import Landed, PhaseBegan, Turned
from wargame.engine.moves import Move
from wargame.engine.reach import Reach
from wargame.files.settings import Speed
from wargame.table.ground import Gait

WAITING = ("waiting",) * 4


def face(play):
    return Face(**ASKED, suggest=facing(0.5), actor=0, arc=math.pi / 2, length=8)


def path_point(play):
    return PathPoint(
        **ASKED,
        suggest=1,
        options=(Option("hold", "Hold fire", passes=True),),
        actor=0,
        mover=2,
        path=((12, 16, 0), (10, 16, 0), (10, 8, 0)),
        points=tuple((10, 15 - n, 0) for n in range(5)),
        predict=forecast,
    )


def reserves(play):
    return ChooseModels(**ASKED, suggest=[0, 1], models=(0, 1, 2, 3), least=2, most=3, caption=lambda _: "in reserve")


def turncoat(play):
    """The first side shoots with a model of the second, at its comrades."""
    return Attack(
        **ASKED,
        actor=2,
        verb="shoots",
        weapons=tuple(WeaponChoice(f"w{n}", f"Weapon {n}", "") for n in range(10)),
        enemies=(3, 4),
        refusal=lambda weapon, targets: "One target." if len(targets) > 1 else None,
        predict=lambda weapon, target: forecast(target + (weapon == "w6")),
        ranged=True,
        template=lambda weapon, target: Template(
            shapely.Point(play.state.models[target].body.point[:2]).buffer(2), (target,), (7 - target,)
        ),
    )


def move(actor, inches, **gait):
    def make(play):
        body = play.state.models[actor].body
        reach = Reach(play, body, inches, Gait(**gait))
        return Move(**ASKED, suggest={"path": [[body.x + 1, body.y, body.z]]}, actor=actor, reach=reach)

    return make


def pixel_at(mouse, point):
    return mouse.app.surface.get_at([round(edge) for edge in mouse.screen.camera.pixel(point)])


def test_the_wedge_follows_the_mouse_and_a_click_faces_that_way(mouse):
    answers, bare = asking(mouse, face), pixel_at(mouse, (6, 16))
    mouse.point_at((5, 20, 0))
    assert pixel_at(mouse, (6, 16)) != bare
    mouse.give(facing(-2))
    assert answers == [pytest.approx(-2, abs=0.01)]


@pytest.mark.parametrize(("make", "default"), [(face, 0.5), (path_point, 1)])
def test_enter_takes_the_default_wherever_the_mouse_is(mouse, make, default):
    answers = asking(mouse, make)
    mouse.point_at((9, 3, 0))
    mouse.key(pygame.K_RETURN)
    assert answers == [default]


def test_a_click_picks_the_nearest_point_of_a_path(mouse):
    answers = asking(mouse, path_point)
    mouse.click_table((11.5, 12.2, 0))
    assert answers == [3]


@pytest.mark.parametrize("answer", [0, 4, "hold"])
def test_the_mouse_gives_any_answer_to_a_path(mouse, answer):
    answers = asking(mouse, path_point)
    mouse.give(answer)
    assert answers == [answer]


def test_absent_models_are_ticked_on_the_card(mouse):
    answers = asking(mouse, reserves, WAITING)
    assert not mouse.click("choose:0").spot("confirm").action
    mouse.give([1, 3])
    assert answers == [[1, 3]]


def test_auto_chooses_absent_models(mouse):
    answers = asking(mouse, reserves, WAITING)
    mouse.click("auto")
    assert answers == [[0, 1]]


def test_an_enemys_model_shoots_its_comrade_with_the_best_weapon(mouse):
    answers = asking(mouse, turncoat)
    bare = pixel_at(mouse, (12.5, 18.4))
    mouse.click_model(3)
    assert pixel_at(mouse, (12.5, 18.4)) != bare, "the template is not drawn"
    mouse.click_model(3)
    assert answers == [("w6", [3])]


def test_an_enemys_model_is_dragged(mouse):
    answers = asking(mouse, move(2, 4))
    mouse.drag((12, 16, 0), (9, 16, 0))
    assert answers[0].end == pytest.approx((9, 16, 0), abs=0.05)


def test_a_move_that_cannot_be_passed_has_auto(mouse):
    answers = asking(mouse, move(0, 4))
    mouse.click("confirm")
    assert answers[0].end == (6, 11, 0)


def test_a_click_on_a_far_deck_goes_as_far_as_it_can_towards_the_ladder(mouse):
    answers = asking(mouse, move(0, 4), [(26, 14)])
    mouse.point_at((26, 6, 6))
    assert settled(mouse).screen.hand.tool.journey.end[2] == 6
    mouse.press()
    assert answers[0].cost == pytest.approx(4, abs=0.1)
    assert answers[0].end[0] < 22.5


def test_a_click_on_a_deck_within_reach_climbs_to_it(mouse):
    answers = asking(mouse, move(0, 8), [(19, 14)])
    mouse.click_table((19, 10, 3))
    assert answers[0].end == pytest.approx((19, 10, 3), abs=0.05)


def test_the_floor_follows_the_picked_model_and_the_page_keys(mouse):
    def script(play):
        yield move(0, 4)(play)
        yield move(1, 4)(play)

    camera = staged(mouse, script, [(25, 8, 3), (5, 5)]).screen.camera
    assert camera.floor == 3
    mouse.click("confirm").wait()
    assert camera.floor == 6
    floors = [mouse.key(key).screen.camera.floor for key in [pygame.K_PAGEDOWN] * 3 + [pygame.K_PAGEUP]]
    assert floors == [3, 0, 0, 3]


def test_a_turn_and_a_template_are_played_out(mouse):
    def script(play):
        yield face(play)
        play.state.models[0].facing = 2.0
        play.log += [PhaseBegan(1, "Shooting", 1), Turned(0, 2.0), Landed(((8, 2), (12, 2), (12, 6), (8, 6)))]
        play.note("It lands.")

    playback = staged(mouse, script).screen.session.playback
    bare, start = pixel_at(mouse, (10, 4)), playback.view.state.models[0].facing
    mouse.app.settings = mouse.app.settings.model_copy(update={"speed": Speed.NORMAL})
    mouse.key(pygame.K_RETURN)
    assert playback.view.state.models[0].facing not in (start, 2.0)
    assert pixel_at(mouse.wait(), (10, 4)) != bare
    assert playback.journal.entries[-1].when == "Round 1 · Orks · Shooting"


def test_arcs_loot_and_no_tactics(mouse):
    asking(mouse, reserves, WAITING)
    bare = pixel_at(mouse, (9, 19))
    assert mouse.spot("tactics")
    asking(
        mouse,
        reserves,
        WAITING,
        [(10, 17)],
        arcs=lambda scene: [Arc(4, math.tau, 4)],
        objectives=lambda scene: [Objective((8, 4, 0), 0, None, "Worth a cache.", "Loot")],
        tactics=lambda scene, side: [],
    )
    mouse.point_at((8, 4, 0))
    assert mouse.app.canvas.tip == "Loot\nWorth a cache."
    assert not mouse.spot("tactics")
    assert pixel_at(mouse, (9, 19)) != bare
