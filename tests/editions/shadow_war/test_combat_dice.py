"""The odds of a bout: against every way that the dice can fall, and against bouts that are really fought."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tests.hive import Hive, boy, fighter, scout, veteran
from wargame.editions.shadow_war.bout import bout
from wargame.editions.shadow_war.combat_dice import Hand, margins
from wargame.editions.shadow_war.duel import Duellist
from wargame.engine.battle import Battle
from wargame.engine.controller import Position
from wargame.engine.events import Note

FACES = range(1, 7)


def score(hand, own, other_hand, theirs):
    criticals = max(0, sum(face >= hand.critical for face in own) - 1)
    fumbles = theirs.count(1) + other_hand.fumbles
    gift = fumbles * other_hand.each_fumble + (other_hand.first_fumble if fumbles else 0)
    return max(own) + hand.bonus + criticals + gift


def throws(hand):
    """Every throw once its own re-rolls are made: the faces, the places of the dice not re-rolled, and the chance."""
    for first in product(FACES, repeat=hand.dice):
        kept = frozenset(place for place, face in enumerate(first) if face > hand.again)
        ends = list(product(*([face] if place in kept else FACES for place, face in enumerate(first))))
        yield from ((end, kept, Fraction(1, 6**hand.dice * len(ends))) for end in ends)


def mean(spread):
    return sum(margin * chance for margin, chance in spread.items())


def mixed(spreads):
    found = Counter()
    for spread in spreads:
        found.update({margin: chance / 6 for margin, chance in spread.items()})
    return found


def turned_aside(a, own, b, theirs, fresh, blocks, parries):
    """The first fighter's margins if it blocks, and then parries, whenever that is expected to help."""

    def again(place, parries):
        rolls = ((*theirs[:place], face, *theirs[place + 1 :]) for face in FACES)
        return mixed(turned_aside(a, own, b, each, fresh - {place}, False, parries) for each in rolls)

    stands = {score(a, own, b, theirs) - score(b, theirs, a, own): Fraction(1)}
    if blocks:
        return max([stands, *(again(place, 0) for place in sorted(fresh, key=lambda p: -theirs[p]))], key=mean)
    highest = [place for place in fresh if theirs[place] == max(theirs) > max(own)]
    return max([stands, again(highest[0], parries - 1)], key=mean) if parries and highest else stands


def every_way(a, b):
    found = Counter()
    for (own, _, chance), (theirs, fresh, further) in product(throws(a), throws(b)):
        for margin, share in turned_aside(a, own, b, theirs, fresh, a.blocks, a.parries).items():
            found[margin] += chance * further * share
    return {margin: float(chance) for margin, chance in found.items()}


@pytest.mark.parametrize(
    ("a", "b"),
    [
        (Hand(1), Hand(1)),
        (Hand(3, bonus=3), Hand(2, bonus=5)),
        (Hand(3, critical=5), Hand(1)),
        (Hand(2, each_fumble=2), Hand(2, first_fumble=1)),
        (Hand(2, fumbles=1, first_fumble=1), Hand(1)),
        (Hand(2, again=3), Hand(1, again=1)),
        (Hand(1, parries=1), Hand(1)),
        (Hand(1, parries=1), Hand(3, bonus=1)),
        (Hand(2, parries=2), Hand(2)),
        (Hand(1, parries=2), Hand(3)),
        (Hand(1, parries=1), Hand(2, again=3)),
        (Hand(1, parries=1), Hand(4, critical=5)),
        (Hand(1), Hand(4)),
        (Hand(1, blocks=True), Hand(3, each_fumble=2)),
        (Hand(1, blocks=True), Hand(2, again=1)),
    ],
)
def test_margins_match_every_way_that_the_dice_can_fall(a, b):
    expected = every_way(a, b)
    assert dict(margins(a, b)) == pytest.approx(expected)
    assert {-margin: chance for margin, chance in margins(b, a).items()} == pytest.approx(expected)


def test_one_die_each_is_level_one_time_in_six():
    assert margins(Hand(1), Hand(1))[0] == pytest.approx(1 / 6)


def test_eight_dice_against_a_block_and_two_parries_sum_to_one():
    assert sum(margins(Hand(2, parries=2, blocks=True), Hand(8, blocks=True)).values()) == pytest.approx(1)


def test_a_scout_wins_a_tie_with_a_veteran_and_so_25_bouts_in_36():
    """It loses only if its die is 2 lower, or is a 1 against a 2: a fumble."""
    t = Hive(scout(), veteran(gap=0))
    assert sum(chance for hits, chance in Duellist(t.play, t[0], t[1]).results.items() if hits > 0) == pytest.approx(
        25 / 36
    )


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (scout("chainsword", "bolt-pistol"), boy("choppa", "slugga", gap=0)),
        (veteran("laspistol", hates=("Orks",), skills=("block",)), fighter("orks", "Yoof", gap=0)),
        (
            fighter("orks", "Boss Nob", "power-klaw", skills=("feint",)),
            scout("power-sword", "power-sword", gap=0, without=("combat-blade",), tokens=["charged"]),
        ),
    ],
)
def test_the_forecast_comes_true_over_many_bouts(ours, theirs):
    t, count, seen = Hive(ours, theirs), 250, Counter()
    duellist = Duellist(t.play, t[0], t[1])
    forecast, start = duellist.forecast(), t.state.copy()
    start.agenda = (bout(0, 1), *start.agenda)
    for seed in range(count):
        battle = Battle(t.rules, seed, Position(start))
        while battle.pending and battle.pending.kind != "paused":
            battle.answer(battle.pending.default)
        notes = [event.text for event in battle.controller.play.log if isinstance(event, Note)]
        seen["wins"] += any(text.startswith(f"{t.play.name(t[0])} wins") for text in notes)
        seen["kills"] += not battle.state.models[1].on_table
        seen["falls"] += not battle.state.models[0].on_table
    told = {
        "wins": sum(chance for hits, chance in duellist.results.items() if hits > 0),
        "kills": forecast.chances[0].probability,
        "falls": forecast.risks[0].probability,
    }
    for what, chance in told.items():
        assert seen[what] / count == pytest.approx(chance, abs=3.5 * (chance * (1 - chance) / count) ** 0.5), what
