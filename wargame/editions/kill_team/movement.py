"""The Movement phase: normal moves, Advancing, Falling Back and Readying."""

from wargame.editions.kill_team.basics import STEPS, Game, Situation, Table, condition, ids, is_engaged, is_shaken, sift
from wargame.editions.kill_team.charge import charge, charge_targets
from wargame.editions.kill_team.modifiers import Tally, characteristic, modifiers
from wargame.editions.kill_team.moving import clear_reach, ends_clear, gait, go
from wargame.editions.kill_team.words import Stat, Token
from wargame.engine.decisions import ChooseModels, Option
from wargame.engine.hooks import Flow
from wargame.engine.moves import Move
from wargame.engine.reach import Reach
from wargame.engine.rolls import Roll, total
from wargame.engine.state import Model

STAY = Option("stay", "Stay put", "The model stays where it is.", passes=True)


def note_who_is_engaged(play: Game) -> None:
    for model in play.state.models:
        if model.on_table and is_engaged(play, model):
            model.tokens[Token.BEGAN_ENGAGED] = 1


@STEPS.add
def movement_phase(play: Game) -> None:
    play.then(*map(movement_turn, play.state.order))


def why_not_move(scene: Table, model: Model) -> str | None:
    if is_shaken(model):
        return "A shaken model cannot move."
    if Token.ACTED in model.tokens or Token.MOVED in model.tokens:
        return "A model moves once in a Movement phase."
    if Token.WAS_CHARGED in model.tokens:
        return "A model that was charged this phase can neither move nor Fall Back."
    if Token.BEGAN_ENGAGED not in model.tokens and is_engaged(scene, model):
        return 'It is within 1" of an enemy, and did not begin the phase so.'
    return None


@condition
def can_move(scene: Table, s: Situation, _: str) -> bool:
    return not why_not_move(scene, s.model)


@STEPS.add
def movement_turn(play: Game, side: int) -> Flow[None]:
    able, refusals = sift(play.team(side), lambda model: why_not_move(play, model))
    answer = yield ChooseModels(
        player=side,
        kind="move",
        title="Movement",
        prompt="Drag a model to move it, or click it for more.",
        models=able,
        refusals=refusals,
        activates=True,
        options=(Option("end", "End phase", "The other models stay where they are.", passes=True),),
        suggest="end",
    )
    if answer != "end":
        play.then(move_with(answer[0]), movement_turn(side))


@STEPS.add
def move_with(play: Game, model_id: int) -> Flow[None]:
    model = play.state.models[model_id]
    if model.on_table and not why_not_move(play, model):
        yield from move(play, model)
        model.tokens[Token.ACTED] = 1


def move(play: Game, model: Model) -> Flow[None]:
    if Token.BEGAN_ENGAGED in model.tokens:
        yield from fall_back(play, model)
        return
    reach = clear_reach(play, model, characteristic(play, model, Stat.M), normal_move=True)
    targets = charge_targets(play, model)
    unready = modifiers(play, Stat.READY, Situation(model)).forbidden_by
    answer = yield Move(
        player=model.side,
        kind="move",
        title=f"Move {play.name(model)}",
        prompt=f'Click the ground to move up to {reach.allowance:g}", or an enemy to charge it.',
        actor=model.id,
        reach=reach,
        options=(
            Option("ready", "Ready", "Stay put and shoot first.", unready and f"{unready}: it cannot be Readied."),
            Option(
                "advance", "Advance", 'Move D6" further. Afterwards only Assault weapons fire, and it cannot React.'
            ),
            Option(
                "charge",
                "Charge",
                'Move 2D6" into a fight. It cannot shoot afterwards, even if it falls short.',
                None if targets else 'No enemy is within 12".',
                models=ids(targets),
            ),
            STAY,
        ),
        suggest="stay",
    )
    if answer == "ready":
        model.tokens[Token.READIED] = 1
        play.heading(model.side, f"{play.name(model)} is Readied")
    elif answer == "advance":
        yield from advance(play, model)
    elif answer == "charge":
        yield from charge(play, model)
    elif answer != "stay":
        play.heading(model.side, f'{play.name(model)} moves {answer.cost:.1f}"')
        yield from go(play, model, answer, reach)


def advance(play: Game, model: Model) -> Flow[None]:
    model.tokens[Token.ADVANCED] = model.tokens[Token.MOVED] = 1
    play.heading(model.side, f"{play.name(model)} Advances")
    tally = Tally().add_all(modifiers(play, Stat.ADVANCE, Situation(model)))
    asked = Roll(kind=Stat.ADVANCE, label="Advance", side=model.side, model=model.id, reasons=tuple(tally.reasons))
    extra = (yield from total(play, asked)) + tally.total
    reach = clear_reach(play, model, characteristic(play, model, Stat.M) + extra)
    answer = yield Move(
        player=model.side,
        kind="advance",
        title=f"{play.name(model)} Advances",
        prompt=f'Click the ground to move up to {reach.allowance:g}".',
        actor=model.id,
        reach=reach,
        options=(STAY,),
        suggest="stay",
    )
    if answer != "stay":
        yield from go(play, model, answer, reach)


def fall_back(play: Game, model: Model) -> Flow[None]:
    allowance = characteristic(play, model, Stat.M)
    reach = Reach(play, model.body, allowance, gait(play, model), rule=ends_clear(play, model))
    answer = yield Move(
        player=model.side,
        kind="fall back",
        title="Fall Back or stay",
        prompt=f'{play.name(model)} began the phase in a fight. Click the ground to Fall Back up to {allowance}".',
        actor=model.id,
        reach=reach,
        options=(STAY,),
        suggest="stay",
    )
    if answer != "stay":
        model.tokens[Token.FELL_BACK] = 1
        play.heading(model.side, f"{play.name(model)} Falls Back")
        yield from go(play, model, answer, reach)
