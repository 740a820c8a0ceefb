from tests.editions.kill_team.rules.cases import differs, use
from tests.skirmish import BOY, INTERCESSOR, MARINE, NOB, Skirmish, barricade, model
from wargame.editions.kill_team.modifiers import characteristic
from wargame.editions.kill_team.words import Stat

RANGER = "adeptus-mechanicus/Skitarii Ranger"
VANGUARD = "adeptus-mechanicus/Skitarii Vanguard"
RUSTSTALKER = "adeptus-mechanicus/Sicarian Ruststalker"
INFILTRATOR = "adeptus-mechanicus/Sicarian Infiltrator"
BLOW = "power-sword"


def dice_for(t, step):
    return sum(len(dice) for label, *dice in t.rolls if label.startswith(step))


def shot(table, weapon, foe, *dice, gap=9):
    return table(model(RANGER, weapon), model(foe, gap=gap)).act().attack(weapon, 1, dice=dice)


def fight(table, kind, weapon):
    return table(model(kind, weapon), model(INTERCESSOR, gap=0, has="acted"), phase="Fight")


@differs("galvanic", having=[1, 2], lacking=[2, 2])
def test_a_galvanic_rifle_pierces_on_a_six_to_wound(table):
    return [shot(table, "galvanic-rifle", INTERCESSOR, 6, die, 3, gap=20)[1].wounds for die in (6, 5)]


@differs("phosphor", having="3+", lacking="4+")
def test_phosphor_ignores_obscurity(table):
    t = table(model(RANGER, "phosphor-blast-pistol"), model(BOY, gap=5), terrain=[barricade(10.2)])
    return t.act().card("phosphor-blast-pistol", 1)["Hit"]


@differs("radium-volley", having=[3, 0], lacking=[0, 0])
def test_a_radium_carbine_has_damage_three_on_a_six_to_wound(table):
    return [dice_for(shot(table, "radium-carbine", NOB, 6, 1, 1, die, *[1] * 4), "Injury") for die in (6, 5)]


@differs("radium-round", having=[2, 0], lacking=[0, 0])
def test_a_radium_pistol_has_damage_two_on_a_six_to_wound(table):
    return [dice_for(shot(table, "radium-pistol", NOB, 6, die, *[1] * 4), "Injury") for die in (6, 5)]


@differs("arquebus-rest", having=[True, False], lacking=[True, True])
def test_an_arquebus_cannot_move_and_fire(table):
    gunners = [model(RANGER, "transuranic-arquebus", has=has) for has in ((), "moved")]
    return [not table(gunner, model(BOY, gap=25)).over for gunner in gunners]


@differs("chordclaw", having=("1 with chordclaw", "2 with close combat weapon"), lacking=("3 with chordclaw",))
def test_a_chordclaw_makes_one_attack(table):
    return fight(table, RUSTSTALKER, "chordclaw").pending.forecast("chordclaw", 1).lines[0].reasons


@differs("chordclaw", having=(1, 1), lacking=(2, 0))
def test_a_chordclaw_does_d3_mortal_wounds_on_a_six_to_wound(table):
    return fight(table, RANGER, "chordclaw").attack("chordclaw", 1, dice=[6, 6, 4, 1]).health(1)


@differs("transonic", having=[(1, 0), (2, 1)], lacking=[(2, 1), (2, 1)])
def test_a_transonic_razor_does_a_mortal_wound_instead_on_a_six(table):
    fights = [fight(table, RANGER, "transonic-razor").attack("transonic-razor", 1, dice=[6, die, 6]) for die in (6, 5)]
    return [(t[1].wounds, dice_for(t, "Save")) for t in fights]


@differs("tesla", having=[3, 1], lacking=[1, 1])
def test_a_taser_goad_makes_three_hits_of_a_six(table):
    fights = [fight(table, RANGER, "taser-goad").attack("taser-goad", 1, dice=[die, 1, 1, 1]) for die in (6, 5)]
    return [dice_for(t, "Wound") for t in fights]


