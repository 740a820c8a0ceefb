"""Reduces one weapon's attack on one target to a plan: hit, wound, save, damage."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

from wargame.editions.kill_team.basics import Situation, Table, condition, flesh_wounds, is_broken
from wargame.editions.kill_team.cards import Sourced
from wargame.editions.kill_team.harm import FACES, Harm
from wargame.editions.kill_team.modifiers import Modifiers, Tally, characteristic, modifiers
from wargame.editions.kill_team.words import Penalty, Reroll, Stat, Token, WeaponType
from wargame.engine.dice import Amount
from wargame.engine.plan import Line, Mark, Nodes, Stage
from wargame.names import signed
from wargame.table.geometry import within

INFLICTS = "inflicts "
"""Before a rule's id, the mark that uses it on the target."""
PROVOKES = "provokes "
"""Likewise, on the attacker."""
SHOTS, HITS, EXTRA_HITS, WOUNDS = range(4)
"""The order of the handfuls."""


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
    if not found:
        return ()
    failed = frozenset(FACES) - unmodified - modified
    faces = {
        Reroll.ONES: frozenset({1}),
        Reroll.FAILED: failed,
        Reroll.ANY: frozenset(FACES) - modified,
        Reroll.SUCCESSES: unmodified,
        Reroll.SIXES: frozenset({6}),
    }
    return tuple((name, faces[effect.reroll]) for name, effect in found if effect.reroll)


def _reroll_notes(found: Modifiers) -> list[str]:
    return [f"{name} re-rolls {effect.reroll}" for name, effect in found if effect.reroll]


