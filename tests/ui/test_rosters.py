"""Building, keeping and fielding rosters in the window."""

import pygame
import pytest

from wargame.files.drafts import Draft
from wargame.files.library import library
from wargame.files.rosters import save_roster
from wargame.ui.importing import ImportScreen
from wargame.ui.lab.screen import LabScreen
from wargame.ui.rosters.builder import BuilderScreen
from wargame.ui.rosters.shelf import RostersScreen
from wargame.ui.setup import SetupScreen

ODD = '<b>Ørk & "Söns"</b>'


@pytest.fixture(autouse=True)
def fixed_rolls(monkeypatch):
    monkeypatch.setattr("wargame.ui.rosters.workbench.fresh_seed", lambda: 7)


def click(mouse, *names):
    """Scrolls the builder's lists to each first."""
    for name in names:
        if panel := {"add": "recruits", "option": "options", "row": "rows"}.get(name.partition(":")[0]):
            for notches in [20] + [-2] * 40:
                if mouse.spot(name).rect.height > 20:
                    break
                mouse.hover(panel)
                mouse.wheel(notches)
        mouse.click(name)
    return mouse


def write(mouse, field, text):
    mouse.click(field).frame(pygame.Event(pygame.TEXTINPUT, text=text))


def press(mouse, key, mod=0):
    mouse.frame(pygame.Event(pygame.KEYDOWN, key=key, mod=mod))


def begin(mouse, edition="kill-team", faction="orks"):
    return mouse.click(f"edition:{edition}", "rosters", "new roster", f"pick:{faction}").screen


def test_a_kill_team_is_built_and_played_with_the_mouse_alone(mouse):
    builder = begin(mouse, faction="grey-knights")
    assert "It needs one Leader, and has 0." in mouse.words() and not mouse.spot("play").action
    click(mouse, "paint:Armour:Scarlet", "add:Justicar", "roll name", "add:Grey Knight", "option:specialism:Combat")
    click(mouse, "copy", "add:Grey Knight Gunner", "option:1:psycannon", "roll team name")
    assert "Legal" in mouse.words() and builder.bench.points == 19 + 18 + 18 + 19 + 2
    mouse.hover("add:Justicar")
    assert not mouse.spot("add:Justicar").action and "2 of Justicar, and may have 1" in mouse.app.canvas.tip
    built = click(mouse, "fill", "roll names").screen.draft.team
    mouse.click("play", "team:1", "pick:squad-orlan", "player:1:recruit", "start")
    battle = mouse.battle
    own = [model for model in battle.state.models if model.side == 0]
    assert [battle.rules.name(model) for model in own] == [each.name for each in built.models]
    assert {battle.rules.figure(model).colours[0] for model in own} == {"#c72b25"}
    assert "move" in mouse.play_to_the_result()


def test_a_shadow_war_team_is_built_and_fielded(mouse):
    begin(mouse, "shadow-war", "space-marine-scouts")
    click(mouse, "option:sub-faction:Space Wolves", "add:Scout Sergeant", "option:bolt-pistol")
    click(
        mouse, "option:bolt-pistol:more", "add:Scout Gunner", "option:flamer", "option:0:flamer+weapon-reload", "copy"
    )
    assert not mouse.spot("copy").action and not mouse.spot("add:Novitiate Scout").action
    team = mouse.click("play", "start").battle.rules.setup.sides[0].team
    assert team.sub_faction == "Space Wolves"
    assert [each.wargear for each in team.models] == [("bolt-pistol",) * 2, *[("flamer + weapon-reload",)] * 2]


def test_an_army_is_built_and_meets_one_of_its_size(mouse):
    begin(mouse, "40k-third", "space-marines")
    click(mouse, "lower limit", "lower limit", "add:Tactical Squad", "option:model:Space Marine:more", "option:flamer")
    click(mouse, "option:model:Veteran Sergeant", "option:part:Rhino", "row:0.-1", "option:armoury:power-fist")
    click(mouse, "row:0", "copy", "add:Leader", "fill")
    first, second = (side.team for side in mouse.click("play", "start").battle.rules.setup.sides)
    assert [each.unit for each in first.units[:3]] == ["Tactical Squad", "Tactical Squad", "Leader"]
    assert first.units[1].models[0].wargear[0] == "power-fist" and first.units[1].attached[0].unit == "Rhino"
    assert first.points == second.points == 500


@pytest.mark.parametrize("edition", ["kill-team", "shadow-war", "40k-third"])
def test_an_illegal_list_is_explained_and_played_as_open_play_with_its_odd_name_as_typed(mouse, edition):
    builder = begin(mouse, edition)
    click(mouse, next(spot.id for spot in mouse.app.canvas.hotspots if spot.id.startswith("add:")))
    write(mouse, "name", ODD)
    fault = builder.bench.faults[0].text
    assert mouse.click("export").words().count(ODD) >= 3
    assert ODD in mouse.click("close", "play").words() and fault in mouse.words()
    assert not mouse.spot("start").action
    mouse.click("open play:0", "start")
    assert mouse.battle.rules.name(mouse.battle.state.models[0]) == ODD
    assert ODD in mouse.words()


def test_the_team_is_picked_from_a_command_roster_once_the_mission_is_known(mouse):
    begin(mouse, faction="adeptus-astartes")
    click(mouse, "option:roster", "add:Tactical Sergeant", "copy", "add:Scout", "add:Reiver", "add:Intercessor")
    mouse.click("play", "mission", "pick:ambush", "swap", "start")
    assert "pick the team for Ambush" in mouse.words() and "of 120 points" in mouse.words()
    mouse.click("pick nobody", "field:0", "field:1", "field:2")
    assert "It needs one Leader, and has 2." in mouse.words()
    team = mouse.click("field:0", "field:4", "picked").battle.rules.setup.sides[1].team
    assert [each.model for each in team.models] == ["Tactical Sergeant", "Scout", "Intercessor"]


