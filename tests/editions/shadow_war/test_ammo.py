"""Ammo rolls, reloads and exploding weapons."""

import pytest

from tests.hive import Hive, boy, scout, veteran


def ready(t):
    """The weapons that the first fighter can use in another Shooting phase."""
    assert not t.dice
    for token in ("acted", "shot", "pinned"):
        t[0].tokens.pop(token, None)
    if t.phase("shooting").pending.kind != "shoot":
        return set()
    usable = {weapon.id for weapon in t.aim().pending.weapons if not weapon.why_not}
    t.do("hold")
    del t[0].tokens["acted"]
    return usable


def six(shooter, weapon, *dice, **more):
    """A 6 hits and a 1 fails to wound. The dice are those that follow."""
    return Hive(shooter, boy(gap=6), **more).shoot(weapon, dice=[6, 1, *dice])


def test_only_a_six_to_hit_calls_for_an_ammo_roll():
    assert Hive(scout("boltgun"), boy()).shoot("boltgun", dice=[5, 1, 1, 1]).dice == [1, 1]


@pytest.mark.parametrize(
    ("shooter", "weapon", "passing", "failing"),
    [(veteran, "lasgun", [1, 2], [1, 1]), (scout, "boltgun", [1, 4], [2, 2]), (scout, "sniper-rifle", [3, 4], [3, 3])],
)
def test_a_roll_below_the_rating_empties_the_weapon(shooter, weapon, passing, failing):
    assert [ready(six(shooter(weapon), weapon, *dice)) for dice in (passing, failing)] == [{weapon}, set()]


def test_the_shot_that_empties_a_weapon_still_counts():
    t = Hive(scout("boltgun"), [boy(), boy(at=(10, 40))]).shoot("boltgun", dice=[6, 4, 2, 1, 2])
    assert (t.lot(), ready(t)) == ("down", set())


def test_other_weapons_are_not_affected():
    assert ready(six(scout("bolt-pistol", "bolt-pistol"), "bolt-pistol", 1, 2)) == {"bolt-pistol-2"}


def test_a_shotgun_runs_out_of_every_kind_of_shell():
    assert ready(six(scout("shotgun"), "shotgun.solid-slug", 1, 2)) == set()


def test_grenades_run_out_on_a_six_without_a_roll():
    assert ready(six(scout("krak-grenades"), "krak-grenades")) == set()


@pytest.mark.parametrize(("dice", "left"), [([2, 3], {"flamer"}), ([2, 2], set())])
def test_a_flamer_tests_every_time(dice, left):
    assert ready(Hive(veteran("flamer"), boy(gap=6)).shoot("flamer", dice=[1, *dice])) == left


def test_a_reload_takes_the_first_failed_roll_again_and_no_other():
    t = six(scout("boltgun + weapon-reload"), "boltgun", 1, 2, 3, 3)
    assert ready(t) == {"boltgun"}
    assert ready(t.shoot("boltgun", dice=[6, 1, 1, 2])) == set()


def test_a_reload_is_kept_while_rolls_are_passed():
    t = six(scout("boltgun + weapon-reload"), "boltgun", 3, 3)
    assert ready(t) == ready(t.shoot("boltgun", dice=[6, 1, 1, 2, 3, 3])) == {"boltgun"}


@pytest.mark.parametrize(("die", "left"), [(3, {"krak-grenades"}), (2, set())])
def test_a_reload_saves_grenades_on_a_three(die, left):
    assert ready(six(scout("krak-grenades + weapon-reload"), "krak-grenades", die)) == left


KOMBI = "kombi-weapon-with-rokkit-launcha"


def test_a_kombi_weapons_rokkit_fires_once():
    t = Hive(boy(KOMBI), scout()).shoot(f"{KOMBI}.rokkit", dice=[2])
    assert ready(t) == {f"{KOMBI}.shoota", f"{KOMBI}.shoota*1"}


def test_the_rokkit_outlasts_the_shootas_ammunition_but_not_an_explosion():
    empty, burst = six(boy(KOMBI), f"{KOMBI}.shoota", 1, 2), six(boy(KOMBI), f"{KOMBI}.shoota", 1, 1, 1)
    assert (ready(empty), ready(burst)) == ({f"{KOMBI}.rokkit"}, set())


def test_an_unreliable_weapon_explodes_on_a_two_with_a_point_less_strength():
    t = six(boy("slugga"), "slugga", 1, 1, 4)
    assert (t.log[-2], t.lot(0), ready(t)) == ("Wound 5+: 4", "pinned", set())


def test_an_explosion_keeps_the_weapons_damage_and_save_modifier():
    t = six(scout("boltgun + hellfire-bolts"), "boltgun.hellfire-bolts", 1, 1, 5, 4, 3, 1, 1)
    assert (t.stat(0, "BS"), t.dice) == (2, [])


@pytest.mark.parametrize(
    ("shooter", "weapon", "lot"),
    [
        (boy("kustom-mega-slugga"), "kustom-mega-slugga", "out"),
        (scout("plasma-pistol"), "plasma-pistol.maximum-power", "down"),
    ],
)
def test_an_explosion_has_high_impact_if_it_still_has_strength_seven(shooter, weapon, lot):
    assert six(shooter, weapon, 1, 1, 2, 5).lot(0) == lot


@pytest.mark.parametrize(
    ("shooter", "weapon", "dice", "switch"),
    [
        (boy("slugga"), "slugga", [1, 2], "on"),
        (boy("slugga"), "slugga", [1, 1], "off"),
        (scout("boltgun"), "boltgun", [1, 1], "on"),
        (scout("plasma-pistol"), "plasma-pistol.low-energy", [1, 1], "on"),
    ],
    ids=["a three", "switched off", "reliable", "low energy"],
)
def test_otherwise_the_weapon_only_runs_out(shooter, weapon, dice, switch):
    t = six(shooter, weapon, *dice, switches={"exploding-weapons": switch})
    assert (t.lot(0), ready(t)) == ("fine", set())


def test_an_exploding_blast_weapon_harms_only_its_user():
    t = Hive([boy("snazzgun"), boy(at=(10, 25.4))], scout()).shoot("snazzgun.blast", 2, dice=[6, 1, 1, 1, 1])
    assert (t.lot(0), t.lot(1)) == ("pinned", "fine")


@pytest.mark.parametrize(("dice", "lot"), [([1, 1, 3, 3], "fine"), ([1, 2, 1, 1, 1], "pinned")])
def test_it_is_the_reloads_roll_that_explodes_or_not(dice, lot):
    t = six(boy("slugga + weapon-reload"), "slugga", *dice)
    assert (t.lot(0), t.dice) == (lot, [])
