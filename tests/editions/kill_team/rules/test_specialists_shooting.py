"""Demolitions and Heavy specialists, and Snipers."""

from functools import partial

from tests.editions.kill_team.rules.cases import differs, use
from tests.skirmish import BOY, GUARD, INTERCESSOR, MARINE, NOB, Skirmish, barricade, model

demolitions = partial(model, specialism="Demolitions")
heavy = partial(model, specialism="Heavy")
sniper = partial(model, specialism="Sniper")

FOE = model(NOB, gap=5)
ADJACENT = model(NOB, gap=0)
COVER = [barricade(10.3)]
"""It obscures `FOE`, who is within 1" of it."""


def aim(table, shooter, target=FOE, cp=0, **more):
    return table(shooter, target, cp=(cp, 0), **more).until("shoot").act()


def rerolls(t):
    return [dice for label, *dice in t.rolls if label == "Re-roll"]


def on_the_move(table, kind):
    """To hit with a Heavy weapon after a move, and with an Assault weapon after an Advance."""
    moves = {"heavy-bolter": ("moved",), "meltagun": ("moved", "advanced")}
    return [aim(table, kind(MARINE, weapon, has=has)).card(weapon, 1)["Hit"] for weapon, has in moves.items()]


# Demolitions


@differs("breacher", having=["3+", "4+"], lacking=["4+", "4+"])
def test_a_breacher_adds_one_to_wound_an_obscured_target(table):
    return [aim(table, demolitions(MARINE), terrain=terrain).card("boltgun", 1)["Wound"] for terrain in (COVER, ())]


@differs("pyromaniac", having=([[2]], []), lacking=([], []))
def test_a_pyromaniac_re_rolls_ones_to_wound_with_a_flamer_only(table):
    def fire(weapon, dice):
        t = aim(table, demolitions(MARINE, weapon, abilities=("pyromaniac",)))
        return rerolls(t.attack(weapon, 1, dice=dice))

    return fire("flamer", [1, 1, 2]), fire("bolt-pistol", [6, 1, 2])


@differs("grenadier", having=([True, False], [[2]]), lacking=([False, False], []))
def test_a_grenadier_throws_three_inches_further_and_re_rolls_ones(table):
    def throw(gap):
        return aim(table, demolitions(MARINE, abilities=("grenadier",)), model(NOB, gap=gap))

    reaches = [not throw(gap).why_not({"weapon": "krak-grenade", "targets": [1]}) for gap in (9, 9.1)]
    return reaches, rerolls(throw(5).attack("krak-grenade", 1, dice=[1, 2]))


@differs("sapper", having=2, lacking=1)
def test_a_sapper_plants_one_more_trap(table):
    sapper = demolitions(MARINE, abilities=("pyromaniac", "sapper"))
    t = table(sapper, FOE, phase="Scouting", terrain=[barricade(x) for x in (15, 20, 25)], dice=[1])
    t.do("plant-traps", "take-forward-positions")
    planted = 0
    while t.pending.kind == "terrain":
        t.do(t.options[0])
        planted += 1
    return planted


@differs("siegemaster", having=["4+", "4+"], lacking=["5+", "4+"])
def test_a_siegemaster_adds_one_to_injure_an_obscured_target(table):
    master = demolitions(MARINE, abilities=("grenadier", "siegemaster"))
    return [aim(table, master, terrain=terrain).card("boltgun", 1)["Injury"] for terrain in (COVER, ())]


@differs("custom-ammo", having=("3+", 0), lacking=("4+", 1))
def test_custom_ammo_adds_one_to_wound(table):
    t = use(aim(table, demolitions(MARINE), cp=1), "custom-ammo")
    return t.card("boltgun", 1)["Wound"], t.cp()


@differs("lucky-escape", having=[((2, 0), 0), ((1, 0), 0)], lacking=[((1, 0), 1)] * 2)
def test_a_lucky_escape_ignores_a_wound_on_a_five(table):
    def shot(die):
        t = table(model(MARINE, "bolt-pistol"), demolitions(NOB, abilities=("grenadier",), gap=5), cp=(0, 1))
        use(t, "lucky-escape").until("shoot").act().attack("bolt-pistol", 1, dice=[6, 6, 1, die])
        return t.finish().health(1), t.cp(1)

    return [shot(5), shot(4)]


