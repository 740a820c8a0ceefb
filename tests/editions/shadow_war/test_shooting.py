"""Who shoots at whom, what it takes to hit, bursts, shots into combat, strays, and attacks on structures."""

import pytest

from tests.hive import Hive, boy, fighter, scout, veteran
from wargame.editions.shadow_war.operatives import enlist
from wargame.engine.state import Status
from wargame.errors import IllegalAnswer

TEN = 21.26
"""Where a 32 mm base stands to be 10" to the right of another at (10, 24)."""


def wall(x, height, ends=(23, 25)):
    return {"kind": "wall", "line": [[x, ends[0]], [x, ends[1]]], "height": height}


def rolls(t, label):
    return [line for line in t.log if line.startswith(label)]


def can_shoot(t):
    return t.phase("shooting").pending.kind == "shoot" and 0 in t.pending.models


def with_tank(shooter, gap, enemy=None, **more):
    """The promethium tank is model 2."""
    t = Hive(shooter, enemy or boy(at=(44, 44)), **more)
    tank = enlist(t.play, 1, t.rules.TANK)
    tank.body, tank.status = tank.body.at((10 + t[0].body.radius + gap + tank.body.radius, 24, 0)), Status.ON_TABLE
    return t


@pytest.mark.parametrize("token", ["ran", "charged", "pinned", "down", "broken", "overwatch"])
def test_who_cannot_shoot(token):
    assert not can_shoot(Hive(scout("boltgun", tokens=[token]), boy()))


def test_a_fighter_in_base_contact_cannot_shoot():
    assert not can_shoot(Hive(scout("bolt-pistol"), [boy(gap=0), boy(at=(10, 30))]))


def test_a_fighter_that_moved_shoots_in_any_direction():
    assert can_shoot(Hive(scout("boltgun", tokens=["moved"], facing=3.14), boy()))


@pytest.mark.parametrize("weapon", ["heavy-bolter", "sniper-rifle"])
def test_some_weapons_are_fired_only_when_stationary(weapon):
    assert [can_shoot(Hive(scout(weapon, tokens=tokens), boy())) for tokens in ([], ["moved"])] == [True, False]


def test_each_fighter_shoots_once_with_one_weapon_in_any_order():
    t = Hive([scout("boltgun"), scout("boltgun", "bolt-pistol", at=(10, 30))], boy())
    assert t.shoot("boltgun", 2, dice=[1], shooter=1).pending.models == (0,)


def test_a_wall_blocks_sight():
    assert not can_shoot(Hive(scout("boltgun"), boy(), [wall(15, 4, (20, 28))]))


def test_a_fighter_blocks_sight():
    ogryn = fighter("astra-militarum", "Ogryn", gap=8)
    assert not can_shoot(Hive([veteran("lasgun"), ogryn], fighter("orks", "Gretchin", gap=9.8)))


def test_a_hidden_fighter_cannot_be_shot():
    assert not can_shoot(Hive(scout("boltgun"), boy(tokens=["hidden"]), [wall(20, 0.9)]))


@pytest.mark.parametrize(
    ("further", "allowed"), [((10, 35.26), [1, 2]), ((10, 35.4), [1])], ids=["equally close", "further"]
)
def test_the_closest_enemy_must_be_shot(further, allowed):
    assert Hive(scout("boltgun"), [boy(), boy(at=further)]).aim().pending.targets("boltgun") == allowed


def test_a_refusal_names_the_closer_enemy():
    with pytest.raises(IllegalAnswer, match="Boy 1 is closer"):
        Hive(scout("boltgun"), [boy(gap=5), boy(at=(10, 35))]).shoot("boltgun", 2)


@pytest.mark.parametrize(("tokens", "terrain"), [(["down"], []), (["ran"], []), ([], [wall(20, 0.9)])])
def test_a_closer_enemy_that_is_down_or_harder_to_hit_may_be_passed_over(tokens, terrain):
    t = Hive(veteran("lasgun"), [boy(tokens=tokens), boy(at=(10, 36))], terrain)
    assert t.aim().pending.targets("lasgun") == [1, 2]


def test_a_closer_enemy_that_is_pinned_must_still_be_shot():
    t = Hive(scout("boltgun"), [boy(tokens=["pinned"]), boy(at=(10, 36))])
    assert t.aim().pending.targets("boltgun") == [1]


def test_a_closer_enemy_in_hand_to_hand_may_be_passed_over():
    t = Hive([scout("boltgun"), scout(gap=10 + 32 / 25.4)], [boy(), boy(at=(10, 36))])
    assert t.aim().pending.targets("boltgun") == [2, 3]


