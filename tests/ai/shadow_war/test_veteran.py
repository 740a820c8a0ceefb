"""Positions with one plainly right answer."""

from random import Random

import pytest

from tests.hive import Hive, boy, fighter, scout, veteran
from wargame.ai import choose, mind_of
from wargame.ai.commander import command
from wargame.ai.shadow_war.veteran.board import board_of, is_afoot
from wargame.ai.shadow_war.veteran.intentions import with_intentions
from wargame.ai.shadow_war.veteran.survey import Survey
from wargame.editions.shadow_war import victory
from wargame.engine.battle import Battle
from wargame.engine.state import Marker, Result, Status
from wargame.files.setups import Choices
from wargame.table.battlefield import Container, Wall
from wargame.table.geometry import flat, gap

MIND = mind_of("shadow-war")


def low_wall(x, y=24, length=3):
    return Wall(kind="wall", name="barricade", line=((x, y - length / 2), (x, y + length / 2)), height=1.0)


def gunner(**more):
    return fighter("space-marine-scouts", "Scout Gunner", "heavy-bolter", **more)


def operative(weapon, **more):
    return fighter("astra-militarum", "Special Weapons Operative", weapon, **more)


def nob(**more):
    return fighter("orks", "Boss Nob", "power-klaw", **more)


def view_of(t):
    return t.battle.view(t.pending.player)


def best(t):
    return MIND.plans(view_of(t), Random(0))[0]


def played(t):
    """The veteran answers until the phase is over."""
    while t.pending and t.pending.kind != "paused":
        t.do(best(t).answer)
    return t


def scavenging(ours, theirs, *loot, counters=1, on=()):
    t = Hive(ours, theirs, on, mission="scavengers")
    t.state.markers = tuple(Marker(number, point) for number, point in enumerate(loot, start=1))
    t.state.notes |= {victory.LOOT_COUNT: (counters,), "edge 0": (3,), "edge 1": (1,)}
    return t


def test_a_heavy_weapon_keeps_its_shot_and_its_cover():
    t = played(Hive(gunner(), boy("shoota", gap=16), [low_wall(10.85)]).phase("movement"))
    assert t[0].body.point == (10, 24, 0)
    assert "overwatch" not in t[0].tokens


def test_it_does_not_shuffle_under_a_gun_that_it_cannot_escape():
    t = Hive(veteran("lasgun"), gunner(gap=14))
    t.state.round = 2
    played(t.phase("movement"))
    moved = flat(t[0].body.point, (10, 24))
    assert moved == 0 or moved > 2


def test_it_steps_behind_cover_and_keeps_its_shot():
    t = played(Hive(veteran("lasgun"), scout("boltgun", gap=20), [low_wall(12, 27, 2)]).phase("movement"))
    assert t.play.sight(t[1].body, t[0].body).obscured
    assert not t.play.sight(t[0].body, t[1].body).obscured
    assert "ran" not in t[0].tokens


def test_it_peeps_round_a_corner_and_does_not_step_into_the_open():
    box = Container(kind="container", at=(13, 24), size=(2.2, 4.8))
    t = played(Hive(scout("boltgun"), veteran("lasgun", gap=19), [box]).phase("movement"))
    assert t.play.sight(t[0].body, t[1].body).fraction > 0.5
    assert t.play.sight(t[1].body, t[0].body).obscured


def test_it_hides_from_a_gun_that_it_cannot_answer():
    t = played(Hive(boy("slugga"), gunner(gap=30), [low_wall(10.85)]).phase("movement"))
    assert "hidden" in t[0].tokens


def test_it_stays_hidden_rather_than_take_a_feeble_shot():
    t = Hive(boy("slugga", tokens=["hidden"]), gunner(gap=11), [low_wall(10.85)]).aim()
    assert best(t).answer == "hold"


def test_it_stops_hiding_when_the_battle_drags_on():
    def advance(round_):
        t = Hive(boy("slugga"), gunner(gap=30), [low_wall(10.85)])
        t.state.round = round_
        return played(t.phase("movement"))[0].body.x - 10

    assert advance(1) < 1 < advance(25)


def test_it_waits_for_an_enemy_that_is_coming_but_not_for_one_that_lies_low():
    def boredom(token):
        t = Hive(boy("slugga"), gunner(gap=30, tokens=[token]))
        t.state.round = 5
        return Survey(t.play, 0, MIND.weights).boredom

    assert boredom("ran") == 0 < boredom("hidden")


