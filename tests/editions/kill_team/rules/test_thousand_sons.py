from tests.editions.kill_team.rules.cases import differs, use
from tests.skirmish import BOY, MARINE, NOB, Skirmish, model

RUBRIC = "thousand-sons/Rubric Marine"
GUNNER = "thousand-sons/Rubric Marine Gunner"
SORCERER = "thousand-sons/Aspiring Sorcerer"
TZAANGOR = "thousand-sons/Tzaangor"


def save(table, kind, weapon):
    return table(model(MARINE, weapon.split("/")[0]), model(kind, gap=5)).act().card(weapon, 1)["Save"]


@differs("all-is-dust", having=["2+", "4+", "4+", "3+"], lacking=["3+", "5+", "4+", "3+"])
def test_rubrics_but_not_their_sorcerer_save_better_against_damage_one(table):
    shots = [(RUBRIC, "boltgun"), (GUNNER, "plasma-gun/standard"), (RUBRIC, "krak-grenade"), (SORCERER, "boltgun")]
    return [save(table, *shot) for shot in shots]


@differs("all-is-dust", having="3+", lacking="4+")
def test_a_rubric_gunner_moves_and_fires_without_penalty(table):
    t = table(model(GUNNER, "soulreaper-cannon", has="moved"), model(BOY, gap=9)).act()
    return t.card("soulreaper-cannon", 1)["Hit"]


@differs("favoured-of-tzeentch", having="5+", lacking="none")
def test_rubric_marines_have_an_invulnerable_save(table):
    return save(table, SORCERER, "meltagun")


@differs("aura-of-dark-glory", having="5+", lacking="none")
def test_tzaangors_have_an_invulnerable_save(table):
    return save(table, TZAANGOR, "meltagun")


@differs("brayhorn", having=([10, 9, 8], "charge"), lacking=([9, 9, 8], "failed charge"))
def test_a_brayhorn_speeds_tzaangors_within_six(table):
    def moving(kind, y=15):
        team = [model(kind), model(TZAANGOR, "brayhorn", at=(5, y))]
        return table(team, model(BOY, gap=9, has="shaken"), phase="Movement")

    advances = [t.do(0, "advance", dice=[3]) for t in (moving(TZAANGOR), moving(TZAANGOR, 19), moving(RUBRIC))]
    charge = moving(TZAANGOR).do(0, "charge", [2], dice=[3, 4])
    return [t.pending.reach.allowance for t in advances], charge.pending.kind


def coven(table, friends):
    team = [model(SORCERER), *(model(RUBRIC, at=(5, y)) for y in (9, 13)[:friends])]
    return table(team, model(NOB, gap=23), phase="Psychic", cp=(2, 0))


@differs("sorcerous-focus", having=("manifest", 0), lacking=("halt", 2))
def test_sorcerous_focus_lengthens_psybolt(table):
    t = use(coven(table, 2), "sorcerous-focus")
    return t.pending.kind, t.cp()


def test_sorcerous_focus_needs_two_friends():
    assert coven(Skirmish, 1).over


def felled(table, kind):
    t = table(model(MARINE, "bolt-pistol"), model(kind, gap=5), cp=(0, 2)).until("shoot").act()
    return t.attack("bolt-pistol", 1, dice=[6, 6, 1, 6])


@differs("immovable-automaton", having=[(1, 1), "out"], lacking=["out", "out"])
def test_a_rubric_marine_stays_up_on_a_four(table):
    shots = [use(felled(table, RUBRIC), "immovable-automaton", dice=[die]) for die in (4, 3)]
    return [t.until("shoot").health(1) for t in shots]


def test_a_sorcerer_is_no_automaton():
    t = felled(Skirmish, SORCERER)
    while not t.over:
        assert "immovable-automaton" not in t.options
        t.do(t.pending.default)


@differs("veterans-of-the-long-war", having="3+", lacking="4+")
def test_rubric_marines_are_veterans(table):
    t = table(model(RUBRIC), model(MARINE, gap=9), cp=(2, 0)).until("shoot").act()
    return use(t, "veterans-of-the-long-war").card("inferno-boltgun", 1)["Wound"]


@differs("cycle-of-slaughter", having=["fight", "halt"], lacking=["halt", "halt"])
def test_a_tzaangor_fights_again(table):
    tzaangor, rubric = (
        table(model(kind, has="acted"), model(BOY, gap=0, has="acted"), phase="Fight", cp=(2, 0))
        for kind in (TZAANGOR, RUBRIC)
    )
    return [use(tzaangor, "cycle-of-slaughter").pending.kind, rubric.pending.kind]


@differs("malicious-familiar", having=(1, 0), lacking=(2, 1))
def test_a_familiar_wounds_an_enemy_beside_the_leader(table):
    leader = model(SORCERER, specialism="Leader", has="acted")
    t = table(leader, model(NOB, gap=1, has="acted"), phase="Movement", cp=(1, 0))
    return use(t, "malicious-familiar", dice=[4])[1].wounds, t.cp()


@differs(
    "hungering-warpflame",
    having=[("Shots D6", 1, 3), ("Wound 4+", 1, 1, 1)],
    lacking=[("Shots D6", 1), ("Wound 4+", 3)],
)
def test_hungering_warpflame_takes_the_better_of_two_dice(table):
    t = use(table(model(RUBRIC, "warpflamer"), model(NOB, gap=6), cp=(1, 0)).act(), "hungering-warpflame")
    return t.attack("warpflamer", 1, dice=[1, 3, 1, 1, 1]).until("shoot").rolls


def test_hungering_warpflame_needs_a_warpflame_weapon():
    assert "hungering-warpflame" not in Skirmish(model(RUBRIC), model(NOB, gap=6), cp=(1, 0)).act().options
