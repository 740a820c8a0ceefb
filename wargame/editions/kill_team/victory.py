"""The length of a battle and its result."""

from wargame.editions.kill_team.basics import Game, Table, card, has_withdrawn, is_broken, is_shaken, roster
from wargame.editions.kill_team.missions import Ending, Role, Ties
from wargame.editions.kill_team.scoring import victory_points
from wargame.editions.kill_team.withdrawal import offer_withdrawal
from wargame.editions.kill_team.words import Token
from wargame.engine.hooks import Flow
from wargame.engine.rolls import succeeds
from wargame.engine.state import Result, Status

ADVANTAGE = "advantage"


def by_advantage(scene: Table, first: Role | None = None) -> tuple[int, ...]:
    """The sides from the greatest strategic advantage to the least, unless the mission says who is first."""
    if first:
        return first.side, 1 - first.side
    return scene.state.notes.get(ADVANTAGE, tuple(range(len(scene.state.sides))))


def _defenders_leader_is_out(scene: Table) -> bool:
    leaders = [model for model in roster(scene, Role.DEFENDER.side) if card(scene, model).leader]
    return any(model.status is Status.OUT for model in leaders)


def end_at_once(play: Game, _: object) -> None:
    """Listens for the one ending that does not wait for the end of the round."""
    wanted = play.rules.mission.length.ends_when is Ending.DEFENDERS_LEADER_OUT
    if wanted and not play.state.result and _defenders_leader_is_out(play):
        _end(play, Result(Role.ATTACKER.side, "The defender's Leader is out of action."))


def _still_in(scene: Table) -> list[int]:
    return [side for side in range(len(scene.state.sides)) if not has_withdrawn(scene, side)]


def _last_team_wins(play: Game) -> bool:
    sides = _still_in(play)
    unbroken = [side for side in sides if not is_broken(play, side)]
    if len(sides) == 1:
        _end(play, Result(sides[0], "The enemy has withdrawn."))
    elif play.rules.mission.length.ends_when is Ending.LAST_UNBROKEN and len(unbroken) == 1:
        _end(play, Result(unbroken[0], "The only team left unbroken."))
    else:
        return False
    return True


def battle_goes_on(play: Game) -> Flow[bool]:
    """Asked at the end of each round. Sets the result if it does not."""
    state, length = play.state, play.rules.mission.length
    extra = state.round - length.rounds
    if _last_team_wins(play):
        return False
    in_tunnels = [model for model in state.models if Token.TUNNEL in model.tokens]
    active = [
        m for m in (*play.team(Role.DEFENDER.side), *in_tunnels) if m.side == Role.DEFENDER.side and not is_shaken(m)
    ]
    if active or length.ends_when is not Ending.DEFENDER_SPENT:
        for side in state.order if extra < len(length.more_on) else ():
            withdrew = yield from offer_withdrawal(play, side, lambda: _on_points(play).winner)
            if withdrew and _last_team_wins(play):
                return False
        if extra < 0:
            return True
        if extra < len(length.more_on):
            play.heading(None, "Does the battle go on?")
            if (yield from succeeds(play, "Another round", length.more_on[extra], by_advantage(play)[0])):
                return True
    for model in in_tunnels:
        model.status = Status.OUT
    _end(play, _on_points(play))
    return False


def _end(play: Game, result: Result) -> None:
    play.state.result, winner = result, result.winner
    play.heading(winner, "A draw" if winner is None else f"Victory: {play.rules.side_names[winner]}")
    play.note(result.reason)


def _on_points(scene: Table) -> Result:
    points, ties = {side: victory_points(scene, side) for side in _still_in(scene)}, scene.rules.mission.ties
    best = [side for side, score in points.items() if score == max(points.values())]
    score = " to ".join(map(str, sorted(points.values(), reverse=True)))
    if len(best) == 1:
        return Result(best[0], f"Most victory points, {score}.")
    if ties in (Ties.ATTACKER, Ties.DEFENDER):
        return Result(Role(ties.value).side, f"Level at {score}, and the {ties} wins a tie.")
    if ties is Ties.LEAST_ADVANTAGE:
        winner = max(best, key=by_advantage(scene).index)
        return Result(winner, f"Level at {score}: a minor victory for the side with the least strategic advantage.")
    least = min(scene.rules.forces[side] for side in best)
    smallest = [side for side in best if scene.rules.forces[side] == least]
    if len(smallest) == 1:
        return Result(smallest[0], f"Level at {score}: the smaller Force wins.")
    return Result(None, f"Level at {score}, with equal Forces.")
