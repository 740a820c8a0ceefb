"""Armour, the damage tables cell by cell, and what turns a penetrating hit into a glancing one."""

import pytest

from tests.army import Table, boyz, guardsmen, marines
from tests.editions.third.motors import FAR, astartes, guard, hit, next_turn, ork, results
from wargame.editions.third.armour import FACINGS, facing_to
from wargame.editions.third.volleys import usable
from wargame.files.library import library
from wargame.table.battlefield import Barricade

SHAKEN, STUNNED, IMMOBILE, WRECK = {"shaken"}, {"shaken", "stunned"}, {"immobile"}, {"wreck"}
CELLS = {
    "Shaken": (SHAKEN, []),
    "Stunned": (STUNNED, []),
    "Immobilised": (IMMOBILE, []),
    "Armament destroyed": (set(), []),
    "Destroyed": (WRECK, []),
    "Destroyed, and thrown aside": (WRECK, [6]),
    "Explodes": (WRECK, [1]),
    "Annihilated": (WRECK, []),
}
SH, ST, IM, AR, DE, SL, EX, AN = CELLS
TABLES = {
    "glancing": (SH, SH, ST, IM, AR, DE),
    "penetrating": (ST, IM, AR, DE, SL, EX),
    "ordnance": (ST, IM, AR, SL, EX, AN),
}
ARMOUR = {
    "Land Raider": (14, 14, 14),
    "Leman Russ": (14, 12, 10),
    "Chimera": (12, 10, 10),
    "Rhino": (11, 11, 10),
    "Predator Destructor": (13, 11, 10),
    "Predator Annihilator": (13, 11, 10),
    "Land Speeder": (10, 10, 10),
    "Dreadnought": (12, 12, 10),
    "Warbuggy": (10, 10, 10),
    "Wartrak": (10, 10, 10),
}


def lone(*ours, **more):
    return Table(list(ours or [astartes("Rhino")]), boyz(at=FAR), **more)


def lascannon(target, dice, terrain=(), at=(30, 24)):
    """A hit from the east, where the target faces. The first die given is for penetration."""
    t = Table(target, marines(1, "lascannon", without=["boltgun"], at=at), terrain)
    return t.shoot(0, [6, *dice], shooter=len(t.state.models) - 1)


@pytest.mark.parametrize("name", ARMOUR)
def test_the_armour_table_against_the_data(name):
    kinds = [kind for _, faction in library("40k-third").factions.items() for kind in faction.models]
    assert {kind.armour for kind in kinds if kind.name in (name, f"Looted {name}")} == {ARMOUR[name]}


@pytest.mark.parametrize("face", range(1, 7))
@pytest.mark.parametrize("how", TABLES)
@pytest.mark.parametrize("plus", [0, 1], ids=["closed", "open-topped"])
def test_each_cell(plus, how, face):
    vehicle, cell = ("Basilisk" if plus else "Leman Russ"), TABLES[how][min(face + plus, 6) - 1]
    t = hit(lone(guard(vehicle)), how, face, *CELLS[cell][1])
    assert f"{vehicle}: {cell.lower()}." in t.log
    assert (results(t), t[0].on_table, t.dice) == (CELLS[cell][0], cell != AN, [])


@pytest.mark.parametrize(("die", "roll"), [(3, None), (4, "glancing hit"), (5, "penetrating hit")])
def test_less_than_the_armour_bounces_equal_glances_and_more_penetrates(die, roll):
    t = lascannon(astartes("Predator Destructor"), [die, 1])
    assert [label.lower() for label, _ in t.rolls("ing hit")] == [roll] * bool(roll)


@pytest.mark.parametrize(
    ("point", "facing"),
    [((20, 24), "front"), ((20, 30), "front"), ((20, 31), "side"), ((0, 17), "side"), ((0, 18), "rear")],
)
def test_the_diagonals_of_the_hull_divide_the_facings(point, facing):
    assert FACINGS[facing_to(lone()[0], (*point, 0))] == facing


