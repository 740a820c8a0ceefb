"""The workshops of a campaign: the Resupply step, and a new team in place of one that is disbanded."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from wargame.editions.base import Breach, Place
from wargame.editions.shadow_war import recruitment
from wargame.editions.shadow_war.armies import Faction, Member, Team, parts
from wargame.editions.shadow_war.cards import Card
from wargame.editions.shadow_war.words import Role, Sort
from wargame.editions.shadow_war.workshop import ShadowWarWorkshop
from wargame.editions.shadow_war.workshop.options import Outfitter
from wargame.editions.workshop import Group, Option, changed, tallied
from wargame.names import squash

CACHE = 100
"""The points for which one is traded."""
_NO_LIMIT = 10**9
_VETERANS = 0


class Bill(NamedTuple):
    recruits: int
    equipment: int
    platforms: int
    """A platform is no fighter, so by ruling either action may buy it."""
    spare: tuple[str, ...]
    """What has been taken from a fighter and given to nobody."""

    @property
    def total(self) -> int:
        return self.recruits + self.equipment + self.platforms


def _for_life(of: Card) -> list[str]:
    """A Mark of Chaos, or an Acolyte's training."""
    faction = of.faction
    chosen = {
        offer.item for lists in of.kind.one_of for name in lists for offer in faction.lists[name] if not offer.points
    }
    return sorted(
        item.id for item in of.bought if item.id in chosen and faction.wargear[item.id].sort is Sort.EQUIPMENT
    )


def _grievance(cards: Sequence[Card], fault: Breach) -> tuple[object, ...]:
    """What a fault is about, whatever the fighter is called and wherever it stands in the list."""
    if not fault.place:
        return fault.rule, fault.passing
    of = cards[fault.place[0]]
    return of.member.number, fault.text.removeprefix(of.name)


