import pygame
import pytest

from wargame.files.battlefields import battlefields_folder
from wargame.files.library import library
from wargame.ui.editor import board
from wargame.ui.editor.screen import EditorScreen

NAME = '<b>Ørk & "Söns"</b>'


@pytest.fixture
def editor(mouse):
    mouse.app.show(EditorScreen(mouse.app, mouse.app.show_menu))
    mouse.frame()
    return mouse


def point(mouse, at):
    mouse.move(mouse.screen.board.camera.pixel(at))


def drag(mouse, start, end):
    point(mouse, start)
    mouse.press()
    point(mouse, end)
    mouse.release()


def place(mouse, stamp, at):
    drag(mouse.click(f"stamp:{stamp}"), at, at)


def pull(mouse, kind, to, which=0):
    drag(mouse, [each.at for each in mouse.screen.selection.handles(mouse.app.canvas) if each.kind == kind][which], to)


def write(mouse, field, text):
    mouse.click(field).frame(pygame.Event(pygame.TEXTINPUT, text=text))
    return mouse.key(pygame.K_RETURN)


def pieces(mouse):
    return mouse.screen.board.table.terrain


def at_rest(mouse):
    while mouse.screen.restless:
        mouse.screen.update(1)
    return mouse.words()


def test_a_piece_is_placed_dragged_resized_turned_copied_deleted_and_brought_back(editor):
    place(editor, "tower", (10, 10))
    drag(editor, (10, 10), (14, 8))
    assert [piece.at for piece in pieces(editor)] == [(14, 8), (15.5, 11.1)]
    corner = [each.at for each in editor.screen.selection.handles(editor.app.canvas)][2]
    pull(editor, "size", (corner[0] + 2, corner[1]), 2)
    pull(editor, "turn", (25, 8))
    tower, ladder = before = pieces(editor)
    assert (tower.at, tower.size, tower.angle, ladder.at) == ((15, 8), (8, 6), 90, (11.9, 10))
    assert len(pieces(editor.click("copy"))) == 4
    assert pieces(editor.click("delete")) == before
    assert len(pieces(editor.click("undo"))) == 4
    assert pieces(editor.click("redo")) == before == library().battlefields["my-battlefield"].terrain


def test_a_piece_is_dragged_from_the_palette_and_no_drag_repaints_the_table(editor, monkeypatch):
    editor.hover("stamp:wall")
    editor.press()
    point(editor, (10, 10))
    editor.release()
    painted, paint = [], board.scenery
    monkeypatch.setattr(board, "scenery", lambda *arguments: painted.append(1) or paint(*arguments))
    editor.press()
    for x in range(11, 16):
        point(editor, (x, 10))
    assert not painted
    editor.release()
    assert (len(painted), pieces(editor)[0].line) == (1, ((12.5, 10), (17.5, 10)))


def test_a_wall_gains_a_corner(editor):
    place(editor, "wall", (10, 10))
    pull(editor.click("handles:corners"), "side", (10, 6))
    assert pieces(editor)[0].line == ((7.5, 10), (10, 6), (12.5, 10))


def test_floors_are_added_and_raised_and_the_ladder_follows(editor):
    place(editor, "tall-ruin", (10, 10))
    ruin, ladder = pieces(editor.click("floors:more", "floor 2:more"))
    assert ([floor.height for floor in ruin.floors], ladder.top) == ([3, 6.5], 6.5)
    assert [piece.kind for piece in pieces(write(editor, "floors", "0"))] == ["ruin"]


def test_a_floor_out_of_reach_is_named_until_a_ladder_leans_on_it(editor):
    place(editor.click("edition:shadow-war"), "walkway", (24, 24))
    assert 'The walkway at 3" cannot be reached' in at_rest(editor)
    place(editor, "ladder", (24, 26))
    assert pieces(editor)[1].at == (24, 25.3)
    assert "cannot be reached" not in at_rest(editor)


def test_a_bad_value_is_refused_in_words_and_changes_nothing(editor):
    for field, text, words in (
        ("table width", "5", "size should be greater than or equal to 12"),
        ("table depth", "nan", '"nan" is not a number'),
        ("name", " ", "name should have at least 1 character"),
    ):
        assert words in write(editor, field, text).words()
    assert not editor.screen.draft.can_undo and not battlefields_folder().exists()


def test_sight_is_probed_from_the_ground_and_from_a_floor(editor):
    place(editor, "tower", (8, 11))
    place(editor, "wall", (13, 11))
    write(write(editor, "angle", "90"), "height", "2").click("probe", "floor:0")
    drag(editor, (10, 11), (10, 11))
    drag(editor, (20, 11), (24, 11))
    assert "A sees 0% of B: hidden. In the way: wall." in editor.words()
    assert "A sees 100% of B: in the open." in editor.click('level A:3" up').words()


def test_a_generated_table_is_named_found_on_the_set_up_screen_and_played(editor, monkeypatch):
    monkeypatch.setattr("wargame.ui.editor.screen.fresh_seed", iter((1, 2)).__next__)
    editor.click("start from", "pick:generator:city-ruins", "roll table")
    assert pieces(editor) == library().battlefield("city-ruins", 2).terrain
    table = write(editor, "name", NAME).click("soil:snow", "table width:more").screen.draft.table
    assert (table.name, table.soil, table.size) == (NAME, "snow", (32, 22))
    assert NAME in editor.click("play").words()
    assert editor.click("back").screen.draft.table == table
    editor.click("play", "battlefield", "pick:hab-block", "battlefield", "pick:b-ørk-söns-b", "start")
    assert editor.battle.rules.setup.battlefield == table


def test_a_table_that_could_not_be_saved_is_not_left_unawares(editor, home):
    home.mkdir(exist_ok=True)
    battlefields_folder().write_text("in the way")
    place(editor, "crate", (5, 5))
    assert "Not saved" in editor.words()
    assert "This table is not saved" in editor.click("back").words()
    battlefields_folder().unlink()
    editor.click("close", "save", "back")
    assert len(library().battlefields["my-battlefield"].terrain) == 1


def test_the_sides_take_turns_and_the_battle_is_fought_on_the_result(mouse):
    mouse.app.edition = "shadow-war"
    mouse.app.show_setup()
    mouse.frame()
    mouse.click("mission", "pick:ambush", "battlefield", "pick:(by turns)", "start")
    turns, order = mouse.screen.turns, mouse.screen.order
    at_rest(mouse)
    laid = len(turns.laid)
    place(mouse, "tank", (0.5, 2))
    assert "must be on the table" in mouse.words() and not mouse.spot("start").action
    drag(mouse, (2, 2), (2, 2))
    at_rest(mouse)
    assert [each.side for each in turns.laid[laid:]] == [0, 1]
    assert len(mouse.click("undo").screen.turns.laid) == laid
    at_rest(mouse.click("enough"))
    setup = mouse.click("start").battle.rules.setup
    assert (setup.battlefield, len(turns.laid)) == (turns.table, turns.usual)
    assert setup.switches["attacker"] == ("first", "second")[order.sides[0]]


def test_enter_keeps_a_table_that_was_about_to_be_deleted(editor):
    place(editor, "crate", (5, 5))
    path = editor.key(pygame.K_ESCAPE).click("discard").key(pygame.K_RETURN).screen.draft.path
    assert path.exists()
    editor.click("discard", "confirm delete")
    assert not path.exists()
