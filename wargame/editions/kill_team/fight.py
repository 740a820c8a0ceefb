"""The Fight phase: Hammer of Wrath, then the rest. A model piles in, strikes and consolidates."""

from wargame.editions.kill_team.basics import STEPS, Game, Situation, closest, ids, is_engaged, models, sift
from wargame.editions.kill_team.fighter import MIXED, Fighter, why_not_pick_to_fight
from wargame.editions.kill_team.moments import ChosenToAttack
from wargame.editions.kill_team.moving import gait, go
from wargame.editions.kill_team.triggers import apply, usable_tactics
from wargame.editions.kill_team.volleys import resolve, share_out, show_attack
from wargame.editions.kill_team.words import Token
from wargame.engine.attacks import Attack
from wargame.engine.decisions import Answer, ChooseModels, Interruption, Option
from wargame.engine.hooks import Flow
from wargame.engine.moves import Move, along
from wargame.engine.reach import Reach
from wargame.engine.state import Model
from wargame.table.geometry import TOLERANCE, Body, gap, within

PILE_IN = 3.0


@STEPS.add
def fight_phase(play: Game) -> None:
    play.then(fight_turn(1, 0), fight_turn(0, 0))


@STEPS.add
def fight_turn(play: Game, chargers: int, turn: int) -> Flow[None]:
    order = play.state.order

    def why_not(model: Model) -> str | None:
        if chargers and Token.CHARGED not in model.tokens:
            return "Models that charged fight first."
        return why_not_pick_to_fight(play, model)

    for later in range(turn, turn + len(order)):
        side = order[later % len(order)]
        able, refusals = sift(play.team(side), why_not)
        if able:
            (model,) = yield ChooseModels(
                player=side,
                kind="fight",
                title="Hammer of Wrath" if chargers else "Fight for Your Lives",
                prompt="Choose a model to fight with.",
                models=able,
                refusals=refusals,
                activates=True,
                suggest=[able[0]],
            )
            play.then(fight_with(model), fight_turn(chargers, later + 1))
            return


@STEPS.add
def fight_with(play: Game, model_id: int) -> Flow[None]:
    model = play.state.models[model_id]
    if model.on_table:
        yield from fight(play, model)
        model.tokens[Token.ACTED] = 1


def fight(play: Game, model: Model) -> Flow[None]:
    yield from _close_in(play, model, "pile in")
    if model.on_table:
        yield from strike(play, model)
    if model.on_table:
        yield from _close_in(play, model, "consolidate")


def _close_in(play: Game, model: Model, kind: str) -> Flow[None]:
    """Piling in and consolidating are the same move."""
    nearest = closest(model, play.enemies(model.side))
    start = gap(model.body, nearest[0].body) if nearest else 0.0
    if within(start, TOLERANCE):
        return

    def rule(there: Body) -> str | None:
        if any(gap(there, enemy.body) < start - TOLERANCE / 2 for enemy in nearest):
            return None
        return f"The move must end closer to the nearest enemy, {play.name(nearest[0])}."

    def suggest() -> Answer:
        for near in (0.0, 0.9) if kind == "pile in" else ():
            if route := reach.approach(nearest[0].body, near, PILE_IN):
                return along(route)
        return "stay"

    reach = Reach(play, model.body, PILE_IN, gait(play, model), rule=rule)
    answer = yield Move(
        player=model.side,
        kind=kind,
        title=kind.capitalize(),
        prompt=f'{play.name(model)} may move up to 3", ending closer to {play.name(nearest[0])}.',
        actor=model.id,
        reach=reach,
        options=(Option("stay", "Stay put", passes=True),),
        suggest=suggest,
        interruption=Interruption.DETAIL,
        matters=not is_engaged(play, model),
    )
    if answer != "stay":
        yield from go(play, model, answer, reach)


def strike(play: Game, model: Model) -> Flow[None]:
    while model.on_table and (fighter := Fighter(play, model)).targets and fighter.attacks:
        tactics = usable_tactics(play, model.side, ChosenToAttack(model.side, Situation(model)))
        answer = yield Attack(
            player=model.side,
            kind="fight",
            title="Fight",
            prompt=f"Click a target for {play.name(model)}.",
            actor=model.id,
            verb="fights",
            ranged=False,
            weapons=fighter.choices(),
            enemies=ids(play.enemies(model.side)),
            refusal=fighter.refusal,
            predict=fighter.forecast,
            options=tuple(use.option for use in tactics.values()),
        )
        if isinstance(answer, str):
            yield from apply(play, tactics[answer])
        else:
            yield from _rain_blows(play, fighter, answer[0], models(play, answer[1]))
            return


def _rain_blows(play: Game, fighter: Fighter, weapon: str, targets: list[Model]) -> Flow[None]:
    model, blades = fighter.model, fighter.blades
    shares = {weapon: fighter.attacks}
    if weapon == MIXED:
        counts = yield from share_out(play, model, fighter.attacks, [arms.label for arms in blades.values()], "attacks")
        shares = dict(zip(blades, counts, strict=True))
    declared = []
    for arms, attacks in fighter.blows(shares).items():
        counts = yield from share_out(
            play, model, attacks, list(map(play.name, targets)), f"{arms.label.lower()} attacks"
        )
        declared += [(arms, target, count) for target, count in zip(targets, counts, strict=True) if count]
    for arms, target, count in declared:
        if target.on_table and model.on_table:
            situation = fighter.situation(arms, target)
            show_attack(play, situation)
            yield from resolve(play, situation, count)
