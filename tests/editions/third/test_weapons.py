"""The weapon tables, and how each type of weapon fires."""

import pytest

from tests.army import Table, boyz, guardsmen, marines, model, squad
from wargame.editions.third.words import Token
from wargame.files.library import library

MOVED = {Token.MOVED: 300}
FIGURES = """
bolt-pistol 12 4 5 pistol 1
boltgun 24 4 5 rapid_fire 1
storm-bolter 24 4 5 assault 2
heavy-bolter 36 5 4 heavy 3
autopistol 12 3 - pistol 1
autogun 24 3 - rapid_fire 1
shotgun 12 3 - assault 2
assault-cannon 24 6 4 heavy 3 jams
autocannon 48 7 4 heavy 2
laspistol 12 3 - pistol 1
lasgun 24 3 - rapid_fire 1
multilaser 36 6 6 heavy 3
lascannon 48 9 2 heavy 1
flamer 0 4 5 assault 1 flame
heavy-flamer 0 5 4 assault 1 flame
meltagun 12 8 1 assault 1 melta
multi-melta 24 8 1 heavy 1 melta
sniper-rifle 36 0 6 heavy 1 sniper
rippa-gun 12 4 6 assault 2
missile-launcher 48 8 3 heavy 1 / 48 4 6 heavy 1 blast
grenade-launcher 24 6 4 assault 1 / 24 3 6 assault 1 blast
mortar 48 4 6 heavy 1 blast guess
plasma-pistol 12 7 2 pistol 1 gets-hot
plasma-gun 24 7 2 rapid_fire 1 gets-hot
plasma-cannon 36 7 2 heavy 1 blast gets-hot
gretchin-blasta 12 3 - assault 1
slugga 12 4 6 pistol 1
shoota 24 4 6 rapid_fire 1
big-shoota 36 5 5 assault 3
rokkit-launcha 24 8 3 assault 1
battle-cannon 72 8 3 ordnance 1 large_blast
demolisher-cannon 24 10 2 ordnance 1 large_blast
griffon-mortar 12-48 6 4 ordnance 1 large_blast guess
earthshaker 120 9 3 ordnance 1 large_blast
whirlwind-launcher 48 5 4 ordnance 1 large_blast guess
"""
WEAPONS = dict(row.split(" ", 1) for row in FIGURES.strip().splitlines())


def figures(p):
    reach = f"{p.least:g}-{p.range:g}" if p.least else f"{p.range:g}"
    words = [reach, str(p.S), str(p.AP or "-"), p.type.value, str(p.shots), p.template, p.guess and "guess", *p.rules]
    return " ".join(word.replace(" ", "_") for word in words if word)


def armed(weapon, count=1, **more):
    return marines(count, weapon, without=("boltgun",), **more)


def shots(t, target=1, mode="best"):
    if t.phase("shooting").pending.kind == "paused":
        return 0
    t.shoot(target, dice=[2] * 12, mode=mode)
    return sum(len(dice) for _, dice in t.rolls("to hit"))


@pytest.mark.parametrize("faction", ["space-marines", "imperial-guard", "orks"])
def test_the_weapon_tables(faction):
    wargear = library("40k-third").factions[faction].wargear
    found = {key: " / ".join(map(figures, item.profiles)) for key, item in wargear.items() if key in WEAPONS}
    assert len(found) > 10
    assert found == {key: WEAPONS[key] for key in found}


@pytest.mark.parametrize(
    ("weapon", "gap", "still", "moving"),
    [
        ("boltgun", 12, 2, 1),
        ("boltgun", 12.1, 1, 0),
        ("boltgun", 24, 1, 0),
        ("bolt-pistol", 12, 2, 1),
        ("bolt-pistol", 12.1, 0, 0),
        ("storm-bolter", 5, 2, 2),
        ("storm-bolter", 24, 2, 2),
        ("heavy-bolter", 5, 3, 0),
        ("heavy-bolter", 36, 3, 0),
    ],
)
def test_the_shots_of_each_type(weapon, gap, still, moving):
    assert shots(Table(armed(weapon), boyz(gap=gap))) == still
    assert shots(Table(armed(weapon, tokens=MOVED), boyz(gap=gap))) == moving


def test_the_whole_unit_has_moved_if_one_model_has():
    t = Table(squad("space-marines", "Space Marine", model("Space Marine", "lascannon", without=("boltgun",))), boyz())
    t[0].tokens |= MOVED
    assert shots(t, 2) == 1


@pytest.mark.parametrize(
    ("weapon", "tokens", "braced"),
    [("boltgun", {}, True), ("heavy-bolter", {}, True), ("boltgun", MOVED, False), ("bolt-pistol", {}, False)],
)
def test_standing_still_to_fire_heavy_or_rapid_fire_weapons_rules_out_an_assault(weapon, tokens, braced):
    t = Table(armed(weapon, tokens=tokens), boyz(gap=5))
    shots(t)
    assert (t.phase("assault").pending.kind == "paused") == braced


