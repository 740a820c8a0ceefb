"""Leadership tests: Morale checks, pinning, and a mob's check of its size."""

from collections.abc import Sequence

from wargame.editions.third.asking import choose
from wargame.editions.third.basics import (
    Game,
    View,
    below_half,
    card,
    is_armoured,
    is_character,
    mark,
    members,
    next_turn_of,
    turn,
)
from wargame.editions.third.cards import Unit
from wargame.editions.third.casualties import slay
from wargame.editions.third.modifiers import Situation, anyone, everyone, find, shared, value
from wargame.editions.third.words import Stat, Switch, Token
from wargame.engine.decisions import Option
from wargame.engine.hooks import Flow
from wargame.engine.rolls import Roll, Throw, total
from wargame.names import signed

Modifiers = Sequence[tuple[str, int]]


def leadership(scene: View, unit: Unit) -> tuple[int, str]:
    """The best that the unit can use, and whose it is."""
    models = {card(scene, model): model for model in members(scene, unit)}.values()
    lenders = [
        bearer
        for model in models
        for sourced, bearer in shared(scene, Stat.LD, Situation(model))
        if sourced.effect.lend
    ]
    best = max((*models, *lenders), key=lambda model: value(scene, Stat.LD, model))
    return value(scene, Stat.LD, best), scene.name(best)


def leadership_test(
    play: Game, unit: Unit, label: str, modifiers: Modifiers = (), again: str | None = None
) -> Flow[bool]:
    base, whose = leadership(play, unit)
    needs = base + sum(amount for _, amount in modifiers)

    def passes(dice: Throw) -> bool:
        return sum(dice) <= needs

    asked = Roll(
        kind="leadership",
        label=f"{label}: {needs} or less",
        side=unit.side,
        dice=2,
        reasons=(f"Ld {base} ({whose})", *(f"{name} {signed(amount)}" for name, amount in modifiers if amount)),
        passes=passes,
        again=[(again, lambda dice: not passes(dice))] if again else (),
    )
    return (yield from total(play, asked)) <= needs


def _checks_size(play: Game, unit: Unit) -> Flow[bool]:
    heads = sum(bool(find(play, Stat.MOB_RULE, model)) for model in members(play, unit))
    if heads < 2:
        return False
    label = f"Mob size: {heads} or less"
    asked = Roll(kind="other", label=label, side=unit.side, dice=2, passes=lambda dice: sum(dice) <= heads)
    return (yield from total(play, asked)) <= heads


def _executes(play: Game, unit: Unit) -> Flow[bool]:
    models, rule = members(play, unit), anyone(play, Stat.EXECUTES, unit)
    executioners = [bearer for _, bearer in shared(play, Stat.EXECUTES, Situation(models[0]))]
    leaders = [model for model in models if card(play, model).kind.leads and model not in executioners]
    if not rule or not leaders:
        return False
    victim = max(leaders, key=lambda model: value(play, Stat.LD, model))
    play.note(f"{rule.name}: {play.name(victim)} is shot, and the unit holds.", "warning", victim, "Executed")
    yield from slay(play, victim)
    return True


def morale_check(play: Game, unit: Unit, why: str, modifiers: Modifiers = (), *tags: str) -> Flow[bool]:
    if is_armoured(play, unit):
        return True
    name = play.name(members(play, unit)[0]) if is_character(play, unit) else unit.name
    play.heading(unit.side, f"{name}: Morale check ({why})")
    if fearless := everyone(play, Stat.FEARLESS, unit, *tags):
        play.note(f"{fearless.name}: it holds.", "good")
        return True
    if play.rules.switched_on(Switch.VOLUNTARY_FALL_BACK):
        options = (Option("check", "Take the check"), Option("fail", "Fall back", "Fails it without a roll."))
        if (yield from choose(unit.side, "voluntary fall back", unit.name, "Does it try to hold?", options)) == "fail":
            return False
    found = anyone(play, Stat.MORALE, unit, *tags)
    every = [*modifiers, ("under half strength", -below_half(play, unit)), *((e.name, e.effect.add) for e in found)]
    if hardened := everyone(play, Stat.HARDENED, unit):
        if any(amount < 0 for _, amount in every):
            play.note(f"{hardened.name}: nothing lowers its Leadership.", "good")
        every = [(name, amount) for name, amount in every if amount > 0]
    if (yield from leadership_test(play, unit, "Morale", every, found.again)) or (yield from _checks_size(play, unit)):
        play.note("The check is passed.", "good")
        return True
    return (yield from _executes(play, unit))


def pinning_test(play: Game, unit: Unit, modifier: int = 0) -> Flow[None]:
    models = members(play, unit)
    if not models or is_armoured(play, unit) or models[0].tokens.keys() & {Token.PINNED, Token.FLEEING}:
        return
    play.heading(unit.side, f"{unit.name}: pinning test")
    if steady := everyone(play, Stat.NEVER_PINNED, unit):
        play.note(f"{steady.name}: it is not pinned.", "good")
        return
    passed = yield from leadership_test(
        play, unit, "Pinning", [("ordnance", modifier)], anyone(play, Stat.PINNING_TEST, unit).again
    )
    if not passed and not (yield from _checks_size(play, unit)):
        mark(models, Token.PINNED, next_turn_of(play, unit.side) if turn(play) else 2)
        play.note(f"{unit:is} pinned for the next turn.", "bad", models[0], "Pinned")
