import pytest

from tests.skirmish import BOY, GROT, GUARD, INTERCESSOR, MARINE, NOB, Skirmish, barricade, model, wall


def aiming(shooter=None, target=None, **more):
    return Skirmish(shooter or model(MARINE), target or model(BOY, gap=10), **more).act()


def refusal(t, weapon, *targets):
    return t.why_not({"weapon": weapon, "targets": list(targets)})


def test_a_boltgun_volley_from_hit_to_injury():
    t = aiming().attack("boltgun", 1, dice=[3, 2, 4, 5, 4])
    assert t.rolls == [("Hit 3+", 3, 2), ("Wound 4+", 4), ("Save 6+", 5), ("Injury 4+", 4)]
    assert t.health(1) == "out"


def test_the_odds_of_that_volley():
    unsaved = 4 / 6 * 3 / 6 * 5 / 6
    assert aiming().chance("boltgun", 1) == pytest.approx((1 - (1 - unsaved) ** 2) / 2)


@pytest.mark.parametrize(("distance", "shots", "hit"), [(12, "2", "3+"), (12.1, "1", "4+"), (24, "1", "4+")])
def test_rapid_fire_and_long_range_turn_on_half_the_range(distance, shots, hit):
    card = aiming(target=model(BOY, gap=distance)).card("boltgun", 1)
    assert (card["Shots"], card["Hit"]) == (shots, hit)


def test_nothing_is_shot_out_of_range_or_out_of_sight():
    assert Skirmish(model(MARINE), model(BOY, gap=24.1)).over
    assert Skirmish(model(MARINE), model(BOY, gap=10), terrain=[wall(10)]).over


@pytest.mark.parametrize(("x", "hit", "injury"), [(15.3, "4+", "5+"), (13, "4+", "4+"), (6, "3+", "4+")])
def test_obscured_costs_one_to_hit_and_cover_within_an_inch_one_on_injury(x, hit, injury):
    card = aiming(terrain=[barricade(x)]).card("boltgun", 1)
    assert (card["Hit"], card["Injury"]) == (hit, injury)


def test_another_model_obscures_and_gives_cover():
    card = aiming(target=[model(BOY, gap=10), model(GROT, at=(14.9, 11))]).card("boltgun", 1)
    assert (card["Hit"], card["Injury"]) == ("4+", "5+")


def test_flesh_wounds_and_a_broken_team_add_up_and_a_six_still_hits():
    assert aiming(model(GUARD, flesh=1)).card("lasgun", 1)["Hit"] == "5+"
    assert aiming(model(GUARD), broken=[0]).card("lasgun", 1)["Hit"] == "5+"
    assert aiming(model(GUARD, flesh=3), broken=[0]).card("lasgun", 1)["Hit"] == "6+"


@pytest.mark.parametrize(("has", "hit"), [((), "3+"), ("moved", "4+")])
def test_a_heavy_weapon_suffers_for_moving(has, hit):
    assert aiming(model(MARINE, "heavy-bolter", has=has)).card("heavy-bolter", 1)["Hit"] == hit


@pytest.mark.parametrize(
    ("shooter", "weapon", "target", "needs"),
    [
        (MARINE, "meltagun", BOY, "2+"),
        (MARINE, "heavy-bolter", BOY, "3+"),
        (MARINE, "boltgun", BOY, "4+"),
        (GUARD, "lasgun", BOY, "5+"),
        ("grey-knights/Grey Knight", "psyk-out-grenade", BOY, "6+"),
        (MARINE, "boltgun", GROT, "2+"),
    ],
)
def test_the_wound_table(shooter, weapon, target, needs):
    assert aiming(model(shooter, weapon), model(target, gap=5)).card(weapon, 1)["Wound"] == needs


@pytest.mark.parametrize(("weapon", "save"), [("boltgun", "3+"), ("heavy-bolter", "4+"), ("meltagun", "none")])
def test_armour_penetration_worsens_the_save(weapon, save):
    assert aiming(model(MARINE, weapon), model(MARINE, gap=5)).card(weapon, 1)["Save"] == save


def test_a_volley_stops_at_the_last_wound_even_if_the_model_survives():
    t = aiming().attack("boltgun", 1, dice=[6, 6, 6, 6, 1, 3])
    assert (t.health(1), t.dice_left) == ((1, 1), 0)


def test_damage_takes_wounds_without_an_injury_roll_until_the_last():
    assert aiming(target=model(NOB, gap=10)).attack("boltgun", 1, dice=[6, 1, 6, 1]).health(1) == (1, 0)


