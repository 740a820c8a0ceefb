"""Collects the effects that bear on one characteristic or roll. The phases ask here and never name an ability."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache

from wargame.editions.kill_team.basics import CONDITIONS, Game, Situation, Table, card, is_shaken
from wargame.editions.kill_team.cards import Sourced
from wargame.editions.kill_team.effects import Effect
from wargame.editions.kill_team.words import Penalty, Reroll, Special, Stat, Until, Who
from wargame.engine.dice import Amount
from wargame.engine.rolls import Throw
from wargame.engine.state import Lasting, Model
from wargame.names import signed
from wargame.table.geometry import gap, within

_AT_LEAST_ONE = (Stat.S, Stat.T, Stat.LD)

_compiled = lru_cache(maxsize=1024)(CONDITIONS.parse)


def holds(scene: Table, conditions: Iterable[str], situation: Situation) -> bool:
    for text in conditions:
        wanted, of_target, test, argument = _compiled(text)
        if of_target:
            found = situation.target is not None and test(scene, situation.turned(), argument)
        else:
            found = test(scene, situation, argument)
        if found != wanted:
            return False
    return True


def relates(who: Who, bearer: Model, other: Model) -> bool:
    if who is Who.SELF:
        return other.id == bearer.id
    if who is Who.ENEMIES:
        return other.side != bearer.side
    return other.side == bearer.side and (who is Who.FRIENDS or other.id != bearer.id)


class Modifiers(list[Sourced]):
    def source(self, test: Callable[[Effect], object]) -> str | None:
        """The name of the first effect that passes the test."""
        for name, effect in self:
            if test(effect):
                return name
        return None

    def ignores(self, penalty: Penalty) -> str | None:
        return self.source(lambda effect: effect.ignore is penalty) if self else None

    @property
    def forbidden_by(self) -> str | None:
        return self.source(lambda effect: effect.forbid) if self else None

    @property
    def automatic(self) -> str | None:
        return self.source(lambda effect: effect.automatic) if self else None

    @property
    def added(self) -> int:
        return sum([effect.add for _, effect in self]) if self else 0

    def applied_to(self, base: float) -> float:
        if not self:
            return base
        for _, effect in self:
            if effect.set is not None:
                base = effect.set
        floors = [min(base, effect.least) for _, effect in self if effect.least is not None]
        return max([base + self.added, *floors])

    def becomes(self, printed: Amount) -> Amount:
        return next((Amount.parse(effect.becomes) for _, effect in self if effect.becomes), printed)

    @property
    def extra_dice(self) -> int:
        return sum([effect.extra_dice for _, effect in self])

    @property
    def may_again(self) -> str | None:
        return self.source(lambda effect: effect.reroll is Reroll.ANY)

    def special(self, special: Special) -> str | None:
        return self.source(lambda effect: effect.special is special) if self else None

    def on_face(self, face: int, modifier: int) -> "Modifiers":
        """Without those that need another roll than this."""
        return Modifiers([sourced for sourced in self if sourced.effect.triggers(face, modifier)])

    def rerolls(self, passes: Callable[[Throw], bool]) -> list[tuple[str, Callable[[Throw], bool]]]:
        """For a test such as a charge, which fails or not with all its modifiers."""
        return [(name, lambda throw: not passes(throw)) for name, effect in self if effect.reroll is Reroll.FAILED]


@dataclass
class Tally:
    """A roll's modifier together with the names that make it up, so that what is shown is what is summed."""

    total: int = 0
    reasons: list[str] = field(default_factory=list)

    def add(self, amount: int, reason: str, waived_by: str | None = None) -> None:
        if amount and waived_by:
            self.reasons.append(f"{waived_by} ignores {signed(amount)} {reason}")
        elif amount:
            self.total += amount
            self.reasons.append(f"{signed(amount)} {reason}")

    def add_all(self, modifiers: Modifiers) -> "Tally":
        for name, effect in modifiers:
            self.add(effect.add, name)
        return self


