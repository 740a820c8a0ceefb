"""The hand-to-hand phase: drawing weapons, the order of the bouts, following up, and hacking at structures."""

from dataclasses import replace

from wargame.editions.shadow_war.asking import face
from wargame.editions.shadow_war.basics import (
    STEPS,
    Game,
    Situation,
    View,
    card,
    closest,
    fighters,
    ids,
    is_down,
    is_engaged,
    is_steady,
    is_upright,
    opponents,
    sees,
)
from wargame.editions.shadow_war.bout import bout
from wargame.editions.shadow_war.charges import ACROSS, approaches, contact_reach, lock, reached
from wargame.editions.shadow_war.conditions import frenzied, hates
from wargame.editions.shadow_war.damage import Fate
from wargame.editions.shadow_war.duel import Duellist, Hold, held_by, usable_holds
from wargame.editions.shadow_war.firing import summary
from wargame.editions.shadow_war.harm import VICTOR, finish_off, strike
from wargame.editions.shadow_war.modifiers import announce, characteristic, find, is_under
from wargame.editions.shadow_war.moving import gait, go
from wargame.editions.shadow_war.nerve import flee
from wargame.editions.shadow_war.outcomes import chances, harm_worth
from wargame.editions.shadow_war.words import TRIED, At, Role, Stat, Switch, Token
from wargame.engine.attacks import Attack, Forecast, WeaponChoice
from wargame.engine.decisions import Decision, Interruption, Option
from wargame.engine.events import Struck
from wargame.engine.hooks import Flow
from wargame.engine.moves import Move
from wargame.engine.odds import spread
from wargame.engine.plan import Line
from wargame.engine.state import Model
from wargame.table.geometry import gap, within
from wargame.table.routes import Route

FOLLOW_UP = 2
STAY = Option("stay", "Stay put", "It does not follow up.", passes=True)
Pair = tuple[Model, Model]


def _engaged(scene: View, side: int) -> list[Model]:
    return [model for each in (side, 1 - side) for model in fighters(scene, each) if is_engaged(model)]


@STEPS.add
def melee_phase(play: Game, side: int) -> None:
    play.then(
        *(draw_weapons(model.id) for model in _engaged(play, side)),
        open_melee(side),
        next_bout(side, -1),
        *(hack(model.id) for model in fighters(play, side) if _structure_at_hand(play, model)),
        end_melee(side),
    )


def _weapon_choice(model: Model, target: Model, holds: dict[int, Hold], verb: str) -> Attack:
    """Still to be given its forecast."""
    return Attack(
        player=model.side,
        kind="weapons",
        title="Weapons",
        prompt="Choose what it fights with. It cannot change while the fight lasts.",
        actor=model.id,
        verb=verb,
        weapons=tuple(
            WeaponChoice(str(n), " and ".join(a.wargear.name for a in hold), "\n".join(map(summary, hold)))
            for n, hold in holds.items()
        ),
        enemies=(target.id,),
        refusal=lambda *_: None,
        predict=lambda *_: Forecast((), (), (), 0),
        ranged=False,
    )


@STEPS.add
def draw_weapons(play: Game, model_id: int) -> Flow[None]:
    model = play.state.models[model_id]
    if Token.WIELDS in model.tokens or is_down(model):
        return
    holds, foe = usable_holds(play, model), min(opponents(play, model), key=is_down)
    if len(holds) > 1:
        del holds[max(holds)]
    decision = _weapon_choice(model, foe, holds, "fights")
    decision.predict = lambda weapon, _: Duellist(play, model, foe, holds[int(weapon)]).forecast()
    decision.interruption, decision.matters = Interruption.DETAIL, False
    model.tokens[Token.WIELDS] = int((yield decision)[0])


@STEPS.add
def open_melee(play: Game, side: int) -> Flow[None]:
    standing = [model for model in _engaged(play, side) if not is_down(model)]
    yield from announce(play, At.MELEE_START, *(Situation(model, arms=held_by(play, model)) for model in standing))


def _combat(scene: View, model: Model) -> list[Model]:
    """Everyone who is locked together with it."""
    found = [model]
    for each in found:
        found += [other for other in opponents(scene, each) if other not in found]
    return found


def _bouts_left(scene: View, side: int) -> list[Pair]:
    return [
        (model, foe)
        for model in fighters(scene, side)
        for foe in opponents(scene, model)
        if f"{TRIED}{foe.id}" not in model.tokens and not is_down(model) and not is_down(foe)
    ]


def _first_of(play: Game, player: int, pairs: list[Pair], prompt: str) -> Flow[Pair]:
    keyed = {f"{a.id}:{b.id}": (a, b) for a, b in pairs}
    answer = yield Decision(
        player=player,
        kind="bout",
        title="Who fights next?",
        prompt=prompt,
        options=tuple(
            Option(key, f"{play.name(a)} against {play.name(b)}", models=ids([a if a.side == player else b]))
            for key, (a, b) in keyed.items()
        ),
        suggest=min(keyed, key=lambda key: sum(play.rules.worth(m) for m in keyed[key] if m.side == player)),
        interruption=Interruption.DETAIL,
        matters=False,
    )
    return keyed[answer]


