"""The readers' fuzzing, at length. WARGAME_FUZZ is the number of inputs for each."""

import os

import pytest

from tests.fuzzing.readers import READERS, fuzz, fuzz_dice

INPUTS = int(os.environ.get("WARGAME_FUZZ", 200))


@pytest.mark.parametrize("name", READERS)
def test_a_spoilt_file_is_refused_or_can_be_used(tmp_path, figure, name):
    used = sum(fuzz(name, seed, tmp_path) for seed in range(1000, 1000 + INPUTS))
    assert 0 < used < INPUTS
    figure(f"Fuzzing, {name}: of {INPUTS} inputs", used, "accepted")


def test_any_text_is_a_roll_or_is_refused():
    assert {fuzz_dice(seed) for seed in range(100_000)} == {True, False}
