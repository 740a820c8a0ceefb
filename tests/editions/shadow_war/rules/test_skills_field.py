"""The skills that act outside hand-to-hand: nerve, agility, shooting and stealth."""

import pytest

from tests.editions.shadow_war.rules.test_skills_melee import ONES, rolls
from tests.hive import Hive, boy, differs, fighter, scout, veteran
from wargame.editions.shadow_war.preparation import deployed
from wargame.editions.shadow_war.turns import get_up
from wargame.editions.shadow_war.victory import bottle_test
from wargame.engine.aiming import facing
from wargame.engine.state import Status

BARRICADE = {"kind": "barricade", "line": [[11, 21], [11, 27]]}
THEIR_BARRICADE = {"kind": "barricade", "line": [[20, 21], [20, 27]]}


def tower(height=3, x=10):
    return {"kind": "tower", "at": [x, 24], "size": [4, 4], "height": height, "solid": True}


def weapons(t):
    return [each.id for each in t.aim().pending.weapons if not each.why_not]


def fire(t, weapon, target=1, dice=()):
    """With the fighter that is picked already."""
    return t.do({"weapon": weapon, "targets": [target]}, dice=dice)


def is_loaded(t, number=0):
    return not any(key.startswith(("spent", "wrecked")) for key in t[number].tokens)


def can_shoot(t):
    t.phase("shooting")
    return t.pending.kind == "shoot" and 0 in t.pending.models


def is_hidden(t, number=0):
    return "hidden" in t[number].tokens


@differs("iron-will", having="fine", lacking="broken")
def test_iron_will_retakes_a_break_test(hive):
    t = hive(veteran("lasgun"), [veteran(), veteran(gap=12, skills=["iron-will"])])
    return t.shoot("lasgun", dice=[4, 4, 1, 2, 6, 6, 1, 1]).lot(2)


@pytest.mark.parametrize(("skills", "over"), [(["iron-will"], False), ([], True)])
def test_iron_will_retakes_a_bottle_test(skills, over):
    leader = fighter("astra-militarum", "Veteran Sergeant", skills=skills)
    t = Hive([leader, veteran(at=(5, 5), tokens=["down"])], boy()).steps(bottle_test(0), dice=[6, 6, 1, 1])
    while t.pending and t.pending.kind != "paused":
        t.do(t.pending.default)
    assert (t.pending is None) == over


@differs("killer-reputation", having=[], lacking=[1])
def test_a_killers_reputation_stops_a_charger_that_fails_its_test(hive):
    return hive(veteran(), veteran(gap=3, skills=["killer-reputation"])).charge(dice=[4, 4]).engaged(0)


@differs("nerves-of-steel", having="fine", lacking="pinned")
def test_nerves_of_steel_test_to_get_up_alone(hive):
    return hive(veteran(skills=["nerves-of-steel"], tokens=["pinned"]), boy()).steps(get_up(0), dice=[3]).lot(0)


@pytest.mark.parametrize(("who", "lot"), [(scout, "fine"), (veteran, "pinned")])
def test_nerves_of_steel_re_roll_only_for_one_that_could_already_test_alone(who, lot):
    t = Hive(who(skills=["nerves-of-steel"], tokens=["pinned"]), boy())
    assert t.steps(get_up(0), dice=[5, 1]).lot(0) == lot


def recovers(hive, die):
    return hive(veteran(skills=["true-grit"], tokens=["down"]), boy()).phase("recovery", dice=[die]).lot(0)


@differs("true-grit", having=["flesh wounds"] * 2 + ["down"] * 2, lacking=["flesh wounds", "down", "down", "out"])
def test_true_grit_takes_one_from_recovery_rolls(hive):
    return [recovers(hive, die) for die in (1, 2, 3, 6)]


def test_true_grit_does_not_soften_the_first_injury():
    assert Hive(veteran("lasgun"), veteran(skills=["true-grit"])).shoot("lasgun", dice=[4, 4, 1, 6]).lot() == "out"


def with_an_armourer(hive):
    return hive([veteran("lasgun"), veteran("lasgun", at=(10, 30), skills=["armourer"])], boy())


@differs("armourer", having=True, lacking=False)
def test_an_armourer_retakes_a_friends_ammo_roll(hive):
    return is_loaded(with_an_armourer(hive).shoot("lasgun", 2, dice=[6, 1, 1, 1, 3, 3]))


