"""Reacting to a charge: Overwatch and Retreat."""

from collections.abc import Callable

from wargame.editions.kill_team.basics import Game, Situation, Table, is_engaged, is_shaken, is_unaligned
from wargame.editions.kill_team.modifiers import modifiers
from wargame.editions.kill_team.moments import announce
from wargame.editions.kill_team.moving import distance_told, ends_clear, gait, go, why_not_budge
from wargame.editions.kill_team.shooter import Licence, Shooter
from wargame.editions.kill_team.shooting import shoot
from wargame.editions.kill_team.words import At, Stat, Token
from wargame.engine.decisions import ChooseModels, Decision, Interruption, Option, ids
from wargame.engine.hooks import Flow
from wargame.engine.moves import Move
from wargame.engine.players import HUMAN
from wargame.engine.reach import Reach
from wargame.engine.state import Model
from wargame.table.geometry import TOLERANCE, Body, gap

RETREAT = 3.0
SUPPORT_RANGE = 6.0


def why_not_react(scene: Table, model: Model) -> str | None:
    if is_shaken(model):
        return "A shaken model cannot React."
    if any(token in model.tokens for token in (Token.ADVANCED, Token.FELL_BACK, Token.RETREATED)):
        return "A model that Advanced, Fell Back or Retreated cannot React."
    if Token.GAVE_SUPPORT in model.tokens:
        return "A model that gave supporting fire cannot React again this phase."
    if barred := modifiers(scene, Stat.REACT, Situation(model)).forbidden_by:
        return f"{barred}: it cannot React."
    return 'A model within 1" of an enemy cannot React.' if is_engaged(scene, model) else None


def _supporters(scene: Table, targets: list[Model]) -> list[Model]:
    near = {other.id: other for target in targets for other in scene.friends_near(target, SUPPORT_RANGE)}
    return [
        model
        for model in near.values()
        if model not in targets and modifiers(scene, Stat.SUPPORTING_FIRE, Situation(model)).automatic
    ]


def reactions(play: Game, charger: Model, targets: list[Model], odds: Callable[[], str]) -> Flow[None]:
    """Those of one side. `odds` tells what the charge needs as things stand."""
    reacting = targets + _supporters(play, targets)
    while charger.on_table and (reacting := [m for m in reacting if m.on_table and not why_not_react(play, m)]):
        chosen = yield ChooseModels(
            player=reacting[0].side,
            kind="order",
            title="React",
            prompt="Choose the model that Reacts next.",
            models=ids(reacting),
            suggest=[reacting[0].id],
            interruption=Interruption.DETAIL,
            matters=False,
        )
        model = play.state.models[chosen[0]]
        reacting.remove(model)
        if model in targets:
            yield from announce(play, At.IS_CHARGED, Situation(model, charger))
        yield from _react(play, model, charger, odds, supporting=model not in targets)


def _react(play: Game, model: Model, charger: Model, odds: Callable[[], str], supporting: bool) -> Flow[None]:
    licence = Licence((charger.id,), overwatch=True)
    barred = modifiers(play, Stat.OVERWATCH, Situation(model, charger)).forbidden_by
    no_overwatch = f"{barred}: it cannot fire Overwatch." if barred else Shooter(play, model, licence).why_no_shot()
    moved = Token.MOVED in model.tokens or Token.TRIED_CHARGE in model.tokens
    no_retreat = "A model that has moved or tried to charge cannot Retreat." if moved else why_not_budge(play, model)
    if supporting or is_unaligned(play, model):
        no_retreat = "Only a target of the charge can Retreat."
    matters = supporting or not no_retreat
    prompt = f'{play.name(charger)} charges from {gap(model.body, charger.body):.1f}".'
    # The odds take a search for a path, which is made only for a person who has a Retreat to weigh.
    if not no_retreat and play.rules.setup.players[model.side] == HUMAN:
        prompt += f" {odds()}"
    answer = yield Decision(
        player=model.side,
        kind="react",
        title=f"{play.name(model)} {'may give supporting fire' if supporting else 'is charged'}",
        prompt=prompt + " A Reaction ends Readied." * (Token.READIED in model.tokens),
        actor=model.id,
        options=(
            Option("overwatch", "Overwatch", "Shoot at the charger. Only 6s hit.", no_overwatch, models=(charger.id,)),
            Option("retreat", "Retreat", 'Move up to 3" away. It cannot shoot this round.', no_retreat),
            Option("stand", "Stand", "Do not React.", passes=True),
        ),
        suggest="stand" if no_overwatch else "overwatch",
        interruption=Interruption.REACTION,
        matters=matters,
    )
    if answer == "overwatch":
        model.tokens.pop(Token.READIED, None)
        if (yield from shoot(play, model, licence, matters=matters)) and supporting:
            model.tokens[Token.GAVE_SUPPORT] = 1
    elif answer == "retreat":
        yield from _retreat(play, model, charger)


def _retreat(play: Game, model: Model, charger: Model) -> Flow[None]:
    start, clear = gap(model.body, charger.body), ends_clear(play, model)

    def rule(there: Body) -> str | None:
        return (
            clear(there)
            if gap(there, charger.body) > start + TOLERANCE
            else "A Retreat must end further from the charger."
        )

    reach = Reach(play, model.body, RETREAT, gait(play, model), rule=rule)
    answer = yield Move(
        player=model.side,
        kind="retreat",
        title=f"{play.name(model)} Retreats",
        prompt=f'Click the ground to move up to 3", further from {play.name(charger)}.',
        actor=model.id,
        reach=reach,
        options=(Option("stay", "Stand", "Do not Retreat after all.", passes=True),),
        suggest="stay",
    )
    if answer != "stay":
        model.tokens[Token.RETREATED] = 1
        play.heading(model.side, f"{play.name(model)} Retreats {distance_told(answer)}")
        yield from go(play, model, answer, reach)
