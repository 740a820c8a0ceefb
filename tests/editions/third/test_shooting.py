"""Targets, sight, range, the rolls to hit and to wound, and the checks that end the phase."""

import pytest

from tests.army import Table, boyz, guardsmen, marines, model, squad
from wargame.editions.third.modifiers import Situation
from wargame.editions.third.needs import Blow, to_shoot, to_wound
from wargame.editions.third.words import Stat, Token
from wargame.errors import IllegalAnswer

STRICT = {"strict-ranges": "on"}
DAMAGE_CHART = """
4566NNNNNN
34566NNNNN
234566NNNN
2234566NNN
22234566NN
222234566N
2222234566
2222223456
2222222345
2222222234
"""


def wood(west, east):
    return {"kind": "wood", "outline": [[west, 10], [east, 10], [east, 44], [west, 44]]}


def block(north=10, south=44):
    return {"kind": "building", "at": [15, (north + south) / 2], "size": [2, south - north]}


def commander(**more):
    return squad("space-marines", "Commander", slot="HQ", **more)


def refusal(t, target, shooter=0, mode="best"):
    """Why the target cannot be picked."""
    return t.aim(shooter).pending.refusal(mode, [t.pending.heads[target]])


def nobody_can_shoot(t, side=0):
    return t.phase("shooting", side).pending.kind == "paused"


@pytest.mark.parametrize(("skill", "needs"), list(enumerate([6, 5, 4, 3, 2, 2, 2, 2, 2, 2], 1)))
def test_the_to_hit_chart(skill, needs):
    t = Table(marines(), boyz())
    t.rules.cards[0].profile[Stat.BS] = skill
    assert to_shoot(t.play, Situation(t[0], t[1])).score == needs


def test_the_damage_chart():
    t, chart = Table(marines(), boyz()), []
    for strength in range(1, 11):
        row = ""
        for toughness in range(1, 11):
            t.rules.cards[1].profile[Stat.T] = toughness
            row += str(to_wound(t.play, Blow("", 0, strength, (0, 0, 0)), t[1]).score).replace("7", "N")
        chart.append(row)
    assert chart == DAMAGE_CHART.split()


def test_the_player_picks_the_order_of_units_and_each_fires_once():
    t = Table([marines(), marines(at=(10, 20))], boyz(10, gap=15)).phase("shooting")
    assert t.pending.models == (0, 1)
    assert t.shoot(2, shooter=1, dice=[1]).pending.models == (0,)
    assert t.do("end").pending.kind == "paused"


def test_a_unit_may_hold_its_fire():
    assert Table(marines(), boyz()).aim().do("hold").pending.kind == "paused"


def test_fire_cannot_be_split():
    t = Table(marines(2), [boyz(), boyz(at=(20, 30))]).aim()
    with pytest.raises(IllegalAnswer, match="one target"):
        t.do({"weapon": "best", "targets": [2, 3]})


def test_two_models_of_one_unit_are_one_target():
    t = Table(marines(), boyz(2, gap=15)).aim().do({"weapon": "best", "targets": [1, 2]}, dice=[1])
    assert t.dice == []


def test_a_model_fires_one_of_its_weapons():
    t = Table(marines(1, "bolt-pistol"), boyz(10)).shoot(1, dice=[1, 1])
    assert len(t.rolls("to hit")) == 1


def test_range_is_from_base_to_base():
    assert not nobody_can_shoot(Table(marines(), boyz(gap=24)))
    assert nobody_can_shoot(Table(marines(), boyz(gap=24.01)))


def test_models_that_are_out_of_range_do_not_fire():
    t = Table(marines(2, at=[(10, 24), (8, 24)]), boyz(gap=23)).shoot(2, dice=[1])
    assert t.rolls("to hit") == [("Boltgun: to hit 3+", (1,))]


def test_models_that_are_out_of_range_cannot_be_hit():
    t = Table(marines(2, at=[(10, 24), (10, 25.3)]), boyz(5, at=[(35 + 1.5 * n, 24) for n in range(5)]))
    t.shoot(2, dice=[6, 6, 6, 6])
    assert [t.alive(n) for n in range(2, 7)] == [False, True, True, True, True]


def test_a_building_blocks_sight():
    assert nobody_can_shoot(Table(marines(), boyz(), [block()]))


