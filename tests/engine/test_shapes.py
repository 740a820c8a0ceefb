import json
from random import Random

import pytest

from wargame.engine.aiming import Face, PathPoint, facing
from wargame.engine.decisions import ChooseModels, Option
from wargame.engine.events import Landed, PhaseBegan, Turned
from wargame.engine.record import PlayedStep, decode_events
from wargame.engine.state import State, Step
from wargame.errors import IllegalAnswer, MalformedAnswer

ASKED = {"player": 0, "kind": "test", "title": "", "prompt": ""}
HOLD = (Option("hold", "Hold fire", passes=True),)


def face():
    return Face(**ASKED, suggest=facing(1), actor=0, arc=1.5, length=6)


def path_point(count, options=()):
    points = tuple((float(n), 0.0, 0.0) for n in range(count))
    return PathPoint(**ASKED, suggest=0, options=options, actor=0, mover=1, path=points, points=points, predict=None)


def choose(count, least, most):
    return ChooseModels(**ASKED, suggest=[], models=tuple(range(count)), least=least, most=most)


def test_a_facing_reads_to_three_places():
    assert face().read({"facing": 1.23456}) == 1.235
    assert repr(face().read({"facing": -2})) == "-2.0"
    assert face().only() is None


@pytest.mark.parametrize("angle", [float("nan"), float("inf"), 10**400, True, "1", None, [1]])
def test_a_facing_must_be_a_number(angle):
    with pytest.raises(MalformedAnswer):
        face().read({"facing": angle})


@pytest.mark.parametrize("answer", [1.0, True, None, [0], {}, {"angle": 1}, {"facing": 1, "at": 2}, "north"])
@pytest.mark.parametrize("decision", [face(), path_point(3, HOLD)])
def test_other_forms_are_malformed(decision, answer):
    with pytest.raises(MalformedAnswer):
        decision.read(answer)


@pytest.mark.parametrize(
    ("decision", "answer"),
    [(path_point(3), -1), (path_point(3), 3), (path_point(0, HOLD), 0), (choose(4, 2, 3), [0]), (choose(4, 1, 1), [])],
)
def test_an_answer_out_of_bounds_is_illegal(decision, answer):
    with pytest.raises(IllegalAnswer):
        decision.read(answer)


@pytest.mark.parametrize(
    ("decision", "only"),
    [
        (path_point(1), 0),
        (path_point(1, HOLD), None),
        (path_point(0, HOLD), "hold"),
        (choose(1, 1, 3), [0]),
        (choose(2, 2, 3), [0, 1]),
        (choose(3, 2, 2), None),
        (choose(1, 0, 1), None),
        (choose(0, 0, 2), []),
    ],
)
def test_a_single_answer_is_found(decision, only):
    assert decision.only() == only


@pytest.mark.parametrize("decision", [face(), path_point(5, HOLD), choose(5, 3, 4), choose(2, 0, 2)])
def test_samples_are_legal_and_vary(decision):
    rng = Random(1)
    answers = [decision.sample(rng) for _ in range(60)]
    assert not any(map(decision.why_not, answers))
    assert len(set(map(str, answers))) > 2


def test_templates_turns_and_whose_phase_survive_a_save():
    events = [Landed(((0.0, 0.0), (1.5, 0.0), (1.0, 2.0))), Turned(3, 0.0), PhaseBegan(1, "Movement", 0)]
    state = State([], [], (Step("any"),))
    assert decode_events(json.loads(PlayedStep(state, state, [], [], events).text)["events"]) == events
