"""Fear, terror, hatred and frenzy, each with its switch on and off."""

import pytest

from tests.hive import Hive, boy, fighter, scout, veteran
from wargame.editions.shadow_war.nerve import spread_terror
from wargame.editions.shadow_war.turns import get_up
from wargame.errors import IllegalAnswer

HOLDS, BREAKS = [3, 4], [4, 4]
FAILS = [1] * 12
ORKS = ("Orks",)
SCREEN = {"kind": "wall", "line": [[14, 18], [14, 30]], "height": 4}


def killer(**more):
    return veteran(skills=("killer-reputation",), **more)


def prime(**more):
    return fighter("tyranid-warriors", "Tyranid Prime", **more)


def sergeant(**more):
    return fighter("astra-militarum", "Veteran Sergeant", **more)


def rolls(t, label):
    return [line for line in t.log if line.startswith(f"{label}: ")]


def off(switch):
    return {"switches": {switch: "off"}}


@pytest.mark.parametrize(("dice", "engaged"), [(HOLDS, [1]), (BREAKS, [])])
def test_charging_a_fearsome_enemy_takes_a_leadership_test(dice, engaged):
    t = Hive(veteran(), killer(gap=3)).charge(dice=dice)
    assert (t.engaged(0), t.lot(0), t.dice) == (engaged, "fine", [])


def test_a_transfixed_fighter_neither_moves_nor_shoots_that_turn():
    t = Hive(veteran("lasgun"), killer(gap=3)).turn().do([0], "engage:1", dice=BREAKS)
    assert (t[0].body.x, t.state.notes["turn"]) == (10, (1,))


def test_a_fighter_that_fails_against_a_fearsome_charger_breaks_and_is_struck():
    t = Hive(killer(), veteran(gap=3), skips=["flee"]).charge(dice=[*BREAKS, 1, 2, 2])
    assert (t.lot(), t.engaged(1), "Wound 4+: 1" in t.log) == ("broken", [], True)


def test_a_fighter_that_passes_stands_and_fights():
    t = Hive(killer(), veteran(gap=3)).charge(dice=HOLDS)
    assert (t.lot(), t.engaged(1), t.dice) == ("fine", [0], [])


def test_a_leader_lends_nothing_against_fear_or_terror():
    t = Hive([veteran(), sergeant(at=(5, 24))], prime(gap=7))
    assert rolls(t.charge(0, 2, dice=BREAKS), "Fear") == ["Fear: 7 or less: 4 4"]
    t = Hive([veteran(), sergeant(at=(5, 24))], prime(gap=7))
    assert rolls(t.steps(spread_terror(1), dice=HOLDS), "Terror") == ["Terror: 7 or less: 3 4"]


@pytest.mark.parametrize(
    ("charger", "target", "more", "count"),
    [
        (veteran(), prime(gap=3), {}, 1),
        (prime(), veteran(gap=3), {}, 1),
        (killer(), killer(gap=3), {}, 0),
        (killer(), killer(gap=3, tokens=["down"]), {}, 0),
        (killer(), prime(gap=3), {}, 1),
        (prime(), prime(gap=3), {}, 0),
        (veteran(), killer(gap=3, tokens=["down"]), {}, 0),
        (veteran(), killer(gap=3), off("fear"), 0),
        (killer(), veteran(gap=3), off("fear"), 0),
    ],
)
def test_who_tests_for_fear_in_a_charge(charger, target, more, count):
    assert len(rolls(Hive(charger, target, **more).charge(dice=[1] * 4), "Fear")) == count


@pytest.mark.parametrize(("dice", "lot"), [(HOLDS, "fine"), (BREAKS, "broken")])
def test_terror_is_tested_as_the_creatures_turn_starts(dice, lot):
    assert Hive(prime(), veteran(gap=8)).turn(dice=[*dice, 1, 1]).lot() == lot


def test_terror_is_not_tested_in_the_victims_turn():
    assert not rolls(Hive(veteran(), prime(gap=5)).turn(), "Terror")


@pytest.mark.parametrize(
    ("horror", "victim", "more", "count"),
    [
        (prime(), veteran(gap=8), {}, 1),
        (prime(), veteran(gap=6), {"terrain": [SCREEN]}, 1),
        (prime(), veteran(gap=8.1), {}, 0),
        (prime(), veteran(gap=5, tokens=["broken"]), {}, 0),
        (prime(), killer(gap=5), {}, 0),
        (prime(), killer(gap=5, tokens=["down"]), {}, 0),
        (prime(), prime(gap=5), {}, 0),
        (prime(tokens=["down"]), veteran(gap=5), {}, 0),
        (killer(), veteran(gap=5), {}, 0),
        (prime(), veteran(gap=5), off("fear"), 0),
    ],
)
def test_who_tests_for_terror(horror, victim, more, count):
    assert len(rolls(Hive(horror, victim, **more).steps(spread_terror(0), dice=HOLDS), "Terror")) == count


