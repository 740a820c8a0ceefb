"""Resources, guerrilla factions, victory and sudden death."""

from collections.abc import Mapping

from wargame.editions.campaign.ledger import Ending
from wargame.editions.kill_team.campaign import options
from wargame.editions.kill_team.campaign.records import MOST_RESOURCE, Campaign
from wargame.editions.kill_team.words import Resource

MOST_SIDES = 4


def played(run: Campaign, seat: int) -> int:
    return len(run.battles_of(seat)) + run.force(seat).missed


def target(run: Campaign) -> int:
    return int(run.option(options.TARGET.id))


def is_won_by(run: Campaign, victory: str) -> bool:
    return run.option(options.VICTORY.id) == victory


def has_played_all(run: Campaign, seat: int) -> bool:
    return is_won_by(run, options.MOST_RESOURCES) and played(run, seat) >= target(run)


def listed(amounts: Mapping[Resource, int]) -> str:
    return " and ".join(f"{amount} {resource}" for resource, amount in amounts.items())


def names(run: Campaign, seats: list[int]) -> str:
    *others, last = map(run.name, seats)
    return f"{', '.join(others)} and {last}" if others else last


def starting_resources(run: Campaign, seat: int) -> dict[Resource, int]:
    """House ruling: a latecomer has no more of a resource than the player who has most of it."""
    agreed, resources = run.option(options.RESOURCES.id), {}
    for each in Resource:
        resources[each] = run.roll(f"{each} (D6+3)") + 3 if agreed == options.ROLLED else int(agreed)
        if run.ledger.battles:
            resources[each] = min(resources[each], max(run.force(other).holds(each) for other in run.active))
    if min(resources.values()):
        run.note(f"It has {', '.join(f'{amount} {each}' for each, amount in resources.items())}.")
    else:
        run.note(f"{run.name(seat)} is a guerrilla faction, as the others are.", "warning")
    return resources


def has_stake(run: Campaign, seat: int) -> bool:
    """Whether the battle just fought can change its resources. One beyond the agreed number cannot."""
    extra = is_won_by(run, options.MOST_RESOURCES) and played(run, seat) > target(run)
    return not run.force(seat).guerrilla and not extra


def gain(run: Campaign, seat: int, resource: Resource) -> None:
    held = run.force(seat).resources
    held[resource] = min(MOST_RESOURCE, held[resource] + 1)
    run.note(f"{run.name(seat)} gains 1 {resource}, and has {held[resource]}.", "good")


def lose(run: Campaign, seat: int, amounts: Mapping[Resource, int]) -> None:
    force = run.force(seat)
    for resource, amount in amounts.items():
        force.resources[resource] = left = max(0, force.resources[resource] - amount)
        run.note(f"{run.name(seat)} loses {amount} {resource}, and has {left or 'none'} left.", "bad")
    if force.guerrilla:
        run.note(f"{run.name(seat)} is reduced to a guerrilla faction.", "bad")


def contenders(run: Campaign) -> list[int]:
    """In sudden death, those who can still win. If they have all left, the others get their chance."""
    return [seat for seat in run.active if seat not in run.world.knocked_out] or run.active


def next_to_duel(run: Campaign) -> tuple[int, ...]:
    """House ruling: more than four play two heats, whose winners meet."""
    left = contenders(run)
    waiting = [seat for seat in left if seat not in run.world.through]
    if len(waiting) > MOST_SIDES:
        return tuple(waiting[::2])
    return tuple(waiting if len(waiting) > 1 else left[:MOST_SIDES])


def record_duel(run: Campaign, seats: tuple[int, ...], winner: int) -> None:
    war, losers = run.world, [seat for seat in seats if seat != winner]
    war.knocked_out = tuple(sorted({*war.knocked_out, *losers} - {winner}))
    war.through = tuple(sorted({*war.through, winner}))
    run.note(f"Out of the running: {names(run, losers)}.", "bad")


def _in_front(run: Campaign) -> list[int] | None:
    """Who wins, or who plays sudden death if there are several. None while the war goes on."""
    if run.world.sudden_death:
        left = contenders(run)
        return left if len(left) == 1 else None
    standing = [seat for seat in run.active if not run.force(seat).guerrilla]
    if not standing:
        return run.active
    if is_won_by(run, options.LAST_STANDING):
        return standing if len(standing) == 1 else None
    if is_won_by(run, options.WINS):
        scores = {seat: run.wins(seat) for seat in standing}
        over = max(scores.values()) >= target(run)
    else:
        scores = {seat: run.force(seat).total for seat in standing}
        over = all(has_played_all(run, seat) for seat in standing)
    return [seat for seat in standing if scores[seat] == max(scores.values())] if over else None


def is_settled(run: Campaign) -> bool:
    return len(_in_front(run) or ()) == 1


def verdict(run: Campaign) -> Ending | None:
    """It declares sudden death too. A player who is left alone waits for another, or ends the campaign."""
    front = _in_front(run) if len(run.active) > 1 else None
    if not front:
        return None
    first = front[0]
    if len(front) > 1:
        war = run.world
        war.sudden_death, war.knocked_out = True, tuple(seat for seat in run.active if seat not in front)
        run.heading(None, "Sudden death")
        why = "Only guerrilla factions are left" if run.force(first).guerrilla else "The leaders are level"
        run.note(f"{why}. {names(run, front)} fight for the campaign.", "warning")
        return None
    reasons = {
        options.LAST_STANDING: "is the last faction that has not been reduced to guerrillas",
        options.WINS: f"has won {run.wins(first)} battles",
        options.MOST_RESOURCES: f"has the most resources, {run.force(first).total}, after {target(run)} battles",
    }
    how = "wins by sudden death" if run.world.sudden_death else reasons[run.option(options.VICTORY.id)]
    return Ending(winner=first, reason=f"{run.name(first)} {how}.")


def goal(run: Campaign) -> str:
    if run.world.sudden_death:
        return "Sudden death: the losers of a battle are out, and the last player left wins the campaign."
    goals = {
        options.LAST_STANDING: "Be the last player who is not a guerrilla faction.",
        options.WINS: f"Be the first to win {target(run)} battles, without becoming a guerrilla faction.",
        options.MOST_RESOURCES: f"Have the most resources once each player has fought {target(run)} battles.",
    }
    return (
        f"{goals[run.option(options.VICTORY.id)]} Defeats cost resources, and running out of any makes you guerrillas."
    )
