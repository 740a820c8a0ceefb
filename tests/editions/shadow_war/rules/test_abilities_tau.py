"""The Tau, their drones and their gear."""

import pytest

from tests.hive import Hive, boy, differs, fighter
from wargame.editions.shadow_war.modifiers import grant
from wargame.editions.shadow_war.sentries import ALARM
from wargame.editions.shadow_war.words import Until
from wargame.errors import IllegalAnswer

BARRICADE = {"kind": "barricade", "line": [[19, 18], [19, 30]]}


def tau(model="Pathfinder", *wargear, **more):
    return fighter("tau-pathfinders", model, *wargear, **more)


def carbine(*wargear, **more):
    return tau("Pathfinder", "pulse-carbine", *wargear, **more)


def charged(hive, *friends, **more):
    """A Boy charges the first Pathfinder from 7" away."""
    return hive([carbine(), *friends], boy(gap=7), **more).charge(len(friends) + 1, 0)


@differs("supporting-fire", having=("pinned", []), lacking=("fine", [2]))
def test_supporting_fire_stops_a_charge(hive):
    t = charged(hive, carbine(at=(10, 26)))
    if t.pending.kind == "overwatch":
        t.do(t.pending.default, dice=[5, 1])
    return t.lot(2), t.engaged(0)


def test_supporting_fire_is_at_minus_one_as_on_overwatch():
    t = charged(Hive, carbine(at=(10, 26)))
    assert "Hit 5+: 4" in t.do(t.pending.default, dice=[4]).log
    assert t.engaged(0) == [2]


@pytest.mark.parametrize(
    ("friend", "fires"),
    [
        (carbine(at=(10, 27.9)), True),
        (carbine(at=(10, 28.1)), False),
        (carbine(at=(10, 26), tokens=["pinned"]), False),
        (carbine(at=(10, 26), tokens=["ran", "moved"]), True),
        (carbine(at=(10, 26), facing=3.14), False),
        (tau("MB3 Recon Drone", at=(10, 26), tokens=["moved"]), True),
        (tau("MV31 Pulse Accelerator Drone", at=(10, 26)), False),
    ],
)
def test_who_gives_supporting_fire(friend, fires):
    t = charged(Hive, friend)
    assert (t.pending.kind == "overwatch" and t.pending.actor == 1) == fires


def test_the_fighter_that_is_charged_does_not_support_itself():
    assert charged(Hive).engaged(0) == [1]


def test_a_fighter_in_hand_to_hand_gives_no_support():
    t = Hive([carbine(), carbine(at=(10, 26), facing=0)], [boy(gap=7), boy(at=(10, 27.122))]).charge(2, 0)
    assert (t.engaged(1), t.engaged(0)) == ([3], [2])


def test_supporting_fire_is_not_drawn_by_a_mere_move():
    t = Hive([carbine(), carbine(at=(10, 26))], boy(gap=7)).move(2, (15, 24))
    assert (t.pending.kind, t[2].body.x) == ("paused", 15)


def test_a_fighter_supports_against_every_charge():
    t = Hive([carbine(), carbine(at=(10, 26))], [boy(gap=7), boy(at=(17, 22))]).charge(2, 0)
    t.do(t.pending.default, dice=[5, 1]).do([3], "engage:0")
    assert (t.pending.kind, t.pending.actor) == ("overwatch", 1)


@differs("photon-grenades", having="Boy scores 7", lacking="Boy scores 8")
def test_photon_grenades_cancel_the_bonus_for_charging(hive):
    t = hive(tau("Pathfinder", "photon-grenades"), boy(gap=3)).charge(1, 0).phase("melee", 1, dice=[2, 2, 5, 1, 1])
    return next(line for line in t.log if line.startswith("Boy scores")).partition(":")[0]


def test_photon_grenades_do_nothing_against_a_second_charger():
    t = Hive(tau("Pathfinder", "photon-grenades"), [boy(gap=0), boy(at=(10, 28))]).charge(2, 0)
    assert "charging +1" in next(line for line in t.phase("melee", 1, dice=[2, 2, 5, 1] * 9).log if "Boy 2 sc" in line)


def marking(hive):
    team = [carbine("markerlight"), carbine(at=(10, 26))]
    return hive(team, boy(at=(20, 24)), [BARRICADE]).aim()


@differs("markerlight", having="4+", lacking="6+")
def test_a_markerlight_takes_the_place_of_a_shot(hive):
    t = marking(hive)
    t.do("markerlight" if "markerlight" in t.options else "hold")
    assert t.pending.models == (1,)
    return t.aim(1).needs("pulse-carbine", 2)["Hit"]


@differs("marked", having="pinned", lacking="fine")
def test_a_marked_enemy_has_no_cover(hive):
    return marking(hive).do("markerlight").shoot("pulse-carbine", 2, [4, 1], shooter=1).lot(2)


def test_a_mark_lasts_one_phase():
    t = marking(Hive).do("markerlight", "end")
    assert t.aim(1).needs("pulse-carbine", 2)["Hit"] == "6+"


@pytest.mark.parametrize(("gap", "offered"), [(30, True), (30.1, False)])
def test_a_markerlight_reaches_thirty_inches(gap, offered):
    assert (Hive(carbine("markerlight"), boy(gap=gap)).phase("shooting").pending.kind == "shoot") == offered


