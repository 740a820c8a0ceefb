import pytest

from wargame.editions.shadow_war.cards import cards_of
from wargame.editions.shadow_war.words import Role
from wargame.files.library import library

SHELVES = library("shadow-war")
EDITION = SHELVES.edition
SCOUTS, GUARD, CHAOS, KNIGHTS = "space-marine-scouts", "astra-militarum", "chaos-space-marines", "grey-knights"
SISTERS, ELDAR, TAU, TYRANIDS = "adepta-sororitas", "craftworld-eldar", "tau-pathfinders", "tyranid-warriors"
STAVE, TALONS, MARK = "Nemesis warding stave", "Pair of scything talons", "Mark of Khorne"


def man(model, *wargear, **more):
    return {"model": model, "wargear": wargear, **more}


# The cheapest leader and trooper, and the most fighters.
FACTIONS = {
    SCOUTS: (man("Scout Sergeant"), man("Scout"), 10),
    GUARD: (man("Veteran Sergeant"), man("Veteran Guardsman"), 10),
    "orks": (man("Boss Nob"), man("Boy"), 20),
    SISTERS: (man("Sister Superior"), man("Battle Sister"), 10),
    CHAOS: (man("Aspiring Champion", MARK), man("Chaos Space Marine", MARK), 10),
    "dark-eldar": (man("Syren"), man("Wych"), 10),
    ELDAR: (man("Dire Avenger Exarch"), man("Dire Avenger"), 10),
    "genestealer-cult": (man("Neophyte Leader"), man("Neophyte Hybrid"), 15),
    KNIGHTS: (man("Justicar", STAVE), man("Grey Knight", STAVE), 5),
    "harlequins": (man("Troupe Master"), man("Player"), 6),
    "inquisition": (man("Ordo Xenos Inquisitor"), man("Inquisitorial Acolyte", "Weapon training"), 10),
    "necrons": (man("Appointed Immortal"), man("Immortal"), 10),
    "skitarii": (man("Skitarii Ranger Alpha"), man("Skitarii Ranger"), 10),
    TAU: (man("Pathfinder Shas'ui"), man("Pathfinder"), 10),
    TYRANIDS: (man("Tyranid Alpha", TALONS), man("Tyranid Warrior", TALONS), 5),
}


def team(faction, models, **more):
    known = SHELVES.factions[faction]
    return EDITION.team({"name": "Team", "faction": faction, "models": models, **more}, known), known


def faults(faction, models, mission="kill-team-fight", side=0, switches=None, **more):
    return EDITION.breaches(*team(faction, models, **more), SHELVES.missions[mission], side, switches or {})


def joining(faction, *models, **more):
    """The faults of a leader and two troopers with these."""
    leader, trooper, _ = FACTIONS[faction]
    return faults(faction, [leader, trooper, trooper, *models], **more)


def test_there_are_fifteen_factions():
    assert sorted(SHELVES.factions.ids()) == sorted(FACTIONS)


@pytest.mark.parametrize("faction", FACTIONS)
def test_a_factions_id_stands_for_a_team_of_that_faction(faction):
    assert SHELVES.team(faction).faction == faction


@pytest.mark.parametrize("key", SHELVES.teams.ids())
def test_a_ready_made_team_is_legal_and_spends_nearly_all_its_points(key):
    ready = SHELVES.teams[key]
    faction = SHELVES.faction_of(ready)
    assert EDITION.breaches(ready, faction, SHELVES.missions["rescue"], 0, {}) == []
    assert 950 <= EDITION.muster(ready, faction).points <= 1000


def test_the_xenos_are_the_eight_that_the_inquisition_hunts():
    xenos = {key for key, faction in SHELVES.factions.items() if "xenos" in faction.keywords}
    assert xenos == {"orks", ELDAR, "dark-eldar", "harlequins", "genestealer-cult", TYRANIDS, "necrons", TAU}


