"""Picking an army from a file of cards, and making out new cards where the file falls short."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import cached_property
from random import Random
from typing import NamedTuple

from wargame.editions.third.adapting import one_more
from wargame.editions.third.armies import Faction
from wargame.editions.third.campaign.cardfile import experience_in, team_of
from wargame.editions.third.campaign.pages import War
from wargame.editions.third.lists import Choice, Team
from wargame.editions.third.missions import Chart
from wargame.editions.third.recruitment import LARGE_GAME, Inspector, slot_of
from wargame.editions.third.words import Slot, Switch
from wargame.editions.third.workshop.units import smallest

_FULL = 0.96
"""An army with this share of its points is not worth a new card."""
_SHUFFLES = 12
_EXPERIENCE_A_POINT = 25
"""The computer leaves a point unspent to field this much more experience."""
_ANY = "unit"


class Piece(NamedTuple):
    """A choice, as the limits on an army see it."""

    choice: Choice
    cost: int
    slot: Slot | None
    uses: Counter[str]


def _cost(pieces: Sequence[Piece]) -> int:
    return sum(piece.cost for piece in pieces)


def _used(pieces: Sequence[Piece]) -> Counter[str]:
    used: Counter[str] = Counter()
    for piece in pieces:
        used.update(piece.uses)
    return used


def _merit(pieces: Sequence[Piece]) -> float:
    filed = [piece for piece in pieces if piece.choice.card]
    return _cost(filed) + experience_in(piece.choice for piece in filed) / _EXPERIENCE_A_POINT


class Picker:
    """For one player, chart and points limit. `complete` may ease both, where the army list cannot meet them."""

    def __init__(self, run: War, seat: int, chart: Chart, points: int) -> None:
        self.run, self.seat, self.chart, self.points = run, seat, dict(chart), points
        self.faction: Faction = run.faction(seat)
        self.inspector = Inspector(self.faction)
        self.specials = run.option(Switch.SPECIAL_CHARACTERS) == "on"
        entered = run.members[seat].team
        assert isinstance(entered, Team)
        self.entered, self.times = entered, entered.detachments if points > LARGE_GAME else 1
        limits = {
            f"entry {entry.name}": 1 if entry.special else (entry.limit or 0) * self.times
            for entry in self.faction.units
            if entry.special or entry.limit is not None
        }
        relics = {f"relic {key}": 1 for key, item in self.faction.wargear.items() if item.unique}
        self._most = limits | relics | {slot: most * self.times for slot, (_, most) in chart.items()}

    def army(self, cards: Sequence[Choice]) -> Team:
        team = team_of(self.run, self.seat, cards)
        return team.model_copy(update={"points": self.points, "detachments": self.times})

    def cost(self, cards: Sequence[Choice]) -> int:
        return sum(self.inspector.unit(card).points for card in cards)

    def faults(self, cards: Sequence[Choice]) -> list[str]:
        found = self.inspector.breaches(self.army(cards), self.chart, self.specials)
        return [each.text for each in found] + ["An army needs a unit."] * (not cards)

    def _piece(self, choice: Choice) -> Piece:
        found, slot = self.inspector.unit(choice), slot_of(self.faction.entry(choice.unit), choice)
        tags = [_ANY, slot or "", *(f"entry {name}" for name in found.entries), *(f"relic {k}" for k in found.relics)]
        return Piece(choice, found.points, slot, Counter(tags))

    def _fits(self, used: Counter[str], piece: Piece) -> bool:
        return all(used[tag] + count <= self._most.get(tag, count + used[tag]) for tag, count in piece.uses.items())

    def _least(self) -> dict[str, int]:
        required = [e for e in self.faction.units if e.required and self.chart.get(e.slot or Slot.HQ, (0, 1))[1]]
        slots: dict[str, int] = {slot: least * self.times for slot, (least, _) in self.chart.items()}
        return {f"entry {entry.name}": 1 for entry in required} | slots | {_ANY: 1}

    def _completed(self, pieces: Sequence[Piece], pool: Sequence[Piece], least: dict[str, int]) -> list[Piece]:
        """With as much of what it has to have as the pool can give. The pool has its cheapest first."""
        army, used = list(pieces), _used(pieces)
        for tag, count in least.items():
            while used[tag] < count:
                taken = {piece.choice.card for piece in army} - {None}
                able = (p for p in pool if p.uses[tag] and p.choice.card not in taken and self._fits(used, p))
                if (piece := next(able, None)) is None:
                    break
                army.append(piece)
                used.update(piece.uses)
        return army

    def _best(self, cards: Sequence[Choice], hint: Collection[int], spares: Sequence[Piece]) -> list[Piece]:
        """Each try takes the cards in some order, and passes over any that leaves no room for what it must have."""
        filed, least, rng = list(map(self._piece, cards)), self._least(), Random(0)
        pool = sorted([*filed, *spares], key=lambda piece: piece.cost)
        seasoned = sorted(filed, key=lambda piece: (-experience_in([piece.choice]), -piece.cost))
        orders = [sorted(seasoned, key=lambda piece: piece.choice.card not in hint), seasoned]
        tried: list[list[Piece]] = []
        for order in (*orders, *(rng.sample(filed, len(filed)) for _ in range(_SHUFFLES))):
            taken: list[Piece] = []
            for piece in order:
                if _cost(taken) + piece.cost <= self.points and self._fits(_used(taken), piece):
                    more = [*taken, piece]
                    taken = more if _cost(self._completed(more, pool, least)) <= self.points else taken
            army = self._completed(taken, pool, least)
            used = _used(army)
            if _cost(army) <= self.points and all(used[tag] >= count for tag, count in least.items()):
                tried.append(army)
            if len(taken) == len(filed):
                break
        return max(tried, key=_merit, default=[])

    def pick(self, cards: Sequence[Choice], hint: Collection[int] = ()) -> list[Choice]:
        """The fullest and most experienced legal army that it finds. Empty if it finds none."""
        return [piece.choice for piece in self._best(cards, hint, ())]

    def _sound(self, choices: Sequence[Choice]) -> list[Piece]:
        def is_sound(choice: Choice) -> bool:
            entries = [self.faction.entry(each.unit) for each in choice.family()]
            heroes = any(entry.special and not entry.required for entry in entries)
            return bool(entries[0].slot) and not heroes and not self.inspector.unit(choice).faults

        return [self._piece(choice) for choice in dict.fromkeys(choices) if is_sound(choice)]

    @cached_property
    def _patterns(self) -> list[Piece]:
        """Units that somebody has thought about: the player's own, and those of the faction's ready-made armies."""
        teams = (self.entered, *self.run.supplies.ready_made(self.entered))
        return self._sound([choice.raw() for team in teams for choice in team.units])

    @cached_property
    def _spares(self) -> list[Piece]:
        bare = self._sound([smallest(self.faction, entry) for entry in self.faction.units if entry.slot])
        return self._patterns + bare

    def _ease(self, cards: Sequence[Choice]) -> None:
        pool = sorted([*map(self._piece, cards), *self._spares], key=lambda piece: piece.cost)
        cheapest = self._completed([], pool, self._least())
        used, self.points = _used(cheapest), max(self.points, _cost(cheapest))
        self.chart = {slot: (min(least, used[slot] // self.times), most) for slot, (least, most) in self.chart.items()}

    def _enlist(self, army: list[Piece], spares: Sequence[Piece]) -> bool:
        """The dearest that fits, of a kind that the army has the fewest of. A second commander comes last."""
        used, left = _used(army), self.points - _cost(army)
        able = [piece for piece in spares if piece.cost <= left and piece.cost > 0 and self._fits(used, piece)]
        able.sort(key=lambda p: (p.slot is Slot.HQ and used[Slot.HQ] > 0, used[f"entry {p.choice.unit}"], -p.cost))
        army += able[:1]
        return bool(able)

    def _trade_up(self, army: list[Piece]) -> bool:
        """The rawest unit that can makes way for a dearer one. One with an honour stays."""
        left = self.points - _cost(army)
        plain = [piece for piece in army if not any(unit.honours for unit in piece.choice.family())]
        for old in sorted(plain, key=lambda piece: (experience_in([piece.choice]), piece.cost)):
            rest = _used(army) - old.uses
            kin = [p for p in self._patterns if p.slot is old.slot and old.cost < p.cost <= old.cost + left]
            kin = [
                p for p in kin if p.choice.unit == old.choice.unit or not self.faction.entry(old.choice.unit).required
            ]
            if able := [piece for piece in kin if self._fits(rest, piece)]:
                army[army.index(old)] = max(able, key=lambda piece: piece.cost)
                return True
        return False

    def _grow(self, army: list[Piece]) -> bool:
        """One more model for each new card that can take one."""
        before = _cost(army)
        for place, old in enumerate(army):
            for new in () if old.choice.card else self._sound([one_more(old.choice)]):
                if old.cost < new.cost <= old.cost + self.points - _cost(army) and new.uses == old.uses:
                    army[place] = new
        return _cost(army) > before

    def complete(self, cards: Sequence[Choice], hint: Collection[int] = ()) -> list[Choice]:
        """A legal army. Those of its choices that have no number are new cards."""
        plain, enough = self.pick(cards, hint), _FULL * self.points
        if self.cost(plain) >= enough:
            return plain
        self._ease(cards)
        army = self._best(cards, hint, self._spares)
        while self._enlist(army, self._patterns) or self._grow(army):
            pass
        while _cost(army) < enough and (self._trade_up(army) or self._enlist(army, self._spares) or self._grow(army)):
            pass
        gains = not plain or _cost(army) - self.cost(plain) > self.points - enough
        return [piece.choice for piece in army] if gains else plain
