"""Abilities that act before the first turn, and the Solitaire."""

import pytest

from tests.hive import Hive, boy, differs, fighter, veteran
from wargame.editions.shadow_war.basics import engage
from wargame.editions.shadow_war.operatives import hire
from wargame.editions.shadow_war.preparation import deployed, first_turn, muster
from wargame.editions.shadow_war.words import FIRST_TURN
from wargame.errors import IllegalAnswer

WALL = {"kind": "wall", "line": [[11, 20], [11, 28]], "height": 3}


def hiring(hive, team, caches=1, **more):
    return hive(team, boy(), switches={"caches": str(caches)}, **more).prepare()


def names(t, side=0):
    return [t.play.name(model) for model in t.state.models if model.side == side and model.on_table]


def play_on(t, dice):
    """Takes the advice, up to the first turn. The enemy hires nobody."""
    t.dice += dice
    while not t.state.round:
        t.do("pass" if t.pending.kind == "hire" else t.pending.default)
    return t


EDGES_AND_FIRST_TURN = [1, 2, 2, 1]


@differs("grot-herd", having=["Boy", "Runtherd", "Gretchin", "Gretchin 2", "Gretchin 3"], lacking=["Boy", "Runtherd"])
def test_a_runtherd_brings_d6_gretchin(hive):
    return names(play_on(hiring(hive, boy()).do("runtherd"), [3, 1, 2, 3, 4]))


@pytest.mark.parametrize(("roll", "attacks"), [(1, 2), (2, 1)])
def test_a_lone_gretchin_is_a_mad_one(roll, attacks):
    assert play_on(hiring(Hive, boy()).do("runtherd"), [roll, *EDGES_AND_FIRST_TURN]).stat(3, "A") == attacks


@differs("prodigious-power", having=["burly", "iron-jaw"], lacking=[])
def test_an_ogryn_rolls_two_muscle_skills_and_picks_one(hive):
    t = hiring(hive, veteran(), skips=["arm"]).do("ogryn", dice=[2, 6])
    return t.options if t.pending.kind == "advance" else []


def troupe():
    return [fighter("harlequins", "Troupe Master"), fighter("harlequins", "Player", at=(10, 30))]


@differs("the-path-of-damnation", having=["Solitaire"], lacking=["Troupe Master", "Player", "Solitaire"])
def test_a_solitaire_fights_alone(hive):
    return names(play_on(hiring(hive, troupe()).do("solitaire"), EDGES_AND_FIRST_TURN))


def test_nobody_is_hired_after_a_solitaire_and_those_hired_before_stay_behind():
    t = hiring(Hive, troupe(), caches=3).do("death-jester", "solitaire")
    assert t.pending.player == 1
    assert names(play_on(t, EDGES_AND_FIRST_TURN)) == ["Solitaire"]


def test_those_that_stay_behind_are_no_casualties():
    assert play_on(hiring(Hive, troupe()).do("solitaire"), EDGES_AND_FIRST_TURN).pending.kind == "move"


def test_a_solitaire_counts_as_the_leader_whom_a_champion_seeks():
    t = Hive(troupe(), fighter("chaos-space-marines", "Aspiring Champion")).steps(hire(0, 1)).do("solitaire")
    t.play.set_up(t[3], (t[2].body.x + t[2].body.radius + t[3].body.radius, 24, 0))
    t[3].wounds, t[3].tokens["down"] = 0, 1
    engage(t[2], t[3])
    assert t.phase("melee", 1, dice=[1, 1]).pending.title == "Champion of Chaos"


@pytest.mark.parametrize("mission", ["scavengers", "hit-and-run", "ambush", "the-raid", "rescue"])
@pytest.mark.parametrize("attacker", ["first", "second"])
def test_a_solitaire_is_alone_in_every_mission(mission, attacker):
    roof = {"kind": "tower", "at": [24, 16], "size": [6, 6]}
    t = Hive(troupe(), boy(), [roof], mission, {"caches": "1", "attacker": attacker}).prepare()
    t.play.dice.roll = lambda counter, sides: 1 + counter % 2 if sides > 1 else 1
    play_on(t.do("solitaire"), [])
    assert [name for name in names(t) if name in ("Troupe Master", "Player", "Solitaire")] == [
        *["Player"] * (mission == "rescue"),
        "Solitaire",
    ]


def solitaire(**more):
    return fighter("harlequins", "Solitaire", **more)


