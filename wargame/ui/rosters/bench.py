"""A draft as the builder shows it: what is selected, and every offer with its price and its refusal."""

from functools import cached_property
from typing import Any, NamedTuple

from wargame.editions.base import Breach, Place
from wargame.editions.workshop import Group, Option, Row, Sheet
from wargame.files.drafts import Draft


class Offer(NamedTuple):
    """An option whose `more` and `less` are None unless the rules allow them."""

    option: Option
    price: int | None
    why_not_more: str
    why_not_less: str


Shelf = list[tuple[str, list[Offer]]]


class Bench:
    """It stands for one state of the draft, so each answer is worked out once."""

    def __init__(self, draft: Draft, place: Place = ()) -> None:
        self.shop, self.team = draft.shop, draft.team
        self.rows: list[Row] = self.shop.rows(self.team)
        everything = {each.place: each for row in self.rows for each in (row, *row.inner)}
        while place and place not in everything:
            place = place[:-1]
        self.place, self.selected = place, everything.get(place)
        self.points, self.limit = self.shop.points(self.team), self.shop.limit(self.team)
        self.budget: int | None = self.shop.budget(self.team)
        self.colours: tuple[str, str, str] = self.team.colours or self.shop.faction.colours
        self._before = self.shop.faults(self.team)

    @cached_property
    def faults(self) -> list[Breach]:
        return list({fault.text: fault for fault in self.shop.review(self.team)}.values())

    @cached_property
    def notes(self) -> list[str]:
        return self.shop.notes(self.team)

    @cached_property
    def summary(self) -> str:
        return self.shop.summary(self.team)

    def _weighed(self, option: Option, free: bool) -> Offer:
        shop, changes = self.shop, (option.more, option.less)
        more, less = ("" if team is None or free else shop.refusal(self._before, team) for team in changes)
        gain, saving = (None if team is None else shop.points(team) - self.points for team in changes)
        price = -saving if saving is not None and (gain is None or more) else gain
        return Offer(
            option._replace(more=None if more else option.more, less=None if less else option.less), price, more, less
        )

    def _shelf(self, groups: list[Group]) -> Shelf:
        return [(title, [self._weighed(each, free) for each in options]) for title, options, free in groups if options]

    def refusal(self, team: Any) -> str:
        return self.shop.refusal(self._before, team)

    @cached_property
    def recruits(self) -> Shelf:
        return self._shelf(self.shop.recruits(self.team))

    @cached_property
    def options(self) -> Shelf:
        return self._shelf(self.shop.options(self.team, self.place))

    @cached_property
    def sheet(self) -> Sheet:
        return self.shop.sheet(self.team, self.place)

    @cached_property
    def on_parade(self) -> list[Row]:
        """One of each figure in the list, or else of those who could begin it."""
        firsts = [offer.option.more for _, offers in self.recruits for offer in offers if offer.option.more]
        rows = self.shop.every_row(self.team) or [self.shop.rows(team)[0] for team in firsts[:4]]
        return list({row.figure: row for row in rows}.values())

    @cached_property
    def copy(self) -> tuple[Any, Place, str]:
        """The team with the selected row twice, the place of the twin, and why that is not allowed."""
        team, place = self.shop.copied(self.team, self.place)
        return team, place, self.refusal(team)

    @cached_property
    def why_not_remove(self) -> str:
        return self.refusal(self.after_removal()[0])

    def after_removal(self) -> tuple[Any, Place]:
        """The team without the selected row, and what to select then."""
        team = self.shop.removed(self.team, self.place)
        places = [row.place for row in self.rows]
        if self.place not in places:
            return team, self.place[:-1]
        left = [row.place for row in self.shop.rows(team)]
        return team, left[min(places.index(self.place), len(left) - 1)] if left else ()