def modifiers(scene: Table, stat: Stat, situation: Situation, subject: Model | None = None) -> Modifiers:
    """What bears on this stat of the subject, who is the situation's acting model unless given.

    Conditions are asked of the subject, and "target" means the other party.
    """
    found = Modifiers()
    rules = scene.rules
    if stat not in rules.stats_in_use:
        return found
    subject = subject or situation.model
    other = situation.target if subject is situation.model else situation.model
    own, against = rules.cards[subject.card].own, rules.cards[other.card].against if other else None
    candidates = [*own[stat]] if stat in own else []
    if situation.arms and stat in situation.arms.effects:
        candidates += situation.arms.effects[stat]
    if against and stat in against:
        candidates += against[stat]
    for lasting in scene.state.lasting:
        for sourced in rules.granted[lasting.rule].get(stat, ()):
            wearer = other if sourced.effect.against else subject
            ours = subject.side == lasting.side or not sourced.effect.for_friends
            if wearer and ours and _covers(scene, lasting, sourced.effect, wearer):
                candidates.append(_scaled(sourced, lasting.amount))
    for bearer_id, sourced in rules.auras.get(stat, ()):
        bearer, wearer = scene.state.models[bearer_id], other if sourced.effect.against else subject
        ours = subject.side == bearer.side or not sourced.effect.for_friends
        if wearer and ours and _in_aura(sourced.effect, bearer, wearer):
            candidates.append(sourced)
    if not candidates:
        return found
    if subject is not situation.model:
        situation = replace(situation, model=subject, target=situation.model)
    for sourced in candidates:
        # Two sources of the same rule do not stack.
        if holds(scene, sourced.effect.when, situation) and sourced not in found:
            found.append(sourced)
    return found


def _covers(scene: Table, lasting: Lasting, effect: Effect, model: Model) -> bool:
    if lasting.model is None:
        return model.side == lasting.side
    return _in_aura(effect, scene.state.models[lasting.model], model) if effect.aura else model.id == lasting.model


def _scaled(sourced: Sourced, amount: int) -> Sourced:
    name, effect = sourced
    return Sourced(name, effect.model_copy(update={"add": effect.add * amount})) if effect.scaled else sourced


def _in_aura(effect: Effect, bearer: Model, other: Model) -> bool:
    return (
        bearer.on_table
        and other.on_table
        and relates(effect.affects, bearer, other)
        and (effect.while_shaken or not is_shaken(bearer))
        and within(gap(bearer.body, other.body), effect.aura or 0)
    )


def characteristic(scene: Table, model: Model, stat: Stat, situation: Situation | None = None) -> int:
    found = modifiers(scene, stat, situation or Situation(model), model)
    if found.ignores(Penalty.PENALTIES):
        found = Modifiers(sourced for sourced in found if sourced.effect.add >= 0)
    value = found.applied_to(getattr(card(scene, model).profile, stat))
    return max(int(value), 1 if stat in _AT_LEAST_ONE else 0)


def grant(play: Game, rule: str, side: int, model: Model | None, amount: int = 1) -> None:
    """Puts a rule's `grants` in force. Rules go by the key that `KillTeam.rulebook` gives them."""
    lasting = Lasting(rule, side, model.id if model else None, play.rules.rulebook[rule].until.value, amount)
    if not in_force(play, rule, side, model):
        play.state.lasting += (lasting,)


def in_force(scene: Table, rule: str, side: int, model: Model | None) -> bool:
    return any(lasting[:3] == (rule, side, model.id if model else None) for lasting in scene.state.lasting)


def expire(play: Game, until: Until) -> None:
    kept = [lasting for lasting in play.state.lasting if lasting.until != until]
    if until is Until.ROUND:
        kept = [
            lasting._replace(until=until.value) if lasting.until == Until.NEXT_ROUND else lasting for lasting in kept
        ]
    play.state.lasting = tuple(kept)
