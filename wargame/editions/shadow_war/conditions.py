"""What an effect's `when` may ask."""

import math

from wargame.editions.shadow_war.basics import (
    Situation,
    View,
    card,
    closest,
    faces,
    fighters,
    is_stationary,
    is_steady,
    is_upright,
    nearby,
    watchful,
)
from wargame.editions.shadow_war.effects import condition
from wargame.editions.shadow_war.modifiers import is_under, leader_of, powers_of
from wargame.editions.shadow_war.words import HIGH_IMPACT, Phase, Stat, Switch, Token
from wargame.engine.state import Model
from wargame.names import squash

SYNAPSE = 12.0


@condition
def is_(scene: View, s: Situation, keywords: str) -> bool:
    return not card(scene, s.model).keywords.isdisjoint(keywords.split("|"))


@condition
def under(scene: View, s: Situation, rule: str) -> bool:
    return is_under(scene, s.model, rule)


@condition
def stationary(scene: View, s: Situation, _: str) -> bool:
    return is_stationary(scene, s.model)


@condition
def steady(scene: View, s: Situation, _: str) -> bool:
    return is_steady(s.model)


@condition
def led(scene: View, s: Situation, _: str) -> bool:
    """Its leader is on the table, and neither down nor broken."""
    leader = leader_of(scene, s.model.side)
    return leader is not None and is_steady(leader)


@condition
def upright(scene: View, s: Situation, _: str) -> bool:
    return is_upright(s.model)


@condition
def ran(scene: View, s: Situation, _: str) -> bool:
    return Token.RAN in s.model.tokens


@condition
def charged(scene: View, s: Situation, _: str) -> bool:
    return Token.CHARGED in s.model.tokens


@condition
def was_charged(scene: View, s: Situation, _: str) -> bool:
    return Token.WAS_CHARGED in s.model.tokens


@condition
def caught_alone(scene: View, s: Situation, _: str) -> bool:
    """The foe charged it while it was in no other fight."""
    return s.foe is not None and s.model.tokens.get(Token.CAUGHT_ALONE) == s.foe.id


@condition
def berserk(scene: View, s: Situation, _: str) -> bool:
    return Token.CHARGED in s.model.tokens and is_under(scene, s.model, "berserk-charge")


@condition
def frenzied(scene: View, s: Situation, _: str) -> bool:
    sobered = (Token.BROKEN, Token.COWED, Token.CALMED)
    return scene.rules.switched_on(Switch.FRENZY) and s.model.tokens.keys().isdisjoint(sobered)


@condition
def melee(scene: View, s: Situation, _: str) -> bool:
    return s.attack == "melee"


@condition
def melee_phase(scene: View, s: Situation, _: str) -> bool:
    return scene.state.phase == Phase.MELEE


@condition
def shot(scene: View, s: Situation, _: str) -> bool:
    return s.attack == "shot"


@condition
def short_range(scene: View, s: Situation, _: str) -> bool:
    return s.short_range


@condition
def in_the_open(scene: View, s: Situation, _: str) -> bool:
    return not s.cover


@condition
def high_impact(scene: View, s: Situation, _: str) -> bool:
    return s.strength >= HIGH_IMPACT


@condition
def six(scene: View, s: Situation, _: str) -> bool:
    """The To Wound roll was a 6."""
    return s.six


@condition
def fast_shooting(scene: View, s: Situation, _: str) -> bool:
    return s.fast


@condition
def gunfighting(scene: View, s: Situation, _: str) -> bool:
    return s.twin


@condition
def template(scene: View, s: Situation, _: str) -> bool:
    return any(arms.profile.template for arms in s.arms)


@condition
def weapon(scene: View, s: Situation, items: str) -> bool:
    return any(arms.item in items.split("|") for arms in s.arms)


@condition
def sort(scene: View, s: Situation, sorts: str) -> bool:
    return any(arms.sort in sorts.split("|") for arms in s.arms)


@condition
def alone(scene: View, s: Situation, _: str) -> bool:
    return sum(bool(arms.hands) for arms in s.held) == 1


def _copies(s: Situation) -> int:
    return max((sum(other.item == arms.item for other in s.held) for arms in s.arms), default=0)


@condition
def paired(scene: View, s: Situation, _: str) -> bool:
    return _copies(s) >= 2


@condition
def tripled(scene: View, s: Situation, _: str) -> bool:
    return _copies(s) >= 3


@condition
def facing(scene: View, s: Situation, _: str) -> bool:
    return s.foe is not None and faces(s.model, s.foe.body)


@condition
def shielded(scene: View, s: Situation, _: str) -> bool:
    """It is the one friend at the back of the bearer, which faces the foe."""
    if not s.bearer or not s.foe or not faces(s.bearer, s.foe.body):
        return False
    behind = [each for each in nearby(scene, s.bearer, 0, s.bearer.side) if faces(s.bearer, each.body, math.pi)]
    return closest(s.bearer, behind) is s.model


@condition
def designated(scene: View, s: Situation, _: str) -> bool:
    return bool(s.bearer and s.foe and s.bearer.tokens.get(Token.DESIGNATED) == s.foe.id)


@condition
def chosen(scene: View, s: Situation, _: str) -> bool:
    """The foe has singled it out, or has had no need to choose."""
    return s.foe is not None and s.foe.tokens.get(Token.CHOSEN_FOE, s.model.id) == s.model.id


@condition
def sees_bearer(scene: View, s: Situation, _: str) -> bool:
    return s.bearer is not None and (s.bearer is s.model or scene.sight(s.model.body, s.bearer.body).visible)


@condition
def outnumbers(scene: View, s: Situation, _: str) -> bool:
    return len(watchful(scene, s.model.side)) > len(fighters(scene, 1 - s.model.side))


@condition
def outnumbers_twice(scene: View, s: Situation, _: str) -> bool:
    return len(watchful(scene, s.model.side)) >= 2 * len(fighters(scene, 1 - s.model.side))


@condition
def escapes_alone_anyway(scene: View, s: Situation, _: str) -> bool:
    return sum(len(powers.own.get(Stat.ESCAPES_ALONE, ())) for powers in powers_of(scene, s.model)) > 1


@condition
def in_synapse(scene: View, s: Situation, _: str) -> bool:
    def needs_guiding(model: Model) -> bool:
        return is_under(scene, model, "instinctive-behaviour")

    return not needs_guiding(s.model) or not all(map(needs_guiding, nearby(scene, s.model, SYNAPSE, s.model.side)))


def is_raging(scene: View, model: Model) -> bool:
    """It has frenzy, and is in its grip."""
    return is_under(scene, model, "frenzy") and frenzied(scene, Situation(model), "")


def hates(scene: View, model: Model, other: Model) -> bool:
    """The frenzied feel no hatred."""
    names, of = card(scene, model).member.hates, card(scene, other)
    if not names or not scene.rules.switched_on(Switch.HATRED) or other.side == model.side:
        return False
    if is_raging(scene, model):
        return False
    known = (of.name, of.faction.name, of.faction.short or "", scene.rules.forces[other.side].team.faction)
    return not set(map(squash, names)).isdisjoint(map(squash, known))
