from collections import Counter
from functools import partial

import pytest

from tests.foreign import THIRD, ability, force, imported, model, pick, profile, unit
from wargame.editions.third.cards import Muster

TROOPS = "WS|BS|S|T|W|I|A|Ld|Sv"
HULL = "Front Armor|Side Armor|Rear Armor|BS"
WEAPON = "Range|S|AP|Type"
MARINES = "Space Marines (1999)"


@pytest.fixture
def bring(tmp_path):
    return partial(imported, tmp_path, THIRD)


def mustered(found):
    muster = Muster()
    muster.enlist(0, found.faction, found.team)
    return muster


def armed(found):
    """How many models there are of each name and kit."""
    return Counter((card.name, *sorted(each.item for each in card.carried)) for card in mustered(found).cards)


def own_faults(found):
    """Without those of the chart, which a list of one unit has."""
    return [problem for problem in found.problems if not problem.startswith("It ")]


def test_a_squads_weapons_go_to_one_trooper_each_and_its_grenades_to_all(bring):
    sergeant = model("Veteran Space Marine Sergeant", pick("Power Fist", pts=25), pick("Bolt Pistol", pts=1), pts=30)
    gear = pick("Missle Launcher", pts=10), pick("Plasma Gun", pts=6), pick("Frag Grenades", pts=6)
    found = bring(MARINES, unit("Space Marine Tactical Squad", *gear, sergeant, model("Space Marine", n=5, pts=75)))
    assert armed(found) == {
        ("Veteran Sergeant", "bolt-pistol", "frag-grenades", "power-fist"): 1,
        ("Space Marine", "frag-grenades", "missile-launcher"): 1,
        ("Space Marine", "frag-grenades", "plasma-gun"): 1,
        ("Space Marine", "boltgun", "frag-grenades"): 3,
    }
    assert (found.points, found.record.points, found.record.guests, own_faults(found)) == (153, 153, (), [])


def test_a_price_tells_a_hull_gun_from_the_sponsons(bring):
    tank = model("Leman Russ Battle Tank", pick("Heavy Bolter", pts=10), pick("Lascannon", pts=15), pts=140)
    (choice,) = bring("Imperial Guard (1999)", tank).team.units
    assert (choice.unit, choice.models[0].options) == ("Leman Russ", ("heavy-bolter-sponsons", "hull-lascannon"))


def test_a_platoon_has_its_squads_their_teams_and_a_commissar_from_another_force(bring):
    team = model(
        "Heavy Weapon Team", profile("Guardsman", TROOPS, 3, 3, 3, 3, 1, 3, 1, 7, "5+"), pick("Mortar", pts=15)
    )
    command = unit("Command Section", model("Lieutenant", pts=35), model("Guardsman", n=2), team)
    squad = unit("Infantry Squad", model("Guardsmen", n=9), model("Sergeant"), pts=60)
    allies = force("Imperial Guard (1999)", model("Commissar", pts=40))
    found = bring("Imperial Guard (1999)", unit("Infantry Platoon", squad, command, squad), forces=[allies])
    assert [(each.unit, each.size) for each in found.team.everything()] == [
        ("Infantry Platoon", 5),
        ("Infantry Squad", 10),
        ("Infantry Squad", 10),
        ("Commissar", 1),
    ]
    assert sum(count for kit, count in armed(found).items() if "mortar" in kit) == 1
    assert (found.team.detachments, found.record.guests, own_faults(found)) == (1, (), [])


def test_an_exarch_is_one_of_the_squad_and_not_one_more(bring):
    body = profile("Banshee Exarch", TROOPS, 5, 5, 3, 3, 1, 6, 2, 9, "3+")
    exarch = pick("Exarch Upgrade", body, pick("Executioner", pts=5), pts=16)
    found = bring("Eldar (2000)", unit("Howling Banshees", model("Banshees", n=5, pts=80), exarch))
    assert [(each.model, each.count, each.options) for each in found.team.units[0].models] == [
        ("Howling Banshee Exarch", 1, ("executioner",)),
        ("Howling Banshee", 4, ()),
    ]
    assert found.points == 101


def test_a_heros_followers_are_its_bodyguard_and_have_its_transport(bring):
    boss = profile("Warboss", TROOPS, 5, 2, 5, 4, 3, 4, 4, 9, "6+")
    nobz = model("Nobz", profile("Nobz", TROOPS, 4, 2, 4, 4, 2, 3, 3, 7, "6+"), n=5, pts=100)
    truck = unit("Wartrukk", profile("Wartrukk", HULL, 10, 10, 10, 2), pick("Big Shoota", pts=8), pts=30)
    found = bring("Orks (1999)", unit("Warboss", boss, nobz, truck, pts=60))
    hero, bodyguard, transport = mustered(found).units
    assert (hero.starts_with, bodyguard.transport, len(bodyguard.models)) == (bodyguard.id, transport.id, 5)
    assert (found.record.guests, own_faults(found)) == ((), [])