def test_a_further_enemy_is_no_easier_if_both_are_hit_on_a_two():
    t = Hive(scout("bolt-pistol"), [boy(gap=3, tokens=["ran"]), boy(at=(10, 31))])
    assert t.aim().pending.targets("bolt-pistol") == [1]


def test_a_long_range_profile_is_no_way_round_the_closest_enemy():
    miner = fighter("genestealer-cult", "Neophyte Heavy", "seismic-cannon")
    t = Hive(miner, [boy(gap=5), boy(at=(10, 42))]).aim()
    assert {target for _, target in t.pending.pairs()} == {1}


@pytest.mark.parametrize(
    ("weapon", "short", "long", "near", "far"),
    [
        ("bolt-pistol", 8, 16, "2+", "4+"),
        ("boltgun", 12, 24, "3+", "4+"),
        ("lasgun", 12, 24, "3+", "4+"),
        ("shoota", 12, 24, "4+", "5+"),
        ("slugga", 8, 16, "4+", "6+"),
    ],
)
def test_range_bands_include_their_ends(weapon, short, long, near, far):
    who = ("orks", "Boy") if weapon in ("shoota", "slugga") else ("astra-militarum", "Guardsman")

    def needs(gap):
        t = Hive(fighter(*who, weapon), scout(gap=gap))
        return can_shoot(t) and t.aim().needs(weapon)["Hit"]

    assert [needs(gap) for gap in (short, short + 0.1, long, long + 0.1)] == [near, far, far, False]


def test_range_is_measured_diagonally():
    deck = {"kind": "tower", "at": [24, 24], "height": 6, "size": [4, 4]}
    t = Hive(scout("boltgun", at=(22.7, 24, 6)), boy(at=(10, 24)), [deck]).aim()
    assert t.needs("boltgun")["Hit"] == "3+"


@pytest.mark.parametrize(("skill", "needs"), [(1, 6), (2, 5), (3, 4), (4, 3), (5, 2), (6, 2), (10, 2)])
def test_the_score_to_hit_is_seven_less_ballistic_skill_and_a_one_misses(skill, needs):
    def lot(die):
        t = Hive(scout("boltgun", tokens={"+BS": skill - 4}), boy(gap=20))
        return t.shoot("boltgun", dice=[die, 1, 6, 6]).lot()

    assert (lot(needs - 1), lot(needs)) == ("fine", "pinned")


@pytest.mark.parametrize(
    ("height", "tokens", "needs"),
    [(0, [], "3+"), (0.5, [], "4+"), (1.1, [], "5+"), (0, ["ran"], "4+"), (1.1, ["ran"], "6+")],
)
def test_cover_and_running_make_a_target_harder_to_hit(height, tokens, needs):
    t = Hive(scout("boltgun"), boy(gap=20, tokens=tokens), [wall(30.2, height, (20, 28))] * bool(height))
    assert t.aim().needs("boltgun")["Hit"] == needs


@pytest.mark.parametrize(("height", "tokens", "then"), [(0.5, [], 4), (1.1, [], 5), (1.1, ["ran"], 6)])
def test_seven_or_more_to_hit_takes_a_six_and_a_further_roll(height, tokens, then):
    def shot(*dice):
        t = Hive(boy("slugga"), scout(gap=12, tokens=tokens), [wall(22.2, height, (20, 28))])
        return t.shoot("slugga", dice=dice).lot(), t.dice

    assert [shot(5), shot(6, then - 1, 3, 3), shot(6, then, 1, 3, 3)] == [("fine", []), ("fine", []), ("pinned", [])]


def test_ten_to_hit_misses_but_a_six_still_tests_the_ammunition():
    t = Hive(boy("slugga", tokens=["flesh wounds"]), scout(gap=12, tokens=["ran"]), [wall(22.2, 1.1, (20, 28))])
    assert t.aim().needs("slugga")["Hit"] == "cannot"
    t.do({"weapon": "slugga", "targets": [1]}, dice=[6, 3, 3])
    assert (t.lot(), t.log[-1]) == ("fine", "Ammo 5+: 3 3")


def test_the_player_picks_a_single_shot_or_any_number_of_sustained_fire_dice():
    t = Hive(scout("heavy-bolter"), boy()).aim()
    shots = {weapon.id: t.needs(weapon.id).get("Shots") for weapon in t.pending.weapons}
    assert shots == {"heavy-bolter": None, "heavy-bolter*1": "D3", "heavy-bolter*2": "2D3"}


