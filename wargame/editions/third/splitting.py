"""Dividing an army before the battle: into groups, waves and forces."""

from collections.abc import Callable, Sequence
from random import Random

from wargame.editions.third.asking import choose
from wargame.editions.third.basics import STEPS, Game, View, card, mark, members
from wargame.editions.third.cards import Unit
from wargame.editions.third.deployment import sides_of
from wargame.editions.third.missions import Do
from wargame.editions.third.setting_down import hold_back, party, send_home, waiting
from wargame.editions.third.words import Slot, Token
from wargame.engine.decisions import Decision, Option
from wargame.engine.hooks import Flow
from wargame.engine.rolls import succeeds
from wargame.engine.state import State

FORCES, UNUSED = "forces", "unused"
SECOND_WAVE = 4
"""The turn in which it arrives."""
_FOR_ME = Option("auto", "Divide the rest for me")


def worth(scene: View, unit: Unit) -> int:
    return max(1, sum(card(scene, model).points for model in party(scene, unit)))


def _neither_empty(first: int, second: int) -> bool:
    return first > 0 and second > 0


def _a_third_each(first: int, second: int) -> bool:
    return 3 * min(first, second) >= first + second


def _divide(
    play: Game,
    side: int,
    units: Sequence[Unit],
    names: tuple[str, str],
    fair: Callable[[int, int], bool],
    secret: bool = False,
) -> Flow[list[Unit]]:
    """Asks for each unit, the dearest first. Returns the second part. `fair` judges the points of the two."""
    costs = {unit: worth(play, unit) for unit in units}
    left, whole = sorted(units, key=costs.__getitem__, reverse=True), sum(costs.values())
    totals, second, by_hand = [0, 0], [], True

    def possible(first: int, rest: Sequence[Unit]) -> bool:
        sums = {first}
        for unit in rest:
            sums |= {each + costs[unit] for each in sums}
        return any(fair(each, whole - each) for each in sums)

    bound = possible(0, left)
    while left:
        unit = left.pop(0)
        points = costs[unit]
        allowed = [part for part in (0, 1) if not bound or possible(totals[0] + points * (1 - part), left)]
        part = min(allowed, key=totals.__getitem__)
        if by_hand and len(allowed) == 2:
            answer: str = yield Decision(
                player=side,
                kind="divide",
                title=unit.name,
                prompt=f"It costs {points} points. Which part of the army is it in?",
                actor=members(play, unit)[0].id,
                options=(
                    *(Option(str(n), names[n], f"{totals[n]} points so far.") for n in (0, 1)),
                    _FOR_ME,
                ),
                suggest=str(part),
                secret=secret,
            )
            by_hand = answer != _FOR_ME.id
            part = int(answer) if by_hand else part
        totals[part] += points
        if part:
            second.append(unit)
    return second


@STEPS.add
def halve(play: Game, side: int) -> Flow[None]:
    """Only one of two groups takes part, by lot."""
    army = waiting(play, side)
    if len(army) < 2:
        return
    second = yield from _divide(play, side, army, ("First group", "Second group"), _neither_empty)
    play.heading(side, "Which group is the rearguard")
    first = [unit for unit in army if unit not in second]
    staying = second if (yield from succeeds(play, "The second group on", 4, side)) else first
    play.note(f"It is {', '.join(unit.name for unit in staying)}.")
    unused = [unit for unit in army if unit not in staying]
    play.state.notes[f"{UNUSED} {side}"] = tuple([unit.id for unit in unused])
    send_home([model for unit in unused for model in party(play, unit)])


def left_out(scene: View, side: int) -> list[Unit]:
    """The group that the lot did not fall on."""
    return [scene.rules.units[each] for each in scene.state.notes.get(f"{UNUSED} {side}", ())]


@STEPS.add
def waves(play: Game, side: int) -> Flow[None]:
    army = waiting(play, side)
    second = yield from _divide(play, side, army, ("First wave", "Second wave"), _a_third_each)
    for unit in army:
        mark(party(play, unit), Token.DUE, SECOND_WAVE if unit in second else 1)
    hold_back(play, army)


@STEPS.add
def forces(play: Game, side: int) -> Flow[None]:
    """One for each short edge, kept secret until they deploy. Elites are not bound to either."""
    army = [unit for unit in waiting(play, side) if unit.slot is not Slot.ELITES]
    second = yield from _divide(play, side, army, ("Left edge", "Right edge"), _neither_empty, secret=True)
    play.state.sides[side].secrets[FORCES] = tuple([unit.id for unit in second])


@STEPS.add
def show_forces(play: Game, side: int) -> None:
    if FORCES in play.state.sides[side].secrets:
        second = play.reveal(side, FORCES)
        for unit in (each for each in waiting(play, side) if each.slot is not Slot.ELITES):
            mark(party(play, unit), Token.FORCE, int(unit.id in second))


def guess_forces(scene: View, state: State, side: int, rng: Random) -> None:
    """Divides by lot an army whose two forces have yet to be shown."""
    stage = scene.rules.mission.stage(Do.FORCES)
    army = [unit for unit in waiting(scene, side) if unit.slot is not Slot.ELITES]
    shown = any(Token.FORCE in model.tokens for model in state.models)
    if stage and side == sides_of(scene, stage.who)[0] and army and not shown:
        second = rng.sample(army, rng.randint(1, max(1, len(army) - 1)))
        state.sides[side].secrets[FORCES] = tuple([unit.id for unit in second])


@STEPS.add
def ambushers(play: Game, side: int) -> Flow[None]:
    """Each unit is in place on a 3+. If none is, one is all the same."""
    army, late = waiting(play, side), []
    play.heading(side, "Which units are in place")
    for unit in army:
        if not (yield from succeeds(play, f"{unit.name}:", 3, side)):
            late.append(unit)
    if army and len(late) == len(army):
        options = tuple([Option(str(n), unit.name) for n, unit in enumerate(army)])
        best = max(range(len(army)), key=lambda n: worth(play, army[n]))
        prompt = "No unit is in place. Choose one that is."
        late.pop(int((yield from choose(side, "ambusher", "Ambush", prompt, options, str(best)))))
    hold_back(play, late)
