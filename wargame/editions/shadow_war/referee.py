"""What a referee may set in Shadow War, and how a sandbox opens."""

from functools import partial

from wargame.editions.shadow_war import movement
from wargame.editions.shadow_war.ammo import spend, why_empty
from wargame.editions.shadow_war.armies import Faction, Team
from wargame.editions.shadow_war.basics import (
    TURN,
    Game,
    Moment,
    Situation,
    card,
    disengage,
    engage,
    fighters,
    in_play,
    is_down,
    is_engaged,
    is_upright,
    opponents,
)
from wargame.editions.shadow_war.cards import Arms
from wargame.editions.shadow_war.charges import in_contact
from wargame.editions.shadow_war.harm import leave_table
from wargame.editions.shadow_war.loot import on_out
from wargame.editions.shadow_war.modifiers import unhurt
from wargame.editions.shadow_war.operatives import Variants
from wargame.editions.shadow_war.pinning import get_up
from wargame.editions.shadow_war.rules import ShadowWar
from wargame.editions.shadow_war.shooting import shooting_turn
from wargame.editions.shadow_war.turns import MOST_ROUNDS, begin_phase, recovery_phase, start_turn
from wargame.editions.shadow_war.victory import MUST_BOTTLE, bottle_test, check_end
from wargame.editions.shadow_war.words import ENGAGED, At, Role, Stat, Token
from wargame.editions.workshop import having
from wargame.engine.corrections import Dial, Opening, Referee, choice, scratch, store, tick
from wargame.engine.state import Model, Status, Step
from wargame.errors import IllegalAnswer

POSTURES = ("Standing", "Pinned", "Down")
_AWAY = (Token.ABSENT, Token.GROUP, Token.LEFT_BY, Token.SLAIN_IN_MELEE, Token.FELLED_BY)
_LYING = (Token.PINNED, Token.LYING_SINCE_START, Token.DOWN, Token.COMATOSE)
_PAUSES = {
    step(0).name
    for step in (bottle_test, get_up, movement.opening, movement.movement_turn, shooting_turn, recovery_phase)
}


def _set_posture(play: Game, model: Model, posture: int) -> None:
    pinned, down = posture == 1, posture == 2
    if pinned and is_engaged(model):
        raise IllegalAnswer("A fighter in hand-to-hand combat cannot be pinned.")
    model.drop(*_LYING, *(Token.OVERWATCH, Token.HIDDEN) * bool(posture))
    store(model.tokens, Token.PINNED, int(pinned))
    store(model.tokens, Token.DOWN, int(down))
    model.wounds = 0 if down else max(1, model.wounds)
    if down and all(map(is_down, opponents(play, model))):
        disengage(play, model)


def _set_broken(model: Model, broken: int) -> None:
    store(model.tokens, Token.BROKEN, broken)
    if broken:
        model.tokens[Token.COWED] = 1
        model.drop(Token.OVERWATCH, Token.HIDDEN)


def _ammunition(model: Model, arms: Arms) -> Dial:
    def turn(empty: int) -> None:
        model.drop(f"wrecked {arms.slot}", f"spent {arms.slot}", f"spent {arms.supply}")
        if empty:
            spend(model, arms)

    return Dial(f"Out of ammo: {arms.label}", int(bool(why_empty(model, arms))), turn)