@pytest.mark.parametrize(
    ("faction", "model", "cost"),
    [
        (SCOUTS, man("Scout"), 100),
        (SCOUTS, man("Scout", "Combat blade"), 100 + 5),
        (SCOUTS, man("Scout", "Bolt pistol", "Bolt pistol"), 100 + 25 + 25),
        (SCOUTS, man("Scout", "Boltgun + Weapon reload"), 100 + 35 + 18),
        (SCOUTS, man("Scout", "Boltgun + Hellfire bolts + Telescopic sight + Weapon reload"), 100 + 35 + 20 + 20 + 18),
        (SCOUTS, man("Scout", "Frag grenades + Weapon reload"), 100 + 25 + 13),
        (SCOUTS, man("Scout", skills=["Dodge", "Marksman"]), 100 + 25 + 25),
        (SCOUTS, man("Scout Gunner", "Missile launcher with frag missiles + Weapon reload"), 110 + 175 + 70),
        (GUARD, man("Special Weapons Operative", "Grenade launcher with krak grenades + Weapon reload"), 70 + 100 + 30),
        (GUARD, man("Guardsman", "Lasgun + Red-dot laser sight", "Carapace armour"), 50 + 25 + 20 + 20),
        ("orks", man("Yoof", "Shoota + Red-dot laser sight"), 30 + 25 + 15),
        ("genestealer-cult", man("Neophyte Hybrid", "Lasgun + Hot-shot laser power pack"), 60 + 35 + 15),
        (CHAOS, man("Chaos Space Marine", MARK), 120),
        (KNIGHTS, man("Grey Knight", STAVE, "Storm bolter + Psybolts + Weapon reload"), 175 + 25 + 30 + 25),
        (KNIGHTS, man("Grey Knight Gunner", "Psycannon + Weapon reload"), 200 + 175 + 88),
        (ELDAR, man("Heavy Weapon Platform", "Bright lance"), 250),
        (TYRANIDS, man("Tyranid Warrior", TALONS, "Extended chitin carapace"), 200 + 10 + 15),
        (TAU, man("MB3 Recon Drone"), 110),
    ],
)
def test_what_a_fighter_costs(faction, model, cost):
    assert EDITION.muster(*team(faction, [model])).points == cost


def test_a_team_may_cost_1000_points_and_no_more():
    assert joining(SCOUTS, *[man("Scout")] * 6) == []
    assert joining(SCOUTS, *[man("Scout")] * 5, man("Scout", "Camo gear")) == [
        "It costs 1005 points; the limit is 1000."
    ]


@pytest.mark.parametrize("faction", FACTIONS)
def test_how_many_fighters_a_team_has(faction):
    leader, trooper, most = FACTIONS[faction]

    def of(size):
        return [fault for fault in faults(faction, [leader, *[trooper] * (size - 1)]) if "points" not in fault]

    assert of(3) == of(most) == []
    assert of(2) == [f"It has 2 fighters; it needs 3 to {most}."]
    assert of(most + 1) == [f"It has {most + 1} fighters; it needs 3 to {most}."]


@pytest.mark.parametrize("leaders", [0, 2])
def test_a_team_has_exactly_one_leader(leaders):
    models = [man("Boss Nob")] * leaders + [man("Boy")] * 3
    assert faults("orks", models) == [f"It has {leaders} leaders; it needs exactly one."]


@pytest.mark.parametrize("faction", FACTIONS)
def test_a_team_has_two_specialists_or_in_three_factions_three(faction):
    most = 3 if faction in (GUARD, "genestealer-cult", "skitarii") else 2
    specialist = next(man(kind.name) for kind in SHELVES.factions[faction].fighters if kind.role is Role.SPECIALIST)
    too_many = f"It may have at most {most} specialists."
    assert too_many not in joining(faction, *[specialist] * most)
    assert too_many in joining(faction, *[specialist] * (most + 1))


@pytest.mark.parametrize(
    ("faction", "model", "most", "fault"),
    [
        ("orks", man("Yoof"), 3, "No more than half of it may be new recruits."),
        (TAU, man("MV33 Grav-inhibitor Drone"), 3, "It may have at most 3 drones."),
        (SISTERS, man("Battle Sister", "Simulacrum Imperialis"), 1, "It may have at most 1 of Simulacrum Imperialis."),
    ],
)
def test_one_too_many(faction, model, most, fault):
    assert joining(faction, *[model] * most) == []
    assert joining(faction, *[model] * (most + 1)) == [fault]


def test_drones_count_towards_the_ten():
    assert joining(TAU, *[man("Pathfinder")] * 7, man("MB3 Recon Drone")) == ["It has 11 fighters; it needs 3 to 10."]


