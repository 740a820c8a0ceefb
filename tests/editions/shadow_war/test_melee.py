"""Hand-to-hand between two fighters, and hacking at structures.

The first side's Attack dice are rolled first. A To Wound roll of 1 always fails, which ends a hit with one die.
"""

import re

import pytest

from tests.hive import Hive, boy, fighter, scout, veteran
from wargame.editions.shadow_war.operatives import enlist
from wargame.errors import IllegalAnswer

FAILS = [1] * 12
LOW_WALL = {"kind": "barricade", "line": [[13, 18], [13, 30]]}


def scores(t):
    return [int(found[1]) for line in t.log if (found := re.search(r" scores (-?\d+):", line))]


def verdict(t):
    return next(line for line in reversed(t.log) if " wins, " in line or line == "A stand-off")


def struck_with(t):
    return [t.log[n - 1] for n, line in enumerate(t.log) if line.startswith("Wound ")]


def dice_of(t, name):
    return len(next(line for line in t.log if line.startswith(f"{name}: ")).split(": ")[1].split())


def wielding(t, *names):
    """The answer that draws these weapons."""
    chosen = next(each for each in t.pending.weapons if sorted(each.label.split(" and ")) == sorted(names))
    return {"weapon": chosen.id, "targets": list(t.pending.enemies)}


def guard(*wargear, **more):
    """A veteran with nothing but this."""
    return veteran(*wargear, without=("combat-blade",), **more)


@pytest.mark.parametrize(
    ("model", "dice"),
    [
        (veteran(), 1),
        (guard(), 1),
        (veteran("laspistol"), 2),
        (guard("laspistol", "laspistol"), 2),
        (veteran("laspistol", "power-sword", "chainsword"), 2),
        (veteran("laspistol", "frag-grenades"), 2),
        (veteran("laspistol", "lasgun"), 1),
        (veteran("laspistol", "flamer"), 1),
        (fighter("space-marine-scouts", "Scout Gunner", "bolt-pistol", "heavy-bolter"), 1),
        (boy(), 2),
        (boy("slugga"), 3),
        (boy("big-choppa", without=("shank",)), 2),
    ],
)
def test_attack_dice_are_attacks_and_one_for_two_weapons(model, dice):
    t = Hive(model, scout(gap=0), asks=["weapons"]).phase("melee", dice=FAILS)
    if t.pending.kind == "weapons":
        t.do(wielding(t, *max((each.label.split(" and ") for each in t.pending.weapons), key=len)))
    assert dice_of(t, t.play.name(t[0])) == dice


def test_an_empty_pistol_is_no_second_weapon():
    t = Hive(scout("bolt-pistol"), [veteran(gap=3), veteran(gap=30)]).shoot("bolt-pistol", dice=[6, 1, 2, 1])
    assert not t.dice
    t.charge().phase("melee", dice=FAILS)
    assert dice_of(t, "Scout") == 1


@pytest.mark.parametrize(
    ("dice", "expected"),
    [
        ([2, 5, 3, 4], [9, 7]),
        ([6, 5, 5, 4], [10, 7]),
        ([6, 6, 2, 4], [11, 7]),
        ([6, 6, 6, 4], [12, 7]),
        ([5, 1, 2, 4], [9, 8]),
        ([5, 1, 1, 4], [9, 9]),
        ([1, 1, 1, 1], [6, 7]),
        ([6, 6, 1, 1], [12, 5]),
    ],
)
def test_combat_score_is_best_die_skill_extra_sixes_and_the_opponents_fumbles(dice, expected):
    assert scores(Hive(boy("slugga"), veteran(gap=0)).phase("melee", dice=dice + FAILS)) == expected


def test_both_sides_fight_in_either_players_turn():
    t = Hive(scout(), veteran(gap=0)).phase("melee", side=1, dice=[2, 3, *FAILS])
    assert verdict(t) == "Scout wins, with 2 hits"


