from dataclasses import fields

import pytest

from wargame.engine.state import Model, Side, State
from wargame.table.geometry import Body


def state():
    return State([Model(n, 0, 0, Body(n, n, 0, 0, 0.5, 0.4, 1), 1) for n in range(2)], [Side(), Side()], ())


@pytest.mark.parametrize("name", [each.name for each in fields(Model)])
def test_a_checkpoint_shares_only_the_models_that_are_unchanged(name):
    live = state()
    before = live.copy()
    setattr(live.models[0], name, {"changed": 1})
    after = live.copy(share_with=before)
    assert after == live != before
    assert after.models[1] is before.models[1]


def test_a_checkpoint_keeps_its_own_counters():
    live = state()
    first = live.copy(share_with=live.copy())
    live.sides[1].add("points", 1)
    second = live.copy(share_with=first)
    live.sides[1].add("points", 1)
    assert [each.sides[1].counters for each in (first, second)] == [{}, {"points": 1}]
