import pytest

from wargame.editions.kill_team.armies import Team
from wargame.editions.kill_team.battle_forged import breaches
from wargame.errors import DataError
from wargame.files.library import library
from wargame.files.setups import Choices

GRENADES = ["bolt-pistol", "frag-grenade", "krak-grenade"]
LEADER = {"model": "Tactical Sergeant", "specialism": "Leader"}
MARINE = {"model": "Tactical Marine"}


def gunner(weapon):
    return {"model": "Tactical Marine Gunner", "wargear": [weapon, *GRENADES]}


def team(*models):
    return Team(name="Test", faction="adeptus-astartes", models=models)


def faults(*models):
    return breaches(team(*models), library().factions["adeptus-astartes"])


@pytest.mark.parametrize("key", library().factions.ids())
def test_each_faction_has_a_legal_team_of_95_to_100_points_with_specialists(key):
    faction, ready = library().factions[key], library().team(key)
    assert breaches(ready, faction) == []
    assert 95 <= ready.force(faction) <= 100
    assert sum(member.specialism is not None for member in ready.models) == 4


@pytest.mark.parametrize(
    ("models", "says"),
    [
        ([LEADER, MARINE], "needs 3 to 20"),
        ([MARINE] * 3, "needs one Leader"),
        ([LEADER, *[MARINE] * 8], "109 points"),
        ([LEADER, MARINE, {"model": "Tactical Sergeant"}], "2 of Tactical Sergeant"),
        ([LEADER, *[MARINE | {"specialism": "Sniper"}] * 2], "2 Sniper specialists"),
        (
            [LEADER, *(MARINE | {"specialism": s} for s in ("Sniper", "Comms", "Veteran", "Demolitions"))],
            "4 specialists",
        ),
        ([LEADER, MARINE, MARINE | {"specialism": "Heavy"}], "cannot be a Heavy"),
        ([LEADER, MARINE, MARINE | {"wargear": ["flamer", *GRENADES]}], "No options"),
        ([LEADER, gunner("flamer"), gunner("meltagun")], "Only 1 may take"),
        ([LEADER | {"abilities": ["bold", "mentor"]}, MARINE, MARINE], "Mentor at Level 3"),
        ([LEADER | {"abilities": ["paragon"]}, MARINE, MARINE], "Paragon at Level 2"),
    ],
)
def test_each_breach_is_named(models, says):
    (fault,) = faults(*models)
    assert says in fault


def test_levels_cost_four_points_each_and_the_fourth_takes_any_ability():
    models = [LEADER | {"abilities": ["bold", "tyrant", "mentor"]}, gunner("flamer"), gunner("heavy-bolter")]
    assert faults(*models) == []
    assert team(*models).force(library().factions["adeptus-astartes"]) == 13 + 12 + 16 + 16


def test_an_illegal_team_plays_only_in_open_play_and_the_ambushed_may_have_120_points(tmp_path):
    path = tmp_path / "big.toml"
    models = ", ".join(
        ['{ model = "Tactical Sergeant", specialism = "Leader" }', *['{ model = "Tactical Marine" }'] * 8]
    )
    path.write_text(
        f'format = "wargame-team"\nversion = 1\nname = "Big"\nfaction = "adeptus-astartes"\nmodels = [{models}]'
    )
    with pytest.raises(DataError, match=r"(?s)big\.toml.*109 points.*--open-play"):
        Choices(mission="ambush", teams=[str(path)]).rules()
    for choices in (
        Choices(mission="ambush", teams=["orks", str(path)]),
        Choices(mission="covert-war", teams=["orks", str(path)]),
        Choices(teams=["orks", str(path)], switches={"open-play": "on"}),
    ):
        assert choices.rules().forces[1] == 109


