"""What a referee may set in Kill Team, and how a sandbox opens."""

from functools import partial

from wargame.editions.kill_team.basics import Game, card, flesh_wounds, is_engaged, is_shaken
from wargame.editions.kill_team.missions import HeldMarkers
from wargame.editions.kill_team.rounds import PHASES, end_round, start_phase, start_round
from wargame.editions.kill_team.rules import KillTeam
from wargame.editions.kill_team.scoring import scoring
from wargame.editions.kill_team.victory import end_at_once
from wargame.editions.kill_team.words import AWAY_TOKENS, ENGAGED, FLESH_WOUND_BOXES, Count, Phase, Token, charged_token
from wargame.engine.corrections import Dial, Opening, Referee, choice, store, tick
from wargame.engine.state import Model, Status

MOST_POINTS = 99
_AWAY = (*AWAY_TOKENS, Token.SET_ASIDE)
_WAYS_TO_MOVE = {
    "Stayed": (),
    "Readied": (Token.READIED,),
    "Moved": (Token.MOVED,),
    "Advanced": (Token.ADVANCED, Token.MOVED),
    "Fell Back": (Token.FELL_BACK, Token.MOVED),
    "Charged": (Token.CHARGED, Token.TRIED_CHARGE, Token.MOVED),
}


def _set_flesh_wounds(model: Model, count: int) -> None:
    """A model takes one on losing its last wound, and is left with one."""
    if count > flesh_wounds(model):
        model.wounds = 1
    store(model.tokens, Token.FLESH_WOUNDS, count)


def _set_shaken(model: Model, shaken: int) -> None:
    store(model.tokens, Token.SHAKEN, shaken)
    model.drop(*[Token.READIED] * shaken)


def _movement(play: Game, model: Model) -> Dial:
    ways = list(_WAYS_TO_MOVE.values())

    def turn(way: int) -> None:
        model.drop(*(token for tokens in ways for token in tokens))
        model.tokens = {key: n for key, n in model.tokens.items() if not key.startswith(f"{Token.CHARGED} ")}
        model.tokens |= dict.fromkeys(ways[way], 1)
        for target in play.enemies_near(model, ENGAGED) if Token.CHARGED in ways[way] else ():
            model.tokens[charged_token(target.id)] = target.tokens[Token.WAS_CHARGED] = 1

    now = max(way for way, tokens in enumerate(ways) if not tokens or tokens[0] in model.tokens)
    return choice("This round", list(_WAYS_TO_MOVE), now, turn)


def _credit(play: Game, model: Model) -> Dial:
    """Some missions score a casualty for whoever caused it."""
    rivals = [None, *(side for side in range(len(play.state.sides)) if side != model.side)]

    def turn(place: int) -> None:
        model.drop(Token.FELLED_BY)
        if (side := rivals[place]) is not None:
            model.tokens[Token.FELLED_BY] = side

    names = ["Nobody" if side is None else play.rules.side_names[side] for side in rivals]
    by = model.tokens.get(Token.FELLED_BY)
    return choice("Taken out by", names, rivals.index(by) if by in rivals else 0, turn)


class KillTeamReferee(Referee):
    has_turns = False

    def model_dials(self, play: Game, model: Model) -> list[Dial]:
        out = Dial("Out of action", int(model.status is Status.OUT), partial(self._set_out, play, model))
        if not model.on_table:
            return [out, *([_credit(play, model)] if out.value else [])]
        return [
            Dial("Wounds", model.wounds, partial(setattr, model, "wounds"), card(play, model).profile.W, 1),
            Dial("Flesh wounds", flesh_wounds(model), partial(_set_flesh_wounds, model), FLESH_WOUND_BOXES),
            Dial("Shaken", int(is_shaken(model)), partial(_set_shaken, model)),
            tick("Done in this phase", model.tokens, Token.ACTED),
            out,
            _movement(play, model),
        ]

    def _set_out(self, play: Game, model: Model, out: int) -> None:
        if not out:
            self.bring_back(play, model, model.body.point)
            return
        model.drop(*_AWAY, Token.MANIPULATED, Token.OWED_WOUNDS)
        model.wounds, model.side = 0, card(play, model).side
        if len(play.rules.side_names) == 2:
            model.tokens[Token.FELLED_BY] = 1 - model.side
        play.remove(model, Status.OUT)
        for other in play.state.models:
            other.drop(*[Token.SHIELDED_BY] * (other.tokens.get(Token.SHIELDED_BY) == model.id))

    def side_dials(self, play: Game, side: int) -> list[Dial]:
        counters = play.state.sides[side].counters

        def count(label: str, key: Count) -> Dial:
            return Dial(label, counters.get(key, 0), partial(store, counters, key), MOST_POINTS)

        banks = any(isinstance(part, HeldMarkers) for part in scoring(play, side))
        return [
            count("Command Points", Count.CP),
            *[count("Banked victory points", Count.BANKED)] * banks,
            tick("Broken", counters, Count.BROKEN),
        ]

    def take_up(self, play: Game, model: Model) -> None:
        model.drop(*_AWAY)
        model.wounds = max(1, model.wounds)
        for enemy in play.enemies_near(model, ENGAGED) if model.on_table else ():
            enemy.drop(*[Token.BEGAN_ENGAGED] * (play.enemies_near(enemy, ENGAGED) == [model]))

    def set_down(self, play: Game, model: Model) -> None:
        """In the Movement phase it counts as having begun there."""
        for each in (model, *play.enemies_near(model, ENGAGED)) if play.state.phase == Phase.MOVEMENT else ():
            store(each.tokens, Token.BEGAN_ENGAGED, int(is_engaged(play, each)))

    def conclude(self, play: Game) -> None:
        end_at_once(play, None)

    def last_round(self, rules: KillTeam) -> int:
        return rules.mission.length.rounds + len(rules.mission.length.more_on)

    def open_at(self, play: Game, opening: Opening) -> None:
        state, sides = play.state, len(play.state.sides)
        state.order = tuple([(opening.side + later) % sides for later in range(sides)])
        if opening.phase:
            state.round = opening.round
            state.agenda = (*map(start_phase, range(opening.phase, len(PHASES))), end_round())
        else:
            state.round, state.agenda = opening.round - 1, (start_round(),)


REFEREE = KillTeamReferee()
