"""Saves, cover, and who falls."""

import pytest

from tests.army import Table, boyz, guardsmen, marines, model, squad
from wargame.editions.third.words import Token


def armed(weapon, count=1, **more):
    return marines(count, weapon, without=("boltgun",), **more)


def area(kind, south=44):
    return {"kind": kind, "outline": [[24, 10], [30, 10], [30, south], [24, south]]}


def save_of(weapon, target, terrain=()):
    """What the target needs against the weapon at 15 inches."""
    target.gap = 15
    t = Table(armed(weapon), target, terrain).shoot(1, dice=[6] * 12)
    return next((label[-2:] for label, _ in t.rolls("Save")), None)


def nobz(count):
    return squad("orks", model("Nob", count=count), gap=15)


@pytest.mark.parametrize(
    ("weapon", "faction", "name", "save"),
    [
        ("boltgun", "orks", "Ork Boy", None),
        ("boltgun", "imperial-guard", "Guardsman", None),
        ("boltgun", "space-marines", "Scout", "4+"),
        ("heavy-bolter", "space-marines", "Scout", None),
        ("heavy-bolter", "space-marines", "Space Marine", "3+"),
        ("heavy-bolter", "space-marines", "Terminator", "2+"),
        ("lascannon", "space-marines", "Attack Bike", None),
        ("lascannon", "space-marines", "Chaplain", "4+"),
        ("boltgun", "space-marines", "Chaplain", "3+"),
        ("sniper-rifle", "imperial-guard", "Guardsman", "5+"),
    ],
)
def test_armour_saves_in_full_or_not_at_all(weapon, faction, name, save):
    assert save_of(weapon, squad(faction, name)) == save


def test_a_model_has_only_one_save():
    t = Table(marines(), squad("space-marines", "Chaplain", gap=15), [area("ruin")]).shoot(1, dice=[6, 6, 1])
    assert (t[1].wounds, len(t.rolls("Save"))) == (1, 1)


@pytest.mark.parametrize(
    ("kind", "save"), [("crops", "6+"), ("rubble", "5+"), ("ruin", "5+"), ("wood", "5+"), ("trench", "4+")]
)
def test_no_weapon_pierces_cover(kind, save):
    assert save_of("lascannon", boyz(), [area(kind)]) == save


@pytest.mark.parametrize(("x", "save"), [(25.3, "5+"), (20, None), (27.2, None)], ids=["against", "far off", "behind"])
def test_a_wall_covers_only_those_against_its_far_side(x, save):
    wall = {"kind": "barricade", "line": [[x, 10], [x, 40]], "thickness": 0.2}
    assert save_of("boltgun", boyz(), [wall]) == save


@pytest.mark.parametrize(
    ("name", "tokens", "save"), [("Rough Rider", (), "5+"), ("Rough Rider", (Token.MOVED,), None), ("Biker", (), None)]
)
def test_bikes_and_moving_cavalry_have_no_cover(name, tokens, save):
    faction = "space-marines" if name == "Biker" else "imperial-guard"
    assert save_of("lascannon", squad(faction, name, tokens=tokens), [area("ruin")]) == save


def test_those_in_the_open_fall_before_those_in_cover():
    t = Table(marines(2), boyz(5, gap=15), [area("rubble", 29.6)]).shoot(2, dice=[6, 6, 6, 6, 5])
    assert ([t.alive(n) for n in range(2, 7)], t.rolls("Save")) == ([True] * 4 + [False], [("Save 5+", (5,))])


def test_the_owner_chooses_the_casualties():
    t = Table(marines(2), boyz(10, gap=15), asks=("casualties",)).shoot(2, dice=[6] * 4)
    assert (t.pending.player, len(t.pending.models), t.pending.least) == (1, 10, 2)
    t.do([2, 11])
    assert [n for n in range(2, 12) if not t.alive(n)] == [2, 11]


def test_by_default_the_leader_and_the_dearer_weapons_are_kept():
    t = Table(marines(2), squad("imperial-guard", model("Guardsman", count=2), "Sergeant", gap=15))
    assert t.shoot(2, dice=[6, 6, 6, 6, 1, 1]).alive(4)


def test_wounds_beyond_the_last_model_are_lost():
    assert Table(marines(3), boyz(gap=15)).shoot(3, dice=[6] * 6).left(1) == 0


def test_where_saves_differ_the_owner_says_who_is_hit():
    mixed = squad("space-marines", model("Scout", count=4), "Terminator", gap=15)
    t = Table(marines(), mixed, asks=("saves",)).shoot(1, dice=[6, 6])
    assert [option.text for option in t.pending.options] in (["Save: 2+.", "Save: 4+."], ["Save: 4+.", "Save: 2+."])


def test_the_best_armour_cannot_take_every_wound():
    mixed = squad("space-marines", "Terminator", model("Scout", count=4), gap=15)
    t = Table(marines(3), mixed, asks=("saves",)).shoot(3, dice=[6] * 6)
    t.do(next(option.id for option in t.pending.options if "2+" in option.text), dice=[6] * 3)
    assert t.rolls("Save") == [("Save 2+", (6,)), ("Save 4+", (6, 6))]


def test_where_toughness_differs_everyone_is_hit_once_before_anyone_twice():
    t = Table(marines(4), squad("orks", "Slaver", model("Gretchin", count=2), gap=15)).shoot(4, dice=[6] * 4 + [1] * 4)
    assert t.rolls("To wound") == [("To wound 2+", (1, 1, 1)), ("To wound 4+", (1,))]


def test_a_bike_adds_to_toughness():
    t = Table(marines(), squad("space-marines", "Biker", gap=15)).shoot(1, dice=[6, 4])
    assert t.rolls("To wound") == [("To wound 5+", (4,))]


@pytest.mark.parametrize(("weapon", "wounds"), [("plasma-gun", 1), ("multi-melta", 0)])
def test_double_toughness_kills_outright(weapon, wounds):
    assert Table(armed(weapon), nobz(1)).shoot(1, dice=[6, 6])[1].wounds == wounds


def test_a_save_stops_a_hit_that_would_kill_outright():
    assert Table(armed("lascannon"), nobz(1), [area("ruin")]).shoot(1, dice=[6, 6, 5])[1].wounds == 2


def test_a_wound_that_is_carried_over_cannot_be_spread():
    t = Table(marines(), nobz(5), asks=("casualties",))
    t[3].wounds = 1
    assert not t.shoot(1, dice=[6, 6]).alive(3)


def test_own_losses_to_overheating_count_towards_a_morale_check():
    t = Table(guardsmen(2, "plasma-gun", without=("lasgun",)), marines(gap=15)).shoot(2, dice=[1, 2, 1, 1, 1])
    assert t.rolls("Morale")
