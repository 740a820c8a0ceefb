"""Changing a unit: what counts as a change, and the Leadership tests that it costs."""

from collections import Counter
from collections.abc import Iterator
from enum import StrEnum

from wargame.editions.third.armies import Bond, Entry, Faction, Option
from wargame.editions.third.campaign.cardfile import rewrite
from wargame.editions.third.campaign.experience import told
from wargame.editions.third.campaign.pages import War
from wargame.editions.third.cards import card_of
from wargame.editions.third.lists import Choice
from wargame.editions.third.words import Stat
from wargame.names import slug, squash

LOSS = 100
_CREW, _POOR_CREW, _POORLY_LED = 8, 7, ("imperial-guard", "orks")


class Change(StrEnum):
    NUMBERS = "A change in numbers"
    EQUIPMENT = "A change of equipment"
    TRANSPORT = "A change of transport"
    LEADER = "A change of leader"


def _exchanges(before: Counter[str], after: Counter[str]) -> tuple[int, int]:
    """How many things have gone, and how many have come."""
    return (before - after).total(), (after - before).total()


def _picks(entry: Entry, option: Option, unit: Choice) -> Counter[str]:
    """What a whole unit takes together, such as grenades, is one piece of equipment."""
    picks: Counter[str] = Counter()
    for member in unit.models:
        own = Counter(squash(k) for k in member.options if entry.offer(k, entry.line(member.model).model)[0] is option)
        picks = picks | own if option.all else picks + Counter({key: n * member.count for key, n in own.items()})
    return picks


def _equipment(entry: Entry, old: Choice, new: Choice) -> int:
    """An exchange is one change. What a recruit has to be armed with is part of the change in numbers."""
    count = sum(
        (min if option.least else max)(_exchanges(_picks(entry, option, old), _picks(entry, option, new)))
        for option in entry.options
    )
    (sold, bought), (taken_back, given_up) = (
        _exchanges(*(Counter(squash(k) for m in unit.models for k in getattr(m, key) * m.count) for unit in (old, new)))
        for key in ("wargear", "without")
    )
    return count + max(sold + given_up, bought + taken_back)


def _models(faction: Faction, unit: Choice, leaders: bool) -> Counter[str]:
    kinds = [faction.kind(member.model) for member in unit.models for _ in range(member.count)]
    return Counter(kind.name for kind in kinds if kind.leads == leaders)


def _transports(entry: Entry, unit: Choice) -> Counter[str]:
    return Counter(squash(part.unit) for part in unit.attached if entry.part(part.unit).bond is Bond.TRANSPORT)


def changes(faction: Faction, old: Choice, new: Choice) -> Iterator[Change]:
    entry, grown = faction.entry(old.unit), new.size - old.size
    led, troopers = ([_models(faction, unit, leaders) for unit in (old, new)] for leaders in (True, False))
    # A leader who joins or leaves is that change alone, and one who is promoted leaves the numbers as they were.
    joined = led[1].total() - led[0].total()
    yield from [Change.NUMBERS] * (abs(grown) - (min(abs(grown), abs(joined)) if grown * joined > 0 else 0))
    yield from [Change.EQUIPMENT] * (_equipment(entry, old, new) + min(_exchanges(*troopers)))
    yield from [Change.TRANSPORT] * max(_exchanges(_transports(entry, old), _transports(entry, new)))
    yield from [Change.LEADER] * max(_exchanges(*led))


def leadership(faction: Faction, unit: Choice) -> int:
    cards = [card_of(faction, faction.entry(unit.unit), member) for member in unit.models]
    if cards[0].armour:
        return _POOR_CREW if slug(faction.name) in _POORLY_LED else _CREW
    return max(of.profile[Stat.LD] for of in cards)


def settle_in(run: War, seat: int, old: Choice, new: Choice) -> None:
    """A unit with no experience has none to lose."""
    made, left = list(changes(run.faction(seat), old, new)), old.experience
    if not made or not left:
        return
    needs = leadership(run.faction(seat), new)
    run.heading(seat, f"{told(new, 'is')} changed")
    for change in made:
        if left and run.roll(f"{change}: {needs} or less", 2) > needs:
            lost = min(left, LOSS * (run.d3("Hundreds of experience lost") if change is Change.LEADER else 1))
            left -= lost
            run.note(f"It fails, and loses {lost} experience.", "bad")
    kept = left == old.experience
    outcome = f"{told(new, 'keeps')} all" if kept else f"{told(new, 'is')} left with"
    run.note(f"{outcome} {left:,} experience.", "good" if kept else "bad")
    rewrite(run.force(seat), new.card or 0, experience=left)
