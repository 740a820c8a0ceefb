"""Reduces one weapon's attack on one target to a plan: hit, wound, save, damage."""

from collections.abc import Callable
from functools import cached_property

from wargame.editions.kill_team.basics import Situation, Table, condition, flesh_wounds, is_broken
from wargame.editions.kill_team.injury import Harm
from wargame.editions.kill_team.modifiers import Modifiers, Tally, characteristic, modifiers
from wargame.editions.kill_team.words import Penalty, Reroll, Stat, Token, WeaponType
from wargame.engine.dice import Amount
from wargame.engine.plan import Line, Mark, Nodes, Stage
from wargame.names import signed
from wargame.table.geometry import within

FACES = range(1, 7)
INFLICTS = "inflicts "
"""Before a rule's key, the mark that puts it on the target."""


def weapon_range(scene: Table, s: Situation) -> float:
    assert s.arms
    return modifiers(scene, Stat.RANGE, s).applied_to(s.arms.profile.range)


@condition
def half_range(scene: Table, s: Situation, _: str = "") -> bool:
    return s.arms is not None and within(s.distance, weapon_range(scene, s) / 2)


def to_wound(strength: int, toughness: int) -> int:
    if strength >= 2 * toughness:
        return 2
    if strength > toughness:
        return 3
    if strength == toughness:
        return 4
    return 6 if 2 * strength <= toughness else 5


def _passing(needs: int, modifier: int) -> frozenset[int]:
    """To hit and to wound, an unmodified 1 always fails and an unmodified 6 always succeeds."""
    return frozenset(range(min(max(needs - modifier, 2), 6), 7))


def _rerolls(
    found: Modifiers, unmodified: frozenset[int], modified: frozenset[int]
) -> tuple[tuple[str, frozenset[int]], ...]:
    """Re-rolls come before modifiers: a die that only a modifier makes fail is not a failed roll yet."""
    faces = {Reroll.ONES: frozenset({1}), Reroll.FAILED: frozenset(FACES) - unmodified - modified}
    return tuple((name, faces[effect.reroll]) for name, effect in found if effect.reroll)


def _reroll_notes(found: Modifiers) -> list[str]:
    return [f"{name} re-rolls {effect.reroll}" for name, effect in found if effect.reroll]


