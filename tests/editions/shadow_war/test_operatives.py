"""Hiring special operatives, and arming them."""

from collections import Counter

import pytest

from tests.editions.shadow_war.test_missions import out, row, team
from tests.hive import Hive, boy, fighter, scout
from wargame.editions.shadow_war.basics import taking_part
from wargame.editions.shadow_war.operatives import hire
from wargame.editions.shadow_war.victory import bottle_test
from wargame.editions.shadow_war.words import Role
from wargame.engine.battle import Battle
from wargame.files.library import library
from wargame.names import slug

FACTIONS = library("shadow-war").factions
OPERATIVES = [
    (key, kind.name) for key in FACTIONS.ids() for kind in FACTIONS[key].fighters if kind.role is Role.OPERATIVE
]


def loadouts(faction, name):
    """The cards that every way of answering leads to, each with its battle."""
    kind = FACTIONS[faction].kind(name)
    rules = Hive(fighter(faction, FACTIONS[faction].fighters[0].name), boy(), switches={"caches": "1"}).rules
    first = Battle(rules, 0)
    first.answer(slug(name))
    found, battles = [], [first]
    while battles:
        battle = battles.pop()
        if battle.pending.kind != "arm":
            found.append((rules.card(battle.state.models[2].card), battle))
            continue
        assert battle.pending.title == kind.name
        for option in battle.pending.options:
            battles.append(twin := battle.copy())
            twin.answer(option.id)
    return found


def kits(faction, name, but=("frag-grenades", "krak-grenades", "power-armour", "terminator-armour")):
    return {
        ", ".join(sorted("+".join((item.id, *item.fittings)) for item in of.kit if item.id not in but))
        for of, _ in loadouts(faction, name)
    }


@pytest.mark.parametrize(("faction", "name"), OPERATIVES)
def test_every_loadout_builds_a_card_of_its_own(faction, name):
    found = loadouts(faction, name)
    for of, battle in found:
        card = battle.rules.datacard(battle.view(0), battle.state.models[2])
        assert (of.kind.name, of.side, bool(card.weapons), bool(of.holds)) == (name, 0, True, True)
        assert battle.rules.figure(battle.state.models[2])
    assert len({frozenset(Counter(of.kit).items()) for of, _ in found}) == len(found)


@pytest.mark.parametrize(
    ("faction", "name", "count"),
    [
        ("space-marine-scouts", "Apothecary", 1),
        ("space-marine-scouts", "Veteran", (2 + 7) * 2 + 1),
        ("space-marine-scouts", "Deathwatch Veteran", 2 * 5 + 3),
        ("astra-militarum", "Officio Prefectus Commissar", 2 * 3),
        ("astra-militarum", "Ogryn", 2 * 3),
        ("astra-militarum", "Militarum Tempestus Scion", 5),
        ("orks", "Mek", 2 * 2),
        ("orks", "Runtherd", 2 * 2),
        ("adepta-sororitas", "Celestian", 7),
        ("adepta-sororitas", "Seraphim", 3),
        ("chaos-space-marines", "Raptor", 3 * 2 * 6),
        ("chaos-space-marines", "Chaos Terminator", 7 * 6),
        ("genestealer-cult", "Hybrid Metamorph", (3 + 4) * 2),
        ("inquisition", "Deathwatch Vanguard Veteran", 6 * 4 + 1),
        ("tyranid-warriors", "Ravener", 2 * 4),
    ],
)
def test_an_operative_has_as_many_loadouts_as_the_book_allows(faction, name, count):
    assert len(loadouts(faction, name)) == count


def test_a_terminator_makes_one_exchange_at_most():
    assert kits("space-marine-scouts", "Terminator") == {
        "power-sword, storm-bolter",
        "power-fist, storm-bolter",
        "lightning-claw, lightning-claw",
        "storm-shield, thunder-hammer",
    }


def test_a_veteran_gives_up_what_it_exchanges():
    found = kits("space-marine-scouts", "Veteran")
    assert found >= {"bolt-pistol, boltgun+red-dot-laser-sight", "plasma-pistol, power-fist"}
    assert {kit.count(",") for kit in found} == {1}


def test_a_metamorph_may_exchange_the_talon_that_it_has_just_taken():
    assert "autopistol, metamorph-claw, metamorph-whip, rending-claw" in kits(
        "genestealer-cult", "Hybrid Metamorph", but=("blasting-charges", "mining-suit")
    )


def test_a_paladin_must_take_a_hand_to_hand_weapon_and_has_one_gun():
    for of, _ in loadouts("grey-knights", "Paladin"):
        guns = [item.id for item in of.kit if item.id in ("storm-bolter", "incinerator", "psilencer", "psycannon")]
        assert (len(guns), bool(of.blades)) == (1, True)


def test_nobody_is_hired_without_caches():
    assert Hive(scout(), boy()).prepare([1, 2]).pending.kind == "edge"


def test_each_cache_hires_one_of_the_factions_operatives_and_a_kind_may_come_twice():
    t = Hive(scout(), boy(), switches={"caches": "2"}).prepare()
    assert t.options == ["apothecary", "veteran", "terminator", "deathwatch-veteran", "pass"]
    t.do("apothecary", "apothecary")
    assert ([t.rules.name(m) for m in t.state.models[2:]], t.pending.player) == (["Apothecary", "Apothecary 2"], 1)
    assert sorted(t.do("pass", "0", dice=[1, 2]).pending.models) == [0, 2, 3]


def test_an_operative_shares_its_teams_rules():
    t = Hive(scout(), boy()).steps(hire(0, 1)).do("apothecary")
    assert set(t.rules.card(t[0].card).abilities) < set(t.rules.card(t[2].card).abilities)


def test_an_operative_counts_for_bottle_tests():
    t = out(Hive(row(scout, 4, 4), boy()), 0).steps(hire(0, 1)).do("apothecary")
    assert t.steps(bottle_test(0)).pending.kind == "paused"
    assert out(t, 5).steps(bottle_test(0)).pending.kind == "bottle"


@pytest.mark.parametrize(("die", "attacks"), [(1, [2]), (3, [1, 1, 1])])
def test_a_runtherd_brings_a_die_of_gretchin_and_one_alone_is_mad(die, attacks):
    t = Hive(boy(), scout()).steps(hire(0, 1)).do("runtherd", "0", "0", dice=[die])
    assert [t.stat(model.id, "A") for model in t.state.models[3:]] == attacks


def test_a_solitaire_comes_alone_and_ends_the_hiring():
    t = Hive(team("harlequins", "Troupe Master", "Player"), boy()).steps(hire(0, 3)).do("death-jester", "solitaire")
    assert ([t.rules.name(model) for model in taking_part(t.play, 0)], t.pending.kind) == (["Solitaire"], "paused")
