"""The last step after a mission: a new leader or a new team, Recruit or Rearm, and swapping equipment."""

from collections import Counter

from wargame.editions.campaign.questions import Alternative, Choice, Refit
from wargame.editions.campaign.run import Saga
from wargame.editions.shadow_war.armies import Team
from wargame.editions.shadow_war.campaign.captivity import release_all
from wargame.editions.shadow_war.campaign.depot import CACHE, Depot, FreshStart
from wargame.editions.shadow_war.campaign.form import winner_of
from wargame.editions.shadow_war.campaign.quartermaster import resupplied
from wargame.editions.shadow_war.campaign.records import STEPS, Fighter, War
from wargame.editions.shadow_war.campaign.roster import (
    about,
    at_liberty,
    card_of,
    enrolled,
    gain_caches,
    goal,
    helpers,
    living,
    role_of,
    strength,
    strike_off,
    team_of,
    times_rolled,
)
from wargame.editions.shadow_war.recruitment import POINTS, points, purchases
from wargame.editions.shadow_war.subplots import Subplot
from wargame.editions.shadow_war.words import RANKS, Role
from wargame.editions.shadow_war.workshop.sheets import kit_of
from wargame.editions.workshop import having, tallied
from wargame.names import a_or_an

ALLOWANCE = 100
SCAVENGED = 50
HIDDEN_CACHE = (0, 100, 150)
"""By how many sides rolled it."""
_DEPLETED = 0.85
"""Below this share of the strongest team's points, or of a new team's, the computer trades caches for fighters."""
_STEADY = 5
"""It does so with fewer fighters than this too, since one loss then brings a bottle test."""


def _take_on(run: War, seat: int, team: Team) -> list[Fighter]:
    """Makes the roster that team. Returns the newcomers."""
    force, roster, newcomers = run.force(seat), [], []
    for member in enrolled(run, seat, team, len(force.fighters) + len(force.fallen)):
        if fighter := force.fighter(member.number or 0):
            fighter.member = member
        else:
            newcomers.append(fighter := Fighter(member=member))
        roster.append(fighter)
    force.fighters = roster
    return newcomers


@STEPS.add
def disband(run: War, seat: int) -> None:
    force = run.force(seat)
    run.heading(seat, "Disbanded")
    run.note(f"{run.name(seat)} has nobody left to lead it. It is disbanded, and loses all its caches.", "bad")
    for fighter in list(force.fighters):
        strike_off(run, seat, fighter, "Disbanded")
    force.caches = force.bonus = 0
    release_all(run, seat)
    run.then(start_afresh(seat))


@STEPS.add
def start_afresh(run: War, seat: int) -> Saga[None]:
    """Ruling: the new team is of the same faction."""
    entered = run.members[seat].team
    assert isinstance(entered, Team)
    blank = {"name": None, "number": None}
    start = team_of(run, seat, (each.model_copy(update=blank) for each in entered.models))
    start = start.model_copy(update={"sub_faction": entered.sub_faction})
    team: Team = yield Refit(
        seat=seat,
        title="A new kill team",
        prompt=f"Pick a new team of up to {POINTS:,} points. This is the list with which you began.",
        shop=FreshStart(run.faction(seat), start),
        team=start,
        suggest=start.plain,
    )
    run.force(seat).sub_faction = team.sub_faction
    fresh = _take_on(run, seat, having(team, (each.model_copy(update={"number": None}) for each in team.models)))
    run.heading(seat, "A new kill team")
    run.note(f"{run.name(seat)} starts again with {', '.join(each.name for each in fresh)}.")


def _succession(run: War, seat: int, heirs: list[Fighter]) -> Saga[None]:
    def claim(fighter: Fighter) -> tuple[int, bool, int]:
        """A specialist is left to its gun, and above all to its platform."""
        of = card_of(run, seat, fighter)
        return of.kind.profile.Ld, of.role is not Role.SPECIALIST, points(of)

    among = {str(each.number): each for each in heirs}
    answer = yield Choice(
        seat=seat,
        title="A new leader",
        prompt="Your leader is slain. Choose who takes over. It keeps its characteristics, skills and equipment.",
        options=[Alternative(key, each.name, about(run, seat, each)) for key, each in among.items()],
        suggest=max(among, key=lambda key: claim(among[key])),
    )
    among[answer].change(role=Role.LEADER)
    run.note(f"{among[answer].name} takes over as leader.", "good")