@pytest.mark.parametrize(("injury", "health"), [([1, 3, 2], (1, 1)), ([1, 4, 2], "out")])
def test_the_injury_roll_takes_the_highest_of_as_many_dice_as_the_damage(injury, health):
    t = aiming(model(MARINE, "meltagun"), model(BOY, gap=8)).attack("meltagun", 1, dice=[6, 6, 3, *injury])
    assert t.health(1) == health


@pytest.mark.parametrize(("flesh", "needs"), [(0, "4+"), (1, "3+"), (2, "2+"), (3, "1+")])
def test_each_flesh_wound_adds_to_the_injury_roll(flesh, needs):
    assert aiming(target=model(BOY, gap=10, flesh=flesh)).card("boltgun", 1)["Injury"] == needs


def test_a_fourth_flesh_wound_takes_a_model_out_even_in_cover():
    t = aiming(target=model(BOY, gap=10, flesh=3), terrain=[barricade(15.3)]).attack("boltgun", 1, dice=[6, 1, 6, 1, 1])
    assert t.health(1) == "out"


def test_shots_split_between_enemies_within_two_inches_of_the_first():
    t = aiming(model(MARINE, "heavy-bolter"), [model(BOY, gap=10), model(BOY, at=(16.3, 14)), model(BOY, at=(16.3, 7))])
    assert 'within 2"' in refusal(t, "heavy-bolter", 1, 3)
    t.attack("heavy-bolter", 1, 2).do(1, dice=[1, 2, 2])
    assert t.rolls == [("Hit 3+", 1), ("Hit 3+", 2, 2)]


def test_rapid_fire_doubles_only_if_every_target_is_within_half_range():
    t = aiming(target=[model(BOY, gap=11.5), model(BOY, at=(18.5, 13))])
    assert "too few shots" in refusal(t, "boltgun", 1, 2)


def test_an_enemy_in_a_fight_with_a_friend_cannot_be_shot():
    t = aiming([model(MARINE), model(MARINE, at=(16.3, 12.6))], [model(BOY, gap=10), model(BOY, at=(15, 4))])
    assert "within 1" in refusal(t, "boltgun", 2)
    assert not refusal(t, "boltgun", 3)


def test_in_a_fight_only_a_pistol_fires_and_at_the_closest_enemy():
    t = aiming(target=[model(BOY, gap=0.5), model(BOY, at=(5, 16))])
    assert "only a Pistol" in refusal(t, "boltgun", 1)
    assert "closest" in refusal(t, "bolt-pistol", 2)
    assert not refusal(t, "bolt-pistol", 1)


def test_a_model_fires_all_its_other_weapons_or_its_pistols():
    t = aiming(model(MARINE, "boltgun", "heavy-bolter", "bolt-pistol", "frag-grenade"), model(BOY, gap=5))
    t.attack("boltgun", 1, dice=[1, 1])
    assert [weapon.id for weapon in t.pending.weapons if not weapon.why_not] == ["heavy-bolter"]


def test_one_grenade_a_team_each_phase_with_no_long_range():
    t = aiming([model(MARINE), model(MARINE, at=(5, 13))], model(BOY, gap=5, has="shaken"))
    assert t.card("frag-grenade", 2)["Hit"] == "3+"
    t.attack("frag-grenade", 2, dice=[2, 1, 1]).act(1)
    assert t.rolls == [("Shots D6", 2), ("Hit 3+", 1, 1)]
    assert "Only one model" in refusal(t, "krak-grenade", 2)


def test_a_combi_weapon_fires_one_profile_or_both_at_minus_one():
    assert (
        aiming(model(MARINE, "combi-melta"), model(BOY, gap=5, has="shaken"))
        .attack("combi-melta/boltgun", 1, dice=[1, 1])
        .over
    )
    t = aiming(model(MARINE, "combi-plasma"), model(BOY, gap=5, has="shaken")).do("both")
    t.attack("combi-plasma/plasma", 1, dice=[3, 3])
    assert refusal(t, "combi-plasma/supercharge", 1)
    assert t.attack("combi-plasma/boltgun", 1, dice=[3, 3]).rolls == [("Hit 4+", 3, 3)] * 2


def test_readied_models_shoot_first_and_players_alternate():
    marines = [model(INTERCESSOR), model(INTERCESSOR, at=(5, 5))]
    t = Skirmish(marines, [model(BOY, gap=10, has="readied"), model(BOY, at=(15, 5))])
    order = []
    while not t.over:
        order.append(t.pending.models[0])
        t.do(order[-1], "hold")
    assert order == [2, 0, 3, 1]


def test_a_player_who_passes_may_shoot_later_unless_all_pass():
    t = Skirmish(model(MARINE), [model(BOY, gap=10), model(BOY, at=(15, 5))]).do("wait", 1, "hold")
    assert t.pending.player == 0
    assert t.do("wait", "wait").over
