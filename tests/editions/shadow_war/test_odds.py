"""`wargame odds` against fractions worked from the rulebook, and against the dice of a battle."""

import json
import math
from itertools import product
from random import Random

import pytest

from tests.hive import Hive, fighter, veteran
from wargame.cli.odds import model_named, print_odds
from wargame.editions.base import OddsQuery
from wargame.engine.state import Status
from wargame.errors import DataError
from wargame.files.library import library

SHELVES = library("shadow-war")
SCOUT, TERMINATOR = "space-marine-scouts/Scout", "space-marine-scouts/Terminator"
VETERAN, BOY, NOB = "astra-militarum/Veteran Guardsman", "orks/Boy", "orks/Boss Nob"
DIE = range(1, 7)


def odds(attacker, weapon, target, distance=None, **flags):
    flags = {"cover": "none", "moved": False, "charged": False, "attackers": 1, "targets": 1} | flags
    query = OddsQuery(*model_named(SHELVES, attacker), weapon, *model_named(SHELVES, target), distance, **flags)
    return SHELVES.edition.odds(query)


def removes(*query, **flags):
    return odds(*query, **flags).removed[1]


@pytest.mark.parametrize(
    ("query", "cover", "chance"),
    [
        ((SCOUT, "Boltgun", BOY, 12), "none", 5 / 6 * 1 / 2 * 1 / 6),
        ((SCOUT, "Boltgun", BOY, 13), "none", 4 / 6 * 1 / 2 * 1 / 6),
        ((SCOUT, "Boltgun", BOY, 13), "partial", 3 / 6 * 1 / 2 * 1 / 6),
        ((SCOUT, "Boltgun", BOY, 13), "heavy", 2 / 6 * 1 / 2 * 1 / 6),
        ((VETERAN, "Lasgun", SCOUT, 10), "none", 5 / 6 * 1 / 3 * 1 / 2 * 1 / 6),
        ((BOY, "Slugga", VETERAN, 10), "heavy", 1 / 6 * 1 / 3 * 2 / 3 * 5 / 6 * 1 / 6),
        ((SCOUT, "Boltgun", NOB, 10), "none", 0),
        ((SCOUT, "Boltgun", TERMINATOR, 10), "none", 5 / 6 * 1 / 2 * 3 / 36 * 1 / 6),
        ((SCOUT, "Plasma pistol (maximum power)", TERMINATOR, 10), "none", 4 / 6 * 5 / 6 * 10 / 36 * 1 / 3),
        ((VETERAN, "Flamer", BOY, 6), "heavy", 1 / 2 * 1 / 6),
        ((VETERAN, "Flamer", BOY, 7.5), "none", 1 / 2 * 1 / 2 * 1 / 6),
    ],
)
def test_one_shot(query, cover, chance):
    assert odds(*query, cover=cover).removed == pytest.approx([1 - chance, chance])


def test_every_wound_of_a_rokkit_is_an_injury_roll_and_four_flesh_wounds_are_fatal():
    def survives(rolls):
        return sum(math.comb(rolls, flesh) * (1 / 6) ** flesh * (3 / 6) ** (rolls - flesh) for flesh in range(4))

    expected = 1 / 3 * 5 / 6 * (1 - sum(map(survives, DIE)) / 6)
    assert removes(BOY, "Rokkit launcha", SCOUT, 10) == pytest.approx(expected)


def test_a_jam_cuts_a_burst_short():
    out = 2 / 3 * 5 / 6 * 1 / 6
    ends, goes_on = 1 / 2 * out, 1 / 2 + (2 / 6 + 1 / 6 * 30 / 36) * (1 - out)
    expected = ends * (3 + 2 * goes_on + goes_on**2) / 3
    assert removes(BOY, "Shoota", "astra-militarum/Veteran Sergeant", 10) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("weapon", "distance", "clipped"),
    [("Grenade launcher with frag grenades", 12, 1 / 6 * 1 / 2), ("Frag grenades", 8, 1 / 6 + 2 / 6 * 1 / 2)],
)
def test_a_blast_that_misses_may_still_cover_its_target(weapon, distance, clipped):
    assert removes(VETERAN, weapon, BOY, distance) == pytest.approx((4 / 6 + 2 / 6 * clipped) * 1 / 3 * 5 / 6 * 1 / 6)


