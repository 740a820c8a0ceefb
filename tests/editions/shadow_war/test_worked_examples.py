"""The examples that the rulebook works through. Its 7+ to Hit example is corrected: a shoota has +1 at 12"."""

from tests.hive import Hive, boy, scout, veteran


def test_a_scout_is_aware_of_unseen_enemies_within_eight_inches():
    def can_charge(gap):
        wall = {"kind": "wall", "line": [[14, 23], [14, 25]], "height": 4}
        t = Hive(scout(), boy(gap=gap), [wall]).phase("movement")
        return t.pending.kind == "opening" and "engage:1" in t.do([0]).options

    assert (can_charge(8), can_charge(8.1)) == (True, False)


def test_scout_armour_turns_a_laspistol_on_a_five():
    t = Hive(veteran("laspistol"), scout()).shoot("laspistol", dice=[4, 5, 5])
    assert (t.log[-2], t.lot()) == ("Save 4+: 5", "pinned")


def test_a_charging_veteran_beats_a_boy_by_eight_to_seven():
    t = Hive(veteran(), boy(gap=3)).charge().phase("melee", dice=[4, 2, 3, 1])
    assert [line.partition(":")[0] for line in t.log[-5:-2]] == [
        "Veteran Guardsman scores 8",
        "Boy scores 7",
        "Veteran Guardsman wins, with 1 hit",
    ]


def test_a_boy_shoots_at_partial_cover_twelve_inches_away():
    """The example's 7+ holds for a slugga, which does have -1 at that range."""

    def position(weapon):
        return Hive(boy(weapon), scout(gap=12), [{"kind": "wall", "line": [[22.2, 20], [22.2, 28]], "height": 0.5}])

    assert position("shoota").aim().needs("shoota")["Hit"] == "5+"
    assert position("slugga").shoot("slugga", dice=[6, 4, 1, 3, 3]).lot() == "pinned"
    assert position("slugga").shoot("slugga", dice=[6, 3, 3, 3]).lot() == "fine"