def test_a_unit_that_stood_still_may_fire_as_if_it_had_moved_and_then_assault():
    t = Table(marines(), boyz(gap=5))
    assert shots(t, mode="light") == 1
    assert t.phase("assault").pending.kind != "paused"


def test_a_bike_fires_its_own_guns_as_if_it_stood_still():
    assert shots(Table(squad("space-marines", "Biker", tokens=MOVED), marines(gap=20))) == 1


def test_the_guns_of_a_moving_vehicle_fire_to_full_effect():
    assert shots(Table(squad("space-marines", "Land Speeder", tokens=MOVED), boyz(gap=30))) == 3


def test_passengers_have_moved_if_their_transport_has():
    t = Table([squad("space-marines", "Rhino", tokens=MOVED), marines(2, aboard=0)], boyz(gap=8))
    assert t.shoot(3, dice=[1], shooter=1).rolls("to hit") == [("Boltgun: to hit 3+", (1,))]


def test_frag_or_krak_is_chosen_before_rolling():
    t = Table(armed("missile-launcher"), boyz(10)).shoot(1, mode="choose")
    labels = {option.label: option.id for option in t.pending.options}
    assert set(labels) == {"Missile launcher (frag)", "Missile launcher (krak)", "Hold fire"}
    assert t.do(labels["Missile launcher (krak)"], dice=[3, 2]).left(1) == 9


def test_like_models_may_choose_differently():
    t = Table(armed("missile-launcher", 2), boyz(10)).shoot(2, mode="choose").do("each", "0", "1", dice=[1, 1])
    assert len(t.rolls("to hit")) == 2


def test_holding_every_weapon_leaves_the_unit_free_to_assault():
    t = Table(armed("plasma-gun"), boyz(gap=5)).shoot(1, mode="choose").do("hold")
    assert not t[0].tokens.keys() & {Token.FIRED, Token.BRACED}


def test_a_vehicle_may_keep_its_one_missile_and_fire_the_rest():
    tank = squad("space-marines", model("Predator Annihilator", "hunter-killer-missile @ hull"))
    t = Table(tank, squad("orks", "Wartrukk", points=200)).shoot(1, mode="choose")
    assert "Twin-linked lascannon" in [option.label for option in t.pending.options]


def test_a_second_miss_of_a_linked_weapon_stands():
    t = Table(armed("lascannon + twin-linked"), boyz()).shoot(1, dice=[1, 1])
    assert (t.alive(1), t.dice) == (True, [])


def test_each_master_crafted_weapon_has_its_own_re_roll():
    t = Table(armed("boltgun + master-crafted", 2), boyz(gap=15)).shoot(2, dice=[1, 1, 1, 1])
    assert len(t.rolls("Re-roll")) == 2


def test_two_ones_do_not_jam_an_assault_cannon():
    t = Table(armed("assault-cannon"), boyz()).shoot(1, dice=[1, 1, 2])
    assert t.phase("shooting").pending.kind == "shooter"


@pytest.mark.parametrize(("save", "alive"), [(3, True), (2, False)])
def test_an_overheating_weapon_allows_an_armour_save(save, alive):
    assert Table(armed("plasma-gun"), boyz(gap=15)).shoot(1, dice=[1, save]).alive(0) == alive


def test_a_plasma_gun_that_kills_its_firer_still_lands_its_other_shot():
    t = Table(armed("plasma-gun"), boyz()).shoot(1, dice=[1, 6, 6, 1])
    assert (t.alive(0), t.alive(1)) == (False, False)


def test_plasma_weapons_on_vehicles_do_not_overheat():
    walker = squad("space-marines", model("Dreadnought", "plasma-cannon", without=("storm-bolter",)))
    assert Table(walker, boyz()).shoot(1, dice=[1]).rolls("Save") == []


@pytest.mark.parametrize(
    ("weapon", "gap", "dice"),
    [("meltagun", 6, 2), ("meltagun", 6.1, 1), ("multi-melta", 12, 2), ("multi-melta", 13, 1)],
)
def test_a_melta_weapon_has_an_extra_die_at_half_range(weapon, gap, dice):
    t = Table(armed(weapon), squad("imperial-guard", "Leman Russ", gap=gap)).shoot(1, dice=[3, 1, 1])
    assert t.rolls("penetration")[0][1] == (1,) * dice


def test_a_sniper_cannot_harm_armour():
    t = Table(guardsmen(1, "sniper-rifle", without=("lasgun",)), squad("orks", "Wartrukk")).shoot(1, dice=[2])
    assert "cannot harm" in t.log[-1]


def test_a_sniper_pins_only_by_causing_a_casualty():
    t = Table(squad("imperial-guard", "Ratling"), squad("imperial-guard", model("Ogryn", count=3)))
    assert t.shoot(1, dice=[2, 4, 1]).rolls("Pinning") == []
