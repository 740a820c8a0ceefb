import pytest

from tests.editions.kill_team.rules.cases import differs, use
from tests.skirmish import BOY, MARINE, NOB, SERGEANT, barricade, model
from wargame.editions.kill_team.armies import Member, Team
from wargame.editions.kill_team.battle_forged import breaches
from wargame.files.library import library

VETERAN = "deathwatch/Deathwatch Veteran"
INFERNUS = "infernus-heavy-bolter"


def shot(table, weapon, gap=5, target=MARINE, **more):
    """The odds card of a Veteran's weapon, profile or loaded round."""
    item = weapon.split("+")[0].split("/")[0]
    return table(model(VETERAN, item), model(target, gap=gap), **more).act().card(weapon, 1)


def reach(table, weapon):
    t = table(model(VETERAN, weapon.split("+")[0]), model(MARINE, gap=5)).act()
    return next(choice.rings[0][0] for choice in t.pending.weapons if choice.id == weapon)


@differs("special-issue-ammunition", having=["combi-melta/boltgun"] * 4, lacking=[])
def test_special_ammunition_loads_bolt_weapons_only(table):
    t = table(model(VETERAN, "combi-melta", INFERNUS, "krak-grenade"), model(BOY, gap=5)).act()
    return [choice.id.split("+")[0] for choice in t.pending.weapons if "+" in choice.id]


@differs("dragonfire-bolt", having=["3+", "3+"], lacking=["4+", "3+"])
def test_dragonfire_helps_only_against_the_obscured(table):
    return [shot(table, "boltgun+dragonfire-bolt", 10, terrain=cover)["Hit"] for cover in ([barricade(15.3)], [])]


@differs("hellfire-round", having="2+", lacking="4+")
def test_a_hellfire_round_wounds_on_two(table):
    return shot(table, "boltgun+hellfire-round")["Wound"]


@differs("kraken-bolt", having=[(30, "4+"), (15, "5+"), (42, "5+")], lacking=[(24, "3+"), (12, "4+"), (36, "5+")])
def test_a_kraken_bolt_flies_further_and_pierces_to_minus_two(table):
    guns = [f"{gun}+kraken-bolt" for gun in ("boltgun", "heavy-bolt-pistol", "stalker-bolt-rifle")]
    return [(reach(table, gun), shot(table, gun)["Save"]) for gun in guns]


@differs("vengeance-round", having=[(18, "5+"), (9, "6+"), (30, "6+")], lacking=[(24, "3+"), (12, "4+"), (36, "5+")])
def test_a_vengeance_round_falls_shorter_and_pierces_to_minus_three(table):
    guns = [f"{gun}+vengeance-round" for gun in ("boltgun", "heavy-bolt-pistol", "stalker-bolt-rifle")]
    return [(reach(table, gun), shot(table, gun)["Save"]) for gun in guns]


@differs("frag-cannon-shell", having=[("2+", "6+"), ("3+", "5+")], lacking=[("3+", "5+")] * 2)
def test_a_frag_cannon_shell_hits_harder_within_half_range(table):
    cards = [shot(table, "deathwatch-frag-cannon/shell", gap) for gap in (12, 13)]
    return [(card["Wound"], card["Save"]) for card in cards]


@differs("xenopurge-slug", having=["2", None], lacking=[None, None])
def test_a_xenopurge_slug_does_two_damage_within_half_range(table):
    return [shot(table, "deathwatch-shotgun/xenopurge", gap).get("Damage") for gap in (8, 9)]


@differs("thunderous-blow", having=[(1, 1), (1, 0)], lacking=[(1, 0), (1, 0)])
def test_a_heavy_thunder_hammer_does_six_damage_on_a_six_to_wound(table):
    def struck(wound):
        t = table(model(VETERAN, "heavy-thunder-hammer"), model(NOB, gap=0), phase="Fight")
        t.attack("heavy-thunder-hammer", 1, dice=[6, 1, wound, *[1] * 6])
        assert t.dice_left in (0, 5)
        return t.health(1)

    return [struck(6), struck(5)]


@differs("storm-shield", having="3+", lacking="none")
def test_a_storm_shield_saves_on_three(table):
    t = table(model(MARINE, "meltagun"), model(VETERAN, "storm-shield", gap=5))
    return t.act().card("meltagun", 1)["Save"]


@differs("xenophase", having=[(1, 1), (1, 0)], lacking=[(1, 0), (1, 0)])
def test_a_xenophase_blade_re_rolls_invulnerable_saves_and_not_armour(table):
    def struck(wargear):
        t = table(model(VETERAN, "xenophase-blade"), model(VETERAN, wargear, gap=0, has="shaken"), phase="Fight")
        return t.attack("xenophase-blade", 1, dice=[6, 1, 6, 6, 1, 1]).health(1)

    return [struck("storm-shield"), struck("boltgun")]


