import json
import shutil

import pytest

import wargame
from tests.files.test_reading import SAMPLES, sample
from wargame.engine.battle import Battle
from wargame.errors import DataError
from wargame.files import saves
from wargame.files.checking import check
from wargame.files.documents import read
from wargame.files.migrations import MIGRATIONS
from wargame.files.settings import Settings, load_settings, save_settings, settings_path
from wargame.files.setups import Choices


def spoilt(folder, **changes):
    (folder / "a.json").write_text(json.dumps(json.loads(sample("save").read_text("utf-8")) | changes))
    return folder / "a.json"


def test_answers_that_the_rules_now_refuse_give_way_to_the_start_of_their_step(tmp_path):
    whole, path = saves.load(sample("save")), spoilt(tmp_path, answers=["a withdrawn option"])
    assert whole.place[1] and not whole.notice
    battle = saves.load(path)
    assert battle.place[:2] == (whole.place[0], 0) and battle.pending and "played again" in battle.notice
    assert "played again" in check(path).faults[0].message
    with pytest.warns(UserWarning, match="a.json.*played again"):
        assert wargame.load(path).round == 2


def test_answers_are_not_given_to_the_next_step_if_theirs_now_ends_sooner(tmp_path):
    battle = saves.load(sample("save"))
    steps, answers = battle.place[0], list(battle.controller.position.answers)
    while battle.place[0] == steps or not battle.place[1]:
        answers.append(battle.pending.default)
        battle.answer(answers[-1])
    resumed = saves.load(spoilt(tmp_path, answers=answers))
    assert resumed.place[:2] == (steps, 0) and "ends sooner" in resumed.notice


@pytest.mark.parametrize(("edition", "samples"), [("kill-team", ""), ("shadow-war",) * 2, ("40k-third",) * 2])
def test_a_save_outlives_the_files_that_it_was_set_up_from(tmp_path, edition, samples):
    own = tmp_path / "own"
    own.mkdir()
    mission, team, table = (
        shutil.copy(SAMPLES / samples / f"{kind}-1.toml", own) for kind in ("mission", "team", "battlefield")
    )
    battle = Battle(Choices(edition, mission, [team] * 2, (), table, {"open-play": "on"}).rules(seed=1), 1)
    saves.save(battle, tmp_path / "a.json")
    shutil.rmtree(own)
    assert saves.load(tmp_path / "a.json").rules.setup == battle.rules.setup


def test_a_save_that_is_cut_short_names_the_version_before_and_the_window_opens_that(tmp_path):
    battle, path = saves.load(sample("save")), tmp_path / "a.json"
    saves.save(battle, path)
    before = battle.state.copy()
    battle.answer(battle.pending.default)
    saves.save(battle, path)
    path.write_bytes(path.read_bytes()[:5000])
    with pytest.raises(DataError, match=r"kept as a\.json\.bak"):
        saves.load(path)
    opened = saves.load_or_previous(path)
    assert opened.state == before and "version before it is opened" in opened.notice


def test_a_newer_releases_save_does_not_give_way_to_the_version_before(tmp_path):
    shutil.copy(sample("save"), tmp_path / "a.json.bak")
    with pytest.raises(DataError, match="newer release"):
        saves.load_or_previous(spoilt(tmp_path, version=2))


def test_an_old_file_goes_through_each_later_migration_in_turn(monkeypatch):
    save_settings(Settings(volume=10))
    steps = (lambda data: data | {"volume": data["volume"] + 1}, lambda data: data | {"volume": data["volume"] * 3})
    monkeypatch.setitem(MIGRATIONS, "settings", steps)
    assert load_settings().volume == 33
    settings_path().write_text(settings_path().read_text().replace("version = 1", "version = 2"))
    assert load_settings().volume == 30
    save_settings(load_settings())
    assert "version = 3" in settings_path().read_text() and read(settings_path(), "settings") == {"volume": 30}


@pytest.mark.parametrize("kind", [kind for kind in MIGRATIONS if kind != "common"])
def test_every_version_of_every_format_has_a_sample(kind):
    """A `common` file is a part of the game, and no user's."""
    found = {path.stem for path in SAMPLES.rglob(f"{kind}-*")}
    assert found == {f"{kind}-{version + 1}" for version in range(len(MIGRATIONS[kind]) + 1)}
