"""From the hit on: pinning, wounds, saves and injuries."""

import pytest

from tests.hive import Hive, boy, fighter, scout, veteran
from wargame.editions.shadow_war.damage import score_to_wound

CHART = """
    4 5 6 6 N N N N N N
    3 4 5 6 6 N N N N N
    2 3 4 5 6 6 N N N N
    2 2 3 4 5 6 6 N N N
    2 2 2 3 4 5 6 6 N N
    2 2 2 2 3 4 5 6 6 N
    2 2 2 2 2 3 4 5 6 6
    2 2 2 2 2 2 3 4 5 6
    2 2 2 2 2 2 2 3 4 5
    2 2 2 2 2 2 2 2 3 4
"""


def terminator(**more):
    return fighter("space-marine-scouts", "Terminator", **more)


def nob(**more):
    return fighter("orks", "Boss Nob", **more)


def hit(shooter, weapon, target, *dice):
    """The shot hits on a 5. The dice that follow must all be used."""
    t = Hive(shooter(weapon.partition(".")[0]), target).shoot(weapon, dice=[5, *dice])
    assert not t.dice
    return t


def poisoned(target, *dice):
    t = Hive(scout("sniper-rifle + toxic-rounds"), target).shoot("sniper-rifle.toxic-rounds", dice=[5, *dice])
    assert not t.dice
    return t


@pytest.mark.parametrize(("strength", "row"), list(enumerate(CHART.strip().splitlines(), start=1)))
def test_the_wound_chart(strength, row):
    assert [str(score_to_wound(strength, toughness) or "N") for toughness in range(1, 11)] == row.split()


@pytest.mark.parametrize(
    ("shooter", "weapon", "needs"),
    [
        (veteran, "lasgun", ["4+", "5+"]),
        (scout, "boltgun", ["3+", "4+"]),
        (scout, "heavy-bolter", ["2+", "3+"]),
        (boy, "rokkit-launcha", ["2+", "2+"]),
    ],
)
def test_typical_weapons_against_a_veteran_and_an_ork(shooter, weapon, needs):
    assert [Hive(shooter(weapon), target()).aim().needs(weapon)["Wound"] for target in (veteran, boy)] == needs


def test_a_hit_that_does_not_wound_still_pins():
    assert hit(scout, "boltgun", boy(), 3).lot() == "pinned"


def test_a_hit_that_cannot_wound_pins_without_a_roll():
    assert hit(veteran, "lasgun", boy(tokens={"+T": 3})).lot() == "pinned"


def test_a_hit_ends_overwatch():
    assert "overwatch" not in hit(scout, "boltgun", boy(tokens=["overwatch"]), 1)[1].tokens


@pytest.mark.parametrize(
    ("shooter", "weapon", "target", "needs"),
    [
        (veteran, "lasgun", boy, 6),
        (veteran, "lasgun", veteran, 6),
        (veteran, "lasgun", scout, 4),
        (scout, "boltgun", scout, 5),
    ],
)
def test_armour_saves_less_the_weapons_modifier(shooter, weapon, target, needs):
    saved, failed = hit(shooter, weapon, target(), 6, needs), hit(shooter, weapon, target(), 6, needs - 1, 2)
    assert (saved.lot(), failed.lot()) == ("pinned", "down")


def test_a_save_that_is_modified_past_six_is_not_rolled():
    assert hit(scout, "boltgun", boy(), 4, 2).lot() == "down"


def test_an_invulnerable_save_ignores_modifiers():
    player = fighter("space-marine-scouts", "Veteran", "storm-shield")
    assert hit(boy, "rokkit-launcha", player, 2, 3).lot() == "pinned"


def test_a_fighter_takes_one_save_and_not_both():
    assert hit(scout, "boltgun", terminator(), 4, 1, 2, 2).lot() == "down"


@pytest.mark.parametrize(("dice", "lot"), [([2, 3, 3], "pinned"), ([2, 2, 3, 1, 2], "down")])
def test_terminator_armour_saves_a_rokkit_on_six_with_two_dice(dice, lot):
    assert hit(boy, "rokkit-launcha", terminator(), *dice).lot() == lot


def test_only_high_impact_pins_a_terminator():
    assert [hit(boy, weapon, terminator(), 1).lot() for weapon in ("big-shoota", "rokkit-launcha")] == [
        "fine",
        "pinned",
    ]