def test_one_icon_a_team_and_only_that_of_the_bearers_mark():
    def bearer(icon, mark):
        return {"model": "Chaos Space Marine", "mark": mark, "wargear": ["boltgun", *GRENADES, icon]}

    def found(*models):
        champion = {"model": "Aspiring Champion", "specialism": "Leader"}
        return " ".join(
            breaches(team(champion, {"model": "Chaos Cultist"}, *models), library().factions["heretic-astartes"])
        )

    assert not found(bearer("icon-of-wrath", "Khorne"))
    assert "No options" in found(bearer("icon-of-wrath", "Nurgle"))
    assert "Only 1" in found(bearer("icon-of-wrath", "Khorne"), bearer("icon-of-vengeance", None))


def kinds(*names):
    return [{"model": name} for name in names]


def specialists(*names):
    return [MARINE | {"specialism": name} for name in names]


def genestealer(extra):
    return {"model": "Genestealer", "wargear": ["rending-claws", extra]}


GROT_BOSS, SHASUI = {"model": "Gretchin", "specialism": "Leader"}, {"model": "Shas'ui", "specialism": "Leader"}
SERGEANT, BROOD = {"model": "Sergeant", "specialism": "Leader"}, {"model": "Genestealer", "specialism": "Leader"}
RADIO = {"model": "Guardsman", "specialism": "Comms"}
SM, GUARD, TAU = "adeptus-astartes", "astra-militarum", "tau-empire"
HUNDRED = [LEADER, *[MARINE] * 6, gunner("grav-gun")]


@pytest.mark.parametrize(
    ("faction", "legal", "illegal", "says"),
    [
        (SM, [LEADER, MARINE, MARINE], [LEADER, MARINE], "It has 2 models"),
        ("orks", [GROT_BOSS, *kinds("Gretchin") * 19], [GROT_BOSS, *kinds("Gretchin") * 20], "It has 21 models"),
        (SM, HUNDRED, [*HUNDRED[:-1], gunner("flamer")], "It costs 101 points"),
        (
            SM,
            [LEADER, MARINE, {"model": "Scout Sergeant"}],
            [LEADER, MARINE, LEADER | {"model": "Scout Sergeant"}],
            "one Leader, and has 2",
        ),
        (
            SM,
            [LEADER, *specialists("Sniper", "Comms", "Veteran")],
            [LEADER, *specialists("Sniper", "Comms", "Veteran", "Demolitions")],
            "4 specialists",
        ),
        (SM, [LEADER, *specialists("Sniper", "Comms")], [LEADER, *specialists("Comms", "Comms")], "2 Comms"),
        (SM, [LEADER, *kinds("Scout Gunner") * 2], [LEADER, *kinds("Scout Gunner") * 3], "3 of Scout Gunner"),
        (
            SM,
            [LEADER, gunner("flamer"), gunner("heavy-bolter")],
            [LEADER, gunner("missile-launcher"), gunner("heavy-bolter")],
            "Only 1 may take Missile launcher or Heavy bolter",
        ),
        (
            "tyranids",
            [BROOD, genestealer("acid-maw"), genestealer("flesh-hooks")],
            [BROOD, genestealer("acid-maw"), genestealer("acid-maw")],
            "Only 1 may take Acid maw",
        ),
        (
            GUARD,
            [SERGEANT, *kinds("Guardsman"), RADIO | {"wargear": ["lasgun", "frag-grenade", "vox-caster"]}],
            [SERGEANT, *kinds("Guardsman"), RADIO],
            "Comms specialist without its vox-caster",
        ),
        (
            TAU,
            [SHASUI, *kinds("Pathfinder", "MB3 Recon Drone")],
            [SHASUI, *kinds("Shas'la", "MB3 Recon Drone")],
            "needs a Pathfinder in the team",
        ),
        (
            TAU,
            [SHASUI, *kinds("Shas'la", "DS8 Tactical Support Turret")],
            [SHASUI, *kinds("Pathfinder", "DS8 Tactical Support Turret")],
            "needs a Shas'la to accompany",
        ),
    ],
)
def test_each_rule_at_its_edge(faction, legal, illegal, says):
    known = library().factions[faction]
    assert breaches(team(*legal), known) == []
    (fault,) = breaches(team(*illegal), known)
    assert says in fault
