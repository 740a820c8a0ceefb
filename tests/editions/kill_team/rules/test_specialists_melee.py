"""Combat specialists, Zealots and Medics."""

from functools import partial

from tests.editions.kill_team.rules.cases import differs, use
from tests.skirmish import BOY, GUARD, INTERCESSOR, MARINE, NOB, SERGEANT, Skirmish, model

combat = partial(model, specialism="Combat")
zealot = partial(model, specialism="Zealot")
medic = partial(model, specialism="Medic")

FISTS = "close-combat-weapon"
ARMS = ("boltgun", "power-sword")
"""With one weapon and one target there is nothing to decide, and a model strikes without being asked."""
FOE = model(NOB, gap=0)
FAR_FOE = model(BOY, at=(35, 11))
CHARGED = ("charged", "charged 1")


def fighting(table, *sides, **more):
    return table(*sides, phase="Fight", **more).until("fight").act()


def rerolls(t):
    return [dice for label, *dice in t.rolls if label == "Re-roll"]


def shot_at(table, *team, dice, cp=0):
    """A bolt pistol hits and wounds the first of the team, who fails any save."""
    t = table(model(MARINE, "bolt-pistol"), list(team), cp=(0, cp)).until("shoot").act()
    return t.attack("bolt-pistol", 1, dice=[6, 6, 1, *dice])


def nerve(table, *team):
    """The highest roll that passes each test, in a broken team that has lost three. A lone Guardsman's is 3."""
    t = table([*team, *[model(GUARD, wounds=0)] * 3], FAR_FOE, phase="Morale", broken=[0], dice=[1] * 4).finish()
    return sorted(int(label.split()[1]) for label, *_ in t.rolls)


# Combat


@differs("expert-fighter", having="2", lacking="1")
def test_an_expert_fighter_has_another_attack(table):
    return fighting(table, combat(MARINE, *ARMS), FOE).card(FISTS, 1)["Attacks"]


@differs("warrior-adept", having=("2+", "3+"), lacking=("3+", "3+"))
def test_a_warrior_adept_adds_one_to_hit_in_the_fight_phase_only(table):
    adept = combat(MARINE, *ARMS, abilities=("warrior-adept",))
    shooting = table(adept, model(BOY, gap=9)).act()
    return fighting(table, adept, FOE).card(FISTS, 1)["Hit"], shooting.card("boltgun", 1)["Hit"]


def countering(table, attacker, dice, has=()):
    t = fighting(table, attacker, combat(MARINE, *ARMS, abilities=("deadly-counter",), gap=0, has=has))
    return t.attack(FISTS, 1, dice=dice).health(0)


@differs("deadly-counter", having=[(1, 0), (2, 0), (2, 0)], lacking=[(2, 0)] * 3)
def test_a_steady_model_counters_a_hit_roll_of_one(table):
    attack = partial(countering, table, model(INTERCESSOR, *ARMS))
    return [attack([1, 2, 5]), attack([2, 2, 5]), attack([1, 2, 5], has="shaken")]


def test_a_hit_roll_that_is_modified_to_one_is_countered():
    assert countering(Skirmish, model(INTERCESSOR, *ARMS, flesh=2), [2, 3, 5]) == (1, 2)


@differs("countered", having=[(1, 0), (2, 0)], lacking=[(2, 0)] * 2)
def test_each_counter_wounds_on_a_five(table):
    return [countering(table, model(INTERCESSOR, *ARMS), [1, 1, 4, die]) for die in (5, 4)]


@differs("deathblow", having=[(1, 0), (2, 0)], lacking=[(2, 0)] * 2)
def test_a_deathblow_adds_a_mortal_wound_on_a_six_to_wound(table):
    def blow(die):
        t = fighting(table, combat(MARINE, *ARMS, abilities=("warrior-adept", "deathblow")), FOE)
        return t.attack(FISTS, 1, dice=[6, 1, die, 6]).health(1)

    return [blow(6), blow(5)]


def attacks_against(table, *enemies):
    master = combat(MARINE, *ARMS, abilities=("warrior-adept", "combat-master"))
    return fighting(table, master, list(enemies)).card(FISTS, 1)["Attacks"]


@differs("combat-master", having="3", lacking="2")
def test_a_combat_master_gains_an_attack_for_an_enemy_within_an_inch(table):
    return attacks_against(table, FOE, model(BOY, at=(5, 13.3)))