def test_those_in_the_open_shoot_before_those_in_hiding():
    team = [gunner(tokens=["hidden"]), scout("boltgun", at=(10, 30))]
    assert best(Hive(team, boy(gap=12), [low_wall(10.85)]).phase("shooting")).answer == [1]


def test_it_watches_the_corner_that_an_enemy_has_to_come_round():
    box = Container(kind="container", at=(28, 24), size=(2.2, 3))
    t = played(Hive(gunner(facing=3), boy("choppa", at=(30, 24)), [box]).phase("movement"))
    assert "overwatch" in t[0].tokens
    assert abs(t[0].facing) < 0.5


def test_it_fetches_the_loot_that_the_enemy_would_take_next():
    t = played(scavenging(veteran("lasgun"), boy("slugga", at=(26, 24)), (17, 24, 0)).phase("movement"))
    assert t[0].tokens["loot"] == 1


def test_it_gives_up_a_shot_to_carry_the_winning_loot_home():
    t = played(scavenging(veteran("lasgun", at=(16, 24), tokens=["loot"]), boy(at=(34, 24))).phase("movement"))
    assert t[0].body.x - t[0].body.radius <= victory.HOME


def test_it_chases_the_thief_and_leaves_loot_that_no_longer_matters():
    t = scavenging(boy("choppa", at=(20, 24)), veteran(at=(33, 24), tokens={"loot": 2}), (10, 24, 0), counters=3)
    assert played(t.phase("movement"))[0].body.x > 24


def test_it_does_not_wait_under_loot_that_it_cannot_climb_to():
    box = Container(kind="container", at=(10, 10), size=(3, 5))
    t = scavenging(veteran("lasgun", at=(10, 15)), boy(at=(45, 45)), (10, 10, 2.4), (10, 30, 0), counters=2, on=[box])
    assert played(t.phase("movement"))[0].body.y > 20


def test_it_puts_loot_where_it_can_be_fetched_but_not_at_once():
    battle = Battle(Choices("shadow-war", "scavengers", battlefield="hive-sprawl:0").rules(), 1)
    while battle.pending.kind != "loot":
        battle.answer(battle.pending.default)
    battle.answer(choose(battle.view(battle.pending.player), 0, "veteran").answer)
    point, terrain = battle.state.markers[0].point, battle.rules.terrain
    assert is_afoot(board_of(terrain), point)
    assert min(point[0], point[1], terrain.width - point[0], terrain.depth - point[1]) > 9


def test_it_shoots_at_the_thief_who_is_about_to_win():
    foes = [boy(at=(22, 20)), boy(at=(22, 28), tokens=["loot"])]
    assert best(scavenging(veteran("lasgun"), foes).aim()).answer["targets"] == [2]


def test_it_aims_a_blast_at_the_crowd():
    foes = [veteran(at=(26, 18)), veteran(at=(26, 30)), veteran(at=(27.1, 30)), veteran(at=(26.4, 31.1))]
    plan = best(Hive(operative("grenade-launcher-with-frag-grenades"), foes).aim())
    assert plan.answer["targets"] == [2]
    assert "also catches" in plan.why


def test_it_holds_a_flamer_that_would_burn_its_own_leader():
    team = [operative("flamer"), fighter("astra-militarum", "Veteran Sergeant", at=(16.5, 24.6))]
    assert best(Hive(team, scout(at=(17.9, 23.9)), skips=["ability"]).aim()).answer == "hold"


def test_it_spreads_out_against_a_blast():
    team = [veteran("lasgun"), veteran("lasgun", at=(10, 25.1))]
    t = played(Hive(team, operative("grenade-launcher-with-frag-grenades", gap=9)).phase("movement"))
    assert gap(t[0].body, t[1].body) > 2


def test_it_charges_when_that_pays_and_not_otherwise():
    assert played(Hive(veteran("lasgun"), nob(gap=5)).phase("movement", 1)).engaged(1) == [0]
    assert played(Hive(veteran("lasgun"), nob(gap=5)).phase("movement", 0)).engaged(0) == []


