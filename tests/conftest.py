import gc
import os
import tempfile

import pytest
from hypothesis import settings

# Some tests read the library as they are collected, and must not meet the developer's own homebrew.
_NO_HOMEBREW = tempfile.TemporaryDirectory()
os.environ["WARGAME_HOME"] = _NO_HOMEBREW.name
os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")
pytest.register_assert_rewrite("tests.skirmish", "tests.hive", "tests.differs", "tests.conformance", "tests.mouse")
# A worker holds every test and every data file, and the collector's usual pace would walk them far too often.
gc.set_threshold(100_000, 20, 50)


@pytest.fixture(autouse=True)
def no_forced_collections(monkeypatch):
    """The window collects as each battle opens, which takes a second with a worker's heap, and empties caches."""
    monkeypatch.setattr("wargame.ui.memory.forget", lambda *_: None)
    monkeypatch.setattr(gc, "collect", lambda: 0)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("WARGAME_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
