from functools import partial

import pytest

from tests.foreign import KILL_TEAM, ability, imported, model, pick, profile, unit
from wargame.editions.kill_team.armies import Force
from wargame.editions.kill_team.cards import cards_of

BODY = "M|WS|BS|S|T|W|A|Ld|Sv|Max"
WEAPON = "Range|Type|S|AP|D|Abilities"


@pytest.fixture
def bring(tmp_path):
    return partial(imported, tmp_path, KILL_TEAM)


def cards(found):
    return cards_of(Force(faction=found.faction, team=found.team))


def marine(name, *more, **extras):
    return model(name, "Frag and krak grenades", "Bolt pistol", *more, **extras)


def test_each_model_of_a_fire_team_keeps_its_own_weapon_and_name(bring):
    gunner = marine("Tactical Marine Gunner", pick("Flamer", pts=3), pts=13, called="Orso")
    found = bring("Adeptus Astartes", unit("Tactical Fire Team", gunner, marine("Tactical Marine", "Boltgun", pts=12)))
    assert [(each.name, each.wargear[-1], each.points) for each in cards(found)] == [
        ("Orso", "flamer", 16),
        ("Tactical Marine", "boltgun", 12),
    ]
    assert found.record.guests == found.record.not_automated == ()


@pytest.mark.parametrize("chosen", [("Level 3: Tyrant", "Level 1: Resourceful", "Level 2: Bold"), ("Tyrant", "Bold")])
def test_a_specialist_keeps_its_level_in_either_form(bring, chosen):
    found = bring("Adeptus Astartes", marine("Tactical Sergeant", "Boltgun", pick("Leader", *chosen), pts=13))
    (member,) = found.team.models
    assert (member.specialism, member.abilities, found.points, found.record.points) == (
        "Leader",
        ("bold", "tyrant"),
        21,
        13,
    )


def test_two_specialists_of_a_kind_are_our_problem_although_the_file_allows_them(bring):
    snipers = [marine("Tactical Marine", "Boltgun", pick("Sniper", "Level 1: Marksman")) for _ in range(2)]
    (problem,) = bring("Adeptus Astartes", marine("Tactical Sergeant", "Boltgun", "Leader"), *snipers).problems
    assert "2 Sniper specialists" in problem


def test_marks_and_longer_names_are_ours_and_a_sub_faction_is_listed(bring):
    champion = model("Chaos Cultist Champion", "Autogun", "Khorne", "Night Hounds")
    found = bring(
        "Heretic Astartes", champion, model("Chaos Cultist", "*No Mark*", "Ash Sons"), rules=["Dread (Ash Sons)"]
    )
    assert [(each.model, each.mark) for each in found.team.models] == [
        ("Cultist Champion", "KHORNE"),
        ("Chaos Cultist", None),
    ]
    assert (found.record.guests, found.record.not_automated) == ((), ("Dread (Ash Sons)", "Night Hounds"))


def test_a_guest_weapon_on_our_model_has_the_files_figures_and_is_no_breach(bring):
    text = "This weapon automatically hits its target. Its victims glow."
    gun = pick("Ember gun", profile("Ember gun", WEAPON, '9"', "Assault D6", 5, -1, 2, text), pts=4)
    found = bring("Adeptus Astartes", marine("Tactical Sergeant", gun, "Leader", pts=13), model("Tactical Marine", n=2))
    sergeant = cards(found)[0]
    arms = next(each for each in sergeant.guns if each.label == "Ember gun")
    assert arms.summary == '9" Assault D6, S 5, AP -1, D 2. Needs no hit roll. Not automated: Its victims glow.'
    assert (sergeant.points, "boltgun" in sergeant.wargear, found.problems) == (17, False, [])
    assert found.record.guests == found.record.not_automated == ("Ember gun",)


def test_a_whole_guest_faction_keeps_its_profiles_and_borrows_the_rules_that_we_know(bring):
    body = profile("Void Knight", BODY, '7"', "2+", "-", 5, 5, 3, "D3", 9, "2+", "1")
    known = [ability("Transhuman Physiology"), ability("Void Ward", "This model has a 4+ invulnerable save.")]
    calling = pick("Duelling", pick("Level 1: Riposte", ability("Riposte")), pick("Level 2: Poise", pts=10))
    found = bring("Void Knights", model("Void Knight", body, *known, calling, pts=40, tags=["Fly"], notes="Paint me"))
    (knight,) = cards(found)
    assert (found.team.faction, knight.points, "FLY" in knight.keywords) == ("void-knights", 50, True)
    assert list(knight.profile.model_dump().values()) == [7, 2, 7, 5, 5, 3, 2, 9, 2]
    assert [sourced.effect.set for sourced in knight.own["invulnerable"]] == [4]
    assert "transhuman-physiology" in knight.abilities
    assert found.record.not_automated == ("Duelling specialist, Level 2", "Riposte", "Poise")
    assert found.record.notes == (
        "Your note on Void Knight: Paint me",
        'Void Knight: its A is "D3" in the file, and is played as 2.',
    )


def test_a_command_roster_stays_one_and_what_is_no_model_is_listed(bring):
    style = pick("List Configuration", "Matched Play: Command Roster")
    found = bring("Orks", style, pick("Resources", pick("Territory", n=8), pts=2), model("Ork Boy", n=20, pts=120))
    assert (found.team.command_roster, found.models, found.points, found.record.points) == (True, 20, 120, 122)
    assert found.record.not_automated == ("Resources: Territory 8",)
    assert found.record.notes == ("Resources costs 2 in the file, and nothing here.",)


def test_a_turret_under_its_warrior_is_a_model_that_goes_with_him(bring):
    turret = model("DS8 Tactical Support Turret", pick("Missile pod", pts=7))
    found = bring("T’au Empire", model("Fire Warrior Breacher Shas’la", "Pulse blaster", turret, pts=8))
    assert [each.model for each in found.team.models] == ["Breacher Shas'la", "Breacher DS8 Tactical Support Turret"]
