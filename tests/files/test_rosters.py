"""Rosters on disk: their text, their files, drafts, rolled names and exports."""

import tomllib
from html.parser import HTMLParser
from random import Random

import pytest

from tests.test_docs import examples
from wargame.editions import editions
from wargame.editions.filling import filled
from wargame.errors import DataError
from wargame.files.drafts import Draft, adopt, saved_rosters
from wargame.files.exports import export, roster_as_html, roster_as_text
from wargame.files.filing import file_stem, put_away
from wargame.files.library import library
from wargame.files.name_lists import style_of, styles, with_all_named
from wargame.files.rosters import roster_text, save_roster
from wargame.files.setups import Choices

ODD = '<b>Ørk & "Söns"</b>'
EDITIONS = [edition.id for edition in editions()]
MOB = 'format = "wargame-team"\nversion = 1\nname = "Mob"  # mine\nfaction = "orks"\nmodels = [{ model = "Ork Boy" }]\n'


def put(folder, name, text):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(text, "utf-8")
    return folder / name


def example(edition, tmp_path):
    page = "third-edition" if edition == "40k-third" else edition
    return put(tmp_path, "example.toml", examples(f"reference/{page}-data.md", "toml")[0])


def rename(draft, name):
    draft.change(draft.team.model_copy(update={"name": name}))


@pytest.mark.parametrize("edition", EDITIONS)
def test_the_manuals_example_is_legal_and_takes_the_field(edition, tmp_path):
    path = example(edition, tmp_path)
    team = Choices(edition, teams=[str(path)]).rules(seed=1).setup.sides[0].team
    assert team.name == tomllib.loads(path.read_text("utf-8"))["name"]
    draft = Draft.open(edition, path)
    assert draft.shop.review(draft.team) == []


def test_a_teams_colours_are_on_its_figures_and_not_on_its_factions_other_teams(tmp_path):
    rules = Choices(teams=[str(example("kill-team", tmp_path)), "adeptus-astartes"]).rules(seed=1)
    colours = {model.side: rules.figure(model).colours for model in rules.first_state().models}
    assert colours == {0: ("#1f5631", "#d9c9a0", "#1f5631"), 1: library().factions["adeptus-astartes"].colours}


def test_a_model_takes_one_line_and_awkward_values_read_back():
    team = library().team("orks").plain()
    assert len(roster_text("kill-team", team).splitlines()) == 7 + len(team["models"])
    wide = {"text": "\\ \x7f\n" * 40, "a key": [{"rows": [{"n": 1.5}], "table": {}}]}
    data = {"name": ODD, "guests": {"rules": {"ø.x": wide}, "empty": []}, "models": [{"name": "'"}]}
    assert tomllib.loads(roster_text("e", data)) == {"format": "wargame-team", "version": 1, "edition": "e"} | data


@pytest.mark.parametrize(
    ("name", "stem"),
    [(ODD, "b-ørk-söns-b"), ("../..", "roster"), ("NUL", "nul-roster"), ("a:b?", "a-b"), ("戦" * 80, "戦" * 48)],
)
def test_a_files_name_is_safe_everywhere(name, stem):
    assert file_stem(name) == stem


def test_a_roster_never_takes_anothers_file_and_a_deleted_one_is_kept(home):
    data = library().team("orks").plain() | {"name": "Mob"}
    first, second = save_roster("kill-team", data), save_roster("kill-team", data | {"name": "MOB"})
    assert (first.name, second.name) == ("mob.toml", "mob-2.toml")
    text = first.read_bytes()
    put_away(first)
    assert [each.name for each in saved_rosters("kill-team")] == ["MOB"]
    assert (home / "rosters/_old/mob.toml").read_bytes() == text


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_draft_is_on_disk_after_each_change_even_with_no_models(edition, home):
    draft = Draft.blank(edition, "orks")
    assert not home.exists()
    rename(draft, "Da Lot")
    draft.change(draft.shop.recruits(draft.team)[0].options[0].more)
    assert len(draft.shop.rows(Draft.open(edition, home / "rosters/da-lot.toml").team)) == 1
    draft.undo()
    assert draft.shop.rows(Draft.open(edition, draft.path).team) == []
    draft.redo()
    rename(draft, "Da Uvvers")
    assert sorted(path.name for path in (home / "rosters").iterdir()) == ["da-uvvers.toml", "da-uvvers.toml.bak"]
    assert Draft.open(edition, draft.path).team == draft.team


def test_a_hand_written_file_keeps_its_name_and_is_copied_once_before_it_is_saved_over(home):
    draft = Draft.open("kill-team", put(home / "rosters", "mine.toml", MOB))
    rename(draft, "One")
    rename(draft, "Two")
    assert Draft.open("kill-team", home / "rosters/mine.toml").team.name == "Two"
    assert [path.read_text("utf-8") for path in (home / "rosters/_old").iterdir()] == [MOB]


def test_a_change_that_cannot_be_saved_is_kept_and_reported(home):
    put(home, "rosters", "a file where the folder should be")
    draft = Draft.blank("kill-team", "orks")
    rename(draft, "Mob")
    assert draft.team.name == "Mob" and "rosters" in draft.unsaved
    (home / "rosters").unlink()
    draft.save()
    assert not draft.unsaved and draft.path.exists()