def test_only_those_that_see_fire_and_only_those_that_are_seen_fall():
    ours, theirs = marines(2, at=[(10, 20), (10, 30)]), boyz(5, at=[(20, y) for y in (20, 30, 32, 34, 36)])
    t = Table(ours, theirs, [block(22, 44)]).shoot(2, dice=[6, 6, 6, 6])
    assert (t.left(1), t.alive(2), t.dice) == (4, False, [])


def test_friendly_troops_do_not_block_sight():
    assert refusal(Table([marines(), marines(3, at=(14, 22.7), spacing=0)], boyz()), 4) is None


def test_enemy_troops_block_sight():
    t = Table(marines(), [boyz(3, at=(14, 22.7), spacing=0), boyz()])
    assert refusal(t, 4) == "It is out of sight."


@pytest.mark.parametrize(("screen", "hidden"), [("Ork Boy", True), ("Gretchin", False)])
def test_they_hide_what_is_up_to_twice_their_height(screen, hidden):
    t = Table(marines(), [squad("orks", model(screen, count=5), at=(19, 22), spacing=0), squad("orks", "Killer Kan")])
    assert (refusal(t, 6) is not None) == hidden


def test_a_friendly_vehicle_blocks_sight():
    t = Table([marines(), squad("space-marines", "Rhino", at=(15, 24))], boyz()).phase("shooting")
    assert t.pending.refusals[0] == "It has no target."


@pytest.mark.parametrize(("west", "east", "seen"), [(16, 30, True), (13, 30, False), (14, 16, False)])
def test_one_sees_six_inches_into_a_wood_and_never_through_it(west, east, seen):
    assert nobody_can_shoot(Table(marines(), boyz(), [wood(west, east)])) != seen


def test_nobody_sees_out_from_deep_in_a_wood():
    assert nobody_can_shoot(Table(marines(), boyz(), [wood(2, 18)]))


@pytest.mark.parametrize(("gap", "seen"), [(5, True), (7, False)])
def test_in_one_wood_models_see_six_inches(gap, seen):
    assert nobody_can_shoot(Table(marines(), boyz(gap=gap), [wood(2, 30)])) != seen


@pytest.mark.parametrize("token", [Token.PINNED, Token.SCATTERED])
def test_a_unit_that_is_pinned_or_out_of_coherency_cannot_fire(token):
    assert nobody_can_shoot(Table(marines(tokens=(token,)), boyz()))


def test_troops_that_are_falling_back_fire_as_if_they_had_moved():
    fleeing = squad("imperial-guard", "Guardsman", model("Guardsman", "heavy-bolter", without=("lasgun",)))
    fleeing.tokens = (Token.FLEEING,)
    assert Table(fleeing, boyz()).shoot(2, dice=[1]).rolls("to hit") == [("Lasgun: to hit 4+", (1,))]
    assert nobody_can_shoot(Table(fleeing, boyz(gap=13)))


def test_nobody_fires_into_a_close_combat():
    t = Table([marines(), marines(at=(10, 30))], [boyz(gap=0), boyz(at=(20, 30))])
    assert refusal(t, 2, shooter=1) == "It is in close combat."


def test_only_models_in_base_contact_are_kept_from_firing():
    t = Table(marines(2), [boyz(gap=0), boyz(at=(25, 30))]).shoot(3, dice=[1])
    assert t.rolls("to hit") == [("Boltgun: to hit 3+", (1,))]


def test_a_sweeping_unit_is_shot_even_by_those_that_it_has_reached():
    t = Table([marines(), marines(at=(10, 30))], [boyz(gap=0, tokens=(Token.SWEPT,)), boyz(at=(20, 24))])
    assert refusal(t, 2) is None
    assert "swept into them" in t.pending.refusal("best", [3])
    assert t.do("hold").aim(1).pending.refusal("best", [2]) is None


@pytest.mark.parametrize(
    ("character", "troops", "allowed"),
    [
        ((30, 24), (30, 32), True),
        ((30, 24), (30, 30), False),
        ((26, 24), (28, 28), False),
        ((20, 24), (22, 28), True),
        ((20, 24), (17, 28), False),
        ((34, 24), (37, 27), True),
    ],
    ids=["alone", "near troops", "closest but far", "closest and near", "near but not closest", "troops out of range"],
)
def test_when_a_character_may_be_picked_out(character, troops, allowed):
    t = Table(guardsmen(), [commander(at=character), marines(at=troops)])
    assert (refusal(t, 1) is None) == allowed


