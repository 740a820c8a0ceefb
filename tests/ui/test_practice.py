import pygame
import pytest

from tests.refereeing import TEAMS, sandbox
from wargame.engine.events import Rolled
from wargame.engine.timeline import Timeline
from wargame.files.saves import load
from wargame.ui.practice.refereeing import RefereeScreen
from wargame.ui.practice.sandbox import SandboxScreen


def playing(mouse, name="kill-team", seed=1, **more):
    mouse.app.show_battle(sandbox(name, **more).battle(seed))
    mouse.frame()
    return mouse


def advance(mouse):
    mouse.wait().click("model:0", "option:advance")
    return mouse


def last_roll(mouse):
    return [event for event in mouse.battle.view(0).events() if isinstance(event, Rolled)][-1]


def autosaved(mouse):
    autosave = mouse.screen.session.autosave
    autosave.close()
    return load(autosave.path)


def test_without_the_switches_there_are_no_buttons(mouse):
    playing(mouse, referee="off", practice="off").wait()
    assert not any(map(mouse.spot, ("referee", "own dice", "rewind")))


@pytest.mark.parametrize(
    ("name", "dial", "told"),
    [
        ("kill-team", "shaken", "shaken"),
        ("shadow-war", "posture:1", "Posture from Standing to Pinned"),
        ("40k-third", "pinned", "pinned"),
    ],
)
def test_the_referee_moves_a_model_and_sets_its_state(mouse, name, dial, told):
    battle = playing(mouse, name).wait().battle
    start = battle.state.models[0].body.point
    mouse.click("referee")
    mouse.drag(start, (15, 11, 0))
    mouse.click(f"set:{dial}")
    assert battle.state.models[0].body.point == start
    mouse.click("apply")
    assert battle.state.models[0].body.point == pytest.approx((15, 11, 0), abs=0.01)
    assert told in mouse.words()
    assert autosaved(mouse).state == battle.state
    mouse.click("undo")
    assert battle.state.models[0].body.point == start


def test_cancelled_corrections_leave_no_trace(mouse):
    place = playing(mouse).wait().battle.place
    mouse.click("referee", "side 0:command-points:more", "cancel")
    assert (mouse.battle.place, mouse.battle.state.sides[0].counters) == (place, {})


def test_the_referee_waits_for_the_action_and_then_stops_the_computer(mouse):
    advance(playing(mouse, players=("human", "recruit"))).click("referee")
    assert "steps in once" in mouse.words()
    mouse.click("pass")
    assert isinstance(mouse.screen, RefereeScreen)
    mouse.click("cancel").hover("pass")
    mouse.screen.session.answer("end")
    mouse.screen.session.call_referee()
    mouse.frame()
    assert isinstance(mouse.screen, RefereeScreen) and mouse.battle.pending.player == 1


def test_dice_are_typed_by_key_or_click(mouse):
    advance(playing(mouse).click("own dice"))
    assert not mouse.spot("confirm").action and not mouse.spot("hint").action
    mouse.key(pygame.K_2).click("erase", "face:5", "confirm")
    assert (last_roll(mouse).dice, mouse.decision.reach.allowance) == ((5,), 11)
    assert "Advance (typed)" in mouse.words()


@pytest.mark.parametrize("dice", ["same-dice", "new-dice"])
def test_a_saved_battle_is_rewound_past_dice(mouse, monkeypatch, dice):
    first, other = (last_roll(advance(playing(mouse, seed=seed))).dice for seed in (1, 4))
    assert first != other
    monkeypatch.setattr("wargame.ui.practice.rewinding.fresh_seed", lambda: 4)
    advance(playing(mouse)).click("pass", "pass")
    mouse.app.show_battle(autosaved(mouse))
    mouse.wait().click("rewind", "waypoint:2", f"dice:{dice}", "go back")
    assert (mouse.decision.actor, mouse.battle.state.dice_rolled) == (
        0,
        sandbox("kill-team").battle(1).state.dice_rolled,
    )
    mouse.click("option:advance")
    assert last_roll(mouse).dice == (first if dice == "same-dice" else other)
    assert [each.what for each in mouse.battle.waypoints] == [
        "Movement: Choose Intercessor",
        "Move Intercessor: Advance",
    ]


def test_a_finished_battle_is_rewound_from_its_result(mouse):
    playing(mouse, "shadow-war").wait().click("referee", "team:1")
    mouse.click("model:2", "set:out-of-action", "model:3", "set:out-of-action", "apply").wait()
    assert mouse.battle.result.winner == 0
    [*_, button] = (spot for spot in mouse.app.canvas.hotspots if spot.id == "rewind")
    assert mouse.spot("dialog").rect.contains(button.rect)
    mouse.click("rewind", "go back")
    assert mouse.decision and not mouse.battle.result


@pytest.mark.parametrize("name", TEAMS)
def test_a_sandbox_is_made_with_the_mouse_and_then_saves_and_replays(mouse, name):
    mouse.app.show(SandboxScreen(mouse.app, mouse.app.show_menu))
    mouse.frame()
    mouse.click(f"edition:{name}", "faction:0", "pick:orks", "player:1:human")
    assert not mouse.spot("arrange").action
    add = next(spot.id for spot in mouse.app.canvas.hotspots if spot.id.startswith("add:0:"))
    mouse.click(*[add] * 5, "remove:0:4", add.replace(":0:", ":1:"), "row:0:0")
    mouse.click(next(s.id for s in mouse.app.canvas.hotspots if s.id.startswith("more:") and s.action), "close")
    shooting = mouse.click("arrange").screen.rules.phases.index("Shooting")
    mouse.click("later", f"phase:{shooting}", "turn:1")
    mouse.click(row := next(spot.id for spot in mouse.app.canvas.hotspots if spot.id.startswith("model:")))
    mouse.click_table((15, 11, 0))
    mouse.click("back", "arrange", "start")
    battle = autosaved(mouse)
    opened = Timeline(battle).frames[1].state
    assert (opened.round, opened.order[0], battle.rules.side_names[0][:3]) == (2, 1, "Ork")
    assert opened.models[int(row.partition(":")[2])].body.point[:2] == pytest.approx((15, 11), abs=0.8)
    assert Timeline(battle).chapters[1].phase == "Shooting"
