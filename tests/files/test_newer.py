"""Files of other versions than today's."""

import re

import pytest

from tests.files.test_reading import SAMPLES
from wargame.errors import DataError
from wargame.files import saves
from wargame.files.battlefields import TableDraft
from wargame.files.campaigns import Kept
from wargame.files.checking import check
from wargame.files.documents import read
from wargame.files.library import library
from wargame.files.migrations import MIGRATIONS
from wargame.files.settings import load_settings, settings_path
from wargame.files.storing import store

KINDS = [kind for kind in MIGRATIONS if kind != "common"]


def newer(kind, path, folder="40k-third"):
    """The sample as a later release might write it, with a key that this one does not know."""
    sample = next((SAMPLES / ("" if kind == "settings" else folder)).glob(f"{kind}-1.*"))
    later = r'\g<1>2,\n"later": 1' if sample.suffix == ".json" else r"\g<1>2\nlater = 1"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(re.sub(r'(version"?\s*[=:] )1', later, sample.read_text("utf-8"), count=1), "utf-8")
    return path


def opened(kind, path):
    own = {"save": saves.load_or_previous, "campaign": Kept.open, "settings": lambda _: load_settings()}
    return own[kind](path) if kind in own else library("40k-third").shelves[kind].load(path)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("tail", ["", "\nwhat no parser of today's reads"])
def test_a_newer_releases_file_is_refused_as_such_and_left_alone(home, kind, tail):
    path = newer(kind, settings_path() if kind == "settings" else home / "_apart" / "later")
    path.write_bytes(before := path.read_bytes() + tail.encode())
    path.with_name(f"{path.name}.bak").write_bytes(before.replace(b" 2", b" 1", 1).removesuffix(tail.encode()))
    with pytest.raises(DataError, match=f"{path.name}: it is from a newer release"):
        opened(kind, path)
    with pytest.raises(DataError, match="newer release"):
        store(path, "today's")
    assert "newer release" in check(path).faults[-1].message
    assert path.read_bytes() == before and len(list(path.parent.iterdir())) == 2


def test_an_editor_leaves_a_file_that_a_newer_release_has_written_meanwhile():
    draft = TableDraft(None, library().battlefields["hab-block"])
    draft.save()
    before = newer("battlefield", draft.path).read_bytes()
    draft.save()
    assert "newer release" in draft.unsaved and draft.path.read_bytes() == before


@pytest.mark.parametrize(
    ("kind", "key"), [("mission", "name"), ("save", "seed"), ("campaign", "seen"), ("settings", "speed")]
)
def test_check_reads_an_older_file_through_its_migrations(tmp_path, monkeypatch, kind, key):
    sample = next(SAMPLES.glob(f"{kind}-1.*"))
    (old := tmp_path / sample.name).write_text(
        re.sub(rf'(?m)^("?){key}\b', r"\1former", sample.read_text("utf-8"), count=1), "utf-8"
    )
    assert check(old).faults
    monkeypatch.setitem(MIGRATIONS, kind, (lambda data: {key if k == "former" else k: v for k, v in data.items()},))
    verdict = check(old)
    assert not verdict.faults and "earlier version" in verdict.notes[0]


def test_a_file_that_its_migration_cannot_take_is_refused(monkeypatch):
    monkeypatch.setitem(MIGRATIONS, "settings", (lambda data: {"volume": data["loudness"]},))
    with pytest.raises(DataError, match="not a sound file of version 1"):
        read(SAMPLES / "settings-1.toml", "settings")
    assert "not a sound file of version 1" in check(SAMPLES / "settings-1.toml").faults[0].message
