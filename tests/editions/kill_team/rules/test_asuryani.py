from tests.editions.kill_team.rules.cases import differs, use
from tests.skirmish import BOY, GROT, MARINE, NOB, Skirmish, barricade, model

GUARDIAN = "asuryani/Guardian Defender"
PLATFORM = "asuryani/Heavy Weapon Platform"
STORM = "asuryani/Storm Guardian"
RANGER = "asuryani/Ranger"
AVENGER = "asuryani/Dire Avenger"
EXARCH = "asuryani/Dire Avenger Exarch"
ADVANCED = ("moved", "advanced")
ZONES = {"division": (0,), "zones": (0, 1)}


def saves_against_melta(table, team, *targets):
    t = table(model(MARINE, "meltagun"), team).act()
    return [t.card("meltagun", target)["Save"] for target in targets]


@differs("shuriken", having=["Save 6+", "Save 3+"], lacking=["Save 3+", "Save 3+"])
def test_shuriken_pierce_on_a_wound_roll_of_six(table):
    shots = [table(model(STORM), model(MARINE, gap=5)).act() for _ in range(2)]
    return [
        t.attack("shuriken-pistol", 1, dice=[3, wound, 6]).rolls[2][0] for t, wound in zip(shots, (6, 5), strict=True)
    ]


@differs("deft", having=(1, 1), lacking=(1, 0))
def test_an_aeldari_blade_re_rolls_a_miss(table):
    t = table(model(STORM), model(BOY, gap=0), phase="Fight")
    return t.attack("aeldari-blade", 1, dice=[2, 3, 5, 1, 1]).health(1)


@differs("ancient-doom", having=[1, 0, 0], lacking=[0, 0, 0])
def test_ancient_doom_re_rolls_misses_after_charging_slaanesh(table):
    def flesh_wounds(has, keywords):
        team, enemy = model(GUARDIAN, has=has), model(BOY, gap=0, has="shaken")
        return table(team, enemy, phase="Fight", enemy_keywords=keywords, dice=[2, 3, 5, 1, 1]).health(1)[1]

    charged = ("charged", "charged 1")
    return [flesh_wounds(charged, ("SLAANESH",)), flesh_wounds((), ("SLAANESH",)), flesh_wounds(charged, ())]


@differs("ancient-doom", having=[True, False], lacking=[False, False])
def test_ancient_doom_frays_nerves_within_three_inches_of_slaanesh(table):
    team = [model(GUARDIAN), model(GUARDIAN, wounds=0)]
    tests = [
        table(team, model(BOY, gap=gap), phase="Morale", broken=[0], dice=[6], enemy_keywords=("SLAANESH",))
        for gap in (3, 3.1)
    ]
    return ["shaken" in t[0].tokens for t in tests]


@differs("battle-focus", having="3+", lacking="4+")
def test_battle_focus_waives_the_penalty_for_advancing(table):
    return table(model(GUARDIAN, has=ADVANCED), model(BOY, gap=5)).act().card("shuriken-catapult", 1)["Hit"]


@differs("battle-focus", having=True, lacking=False)
def test_battle_focus_fires_a_pistol_after_advancing(table):
    return not table(model(RANGER, has=ADVANCED), model(BOY, gap=5, has="shaken")).over


def test_battle_focus_does_nothing_for_heavy_weapons():
    t = Skirmish(model(RANGER, has=ADVANCED), model(BOY, gap=5)).act()
    assert t.why_not({"weapon": "ranger-long-rifle", "targets": [1]})
    assert Skirmish(model(RANGER, has="moved"), model(BOY, gap=5)).act().card("ranger-long-rifle", 1)["Hit"] == "4+"


@differs("crewed-weapon", having=[True, False, False, False], lacking=[True] * 4)
def test_a_platform_needs_a_steady_guardian_defender_within_three_inches(table):
    def acts(crew, phase):
        t = table([model(PLATFORM), crew], model(BOY, at=(5, 20), has="shaken"), phase=phase)
        return not t.over and t.pending.player == 0 and (t.pending.actor == 0 or 0 in getattr(t.pending, "models", ()))

    crews = [
        model(GUARDIAN, gap=3),
        model(GUARDIAN, gap=3.1),
        model(GUARDIAN, gap=1, has="shaken"),
        model(STORM, gap=1),
    ]
    moves = [acts(crew, "Movement") for crew in crews]
    assert [acts(crew, "Shooting") for crew in crews] == moves
    return moves


@differs("crewed-weapon", having=[True, True], lacking=[False, False])
def test_only_one_of_a_platform_and_its_crew_shoots(table):
    def ends_the_phase(first, weapon, dice):
        t = table([model(PLATFORM), model(GUARDIAN, at=(5, 13))], model(BOY, gap=9, has="shaken")).act(first)
        return t.attack(weapon, 2, dice=dice).over

    return [ends_the_phase(0, "shuriken-cannon", [1] * 3), ends_the_phase(1, "shuriken-catapult", [1] * 2)]


def test_a_platform_that_splits_its_shots_occupies_one_guardian():
    team = [model(PLATFORM), model(GUARDIAN, at=(5, 13)), model(GUARDIAN, at=(5, 9))]
    t = Skirmish(team, [model(BOY, at=(14, y), has="shaken") for y in (10, 12)]).act()
    t.attack("shuriken-cannon", 3, 4, dice=[1] * 3).do(2, 1)
    assert t.act(2).pending.actor == 2 and t.pending.kind == "shoot"