def test_charging_counts_only_in_the_turn_of_the_charge():
    t = Hive([veteran(), veteran(at=(5, 5))], veteran(gap=3)).turn().do([0], "engage:2")
    while len(scores(t)) < 4:
        t.do(t.pending.default, dice=[] if t.dice else [3, 4, 3, 3])
    assert scores(t) == [7, 7, 6, 6]


def test_higher_up_is_worth_one():
    step = {"kind": "container", "at": [9, 24], "size": [3, 3], "height": 1}
    t = Hive(veteran(at=(10, 24, 1)), veteran(at=(14, 24)), [step])
    t.phase("movement", 1).do([1], {"path": [[11.1, 24]]})
    assert scores(t.phase("melee", 1, dice=[3, 3, *FAILS]))[1] == 7


@pytest.mark.parametrize(("gun", "score"), [("boltgun", 7), ("flamer", 7), ("heavy-bolter", 6)])
def test_a_heavy_weapon_encumbers(gun, score):
    assert scores(Hive(scout(gun), veteran(gap=0)).phase("melee", dice=[3, 3, *FAILS])) == [score, 6]


def test_an_obstacle_costs_the_charger_its_bonus():
    t = Hive(veteran(), veteran(at=(13.7, 24)), [LOW_WALL]).phase("movement").do([0], {"path": [[12.3, 24]]})
    assert scores(t.phase("melee", dice=[3, 3])) == [6, 6]


def test_flesh_wounds_lower_the_score():
    t = Hive(scout(tokens={"flesh wounds": 2}), veteran(gap=0)).phase("melee", dice=[3, 3, *FAILS])
    assert scores(t) == [5, 6]


@pytest.mark.parametrize(
    ("ours", "dice", "expected", "hits"),
    [
        (scout(), [6, 3], "Scout wins, with 4 hits", 4),
        (scout(), [3, 4], "Scout wins, with 1 hit", 1),
        (fighter("orks", "Yoof"), [4, 4], "Veteran Guardsman wins, with 1 hit", 1),
        (fighter("astra-militarum", "Guardsman"), [4, 4], "A stand-off", 0),
    ],
)
def test_hits_are_the_margin_and_a_tie_goes_to_initiative(ours, dice, expected, hits):
    t = Hive(ours, veteran(gap=0)).phase("melee", dice=dice + FAILS)
    assert (verdict(t), len(struck_with(t)), t.engaged(0)) == (expected, hits, [1])


@pytest.mark.parametrize(
    ("ours", "theirs", "dice", "offered"),
    [
        (guard("power-sword"), guard(gap=0), [3, 5], True),
        (guard("power-sword"), guard(gap=0), [5, 3], False),
        (guard("power-sword"), guard(gap=0), [5, 5], False),
        (guard(), guard(gap=0), [3, 5], False),
        (guard("power-sword"), guard("chainsword", gap=0), [3, 5], False),
        (guard("power-sword"), guard("chainsword", gap=0), [5, 3], False),
        (guard("power-sword", "power-sword"), guard("power-sword", gap=0), [3, 3, 5], True),
        (guard("power-sword", "power-sword"), guard("power-sword", gap=0), [5, 3, 3], False),
    ],
)
def test_a_sword_parries_a_higher_die_unless_a_sword_cancels_it(ours, theirs, dice, offered):
    t = Hive(ours, theirs, asks=["parry"]).phase("melee", dice=dice + FAILS)
    assert (t.pending.kind == "parry") == offered


@pytest.mark.parametrize(("again", "score"), [(2, 8), (6, 10)])
def test_after_a_parry_the_best_remaining_die_counts(again, score):
    t = Hive(guard("power-sword"), boy(gap=0), asks=["parry"]).phase("melee", dice=[3, 5, 4])
    assert scores(t.do("5", dice=[again, *FAILS])) == [6, score]


def test_a_parry_can_make_a_fumble_and_undo_a_critical_hit():
    t = Hive(guard("power-sword"), boy(gap=0)).phase("melee", dice=[3, 6, 6, 1, *FAILS])
    assert scores(t) == [7, 10]


def test_a_parry_may_be_declined():
    t = Hive(guard("power-sword"), guard(gap=0), asks=["parry"]).phase("melee", dice=[3, 5])
    assert scores(t.do("pass", dice=FAILS)) == [6, 8]