class AttackPlan:
    """`each` is one attack. `lines` describe an attack on which no special roll comes up."""

    def __init__(self, scene: Table, situation: Situation) -> None:
        assert situation.arms and situation.target
        self.scene, self.s = scene, situation
        self.attacker, self.target, self.arms = situation.model, situation.target, situation.arms
        self._lines: dict[str, Line] = {}

    @cached_property
    def harm(self) -> Harm:
        return Harm(self.scene, self.s, self.target, self.attacker.side)

    @cached_property
    def each(self) -> Nodes:
        hit = self._hit()
        return self.shots(hit)[0] if self.arms.melee and self._ask(Stat.SHOTS) else hit

    @property
    def lines(self) -> tuple[Line, ...]:
        if not self.each:
            return ()
        order = ("Hit", "Wound", "Save", "Damage", "Ignore", "Injury")
        return tuple(self._lines[name] for name in order if name in self._lines)

    def shots(self, each: Nodes) -> tuple[Nodes, Line]:
        """A ranged weapon's whole volley, with `each` standing for one shot."""
        found, reasons = self._ask(Stat.SHOTS), [self.arms.profile.type]
        shots, times = found.becomes(self.arms.shots), 1
        if self.arms.type is WeaponType.RAPID_FIRE and half_range(self.scene, self.s, ""):
            times = 2
            reasons.append("within half range")
        for name, effect in found:
            reasons.append(name)
            times *= effect.times
            if effect.uses:
                shots = Amount(plus=characteristic(self.scene, self.attacker, effect.uses))
        if fixed := next((effect.set for _, effect in found if effect.set), None):
            return each * fixed, Line("Shots", str(fixed), tuple(reasons))

        def volley(dice: int, so_far: int) -> Nodes:
            if not dice:
                return each * (so_far * times + (found.added if so_far * times > 1 else 0))
            stage = Stage(
                kind="other",
                label=f"Shots {shots}",
                side=self.attacker.side,
                model=self.attacker.id,
                faces=tuple(volley(dice - 1, so_far + shots.face_value(face)) for face in FACES),
                dice=1 + found.extra_dice,
                may_again=found.may_again,
                batch=SHOTS,
            )
            return (stage,)

        if shots.dice:
            shown = str(shots) + (f" × {times}" if times > 1 else "") + (f"+{found.added}" if found.added else "")
        else:
            shown = str(shots.plus * times + (found.added if shots.plus * times > 1 else 0))
        return volley(shots.dice, shots.plus), Line("Shots", shown, tuple(reasons))

    def _ask(self, stat: Stat) -> Modifiers:
        return modifiers(self.scene, stat, self.s)

    def _test(
        self, stat: Stat, needs: int, tally: Tally, found: Modifiers, batch: int, success: Callable[[Modifiers], Nodes]
    ) -> Stage:
        """A hit roll or a wound roll. `success` is given the effects that the die triggers."""
        passing = _passing(needs, tally.total)
        faces: list[Nodes] = []
        alike = not any(effect.roll for _, effect in found)
        for face in FACES:
            if alike and face > 1 and (face in passing) == (face - 1 in passing):
                faces.append(faces[-1])
                continue
            active = found.on_face(face, tally.total)
            marks = [Mark(e.backfire.value) for _, e in active if e.backfire]
            marks += [Mark(PROVOKES + e.inflicts) for _, e in active if e.inflicts and e.against]
            faces.append((*marks, *(success(active) if face in passing else ())))
        name = stat.value.capitalize()
        reasons = (*tally.reasons, *_reroll_notes(found), *(f"{name} on {e.roll}" for name, e in found if e.roll))
        self._lines[name] = Line(name, f"{min(passing)}+", tuple(dict.fromkeys(reasons)))
        return Stage(
            kind=stat,
            label=f"{name} {min(passing)}+",
            side=self.attacker.side,
            model=self.attacker.id,
            faces=tuple(faces),
            wanted=passing,
            reasons=self._lines[name].reasons,
            again=_rerolls(found, _passing(needs, 0), passing),
            batch=batch,
        )

    def _besides(self, active: Modifiers, normal: Nodes) -> Nodes:
        """A success, with whatever the rules add to it or put in its place."""
        extra: Nodes = ()
        for _, effect in active:
            if effect.inflicts and not effect.against:
                extra += (Mark(INFLICTS + effect.inflicts),)
            if effect.mortal:
                extra += self.harm.mortal(Amount.parse(effect.mortal))
            if effect.instead:
                normal = ()
        return normal * (1 + sum(effect.extra_hits for _, effect in active)) + extra

    def _hit(self) -> Nodes:
        found = self._ask(Stat.HIT)
        wound = self._wound() if self.arms.damage != Amount() else ()
        if found.automatic and (self.s.overwatch or not self.s.unseen):
            self._lines["Hit"] = Line("Hit", "auto", (found.automatic,))
            return self._besides(Modifiers(each for each in found if not each.effect.roll), wound)
        if self.s.overwatch:
            overwatch = self._ask(Stat.OVERWATCH)
            needs, tally = int(overwatch.applied_to(6)), Tally(0, ["Overwatch", *(name for name, _ in overwatch)])
        elif self.s.unseen:
            needs, tally = 6, Tally(0, ["out of sight"])
        else:
            skill = Stat.WS if self.arms.melee else Stat.BS
            needs = characteristic(self.scene, self.attacker, skill, self.s)
            tally = self._hit_modifiers(Tally(0, [f"{skill} {needs}+"]), found)
        again: Nodes = ()
        if any(effect.extra_attack for _, effect in found):
            again = (self._test(Stat.HIT, needs, tally, found, EXTRA_HITS, lambda on: self._besides(on, wound)),)

        def success(active: Modifiers) -> Nodes:
            return self._besides(active, wound) + again * sum(effect.extra_attack for _, effect in active)

        return (self._test(Stat.HIT, needs, tally, found, HITS, success),)

    def _hit_modifiers(self, tally: Tally, found: Modifiers) -> Tally:
        s, kind, tokens = self.s, self.arms.type, self.attacker.tokens
        if kind not in (WeaponType.MELEE, WeaponType.GRENADE) and not half_range(self.scene, s, ""):
            tally.add(-1, "long range", found.ignores(Penalty.LONG_RANGE))
        if s.obscured_by:
            tally.add(-1, f"obscured by {s.obscured_by}", found.ignores(Penalty.OBSCURED))
        if s.barrier:
            tally.add(-1, f"intervening {s.barrier}")
        if kind is WeaponType.HEAVY and Token.MOVED in tokens:
            tally.add(-1, "moved with a Heavy weapon", found.ignores(Penalty.MOVING))
        if kind is WeaponType.ASSAULT and Token.ADVANCED in tokens:
            tally.add(-1, "Advanced", found.ignores(Penalty.MOVING))
        if s.both_profiles:
            tally.add(-1, "firing both profiles")
        hurt = flesh_wounds(self.attacker)
        if hurt and (waiver := found.ignores(Penalty.ONE_FLESH_WOUND)):
            tally.add(-1, "flesh wound", waiver)
            hurt -= 1
        tally.add(-hurt, "flesh wound" if hurt == 1 else "flesh wounds", found.ignores(Penalty.FLESH_WOUNDS))
        if is_broken(self.scene, self.attacker.side):
            tally.add(-1, "broken", found.ignores(Penalty.BROKEN))
        return tally.add_all(found)

    def _strength(self) -> tuple[int, list[str]]:
        printed = self.arms.profile.S
        if printed.isdecimal():
            strength = int(printed)
        else:
            strength = characteristic(self.scene, self.attacker, Stat.S, self.s)
            if printed[0] in "x+":
                strength = strength * int(printed[1:]) if printed[0] == "x" else strength + int(printed)
        found = self._ask(Stat.STRENGTH)
        return max(1, int(found.applied_to(strength))), [name for name, _ in found]

    def _wound(self) -> Nodes:
        found = self._ask(Stat.WOUND)
        strength, sources = self._strength()
        resisting = [Stat.T, *(effect.uses for _, effect in found if effect.uses)]
        toughness, stat = min((characteristic(self.scene, self.target, stat, self.s), stat) for stat in resisting)
        needs, reasons = to_wound(strength, toughness), [f"S {strength} against {stat} {toughness}", *sources]
        for name, effect in found:
            if effect.set:
                needs, reasons = effect.set, [name]
        tally = Tally(0, reasons).add_all(found)
        # The wound die can also change the AP and the damage. Each different set of changes is planned once.
        found += (each for stat in (Stat.AP, Stat.DAMAGE) for each in self._ask(stat) if each.effect.roll)
        saves: dict[tuple[Sourced, ...], Nodes] = {(): self._save(Modifiers())}
        lines = dict(self._lines)

        def success(active: Modifiers) -> Nodes:
            changes = tuple(each for each in active if each.effect.on is not Stat.WOUND)
            if changes not in saves:
                saves[changes] = self._save(Modifiers(changes))
                self._lines = dict(lines)
            return self._besides(active, saves[changes])

        return (self._test(Stat.WOUND, needs, tally, found, WOUNDS, success),)

    def _with(self, stat: Stat, changes: Modifiers) -> Modifiers:
        return Modifiers(each for each in self._ask(stat) if not each.effect.roll or each in changes)

    def _save(self, changes: Modifiers) -> Nodes:
        scene, target = self.scene, self.target
        harming = self._with(Stat.DAMAGE, changes)
        printed = harming.becomes(self.arms.damage)
        size = printed._replace(plus=max(0, int(harming.applied_to(printed.plus)))) if not printed.dice else printed
        damage = self._damage(printed, size, harming)
        piercing = self._with(Stat.AP, changes)
        ap = int(piercing.applied_to(self.arms.profile.AP))
        ap = 0 if ap == -1 and piercing.ignores(Penalty.LIGHT_AP) else ap
        s = replace(self.s, damage=size)
        armour = characteristic(scene, target, Stat.SV, s)
        reasons = [f"Sv {armour}+", f"AP {signed(ap) if ap else 0}", *(name for name, _ in piercing)]
        needs, tally, shields = armour - ap, Tally(0, reasons), modifiers(scene, Stat.INVULNERABLE, s, target)
        again: tuple[tuple[str, frozenset[int]], ...] = ()
        found = modifiers(scene, Stat.SAVE, s, target)
        for name, effect in shields:
            if effect.set is not None and effect.set < needs:
                needs, tally = effect.set, Tally(0, [f"Invulnerable {effect.set}+ ({name})", *_reroll_notes(shields)])
                again = _rerolls(shields, frozenset(range(needs, 7)), frozenset(range(needs - found.added, 7)))
        again += _rerolls(found, frozenset(range(needs, 7)), frozenset(range(needs - found.added, 7)))
        needs = max(2, needs - tally.add_all(found).total)
        tally.reasons += _reroll_notes(found)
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
            again=again,
            crucial_at=size.dice * size.sides + size.plus,
        )
        return (stage,)

    def _damage(self, printed: Amount, size: Amount, found: Modifiers) -> Nodes:
        if size != Amount(plus=1) or found:
            sources = tuple(name for name, _ in found) or ("That many Injury dice, the highest counts",)
            shown = f"{size}{signed(found.added)}" if size.dice and found.added else str(size)
            self._lines["Damage"] = Line("Damage", shown, sources)
        if shrugs := self.harm.shrugs(mortal=False):
            scores = ", ".join(f"{score}+" for _, score in shrugs)
            self._lines["Ignore"] = Line("Ignore", scores, tuple(name for name, _ in shrugs))
        self._lines["Injury"] = self.harm.line
        return self.harm.damage(printed, found)