def _purse(run: War, seat: int) -> int:
    force = run.force(seat)
    extras = [(f"{name}'s scavenging", SCAVENGED) for name in helpers(run, seat, "scavenger")]
    extras.append(
        ("the Hidden Cache", HIDDEN_CACHE[times_rolled(run, Subplot.HIDDEN_CACHE)] * (winner_of(run) == seat))
    )
    extras.append(("what was put by", force.bonus))
    force.bonus = 0
    for source, extra in extras:
        if extra:
            run.note(f"{extra} more points from {source}.", "good")
    return ALLOWANCE + sum(extra for _, extra in extras)


def _is_depleted(run: War, seat: int) -> bool:
    strongest = max(POINTS, *(strength(run, each) for each in run.active))
    weak = strength(run, seat) < _DEPLETED * strongest or len(at_liberty(run, seat)) < _STEADY
    return weak and run.force(seat).caches + 3 < goal(run)


def _report(run: War, seat: int, shop: Depot, newcomers: list[Fighter]) -> None:
    for fighter in run.force(seat).fighters:
        of = card_of(run, seat, fighter)
        if fighter in newcomers:
            run.note(f"{fighter.name} joins as {a_or_an(of.kind.name)}: {kit_of(of)}.", "good")
            continue
        was = shop.known[fighter.number]
        before, after = (Counter(shop.words(item) for item, _ in purchases(each)) for each in (was, of))
        if was.name != of.name:
            run.note(f"{was.name} is now called {of.name}.")
        for verb, items in (("gives up", before - after), ("takes", after - before)):
            if items:
                run.note(f"{fighter.name} {verb}: {tallied(items.elements())}.")


def _refit(run: War, seat: int, purse: int) -> Saga[None]:
    force = run.force(seat)
    before = team_of(run, seat, (each.member for each in force.fighters))
    captives = [each.number for each in force.fighters if each.captor is not None]
    shop = Depot(run.faction(seat), before, purse, bool(purse and force.caches), captives)
    spend = f"Spend up to {purse} points on new fighters or on equipment, but not on both. What is left is lost."
    team: Team = yield Refit(
        seat=seat,
        title="Resupply",
        prompt=(spend if purse else "With your leader slain, you cannot recruit or rearm.")
        + " To swap equipment, take it from one fighter and give it to another. New recruits cannot swap.",
        shop=shop,
        team=before,
        suggest=lambda: resupplied(shop, _is_depleted(run, seat), run.whim()).plain(),
    )
    bill = shop.bill(team)
    if bill.total > purse:
        gain_caches(run, seat, -1)
        run.note(f"{run.name(seat)} trades a cache for {CACHE} points, and has {force.caches} left.")
    if purse:
        action = "Recruit" if bill.recruits else "Rearm"
        run.note(f"{action}: {bill.total} points are spent." if bill.total else "Nothing is bought.")
    _report(run, seat, shop, _take_on(run, seat, team))


@STEPS.add
def resupply(run: War, seat: int) -> Saga[None]:
    """Once the campaign is won, only the succession is left, for the sake of the next one."""
    run.heading(seat, "Resupply")
    free, team = at_liberty(run, seat), living(run, seat)
    led = any(role_of(run, seat, each) is Role.LEADER for each in team)
    heirs = [each for each in team if role_of(run, seat, each) in RANKS]
    if not led and heirs:
        yield from _succession(run, seat, [each for each in heirs if each in free] or heirs)
    if run.world.victor is not None:
        return
    if not heirs or not free:
        run.then(disband(seat))
    else:
        if not led:
            run.note("With its leader slain, the team neither recruits nor rearms.")
        yield from _refit(run, seat, _purse(run, seat) if led else 0)
