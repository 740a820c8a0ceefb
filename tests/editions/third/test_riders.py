"""How jump packs, cavalry and bikes move."""

import pytest

from tests.army import Table, boyz
from tests.editions.third.motors import FAR, astartes, band, guard, refused

JUMPERS, HORSES, BIKES = astartes("Assault Marine", count=2), guard("Rough Rider", count=2), astartes("Biker", count=2)
RIDERS = pytest.mark.parametrize(("unit", "inches"), [(JUMPERS, 12), (HORSES, 6), (BIKES, 12)])


@RIDERS
def test_how_far_they_move(unit, inches):
    t = refused(Table(unit, boyz(at=FAR)).move(0), (inches + 0.1, 0))
    assert Table(unit, boyz(at=FAR)).move(0, (inches, 0))[0].body.x == t[0].body.x + inches


@pytest.mark.parametrize(("unit", "inches"), [(JUMPERS, 6), (HORSES, 12), (BIKES, 6)])
def test_how_far_they_assault(unit, inches):
    assert Table(unit, boyz(gap=inches)).phase("assault").pending.kind == "charger"
    assert Table(unit, boyz(gap=inches + 0.1)).phase("assault").pending.kind == "paused"


@RIDERS
@pytest.mark.parametrize("ground", [(14, 30), (5, 11)], ids=["into", "out of"])
def test_difficult_terrain_does_not_slow_them_but_a_one_kills_without_a_save(unit, inches, ground):
    t = Table(unit, boyz(at=FAR), [band(*ground)]).move(0, (inches, 0), dice=[1, 2])
    assert (t.alive(0), t.alive(1), t[1].body.x, t.dice) == (False, True, 10 + inches, [])


@pytest.mark.parametrize("unit", [HORSES, BIKES])
def test_riders_test_for_what_they_pass_through(unit):
    assert Table(unit, boyz(at=FAR), [band(12.5, 13)]).move(0, (6, 0), dice=[1, 1]).left(0) == 0


@pytest.mark.parametrize("kind", ["difficult", "impassable"])
def test_jump_packs_fly_over_terrain_and_the_enemy(kind):
    t = Table(JUMPERS, boyz(5, at=(18, 21), spacing=0), [band(12, 15, kind)]).move(0, (12, 0))
    assert t[0].body.x == 22


def test_jump_packs_do_not_land_in_impassable_ground():
    refused(Table(JUMPERS, boyz(at=FAR), [band(12, 30, "impassable")]).move(0), (8, 0), "inside")


def test_only_the_models_that_meet_the_terrain_test():
    t = Table(JUMPERS, boyz(at=FAR), [band(14, 30, south=24.5)]).move(0, (8, 0), dice=[2])
    assert (t.left(0), t.dice) == (2, [])


def test_standing_in_difficult_terrain_needs_no_test():
    assert Table(BIKES, boyz(at=FAR), [band(5, 30)]).move(0, "stay").left(0) == 2
