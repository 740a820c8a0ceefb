"""Abilities that act on a shot or a fight."""

import pytest

from tests.hive import Hive, boy, differs, fighter, scout, veteran
from wargame.errors import IllegalAnswer

BARRICADE = {"kind": "barricade", "line": [[19, 14], [19, 34]]}


def scores(t):
    return [int(line.partition(" scores ")[2].partition(":")[0]) for line in t.log if " scores " in line]


def use(t):
    return t.do("use") if t.pending.kind == "ability" else t


def commanded(hive, y=30.9):
    return hive([veteran("lasgun"), fighter("astra-militarum", "Veteran Sergeant", "lasgun", at=(10, y))], boy())


@differs("voice-of-command", having=(0,), lacking=(0, 1))
def test_a_sergeant_may_give_up_his_shot_to_direct_fire(hive):
    return use(commanded(hive).phase("shooting")).pending.models


@differs("directing-fire", having="pinned", lacking="fine")
def test_directed_fire_re_rolls_ones(hive):
    return use(commanded(hive).phase("shooting")).shoot("lasgun", 2, [1, 5, 1]).lot(2)


def test_voice_of_command_may_be_declined_and_carries_six_inches():
    assert commanded(Hive).phase("shooting").do("pass").pending.models == (0, 1)
    assert commanded(Hive, 31.1).phase("shooting").pending.kind == "shoot"


@differs("ere-we-go", having=[8, 7], lacking=[7, 7])
def test_a_charging_ork_scores_one_more(hive):
    return scores(hive(boy(), veteran(gap=3)).charge().phase("melee", dice=[2, 2, 4, 1]))


def test_an_ork_that_did_not_charge_scores_nothing_more():
    assert scores(Hive(boy(), veteran(gap=0)).phase("melee", dice=[2, 2, 2, 1])) == [6, 5]


def two_fives(hive, hunter, foe):
    """The hunter has two Attacks, Weapon Skill 4 and one weapon."""
    return scores(hive(hunter, foe, skips=["ability"]).phase("melee", dice=[5, 5, *[2] * 40]))[0]


@differs("alien-hunters", having=[10, 9], lacking=[9, 9])
def test_the_inquisition_scores_criticals_on_fives_against_xenos(hive):
    hunter = fighter("inquisition", "Deathwatch Veteran")
    return [two_fives(hive, hunter, foe) for foe in (fighter("necrons", "Warrior", gap=0), veteran(gap=0))]


def test_the_skitarii_are_no_xenos():
    ranger = fighter("skitarii", "Skitarii Ranger", gap=0)
    assert two_fives(Hive, fighter("inquisition", "Deathwatch Veteran"), ranger) == 9


@differs("xenos-hunter", having=[10, 9], lacking=[9, 9])
def test_the_scouts_deathwatch_veteran_hunts_only_orks(hive):
    hunter = fighter("space-marine-scouts", "Deathwatch Veteran")
    return [two_fives(hive, hunter, foe) for foe in (boy(gap=0), fighter("necrons", "Warrior", gap=0))]


@differs("champion-of-the-arena", having=1, lacking=2)
def test_a_second_opponent_gains_nothing_against_a_succubus(hive):
    t = hive(fighter("dark-eldar", "Succubus"), [veteran(gap=0), veteran(at=(9.016, 24))])
    t.phase("melee", dice=[2, 2, 2, 2, 2, 6, 1, *[2] * 60])
    return len(next(line for line in t.log if line.startswith("Veteran Guardsman 2: ")).split()) - 3


@differs("living-weapons", having=False, lacking=True)
def test_a_tyranid_cannot_be_disarmed(hive):
    t = hive(scout(skills=["disarm"]), fighter("tyranid-warriors", "Tyranid Warrior", gap=0))
    return "Tyranid Warrior has only a knife" in t.phase("melee", dice=[2] * 30).log


@differs("apex-strain", having=["3+", "4+"], lacking=["4+", "4+"])
def test_a_prime_lends_its_ballistic_skill_within_six_inches(hive):
    def needs(y):
        brood = [
            fighter("tyranid-warriors", "Tyranid Warrior", "devourer"),
            fighter("tyranid-warriors", "Tyranid Prime", at=(10, y)),
        ]
        return hive(brood, boy()).aim().needs("devourer", 2)["Hit"]

    return [needs(31.9), needs(32)]


@pytest.mark.parametrize(("model", "skill"), [("Tyranid New-spawn", 6), ("Zoanthrope", 3)])
def test_a_prime_lends_its_weapon_skill_but_not_to_an_operative(model, skill):
    brood = [fighter("tyranid-warriors", model), fighter("tyranid-warriors", "Tyranid Prime", at=(10, 28))]
    t = Hive(brood, veteran(gap=0)).phase("melee", dice=[2] * 30)
    assert f"WS {skill}" in next(line for line in t.log if line.startswith(f"{model} scores"))


def still_loaded(t, gun, *ammo):
    return not any("out of ammunition" in line for line in t.shoot(gun, len(t.state.models) - 1, [6, 1, *ammo]).log)


