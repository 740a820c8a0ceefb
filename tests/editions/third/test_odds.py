"""`wargame odds`, against figures worked out on paper and against the dice of real play."""

import json
from collections import Counter
from math import comb
from random import Random

import pytest
from typer.testing import CliRunner

from tests.army import Table, boyz, marines, model, squad
from wargame.cli.commands import app
from wargame.editions.base import OddsQuery
from wargame.editions.third.firing import fire
from wargame.editions.third.forecasts import Outlook
from wargame.editions.third.lanes import Front
from wargame.editions.third.odds import odds
from wargame.editions.third.volleys import Battery
from wargame.errors import DataError
from wargame.files.library import library

MARINE, BOY, GUARD = "space-marines/Space Marine", "orks/Ork Boy", "imperial-guard/Guardsman"
RHINO, RUSS, BUGGY = "space-marines/Rhino", "imperial-guard/Leman Russ", "orks/Warbuggy"


def removed(attacker, weapon, target, range=None, **more):
    factions = library("40k-third").factions
    (ours, attacker), (theirs, target) = attacker.split("/"), target.split("/")
    usual = {"cover": "none", "moved": False, "charged": False, "attackers": 1, "targets": 1}
    return odds(OddsQuery(factions[ours], attacker, weapon, factions[theirs], target, range, **usual | more)).removed


def binomial(n, p):
    return [comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(n + 1)]


def either(p, tries=2):
    return 1 - (1 - p) ** tries


@pytest.mark.parametrize(
    ("attacker", "weapon", "target", "more", "chance"),
    [
        (MARINE, "Boltgun", BOY, {"range": 20}, 2 / 3 / 2),
        (MARINE, "Boltgun", BOY, {"range": 12}, either(1 / 3)),
        (MARINE, "Boltgun", BOY, {"range": 12, "moved": True}, 1 / 3),
        (MARINE, "Boltgun", BOY, {"range": 20, "cover": "partial"}, 1 / 3 * 2 / 3),
        (MARINE, "Boltgun", BOY, {"range": 20, "cover": "heavy"}, 1 / 3 / 2),
        (MARINE, "Boltgun", BOY, {"range": 0, "cover": "heavy"}, either(1 / 6)),
        (GUARD, "Lasgun", MARINE, {"range": 20, "cover": "heavy"}, 1 / 2 / 3 / 3),
        (MARINE, "Twin-linked lascannon", "orks/Nob", {"range": 20}, 8 / 9 * 5 / 6),
        (MARINE, "Boltgun", "orks/Nob", {"range": 10}, 1 / 9),
        (MARINE, "Sniper rifle", MARINE, {"range": 30}, 5 / 6 / 2 / 3),
        (MARINE, "Flamer", BOY, {"range": 4, "cover": "heavy"}, 1 / 2),
        (MARINE, "Missile launcher (frag)", BOY, {"range": 30}, 1 / 3),
        ("space-marines/Terminator", "Assault cannon", BOY, {"range": 20, "moved": True}, either(2 / 3 * 5 / 6, 3)),
        ("space-marines/Librarian", "Smite", BOY, {"range": 10}, 30 / 36 / 2),
        (MARINE, "Close combat weapon", GUARD, {"charged": True}, either(2 / 3 * 2 / 3 * 2 / 3)),
        (MARINE, "Boltgun", RHINO, {"range": 10}, 0),
        (MARINE, "Lascannon", RHINO, {"range": 30}, 2 / 3 * (1 / 6 * 1 / 6 + 4 / 6 * 1 / 2)),
        (MARINE, "Lascannon", RUSS, {"range": 30}, 2 / 3 * (1 / 6 * 1 / 6 + 1 / 6 * 1 / 2)),
        (MARINE, "Lascannon", RUSS, {"range": 30, "cover": "partial"}, 2 / 3 * 2 / 6 * 1 / 6),
        (MARINE, "Meltagun", RUSS, {"range": 6}, 2 / 3 * (5 / 36 * 1 / 6 + 21 / 36 * 1 / 2)),
        (MARINE, "Meltagun", RUSS, {"range": 7}, 2 / 3 * 1 / 6 * 1 / 6),
        (MARINE, "Heavy bolter", BUGGY, {"range": 30}, either(2 / 3 * (1 / 6 * 2 / 6 + 1 / 6 * 4 / 6), 3)),
        (MARINE, "Flamer", BUGGY, {"range": 4}, either(1 / 6 * 2 / 6)),
    ],
)
def test_one_model_against_another(attacker, weapon, target, more, chance):
    assert removed(attacker, weapon, target, **more) == pytest.approx([1 - chance, chance])


def test_a_squad_against_a_squad():
    assert removed(MARINE, "Boltgun", BOY, 10, attackers=5, targets=10) == pytest.approx(binomial(10, 1 / 3))


