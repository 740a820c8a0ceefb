from tests.editions.kill_team.rules.cases import differs, use
from tests.skirmish import BOY, GROT, MARINE, NOB, Skirmish, model
from wargame.editions.kill_team.modifiers import characteristic
from wargame.editions.kill_team.words import Stat

WARRIOR = "drukhari/Kabalite Warrior"
GUNNER = "drukhari/Kabalite Gunner"
SYBARITE = "drukhari/Sybarite"
WYCH = "drukhari/Wych"
LAUNCHER = "phantasm-grenade-launcher"


def leadership(t, number):
    return characteristic(t.scene, t[number], Stat.LD)


def drugged(table, roll, stat):
    """A Wych's characteristic and a Kabalite's, a round after the roll."""
    team = [model(WYCH), model(WARRIOR, gap=2)]
    t = table(team, model(BOY, gap=30), phase="Muster End", dice=[roll, 6, 5, 1, 2]).until("move")
    return [characteristic(t.scene, t[number], stat) for number in (0, 1)]


@differs("drukhari-poison", having=["4+", "4+"], lacking=["5+", "3+"])
def test_splinter_weapons_wound_on_fours(table):
    return [table(model(WARRIOR), model(kind, gap=9)).act().card("splinter-rifle", 1)["Wound"] for kind in (BOY, GROT)]


@differs("shreds-infantry", having=(1, 1), lacking=(1, 0))
def test_a_shredder_re_rolls_failed_wounds(table):
    t = table(model(GUNNER, "shredder"), model(BOY, gap=5)).act()
    return t.attack("shredder", 1, dice=[1, 3, 2, 3, 1]).health(1)


def gassed(table, phase="Shooting", hits=(3, 3)):
    t = table(model(SYBARITE, LAUNCHER), model(NOB, gap=8, has="shaken"), phase=phase).act()
    return leadership(t.attack(LAUNCHER, 1, dice=[3, *hits, 1, 1, 6, 5, 1, 2]), 1)


@differs("phantasm-gas", having=[6, 7], lacking=[7, 7])
def test_phantasm_hits_cost_one_leadership(table):
    return [gassed(table), gassed(table, hits=(2, 2))]


@differs("hallucinating", having=[6, 7], lacking=[7, 7])
def test_hallucinations_end_with_the_round(table):
    return [gassed(table), gassed(table, "Shooting End")]


@differs("inured-to-suffering", having=[(1, 0), "out"], lacking=["out", "out"])
def test_drukhari_ignore_a_wound_on_a_six(table):
    shots = {roll: table(model(BOY), model(WARRIOR, gap=5)).act() for roll in (6, 5)}
    return [t.attack("slugga", 1, dice=[6, 6, 1, roll, 6]).health(1) for roll, t in shots.items()]


@differs("eager-to-flay", having=[False, False, True, True], lacking=[False] * 4)
def test_advances_and_charges_may_be_re_rolled_from_round_two(table):
    def offered(round, *answers):
        t = table(model(WARRIOR), model(BOY, gap=9, has="shaken"), phase="Movement", round=round)
        return t.do(0, *answers, dice=[1, 1]).pending.kind == "free re-roll"

    return [offered(round, *answers) for round in (1, 2) for answers in (["advance"], ["charge", [1]])]


@differs("flensing-fury-of-pain", having=["3+", "2+", "3+"], lacking=["3+"] * 3)
def test_drukhari_hit_more_easily_in_fights_from_round_three(table):
    fights = [table(model(WYCH), model(BOY, gap=0), phase="Fight", round=round) for round in (2, 3)]
    shot = table(model(WYCH), model(BOY, gap=5), round=3).act()
    return [*(t.card("hekatarii-blade", 1)["Hit"] for t in fights), shot.card("splinter-pistol", 1)["Hit"]]


@differs("emboldened-by-bloodshed", having=[True, False], lacking=[True, True])
def test_drukhari_re_roll_nerve_tests_from_round_four(table):
    team = [model(WARRIOR), *(model(WARRIOR, wounds=0) for _ in range(3))]
    tests = [table(team, model(BOY, gap=20), phase="Morale", broken=[0], dice=[6, 1], round=n) for n in (3, 4)]
    return ["shaken" in t[0].tokens for t in tests]


@differs("mantle-of-agony", having=[6, 5, 6], lacking=[6] * 3)
def test_enemies_within_six_inches_lose_one_leadership_from_round_five(table):
    team = [model(WARRIOR), model(WARRIOR, at=(5, 12.5))]
    places = ((4, 3), (5, 3), (5, 6.1))
    return [leadership(table(team, model(BOY, gap=gap), round=round), 2) for round, gap in places]


