"""Ransom, exchange and the Rescue."""

import pytest

from tests.campaigning import enter, rig, until
from tests.editions.shadow_war.campaign.sprawl import (
    AWAY,
    DOWN,
    OUT,
    asked,
    caches,
    fought,
    lot,
    names,
    options,
    rest,
    start,
    team,
    war,
)
from tests.editions.shadow_war.test_missions import LEFT, out, winner
from tests.hive import Hive, scout, veteran
from wargame.editions.campaign.questions import Fight
from wargame.editions.shadow_war.exits import cut_free
from wargame.editions.shadow_war.victory import check_end
from wargame.engine.battle import Battle
from wargame.engine.state import Status


def holding(count=1, theirs=0, seats=2, **more):
    """The Orks hold some Scouts, and the two are about to meet."""
    c = war(*("space-marine-scouts", "orks", "necrons")[:seats], subplots="off", **more)
    taken = team(c).fighters[1 : 1 + count]
    for each in taken:
        each.captor = 1
    for each in team(c, 1).fighters[2 : 2 + theirs]:
        each.captor = 0
    if seats == 2:
        c.answer(0)
    return c, *taken


@pytest.mark.parametrize(("answer", "after", "captor"), [("yes", (1, 1), None), ("no", (2, 0), 1)])
def test_a_cache_buys_a_captive_back_if_the_captor_agrees(answer, after, captor):
    c, who = holding(caches=(2, 0))
    c.answer(f"ransom-{who.number}")
    assert c.pending.seat == 1
    c.answer(answer)
    assert (caches(c), who.captor) == (after, captor)
    assert who.name in names(start(c)) if captor is None else options(c) == ["rescue", "abandon"]


def test_no_ransom_without_a_cache():
    assert options(holding()[0]) == ["rescue", "abandon"]


def test_another_mission_against_the_captor_kills_the_captive_and_pays_100_points():
    c, who = holding()
    c.answer("abandon")
    assert (who.fate, asked(fought(c), "Resupply", 1).shop.purse) == ("Lost in captivity", 200)
    assert asked(fought(rest(c)), "Resupply", 1).shop.purse == 100


def test_a_captive_waits_through_missions_against_others():
    c, who = holding(seats=3)
    c.answer(next(n for n, match in enumerate(c.pending.matches) if match.seats == (0, 2)))
    assert (who.name in names(start(c)), who.captor) == (False, 1)


def test_a_captor_that_drops_out_lets_go():
    c, who = holding(seats=3)
    c.answer({"do": "drop", "seat": 1})
    assert who.captor is None


def test_the_rescue_has_the_real_captives_without_their_equipment():
    c, *taken = holding(2)
    c.answer("rescue")
    rules = c.pending.rules
    battle = Battle(rules, 1)
    while battle.pending.kind != "party":
        battle.answer(battle.pending.default)
    bound = [(rules.name(m), m.on_table, rules.card(m.card).guns) for m in battle.state.models if "captive" in m.tokens]
    assert (rules.title, bound) == ("Rescue", [(each.name, True, []) for each in taken])


@pytest.mark.parametrize(
    ("won", "lots", "fates"),
    [
        (0, (AWAY, AWAY), [None, None]),
        (0, (0, OUT), [None, "Lost in captivity"]),
        (None, (AWAY, DOWN), [None, "Lost in captivity"]),
        (1, (0, 0), ["Lost in captivity"] * 2),
    ],
)
def test_the_rescued_return_with_their_equipment_and_the_rest_are_lost(won, lots, fates):
    c, first, second = holding(2)
    kit = first.member.wargear
    c.answer("rescue")
    enter(c, won, lot(first, lots[0]) | lot(second, lots[1]))
    assert ([first.fate, second.fate], first.captor, first.member.wargear) == (fates, None, kit)
    assert team(c, 1).bonus == 100 * any(fates)


def test_captors_who_bottle_out_lose_a_cache_too():
    c, who = holding(caches=(0, 3))
    c.answer("rescue")
    c.answer("nobody")
    enter(c, 0, {"1.gave-up": 1}, [1])
    assert (caches(c), who.captor) == ((2, 3), None)


def test_two_captors_may_exchange():
    c, _ = holding(theirs=2)
    c.answer("yes")
    c.answer("yes")
    assert not any(each.captor is not None for seat in (0, 1) for each in team(c, seat).fighters)


def test_or_else_they_play_two_rescues_in_a_row():
    c, who = holding(theirs=1, seats=3)
    c.answer(0)
    c.answer("no")
    c.answer("rescue")
    rig(c, 2, 5)
    c.answer("rescue")
    assert enter(c, 0).seats == (1, 0)
    rest(c).answer(0)
    c.answer("rescue")
    fight = until(c, Fight)
    assert (fight.seats, fight.rules.title, who.name in names(fight)) == ((0, 1), "Rescue", True)


def two_captives(free=False):
    """Models 1 and 2."""
    held = [veteran(at=(6, y), tokens=[] if free else ["captive"]) for y in (23, 26)]
    t = Hive([veteran(at=(3, 24)), *held], scout(at=(30, 24)), mission="rescue")
    t.state.notes |= {"captive": (1, 2), "edge 0": (LEFT,)}
    return t


@pytest.mark.parametrize(("answer", "still_bound"), [("free", 2), ("free:2", 1)])
def test_each_captive_is_cut_free_by_itself(answer, still_bound):
    t = two_captives().move(0, answer).steps(cut_free())
    assert [model.id for model in t.state.models if "captive" in model.tokens] == [still_bound]


@pytest.mark.parametrize(
    ("away", "slain", "result"), [((0, 1, 2), (), 0), ((0, 1), (2,), 0), ((0, 1), (), None), ((), (1, 2), 1)]
)
def test_the_rescuers_win_by_bringing_out_every_captive_that_survives(away, slain, result):
    t = out(two_captives(), *slain)
    for number in away:
        t[number].status, t[number].tokens = Status.LEFT, {}
    assert winner(t.steps(check_end())) == result


def test_one_captive_out_of_action_does_not_end_it():
    assert winner(out(two_captives(free=True), 1).steps(check_end())) == "nobody yet"
