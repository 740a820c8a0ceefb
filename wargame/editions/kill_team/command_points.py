"""Paying for tactics, and the limits on how often a rule is used."""

from wargame.editions.kill_team.basics import Game, Table, card, has_withdrawn
from wargame.editions.kill_team.deeds import credit_tactic
from wargame.editions.kill_team.effects import Rule
from wargame.editions.kill_team.words import At, Count, Purse, Specialism, Until
from wargame.engine.state import Model

BETWEEN_PHASES = (At.ROUND_START, At.ROUND_END)
"""These are no phase, so a tactic may be used more than once there."""
_VETERANS_PURSES = tuple(Purse)
_PURSES = tuple(purse for purse in Purse if purse is not Purse.VETERAN)


def _used(rule: Rule, span: Until, bearer: Model | None) -> str:
    return f"used this {span}: {rule.name}" + (f" by {bearer.id}" if bearer and not rule.cost else "")


def _purses(scene: Table, bearer: Model | None) -> tuple[Purse, ...]:
    """In the order in which they are emptied."""
    veteran = bearer is not None and card(scene, bearer).member.specialism is Specialism.VETERAN
    return _VETERANS_PURSES if veteran else _PURSES


def command_points(scene: Table, side: int, bearer: Model | None = None) -> int:
    return sum(scene.state.sides[side].counters.get(purse, 0) for purse in _purses(scene, bearer))


def price(rule: Rule) -> str:
    return f"{rule.cost} CP" if rule.cost else "free"


def why_not_afford(scene: Table, side: int, rule: Rule, bearer: Model | None = None) -> str | None:
    if side == len(scene.state.sides):
        return None
    if has_withdrawn(scene, side):
        return "The team has withdrawn."
    counters = scene.state.sides[side].counters
    if rule.cost and _used(rule, Until.PHASE, bearer) in counters:
        return "A tactic can be used once a phase."
    if rule.once and _used(rule, rule.once, bearer) in counters:
        return f"It can be used once a {rule.once}."
    rival = scene.rules.rulebook[f"{side}:{rule.not_with}"] if rule.not_with else None
    if rival and _used(rival, Until.ROUND, bearer) in counters:
        return f"Not in the same round as {rival.name}."
    return "Not enough Command Points." if rule.cost and command_points(scene, side, bearer) < rule.cost else None


def pay(play: Game, side: int, rule: Rule, bearer: Model | None = None) -> None:
    if side == len(play.state.sides):
        return
    credit_tactic(play, bearer, rule)
    held, owed = play.state.sides[side], rule.cost or 0
    for purse in _purses(play, bearer):
        if taken := min(owed, held.counters.get(purse, 0)):
            held.add(purse.value, -taken)
            owed -= taken
    in_a_phase = bool(rule.cost) and rule.at not in BETWEEN_PHASES
    for span in (rule.once, Until.ROUND if rule.not_with else None, Until.PHASE if in_a_phase else None):
        if span:
            held.counters[_used(rule, span, bearer)] = 1


def forget_uses(play: Game, span: Until) -> None:
    lapsing = (Count.GRENADES,) if span is Until.PHASE else (Count.EXTRA_GRENADES, Purse.FLEETING)
    for side in play.state.sides:
        side.counters = {
            key: count
            for key, count in side.counters.items()
            if not key.startswith(f"used this {span}:") and key not in lapsing
        }