def explosive(table, *wargear):
    t = aim(table, demolitions(MARINE, *wargear, abilities=("pyromaniac", "sapper")), cp=1)
    return use(t, "high-explosive")


@differs("high-explosive", having=("1", "3", 0), lacking=("2", None, 1))
def test_high_explosive_fires_one_shot_with_two_more_damage(table):
    t = explosive(table)
    card = t.card("boltgun", 1)
    return card["Shots"], card.get("Damage"), t.cp()


def test_high_explosive_fires_one_weapon_and_rolls_for_no_more_shots():
    t = explosive(Skirmish, "flamer", "boltgun").attack("flamer", 1, dice=[2])
    assert (t.rolls, t.pending.player) == ([("Wound 4+", 2)], 1)


# Heavy


@differs("relentless", having=["3+", "3+"], lacking=["4+", "4+"])
def test_a_heavy_specialist_fires_on_the_move(table):
    return on_the_move(table, heavy)


@differs("suppressor", having="6+", lacking="5+")
def test_a_suppressors_target_is_at_minus_one_to_hit_although_the_shot_missed(table):
    t = aim(table, heavy(MARINE, "bolt-pistol", abilities=("suppressor",))).attack("bolt-pistol", 1, dice=[1])
    return t.act(1).card("slugga", 0)["Hit"]


@differs("extra-armour", having=["3+", "6+"], lacking=["4+", "6+"])
def test_extra_armour_ignores_an_ap_of_minus_one_and_no_other(table):
    target = heavy(MARINE, abilities=("extra-armour",), gap=9)
    guns = {"heavy-bolter": "heavy-bolter", "plasma-gun": "plasma-gun/standard"}
    return [aim(table, model(MARINE, gun), target).card(profile, 1)["Save"] for gun, profile in guns.items()]


@differs("devastator", having=[[5]], lacking=[])
def test_a_devastator_may_re_roll_random_damage(table):
    t = aim(table, heavy(MARINE, "missile-launcher", abilities=("suppressor", "devastator")), model(BOY, gap=9))
    t.attack("missile-launcher/krak", 1, dice=[6, 6, 1, 5, *[1] * 5])
    return rerolls(t.do("again") if t.pending.kind == "free re-roll" else t)


@differs("rigorous", having=[[[2]], []], lacking=[[], []])
def test_a_rigorous_specialist_re_rolls_ones_to_hit(table):
    gunner = heavy(MARINE, "bolt-pistol", abilities=("suppressor", "rigorous"))
    return [rerolls(aim(table, gunner).attack("bolt-pistol", 1, dice=[die, 2])) for die in (1, 2)]


@differs("indomitable", having=[(1, 1), "out"], lacking=["out", "out"])
def test_an_indomitable_specialist_has_one_injury_roll_a_round_re_rolled(table):
    target = heavy(BOY, abilities=("extra-armour", "indomitable"), at=(11, 11), has="shaken")
    t = table([model(MARINE, "bolt-pistol"), model(MARINE, "bolt-pistol", at=(5, 14))], target)
    seen = []
    for shooter in (0, 1):
        if t[2].on_table:
            t.act(shooter).attack("bolt-pistol", 2, dice=[6, 6, 1, 6])
        if t.pending.kind == "re-roll":
            t.do("indomitable:0", dice=[1])
        seen.append(t.health(2))
    return seen


@differs("heavily-muscled", having=[[2]], lacking=[])
def test_a_heavily_muscled_specialist_re_rolls_ones_to_wound_in_a_fight(table):
    t = table(heavy(MARINE, "power-sword", abilities=("extra-armour", "heavily-muscled")), ADJACENT, phase="Fight")
    return rerolls(t.act().attack("power-sword", 1, dice=[6, 1, 2]))


@differs("more-bullets", having=(["4", "3", "1"], 0), lacking=(["3", "2", "1"], 1))
def test_more_bullets_adds_a_shot_except_to_a_single_one(table):
    guns = ("heavy-bolter", "boltgun", "bolt-pistol")
    t = use(aim(table, heavy(MARINE, *guns), cp=1), "more-bullets")
    return [t.card(gun, 1)["Shots"] for gun in guns], t.cp()


