"""The command roster: up to twenty models, from which a Battle-forged team is picked once the mission is known.

Its cost is free, and so are its specialists and the datasheets' Max: those bind only the team.
"""

from collections.abc import Iterable, Sequence
from itertools import combinations
from random import Random

from wargame.editions.base import Breach
from wargame.editions.kill_team.armies import Faction, Force, Team
from wargame.editions.kill_team.battle_forged import FEWEST, MOST, model_faults, own_faults, team_faults
from wargame.editions.kill_team.cards import Card, cards_of

_SHUFFLES = 16
_SPECIALIST = 4
"""What a specialism is taken to be worth, in points."""


def size_faults(cards: Sequence[Card]) -> list[Breach]:
    text = f"A command roster holds up to {MOST} models, and it has {len(cards)}."
    return [Breach(text, "size", len(cards) - MOST)] if len(cards) > MOST else []


def _grown(cards: Sequence[Card], order: Iterable[int], limit: int) -> tuple[int, ...]:
    """Each model in turn joins if it can."""
    picked: list[int] = []
    spent = 0
    for place in order:
        if place not in picked and spent + cards[place].points <= limit:
            with_it = [cards[each] for each in (*picked, place)]
            if all(fault.passing for fault in team_faults(with_it, limit)):
                picked.append(place)
                spent += cards[place].points
    return tuple(sorted(picked))


def _faults(cards: Sequence[Card], places: Iterable[int], limit: int) -> list[Breach]:
    team = [cards[place] for place in places]
    return [*team_faults(team, limit), *model_faults(team)]


def best_team(cards: Sequence[Card], limit: int) -> tuple[int, ...]:
    """The places of a legal team if there is one, which spends the most and has its specialists."""

    def merit(places: tuple[int, ...]) -> tuple[int, float]:
        worth = sum(cards[each].points + 0.3 + _SPECIALIST * bool(cards[each].member.specialism) for each in places)
        return -len(_faults(cards, places, limit)), worth

    everyone, rng = list(range(len(cards))), Random(0)
    sound = [place for place in everyone if not own_faults(cards[place])]
    teams = []
    for turn in range(_SHUFFLES):
        order = rng.sample(sound, len(sound))
        order.sort(key=lambda place: (not cards[place].leader, turn % 4 > 0 and not cards[place].member.specialism))
        teams.append(_grown(cards, order, limit))
    if _faults(cards, best := max(teams, key=merit), limit):
        # Any legal team holds a legal three, so this settles whether there is one.
        led = (three for three in combinations(sound, FEWEST) if sum(cards[each].leader for each in three) == 1)
        core = next((three for three in led if not _faults(cards, three, limit)), None)
        leaders_first = sorted(everyone, key=lambda place: not cards[place].leader)
        best = _grown(cards, [*core, *core, *sound] if core else leaders_first, limit)
    return best or (0,)


def team_faults_of(cards: Sequence[Card], limit: int) -> list[Breach]:
    """Why no team can be picked from it."""
    faults = _faults(cards, best_team(cards, limit) if cards else (), limit)
    if not faults:
        return []
    if not any(of.leader for of in cards):
        reason = "it has no Leader"
    else:
        reason = f"it needs a Leader and two others who may serve together for {limit} points"
    short = sum(fault.by for fault in faults)
    return [Breach(f"No Battle-forged team can be picked from it: {reason}.", "team", short, passing=True)]


def breaches(team: Team, faction: Faction, limit: int) -> list[str]:
    cards = cards_of(Force.model_construct(faction=faction, team=team))
    return [each.text for each in (*size_faults(cards), *team_faults_of(cards, limit), *model_faults(cards))]
