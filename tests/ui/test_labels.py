"""Labels on the table cover neither the models nor each other."""

from itertools import combinations

import pytest
from pygame import FRect

from tests.army import Table, boyz, marines
from tests.skirmish import BOY, MARINE, Skirmish, model
from tests.ui.stage import settled
from tests.ui.test_third_battles import show
from wargame.ui.battle.brush import Brush

HUDDLE = [(15 + 1.3 * (n % 3), 10 + 1.3 * (n // 3)) for n in range(6)]


def pills(mouse):
    """The words and the place of each, in a frame."""
    canvas, found = settled(mouse).app.canvas, []
    draw = canvas.pill
    canvas.pill = lambda text, *more: found.append((text, draw(text, *more)))
    mouse.frame()
    del canvas.pill
    return found


def said(mouse):
    return [text for text, _ in pills(mouse)]


def tags(mouse):
    return [FRect(*(edge / mouse.app.canvas.scale for edge in rect)) for rect, _ in mouse.screen.table.troops.tags]


def assert_clear(mouse, rects):
    brush, rects = Brush(mouse.app.canvas, mouse.screen.camera), [rect.inflate(-2, -2) for rect in rects]
    bases = [brush.rect_of(each.body) for each in mouse.battle.state.models if each.on_table]
    assert not [pair for pair in combinations(rects, 2) if pair[0].colliderect(pair[1])]
    assert not [rect for rect in rects if rect.collidelist(bases) >= 0 or not brush.labels.room.contains(rect)]


def huddle(mouse, phase):
    team = [model(MARINE, at=(8, 4)), model(MARINE, at=(3, 20))]
    show(mouse, Skirmish(team, [model(BOY, at=at) for at in HUDDLE], phase=phase)).click_model(0)
    return settled(mouse)


def test_every_target_of_a_huddle_wears_its_odds_in_the_clear(mouse):
    found, tool = pills(huddle(mouse, "Shooting")), mouse.screen.hand.tool
    assert sum(text.endswith("%") for text, _ in found) == len(tool.targets_of(tool.weapon.id)) >= 5
    assert_clear(mouse, [rect for _, rect in found])


def test_those_that_would_see_a_mover_say_so_in_the_clear(mouse):
    huddle(mouse, "Movement").point_at((12, 7, 0))
    found = pills(mouse)
    assert sum(text.startswith("sees ") for text, _ in found) >= 5
    assert_clear(mouse, [rect for _, rect in found])


@pytest.mark.parametrize("north", [0.6, 20])
def test_the_tags_of_interleaved_mobs_keep_apart_and_on_the_table(mouse, north):
    mobs = [boyz(4, at=[(20 + 1.1 * k, north + 1.1 * row) for k in range(4)]) for row in range(3)]
    show(mouse, Table(mobs, marines(at=(60, 40))).phase("movement"))
    assert len(tags(mouse)) >= 3
    assert_clear(mouse, tags(mouse))


def test_a_volleys_odds_leave_the_tags_and_the_models_in_sight(mouse):
    mobs = [boyz(4, at=[(20 + 1.1 * k, 20 + 1.1 * row) for row in range(4)]) for k in range(3)]
    ours = [marines(5, at=[(19 + 1.2 * k, 32) for k in range(5)]), marines(at=(5, 30))]
    show(mouse, Table(ours, mobs).phase("shooting")).click_model(0)
    found = pills(mouse)
    assert sum(text.startswith("kills") for text, _ in found) == 3
    assert_clear(mouse, [*tags(mouse), *(rect for _, rect in found)])
