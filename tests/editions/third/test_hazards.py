"""Each rule of the generators' entries, as their files give it, played with it and without it."""

import pytest

from tests.army import Table, guardsmen, marines, squad
from wargame.editions.third import turns
from wargame.editions.third.going import difficulty_ahead
from wargame.editions.third.words import Token
from wargame.errors import DataError, IllegalAnswer
from wargame.files.library import library
from wargame.schema import parse
from wargame.table.battlefield import Battlefield
from wargame.table.terrain import terrain_of

PIECES = {
    piece.get("name", piece.get("kind")): piece
    for _, generator in library("40k-third").generators.items()
    for entry in generator.entries
    for piece in (feature.piece for feature in entry.features)
}
AHEAD, AROUND, ASIDE = (13, 18, 17, 30), (5, 18, 20, 30), (13, 29, 14, 30)
FAR_OFF = {"at": (60, 24)}


def ground(name, box=AHEAD):
    west, north, east, south = box
    if PIECES[name]["kind"] in ("wall", "fence", "pipe"):
        return PIECES[name] | {"line": [(west, north), (west, south)]}
    if PIECES[name]["kind"] == "crater":
        return PIECES[name] | {"at": (15, 24)}
    return PIECES[name] | {"outline": [(west, north), (east, north), (east, south), (west, south)]}


def rhino(**more):
    return squad("space-marines", "Rhino", **more)


def both(ours, name, box=AHEAD, lacking="hazards"):
    """The position with the piece, and with the piece less one key."""
    piece = ground(name, box)
    bare = {key: value for key, value in piece.items() if key != lacking}
    return [Table(ours, guardsmen(**FAR_OFF), [each]) for each in (piece, bare)]


def plain(ours):
    return Table(ours, guardsmen(**FAR_OFF))


def end_turn(t, dice=()):
    return t.steps(turns.end_turn(), dice=dice)


@pytest.mark.parametrize(
    ("name", "dice"),
    {
        "ash dune": 3, "steep hill": 3, "glacier": 3, "irrigation canal": 3, "sludge bed": 2, "sludge stream": 2,
        "rocks": 2, "crop field": 2, "shallow river": 2, "drifted hill": 2, "crumble rock": 2, "jungle": 2,
        "plantation": 2, "stone wall": 2, "fence": 2, "ditch": 2, "great crater": 2, "deep river": 1, "lake": 1,
        "detritus": 0, "frozen lake": 0, "crater": 0, "stream": 0, "hill": 0,
    }.items(),
)  # fmt: skip
def test_troops_roll_the_grounds_own_number_of_dice(name, dice):
    t = Table(marines(), guardsmen(**FAR_OFF), [ground(name)]).move(0, (5, 0), dice=[6] * dice)
    assert t.rolls("difficult") == [("Difficult terrain: the highest", (6,) * dice)] * bool(dice)
    assert not plain(marines()).move(0, (5, 0)).rolls("difficult")


def test_ground_that_is_crossed_in_one_stride_sets_the_dice():
    t = Table(marines(), guardsmen(**FAR_OFF), [ground("deep river", (12, 0, 13, 48))]).move(0, (5, 0), dice=[6])
    assert t[0].body.x == 15


@pytest.mark.parametrize(("name", "tested"), [("sludge bed", False), ("detritus", True), ("frozen lake", True)])
def test_some_ground_troubles_vehicles_and_not_troops_or_the_reverse(name, tested):
    t = Table(rhino(), guardsmen(**FAR_OFF), [ground(name)]).move(0, (5, 0), dice=[1])
    assert (Token.IMMOBILE in t[0].tokens) == tested


@pytest.mark.parametrize("name", ["deep river", "lake", "boulders"])
def test_no_vehicle_enters_ground_that_is_for_legs_only(name):
    barred, free = both(rhino(), name, (13, 0, 17, 48), "going")
    for far in (5, 11):
        with pytest.raises(IllegalAnswer):
            drive(barred, far)
    assert free.move(0, (11, 0), dice=[6])[0].body.x == 21


