"""The task of Hit and Run reaches nobody but the attacker."""

import json
from random import Random

import pytest

from tests.editions.shadow_war.test_hit_and_run import TOWER, nob
from tests.editions.shadow_war.test_missions import row
from tests.hive import Hive, boy, scout
from wargame.editions.shadow_war.victory import TASKS, Task, secret
from wargame.engine.battle import Battle
from wargame.engine.views import View

NAMES = [name for name, _ in TASKS.values()]


def battle_with(die, attacker=0, seed=0):
    """The task is the battle's first die."""
    sides = [row(lambda **at: scout("boltgun", **at), 3, 4), [nob(), boy("shoota"), boy(), boy()]]
    switches = {"attacker": ("first", "second")[attacker]}
    rules = Hive(*sides[:: 1 - 2 * attacker], [TOWER], "hit-and-run", switches).rules
    battle = Battle(rules, seed)
    battle.controller.play.dice.fixed = [die]
    return battle


def all_that_shows(view):
    rules, asked = view.rules, view.decision
    return {
        "state": view.state,
        "events": (view.events(), view.log_length),
        "decision": (view.deciding, asked and (asked.kind, asked.title, asked.prompt, asked.options, asked.default)),
        "json": view.to_json(),
        "words": (rules.briefing(view), rules.progress(view), [rules.standing(view, side) for side in (0, 1)]),
        "tallies": [rules.tally(view, side) for side in (0, 1)],
        "table": (rules.zones(view), rules.objectives(view), rules.arcs(view)),
        "badges": [rules.badges(view, model) for model in view.state.models],
    }


def decisions(battle, seed, rounds=3):
    """Yields a random answer to each decision, for the caller to give."""
    rng = Random(seed)
    while battle.pending and battle.state.round <= rounds:
        yield battle.pending.sample(rng)


@pytest.mark.parametrize("attacker", [0, 1])
def test_the_defender_and_an_onlooker_see_the_same_whatever_the_task(attacker):
    """The answers are those of Shock Tactics, the only task that limits them."""
    battles = [battle_with(die, attacker, attacker) for die in (4, 1, 2, 3, 5, 6)]
    for answer in decisions(battles[0], attacker):
        for player in (1 - attacker, None):
            first, *others = (all_that_shows(battle.view(player)) for battle in battles)
            assert all(other == first for other in others)
            assert not any(name in str((first["events"], first["words"])) for name in NAMES)
        for battle in battles:
            battle.answer(battle.pending.options[-1].id if battle.pending.kind == "task" else answer)
    assert battles[0].state.round > 1
    assert [secret(battle.view(attacker))[0] for battle in battles] == [4, 1, 2, 3, 5, 5]


@pytest.mark.parametrize("die", [1, 4, 6])
def test_every_view_can_be_sent_and_imagined_and_played_on(die):
    battle = battle_with(die, seed=die)
    for seed, answer in enumerate(decisions(battle, die, rounds=2)):
        for player in (0, 1, None):
            view = battle.view(player)
            sent = View.from_json(battle.rules, json.loads(json.dumps(view.to_json())))
            assert (sent.state, sent.deciding, sent.to_json()) == (view.state, view.deciding, view.to_json())
            imagined = sent.imagine(seed)
            assert imagined.copy().state.models == imagined.state.models == view.state.models
            imagined.answer(imagined.pending.sample(Random(seed)))
            imagined.copy()
        battle.answer(answer)


def under_way(die):
    battle = battle_with(die)
    while not battle.state.round:
        battle.answer(battle.pending.default)
    return battle


def test_the_attacker_is_told_and_keeps_its_task_when_it_imagines():
    view = under_way(3).view(0)
    assert all("Neutralise" in str(text) for text in (view.events(), view.rules.briefing(view)))
    assert {secret(view.imagine(seed).view(0))[0] for seed in range(10)} == {Task.NEUTRALISE}


def test_the_defender_imagines_every_task():
    view = under_way(3).view(1)
    assert {secret(view.imagine(seed).view(0))[0] for seed in range(40)} == set(Task)


def test_everyone_learns_the_task_when_the_battle_is_over():
    battle = under_way(5)
    while battle.pending:
        for model in battle.state.models[:2]:
            model.tokens["down"] = 1
        battle.answer("quit" if battle.pending.kind == "bottle" else battle.pending.default)
    view = battle.view(1)
    assert "Stick Up" in view.state.result.reason
    assert {secret(view.imagine(seed).view(0))[0] for seed in range(10)} == {Task.STICK_UP}
