"""The order of play: game turns, player turns, and what happens as each begins and ends."""

from dataclasses import dataclass

from wargame.editions.third.aftermath import next_combat, rejoin
from wargame.editions.third.basics import (
    STEPS,
    TURN,
    Game,
    active,
    bodies,
    card,
    disengage,
    fights,
    foes,
    has,
    is_armoured,
    is_character,
    members,
    note_move,
    opponents,
    present,
    roll_call,
    set_fights,
    standing,
    transfer,
    turn,
    unit_of,
    units,
    unmark,
)
from wargame.editions.third.cards import Unit
from wargame.editions.third.charges import next_charge, part_ways
from wargame.editions.third.going import crashes
from wargame.editions.third.marches import march_of
from wargame.editions.third.modifiers import everyone, find
from wargame.editions.third.morale import leadership_test
from wargame.editions.third.movement import end_movement, next_move
from wargame.editions.third.psychic import offer_powers
from wargame.editions.third.retreat import fall_back, keep_running
from wargame.editions.third.shooting import count_heads, end_shooting, next_shot
from wargame.editions.third.words import BERTH, TIMED, Phase, Stat, Token
from wargame.editions.third.wrecking import inches
from wargame.engine.events import PhaseBegan
from wargame.engine.hooks import Flow
from wargame.engine.placing import nearest_standing
from wargame.engine.rolls import direction, succeeds
from wargame.engine.squads import Marched
from wargame.engine.state import Model
from wargame.table.geometry import Body, gap, within

_FOR_ONE_TURN = (
    Token.ACTED,
    Token.LOADED,
    Token.FIRED,
    Token.BRACED,
    Token.SCATTERED,
    Token.FOUGHT,
    Token.CAST,
    Token.HEALED,
    Token.AIDED,
    Token.LANDED,
    Token.RAGING,
    Token.FRENZIED,
)


@dataclass(frozen=True)
class TurnBegan:
    """A hook."""

    side: int


@dataclass(frozen=True)
class TurnEnded:
    """A hook."""

    side: int


@dataclass(frozen=True)
class TurnJudged:
    """A hook, announced when a turn is wholly over. It may end the battle."""


@dataclass(frozen=True)
class ShootingBegan:
    """A hook."""

    side: int


@dataclass(frozen=True)
class AssaultBegan:
    """A hook."""

    side: int


def _begin(play: Game, phase: Phase) -> Flow[None]:
    play.state.phase = phase.value
    play.log.append(PhaseBegan(play.state.round, phase.value, active(play)))
    unmark(play.state.models, Token.ACTED)
    yield from offer_powers(play, phase)


def _get_up(play: Game, model: Model) -> Flow[None]:
    """Beside its unit, whose state it shares. It cannot if the unit has gone inside something or left the table."""
    del model.tokens[Token.DOWN]
    rule, unit = find(play, Stat.GETS_UP, model), unit_of(play, model)
    mates, enemies = members(play, unit), bodies(foes(play, model.side))
    inside = any(not mate.on_table or Token.SECTION in mate.tokens for mate in mates)
    if inside or has(roll_call(play, unit), Token.FLED):
        return

    def clear(body: Body) -> bool:
        return not any(within(gap(body, enemy), BERTH) for enemy in enemies)

    play.heading(model.side, f"{play.name(model)} stirs")
    if not (yield from succeeds(play, rule.name, min(rule.settings, default=6), model.side)):
        return
    beside = min(mates, key=lambda mate: gap(mate.body, model.body), default=model).body.point
    if point := nearest_standing(play, model, beside, clear):
        model.wounds, shared = 1, (Token.FLEEING, Token.PINNED)
        unmark([model], *shared)
        model.tokens |= {token: mate.tokens[token] for mate in mates[:1] for token in shared if token in mate.tokens}
        play.set_up(model, point)
        play.note(f"{play.name(model)} gets up.", "good", model, "Gets up")


