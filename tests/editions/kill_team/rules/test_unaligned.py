import pytest

from tests.editions.kill_team.rules.cases import differs
from tests.skirmish import BOY, MARINE, Skirmish, barricade, model

FAR = model(BOY, at=(39, 21))


def ambull(at="waiting", wounds=None, wyrm="waiting"):
    return [model("ambull", at=at, wounds=wounds), model("", at=wyrm)]


def archivist(at=(20, 11)):
    return [model("archivist", at=at)]


def test_the_ambull_surfaces_on_six_with_the_round_added():
    t = Skirmish(model(MARINE), FAR, unaligned=ambull(), phase="Movement", round=2, dice=[3])
    assert not t[2].on_table


def test_it_scatters_brings_borewyrms_and_counts_as_charging_what_it_is_next_to():
    dice = [4, 1, 2, 3, 5, *[1] * 20]
    t = Skirmish(
        model(MARINE, at=(20, 3.9), has="shaken"), FAR, unaligned=ambull(), phase="Movement", round=2, dice=dice
    )
    assert t[2].body.point == pytest.approx((20, 6, 0))
    assert t[3].on_table and t[4].on_table
    assert "charged" in t[2].tokens
    assert "was charged" in t[0].tokens


def test_it_charges_the_closest_enemy_before_anyone_moves_and_may_be_shot_at():
    t = Skirmish(model(MARINE), FAR, unaligned=ambull((14, 11)), phase="Movement", cp=(1, 1))
    assert (t.pending.kind, t.pending.actor) == ("react", 0)
    t.do("stand", dice=[4, 4])
    assert "charged" in t[2].tokens
    assert t.pending.kind != "re-roll"


def test_out_of_charge_range_it_advances():
    t = Skirmish(model(MARINE), FAR, unaligned=ambull((20, 11)), phase="Movement", dice=[2])
    assert t[2].body.point == pytest.approx((12, 11, 0), abs=0.05)


def test_it_fights_by_itself_and_takes_no_nerve_test():
    t = Skirmish(model(MARINE, has="shaken"), FAR, unaligned=ambull((6.7, 11)), phase="Fight Morale", dice=[1] * 4)
    assert t.over
    assert t.rolls == [("Hit 3+", 1, 1, 1, 1)]


@differs("rad-maggot-symbiosis", having=5, lacking=3)
def test_the_ambull_heals(table):
    return table(model(MARINE), FAR, unaligned=ambull((20, 11), wounds=3), phase="Start", dice=[3])[2].wounds


@differs("hard-to-hit", having="4+", lacking="3+")
def test_borewyrms_are_hard_to_shoot(table):
    return table(model(MARINE), FAR, unaligned=ambull(wyrm=(12, 11))).act().card("boltgun", 3)["Hit"]


@differs("gnawing", having="Save 5+", lacking="Save 3+")
def test_a_borewyrms_six_to_wound_pierces(table):
    t = table(model(MARINE, has="shaken"), FAR, unaligned=ambull(wyrm=(6.13, 11)), phase="Fight", dice=[6, 1, 1, 6, 6])
    return t.rolls[-1][0]


@differs("unhindered", having="Hit 3+", lacking="Hit 4+")
def test_the_archivist_shoots_first_and_ignores_cover(table):
    return table(model(MARINE), FAR, unaligned=archivist((14, 11)), terrain=[barricade(6)], dice=[1]).rolls[0][0]


@differs("disruptive-influence", having=True, lacking=False)
def test_friends_do_not_help_near_the_archivist(table):
    boys = [model(BOY, at=(15, 11), flesh=1), model(BOY, at=(15, 13)), model(BOY, wounds=0), model(BOY, at=(39, 2))]
    return "shaken" in table(model(MARINE), boys, unaligned=archivist(), phase="Morale", dice=[6])[1].tokens


def test_the_initiative_settles_a_tie_for_its_target():
    t = Skirmish(model(MARINE, at=(12, 11)), model(BOY, at=(28, 11)), unaligned=archivist(), order=(1, 0))
    assert (t.pending.player, t.pending.models) == (1, (0, 1))


def test_it_charges_only_those_near_a_marker_and_otherwise_walks_to_one():
    t = Skirmish(model(MARINE, at=(12, 11)), FAR, unaligned=archivist(), phase="Movement", markers=[(30, 11)])
    assert t[2].body.point == pytest.approx((25, 11, 0), abs=0.05)
    t = Skirmish(model(MARINE, at=(12, 11)), FAR, unaligned=archivist(), phase="Movement", markers=[(8, 11)])
    assert t.pending.kind == "react"


def test_it_answers_a_charge_with_overwatch():
    t = Skirmish(model(MARINE, at=(12, 11)), FAR, unaligned=archivist(), phase="Movement", markers=[(20, 11)])
    assert t.do(0, "charge", [2], dice=[5, 1, 1]).rolls[0] == ("Hit 6+", 5)


def test_a_shaken_enemy_near_it_is_commanded_for_the_round():
    boy = model(BOY, at=(26, 11), has="shaken")
    t = Skirmish(
        model(MARINE), [boy, FAR], unaligned=archivist(), phase="Start Movement Morale", markers=[(20, 11)], dice=[1, 1]
    )
    assert t.do([1]).pending.kind == "react"
    assert t.pending.player == 0
    assert t.do("stand").until("move").pending.models == (0, 1)
    assert t.finish()[1].side == 1


def test_tactics_for_the_start_of_the_phase_come_before_the_archivists_shot():
    orks = [model(BOY, at=(10, 11)), model("orks/Gretchin", at=(8, 11))]
    t = Skirmish(orks, model(MARINE, at=(39, 21)), unaligned=archivist(), cp=(2, 0))
    assert ("grot-shield" in t.options, t.rolls) == (True, [])


def test_a_manipulated_leader_gives_nobody_a_command_point():
    t = Skirmish(
        model(MARINE), model(BOY, at=(25, 11), has="shaken", specialism="Leader"), unaligned=archivist(), phase="Start"
    )
    assert (t.do(1).cp(0), t.cp(1)) == (0, 0)


def test_an_injury_roll_for_the_ambull_cannot_be_re_rolled():
    t = Skirmish(model(MARINE, "bolt-pistol"), FAR, unaligned=ambull((10, 11), wounds=1), cp=(1, 0))
    t.until("shoot").act().attack("bolt-pistol", 2, dice=[6, 6, 1, 1]).do("pass", "pass")
    assert (t.rolls[-1], t.health(2), t.over) == (("Injury 4+", 1), (1, 1), True)
