"""The exact odds of a plan."""

from collections import defaultdict
from functools import lru_cache
from math import prod

from wargame.engine.plan import Change, Fork, Mark, Node, Nodes, Pause, Stage, T, Wound

Ending = tuple[int, frozenset[str]]
"""The target's wounds left, and the marks that came up."""
Odds = dict[Ending, float]

_NONE: frozenset[str] = frozenset()


@lru_cache(maxsize=256)
def _face_chances(dice: int, keep_lowest: bool, summed: bool, again: frozenset[int]) -> tuple[float, ...]:
    first = [(face**dice - (face - 1) ** dice) / 6**dice for face in range(1, 7)]
    if summed:
        first = [chance_of_total(dice, n) - chance_of_total(dice, n + 1) for n in range(dice, 6 * dice + 1)]
    if keep_lowest:
        first.reverse()
    second = sum(first[face - 1] for face in again)
    return tuple(chance * ((face not in again) + second) for face, chance in enumerate(first, start=1))


def _branches(stage: Stage) -> dict[Nodes, float]:
    again = frozenset(face for _, faces in stage.again for face in faces)
    if stage.may_again:
        again |= {1, 2, 3} if stage.wanted is None else set(range(1, len(stage.faces) + 1)) - stage.wanted
    branches: dict[Nodes, float] = defaultdict(float)
    for nodes, chance in zip(
        stage.faces, _face_chances(stage.dice, stage.keep_lowest, stage.summed, again), strict=True
    ):
        branches[nodes] += chance
    return branches


def endings(nodes: Nodes, wounds: int) -> Odds:
    """How a target with this many wounds left may end up. Marks that follow its last wound are not counted."""
    known: dict[tuple[Nodes, int], Odds] = {}

    def of_node(node: Node, left: int) -> Odds:
        if isinstance(node, Mark):
            return {(left, frozenset((node.name,))): 1.0}
        if isinstance(node, Wound):
            return {(left - 1, _NONE): 1.0} if left > 1 else of_row(node.last, 0)
        if isinstance(node, Fork | Pause):
            return of_row(node.row(left) if isinstance(node, Fork) else node.then, left)
        assert isinstance(node, Stage)
        odds: Odds = defaultdict(float)
        for branch, chance in _branches(node).items():
            for ending, further in of_row(branch, left).items():
                odds[ending] += chance * further
        return odds

    def of_row(row: Nodes, left: int) -> Odds:
        if not row:
            return {(left, _NONE): 1.0}
        if (row, left) in known:
            return known[row, left]
        if len(row) == 1:
            odds = of_node(row[0], left)
        else:
            odds = defaultdict(float)
            middle = len(row) // 2
            for (after, marks), chance in of_row(row[:middle], left).items():
                rest = () if after == 0 < left else row[middle:]
                for (last, more), further in of_row(rest, after).items():
                    odds[last, marks | more] += chance * further
        known[row, left] = odds
        return odds

    return dict(of_row(nodes, wounds))


def spread(nodes: Nodes, before: dict[T, float]) -> dict[T, float]:
    """What `plan.follow` may make of these values, each with its chance."""
    for node in nodes:
        onward: dict[Nodes, dict[T, float]] = defaultdict(lambda: defaultdict(float))
        if isinstance(node, Change):
            for value, chance in before.items():
                changed, then = node.apply(value)
                onward[then][changed] += chance
        else:
            assert isinstance(node, Stage)
            for then, share in _branches(node).items():
                onward[then] = {value: chance * share for value, chance in before.items() if share}
        before = defaultdict(float)
        for then, values in onward.items():
            for value, chance in spread(then, values).items():
                before[value] += chance
    return before


def chance_of(mark: Mark, nodes: Nodes) -> float:
    """The chance of a mark that comes from the handfuls, which are rolled whatever becomes of the target."""
    known: dict[Node, float] = {mark: 0.0}

    def missed(node: Node) -> float:
        if node not in known:
            if isinstance(node, Stage) and node.batch is not None:
                known[node] = sum(chance * prod(map(missed, row)) for row, chance in _branches(node).items())
            else:
                known[node] = 1.0
        return known[node]

    return 1 - prod(map(missed, nodes))


@lru_cache(maxsize=64)
def chance_of_total(dice: int, needs: int) -> float:
    """The chance that this many D6 add up to at least `needs`."""
    if needs <= dice:
        return 1.0
    return sum(chance_of_total(dice - 1, needs - face) for face in range(1, 7)) / 6 if dice else 0.0
