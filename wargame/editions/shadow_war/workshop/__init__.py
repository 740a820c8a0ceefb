"""Recruiting a Shadow War kill team."""

from functools import lru_cache, partial
from typing import Any

from wargame.editions.base import Breach, Json, Place
from wargame.editions.shadow_war import display, recruitment
from wargame.editions.shadow_war.armies import Faction, Force, Kind, Member, Team
from wargame.editions.shadow_war.cards import Card
from wargame.editions.shadow_war.words import Role
from wargame.editions.shadow_war.workshop.options import Outfitter, offers_for
from wargame.editions.shadow_war.workshop.sheets import kit_of, sheet_of
from wargame.editions.workshop import Group, Option, Row, Sheet, Workshop, changed, having, spliced
from wargame.names import numbered, squash
from wargame.schema import parse

_RECRUITED = {
    Role.LEADER: ("Leader", 1.0),
    Role.TROOPER: ("Troopers", 3.0),
    Role.SPECIALIST: ("Specialists", 4.0),
    Role.NEW_RECRUIT: ("New recruits", 1.0),
    Role.DRONE: ("Drones", 0.4),
    Role.PLATFORM: ("Weapon platform", 2.0),
}
"""Each role's heading and appeal. Special operatives are hired as a battle starts."""


class _Unfinished(Team):
    models: tuple[Member, ...] = ()


class ShadowWarWorkshop(Workshop[Team, Faction]):
    step = 50
    usual_limit = recruitment.POINTS
    upgrades = 1

    def __init__(self, faction: Faction, installed: Faction | None, mission: Any, side: int = 0) -> None:
        super().__init__(faction, installed, mission, side)
        self._card = lru_cache(maxsize=2048)(partial(Card, faction))

    def _cards(self, team: Team) -> list[Card]:
        names = [member.name or self.faction.kind(member.model).name for member in team.models]
        return list(map(self._card, team.models, numbered(names)))

    def read(self, data: Json) -> Team:
        team = parse(_Unfinished, data)
        return parse(Force, {"faction": self.faction, "team": parse(Team, data)}).team if team.models else team

    def blank(self, name: str, faction: str) -> Team:
        return self.read({"name": name, "faction": faction, "sub_faction": next(iter(self.faction.sub_factions), None)})

    def points(self, team: Team) -> int:
        return sum(map(recruitment.points, self._cards(team)))

    def faults(self, team: Team) -> list[Breach]:
        return recruitment.inspect(self._cards(team), team, self.faction, self.limit(team))

    def notes(self, team: Team) -> list[str]:
        dear = self.usual_limit < self.points(team) <= self.limit(team)
        return [f"A new team has {self.usual_limit:,} points, and a dearer one plays only as open play."] * dear

    def _is_guest(self, of: Card) -> bool:
        known, carried = self.installed, [key for item in of.bought for key in (item.id, *item.fittings)]
        return known is None or of.kind.name not in known.kinds or any(key not in known.wargear for key in carried)

    def rows(self, team: Team) -> list[Row]:
        rows = []
        for place, of in enumerate(self._cards(team)):
            role = " · ".join((of.kind.name, of.role.capitalize(), *of.gains))
            cost, look = recruitment.points(of), (display.standing(of), of.body(0))
            row = Row((place,), of.name, of.member.name or "", of.kind.name, role, kit_of(of), cost, *look)
            rows.append(row._replace(guest=self._is_guest(of)))
        return rows

    def _recruit(self, team: Team, kind: Kind) -> Option:
        """It comes with the cheapest of whatever it must take one of."""
        choices = [offers_for(self.faction, kind, names, team.sub_faction or "") for names in kind.one_of]
        needed = tuple(min(offers, key=lambda offer: offer.points).item for offers in choices if offers)
        member = Member(model=kind.name, wargear=needed)
        of = self._card(member, kind.name)
        text = "  ".join(f"{key} {value}" for key, value in kind.profile.row().items()) + f"\n{kit_of(of)}"
        guest, more = self._is_guest(of), having(team, (*team.models, member))
        appeal = 0 if guest and self.installed else _RECRUITED[kind.role][1]
        return Option(
            kind.name, kind.name + " (guest)" * guest, text, 0, more, None, False, appeal, (len(team.models),)
        )

    def recruits(self, team: Team) -> list[Group]:
        groups = [
            Group(title, [self._recruit(team, kind) for kind in self.faction.fighters if kind.role is role])
            for role, (title, _) in _RECRUITED.items()
        ]
        return [group for group in groups if group.options]

    def options(self, team: Team, place: Place) -> list[Group]:
        if place:
            change = partial(changed, team, team.models, place[0])
            return Outfitter(self._cards(team)[place[0]], team.sub_faction or "", change).groups()
        options = []
        for name, access in self.faction.sub_factions.items():
            text = "\n".join(f"{role.capitalize()}: {', '.join(tables)}" for role, tables in access)
            option = Option(f"sub-faction:{name}", name, f"The skills that its fighters may learn.\n{text}")
            if squash(name) == squash(team.sub_faction or ""):
                options.append(option._replace(taken=1))
            else:
                options.append(option._replace(more=team.model_copy(update={"sub_faction": name})))
        return [Group("Sub-faction", options, free=True)] * bool(options)

    def sheet(self, team: Team, place: Place) -> Sheet:
        return sheet_of(self._cards(team)[place[0]]) if place else Sheet()

    def renamed(self, team: Team, place: Place, name: str | None) -> Team:
        return changed(team, team.models, place[0], name=name)

    def copied(self, team: Team, place: Place) -> tuple[Team, Place]:
        member = team.models[place[0]]
        twin = member.model_copy(update={"name": None, "number": None})
        return having(team, spliced(team.models, place[0], member, twin)), (place[0] + 1,)

    def removed(self, team: Team, place: Place) -> Team:
        return having(team, spliced(team.models, place[0]))


WORKSHOP = ShadowWarWorkshop
