import errno
import multiprocessing
import os
import time
from itertools import count
from random import Random

import pytest

from tests.files.test_reading import sample
from wargame.errors import DataError
from wargame.files import saves
from wargame.files.autosave import Autosave, latest_unfinished
from wargame.files.documents import previous_of
from wargame.files.rosters import save_roster
from wargame.files.settings import Settings, load_settings, save_settings, settings_path
from wargame.files.storing import store


def texts(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


def failing(number):
    def fail(*_):
        raise OSError(number, os.strerror(number))

    return fail


@pytest.mark.parametrize("links", [True, False])
def test_the_version_before_is_kept_and_storing_the_same_again_does_not_lose_it(tmp_path, monkeypatch, links):
    if not links:
        monkeypatch.setattr(os, "link", failing(errno.EPERM))
    for text in ("one", "two", "three", "three"):
        store(tmp_path / "a", text)
    assert texts(tmp_path) == {"a": "three", "a.bak": "two"}


def test_settings_rosters_and_saves_keep_theirs(tmp_path):
    battle = saves.load(sample("save"))
    for number in (1, 2):
        save_settings(Settings(volume=number))
        save_roster("kill-team", {"name": f"Mob {number}"}, tmp_path / "mob.toml")
        battle.answer(battle.pending.default)
        saves.save(battle, tmp_path / f"{number}.json")
        saves.save(battle, tmp_path / "a.json")
    assert load_settings().volume == 2 and "volume = 1" in previous_of(settings_path()).read_text()
    assert "Mob 1" in (tmp_path / "mob.toml.bak").read_text()
    assert (tmp_path / "a.json.bak").read_text() == (tmp_path / "1.json").read_text()


def test_a_full_disk_leaves_both_versions(tmp_path, monkeypatch):
    store(tmp_path / "a", "older")
    store(tmp_path / "a", "old")
    monkeypatch.setattr(os, "fsync", failing(errno.ENOSPC))
    with pytest.raises(DataError, match="No space left"):
        store(tmp_path / "a", "new")
    assert texts(tmp_path) == {"a": "old", "a.bak": "older"}


@pytest.mark.skipif(os.name == "nt", reason="Windows has neither modes nor, as a rule, symbolic links")
def test_a_private_file_stays_private_and_a_link_stays_a_link(tmp_path):
    store(tmp_path / "real", "old")
    (tmp_path / "real").chmod(0o600)
    (tmp_path / "link").symlink_to("real")
    store(tmp_path / "link", "new")
    assert (tmp_path / "link").is_symlink() and (tmp_path / "real").read_text() == "new"
    assert (tmp_path / "real").stat().st_mode & 0o777 == 0o600


def test_a_dead_processs_draft_is_swept_up_and_a_live_ones_is_not(tmp_path):
    for name, age in ((".wargame-dead.tmp", 7200), (".wargame-live.tmp", 0)):
        (tmp_path / name).write_text("half")
        os.utime(tmp_path / name, (time.time() - age,) * 2)
    store(tmp_path / "a", "new")
    assert set(texts(tmp_path)) == {"a", ".wargame-live.tmp"}


def _save_for_ever(path, versions, done, begun):
    for number in count(done.value + 1):
        store(path, versions[number % len(versions)])
        done.value = number
        begun.release()


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="200 fresh processes take too long")
def test_a_process_that_is_killed_at_200_moments_leaves_the_latest_save_or_the_one_before(tmp_path):
    battle, versions, path = saves.load(sample("save")), [], tmp_path / "a.json"
    for _ in range(5):
        battle.answer(battle.pending.default)
        store(path, saves.dumps(battle))
        versions.append(saves.dumps(saves.load(path)))
    context, rng = multiprocessing.get_context("fork"), Random(1)
    done = context.RawValue("i", 0)
    for _ in range(200):
        begun = context.Semaphore(0)
        saver = context.Process(target=_save_for_ever, args=(path, versions, done, begun))
        saver.start()
        assert begun.acquire(timeout=60)
        time.sleep(rng.uniform(0, 0.004))
        saver.kill()
        saver.join()
        before, latest, under_way = (versions[(done.value + n) % len(versions)] for n in (-1, 0, 1))
        assert path.read_text() in (latest, under_way)
        assert previous_of(path).read_text() in (before, latest, versions[-1])
    assert list(tmp_path.glob(".wargame-*")), "no kill came in the middle of a write"


def test_an_autosave_that_cannot_be_written_says_so_until_it_can(home):
    home.write_text("a file where the folder should be")
    autosave, battle = Autosave(), saves.load(sample("save"))
    autosave.keep(battle)
    autosave.close()
    assert autosave.trouble.startswith("Not saved") and latest_unfinished() is None
    home.unlink()
    autosave.keep(battle)
    autosave.close()
    assert autosave.trouble is None and latest_unfinished() == autosave.path


def test_two_copies_that_continue_one_battle_each_keep_their_own():
    first = Autosave()
    first.keep(saves.load(sample("save")))
    first.close()
    copies = [(Autosave.of(first.path), saves.load(first.path), Random(seed)) for seed in (1, 2)]
    for _ in range(5):
        for autosave, battle, rng in copies:
            battle.answer(battle.pending.sample(rng))
            autosave.keep(battle)
            autosave.close()
    assert [autosave.path == first.path for autosave, _, _ in copies] == [True, False]
    assert [saves.load(autosave.path).state for autosave, _, _ in copies] == [each[1].state for each in copies]
    assert copies[0][1].state != copies[1][1].state