def test_two_swords_parry_twice():
    t = Hive(guard("power-sword", "power-sword"), boy(gap=0), asks=["parry"]).phase("melee", dice=[3, 2, 6, 5])
    assert scores(t.do("6", dice=[2]).do("5", dice=[3, *FAILS])) == [6, 7]


def test_no_die_is_parried_twice():
    t = Hive(guard("power-sword", "power-sword"), guard(gap=0), asks=["parry"]).phase("melee", dice=[3, 2, 6])
    assert scores(t.do("6", dice=[5, *FAILS])) == [6, 8]


def test_two_swords_parry_once_against_one():
    t = Hive(guard("power-sword", "power-sword"), veteran("power-sword", gap=0), asks=["parry"]).phase(
        "melee", dice=[3, 2, 6, 5]
    )
    assert scores(t.do("6", dice=[2, *FAILS])) == [6, 8]


@pytest.mark.parametrize(("die", "each"), [(4, 1), (6, 2)])
def test_a_sword_and_a_laspistol_strike_in_turn(die, each):
    t = Hive(guard("power-sword", "laspistol"), guard(gap=0)).phase("melee", dice=[die, 2, 2, *FAILS])
    assert sorted(struck_with(t)) == ["Laspistol"] * each + ["Power sword"] * each
    assert struck_with(t)[0] != struck_with(t)[1]


@pytest.mark.parametrize(("odd", "other"), [("Power sword", "Laspistol"), ("Laspistol", "Power sword")])
def test_the_odd_hit_is_with_either_weapon(odd, other):
    t = Hive(guard("power-sword", "laspistol"), guard(gap=0), asks=["odd hit"]).phase("melee", dice=[5, 2, 2])
    assert struck_with(t.do(odd.lower().replace(" ", "-"), dice=FAILS)) == [odd, other, odd]


@pytest.mark.parametrize(
    ("ours", "wound", "save"),
    [
        (guard(), 5, 3),
        (scout(), 4, 4),
        (fighter("orks", "Yoof", "choppa", without=("shank",)), 4, 4),
        (fighter("orks", "Yoof", "big-choppa", without=("shank",)), 3, 5),
        (guard("power-axe"), 2, None),
        (fighter("orks", "Yoof", "grot-prod", without=("shank",)), 5, 5),
        (guard("chainsword"), 4, 5),
        (scout("chainsword", without=("combat-blade",)), 4, 5),
        (scout("bolt-pistol", without=("combat-blade",)), 4, 4),
        (scout("power-sword", without=("combat-blade",)), 3, None),
    ],
)
def test_own_strength_cuts_armour_on_top_of_the_weapons_modifier(ours, wound, save):
    marine = fighter("space-marine-scouts", "Veteran", gap=0, without=("bolt-pistol",))
    t = Hive(ours, marine).phase("melee", dice=[6, 2, 2, 6, *[1] * 9])
    needs = [int(found[2]) for line in t.log if (found := re.match(r"(Wound|Save) (\d)\+", line))]
    assert (needs[0], needs[1] if any(line.startswith("Save") for line in t.log) else None) == (wound, save)


def test_losing_a_bout_does_not_pin():
    t = Hive(scout(), veteran(gap=0)).phase("melee", dice=[3, 3, 1])
    assert t.lot() == "fine"


def test_a_flesh_wound_leaves_it_standing_and_fighting():
    t = Hive(scout(), veteran(gap=0)).phase("melee", dice=[3, 3, 6, 1])
    assert (t.lot(), "pinned" in t[1].tokens, t.engaged(1)) == ("flesh wounds", False, [0])


def test_a_fighter_that_goes_down_in_a_duel_is_out_of_action():
    t = Hive(scout(), [veteran(gap=0), veteran(gap=20)]).phase("melee", dice=[3, 3, 6, 2])
    assert (t.lot(), t.engaged(0)) == ("out", [])