def test_a_ready_made_team_is_edited_from_the_set_up_screen_as_a_copy(mouse, home):
    setup = mouse.click("new battle", "mission", "pick:feint", "edit:1", "back").screen
    assert not (home / "rosters").exists()
    size = setup.line_ups[1].size
    assert click(mouse, "edit:1", "row:5", "remove", "back").screen is setup
    assert (setup.choices.mission, setup.line_ups[1].size) == ("feint", size - 1)
    mouse.click("rosters", "delete:gorfangs-mob-copy", "close")
    assert (home / "rosters/gorfangs-mob-copy.toml").exists()
    mouse.click("delete:gorfangs-mob-copy", "confirm delete", "back")
    assert mouse.screen is setup and setup.line_ups[1].size == size


def test_broken_files_are_reported_and_stop_nothing(mouse, home):
    good = save_roster("kill-team", library().team("orks").plain())
    (broken := good.with_name("torn.toml")).write_text("format = ")
    (home / "odd.toml").write_text('format = "wargame-mission"\nedition = "kill-team"\nname = ')
    assert "odd.toml" in mouse.click("new battle").words()
    mouse.click("team:0")
    assert not mouse.spot(f"pick:{broken}").action and "cannot be read" in mouse.words()
    assert "cannot be read" in mouse.click("dismiss", f"pick:{good}", "rosters").words()
    assert "odd.toml" not in mouse.click("back", "back").words()


def test_the_odds_lab_and_the_importer_are_reached(mouse, tmp_path):
    assert isinstance(mouse.click("rosters", "import").screen, ImportScreen)
    assert isinstance(mouse.click("cancel").screen, RostersScreen)
    setup = mouse.click("back", "new battle").screen
    mouse.frame(pygame.Event(pygame.DROPFILE, file=str(tmp_path / "missing.rosz")))
    assert isinstance(mouse.screen, ImportScreen) and "missing.rosz" in mouse.screen.refusal
    assert mouse.click("close", "cancel").screen is setup and isinstance(setup, SetupScreen)
    gift = save_roster("shadow-war", library("shadow-war").team("orks").plain(), tmp_path / "gift.toml")
    mouse.frame(pygame.Event(pygame.DROPFILE, file=str(gift)))
    assert [each.saved.name for each in mouse.screen.rosters] == [library("shadow-war").team("orks").name]
    assert isinstance(mouse.click("back", "odds lab").screen, LabScreen)


def test_keys_edit_the_text_and_are_no_hotkeys_while_it_is_typed(mouse, monkeypatch):
    clipboard = ["戦士\r\n"]
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: clipboard[-1])
    monkeypatch.setattr(pygame.scrap, "put_text", clipboard.append)
    draft = begin(mouse).draft
    write(mouse, "team name", "Da Red Lot")
    ctrl, shift = pygame.KMOD_LCTRL, pygame.KMOD_LSHIFT
    for key, mod in [(pygame.K_v, ctrl), (pygame.K_BACKSPACE, 0), (pygame.K_HOME, 0), (pygame.K_RIGHT, ctrl | shift)]:
        press(mouse, key, mod)
    for key, mod in [(pygame.K_x, ctrl), (pygame.K_DELETE, 0), (pygame.K_z, ctrl), (pygame.K_RETURN, 0)]:
        press(mouse, key, mod)
    assert (draft.team.name, clipboard[-1]) == ("Red Lot戦", "Da")
    write(mouse, "team name", "Dropped")
    press(mouse, pygame.K_ESCAPE)
    assert isinstance(mouse.screen, BuilderScreen) and draft.team.name == "Red Lot戦"
    press(mouse, pygame.K_z, ctrl)
    assert draft.team.name == "My Orks"


def test_the_mouse_selects_and_what_was_typed_outlasts_a_click_elsewhere_and_closing_the_window(mouse):
    draft = begin(mouse).draft
    write(mouse, "team name", "Big Mob")
    field, canvas = mouse.app.canvas.pixels(mouse.spot("team name").rect), mouse.app.canvas
    mouse.move((field.x + (10 + canvas.width_of("Big ", 20, True)) * canvas.scale, field.centery))
    mouse.press()
    mouse.move(field.center)
    mouse.release()
    mouse.frame(pygame.Event(pygame.TEXTINPUT, text="Lads" + "!" * 99))
    mouse.click("add:Ork Boy")
    assert draft.team.name == ("Big Lads" + "!" * 99)[:80] and len(draft.team.models) == 1
    write(mouse, "limit", "lots")
    press(mouse, pygame.K_RETURN)
    assert "not a points limit" in mouse.app.message
    write(mouse.click("close"), "name", "Zog")
    mouse.app.close()
    assert Draft.open("kill-team", draft.path).team.models[0].name == "Zog"


def test_a_long_list_scrolls_by_its_bar(mouse):
    begin(mouse, "40k-third", "space-marines")
    last = [spot.id for spot in mouse.app.canvas.hotspots if spot.id.startswith("add:")][-1]
    assert mouse.spot(last).rect.height == 0
    mouse.hover("recruits bar")
    mouse.press()
    mouse.move((mouse.at[0], 719))
    mouse.release()
    assert mouse.spot(last).rect.height > 20


def test_the_set_up_tells_each_teams_size_and_each_models_profile(mouse):
    mouse.click("new battle").hover("models:0")
    mouse.frame()
    assert "Sv\N{NO-BREAK SPACE}3+" in mouse.app.canvas.tip
    assert "Squad Orlan · 5 models, 98 points" in mouse.click("team:0").words()
