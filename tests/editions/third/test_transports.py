"""Getting into transports and out of them, firing from them, and being in one that is hit."""

import pytest

from tests.army import Table, boyz, marines
from tests.editions.third.motors import FAR, astartes, hit, ork, places, refused, why_not_fire
from wargame.editions.third.volleys import firing_places, on_the_move
from wargame.table.geometry import gap

BESIDE = {"toward": [10, 20]}


def riding(count=3, name="Rhino", **more):
    return Table([astartes(name, **more), marines(count, aboard=0)], boyz(at=FAR))


def waiting(*others, name="Rhino"):
    return Table([astartes(name), *others], boyz(at=FAR))


def why_not(t, option):
    return next(each.why_not for each in t.pending.options if each.id == option)


def test_troops_get_out_within_two_inches_then_move_and_the_vehicle_drives_off():
    t = riding(1).move(1)
    refused(t, places((1, 10, 22.5 - 2.1 - t[1].body.radius)), 'within 2"')
    t.do(places((1, 10, 22.5 - 1.95 - t[1].body.radius))).move(1, (0, -6)).move(0, (12, 0))
    assert (t[0].body.x, t[1].body.x, "moved" in t[1].tokens) == (22, 10, True)


def test_after_the_vehicle_has_moved_they_get_out_and_go_no_further():
    t = riding().move(0, (12, 0)).move(1, {"toward": [22, 20]})
    assert t.pending.kind == "paused" and all(gap(t[n].body, t[0].body) <= 2.001 for n in (1, 2, 3))


def test_staying_aboard_before_the_move_leaves_them_free_to_get_out_after_it():
    assert riding().move(1, "stay").move(0, (6, 0)).move(1).pending.kind == "disembark"


def test_nobody_gets_out_after_more_than_twelve_inches():
    for inches, kind in ((12, "mover"), (12.1, "paused")):
        assert Table([ork("Wartrukk"), boyz(3, aboard=0)], marines(at=FAR)).move(0, (inches, 0)).pending.kind == kind


@pytest.mark.parametrize(("token", "ready"), [("shaken", True), ("immobile", True), ("stunned", False)])
def test_only_a_stunned_vehicle_keeps_its_passengers_in(token, ready):
    assert (1 in getattr(riding(tokens=[token]).phase("movement").pending, "models", ())) == ready


def test_nobody_assaults_from_inside():
    assert Table([astartes("Rhino"), marines(3, aboard=0)], boyz(gap=2)).phase("assault").pending.kind == "paused"


def test_a_unit_that_moves_to_within_two_inches_may_get_in():
    for answer, outside in (("board 0", False), ("outside", True)):
        t = waiting(marines(2, at=(18, 23))).move(1, (-4, 0))
        assert t.do(answer)[1].on_table == outside


def test_all_of_it_must_be_that_near():
    t = waiting(marines(2, at=[(14, 24), (16, 24)])).move(1)
    assert "board 0" not in t.options and t.do(places((1, 13.5, 24))).pending.kind == "mover"


def test_a_vehicle_that_has_taken_troops_on_moves_twelve_inches_at_most():
    t = Table([ork("Wartrukk"), boyz(gap=1)], marines(at=FAR)).move(1, "board 0").move(0)
    refused(t, (12.1, 0)).do(places((0, 22, 24)))
    assert t[1].body.x == 22 and t.pending.kind == "paused"


def test_a_vehicle_that_moved_first_goes_no_further():
    assert waiting(marines(at=(20, 24))).move(0, (6, 0)).move(1, "board 0").pending.kind == "paused"


def test_a_unit_that_got_out_does_not_get_back_in():
    assert "board 0" not in riding().move(1, BESIDE).move(1).options


def test_a_transport_says_why_it_will_not_take_a_unit():
    ring = [*((x, y) for y in (21.5, 26.5) for x in (8, 10, 12)), (13.3, 23.5)]
    assert "room for 6" in why_not(waiting(marines(7, at=ring), name="Razorback").move(1), "board 0")
    assert "on foot" in why_not(waiting(astartes("Biker", gap=1)).move(1), "board 0")
    assert "Another unit" in why_not(waiting(marines(gap=1), marines(aboard=0)).move(1), "board 0")


def test_a_character_gets_in_with_the_unit_that_is_aboard():
    assert waiting(astartes("Commander", gap=1), marines(2, aboard=0)).move(1, "board 0").left(2) == 3


def test_half_of_the_passengers_fire_or_all_from_an_open_top():
    t, u = riding(6), Table([ork("Wartrukk"), boyz(6, aboard=0)], marines(at=FAR))
    assert (firing_places(t.play, t.rules.units[1]), firing_places(u.play, u.rules.units[1])) == (3, 6)


@pytest.mark.parametrize(("inches", "moving", "fires"), [(0, False, True), (12, True, True), (12.1, True, False)])
def test_passengers_fire_as_the_vehicle_moves(inches, moving, fires):
    t = Table([ork("Wartrukk"), boyz(3, "shoota", aboard=0)], marines(at=FAR)).move(0, (inches, 0))
    assert (on_the_move(t.play, t.rules.units[1]), not why_not_fire(t.play, t.rules.units[1])) == (moving, fires)


def test_passengers_of_a_wreck_are_wounded_on_fours_may_save_and_are_placed_by_their_owner():
    t = riding()
    t.asks = ["bail out"]
    hit(t, "glancing", 6, 4, 4, 3, 3, 2)
    assert (t.pending.kind, t.pending.player) == ("bail out", 0)
    survivors = [each for each in t.do("usual").state.models[1:4] if each.on_table]
    assert len(survivors) == 2 and all(gap(each.body, t[0].body) <= 2.001 for each in survivors)


def test_nobody_survives_annihilation():
    assert hit(riding(), "ordnance", 6).left(1) == 0