@differs("mekaniak", having=[True, False], lacking=[False, False])
def test_a_mek_re_rolls_ammo_within_three_inches(hive):
    def loaded(y):
        t = hive([boy("slugga"), fighter("orks", "Mek", at=(10, y))], veteran(gap=5))
        t.state.sides[0].counters["team reload used"] = 1
        return still_loaded(t, "slugga", 1, 2, 6, 6)

    return [loaded(28.2), loaded(28.3)]


@differs("soothe-machine-spirit", having=[True, False], lacking=[False, False])
def test_an_enginseer_re_rolls_ammo_within_six_inches(hive):
    teams = [[veteran("lasgun"), fighter("astra-militarum", "Tech-Priest Enginseer", at=(10, y))] for y in (30.9, 31.1)]
    return [still_loaded(hive(team, boy()), "lasgun", 1, 1, 6, 6) for team in teams]


@differs("artificer-weaponry", having=True, lacking=False)
def test_a_skitarius_ignores_its_first_failed_ammo_roll(hive):
    return still_loaded(hive(fighter("skitarii", "Skitarii Ranger", "galvanic-rifle"), boy()), "galvanic-rifle", 1, 2)


def test_a_skitarius_does_not_ignore_the_second():
    t = Hive(fighter("skitarii", "Skitarii Ranger", "galvanic-rifle"), boy())
    assert [still_loaded(t, "galvanic-rifle", 1, 2) for _ in range(2)] == [True, False]


def designating(hive, y=30.9):
    rangers = [
        fighter("skitarii", "Skitarii Ranger", "galvanic-rifle", "omnispex"),
        fighter("skitarii", "Skitarii Ranger", "galvanic-rifle", at=(10, y)),
    ]
    t = hive(rangers, [boy(at=(20, 28)), boy(at=(20, 31))], [BARRICADE]).move(0)
    return (t.do("designate", [2]) if "designate" in t.options else t.do("stay")).do("end")


@differs("omnispex", having=("3+", "5+"), lacking=("5+", "5+"))
def test_an_omnispex_strips_the_cover_of_one_enemy(hive):
    t = designating(hive).aim(1)
    return t.needs("galvanic-rifle", 2)["Hit"], t.needs("galvanic-rifle", 3)["Hit"]


def test_an_omnispex_costs_its_bearers_shot_and_carries_six_inches():
    t = designating(Hive, 31.1).phase("shooting")
    assert t.pending.models == (1,)
    assert t.aim(1).needs("galvanic-rifle", 2)["Hit"] == "5+"


def avenger(**more):
    return fighter("craftworld-eldar", "Guardian Defender", "shuriken-catapult", **more)


@differs("battle-focus", having="extra move", lacking="paused")
def test_an_eldar_that_stood_still_may_move_after_shooting(hive):
    return hive(avenger(), boy()).shoot("shuriken-catapult", dice=[2]).pending.kind


def test_battle_focus_is_a_normal_move_that_ends_facing_any_way():
    t = Hive(avenger(), boy(gap=3), asks=["face"]).shoot("shuriken-catapult", dice=[2, 1])
    for point in ([4.9, 24], [13, 24]):
        with pytest.raises(IllegalAnswer):
            t.do({"path": [point]})
    assert (t.do({"path": [[5, 24]]})[0].body.x, t.pending.kind) == (5, "face")


def test_battle_focus_needs_a_shot_and_no_earlier_move():
    assert Hive(avenger(), boy()).aim().do("hold").pending.kind == "paused"
    assert Hive(avenger(), boy()).move(0, (10, 23)).shoot("shuriken-catapult", dice=[2]).pending.kind == "paused"


def jested(hive, *dice, terrain=(), at=(20, 24)):
    t = hive(fighter("harlequins", "Death Jester"), veteran(at=at), terrain, skips=["throw"])
    return t.shoot("shrieker-cannon.shuriken-rounds", dice=[5, 1, *dice])


@differs("death-is-not-enough", having=[(23, "pinned"), (20, "pinned")], lacking=[(20, "pinned"), (20, "pinned")])
def test_a_death_jester_drives_off_a_pinned_enemy_that_fails_a_test(hive):
    return [(round(t[1].body.x, 2), t.lot()) for t in (jested(hive, 4, 4, 3), jested(hive, 3, 4))]


def test_a_death_jester_can_drive_an_enemy_over_an_edge():
    tower = {"kind": "tower", "at": [22, 24], "size": [4, 4]}
    assert jested(Hive, 4, 4, 4, 1, terrain=[tower], at=(21.6, 24, 3))[1].body.z == 0


def sister(model="Battle Sister", *wargear, **more):
    return fighter("adepta-sororitas", model, *wargear, **more)


@differs("light-of-the-emperor", having="pinned", lacking="fine")
def test_the_light_re_rolls_ones_to_hit(hive):
    return use(hive(sister("Battle Sister", "boltgun"), boy()).phase("shooting")).shoot("boltgun", dice=[1, 5, 1]).lot()


