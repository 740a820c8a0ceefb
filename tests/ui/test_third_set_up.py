"""What the set-up screen and the table's tooltip say in the third edition."""

import pytest

from wargame.editions.third.edition import ThirdEdition
from wargame.schema import parse
from wargame.table.battlefield import Battlefield
from wargame.table.terrain import terrain_of
from wargame.ui.battle.terrain_notes import describe


@pytest.fixture
def screen(mouse):
    return mouse.click("edition:40k-third", "new battle").screen


def test_an_army_is_shown_as_it_will_play_without_its_sentries(mouse, screen):
    listed = screen.line_ups[1]
    assert not listed.adapted
    mouse.click("mission", "pick:blitz")
    shown = screen.line_ups[1]
    assert shown.adapted and shown.size != listed.size
    assert shown.points == sum(unit.points for unit in screen.rules.units if unit.side == 1)
    mouse.click("mission", "pick:sabotage")
    shown, rules = screen.line_ups[1], mouse.click("start").battle.rules
    assert any(unit.sentry for unit in rules.units)
    assert shown.size == sum(len(unit.models) for unit in rules.units if unit.side == 1 and not unit.sentry)


def test_the_map_names_the_zone_under_the_mouse(mouse, screen):
    mouse.click("mission", "pick:blitz").move((190, 380))
    assert mouse.app.canvas.tip == "Defender: Deployment zone"


def test_a_rolled_mission_is_not_promised_and_is_rolled_at_the_start(mouse, screen):
    mouse.click("mission", "pick:blitz", "mission-choice:strategy")
    assert not (screen.zones or screen.roles or mouse.spot("swap") or any(each.adapted for each in screen.line_ups))
    rules = mouse.click("start").battle.rules
    assert rules.prologue and rules.setup == screen.choices.rules(seed=7).setup


def test_a_list_that_cannot_play_says_why_and_bars_the_start(mouse, screen, monkeypatch):
    monkeypatch.setattr(ThirdEdition, "breaches", lambda *_: ["It has too many Elites."])
    mouse.click("mission", "pick:blitz")
    assert "too many Elites" in mouse.words()
    assert not mouse.spot("start").action


def test_the_tooltip_tells_whom_a_piece_slows_and_what_its_hazard_is():
    piece = {
        "kind": "difficult",
        "name": "mire",
        "outline": [[10, 10], [20, 10], [20, 20], [10, 20]],
        "going": {"slows": ["bikes", "vehicles"]},
        "hazards": [{"when": "standing", "harm": "hit", "strength": 3, "on": [5, 6], "reach": 2, "to": ["infantry"]}],
    }
    terrain = terrain_of(parse(Battlefield, {"name": "Bog", "size": [48, 48], "terrain": [piece]}))
    danger = 'for infantry, on stopping or staying within 2": a Strength 3 hit, for each model that rolls a 5+.'
    assert describe(terrain, (15, 15, 0)) == f"Mire: difficult ground for bikes and vehicles.\nHazard {danger}"
    assert describe(terrain, (21, 15, 0)) == f"Mire: hazard {danger}"
    assert describe(terrain, (23, 15, 0)) == ""