def test_an_armourer_helps_once_a_mission():
    t = with_an_armourer(Hive).shoot("lasgun", 2, dice=[6, 1, 1, 1, 3, 3])
    assert not is_loaded(t.shoot("lasgun", 2, dice=[6, 1, 1, 1, 3, 3], shooter=1), 1)


@pytest.mark.parametrize(("status", "loaded"), [(Status.WAITING, False), (Status.OUT, True)])
def test_an_armourer_must_have_deployed_but_need_not_survive(status, loaded):
    t = with_an_armourer(Hive)
    t[1].status = status
    assert is_loaded(t.shoot("lasgun", 2, dice=[6, 1, 1, 1, 3, 3])) == loaded


def shot_off_a_tower(hive, test):
    t = hive(veteran("lasgun", at=(25, 24)), veteran(at=(11.5, 24, 3), skills=["catfall"]), [tower()])
    t.shoot("lasgun", dice=[5, 1, 6, test, 4, 1, 6])
    return t[1].body.z, len(rolls(t, "Wound")) - 1, t.lot()


@differs("catfall", having=(0, 0, "pinned"), lacking=(0, 1, "pinned"))
def test_a_catfall_does_no_damage_but_pins(hive):
    return shot_off_a_tower(hive, 3)


def test_a_catfall_needs_an_initiative_test():
    assert shot_off_a_tower(Hive, 4)[1] == 1


@pytest.mark.parametrize(("skills", "lot"), [(["catfall"], "fine"), ([], "pinned")])
def test_a_catfall_jumps_down_more_than_three_inches(skills, lot):
    t = Hive(veteran(at=(11.4, 24, 4), skills=skills), boy(at=(40, 40)), [tower(4)])
    assert t.move(0, "jump", (12.8, 24, 0), dice=[1]).lot(0) == lot


@differs("dodge", having="fine", lacking="pinned")
def test_a_dodged_shot_does_not_pin(hive):
    return hive(veteran("lasgun"), veteran(skills=["dodge"])).shoot("lasgun", dice=[4, 4, 6]).lot()


@pytest.mark.parametrize(("save", "lot"), [(6, "fine"), (5, "down")])
def test_a_dodge_takes_no_save_modifier(save, lot):
    t = Hive(scout("boltgun"), veteran(skills=["dodge"]))
    assert t.shoot("boltgun", dice=[4, 4, save, 2]).lot() == lot


def test_nobody_dodges_in_hand_to_hand():
    assert Hive(scout(), veteran(gap=0, skills=["dodge"])).phase("melee", dice=[3, 3, 4, 6]).lot() == "out"


def leaper(hive, across, x=11.5):
    t = hive(veteran(at=(x, 24, 3), skills=["great-leap"]), boy(at=(40, 40)), [tower(), tower(x=14 + across)])
    return t.move(0, "jump")


@differs("great-leap", having=3, lacking=0)
def test_a_great_leap_clears_two_inches_on_a_one(hive):
    return leaper(hive, 2).do({"path": [[14.6, 24, 3]]}, dice=ONES)[0].body.z


@pytest.mark.parametrize(("die", "level"), [(3, 3), (2, 0)])
def test_a_great_leap_may_go_past_the_end_of_the_move(die, level):
    assert leaper(Hive, 4.8).do({"path": [[17.2, 24, 3]]}, dice=[die, *ONES])[0].body.z == level


def test_a_great_leaper_walks_no_further_than_others():
    assert leaper(Hive, 2).pending.reach.route([(17.5, 24, 3)]) is None


def lobbed(hive, weapon, catch, wargear=None):
    t = hive(veteran(wargear or weapon), [veteran(gap=8, skills=["catch-grenade"]), veteran(gap=9.2)])
    t.shoot(weapon, dice=[5, catch, *ONES])
    return len(rolls(t, "Wound"))


@differs("catch-grenade", having=0, lacking=2)
def test_a_caught_frag_grenade_harms_nobody(hive):
    return lobbed(hive, "frag-grenades", 5)


@pytest.mark.parametrize(("weapon", "catch", "hit"), [("frag", 4, 2), ("krak", 5, 0), ("krak", 4, 1)])
def test_a_grenade_is_caught_on_a_five(weapon, catch, hit):
    assert lobbed(Hive, f"{weapon}-grenades", catch) == hit