def test_not_even_a_high_impact_shot_pins_a_solitaire():
    assert Hive(veteran("meltagun"), solitaire()).shoot("meltagun", dice=[5, 1]).lot() == "fine"


def test_a_solitaire_that_comes_round_is_not_pinned():
    t = Hive([solitaire(tokens=["down"]), troupe()[1]], boy()).phase("recovery", dice=[1])
    assert (t.lot(0), "pinned" in t[0].tokens) == ("flesh wounds", False)


def drugged(hive, *dice, friend="Wych"):
    team = [fighter("dark-eldar", "Wych"), fighter("dark-eldar", friend, at=(10, 30))]
    return hive(team, veteran("lasgun")).steps(muster(), dice=dice)


@differs("combat-drugs", having="Wound 5+: 1", lacking="Wound 4+: 1")
def test_painbringer_toughens_the_team(hive):
    t = drugged(hive, 4)
    t.dice.clear()
    return t.shoot("lasgun", 0, [5, 1], shooter=2).log[-2]


@pytest.mark.parametrize(("roll", "stat", "value"), [(1, "A", 2), (2, "S", 4), (3, "I", 7), (5, "WS", 5), (6, "Ld", 9)])
def test_one_drug_is_rolled_for_the_whole_team(roll, stat, value):
    t = drugged(Hive, roll)
    assert (t.stat(0, stat), t.stat(1, stat)) == (value, value)


@differs("master-alchemist", having=(4, 4), lacking=(4, 3))
def test_a_haemonculus_brings_a_second_drug(hive):
    t = drugged(hive, 2, 4, friend="Haemonculus")
    return t.stat(0, "S"), t.stat(0, "T")


@pytest.mark.parametrize("friend", ["Haemonculus", "Scourge"])
def test_haemonculi_and_scourges_take_no_drugs(friend):
    assert drugged(Hive, 2, 2, friend=friend).stat(1, "S") == 3


def test_a_spawn_has_a_rolled_move_before_it_reaches_the_table():
    assert Hive(fighter("chaos-space-marines", "Chaos Spawn"), boy()).steps(muster(), dice=[1, 2]).stat(0, "M") == 3


def autarch(hive):
    return hive(fighter("craftworld-eldar", "Autarch"), boy(gap=30))


@differs("superb-strategy", having=0, lacking=1)
def test_an_autarch_re_rolls_for_the_first_turn(hive):
    return autarch(hive).steps(first_turn(), dice=[2, 4, 5]).state.order[0]


@pytest.mark.parametrize(("roll", "answers", "first"), [(3, [], 1), (4, ["use"], 0), (4, ["pass"], 1)])
def test_on_a_four_an_autarch_chooses_who_starts_where_the_mission_says(roll, answers, first):
    t = autarch(Hive)
    t.state.notes[FIRST_TURN] = (1,)
    assert t.steps(first_turn(), dice=[roll]).do(*answers).state.order[0] == first


@differs("lying-in-wait", having=[True, False], lacking=[False, False])
def test_cultists_behind_cover_start_hidden(hive):
    cult = [fighter("genestealer-cult", "Neophyte Hybrid", at=at) for at in ((10, 24), (10, 40))]
    t = hive(cult, boy(), [WALL]).steps(deployed())
    return ["hidden" in t[number].tokens for number in (0, 1)]


def burrowing(hive, enemy=(46, 46), terrain=(), **more):
    t = hive(fighter("tyranid-warriors", "Ravener", at=(4, 24)), boy(at=enemy), terrain, **more)
    t.state.round, t.state.phase = 0, ""
    return t.steps(deployed())


@differs("burrow", having=40, lacking=4)
def test_a_ravener_makes_three_free_runs(hive):
    t = burrowing(hive)
    while t.pending.kind == "free run":
        t.do({"path": [[t[0].body.x + 12, 24]]})
    return t[0].body.x


def test_a_ravener_burrows_no_nearer_than_eight_inches_and_stays_on_the_ground():
    tower = [{"kind": "tower", "at": [4, 28], "size": [4, 4]}, {"kind": "ladder", "at": [4, 25.9]}]
    t = burrowing(Hive, (24, 24), tower)
    for point in ([14.7, 24], [4, 28, 3]):
        with pytest.raises(IllegalAnswer):
            t.do({"path": [point]})
    assert t.do({"path": [[14.5, 24]]})[0].body.x == 14.5


def test_nobody_burrows_in_the_raid():
    assert burrowing(Hive, mission="the-raid").pending.kind == "paused"