def test_it_counts_on_friends_to_join_a_charge():
    def charge(count):
        team = [veteran(at=(10, 24 + 2 * n * (-1) ** n)) for n in range(count)]
        t = Hive(team, scout("boltgun", at=(15, 24))).phase("movement").do([0])
        return MIND.price(view_of(t), f"engage:{count}")

    assert charge(1).score < 0 < charge(3).score


def test_it_does_not_charge_a_weakling_in_front_of_a_mob():
    def charges(mob):
        foes = [fighter("orks", "Yoof", at=(16, 24)), *(boy("choppa", at=(22, 21 + 2 * n)) for n in range(mob))]
        t = Hive([scout("chainsword"), *(scout(at=(2, 2 + 3 * n)) for n in range(4))], foes)
        return best(t.phase("movement").do([0])).answer == "engage:5"

    assert charges(0)
    assert not charges(4)


def test_it_backs_out_of_charge_range():
    t = played(Hive(veteran("lasgun"), nob(gap=6)).phase("movement"))
    assert gap(t[0].body, t[1].body) > 8


@pytest.mark.parametrize(("lost", "answer"), [(2, "test"), (7, "quit")])
def test_it_bottles_out_only_when_the_battle_is_past_saving(lost, answer):
    t = Hive([veteran(at=(5, 4 + 3 * n)) for n in range(8)], [scout(at=(40, 4 + 3 * n)) for n in range(8)])
    for number in range(lost):
        t[number].status = Status.OUT
    assert best(t.steps(victory.bottle_test(0))).answer == answer


def test_a_move_is_priced_on_the_scale_of_the_plans():
    t = Hive(gunner(), boy("shoota", gap=16), [low_wall(10.85)]).move(0)
    plan, view = best(t), view_of(t)
    assert MIND.price(view, plan.answer).score == pytest.approx(plan.score)
    assert MIND.price(view, {"path": [[10, 28, 0]]}).score < plan.score - 20
    assert MIND.price(view, "run").score < plan.score - 20


def test_a_shot_and_a_charge_are_priced_too():
    t = Hive(scout("boltgun"), boy(gap=10)).aim()
    assert MIND.price(view_of(t), best(t).answer).score == best(t).score > MIND.price(view_of(t), "hold").score
    t = Hive(veteran("lasgun"), nob(gap=5)).phase("movement").do([0])
    assert MIND.price(view_of(t), "engage:1").score < 0 < MIND.price(view_of(t), "pass").score + 10


def test_a_raider_s_reasons_do_not_tell_its_task():
    t = Hive(scout("boltgun"), nob(gap=10), mission="hit-and-run")
    t.state.sides[0].secrets[victory.OBJECTIVE] = (int(victory.Task.ASSASSINATE),)
    assert [term.text for term in best(t.aim()).terms] == ["weighs the fight and its secret task"]


def test_the_outlook_counts_casualties_and_a_win_outweighs_them():
    t = Hive([scout("boltgun"), scout(at=(10, 30))], [scout("boltgun", at=(40, 24)), scout(at=(40, 30))])
    even = MIND.outlook(t.play, 0)
    t[3].status = Status.OUT
    ahead = MIND.outlook(t.play, 0)
    t.state.result = Result(1, "")
    assert MIND.outlook(t.play, 1) > ahead > even + 100


def test_the_commander_plays_out_a_close_choice_of_target():
    foes = [veteran("lasgun", at=(25, 18)), veteran("lasgun", at=(25, 30))]
    t = Hive([gunner(), scout("boltgun", at=(10, 30))], [*foes, veteran(at=(33, 30))]).aim()
    plan = command(MIND, view_of(t), Random(0))
    assert "played out" in plan.why
    assert plan.answer == choose(view_of(t), 0, "commander").answer
    assert not t.pending.why_not(plan.answer)


def test_the_commander_counts_on_friends_that_have_yet_to_step_out_and_shoot():
    rows = (20, 24, 28)
    team = [scout("boltgun", at=(10, y)) for y in rows]
    t = Hive(team, veteran("lasgun", at=(36.5, 24)), [low_wall(13.5, y) for y in rows])
    survey = Survey(t.phase("movement").play, 0, MIND.weights, thorough=True)
    assert not survey.volleys[0].any()
    supposed = with_intentions(survey, t[1])
    assert (supposed.volleys[0] > 0).tolist() == [True, False, True]
    assert [model.body.x for model in t.state.models[:3]] == [10, 10, 10]