@pytest.mark.parametrize(("save", "die", "lot"), [("save", 4, "pinned"), ("dodge", 6, "fine")])
def test_the_player_may_prefer_a_dodge_to_better_armour(save, die, lot):
    t = Hive(veteran("lasgun"), scout(skills=["dodge"]), asks=["save"]).shoot("lasgun", dice=[5])
    assert (t.pending.player, t.do(save, dice=[6, die]).lot()) == (1, lot)


@pytest.mark.parametrize(("die", "lot"), [(1, "flesh wounds"), (2, "down"), (5, "down"), (6, "out")])
def test_the_injury_table(die, lot):
    assert hit(scout, "boltgun", boy(), 4, die).lot() == lot


def test_a_flesh_wound_costs_skill_and_leaves_the_fighter_pinned_with_one_wound():
    t = hit(scout, "boltgun", boy(), 4, 1)
    assert (t.stat(1, "WS"), t.stat(1, "BS"), t[1].wounds, "pinned" in t[1].tokens) == (3, 1, 1, True)


def test_flesh_wounds_add_up_to_a_minimum_of_one():
    t = hit(scout, "boltgun", boy(tokens={"flesh wounds": 2}), 4, 1)
    assert (t.stat(1, "WS"), t.stat(1, "BS"), t.lot()) == (1, 1, "flesh wounds")


def test_a_flesh_wound_with_both_skills_at_one_is_the_end():
    assert hit(scout, "boltgun", boy(tokens={"flesh wounds": 3}), 4, 1).lot() == "out"


def test_only_the_last_wound_calls_for_an_injury_roll():
    t = hit(scout, "boltgun", nob(), 4)
    assert (t[1].wounds, t.lot()) == (1, "pinned")


def test_four_wounds_on_a_fighter_with_one_are_four_injury_rolls():
    t = hit(scout, "meltagun", boy(), 2, 4, 1, 2, 3, 1)
    assert (t.lot(), t[1].wounds, t.stat(1, "WS")) == ("down", 0, 2)


def test_three_wounds_on_a_fighter_with_two_are_two_injury_rolls():
    t = hit(scout, "heavy-bolter", nob(), 3, 5, 1, 1)
    assert (t.lot(), t[1].wounds, t.stat(1, "WS")) == ("flesh wounds", 1, 2)


def test_one_save_stops_all_of_a_hits_wounds():
    assert hit(scout, "heavy-bolter", scout(), 3, 6).lot() == "pinned"


@pytest.mark.parametrize(("die", "lot"), [(1, "flesh wounds"), (4, "down"), (5, "out")])
def test_strength_seven_is_high_impact(die, lot):
    assert hit(scout, "plasma-pistol.maximum-power", boy(), 2, die).lot() == lot


def test_strength_six_is_not_high_impact():
    assert hit(scout, "krak-grenades", boy(), 2, 1, 5).lot() == "down"


def test_high_impact_does_not_last_into_the_recovery_phase():
    t = hit(scout, "plasma-pistol.maximum-power", [boy(), boy(at=(40, 40))], 2, 4)
    assert t.phase("recovery", 1, dice=[5]).lot() == "down"


@pytest.mark.parametrize(("die", "lot", "skill"), [(1, "down", 3), (5, "down", 4), (6, "out", 4)])
def test_shooting_a_fighter_that_is_down(die, lot, skill):
    t = hit(scout, "boltgun", boy(tokens=["down"]), 4, die)
    assert (t.lot(), t.stat(1, "WS"), t[1].wounds, "pinned" in t[1].tokens) == (lot, skill, 0, False)


@pytest.mark.parametrize(("die", "lot"), [(1, "pinned"), (2, "comatose"), (4, "comatose"), (5, "out")])
def test_a_toxic_round_wounds_without_a_roll_and_has_its_own_injuries(die, lot):
    assert poisoned(boy(), die).lot() == lot


def test_armour_saves_against_a_toxic_round():
    assert poisoned(scout(), 5).lot() == "pinned"


def test_a_toxic_round_takes_one_wound_of_several():
    assert poisoned(nob())[1].wounds == 1


def test_a_toxic_round_leaves_a_fighter_that_was_down_comatose():
    assert poisoned(boy(tokens=["down"]), 2).lot() == "comatose"


def test_friends_test_their_nerve_when_a_fighter_is_shot_down():
    t = hit(scout, "boltgun", [boy(), boy(at=(22, 26))], 4, 2, 3, 4)
    assert (t.lot(1), t.lot(2), t.log[-1]) == ("down", "fine", "Boy 2 keeps its nerve")
