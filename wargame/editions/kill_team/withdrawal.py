"""Strategic withdrawal: in a campaign, a team may give the mission up to spare its models."""

from collections.abc import Callable

from wargame.editions.kill_team.basics import Game, Table, card, force_left, is_broken, roster
from wargame.editions.kill_team.words import Count, Token
from wargame.engine.decisions import Decision, Option
from wargame.engine.hooks import Flow
from wargame.engine.state import Status

FIRST_ROUND = 3
HOPELESS = 3
"""A broken team that is behind is advised to go once an enemy has this many times its points left."""
STAY = Option("stay", "Fight on", "The team stays in the battle.", passes=True)
WITHDRAW = Option(
    "withdraw", "Withdraw", "You lose the mission. Models with flesh wounds still roll to see if they are casualties."
)


def _strength(scene: Table, side: int) -> int:
    gone = sum(card(scene, model).points for model in roster(scene, side) if Token.WITHDREW in model.tokens)
    return force_left(scene, side) - gone


def _is_hopeless(scene: Table, side: int, ahead: int | None) -> bool:
    if scene.rules.sudden_death or ahead in (side, None) or not is_broken(scene, side):
        return False
    return HOPELESS * _strength(scene, side) <= max(_strength(scene, other) for other in scene.state.order)


def offer_withdrawal(play: Game, side: int, ahead: Callable[[], int | None]) -> Flow[bool]:
    """Returns whether the side went. `ahead` gives the side that would win as things stand."""
    if not play.rules.campaign or play.state.round < FIRST_ROUND or not play.team(side):
        return False
    answer = yield Decision(
        player=side,
        kind="withdraw",
        title="Strategic withdrawal?",
        prompt="You may give up the mission now, to spare the team further casualties.",
        options=(STAY, WITHDRAW),
        suggest=lambda: WITHDRAW.id if _is_hopeless(play, side, ahead()) else STAY.id,
    )
    if answer == STAY.id:
        return False
    play.heading(side, f"{play.rules.side_names[side]}: strategic withdrawal")
    play.state.sides[side].counters |= {Count.WITHDRAWN: 1, Count.BROKEN: 1}
    for model in roster(play, side):
        if model.on_table:
            model.tokens[Token.WITHDREW] = 1
            play.remove(model, Status.LEFT)
        elif model.tokens.pop(Token.TUNNEL, None) is not None:
            model.status = Status.OUT
    return True