@pytest.mark.parametrize(("at", "die"), [((30, 24), 5), ((10, 40), 3), ((2, 24), 1)])
def test_the_armour_that_faces_the_shot_is_used(at, die):
    assert lascannon(guard("Leman Russ"), [die, 1], at=at).rolls("glancing")


def test_a_shaken_vehicle_moves_but_does_not_shoot():
    t = hit(lone(), "glancing", 1)
    assert not usable(t.play, t[0]) and next_turn(t).pending.kind == "mover"


def test_stuns_do_not_add_up():
    t = hit(hit(lone(), "penetrating", 1), "penetrating", 1)
    assert t[0].tokens["stunned"] == t[0].tokens["shaken"] == 3


def test_the_attacker_picks_the_weapon_that_is_lost():
    t = hit(lone(astartes("Land Raider"), asks=["armament"]), "glancing", 5)
    assert (t.pending.player, len(t.options)) == (1, 3)
    t.do(t.options[-1])
    assert [arms.item for arms in usable(t.play, t[0])] == ["lascannon"] * 2


def test_an_immobilised_skimmer_is_destroyed():
    assert results(hit(lone(astartes("Land Speeder")), "glancing", 4)) == WRECK


def test_a_slewed_wreck_goes_a_die_of_inches_and_troops_leap_aside():
    t = hit(lone(astartes("Rhino"), marines(at=(14, 24))), "penetrating", 5, 1, 1, 4)
    assert t[0].body.x == 14 and t.alive(1) and t[0].body.beyond(*t[1].body.point[:2]) >= t[1].body.radius - 0.001


def test_an_explosion_wounds_troops_near_the_hull_on_fours_and_spares_vehicles():
    near = [astartes("Rhino"), marines(2, gap=2, spacing=0), marines(gap=4.5), astartes("Rhino", at=(10, 20))]
    t = hit(lone(*near), "penetrating", 6, 3, 4, 3, 2)
    assert (t.left(1), t.left(2), results(t, 4), t.dice) == (1, 1, set(), [])


def test_annihilation_reaches_six_inches():
    t = hit(lone(guard("Chimera"), guardsmen(gap=5.9), guardsmen(gap=7.5)), "ordnance", 6, 4, 1)
    assert (t.alive(1), t.alive(2), t.dice) == (False, True, [])


def test_a_template_hits_an_open_topped_vehicle_twice():
    t = Table(ork("Warbuggy"), marines(1, "flamer", without=["boltgun"], gap=2)).shoot(0, [6, 1, 1, 1], shooter=1)
    assert len(t.rolls("penetration")[0][1]) == 2


@pytest.mark.parametrize(("moved", "roll"), [(600, "penetrating"), (601, "glancing")])
def test_a_skimmer_that_moved_over_six_inches_is_only_glanced(moved, roll):
    assert lascannon(astartes("Land Speeder", tokens={"moved": moved}), [6, 1]).rolls(roll + " hit")


def test_a_vehicle_behind_cover_is_hull_down():
    wall = Barricade(kind="barricade", line=((13, 20), (13, 28)))
    assert lascannon(astartes("Rhino"), [6, 1], [wall]).rolls("glancing hit")
    assert lascannon(astartes("Rhino"), [6, 1], [wall], at=(2, 24)).rolls("penetrating hit")


def test_smoke_is_fired_once_instead_of_the_guns_whatever_the_speed():
    t = Table(astartes("Rhino", "smoke-launchers"), boyz(at=(35, 24))).move(0, (12, 0)).aim().do("smoke")
    assert (t.pending.kind, t[0].tokens["smoke"]) == ("paused", 2)
    t = Table(astartes("Rhino", "smoke-launchers", tokens=["smoke spent"]), boyz()).aim()
    assert "smoke" not in t.options


def test_a_pair_of_close_combat_weapons_is_lost_one_at_a_time():
    t = hit(hit(lone(ork("Ork Dreadnought")), "glancing", 5), "glancing", 5)
    assert {"lost 0", "lost 1"} <= t[0].tokens.keys()
