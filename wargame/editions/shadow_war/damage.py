"""One hit as a plan: to wound, to save, damage and injuries. The dice and the odds both follow it."""

from collections.abc import Callable
from dataclasses import replace
from enum import IntEnum
from functools import cached_property
from typing import Any, NamedTuple

from wargame.editions.shadow_war.basics import Situation, View, card, is_engaged
from wargame.editions.shadow_war.cards import Arms
from wargame.editions.shadow_war.effects import Again
from wargame.editions.shadow_war.modifiers import Found, characteristic, find, unhurt
from wargame.editions.shadow_war.subplots import confusion
from wargame.editions.shadow_war.words import HIGH_IMPACT, Stat, Token
from wargame.engine.dice import Amount
from wargame.engine.odds import chance_of_total
from wargame.engine.plan import Change, Line, Nodes, Stage
from wargame.engine.state import Model
from wargame.names import signed


class Lot(IntEnum):
    UP = 0
    DOWN = 1
    COMATOSE = 2
    OUT = 3


class Fate(NamedTuple):
    """How a fighter stands while a plan is followed."""

    wounds: int
    flesh: int = 0
    sick: int = 0
    lot: Lot = Lot.UP
    pinned: bool = False
    webbed: bool = False
    wounded: bool = False
    ducked: Stat | None = None
    """The dodge or the glint that saved it from the latest hit."""

    @classmethod
    def of(cls, model: Model) -> "Fate":
        tokens = model.tokens
        lot = Lot.COMATOSE if Token.COMATOSE in tokens else Lot(Token.DOWN in tokens)
        return cls(model.wounds, tokens.get(Token.FLESH, 0), tokens.get(Token.SICK, 0), lot, Token.PINNED in tokens)


def setting(**values: Any) -> Nodes:
    return (Change(lambda value: (value._replace(**values), ())),)


def stage(
    label: str,
    side: int,
    model: Model,
    follows: Callable[[int], Nodes],
    wanted: Callable[[int], bool] | None = None,
    *,
    dice: int = 1,
    rerolls: Found | None = None,
    reasons: tuple[str, ...] = (),
) -> Nodes:
    """A roll whose total decides what follows."""
    totals = range(dice, 6 * dice + 1)
    good = frozenset(n - dice + 1 for n in totals if wanted(n)) if wanted else None
    takes = {Again.FAILED: frozenset(range(1, len(totals) + 1)) - (good or set()), Again.ONES: frozenset({1})}
    again = tuple((name, faces) for kind, faces in takes.items() if rerolls and (name := rerolls.again(kind)))
    return (
        Stage(
            kind="attack",
            label=label,
            side=side,
            model=model.id,
            faces=tuple(map(follows, totals)),
            wanted=good,
            dice=dice,
            summed=dice > 1,
            reasons=reasons,
            again=again,
            may_again=rerolls.again(Again.ANY) if rerolls else None,
        ),
    )


def score_to_wound(strength: int, toughness: int) -> int | None:
    lead = toughness - min(strength, 10)
    return None if lead > 3 else max(2, min(6, 4 + lead))


def strength_modifier(strength: int) -> int:
    return -min(6, max(0, strength - 3))


def injury_table(toxic: bool, flesh_up_to: int = 1, out_from: int = 6) -> Callable[[int], str]:
    if toxic:
        return lambda roll: "none" if roll <= 1 else "comatose" if roll <= 4 else "out"
    return lambda roll: "flesh" if roll <= flesh_up_to else "down" if roll < out_from else "out"


def injured(scene: View, model: Model) -> Callable[[Fate, str], Fate]:
    """A flesh wound puts out a fighter whose Weapon Skill and Ballistic Skill are both down to 1."""
    bearable = max(unhurt(scene, model, Stat.WS), unhurt(scene, model, Stat.BS)) - 1

    def apply(fate: Fate, result: str) -> Fate:
        if result == "out" or (result == "flesh" and fate.flesh >= bearable):
            return fate._replace(lot=Lot.OUT, wounds=0)
        if result in ("flesh", "none"):
            return fate._replace(flesh=fate.flesh + (result == "flesh"), wounds=int(fate.lot is Lot.UP))
        return fate._replace(lot=max(fate.lot, Lot.DOWN if result == "down" else Lot.COMATOSE), wounds=0)

    return apply


class Save(NamedTuple):
    stat: Stat
    needs: int
    dice: int
    reasons: tuple[str, ...]
    rerolls: Found

    @property
    def chance(self) -> float:
        first = chance_of_total(self.dice, self.needs)
        return first + (1 - first) * first * bool(self.rerolls.again(Again.FAILED))


