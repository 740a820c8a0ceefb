"""What a fighter strikes with in hand-to-hand, and landing its hits: in a bout, on a turned back or on a structure."""

from collections.abc import Callable

from wargame.editions.shadow_war.basics import Game, Situation, View, opponents
from wargame.editions.shadow_war.cards import Arms, summary
from wargame.editions.shadow_war.duel import Duellist, usable_holds
from wargame.editions.shadow_war.harm import strike
from wargame.editions.shadow_war.modifiers import announce
from wargame.editions.shadow_war.words import At, Token
from wargame.engine.attacks import Attack, Forecast, WeaponChoice
from wargame.engine.decisions import Decision, Interruption, Option
from wargame.engine.events import Struck
from wargame.engine.hooks import Flow
from wargame.engine.state import Model
from wargame.names import plural


def weapon_choice(
    scene: View, model: Model, target: Model, verb: str, prompt: str, forecast: Callable[[Duellist], Forecast]
) -> Attack:
    """A weapon's id is the place of its hold on the card. The bare knife is offered only if there is nothing else."""
    holds = usable_holds(scene, model)
    if len(holds) > 1:
        del holds[max(holds)]
    return Attack(
        player=model.side,
        kind="weapons",
        title="Weapons",
        prompt=prompt,
        actor=model.id,
        verb=verb,
        weapons=tuple(
            WeaponChoice(str(n), " and ".join(a.wargear.name for a in hold), "\n".join(map(summary, hold)))
            for n, hold in holds.items()
        ),
        enemies=(target.id,),
        refusal=lambda *_: None,
        predict=lambda weapon, _: forecast(Duellist(scene, model, target, holds[int(weapon)])),
        ranged=False,
    )


def _order(play: Game, striker: Duellist, hits: int) -> Flow[list[Arms]]:
    """The player says which weapons get the hits that do not go round."""
    left, first = list(striker.ranked), []
    in_hand = max(1, sum(bool(arms.hands) for arms in left))
    for _ in range(hits if hits < len(left) else (hits - len(left)) % in_hand):
        kinds = {arms.item: arms for arms in reversed(left) if arms.hands or hits < len(striker.ranked)}
        answer = yield Decision(
            player=striker.model.side,
            kind="odd hit",
            title="Which weapon?",
            prompt=f"{play.name(striker.model)} lands {plural(hits, 'hit')}. Choose the weapon for an odd one.",
            actor=striker.model.id,
            options=tuple(Option(item, arms.wargear.name, summary(arms)) for item, arms in reversed(kinds.items())),
            suggest=next(arms.item for arms in left if arms.item in kinds),
            interruption=Interruption.DETAIL,
            matters=False,
        )
        first.append(kinds[answer])
        left.remove(kinds[answer])
    return striker.order(hits, first + left)


def land(play: Game, striker: Duellist, hits: int) -> Flow[None]:
    victim, wounded = striker.foe, False
    around = opponents(play, victim)
    play.log.append(Struck(striker.model.id, victim.id, "melee"))
    for arms in (yield from _order(play, striker, hits)):
        if victim.on_table:
            striker.model.tokens |= {} if arms.hands else {Token.EXTRA_HIT: 1}
            play.note(arms.label)
            wounded |= (yield from strike(play, striker.hit(arms))).wounded
    yield from announce(play, At.WOUNDED, *(Situation(victim, enemy) for enemy in around if wounded))
