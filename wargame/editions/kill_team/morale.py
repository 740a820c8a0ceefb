"""The Morale phase: broken teams and Nerve tests."""

from wargame.editions.kill_team.basics import (
    STEPS,
    Game,
    Situation,
    Table,
    condition,
    flesh_wounds,
    is_broken,
    is_casualty,
    is_shaken,
    roster,
)
from wargame.editions.kill_team.modifiers import Tally, characteristic, modifiers
from wargame.editions.kill_team.moments import announce
from wargame.editions.kill_team.words import At, Count, Penalty, Stat, Token
from wargame.engine.decisions import ChooseModels, Interruption
from wargame.engine.dice import Amount
from wargame.engine.hooks import Flow
from wargame.engine.rolls import Roll, Throw, roll, total
from wargame.engine.state import Model


@STEPS.add
def morale_phase(play: Game) -> None:
    play.then(*map(morale_turn, play.state.order))


@STEPS.add
def morale_turn(play: Game, side: int) -> Flow[None]:
    yield from announce(play, At.TURN_START, side=side)
    if not is_broken(play, side) and (yield from _breaks(play, side)):
        play.state.sides[side].add(Count.BROKEN, 1)
        play.note("The team is broken: −1 to hit, and every model takes Nerve tests", "bad")
    for model in play.team(side):
        model.tokens.pop(Token.SHAKEN, None)
    yield from announce(play, At.BEFORE_NERVE_TESTS, side=side)
    play.then(nerve_tests(side))


def _breaks(play: Game, side: int) -> Flow[bool]:
    team = roster(play, side)
    hurt = sum(is_casualty(m) or (m.on_table and (flesh_wounds(m) > 0 or is_shaken(m))) for m in team)
    if 2 * hurt <= len(team):
        return False
    play.heading(side, f"{play.rules.side_names[side]}: {hurt} of {len(team)} are hurt, shaken or out")
    if hurt == len(team):
        return True
    steady = [model for model in play.team(side) if not is_shaken(model)]
    best = max((characteristic(play, model, Stat.LD) for model in steady), default=0)
    asked = Roll(
        kind="other", label=f"Hold on {best} or less", side=side, dice=2, passes=lambda throw: sum(throw) <= best
    )
    return (yield from total(play, asked)) > best


def _counts_as_shaken(scene: Table, model: Model) -> bool:
    return model.on_table and is_shaken(model) and not modifiers(scene, Stat.STEADY, Situation(model)).automatic


class NerveTest:
    def __init__(self, scene: Table, model: Model) -> None:
        self.found = modifiers(scene, Stat.NERVE, Situation(model))
        leadership = characteristic(scene, model, Stat.LD)
        friends = [other for other in roster(scene, model.side) if other is not model]
        self.tally = Tally(0, [f"Leadership {leadership}"])
        unmoved = self.found.ignores(Penalty.PENALTIES)
        lost = sum(is_casualty(other) or _counts_as_shaken(scene, other) for other in friends)
        near = sum(not _counts_as_shaken(scene, other) for other in scene.friends_near(model, 2))
        self.tally.add(lost, "to the roll for friends shaken or out", unmoved)
        self.tally.add(-near, 'to the roll for friends within 2"', self.found.ignores(Penalty.FRIENDS))
        for name, effect in self.found:
            self.tally.add(effect.add, name, unmoved if effect.add > 0 else None)
        die, most = self.found.becomes(Amount(1)), max(1, leadership - self.tally.total)
        self.tally.reasons += [f"{name}: a {effect.becomes}" for name, effect in self.found if effect.becomes]
        self.holds_on = 6 if self.found.automatic else max(face for face in range(1, 7) if die.face_value(face) <= most)
        """The highest face of a D6 that passes."""

    def passes(self, throw: Throw) -> bool:
        return throw[0] <= self.holds_on


def must_test(scene: Table, model: Model) -> bool:
    return Token.ACTED not in model.tokens and (flesh_wounds(model) > 0 or is_broken(scene, model.side))


@condition
def takes_nerve_test(scene: Table, s: Situation, _: str) -> bool:
    return must_test(scene, s.model)


@condition
def team_nerve_in_doubt(scene: Table, s: Situation, _: str) -> bool:
    return sum(must_test(scene, m) and NerveTest(scene, m).holds_on < 6 for m in scene.team(s.model.side)) > 2


@condition
def nerve_in_doubt(scene: Table, s: Situation, _: str) -> bool:
    return NerveTest(scene, s.model).holds_on <= 4


@STEPS.add
def nerve_tests(play: Game, side: int) -> Flow[None]:
    """One test, then the rest: each model that is shaken makes the later tests harder."""
    tests = {model.id: NerveTest(play, model) for model in play.team(side) if must_test(play, model)}
    if all(test.holds_on == 6 for test in tests.values()):
        if tests:
            play.heading(side, "Nerve tests")
            play.note(f"Cannot fail: {', '.join(play.name(play.state.models[model]) for model in tests)}")
        return
    (chosen,) = yield ChooseModels(
        player=side,
        kind="order",
        title="Nerve tests",
        prompt="Choose the model that tests next.",
        models=tuple(tests),
        suggest=[max(tests, key=lambda model: tests[model].holds_on)],
        interruption=Interruption.DETAIL,
        matters=False,
    )
    play.state.models[chosen].tokens[Token.ACTED] = 1
    yield from nerve_test(play, play.state.models[chosen])
    play.then(nerve_tests(side))


def nerve_test(play: Game, model: Model) -> Flow[None]:
    test = NerveTest(play, model)
    play.heading(model.side, f"{play.name(model)} takes a Nerve test")
    if test.holds_on == 6:
        play.note(f"Passed: {test.found.automatic}" if test.found.automatic else "It cannot fail")
        return
    asked = Roll(
        kind=Stat.NERVE,
        label=f"Nerve {test.holds_on} or less",
        side=model.side,
        model=model.id,
        reasons=tuple(test.tally.reasons),
        passes=test.passes,
        again=test.found.rerolls(test.passes),
    )
    (throw,) = yield from roll(play, asked)
    if not test.passes(throw):
        model.tokens[Token.SHAKEN] = 1
        play.note(f"{play.name(model)} is shaken", "warning", model, "Shaken")
