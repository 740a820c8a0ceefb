import pygame
import pytest

from tests.recorded import EDITIONS, loaded, played, restore, save_data, written
from wargame.engine.events import Note
from wargame.files import saves
from wargame.files.settings import Speed
from wargame.ui.replay.screen import ReplayScreen


def watch(mouse, battle):
    mouse.app.show(ReplayScreen(mouse.app, battle, mouse.app.show_menu))
    mouse.frame()
    return mouse.screen.reel


def shown(reel):
    return reel.playback.view.state


def as_played(edition, frame, viewer):
    state = played(edition).controller.history[frame - 1].after.copy()
    for side in {0, 1} - {viewer}:
        state.sides[side].secrets = {}
    return state


def scrub(mouse, *shares):
    """Yields at each, with the button still held."""
    rect = mouse.app.canvas.pixels(mouse.spot("timeline").rect)
    mouse.hover("timeline")
    mouse.press()
    for share in shares:
        mouse.move((rect.x + rect.width * share, rect.centery))
        yield
    mouse.release()


@pytest.mark.parametrize("edition", EDITIONS)
def test_scrubbing_and_playing_show_the_battle_as_it_was(mouse, edition):
    reel, frames = watch(mouse, loaded(edition)), []
    for _ in scrub(mouse, 0.9, 0.2, 0.6):
        assert shown(reel) == as_played(edition, reel.frame, 0)
        frames.append(reel.frame)
    assert frames[1] < frames[2] < frames[0]
    mouse.click("start", "pace:instant", "play")
    while reel.playing:
        reel.update(1)
    mouse.frame()
    assert shown(reel) == played(edition).view(0).state
    assert played(edition).result.reason[:12] in mouse.words()
    entries = reel.playback.journal.entries
    mouse.click("start", "end")
    assert reel.playback.journal.entries == entries
    assert not mouse.spot("play from here").action


def test_the_buttons_and_the_keys_go_by_steps_and_phases(mouse):
    reel = watch(mouse, loaded("kill-team"))
    stops, chapters = reel.timeline.stops, reel.timeline.chapters
    for button, key, frame in (
        ("step on", pygame.K_RIGHT, stops[1]),
        ("later phase", pygame.K_PERIOD, chapters[1].frame),
        ("end", pygame.K_END, stops[-1]),
        ("step back", pygame.K_LEFT, stops[-2]),
        ("earlier phase", pygame.K_COMMA, max(each.frame for each in chapters if each.frame < stops[-2])),
        ("start", pygame.K_HOME, 0),
    ):
        before = reel.frame
        assert mouse.click(button).screen.reel.frame == frame
        reel.seek(before)
        mouse.frame()
        assert mouse.key(key).screen.reel.frame == frame
    mouse.hover("timeline")
    mouse.wheel(-3)
    assert reel.frame == stops[3]


def test_a_pause_stops_a_model_in_mid_stride(mouse):
    reel = watch(mouse, loaded("kill-team"))
    timeline, reel.speed = reel.timeline, Speed.SLOW
    frame, move = next(
        (frame, event)
        for frame in timeline.stops
        for event in timeline.events_of(frame)[:2]
        if event.type == "move" and len(event.path) > 1
    )
    reel.seek_stop(timeline.stops.index(frame) - 1)
    mouse.key(pygame.K_SPACE)
    while shown(reel).models[move.model].body.point == timeline.frames[frame - 1].state.models[move.model].body.point:
        mouse.frame()
    mouse.key(pygame.K_SPACE)
    midway = shown(reel).models[move.model].body.point
    mouse.frame(seconds=5)
    assert shown(reel).models[move.model].body.point == midway != move.path[-1]
    mouse.click("step on").frame(seconds=60)
    assert (reel.frame, shown(reel)) == (frame, as_played("kill-team", frame, 0))


def test_a_secret_task_is_on_screen_only_for_its_side(mouse):
    reel = watch(mouse, loaded("shadow-war"))
    timeline = reel.timeline
    frame, note = next(
        (frame, event)
        for frame in range(timeline.last)
        for event in timeline.events_of(frame)
        if isinstance(event, Note) and event.only_for is not None
    )
    reel.seek(next(stop for stop in timeline.stops if stop >= frame))
    task = note.text.partition(":")[0]
    seen = {viewer: task in mouse.click(f"viewer:{viewer}").words() for viewer in (0, 1, "nobody")}
    assert seen == {0: note.only_for == 0, 1: note.only_for == 1, "nobody": False}


def test_from_the_result_to_the_report_the_replay_and_a_new_battle_by_mouse(mouse, tmp_path, home):
    path = written(tmp_path, save_data("kill-team"))
    before = path.read_bytes()
    mouse.app.show_battle(saves.load(path), path)
    mouse.wait().click("report", "deeds:1", "save text", "save text")
    assert "Expected" in mouse.words()
    assert len(list((home / "exports").glob("*.txt"))) == 2
    mouse.click("close", "replay", "leave")
    assert mouse.spot("again")
    mouse.click("replay", "report", "save page", "close", "later phase", "later phase")
    assert "data:image/jpeg" in next((home / "exports").glob("*.html")).read_text("utf-8")

    reel, enemy = mouse.screen.reel, mouse.screen.facts.view.enemies(0)[0]
    mouse.point_at(enemy.body.point)
    assert mouse.screen.facts.view.name(enemy).upper() in mouse.words()
    mouse.wheel(3)
    mouse.click_model(enemy.id)
    assert mouse.screen.camera.zoom > 1 and mouse.spot(f"model:{enemy.id}")

    mouse.click("play from here", "player:1:human", "dice:same-dice", "branch").wait()
    battle, save = mouse.battle, mouse.screen.session.autosave.path
    assert (battle.rules.setup.players, battle.seed, battle.state.round) == (("human", "human"), 1, 1)
    mouse.give(mouse.decision.default)
    mouse.app.show_menu()
    assert saves.load(save).state == battle.state != shown(reel)
    assert path.read_bytes() == before


def test_a_frame_that_the_edition_cannot_read_gives_a_message(mouse):
    data = save_data("shadow-war")
    history = played("shadow-war").controller.history
    at = next(n for n, step in enumerate(history) if step.after.round and "patch" in data["history"][n]) + 1
    notes = history[at - 1].after.notes
    broken = {"patch": {"notes": {"=": dict.fromkeys(notes, ())}}, "events": [{"type": "note", "text": "?"}]}
    data["history"][at:at] = [broken, {"patch": {"notes": {"=": notes}}}]
    reel = watch(mouse, restore(data))
    reel.seek_stop(reel.timeline.stops.index(at + 1) - 1)
    mouse.hover("timeline")
    mouse.wheel(-1)
    assert f"damaged at step {at + 1}" in mouse.words()
    mouse.click("close", "play")
    for _ in range(3):
        mouse.frame(seconds=1)
    assert f"damaged at step {at + 1}" in mouse.words()
    assert mouse.click("close").spot("quick battle")
