from tests.editions.kill_team.rules.cases import differs, use
from tests.skirmish import BOY, GROT, MARINE, NOB, barricade, model


@differs("unstable", having=(1, 0), lacking=(2, 0))
def test_a_mega_blasta_wounds_its_bearer_on_a_one(table):
    t = table(model(NOB, "kustom-mega-blasta"), model(MARINE, gap=9)).act()
    return t.attack("kustom-mega-blasta", 1, dice=[1]).health(0)


@differs("ere-we-go", having="charge", lacking="failed charge")
def test_orks_re_roll_failed_charges(table):
    t = table(model(BOY), model(MARINE, gap=9, has="shaken"), phase="Movement")
    return t.do(0, "charge", [1], dice=[1, 2, 4, 4]).pending.kind


@differs("sneaky-gits", having="5+", lacking="4+")
def test_an_obscured_kommando_is_harder_to_hit(table):
    return (
        table(model(MARINE), model("orks/Kommando", gap=10), terrain=[barricade(15.3)]).act().card("boltgun", 1)["Hit"]
    )


@differs("krump-em", having=("3+", 0), lacking=("4+", 1))
def test_krump_em_adds_strength(table):
    t = use(table(model(BOY), model(MARINE, gap=0), phase="Fight", cp=(1, 0)), "krump-em")
    return t.card("choppa", 1)["Wound"], t.cp()


@differs("gnasher-squig", having=[((1, 0), 0), ((2, 0), 0)], lacking=[((2, 0), 2)] * 2)
def test_a_gnasher_squig_bites_an_engaged_enemy_on_four(table):
    def bitten(die):
        t = table(model(BOY), [model(NOB, gap=0), model(NOB, at=(5, 15))], phase="Fight", cp=(2, 0))
        return use(t, "gnasher-squig", dice=[die]).health(1), t.cp()

    return [bitten(4), bitten(3)]


@differs("dakka-dakka-dakka", having=(2, 0), lacking=(1, 1))
def test_dakka_shoots_once_more(table):
    t = table(model(BOY, "shoota"), model(MARINE, gap=9, has="shaken"), cp=(1, 0)).act()
    t.attack("shoota", 1, dice=[1, 1]).do("pass")
    if not use(t, "dakka-dakka-dakka").over:
        t.attack("shoota", 1, dice=[1, 1])
    assert t.over
    return len(t.rolls), t.cp()


@differs("just-a-flesh-wound", having=[((1, 1), 0), ("out", 0), ("out", 2)], lacking=[("out", 2)] * 3)
def test_just_a_flesh_wound_saves_on_four_while_a_box_is_left(table):
    def shot(die, flesh=0):
        t = table(model(MARINE, "meltagun"), model(BOY, gap=9, flesh=flesh), cp=(0, 2)).until("shoot").act()
        t.attack("meltagun", 1, dice=[6, 6, 1, 6])
        if "just-a-flesh-wound" in t.options:
            t.do("just-a-flesh-wound", dice=[die])
        return t.health(1), t.cp(1)

    return [shot(4), shot(3), shot(4, flesh=3)]


@differs("grot-shield", having=((1, 0), "out", 0), lacking=("out", (1, 0), 2))
def test_a_grot_within_two_inches_takes_the_shot(table):
    def lined_up(y):
        return table(model(MARINE, "meltagun"), [model(BOY, at=(15, 11)), model(GROT, at=(15, y))], cp=(0, 2))

    assert "grot-shield" not in lined_up(14.5).options
    t = use(lined_up(14), "grot-shield").until("shoot").act().attack("meltagun", 1, dice=[6, 6, 1, 6]).until("shoot")
    return t.health(1), t.health(2), t.cp(1)


@differs("meks-special-stikkbomb", having=("D3", "4+", "2", "1", 0), lacking=("D6", "5+", None, "1", 2))
def test_a_special_stikkbomb_has_fewer_and_harder_shots(table):
    t = use(table(model(BOY), model(MARINE, gap=5), cp=(2, 0)).until("shoot").act(), "meks-special-stikkbomb")
    card = t.card("stikkbomb", 1)
    return card["Shots"], card["Wound"], card.get("Damage"), t.card("slugga", 1)["Shots"], t.cp()
