"""How the computer picks a kill team: its veterans first, and new models like its founders where they fall short."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from wargame.editions.base import Breach
from wargame.editions.kill_team import battle_forged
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

    def order(self, turn: int) -> list[Card]:
        """Every other turn, new specialists go ahead of the old rank and file."""
        tiers = [self.rng.sample(tier, len(tier)) for tier in (self.veterans, self.familiar, self.untried)]
        ranked = [(tier, of) for tier, cards in enumerate(tiers) for of in cards]
        ranked.sort(key=lambda each: (not each[1].leader, not each[1].member.specialism or (each[0] and turn % 2 == 0)))
        ranked.sort(key=lambda each: not each[1].leader and each[0] == 2 and turn % 3 < 2)
        return [of for _, of in ranked] + [of for of in tiers[1] + tiers[2] if not of.member.specialism] * _COPIES

    def attempt(self, order: Iterable[Card], remnants: Sequence[str] = ()) -> Selected | None:
        muster = self.muster
        first = [] if muster.pathfinder is None or muster.scratch else [muster.cards[muster.pathfinder]]
        team = _grown([*first, *order], muster.limit, partial(muster.team_faults, disbanded=remnants))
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
        yield self.attempt(sorted(self.order(0), key=lambda of: (not of.leader, of.points)))
        if muster.scratch:
            founders = [Card(muster.faction, raw(each), each.model) for each in muster.founders]
            yield self.attempt(any_team(founders, muster.limit))


def best_pick(muster: Muster, rng: Random) -> Selected | None:
    """A scratch team is always found, as the founders made one."""
    picker = _Picker(muster, rng)
    return max(filter(None, picker.attempts()), key=picker.merit, default=None)
