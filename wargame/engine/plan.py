"""An attack reduced to stages that map each die face to what happens next.

The dice walk a plan here, and `odds` sums the same plan exactly, so the two cannot drift apart.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from wargame.engine.hooks import Flow
from wargame.engine.play import Play
from wargame.engine.rolls import Roll, Throw, roll


@dataclass(frozen=True, eq=False, slots=True, kw_only=True)
class Stage:
    kind: str
    label: str
    """For a roll that neither passes nor fails, one that names a D3 has the log say what the die counts as."""
    side: int | None
    """Who rolls."""
    model: int | None
    faces: tuple["Nodes", ...]
    """What follows from a 1, a 2 and so on."""
    wanted: frozenset[int] | None = None
    """The faces that the roller hopes for, if the roll passes or fails."""
    reasons: tuple[str, ...] = ()
    dice: int = 1
    keep_lowest: bool = False
    """Of several dice the highest counts, unless this is set."""
    summed: bool = False
    """The dice are added up, and the faces stand for their totals from the lowest."""
    again: tuple[tuple[str, frozenset[int]], ...] = ()
    """Free re-rolls: the rule that gives each, and the faces that it takes."""
    may_again: str | None = None
    """The rule that lets the roller take any one die again. The odds assume that a failure is, or else a 1 to 3."""
    batch: int | None = None
    """Stages with a batch number are rolled in handfuls, lowest number first. The others go one at a time."""
    crucial_at: int = -1
    """A failure is worth an interruption when the target has no more wounds left than this."""

    def face(self, throw: Throw) -> int:
        if self.summed:
            return sum(throw) - self.dice + 1
        return min(throw) if self.keep_lowest else max(throw)


@dataclass(frozen=True, eq=False, slots=True)
class Wound:
    """The target loses a wound. If it was the last, the volley stops and `last` is rolled."""

    last: "Nodes"


@dataclass(frozen=True, eq=False, slots=True)
class Fork:
    """What follows if the target has one wound left, two, and so on. The last row serves for any more."""

    rows: tuple["Nodes", ...]

    def row(self, wounds: int) -> "Nodes":
        return self.rows[min(wounds, len(self.rows)) - 1]


@dataclass(frozen=True, eq=False, slots=True)
class Pause:
    """A moment at which a player may step in. The odds assume that nobody does, and that `then` follows."""

    then: "Nodes"
    happens: Callable[[Play[Any]], Flow["Nodes"]]


@dataclass(frozen=True, slots=True)
class Mark:
    """A named outcome for the edition to apply."""

    name: str


@dataclass(frozen=True, eq=False, slots=True)
class Change:
    """For a plan that carries a value of the edition's own: the new value, and what follows. It must be pure."""

    apply: Callable[[Any], tuple[Any, "Nodes"]]


T = TypeVar("T")
Node = Stage | Wound | Fork | Pause | Mark | Change
Nodes = tuple[Node, ...]


class Line(NamedTuple):
    """One row of the odds card."""

    name: str
    needs: str
    reasons: tuple[str, ...]


@dataclass
class Walked:
    wounds: int
    marks: list[str] = field(default_factory=list)
    kinds: set[str] = field(default_factory=set)
    """Of the handfuls that were rolled."""


def walk(play: Play[Any], nodes: Nodes, wounds: int) -> Flow[Walked]:
    """Rolls a plan against a target with this many wounds left.

    Handfuls keep their dice in the order of the attacks, so the target fares exactly as it would if each attack
    were rolled to its end before the next.
    """
    pending, kinds = list(nodes), set()
    while batched := [node for node in pending if isinstance(node, Stage) and node.batch is not None]:
        stage = min(batched, key=lambda node: node.batch or 0)
        kinds.add(stage.kind)
        faces = iter((yield from _roll_stage(play, stage, batched.count(stage), wounds)))
        pending = [new for old in pending for new in (stage.faces[next(faces) - 1] if old is stage else (old,))]
    walked = Walked(wounds, [node.name for node in pending if isinstance(node, Mark)], kinds)
    pending = [node for node in reversed(pending) if not isinstance(node, Mark)]
    while pending:
        node = pending.pop()
        if isinstance(node, Mark):
            walked.marks.append(node.name)
        elif isinstance(node, Wound):
            walked.wounds -= 1
            if walked.wounds == 0:
                pending = list(reversed(node.last))
        elif isinstance(node, Fork):
            pending += reversed(node.row(walked.wounds))
        elif isinstance(node, Pause):
            pending += reversed((yield from node.happens(play)))
        else:
            assert isinstance(node, Stage)
            (face,) = yield from _roll_stage(play, node, 1, walked.wounds)
            pending += reversed(node.faces[face - 1])
    return walked


def follow(play: Play[Any], nodes: Nodes, value: T) -> Flow[T]:
    """Rolls a plan of stages and changes, one at a time. Returns what becomes of the value."""
    pending = list(reversed(nodes))
    while pending:
        node = pending.pop()
        if isinstance(node, Change):
            value, then = node.apply(value)
        else:
            assert isinstance(node, Stage)
            (face,) = yield from _roll_stage(play, node, 1, 0)
            then = node.faces[face - 1]
        pending += reversed(then)
    return value


def _roll_stage(play: Play[Any], stage: Stage, count: int, wounds: int) -> Flow[list[int]]:
    def among(faces: frozenset[int]) -> Any:
        return lambda throw: stage.face(throw) in faces

    asked = Roll(
        kind=stage.kind,
        label=stage.label,
        side=stage.side,
        model=stage.model,
        throws=count,
        dice=stage.dice,
        keeps=None if stage.summed else min if stage.keep_lowest else max,
        halved=stage.wanted is None and "D3" in stage.label,
        reasons=stage.reasons,
        passes=None if stage.wanted is None else among(stage.wanted),
        again=[(source, among(faces)) for source, faces in stage.again],
        may_again=stage.may_again,
        crucial=wounds <= stage.crucial_at,
    )
    return [stage.face(throw) for throw in (yield from roll(play, asked))]
