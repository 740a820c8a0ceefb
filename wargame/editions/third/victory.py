"""When the battle ends, and who has won."""

from wargame.editions.third.basics import Game, View, is_alive, turn
from wargame.editions.third.missions import Aim, Special
from wargame.editions.third.objectives import bearer
from wargame.editions.third.scoring import army, closest_to_objective, escaped, quarters, still_delaying, victory_points
from wargame.editions.third.sentries import alarm_round
from wargame.editions.third.words import Token, Work
from wargame.engine.hooks import Flow
from wargame.engine.rolls import succeeds
from wargame.engine.state import Result

SURE_TURNS = 4
"""A game of random length has at least these."""


def _higher(scene: View, what: str, scores: list[int]) -> Result:
    names = scene.rules.side_names
    winner = None if scores[0] == scores[1] else int(scores[1] > scores[0])
    return Result(winner, f"{what}: {scores[0]} for {names[0]}, {scores[1]} for {names[1]}.")


def sabotaged(scene: View) -> bool:
    return any(Token.WRECK in scene.state.models[each].tokens for each in scene.rules.works.get(Work.INSTALLATION, ()))


def to_break_out(scene: View) -> int:
    """How many units have to get away."""
    return (len(army(scene, scene.rules.attacker)) + 1) // 2


def verdict(scene: View) -> Result:
    """Who would win if the battle ended now."""
    attacker, defender = scene.rules.attacker, 1 - scene.rules.attacker
    match scene.rules.mission.aim:
        case Aim.QUARTERS:
            held = quarters(scene)
            return _higher(scene, "Quarters held", [held.count(0), held.count(1)])
        case Aim.PRIZE if holder := bearer(scene):
            return Result(holder.side, f"{scene.name(holder)} has the prize.")
        case Aim.PRIZE:
            return Result(None, "Nobody has the prize.")
        case Aim.OBJECTIVE if (side := closest_to_objective(scene)) is not None:
            return Result(side, f"The objective is held by {scene.rules.side_names[side]}.")
        case Aim.OBJECTIVE:
            return Result(None, "Nobody controls the objective.")
        case Aim.ANNIHILATE if _fights_on(scene, defender):
            return Result(defender, "The defenders have held out.")
        case Aim.ANNIHILATE:
            return Result(attacker, "No defender is left.")
        case Aim.SABOTAGE if sabotaged(scene):
            return Result(attacker, "The installation is destroyed.")
        case Aim.SABOTAGE:
            return Result(defender, "The installation stands.")
        case Aim.DELAY if barring := still_delaying(scene):
            return Result(defender, f"The way is still barred by {barring[0].name}.")
        case Aim.DELAY:
            return Result(attacker, "The way is clear.")
        case Aim.BREAK_OUT:
            away = len(escaped(scene, attacker))
            reason = f"Units that got away: {away} of {len(army(scene, attacker))}."
            return Result(attacker if away >= to_break_out(scene) else defender, reason)
    return _higher(scene, "Victory points", [victory_points(scene, side) for side in (0, 1)])


def _fights_on(scene: View, side: int) -> bool:
    endless = Special.SUSTAINED_ATTACK in scene.rules.mission.rules and side == scene.rules.attacker
    return any(
        (endless and unit.recycles) or any(is_alive(scene.state.models[n]) for n in unit.models)
        for unit in army(scene, side)
    )


def sudden_end(scene: View) -> Result | None:
    rules, left = scene.rules, [side for side in (0, 1) if _fights_on(scene, side)]
    broken_out = rules.mission.aim is Aim.BREAK_OUT and len(escaped(scene, rules.attacker)) >= to_break_out(scene)
    if sabotaged(scene) or broken_out or any(escaped(scene, side) for side in (0, 1) if side not in left):
        return verdict(scene)
    if not left:
        return Result(None, "Both armies are wiped out.")
    return Result(left[0], f"The army of {rules.side_names[1 - left[0]]} is wiped out.") if len(left) == 1 else None


def last_turn(scene: View) -> int | None:
    """None while it is not known."""
    mission, raised = scene.rules.mission, alarm_round(scene)
    if mission.after_alarm:
        return None if raised is None else raised + mission.turns - 1
    return None if Special.RANDOM_LENGTH in mission.rules else mission.turns


def _goes_on(play: Game) -> Flow[bool]:
    done = turn(play) // 2
    if Special.RANDOM_LENGTH in play.rules.mission.rules and done >= SURE_TURNS:
        play.heading(None, "Is there another turn?")
        return (yield from succeeds(play, "Another turn on", min(6, done - 2), None))
    last = last_turn(play)
    return last is None or done < last


def judge(play: Game) -> Flow[None]:
    """As a player's turn ends."""
    play.state.result = sudden_end(play)
    if not play.state.result and turn(play) % 2 == 0 and not (yield from _goes_on(play)):
        play.state.result = verdict(play)
