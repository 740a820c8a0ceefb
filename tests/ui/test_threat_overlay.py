import numpy as np
import pygame

from tests.army import Table, boyz, marines
from tests.skirmish import BOY, MARINE, Skirmish, model, wall
from tests.ui.stage import settled
from wargame.engine.threats import Surveyor
from wargame.table.grid import grid_of


def show(mouse, position):
    mouse.app.show_battle(position.battle)
    mouse.screen.session.autosave = None
    return rested(mouse.wait())


def rested(mouse):
    mouse.frame()
    while mouse.screen.table.settling:
        mouse.frame()
    return mouse


def cell_at(mouse, x, y):
    grid = grid_of(mouse.battle.rules.terrain)
    return np.hypot(grid.x - x, grid.y - y).argmin()


def ground(mouse, x, y):
    """The pixels round a spot."""
    area = pygame.Rect(mouse.screen.camera.pixel((x, y)), (0, 0)).inflate(26, 26)
    return pygame.image.tobytes(mouse.app.surface.subsurface(area), "RGB")


def orks(mouse):
    foes = [model(BOY, at=(38, 3)), model(BOY, at=(38, 19))]
    return show(mouse, Skirmish([model(MARINE, at=(3, 8)), model(MARINE, at=(3, 12))], foes, phase="Movement"))


def test_the_button_shades_only_ground_in_danger_and_the_key_clears_it(mouse):
    near, far = ground(orks(mouse), 32, 11), ground(mouse, 12, 11)
    rested(mouse.click("threats"))
    assert ground(mouse, 32, 11) != near
    assert ground(mouse, 12, 11) == far
    rested(mouse.key(pygame.K_x))
    assert ground(mouse, 32, 11) == near
    assert not mouse.spot("threats:move")


def test_the_legend_hides_a_kind_and_says_what_is_approximate(mouse):
    bare = ground(orks(mouse), 23, 19)
    assert ground(rested(mouse.click("threats")), 23, 19) != bare
    rested(mouse.click("threats:shoot"))
    assert "half an inch" in mouse.app.canvas.tip
    assert ground(mouse, 23, 19) == bare


def test_pointing_at_an_enemy_shows_its_threat_alone(mouse):
    overlay, north = orks(mouse).screen.table.threats, cell_at(mouse, 36, 2)
    rested(mouse.click("threats"))
    assert overlay.danger.move[north]
    mouse.point_at((38, 19, 0))
    rested(mouse)
    assert not overlay.danger.move[north]
    assert overlay.danger.move[cell_at(mouse, 36, 20)]


def test_the_players_own_move_has_nothing_worked_out_again(mouse, monkeypatch):
    rested(orks(mouse).click("threats"))
    asked, danger = [], Surveyor.danger
    monkeypatch.setattr(Surveyor, "danger", lambda self, band: asked.append(band) or danger(self, band))
    mouse.drag((3, 8, 0), (6, 8, 0))
    assert rested(mouse.wait()).battle.state.models[0].body.x > 5
    assert mouse.screen.table.threats.danger.move.any()
    assert not asked


def shooting(mouse, **more):
    table = Table(marines(3, at=(20, 22)), [boyz(3, at=(32, 22)), boyz(3, at=(32, 30))], **more)
    show(mouse, table.phase("shooting"))
    if mouse.decision.shape == "models":
        mouse.click_model(0)
    return settled(mouse.wait())


def test_it_is_off_while_ranges_must_be_guessed(mouse):
    overlay = shooting(mouse, switches={"strict-ranges": "on"}).screen.table.threats
    overlay.on = True
    assert rested(mouse).decision.blind
    assert overlay.danger is None
    assert not mouse.spot("threats").action


def test_ground_that_none_of_a_squad_can_see_is_dark(mouse):
    tool = shooting(mouse, terrain=[wall(16, height=5, y=(16, 23))]).screen.hand.tool
    hidden, seen_by_the_last = (tool.unseen[cell_at(mouse, 10, y)] for y in (18, 23))
    assert hidden
    assert not seen_by_the_last
    dark = sum(ground(mouse, 10, 17))
    mouse.click("pass")
    assert dark < 0.8 * sum(ground(rested(mouse), 10, 17))


def test_a_squads_ghosts_show_who_would_see_them_and_with_what_cover(mouse):
    rubble = {"kind": "rubble", "outline": [[22, 18], [27, 18], [27, 29], [22, 29]]}
    foes = [boyz(3, at=(40, 22)), boyz(3, at=(24, 42))]
    screen = {"kind": "wall", "line": [[10, 36], [34, 36]], "height": 5}
    table = Table(marines(3, at=(20, 22)), foes, terrain=[rubble, screen])
    show(mouse, table.phase("movement")).drag((20, 22, 0), (24, 22, 0))
    tool = settled(mouse).screen.hand.tool
    assert [watcher.words for watcher in tool.lookout.watchers] == ["sees all · 5+ cover"]
    assert max(x for loop, _ in tool.reach for x, _ in loop) > 26
    assert max(x for loop, _ in tool.reach for x, _ in loop) < 27.2