class ShadowWarReferee(Referee):
    def model_dials(self, play: Game, model: Model) -> list[Dial]:
        of, tokens = card(play, model), model.tokens
        out = Dial("Out of action", int(model.status is Status.OUT), partial(self._set_out, play, model))
        if not model.on_table:
            return [out] * (Token.ABSENT not in tokens)
        wounds = [Dial("Wounds", model.wounds, partial(setattr, model, "wounds"), of.wounds, 1)] * (not is_down(model))
        if not in_play(play, model):
            return [*wounds, out]
        bearable = max(unhurt(play, model, Stat.WS), unhurt(play, model, Stat.BS)) - 1
        free = is_upright(model) and not is_engaged(model) and Token.BROKEN not in tokens
        busy = None if free else "It has to be standing, steady and out of combat."
        posture = 2 if is_down(model) else int(Token.PINNED in tokens)
        return [
            choice("Posture", POSTURES, posture, partial(_set_posture, play, model)),
            *wounds,
            Dial("Flesh wounds", tokens.get(Token.FLESH, 0), partial(store, tokens, Token.FLESH), max(0, bearable)),
            Dial("Broken", int(Token.BROKEN in tokens), partial(_set_broken, model)),
            tick("Hidden", tokens, Token.HIDDEN, busy),
            tick("On overwatch", tokens, Token.OVERWATCH, busy if of.guns else "It has nothing to shoot with."),
            tick("Moved", tokens, Token.MOVED),
            tick("Charged", tokens, Token.CHARGED, None if is_engaged(model) else "It is in no fight."),
            tick("Done in this phase", tokens, Token.ACTED),
            out,
            *(_ammunition(model, arms) for arms in {arms.label: arms for arms in of.guns}.values()),
        ]

    def _set_out(self, play: Game, model: Model, out: int) -> None:
        if not out:
            self.bring_back(play, model, model.body.point)
            return
        model.wounds = 0
        model.drop(Token.LEFT_BY, Token.GROUP)
        leave_table(play, model, Status.OUT)
        on_out(play, Moment(At.OUT, Situation(model)))

    def side_dials(self, play: Game, side: int) -> list[Dial]:
        return [tick("Due for a bottle test", play.state.sides[side].counters, MUST_BOTTLE)]

    def may_step_in(self, before: Step) -> bool:
        return before.name in _PAUSES

    def take_up(self, play: Game, model: Model) -> None:
        if model.on_table:
            model.drop(Token.FASTENED)
            return
        gunner = model.tokens.get(Token.CREW)
        if card(play, model).role is Role.PLATFORM and (gunner is None or not play.state.models[gunner].on_table):
            raise IllegalAnswer("A platform needs its gunner on the table.")
        model.drop(*_AWAY, *_LYING, Token.OVERWATCH, Token.HIDDEN)
        model.wounds = max(1, model.wounds)

    def set_down(self, play: Game, model: Model) -> None:
        """It fights whoever it touches, and nobody else."""
        foes = fighters(play, 1 - model.side) if in_play(play, model) else []
        touched = [foe for foe in foes if in_contact(play, model.body, foe.body)]
        for foe in opponents(play, model):
            if foe not in touched and not in_contact(play, model.body, foe.body):
                model.drop(f"{ENGAGED}{foe.id}")
                foe.drop(f"{ENGAGED}{model.id}")
        for foe in touched:
            if not (is_down(model) and is_down(foe)):
                engage(model, foe)

    def unlisted(self, faction: Faction, team: Team) -> dict[str, Team]:
        operatives = [kind for kind in faction.fighters if kind.role is Role.OPERATIVE]
        return {kind.name: having(team, (*team.models, Variants(faction, kind).member(0))) for kind in operatives}

    def conclude(self, play: Game) -> None:
        play.then(check_end())

    def last_round(self, rules: ShadowWar) -> int:
        return MOST_ROUNDS - 1

    def open_at(self, play: Game, opening: Opening) -> None:
        state, side = play.state, opening.side
        state.order = (1 - side, side) if opening.second else (side, 1 - side)
        state.round, state.agenda = opening.round - (not opening.second), (start_turn(side),)
        state.notes[TURN] = (side,)
        if opening.phase:
            turn = scratch(play.rules, state, play.bases)
            turn.state.agenda = ()
            list(play.rules.steps.run(turn, start_turn(side)))
            agenda = turn.state.agenda
            state.round, state.agenda = opening.round, agenda[agenda.index(begin_phase(opening.phase)) :]


REFEREE = ShadowWarReferee()
