"""Before a mission: special operatives, the choice of mission, and the subplots."""

from wargame.editions.campaign.questions import Alternative, Choice
from wargame.editions.campaign.run import Saga
from wargame.editions.shadow_war.armies import Member
from wargame.editions.shadow_war.campaign.records import STEPS, War
from wargame.editions.shadow_war.campaign.roster import (
    card_of,
    enemy_of,
    fights_alone,
    fit,
    gain_caches,
    goal,
    hate,
    hired_cards,
    mustered,
    party_of,
    role_of,
    times_rolled,
    worth,
)
from wargame.editions.shadow_war.cards import Card
from wargame.editions.shadow_war.missions import Mission, Plot
from wargame.editions.shadow_war.subplots import Subplot, described
from wargame.editions.shadow_war.words import Role
from wargame.editions.shadow_war.workshop.sheets import kit_of
from wargame.engine.players import HUMAN
from wargame.names import a_or_an, plural, slug

MISSION_TABLE = ("kill-team-fight", "scavengers", "hit-and-run", "the-raid", "ambush")
"""A 6 leaves it to the winner of a roll-off."""
BOUNTIES = ("bounty", "premium-bounty")
_UNWELCOME = (Subplot.LOST_IN_THE_SUMP, Subplot.TOXIC_ASH, Subplot.CORROSIVE_SLICK)
_OUTMATCHED = 0.7
"""With less than this share of the enemy's points, the computer hires help."""


def _needs_help(run: War, seat: int) -> bool:
    """The computer saves its caches, except to stop the enemy's final mission or when it is badly outmatched."""
    enemy, caches, hired = enemy_of(run, seat), run.force(seat).caches, len(party_of(run, seat).hired)
    far_off = caches + 3 < goal(run)
    if run.force(enemy).caches >= goal(run):
        return caches < goal(run) and hired < 1 + far_off
    ours, theirs = (worth(run, each, fit(run, each)) for each in (seat, enemy))
    return far_off and not hired and ours < _OUTMATCHED * theirs


def _offer(of: Card, accompanied: bool) -> Alternative:
    row = "  ".join(f"{key} {value}" for key, value in of.kind.profile.row().items())
    rules = " ".join(f"{of.faction.rules[key].name}: {of.faction.rules[key].text}" for key in of.kind.abilities)
    why_not = "It fights alone, and you have hired another." * (accompanied and fights_alone(of))
    return Alternative(f"hire-{slug(of.name)}", of.name, f"{row}\n{kit_of(of)}. {rules}".strip(), why_not)


@STEPS.add
def hire(run: War, seat: int) -> Saga[None]:
    faction, team, party = run.faction(seat), run.force(seat), party_of(run, seat)
    cards = [Card(faction, Member(model=k.name), k.name) for k in faction.fighters if k.role is Role.OPERATIVE]
    offers = {_offer(of, bool(party.hired)): of for of in cards}
    run.heading(seat, "Special operatives")
    if not team.caches or any(map(fights_alone, hired_cards(run, seat))):
        return
    safe = [
        offer.id for offer, of in offers.items() if not fights_alone(of) and of.abilities.keys().isdisjoint(BOUNTIES)
    ]
    answer = yield Choice(
        seat=seat,
        title="Special operatives",
        prompt=f"You have {plural(team.caches, 'promethium cache')}. Each hires one operative for this mission."
        + " With one fewer, this is no longer your final mission." * (team.caches >= goal(run)),
        options=[Alternative("nobody", "Hire no more" if party.hired else "Hire nobody"), *offers],
        suggest=run.whim().choice(safe) if safe and _needs_help(run, seat) else "nobody",
    )
    for offer, of in offers.items():
        if offer.id == answer:
            party.hired.append(of.name)
            gain_caches(run, seat, -1)
            run.note(f"{run.name(seat)} gives up a cache for {a_or_an(of.name)}, and has {team.caches} left.")
            run.then(hire(seat))


def _open_missions(run: War) -> list[Alternative]:
    missions: dict[str, Mission] = dict(run.supplies.missions)
    keys = [*MISSION_TABLE, *(key for key in missions if key not in MISSION_TABLE)]
    return [
        Alternative(f"play-{key}", missions[key].name, missions[key].text)
        for key in keys
        if missions[key].plot is not Plot.RESCUE
    ]


