"""A computer player's choice depends on nothing that its side cannot know."""

from random import Random

import pytest

from wargame.ai import choose
from wargame.engine.battle import Battle
from wargame.engine.controller import Position
from wargame.engine.views import View
from wargame.files.setups import Choices

SET_UPS = {
    "traps": Choices("kill-team", "sweep-and-clear", ["grey-knights"] * 2, switches={"scouting": "on"}),
    "secret task": Choices("shadow-war", "hit-and-run", ["squad-caldris"] * 2),
    "hidden set-up": Choices(
        "40k-third", "rearguard", ["space-marines-500"] * 2, switches={"mission-choice": "chosen"}
    ),
}


def facing_a_secret(choices):
    """Battles in which the side that has to move or place cannot see some secret of the other's."""
    battle, rng = Battle(choices.rules(seed=2), 2), Random(2)
    while (pending := battle.pending) and battle.state.round < 2:
        hidden = battle.state.sides[1 - pending.player].secrets
        if hidden and pending.shape in ("move", "squad", "place") and (battle.state.round or rng.random() < 0.2):
            yield battle
        trap = "plant-traps" in [option.id for option in pending.options]
        battle.answer("plant-traps" if trap else choose(battle.view(pending.player), 1, "recruit").answer)


def with_other_secrets_and_dice(battle):
    other, (checkpoint, answers, dice, _) = 1 - battle.pending.player, battle.controller.position
    for seed in range(100, 140):
        state = checkpoint.copy()
        state.sides[other].secrets = {}
        battle.rules.guess_secrets(state, other, Random(seed))
        if state.sides[other].secrets != checkpoint.sides[other].secrets:
            return Battle(battle.rules, seed, Position(state, answers, dice))
    pytest.fail("no other secret was found")


@pytest.mark.parametrize("secret", SET_UPS)
def test_other_secrets_and_other_dice_to_come_give_the_same_choice(secret):
    compared = 0
    for battle in facing_a_secret(SET_UPS[secret]):
        side, twin = battle.pending.player, with_other_secrets_and_dice(battle)
        sent = View.from_json(battle.rules, battle.view(side).to_json())
        for player in ("veteran", "commander")[: 1 + (battle.state.round > 0)]:
            first, *others = (choose(view, 7, player) for view in (battle.view(side), twin.view(side), sent))
            assert not first.fell_back and first.why
            assert others == [first, first]
        compared += battle.state.round > 0
        if compared:
            break
    assert compared