@pytest.mark.parametrize(
    ("weapon", "chance"),
    [
        ("Sniper rifle", 4 / 6 * 1 / 2 * 4 / 6 * 1 / 6),
        ("Sniper rifle (toxic rounds)", 4 / 6 * 4 / 6 * 1 / 3),
        ("sniper-rifle + toxic-rounds", 4 / 6 * 4 / 6 * 1 / 3),
    ],
)
def test_special_ammunition_is_used_only_if_it_is_named(weapon, chance):
    assert removes(SCOUT, weapon, SCOUT, 20) == pytest.approx(chance)


def test_standard_sights_and_ammunition_are_left_behind():
    assert removes("space-marine-scouts/Deathwatch Veteran", "Boltgun", SCOUT, 20) == removes(
        SCOUT, "Boltgun", SCOUT, 20
    )


def test_attackers_move_on_when_a_target_is_removed():
    one = 5 / 72
    removed = odds(SCOUT, "Boltgun", BOY, 10, attackers=2, targets=3).removed
    assert removed == pytest.approx([(1 - one) ** 2, 2 * one * (1 - one), one**2, 0])


def test_wounds_carry_over_from_one_attacker_to_the_next():
    assert removes(SCOUT, "Boltgun", NOB, 10, attackers=2) == pytest.approx((5 / 12) ** 2 * 1 / 6)


def test_targets_that_no_burst_can_reach_change_nothing():
    few, many = (odds(BOY, "Shoota", VETERAN, 10, attackers=2, targets=count).removed for count in (6, 40))
    assert many == pytest.approx(few + [0] * 34)
    assert few[6] > 0


def margins(own_dice, own_bonus, their_dice, their_bonus):
    """Every throw of a combat without parries."""

    def worth(dice):
        return max(dice) + max(0, dice.count(6) - 1) - dice.count(1)

    throws = product(product(DIE, repeat=own_dice), product(DIE, repeat=their_dice))
    return [worth(own) + own_bonus - worth(theirs) - their_bonus for own, theirs in throws]


@pytest.mark.parametrize(
    ("flags", "bonus"), [({}, 3), ({"charged": True}, 4), ({"charged": True, "cover": "partial"}, 3)]
)
def test_a_veteran_with_a_knife_against_a_boy(flags, bonus):
    wound = 1 / 3 * 5 / 6

    def falls(hits):
        return 1 - sum(
            math.comb(hits, n) * (wound / 6) ** n * (1 - wound) ** (hits - n) for n in range(min(hits, 3) + 1)
        )

    results = margins(1, bonus, 2, 4)
    expected = sum(falls(max(1, margin)) for margin in results if margin >= 0) / len(results)
    assert removes(VETERAN, "Knife", BOY, **flags) == pytest.approx(expected)


def test_a_second_attacker_has_the_advantage_of_numbers():
    alone = removes(VETERAN, "Knife", BOY)
    assert removes(VETERAN, "Knife", BOY, attackers=2) > 1 - (1 - alone) ** 2 + 0.05


@pytest.mark.parametrize(("distance", "first"), [(None, "Dice"), (0, "Dice"), (1, "Hit")])
def test_a_pistol_is_used_in_hand_to_hand_unless_there_is_a_range(distance, first):
    assert odds(SCOUT, "bolt PISTOL", BOY, distance).lines[0].name == first


def test_what_may_happen_before_a_bout_is_named_as_left_out():
    lines = odds("grey-knights/Justicar", "Nemesis force sword", "craftworld-eldar/Autarch").lines
    assert lines[-1] == ("Before the bout", "not counted", ("Hammerhand", "Mandiblasters"))


def test_a_set_of_two_weapons_gives_the_extra_die():
    warrior = "tyranid-warriors/Tyranid Warrior"
    assert [odds(warrior, name, BOY).lines[0].needs for name in ("Bonesword", "Lash whip and bonesword")] == ["3", "4"]


def test_the_seismic_cannons_profile_follows_the_range():
    miner = "genestealer-cult/Neophyte Heavy"
    assert [odds(miner, "Seismic cannon", BOY, inches).lines[0].needs for inches in (12, 13)] == ["D3", "2D3"]