@differs("crewed-weapon", having=(False, 0, "charge"), lacking=(True, 1, "react"))
def test_a_platform_never_charges_and_needs_crew_to_fight_or_react(table):
    crewed = table([model(PLATFORM), model(GUARDIAN, at=(5, 13))], model(BOY, gap=6), phase="Movement").do(0)
    fight = table(model(PLATFORM), model(BOY, gap=0, has="shaken"), phase="Fight", dice=[1])
    charged = table(model(BOY), model(PLATFORM, gap=6), phase="Movement").do(0, "charge", [1], dice=[6, 6])
    return "charge" in crewed.options, len(fight.rolls), charged.pending.kind


@differs("cameleoline-cloak", having=["5+", "3+"], lacking=["4+", "3+"])
def test_an_obscured_ranger_is_harder_to_hit(table):
    shots = [table(model(MARINE), model(RANGER, gap=10), terrain=terrain) for terrain in ([barricade(15.3)], [])]
    return [t.act().card("boltgun", 1)["Hit"] for t in shots]


@differs("defence-tactics", having="5+", lacking="6+")
def test_dire_avengers_hit_on_fives_in_overwatch(table):
    t = table(model(BOY), model(AVENGER, gap=8), phase="Movement").do(0, "charge", [1], "overwatch")
    return t.card("avenger-shuriken-catapult", 0)["Hit"]


@differs("battle-fortune", having=["4+", "none"], lacking=["none", "none"])
def test_only_the_exarch_has_battle_fortune(table):
    return saves_against_melta(table, [model(EXARCH, gap=6), model(AVENGER, at=(11, 15))], 1, 2)


@differs("shimmershield", having=["5+", "none", "none"], lacking=["none"] * 3)
def test_a_shimmershield_covers_dire_avengers_within_two_inches(table):
    bearer = model(EXARCH, "shimmershield", "power-glaive", at=(12, 11))
    team = [bearer, model(AVENGER, at=(12, 13.9)), model(AVENGER, at=(12, 7.9)), model(GUARDIAN, at=(10, 11))]
    return saves_against_melta(table, team, 2, 3, 4)


@differs("matchless-agility", having=(13, 0), lacking=(8, 1))
def test_matchless_agility_advances_six_inches(table):
    t = use(
        table(model(GUARDIAN), model(BOY, gap=30), phase="Movement", cp=(1, 0)).until("move").do(0), "matchless-agility"
    )
    if t.pending.kind == "move":
        t.do("advance", dice=[1]).until("advance")
    return t.pending.reach.allowance, t.cp()


@differs("feigned-retreat", having=(True, 0), lacking=(False, 1))
def test_feigned_retreat_shoots_after_falling_back(table):
    t = table(model(GUARDIAN), model(BOY, gap=0, has="shaken"), phase="Movement Shooting", cp=(1, 0))
    use(t.until("move").do(0, (2, 11)), "feigned-retreat").until("shoot")
    return not t.over, t.cp()


def test_feigned_retreat_is_only_for_falling_back():
    t = Skirmish(model(GUARDIAN), model(BOY, gap=5), phase="Movement", cp=(1, 0)).until("move").do(0, (2, 11))
    assert "feigned-retreat" not in t.options


@differs("fire-and-fade", having=(12, 0), lacking=(5, 1))
def test_fire_and_fade_moves_seven_inches_after_shooting(table):
    t = table(model(GUARDIAN), model(BOY, at=(5, 16), has="shaken"), cp=(1, 0)).act()
    use(t.attack("shuriken-catapult", 1, dice=[1, 1]), "fire-and-fade")
    if t.pending.kind == "extra move":
        assert t.pending.reach.allowance == 7
        t.do((12, 11))
    return round(t[0].body.x), t.cp()


@differs("phantasm", having=((3, 4), 0), lacking=((5, 11), 2))
def test_phantasm_deploys_a_model_again(table):
    t = use(table(model(GUARDIAN), model(BOY, gap=30), phase="Start", cp=(2, 0), notes=ZONES), "phantasm")
    if not t.over:
        assert t.why_not({"model": 0, "at": [20, 11, 0]})
        t.do({"model": 0, "at": [3, 4, 0]})
    return t[0].body.point[:2], t.cp()


def test_phantasm_is_for_the_first_round():
    assert Skirmish(model(GUARDIAN), model(BOY, gap=30), phase="Start", cp=(2, 0), notes=ZONES, round=2).over


@differs("asurmens-blessing", having=((1, 1), 0), lacking=((1, 0), 1))
def test_asurmens_blessing_re_rolls_misses(table):
    t = use(table(model(AVENGER), model(GROT, gap=8, has="shaken"), cp=(1, 0)).act(), "asurmens-blessing")
    return t.attack("avenger-shuriken-catapult", 1, dice=[2, 2, 3, 1, 2, 1, 1]).finish().health(1), t.cp()


def test_asurmens_blessing_is_for_dire_avengers():
    assert "asurmens-blessing" not in Skirmish(model(GUARDIAN), model(BOY, gap=8), cp=(1, 0)).act().options


@differs("rune-of-ynnead", having=[((1, 1), 0), ("out", 0)], lacking=[("out", 2)] * 2)
def test_the_rune_of_ynnead_spares_a_model_on_a_four(table):
    def shot(rune):
        t = table(model(NOB), model(GUARDIAN, gap=5, has="shaken"), cp=(0, 2)).act()
        use(t.attack("slugga", 1, dice=[6, 6, 1, 6]), "rune-of-ynnead", dice=[rune]).finish()
        return t.health(1), t.cp(1)

    return [shot(4), shot(3)]
