import ast
from pathlib import Path

import pytest

from wargame.ai import choose, whim
from wargame.editions import editions, part
from wargame.engine.battle import Battle
from wargame.engine.events import Rolled
from wargame.files.glossary import Glossary, Term, controls, described, search, written
from wargame.files.keys import Command
from wargame.files.library import library
from wargame.files.settings import Settings
from wargame.files.setups import Choices

EDITIONS = [edition.id for edition in editions()]
TEAMS = {
    "kill-team": ("grey-knights", "tau-empire"),
    "shadow-war": ("space-marine-scouts", "grey-knights"),
    "40k-third": ("space-marines-500", "orks-500"),
}


def named(glossary, text):
    return [(text[start:end], term.name) for start, end, term in glossary.in_text(text)]


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_roll_and_modifier_of_a_battle_has_an_entry(edition):
    battle = Battle(Choices(edition, teams=TEAMS[edition], players=("recruit", "recruit")).rules(seed=1), 1)
    while battle.pending and battle.state.round < 3:
        battle.answer(choose(battle.view(battle.pending.player), whim(battle)).answer)
    glossary = Glossary.of_battle(battle.rules)
    rolls = [event for event in battle.view(None).events() if isinstance(event, Rolled)]
    reasons = {reason for roll in rolls for reason in roll.reasons}
    assert len({glossary.of_roll(roll) for roll in rolls}) >= 5
    assert len(reasons) >= 8
    assert {roll.label for roll in rolls if not glossary.of_roll(roll)} == set()
    assert {reason for reason in reasons if not glossary.in_text(reason)} == set()


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_badge_with_a_fixed_label_has_an_entry(edition):
    source = ast.parse(Path(part(edition, "display").__file__).read_text("utf-8"))
    calls = [
        each for each in ast.walk(source) if isinstance(each, ast.Call) and getattr(each.func, "id", "") == "Badge"
    ]
    labels = {call.args[1].value for call in calls if isinstance(call.args[1], ast.Constant)}
    glossary = Glossary(written(edition))
    assert len(labels) > 15
    assert {label for label in labels if not ((term := glossary.named(label)) and term.badge)} == set()


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_rule_and_mission_of_the_installed_data_is_described(edition):
    shelves = library(edition)
    entries = {(term.name, term.text) for term in described(shelves)}
    rules = [rule for _, faction in shelves.factions.items() for rule in faction.rules.values()]
    missions = [mission for _, mission in shelves.missions.items()]
    assert {(each.name, each.text) for each in (*rules, *missions) if each.text} <= entries


def test_tactics_skills_and_weapon_rules_are_told_apart():
    terms = {term.name: term for edition in EDITIONS[:2] for term in described(library(edition))}
    assert (terms["Fury of Khorne"].topic, terms["Fury of Khorne"].note) == ("Tactics", "2 CP · Heretics")
    assert (terms["Feint"].topic, terms["Disarm"].note) == ("Skills", "Combat")
    assert terms["Overheats"].topic == "Weapon rules"


def test_the_longest_name_is_found_whatever_its_number_and_case():
    glossary = Glossary(written("kill-team"))
    assert named(glossary, "BS 3+, −1 long range, +2 Flesh Wounds") == [
        ("BS 3+", "Hit roll"),
        ("long range", "Long range"),
        ("Flesh Wounds", "Flesh wound"),
    ]
    assert named(glossary, "Unshaken discharges") == []


def test_a_rule_inside_a_models_name_is_not_linked():
    glossary = Glossary(written("kill-team"), others=["Old Overwatch (#1)", "[*"])
    assert named(glossary, "Old Overwatch (#1) fires Overwatch at [*") == [("Overwatch", "Overwatch")]


@pytest.mark.parametrize(
    ("edition", "label", "reasons", "entry"),
    [
        ("kill-team", "Hold on 7 or less", (), "Broken team"),
        ("kill-team", "Footing 2+", (), "Falling"),
        ("kill-team", "Orks", (), "Roll-off"),
        ("shadow-war", "Grub", ("A 2", "two weapons +1"), "Attack dice"),
        ("shadow-war", "Nerve max 7", ("its own Leadership",), "Broken"),
        ("40k-third", "Assault cannon: to hit 3+", ("BS 4",), "To hit"),
        ("40k-third", "Regroup in cover: 8 or less", (), "Regroup"),
    ],
)
def test_a_roll_is_known_by_its_label_or_its_first_reason(edition, label, reasons, entry):
    assert Glossary(written(edition), ["Orks"]).of_roll(Rolled(label, (1,), (False,), reasons)).name == entry


def test_a_search_needs_every_word_and_puts_names_first():
    terms = [
        Term("Cover", "Take a re-roll."),
        Term("Free re-roll", "Again."),
        Term("Re-roll", "Once."),
        Term("Roll", ""),
    ]
    assert [term.name for term in search(terms, " RE ROLL")] == ["Re-roll", "Free re-roll", "Cover"]
    assert search(terms, "(*") == []


def test_every_command_is_listed_under_the_players_own_key():
    listed = {term.note.lower(): term.name for term in controls(Settings().binding(Command.RULER, "M")) if term.note}
    assert set(listed) == set(Command)
    assert (listed["ruler"], listed["hint"]) == ("M", "H")