def test_a_broken_roster_is_listed_with_its_fault_and_one_without_an_edition_where_it_belongs(home):
    put(home / "rosters", "good.toml", MOB)
    put(home / "rosters", "typo.toml", 'edition = "kill-team"\n' + MOB.replace("Ork Boy", "Ork Boi"))
    put(home / "rosters", "torn.toml", MOB[:46])
    good, torn, typo = saved_rosters("kill-team")
    assert (good.name, good.fault) == ("Mob", "")
    assert "cannot be read" in torn.fault and 'Did you mean "Ork Boy"' in typo.fault
    assert [each.name for each in saved_rosters("40k-third")] == ["torn.toml"]


def test_a_friends_roster_is_adopted_as_it_is_written(home, tmp_path):
    assert adopt(put(tmp_path, "gift.toml", MOB)) == "kill-team"
    with pytest.raises(DataError, match=r"(?s)bad\.toml.*Ork Boi"):
        adopt(put(tmp_path, "bad.toml", MOB.replace("Ork Boy", "Ork Boi")))
    assert [path.read_text("utf-8") for path in (home / "rosters").iterdir()] == [MOB]


GUESTS = """
[guests]
points = { zappa = 4 }
wargear.zappa = { name = "Zappa", profiles = [{ range = 18, type = "Assault 1", S = 6 }] }

[[guests.datasheets]]
name = "Mek"
keywords = ["INFANTRY"]
wargear = ["zappa"]
base = 32
height = 1.4
build = "brute"
models = [{ name = "Mek", points = 9, profile = { M = 5, WS = 3, BS = 5, S = 4, T = 4, W = 2, A = 2, Ld = 6, Sv = 6 } }]
"""


def test_guests_are_marked_and_outlast_editing_and_filling(home):
    models = '{ model = "Mek" }, { model = "Boss Nob", wargear = ["zappa", "choppa"] }, { model = "Ork Boy" }'
    path = put(home / "rosters", "mob.toml", MOB.replace('{ model = "Ork Boy" }', models) + GUESTS)
    draft = Draft.open("kill-team", path)
    guests = draft.team.guests
    assert [row.guest for row in draft.shop.rows(draft.team)] == [True, True, False]
    claw = next(each for group in draft.shop.options(draft.team, (1,)) for each in group.options if "klaw" in each.id)
    draft.change(filled(draft.shop, claw.more, Random(1)))
    again = Draft.open("kill-team", path)
    assert again.team.guests == guests and again.team.models[1].wargear == ("zappa", "power-klaw")
    assert [each.model for each in again.team.models].count("Mek") == 1
    assert "Mek [guest]: 13 points" in roster_as_text(again).replace(" (Veteran)", "")


def test_each_style_of_name_rolls_and_a_faction_that_has_none_gets_the_last():
    for style in styles().values():
        for patterns in (style.model, style.squad, style.vehicle, style.team):
            assert len({style.roll(patterns, set(), Random(seed)) for seed in range(12)}) > 3
    assert style_of("orks") is styles()["greenskin"]
    assert style_of("dark-eldar") is not style_of("eldar")
    assert style_of("clockwork-squats") is styles()["soldier"]


@pytest.mark.parametrize("edition", EDITIONS)
def test_rolled_names_are_all_different_and_spare_those_that_were_given(edition, tmp_path):
    draft = Draft.open(edition, example(edition, tmp_path))
    before = [row.given for row in draft.shop.rows(draft.team)]
    after = [row.given for row in draft.shop.rows(with_all_named(draft.shop, draft.team, Random(1)))]
    assert "" in before and all(after) and len(set(after)) == len(after)
    assert all(old in ("", new) for old, new in zip(before, after, strict=True))


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.words, self.tags = [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)

    def handle_data(self, data):
        self.words.append(data)


@pytest.mark.parametrize(
    ("edition", "weapon"),
    [
        ("kill-team", ["Sniper rifle", '36"', "Heavy 1", "4", "0", "1"]),
        ("shadow-war", ["Bolt pistol", '8/16"', "+2/0", "4", "1", "−1", "5+"]),
        ("40k-third", ["Lascannon", '48"', "Heavy 1", "9", "2"]),
    ],
)
def test_the_exports_have_a_card_for_each_row_and_names_as_they_were_typed(edition, weapon, tmp_path, home):
    draft = Draft.open(edition, example(edition, tmp_path))
    for name in ("Plain", ODD):
        tags = Page(roster_as_html(draft)).tags
        rename(draft, name)
        while row := next((row for row in draft.shop.every_row(draft.team) if row.given != name), None):
            draft.change(draft.shop.renamed(draft.team, row.place, name))
    rows = draft.shop.rows(draft.team)
    page, text = Page(export(draft, as_html=True).read_text("utf-8")), export(draft, as_html=False).read_text("utf-8")
    assert page.tags == tags and tags.count("section") >= len(rows)
    assert sum(ODD in each for each in page.words) >= len(rows) + 2
    assert "|".join(weapon) in "|".join(page.words)
    assert text.startswith(f"{ODD}\n") and text.count(ODD) == 1 + len(draft.shop.every_row(draft.team))
    assert f"{draft.shop.points(draft.team)} points" in text and "Open play only" not in text


def test_an_export_says_what_is_illegal(home):
    draft = Draft.open("kill-team", put(home, "mob.toml", MOB))
    assert "- It needs one Leader, and has 0." in roster_as_text(draft)
    assert "It needs one Leader, and has 0." in Page(roster_as_html(draft)).words
