from tests.editions.kill_team.rules.cases import differs, use
from tests.skirmish import BOY, GROT, GUARD, MARINE, NOB, SERGEANT, model


def fallen(kind, count):
    return [model(kind, wounds=0) for _ in range(count)]


@differs("automatic-hits", having="auto", lacking="4+")
def test_a_flamer_needs_no_hit_roll(table):
    return table(model(MARINE, "flamer"), model(BOY, gap=6)).act().card("flamer", 1)["Hit"]


@differs("extra-attack", having="3", lacking="2")
def test_a_chainsword_adds_an_attack(table):
    return table(model(SERGEANT, "chainsword"), model(BOY, gap=0), phase="Fight").card("chainsword", 1)["Attacks"]


@differs("melta", having=[("Damage D6", 1, 5), ("Damage D6", 1)], lacking=[("Damage D6", 1)] * 2)
def test_melta_rolls_two_damage_dice_within_half_range(table):
    shots = [table(model(MARINE, "meltagun"), model(NOB, gap=gap)).act() for gap in (6, 6.1)]
    return [t.attack("meltagun", 1, dice=[6, 6, 1, 5, *[1] * 5]).rolls[2] for t in shots]


@differs("mortal-on-six", having=(1, 0), lacking=(2, 0))
def test_a_sniper_rifle_adds_a_mortal_wound_although_the_shot_is_saved(table):
    return (
        table(model(MARINE, "sniper-rifle"), model(NOB, gap=9))
        .act()
        .attack("sniper-rifle", 1, dice=[3, 6, 6])
        .health(1)
    )


@differs("overheats", having=("out", "out"), lacking=((1, 0), "out"))
def test_supercharged_plasma_kills_its_bearer_after_the_shots(table):
    t = (
        table(model(MARINE, "plasma-gun"), model(BOY, gap=9))
        .act()
        .attack("plasma-gun/supercharge", 1, dice=[1, 6, 6, 6, 6])
    )
    return t.health(0), t.health(1)


@differs("telescopic", having="3+", lacking="4+")
def test_a_sniper_rifle_ignores_long_range(table):
    return table(model(MARINE, "sniper-rifle"), model(BOY, gap=30)).act().card("sniper-rifle", 1)["Hit"]


@differs("unwieldy", having="4+", lacking="3+")
def test_a_power_fist_is_harder_to_hit_with(table):
    return table(model(SERGEANT, "power-fist"), model(BOY, gap=0), phase="Fight").card("power-fist", 1)["Hit"]


@differs("and-they-shall-know-no-fear", having=False, lacking=True)
def test_marines_re_roll_failed_nerve_tests(table):
    t = table([model(MARINE), *fallen(MARINE, 3)], model(BOY, gap=20), phase="Morale", broken=[0], dice=[6, 1])
    return "shaken" in t[0].tokens


@differs("transhuman-physiology", having=["3+", "4+"], lacking=["4+", "5+"])
def test_marines_ignore_one_flesh_wound(table):
    return [table(model(MARINE, flesh=n), model(BOY, gap=9)).act().card("boltgun", 1)["Hit"] for n in (1, 2)]


@differs("decisive-move", having=(1, 0), lacking=(0, 1))
def test_decisive_move_goes_before_the_initiative(table):
    t = use(table(model(MARINE), model(BOY, gap=20), phase="Movement", cp=(0, 1)), "decisive-move")
    return t.pending.player, t.cp(1)


@differs("decisive-shot", having=(1, 0), lacking=(0, 2))
def test_decisive_shot_goes_before_readied_models(table):
    t = use(table(model(MARINE, has="readied"), model(BOY, gap=9), cp=(0, 2)), "decisive-shot")
    return t.pending.player, t.cp(1)


@differs("decisive-strike", having=(1, 0), lacking=(0, 2))
def test_decisive_strike_goes_before_chargers(table):
    t = table(model(BOY, has=("charged", "charged 1")), model(BOY, gap=0), phase="Fight", cp=(0, 2))
    return use(t, "decisive-strike").until("fight").pending.player, t.cp(1)


@differs("insane-bravery", having=(False, 0), lacking=(True, 1))
def test_insane_bravery_passes_a_nerve_test(table):
    t = table([model(GROT), *fallen(GROT, 3)], model(MARINE, gap=20), phase="Morale", broken=[0], cp=(1, 0), dice=[6])
    return "shaken" in use(t, "insane-bravery").finish()[0].tokens, t.cp()


@differs("tactical-re-roll", having=("out", 0), lacking=((1, 1), 1))
def test_tactical_re_roll_takes_every_die_of_an_injury_roll(table):
    t = table(model(BOY, "rokkit-launcha"), model(GUARD, gap=9), cp=(1, 0)).act()
    t.attack("rokkit-launcha", 1, dice=[6, 6, 1, 2, 3])
    while t.pending.kind == "re-roll":
        t.do("tactical-re-roll:0", dice=[1, 1, 4]) if t.pending.matters else t.do("pass")
    return t.health(1), t.cp()


@differs("gritted-teeth", having=("4+", 0), lacking=("6+", 1))
def test_gritted_teeth_ignores_flesh_wounds(table):
    t = use(table(model(GUARD, flesh=2), model(BOY, gap=9), cp=(1, 0)).act(), "gritted-teeth")
    return t.card("lasgun", 1)["Hit"], t.cp()