@pytest.mark.parametrize(
    ("hates", "more", "nerve"),
    [
        (ORKS, {}, 10),
        (("Boy",), {}, 10),
        (("Boss Nob",), {}, 7),
        (ORKS, {"terrain": [SCREEN]}, 7),
        (ORKS, off("hatred"), 7),
    ],
)
def test_the_sight_of_a_hated_enemy_gives_leadership_ten_for_break_tests(hates, more, nerve):
    t = Hive([veteran(hates=hates), veteran(at=(8, 24), tokens=["down"])], boy(), **more)
    assert rolls(t.phase("recovery", dice=[6, 1, 1]), "Break test") == [f"Break test: {nerve} or less: 1 1"]


def test_hatred_steadies_against_fear_and_terror():
    t = Hive(veteran(hates=("Tyranid Prime",)), prime(gap=3)).steps(spread_terror(1), dice=[5, 5]).charge(dice=[5, 5])
    assert (t.lot(0), t.engaged(0)) == ("fine", [1])


def test_hatred_does_not_help_to_rally():
    wall = {"kind": "barricade", "line": [[11, 18], [11, 30]]}
    t = Hive(veteran(hates=ORKS, tokens=["broken", "hidden"]), boy(), [wall])
    assert t.phase("recovery", dice=BREAKS).lot(0) == "broken"


def test_hatred_re_rolls_any_attack_dice_once_both_have_rolled():
    t = Hive(veteran("laspistol", hates=ORKS), boy(gap=0), asks=["free re-roll"]).phase("melee", dice=[5, 2, 3, 4])
    assert "5, 2 against 3, 4" in t.pending.prompt
    assert "Veteran Guardsman scores 6: die 3, WS 3" in t.do("again", "pass", dice=[3, *FAILS]).log


def test_hatred_is_spent_after_the_first_bout():
    t = Hive(veteran(hates=ORKS), boy(gap=0), asks=["free re-roll"]).phase("melee", dice=[5, 3, 3])
    assert t.do("pass", dice=[1]).phase("melee", dice=[5, 3, 3, 1]).pending.kind == "paused"


@pytest.mark.parametrize(
    ("ours", "more"),
    [(veteran(hates=("Boss Nob",)), {}), (veteran(hates=ORKS), off("hatred")), (veteran(hates=ORKS, frenzy=True), {})],
)
def test_no_re_roll_against_others_with_hatred_off_or_in_a_frenzy(ours, more):
    assert Hive(ours, boy(gap=0), asks=["free re-roll"], **more).phase("melee", dice=FAILS).pending.kind == "paused"


@pytest.mark.parametrize(("answer", "asked"), [("again", "paused"), ("pass", "parry")])
def test_hatred_comes_before_parries_and_a_re_rolled_die_cannot_be_parried(answer, asked):
    swordsman = veteran("power-sword", name="Rival", gap=0, without=("combat-blade",))
    t = Hive(veteran(hates=("Rival",)), swordsman, asks=["free re-roll", "parry"]).phase("melee", dice=[4, 2])
    assert t.do(answer, dice=[6, *FAILS]).pending.kind == asked


def victor(*others, terrain=(), switches=None, asks=(), **more):
    """It has just put out an enemy to its east."""
    t = Hive(veteran(**more), [veteran(gap=0), *others], terrain, switches=switches, asks=asks)
    return t.phase("melee", dice=[4] * t.stat(0, "A") + [3, 6, 1, 6])


def rival(x, y=24):
    return veteran(name="Rival", at=(x, y))


def test_hatred_must_follow_up_into_a_hated_enemy():
    t = victor(rival(7.5), veteran(at=(10, 26.9)), hates=("Rival",))
    assert t.options == ["engage:2"]
    with pytest.raises(IllegalAnswer):
        t.do({"path": [[10, 22]]})


def test_hatred_otherwise_follows_up_towards_a_hated_enemy_in_sight():
    t = victor(rival(2), veteran(at=(10, 26.9)), hates=("Rival",))
    assert (t[0].body.x, t.engaged(0), t.pending.kind) == (pytest.approx(8, abs=0.1), [], "paused")