def drive(t, far):
    if t.pending.kind == "paused":
        t.move(0)
    return t.do({"places": [[0, t[0].body.x + far, t[0].body.y, 0]]})


@pytest.mark.parametrize("name", ["deep river", "toxic river"])
def test_a_skimmer_crosses_but_cannot_stop(name):
    t = Table(squad("space-marines", "Land Speeder"), guardsmen(**FAR_OFF), [ground(name, (13, 0, 17, 48))])
    with pytest.raises(IllegalAnswer):
        drive(t, 5)
    assert drive(t, 11)[0].body.x == 21


def test_chemicals_hit_each_model_that_rolls_a_one():
    foul, clean = both(guardsmen(3), "chem wastes")
    assert foul.move(0, (5, 0), dice=[1, 2, 1, 3, 2, 4]).left(0) == 2
    assert clean.move(0, (5, 0)).left(0) == 3


@pytest.mark.parametrize(("name", "dice"), [("chem wastes", [1]), ("boiling mud", []), ("tar pit", [])])
def test_a_vehicle_sticks_at_the_edge(name, dice):
    foul, clean = both(rhino(), name)
    assert Token.IMMOBILE in foul.move(0, (11, 0), dice=dice)[0].tokens
    assert foul[0].body.x < 12
    assert Token.IMMOBILE not in clean.move(0, (11, 0), dice=[6])[0].tokens


@pytest.mark.parametrize(("name", "distance"), [("hidden crevasse", [6, 6]), ("marsh", [6])])
def test_a_one_is_lost_without_a_save(name, distance):
    foul, clean = both(marines(2), name)
    foul.move(0, (5, 0), dice=[*distance, 2, 1])
    assert (foul.alive(0), foul.alive(1)) == (True, False)
    assert clean.move(0, (5, 0), dice=distance).left(0) == 2


def test_the_move_warns_of_a_hazard_on_the_way():
    for t, warning in zip(both(marines(), "chem wastes"), ("hazard: chem wastes", ""), strict=True):
        march = t.move(0).pending.march
        assert difficulty_ahead(t.play, march, march.check({0: t[0].body.at((15, 24, 0))})) == warning


def test_a_marsh_tests_only_those_that_enter():
    t, _ = both(marines(), "marsh", AROUND)
    assert not t.move(0, (2, 0), dice=[6]).rolls("marsh")


def test_a_charge_braves_a_hazard_too():
    t = Table(marines(), guardsmen(gap=5), [ground("hidden crevasse", (12, 0, 13, 48))])
    assert not t.charge(0, 1, dice=[6, 6, 1]).alive(0)


def test_a_stranded_vehicle_falls_through_the_ice_with_its_passengers():
    army = [rhino(tokens=(Token.IMMOBILE,)), marines(2, aboard=0), marines(at=(30, 40))]
    thin, thick = both(army, "frozen lake", AROUND)
    thin.turn(dice=[1])
    assert (thin[0].on_table, thin.left(1)) == (False, 0)
    assert thick.turn().alive(0)
    assert both(army, "frozen lake", AROUND)[0].turn(dice=[2]).alive(0)
    assert both(rhino(), "frozen lake", AROUND)[0].turn().alive(0)


def test_mud_broils_those_that_end_a_move_in_it_once_a_turn():
    hot, cold = both(marines(2), "boiling mud")
    assert hot.move(0, (5, 0), dice=[6, 3, 2]).left(0) == 1
    assert len(end_turn(hot).rolls("save")) == 2
    assert cold.move(0, (5, 0), dice=[6]).left(0) == 2


def test_vines_strike_a_unit_that_stands_still():
    live, dead = both(marines(2), "thermotropic vines", AROUND)
    assert end_turn(live, [4, 3, 2]).left(0) == 1
    assert end_turn(dead).left(0) == 2
    assert end_turn(both(marines(2), "thermotropic vines", AROUND)[0], [3]).left(0) == 2


def test_vines_strike_rear_armour():
    live, dead = both(rhino(), "thermotropic vines", (10.5, 18, 20, 30))
    assert Token.IMMOBILE in end_turn(live, [4, 5, 4])[0].tokens
    assert Token.IMMOBILE not in end_turn(dead)[0].tokens


