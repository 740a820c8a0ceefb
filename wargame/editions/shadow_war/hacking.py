"""Hacking at a structure in the hand-to-hand phase."""

from wargame.editions.shadow_war.basics import STEPS, Game, View, card, is_engaged, is_steady, is_upright
from wargame.editions.shadow_war.blows import land, weapon_choice
from wargame.editions.shadow_war.damage import Fate
from wargame.editions.shadow_war.duel import Duellist
from wargame.editions.shadow_war.modifiers import announce, characteristic
from wargame.editions.shadow_war.outcomes import chances, harm_worth
from wargame.editions.shadow_war.words import At, Role, Stat, Switch, Token
from wargame.engine.attacks import Forecast
from wargame.engine.decisions import Option
from wargame.engine.hooks import Flow
from wargame.engine.odds import spread
from wargame.engine.plan import Line
from wargame.engine.state import Model

LEAVE = Option("pass", "Leave it", passes=True)
_BUSY = (Token.SHOT, Token.BOUTS, Token.IDLE, Token.OVERWATCH)


def structure_at_hand(scene: View, model: Model) -> Model | None:
    """One that it touches and is free to strike."""
    busy = is_engaged(model) or not model.tokens.keys().isdisjoint(_BUSY)
    if busy or not is_upright(model) or not is_steady(model) or not scene.rules.switched_on(Switch.ATTACKING_TERRAIN):
        return None
    return next((m for m in scene.enemies_near(model, 0) if card(scene, m).role is Role.STRUCTURE), None)


def _blows(striker: Duellist) -> int:
    return characteristic(striker.scene, striker.model, Stat.A)


def _forecast(striker: Duellist) -> Forecast:
    start, hits = Fate.of(striker.foe), [striker.hit(arms) for arms in striker.order(_blows(striker))]
    fates = spread(tuple(node for hit in hits for node in hit.nodes), {start: 1.0})
    lines = (Line("Hits", str(len(hits)), ("one for each Attack",)), *hits[0].lines())
    return Forecast(lines, chances(start, fates, living=False), (), harm_worth(striker.scene, striker.foe, fates))


@STEPS.add
def hack(play: Game, model_id: int) -> Flow[None]:
    model = play.state.models[model_id]
    if not (target := structure_at_hand(play, model)):
        return
    name = play.name(target).lower()
    decision = weapon_choice(play, model, target, "strikes", f"It may hack at the {name}.", _forecast)
    decision.options = (LEAVE,)
    if (answer := (yield decision)) != LEAVE.id:
        striker = Duellist(play, model, target, card(play, model).holds[int(answer[0])])
        play.heading(model.side, f"{play.name(model)} hacks at the {name}")
        yield from announce(play, At.FOUGHT, striker.s)
        yield from land(play, striker, _blows(striker))