@differs("surrounded", having="4", lacking="2")
def test_a_combat_master_gains_two_attacks_for_two_enemies(table):
    return attacks_against(table, FOE, model(BOY, at=(5, 13.2)))


@differs("killer-instinct", having=[[1]], lacking=[])
def test_killer_instinct_re_rolls_failed_wounds(table):
    t = fighting(table, combat(MARINE, *ARMS, abilities=("deadly-counter", "killer-instinct")), FOE)
    return rerolls(t.attack(FISTS, 1, dice=[6, 1, 3, 1]))


@differs("bloodlust", having="charge", lacking="failed charge")
def test_bloodlust_re_rolls_a_failed_charge(table):
    eager = combat(MARINE, *ARMS, abilities=("deadly-counter", "bloodlust"))
    t = table(eager, model(BOY, gap=9, has="shaken"), phase="Movement")
    return t.do(0, "charge", [1], dice=[1, 2, 4, 4]).pending.kind


@differs("up-and-at-em", having=(0, 0), lacking=(1, 1))
def test_up_and_at_em_fights_with_the_specialist_straight_after_a_friend(table):
    t = fighting(table, [model(MARINE, *ARMS), combat(MARINE, *ARMS, at=(7.52, 11))], FOE, cp=(1, 0)).attack(
        FISTS, 2, dice=[1]
    )
    return use(t, "up-and-at-em").until("fight").pending.player, t.cp()


@differs("defensive-fighter", having=(["1", "1"], 0), lacking=(["3", "2"], 1))
def test_a_defensive_fighter_loses_two_attacks_but_keeps_one(table):
    wary = partial(combat, abilities=("warrior-adept",))
    fights = [table(wary(kind, *ARMS), FOE, phase="Fight", cp=(1, 0)) for kind in (SERGEANT, MARINE)]
    cards = [use(t, "defensive-fighter").until("fight").act().card(FISTS, 1) for t in fights]
    return [card["Attacks"] for card in cards], fights[0].cp()


def test_hits_on_a_defensive_fighter_are_re_rolled():
    t = Skirmish(model(MARINE, *ARMS), combat(BOY, abilities=("warrior-adept",), gap=0), phase="Fight", cp=(0, 1))
    assert rerolls(use(t, "defensive-fighter").until("fight").act().attack(FISTS, 1, dice=[3, 2])) == [[2]]


@differs("deadly-charge", having=[((1, 0), 0), ((2, 0), 0)], lacking=[((2, 0), 1)] * 2)
def test_a_deadly_charge_does_a_mortal_wound_on_a_five(table):
    def charge(die):
        charger = combat(MARINE, *ARMS, abilities=("warrior-adept", "deathblow"))
        t = table(charger, model(NOB, gap=3, has="shaken"), phase="Movement", cp=(1, 0)).until("move")
        t.do(0, "charge", [1], dice=[6, 6]).until("charge").do((7.5, 11))
        return use(t, "deadly-charge", dice=[die]).health(1), t.cp()

    return [charge(5), charge(4)]


# Zealot


@differs("frenzied", having=[("2", "3+"), ("1", "4+")], lacking=[("1", "4+")] * 2)
def test_a_zealot_that_charged_has_another_attack_and_more_strength(table):
    cards = [fighting(table, zealot(MARINE, *ARMS, has=has), FOE).card(FISTS, 1) for has in (CHARGED, "was charged")]
    return [(card["Attacks"], card["Wound"]) for card in cards]


@differs("exultant", having=[[[1]], []], lacking=[[], []])
def test_enemies_within_three_inches_of_an_exultant_zealot_re_roll_sixes(table):
    def shot(gap):
        t = table(model(MARINE, "bolt-pistol"), zealot(BOY, abilities=("exultant",), gap=gap)).act()
        return rerolls(t.attack("bolt-pistol", 1, dice=[6, 1]))

    return [shot(3), shot(3.1)]


@differs("flagellant", having=[(2, 0), (1, 0)], lacking=[(1, 0)] * 2)
def test_a_flagellant_ignores_a_wound_on_a_six(table):
    return [shot_at(table, zealot(NOB, abilities=("flagellant",), gap=5), dice=[die]).health(1) for die in (6, 5)]