@differs("overwhelming-firepower", having=([0, 1], 0), lacking=([1], 2))
def test_overwhelming_firepower_shoots_a_second_time_at_once(table):
    t = use(aim(table, heavy(MARINE, "bolt-pistol", abilities=("extra-armour",)), cp=2), "overwhelming-firepower")
    next_up = []
    while t.pending.player == 0:
        next_up.append(t.attack("bolt-pistol", 1, dice=[1]).until("shoot").pending.player)
    return next_up, t.cp()


@differs("unkillable", having=((1, 1), 0), lacking=((1, 2), 1))
def test_unkillable_removes_one_flesh_wound(table):
    t = table(heavy(MARINE, abilities=("suppressor", "rigorous"), flesh=2), FOE, phase="Morale", cp=(1, 0))
    return use(t, "unkillable").finish().health(0), t.cp()


# Sniper


@differs("marksman", having=([[2]], []), lacking=([], []))
def test_a_marksman_re_rolls_ones_to_hit_when_it_shoots(table):
    shot = aim(table, sniper(MARINE, "bolt-pistol")).attack("bolt-pistol", 1, dice=[1, 2])
    blow = table(sniper(MARINE, "power-sword"), ADJACENT, phase="Fight").act().attack("power-sword", 1, dice=[1, 2])
    return rerolls(shot), rerolls(blow)


@differs("assassin", having=[[[2]], []], lacking=[[], []])
def test_an_assassin_re_rolls_ones_to_wound(table):
    assassin = sniper(MARINE, "bolt-pistol", abilities=("assassin",))
    return [rerolls(aim(table, assassin).attack("bolt-pistol", 1, dice=[6, die, 2])) for die in (1, 2)]


@differs("sharpshooter", having=["2+", "3+"], lacking=["3+", "3+"])
def test_a_readied_sharpshooter_adds_one_to_hit(table):
    shooters = [sniper(MARINE, abilities=("sharpshooter",), has=has) for has in ("readied", ())]
    return [aim(table, shooter).card("boltgun", 1)["Hit"] for shooter in shooters]


def wounding(table, ability, die, save):
    t = aim(table, sniper(MARINE, "bolt-pistol", abilities=("assassin", ability)), model(INTERCESSOR, gap=5))
    return t.attack("bolt-pistol", 1, dice=[6, die, save, 6, 6]).health(1)


@differs("deadeye", having=["out", (1, 0)], lacking=[(1, 0)] * 2)
def test_a_deadeye_does_one_more_damage_on_a_six_to_wound(table):
    return [wounding(table, "deadeye", die, save=1) for die in (6, 5)]


@differs("armour-piercing", having=[(1, 0), (2, 0)], lacking=[(2, 0)] * 2)
def test_armour_piercing_improves_ap_on_a_six_to_wound(table):
    return [wounding(table, "armour-piercing", die, save=3) for die in (6, 5)]


@differs("mobile", having=["3+", "3+"], lacking=["4+", "4+"])
def test_a_mobile_sniper_fires_on_the_move(table):
    return on_the_move(table, partial(sniper, abilities=("sharpshooter", "mobile")))


@differs("eagle-eye", having=[30, 42, 12], lacking=[24, 36, 12])
def test_an_eagle_eye_adds_six_inches_to_rapid_fire_and_heavy_weapons(table):
    t = aim(table, sniper(MARINE, "boltgun", "heavy-bolter", "bolt-pistol", abilities=("sharpshooter", "eagle-eye")))
    return [weapon.rings[0][0] for weapon in t.pending.weapons]


@differs("careful-aim", having=("3+", 0), lacking=("4+", 1))
def test_careful_aim_adds_one_to_hit(table):
    t = use(aim(table, sniper(GUARD), cp=1), "careful-aim")
    return t.card("lasgun", 1)["Hit"], t.cp()


@differs("headshot", having=("3+", "4+", 0), lacking=("4+", "5+", 1))
def test_a_headshot_treats_the_target_as_in_the_open(table):
    t = use(aim(table, sniper(MARINE, abilities=("assassin",)), cp=1, terrain=COVER), "headshot")
    card = t.card("boltgun", 1)
    return card["Hit"], card["Injury"], t.cp()


@differs("quick-shot", having=("4", "4+", 0), lacking=("2", "3+", 1))
def test_quick_shot_doubles_the_shots_at_minus_one_to_hit(table):
    t = use(aim(table, sniper(MARINE, abilities=("assassin", "deadeye")), cp=1), "quick-shot")
    card = t.card("boltgun", 1)
    return card["Shots"], card["Hit"], t.cp()
