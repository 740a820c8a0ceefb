from tests.editions.kill_team.rules.cases import differs, use
from tests.skirmish import BOY, GUARD, KNIGHT, MARINE, NOB, Skirmish, barricade, model

TERMAGANT = "tyranids/Termagant"
HORMAGAUNT = "tyranids/Hormagaunt"
LICTOR = "tyranids/Lictor"
WARRIOR = "tyranids/Tyranid Warrior"
STEALER = "tyranids/Genestealer"


@differs("rending", having=["out", (1, 0)], lacking=[(1, 0)] * 2)
def test_a_six_to_wound_leaves_power_armour_no_save(table):
    def blow(wound):
        t = table(model(TERMAGANT, "rending-claws"), model(MARINE, "chainsword", gap=0), phase="Fight")
        return t.attack("rending-claws", 1, dice=[4, wound, 4]).health(1)

    return [blow(6), blow(5)]


@differs("lash", having=("out", 0), lacking=("out", 3))
def test_a_lash_whip_strikes_before_its_bearer_falls(table):
    t = table(model(GUARD, "power-sword"), model(WARRIOR, "lash-whip-and-bonesword", gap=0, wounds=1), phase="Fight")
    t.attack("close-combat-weapon", 1, dice=[6, 6, 1, 6, 1, 1, 1])
    if not t.over and t.pending.kind == "fight":
        t.attack("lash-whip-and-bonesword", 0)
    return t.health(1), t.dice_left


def test_a_lash_whip_that_has_fought_does_not_strike_again():
    t = Skirmish(model(WARRIOR, "lash-whip-and-bonesword", wounds=1), model(GUARD, "power-sword", gap=0), phase="Fight")
    t.attack("lash-whip-and-bonesword", 1, dice=[1, 1, 1]).attack("close-combat-weapon", 0, dice=[6, 6, 1, 6])
    assert t.finish().health(0) == "out"


@differs("flesh-hooks", having=(True, True), lacking=(False, False))
def test_flesh_hooks_fire_out_of_a_fight_and_into_one(table):
    out_of = table(model(LICTOR), model(BOY, "choppa", gap=0.5))
    into = table([model(LICTOR), model(HORMAGAUNT, at=(10.6, 12.5))], model(BOY, "choppa", gap=4))
    return not out_of.over, not into.over


@differs("scything", having=0, lacking=1)
def test_scything_talons_re_roll_ones(table):
    t = table(model(HORMAGAUNT), model(BOY, gap=0), phase="Fight")
    return t.attack("scything-talons", 1, dice=[1, 2, 2]).dice_left


def test_a_second_pair_of_talons_adds_an_attack():
    fights = [Skirmish(model(WARRIOR, *["scything-talons"] * n), model(BOY, gap=0), phase="Fight") for n in (1, 2)]
    assert [t.card("scything-talons", 1)["Attacks"] for t in fights] == ["3", "4"]


@differs("toxin-sacs", having=[(1, 0), (2, 0), (2, 0)], lacking=[(2, 0)] * 3)
def test_toxin_sacs_add_damage_on_a_six_in_a_fight(table):
    def attack(weapon, wound, gap, phase):
        t = table(
            model(TERMAGANT, "fleshborer", "scything-talons", "toxin-sacs"), model(WARRIOR, gap=gap), phase=phase
        ).act()
        return t.attack(weapon, 1, dice=[6, wound, 1]).health(1)

    blows = [attack("close-combat-weapon", wound, 0, "Fight") for wound in (6, 5)]
    return [*blows, attack("fleshborer", 6, 5, "Shooting")]


@differs("extended-carapace", having="4+", lacking="5+")
def test_an_extended_carapace_improves_the_save(table):
    return table(model(MARINE), model(STEALER, "extended-carapace", gap=9)).act().card("boltgun", 1)["Save"]


@differs("swift-and-deadly", having=["charge", "failed charge"], lacking=["failed charge"] * 2)
def test_a_genestealer_without_a_carapace_re_rolls_failed_charges(table):
    def charge(*wargear):
        t = table(model(STEALER, *wargear), model(MARINE, gap=9, has="shaken"), phase="Movement")
        return t.do(0, "charge", [1], dice=[1, 2, 4, 4]).pending.kind

    return [charge(), charge("extended-carapace")]


@differs("genestealer-reflexes", having="5+", lacking="none")
def test_a_genestealer_has_an_invulnerable_save(table):
    return table(model(MARINE, "meltagun"), model(STEALER, gap=9)).act().card("meltagun", 1)["Save"]


@differs("spine-volley", having=["1", "3"], lacking=["1", "1"])
def test_spinefists_fire_a_shot_for_each_attack(table):
    shots = [table(model(kind, "spinefists"), model(BOY, gap=5)).act() for kind in (TERMAGANT, WARRIOR)]
    return [t.card("spinefists", 1)["Shots"] for t in shots]


@differs("adrenal-glands", having=(12, "charge"), lacking=(11, "failed charge"))
def test_adrenal_glands_add_an_inch(table):
    def position():
        return table(model(HORMAGAUNT, "adrenal-glands"), model(MARINE, gap=9, has="shaken"), phase="Movement")

    advance = position().do(0, "advance", dice=[3]).pending.reach.allowance
    return advance, position().do(0, "charge", [1], dice=[3, 4]).pending.kind