@differs("puritan", having=[[[1]], []], lacking=[[], []])
def test_a_puritan_re_rolls_hits_against_other_factions(table):
    puritan = zealot(MARINE, *ARMS, abilities=("exultant", "puritan"))
    fights = [fighting(table, puritan, model(kind, gap=0)) for kind in (BOY, MARINE)]
    return [rerolls(t.attack(FISTS, 1, dice=[2, 1])) for t in fights]


@differs("rousing", having=[[4, 4], [3, 4]], lacking=[[3, 3]] * 2)
def test_a_rousing_zealot_raises_leadership_within_six_inches(table):
    return [nerve(table, zealot(GUARD, abilities=("exultant", "rousing")), model(GUARD, gap=gap)) for gap in (6, 6.1)]


@differs("fanatical", having=[], lacking=[3])
def test_a_fanatic_passes_nerve_tests(table):
    return nerve(table, zealot(GUARD, abilities=("flagellant", "fanatical")))


@differs("strength-of-spirit", having="5+", lacking="4+")
def test_strength_of_spirit_takes_one_from_injury_rolls(table):
    target = zealot(BOY, abilities=("flagellant", "strength-of-spirit"), gap=9)
    return table(model(MARINE, *ARMS), target).act().card("boltgun", 1)["Injury"]


@differs("killing-frenzy", having=(2, 0), lacking=(1, 1))
def test_killing_frenzy_gives_another_attack_on_a_six_but_no_third(table):
    t = use(fighting(table, zealot(MARINE, *ARMS), FOE, cp=(1, 0)), "killing-frenzy")
    t.attack(FISTS, 1, dice=[6, *([] if t.without else [6]), 1, 1]).until("fight")
    return sum(len(dice) for label, *dice in t.rolls if label.startswith("Hit")), t.cp()


@differs("martyr", having=("out", "out", 0), lacking=((1, 0), "out", 2))
def test_a_martyr_shoots_before_its_injury_roll(table):
    t = table(model(GUARD), zealot(MARINE, "bolt-pistol", abilities=("exultant",), gap=5), cp=(0, 2))
    t.until("shoot").act().attack("lasgun", 1, dice=[6, 1, 6, 1, 6])
    if use(t, "martyr").pending.actor == 1 and t.pending.kind == "shoot":
        t.attack("bolt-pistol", 0, dice=[6, 1, 6, 6])
    t.finish()
    return t.health(0), t.health(1), t.cp(1)


def test_a_martyr_in_a_fight_makes_one_attack():
    t = fighting(Skirmish, model(MARINE, *ARMS), zealot(BOY, abilities=("flagellant",), gap=0), cp=(0, 2))
    use(t.attack(FISTS, 1, dice=[6, 6, 1, 1]), "martyr")
    assert t.until("fight", 1).card("choppa", 0)["Attacks"] == "1"


def rampage(table, gap):
    """The Zealot slays one of two Guardsmen, in a team that has lost three more."""
    enemies = [model(GUARD, gap=0), model(GUARD, gap=gap), *[model(GUARD, wounds=0)] * 3]
    t = table(zealot(MARINE, *ARMS, abilities=("exultant", "rousing")), enemies, phase="Fight Morale", cp=(2, 0))
    return t.until("fight").act().attack(FISTS, 1, dice=[6, 6, 1, 6, 1, 1, 1]).until("consolidate").do("stay")


@differs("terrifying-rampage", having=(["Nerve 2 or less"], 0), lacking=([], 2))
def test_a_terrifying_rampage_makes_enemies_within_six_inches_test_their_nerve(table):
    t = use(rampage(table, 6), "terrifying-rampage")
    return [label for label, *_ in t.rolls if label.startswith("Nerve")], t.cp()


def test_a_terrifying_rampage_needs_a_slain_enemy_and_another_within_six_inches():
    idle = zealot(MARINE, *ARMS, abilities=("exultant", "rousing"))
    assert Skirmish(idle, model(GUARD, gap=3), phase="Morale", cp=(2, 0)).over
    assert rampage(Skirmish, 6.1).over


# Medic


@differs("reassuring", having=[3, 3], lacking=[2, 3])
def test_a_shaken_medic_does_not_unnerve_its_friends(table):
    team = [medic(GUARD), model(GUARD, gap=10), *[model(GUARD, wounds=0)] * 3]
    t = table(team, FAR_FOE, phase="Morale", broken=[0], dice=[6, 1]).do(0)
    return sorted(int(label.split()[1]) for label, *_ in t.rolls)


