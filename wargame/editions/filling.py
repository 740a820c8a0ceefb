"""Completing a list to its points limit, from the options that a player would be offered. It takes nothing away."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import Any

from wargame.editions.base import Breach, Place
from wargame.editions.workshop import LAST_RESORT, VITAL, Group, Option, Workshop

_ATTEMPTS = 8
_NEAR = 0.98
_MOST_STEPS = 300
_MUSTERED = 0.92
"""Past this share of the limit only odds and ends could join, so the rest goes first on those who have."""


def _severity(faults: Iterable[Breach]) -> int:
    return sum(fault.by for fault in faults)


class _Filling:
    """One attempt. A `thrifty` one meets the list's needs as cheaply as it can."""

    def __init__(self, shop: Workshop[Any, Any], team: Any, rng: Random, thrifty: bool) -> None:
        self.shop, self.team, self.rng, self.thrifty = shop, team, rng, thrifty
        self.added: list[Place] = []
        self.players = [row.place for row in shop.rows(team)]
        """The rows that were there already."""

    def affords(self, team: Any) -> bool:
        budget = self.shop.budget(team)
        return budget is None or self.shop.points(team) <= max(budget, self.shop.points(self.team))

    def legal(self, groups: Iterable[Group], least: float = 2 * LAST_RESORT) -> Iterator[Option]:
        """In an order drawn by their appeal."""
        shop, before = self.shop, self.shop.faults(self.team)
        options = [each for group in groups for each in group.options if each.more and each.appeal >= least]
        options.sort(key=lambda each: self.rng.expovariate(each.appeal))
        return (each for each in options if not shop.refusal(before, each.more))

    def options_under(self, places: Sequence[Place]) -> list[Group]:
        rows = [row for row in self.shop.every_row(self.team) if any(row.place[: len(p)] == p for p in places)]
        return [group for row in rows for group in self.shop.options(self.team, row.place)]

    def take(self, options: Iterable[Option]) -> Option | None:
        found = next((each for each in options if self.affords(each.more)), None)
        if found:
            self.team = found.more
        return found

    def mend(self) -> bool:
        """Makes good one thing that the list lacks."""
        shop, faults = self.shop, self.shop.faults(self.team)
        if not faults:
            return False
        own = self.options_under([fault.place for fault in faults])
        for options in (self.legal(own), self.legal(shop.recruits(self.team)), self.legal(own, LAST_RESORT)):
            helpful = [each for each in options if _severity(shop.faults(each.more)) < _severity(faults)]
            if self.thrifty:
                helpful.sort(key=lambda each: shop.points(each.more))
            helpful.sort(key=lambda each: _severity(shop.faults(each.more)))
            if found := self.take(helpful):
                self.added += [found.place] if found.place else []
                return True
        return False

    def arm(self, place: Place) -> bool:
        """Gives a row what it should not go without. Returns whether that could be paid for."""
        for _ in range(_MOST_STEPS):
            vital = list(self.legal(self.options_under([place]), VITAL))
            if self.thrifty:
                vital.sort(key=lambda each: self.shop.points(each.more))
            if not self.take(vital):
                return not vital
        return False

    def outfit(self, place: Place) -> None:
        for _ in range(0 if self.thrifty else self.rng.randint(0, self.shop.upgrades)):
            self.take(self.legal(self.options_under([place])))

    def recruit(self) -> bool:
        before, severity = self.team, _severity(self.shop.faults(self.team))
        for option in self.legal(self.shop.recruits(before)):
            if option.place and _severity(self.shop.faults(option.more)) <= severity and self.take([option]):
                if self.arm(option.place):
                    self.added.append(option.place)
                    self.outfit(option.place)
                    return True
                self.team = before
        return False

    def spend(self, places: Sequence[Place]) -> None:
        """On each row in turn, until none has anything left to buy."""
        shop, waiting = self.shop, self.rng.sample(places, len(places))
        for _ in range(_MOST_STEPS):
            if not waiting or (spent := shop.points(self.team)) >= (shop.budget(self.team) or 0):
                return
            place = waiting.pop(0)
            if self.take(each for each in self.legal(self.options_under([place])) if shop.points(each.more) > spent):
                waiting.append(place)

    def run(self) -> Any:
        for _ in range(_MOST_STEPS):
            if not self.mend():
                break
        for place in (*self.players, *self.added):
            self.arm(place)
        for place in self.added:
            self.outfit(place)
        limit = self.shop.limit(self.team)
        for share in (_MUSTERED, 1):
            for _ in range(_MOST_STEPS):
                if self.shop.points(self.team) >= share * limit or not self.recruit():
                    break
            self.spend(self.added)
        self.spend(self.players)
        return self.team


def _filled_team(shop: Workshop[Any, Any], team: Any, rng: Random) -> Any:
    limit, tried = shop.limit(team), list[Any]()
    for attempt in range(_ATTEMPTS):
        thrifty = attempt % 2 == 1 and all(shop.faults(each) for each in tried)
        tried.append(last := _Filling(shop, team, rng, thrifty).run())
        if _severity(shop.faults(last)) == 0 and shop.points(last) >= _NEAR * limit:
            break
    return min(tried, key=lambda each: (_severity(shop.faults(each)), -shop.points(each)))


def filled(shop: Workshop[Any, Any], team: Any, rng: Random) -> Any:
    """Legal, if adding to it can make it so, and as near its limit as it will go."""
    if shop.budget(team) is not None:
        return _filled_team(shop, team, rng)
    core = shop.with_a_team(team, lambda picked: _filled_team(shop, picked, rng))
    reserves = _Filling(shop, core, rng, thrifty=False)
    while reserves.recruit():
        pass
    return reserves.team
