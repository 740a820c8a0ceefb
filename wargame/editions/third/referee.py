"""What a referee may set in the third edition, and how a sandbox opens."""

from functools import partial

import shapely

from wargame.editions.third import faith, objectives
from wargame.editions.third.aftermath import next_combat
from wargame.editions.third.basics import (
    TURN,
    Game,
    apart,
    card,
    disengage,
    fights,
    garrison,
    has,
    is_alive,
    mark,
    members,
    note_move,
    opponents,
    passengers,
    present,
    roll_call,
    set_fights,
    standing,
    turn,
    unit_of,
    units,
    unmark,
)
from wargame.editions.third.cards import Unit
from wargame.editions.third.casualties import Slain
from wargame.editions.third.charges import next_charge
from wargame.editions.third.company import part
from wargame.editions.third.contacts import engage, pairs
from wargame.editions.third.hiding import reveal
from wargame.editions.third.holds import enter, holds_for
from wargame.editions.third.missions import Special
from wargame.editions.third.movement import next_move
from wargame.editions.third.rules import Third
from wargame.editions.third.shooting import next_shot
from wargame.editions.third.turns import assault_phase, end_turn, movement_phase, shooting_phase
from wargame.editions.third.words import COHERENCY, NEUTRAL, Sort, Token
from wargame.engine.corrections import Dial, Opening, Referee, choice, store, tick
from wargame.engine.state import Model, Status, Step
from wargame.errors import IllegalAnswer
from wargame.names import numbered
from wargame.table.geometry import Body, Point, gap, within

MOST_FAITH, MOST_DAMAGE, LONGEST_GAME = 30, 5, 12
_AWAY = (Token.ABOARD, Token.SECTION, Token.RESERVE, Token.DUE, Token.FLED, Token.ESCAPED, Token.ABSENT, Token.DOWN)
_SHARED = (Token.FLEEING, Token.PINNED, Token.ACTED, Token.MOVED, Token.UNAWARE, Token.CHARGED)
_OCCUPIED = "Set those who are in it or on it down first."
_PAUSES = (next_move(), shooting_phase(), next_shot(), assault_phase(), next_charge(), next_combat())


def _until(play: Game, side: int) -> int:
    """The last player turn of a state that is set now: the side's present turn, or else its next."""
    now = turn(play) + (play.state.agenda[0] == movement_phase())
    return now + (play.state.order[(now - 1) % 2] != side)


def _part_from_the_distant(play: Game, unit: Unit) -> None:
    every = play.rules.units
    set_fights(play, [(a, b) for a, b in fights(play) if unit.id not in (a, b) or pairs(play, every[a], every[b])])


def _leave(play: Game, model: Model, status: Status) -> None:
    unit = unit_of(play, model)
    unmark([model], *_AWAY)
    play.remove(model, status)
    objectives.drop(play, Slain(model))
    if not present(play, unit):
        disengage(play, unit)


def _unit_dials(play: Game, unit: Unit) -> list[Dial]:
    models = present(play, unit)
    locked = "It is in close combat." if opponents(play, unit) else None

    def shared(label: str, token: Token, value: int = 1, why_not: str | None = None, ends: str = "") -> Dial:
        def set_for_all(on: int) -> None:
            unmark(models, token, *[ends] * on)
            mark(models * on, token, value)

        now = has(models, token)
        return Dial(label, int(now), set_for_all, why_not=None if now else why_not)

    def set_fleeing(on: int) -> None:
        unmark(models, Token.FLEEING)
        if on:
            disengage(play, unit)
            unmark(models, Token.PINNED, Token.CHARGED, Token.SWEPT, Token.DEFENDING)
            mark(models, Token.FLEEING)
            for model in models:
                objectives.drop(play, Slain(model))

    def set_moved(on: int) -> None:
        unmark(models, Token.MOVED)
        note_move(models * on, 6)

    dials = [
        Dial("Moved", int(has(models, Token.MOVED)), set_moved),
        shared("Done in this phase", Token.ACTED),
        shared("Charged", Token.CHARGED, why_not=None if locked else "It is in no fight."),
    ]
    if card(play, models[0]).armour:
        return dials
    outside = standing(play, unit) and not has(models, Token.SECTION)
    return [
        Dial(
            "Falling back", int(has(models, Token.FLEEING)), set_fleeing, why_not=None if outside else "It is inside."
        ),
        shared("Pinned", Token.PINNED, _until(play, unit.side), locked, ends=Token.FLEEING),
        *dials,
    ]