@differs("pulse-accelerator", having=[True, False, False], lacking=[False, False, False])
def test_a_pulse_accelerator_adds_six_inches_within_three(hive):
    def reaches(gap, y):
        t = hive([carbine(), tau("MV31 Pulse Accelerator Drone", at=(10, y))], boy(gap=gap))
        return t.phase("shooting").pending.kind == "shoot"

    return [reaches(24, 28.1), reaches(24.1, 28.1), reaches(24, 28.2)]


def test_a_pulse_accelerator_does_nothing_for_a_burst_cannon():
    t = Hive([tau("MB3 Recon Drone"), tau("MV31 Pulse Accelerator Drone", at=(10, 26))], boy(gap=19))
    assert t.phase("shooting").pending.kind == "paused"


@differs("gravity-wave", having=[6, 8], lacking=[8, 8])
def test_a_gravity_wave_slows_enemies_within_six_inches_before_doubling(hive):
    positions = [hive(boy(), tau("MV33 Grav-inhibitor Drone", gap=gap)) for gap in (6, 6.1)]
    return [t.move(0, "run").pending.reach.allowance for t in positions]


def test_two_gravity_waves_slow_no_more_than_one():
    t = Hive(boy(), [tau("MV33 Grav-inhibitor Drone", at=at) for at in ((14, 24), (14, 27))])
    with pytest.raises(IllegalAnswer):
        t.move(0, (6.9, 24))
    assert t.do({"path": [[7, 24]]})[0].body.x == 7


def test_a_recon_drone_cannot_move_and_fire_its_heavy_weapon():
    assert Hive(tau("MB3 Recon Drone"), boy()).move(0, (11, 24)).phase("shooting").pending.kind == "paused"


def test_a_drone_steadies_a_pinned_friend():
    t = Hive([tau(tokens=["pinned"]), tau("MB3 Recon Drone", at=(10, 26))], boy(gap=30))
    assert t.turn(dice=[2]).lot(0) == "fine"


@differs("scanning-array", having=True, lacking=False)
def test_a_scanning_array_re_rolls_a_sentrys_spotting_distance(hive):
    t = hive(boy(), tau("MB3 Recon Drone"), mission="the-raid")
    t.state.notes[ALARM] = (0,)
    grant(t.play, "sentry", t[1], t[1], Until.FREED)
    return "MB3 Recon Drone has noticed Boy" in t.turn(dice=[1, 5]).log


@differs("bonding-knife-ritual", having=["fine", "pinned"], lacking=["pinned", "pinned"])
def test_the_bonding_knife_lets_a_lone_fighter_test_within_twelve_inches(hive):
    def lot(y):
        return hive([tau(tokens=["pinned"]), tau("Pathfinder Shas'ui", at=(10, y))], boy(gap=30)).turn(dice=[2]).lot(0)

    return [lot(36.9), lot(37.1)]


@pytest.mark.parametrize(("y", "needs"), [(36.9, 8), (37.1, 7)])
def test_the_bonding_knife_lends_leadership_within_twelve_inches(y, needs):
    team = [tau(), tau(at=(8, 24)), tau("Pathfinder Shas'ui", at=(8, y))]
    t = Hive(team, boy("slugga", gap=4)).shoot("slugga", 0, [5, 6, 1, 3, 1, 1], shooter=3)
    assert f"Break test: {needs} or less: 1 1" in t.log


def fireblade(**more):
    return tau("Cadre Fireblade", **more)


@differs("direct-fire", having=2, lacking=1)
def test_a_fireblade_has_a_friend_shoot_twice(hive):
    t = hive([carbine(), fireblade(at=(10, 28))], boy()).phase("shooting")
    if t.pending.kind == "pick":
        t.do([0])
    t.aim()
    while t.pending.shape == "attack":
        t.do({"weapon": "pulse-carbine", "targets": [2]}, dice=[2])
    return t.log.count("Hit 4+: 2")


def test_direct_fire_is_for_the_fireblade_and_friends_within_six_inches_but_no_drone():
    team = [fireblade(), carbine(at=(10, 30.9)), carbine(at=(10, 16.9)), tau("MB3 Recon Drone", at=(11, 27))]
    assert set(Hive(team, boy()).phase("shooting").pending.models) == {0, 1}


@differs("invocation-of-the-elements", having=["fine", "pinned"], lacking=["pinned", "pinned"])
def test_a_fighter_that_sees_an_ethereal_gets_up(hive):
    wall = {"kind": "wall", "line": [[5, 30], [15, 30]], "height": 4}
    team = [tau(tokens=["pinned"]), tau("Ethereal", at=(10, 44))]
    return [hive(team, boy(gap=30), terrain).turn().lot(0) for terrain in ([], [wall])]


@differs("the-price-of-failure", having="bottle", lacking="move")
def test_the_loss_of_an_ethereal_forces_a_bottle_test(hive):
    t = hive(boy("slugga"), [tau("Ethereal", gap=4), *(tau(at=(40, 10 + 4 * n)) for n in range(5))])
    t[1].wounds = 1
    return t.shoot("slugga", dice=[5, 6, 1, 6]).turn(1).pending.kind