@differs("skitarii-bionics", having="6+", lacking="none")
def test_bionics_are_an_invulnerable_save(table):
    return table(model(MARINE, "meltagun"), model(RANGER, gap=5)).act().card("meltagun", 1)["Save"]


@differs("rad-saturation", having=[3, 3, 3, 4], lacking=[3, 3, 4, 4])
def test_vanguard_weaken_enemies_within_an_inch_and_do_not_stack(table):
    t = table([model(VANGUARD), model(VANGUARD, at=(7, 12.5))], [model(BOY, gap=1), model(BOY, at=(5, 8.5))])
    return [characteristic(t.scene, t[n], Stat.T) for n in range(4)]


@differs("neurostatic-aura", having=[6, 5, 6], lacking=[6, 6, 6])
def test_infiltrators_unnerve_enemies_within_three(table):
    t = table(model(INFILTRATOR), [model(BOY, gap=3), model(BOY, at=(5, 16))])
    return [characteristic(t.scene, t[n], Stat.LD) for n in range(3)]


def fallen():
    return [model(RANGER, wounds=0) for _ in range(3)]


@differs("enhanced-data-tether", having=False, lacking=True)
def test_a_data_tether_re_rolls_nerve_tests_anywhere(table):
    tether = model(RANGER, "enhanced-data-tether", at=(38, 20))
    team = [model(RANGER, flesh=1), tether, *fallen(), *(model(RANGER, at=(x, 2)) for x in (20, 24, 28))]
    return "shaken" in table(team, model(BOY, gap=20), phase="Morale", dice=[6, 1]).finish()[0].tokens


@differs("omnispex", having=[("3+", "4+"), ("4+", "5+")], lacking=[("4+", "5+")] * 2)
def test_an_omnispex_sees_through_cover_for_a_friend_within_three(table):
    def needs(y):
        team = [model(RANGER), model(RANGER, "galvanic-rifle", "omnispex", at=(5, y))]
        t = table(team, model(BOY, gap=10), terrain=[barricade(15.2)])
        if t.pending.kind == "pick":
            t.do(0)
        card = t.act().card("galvanic-rifle", 2)
        return card["Hit"], card["Injury"]

    return [needs(14), needs(16)]


@differs("canticles-of-the-omnissiah", having=4, lacking=3)
def test_a_canticle_can_be_rolled_for(table):
    t = table(model(RANGER), model(BOY, gap=9), phase="Start")
    return characteristic(t.scene, (t if t.over else t.do("roll", dice=[5]))[0], Stat.S)


def test_a_canticle_lasts_a_round_and_is_picked_once():
    t = Skirmish(model(RANGER), model(BOY, gap=9), phase="Start End").do("invocation-of-machine-might")
    assert t.pending.kind == "canticle"
    assert characteristic(t.scene, t[0], Stat.S) == 3
    assert len(t.options) == 6
    assert "invocation-of-machine-might" not in t.options


@differs("incantation-of-the-iron-soul", having=False, lacking=True)
def test_the_iron_soul_re_rolls_nerve_tests(table):
    t = table([model(RANGER), *fallen()], model(BOY, gap=20), phase="Start Morale", broken=[0])
    return "shaken" in t.do("incantation-of-the-iron-soul", dice=[6, 1]).finish()[0].tokens


@differs("litany-of-the-electromancer", having=[[1, 2, 2], [2, 2, 2]], lacking=[[2, 2, 2]] * 2)
def test_the_electromancer_shocks_each_enemy_within_an_inch_on_a_six(table):
    def wounds(canticle):
        foes = [model(NOB, gap=0), model(NOB, at=(5, 12.5)), model(NOB, at=(5, 7))]
        t = table(model(RANGER), foes, phase="Start Fight").do(canticle, dice=[6, 5, 6])
        return [t[n].wounds for n in (1, 2, 3)]

    return [wounds("litany-of-the-electromancer"), wounds("shroudpsalm")]