def test_a_character_rolls_with_its_own_skill():
    t = Table([marines(), squad("space-marines", model("Commander", "boltgun"), at=(10, 26), joins=0)], boyz(gap=15))
    assert [label[-2:] for label, _ in t.shoot(2, dice=[1, 1]).rolls("to hit")] == ["3+", "2+"]


@pytest.mark.parametrize(("count", "checks"), [(4, True), (5, False)])
def test_losing_a_quarter_calls_for_a_morale_check(count, checks):
    t = Table(marines(), guardsmen(count, gap=15)).shoot(1, dice=[6, 6, 1, 1])
    assert bool(t.rolls("Morale")) == checks


def test_the_losses_of_the_whole_phase_count_and_there_is_one_check():
    t = Table([marines(), marines(at=(10, 22))], guardsmen(8, gap=15)).shoot(2, dice=[6, 6])
    t.aim(1).do(t.pending.default, dice=[6, 6, 6, 6, 1, 1])
    assert t.rolls("Morale") == [("Morale: 7 or less", (6, 6))]
    assert Token.FLEEING in next(t[n] for n in range(2, 10) if t.alive(n)).tokens


@pytest.mark.parametrize(("transport", "shots"), [("Looted Rhino", 3), ("Wartrukk", 5)])
def test_half_fire_from_a_transport_and_all_from_an_open_one(transport, shots):
    riders = squad("orks", model("Shoota Boy", count=5), aboard=0)
    t = Table([squad("orks", transport), riders], marines(gap=15)).shoot(6, dice=[1] * shots, shooter=1)
    assert t.dice == []


def test_the_player_picks_who_fires_from_the_hatches():
    t = Table([squad("space-marines", "Rhino"), marines(4, aboard=0)], boyz(gap=15), asks=("firers",))
    asked = t.shoot(5, shooter=1, mode="choose").pending
    assert (asked.kind, asked.models, asked.most) == ("firers", (1, 2, 3, 4), 2)


def test_with_strict_ranges_a_shot_at_a_unit_out_of_range_is_wasted():
    t = Table(marines(), boyz(gap=30), switches=STRICT).shoot(1)
    assert "The target is out of range." in t.log
    assert Token.BRACED in t[0].tokens


def test_with_strict_ranges_the_choice_gives_no_distance_away():
    near, far = (Table(marines(), boyz(gap=gap), switches=STRICT).aim().pending for gap in (5, 30))
    assert near.blind
    assert near.weapons == far.weapons
    assert not any(weapon.rings for weapon in near.weapons)
    assert near.forecast("best", 1).lines == near.forecast("best", 1).chances == ()
    assert near.exchange("best", 1) == far.exchange("best", 1)


def test_with_strict_ranges_the_target_must_still_be_seen():
    assert refusal(Table(marines(), boyz(), [block()], switches=STRICT), 1) == "It is out of sight."


def test_with_strict_ranges_a_mortar_may_try_for_what_it_cannot_see_or_reach():
    assert refusal(Table(guardsmen(1, "mortar"), boyz(gap=55), [block()], switches=STRICT), 1) is None


def test_the_forecast_is_the_chance_of_the_dice():
    forecast = Table(marines(), boyz(gap=15)).aim().pending.forecast("best", 1)
    assert forecast.chances[0][:2] == ("Slain", pytest.approx(2 / 3 * 1 / 2))


def test_the_rings_show_where_rapid_fire_doubles():
    assert Table(marines(), boyz()).aim().pending.weapons[0].rings == ((12, "two shots"), (24, "Boltgun"))


def test_the_log_says_whose_wounds_are_rolled_when_weapons_differ():
    unit = squad("space-marines", "Space Marine", model("Space Marine", "lascannon", without=("boltgun",)))
    t = Table(unit, boyz(10, gap=15)).shoot(2, dice=[3, 3, 1, 1])
    assert t.log[-2:] == ["Lascannon: 1 hit on Ork Boy unit 0.", "To wound 2+: 1"]
