"""Claiming promethium: the result, the mission's own rewards, bounties, and the final win."""

from wargame.editions.campaign.run import Saga
from wargame.editions.shadow_war.campaign.form import Lot, fact, lot_of, plot_of, winner_of
from wargame.editions.shadow_war.campaign.records import STEPS, War
from wargame.editions.shadow_war.campaign.roster import enemy_of, gain_caches, goal, hired_cards, party_of, times_rolled
from wargame.editions.shadow_war.missions import Plot
from wargame.editions.shadow_war.subplots import Subplot
from wargame.names import plural

_ROUT = 3


def _for_the_result(run: War, seat: int) -> Saga[int]:
    vital = times_rolled(run, Subplot.VITAL_MISSION)
    if winner_of(run) != seat:
        run.note(f"1 cache for {'a draw' if winner_of(run) is None else 'a defeat'}.")
        return 1
    caches = 3 if vital > 1 else run.d3("Caches for the win")
    if vital == 1 and caches < 3:
        prompt = f"You rolled {plural(caches, 'cache')} on a D3. This was a Vital Mission."
        if (yield from run.agrees(seat, "Roll the caches again?", prompt, caches == 1)):
            caches = run.d3("Vital Mission")
    run.note(f"{plural(caches, 'cache')} for the win{' in a Vital Mission' * bool(vital)}.")
    return caches


def _taken_out(run: War, seat: int) -> int:
    """Ruling: as the mission ended, before those that were down are rolled for."""
    party = party_of(run, seat)
    lots = [lot_of(run, seat, number) for number in party.mustered]
    lots += [lot_of(run, seat, "hired", place) for place in range(len(party.hired))]
    return lots.count(Lot.OUT) + fact(run, seat, "retinue")


def _for_the_mission(run: War, seat: int) -> int:
    enemy, extra = enemy_of(run, seat), list[str]()
    fights = plot_of(run) in (Plot.FIGHT, Plot.AMBUSH) and winner_of(run) == seat
    if fights and _taken_out(run, enemy) >= _ROUT * max(1, _taken_out(run, seat)):
        extra.append(f"taking {_taken_out(run, enemy)} enemies out of action, and losing {_taken_out(run, seat)}")
    if loot := fact(run, seat, "loot"):
        extra += ["what the loot held"] * (6 in run.throw("Loot: any 6 finds a cache", loot))
    if fact(run, seat, "stick-up"):
        extra += ["what the stolen loot held"] * (run.roll("Stick Up: a 6 finds a cache") == 6)
    if fact(run, enemy, "gave-up"):
        extra.append("driving the defenders from their stores")
    for reason in extra:
        run.note(f"1 cache for {reason}.", "good")
    if fact(run, enemy, "entrance") and run.roll("The wrecked entrance costs a cache on 1-2") <= 2:
        run.note("1 cache fewer, for the wrecked entrance.", "bad")
        return len(extra) - 1
    return len(extra)


def _for_bounties(run: War, seat: int) -> int:
    enemy, total = enemy_of(run, seat), 0
    for place, of in enumerate(hired_cards(run, enemy)):
        if lot_of(run, enemy, "hired", place) is not Lot.STANDING:
            caches = run.d3("Premium Bounty") if "premium-bounty" in of.abilities else int("bounty" in of.abilities)
            if caches:
                run.note(f"{plural(caches, 'cache')} for the bounty on the {of.name}.", "good")
            total += caches
    return total


@STEPS.add
def claim_promethium(run: War, seat: int) -> Saga[None]:
    team, final = run.force(seat), party_of(run, seat).final
    run.heading(seat, "Claim promethium")
    if final and winner_of(run) == seat:
        run.world.victor = seat
        run.note(f"{run.name(seat)} has won its final mission.", "good")
        return
    if fact(run, seat, "gave-up") and team.caches:
        gain_caches(run, seat, -1)
        run.note("1 cache is lost, for bottling out by choice.", "bad")
    if final:
        run.note("A final mission that is not won earns nothing.")
    else:
        earned = yield from _for_the_result(run, seat)
        gain_caches(run, seat, earned + _for_the_mission(run, seat) + _for_bounties(run, seat))
    ready = team.caches >= goal(run)
    text = f"{run.name(seat)} has {team.caches} of {goal(run)} caches." + " One more win takes the campaign." * ready
    run.note(text, "good" if ready else "plain")
