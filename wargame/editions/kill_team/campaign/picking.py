"""How the computer picks a kill team: its veterans first, and new models like its founders where they fall short."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from wargame.editions.base import Breach
from wargame.editions.kill_team import battle_forged
from wargame.editions.kill_team.armies import LEVEL_COST
from wargame.editions.kill_team.campaign.muster import Muster, number_of, raw
from wargame.editions.kill_team.campaign.records import Picked
from wargame.editions.kill_team.cards import Card
from wargame.editions.kill_team.words import Specialism

Judge = Callable[[Sequence[Card]], list[Breach]]
_SHUFFLES = 6
_SPECIALIST, _BODY, _VETERAN, _EXPERIENCE = 4, 0.3, 1.5, 0.15
"""What each is taken to be worth, in points."""
_UNTRIED = 0.8
"""The share of its points that a model counts for, if the player began with none like it."""
_FOR_LEVELS = 0.2
"""The share of the limit that may go on specialists' levels. A team that spends more has too few models, and loses."""
_COPIES = 4


class Selected(NamedTuple):
    cards: Sequence[Card]
    disbanded: tuple[str, ...] = ()


def _grown(order: Iterable[Card], limit: int, judge: Judge) -> list[Card]:
    """Each model in turn joins if it can."""
    team: list[Card] = []
    for of in order:
        if of.points <= limit and all(fault.passing for fault in judge([*team, of])):
            team.append(of)
            limit -= of.points
    return team


def any_team(cards: Sequence[Card], limit: int) -> list[Card]:
    """A Battle-forged team of the cheapest, or none. Those that need company come after it."""
    judge = partial(battle_forged.team_faults, points=limit)
    ranked = sorted(cards, key=lambda of: (bool(of.kind.needs or of.kind.accompanies), of.points))
    others = [of for of in ranked if not of.leader]
    teams = (_grown([leader, *others], limit, judge) for leader in ranked if leader.leader)
    return next((team for team in teams if not judge(team)), [])


def _standard_issue(muster: Muster) -> Iterator[Picked]:
    """Without the gunners, who are no use with what they are issued."""
    for sheet, kind in muster.faction.kinds.values():
        if Specialism.LEADER in (*sheet.specialisms, *kind.specialisms):
            yield Picked(model=kind.name, specialism=Specialism.LEADER)
        if not kind.max:
            others = [each for each in sheet.specialisms if each is not Specialism.LEADER]
            yield from (Picked(model=kind.name, specialism=each) for each in (None, *others))


class _Picker:
    def __init__(self, muster: Muster, rng: Random) -> None:
        self.muster, self.rng = muster, rng
        self.veterans = list(muster.cards.values())
        self.familiar = [Card(muster.faction, each, each.model) for each in muster.patterns]
        sheets = {of.sheet.name for of in self.familiar}
        issued = [each for each in _standard_issue(muster) if muster.faction.kind(each.model)[0].name in sheets]
        self.untried = [Card(muster.faction, each, each.model) for each in issued if each not in muster.patterns]

    def worth(self, of: Card) -> float:
        number, force = number_of(of), self.muster.force
        extras = _BODY + _SPECIALIST * bool(of.member.specialism)
        if number is None:
            return extras + of.points * (1 if of in self.familiar else _UNTRIED) - _VETERAN
        record = force.fire_teams.get(of.fire_team or "") or force.roster[number]
        return extras + of.points + _VETERAN + _EXPERIENCE * record.experience

    def merit(self, team: Selected) -> float:
        lost = sum(_SPECIALIST + self.muster.force.fire_teams[name].experience for name in team.disbanded)
        return sum(map(self.worth, team.cards)) - lost

    def affordable_veterans(self) -> list[Card]:
        """In a new order each time, as that decides who rests."""
        purse, found = _FOR_LEVELS * self.muster.limit, list[Card]()
        for of in sorted(self.rng.sample(self.veterans, len(self.veterans)), key=lambda of: not of.leader):
            price = LEVEL_COST * len(of.member.abilities)
            twin = of.member.specialism and any(each.member.specialism is of.member.specialism for each in found)
            if price <= purse and not twin:
                found.append(of)
                purse -= price
        return found

    def order(self, turn: int) -> list[Card]:
        """Every other turn, new specialists go ahead of the old rank and file."""
        tiers = [self.affordable_veterans(), *(self.rng.sample(new, len(new)) for new in (self.familiar, self.untried))]
        ranked = [(tier, of) for tier, cards in enumerate(tiers) for of in cards]

        def precedence(tier: int, of: Card) -> tuple[bool, ...]:
            last_resort = tier == len(tiers) - 1 and turn % 3 > 0
            early = of.member.specialism and (tier == 0 or turn % 2 == 1)
            return not of.leader, last_resort, not early

        ranked.sort(key=lambda each: precedence(*each))
        return [of for _, of in ranked] + [of for of in tiers[1] + tiers[2] if not of.member.specialism] * _COPIES

    def attempt(self, order: Iterable[Card], remnants: Sequence[str] = ()) -> Selected | None:
        muster = self.muster
        first = [] if muster.pathfinder is None or muster.scratch else [muster.cards[muster.pathfinder]]
        team = _grown([*first, *order], muster.limit, partial(muster.team_faults, disbanded=remnants))
        team.sort(key=lambda of: (number_of(of) is None, number_of(of) or 0))
        found = Selected(team, tuple(name for name in remnants if any(of.fire_team == name for of in team)))
        return None if muster.team_faults(*found) else found

    def remnants(self) -> list[str]:
        """Fire teams that are too few to gain experience or, among guerrillas, to be worth keeping."""
        muster, force = self.muster, self.muster.force
        few = [name for name in force.fire_teams if len(force.members_of(muster.faction, name)) <= 1 + force.guerrilla]
        return [] if muster.first_mission else few

    def attempts(self) -> Iterator[Selected | None]:
        muster, remnants = self.muster, self.remnants()
        for turn in range(_SHUFFLES):
            yield self.attempt(self.order(turn))
        if remnants:
            yield self.attempt(self.order(0), remnants)
        yield self.attempt(sorted(self.order(0) + self.veterans, key=lambda of: (not of.leader, of.points)))
        if muster.scratch:
            founders = [Card(muster.faction, raw(each), each.model) for each in muster.founders]
            yield self.attempt(any_team(founders, muster.limit))


def best_pick(muster: Muster, rng: Random) -> Selected | None:
    """A scratch team is always found, as the founders made one."""
    picker = _Picker(muster, rng)
    return max(filter(None, picker.attempts()), key=picker.merit, default=None)
