"""After a mission: resources, casualties, and the abilities that act between battles."""

from collections.abc import Iterator, Sequence

from wargame.editions.campaign.questions import Alternative, Choice
from wargame.editions.campaign.run import Saga
from wargame.editions.kill_team.campaign.experience import learn
from wargame.editions.kill_team.campaign.records import STEPS, Campaign, Operation, Operative
from wargame.editions.kill_team.campaign.report import FATE, HIDDEN_CACHE, KILLS, WITHDREW, Fate, fact
from wargame.editions.kill_team.campaign.rosters import forget_empty_fire_teams
from wargame.editions.kill_team.campaign.war_effort import gain, has_stake, is_settled, lose, record_duel
from wargame.editions.kill_team.words import Resource

SUCCUMBS, TRIAGE, SPOILS = 4, 4, 5
"""The D6 score at which a flesh wound puts a model out, a Triage Expert saves a life, and a specialist earns spoils."""
DEAD, CONVALESCENCE, HARD_KNOCKS = 1, 2, 9


@STEPS.add
def count_resources(run: Campaign) -> None:
    operation, winner = run.world.operation, run.ledger.battles[-1].winner
    assert operation.mission and operation.outcome
    facts = operation.outcome.facts
    drew = [seat for seat in operation.seats if winner is None and not facts.get(f"{seat}.{WITHDREW}")]
    if len(drew) == len(operation.seats):
        return
    run.heading(None, "Resources")
    for side, seat in enumerate(operation.seats):
        if seat != winner and seat not in drew and has_stake(run, seat):
            lose(run, seat, operation.mission.cost_of_defeat(side))
    if winner is not None:
        _reward(run, winner)
    operation.settled = is_settled(run)


def _reward(run: Campaign, winner: int) -> None:
    operation = run.world.operation
    assert operation.outcome
    if operation.outcome.facts.get(HIDDEN_CACHE) and has_stake(run, winner):
        run.note("The winner takes the Hidden Cache.")
        gain(run, winner, Resource.MATERIEL)
    if run.world.sudden_death:
        record_duel(run, operation.seats, winner)


def _with(ability: str, operatives: Sequence[Operative]) -> Iterator[Operative]:
    return (each for each in operatives if ability in each.member.abilities)


def _succumbs(run: Campaign, operative: Operative) -> bool:
    out = run.roll(f"{operative.name}: flesh wounds") >= SUCCUMBS
    run.note(f"{operative.name} {'goes out of action' if out else 'recovers'}.", "warning" if out else "plain")
    return out


def _is_saved(run: Campaign, standing: Sequence[Operative]) -> bool:
    return any(run.roll(f"{each.name}: Triage Expert, 4+") >= TRIAGE for each in _with("triage-expert", standing))


def _casualty_roll(run: Campaign, operative: Operative, standing: Sequence[Operative]) -> None:
    result, name = run.roll(f"{operative.name}: Casualty roll", sides=10), operative.name
    if result == DEAD and not _is_saved(run, standing):
        operative.gone = "Dead"
        run.note(f"{name} is dead.", "bad")
    elif result <= CONVALESCENCE:
        operative.convalescing = True
        run.note(f"Convalescence: {name} misses the next mission.", "warning")
    elif result >= HARD_KNOCKS and operative.member.specialism:
        run.note(f"Hard Knocks: {name} recovers, and is the wiser for it.", "good")
        learn(run, operative, name, 1)
    else:
        run.note(f"{name} makes a full recovery.")


def _succeeds(run: Campaign, seat: int, operative: Operative, ability: str) -> bool:
    if run.roll(f"{operative.name}: {run.faction(seat).rules[ability].name}, 5+") >= SPOILS:
        return True
    run.note("Nothing comes of it.")
    return False


def _spoils(run: Campaign, seat: int, team: Sequence[Operative], standing: Sequence[Operative]) -> None:
    fit, won = [each for each in team if each.fit], run.ledger.battles[-1].winner == seat
    for ability, able, resource in (
        ("vox-hacker", fit, Resource.INTELLIGENCE),
        ("interrogator", standing if won else (), Resource.INTELLIGENCE),
        ("ammo-hound", standing, Resource.MATERIEL),
        ("explorer", fit, Resource.TERRITORY),
    ):
        for operative in _with(ability, able):
            if has_stake(run, seat) and _succeeds(run, seat, operative, ability):
                gain(run, seat, resource)


def _sabotage(run: Campaign, seat: int, standing: Sequence[Operative]) -> Saga[None]:
    """A campaign that the mission has won is not undone by it."""
    operation = run.world.operation
    for operative in () if operation.settled else _with("saboteur", standing):
        stores = {
            other: run.force(other).holds(Resource.MATERIEL)
            for other in operation.seats
            if other != seat and has_stake(run, other)
        }
        if stores and _succeeds(run, seat, operative, "saboteur"):
            victim = yield Choice(
                seat=seat,
                title="Saboteur",
                prompt=f"{operative.name} wrecks an opponent's stores. Who loses 1 Materiel?",
                options=[Alternative(str(other), run.name(other), f"Has {held}.") for other, held in stores.items()],
                suggest=str(min(stores, key=stores.__getitem__)),
            )
            lose(run, int(victim), {Resource.MATERIEL: 1})


@STEPS.add
def count_casualties(run: Campaign, side: int) -> Saga[None]:
    seat = run.world.operation.seats[side]
    force, out, standing = run.force(seat), list[Operative](), list[Operative]()
    run.heading(seat, f"Casualties: {run.name(seat)}")
    for operative in force.roster:
        if operative.convalescing:
            operative.convalescing = False
            run.note(f"{operative.name} is fit again.", "good")
    for number in force.team:
        operative, fate = force.roster[number], fact(run, seat, number, FATE)
        operative.battles += 1
        operative.kills += fact(run, seat, number, KILLS)
        fell = fate == Fate.OUT or (fate == Fate.FLESH_WOUND and _succumbs(run, operative))
        (out if fell else standing).append(operative)
    for operative in out:
        _casualty_roll(run, operative, standing)
    for name in forget_empty_fire_teams(force, run.faction(seat)):
        run.note(f"Nobody is left of the {name} fire team, and its experience is lost.", "bad")
    run.heading(seat, f"Spoils: {run.name(seat)}")
    _spoils(run, seat, [*standing, *out], standing)
    yield from _sabotage(run, seat, standing)


@STEPS.add
def close_operation(run: Campaign) -> None:
    run.world.operation = Operation()