def test_the_player_picks_among_hated_enemies_in_sight():
    t = victor(rival(2), rival(10, 40), hates=("Astra Militarum",), asks=["pick"]).do([3])
    assert t[0].body.y == pytest.approx(26, abs=0.1)


@pytest.mark.parametrize("more", [{"terrain": [SCREEN]}, off("hatred")])
def test_the_follow_up_is_free_with_no_hated_enemy_in_sight(more):
    assert "stay" in victor(rival(20), hates=("Rival",), **more).options


def thrown(t):
    return len(next(line for line in t.log if line.startswith("Boy: ")).split()) - 1


@pytest.mark.parametrize(
    ("ours", "more", "dice"),
    [
        (boy(frenzy=True), {}, 4),
        (boy("slugga", frenzy=True, tokens={"wields": 0}), {}, 5),
        (boy(frenzy=True, tokens=["broken"]), {}, 2),
        (boy(frenzy=True), off("frenzy"), 2),
    ],
)
def test_frenzy_doubles_attacks(ours, more, dice):
    assert thrown(Hive(ours, veteran(gap=0), **more).phase("melee", dice=FAILS * 2)) == dice


@pytest.mark.parametrize(("more", "engaged"), [({}, [2]), (off("frenzy"), [])])
def test_frenzy_charges_the_closest_enemy_unbidden(more, engaged):
    t = Hive(boy(frenzy=True), [veteran(gap=6), veteran(at=(5, 24))], **more).phase("movement").do("end")
    assert t.engaged(0) == engaged


def test_frenzy_may_not_charge_another_or_go_on_overwatch():
    t = Hive(boy("slugga", frenzy=True), [veteran(gap=6), veteran(at=(5, 24))]).phase("movement").do([0])
    assert t.options == ["engage:2", "pass"]


def test_frenzy_moves_freely_with_nobody_to_charge():
    assert Hive(boy(frenzy=True), veteran(gap=12)).move(0, (6, 24))[0].body.x == 6


@pytest.mark.parametrize(("more", "dice", "asked"), [({}, [2, 2, 5], "paused"), (off("frenzy"), [2, 5], "parry")])
def test_frenzy_cannot_parry(more, dice, asked):
    t = Hive(veteran("power-sword", frenzy=True, without=("combat-blade",)), veteran(gap=0), asks=["parry"], **more)
    assert t.phase("melee", dice=dice + FAILS).pending.kind == asked


def test_frenzy_knows_neither_fear_nor_terror():
    t = Hive(veteran(frenzy=True), prime(gap=3)).steps(spread_terror(1)).charge()
    assert t.engaged(0) == [1]


def test_frenzy_must_follow_up_into_an_enemy():
    assert victor(rival(7.5), frenzy=True).options == ["engage:2"]


def test_frenzy_otherwise_follows_up_towards_the_closest_enemy():
    assert victor(rival(10, 40), rival(2), frenzy=True)[0].body.x == pytest.approx(8, abs=0.1)


def test_with_frenzy_off_the_follow_up_is_free():
    assert "stay" in victor(rival(7.5), frenzy=True, **off("frenzy")).options


@pytest.mark.parametrize(("answer", "dice", "attacks"), [("use", HOLDS, 1), ("use", BREAKS, 2), ("pass", [], 2)])
def test_a_leadership_test_calms_frenzy_if_the_player_likes(answer, dice, attacks):
    t = Hive(veteran(frenzy=True), scout(gap=3)).steps(get_up(0)).do(answer, dice=dice)
    assert (t.stat(0, "A"), t.phase("movement").do("end").engaged(0)) == (attacks, [1] * (attacks - 1))


def test_calm_lasts_until_its_next_turn_starts():
    t = Hive(veteran(frenzy=True), scout(gap=20)).turn().do("use", dice=HOLDS).do("end")
    assert (t.state.notes["turn"], t.stat(0, "A")) == ((1,), 1)
    assert (t.do("end").pending.title, t.stat(0, "A")) == ("self-control", 2)


def test_frenzy_does_not_come_back_once_it_has_broken():
    t = Hive([veteran(frenzy=True), veteran(at=(8, 24), tokens=["down"])], boy(), [SCREEN])
    del t.phase("recovery", dice=[6, *BREAKS])[0].tokens["just broken"]
    assert (t.phase("recovery", dice=HOLDS).lot(0), t.stat(0, "A")) == ("fine", 1)
