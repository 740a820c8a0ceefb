"""The Movement phase: overwatch and charges, then compulsory moves, then the rest, and hiding."""

from collections.abc import Sequence
from functools import partial

from wargame.editions.shadow_war.asking import face, next_to_act
from wargame.editions.shadow_war.basics import STEPS, Game, View, fighters, is_engaged, is_upright
from wargame.editions.shadow_war.charges import (
    Approaches,
    approaches,
    bound_to_charge,
    charge,
    contact_reach,
    forced_charge,
    prey,
    prospects,
    why_no_prey,
    why_not_act,
    why_not_charge,
)
from wargame.editions.shadow_war.deployment import interception
from wargame.editions.shadow_war.exits import errands, finish
from wargame.editions.shadow_war.falling import chance_of_falling, jump_risk
from wargame.editions.shadow_war.harm import slip
from wargame.editions.shadow_war.hiding import hide, why_not_hide
from wargame.editions.shadow_war.modifiers import find
from wargame.editions.shadow_war.moving import allowance, go, reach_of
from wargame.editions.shadow_war.nerve import keep_fleeing
from wargame.editions.shadow_war.overwatch import last_overwatch
from wargame.editions.shadow_war.sentries import sentries, wander
from wargame.editions.shadow_war.shooter import Shooter, why_not_shoot
from wargame.editions.shadow_war.shooting import deed_options, deeds, do_deed
from wargame.editions.shadow_war.subplots import slick_warning
from wargame.editions.shadow_war.words import TRIED, At, Stat, Switch, Token
from wargame.engine.decisions import ChooseModels, Decision, Glimpse, Interruption, Option, ids
from wargame.engine.hooks import Flow
from wargame.engine.moves import Move
from wargame.engine.state import Model
from wargame.table.geometry import within
from wargame.table.routes import Route

DICE_AT_START = "dice at start"
"""Overwatch is declared as the turn starts. Until a die has been rolled, declaring it later comes to the same."""
PASSED = f"{TRIED}opening"
DUCKED = f"{TRIED}hiding"
"""It went into hiding in this phase."""
FLED = f"{TRIED}fleeing"
STAY = Option("stay", "Stay put", "It does not move.", passes=True)
NOT_NOW = Option("pass", "Not now", "It may still move with the rest.", passes=True)
_TOGGLES = {"jump": Token.JUMPING, "fly": Token.FLYING}


@STEPS.add
def movement_phase(play: Game, side: int) -> None:
    team = fighters(play, side)
    forced = any(Token.BROKEN in model.tokens or find(play, Stat.MUST_CHARGE, model) for model in team)
    watched = any(Token.OVERWATCH in model.tokens for model in fighters(play, 1 - side))
    charges = any(not why_not_charge(play, model) and prey(play, model) for model in team)
    play.state.notes[DICE_AT_START] = (play.state.dice_rolled,)
    play.then(
        *(wander(model.id) for model in sentries(play) if model.side == side),
        *[opening(side)] * bool(forced or watched or charges),
        compulsory_moves(side),
        interception(side),
        movement_turn(side),
        end_movement(side),
    )


def _why_not_watch(scene: View, model: Model) -> str | None:
    if reason := why_not_shoot(scene, model):
        return reason
    if Token.MOVED in model.tokens:
        return "It has moved this turn."
    if DUCKED in model.tokens and not find(scene, Stat.HIDES_WATCHING, model):
        return "It went into hiding this turn."
    if bound_to_charge(scene, model):
        return "It has to charge."
    return "It has nothing to shoot with." if Shooter(scene, model, overwatch=True).longest_reach() < 0 else None


def _opening_options(scene: View, model: Model, too_late: str | None = None) -> list[Option]:
    text = "Before any die: it gives up its turn, to shoot into a 90° arc as the enemy moves."
    options = [Option("overwatch", "Overwatch", text, _why_not_watch(scene, model))]
    options += deed_options(deeds(scene, At.OPENING, model))
    return [option._replace(why_not=option.why_not or too_late) for option in options]


def _open_with(play: Game, model: Model, answer: str) -> Flow[None]:
    if answer == "overwatch":
        model.tokens |= {Token.OVERWATCH: 1, Token.WATCHED: 1, Token.ACTED: 1}
        play.heading(model.side, f"{play.name(model)} goes on overwatch")
        yield from face(play, model, matters=True, reach=Shooter(play, model, overwatch=True).longest_reach())
    else:
        yield from do_deed(play, At.OPENING, model, *deeds(play, At.OPENING, model)[answer])