def test_a_guest_takes_the_sergeants_place_and_a_guest_transport_carries_our_squad(bring):
    hero = model("Brother Kell", profile("Kell", TROOPS, 5, 4, 4, 4, 2, 4, 3, 10, "3+/5+"), ability("Oath"), pts=70)
    pod = model("Fall Pod", profile("Fall Pod", f"{HULL}|Capacity", 12, 12, 12, 2, "10 Marines"), pts=30)
    gun = pick("Arc lance", profile("Arc lance", WEAPON, '18"', 7, 3, "Assault 2"), pts=12)
    found = bring(MARINES, unit("Tactical Squad", hero, model("Space Marine", n=4, pts=60), gun, pod))
    muster = mustered(found)
    kell, lancer = muster.cards[0], next(card for card in muster.cards if "arc-lance" in str(card.carried))
    shot = lancer.guns[0].profile
    assert (kell.wounds, kell.shelves.own["invulnerable"][0].effect.set, muster.units[0].transport) == (2, 5, 1)
    assert (len(lancer.guns), shot.type, shot.range, shot.S, shot.AP, shot.shots) == (1, "assault", 18, 7, 3, "2")
    assert (found.points, found.record.not_automated, own_faults(found)) == (172, ("Oath",), [])


def test_wargear_that_our_list_forbids_is_kept_and_is_a_problem(bring):
    found = bring(MARINES, unit("Scout Squad", model("Scout Sergeant"), model("Scout", n=4), pick("Meltagun", pts=10)))
    assert sum(count for kit, count in armed(found).items() if "meltagun" in kit) == 1
    assert own_faults(found) == ["Scout Squad: Scout may not take Meltagun."]


def test_a_whole_guest_army_has_the_files_units_and_points(bring):
    rifle = profile("Shard rifle", WEAPON, '24"', 4, 5, "Rapid Fire")
    warrior = model("Shardling", profile("Shardling", TROOPS, 3, 4, 3, 4, 1, 2, 1, 10, "4+"), rifle, n=5, pts=60)
    cannon = pick("Shard cannon", profile("Shard cannon", WEAPON, '36"', 8, 2, "Heavy 1 Blast"), n=2, pts=40)
    host = unit("Shard Host", warrior, cannon, pts=5, tags=["Troops"])
    lord = unit("Prism Lord", profile("Lord", TROOPS, 5, 4, 5, 5, 3, 4, 3, 10, "3+"), pts=100, tags=["HQ"])
    found = bring("Shardlings (2002)", host, host, lord, unit("Sky Strike", pick("Lance", pts=70)))
    assert armed(found) == {("Shardling", "shard-cannon"): 4, ("Shardling", "shard-rifle"): 6, ("Prism Lord",): 1}
    assert (found.team.faction, found.points, found.record.points, found.problems) == ("shardlings", 310, 380, [])
    assert (mustered(found).cards[-1].independent, found.record.not_automated) == (True, ("Sky Strike: Lance",))


def test_a_transport_without_a_profile_is_still_no_wargear(bring):
    squad = unit("Plague Marines", model("Plague Marine", n=5, pts=100), pick("Chaos Rhino", pts=60))
    found = bring("Chaos Space Marines (1999)", squad)
    assert ([each.unit for each in found.team.everything()], found.models) == (["Plague Marines", "Chaos Rhino"], 6)


def test_a_heavy_weapon_squads_guns_make_gunners_of_its_men(bring):
    guns = pick("Lascannon", n=2, pts=50), pick("Missle Launcher", pts=20)
    squad = unit("Anti-tank Heavy Weapon Squad", model("Guardsmen", n=6), *guns, pts=35)
    command = unit("Command HQ", model("Captain", pts=55), model("Guardsman", n=4))
    found = bring("Imperial Guard (1999)", pick("Command Platoon", squad, command))
    assert [(each.model, each.count, each.options) for each in found.team.units[0].attached[0].models] == [
        ("Gunner", 2, ("lascannon",)),
        ("Gunner", 1, ("missile-launcher",)),
        ("Guardsman", 3, ()),
    ]
    assert (found.points, own_faults(found)) == (160, [])


def test_those_who_act_alone_are_a_unit_each(bring):
    found = bring("Dark Eldar (2001)", unit("Haemonculus", unit("Haemonculus", n=3, pts=75)))
    assert ([each.size for each in found.team.everything()], found.points, own_faults(found)) == ([1, 1, 1], 75, [])