@differs(
    "instinctive-behaviour",
    having=[("4+", "5+", "Charge 6+"), ("4+", "4+", "Charge 4+")],
    lacking=[("4+", "4+", "Charge 4+")] * 2,
)
def test_gaunts_far_from_synapse_favour_the_closest_enemy(table):
    def position(synapse, phase):
        enemies = [model(BOY, at=(5, 15)), model(BOY, gap=4.5, has="shaken")]
        return table([model(TERMAGANT), model(WARRIOR, at=(synapse, 11))], enemies, phase=phase)

    def needs(synapse):
        t, charge = position(synapse, "Shooting").act(), position(synapse, "Movement").do(0, "charge", [3], dice=[6, 6])
        return t.card("fleshborer", 2)["Hit"], t.card("fleshborer", 3)["Hit"], charge.rolls[-1][0]

    return [needs(31), needs(30)]


@differs("bounding-leap", having=6, lacking=3)
def test_a_hormagaunt_piles_in_further(table):
    return table(model(HORMAGAUNT), model(BOY, gap=0.5), phase="Fight").until("pile in").pending.reach.allowance


@differs("chameleonic-skin", having=["5+", "3+"], lacking=["4+", "3+"])
def test_an_obscured_lictor_is_harder_to_hit(table):
    shots = [table(model(MARINE), model(LICTOR, gap=10), terrain=cover).act() for cover in ([barricade(15.3)], [])]
    return [t.card("boltgun", 1)["Hit"] for t in shots]


@differs("synapse", having=[False, True], lacking=[True, True])
def test_synapse_passes_nerve_tests_within_twelve_inches(table):
    def shaken(gap):
        team = [model(TERMAGANT, flesh=1), model(WARRIOR, gap=gap)]
        return "shaken" in table(team, model(BOY, gap=25), phase="Morale", dice=[6]).finish()[0].tokens

    return [shaken(12), shaken(12.1)]


@differs("shadow-in-the-warp", having=(3, 0), lacking=(2, 0))
def test_a_warrior_hinders_psychic_tests(table):
    return table(model(KNIGHT), model(WARRIOR, gap=9), phase="Psychic").do(0, dice=[2, 3]).health(1)


@differs("caustic-blood", having=((1, 0), 0), lacking=((2, 0), 1))
def test_caustic_blood_wounds_an_attacker_on_a_six(table):
    t = table(model(NOB, "big-choppa"), model(WARRIOR, gap=0), phase="Fight", cp=(0, 1))
    use(t.attack("close-combat-weapon", 1, dice=[6, 1, 1, 6, 1]), "caustic-blood", dice=[6]).until("fight")
    return t.health(0), t.cp(1)


def slay(table, **more):
    t = table(model(STEALER), [model(GUARD, gap=0, **more), model(GUARD, gap=20)], phase="Fight", cp=(1, 0))
    t.attack("rending-claws", 1, dice=[6, 1, 1, 6, 6])
    while t.pending.kind == "re-roll":
        t.do("pass")
    return t


@differs("feeder-tendrils", having=3, lacking=1)
def test_feeding_on_a_leader_earns_command_points(table):
    return use(slay(table, specialism="Leader"), "feeder-tendrils", dice=[6]).cp()


def test_feeder_tendrils_need_a_leader():
    assert "feeder-tendrils" not in slay(Skirmish).options


@differs("metabolic-overdrive", having=(17, (2, 0), True), lacking=(11, (3, 0), False))
def test_overdrive_moves_again_at_a_price(table):
    t = table(model(WARRIOR), model(BOY, "choppa", at=(25, 11)), phase="Movement Shooting", cp=(2, 0))
    use(t.until("move").do(0, (11, 11)), "metabolic-overdrive", (17, 11), dice=[1]).until("shoot")
    return t[0].body.x, t.health(0), t.over


@differs("scorch-bugs", having="3+", lacking="4+")
def test_scorch_bugs_add_to_wound_rolls(table):
    t = use(table(model(TERMAGANT), model(BOY, gap=5), cp=(1, 0)).act(), "scorch-bugs")
    return t.card("fleshborer", 1)["Wound"]


@differs("lurk", having="5+", lacking="4+")
def test_a_lurking_model_is_harder_to_hit_in_cover(table):
    t = table(model(HORMAGAUNT), model(MARINE, gap=10), terrain=[barricade(5.9)], phase="Movement Shooting", cp=(1, 0))
    use(t.until("move").do(0), "lurk")
    assert (t.pending.player == 0) == ("lurk" in t.without)
    return t.until("shoot").act(1).card("boltgun", 0)["Hit"]


@differs("hunting-roar", having=0, lacking=3)
def test_a_hunting_roar_re_rolls_failed_hits(table):
    t = table(model(WARRIOR, "rending-claws"), model(BOY, gap=3, has="shaken"), phase="Movement Fight", cp=(2, 0))
    t.until("move").do(0, "charge", [1], dice=[6, 6]).until("charge")
    use(t.do(t.pending.default), "hunting-roar").until("fight").act()
    return t.attack("rending-claws", 1, dice=[2] * 6).finish().dice_left
