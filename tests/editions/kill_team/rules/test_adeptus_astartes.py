from tests.editions.kill_team.rules.cases import differs
from tests.skirmish import BOY, MARINE, SERGEANT, barricade, model
from wargame.editions.kill_team.modifiers import characteristic
from wargame.editions.kill_team.words import Stat

REIVER = "adeptus-astartes/Reiver"
SCOUT = "adeptus-astartes/Scout"


@differs("point-blank", having=["3+", "4+"], lacking=["4+", "4+"])
def test_a_shotgun_is_stronger_within_half_range(table):
    shots = [table(model(SCOUT, "astartes-shotgun"), model(BOY, gap=gap)).act() for gap in (6, 7)]
    return [t.card("astartes-shotgun", 1)["Wound"] for t in shots]


@differs("grav", having=["D3", None], lacking=[None, None])
def test_grav_does_d3_to_good_armour(table):
    shots = [table(model(MARINE, "grav-gun"), model(target, gap=6)).act() for target in (MARINE, SCOUT)]
    return [t.card("grav-gun", 1).get("Damage") for t in shots]


def shocked(table, phase):
    return table(model(REIVER), model(MARINE, gap=5), phase=phase).act().attack("shock-grenade", 1, dice=[1, 6])


@differs("shock", having=("4+", (1, 0)), lacking=("3+", (1, 0)))
def test_a_shock_grenade_spoils_its_targets_aim_and_does_no_damage(table):
    t = shocked(table, "Shooting")
    return t.act(1).card("boltgun", 0)["Hit"], t.health(1)


@differs("stunned", having=(False, False), lacking=(True, True))
def test_a_stunned_model_neither_fires_overwatch_nor_readies_in_the_next_round(table):
    t = shocked(table, "Shooting End").do("end", dice=[6, 6, 1, 1]).until("move").do(0, "charge", [1])
    overwatch = "overwatch" in t.options
    return overwatch, "ready" in t.do("stand", dice=[1, 1]).until("move", 1).act(1).options


@differs("auspex", having=("3+", "4+"), lacking=("4+", "5+"))
def test_an_auspex_lets_a_neighbour_ignore_cover(table):
    t = table([model(MARINE), model(SERGEANT, "auspex", at=(5, 14))], model(BOY, gap=10), terrain=[barricade(15.3)])
    card = (t.do(0) if t.pending.kind == "pick" else t).act().card("boltgun", 2)
    return card["Hit"], card["Injury"]


@differs("auxiliary-grenade-launcher", having=True, lacking=False)
def test_a_launcher_throws_grenades_thirty_inches(table):
    gunner = model("adeptus-astartes/Intercessor Gunner", "krak-grenade", "auxiliary-grenade-launcher")
    return not table(gunner, model(BOY, gap=30)).over


@differs("camo-cloak", having=["5+", "3+"], lacking=["4+", "3+"])
def test_a_camo_cloak_helps_only_when_obscured(table):
    shots = [
        table(model(MARINE), model(SCOUT, "camo-cloak", gap=10), terrain=cover) for cover in ([barricade(15.3)], [])
    ]
    return [t.act().card("boltgun", 1)["Hit"] for t in shots]


@differs("grapnel-launcher", having=[True, False], lacking=[False, False])
def test_a_grapnel_climbs_for_free_in_a_normal_move_only(table):
    tower = {"kind": "container", "at": [10, 11], "height": 8}
    t = table(model(REIVER, "grapnel-launcher"), model(BOY, gap=25), phase="Movement", terrain=[tower]).act()
    return [not t.why_not((9, 11, 8)), not t.do("advance", dice=[1]).why_not((9, 11, 8))]


@differs("terror-troops", having=[5, 6], lacking=[6, 6])
def test_reivers_lower_leadership_within_three_inches_and_do_not_stack(table):
    t = table([model(REIVER), model(REIVER, at=(8, 13))], [model(BOY, gap=3), model(BOY, at=(5, 6))])
    return [characteristic(t.scene, t[n], Stat.LD) for n in (2, 3)]
