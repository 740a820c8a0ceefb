"""The Movement phase: normal moves, Advancing, Falling Back and Readying."""

from functools import partial

from wargame.editions.kill_team.basics import STEPS, Game, Situation, Table, card, condition, is_engaged
from wargame.editions.kill_team.charge import charge, charge_targets, glimpse_charge, why_not_charge
from wargame.editions.kill_team.exits import Exit, way_out
from wargame.editions.kill_team.falling import can_jump_far, jump_risk
from wargame.editions.kill_team.modifiers import Tally, characteristic, modifiers
from wargame.editions.kill_team.moments import Moment, announce
from wargame.editions.kill_team.moving import clear_reach, distance_told, ends_clear, gait, go, why_not_budge
from wargame.editions.kill_team.triggers import apply, options, usable_tactics
from wargame.editions.kill_team.tunnels import enter_tunnels, leave_tunnels, manhole_at
from wargame.editions.kill_team.words import ENGAGED, At, Phase, Special, Stat, Token
from wargame.engine.decisions import ChooseModels, Option, ids, sift
from wargame.engine.hooks import Flow
from wargame.engine.moves import Move
from wargame.engine.reach import Reach
from wargame.engine.rolls import Roll, roll, roll_off
from wargame.engine.state import Model
from wargame.table.routes import Route

ADVANCE = Option("advance", "Advance", 'Move D6" further. Afterwards only Assault weapons fire, and it cannot React.')
STAY = Option("stay", "Stay put", "The model stays where it is.", passes=True)


def note_who_is_engaged(play: Game) -> None:
    for model in play.state.models:
        if model.on_table and is_engaged(play, model):
            model.tokens[Token.BEGAN_ENGAGED] = 1


@STEPS.add
def movement_phase(play: Game) -> None:
    play.then(*(step(side) for side in play.state.order for step in (begin_movement, movement_turn, leave_tunnels)))


@STEPS.add
def begin_movement(play: Game, side: int) -> Flow[None]:
    yield from announce(play, At.TURN_START, side=side)


def why_not_move(scene: Table, model: Model) -> str | None:
    if Token.ACTED in model.tokens or Token.MOVED in model.tokens:
        return "A model moves once in a Movement phase."
    if reason := why_not_budge(scene, model):
        return reason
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
        engaged = play.enemies_near(model, ENGAGED)
        yield from move(play, model)
        model.tokens[Token.ACTED] = 1
        if model.on_table and Token.MOVED in model.tokens:
            yield from announce(play, At.AFTER_MOVING, Situation(model), among=engaged)


def _extras(scene: Table, model: Model, reach: Reach) -> tuple[Exit | None, list[Option]]:
    """The options that any move in the Movement phase may have."""
    leaving, found = way_out(scene, model, reach), []
    if leaving:
        found.append(leaving.option)
    if can_jump_far(scene, model) and Token.JUMPING not in model.tokens:
        found.append(
            Option("jump", "Jump down", 'Let this move drop 6" or more. Each 3" past the first risks a wound.')
        )
    return leaving, found


def _options(scene: Table, model: Model) -> list[Option]:
    situation, targets = Situation(model), charge_targets(scene, model)
    unready = modifiers(scene, Stat.READY, situation).forbidden_by
    found = [
        Option("ready", "Ready", "Stay put and shoot first.", unready and f"{unready}: it cannot be Readied."),
        ADVANCE,
        Option(
            "charge",
            "Charge",
            "Roll to move into a fight. It cannot shoot afterwards, even if it falls short.",
            why_not_charge(scene, model),
            models=ids(targets),
        ),
    ]
    if manhole_at(scene, model) is not None:
        found.append(Option("tunnel", "Enter the tunnels", 'Next round it comes up by any manhole within 24".'))
    return found


def move(play: Game, model: Model) -> Flow[None]:
    moment = Moment(At.CHOSEN_TO_MOVE, Situation(model))
    while not moment.averted:
        allowance, engaged = characteristic(play, model, Stat.M), Token.BEGAN_ENGAGED in model.tokens
        if engaged:
            if barred := modifiers(play, Stat.FALL_BACK, Situation(model)).forbidden_by:
                play.heading(model.side, f"{play.name(model)} cannot Fall Back: {barred}")
                return
            reach = Reach(play, model.body, allowance, gait(play, model), rule=ends_clear(play, model))
            loses = "React" if "FLY" in card(play, model).keywords else "React or shoot"
            prompt = f'Stay in the fight, or click the ground to Fall Back up to {allowance}". It then cannot {loses}.'
        else:
            reach = clear_reach(play, model, allowance, normal_move=True)
            prompt = f'Click the ground to move up to {allowance}", or an enemy to charge it.'
        tactics, (leaving, extras) = usable_tactics(play, model.side, moment), _extras(play, model, reach)
        answer = yield Move(
            player=model.side,
            kind="fall back" if engaged else "move",
            title=f"{play.name(model)}: Fall Back or stay" if engaged else f"Move {play.name(model)}",
            prompt=prompt,
            actor=model.id,
            reach=reach,
            risk=partial(jump_risk, play, model, reach),
            glimpse=partial(glimpse_charge, play, model),
            options=(*(() if engaged else _options(play, model)), *extras, *options(play, tactics), STAY),
            suggest="stay",
        )
        if answer == "jump":
            model.tokens[Token.JUMPING] = 1
        elif isinstance(answer, str) and answer in tactics:
            yield from apply(play, tactics[answer])
        elif isinstance(answer, str) and answer != "leave":
            yield from _act(play, model, answer)
            return
        else:
            length = "to the edge" if answer == "leave" else distance_told(answer)
            play.heading(model.side, f"{play.name(model)} {'Falls Back' if engaged else 'moves'} {length}")
            if not engaged or (yield from _breaks_away(play, model)):
                yield from _travel(play, model, answer, reach, leaving)
            return


