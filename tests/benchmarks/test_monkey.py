"""Over 20,000 random clicks, drags, keys and resizes: `uv run pytest tests/benchmarks/test_monkey.py -n0 -s`."""

import pytest

from tests.monkey import Monkey


@pytest.mark.parametrize("seed", [2, 3])
def test_ten_thousand_random_acts(seed, monkeypatch):
    monkey = Monkey(seed, monkeypatch).roam(304)
    print(f"\n{monkey.seen.total()} acts: {dict(monkey.seen)}")
    assert not monkey.faults