@STEPS.add
def opening(play: Game, side: int) -> Flow[None]:
    def why_not(model: Model) -> str | None:
        if reason := why_not_charge(play, model):
            return reason
        able = prey(play, model) or any(not option.why_not for option in _opening_options(play, model))
        return None if able and PASSED not in model.tokens else "It moves with the rest."

    title, prompt = "Charges and overwatch", "Charges come first, and overwatch before any die is rolled."
    if not any(not why_not_charge(play, model) and prey(play, model) for model in fighters(play, side)):
        title, prompt = "Overwatch first", "Nobody can charge. Overwatch has to be declared before any die is rolled."
    prompt += " Click a fighter, or go on to the other moves."
    end = Option("end", "Other moves", "No more charges this turn.", passes=True)
    answer = yield next_to_act(play, side, why_not, "opening", title, prompt, end)
    if answer != end.id:
        play.then(open_with(answer[0]), opening(side))


def _is_near_a_height(scene: View, model: Model) -> bool:
    distance = allowance(scene, model, at_speed=True)
    return any(within(deck.distance(model.body), distance) for deck in scene.rules.terrain.decks)


def _jump_option(scene: View, model: Model) -> Option:
    if Token.JUMPING in model.tokens:
        return Option("jump", "No jumping", "Keep to floors and ladders.")
    fails = chance_of_falling(scene, model)
    text = f'It falls in {fails:.0%} of drops of up to 3", or if a D6 rolls less than a gap is wide.'
    return Option("jump", "Jump", text)


def _gait_options(scene: View, model: Model) -> list[Option]:
    if not is_upright(model):
        return []
    options = []
    if wings := find(scene, Stat.WINGS, model):
        flying = Token.FLYING in model.tokens
        options.append(
            Option("fly", "Go on foot" if flying else "Fly", f'{wings.name}: {max(wings.settings)}" over anything.')
        )
    on_foot = Token.FLYING not in model.tokens and not find(scene, Stat.OPEN_GROUND, model)
    if scene.rules.switched_on(Switch.FALLING) and on_foot and _is_near_a_height(scene, model):
        options.append(_jump_option(scene, model))
    return options


def _no_way(model: Model, options: Sequence[Option]) -> str:
    may_jump = Token.JUMPING not in model.tokens and any(option.id == "jump" for option in options)
    return "To drop from an edge or leap a gap, pick Jump." * may_jump


def _glimpse_charge(model: Model, ways: Approaches, target: int) -> Glimpse:
    route = next((route for option, route in ways.values() if option.models == (target,)), None)
    if route is None:
        return Glimpse()
    return Glimpse(f'{route.cost:.1f}"', (route,), (model.body.at(route.end),))


def _toggle(model: Model, answer: object) -> bool:
    token = _TOGGLES.get(answer) if isinstance(answer, str) else None
    if token and not model.tokens.pop(token, 0):
        model.drop(*_TOGGLES.values())
        model.tokens[token] = 1
    return token is not None


@STEPS.add
def open_with(play: Game, model_id: int) -> Flow[None]:
    model = play.state.models[model_id]
    while True:
        targets, options = prey(play, model), (*_opening_options(play, model), NOT_NOW)
        distance = allowance(play, model, at_speed=True)
        reach = contact_reach(play, model, distance, targets)
        ways = approaches(play, reach, targets, "Charge")
        if targets:
            options = (
                *(prospects(play, model, *way) for way in ways.values()),
                *_gait_options(play, model),
                *options,
            )
            prompt = f'Click an enemy within {distance:g}" to charge it.' if ways else "No charge can get there."
            prompt += slick_warning(play) * bool(ways)
            answer = yield Move(
                player=model.side,
                kind="charge",
                title=f"Charge with {play.name(model)}",
                prompt=prompt,
                actor=model.id,
                reach=reach,
                risk=partial(jump_risk, play, model),
                glimpse=partial(_glimpse_charge, model, ways),
                options=options,
                suggest=NOT_NOW.id,
            )
        else:
            answer = yield Decision(
                player=model.side,
                kind="charge",
                title=play.name(model),
                prompt=why_no_prey(play, model),
                actor=model.id,
                options=options,
                suggest=NOT_NOW.id,
            )
        if not _toggle(model, answer):
            break
    if isinstance(answer, Route) or answer in ways:
        yield from charge(play, model, answer if isinstance(answer, Route) else ways[answer][1], reach)
    elif answer != NOT_NOW.id:
        yield from _open_with(play, model, answer)
    model.drop(*_TOGGLES.values())
    model.tokens[PASSED] = 1


@STEPS.add
def compulsory_moves(play: Game, side: int) -> None:
    charging = [model for model in fighters(play, side) if find(play, Stat.MUST_CHARGE, model)]
    play.then(*(forced_charge(model.id) for model in charging), next_to_flee(side))


@STEPS.add
def next_to_flee(play: Game, side: int) -> Flow[None]:
    if broken := [each for each in fighters(play, side) if Token.BROKEN in each.tokens and FLED not in each.tokens]:
        (number,) = yield ChooseModels(
            player=side,
            kind="fleeing order",
            title="Compulsory moves",
            prompt="Choose the broken fighter that moves next.",
            models=ids(broken),
            suggest=[broken[0].id],
            interruption=Interruption.DETAIL,
            matters=False,
        )
        play.state.models[number].tokens[FLED] = 1
        play.then(keep_fleeing(number), next_to_flee(side))


