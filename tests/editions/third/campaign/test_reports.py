"""What is read from the state of a finished battle."""

import pytest

from tests.army import Table, boyz, guardsmen, marines
from tests.editions.third.assaults import EAST, fight, routed
from tests.editions.third.missions.staging import build, hold, kill, staged, until
from tests.editions.third.motors import FAR, astartes, guard
from wargame.editions.third.campaign.reports import Fate, Report, facts_in, form, report_in
from wargame.editions.third.holds import Hold, enter
from wargame.editions.third.objectives import blow_up
from wargame.editions.third.setting_down import send_home
from wargame.engine.state import Status

MIDDLE = (36, 24)


def report(t, card=1, side=0, fresh=False):
    facts = facts_in(t.play)
    assert facts.keys() == {blank.key for row in form(t.rules) for blank in row.blanks}
    return report_in(facts, side, card, fresh)


def patrol(*ours):
    return staged("patrol", list(ours), boyz(at=FAR))


@pytest.mark.parametrize(("dead", "expected"), [(1, Report()), (2, Report(mauled=1)), (4, Report(Fate.LOST))])
def test_a_squads_losses(dead, expected):
    assert report(kill(patrol(marines(4, card=1)), *range(dead))) == expected


@pytest.mark.parametrize(
    ("token", "expected"),
    [("stunned", Report()), ("immobile", Report(mauled=1)), ("lost 0", Report(mauled=1)), ("wreck", Report(Fate.LOST))],
)
def test_a_vehicles_damage(token, expected):
    assert report(patrol(guard("Leman Russ", card=1, tokens=[token]))) == expected


def test_a_unit_that_has_fled_is_lost_but_not_one_that_is_still_running():
    t = patrol(marines(card=1, tokens=["fleeing"]))
    assert report(t) == Report()
    t[0].status, t[0].tokens["fled"] = Status.LEFT, 1
    assert report(t) == Report(Fate.LOST)


def test_a_unit_that_never_came_took_no_part():
    t = hold(patrol(marines(card=1), marines(card=2)), 0)
    send_home([t[1]])
    assert [report(t, card).fate for card in (1, 2)] == [Fate.ABSENT] * 2


def test_to_break_an_enemy_and_then_catch_it_counts_once():
    t = routed(1, 1, winners=guardsmen(3, at=EAST, card=1)).do("advance", dice=[6, 6])
    assert (t.left(1), report(t).assaults) == (0, 1)


def test_a_fleeing_enemy_that_is_cut_down_by_a_charge_counts_as_wiped_out():
    t = Table(marines(card=1), guardsmen(3, gap=3, tokens=["fleeing"])).charge(0, 1, [6, 6])
    assert (t.left(1), report(t).assaults) == (0, 1)


def test_an_enemy_that_holds_is_not_broken():
    t = fight(Table(guardsmen(3, card=1), guardsmen(3, gap=0)), 4, 1, 1, 4, 1, 1, 1, 1, 3, 3)
    assert report(t).assaults == 0


def test_a_character_shares_in_an_enemy_wiped_out_only_while_he_is_with_the_squad():
    heroes = [astartes("Leader", card=2, at=(5, 24), joins=0), astartes("Leader", card=3, at=(5, 40))]
    t = fight(Table([marines(card=1), *heroes], guardsmen(gap=0)), 6, 6)
    assert [report(t, card).assaults for card in (1, 2, 3)] == [1, 1, 0]


@pytest.mark.parametrize(("damage", "count"), [(4, 1), (2, 0)])
def test_a_vehicle_destroyed(damage, count):
    t = Table(marines(1, "lascannon", without=["boltgun"], card=1), astartes("Rhino"))
    assert report(t.shoot(1, dice=[6, 6, damage])).vehicles == count


def test_a_single_battle_keeps_no_count():
    t = Table(marines(1, "lascannon", without=["boltgun"]), astartes("Rhino")).shoot(1, dice=[6, 6, 4])
    assert not t.alive(1) and not any("destroyed" in key for key in t.state.notes)


@pytest.mark.parametrize(
    ("mission", "there", "elsewhere", "amount"),
    [
        ("cleanse", {"at": (10, 10)}, {"at": (55, 40)}, 1),
        ("rescue", {"at": (10, 10), "tokens": ["prize"]}, {"at": (20, 10)}, 1),
        ("take-and-hold", {"at": MIDDLE}, {"at": (30, 24)}, 1),
        ("recon", {"at": (10, 44)}, {"at": (10, 10)}, 200),
        ("blitz", {"at": (66, 10)}, {"at": (10, 10)}, 300),
        ("breakout", {"at": (1, 10), "tokens": ["escaped"]}, {"at": MIDDLE}, 1),
    ],
)
def test_the_unit_that_achieves_the_aim(mission, there, elsewhere, amount):
    t = staged(mission, [marines(card=1, **there), marines(card=2, **elsewhere)], boyz(at=FAR))
    t.state.notes["objective"] = (-1,)
    assert [report(t, card).objective for card in (1, 2)] == [amount, 0]


def test_a_bunker_that_is_held():
    t = staged("bunker-assault", marines(), [marines(card=1), marines(card=2, at=FAR)])
    enter(t.play, [t[1]], Hold(build(t, "bunker", 36, 36)))
    assert [report(t, card, side=1).objective for card in (1, 2)] == [150, 0]


def test_a_bunker_that_is_destroyed():
    t = staged("bunker-assault", marines(1, "lascannon", without=["boltgun"], card=1), marines(at=FAR))
    bunker = build(t, "bunker", 25, 24)
    assert report(t.shoot(bunker.id, dice=[6, 6, 6])) == Report(objective=150)


def test_the_saboteurs():
    t = staged("sabotage", [marines(card=1, at=MIDDLE, tokens=["planting"]), marines(card=2, at=(5, 5))], boyz(at=FAR))
    build(t, "installation", 37, 24)
    blow_up(t.play, 0)
    assert [report(t, card).objective for card in (1, 2)] == [1, 0]


def test_a_unit_that_is_replaced_was_lost_and_its_feats_are_not_its_replacements():
    t = staged("meat-grinder", marines(card=1), marines(at=FAR))
    t.state.notes["assaults won 0"] = (2,)
    assert (report(t), report(t, fresh=True)) == (Report(assaults=2), Report(Fate.ABSENT))
    until(kill(t, 0).turn(0, round=2), "arrive").do(t.pending.default)
    assert (report(t), report(t, fresh=True)) == (Report(Fate.LOST), Report())
