import pytest

from tests.skirmish import BOY, GROT, MARINE, NOB, SERGEANT, Skirmish, barricade, model


def fighting(*sides, **more):
    return Skirmish(*sides, phase="Fight", **more)


def test_models_that_charged_fight_first_whoever_has_the_initiative():
    t = fighting(model(SERGEANT, "chainsword"), model(BOY, gap=0, has=("charged", "charged 0")))
    assert t.pending.actor == 1


def test_the_rest_alternate_in_initiative_order_and_cannot_pass():
    grots = [model(GROT, gap=0), model(GROT, at=(6.129, 5))]
    t = fighting([model(MARINE), model(MARINE, at=(5, 5))], grots, order=(1, 0), dice=[1] * 4)
    assert (t.pending.player, t.options) == (1, [])
    t.finish()
    assert [label for label, _ in t.rolls] == ["Hit 5+", "Hit 3+", "Hit 5+", "Hit 3+"]


def test_a_shaken_model_does_not_fight():
    assert fighting(model(BOY, has="shaken"), model(BOY, gap=0, has="shaken")).over


def test_piling_in_is_three_inches_and_ends_closer_to_the_nearest_enemy():
    t = fighting(model(SERGEANT, "chainsword", has="was charged"), model(BOY, gap=3.5, has="shaken"))
    assert "closer" in t.why_not((5, 13))
    assert t.why_not((8.1, 11))
    assert t.do((8, 11)).pending.kind == "fight"


def test_a_model_consolidates_toward_the_nearest_enemy_after_a_kill():
    t = fighting(model(MARINE), [model(GROT, gap=0), model(GROT, at=(5, 20))], dice=[6, 6, 1, 6])
    assert (t.health(1), t.pending.kind) == ("out", "consolidate")
    assert t.why_not((8, 11))
    assert t.do((5, 14))[0].body.y == 14


def test_a_charger_attacks_only_those_it_charged():
    t = fighting(model(BOY, has=("charged", "charged 1")), [model(MARINE, gap=0), model(MARINE, at=(5, 12.5))])
    assert (t.pending.targets("choppa")) == [1]


def test_intervening_terrain_costs_one_to_hit_and_gives_no_cover():
    t = fighting(model(BOY), model(MARINE, gap=0.6), terrain=[barricade(5.93)]).act()
    card = t.card("choppa", 1)
    assert (card["Hit"], card["Injury"]) == ("4+", "4+")


@pytest.mark.parametrize(
    ("weapon", "wound"), [("close-combat-weapon", "3+"), ("big-choppa", "3+"), ("power-klaw", "2+")]
)
def test_melee_strength_builds_on_the_bearers(weapon, wound):
    t = fighting(model(NOB, "big-choppa", "power-klaw"), model(MARINE, gap=0))
    assert t.card(weapon, 1)["Wound"] == wound


def test_attacks_split_between_targets():
    t = fighting(
        model(NOB, "big-choppa"), [model(MARINE, gap=0, has="shaken"), model(MARINE, at=(5, 12.5), has="shaken")]
    )
    t.attack("big-choppa", 1, 2).do(1, dice=[1, 2, 2])
    assert t.rolls == [("Hit 3+", 1), ("Hit 3+", 2, 2)]


def test_attacks_split_between_weapons():
    t = fighting(model(NOB, "big-choppa", "power-klaw"), model(MARINE, gap=0, has="shaken"))
    t.attack("mixed", 1).do(1, 2, dice=[1, 2, 2])
    assert t.rolls == [("Hit 3+", 1), ("Hit 4+", 2, 2)]


def test_a_second_weapon_goes_on_after_a_flesh_wound():
    t = fighting(model(SERGEANT, "power-sword", "chainsword"), model(GROT, gap=0, has="shaken"))
    t.attack("power-sword", 1, dice=[6, 6, 6, 6, 1, 6, 6, 1, 3])
    assert (t.health(1), t.rolls[-1]) == ("out", ("Injury 3+", 3))
