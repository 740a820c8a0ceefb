import pytest

from tests.editions.kill_team.rules.cases import differs, use
from tests.skirmish import BOY, INTERCESSOR, MARINE, NOB, SERGEANT, Skirmish, barricade, model
from wargame.editions.kill_team.armies import Team
from wargame.editions.kill_team.battle_forged import breaches
from wargame.editions.kill_team.modifiers import characteristic
from wargame.editions.kill_team.words import Stat
from wargame.files.library import library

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


@differs("grav-chute", having=((2, 0), 0), lacking=((1, 0), 0))
def test_a_grav_chute_falls_unharmed(table):
    tower = {"kind": "container", "at": [15, 11], "height": 3}
    t = table(model(MARINE), model(REIVER, "grav-chute", at=(14, 11, 3)), terrain=[tower]).act()
    t.attack("boltgun", 1, dice=[6, 1, 1, 1, 5])
    return t.health(1), t[1].body.z


@differs("death-to-the-traitors", having=((1, 0), 0), lacking=((2, 0), 1))
def test_death_to_the_traitors_gives_one_more_attack_for_a_six(table):
    fighters = model(MARINE, "power-sword"), model(NOB, gap=0)
    assert "death-to-the-traitors" not in table(*fighters, phase="Fight", cp=(1, 0)).options
    t = table(*fighters, phase="Fight", cp=(1, 0), enemy_keywords=("HERETIC ASTARTES",))
    dice = [6, 1] if t.without else [6, 6, 1, 6]
    use(t, "death-to-the-traitors").attack("power-sword", 1, dice=dice).until("fight")
    assert t.dice_left == 0
    return t.health(1), t.cp()


@differs("honour-the-chapter", having=((1, 0), 0), lacking=((2, 0), 2))
def test_honour_the_chapter_fights_again(table):
    t = table(model(MARINE, has="acted"), model(NOB, gap=0, has="shaken"), phase="Fight", cp=(2, 0))
    if not use(t, "honour-the-chapter", dice=[6, 6, 1]).over:
        t.attack("close-combat-weapon", 1)
    return t.health(1), t.cp()


@differs("armour-of-contempt", having=[(2, 0), (1, 0)], lacking=[(1, 0), (1, 0)])
def test_armour_of_contempt_ignores_a_mortal_wound_on_five(table):
    def sniped(die):
        t = table(model(SCOUT, "sniper-rifle"), model(INTERCESSOR, gap=9), cp=(0, 1)).act()
        return (
            use(t.attack("sniper-rifle", 1, dice=[6, 6, 6]), "armour-of-contempt", dice=[die]).until("shoot").health(1)
        )

    return [sniped(5), sniped(4)]


def test_armour_of_contempt_is_no_use_against_other_wounds():
    t = Skirmish(model(MARINE), model(INTERCESSOR, gap=20), cp=(0, 1)).act().attack("boltgun", 1, dice=[6, 6, 1])
    assert t.do("pass").health(1) == (1, 0)
    assert "armour-of-contempt" not in t.options


@differs("masterful-marksmanship", having=("2+", "3+", 0), lacking=("3+", "4+", 1))
def test_masterful_marksmanship_improves_a_stalker_bolt_rifle(table):
    assert "masterful-marksmanship" not in table(model(INTERCESSOR), model(BOY, gap=9), cp=(1, 0)).act().options
    t = table(model(INTERCESSOR, "stalker-bolt-rifle"), model(BOY, gap=9), cp=(1, 0)).act()
    card = use(t, "masterful-marksmanship").card("stalker-bolt-rifle", 1)
    return card["Hit"], card["Wound"], t.cp()


@differs("hellfire-shells", having=("1", (1, 1), 0), lacking=("3", (2, 0), 2))
def test_hellfire_shells_are_one_shot_for_d3_mortal_wounds(table):
    assert "hellfire-shells" not in table(model(MARINE), model(NOB, gap=9), cp=(2, 0)).until("shoot").act().options
    t = table(model(MARINE, "heavy-bolter"), model(NOB, gap=9), cp=(2, 0)).until("shoot").act()
    shots = use(t, "hellfire-shells").card("heavy-bolter", 1)["Shots"]
    return (
        shots,
        t.attack("heavy-bolter", 1, dice=[3, 1, 1, 1] if t.without else [3, 3, 1]).until("shoot").health(1),
        t.cp(),
    )


def awed(table, hit):
    """Whether the target may fire Overwatch, and the Command Points left."""
    t = table(model(REIVER), model(BOY, gap=5), phase="Movement", cp=(2, 0)).until("move").do(0, "charge", [1])
    if use(t, "shock-and-awe").pending.kind == "shoot":
        t.attack("shock-grenade", 1, dice=[1, hit])
    return "overwatch" in t.until("react").options, t.cp()


@differs("shock-and-awe", having=[(False, 0), (True, 0)], lacking=[(True, 2), (True, 2)])
def test_shock_and_awe_stops_overwatch_if_it_hits(table):
    return [awed(table, 3), awed(table, 2)]


@differs("overawed", having=(False, 0), lacking=(True, 0))
def test_shock_and_awe_stops_overwatch_even_where_the_grenade_does_not_stun(table):
    def unstunned(*sides, **more):
        return Skirmish(*sides, without=("shock", *table(*sides, **more).without), **more)

    return awed(unstunned, 3)


@pytest.mark.parametrize(
    ("kind", "arms", "legal"),
    [
        ("Reiver Sergeant", ["bolt-carbine", "combat-knife", "shock-grenade"], True),
        ("Reiver Sergeant", ["heavy-bolt-pistol", "combat-knife", "shock-grenade"], True),
        ("Reiver Sergeant", ["combat-knife", "combat-knife", "shock-grenade"], False),
        ("Intercessor Sergeant", ["bolt-pistol", "bolt-rifle", "power-sword"], True),
        ("Intercessor Sergeant", ["bolt-pistol", "auto-bolt-rifle", "chainsword"], True),
        ("Intercessor Sergeant", ["bolt-pistol", "chainsword"], True),
        ("Intercessor Sergeant", ["bolt-pistol", "chainsword", "power-sword"], False),
    ],
)
def test_a_primaris_sergeant_takes_one_blade(kind, arms, legal):
    leader = {"model": kind, "specialism": "Leader", "wargear": [*arms, "frag-grenade", "krak-grenade"]}
    team = Team(name="Test", faction="adeptus-astartes", models=[leader, {"model": "Scout"}, {"model": "Scout"}])
    assert (not breaches(team, library().factions["adeptus-astartes"])) == legal