@pytest.mark.parametrize(("dice", "shots"), [([1, 2], 2), ([2, 3], 3), ([4, 5], 5), ([6, 6], 6)])
def test_sustained_fire_makes_as_many_shots_as_the_dice_add_up_to(dice, shots):
    t = Hive(scout("heavy-bolter"), boy()).shoot("heavy-bolter*2", dice=dice + [2] * 6)
    assert len(rolls(t, "Hit")) == shots


def test_later_shots_may_go_to_anyone_within_four_inches_of_the_first_target():
    t = Hive(boy("shoota"), [scout(), scout(at=(TEN, 29.25)), scout(at=(TEN, 18.6))], asks=["shoot"])
    t.shoot("shoota*1", dice=[5, 1])
    assert t.pending.targets("shoota") == [1, 2]
    t.do({"weapon": "shoota", "targets": [2]}, dice=[5, 1])
    assert (t.lot(1), t.lot(2), t.pending.targets("shoota")) == ("fine", "pinned", [1, 2])


def test_a_burst_is_walked_on_when_its_target_is_out_of_action():
    t = Hive(boy("shoota"), [scout(), scout(at=(TEN, 28))]).shoot("shoota*1", dice=[3, 4, 4, 1, 6, 4, 1])
    assert (t.lot(1), t.lot(2)) == ("out", "pinned")


def test_a_failed_ammo_roll_ends_the_burst():
    t = Hive(boy("shoota"), scout()).shoot("shoota*1", dice=[6, 6, 1, 2, 2, 5])
    assert (t.log[-1], t.dice) == ("Shoota is out of ammunition", [5])


def test_wasted_shots_can_still_empty_the_weapon():
    t = Hive(boy("shoota"), [scout(), scout(at=(40, 40))]).shoot("shoota*1", dice=[6, 4, 4, 1, 6, 5, 6, 2, 2])
    assert (len(rolls(t, "Wasted")), t.log[-1]) == (2, "Shoota is out of ammunition")


def test_only_the_charger_is_harder_to_hit_for_charging():
    t = Hive([boy(), boy(at=(12, 27))], scout("storm-bolter", gap=6, tokens=["overwatch"]), asks=["overwatch"])
    t.charge(0, 2).do(t.pending.default).do({"weapon": "storm-bolter*1", "targets": [0]}, dice=[3, 2])
    assert [t.needs("storm-bolter", target)["Hit"] for target in (0, 1)] == ["4+", "3+"]


def test_the_odds_of_a_second_shot_are_those_of_one_shot():
    t = Hive(scout("bolt-pistol", "bolt-pistol", skills=["gunfighter"]), boy()).aim()
    assert t.needs("bolt-pistol&")["Shots"] == "2"
    assert "Shots" not in t.do({"weapon": "bolt-pistol&", "targets": [1]}, dice=[1]).needs("bolt-pistol-2&")


@pytest.mark.parametrize(("die", "struck"), [(1, 3), (2, 1), (3, 2)])
def test_a_hit_on_a_combat_strikes_the_target_or_any_of_its_opponents_and_pins_nobody(die, struck):
    friends = [scout(at=(20, 24 + side * 32 / 25.4)) for side in (1, -1)]
    t = Hive([scout("boltgun"), *friends], boy(at=(20, 24)))
    t.shoot("boltgun", 3, dice=[3, die, 4, 1, 1])
    assert [n for n in (1, 2, 3) if t.lot(n) != "fine"] == [struck]
    assert "pinned" not in t[struck].tokens


def test_a_miss_on_a_combat_strikes_nobody():
    t = Hive([veteran("lasgun"), veteran(at=(30, 24 + 57 / 50.8))], boy(at=(30, 24))).shoot("lasgun", 2, dice=[2])
    assert t.log[-1] == "Hit 3+: 2"


def stray(friend, dice, **more):
    t = Hive([scout("boltgun"), scout(at=friend)], boy(gap=20), **more).shoot("boltgun", 2, dice=dice)
    return t.lot(1), t.dice


def test_a_one_and_another_one_hit_a_friend_within_half_an_inch_of_the_path():
    assert stray((15, 25.1), [1, 1, 1]) == ("pinned", [])


@pytest.mark.parametrize(
    ("friend", "dice", "left"),
    [((15, 25.1), [1, 2], []), ((15, 25.1), [2, 1], [1]), ((15, 25.2), [1, 1], [1]), ((8.7, 24), [1, 1], [1])],
    ids=["second die", "first die", "too far aside", "behind the shooter"],
)
def test_other_misses_do_not_stray(friend, dice, left):
    assert stray(friend, dice) == ("fine", left)