@differs("no-escape", having=[False, True], lacking=[True, True])
def test_falling_back_from_a_wych_takes_a_roll_off(table):
    tries = [table(model(BOY), model(WYCH, gap=0.5), phase="Movement", dice=dice) for dice in ([2, 5], [5, 2])]
    return [t.do(0, (2, 11))[0].body.x == 2 for t in tries]


@differs("wych-dodge", having=("4+", "6+"), lacking=("6+", "6+"))
def test_wyches_dodge_only_in_the_fight_phase(table):
    fight, shot = table(model(BOY), model(WYCH, gap=0), phase="Fight"), table(model(BOY), model(WYCH, gap=5)).act()
    return fight.card("choppa", 1)["Save"], shot.card("slugga", 1)["Save"]


@differs("combat-drugs", having=[1, 0], lacking=[0, 0])
def test_only_a_team_with_wyches_rolls_for_drugs(table):
    return [len(table(model(kind), model(BOY, gap=30), phase="Muster", dice=[1]).rolls) for kind in (WYCH, WARRIOR)]


@differs("adrenalight", having=[3, 1], lacking=[2, 1])
def test_adrenalight_adds_an_attack(table):
    return drugged(table, 1, Stat.A)


@differs("grave-lotus", having=[4, 3], lacking=[3, 3])
def test_grave_lotus_adds_strength(table):
    return drugged(table, 2, Stat.S)


@differs("hypex", having=[10, 7], lacking=[8, 7])
def test_hypex_adds_two_inches(table):
    return drugged(table, 3, Stat.M)


@differs("painbringer", having=[4, 3], lacking=[3, 3])
def test_painbringer_adds_toughness(table):
    return drugged(table, 4, Stat.T)


@differs("serpentin", having=[2, 3], lacking=[3, 3])
def test_serpentin_betters_weapon_skill(table):
    return drugged(table, 5, Stat.WS)


@differs("splintermind", having=[9, 7], lacking=[7, 7])
def test_splintermind_adds_two_leadership(table):
    return drugged(table, 6, Stat.LD)


@differs("cruel-deception", having=(True, 0), lacking=(False, 1))
def test_cruel_deception_shoots_after_falling_back(table):
    t = table(model(WARRIOR), model(BOY, gap=0, has="shaken"), phase="Movement Shooting", cp=(1, 0))
    use(t.until("move").do(0, (2, 11)), "cruel-deception").until("shoot")
    return not t.over, t.cp()


def fells(table, **victim):
    enemies = [model(MARINE, gap=0, has="shaken", **victim), model(MARINE, gap=20)]
    t = table(model(WYCH), enemies, phase="Fight", cp=(2, 0)).until("fight")
    return t.attack("hekatarii-blade", 1, dice=[6, 1, 1, 6, 1, 6])


@differs("pray-they-dont-take-you-alive", having=(7, 6, 0), lacking=(7, 7, 2))
def test_felling_a_leader_costs_its_team_leadership(table):
    t = use(fells(table, specialism="Leader"), "pray-they-dont-take-you-alive").finish()
    return leadership(t, 0), leadership(t, 2), t.cp()


def test_felling_another_model_frightens_nobody():
    t = fells(Skirmish)
    while t.pending.kind == "re-roll":
        t.do("pass")
    assert t.health(1) == "out" and "pray-they-dont-take-you-alive" not in t.options


def tormented(table, *dice):
    """Two hits and no wound, on a Nob whose Leadership the gas lowers to 6."""
    t = table(model(SYBARITE, LAUNCHER), model(NOB, gap=8, has="shaken"), cp=(2, 0)).until("shoot").act()
    return use(t, "torment-grenade").attack(LAUNCHER, 1, dice=[3, 3, 3, 1, 1, *dice]).finish()


@differs("torment-grenade", having=((1, 0), 0), lacking=((2, 0), 2))
def test_a_torment_grenade_adds_one_mortal_wound(table):
    t = tormented(table, 6, 6, 6)
    return t.health(1), t.cp()


@differs("tormented", having=[(1, 0), (2, 0)], lacking=[(2, 0)] * 2)
def test_torment_must_beat_leadership(table):
    return [tormented(table, 2, 2, last).health(1) for last in (3, 2)]


def test_a_torment_grenade_needs_the_launcher():
    t = Skirmish(model(SYBARITE), model(BOY, gap=8), cp=(2, 0)).until("shoot").act()
    assert "torment-grenade" not in t.options