@pytest.mark.parametrize(
    ("query", "flags", "reason"),
    [
        ((SCOUT, "Boltgun", BOY, 24.5), {}, 'reaches 24"'),
        ((SCOUT, "Boltgun", BOY, 1000), {}, 'reaches 24"'),
        ((SCOUT, "Boltgun", BOY), {}, "give --range"),
        ((SCOUT, "Boltgun", BOY, 0), {}, "base contact"),
        ((SCOUT, "Boltgun", BOY, 5), {"charged": True}, "charged cannot shoot"),
        ((SCOUT, "Heavy bolter", BOY, 5), {"moved": True}, "after moving"),
        ((SCOUT, "Melta bombs", BOY, 1), {}, "cannot be thrown"),
        ((SCOUT, "Chainsword", BOY, 5), {}, "for hand-to-hand"),
        ((SCOUT, "Chainsword", BOY), {"attackers": 200}, "too many for one combat"),
        ((SCOUT, "Boltgn", BOY, 5), {}, 'Did you mean "Boltgun"'),
        ((SCOUT, "Meltagun + toxic rounds", BOY, 5), {}, "Unknown .* weapon"),
        ((SCOUT, "Scout armour", BOY), {}, "Unknown .* weapon"),
        ((SCOUT, "Boltgun", "orks/Boyy", 5), {}, "Boy"),
        ((SCOUT, "Boltgun", "craftworld-eldar/Heavy Weapon Platform", 5), {}, "no fighter"),
    ],
)
def test_refusals_give_the_reason(query, flags, reason):
    with pytest.raises(DataError, match=reason):
        odds(*query, **flags)


def test_the_json_has_the_steps_and_the_chances(capsys):
    print_odds(odds(SCOUT, "Boltgun", SCOUT, 10), as_json=True)
    printed = json.loads(capsys.readouterr().out)
    steps = [(step["name"], step["needs"]) for step in printed["steps"]]
    assert steps == [("Hit", "2+"), ("Wound", "4+"), ("Save", "5+"), ("Injury", "2+")]
    assert printed["removed"][1] == pytest.approx(5 / 6 * 1 / 2 * 2 / 3 * 1 / 6)


@pytest.mark.parametrize("key", SHELVES.factions.ids())
def test_every_weapon_and_fighter_has_odds(key):
    faction = SHELVES.factions[key]
    names = [f"{key}/{each['name']}" for each in SHELVES.edition.list_models(faction)]
    for place, weapon in enumerate(SHELVES.edition.list_weapons(faction)):
        if weapon["id"] not in ("melta-bombs", "demolition-charge"):
            first = weapon["profiles"][0]
            shoots = first["range"] or first["template"] or faction.wargear[weapon["id"]].sort == "grenade"
            report = odds(names[place % len(names)], weapon["name"], BOY, 2 if shoots else None)
            assert sum(report.removed) == pytest.approx(1)
    for name in names:
        assert sum(odds(BOY, "Shoota", name, 2).removed) == pytest.approx(1)


@pytest.mark.parametrize(
    ("weapon", "mode", "target"),
    [
        ("plasma-gun", "plasma-gun.maximum-power*1", BOY),
        ("frag-grenades", "frag-grenades", "orks/Gretchin"),
        ("sniper-rifle + toxic-rounds", "sniper-rifle.toxic-rounds", SCOUT),
        ("meltagun", "meltagun", TERMINATOR),
    ],
)
def test_the_dice_of_a_battle_agree(weapon, mode, target, trials=200):
    who, rng, lots = target.split("/"), Random(1), []
    t = Hive([veteran(weapon), veteran(at=(2, 46))], [fighter(*who, gap=6), fighter(*who, at=(46, 46))])
    t.play.dice.roll = lambda _, sides: rng.randint(1, sides)
    for _ in range(trials):
        for model in (t[0], t[2]):
            model.tokens, model.wounds, model.status = {}, 1, Status.ON_TABLE
        lots.append(t.shoot(mode, 2).lot(2).replace("comatose", "down"))
    chances = {each.label: each.probability for each in odds(VETERAN, mode.partition("*")[0], target, 6).first_target}
    for lot, label in (("out", "out of action"), ("down", "down"), ("fine", "no effect")):
        expected = chances[label]
        assert abs(lots.count(lot) / trials - expected) <= 3.5 * math.sqrt(expected * (1 - expected) / trials)