def test_stray_shots_can_be_switched_off():
    assert stray((15, 25.1), [1, 1], switches={"stray-shots": "off"}) == ("fine", [1])


def test_a_shot_does_not_stray_to_a_friend_far_below_its_path():
    deck = {"kind": "walkway", "line": [[8, 24], [34, 24]], "height": 3}
    t = Hive([scout("boltgun", at=(10, 24, 3)), scout(at=(15, 24))], boy(at=(30, 24, 3)), [deck])
    assert t.shoot("boltgun", 2, dice=[1, 1]).dice == [1]


def test_a_stray_shot_picks_one_of_several_friends_at_random():
    t = Hive([scout("boltgun"), scout(at=(15, 25.1)), scout(at=(20, 22.9))], boy(gap=20))
    t.shoot("boltgun", 3, dice=[1, 1, 2, 1])
    assert (t.lot(1), t.lot(2)) == ("fine", "pinned")


@pytest.mark.parametrize(("die", "hidden"), [(3, False), (4, True)])
def test_a_silent_weapon_keeps_its_shooter_hidden_on_a_four(die, hidden):
    t = Hive(scout("sniper-rifle", tokens=["hidden"]), boy(), [wall(11, 0.5)]).shoot("sniper-rifle", dice=[2, die])
    assert ("hidden" in t[0].tokens) == hidden


def test_any_other_shot_gives_a_hidden_fighter_away():
    t = Hive(scout("boltgun", tokens=["hidden"]), boy(), [wall(11, 0.5)]).shoot("boltgun", dice=[1])
    assert "hidden" not in t[0].tokens


@pytest.mark.parametrize("switch", ["on", "off"])
@pytest.mark.parametrize(("wound", "lot"), [(5, "fine"), (6, "out")])
def test_the_tank_is_a_large_target_with_toughness_six_and_one_wound(switch, wound, lot):
    t = with_tank(scout("boltgun"), 20, switches={"attacking-terrain": switch})
    assert (t.shoot("boltgun", 2, dice=[2, wound]).lot(2), t.dice) == (lot, [])


def test_a_closer_structure_need_not_be_shot():
    t = with_tank(scout("boltgun"), 3, boy(at=(10, 40))).aim()
    assert t.pending.targets("boltgun") == [1, 2]


def test_a_toxic_round_must_roll_to_wound_a_structure():
    t = with_tank(scout("sniper-rifle + toxic-rounds"), 20).aim()
    assert t.needs("sniper-rifle.toxic-rounds", 2)["Wound"] == "6+"


@pytest.mark.parametrize(("weapon", "dice"), [("krak-grenades", [4, 1]), ("melta-bombs", [2, 1, 1])])
def test_a_charge_fixed_to_a_structure_hits_without_a_roll(weapon, dice):
    t = with_tank(scout(weapon, tokens=["moved"]), 1).shoot(f"{weapon}!", 2, dice=dice)
    assert (t.lot(2), rolls(t, "Hit"), t.dice) == ("out", [], [])


def test_a_charge_is_fixed_only_within_an_inch_and_with_the_rule_switched_on():
    assert not can_shoot(with_tank(scout("melta-bombs"), 1.1))
    assert not can_shoot(with_tank(scout("melta-bombs"), 1, switches={"attacking-terrain": "off"}))


def test_a_melta_bomb_cannot_be_used_on_a_fighter():
    assert with_tank(scout("melta-bombs"), 1, boy(at=(10, 25.8))).aim().pending.pairs() == [("melta-bombs!", 2)]


def fused():
    t = with_tank(veteran("demolition-charge"), 0.2).shoot("demolition-charge!", 2)
    t[0].drop("acted", "shot")
    return t


def test_a_demolition_charge_goes_off_in_its_owners_next_shooting_phase():
    t = fused()
    t[0].body = t[0].body.at((5, 24, 0))
    assert t.phase("shooting", 1).lot(2) == "fine"
    assert (t.phase("shooting", dice=[2, 1, 1]).lot(2), t.lot(0)) == ("out", "fine")


def test_a_demolition_charge_catches_whoever_stayed_and_serves_once():
    t = fused().phase("shooting", dice=[1, 1])
    assert (t.lot(0), t.lot(2), t.dice) == ("pinned", "fine", [])
    del t[0].tokens["pinned"]
    assert not can_shoot(t)


def test_a_demolition_charge_does_not_hit_a_structure_that_is_already_gone():
    t = fused()
    t.play.remove(t[2], Status.OUT)
    t.phase("shooting", dice=[1])
    assert [line for line in t.log if line.endswith("is hit")] == ["Veteran Guardsman is hit"]