def _whereabouts(play: Game, unit: Unit) -> Dial:
    """The first choice leaves it where it is. It gets back on the table by being set down."""
    models = members(play, unit)
    troops = not card(play, models[0]).armour
    holds = holds_for(play, models) if troops and not has(models, Token.FLEEING) else []
    holds = [hold for hold in holds if not hold.is_roof(play)]
    waits = models[0].status is Status.WAITING

    def send(place: int) -> None:
        if any(passengers(play, model) for model in models):
            raise IllegalAnswer(_OCCUPIED)
        disengage(play, unit)
        if place == 1 and not waits:
            for model in models:
                _leave(play, model, Status.WAITING)
            unmark(models, *_SHARED)
            mark(models, Token.RESERVE)
        else:
            unmark(models, *_AWAY)
            hold = holds[place - 2 + waits]
            enter(play, models, hold)
            unmark([*models, *filter(None, [hold.holder])], Token.LOADED)

    here = "Reserve" if waits else "The table" if models[0].on_table else "Inside"
    return choice("Place", [here, *["Reserve"] * (not waits), *(hold.name(play) for hold in holds)], 0, send)


def _vehicle_dials(play: Game, model: Model) -> list[Dial]:
    of, tokens = card(play, model), model.tokens
    crew = ("Steady", "Shaken", "Stunned")

    def set_crew(state: int) -> None:
        troops = garrison(play, model) if of.sort is Sort.BUNKER else []
        until = _until(play, troops[0].side if troops else model.side)
        unmark([model, *troops], Token.SHAKEN, Token.STUNNED)
        mark([model, *troops] * bool(state), Token.SHAKEN, until)
        store(tokens, Token.STUNNED, until * (state == 2))

    dials = [choice("Crew", crew, 2 if Token.STUNNED in tokens else int(Token.SHAKEN in tokens), set_crew)]
    if of.sort is Sort.BUNKER:
        return [*dials, Dial("Damage", tokens.get(Token.DAMAGE, 0), partial(store, tokens, Token.DAMAGE), MOST_DAMAGE)]
    weapons = {arms.lost: arms for arms in (*of.guns, *of.blades[:-1])}
    names = numbered([arms.name.lower() for arms in weapons.values()])
    lost = [tick(f"Without {name}", tokens, key) for name, key in zip(names, weapons, strict=True)]
    return [*dials, tick("Immobilised", tokens, Token.IMMOBILE), *lost]