@STEPS.add
def next_bout(play: Game, side: int, last: int) -> Flow[None]:
    """`last` is a fighter of the combat that is under way."""
    play.then(next_bout(side, last))
    if (yield from finish_off(play, _engaged(play, side))):
        return
    for model in (*fighters(play, side), *fighters(play, 1 - side)):
        if not is_engaged(model) and model.tokens.pop(VICTOR, 0) and Token.FOLLOWED_UP not in model.tokens:
            play.then(follow_up(model.id))
            return
    play.state.agenda = play.state.agenda[1:]
    pairs = _bouts_left(play, side)
    if not pairs:
        return
    combat = _combat(play, play.state.models[last]) if last >= 0 else []
    if not any(model in combat for model, _ in pairs):
        combats = {min(ids(_combat(play, pair[0]))): pair for pair in pairs}
        chosen = yield from _first_of(play, side, list(combats.values()), "Choose the next combat.")
        combat = _combat(play, chosen[0])
    larger = side if 2 * sum(model.side == side for model in combat) >= len(combat) else 1 - side
    prompt = "Each that comes later gains a die and +1 Combat Score."
    a, b = yield from _first_of(play, larger, [pair for pair in pairs if pair[0] in combat], prompt)
    play.then(bout(a.id, b.id), next_bout(side, (b if larger == side else a).id))


def _drawn_to(scene: View, model: Model) -> list[Model]:
    """The enemies that frenzy or hatred make it follow up towards."""
    enemies = fighters(scene, 1 - model.side)
    if is_under(scene, model, "frenzy") and frenzied(scene, Situation(model), ""):
        return enemies
    return [each for each in enemies if hates(scene, model, each) and sees(scene, model, each)]


@STEPS.add
def follow_up(play: Game, model_id: int) -> Flow[None]:
    model = play.state.models[model_id]
    if not is_upright(model) or not is_steady(model) or find(play, Stat.NO_MOVING, model):
        return
    model.tokens[Token.FOLLOWED_UP] = 1
    distance, drawn = max(find(play, Stat.FOLLOW_UP, model).settings, default=FOLLOW_UP), _drawn_to(play, model)
    near = [m for m in drawn or fighters(play, 1 - model.side) if within(gap(model.body, m.body), distance + ACROSS)]
    reach = replace(contact_reach(play, model, distance, near, must=bool(drawn)), gait=gait(play, model))
    ways = approaches(play, reach, near, "Engage")
    answer: Route | str | None
    if (lure := closest(model, drawn)) and not ways:
        reach = replace(contact_reach(play, model, distance, [], must=False), gait=reach.gait)
        answer = reach.toward(lure.body.point)
    else:
        answer = yield Move(
            player=model.side,
            kind="follow-up",
            title=f"{play.name(model)} follows up",
            prompt=f'It may move {distance}", into cover or into another fight.',
            actor=model.id,
            reach=reach,
            options=(*(option for option, _ in ways.values()), *[STAY] * (not drawn)),
            suggest=next(iter(ways)) if drawn else STAY.id,
            interruption=Interruption.DETAIL,
        )
    if route := ways[answer][1] if isinstance(answer, str) and answer in ways else answer:
        if isinstance(route, str):
            return
        play.heading(model.side, f"{play.name(model)} follows up")
        yield from go(play, model, route, reach)
        touching = [each for each in near if within(gap(model.body, each.body), 0) or answer in ways]
        for enemy in reached(play, model.body, touching):
            lock(model, enemy)
            model.tokens[f"{TRIED}{enemy.id}"] = enemy.tokens[f"{TRIED}{model.id}"] = 1
        if not is_engaged(model):
            yield from face(play, model)


def _structure_at_hand(scene: View, model: Model) -> Model | None:
    busy = is_engaged(model) or not model.tokens.keys().isdisjoint(
        (Token.SHOT, Token.BOUTS, Token.IDLE, Token.OVERWATCH)
    )
    if busy or not is_upright(model) or not is_steady(model) or not scene.rules.switched_on(Switch.ATTACKING_TERRAIN):
        return None
    return next((m for m in scene.enemies_near(model, 0) if card(scene, m).role is Role.STRUCTURE), None)


@STEPS.add
def hack(play: Game, model_id: int) -> Flow[None]:
    model = play.state.models[model_id]
    if not (target := _structure_at_hand(play, model)):
        return
    holds, blows = usable_holds(play, model), characteristic(play, model, Stat.A)

    def predict(weapon: str, _: int) -> Forecast:
        striker, start = Duellist(play, model, target, holds[int(weapon)]), Fate.of(target)
        hits = [striker.hit(arms) for arms in striker.order(blows)]
        fates = spread(tuple(node for hit in hits for node in hit.nodes), {start: 1.0})
        lines = (Line("Hits", str(blows), ("one for each Attack",)), *hits[0].lines())
        return Forecast(lines, chances(start, fates, living=False), (), harm_worth(play, target, fates))

    decision = _weapon_choice(model, target, holds, "strikes")
    decision.predict, decision.options = predict, (Option("pass", "Leave it", passes=True),)
    decision.prompt = f"It may hack at the {play.name(target).lower()}."
    if (answer := (yield decision)) != "pass":
        striker = Duellist(play, model, target, holds[int(answer[0])])
        play.heading(model.side, f"{play.name(model)} hacks at the {play.name(target).lower()}")
        play.log.append(Struck(model.id, target.id, "melee"))
        yield from announce(play, At.FOUGHT, striker.s)
        for arms in striker.order(blows):
            if target.on_table:
                yield from strike(play, striker.hit(arms))


@STEPS.add
def end_melee(play: Game, side: int) -> None:
    play.then(*(flee(model.id) for model in _engaged(play, side) if Token.BROKEN in model.tokens))
