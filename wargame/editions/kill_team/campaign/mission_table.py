"""Choosing a mission, by agreement or on the table, and who attacks in it."""

from collections.abc import Sequence
from itertools import permutations

from wargame.editions.campaign.questions import Alternative, Choice
from wargame.editions.campaign.run import Saga
from wargame.editions.kill_team.campaign.records import STEPS, Campaign
from wargame.editions.kill_team.campaign.war_effort import listed
from wargame.editions.kill_team.missions import Mission
from wargame.editions.kill_team.words import Resource
from wargame.engine.players import HUMAN

ROLL = "roll 2D6"
"""No mission's id has a space."""
RICHEST, POOREST = 2, 12
_TABLE = {
    3: ("disrupt-supply-lines", "take-prisoners"),
    4: ("disrupt-supply-lines", "take-prisoners"),
    5: ("ambush", "recover-intelligence"),
    6: ("feint", "terror-tactics"),
    7: ("assassinate", "sweep-and-clear"),
    8: ("take-prisoners",),
    9: ("recover-intelligence",),
    10: ("terror-tactics",),
    11: ("terror-tactics",),
}
"""The first that has room for the players is played."""
_A_CHOICE = 7


def _playable(run: Campaign) -> dict[str, Mission]:
    """Those with something at stake come first."""
    players = len(run.world.operation.seats)
    found = [(key, mission) for key, mission in run.supplies.missions.items() if mission.most_players >= players]
    return dict(sorted(found, key=lambda each: not each[1].losses))


def _row(run: Campaign, result: int) -> list[str]:
    playable = _playable(run)
    named = [key for key in _TABLE.get(result, ()) if key in playable]
    return (named if result == _A_CHOICE else named[:1]) or list(playable)


def stakes(mission: Mission) -> str:
    if not mission.losses:
        return "No resources are at stake."
    if not any(loss.side for loss in mission.losses):
        return f"Defeat costs {listed(mission.cost_of_defeat(0))}."
    attacker, defender = (listed(mission.cost_of_defeat(side)) or "nothing" for side in (0, 1))
    return f"Defeat costs the attacker {attacker}, and the defender {defender}."


def _line_ups(run: Campaign, mission: Mission) -> list[tuple[int, ...]]:
    """The orders that the seats may take as sides: the defender is second, and has more Territory."""
    seats = run.world.operation.seats
    if not mission.roles or len(seats) > 2:
        return [seats]
    land = {seat: run.force(seat).holds(Resource.TERRITORY) for seat in seats}
    return [order for order in permutations(seats) if land[order[0]] <= land[order[1]]]


def _appeal(run: Campaign, seat: int, key: str) -> float:
    """How much nearer to ruin a defeat would bring the rivals than this player."""
    mission = run.supplies.missions[key]
    orders, appeal = _line_ups(run, mission), 0.0
    for order in orders:
        for side, each in enumerate(order):
            force = run.force(each)
            shares = [min(1, lost / force.holds(r)) for r, lost in mission.cost_of_defeat(side).items() if force.total]
            appeal += sum(share**2 for share in shares) * (-1 if each == seat else 1 / (len(order) - 1))
    return appeal / len(orders)


def _favourite(run: Campaign, seat: int, keys: Sequence[str]) -> str:
    """Always one with stakes if it can be, so that the war moves on."""
    shuffled = run.whim().sample(keys, len(keys))
    return max(shuffled, key=lambda key: (bool(run.supplies.missions[key].losses), _appeal(run, seat, key)))


def _alternatives(run: Campaign, keys: Sequence[str]) -> list[Alternative]:
    missions = run.supplies.missions
    return [Alternative(key, missions[key].name, f"{missions[key].text} {stakes(missions[key])}") for key in keys]


def _deciders(run: Campaign, result: int) -> list[int]:
    totals = {seat: run.force(seat).total for seat in run.world.operation.seats}
    wanted = max(totals.values()) if result == RICHEST else min(totals.values())
    return [seat for seat, total in totals.items() if total == wanted]


def _row_text(run: Campaign, result: int) -> str:
    if result in (RICHEST, POOREST):
        return f"The player with the {'most' if result == RICHEST else 'fewest'} resources decides"
    return " or ".join(run.supplies.missions[key].name for key in _row(run, result))


def _pathfinder(run: Campaign, seat: int, result: int) -> Saga[int]:
    """The roll, after the cheapest of the roller's Pathfinders has had its say."""
    fit = {n: each for n, each in run.force(seat).serving.items() if each.fit and "pathfinder" in each.member.abilities}
    if not fit:
        return result
    number = min(fit, key=lambda n: fit[n].member.cost(run.faction(seat)))
    results = [each for each in (result, result - 1, result + 1) if RICHEST <= each <= POOREST]

    def worth(each: int) -> float:
        ours = each in _TABLE or _deciders(run, each) == [seat]
        return (max if ours else min)(_appeal(run, seat, key) for key in _row(run, each))

    answer = yield Choice(
        seat=seat,
        title="Pathfinder",
        prompt=f"You rolled {result}. {fit[number].name} may shift that by 1, and must then be in your kill team.",
        options=[
            Alternative(str(n), f"{'Keep' if n == result else 'Make it'} {n}", _row_text(run, n)) for n in results
        ],
        suggest=lambda: str(max(results, key=worth)),
    )
    if int(answer) != result:
        run.world.operation.pathfinder = seat, number
        run.note(f"{fit[number].name}, a Pathfinder, makes it {answer}.")
    return int(answer)


def _rolled(run: Campaign) -> Saga[str]:
    seat = run.roll_off(run.world.operation.seats)
    result = yield from _pathfinder(run, seat, run.roll(f"{run.name(seat)} rolls for the mission", 2))
    if result not in _TABLE:
        run.note(f"{_row_text(run, result)}.")
        seat = run.roll_off(_deciders(run, result))
    keys = _row(run, result)
    key: str = yield Choice(
        seat=seat,
        title="Decide the mission",
        prompt=f"The roll of {result} leaves the choice to you.",
        options=_alternatives(run, keys),
        suggest=lambda: _favourite(run, seat, keys),
    )
    if len(keys) > 1:
        run.note(f"{run.name(seat)} chooses.")
    return key


@STEPS.add
def choose_mission(run: Campaign) -> Saga[None]:
    operation = run.world.operation
    attended = any(run.ledger.seats[seat].player == HUMAN for seat in operation.seats)
    key = yield Choice(
        seat=None if attended else operation.seats[0],
        title="The mission",
        prompt="Agree on a mission, or leave it to the dice.",
        options=[
            Alternative(ROLL, "Roll for it", "The winner of a roll-off rolls 2D6 on the mission table."),
            *_alternatives(run, list(_playable(run))),
        ],
    )
    run.heading(None, f"The mission for battle {len(run.ledger.battles) + 1}")
    mission = operation.mission = run.supplies.missions[(yield from _rolled(run)) if key == ROLL else key]
    run.note(f"The mission is {mission.name}. {stakes(mission)}")
    orders = _line_ups(run, mission)
    if len(orders) > 1:
        run.note("Neither has more Territory, so the winner of a roll-off attacks.")
        attacker = run.roll_off(operation.seats)
        orders = [order for order in orders if order[0] == attacker]
    operation.seats = orders[0]
    if mission.roles:
        run.note(" ".join(f"{role}: {run.name(seat)}." for role, seat in zip(mission.roles, orders[0], strict=False)))
