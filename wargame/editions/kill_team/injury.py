"""Losing wounds, the Injury roll, flesh wounds and being taken out of action."""

from collections.abc import Callable

from wargame.editions.kill_team.basics import Game, Situation, Table, flesh_wounds
from wargame.editions.kill_team.modifiers import Tally, modifiers
from wargame.editions.kill_team.words import FLESH_WOUND_BOXES, Penalty, Stat, Token
from wargame.engine.dice import Amount
from wargame.engine.hooks import Flow
from wargame.engine.plan import Line, Mark, Nodes, Stage, Walked, Wound, walk
from wargame.engine.state import Model, Status
from wargame.names import plural
from wargame.table.geometry import Body, gap, within

OUT = Mark("taken out")
FLESH_WOUND = Mark("flesh wound")


def in_sight(scene: Table, situation: Situation) -> Situation:
    """Fills in the distance to the target, and what obscures it."""
    assert situation.target
    looker, target = situation.model.body, situation.target.body
    situation.distance = gap(looker, target)
    seen = scene.sight(looker, target)
    if seen.obscured:
        situation.obscured_by = scene.in_the_way(seen)
        for thing in seen.in_the_way:
            if within(gap(thing, target) if isinstance(thing, Body) else thing.distance(target), 1):
                situation.cover = scene.in_the_way(seen._replace(in_the_way=(thing,)))
                break
    return situation


class Harm:
    """The end of a plan: what damage or mortal wounds do to one victim. `side` makes the Injury roll."""

    def __init__(self, scene: Table, situation: Situation, victim: Model, side: int) -> None:
        self.victim, self.side = victim, side
        found = modifiers(scene, Stat.INJURY, situation)
        tally = Tally()
        if situation.cover:
            tally.add(-1, f'within 1" of {situation.cover}', found.ignores(Penalty.OBSCURED))
        hurt = flesh_wounds(victim)
        tally.add(hurt, "flesh wound" if hurt == 1 else "flesh wounds")
        tally.add_all(found)
        self.needs = min(7, max(1, 4 - tally.total))
        if hurt >= FLESH_WOUND_BOXES:
            self.needs = 1
            tally.reasons.append("no flesh wound box is left")
        self.line = Line("Injury", f"{self.needs}+", tuple(tally.reasons) or ("Out of action on 4+",))
        self._wounds: dict[int, Wound] = {}

    def damage(self, damage: Amount, extra_dice: int = 0) -> Nodes:
        def lose(count: int) -> Nodes:
            return (self._wound(count),) * count

        return self._roll("Damage", damage, damage.plus, lose, 1 + extra_dice)

    def mortal(self, wounds: Amount) -> Nodes:
        return self._roll("Mortal wounds", wounds, wounds.plus, lambda count: (self._wound(1),) * count, 1)

    def _roll(self, label: str, amount: Amount, so_far: int, lose: Callable[[int], Nodes], dice: int) -> Nodes:
        if not amount.dice:
            return lose(so_far)
        rest = amount._replace(dice=amount.dice - 1)
        faces = tuple(self._roll(label, rest, so_far + amount.face_value(face), lose, dice) for face in range(1, 7))
        return (Stage(kind="other", label=f"{label} {amount}", side=self.side, model=None, faces=faces, dice=dice),)

    def _wound(self, dice: int) -> Wound:
        if dice not in self._wounds:
            injury = Stage(
                kind=Stat.INJURY,
                label=f"Injury {self.needs}+",
                side=self.side,
                model=self.victim.id,
                faces=tuple((OUT,) if face >= self.needs else (FLESH_WOUND,) for face in range(1, 7)),
                wanted=frozenset(range(self.needs, 7) if self.side != self.victim.side else range(1, self.needs)),
                reasons=self.line.reasons,
                dice=dice,
                crucial_at=0,
            )
            self._wounds[dice] = Wound(injury)
        return self._wounds[dice]


def suffer(play: Game, victim: Model, walked: Walked, by: Model | None) -> None:
    """Applies a walked plan to its victim."""
    lost = victim.wounds - walked.wounds
    if OUT.name in walked.marks:
        take_out(play, victim, by)
    elif FLESH_WOUND.name in walked.marks:
        victim.wounds = 1
        victim.tokens[Token.FLESH_WOUNDS] = flesh_wounds(victim) + 1
        play.note(f"{play.name(victim)} has a flesh wound", "warning", victim, "Flesh wound")
    elif lost:
        victim.wounds = walked.wounds
        play.note(f"{play.name(victim)} loses {plural(lost, 'wound')}", "warning", victim, f"−{lost} W")


def take_out(play: Game, victim: Model, by: Model | None) -> None:
    victim.wounds = 0
    if by and by.side != victim.side:
        victim.tokens[Token.FELLED_BY] = by.side
    play.note(f"{play.name(victim)} is out of action", "bad", victim, "Out of action")
    play.remove(victim, Status.OUT)


def mortal_wounds(play: Game, victim: Model, wounds: Amount, cause: Situation | None = None) -> Flow[None]:
    """With no attacker to make it, the victim's own player makes the Injury roll."""
    situation = cause or Situation(victim, victim)
    if not wounds.dice:
        play.note(f"{play.name(victim)} suffers {plural(wounds.plus, 'mortal wound')}")
    nodes = Harm(play, situation, victim, situation.model.side).mortal(wounds)
    suffer(play, victim, (yield from walk(play, nodes, victim.wounds)), situation.model)
