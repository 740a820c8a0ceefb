"""What a fighter could do in its side's next turn."""

from wargame.editions.shadow_war.basics import TURN, View, active, card, in_play, is_engaged
from wargame.editions.shadow_war.charges import why_not_act, why_not_charge
from wargame.editions.shadow_war.modifiers import find
from wargame.editions.shadow_war.moving import allowance, gait
from wargame.editions.shadow_war.pinning import may_escape
from wargame.editions.shadow_war.shooter import Shooter, why_not_shoot
from wargame.editions.shadow_war.words import OWN_TURN_TOKENS, TURN_TOKENS, Stat, Token
from wargame.engine.state import Model
from wargame.engine.threats import Fire, Threat, best_fire

NOTE = (
    "A move includes running, after which a fighter does not shoot. Heavy weapons fire from where they stand. "
    "A pinned fighter that may test to get up is taken to pass. A charger need not have seen its target."
)


def _fire(scene: View, model: Model, after: float, *done: Token) -> list[Fire]:
    model.tokens |= dict.fromkeys(done, 1)
    shooter = Shooter(scene, model)
    modes = () if why_not_shoot(scene, model) else shooter.modes.values()
    found = [
        Fire(after, shooter.bands(mode)[1], mode.arms.profile.beyond or 0.0)
        for mode in modes
        if not (mode.placed or shooter.why_not_mode(mode))
    ]
    model.drop(*done)
    return found


def threats(scene: View, model: Model) -> list[Threat]:
    if not in_play(scene, model) or is_engaged(model):
        return []
    rises = may_escape(scene, model) or (active(scene) == model.side and Token.LYING_SINCE_START in model.tokens)
    scene = scene.sketch()
    scene.state.notes[TURN], model = (model.side,), scene.state.models[model.id]
    model.drop(*OWN_TURN_TOKENS, *TURN_TOKENS, *[Token.PINNED] * rises)
    if (pace := card(scene, model).profile[Stat.M]).dice:
        model.tokens[Token.ROLLED_M] = pace.dice * pace.sides + pace.plus
    still = _fire(scene, model, 0)
    if why_not_act(scene, model):
        return [Threat(model.body, gait(scene, model), fire=best_fire(still))]
    found, charges = [], not why_not_charge(scene, model)
    for flying in (False, True)[: 1 + bool(charges and find(scene, Stat.WINGS, model))]:
        model.tokens |= {Token.FLYING: 1} if flying else {}
        walk, run = allowance(scene, model), allowance(scene, model, at_speed=True)
        fire = [*still, *_fire(scene, model, walk, Token.MOVED), *_fire(scene, model, run, Token.MOVED, Token.RAN)]
        found.append(Threat(model.body, gait(scene, model, run), run, run * charges, best_fire(fire)))
    return found