def test_one_platform_needs_a_gunner_and_is_no_fighter():
    gunner, platform = man("Guardian Defender Gunner"), man("Heavy Weapon Platform", "Scatter laser")
    fault = ["It may have one weapon platform, and needs a gunner for it."]
    assert joining(ELDAR, gunner, platform) == []
    assert joining(ELDAR, platform) == joining(ELDAR, gunner, gunner, platform, platform) == fault
    assert faults(ELDAR, [man("Dire Avenger Exarch"), gunner, platform]) == ["It has 2 fighters; it needs 3 to 10."]


@pytest.mark.parametrize(
    ("faction", "model", "fault"),
    [
        (SCOUTS, man("Terminator"), "hired with caches"),
        ("orks", man("Gretchin"), "hired with caches"),
        (SCOUTS, man("Scout", "Heavy bolter"), "Heavy bolter is not in its lists"),
        (SCOUTS, man("Scout", "Storm bolter"), "Storm bolter is not in its lists"),
        (SCOUTS, man("Scout Gunner", "Chainsword"), "Chainsword is not in its lists"),
        (CHAOS, man("Chaos Cultist", "Boltgun"), "Boltgun is not in its lists"),
        (CHAOS, man("Chaos Cultist", MARK), "Mark of Khorne is not in its lists"),
        (TAU, man("MB3 Recon Drone", "Burst cannon + Weapon reload"), "Weapon reload is not in its lists"),
        (SCOUTS, man("Scout", "Power sword"), "Power sword is only for: Scout Sergeant"),
        ("necrons", man("Immortal", "Gauss flayer"), "Gauss flayer is only for: Warrior"),
        (SCOUTS, man("Scout Gunner", "Flamer"), "Flamer is only for Space Wolves"),
        (CHAOS, man("Chaos Gunner", MARK, "Blight grenades"), "Blight grenades needs Mark of Nurgle"),
        (CHAOS, man("Chaos Gunner", MARK, "Bolt pistol + Inferno bolts"), "Inferno bolts needs Mark of Tzeentch"),
        (SCOUTS, man("Scout", "Shotgun + Telescopic sight"), "cannot be fitted to Shotgun"),
        (SCOUTS, man("Scout", "Bolt pistol + Telescopic sight"), "cannot be fitted to Bolt pistol"),
        (SCOUTS, man("Scout", "Boltgun + Toxic rounds"), "cannot be fitted to Boltgun"),
        (SCOUTS, man("Scout", "Chainsword + Weapon reload"), "cannot be fitted to Chainsword"),
        (SCOUTS, man("Scout Gunner", "Heavy bolter + Red-dot laser sight"), "cannot be fitted to Heavy bolter"),
        (GUARD, man("Special Weapons Operative", "Flamer + Red-dot laser sight"), "cannot be fitted to Flamer"),
        (GUARD, man("Special Weapons Operative", "Demolition charge + Weapon reload"), "fitted to Demolition charge"),
        (SCOUTS, man("Scout", "Boltgun + Weapon reload + Weapon reload"), "the same fitting twice"),
        (CHAOS, man("Chaos Gunner", MARK, "Autocannon", "Heavy bolter"), "only one heavy weapon"),
        ("orks", man("Boy", "'Eavy armour", "'Eavy armour"), "only one suit of armour"),
        (SCOUTS, man("Scout", without=["Scout armour"]), "cannot give up its standard kit"),
        (CHAOS, man("Chaos Gunner"), "exactly one item from Marks of Chaos (Mark of Khorne, "),
        (CHAOS, man("Chaos Gunner", MARK, "Mark of Nurgle"), "exactly one item from Marks of Chaos"),
        ("inquisition", man("Inquisitorial Acolyte"), "(Weapon training, Ballistic training)"),
        (KNIGHTS, man("Grey Knight"), "exactly one item from Hand-to-Hand Weapons"),
        (KNIGHTS, man("Grey Knight Gunner", STAVE, "Incinerator"), "exactly one item"),
        (KNIGHTS, man("Grey Knight Gunner", "Incinerator", "Storm bolter + Psybolts"), "replaces its Storm bolter"),
        (KNIGHTS, man("Grey Knight", STAVE, *["Storm bolter + Psybolts"] * 2), "Storm bolter is listed twice"),
        (TYRANIDS, man("Tyranid Warrior", TALONS, "Deathspitter"), "exactly one item"),
        (SCOUTS, man("Scout", skills=["Headbutt"]), "Headbutt is a Muscle skill, which it cannot learn"),
        (SCOUTS, man("Novitiate Scout", skills=["Dodge"]), "cannot learn"),
        (TAU, man("MB3 Recon Drone", skills=["Marksman"]), "cannot learn"),
        (SCOUTS, man("Scout", skills=["Dodge", "dodge"]), "the same skill twice"),
    ],
)
def test_a_fighter_breaks_one_rule(faction, model, fault):
    [found] = joining(faction, model | {"name": "Odd"})
    assert found.startswith("Odd: ")
    assert fault in found


