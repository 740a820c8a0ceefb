"""A player's turn: how it starts, the order of its phases, and recovery."""

from wargame.editions.shadow_war.ammo import roll_ammo, why_empty
from wargame.editions.shadow_war.basics import (
    STEPS,
    TURN,
    Game,
    Situation,
    card,
    fighters,
    is_down,
    is_engaged,
)
from wargame.editions.shadow_war.cards import KNIFE
from wargame.editions.shadow_war.damage import Fate, Hit, Lot, injured, injury_table
from wargame.editions.shadow_war.exits import cut_free
from wargame.editions.shadow_war.harm import suffer, take_out
from wargame.editions.shadow_war.hiding import spot
from wargame.editions.shadow_war.melee import melee_phase
from wargame.editions.shadow_war.missions import Plot, to_edge
from wargame.editions.shadow_war.modifiers import expire, find, is_under
from wargame.editions.shadow_war.movement import movement_phase
from wargame.editions.shadow_war.nerve import rally, spread_terror
from wargame.editions.shadow_war.pinning import get_up
from wargame.editions.shadow_war.reinforcements import reinforce
from wargame.editions.shadow_war.sentries import keep_watch, sound_the_alarm
from wargame.editions.shadow_war.shooting import shooting_phase
from wargame.editions.shadow_war.victory import bottle_test, check_end, end, loot_is_home
from wargame.editions.shadow_war.words import (
    OWN_TURN_TOKENS,
    PHASE_TOKENS,
    TRIED,
    TURN_TOKENS,
    Phase,
    Sort,
    Stat,
    Token,
    Until,
)
from wargame.engine.dice import Amount
from wargame.engine.events import PhaseBegan
from wargame.engine.hooks import Flow
from wargame.engine.players import HUMAN
from wargame.engine.rolls import Roll, amount, succeeds, total
from wargame.engine.state import Model
from wargame.table.geometry import gap

PHASES = tuple(Phase)
MOST_ROUNDS = 40
"""No mission has a last turn, so a battle that nobody watches is called a draw after this."""


def _clear(play: Game, tokens: frozenset[Token], side: int | None = None) -> None:
    for model in play.state.models:
        if side in (None, model.side):
            model.tokens = {
                key: n for key, n in model.tokens.items() if key not in tokens and not key.startswith(TRIED)
            }


@STEPS.add
def start_turn(play: Game, side: int) -> None:
    state, mission = play.state, play.rules.mission
    if side == state.order[0]:
        if state.round == MOST_ROUNDS and HUMAN not in play.rules.setup.players:
            end(play, None, f"Neither side has won in {MOST_ROUNDS} rounds.")
            return
        state.round += 1
    state.notes[TURN] = (side,)
    _clear(play, OWN_TURN_TOKENS, side)
    expire(play, Until.OWN_TURN_STARTS, side)
    for model in state.models:
        model.drop(*[Token.WIELDS] * (not is_engaged(model)))
    play.then(
        begin_phase(0),
        *[loot_is_home(side)] * (mission.plot is Plot.SCAVENGE),
        bottle_test(side),
        *[monster_roll(side)] * mission.monsters,
        keep_watch(),
        spread_terror(side),
        reinforce(side),
        get_up(side),
        movement_phase(side),
        begin_phase(1),
        shooting_phase(side),
        begin_phase(2),
        melee_phase(side),
        begin_phase(3),
        recovery_phase(side),
        cut_free(),
        sound_the_alarm(),
        end_turn(side),
    )


@STEPS.add
def begin_phase(play: Game, index: int) -> None:
    _clear(play, PHASE_TOKENS)
    expire(play, Until.PHASE)
    play.state.phase = PHASES[index].value
    play.log.append(PhaseBegan(play.state.round, play.state.phase, side=play.state.notes[TURN][0]))


@STEPS.add
def end_turn(play: Game, side: int) -> None:
    _clear(play, TURN_TOKENS)
    expire(play, Until.TURN)
    expire(play, Until.OWN_TURN_ENDS, side)
    spot(play)
    play.then(check_end(), start_turn(1 - side))


def _injury_roll(play: Game, model: Model) -> Flow[None]:
    before, found = Fate.of(model), find(play, Stat.RECOVERY, model)
    toxic, reanimates = before.lot is Lot.COMATOSE, find(play, Stat.REANIMATES, model)
    table = injury_table(toxic, 3 if reanimates else 1)
    play.heading(model.side, f"{play.name(model)} lies {'comatose' if toxic else 'wounded'}")
    asked = Roll(
        kind="injury", label="Injury", side=model.side, model=model.id, reasons=(*found.reasons, *reanimates.reasons)
    )
    result = table(max(1, (yield from total(play, asked)) + found.added))
    if result in ("flesh", "none"):
        model.drop(Token.DOWN, Token.COMATOSE)
        before = before._replace(lot=Lot.UP)
    fate = injured(play, model)(before, result)
    yield from suffer(play, model, fate)
    if fate.lot is before.lot and fate.lot is not Lot.UP:
        play.note(f"{play.name(model)} stays down")
    if fate.lot is Lot.UP:
        model.tokens |= {Token.PINNED: 1} if Hit(play, model, KNIFE).pins else {}
        play.note(f"{play.name(model)} comes round", "good", model, "Comes round")


@STEPS.add
def recovery_phase(play: Game, side: int) -> Flow[None]:
    """The leader rallies first, so that the others can take heart from it."""
    for model in sorted(fighters(play, side), key=lambda model: not is_under(play, model, "leader")):
        yield from rally(play, model)
        if model.tokens.pop(Token.LYING_SINCE_START, 0) and model.tokens.pop(Token.PINNED, 0):
            play.heading(side, f"{play.name(model)} gets up")
    for model in filter(is_down, fighters(play, side)):
        yield from _injury_roll(play, model)


@STEPS.add
def monster_roll(play: Game, side: int) -> Flow[None]:
    team, terrain = fighters(play, side), play.rules.terrain
    everyone = team + fighters(play, 1 - side)
    play.heading(1 - side, "Something stirs in the dark")
    if not team or not (yield from succeeds(play, "Monster", 6, 1 - side)):
        return

    def isolation(model: Model) -> tuple[float, float]:
        apart = min((gap(model.body, other.body) for other in everyone if other is not model), default=0.0)
        return round(apart, 3), -min(to_edge(terrain, model.body, edge) for edge in range(4))

    victim = max(team, key=isolation)
    play.note(f"A monster attacks {play.name(victim)}", "bad", victim, "Monster!")
    result = yield from amount(play, "Attack", Amount(1), 1 - side)
    if result == 6:
        yield from take_out(play, victim)
        return
    victim.tokens[Token.IDLE] = 1
    play.note(f"{play.name(victim)} beats it off, and does nothing else this turn")
    sorts = (Sort.HEAVY, Sort.SPECIAL, Sort.BASIC, Sort.PISTOL)
    guns = [
        arms for sort in sorts for arms in card(play, victim).guns if arms.sort is sort and not why_empty(victim, arms)
    ]
    if result == 1 and guns:
        yield from roll_ammo(play, Situation(victim, arms=(next((a for a in guns if a.supply == a.slot), guns[0]),)))