class AttackPlan:
    """`each` is one attack. `lines` describe an attack on which no special roll comes up."""

    def __init__(self, scene: Table, situation: Situation) -> None:
        assert situation.arms and situation.target
        self.scene, self.s = scene, situation
        self.attacker, self.target, self.arms = situation.model, situation.target, situation.arms
        self.harm = Harm(scene, situation, self.target, self.attacker.side)
        self._lines: dict[str, Line] = {}

    @cached_property
    def each(self) -> Nodes:
        return self._hit()

    @property
    def lines(self) -> tuple[Line, ...]:
        if not self.each:
            return ()
        order = ("Hit", "Wound", "Save", "Damage", "Injury")
        return tuple(self._lines[name] for name in order if name in self._lines)

    def shots(self, each: Nodes) -> tuple[Nodes, Line]:
        """A ranged weapon's whole volley, with `each` standing for one shot."""
        shots, reason = self.arms.shots, self.arms.profile.type
        times = 1
        if self.arms.type is WeaponType.RAPID_FIRE and half_range(self.scene, self.s, ""):
            times, reason = 2, f"{reason}, within half range"
        shown = str(shots.plus * times) if not shots.dice else f"{shots} × 2" if times == 2 else str(shots)
        row = each * (shots.plus * times)
        if shots.dice:
            faces = tuple(each * (shots.face_value(face) * times) for face in FACES)
            row += (self._stage("other", f"Shots {shots}", faces, batch=0),) * shots.dice
        return row, Line("Shots", shown, (reason,))

    def _ask(self, stat: Stat) -> Modifiers:
        return modifiers(self.scene, stat, self.s)

    def _stage(self, kind: str, label: str, faces: tuple[Nodes, ...], batch: int) -> Stage:
        return Stage(kind=kind, label=label, side=self.attacker.side, model=self.attacker.id, faces=faces, batch=batch)

    def _test(
        self,
        stat: Stat,
        needs: int,
        tally: Tally,
        found: Modifiers,
        batch: int,
        success: Callable[[int], Nodes],
    ) -> Stage:
        """A hit roll or a wound roll."""
        passing = _passing(needs, tally.total)
        faces = []
        for face in FACES:
            backfires = [e.backfire for _, e in found if e.backfire and e.triggers(face, tally.total)]
            faces.append((*(Mark(kind.value) for kind in backfires), *(success(face) if face in passing else ())))
        name = stat.value.capitalize()
        reasons = (*tally.reasons, *_reroll_notes(found), *(f"{name} on {e.roll}" for name, e in found if e.roll))
        self._lines[name] = Line(name, f"{min(passing)}+", reasons)
        return Stage(
            kind=stat,
            label=f"{name} {min(passing)}+",
            side=self.attacker.side,
            model=self.attacker.id,
            faces=tuple(faces),
            wanted=passing,
            reasons=reasons,
            again=_rerolls(found, _passing(needs, 0), passing),
            batch=batch,
        )

    def _besides(self, found: Modifiers, face: int, modifier: int, normal: Nodes) -> Nodes:
        """A success, with whatever the rules add to it or put in its place."""
        extra: Nodes = ()
        for _, effect in found:
            if (effect.mortal or effect.inflicts) and effect.triggers(face, modifier):
                if effect.inflicts:
                    extra += (Mark(f"{INFLICTS}{self.attacker.side}:{effect.inflicts}"),)
                if effect.mortal:
                    extra += self.harm.mortal(Amount.parse(effect.mortal))
                if effect.instead:
                    normal = ()
        return normal + extra

    def _hit(self) -> Nodes:
        found = self._ask(Stat.HIT)
        wound = self._wound() if self.arms.damage != Amount() else ()
        if found.automatic:
            self._lines["Hit"] = Line("Hit", "auto", (found.automatic,))
            return self._besides(found, 0, 0, wound)
        if self.s.overwatch:
            overwatch = self._ask(Stat.OVERWATCH)
            needs, tally = int(overwatch.applied_to(6)), Tally(0, ["Overwatch", *(name for name, _ in overwatch)])
        else:
            skill = Stat.WS if self.arms.melee else Stat.BS
            needs = characteristic(self.scene, self.attacker, skill, self.s)
            tally = self._hit_modifiers(Tally(0, [f"{skill} {needs}+"]), found)
        return (self._test(Stat.HIT, needs, tally, found, 1, lambda f: self._besides(found, f, tally.total, wound)),)

    def _hit_modifiers(self, tally: Tally, found: Modifiers) -> Tally:
        s, kind, tokens = self.s, self.arms.type, self.attacker.tokens
        if kind not in (WeaponType.MELEE, WeaponType.GRENADE) and not half_range(self.scene, s, ""):
            tally.add(-1, "long range", found.ignores(Penalty.LONG_RANGE))
        if s.obscured_by:
            tally.add(-1, f"obscured by {s.obscured_by}", found.ignores(Penalty.OBSCURED))
        if s.barrier:
            tally.add(-1, f"intervening {s.barrier}")
        if kind is WeaponType.HEAVY and Token.MOVED in tokens:
            tally.add(-1, "moved with a Heavy weapon")
        if kind is WeaponType.ASSAULT and Token.ADVANCED in tokens:
            tally.add(-1, "Advanced")
        if s.both_profiles:
            tally.add(-1, "firing both profiles")
        hurt = flesh_wounds(self.attacker)
        if hurt and (waiver := found.ignores(Penalty.ONE_FLESH_WOUND)):
            tally.add(-1, "flesh wound", waiver)
            hurt -= 1
        tally.add(-hurt, "flesh wound" if hurt == 1 else "flesh wounds", found.ignores(Penalty.FLESH_WOUNDS))
        if is_broken(self.scene, self.attacker.side):
            tally.add(-1, "broken")
        return tally.add_all(found)

    def _strength(self) -> tuple[int, list[str]]:
        printed = self.arms.profile.S
        if printed.isdecimal():
            strength = int(printed)
        else:
            strength = characteristic(self.scene, self.attacker, Stat.S, self.s)
            if printed != "User":
                strength = strength * int(printed[1:]) if printed[0] == "x" else strength + int(printed)
        found = self._ask(Stat.STRENGTH)
        return max(1, int(found.applied_to(strength))), [name for name, _ in found]

    def _wound(self) -> Nodes:
        found = self._ask(Stat.WOUND)
        strength, sources = self._strength()
        toughness = characteristic(self.scene, self.target, Stat.T, self.s)
        tally = Tally(0, [f"S {strength} against T {toughness}", *sources]).add_all(found)
        save = self._save()
        needs = to_wound(strength, toughness)
        return (self._test(Stat.WOUND, needs, tally, found, 2, lambda f: self._besides(found, f, tally.total, save)),)

    def _save(self) -> Nodes:
        scene, s, target = self.scene, self.s, self.target
        damage, most = self._damage()
        ap = int(self._ask(Stat.AP).applied_to(self.arms.profile.AP))
        armour = characteristic(scene, target, Stat.SV, s)
        needs, tally = armour - ap, Tally(0, [f"Save {armour}+", f"AP {signed(ap) if ap else 0}"])
        shields = modifiers(scene, Stat.INVULNERABLE, s, target)
        for name, effect in shields:
            if effect.set is not None and effect.set < needs:
                needs, tally = effect.set, Tally(0, [f"Invulnerable {effect.set}+ ({name})"])
        tally.add_all(modifiers(scene, Stat.SAVE, s, target))
        needs = max(2, needs - tally.total)
        self._lines["Save"] = Line("Save", f"{needs}+" if needs <= 6 else "none", tuple(tally.reasons))
        if needs > 6:
            return damage
        stage = Stage(
            kind=Stat.SAVE,
            label=f"Save {needs}+",
            side=target.side,
            model=target.id,
            faces=tuple(() if face >= needs else damage for face in FACES),
            wanted=frozenset(range(needs, 7)),
            reasons=tuple(tally.reasons),
            crucial_at=most,
        )
        return (stage,)

    def _damage(self) -> tuple[Nodes, int]:
        """The nodes, and the most wounds that they can take."""
        found = self._ask(Stat.DAMAGE)
        damage = next((Amount.parse(effect.becomes) for _, effect in found if effect.becomes), self.arms.damage)
        damage = damage._replace(plus=damage.plus + found.added)
        extra_dice = sum(effect.extra_dice for _, effect in found)
        if damage != Amount(plus=1):
            sources = tuple(name for name, _ in found) or ("That many Injury dice, the highest counts",)
            self._lines["Damage"] = Line("Damage", str(damage), sources)
        self._lines["Injury"] = self.harm.line
        return self.harm.damage(damage, extra_dice), damage.dice * damage.sides + damage.plus
