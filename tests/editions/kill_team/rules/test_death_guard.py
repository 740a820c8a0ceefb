from tests.editions.kill_team.rules.cases import differs, use
from tests.skirmish import BOY, GROT, MARINE, NOB, Skirmish, model

PLAGUE = "death-guard/Plague Marine"
FIGHTER = "death-guard/Plague Marine Fighter"
CHAMPION = "death-guard/Plague Champion"
POXWALKER = "death-guard/Poxwalker"


def nob_after(table, weapon, *dice):
    t = table(model(PLAGUE, weapon), model(NOB, gap=0), phase="Fight")
    return t.attack(weapon, 1, dice=dice)[1].wounds


@differs("plague-weapon", having=[1, 2], lacking=[2, 2])
def test_plague_weapons_re_roll_ones_to_wound(table):
    return [nob_after(table, "plague-knife", 3, die, 4, 1) for die in (1, 2)]


@differs("shredding", having=1, lacking=2)
def test_a_plaguesword_re_rolls_failed_wounds(table):
    return nob_after(table, "plaguesword", 3, 3, 4, 1)


@differs("plague-flail", having=5, lacking=2)
def test_each_attack_with_a_flail_is_d3_hit_rolls(table):
    t = table(model(FIGHTER, "flail-of-corruption"), model(NOB, gap=0), phase="Fight")
    t.attack("flail-of-corruption", 1, dice=[5, 3, *[1] * 9])
    return sum(len(dice) for label, *dice in t.rolls if label.startswith("Hit"))


@differs("disgustingly-resilient", having=[(1, 0), "out"], lacking=["out", "out"])
def test_the_death_guard_ignore_a_wound_on_a_five(table):
    shots = [(table(model(MARINE, "bolt-pistol"), model(PLAGUE, gap=5)).act(), die) for die in (5, 4)]
    return [t.attack("bolt-pistol", 1, dice=[6, 6, 1, die, 6]).health(1) for t, die in shots]


@differs("putrid-splatter", having=([1, 2, 2], 0), lacking=([2, 2, 2], 2))
def test_putrid_splatter_wounds_each_enemy_within_an_inch_on_a_six(table):
    foes = [model(NOB, gap=0), model(NOB, at=(5, 12.5)), model(NOB, at=(5, 7))]
    t = table(model(PLAGUE, has="acted"), foes, phase="Fight", cp=(2, 0))
    t.until("fight").act(1).attack("choppa", 0, dice=[6, 1, 1, 1, 6, 1, 1, 1])
    use(t, "putrid-splatter", dice=[6, 5]).until("fight")
    return [t[n].wounds for n in (1, 2, 3)], t.cp()


@differs("cloud-of-flies", having=[False, True], lacking=[True, True])
def test_a_cloud_of_flies_hides_a_model_unless_it_is_the_closest(table):
    def can_be_shot(x):
        team = [model(PLAGUE, "plague-knife", has="acted"), model(POXWALKER, at=(x, 15), has="acted")]
        t = table(team, model(MARINE, gap=12, has="acted"), phase="Movement Shooting", cp=(2, 0))
        return not use(t, "cloud-of-flies", 0).until("shoot").act(2).why_not({"weapon": "boltgun", "targets": [0]})

    return [can_be_shot(12), can_be_shot(2)]


@differs("veterans-of-the-long-war", having="3+", lacking="4+")
def test_plague_marines_are_veterans_in_a_fight(table):
    t = table(model(PLAGUE), model(MARINE, gap=0, has="acted"), phase="Fight", cp=(2, 0)).until("fight").act()
    return use(t, "veterans-of-the-long-war").card("plague-knife", 1)["Wound"]


@differs("grandfathers-blessing", having=("2+", "3+", 2), lacking=("3+", "4+", 4))
def test_the_grandfather_blesses_one_model_once(table):
    t = table(model(PLAGUE), model(BOY, gap=9), phase="Start Shooting", cp=(4, 0))
    assert "grandfathers-blessing" not in use(t, "grandfathers-blessing", dice=[2]).options
    card = t.until("shoot").act().card("boltgun", 1)
    return card["Hit"], card["Wound"], t.cp()


@differs("nurgling-infestation", having=(1, 0), lacking=(2, 2))
def test_nurglings_wound_an_enemy_beside_the_leader(table):
    leader = model(CHAMPION, specialism="Leader", has="acted")
    t = table(leader, model(NOB, gap=1, has="acted"), phase="Movement", cp=(2, 0))
    return use(t, "nurgling-infestation", dice=[4])[1].wounds, t.cp()


def after_a_kill(table, kind, weapon, dice):
    t = table(
        [model(kind), model(POXWALKER, at=(5, 3))], [model(GROT, gap=0), model(GROT, gap=20)], phase="Fight", cp=(1, 0)
    )
    t.until("fight").act().attack(weapon, 2, dice=dice)
    while t[2].on_table:
        t.do(t.pending.default)
    return t


@differs("nurgles-gift", having=[(3, 0), (2, 0)], lacking=[(2, 1), (2, 1)])
def test_a_poxwalkers_kill_raises_another_on_a_four(table):
    def team(die):
        t = after_a_kill(table, POXWALKER, "improvised-weapon", [6, 1, 6, 1, 6])
        return len(use(t, "nurgles-gift", dice=[die]).finish().scene.team(0)), t.cp()

    return [team(4), team(3)]


def test_a_plague_marines_kill_raises_nothing():
    assert "nurgles-gift" not in after_a_kill(Skirmish, PLAGUE, "plague-knife", [6, 6, 1, 6]).options
