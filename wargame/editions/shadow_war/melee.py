"""The hand-to-hand phase: drawing weapons, the order of the bouts, and what comes between them."""

from wargame.editions.shadow_war.basics import STEPS, Game, Situation, View, fighters, is_down, is_engaged, opponents
from wargame.editions.shadow_war.blows import weapon_choice
from wargame.editions.shadow_war.bout import bout
from wargame.editions.shadow_war.duel import Duellist, held_by
from wargame.editions.shadow_war.follow_up import follow_up, may_follow_up
from wargame.editions.shadow_war.hacking import hack, structure_at_hand
from wargame.editions.shadow_war.harm import finish_off
from wargame.editions.shadow_war.modifiers import announce
from wargame.editions.shadow_war.nerve import flee
from wargame.editions.shadow_war.words import TRIED, At, Token
from wargame.engine.decisions import Decision, Interruption, Option, ids
from wargame.engine.hooks import Flow
from wargame.engine.state import Model

Pair = tuple[Model, Model]


def _engaged(scene: View, side: int) -> list[Model]:
    return [model for each in (side, 1 - side) for model in fighters(scene, each) if is_engaged(model)]


@STEPS.add
def melee_phase(play: Game, side: int) -> None:
    play.then(
        *(draw_weapons(model.id) for model in _engaged(play, side)),
        open_melee(side),
        after_blows(side),
        next_bout(side),
        *(hack(model.id) for model in fighters(play, side) if structure_at_hand(play, model)),
        end_melee(side),
    )


@STEPS.add
def draw_weapons(play: Game, model_id: int) -> Flow[None]:
    model = play.state.models[model_id]
    if Token.WIELDS in model.tokens or is_down(model):
        return
    foe, prompt = min(opponents(play, model), key=is_down), "Choose what it fights with, until the fight is over."
    decision = weapon_choice(play, model, foe, "fights", prompt, Duellist.forecast)
    decision.interruption, decision.matters = Interruption.DETAIL, False
    model.tokens[Token.WIELDS] = int((yield decision)[0])


@STEPS.add
def open_melee(play: Game, side: int) -> Flow[None]:
    standing = [model for model in _engaged(play, side) if not is_down(model)]
    standing += [model for model in fighters(play, side) if structure_at_hand(play, model)]
    yield from announce(play, At.MELEE_START, *(Situation(model, arms=held_by(play, model)) for model in standing))
    yield from finish_off(play, _engaged(play, side))


@STEPS.add
def finish_fallen(play: Game, side: int) -> Flow[None]:
    yield from finish_off(play, _engaged(play, side))


@STEPS.add
def after_blows(play: Game, side: int, engaged_before: int = 0) -> None:
    """Finishing off can make others flee, who leave more to be finished off. Victors follow up once that has ended."""
    engaged = _engaged(play, side)
    if len(engaged) != engaged_before and any(map(is_down, engaged)):
        play.then(finish_fallen(side), after_blows(side, len(engaged)))
    elif victors := [
        model for each in (side, 1 - side) for model in fighters(play, each) if may_follow_up(play, model)
    ]:
        play.then(follow_up(victors[0].id), after_blows(side))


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
def next_bout(play: Game, side: int, last: int = -1) -> Flow[None]:
    """`last` is a fighter of the combat that is under way."""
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
    play.then(bout(a.id, b.id), after_blows(side), next_bout(side, (b if larger == side else a).id))


@STEPS.add
def end_melee(play: Game, side: int) -> None:
    play.then(*(flee(model.id) for model in _engaged(play, side) if Token.BROKEN in model.tokens), after_blows(side))