class Hit:
    """`by` is the attacker's situation, if anyone dealt the hit."""

    def __init__(
        self, scene: View, victim: Model, arms: Arms, by: Situation | None = None, guard: tuple[Arms, ...] = ()
    ) -> None:
        self.scene, self.victim, self.arms, self.guard = scene, victim, arms, guard
        self.by = by and replace(by, foe=victim, arms=(arms,), foe_arms=())
        self.side = by.model.side if by else 1 - victim.side
        self.living = card(scene, victim).fights
        self.heavy: bool | None = None
        """Overrides whether it has high impact."""
        self.preferred: Stat | None = None
        """The save that the victim's player has chosen over the best one."""

    def own(self, stat: Stat, six: bool = False) -> Found:
        return find(self.scene, stat, replace(self.by, six=True) if six else self.by) if self.by else Found()

    @cached_property
    def received(self) -> Situation:
        by = self.by
        return Situation(
            self.victim,
            by.model if by else None,
            self.guard,
            (self.arms,),
            self.guard,
            by.attack if by else "other",
            strength=self.strength,
        )

    def theirs(self, stat: Stat) -> Found:
        return find(self.scene, stat, self.received)

    @cached_property
    def strength(self) -> int:
        profile = self.arms.profile
        base = profile.S if profile.S is not None or not self.by else characteristic(self.scene, self.by, Stat.S)
        return min(10, (base or 0) + profile.plus + self.own(Stat.STRENGTH).added)

    @cached_property
    def toxic(self) -> bool:
        return self.living and bool(self.own(Stat.TOXIC))

    @cached_property
    def to_wound(self) -> tuple[int | None, tuple[str, ...]]:
        strength, toughness = self.strength, characteristic(self.scene, self.victim, Stat.T)
        why = f"Strength {strength} against Toughness {toughness}"
        if self.by and self.living and self.own(Stat.WOUNDS_THE_MIND):
            strength, toughness = (characteristic(self.scene, each, Stat.LD) for each in (self.by.model, self.victim))
            why = f"Leadership {strength} against {toughness}"
        fixed, at_worst, needs = (
            self.own(Stat.WOUND),
            self.own(Stat.WOUND_AT_WORST),
            score_to_wound(strength, toughness),
        )
        if at_worst and (needs or 7) > min(at_worst.settings):
            needs, why = min(at_worst.settings), at_worst.name
        return (min(fixed.settings), tuple(fixed.reasons)) if fixed.settings else (needs, (why, *fixed.reasons))

    def save_modifier(self, six: bool) -> int:
        profile, found = self.arms.profile, self.own(Stat.SAVE_MODIFIER, six)
        own = min(found.settings, default=profile.save) + found.added
        return own + (strength_modifier(self.strength) if profile.S is None else 0)

    def damage(self, six: bool) -> Amount:
        offered = (self.arms.profile.D, *(each.effect.dice or "0" for each in self.own(Stat.DAMAGE, six)))
        return max(map(Amount.parse, offered), key=lambda amount: amount.dice * (amount.sides + 1) + 2 * amount.plus)

    def saves(self, six: bool = False, pinned: bool = False) -> list[Save]:
        """Those that could be passed, the best first."""
        found = []
        for stat in (Stat.DODGE, Stat.INVULNERABLE, *(() if pinned else (Stat.GLINT,))):
            if (offered := self.theirs(stat)).settings:
                best = min(offered.settings)
                name = next(each.name for each in offered if each.effect.set == best)
                found.append(Save(stat, best, 1, (f"{name}, invulnerable",), self.theirs(Stat.INVULNERABLE)))
        if (armour := self.theirs(Stat.SAVE)) and not self.own(Stat.NO_ARMOUR):
            best, modifier, dice = (
                min(armour.settings),
                self.save_modifier(six),
                1 + bool(self.theirs(Stat.SAVE_ON_2D6)),
            )
            reasons = [f"{next(each.name for each in armour if each.effect.set == best)} {best}+"]
            reasons += [f"save modifier {signed(modifier)}"] * bool(modifier) + ["on 2D6"] * (dice > 1)
            found.append(Save(Stat.SAVE, max(2, best - modifier), dice, tuple(reasons), Found()))
        usable = [save for save in found if save.chance]
        return sorted(usable, key=lambda save: (save.stat is not self.preferred, -save.chance))

    @cached_property
    def high_impact(self) -> bool:
        if self.heavy is not None:
            return self.heavy
        return self.strength >= HIGH_IMPACT and self.received.attack != "melee"

    @cached_property
    def _injury(self) -> Nodes:
        if not self.living:
            return setting(lot=Lot.OUT, wounds=0)
        table, apply = injury_table(self.toxic, 1, 6 - self.high_impact), injured(self.scene, self.victim)
        finishing = bool(self.own(Stat.CONCUSSIVE))

        def result(name: str) -> Nodes:
            return (Change(lambda fate: (apply(fate, "out" if finishing and name == "down" else name), ())),)

        results = {name: result(name) for name in map(table, range(1, 7))}
        roller = self.by.model if self.by else self.victim
        reasons = self._injury_line.reasons
        return stage(
            "Injury",
            self.side,
            roller,
            lambda n: results[table(n)],
            lambda n: n > 1,
            rerolls=self.own(Stat.INJURY),
            reasons=reasons,
        )

    @cached_property
    def _injury_line(self) -> Line:
        if self.toxic:
            return Line("Injury", "2+", ("toxic: 2-4 comatose, 5-6 out of action",))
        why = "high impact: 2-4 down, 5-6 out of action" if self.high_impact else "2-5 down, 6 out of action"
        return Line("Injury", "2+", (why, *self.own(Stat.INJURY).reasons))

    @cached_property
    def wound(self) -> Nodes:
        """The loss of one wound."""
        sickens = bool(self.own(Stat.SICKENS))

        def lose(fate: Fate) -> tuple[Fate, Nodes]:
            if fate.lot is Lot.OUT:
                return fate, ()
            fate = fate._replace(wounded=True, sick=fate.sick + sickens)
            return (fate._replace(wounds=fate.wounds - 1), ()) if fate.wounds > 1 else (fate, self._injury)

        return (Change(lose),)

    def _unsaved(self, six: bool) -> Nodes:
        victim, amount = self.victim, Amount(plus=1) if self.toxic else self.damage(six)
        nodes = self.wound * amount.plus
        if amount.dice:
            roller = self.by.model if self.by else victim
            die = stage(f"Damage {amount}", self.side, roller, lambda face: self.wound * amount.face_value(face))
            nodes += die * amount.dice
        if self.living and (razor := self.own(Stat.SOULRAZOR)):
            nerve, out = (
                characteristic(self.scene, victim, Stat.LD) - confusion(self.scene),
                setting(lot=Lot.OUT, wounds=0),
            )
            again = find(self.scene, Stat.LEADERSHIP_TEST, victim)
            test = stage(
                f"{razor.name}: {nerve} or less",
                victim.side,
                victim,
                lambda n: out * (n > nerve),
                lambda n: n <= nerve,
                dice=2,
                rerolls=again,
            )
            nodes += (Change(lambda fate: (fate, () if fate.lot is Lot.OUT else test)),)
        if shrug := self.theirs(Stat.SHRUG):
            most, hurt = min(5, characteristic(self.scene, victim, Stat.T) - shrug.added), nodes
            nodes = stage(
                f"{shrug.name}: {most} or less", victim.side, victim, lambda n: hurt * (n > most), lambda n: n <= most
            )
        return nodes

    def wounding(self, six: bool = False, pinned: bool = False) -> Nodes:
        """From the saving throw on."""
        unsaved, saves = self._unsaved(six), self.saves(six, pinned)
        if not saves:
            return unsaved
        stat, needs, dice, reasons, rerolls = saves[0]
        saved = setting(ducked=stat) if stat in (Stat.DODGE, Stat.GLINT) else ()
        return stage(
            f"Save {needs}+",
            self.victim.side,
            self.victim,
            lambda n: saved if n >= needs else unsaved,
            lambda n: n >= needs,
            dice=dice,
            rerolls=rerolls,
            reasons=reasons,
        )

    def _harm(self, pinned: bool) -> Nodes:
        if self.own(Stat.WEBS):
            return setting(webbed=self.living)
        needs, reasons = self.to_wound
        if self.toxic or needs is None:
            return self.wounding(pinned=pinned) * self.toxic
        plain, on_six = self.wounding(pinned=pinned), self.wounding(True, pinned)
        roller = self.by.model if self.by else self.victim
        return stage(
            f"Wound {needs}+",
            self.side,
            roller,
            lambda n: on_six if n == 6 else plain * (n >= needs),
            lambda n: n >= needs,
            rerolls=self.own(Stat.WOUND),
            reasons=reasons,
        )

    @cached_property
    def pins(self) -> bool:
        victim = self.victim
        exempt = is_engaged(victim) or Token.BROKEN in victim.tokens or self.received.attack == "melee"
        return self.living and not exempt and not self.theirs(Stat.UNPINNED)

    @cached_property
    def nodes(self) -> Nodes:
        standing = self._harm(pinned=False)
        lying = self._harm(pinned=True) if self.theirs(Stat.GLINT) else standing

        def begin(fate: Fate) -> tuple[Fate, Nodes]:
            if fate.lot is Lot.OUT:
                return fate, ()
            return fate._replace(ducked=None), lying if fate.pinned or fate.lot else standing

        def knock_over(fate: Fate) -> tuple[Fate, Nodes]:
            pinned = fate.pinned or (self.pins and fate.ducked is not Stat.DODGE)
            return fate._replace(pinned=pinned and fate.lot is Lot.UP), ()

        return Change(begin), Change(knock_over)

    def lines(self) -> list[Line]:
        if webs := self.own(Stat.WEBS):
            return [Line("Wound", "none", (f"{webs.name}: a hit traps the target",))]
        (needs, reasons), saves = self.to_wound, self.saves()
        wound = (
            Line("Wound", "auto", ("toxic",))
            if self.toxic
            else Line("Wound", f"{needs}+" if needs else "cannot", reasons)
        )
        modifier = self.save_modifier(False)
        why_none = (f"save modifier {signed(modifier)}",) if modifier and self.theirs(Stat.SAVE) else ()
        save = Line("Save", f"{saves[0].needs}+", saves[0].reasons) if saves else Line("Save", "none", why_none)
        damage = Line("Damage", str(self.damage(False)), tuple(self.own(Stat.DAMAGE).reasons))
        return [wound, save, *[damage] * (damage.needs != "1"), *[self._injury_line] * self.living]