@differs("atonement-through-honour", having=["charge", "failed charge"], lacking=["failed charge"] * 2)
def test_only_a_black_shield_re_rolls_failed_charges(table):
    kinds = ("deathwatch/Black Shield", VETERAN)
    charges = [table(model(kind), model(BOY, gap=9, has="shaken"), phase="Movement") for kind in kinds]
    return [t.do(0, "charge", [1], dice=[1, 2, 4, 4]).pending.kind for t in charges]


@differs("only-in-death-does-duty-end", having=((1, 1), "out", 0), lacking=((1, 0), "out", 2))
def test_only_in_death_takes_a_last_shot(table):
    t = table(model(MARINE, "meltagun"), model(VETERAN, "boltgun", gap=9), cp=(0, 2)).until("shoot").act()
    if not use(t.attack("meltagun", 1, dice=[6, 6, 1, 6]), "only-in-death-does-duty-end").over:
        t.attack("boltgun", 0, dice=[6, 1, 6, 1, 1])
    return t.health(0), t.health(1), t.cp(1)


@differs("hellfire-shell", having=("1", "D6", (1, 1), 0), lacking=("3", "D6", (2, 0), 1))
def test_a_hellfire_shell_is_one_shot_for_d3_mortal_wounds(table):
    t = use(table(model(VETERAN, INFERNUS), model(NOB, gap=7), cp=(1, 0)).act(), "hellfire-shell")
    shots = [t.card(f"{INFERNUS}/{profile}", 1)["Shots"] for profile in ("heavy-bolter", "heavy-flamer")]
    return *shots, t.attack(f"{INFERNUS}/heavy-bolter", 1, dice=[3, 3, 1, 1]).health(1), t.cp()


def rivals(table):
    """Which of three Veterans re-roll a 1. The first picks the second, though the third is as near."""
    team = [model(VETERAN, "boltgun", at=(5, y)) for y in (11, 14, 8)]
    t = use(table(team, model(BOY, gap=20, has="shaken"), cp=(1, 0)).act(), "rival-chapters", 1)
    left, rerolled = t.cp(), []
    for n in range(3):
        before = len(t.rolls)
        t.act(n).attack("boltgun", 3, dice=[1, 1]).until("shoot")
        rerolled.append(len(t.rolls) - before == 2)
    return rerolled, left


@differs("rival-chapters", having=([True, True, False], 0), lacking=([False, False, False], 1))
def test_rival_chapters_has_two_models_re_roll_ones(table):
    apart = [model(VETERAN), model(VETERAN, at=(5, 14.5))]
    assert "rival-chapters" not in table(apart, model(BOY, gap=9), cp=(1, 0)).act().options
    return rivals(table)


@differs("chapter-rivalry", having=True, lacking=False)
def test_the_attacker_shares_in_rival_chapters(table):
    return rivals(table)[0][0]


@differs("decapitation-doctrine", having=[(True, 0), (False, 0)], lacking=[(False, 1)] * 2)
def test_decapitation_doctrine_re_rolls_wounds_against_a_leader_only(table):
    def rerolled(**member):
        t = table(model(VETERAN, "boltgun"), model(SERGEANT, gap=20, **member), cp=(1, 0)).act()
        use(t, "decapitation-doctrine").attack("boltgun", 1, dice=[6, 2, 2])
        return t.dice_left == 0, t.cp()

    return [rerolled(specialism="Leader"), rerolled()]


def test_fortis_models_pay_two_points_for_each_bolt_weapon():
    faction = library().factions["deathwatch"]
    assert [Member(model=kind).cost(faction) for kind in ("Intercessor", "Reiver")] == [19, 20]


@pytest.mark.parametrize(
    ("kind", "arms", "legal"),
    [
        ("Deathwatch Veteran", ["boltgun", "power-maul"], True),
        ("Deathwatch Veteran", ["storm-shield", "power-sword"], True),
        ("Deathwatch Veteran", ["heavy-thunder-hammer"], True),
        ("Deathwatch Veteran", ["deathwatch-shotgun", "power-sword"], False),
        ("Deathwatch Veteran", ["boltgun", "xenophase-blade"], False),
        ("Deathwatch Veteran", ["boltgun", "power-maul", "power-sword"], False),
        ("Deathwatch Veteran", [INFERNUS], False),
        ("Deathwatch Veteran Gunner", [INFERNUS, "power-sword"], False),
        ("Black Shield", ["heavy-thunder-hammer"], False),
    ],
)
def test_a_veterans_options(kind, arms, legal):
    armed = {"model": kind, "wargear": [*arms, "frag-grenade", "krak-grenade"]}
    models = [{"model": "Watch Sergeant", "specialism": "Leader"}, {"model": "Reiver"}, armed]
    assert (
        not breaches(Team(name="Test", faction="deathwatch", models=models), library().factions["deathwatch"])
    ) == legal