class Depot(ShadowWarWorkshop):
    """`points` are what has been spent. A team whose own `points` are set has traded a cache.

    A muster rule that deaths or a promotion have broken already may stay broken, but no further.
    """

    def __init__(self, faction: Faction, team: Team, purse: int, may_trade: bool, captives: Collection[int]) -> None:
        super().__init__(faction, faction, None)
        self.team, self.purse, self.may_trade, self.captives = team, purse, may_trade, captives
        cards = self._cards(team)
        self.known = {of.member.number: of for of in cards}
        self._allowed = {_grievance(cards, each): each.by for each in self._inspect(cards)}
        self._stock = self._holdings(cards)[0]

    def _inspect(self, cards: Sequence[Card]) -> list[Breach]:
        return recruitment.inspect(cards, self.team, self.faction, _NO_LIMIT)

    def _holdings(self, cards: Sequence[Card]) -> tuple[Counter[tuple[int, str]], dict[str, int]]:
        """What the old hands carry, and its prices. Veterans pool theirs; a new recruit's is its own."""
        held, prices = Counter[tuple[int, str]](), dict[str, int]()
        for of in cards:
            if (number := of.member.number) and number in self.known:
                for item, price in recruitment.purchases(of):
                    held[number if of.role is Role.NEW_RECRUIT else _VETERANS, item] += 1
                    prices[item] = max(price, prices.get(item, 0))
        return held, prices

    def bill(self, team: Team) -> Bill:
        cards = self._cards(team)
        new, (held, prices) = [of for of in cards if of.member.number not in self.known], self._holdings(cards)
        return Bill(
            sum(recruitment.points(of) for of in new if of.fights),
            sum(prices[item] for _, item in (held - self._stock).elements()),
            sum(recruitment.points(of) for of in new if not of.fights),
            tuple(item for _, item in (self._stock - held).elements()),
        )

    def points(self, team: Team) -> int:
        return self.bill(team).total

    def limit(self, team: Team) -> int:
        return self.purse + CACHE * (self.may_trade and team.points is not None)

    def traded(self, team: Team) -> Team:
        return team.model_copy(update={"points": self.purse + CACHE})

    def _tampering(self, of: Card) -> Iterator[str]:
        member, was = of.member, self.known.get(of.member.number)
        if was is None:
            if member != Member(model=member.model, name=member.name, wargear=member.wargear):
                yield "a newcomer has nothing but its equipment"
            if not self.purse:
                yield "nobody joins when the leader has just been slain"
        elif member is not was.member:
            free = ("name", "wargear", *["without"] * recruitment.has_replaced(of))
            if member.model_copy(update={key: getattr(was.member, key) for key in free}) != was.member:
                yield "only its name and its equipment can change here"
            if member.number in self.captives and of.bought != was.bought:
                yield "it is a captive, and its equipment with it"
            if _for_life(of) != _for_life(was):
                yield f"it keeps {tallied(self.faction.wargear[key].name for key in _for_life(was))} for life"

    def _roster_faults(self, cards: Sequence[Card]) -> Iterator[Breach]:
        numbers = Counter(of.member.number for of in cards)
        for number, of in self.known.items():
            if numbers[number] != 1:
                yield Breach(f"{of.name} stays on the roster, and only once.", "roster")
        names = Counter(squash(of.member.name) for of in cards if of.member.name)
        for place, of in enumerate(cards):
            yield from (Breach(f"{of.name}: {text}.", "record", place=(place,)) for text in self._tampering(of))
            if of.member.name and names[squash(of.member.name)] > 1:
                yield Breach(f"Two fighters are called {of.member.name}.", "name", place=(place,), passing=True)

    def faults(self, team: Team) -> list[Breach]:
        cards, bill, limit = self._cards(team), self.bill(team), self.limit(team)
        found = list(self._roster_faults(cards))
        if team.sub_faction != self.team.sub_faction:
            found.append(Breach("A team keeps its sub-faction.", "sub-faction"))
        green = any(of.role is Role.NEW_RECRUIT and of.member.number not in self.known for of in cards)
        for fault in self._inspect(cards):
            if fault.by > self._allowed.get(_grievance(cards, fault), 0) or (green and fault.rule == "new recruits"):
                found.append(fault)
        if bill.recruits and bill.equipment:
            found.append(Breach("A team may recruit or rearm, but not both.", "action"))
        if bill.total > limit:
            advice = " Trade a cache, or spend less." * (
                self.may_trade and bill.total <= limit + CACHE and not team.points
            )
            found.append(
                Breach(f"That costs {bill.total} points, and you have {limit}.{advice}", "points", passing=True)
            )
        return found

    def words(self, item: str) -> str:
        """For one of `recruitment.purchases`."""
        *weapon, name = (self.faction.wargear[part].name for part in parts(item))
        return f"{name} ({weapon[0].lower()})" if weapon else name

    def notes(self, team: Team) -> list[str]:
        spare = self.bill(team).spare
        return [f"Lost unless it is given to a fighter: {tallied(map(self.words, spare))}."] * bool(spare)

    def summary(self, team: Team) -> str:
        bill = self.bill(team)
        action = "Recruit" if bill.recruits else "Rearm" if bill.total else "Recruit or Rearm"
        return f"{action}: {bill.total} of {self.limit(team)} points" if self.purse else "Equipment can only be swapped"

    def recruits(self, team: Team) -> list[Group]:
        text = f"{CACHE} more points to spend. The cache is kept if you do not need them."
        trade = Option("cache", "Trade a cache", text)
        if team.points is None:
            trade = trade._replace(more=self.traded(team))
        else:
            trade = trade._replace(taken=1, less=team.model_copy(update={"points": None}))
        return [Group("Promethium", [trade], free=True)] * self.may_trade + super().recruits(team) * bool(self.purse)

    def options(self, team: Team, place: Place) -> list[Group]:
        if not place or team.models[place[0]].number in self.captives:
            return []
        change = partial(changed, team, team.models, place[0])
        outfitter = Outfitter(self._cards(team)[place[0]], team.sub_faction or "", change)
        return outfitter.equipment() + outfitter.replacements() * (team.models[place[0]].number in self.known)

    def copied(self, team: Team, place: Place) -> tuple[Team, Place]:
        """A newcomer of the same kind, with the same equipment."""
        member = team.models[place[0]]
        twin = Member(model=member.model, wargear=member.wargear)
        return team.model_copy(update={"models": (*team.models, twin)}), (len(team.models),)


class FreshStart(ShadowWarWorkshop):
    """The team that entered the campaign is always good enough, even if it did so in open play."""

    def __init__(self, faction: Faction, entered: Team) -> None:
        super().__init__(faction, faction, None)
        self._entered = self._bare(entered)

    @staticmethod
    def _bare(team: Team) -> tuple[str | None, list[Member]]:
        return team.sub_faction, [member.model_copy(update={"name": None}) for member in team.models]

    def limit(self, team: Team) -> int:
        return self.usual_limit

    def faults(self, team: Team) -> list[Breach]:
        return [] if self._bare(team) == self._entered else super().faults(team)