@differs("in-the-light", having=[7, 8], lacking=[8, 4])
def test_the_light_re_rolls_attack_dice_of_one_in_the_enemys_turn_too(hive):
    t = hive(sister(), veteran(gap=0)).phase("melee", 1)
    return scores(t.do("use", dice=[4, 1, 5, *[1] * 5]))


def lights(hive, *friends):
    t, count = hive([sister("Battle Sister", "boltgun"), *friends], boy()), 0
    for _ in range(3):
        count += t.phase("shooting").pending.kind == "ability"
        use(t).do("end")
    return count


@differs("simulacrum-imperialis", having=2, lacking=1)
def test_the_light_shines_once_or_twice_with_a_simulacrum(hive):
    return lights(hive, sister("Battle Sister", "simulacrum-imperialis", at=(4, 4)))


@pytest.mark.parametrize("token", ["down", "broken"])
def test_a_fallen_simulacrum_gives_no_second_light(token):
    assert lights(Hive, sister("Battle Sister", "simulacrum-imperialis", at=(4, 4), tokens=[token])) == 1


def test_the_light_lasts_one_phase():
    t = Hive(sister("Battle Sister", "boltgun"), boy()).phase("shooting").do("use", "end")
    assert t.shoot("boltgun", dice=[1]).lot() == "fine"


@differs("spirit-of-the-martyr", having="fine", lacking="out")
def test_in_the_light_a_repentia_saves_on_three_and_keeps_her_ones(hive):
    t = hive(sister("Sister Repentia"), veteran(gap=0)).phase("melee")
    return t.do("use", dice=[1, 2, 3, 6, 3, 6]).lot(0)


@differs("hand-of-the-emperor", having=8, lacking=7)
def test_in_the_light_a_celestian_charges_for_two_and_keeps_her_ones(hive):
    return scores(hive(sister("Celestian"), veteran(gap=3)).charge().phase("melee").do("use", dice=[1, 2, 2, 1, 1]))[0]


@differs("the-emperors-deliverance", having="out", lacking="pinned")
def test_in_the_light_a_seraphim_re_rolls_wounds(hive):
    t = hive(sister("Seraphim"), veteran()).phase("shooting").do("use")
    return t.shoot("bolt-pistol", dice=[5, 2, 6, 6]).lot()


def test_in_the_light_a_seraphim_keeps_her_ones_to_hit():
    t = Hive(sister("Seraphim"), veteran()).phase("shooting").do("use")
    assert t.shoot("bolt-pistol", dice=[1, 5]).dice == [5]


def slaying(hive, *dice, victim="Veteran Sergeant", skills=()):
    """The champion wins by one hit, and takes its opponent out."""
    enemies = [fighter("astra-militarum", victim, gap=0), veteran(at=(40, 40))]
    t = hive(fighter("chaos-space-marines", "Aspiring Champion", skills=skills), enemies, skips=["follow-up"])
    return t.phase("melee", dice=[3, 3, 2 + (victim != "Veteran Sergeant"), 6, 6, *dice])


@differs("champion-of-chaos", having=["T", "W"], lacking=["go", "on"])
def test_a_champion_that_slays_a_leader_advances(hive):
    return slaying(hive, 1, 2).options


@pytest.mark.parametrize(
    ("dice", "stat", "value"), [((1, 1), "W", 2), ((2, 2), "A", 3), ((5, 5), "I", 5), ((5, 6), "WS", 5)]
)
def test_a_champions_advance_takes_effect_at_once(dice, stat, value):
    t = slaying(Hive, *dice).do(stat)
    assert (t[0].wounds if stat == "W" else t.stat(0, stat)) == value


def test_a_champion_may_gain_a_skill():
    t = slaying(Hive, 3, 4).do("combat", dice=[3, 3, 4])
    assert t.options == ["feint", "block"]
    assert t.do("block").log[-1] == "Aspiring Champion gains Block"


def test_a_champion_that_is_destined_for_greatness_may_roll_its_advance_again():
    def offered(answer):
        return slaying(Hive, 1, 2, skills=["destined-for-greatness"]).do(answer, dice=[5, 6]).options

    assert (offered("pass"), offered("use")) == (["T", "W"], ["WS", "BS"])


def test_a_champion_gains_nothing_from_a_trooper():
    t = slaying(Hive, victim="Veteran Guardsman")
    assert (t.lot(), t.pending.kind) == ("out", "paused")


@differs("shapeless-abomination", having=(11, "Chaos Spawn: 2 2 2 2 2"), lacking=(7, "Chaos Spawn: 5 2 2"))
def test_a_spawn_rolls_its_move_and_attacks(hive):
    spawn = fighter("chaos-space-marines", "Chaos Spawn")
    moving = hive(spawn, veteran(gap=35)).turn(dice=[5, 6]).move(0)
    log = hive(spawn, veteran(gap=0)).phase("melee", dice=[5, *[2] * 30]).log
    return moving.pending.reach.allowance, next(line for line in log if line.startswith("Chaos Spawn: "))