def test_a_launched_grenade_cannot_be_caught():
    t = Hive(veteran("grenade-launcher-with-frag-grenades"), veteran(skills=["catch-grenade"]))
    assert fire(t, weapons(t)[0], dice=[5, 5, *ONES]).lot() != "fine"


@differs("sprint", having=[True, True, False], lacking=[True, False, False])
def test_a_sprinter_runs_three_times_its_move(hive):
    reach = hive(veteran(skills=["sprint"]), boy(at=(40, 40))).move(0, "run").pending.reach
    return [bool(reach.route([(10 + inches, 24, 0)])) for inches in (8, 12, 12.1)]


def test_a_sprinter_charges_three_times_its_move():
    assert Hive(veteran(skills=["sprint"]), boy(gap=12)).charge().engaged(0) == [1]


@differs("crack-shot", having="out", lacking="flesh wounds")
def test_a_crack_shot_retakes_the_injury_roll(hive):
    return hive(veteran("lasgun", skills=["crack-shot"]), veteran()).shoot("lasgun", dice=[4, 4, 1, 1, 6]).lot()


def test_a_crack_shot_may_retake_any_injury():
    t = Hive(veteran("lasgun", skills=["crack-shot"]), veteran(), asks=["free re-roll"])
    assert t.shoot("lasgun", dice=[4, 4, 1, 3, 6]).do("again").lot() == "out"


@pytest.mark.parametrize(
    ("skill", "weapon", "tokens", "burst"),
    [
        ("fast-shot", "laspistol*1", [], [1]),
        ("gunfighter", "laspistol&", [], []),
        ("hip-shooting", "laspistol", ["ran"], []),
    ],
)
def test_a_crack_shot_is_not_combined_with(skill, weapon, tokens, burst):
    t = Hive(veteran("laspistol", "laspistol", skills=["crack-shot", skill], tokens=tokens), veteran())
    assert t.shoot(weapon, dice=[*burst, 5, 4, 1, 1, 6]).lot() == "flesh wounds"


def test_a_crack_shot_is_no_help_in_hand_to_hand():
    t = Hive(veteran("laspistol", skills=["crack-shot"], without=["combat-blade"]), veteran(gap=0))
    assert t.phase("melee", dice=[4, 3, 4, 1, 1, 6]).lot() == "flesh wounds"


@differs("fast-shot", having=3, lacking=1)
def test_a_fast_shot_fires_a_burst_from_a_lasgun(hive):
    t = hive(veteran("lasgun", skills=["fast-shot"]), boy())
    return len(rolls(fire(t, weapons(t)[0], dice=[5, *ONES]), "Hit"))


def test_a_fast_shot_needs_a_pistol_or_basic_weapon_without_a_template():
    t = Hive(veteran("laspistol", "shotgun", "meltagun", "krak-grenades", skills=["fast-shot"]), boy(gap=5))
    assert [each for each in weapons(t) if "*" in each] == ["laspistol*1", "shotgun.solid-slug*1"]


@differs("gunfighter", having=["Hit 2+: 1", "Hit 2+: 1"], lacking=["Hit 2+: 1"])
def test_a_gunfighter_shoots_both_pistols(hive):
    t = hive(veteran("laspistol", "bolt-pistol", skills=["gunfighter"]), boy(gap=5))
    fire(t, "laspistol&" if "laspistol&" in weapons(t) else "laspistol", dice=ONES)
    if t.pending.title == "Second shot":
        fire(t, "bolt-pistol&")
    return rolls(t, "Hit")


def test_a_gunfighter_needs_two_pistols():
    assert weapons(Hive(veteran("laspistol", "lasgun", skills=["gunfighter"]), boy())) == ["laspistol", "lasgun"]


def test_a_gunfighter_has_no_fast_shot_with_both_pistols():
    offered = weapons(Hive(veteran("laspistol", "laspistol", skills=["gunfighter", "fast-shot"]), boy()))
    assert sorted(each for each in offered if "-2" not in each) == ["laspistol", "laspistol&", "laspistol*1"]


def after_a_run(hive, weapon):
    t = hive(scout(weapon, skills=["hip-shooting"]), boy(gap=20)).move(0, "run", (16, 24))
    return t.do("end") if t.pending.kind == "move" else t


