"""How many clicks a battle takes under the default settings. A drag counts as one."""

from collections import Counter
from random import Random

import pytest

from tests.mouse import Mouse
from wargame import ai
from wargame.engine.battle import Battle
from wargame.files.setups import Choices


@pytest.mark.parametrize("teams", [("adeptus-astartes", "orks"), ("orks", "necrons")])
def test_a_kill_team_round_takes_at_most_six_clicks_a_model_and_an_empty_phase_none(teams):
    mouse, rng, clicks, models, missed = Mouse(), Random(1), Counter(), {}, 0
    battle = Battle(Choices(teams=teams, players=["human", "recruit"]).rules(), 1)
    mouse.app.show_battle(battle, quick=True)
    while decision := mouse.wait().decision:
        state, before, view = battle.state, mouse.clicks, battle.view(0)
        models.setdefault(state.round, len(view.team(0)))
        moment = state.round, state.phase
        mouse.give(decision.sample(rng) if missed else ai.RECRUITS["kill-team"](view, rng))
        missed = missed + 1 if mouse.decision is decision else 0
        assert missed < 8
        clicks[moment] += mouse.clicks - before
    each = clicks.total() / sum(models.values())
    print(f"{each:.1f} clicks a model a round")
    assert len(models) >= 3 and 1 < each <= 6
    # Neither team has a psyker.
    assert not any(count for (_, phase), count in clicks.items() if phase == "Psychic")
