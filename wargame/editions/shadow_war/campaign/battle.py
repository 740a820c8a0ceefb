"""The mission itself, and what goes straight on to the roster."""

from functools import partial

from wargame.editions.campaign.run import Saga
from wargame.editions.shadow_war.campaign.advances import grant
from wargame.editions.shadow_war.campaign.form import doubt, fact, facts_of, fielded, form, trophies
from wargame.editions.shadow_war.campaign.records import STEPS, War
from wargame.editions.shadow_war.campaign.roster import card_of, enemy_of, in_the_field, team_of
from wargame.editions.shadow_war.words import Switch
from wargame.engine.rules import Rules


def _rules(run: War) -> Rules:
    parties = run.world.parties
    seats, captives = [party.seat for party in parties], parties[0].captives
    teams = [
        team_of(run, seat, (in_the_field(run, each, enemy_of(run, seat)) for each in fielded(run, seat)))
        for seat in seats
    ]
    circumstances = {
        "subplots": [party.subplot for party in parties],
        "hired": [party.hired for party in parties],
        "captives": [place for place, each in enumerate(fielded(run, seats[0])) if each.number in captives],
    }
    switches = {Switch.ATTACKER.value: "first"}
    return run.rules(seats, teams, {"mission": run.world.mission, "campaign": circumstances, "switches": switches})


@STEPS.add
def fight(run: War) -> Saga[None]:
    seats = [party.seat for party in run.world.parties]
    run.world.outcome = yield from run.fight(seats, _rules(run), form(run), partial(facts_of, run), partial(doubt, run))
    for party in run.world.parties:
        seat = party.seat
        for fighter in run.force(seat).fighters:
            fighter.resting = False
            fighter.missions += fighter.number in party.mustered
            fighter.kills += fact(run, seat, fighter.number, "kills")
            if won := fact(run, seat, fighter.number, "advance"):
                run.note(f"{fighter.name} slew the enemy leader, and keeps what it won.")
                grant(run, seat, fighter, trophies(run, seat, card_of(run, seat, fighter))[won - 1])
