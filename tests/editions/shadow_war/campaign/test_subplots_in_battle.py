"""The subplots that act on the table, each against the same position on a quiet day."""

import pytest

from tests.editions.shadow_war.campaign.sprawl import start, two_dice, war
from tests.editions.shadow_war.test_missions import out, row, winner
from tests.hive import Hive, boy, fighter, veteran
from wargame.ai import choose
from wargame.ai.shadow_war.veteran.stakes import morale
from wargame.editions.shadow_war.nerve import shock
from wargame.editions.shadow_war.subplots import Circumstances
from wargame.editions.shadow_war.victory import bottle_test
from wargame.engine.battle import Battle


def under(*subplots):
    return Circumstances(subplots=subplots)


def test_the_battle_has_what_was_rolled_and_tells_the_players():
    fight = start(war(), subplots=(9, 5))
    text = fight.rules.briefing(Battle(fight.rules, 1).view(0))
    assert (fight.rules.campaign.subplots, "Indomitable" in text, "Corrosive Slick" in text) == ((9, 5), True, True)


@pytest.mark.parametrize(
    ("subplots", "slain", "may"), [((4, 7), True, True), ((4, 7), False, False), ((7, 4), True, False)]
)
def test_lightning_strike_lets_its_roller_leave_once_an_enemy_is_out(subplots, slain, may):
    t = out(Hive(veteran(), row(boy, 2, 40), campaign=under(*subplots)), *[1] * slain).steps(bottle_test(0))
    assert (t.pending.kind == "bottle") == may
    if may:
        assert winner(t.do("quit")) == 1


def test_lightning_strike_forces_no_test():
    t = out(Hive(veteran(), row(boy, 2, 40), campaign=under(4, 7)), 1).steps(bottle_test(0))
    assert winner(t.do("test")) == "nobody yet"


SLICK = [
    ((7, 7), [], "fine"),
    ((7, 5), [1], "down"),
    ((5, 7), [2], "fine"),
    ((5, 5), [2], "down"),
    ((5, 5), [3], "fine"),
]


@pytest.mark.parametrize(("subplots", "dice", "lot"), SLICK)
def test_corrosive_slick_fells_a_runner_where_its_move_ends(subplots, dice, lot):
    t = Hive(veteran(), boy(gap=30), campaign=under(*subplots)).move(0, "run", (17, 24, 0), dice=dice)
    assert (t.lot(0), t[0].body.x, t.dice) == (lot, 17, [])


@pytest.mark.parametrize(("subplots", "dice", "lot"), SLICK)
def test_corrosive_slick_fells_a_charger_before_it_fights(subplots, dice, lot):
    t = Hive(veteran(), boy(gap=5), campaign=under(*subplots)).charge(dice=dice)
    assert (t.lot(0), t.engaged(0)) == (lot, [1] * (lot == "fine"))


def test_corrosive_slick_spares_those_who_walk():
    assert Hive(veteran(), boy(gap=30), campaign=under(5, 5)).move(0, (13, 24, 0)).lot(0) == "fine"


@pytest.mark.parametrize("player", ["recruit", "veteran"])
def test_the_computer_keeps_to_a_walk_on_the_slick(player):
    def runs(subplots):
        t = Hive(boy("choppa", at=(4, 24)), veteran(at=(44, 24)), campaign=under(*subplots)).move(0)
        return choose(t.battle.view(0), 1, player).answer == "run"

    assert (runs((7, 7)), runs((5, 5))) == (True, False)


def wavering(subplots):
    """Veteran Guardsmen have Leadership 7."""
    return out(Hive(row(veteran, 3, 4), boy(at=(44, 44)), campaign=under(*subplots)), 0)


@pytest.mark.parametrize(
    ("subplots", "most"), [((7, 7), 7), ((9, 7), 8), ((7, 9), 7), ((7, 10), 6), ((10, 10), 5), ((9, 10), 7)]
)
def test_indomitable_and_fear_and_confusion_change_bottle_tests(subplots, most):
    ends = [winner(wavering(subplots).steps(bottle_test(0)).do("test", dice=two_dice(n))) for n in (most, most + 1)]
    assert ends == ["nobody yet", 1]
    assert morale(wavering(subplots).play, 0).fails * 36 == pytest.approx({5: 26, 6: 21, 7: 15, 8: 10}[most])


@pytest.mark.parametrize(("subplots", "broken"), [((7, 7), False), ((9, 7), False), ((7, 10), True)])
def test_fear_and_confusion_adds_to_break_tests(subplots, broken):
    t = Hive([veteran(), veteran(gap=1)], boy(gap=30, tokens=["down"]), campaign=under(*subplots))
    assert ("broken" in t.steps(shock(1, 0), dice=two_dice(7))[0].tokens) == broken


@pytest.mark.parametrize(("subplots", "most"), [((7, 7), 9), ((10, 10), 7)])
def test_fear_and_confusion_adds_to_a_psykers_test(subplots, most):
    t = Hive(fighter("grey-knights", "Justicar"), boy(gap=5), campaign=under(*subplots))
    assert any(f": {most} or less" in line for line in t.aim().do("purge-soul", dice=[6, 5]).log)
