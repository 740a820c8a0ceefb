"""The Purestrain Genestealer's rules are tested with the Tyranids."""

from tests.editions.kill_team.rules.cases import differs, use
from tests.skirmish import BOY, GUARD, KNIGHT, MARINE, Skirmish, barricade, model, wall

ACOLYTE = "genestealer-cults/Acolyte Hybrid"
ABERRANT = "genestealer-cults/Aberrant"
NEOPHYTE = "genestealer-cults/Neophyte Hybrid"
METAMORPH = "genestealer-cults/Hybrid Metamorph"
PURESTRAIN = "genestealer-cults/Purestrain Genestealer"
LICTOR = "tyranids/Lictor"


@differs("single-charge", having=True, lacking=False)
def test_a_demolition_charge_is_thrown_once(table):
    t = table(model(ACOLYTE, "demolition-charge"), model(BOY, "choppa", gap=5), phase="Shooting Shooting").act()
    return t.attack("demolition-charge", 1, dice=[1, 1]).over


@differs("webbing", having=("3+", "4+"), lacking=("4+", "4+"))
def test_a_webber_wounds_against_the_lower_of_strength_and_toughness(table):
    shots = [
        table(model(NEOPHYTE, "webber"), model(kind, gap=6)).act() for kind in ("tau-empire/MV1 Gun Drone", LICTOR)
    ]
    return tuple(t.card("webber", 1)["Wound"] for t in shots)


@differs("rock-cutter", having=["out", (2, 0)], lacking=[(2, 0)] * 2)
def test_a_rock_cutter_severs_on_a_roll_above_the_wounds_left(table):
    def cut(roll):
        t = table(model(ACOLYTE, "heavy-rock-cutter"), model(LICTOR, gap=0), phase="Fight")
        return t.attack("heavy-rock-cutter", 1, dice=[6, 1, 6, roll]).health(1)

    return [cut(3), cut(2)]


@differs("rock-drill", having=(1, 0), lacking=(3, 0))
def test_a_rock_drill_goes_on_until_a_roll_fails(table):
    t = table(model(ACOLYTE, "heavy-rock-drill"), model(LICTOR, gap=0), phase="Fight")
    return t.attack("heavy-rock-drill", 1, dice=[6, 1, 6, 2, 3, 3]).health(1)


@differs("metamorph-talon", having=("2+", "3+"), lacking=("3+", "3+"))
def test_a_metamorph_talon_hits_more_easily(table):
    t = table(model(METAMORPH), model(BOY, gap=0), phase="Fight")
    return t.card("metamorph-talon", 1)["Hit"], t.card("rending-claw", 1)["Hit"]


@differs("cult-ambush", having=[6, None, None], lacking=[None] * 3)
def test_a_hybrid_moves_after_deployment_on_a_five(table):
    def allowance(kind, roll):
        t = table(model(kind), model(BOY, gap=25), phase="Deployed", dice=[roll])
        return None if t.over else t.pending.reach.allowance

    return [allowance(NEOPHYTE, 5), allowance(NEOPHYTE, 4), allowance(PURESTRAIN, 5)]


@differs("cult-icon", having=[0, 1], lacking=[1, 1])
def test_an_icon_within_six_inches_re_rolls_ones_in_a_fight(table):
    def dice_left(y):
        t = table(
            [model(NEOPHYTE, "power-maul"), model(NEOPHYTE, "cult-icon", at=(5, y))], model(BOY, gap=0), phase="Fight"
        )
        return t.attack("power-maul", 2, dice=[1, 2]).dice_left

    return [dice_left(17.9), dice_left(18.1)]


@differs("bestial-vigour", having=[(1, 0), (1, 0)], lacking=["out", (1, 0)])
def test_an_aberrant_takes_one_less_damage_but_at_least_one(table):
    def shot(weapon, profile, dice):
        return table(model(MARINE, weapon), model(ABERRANT, gap=5)).act().attack(profile, 1, dice=dice).health(1)

    return [shot("plasma-pistol", "plasma-pistol/supercharge", [6] * 4), shot("bolt-pistol", "bolt-pistol", [6, 6, 1])]


@differs("industrial-brutality", having=[0, 1], lacking=[1, 1])
def test_a_rock_saw_fights_again_on_a_four(table):
    def next_to_fight(roll):
        t = table(model(ACOLYTE, "heavy-rock-saw"), model(BOY, gap=0), phase="Fight", cp=(1, 0))
        use(t.attack("heavy-rock-saw", 1, dice=[1, 1]), "industrial-brutality", dice=[roll])
        return t.until("fight").pending.player

    return [next_to_fight(4), next_to_fight(3)]


@differs("inhuman-reflexes", having=((2, 0), 0), lacking=((1, 0), 0))
def test_inhuman_reflexes_take_the_harm_out_of_a_fall(table):
    ledge = {"kind": "container", "at": [15, 11], "height": 3}
    t = table(model(MARINE, "bolt-pistol"), model(ABERRANT, at=(14, 11, 3)), terrain=[ledge], cp=(0, 1)).act()
    use(t.attack("bolt-pistol", 1, dice=[6, 1, 1, 6]), "inhuman-reflexes").finish()
    return t.health(1), t[1].body.z


def charged_unseen(table, weapon):
    t = table(model(BOY), model(NEOPHYTE, weapon, gap=4), terrain=[wall(7.5, y=(8, 14))], phase="Movement", cp=(0, 1))
    return use(t.until("move").do(0, "charge", [1], dice=[6, 6]), "unnatural-senses")


@differs("unnatural-senses", having=True, lacking=False)
def test_unnatural_senses_allow_overwatch_at_an_unseen_charger(table):
    return "overwatch" in charged_unseen(table, "autogun").options


def test_a_flamer_still_hits_automatically_with_unnatural_senses():
    assert charged_unseen(Skirmish, "flamer").do("overwatch").card("flamer", 0)["Hit"] == "auto"


@differs("frenzied-hammering", having=("5", "5+"), lacking=("2", "4+"))
def test_frenzied_hammering_trades_accuracy_for_attacks(table):
    t = table(model(ABERRANT, "power-hammer"), model(GUARD, gap=0), phase="Fight", cp=(2, 0)).until("fight")
    card = use(t, "frenzied-hammering", dice=[6]).card("power-hammer", 1)
    return card["Attacks"], card["Hit"]


def test_frenzied_hammering_needs_a_hammer():
    t = Skirmish(model(ABERRANT), model(GUARD, gap=0), phase="Fight", cp=(2, 0)).until("fight")
    assert "frenzied-hammering" not in t.options


@differs("density-analysis-lenses", having=["4+", "4+"], lacking=["5+", "4+"])
def test_lenses_help_against_obscured_targets(table):
    def hit(terrain):
        t = table(model(NEOPHYTE), model(BOY, gap=10), terrain=terrain, cp=(2, 0)).until("shoot").act()
        return use(t, "density-analysis-lenses").card("autogun", 1)["Hit"]

    return [hit([barricade(15.2)]), hit([])]


@differs("strength-of-faith", having=(2, 0), lacking=(1, 0))
def test_strength_of_faith_ignores_a_psychic_wound_on_a_five(table):
    t = table(model(KNIGHT), model(ABERRANT, gap=9), phase="Psychic", cp=(0, 1)).do(0, dice=[3, 4, 5])
    return use(t, "strength-of-faith").finish().health(1)