def _drift(play: Game, model: Model) -> Flow[None]:
    play.heading(model.side, f"{play.name(model)} drifts")
    angle, distance = direction(play), (yield from inches(play, "Inches drifted", model.side))
    march = march_of(play, [model], distance, coherency=None)
    body = (march.shift(angle) or march.starts)[model.id]
    for places in ({model.id: body.turned(model.facing)}, march.staying()):
        if march.allows(places):
            yield from crashes(play, unit_of(play, model), march, Marched(places, march.check(places)))
            note_move([model], distance)
            return


def _is_last_one(play: Game, unit: Unit) -> bool:
    """One trooper is all that is left of a squad."""
    alone = len(standing(play, unit)) == 1 < len(roll_call(play, unit))
    return alone and not is_character(play, unit) and not is_armoured(play, unit)


@STEPS.add
def compulsory_moves(play: Game) -> Flow[None]:
    side = active(play)
    for model in play.state.models:
        if model.side == side and Token.DOWN in model.tokens:
            yield from _get_up(play, model)
    for unit in units(play, side):
        models = standing(play, unit)
        if has(models, Token.FLEEING):
            yield from keep_running(play, unit)
        elif _is_last_one(play, unit) and not opponents(play, unit) and not everyone(play, Stat.FEARLESS, unit):
            play.heading(side, f"{play.name(models[0])} is the last of {unit.name}")
            if not (yield from leadership_test(play, unit, "All on your own")):
                note_move(models, 0)
                models[0].tokens[Token.ACTED] = 1
                yield from fall_back(play, unit)
        for model in models:
            if card(play, model).skims and Token.STUNNED in model.tokens:
                yield from _drift(play, model)


@STEPS.add
def movement_phase(play: Game) -> Flow[None]:
    play.state.notes[TURN] = (turn(play) + 1,)
    play.state.round = (turn(play) + 1) // 2
    side = active(play)
    unmark((model for model in play.state.models if model.side == side), Token.MOVED)
    play.then(compulsory_moves(), next_move(), end_movement(), shooting_phase(), assault_phase(), end_turn())
    yield from _begin(play, Phase.MOVEMENT)
    yield from play.announce(TurnBegan(side))


@STEPS.add
def shooting_phase(play: Game) -> Flow[None]:
    count_heads(play)
    play.then(next_shot(), end_shooting())
    yield from _begin(play, Phase.SHOOTING)
    yield from play.announce(ShootingBegan(active(play)))


@STEPS.add
def assault_phase(play: Game) -> Flow[None]:
    play.then(rejoin(), next_charge(), next_combat())
    yield from play.announce(AssaultBegan(active(play)))
    yield from _begin(play, Phase.ASSAULT)


def _release_characters(play: Game) -> None:
    """A character whose unit has fallen round him is on his own again."""
    for unit in play.rules.units:
        models = present(play, unit)
        if models and is_character(play, unit) and all(Token.UNIT in model.tokens for model in models):
            enemies, own = opponents(play, unit), play.rules.units[play.rules.homes[models[0].id]]
            disengage(play, unit)
            for model in models:
                transfer(play, model, own)
            set_fights(play, fights(play) + [(own.id, enemy.id) for enemy in enemies])


@STEPS.add
def end_turn(play: Game) -> Flow[None]:
    state, side = play.state, active(play)
    _release_characters(play)
    part_ways(play)
    yield from play.announce(TurnEnded(side))
    unmark(state.models, *_FOR_ONE_TURN)
    for model in state.models:
        unmark([model], *(token for token in TIMED if model.tokens.get(token, 999) <= turn(play)))
        if model.tokens.keys() & {Token.CHARGED, Token.DEFENDING} and not opponents(play, unit_of(play, model)):
            unmark([model], Token.CHARGED, Token.DEFENDING, Token.SWEPT)
    state.lasting = tuple([each for each in state.lasting if each.amount > turn(play)])
    yield from play.announce(TurnJudged())
    if not state.result:
        play.then(movement_phase())