def test_no_more_fall_than_there_are():
    none, one, *more = binomial(5, 1 / 3)
    assert removed(MARINE, "Boltgun", BOY, 20, attackers=5, targets=2) == pytest.approx([none, one, sum(more)])


def test_wounds_add_up_to_whole_models():
    p = binomial(4, 1 / 3)
    found = removed(MARINE, "Boltgun", "orks/Nob", 20, attackers=4, targets=3)
    assert found == pytest.approx([p[0] + p[1], p[2] + p[3], p[4], 0])


def test_hits_are_dealt_round_a_squadron():
    kill = 1 / 6 * 2 / 6 + 5 / 6 * 4 / 6
    assert removed(MARINE, "Lascannon", BUGGY, 30, attackers=2, targets=2) == pytest.approx(binomial(2, 2 / 3 * kill))


@pytest.mark.parametrize(
    ("attacker", "weapon", "target", "more", "reason"),
    [
        (MARINE, "Boltgun", BOY, {}, "give --range"),
        (MARINE, "Boltgun", BOY, {"range": 25}, 'out of range for Boltgun, which reaches 24"'),
        (MARINE, "Boltgun", BOY, {"range": 13, "moved": True}, '12" after moving'),
        (MARINE, "Lascannon", BOY, {"range": 13, "moved": True}, "cannot fire after moving"),
        (RUSS, "Battle cannon", BOY, {"range": 13, "moved": True}, "cannot fire after moving"),
        ("imperial-guard/Griffon", "Griffon mortar", BOY, {"range": 5}, "too close"),
        (MARINE, "Boltgnu", BOY, {"range": 5}, "Boltgun"),
        (MARINE, "Krak grenades", BOY, {}, "only for vehicles"),
        (RHINO, "Power fist", BOY, {}, "do not fight"),
        (MARINE, "Boltgun", BOY, {"range": 5, "targets": 200}, "at most 60"),
    ],
)
def test_what_the_rules_forbid_is_refused(attacker, weapon, target, more, reason):
    with pytest.raises(DataError, match=reason):
        removed(attacker, weapon, target, **more)


def test_the_command_prints_json():
    words = ["odds", "-e", "40k-third", "--attacker", MARINE, "--weapon", "boltgun", "--target", BOY, "--range", "20"]
    printed = json.loads(CliRunner().invoke(app, [*words, "--json"]).stdout)
    assert [step["needs"] for step in printed["steps"]] == ["1", "3+", "4+", "none"]
    assert printed["removed"] == pytest.approx([2 / 3, 1 / 3])


def played(t, volleys=400):
    """The share of volleys that remove each number of the second unit's models, with every default taken."""
    rng, play, counts = Random(1), t.play, Counter()
    play.dice.roll, start, before = lambda _, sides: rng.randint(1, sides), t.state.copy(), t.left(1)
    for _ in range(volleys):
        play.state = start.copy()
        ours, theirs = t.rules.units
        flow, answer = fire(play, Outlook(Battery(Front(play, 0), ours).volley(theirs)).shots), None
        try:
            while True:
                asked = flow.send(answer)
                answer = 20 if asked.kind == "guess" else asked.read(asked.default)
        except StopIteration:
            counts[before - t.left(1)] += 1
    return [counts[n] / volleys for n in range(before + 1)]


def block(count, abreast, step):
    return [(30 + step * (n // abreast), 24 + step * (n % abreast)) for n in range(count)]


@pytest.mark.parametrize(
    ("ours", "theirs", "query", "more"),
    [
        (
            marines(5),
            squad("orks", model("Nob", count=3), gap=15),
            (MARINE, "Boltgun", "orks/Nob"),
            {"attackers": 5, "targets": 3},
        ),
        (
            squad("imperial-guard", "Leman Russ"),
            boyz(9, at=block(9, 3, 1.76)),
            (RUSS, "Battle cannon", BOY),
            {"targets": 9},
        ),
        (
            marines(3, "lascannon", without=("boltgun",)),
            squad("orks", model("Warbuggy", count=2), gap=20),
            (MARINE, "Lascannon", BUGGY),
            {"attackers": 3, "targets": 2},
        ),
        (
            squad("space-marines", "Whirlwind"),
            squad("orks", "Warbuggy", at=(30, 24)),
            ("space-marines/Whirlwind", "Whirlwind launcher", BUGGY),
            {},
        ),
    ],
    ids=["boltguns", "ordnance", "squadron", "barrage"],
)
def test_the_odds_are_those_of_play(ours, theirs, query, more):
    assert played(Table(ours, theirs)) == pytest.approx(removed(*query, 20, **more), abs=0.065)
