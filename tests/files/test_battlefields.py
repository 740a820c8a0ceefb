import pytest

from wargame.editions import editions
from wargame.files.battlefields import TableDraft, battlefields_folder, saved_tables
from wargame.files.library import library
from wargame.table.battlefield import Battlefield
from wargame.worlds.fitting import changed
from wargame.worlds.stamps import wild_stamps

BY_HAND = '# My notes\nformat = "wargame-battlefield"\nversion = 1\nname = "Yard"\nsize = [30, 22]\n'


def saved(table, edition="kill-team"):
    draft = TableDraft(edition, table)
    draft.save()
    assert not draft.unsaved
    return draft


@pytest.fixture
def by_hand(home):
    home.mkdir()
    (home / "yard.toml").write_text(BY_HAND)
    return home / "yard.toml"


@pytest.mark.parametrize("edition", [each.id for each in editions()])
def test_a_table_is_read_back_as_it_was_and_takes_no_installed_id(edition):
    tables = [table for _, table in library(edition).battlefields.items()]
    wilds = [stamp.group[0] for stamp in wild_stamps(each for _, each in library(edition).generators.items())]
    tables.append(changed(tables[0], name="Wild", terrain=wilds, storm={}))
    for table in tables:
        key = saved(table, edition).path.stem
        assert library(edition).battlefields.homebrew[key] == table
    assert library(edition).troubles() == []
    assert len(library(edition).battlefields.homebrew) == len(tables)


@pytest.mark.parametrize("name", ['<b>Ørk & "Söns"</b>', "../../up", "???", "a\\b = 'c'"])
def test_a_name_stays_text_and_the_file_stays_in_the_folder(name):
    path = saved(Battlefield(name=name, size=(30, 22))).path
    assert (path.parent, library().battlefields[path.stem].name) == (battlefields_folder(), name)


def test_a_new_tables_file_follows_its_name():
    draft = saved(Battlefield(name="First", size=(30, 22)))
    draft.change(changed(draft.table, name="Second"))
    assert [path.name for path in battlefields_folder().glob("*.toml")] == ["second.toml"]


def test_a_hand_written_file_is_kept_before_it_is_first_saved_over(by_hand):
    draft = TableDraft.open(by_hand)
    for name in ("Dock", "Quay"):
        draft.change(changed(draft.table, name=name))
    assert [path.read_text() for path in battlefields_folder().glob("_old/*.toml")] == [BY_HAND]
    assert library("shadow-war").battlefields["yard"].name == "Quay"


def test_an_edit_made_meanwhile_and_a_deleted_table_are_kept():
    draft = saved(Battlefield(name="Yard", size=(30, 22)))
    draft.path.write_text(BY_HAND)
    draft.change(changed(draft.table, soil="ash"))
    last = draft.path.read_text()
    draft.delete()
    assert {path.read_text() for path in battlefields_folder().glob("_old/*.toml")} == {BY_HAND, last}
    assert saved_tables("kill-team") == []


def test_a_file_is_left_alone_if_its_copy_cannot_be_kept(by_hand):
    battlefields_folder().write_text("in the way")
    draft = TableDraft.open(by_hand)
    draft.change(changed(draft.table, soil="ash"))
    assert "battlefields" in draft.unsaved
    assert (by_hand.read_text(), draft.table.soil) == (BY_HAND, "ash")


def test_a_broken_file_is_listed_with_its_fault(by_hand):
    by_hand.write_text(BY_HAND.replace("30", "3"))
    ((path, fault),) = saved_tables("kill-team")
    assert path == by_hand and "size[1]" in fault
