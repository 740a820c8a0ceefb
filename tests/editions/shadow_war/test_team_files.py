import sys
import tomllib

import pytest

from tests.test_docs import examples
from wargame.cli import main
from wargame.editions.shadow_war.cards import cards_of
from wargame.editions.shadow_war.effects import Rule
from wargame.engine.battle import Battle
from wargame.errors import DataError
from wargame.files.library import library
from wargame.files.setups import Choices

SHELVES = library("shadow-war")
TEAM, MISSION, RULES = examples("reference/shadow-war-data.md", "toml")


@pytest.fixture
def saved(tmp_path):
    def saved(text, name="mine.toml", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return str(tmp_path / name)

    return saved


@pytest.fixture
def refusal(monkeypatch, capsys):
    def refusal(*arguments):
        monkeypatch.setattr(sys, "argv", ["wargame", "sim", "-e", "shadow-war", *arguments, "--games", "1"])
        with pytest.raises(SystemExit) as stop:
            main()
        assert stop.value.code
        return capsys.readouterr().err

    return refusal


def read(path):
    team = SHELVES.team(path)
    faction = SHELVES.faction_of(team)
    return SHELVES.edition.muster(team, faction).points, [card.kit for card in cards_of(faction, team.models)]


def test_the_example_team_starts_the_example_mission(saved):
    team = saved(TEAM)
    rules = Choices("shadow-war", mission=saved(MISSION, "mission.toml"), teams=[team, "orks"]).rules()
    assert (rules.mission.depth, rules.mission.monsters) == (16, True)
    assert Battle(rules, 1).pending
    assert read(team)[0] == (200 + 25 + 25 + 20) + (110 + 40 + 20 + 25) + (100 + 40 + 20 + 5)


def test_the_example_rules_are_well_formed():
    grudge, dazzling = map(Rule.model_validate, tomllib.loads(RULES)["rules"].values())
    assert grudge.effects[0].within == 3
    assert set(dazzling.grants) <= set(SHELVES.factions["harlequins"].rules)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Bolt pistol + Hellfire bolts", "BOLT-PISTOL+hellfire_bolts "),
        ("Scout Gunner", "scout-gunner"),
        ("Space Wolves", "space-wolves"),
        ("space-marine-scouts", "Space Marine Scouts"),
        ("sub_faction", "Sub-Faction"),
        ("True Grit", "truegrit"),
        ('edition = "shadow-war"', ""),
        ("\n", "\r\n"),
    ],
)
def test_spelling_changes_nothing(saved, old, new):
    assert old in TEAM
    other = saved(TEAM.replace(old, new), "other.toml", "utf-8-sig")
    assert read(other) == read(saved(TEAM))
    assert Choices("shadow-war", teams=[other, "orks"]).rules()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Scout Gunner", "Scout Guner", 'models[2]: Unknown Space Marine Scouts fighter "Scout Guner". Did you mean'),
        ("Chainsword", "Chainsaw", 'models[1]: Unknown Space Marine Scouts wargear "chainsaw". Did you mean'),
        ("True Grit", "True Git", 'models[2]: Unknown skill "true-git". Did you mean'),
        ("True Grit", "Leader", 'Unknown skill "leader"'),
        ("Space Wolves", "Ultramarines", 'sub-faction "Ultramarines"'),
        ("space-marine-scouts", "squats", 'Unknown faction "squats"'),
        ("space-marine-scouts", "necrons", "Unknown Necrons sub-faction"),
        ('faction = "space-marine-scouts"', "", "faction: Field required"),
        ('"shadow-war"', '"kill-team"', 'for the edition "kill-team"'),
        ("skills =", "skils =", 'Unknown key "skils". Did you mean "skills"?'),
        ('model = "Scout", ', "", "models[3].model: Field required"),
        ('["True Grit"]', '"True Grit"', "models[2].skills"),
        ("Flamer + Weapon reload", 'Flamer", "Weapon reload', 'write "weapon + weapon-reload"'),
        ("Flamer + Weapon reload", "Flamer + Camo gear", "Camo gear cannot be fitted to Flamer"),
        ('"Camo gear"', '"Camo gear + Weapon reload"', "Weapon reload cannot be fitted to Camo gear"),
        ("Flamer + Weapon reload", "Flamer +", "a name is missing"),
        ('skills = ["True Grit"]', 'without = ["Boltgun"]', '"boltgun" is not in its standard kit: combat-blade, '),
        ("Chainsword", "Heavy bolter", "Haldor: Heavy bolter is not in its lists."),
        ("Space Wolves", "Salamanders", "Ulf: Flamer is only for Space Wolves."),
        ("},\n]", "},", "the TOML cannot be read"),
    ],
)
def test_a_bad_team_file_is_refused_with_its_name_and_the_cause(saved, refusal, old, new, cause):
    assert old in TEAM
    said = refusal("--teams", saved(TEAM.replace(old, new)), "orks")
    assert "mine.toml" in said
    assert cause in said


def test_an_illegal_team_gets_every_reason_and_may_play_in_open_play(saved, refusal):
    path = saved(TEAM.replace("Scout Sergeant", "Scout Gunner"))
    said = refusal("--teams", path, "orks")
    assert all(words in said for words in ("0 leaders", "Chainsword is not in its lists", "--open-play"))
    assert Choices("shadow-war", teams=[path, "orks"], switches={"open-play": "on"}).rules()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [('"fight"', '"brawl"', "plot: "), ("16", "30", "depth: "), ("monsters", "monster", 'Did you mean "monsters"')],
)
def test_a_bad_mission_file_is_refused_with_its_name_and_the_cause(saved, refusal, old, new, cause):
    said = refusal("--mission", saved(MISSION.replace(old, new)))
    assert "mine.toml" in said
    assert cause in said


def test_three_teams_are_refused(refusal):
    assert "for 2 players" in refusal("--teams", "orks", "orks", "necrons")


@pytest.mark.parametrize(
    ("fighter", "offer", "cause"),
    [
        ({"wargear": ["spork"]}, {}, 'wargear "spork"'),
        ({"abilities": ["luck"]}, {}, 'rule "luck"'),
        ({"lists": ["Relics"]}, {}, 'list "Relics"'),
        ({"barred_to": ["Freebooterz"]}, {}, 'sub-faction "Freebooterz"'),
        ({}, {"only": ["boss nob"]}, 'must be written "Boss Nob"'),
        ({}, {"sub_faction": "Gofs"}, 'sub-faction "Gofs"'),
    ],
)
def test_every_name_in_a_faction_must_stand_for_something(fighter, offer, cause):
    data = SHELVES.factions["orks"].plain()
    data["fighters"][0] |= fighter
    data["lists"]["Pistols"][0] |= offer
    with pytest.raises(DataError, match=cause):
        SHELVES.edition.faction(data, {})
