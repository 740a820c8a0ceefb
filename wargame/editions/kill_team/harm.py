"""The end of a plan: what damage or mortal wounds do to one victim, down to the Injury roll."""

from collections.abc import Callable
from dataclasses import replace

from wargame.editions.kill_team.basics import Game, Situation, Table, flesh_wounds
from wargame.editions.kill_team.modifiers import Modifiers, Tally, modifiers
from wargame.editions.kill_team.moments import announce
from wargame.editions.kill_team.words import FLESH_WOUND_BOXES, At, Penalty, Special, Stat
from wargame.engine.dice import Amount
from wargame.engine.hooks import Flow
from wargame.engine.plan import Fork, Line, Mark, Nodes, Pause, Stage, Wound
from wargame.engine.state import Model

FACES = range(1, 7)
OUT = Mark("taken out")
SEVERED = Mark("taken out at once")
FLESH_WOUND = Mark("flesh wound")
REANIMATED = Mark("reanimated")


class Harm:
    """`side` makes the Injury roll. `shrugs_on` is a chance to ignore these wounds that no ability gives."""

    def __init__(
        self, scene: Table, situation: Situation, victim: Model, side: int, shrugs_on: int | None = None
    ) -> None:
        self.scene, self.s, self.victim, self.side, self.shrugs_on = scene, situation, victim, side, shrugs_on
        self.found = found = modifiers(scene, Stat.INJURY, situation)
        tally = Tally()
        if situation.cover:
            tally.add(-1, f"cover from {situation.cover}", found.ignores(Penalty.OBSCURED))
        hurt = flesh_wounds(victim)
        tally.add(hurt, "flesh wound" if hurt == 1 else "flesh wounds")
        tally.add_all(found)
        tally.reasons += [name for name, effect in found if effect.special or effect.lowest or effect.set]
        self.needs = min(7, max(1, 4 - tally.total))
        if hurt >= FLESH_WOUND_BOXES:
            self.needs = 1
            tally.reasons.append("no flesh wound box is left")
        self.line = Line("Injury", f"{self.needs}+", tuple(tally.reasons) or ("Out of action on 4+",))
        self._losses: dict[tuple[int, bool], Nodes] = {}

    def damage(self, damage: Amount, found: Modifiers) -> Nodes:
        """`found` is what changes the damage."""
        after = self._after_damage()

        def lose(rolled: int) -> Nodes:
            count = max(0, int(found.applied_to(rolled)))
            return self._loss(count, mortal=False) * count + after

        nodes = self._roll("Damage", damage, damage.plus, lose, found)
        return self._pause(At.IS_DAMAGED, False, nodes, lambda _: nodes)

    def mortal(self, wounds: Amount) -> Nodes:
        return self._roll("Mortal wounds", wounds, wounds.plus, lambda n: self._loss(1, True) * n, Modifiers())

    def shrugs(self, mortal: bool) -> list[tuple[str, int]]:
        """Each rule that may save a wound, with its score."""
        found = modifiers(self.scene, Stat.SHRUG, replace(self.s, mortal=mortal), self.victim)
        scores = [(name, effect.set) for name, effect in found if effect.set]
        return scores + ([("Scouted ground", self.shrugs_on)] if self.shrugs_on else [])

    def _roll(self, label: str, amount: Amount, so_far: int, lose: Callable[[int], Nodes], found: Modifiers) -> Nodes:
        if not amount.dice:
            return lose(so_far)
        rest = amount._replace(dice=amount.dice - 1)
        faces = tuple(self._roll(label, rest, so_far + amount.face_value(face), lose, found) for face in FACES)
        stage = Stage(
            kind="other",
            label=f"{label} {amount}",
            side=self.side,
            model=None,
            faces=faces,
            dice=1 + found.extra_dice,
            may_again=found.may_again,
        )
        return (stage,)

    def _pause(self, at: At, mortal: bool, then: Nodes, afresh: Callable[["Harm"], Nodes]) -> Nodes:
        """A tactic used here changes the rest, so that is planned again."""
        if at not in self.scene.rules.moments_in_use:
            return then

        def happens(play: Game) -> Flow[Nodes]:
            if (yield from announce(play, at, replace(self.s, model=self.victim, target=self.s.model, mortal=mortal))):
                return ()
            return afresh(Harm(play, self.s, self.victim, self.side, self.shrugs_on))

        return (Pause(then, happens),)

    def _loss(self, dice: int, mortal: bool) -> Nodes:
        """One wound. If it is the last, this many Injury dice are rolled."""
        if (dice, mortal) not in self._losses:
            self._losses[dice, mortal] = self._pause(
                At.LOSING_WOUND, mortal, self._shrugged(dice, mortal), lambda harm: harm._shrugged(dice, mortal)
            )
        return self._losses[dice, mortal]

    def _shrugged(self, dice: int, mortal: bool) -> Nodes:
        last = self._pause(At.BEFORE_INJURY, mortal, self._injury(dice), lambda harm: harm._injury(dice))
        nodes: Nodes = (Wound(last),)
        for name, score in reversed(self.shrugs(mortal)):
            faces = tuple(() if face >= score else nodes for face in FACES)
            nodes = (self._check(f"Ignore {score}+", self.victim.side, faces, range(score, 7), name),)
        return nodes

    def _check(self, label: str, side: int, faces: tuple[Nodes, ...], wanted: range, rule: str) -> Stage:
        return Stage(
            kind="other", label=label, side=side, model=None, faces=faces, wanted=frozenset(wanted), reasons=(rule,)
        )

    def _injury(self, dice: int) -> Nodes:
        marks = [OUT if face >= self.needs else FLESH_WOUND for face in FACES]
        if self.found.special(Special.REANIMATE):
            marks[-1] = REANIMATED
        out = frozenset(face for face in FACES if marks[face - 1] is OUT)
        stage = Stage(
            kind=Stat.INJURY,
            label=f"Injury {self.needs}+",
            side=self.side,
            model=self.victim.id,
            faces=tuple((mark,) for mark in marks),
            wanted=out if self.side != self.victim.side else frozenset(FACES) - out,
            reasons=self.line.reasons,
            dice=next((effect.set for _, effect in self.found if effect.set), dice) + self.found.extra_dice,
            keep_lowest=any(effect.lowest for _, effect in self.found),
            crucial_at=0,
        )
        return (stage,)

    def _after_damage(self) -> Nodes:
        """What a weapon goes on to do to a model that it has damaged and that has wounds left."""
        found = modifiers(self.scene, Stat.AFTER_DAMAGE, self.s)
        if name := found.special(Special.SEVER):
            sever = Wound((SEVERED,))
            rows: list[Nodes] = []
            for left in range(1, 6):
                faces: tuple[Nodes, ...] = tuple((sever,) * left if face > left else () for face in FACES)
                rows.append((self._check(f"Sever {left + 1}+", self.side, faces, range(left + 1, 7), name),))
            return (Fork((*rows, ())),)
        if name := found.special(Special.DRILL):
            rest: Nodes = ()
            for needs in range(6, 1, -1):
                faces = tuple(self._loss(1, True) + rest if face >= needs else () for face in FACES)
                rest = (self._check(f"Drill {needs}+", self.side, faces, range(needs, 7), name),)
            return rest
        return ()
