"""The Fight phase: Hammer of Wrath, then the rest. A model piles in, strikes and consolidates."""

from wargame.editions.kill_team.basics import STEPS, Game, Situation, closest, is_engaged, is_unaligned, models
from wargame.editions.kill_team.fighter import MIXED, Fighter, why_not_pick_to_fight
from wargame.editions.kill_team.modifiers import modifiers
from wargame.editions.kill_team.moments import Moment, announce
from wargame.editions.kill_team.moving import distance_told, gait, go
from wargame.editions.kill_team.triggers import apply, collect_owed_wounds, options, usable_tactics
from wargame.editions.kill_team.volleys import resolve, share_out, show_attack
from wargame.editions.kill_team.words import ENGAGED, At, Phase, Stat, Token
from wargame.engine.attacks import Attack
from wargame.engine.decisions import Answer, ChooseModels, Interruption, Option, ids, sift
from wargame.engine.hooks import Flow
from wargame.engine.moves import Move, along
from wargame.engine.reach import Reach
from wargame.engine.state import Model
from wargame.table.geometry import TOLERANCE, Body, gap, within

PILE_IN = 3.0


@STEPS.add
def fight_phase(play: Game) -> None:
    play.then(fight_turn(1, 0), unaligned_fight(1), fight_turn(0, 0), unaligned_fight(0))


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
                prompt="Models that charged fight first. " * chargers + "Choose a model to fight with.",
                models=able,
                refusals=refusals,
                activates=True,
                suggest=[able[0]],
            )
            play.then(fight_with(model), fight_turn(chargers, later + 1))
            return


@STEPS.add
def unaligned_fight(play: Game, chargers: int) -> Flow[None]:
    """The Archivist always fights after the chargers. The beasts fight last in the section that they belong to."""
    for model in play.team(len(play.state.sides)):
        early = Token.CHARGED in model.tokens or "THE ARCHIVIST" in play.rules.cards[model.card].keywords
        if model.on_table and (early or not chargers) and not why_not_pick_to_fight(play, model):
            yield from fight(play, model)
            model.tokens[Token.ACTED] = 1


@STEPS.add
def fight_with(play: Game, model_id: int) -> Flow[None]:
    model = play.state.models[model_id]
    if model.on_table and Token.ACTED not in model.tokens:
        model.tokens[Token.ACTED] = 1
        struck = yield from fight(play, model)
        if struck and model.on_table:
            yield from announce(play, At.AFTER_ATTACKING, Situation(model))


def fight(play: Game, model: Model, one_attack: bool = False) -> Flow[bool]:
    """Returns whether the model attacked."""
    model.tokens[Token.FIGHTING] = 1
    yield from _close_in(play, model, "pile in")
    struck = yield from strike(play, model, one_attack)
    yield from collect_owed_wounds(play)
    if model.on_table and not one_attack and Token.DYING not in model.tokens:
        yield from _close_in(play, model, "consolidate")
    model.drop(Token.FIGHTING)
    return struck


def nearest_of(play: Game, model: Model, enemies: list[Model]) -> Flow[Model]:
    """For a model that belongs to no player. The player with the initiative settles a tie."""
    tied = ids(closest(model, enemies))
    (chosen,) = yield ChooseModels(
        player=play.state.order[0],
        kind="pick",
        title=f"A target for {play.name(model)}",
        prompt="These enemies are equally close. You have the initiative, so choose one.",
        actor=model.id,
        models=tied,
        suggest=[max(tied, key=lambda other: play.state.models[other].side != play.state.order[0])],
    )
    target: Model = play.state.models[chosen]
    return target


def _close_in(play: Game, model: Model, kind: str) -> Flow[None]:
    """Piling in and consolidating are the same move."""
    nearest = closest(model, play.enemies(model.side))
    start = gap(model.body, nearest[0].body) if nearest else 0.0
    if within(start, TOLERANCE) or modifiers(play, Stat.MOVE, Situation(model)).forbidden_by:
        return

    def rule(there: Body) -> str | None:
        if any(gap(there, enemy.body) < start - TOLERANCE / 2 for enemy in nearest):
            return None
        return f"The move must end closer to the nearest enemy, {play.name(nearest[0])}."

    allowance = modifiers(play, Stat.PILE_IN, Situation(model)).applied_to(PILE_IN)

    def suggest() -> Answer:
        for near in (0.0, 0.9) if kind == "pile in" else ():
            if route := reach.approach(nearest[0].body, near, allowance):
                return along(route)
        return "stay"

    reach = Reach(play, model.body, allowance, gait(play, model), rule=rule)
    answer = yield Move(
        player=model.side,
        kind=kind,
        title=kind.capitalize(),
        prompt=f'{play.name(model)} may move up to {allowance:g}", ending closer to {play.name(nearest[0])}.',
        actor=model.id,
        reach=reach,
        options=(Option("stay", "Stay put", passes=True),),
        suggest=suggest,
        interruption=Interruption.DETAIL,
        matters=not is_engaged(play, model),
    )
    if answer != "stay":
        verb = "piles in" if kind == "pile in" else "consolidates"
        play.heading(model.side, f"{play.name(model)} {verb} {distance_told(answer)}")
        yield from go(play, model, answer, reach)


def strike(play: Game, model: Model, one_attack: bool) -> Flow[bool]:
    moment = Moment(At.CHOSEN_TO_ATTACK, Situation(model))
    while model.on_table and (fighter := Fighter(play, model, one_attack)).targets and fighter.attacks:
        if is_unaligned(play, model):
            fighter.only_at = (yield from nearest_of(play, model, fighter.targets)).id
        tactics = usable_tactics(play, model.side, moment) if play.state.phase == Phase.FIGHT else {}
        answer = yield Attack(
            player=model.side,
            kind="fight",
            title="Fight",
            prompt=f"Choose the weapon and target for {play.name(model)}, and confirm.",
            actor=model.id,
            verb="fights",
            ranged=False,
            weapons=fighter.choices(),
            enemies=ids(play.enemies(model.side)),
            refusal=fighter.refusal,
            predict=fighter.forecast,
            options=options(play, tactics),
        )
        if isinstance(answer, str):
            yield from apply(play, tactics[answer])
        else:
            model.tokens[Token.FOUGHT] = 1
            yield from _rain_blows(play, fighter, answer[0], models(play, answer[1]))
            return True
    return False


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
        if target.on_table and model.on_table and within(gap(model.body, target.body), ENGAGED):
            situation = fighter.situation(arms, target)
            show_attack(play, situation)
            yield from resolve(play, situation, count)