@STEPS.add
def movement_turn(play: Game, side: int) -> Flow[None]:
    end = Option("end", "End phase", "The others stay where they are, and those in cover may hide.", passes=True)
    prompt = "Drag a fighter to move it, or click it for more."
    answer = yield next_to_act(play, side, partial(why_not_act, play), "move", "Movement", prompt, end)
    if answer != end.id:
        play.then(move_with(answer[0]), movement_turn(side))


def _move_options(scene: View, model: Model, running: bool) -> list[Option]:
    if not is_upright(model):
        return []
    late = scene.state.notes.get(DICE_AT_START) != (scene.state.dice_rolled,)
    hasty = running and not find(scene, Stat.HIDES_RUNNING, model)
    text = f'Up to {allowance(scene, model, True):g}". It cannot shoot or hide, but is harder to hit.'
    run = Option("run", "Run", text + slick_warning(scene))
    return [
        *[Option("run", "Walk", "It can still shoot and hide.") if running else run]
        * (Token.FLYING not in model.tokens),
        Option(
            "hide",
            "Hide",
            "It cannot be seen while it keeps behind cover. It may still move.",
            why_not_hide(scene, model) or ("A fighter that runs cannot hide." if hasty else None),
        ),
        *_opening_options(scene, model, "Too late: a die has been rolled in this phase." if late else None),
        Option("turn", "Turn on the spot", "It counts as stationary."),
        *_gait_options(scene, model),
    ]


@STEPS.add
def move_with(play: Game, model_id: int) -> Flow[None]:
    model, running = play.state.models[model_id], False
    while True:
        running = running and Token.FLYING not in model.tokens
        reach = reach_of(play, model, allowance(play, model, running))
        verb = "run" if running else "move" if is_upright(model) else "crawl"
        extra = {key: errand for key, errand in errands(play, model, reach).items() if reach.permits(errand.route)}
        options = (*(each.option for each in extra.values()), *_move_options(play, model, running), STAY)
        answer = yield Move(
            player=model.side,
            kind=verb,
            title=f"Move {play.name(model)}",
            prompt=f'Click the ground or a floor to {verb} up to {allowance(play, model, running):g}".',
            actor=model.id,
            reach=reach,
            risk=partial(jump_risk, play, model),
            no_way=_no_way(model, options),
            options=options,
            suggest=STAY.id,
        )
        if answer == "run":
            running = not running
        elif answer == "hide":
            hide(play, model)
            model.tokens[DUCKED] = 1
        elif not _toggle(model, answer):
            break
    model.tokens[Token.ACTED] = 1
    if isinstance(answer, Route) or answer in extra:
        route = answer if isinstance(answer, Route) else extra[answer].route
        play.heading(model.side, f'{play.name(model)} {verb}s {route.cost:.1f}"')
        model.tokens |= {Token.RAN: 1} if running else {}
        if running and not find(play, Stat.HIDES_RUNNING, model):
            model.drop(Token.HIDDEN)
        standing = is_upright(model)
        there = yield from go(play, model, route, reach)
        if running:
            yield from slip(play, model)
        if model.on_table and not there:
            play.note(f"{play.name(model)} gets no further")
        there = there and standing == is_upright(model)
        if there and not isinstance(answer, Route):
            finish(play, model, extra[answer])
        elif there and standing:
            yield from face(play, model)
    elif answer == "turn":
        yield from face(play, model, matters=True)
    elif answer != STAY.id:
        yield from _open_with(play, model, answer)
    model.drop(*_TOGGLES.values())


def offer_hiding(play: Game, side: int, among: list[Model]) -> Flow[None]:
    able = [model for model in among if not why_not_hide(play, model)]
    answer = yield ChooseModels(
        player=side,
        kind="hide",
        title="Hide",
        prompt="A hidden fighter cannot be shot at or charged, until it shoots or is spotted.",
        models=ids(able),
        most=len(able),
        confirm="Hide",
        options=(Option("pass", "Nobody hides", passes=True),),
        suggest=list(ids(able)),
        interruption=Interruption.DETAIL,
        matters=False,
    )
    if answer != "pass":
        hide(play, *(play.state.models[number] for number in answer))


@STEPS.add
def end_movement(play: Game, side: int) -> Flow[None]:
    play.then(*(last_overwatch(each.id) for each in fighters(play, 1 - side) if Token.OVERWATCH in each.tokens))
    for model in fighters(play, side):
        if Token.MOVED not in model.tokens and not is_engaged(model) and find(play, Stat.HARNESS, model):
            model.tokens[Token.FASTENED] = 1
    yield from offer_hiding(play, side, [model for model in fighters(play, side) if Token.BROKEN not in model.tokens])
