"""Wires a mission's scenario rules and its aim to the moments of the battle."""

from collections.abc import Callable
from typing import Any

from wargame.editions.third import hiding, mines, objectives, reserves, sentries, victory
from wargame.editions.third.basics import Game
from wargame.editions.third.casualties import Slain
from wargame.editions.third.charges import Assaulting
from wargame.editions.third.missions import Aim, Mission, Special
from wargame.editions.third.movement import Errands, Halted
from wargame.editions.third.retreat import Broke
from wargame.editions.third.shooting import Aiming, Fired
from wargame.editions.third.turns import AssaultBegan, TurnBegan, TurnEnded, TurnJudged
from wargame.editions.third.wrecking import inches
from wargame.engine.hooks import Flow, Hooks, Priority
from wargame.engine.rolls import Roll
from wargame.engine.squads import Marched

Listener = Callable[[Any, Any], Flow[None] | None]


def _peer(play: Game, aiming: Aiming) -> Flow[None]:
    play.heading(aiming.unit.side, f"{aiming.unit:peers} into the dark")
    aiming.sight = min(aiming.sight, 3 * (yield from inches(play, "Inches seen: 2D6 × 3", aiming.unit.side, 2)))


def _begin_turn(play: Game, began: TurnBegan) -> Flow[None]:
    """Markers that are still hidden are turned up once the enemy has moved on."""
    sentries.patrol(play, began.side)
    mines.lie_in_wait(play, began.side)
    if hiding.is_hidden(play, 0) or hiding.is_hidden(play, 1):
        play.then(hiding.reveal())
    yield from reserves.call_up(play, began.side)


def _sabotage(play: Game, began: AssaultBegan) -> None:
    objectives.blow_up(play, began.side)
    if victory.sabotaged(play):
        play.state.result = victory.verdict(play)


_LISTENERS: dict[Special | Aim, list[tuple[type, Listener]]] = {
    Special.NIGHT_FIGHTING: [(Aiming, _peer)],
    Special.SUSTAINED_ATTACK: [(Broke, reserves.withdraw)],
    Special.SENTRIES: [
        (Roll, sentries.note_hits),
        (Fired, sentries.hear_shots),
        (Slain, sentries.hear_scuffle),
        (TurnEnded, lambda play, ended: sentries.keep_watch(play, ended.side)),
    ],
    Aim.PRIZE: [(Slain, objectives.drop), (Broke, objectives.drop), (Halted, objectives.hand_over)],
    Aim.SABOTAGE: [(Assaulting, objectives.begin_planting), (AssaultBegan, _sabotage)],
    Aim.CONVOY: [(Errands, objectives.offer_exit), (Halted, objectives.reach_exit)],
    Aim.BREAK_OUT: [(Errands, objectives.offer_exit), (Halted, objectives.reach_exit)],
}


def subscribe(hooks: Hooks, mission: Mission) -> None:
    hooks.subscribe(TurnBegan, Priority.SCORING, _begin_turn)
    hooks.subscribe(TurnJudged, Priority.SCORING, lambda play, _: victory.judge(play))
    keys: list[Special | Aim] = [*dict.fromkeys(mission.rules), mission.aim]
    for key in keys:
        for hook, listener in _LISTENERS.get(key, ()):
            hooks.subscribe(hook, Priority.SCORING, listener)


def after_move(play: Game, marched: Marched) -> None:
    mines.tread(play, marched)
    if play.rules.mission.aim is Aim.PRIZE:
        objectives.search(play, marched)