@differs("field-medic", having=[(2, 0), (1, 0), (1, 0), (1, 0)], lacking=[(1, 0)] * 4)
def test_friends_within_three_inches_of_a_steady_field_medic_ignore_a_wound_on_a_six(table):
    def health(y, die, has=()):
        doctor = medic(BOY, abilities=("field-medic",), at=(11, y), has=has)
        return shot_at(table, model(NOB, at=(11, 11)), doctor, dice=[die]).health(1)

    return [health(15.2, 6), health(15.2, 5), health(15.4, 6), health(15.2, 6, "shaken")]


@differs("anatomist", having=[[[1]], []], lacking=[[], []])
def test_an_anatomist_re_rolls_ones_to_wound(table):
    anatomist = medic(MARINE, *ARMS, abilities=("anatomist",))
    return [rerolls(fighting(table, anatomist, FOE).attack(FISTS, 1, dice=[6, die, 1])) for die in (1, 2)]


@differs("trauma-specialist", having=[(1, 1), "out"], lacking=["out"] * 2)
def test_a_trauma_specialist_adds_an_injury_die_and_the_lowest_counts(table):
    def health(y):
        doctor = medic(BOY, abilities=("field-medic", "trauma-specialist"), at=(11, y))
        return shot_at(table, model(BOY, at=(11, 11)), doctor, dice=[5, 5, 1]).health(1)

    return [health(15.2), health(15.4)]


def poisoned(table, weapon, phase, gap):
    team = [model(MARINE, *ARMS), medic(MARINE, *ARMS, abilities=("anatomist", "toxin-synthesiser"), at=(5, 20))]
    t = table(team, model(BOY, gap=gap), phase=f"Muster {phase}", dice=[1])
    if t.pending.kind == "pick":
        assert t.why_not([0, 1])
        t.do([0])
    return t.act().card(weapon, 2)["Wound"]


@differs("toxin-synthesiser", having="3+", lacking="4+")
def test_a_toxin_synthesiser_poisons_the_blades_of_d3_friends(table):
    return poisoned(table, FISTS, "Fight", 0)


@differs("toxins", having=("3+", "4+"), lacking=("4+", "4+"))
def test_toxins_help_melee_weapons_only(table):
    return poisoned(table, FISTS, "Fight", 0), poisoned(table, "boltgun", "Shooting", 9)


def treated(table, phase, enemy, cp, abilities=()):
    return table(
        [model(MARINE, *ARMS), medic(MARINE, *ARMS, abilities=abilities, at=(5, 14.2))], enemy, phase=phase, cp=(cp, 0)
    )


@differs("stimm-shot", having=("2", 0), lacking=("1", 1))
def test_a_stimm_shot_gives_an_attack_for_the_round(table):
    t = use(treated(table, "Movement Fight", FOE, 1), "stimm-shot", 0)
    return t.until("fight").act().card(FISTS, 2)["Attacks"], t.cp()


def test_a_stimm_shot_adds_one_to_advance_and_charge_rolls():
    def dosed():
        return use(treated(Skirmish, "Movement", model(BOY, gap=9, has="shaken"), 1), "stimm-shot", 0).act()

    assert dosed().do("advance", dice=[3]).pending.reach.allowance == 10
    assert dosed().do("charge", [2], dice=[3, 4]).pending.kind == "charge"


@differs("painkiller", having=("5+", 0), lacking=("4+", 2))
def test_a_painkiller_adds_two_toughness_for_the_round(table):
    t = treated(table, "Movement Shooting", model(BOY, gap=5), 2, ("anatomist",))
    use(t.until("move").do("end").until("move").do("end"), "painkiller", 0)
    return t.until("shoot", 1).act(2).card("slugga", 0)["Wound"], t.cp()


def dying(table, y):
    doctor = medic(BOY, abilities=("anatomist", "interrogator"), at=(11, y))
    return shot_at(table, model(BOY, at=(11, 11)), doctor, dice=[6], cp=2)


@differs("emergency-resuscitation", having=((1, 1), 0), lacking=("out", 2))
def test_emergency_resuscitation_turns_out_of_action_into_a_flesh_wound(table):
    t = use(dying(table, 14.2), "emergency-resuscitation").finish()
    return t.health(1), t.cp(1)


def test_emergency_resuscitation_needs_the_medic_within_two_inches():
    t = dying(Skirmish, 14.4)
    while t.pending.interruption:
        assert "emergency-resuscitation" not in t.options
        t.do("pass")
    assert t.health(1) == "out"
