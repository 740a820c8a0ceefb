"""Independent characters on the move: joining units, leaving them, and difficult terrain."""

from tests.army import Table, boyz, marines
from tests.editions.third.motors import FAR, astartes, band, places, refused


def hero(*wargear, **more):
    return astartes("Commander", *wargear, **more)


def test_a_character_that_ends_within_two_inches_may_join():
    for answer, size in (("0", 4), ("alone", 3)):
        t = Table([marines(3), hero(gap=6)], boyz(at=FAR), asks=["join"]).move(3, (-4, 0)).do("end")
        assert (t.pending.kind, set(t.options)) == ("join", {"0", "alone"})
        assert t.do(answer).left(0) == size


def test_from_further_off_he_cannot():
    t = Table([marines(3), hero(gap=2.1)], boyz(at=FAR), asks=["join"]).phase("movement").do("end")
    assert t.pending.kind == "paused"


def test_he_chooses_between_two_units():
    t = Table([marines(), hero(gap=1), marines(gap=4)], boyz(at=FAR), asks=["join"]).phase("movement").do("end")
    assert set(t.options) == {"0", "2", "alone"}


def test_he_joins_neither_a_walker_nor_a_unit_in_close_combat():
    t = Table([astartes("Dreadnought"), hero(gap=1)], boyz(at=FAR), asks=["join"]).phase("movement").do("end")
    assert t.pending.kind == "paused"
    t = Table([marines(), hero(at=(8, 24))], boyz(gap=0), asks=["join"]).phase("movement").do("end")
    assert t.pending.kind == "paused"


def test_in_a_unit_he_keeps_its_coherency():
    t = Table([marines(2), hero(gap=1, joins=0)], boyz(at=FAR)).move(0)
    refused(t, places((2, 17, 24)), "from the rest")


def test_he_leaves_by_moving_alone_and_the_unit_still_has_its_move():
    t = Table([marines(2), hero(gap=1, joins=0)], boyz(at=FAR)).move(0, "alone 2", (6, 0))
    assert (t.left(0), t.left(1), t.pending.models) == (2, 1, (0, 1))
    assert "moved" not in t[0].tokens


def test_he_cannot_leave_a_close_combat():
    t = Table([marines(), hero(at=(7, 24), joins=0)], boyz(gap=0)).move(0)
    assert t.options == ["stay"]


def test_he_gains_nothing_from_the_jump_packs_of_his_unit():
    t = Table([astartes("Assault Marine"), hero(at=(10, 26), joins=0)], boyz(at=FAR)).move(0)
    refused(t, (7, 0), 'may move 6"').do(places((0, 18, 24), (1, 16, 26)))


def test_alone_he_may_roll_again_for_difficult_terrain():
    t = Table(hero(), boyz(at=FAR), [band(5, 30)], asks=["free re-roll"]).move(0, (6, 0), dice=[5, 1])
    assert t.do("again", dice=[2, 3])[0].body.x == 13


def test_his_unit_may_not():
    t = Table([marines(), hero(at=(10, 26), joins=0)], boyz(at=FAR), [band(5, 30)]).move(0, (6, 0), dice=[1, 1])
    assert (t[1].body.x, t.dice) == (11, [])


def test_on_a_bike_he_rolls_a_crash_again():
    assert Table(hero("bike"), boyz(at=FAR), [band(5, 30)]).move(0, (12, 0), dice=[1, 2]).alive(0)