def hit_dice_after_a_one(table, canticle):
    """In a fight, then in a shot."""
    blow = (
        table(model(RANGER, BLOW), model(BOY, gap=0, has="acted"), phase="Start Fight")
        .do(canticle)
        .attack(BLOW, 1, dice=[1, 2])
    )
    far = table(model(RANGER), model(BOY, gap=20), phase="Start Shooting").do(canticle).act()
    return [t.state.dice_rolled for t in (blow, far.attack("galvanic-rifle", 1, dice=[1, 2]))]


@differs("chant-of-the-remorseless-fist", having=[2, 1], lacking=[1, 1])
def test_the_remorseless_fist_re_rolls_ones_in_a_fight(table):
    return hit_dice_after_a_one(table, "chant-of-the-remorseless-fist")


@differs("benediction-of-the-omnissiah", having=[1, 2], lacking=[1, 1])
def test_the_benediction_re_rolls_ones_when_shooting(table):
    return hit_dice_after_a_one(table, "benediction-of-the-omnissiah")


@differs("shroudpsalm", having=["5+", "3+"], lacking=["4+", "3+"])
def test_shroudpsalm_hides_obscured_models(table):
    tables = [
        table(model(MARINE), model(RANGER, gap=10), phase="Start Shooting", terrain=terrain)
        for terrain in ([barricade(15.3)], [])
    ]
    return [t.do("shroudpsalm").act().card("boltgun", 1)["Hit"] for t in tables]


@differs("invocation-of-machine-might", having="4+", lacking="5+")
def test_machine_might_adds_strength(table):
    t = table(model(RANGER, BLOW), model(BOY, gap=0, has="acted"), phase="Start Fight")
    return t.do("invocation-of-machine-might").card(BLOW, 1)["Wound"]


@differs("gloria-mechanicus", having=(3, 0), lacking=(4, 1))
def test_gloria_mechanicus_replaces_the_canticle(table):
    t = table(model(RANGER), model(BOY, gap=9), phase="Start", cp=(1, 0)).do("invocation-of-machine-might")
    return characteristic(t.scene, use(t, "gloria-mechanicus", dice=[4])[0], Stat.S), t.cp()


def tethered(y):
    return [model(RANGER, "galvanic-rifle", BLOW), model(RANGER, "enhanced-data-tether", at=(5, y))]


@differs("conqueror-doctrina-imperative", having=[("3+", 0), ("2+", 0)], lacking=[("4+", 2)] * 2)
def test_the_conqueror_doctrina_is_doubled_near_a_data_tether(table):
    tables = [table(tethered(y), model(BOY, gap=0), phase="Fight", cp=(2, 0)).until("fight").act() for y in (19, 17)]
    return [(use(t, "conqueror-doctrina-imperative").card(BLOW, 2)["Hit"], t.cp()) for t in tables]


@differs("protector-doctrina-imperative", having=[("3+", 0), ("2+", 0)], lacking=[("4+", 2)] * 2)
def test_the_protector_doctrina_is_doubled_near_a_data_tether(table):
    tables = [table(tethered(y), model(BOY, gap=20), cp=(2, 0)).until("shoot").act() for y in (19, 17)]
    return [(use(t, "protector-doctrina-imperative").card("galvanic-rifle", 2)["Hit"], t.cp()) for t in tables]


@differs("dunestrider", having=(11, 0), lacking=(8, 1))
def test_dunestrider_advances_with_the_better_of_two_dice(table):
    t = table(model(RANGER), model(BOY, gap=25), phase="Movement", cp=(1, 0)).until("move").act()
    t.do("advance" if t.without else "dunestrider", dice=[2, 5])
    return t.until("advance").pending.reach.allowance, t.cp()
