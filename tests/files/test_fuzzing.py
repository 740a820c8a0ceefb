"""`tests/benchmarks/test_fuzzing.py` goes on from here. What either has found is kept in `test_damage.py`."""

import pytest

from tests.fuzzing import readers
from tests.fuzzing.readers import READERS, fuzz, fuzz_dice

INPUTS = {"settings": 100, "team": 12, "mission": 8, "battlefield": 6, "import": 6}


@pytest.mark.parametrize("name", READERS)
def test_a_spoilt_file_is_refused_or_can_be_used(tmp_path, name):
    for seed in range(1, 1 + INPUTS.get(name.split()[1], 4)):
        fuzz(name, seed, tmp_path)


def test_some_spoilt_files_are_refused_and_some_are_used(tmp_path):
    assert {fuzz("kill-team settings", seed, tmp_path) for seed in range(20)} == {True, False}


def test_any_text_is_a_roll_or_is_refused():
    assert {fuzz_dice(seed) for seed in range(2000)} == {True, False}


@pytest.mark.parametrize("trouble", ["traceback", "hang"])
def test_the_fuzzer_tells_of(tmp_path, monkeypatch, trouble):
    if trouble == "hang" and not hasattr(readers.signal, "setitimer"):
        pytest.skip("This system has no timer of processor time.")

    def use(path, rng):
        while trouble == "hang":
            pass
        raise KeyError

    monkeypatch.setattr(readers, "HANG", 0.05)
    monkeypatch.setitem(READERS, "a reader", READERS["kill-team settings"]._replace(use=use))
    with pytest.raises(AssertionError, match="a reader, seed 1"):
        fuzz("a reader", 1, tmp_path)
