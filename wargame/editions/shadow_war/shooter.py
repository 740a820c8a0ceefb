"""Who may shoot, with what, at whom, and what it takes to hit."""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from wargame.editions.shadow_war.ammo import why_empty
from wargame.editions.shadow_war.basics import (
    CHARGING,
    Situation,
    View,
    card,
    faces,
    in_play,
    is_down,
    is_engaged,
    is_stationary,
    platform_of,
)
from wargame.editions.shadow_war.cards import Arms
from wargame.editions.shadow_war.modifiers import Found, characteristic, find
from wargame.editions.shadow_war.words import TRIED, Role, Shape, Sort, Stat, Switch, Token
from wargame.engine.state import Model
from wargame.names import signed
from wargame.table.geometry import Body, gap, within
from wargame.table.templates import FLAME_LENGTH, Flame

LARGE = 2.0
FIXING = 1.0
"""How near a structure must be to take a demolition charge."""
_BARS = {
    Token.DOWN: "A fighter that is down cannot shoot.",
    Token.PINNED: "A pinned fighter cannot shoot.",
    Token.BROKEN: "A broken fighter cannot shoot.",
    Token.IDLE: "It can do nothing more this turn.",
    Token.CHARGED: "A fighter that charged cannot shoot.",
}


class Mode(NamedTuple):
    """A way to fire."""

    arms: Arms
    dice: int = 0
    """Of sustained fire."""
    twin: bool = False
    placed: bool = False

    @property
    def id(self) -> str:
        return self.arms.id + f"*{self.dice}" * bool(self.dice) + "&" * self.twin + "!" * self.placed

    @property
    def label(self) -> str:
        shots = f"{self.dice if self.dice > 1 else ''}D3 shots" if self.dice else "1 shot"
        burst = f", {shots}" * bool(self.dice or self.arms.profile.sustained)
        return self.arms.label + burst + " and second pistol" * self.twin + " (fixed on)" * self.placed

    @property
    def rolls_to_hit(self) -> bool:
        return not self.placed and self.arms.profile.template is not Shape.FLAMER


class Aim(NamedTuple):
    needs: int
    reasons: tuple[str, ...]
    s: Situation
    rerolls: Found

    @property
    def difficulty(self) -> int:
        """Nothing is easier than a 2+, or harder than a certain miss."""
        return max(2, min(self.needs, 10))


def why_not_shoot(scene: View, model: Model, reacting: bool = False) -> str | None:
    if reason := next((text for token, text in _BARS.items() if token in model.tokens), None):
        return reason
    if is_engaged(model):
        return "A fighter in hand-to-hand cannot shoot."
    if barred := find(scene, Stat.NO_SHOOTING, model):
        return f"{barred.name}: it cannot shoot."
    if reacting:
        return None
    if Token.OVERWATCH in model.tokens or Token.WATCHED in model.tokens:
        return "It gave up its turn for overwatch."
    if Token.RAN in model.tokens and not find(scene, Stat.SHOOTS_RUNNING, model):
        return "A fighter that ran cannot shoot."
    return None


def cover_seen(fraction: float, obscured: bool) -> int:
    return 0 if not obscured else 1 if fraction >= 0.5 else 2