@pytest.mark.parametrize("name", ["spitting cacti", "strangle vines"])
def test_a_double_for_distance_brings_d6_saves(name):
    live, dead = both(marines(3), name)
    assert live.move(0, (5, 0), dice=[5, 5, 2, 1, 6]).left(0) == 2
    assert dead.move(0, (5, 0), dice=[5, 5]).left(0) == 3
    assert both(marines(3), name)[0].move(0, (5, 0), dice=[5, 6]).left(0) == 3


def test_a_mantrap_strikes_within_six_inches():
    live, dead = both(guardsmen(2), "venus mantrap", ASIDE)
    assert live.move(0, (5, 0), dice=[2, 3, 2, 1]).left(0) == 1
    assert dead.move(0, (5, 0)).left(0) == 2
    assert not both(guardsmen(), "venus mantrap", (13, 31, 14, 32))[0].move(0, (5, 0)).rolls("")


def test_a_mantrap_strikes_the_armour_that_faces_it():
    live, dead = both(rhino(), "venus mantrap", (4, 23.5, 5, 24.5))
    assert Token.IMMOBILE in live.move(0, (5, 0), dice=[1, 6, 4])[0].tokens
    assert Token.IMMOBILE not in dead.move(0, (5, 0))[0].tokens


def test_a_lair_swallows_one_model():
    live, dead = both(marines(3), "carnivore lair", ASIDE)
    assert live.move(0, (5, 0), dice=[4]).left(0) == 2
    assert dead.move(0, (5, 0)).left(0) == 3
    assert both(marines(3), "carnivore lair", ASIDE)[0].move(0, (5, 0), dice=[3]).left(0) == 3


def test_troops_that_get_out_beside_a_lair_are_tested():
    t, _ = both([rhino(), marines(aboard=0)], "carnivore lair", ASIDE)
    assert not t.move(1, {"places": [[1, 10, 27, 0]]}, dice=[4]).alive(1)


@pytest.mark.parametrize(
    ("name", "save"),
    {"detritus": 5, "rocks": 5, "glacier": 5, "ditch": 5, "tar pit": 5, "thermotropic vines": 5, "crop field": 6,
     "sludge stream": 6, "sludge bed": None, "crumble rock": None}.items(),
)  # fmt: skip
def test_cover(name, save):
    t = Table(marines(), guardsmen(2, gap=4), [ground(name)]).shoot(1, dice=[6, 1, 6, 1, 1, 1])
    assert [label for label, _ in t.rolls("save")] == [f"Save {save}+"] * bool(save)


def stormy(t, **storm):
    field = t.rules.setup.battlefield.model_dump() | {"storm": PIECES["blizzard"] | storm}
    t.rules.terrain = terrain_of(parse(Battlefield, field))
    return t


def test_a_blizzard_makes_all_ground_difficult():
    assert stormy(plain(marines())).move(0, (5, 0), dice=[6, 1]).rolls("difficult")
    assert not plain(marines()).move(0, (5, 0)).rolls("difficult")


def test_a_blizzard_advances_twelve_inches_a_turn():
    for turn, slowed in ((1, False), (2, True)):
        t = stormy(plain(marines(at=(15, 24))), edge="west")
        t.state.round = turn
        assert bool(t.move(0, (5, 0), dice=[6, 1]).rolls("difficult")) == slowed


@pytest.mark.parametrize(("gap", "edge", "needs"), [(13, None, 6), (11, None, 3), (13, "west", 6), (13, "east", 3)])
def test_only_sixes_hit_far_into_or_out_of_a_blizzard(gap, edge, needs):
    t = stormy(Table(marines(), guardsmen(gap=gap)), edge=edge).shoot(1, dice=[1, 1])
    assert t.rolls("to hit")[0][0].endswith(f"{needs}+")


def test_a_senseless_hazard_is_refused():
    piece = ground("marsh") | {"hazards": [{"when": "moving", "harm": "immobilised"}]}
    with pytest.raises(DataError, match="only vehicles"):
        parse(Battlefield, {"name": "Test", "size": [72, 48], "terrain": [piece]})
