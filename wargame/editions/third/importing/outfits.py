"""Giving one model what the file chose for it, by our options and armouries where they allow it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from wargame.editions.base import Json
from wargame.editions.third.armies import Carried, Entry, Faction, Line, Offer, Option, Wargear
from wargame.editions.third.words import Type

Thing = tuple[str, tuple[str, ...]]
"""An item and its upgrades, wherever it is mounted."""


def thing(text: str) -> Thing:
    item, upgrades, _ = Carried.parse(text)
    # Looting changes how a gun works, and not which gun it is.
    return item, tuple(each for each in upgrades if each != "looted")


class Want(NamedTuple):
    """One choice in the file."""

    texts: tuple[str, ...]
    """Its items, as our files name them."""
    cost: float
    shared: bool = False
    """The unit chose it, and not the model."""


class Fit(NamedTuple):
    option: Option
    key: str
    offer: Offer

    @property
    def gives(self) -> tuple[str, ...]:
        return (self.key,) if self.offer.gives is None else self.offer.gives

    @property
    def replaces(self) -> tuple[str, ...]:
        return self.option.replaces if self.offer.replaces is None else self.offer.replaces


def fits(entry: Entry | None, model: str, texts: tuple[str, ...]) -> Iterator[Fit]:
    """The offers to this model that give nothing but some of these items."""
    wanted = set(map(thing, texts))
    for option in entry.options if entry else ():
        if not option.models or model in option.models:
            for key, offer in option.offers.items():
                fit = Fit(option, key, offer)
                if fit.gives and set(map(thing, fit.gives)) <= wanted:
                    yield fit


@dataclass
class Outfit:
    """A model of one of our lines."""

    faction: Faction
    entry: Entry
    line: Line
    items: dict[str, Wargear]
    taken: list[Fit] = field(default_factory=list)
    bought: list[str] = field(default_factory=list)
    extra: list[tuple[str, float]] = field(default_factory=list)
    """Guest wargear, with its price."""
    claimed: list[str] = field(default_factory=list)
    """Standard wargear that the file names, so that it stays."""

    def standard(self) -> list[str]:
        """What is left of its standard wargear."""
        left = list(self.faction.kind(self.line.model).wargear)
        for text in (text for fit in self.taken for text in fit.replaces):
            item, _, mount = Carried.parse(text)
            found = (e for e in left if (c := Carried.parse(e)).item == item and mount in (None, c.mount))
            if gone := next(found, None):
                left.remove(gone)
        return left

    def _unclaimed(self) -> list[str]:
        return list((Counter(self.standard()) - Counter(self.claimed)).elements())

    def open_fits(self, texts: tuple[str, ...]) -> list[Fit]:
        picks = Counter(fit.option.name for fit in self.taken)
        return [fit for fit in fits(self.entry, self.line.model, texts) if picks[fit.option.name] < fit.option.picks]

    def _claim(self, text: str) -> bool:
        if found := next((each for each in self._unclaimed() if thing(each) == thing(text)), None):
            self.claimed.append(found)
        return bool(found)

    def take(self, want: Want) -> None:
        left, cost = [self._second(text) for text in want.texts], want.cost
        if not want.shared and len(left) == 1 and thing(left[0])[0] in self._prices():
            # One model's own grenades are not the unit's.
            found = self.open_fits(tuple(left))
            if found and all(fit.option.all for fit in found):
                self.bought += left
                return
        has = Counter(map(thing, self._unclaimed()))
        owed = any(fit.option.least for fit in self.open_fits(want.texts) if not fit.offer.points)
        if not cost and not owed and not Counter(map(thing, left)) - has:
            left = [text for text in left if not self._claim(text)]
        while found := self.open_fits(tuple(left)):
            armoury = self._prices()
            fit = max(found, key=lambda f: (f.offer.points == cost, len(set(map(thing, f.gives))), f.option.least))
            if len(left) == 1 and fit.offer.points != cost == armoury.get(thing(left[0])[0]):
                break
            if Counter(map(thing, fit.replaces)) - Counter(map(thing, self.standard())):
                # A special weapon takes the place of a free exchange.
                self.taken = [e for e in self.taken if e.offer.points or not set(e.replaces) & set(fit.replaces)]
            self.taken.append(fit)
            for given in set(map(thing, fit.gives)):
                for text in [text for text in left if thing(text) == given][: list(map(thing, fit.gives)).count(given)]:
                    left.remove(text)
            cost -= fit.offer.points
        for text in left:
            if thing(text)[0] not in self.faction.wargear:
                self.extra.append((text, max(0, cost)))
                cost = 0
            elif not self._claim(text) and (cost > 0 or not self._is_built_in(text)):
                self.bought.append(text)

    def _second(self, text: str) -> str:
        """Our lists have an item of its own for the second of some."""
        again = any(text in fit.gives for fit in self.taken)
        return f"more-{text}" if again and f"more-{text}" in self.items else text

    def _is_built_in(self, text: str) -> bool:
        """A special character's profile has its wargear in it, and a walker's has all its arms."""
        kind = self.faction.kind(self.line.model)
        arm = bool(kind.armour) and self._is_melee(text) and thing(text) in map(thing, kind.wargear)
        return self.entry.special or arm

    def owed(self) -> list[Option]:
        """The options of which it has yet to take as many as it must."""
        picks = Counter(fit.option.name for fit in self.taken)
        mine = (option for option in self.entry.options if not option.models or self.line.model in option.models)
        return [option for option in mine for _ in range(option.least - picks[option.name])]

    def make_up(self, printed: list[str]) -> None:
        """The file may show as standard what our list has the model choose."""
        for text in printed:
            if fit := next((fit for fit in self.open_fits((text,)) if fit.option in self.owed()), None):
                self.taken.append(fit)

    def _prices(self) -> dict[str, int]:
        return {key: points for name in self.line.armoury for key, points in self.faction.armouries[name].items()}

    def _held(self, text: str) -> int:
        carried = Carried.parse(text)
        return 0 if carried.mount else self.items[carried.item].held

    def _is_melee(self, text: str) -> bool:
        return any(profile.type is Type.MELEE for profile in self.items[thing(text)[0]].profiles)

    def _put_down(self) -> list[str]:
        """The standard weapons that it has no hands left for."""
        new = [text for text in (*self.bought, *(text for text, _ in self.extra)) if self._held(text)]
        if not new or self.faction.kind(self.line.model).armour:
            return []
        old = [text for text in self.standard() if self._held(text)]
        given = [text for fit in self.taken for text in fit.gives if self._held(text)]
        like = {self._is_melee(text) for text in new}
        spare = sorted(old, key=lambda e: (e in self.claimed, -self._held(e), self._is_melee(e) not in like))
        gone = []
        while spare and (len(hands := [self._held(e) for e in (*new, *given, *spare)]) > 2 or hands.count(2) > 1):
            gone.append(spare.pop(0))
        return gone

    def _upgraded(self) -> list[str]:
        """An upgrade that is bought by itself goes on the best weapon that is still plain."""
        bought = [text for text in self.bought if not self.items[thing(text)[0]].upgrade]
        prices = self._prices()
        for upgrade in (text for text in self.bought if text not in bought):
            plain = [n for n, text in enumerate(bought) if self.items[thing(text)[0]].profiles and upgrade not in text]
            if plain:
                bought[max(plain, key=lambda n: prices.get(thing(bought[n])[0], 0))] += f" + {upgrade}"
            else:
                bought.append(upgrade)
        return bought

    def member(self) -> Json:
        """Without its guest wargear."""
        lists = {"options": [fit.key for fit in self.taken], "wargear": self._upgraded(), "without": self._put_down()}
        return {"model": self.line.model} | {key: sorted(value) for key, value in lists.items() if value}
