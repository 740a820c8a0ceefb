"""Escaping pinning as a turn starts."""

from wargame.editions.shadow_war.asking import passes
from wargame.editions.shadow_war.basics import STEPS, Game, View, card, fighters, is_steady, nearby
from wargame.editions.shadow_war.effects import Again
from wargame.editions.shadow_war.modifiers import announce, characteristic, find, lent
from wargame.editions.shadow_war.words import COMRADE, At, Role, Stat, Token
from wargame.engine.hooks import Flow
from wargame.engine.state import Model


def may_escape(scene: View, model: Model) -> bool:
    """Whether it has a chance to get up at once, as things stand."""
    if find(scene, Stat.ESCAPES_AT_ONCE, model) or find(scene, Stat.ESCAPES_ALONE, model):
        return True
    return any(
        is_steady(friend)
        and card(scene, friend).role is not Role.NEW_RECRUIT
        and not find(scene, Stat.UNINSPIRING, friend)
        for friend in nearby(scene, model, COMRADE, model.side)
    )


def _escapes(play: Game, model: Model) -> Flow[bool]:
    name = play.name(model)
    if sure := find(play, Stat.ESCAPES_AT_ONCE, model):
        play.heading(model.side, f"{name}: {sure.name}")
        return True
    offers = [(characteristic(play, model, Stat.I), ""), *lent(play, Stat.ESCAPE, Stat.I, model)]
    (value, why), found = max(offers, key=lambda offer: offer[0]), find(play, Stat.ESCAPE, model)
    play.heading(model.side, f"{name} tries to get up")
    value, why = max(1, value + found.added), ", ".join(filter(None, (why, *found.reasons)))
    passed = yield from passes(play, model, Stat.I, "Pinning", value, found.again(Again.FAILED), why)
    if not passed:
        play.note(f"{name} stays pinned for this turn", "warning")
    return passed


@STEPS.add
def get_up(play: Game, side: int) -> Flow[None]:
    for model in fighters(play, side):
        if Token.PINNED in model.tokens:
            if Token.IDLE not in model.tokens and may_escape(play, model) and (yield from _escapes(play, model)):
                del model.tokens[Token.PINNED]
                play.note(f"{play.name(model)} is back on its feet", "good", model, "Up")
            else:
                model.tokens[Token.LYING_SINCE_START] = 1
    yield from announce(play, At.TURN_START, *fighters(play, side))
