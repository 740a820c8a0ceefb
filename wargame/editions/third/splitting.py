"""Dividing an army before the battle: into groups, waves and forces."""

from collections.abc import Callable, Sequence

from wargame.editions.third.basics import STEPS, Game, View, card, mark, members
from wargame.editions.third.cards import Unit
from wargame.editions.third.setting_down import hold_back, party, send_home, waiting
from wargame.editions.third.words import Slot, Token
from wargame.engine.decisions import Decision, Option
from wargame.engine.hooks import Flow
from wargame.engine.rolls import succeeds

FORCES = "forces"
SECOND_WAVE = 4


def worth(scene: View, unit: Unit) -> int:
    return max(1, sum(card(scene, model).points for model in party(scene, unit)))


def _divide(
    play: Game,
    side: int,
    units: Sequence[Unit],
    names: tuple[str, str],
    fair: Callable[[int, int], bool],
    secret: bool = False,
) -> Flow[list[Unit]]:
    """Asks for each unit, the dearest first. Returns the second part. `fair` judges the points of the two."""
    left, totals, second, by_hand = sorted(units, key=lambda unit: -worth(play, unit)), [0, 0], [], True
    whole = sum(worth(play, unit) for unit in units)

    def possible(first: int, rest: Sequence[Unit]) -> bool:
        sums = {first}
        for unit in rest:
            sums |= {each + worth(play, unit) for each in sums}
        return any(fair(each, whole - each) for each in sums)

    bound = possible(0, left)
    while left:
        unit = left.pop(0)
        points = worth(play, unit)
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
                    Option("auto", "Divide the rest for me"),
                ),
                suggest=str(part),
                secret=secret,
            )
            by_hand, part = answer != "auto", part if answer == "auto" else int(answer)
        totals[part] += points
        second += [unit] * part
    return second


@STEPS.add
def halve(play: Game, side: int) -> Flow[None]:
    """Only one of two groups takes part, by lot."""
    army = waiting(play, side)
    if len(army) < 2:
        return
    second = yield from _divide(play, side, army, ("First group", "Second group"), lambda a, b: a > 0 < b)
    play.heading(side, "Which group is the rearguard")
    staying = (
        second if (yield from succeeds(play, "The second group on", 4, side)) else [u for u in army if u not in second]
    )
    play.note(f"It is {', '.join(unit.name for unit in staying)}.")
    send_home([model for unit in army if unit not in staying for model in party(play, unit)])


@STEPS.add
def waves(play: Game, side: int) -> Flow[None]:
    army = waiting(play, side)
    second = yield from _divide(play, side, army, ("First wave", "Second wave"), lambda a, b: 3 * min(a, b) >= a + b)
    for unit in army:
        mark(party(play, unit), Token.DUE, SECOND_WAVE if unit in second else 1)
    hold_back(play, army)


@STEPS.add
def forces(play: Game, side: int) -> Flow[None]:
    """One for each short edge, kept secret until they deploy. Elites are not bound to either."""
    army = [unit for unit in waiting(play, side) if unit.slot is not Slot.ELITES]
    second = yield from _divide(play, side, army, ("Left edge", "Right edge"), lambda a, b: a > 0 < b, secret=True)
    play.state.sides[side].secrets[FORCES] = tuple([unit.id for unit in second])


@STEPS.add
def show_forces(play: Game, side: int) -> None:
    if FORCES in play.state.sides[side].secrets:
        second = play.reveal(side, FORCES)
        for unit in (each for each in waiting(play, side) if each.slot is not Slot.ELITES):
            mark(party(play, unit), Token.FORCE, int(unit.id in second))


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
        answer = yield Decision(
            player=side, kind="ambusher", title="Ambush", prompt=prompt, options=options, suggest=str(best)
        )
        late.pop(int(answer))
    hold_back(play, late)
