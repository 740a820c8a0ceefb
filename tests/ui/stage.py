"""A table of three levels, on which a test's own step asks whatever it likes."""

import copy

from tests.skirmish import BOY, MARINE, Skirmish, halt, model
from wargame.engine.attacks import Chance, Forecast
from wargame.engine.battle import Battle
from wargame.engine.controller import Position
from wargame.engine.plan import Line
from wargame.engine.steps import StepBook

ASKED = {"player": 0, "kind": "test", "title": "A test", "prompt": "Decide."}


def floor(west, north, east, south, height):
    return {"outline": [[west, north], [east, north], [east, south], [west, south]], "height": height}


TOWER = [
    {
        "kind": "ruin",
        "outline": floor(16, 4, 28, 12, 0)["outline"],
        "floors": [floor(16, 4, 28, 12, 3), floor(22, 4, 28, 12, 6)],
    },
    {"kind": "ladder", "at": [19, 12.1], "top": 3},
    {"kind": "ladder", "at": [21.9, 6], "angle": 90, "bottom": 3, "top": 6},
]


def forecast(worth):
    chances = (Chance("down", worth / 10, "bad"), Chance("unhurt", 1 - worth / 10, "plain"))
    return Forecast((Line("Hit", "4+", ("short range",)),), chances, (), worth)


def staged(mouse, script, ours=((5, 11), (5, 5)), theirs=((12, 16), (13, 17), (14, 15)), **overrides):
    """Opens a battle whose one step is the script. The keywords stand in for methods of its rules."""
    position = Skirmish(
        [model(MARINE, at=at) for at in ours], [model(BOY, at=at) for at in theirs], terrain=TOWER, phase=""
    )
    rules, state = copy.copy(position.rules), position.state.copy()
    vars(rules).update(overrides, steps=StepBook())

    def play_script(play):
        yield from script(play)
        yield from position.rules.steps.run(play, halt())

    state.agenda = (rules.steps.add(play_script)(),)
    mouse.app.show_battle(Battle(rules, 1, Position(state)))
    return settled(mouse.wait())


def asking(mouse, make, *places, **more):
    """Returns a list, which the meaning of the answer is added to."""
    answers = []

    def script(play):
        answers.append((yield make(play)))

    staged(mouse, script, *places, **more)
    return answers


def settled(mouse):
    while mouse.screen.hand.tool.working:
        mouse.frame()
    mouse.frame()
    return mouse
