from tests.editions.kill_team.rules.cases import differs, use
from tests.skirmish import BOY, MARINE, NOB, Skirmish, model, wall

PLAYER = "harlequins/Player"


@differs("flip-belt", having=True, lacking=False)
def test_a_flip_belt_crosses_a_wall_as_if_it_were_not_there(table):
    t = table(model(PLAYER), model(BOY, gap=30), phase="Movement", terrain=[wall(9, height=5)]).do(0)
    return not t.why_not((12.9, 11))


@differs("flip-belt", having=(1, 0), lacking="out")
def test_a_flip_belt_falls_without_harm(table):
    tower = {"kind": "container", "at": [12, 11], "size": [4, 4], "height": 3}
    t = table(model(BOY), model(PLAYER, at=(10.6, 11, 3), has="shaken"), terrain=[tower]).act()
    t.attack("slugga", 1, dice=[6, 1, 1, 6, 6])
    assert "Player falls" in t.notes
    return t.health(1)


@differs("rising-crescendo", having=[True, False], lacking=[False, False])
def test_players_charge_at_eighteen_inches(table):
    return ["charge" in table(model(PLAYER), model(BOY, gap=gap), phase="Movement").do(0).options for gap in (18, 18.1)]


@differs("rising-crescendo", having="charge", lacking="failed charge")
def test_players_charge_with_three_dice(table):
    t = table(model(PLAYER), model(BOY, gap=10, has="shaken"), phase="Movement")
    return t.do(0, "charge", [1], dice=[3, 3, 3]).pending.kind


@differs("holo-suit", having="4+", lacking="none")
def test_a_holo_suit_is_an_invulnerable_save(table):
    return table(model(MARINE, "meltagun"), model(PLAYER, gap=9)).act().card("meltagun", 1)["Save"]


@differs("prismatic-blur", having=("3+", 0), lacking=("4+", 1))
def test_prismatic_blur_lasts_into_the_shooting_phase(table):
    t = table(model(PLAYER), model(MARINE, gap=9), phase="Movement Shooting", cp=(1, 0)).until("move").do(0)
    assert "prismatic-blur" not in t.options
    use(t.do("advance", dice=[3]).until("advance"), "prismatic-blur").until("shoot", 1).act(1)
    return t.card("boltgun", 0)["Save"], t.cp()


def falls_back(table, *others):
    enemies = [model(PLAYER, gap=0), model(PLAYER, at=(5, 16))]
    t = table([model(BOY), *others], enemies, phase="Movement", cp=(0, 2))
    return t.until("move").do(0, (2, 11))


@differs("cegorachs-jest", having=((1, 1), 0), lacking=((1, 0), 2))
def test_cegorachs_jest_shoots_an_enemy_that_falls_back(table):
    t = use(falls_back(table), "cegorachs-jest")
    if t.pending.kind == "shoot":
        assert t.pending.actor == 1
        t.attack("shuriken-pistol", 0, dice=[3, 4, 1, 1])
    return t.health(0), t.cp(1)


def test_cegorachs_jest_is_not_for_a_model_still_in_a_fight():
    assert "cegorachs-jest" not in falls_back(Skirmish, model(BOY, at=(7.5, 11))).options


@differs("warrior-acrobats", having=(14, 0), lacking=(9, 1))
def test_warrior_acrobats_advance_six_inches(table):
    t = use(
        table(model(PLAYER), model(BOY, gap=30), phase="Movement", cp=(1, 0)).until("move").do(0), "warrior-acrobats"
    )
    if t.pending.kind == "move":
        t.do("advance", dice=[1]).until("advance")
    return t.pending.reach.allowance, t.cp()


@differs("war-dancers", having=(True, 0), lacking=(False, 2))
def test_war_dancers_fight_twice(table):
    t = table(model(PLAYER), model(BOY, gap=0, has="shaken"), phase="Fight", cp=(2, 0)).until("fight")
    use(t.attack("harlequins-blade", 1, dice=[1] * 4), "war-dancers").until("fight")
    return not t.over, t.cp()


@differs("mirthless-hatred", having=[((1, 0), 0), ((2, 0), 0)], lacking=[((2, 0), 1)] * 2)
def test_mirthless_hatred_re_rolls_hits_and_wounds_against_slaanesh(table):
    def fight(*keywords):
        t = table(model(PLAYER), model(NOB, gap=0, has="shaken"), phase="Fight", cp=(1, 0), enemy_keywords=keywords)
        use(t, "mirthless-hatred").attack("harlequins-blade", 1, dice=[1, 1, 1, 1, 3, 1, 1, 1, 1, 5, 1]).finish()
        return t.health(1), t.cp()

    return [fight("SLAANESH"), fight()]