@differs("hip-shooting", having="4+", lacking=None)
def test_a_hip_shooter_fires_after_a_run_at_minus_one(hive):
    t = after_a_run(hive, "boltgun")
    return t.aim().needs("boltgun")["Hit"] if can_shoot(t) else None


def test_a_heavy_weapon_is_not_fired_from_the_hip():
    assert not can_shoot(after_a_run(Hive, "heavy-bolter"))


def test_a_hip_shooter_that_has_not_run_shoots_as_usual():
    assert Hive(scout("boltgun", skills=["hip-shooting"]), boy(gap=14)).aim().needs("boltgun")["Hit"] == "3+"


@differs("marksman", having="pinned", lacking="fine")
def test_a_marksman_retakes_a_miss(hive):
    return hive(veteran("lasgun", skills=["marksman"]), boy()).shoot("lasgun", dice=[1, 4, 1]).lot()


def test_a_marksman_may_retake_a_six_to_spare_the_ammo_roll():
    t = Hive(veteran("lasgun", skills=["marksman"]), boy(), asks=["free re-roll"]).shoot("lasgun", dice=[6, 4, 1])
    assert (t.do("again").lot(), rolls(t, "Ammo")) == ("pinned", [])


@differs("ammo-hound", having=True, lacking=False)
def test_an_ammo_hound_retakes_an_ammo_roll(hive):
    return is_loaded(hive(veteran("lasgun", skills=["ammo-hound"]), boy()).shoot("lasgun", dice=[6, 1, 1, 1, 3, 3]))


def test_an_ammo_roll_is_retaken_only_once():
    t = Hive(veteran("lasgun + weapon-reload", skills=["ammo-hound", "armourer"]), boy())
    assert not is_loaded(t.shoot("lasgun", dice=[6, 1, 1, 1, 1, 1, 3, 3]))


@differs("ambush", having=(True, True), lacking=(True, False))
def test_an_ambusher_hides_as_it_goes_on_overwatch(hive):
    t = hive(veteran("lasgun", skills=["ambush"]), boy(gap=20), [BARRICADE]).move(0, "overwatch", facing(0))
    return "overwatch" in t[0].tokens, is_hidden(t)


@differs("dive", having=True, lacking=False)
def test_a_diver_hides_after_a_run(hive):
    return is_hidden(hive(veteran(at=(3, 24), skills=["dive"]), boy(at=(35, 24)), [BARRICADE]).move(0, "run", (10, 24)))


@differs("evade", having=["4+", "4+"], lacking=["2+", "3+"])
def test_evading_is_minus_two_at_short_range_and_minus_one_at_long(hive):
    return [hive(veteran("lasgun"), boy(gap=gap, skills=["evade"])).aim().needs("lasgun")["Hit"] for gap in (12, 13)]


def test_nobody_evades_in_cover():
    def needs(*skills):
        return Hive(veteran("lasgun"), boy(skills=skills), [THEIR_BARRICADE]).aim().needs("lasgun")["Hit"]

    assert needs("evade") == needs() != "2+"


def infiltrator(hive, **more):
    return hive(veteran(skills=["infiltration"]), veteran(at=(40, 24)), **more).steps(deployed())


@differs("infiltration", having=26, lacking=10)
def test_an_infiltrator_makes_two_free_runs(hive):
    t = infiltrator(hive)
    while t.pending.kind == "free run":
        t.do({"path": [[t[0].body.x + 8, 24]]})
    return t[0].body.x


def test_an_infiltrator_keeps_eight_inches_from_the_enemy():
    reach = Hive(veteran(skills=["infiltration"]), veteran(gap=12)).steps(deployed()).pending.reach
    assert [bool(reach.route([(x, 24, 0)])) for x in (13.9, 14.1)] == [True, False]


def test_nobody_infiltrates_in_a_raid():
    assert infiltrator(Hive, mission="the-raid").pending.kind == "paused"


@differs("sneak-up", having=[False, True, True], lacking=[False, False, True])
def test_a_fighter_that_sneaks_up_is_spotted_at_half_the_distance(hive):
    def stays_hidden(gap):
        t = hive(veteran(skills=["sneak-up"], tokens=["hidden"]), veteran(gap=4), [BARRICADE | {"height": 2.5}])
        return is_hidden(t.move(1, (10.984 + gap, 24)))

    return [stays_hidden(gap) for gap in (1.45, 1.6, 3.1)]