class ThirdReferee(Referee):
    def model_dials(self, play: Game, model: Model) -> list[Dial]:
        of, unit, alive = card(play, model), unit_of(play, model), is_alive(model)
        fallen = model.status is Status.OUT or Token.WRECK in model.tokens
        if not (alive or fallen):
            return []
        dials = [Dial("Destroyed" if of.armour else "A casualty", int(fallen), partial(self._set_out, play, model))]
        if alive and not of.armour:
            dials.insert(0, Dial("Wounds", model.wounds, partial(setattr, model, "wounds"), of.wounds, 1))
        if alive and of.armour and model.on_table and of.sort is not Sort.WORK:
            dials = _vehicle_dials(play, model) + dials
        if alive and model.side != NEUTRAL:
            dials += _unit_dials(play, unit) if present(play, unit) else []
            dials += [_whereabouts(play, unit)] * (not unit.sentry)
        return dials

    def _set_out(self, play: Game, model: Model, out: int) -> None:
        of, unit = card(play, model), unit_of(play, model)
        if not out and Token.WRECK in model.tokens and model.on_table:
            self.take_up(play, model, repair=True)
        elif not out:
            mates = standing(play, unit)
            near = min(mates, key=lambda mate: gap(mate.body, model.body), default=model)
            self.bring_back(play, model, (model if gap(near.body, model.body) < 2 else near).body.point)
        elif of.armour and garrison(play, model):
            raise IllegalAnswer(_OCCUPIED)
        elif of.armour and model.on_table and of.sort is not Sort.WORK:
            model.tokens[Token.WRECK], model.wounds = 1, 0
            objectives.drop(play, Slain(model))
            _part_from_the_distant(play, unit)
        else:
            model.wounds = 0
            _leave(play, model, Status.OUT)

    def side_dials(self, play: Game, side: int) -> list[Dial]:
        if not any(rule.acts for rule in play.rules.forces[side].faction.rules.values()):
            return []

        def set_faith(points: int) -> None:
            key = f"{faith.SPENT} {side}"
            play.state.notes.pop(key, None)
            play.state.notes[key] = (faith.faith(play, side) - points,)

        now = faith.faith(play, side)
        return [Dial("Faith points", now, set_faith, max(now, MOST_FAITH))]

    def may_step_in(self, before: Step) -> bool:
        return before in _PAUSES

    def unit(self, play: Game, model: Model) -> list[Model]:
        return roll_call(play, unit_of(play, model))

    def party(self, play: Game, model: Model, together: bool) -> list[Model]:
        """A unit is never half inside something, or half in reserve."""
        unit = unit_of(play, model)
        everyone = members(play, unit) or [each for each in roll_call(play, unit) if Token.FLED in each.tokens]
        others = [each for each in everyone if each is not model]
        if any(not each.on_table or Token.SECTION in each.tokens for each in others):
            return others
        return others if together and is_alive(model) else []

    def why_not_there(self, play: Game, body: Body) -> str | None:
        houses = play.rules.terrain.buildings.values() if body.z else ()
        if any(shapely.intersects_xy(shapely.Polygon(house.outline), body.x, body.y) for house in houses):
            return "A unit gets onto a roof from inside the building."
        return None

    def take_up(self, play: Game, model: Model, repair: bool = False) -> None:
        if card(play, model).sort is Sort.BUNKER and model.on_table and garrison(play, model):
            raise IllegalAnswer(_OCCUPIED)
        if model.status is Status.OUT or repair:
            unmark([model], Token.WRECK, *_SHARED)
            model.wounds = card(play, model).wounds if card(play, model).armour else 1
            for mate in [each for each in present(play, unit_of(play, model)) if each is not model][:1]:
                model.tokens |= {token: mate.tokens[token] for token in _SHARED if token in mate.tokens}
        unmark([model], *_AWAY)

    def bring_back(self, play: Game, model: Model, near: Point) -> None:
        if self.party(play, model, together=False):
            raise IllegalAnswer("Set its unit down on the table first.")
        super().bring_back(play, model, near)

    def set_down(self, play: Game, model: Model) -> None:
        """Its unit fights the enemies that it touches, and no others. A character leaves a unit that is far off."""
        for rider in passengers(play, model):
            rider.body = rider.body.at(model.body.point)
        unit = unit_of(play, model)
        mates = [each for each in standing(play, unit) if each is not model]
        if card(play, model).independent and mates and not within(apart([model], mates), COHERENCY):
            part(play, model)
        _part_from_the_distant(play, unit)
        unit = unit_of(play, model)
        if model.side != NEUTRAL and is_alive(model) and card(play, model).fights:
            engage(play, unit, [each for each in units(play, 1 - model.side) if _can_be_locked(play, each)])

    def prelude(self) -> tuple[Step, ...]:
        return (reveal(),)

    def last_round(self, rules: Third) -> int:
        mission = rules.mission
        return LONGEST_GAME if mission.after_alarm or Special.RANDOM_LENGTH in mission.rules else mission.turns

    def open_at(self, play: Game, opening: Opening) -> None:
        state, side = play.state, opening.side
        state.order = (1 - side, side) if opening.second else (side, 1 - side)
        # The Movement phase counts the turn up itself.
        state.notes[TURN] = (2 * opening.round - 1 + opening.second - (not opening.phase),)
        state.round = (turn(play) + 1) // 2
        later = (shooting_phase(), assault_phase(), end_turn())
        state.agenda = later[opening.phase - 1 :] if opening.phase else (movement_phase(),)


def _can_be_locked(play: Game, unit: Unit) -> bool:
    return play.rules.cards[unit.models[0]].fights and bool(standing(play, unit))


REFEREE = ThirdReferee()