def test_the_last_of_a_team_is_finished_off_before_the_battle_ends():
    t = Hive(scout(), veteran(gap=0)).phase("melee", dice=[3, 3, 6, 2])
    assert (t.lot(), t.state.result.winner) == ("out", 0)


def test_a_pinned_fighter_gets_up_when_it_is_charged():
    assert Hive(scout(), veteran(gap=3, tokens=["pinned"])).charge().lot() == "fine"


def test_an_engaged_fighter_cannot_walk_away():
    t = Hive([scout(), scout(at=(5, 5))], veteran(gap=0)).phase("movement")
    with pytest.raises(IllegalAnswer, match="locked"):
        t.do([0])


def test_weapons_are_chosen_once_for_the_whole_fight():
    t = Hive(guard("power-sword", "chainsword", "lasgun"), guard(gap=0), asks=["weapons"]).phase("melee")
    t.do(wielding(t, "Power sword"), dice=[4, 3, 1]).phase("melee", dice=[4, 3, 1])
    assert (struck_with(t), t.pending.kind) == (["Power sword", "Power sword"], "paused")


def test_only_blades_and_pistols_are_offered():
    t = Hive(veteran("laspistol", "lasgun", "frag-grenades"), guard(gap=0), asks=["weapons"]).phase("melee")
    assert {name for each in t.pending.weapons for name in each.label.split(" and ")} == {"Combat blade", "Laspistol"}


@pytest.mark.parametrize(("falling", "z"), [("on", 0), ("off", 3)])
def test_the_loser_may_fall_from_an_edge(falling, z):
    deck = {"kind": "tower", "at": [9, 24], "size": [6, 6]}
    t = Hive(scout(at=(10, 24, 3)), veteran(gap=0), [deck], switches={"falling": falling})
    assert t.phase("melee", dice=[3, 3, 1, 6, 1])[1].body.z == z


def at_the_door(ours, gap=0, theirs=None, **more):
    """The entrance is model 2: Toughness 6, and 3 wounds."""
    t = Hive(ours, theirs or veteran(gap=20), **more)
    door = enlist(t.play, 1, t.rules.ENTRANCE)
    t.play.set_up(door, (10, 24 + t[0].body.radius + door.body.radius + gap, 0))
    return t


def test_a_structure_takes_one_hit_for_each_attack_on_the_profile():
    t = at_the_door(boy("choppa")).phase("melee")
    t.do(wielding(t, "Shank", "Choppa"), dice=[6, 5])
    assert (sorted(struck_with(t)), t[2].wounds, t.pending.kind) == (["Choppa", "Shank"], 2, "paused")


def test_a_structure_is_destroyed_without_an_injury_roll():
    t = at_the_door(fighter("orks", "Boss Nob")).phase("melee")
    assert t.do(wielding(t, "Shank"), dice=[6, 6, 6]).lot(2) == "out"


def test_the_odds_of_hacking_a_door_down():
    t = at_the_door(fighter("orks", "Boss Nob")).phase("melee")
    assert t.pending.forecast(wielding(t, "Shank")["weapon"], 2).chances[0].probability == pytest.approx(1 / 216)


def test_hacking_may_be_declined():
    assert not struck_with(at_the_door(boy()).phase("melee").do("pass"))


@pytest.mark.parametrize(
    ("ours", "more", "side"),
    [
        (boy(), {"gap": 0.2}, 0),
        (boy(), {}, 1),
        (boy(), {"switches": {"attacking-terrain": "off"}}, 0),
        (boy(tokens=["pinned"]), {}, 0),
        (boy(tokens=["broken"]), {}, 0),
        (boy(), {"theirs": veteran(gap=0)}, 0),
    ],
)
def test_hacking_takes_contact_its_own_turn_and_free_hands(ours, more, side):
    assert at_the_door(ours, **more).phase("melee", side, dice=FAILS).pending.kind == "paused"


def test_a_fighter_that_shot_cannot_hack():
    t = at_the_door(boy("slugga"), theirs=veteran(gap=6)).shoot("slugga", target=2, dice=[1])
    assert t.phase("melee").pending.kind == "paused"
