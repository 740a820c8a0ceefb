"""What the log, the badges and the cards tell a player."""

import pytest

from tests.hive import Hive, boy, fighter, scout, veteran
from wargame.engine.events import Struck

BARRICADE = {"kind": "barricade", "line": [[19, 20], [19, 28]]}
WALL = {"kind": "wall", "line": [[15, 10], [15, 40]], "height": 4}


def badge(t, label):
    return next(each.text for each in t.rules.badges(t.play, t[0]) if each.label == label)


def test_a_burst_stays_on_its_target_while_that_stands():
    t = Hive(scout("heavy-bolter"), [boy(), fighter("orks", "Boss Nob", "power-klaw", at=(22, 27))])
    t.shoot("heavy-bolter*1", dice=[3, 2, 2])
    assert [event.target for event in t.play.log if isinstance(event, Struck)] == [1, 1]


@pytest.mark.parametrize(
    ("ours", "theirs", "terrain", "why"),
    [
        (scout("boltgun"), boy(gap=30), [], "No enemy is in range."),
        (scout("boltgun"), boy(), [WALL], "Every enemy in range is out of sight."),
        (scout("boltgun"), boy(tokens=["hidden"]), [BARRICADE], "Every enemy in range is hidden."),
        (scout("heavy-bolter", tokens=["moved"]), boy(), [], "Heavy bolter: it cannot be fired after moving."),
        (scout(), boy(), [], "It has nothing to shoot with."),
    ],
)
def test_a_shooting_phase_without_a_shot_says_why(ours, theirs, terrain, why):
    assert Hive(ours, theirs, terrain).phase("shooting").log == ["Scouts have no shot", f"Scout · {why}"]


def test_a_phase_in_which_somebody_shot_does_not():
    assert "Scouts have no shot" not in Hive(scout("boltgun"), boy()).shoot("boltgun", dice=[1]).log


def test_the_arc_of_overwatch_is_as_long_as_the_gun_reaches():
    t = Hive(scout("heavy-bolter"), boy(gap=30)).move(0, "overwatch")
    assert t.pending.length == 40
    assert [arc.length for arc in t.rules.arcs(t.do(t.pending.default).play)] == [40]


def test_a_hidden_enemy_is_named_as_the_reason_for_no_charge():
    t = Hive(scout("boltgun", at=(14, 24)), boy(at=(20, 24), tokens=["hidden", "overwatch"]), [BARRICADE])
    assert t.phase("movement").pending.title == "Overwatch first"
    assert t.do([0]).pending.prompt == "Boy is hidden, so it cannot be charged."


def test_a_charges_odds_count_the_height_at_which_it_ends():
    crate = {"kind": "container", "at": [10, 24], "size": [3, 3], "height": 1.5}
    t = Hive(scout(at=(10, 24, 1.5)), veteran(at=(15, 24)), [crate]).phase("movement").do([0])
    assert t.pending.options[0].text.endswith("1 die at +5 against 1 die at +3.")


def test_a_tie_names_initiative_and_both_fighters_have_fought():
    t = Hive(scout(), veteran(gap=0)).phase("melee", dice=[3, 4, 1])
    assert "A tie goes to Scout: Initiative, 4 against 3" in t.log
    assert [event.attacker for event in t.play.log if isinstance(event, Struck)] == [1, 0]


def test_a_pinned_fighter_is_told_whether_it_may_test():
    assert "friend" not in badge(Hive(scout(tokens=["pinned"]), boy()), "Pinned")
    green = fighter("astra-militarum", "Guardsman", at=(8, 24))
    assert "seasoned friend" in badge(Hive([veteran(tokens=["pinned"]), green], boy()), "Pinned")


def test_a_new_recruit_does_not_make_a_pinned_friend_a_threat():
    def reach(friend):
        t = Hive([veteran(tokens=["pinned"]), fighter("astra-militarum", friend, at=(8, 24))], boy())
        return max(threat.move for threat in t.rules.threats(t.play, t[0]))

    assert (reach("Guardsman"), reach("Veteran Guardsman")) == (2, 8)


def test_a_weapons_figures_include_its_ammunition():
    weapons = Hive(scout("bolt-pistol + hellfire-bolts"), boy()).aim().pending.weapons
    figures = 'Short range 8" (+2 to hit), long range 16", S4, damage {}, save −1, ammo 5+'
    assert [each.text.splitlines()[0] for each in weapons] == [figures.format("D3"), figures.format(1)]
