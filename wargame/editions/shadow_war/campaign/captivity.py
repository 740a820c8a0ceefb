"""Captives: exchange, ransom, the decision to rescue them, and what follows."""

from collections.abc import Sequence

from wargame.editions.campaign.questions import Alternative, Choice
from wargame.editions.campaign.run import Saga
from wargame.editions.shadow_war.campaign.form import Lot, lot_of, winner_of
from wargame.editions.shadow_war.campaign.records import STEPS, Fighter, War
from wargame.editions.shadow_war.campaign.roster import about, gain_caches, goal, party_of, strike_off, worth
from wargame.names import plural

SPOILS = 100
"""What a captor gains when its captives are lost."""
_WORTH_A_CACHE = 130
_TOO_DANGEROUS = 250
"""The computer pays for a captive of the first many points, and will not part with one of the second."""


def held(run: War, owner: int, captor: int) -> list[Fighter]:
    return [each for each in run.force(owner).fighters if each.captor == captor]


def names(fighters: Sequence[Fighter]) -> str:
    *others, last = (each.name for each in fighters)
    return f"{', '.join(others)} and {last}" if others else last


def release_all(run: War, captor: int) -> None:
    """Ruling: a team that drops out or is disbanded lets its captives go."""
    for owner in range(len(run.ledger.seats)):
        for fighter in held(run, owner, captor):
            fighter.captor = None
            run.note(f"{fighter.name} is let go, and returns to {run.name(owner)}.", "good")


def _lose(run: War, owner: int, captor: int) -> None:
    if lost := held(run, owner, captor):
        for fighter in lost:
            strike_off(run, owner, fighter, "Lost in captivity")
            run.note(f"{fighter.name} is lost for good.", "bad")
        run.force(captor).bonus += SPOILS
        run.note(f"{run.name(captor)} has {SPOILS} more points for its next Recruit or Rearm action.")


def _exchange(run: War, first: int, second: int) -> Saga[None]:
    for seat, other in ((first, second), (second, first)):
        ours, theirs = held(run, seat, other), held(run, other, seat)
        prompt = f"If {run.name(other)} agrees too, you give up {names(theirs)} and get back {names(ours)}."
        fair = 3 * worth(run, seat, ours) >= 2 * worth(run, other, theirs)
        if not (yield from run.agrees(seat, "Exchange the captives?", prompt, fair)):
            run.note(f"{run.name(seat)} will not exchange captives.")
            return
    freed = held(run, first, second) + held(run, second, first)
    for fighter in freed:
        fighter.captor = None
    run.note(f"The teams exchange their captives: {names(freed)} go home.", "good")


def _ransom(run: War, owner: int, captor: int, fighter: Fighter) -> Saga[None]:
    prompt = f"{run.name(owner)} offers a promethium cache for {fighter.name} ({about(run, owner, fighter)})."
    wanting = goal(run) - run.force(captor).caches
    pays = wanting > 0 and (wanting <= 3 or worth(run, owner, [fighter]) < _TOO_DANGEROUS)
    if (yield from run.agrees(captor, "Accept the ransom?", prompt, pays)):
        fighter.captor = None
        run.note(f"{run.name(owner)} pays {run.name(captor)} a cache, and {fighter.name} returns.", "good")
        gain_caches(run, owner, -1)
        gain_caches(run, captor, 1)
    else:
        run.note(f"{run.name(captor)} refuses a ransom for {fighter.name}.")


def _wants_rescue(run: War, owner: int, captor: int) -> Saga[bool]:
    offered: list[Fighter] = []
    while captives := held(run, owner, captor):
        caches = run.force(owner).caches
        open_to = {f"ransom-{each.number}": each for each in captives if each not in offered}
        dear = [key for key, each in open_to.items() if worth(run, owner, [each]) >= _WORTH_A_CACHE]
        poor = "You have no cache." * (not caches)
        doom = f"You lose {names(captives)}, and {run.name(captor)} gains {SPOILS} points."
        answer = yield Choice(
            seat=owner,
            title="Captives",
            prompt=f"{run.name(captor)} holds {names(captives)}. You have {plural(caches, 'cache')}.",
            options=[
                Alternative("rescue", "Mount a Rescue", "It is the next mission. Whoever is not brought out is lost."),
                *(
                    Alternative(key, f"Offer a cache for {each.name}", about(run, owner, each), poor)
                    for key, each in open_to.items()
                ),
                Alternative("abandon", "Play another mission", doom),
            ],
            suggest="abandon" if caches >= goal(run) else dear[0] if dear and caches else "rescue",
        )
        if answer not in open_to:
            if answer == "abandon":
                run.note(f"{run.name(owner)} mounts no rescue.")
                _lose(run, owner, captor)
            return bool(answer == "rescue")
        offered.append(open_to[answer])
        yield from _ransom(run, owner, captor, open_to[answer])
    return False


@STEPS.add
def parley(run: War) -> Saga[None]:
    """If a Rescue comes of it, the rescuers become the first party."""
    world = run.world
    first, second = (party.seat for party in world.parties)
    promised = world.next_rescue if set(world.next_rescue or ()) == {first, second} else None
    if promised:
        world.next_rescue = None
    run.heading(None, "Captives")
    if held(run, first, second) and held(run, second, first):
        yield from _exchange(run, first, second)
    rescuers = []
    for owner, captor in ((first, second), (second, first)):
        if (yield from _wants_rescue(run, owner, captor)):
            rescuers.append(owner)
    if not rescuers:
        return
    rescuer = promised[0] if promised and promised[0] in rescuers else run.roll_off(rescuers)
    world.parties.sort(key=lambda party: party.seat != rescuer)
    captor = world.parties[1].seat
    world.parties[0].captives = [each.number for each in held(run, rescuer, captor)]
    run.note(f"{run.name(rescuer)} sets out to rescue {names(held(run, rescuer, captor))}.")
    if captor in rescuers:
        world.next_rescue = (captor, rescuer)
        run.note(f"{run.name(captor)} has its own attempt next.")


@STEPS.add
def after_rescue(run: War) -> None:
    """A win brings out every captive that is not out of action. Otherwise only those that got away are safe."""
    owner, captor = (party.seat for party in run.world.parties)
    party = party_of(run, owner)
    if not party.captives:
        return
    run.heading(owner, "The captives")
    for fighter in held(run, owner, captor):
        lot = lot_of(run, owner, fighter.number)
        if lot is Lot.AWAY or (winner_of(run) == owner and lot is not Lot.OUT):
            fighter.captor = None
            party.mustered.append(fighter.number)
            run.note(f"{fighter.name} is rescued, with all its equipment.", "good")
    _lose(run, owner, captor)