def _travel(play: Game, model: Model, answer: Route | str, reach: Reach, leaving: Exit | None) -> Flow[None]:
    """Along the route that was given, or else off the table."""
    if isinstance(answer, Route):
        return go(play, model, answer, reach)
    assert leaving
    return leaving.take(play)


def _act(play: Game, model: Model, answer: str) -> Flow[None]:
    if answer == "ready":
        model.tokens[Token.READIED] = 1
        play.heading(model.side, f"{play.name(model)} is Readied")
    elif answer == "advance":
        yield from advance(play, model)
    elif answer == "charge":
        yield from charge(play, model)
    elif answer == "tunnel":
        yield from enter_tunnels(play, model)


def _breaks_away(play: Game, model: Model) -> Flow[bool]:
    if rule := modifiers(play, Stat.FALL_BACK, Situation(model)).special(Special.ROLL_OFF):
        enemies = play.enemies_near(model, ENGAGED)
        holder = next(enemy for enemy in enemies if any(name == rule for name, _ in play.rules.cards[enemy.card].auras))
        if (yield from roll_off(play, (model.side, holder.side), dice=1))[0] != model.side:
            play.note(f"{rule}: it is held", "warning", model, rule)
            return False
    model.tokens[Token.FELL_BACK] = 1
    return True


def advance_roll(play: Game, model: Model) -> Flow[int]:
    model.tokens[Token.ADVANCED] = 1
    if play.state.phase != Phase.INITIATIVE:
        model.tokens[Token.MOVED] = 1
    play.heading(model.side, f"{play.name(model)} Advances")
    found = modifiers(play, Stat.ADVANCE, Situation(model))
    if any(effect.set for _, effect in found):
        return int(found.applied_to(0))
    asked = Roll(
        kind=Stat.ADVANCE,
        label="Advance",
        side=model.side,
        model=model.id,
        dice=1 + found.extra_dice,
        keeps=max,
        reasons=tuple(Tally().add_all(found).reasons),
        may_again=found.may_again,
    )
    return max((yield from roll(play, asked))[0]) + found.added


def advance(play: Game, model: Model) -> Flow[None]:
    extra = yield from advance_roll(play, model)
    moment = Moment(At.ADVANCES, Situation(model))
    while True:
        reach = clear_reach(play, model, characteristic(play, model, Stat.M) + extra)
        tactics, (leaving, extras) = usable_tactics(play, model.side, moment), _extras(play, model, reach)
        answer = yield Move(
            player=model.side,
            kind="advance",
            title=f"{play.name(model)} Advances",
            prompt=f'Click the ground to move up to {reach.allowance:g}".',
            actor=model.id,
            reach=reach,
            risk=partial(jump_risk, play, model, reach),
            options=(*extras, *options(play, tactics), STAY),
            suggest="stay",
        )
        if answer == "jump":
            model.tokens[Token.JUMPING] = 1
        elif isinstance(answer, str) and answer in tactics:
            yield from apply(play, tactics[answer])
        else:
            if isinstance(answer, Route):
                play.note(f"Moves {distance_told(answer)}")
            if answer != "stay":
                yield from _travel(play, model, answer, reach, leaving)
            return


def extra_move(play: Game, model: Model, allowance: int, title: str, may_advance: bool = False) -> Flow[bool]:
    """A normal move that a rule gives out of turn. Returns whether it was made."""
    if not model.on_table or why_not_budge(play, model) or is_engaged(play, model):
        return False
    reach = clear_reach(play, model, allowance, normal_move=True)
    leaving = way_out(play, model, reach)
    answer = yield Move(
        player=model.side,
        kind="extra move",
        title=title,
        prompt=f'Click the ground to move {play.name(model)} up to {allowance}".',
        actor=model.id,
        reach=reach,
        options=(*([ADVANCE] if may_advance else []), *([leaving.option] if leaving else []), STAY),
        suggest="stay",
    )
    if answer == "advance":
        yield from advance(play, model)
    elif answer != "stay":
        yield from _travel(play, model, answer, reach, leaving)
    return bool(answer != "stay")
