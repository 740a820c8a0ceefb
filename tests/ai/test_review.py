from tests.skirmish import BOY, MARINE, Skirmish, model
from tests.teacher import Teacher
from wargame.ai.review import review
from wargame.engine.battle import Battle
from wargame.engine.controller import Position
from wargame.engine.replay import record_of
from wargame.engine.views import View


def played(*answers, secret=False):
    """Five Marines in a column, and a record that begins with them."""
    t = Skirmish([model(MARINE, at=(5, 3 + 4 * n)) for n in range(5)], model(BOY, at=(28, 11)), phase="Movement")
    state = t.battle.controller.position.checkpoint.copy()
    if secret:
        state.sides[1].secrets["plan"] = (4,)
    battle = Battle(t.rules, 1, Position(state))
    for answer in answers:
        battle.answer(answer)
    return battle


def east(number):
    return {"path": [[9.0, 3.0 + 4 * number, 0.0]]}


def going_east(*scores):
    def opinions(view):
        actor = view.decision.actor
        return [([view.decision.models[0]], 50)] if actor is None else [(east(actor), scores[actor])]

    return opinions


def reviewed(battle, sides=(0,)):
    *progress, found = review(battle.rules, record_of(battle), sides)
    assert progress == sorted(progress)
    return found


def test_the_three_costliest_choices_come_first_beside_the_better_ones(monkeypatch):
    Teacher(monkeypatch, going_east(2, 9, 4, 30, 7))
    battle = played([4], "stay", [3], east(3), [2], "stay", [1], {"path": [[2, 7, 0]]}, [0], "stay")
    (verdict,) = reviewed(battle).verdicts
    assert [(fault.done.depiction.actor, fault.cost) for fault in verdict.faults] == [(1, 9), (4, 7), (2, 4)]
    worst = verdict.faults[0]
    assert (verdict.weighed, worst.when, worst.who) == (
        5,
        "Round 1 · Movement",
        battle.rules.name(battle.state.models[1]),
    )
    assert [each.depiction.ghosts[0].body.point for each in (worst.done, worst.better)] == [(2, 7, 0), (9, 7, 0)]
    assert [each.body.x for each in View.from_json(battle.rules, worst.view).state.models[:5]] == [5, 5, 5, 9, 5]


def test_one_activation_is_faulted_once(monkeypatch):
    Teacher(monkeypatch, going_east(6))
    (verdict,) = reviewed(played([0], "advance", {"path": [[2, 3, 0]]})).verdicts
    assert (verdict.weighed, len(verdict.faults)) == (2, 1)


def test_ending_a_phase_too_soon_is_set_beside_the_most_that_a_model_could_have_done(monkeypatch):
    Teacher(monkeypatch, going_east(6, 1, 8, 2, 3))
    (fault,) = reviewed(played("end")).verdicts[0].faults
    assert (fault.done.plan.answer, fault.better.plan.answer, fault.cost) == ("end", east(2), 8)


def test_a_trifle_is_not_faulted_and_nor_is_a_side_that_was_not_asked_about(monkeypatch):
    Teacher(monkeypatch, going_east(0.3, 8))
    assert reviewed(played([0], "stay")).verdicts == [(0, 1, [])]
    assert reviewed(played([1], "stay"), sides=[1]).verdicts == [(1, 0, [])]


def test_a_choice_is_judged_without_the_secrets_of_the_other_side(monkeypatch):
    teacher = Teacher(monkeypatch, going_east(6))
    battle = played([0], "stay", secret=True)
    assert reviewed(battle).verdicts[0].faults
    assert battle.state.sides[1].secrets
    assert not any(view.state.sides[1].secrets for view in teacher.views)


def test_a_choice_at_which_the_veteran_fails_is_logged_and_left_out(monkeypatch, caplog):
    Teacher(monkeypatch, going_east(6))
    found = reviewed(played([1], "stay", [0], "stay"))
    assert (found.skipped, len(found.verdicts[0].faults)) == (1, 1)
    assert "IndexError" in caplog.text