@dataclass
class Shooter:
    """A fighter about to shoot. Make a new one after anything has happened."""

    scene: View
    model: Model
    overwatch: bool = False
    among: list[Model] | None = None
    """The only targets. The closest need not be taken."""
    only: list[Mode] | None = None
    """What is left to fire of an attack that has begun."""
    first: Model | None = None
    """The target at which its burst began."""
    against: int | None = None
    """The side that it shoots at, if that is its own."""
    cover: int | None = None
    """In place of what the table shows."""
    _aims: dict[tuple[Mode, int], Aim] = field(default_factory=dict, init=False)

    @property
    def side(self) -> int:
        """For which it shoots."""
        return self.model.side if self.against is None else 1 - self.against

    @cached_property
    def platform(self) -> Model | None:
        found = platform_of(self.scene, self.model)
        return found if found and found.on_table else None

    @cached_property
    def modes(self) -> dict[str, Mode]:
        if self.only is not None:
            return {mode.id: mode for mode in self.only}
        of = card(self.scene, self.model)
        guns = of.guns_with(sights=False) if Token.NO_SIGHT in self.model.tokens else of.guns
        guns = [*(card(self.scene, self.platform).guns if self.platform else ()), *guns]
        pistols = {arms.slot for arms in guns if arms.sort is Sort.PISTOL and not why_empty(self.model, arms)}
        twins = len(pistols) > 1 and find(self.scene, Stat.TWO_PISTOLS, self.model)
        structures = any(not card(self.scene, each).fights for each in self.enemies)
        found = []
        for arms in guns:
            most = max(
                [
                    arms.profile.sustained,
                    *find(self.scene, Stat.SUSTAINED, Situation(self.model, arms=(arms,))).settings,
                ]
            )
            if not arms.has(Stat.NOT_THROWN):
                found += [Mode(arms, dice) for dice in range(most, -1, -1)]
            if twins and arms.sort is Sort.PISTOL:
                found += [Mode(arms, dice, twin=True) for dice in range(arms.profile.sustained, -1, -1)]
            if arms.has(Stat.DEMOLITION) and structures and not self.overwatch:
                found.append(Mode(arms, placed=True))
        return {mode.id: mode for mode in found}

    @cached_property
    def enemies(self) -> list[Model]:
        if self.among is not None:
            return self.among
        return [
            each
            for each in self.scene.team(1 - self.side)
            if each is not self.model and (in_play(self.scene, each) or card(self.scene, each).role is Role.STRUCTURE)
        ]

    def origin(self, arms: Arms) -> Body:
        return self.platform.body if self.platform and arms in card(self.scene, self.platform).guns else self.model.body

    def why_not_mode(self, mode: Mode) -> str | None:
        arms, model = mode.arms, self.model
        if TRIED + arms.slot in model.tokens:
            return "It has tried that this turn."
        if self.overwatch and arms.sort is Sort.POWER:
            return "A psychic ability is for the Shooting phase."
        if mode.placed and not self.scene.rules.switched_on(Switch.ATTACKING_TERRAIN):
            return "Attacking terrain is switched off."
        if arms.needs_stillness and not is_stationary(self.scene, model):
            return "It cannot be fired after moving."
        return why_empty(model, arms)

    def situation(self, mode: Mode, target: Model | None) -> Situation:
        fast = mode.dice > mode.arms.profile.sustained
        return Situation(self.model, target, (mode.arms,), attack="shot", fast=fast, twin=mode.twin)

    def bands(self, mode: Mode) -> tuple[float, float]:
        profile, s = mode.arms.profile, self.situation(mode, None)
        if not mode.rolls_to_hit:
            return (FIXING, FIXING) if mode.placed else (FLAME_LENGTH, FLAME_LENGTH)
        if profile.range is None:
            throw = 3.0 * characteristic(self.scene, self.model, Stat.S)
            return throw, throw
        short, long = profile.range
        return short, long + find(self.scene, Stat.RANGE, s).added + short * bool(find(self.scene, Stat.TELESCOPE, s))

    def why_out_of_reach(self, mode: Mode, target: Model) -> str | None:
        scene, origin = self.scene, self.origin(mode.arms)
        distance, longest = gap(origin, target.body), self.bands(mode)[1]
        if mode.placed and card(scene, target).fights:
            return "A charge can only be fixed to a structure."
        if Token.HIDDEN in target.tokens:
            return "It is hidden."
        if not within(distance, longest):
            return f'It is {distance:.1f}" away; the weapon reaches {longest:g}".'
        if mode.arms.profile.beyond and within(distance, mode.arms.profile.beyond):
            return f'This profile is for targets more than {mode.arms.profile.beyond:g}" away.'
        shroud = find(scene, Stat.SHROUD, self.situation(mode, target).flipped())
        if shroud and not within(distance, longest - shroud.added):
            return f'{shroud.name}: the weapon reaches {longest - shroud.added:g}" against it.'
        if self.overwatch and not faces(self.model, target.body):
            return "It is outside the 90° arc."
        if not (seen := scene.sight(origin, target.body)).visible:
            return f"Out of sight, behind {scene.in_the_way(seen)}."
        if mode.arms.profile.template is Shape.FLAMER and not Flame(origin, target.body).covers(target.body):
            return "The template does not reach it."
        return None

    def refusal(self, weapon: str, target_ids: list[int]) -> str | None:
        if len(target_ids) > 1:
            return "A shot has one target."
        mode, target = self.modes[weapon], self.scene.state.models[target_ids[0]]
        if reason := self.why_out_of_reach(mode, target):
            return reason
        if self.among is not None or self.overwatch or mode.placed:
            return None
        origin = self.origin(mode.arms)
        limit = gap(origin, target.body)
        for other in sorted(self.enemies, key=lambda each: gap(origin, each.body)):
            if within(limit, gap(origin, other.body)):
                break
            threat = card(self.scene, other).fights and not is_down(other) and not is_engaged(other)
            if threat and (nearer := self._mode_against(mode, other)):
                easier = mode.rolls_to_hit and self.aim(mode, target).difficulty < self.aim(nearer, other).difficulty
                if not easier:
                    return f"{self.scene.name(other)} is closer, and no harder to hit."
        return None

    def _mode_against(self, mode: Mode, other: Model) -> Mode | None:
        """A profile that is only for distant targets gives way to the weapon's other profiles."""
        rest = [each for each in self.modes.values() if mode.arms.profile.beyond and each.arms.slot == mode.arms.slot]
        return next((each for each in (mode, *rest) if not self.why_out_of_reach(each, other)), None)

    def _cover(self, mode: Mode, s: Situation) -> tuple[int, list[str]]:
        assert s.foe
        scene, theirs, seen = self.scene, s.flipped(), self.scene.sight(self.origin(mode.arms), s.foe.body)
        if always := find(scene, Stat.ALWAYS_IN_COVER, theirs):
            return 2, [always.name]
        level = cover_seen(seen.fraction, seen.obscured) if self.cover is None else self.cover
        why = [f"{seen.fraction:.0%} seen"] if level and self.cover is None else []
        if max((concealed := find(scene, Stat.CONCEALMENT, theirs)).settings, default=0) > level:
            level, why = max(concealed.settings), [concealed.name]
        if level and mode.arms.sort is Sort.GRENADE and mode.arms.profile.template:
            level, why = level - 1, [*why, "lobbed"]
        if level and (lessened := find(scene, Stat.COVER, s)):
            level = max(0, min([level + lessened.added, *lessened.settings]))
            why += [each.name for each in lessened]
        return level, why

    def aim(self, mode: Mode, target: Model) -> Aim:
        if (mode, target.id) not in self._aims:
            self._aims[mode, target.id] = self._aim(mode, target)
        return self._aims[mode, target.id]

    def _aim(self, mode: Mode, target: Model) -> Aim:
        scene, s = self.scene, self.situation(mode, target)
        short = within(gap(self.origin(mode.arms), target.body), self.bands(mode)[0])
        cover, why = self._cover(mode, s)
        s = replace(s, short_range=short, cover=cover)
        skill, body = characteristic(scene, s, Stat.BS), target.body
        named = ("cover ignored", "partial cover", "cover")[cover] + (f" ({', '.join(why)})" if why else "")
        charged = self.overwatch and self.model.id in scene.state.notes.get(CHARGING, ())
        terms = {
            "short range" if short else "long range": mode.arms.profile.hit[not short],
            named: -cover,
            "overwatch": -self.overwatch,
            "it charges the shooter": -(charged and (self.first or target) is target),
            "it ran": -(Token.RAN in target.tokens),
            "large target": int(not card(scene, target).fights and max(2 * body.radius, body.height) >= LARGE),
        }
        found = find(scene, Stat.HIT, s)
        reasons = [f"BS {skill}", *(f"{name} {signed(n)}" for name, n in terms.items() if n), *found.reasons]
        reasons += [named] * bool(why and not cover)
        return Aim(7 - skill - sum(terms.values()) - found.added, tuple(reasons), s, found)

    def has_a_target(self) -> bool:
        usable = {(mode.arms, mode.placed): mode for mode in self.modes.values() if not self.why_not_mode(mode)}
        return any(not self.why_out_of_reach(mode, each) for mode in usable.values() for each in self.enemies)

    def why_no_target(self) -> str:
        """For one that has none."""
        barred = [
            (mode.arms.wargear.name, reason) for mode in self.modes.values() if (reason := self.why_not_mode(mode))
        ]
        reasons = [f"{name}: {reason[0].lower()}{reason[1:]}" for name, reason in barred[:1]]
        if (reach := self.longest_reach()) < 0:
            return reasons[0] if reasons else "It has nothing to shoot with."
        near = [each for each in self.enemies if within(gap(self.model.body, each.body), reach)]
        hidden = sum(Token.HIDDEN in each.tokens for each in near)
        where = "hidden" if hidden == len(near) else "hidden or out of sight" if hidden else "out of sight"
        return " ".join((*reasons, f"Every enemy in range is {where}." if near else "No enemy is in range."))

    def longest_reach(self) -> float:
        usable = [mode for mode in self.modes.values() if not self.why_not_mode(mode)]
        return max((self.bands(mode)[1] for mode in usable), default=-math.inf)