def _pick_mission(run: War) -> Saga[tuple[str, int | None]]:
    """Its id, and the seat that won the right to choose it."""
    seats = [party.seat for party in run.world.parties]
    if run.option("missions") == "agree" and any(run.ledger.seats[seat].player == HUMAN for seat in seats):
        roll = Alternative("roll", "Roll for it", "A D6 on the mission table.")
        prompt = "Agree on a mission, or leave it to the dice."
        answer = yield Choice(seat=None, title="The mission", prompt=prompt, options=[roll, *_open_missions(run)])
        if answer != roll.id:
            return answer.removeprefix("play-"), None
    if (rolled := run.roll("Mission table")) <= len(MISSION_TABLE):
        return MISSION_TABLE[rolled - 1], None
    chooser = run.roll_off(seats)
    run.note(f"{run.name(chooser)} chooses the mission.")
    prompt = "You have won the roll-off. Where the mission has an attacker, it is you."
    answer = yield Choice(
        seat=chooser, title="Choose the mission", prompt=prompt, options=_open_missions(run), suggest="play-ambush"
    )
    return answer.removeprefix("play-"), chooser


@STEPS.add
def choose_mission(run: War) -> Saga[None]:
    world = run.world
    run.heading(None, "The mission")
    key, attacker = ("rescue", world.parties[0].seat) if world.parties[0].captives else (yield from _pick_mission(run))
    world.mission = mission = run.supplies.missions[key]
    run.note(f"The mission is {mission.name}.")
    if mission.plot not in (Plot.FIGHT, Plot.SCAVENGE):
        attacker = run.roll_off([party.seat for party in world.parties]) if attacker is None else attacker
        world.parties.sort(key=lambda party: party.seat != attacker)
        run.note(f"{run.name(attacker)} attacks.")
    for party in world.parties:
        ready = fit(run, party.seat)
        party.mustered = [each.number for each in ready]
        party.final = run.force(party.seat).caches >= goal(run)
        if ready[0].resting:
            run.note(f"{run.name(party.seat)} has nobody fit, so its injured turn out.", "warning")
        if party.final:
            run.note(f"This is a final mission for {run.name(party.seat)}: a win takes the campaign.", "warning")


def _roll_subplot(run: War, seat: int) -> Saga[Subplot]:
    subplot = Subplot(run.roll(run.name(seat), 2))
    hunters = [each for each in mustered(run, seat) if "hunter" in card_of(run, seat, each).abilities]
    if hunter := next((each for each in hunters if not each.resting), None):
        prompt = f"{hunter.name} is a Hunter. You rolled {described(subplot, run.name(seat))}"
        if (yield from run.agrees(seat, "Roll the subplot again?", prompt, subplot in _UNWELCOME)):
            return Subplot(run.roll(f"Hunter: {hunter.name}", 2))
    return subplot


def _lose_the_way(run: War, seat: int) -> None:
    """Ruling: an operative may be the one, but never the team's last fighter."""
    party, team, hired = party_of(run, seat), mustered(run, seat), hired_cards(run, seat)
    among = [each for each in team if role_of(run, seat, each) is not Role.LEADER and len(team) > 1]
    if any(map(fights_alone, hired)) or not (among or hired):
        run.note("There is nobody to lose.")
    elif (place := run.die(len(among) + len(hired)) - 1) < len(among):
        party.mustered.remove(among[place].number)
        run.note(f"{among[place].name} loses the way.", "bad")
    else:
        run.note(f"The {party.hired.pop(place - len(among))} loses the way.", "bad")


def _start_a_feud(run: War, seat: int) -> None:
    enemy = enemy_of(run, seat)
    teams = [mustered(run, each) for each in (seat, enemy)]
    ours, theirs = (team[run.die(len(team)) - 1] for team in teams)
    hate(ours, enemy, theirs)
    hate(theirs, seat, ours)
    run.note(f"{ours.name} and {theirs.name} hate each other from now on.", "warning")


@STEPS.add
def roll_subplots(run: War) -> Saga[None]:
    if run.option("subplots") == "off":
        return
    run.heading(None, "Hunt in the Promethium Sprawl")
    for party in run.world.parties:
        party.subplot = yield from _roll_subplot(run, party.seat)
        run.note(described(party.subplot, run.name(party.seat), times_rolled(run, party.subplot) > 1))
    for party in sorted(run.world.parties, key=lambda each: each.subplot):
        if party.subplot is Subplot.LOST_IN_THE_SUMP:
            _lose_the_way(run, party.seat)
        elif party.subplot is Subplot.BITTER_RIVALRY:
            _start_a_feud(run, party.seat)