@pytest.mark.parametrize(
    ("faction", "model"),
    [
        (SCOUTS, man("Scout", "Boltgun + Hellfire bolts + Telescopic sight + Red-dot laser sight + Weapon reload")),
        (SCOUTS, man("Scout", "Boltgun", "Shotgun", "Bolt pistol", "Krak grenades + Weapon reload")),
        (CHAOS, man("Chaos Gunner", "Mark of Nurgle", "Blight grenades", "Autocannon", "Flamer")),
        (KNIGHTS, man("Grey Knight Gunner", STAVE, "Storm bolter + Psybolts")),
        ("skitarii", man("Skitarii Ranger", "Frag grenades")),
    ],
)
def test_a_well_armed_fighter_is_legal(faction, model):
    assert joining(faction, model) == []


def test_space_wolves_have_special_weapons_and_no_novitiates():
    assert joining(SCOUTS, man("Scout Gunner", "Flamer"), sub_faction="space wolves") == []
    assert joining(SCOUTS, man("Novitiate Scout"), sub_faction="Salamanders") == []
    assert joining(SCOUTS, man("Novitiate Scout"), sub_faction="Space Wolves") == [
        "Novitiate Scout: Space Wolves cannot recruit a Novitiate Scout."
    ]


def test_skills_come_from_the_sub_factions_tables():
    sneak = man("Boy", skills=["Sneak Up"])
    assert joining("orks", sneak, sub_faction="Blood Axes") == []
    assert len(joining("orks", sneak, sub_faction="Goffs")) == 1


@pytest.mark.parametrize(
    ("faction", "model", "kit"),
    [
        (GUARD, man("Guardsman", "Carapace armour"), ["combat-blade", "carapace-armour"]),
        ("orks", man("Boy", "Shank"), ["shank", "squig-hide-armour", "shank"]),
        (KNIGHTS, man("Grey Knight Gunner", "Psycannon"), ["power-armour", "psycannon"]),
        (KNIGHTS, man("Grey Knight", "Storm bolter + Psybolts"), ["power-armour", "storm-bolter"]),
        (SCOUTS, man("Scout", without=["Scout Armour"]), ["combat-blade"]),
    ],
)
def test_what_is_bought_joins_or_replaces_the_standard_kit(faction, model, kit):
    mustered, known = team(faction, [model])
    assert [item.id for item in cards_of(known, mustered.models)[0].kit] == kit


def test_open_play_asks_only_for_a_fighter_and_in_a_rescue_for_a_captive_too():
    lone, open_play = [man("Terminator", "Heavy bolter")], {"open-play": "on"}
    assert faults(SCOUTS, lone, switches=open_play) == faults(SCOUTS, lone, "rescue", 1, open_play) == []
    assert faults(SCOUTS, lone, "rescue", 0, open_play)
    assert faults(ELDAR, [man("Heavy Weapon Platform", "Starcannon")], switches=open_play)


def test_weapons_may_be_doubled_but_equipment_may_not():
    assert joining(SCOUTS, man("Scout", "Bolt pistol", "Bolt pistol", "Camo gear")) == []
    assert joining(SCOUTS, man("Scout", "Camo gear", "Camo gear", name="Odd")) == ["Odd: it has Camo gear twice."]


@pytest.mark.parametrize(
    ("faction", "model"),
    [
        (SCOUTS, man("Scout Gunner", "Heavy bolter")),
        ("necrons", man("Warrior", "Gauss flayer")),
        (CHAOS, man("Chaos Gunner", "Mark of Tzeentch", "Bolt pistol + Inferno bolts")),
        ("orks", man("Boy", "'Eavy armour")),
        (KNIGHTS, man("Grey Knight Gunner", "Incinerator")),
        (SCOUTS, man("Scout", skills=["Dodge", "Marksman"])),
    ],
)
def test_the_same_purchase_is_legal_where_the_rule_is_kept(faction, model):
    assert joining(faction, model) == []
