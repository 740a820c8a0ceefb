from tests.editions.kill_team.rules.cases import differs, use
from tests.skirmish import BOY, GUARD, MARINE, NOB, Skirmish, barricade, model

WARRIOR = "necrons/Necron Warrior"
IMMORTAL = "necrons/Immortal"
FLAYED_ONE = "necrons/Flayed One"


@differs("reanimation-protocols", having=[(1, 0), "out"], lacking=["out", "out"])
def test_a_natural_six_to_injure_mends_a_necron(table):
    shots = {roll: table(model(BOY), model(WARRIOR, gap=5, flesh=1)).act() for roll in (6, 5)}
    return [t.attack("slugga", 1, dice=[6, 6, 1, roll]).health(1) for roll, t in shots.items()]


@differs("prime-reanimation-protocols", having=((1, 1), 0), lacking=("out", 2))
def test_prime_reanimation_takes_the_lowest_of_one_more_die(table):
    t = table(model(BOY, "rokkit-launcha"), model(WARRIOR, gap=9, has="shaken"), cp=(0, 2)).act()
    use(t.attack("rokkit-launcha", 1, dice=[6, 6, 1, 5, 5, 4, 3]), "prime-reanimation-protocols").finish()
    return t.health(1), t.cp(1)


@differs("disruption-fields", having=("3+", 0), lacking=("4+", 1))
def test_disruption_fields_add_strength(table):
    t = use(table(model(FLAYED_ONE), model(BOY, gap=0), phase="Fight", cp=(1, 0)), "disruption-fields")
    return t.card("flayer-claws", 1)["Wound"], t.cp()


@differs("targeting-routines", having=[("3+", 0)] * 2, lacking=[("4+", 1), ("3+", 1)])
def test_targeting_routines_help_only_against_obscured_targets(table):
    shots = [table(model(WARRIOR), model(BOY, gap=10), cp=(1, 0), terrain=cover) for cover in ([barricade(15.3)], [])]
    return [(use(t.act(), "targeting-routines").card("gauss-flayer", 1)["Hit"], t.cp()) for t in shots]


def shackled(table, *dice):
    """The Guardsman has Leadership 6."""
    enemies = [model(GUARD, gap=6), model(GUARD, gap=10)]
    return use(table(model(WARRIOR), enemies, cp=(2, 0)), "mindshackle-scarabs", dice=dice)


@differs("mindshackle-scarabs", having=("out", 1, 0), lacking=((1, 0), 1, 2))
def test_mindshackle_scarabs_turn_a_gun_on_its_own_side(table):
    t = shackled(table, 3, 4)
    if t.pending.actor == 1:
        assert t.pending.player == 0
        t.attack("lasgun", 2, dice=[6, 1, 6, 1, 6])
    return t.health(2), t[1].side, t.cp()


def test_mindshackle_scarabs_must_beat_leadership_within_six_inches():
    t = shackled(Skirmish, 3, 3)
    assert t.pending.actor != 1 and t.cp() == 0
    assert "mindshackle-scarabs" not in Skirmish(model(WARRIOR), model(GUARD, gap=6.1), cp=(2, 0)).options


@differs("flensing-fury", having=[("out", 0), ((1, 0), 0)], lacking=[((1, 0), 1)] * 2)
def test_flensing_fury_adds_damage_on_a_six_to_wound(table):
    def fight(wound):
        t = use(table(model(FLAYED_ONE), model(NOB, gap=0, has="shaken"), phase="Fight", cp=(1, 0)), "flensing-fury")
        return t.attack("flayer-claws", 1, dice=[3, 1, 1, wound, 1, 6, 6]).finish().health(1), t.cp()

    return [fight(6), fight(5)]


def test_flensing_fury_is_for_flayed_ones():
    assert "flensing-fury" not in Skirmish(model(WARRIOR), model(BOY, gap=0), phase="Fight", cp=(1, 0)).options


@differs("overcharged-disintegration", having=[("5+", 0), ("6+", 0)], lacking=[("4+", 2), ("5+", 2)])
def test_overcharged_gauss_pierces_deeper(table):
    def shot(kind, weapon):
        t = table(model(kind), model(MARINE, gap=9), cp=(2, 0)).until("shoot").act()
        return use(t, "overcharged-disintegration").card(weapon, 1)["Save"], t.cp()

    return [shot(WARRIOR, "gauss-flayer"), shot(IMMORTAL, "gauss-blaster")]


def test_tesla_cannot_be_overcharged():
    t = Skirmish(model(IMMORTAL, "tesla-carbine"), model(MARINE, gap=9), cp=(2, 0)).until("shoot").act()
    assert "overcharged-disintegration" not in t.options
