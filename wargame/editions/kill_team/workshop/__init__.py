"""Building a kill team or a command roster."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any

from wargame.editions.base import Breach, Json, Place
from wargame.editions.kill_team import battle_forged, command_roster, display
from wargame.editions.kill_team.armies import Datasheet, Faction, Force, Member, ModelKind, Team, profile_row
from wargame.editions.kill_team.cards import Card, names_of
from wargame.editions.kill_team.words import Specialism
from wargame.editions.kill_team.workshop.options import options_of
from wargame.editions.kill_team.workshop.sheets import sheet_of, team_sheet
from wargame.editions.workshop import Group, Option, Row, Sheet, Workshop, changed, having, spliced, tallied
from wargame.schema import parse

_KINDS_OF_LIST = (
    ("team", "Kill team", "Every model plays."),
    (
        "roster",
        "Command roster",
        "Up to 20 models, at any cost and with any specialists. You pick the team once the mission is known.",
    ),
)


class _Unfinished(Team):
    models: tuple[Member, ...] = ()


class KillTeamWorkshop(Workshop[Team, Faction]):
    step = 5
    usual_limit = battle_forged.POINTS
    upgrades = 2

    def __init__(self, faction: Faction, installed: Faction | None, mission: Any, side: int = 0) -> None:
        super().__init__(faction, installed, mission, side)
        self._card = lru_cache(maxsize=2048)(partial(Card, faction))
        self._cards = lru_cache(maxsize=256)(self._cards_of)

    def _cards_of(self, members: tuple[Member, ...]) -> list[Card]:
        return list(map(self._card, members, names_of(self.faction, members)))

    def read(self, data: Json) -> Team:
        team = parse(_Unfinished, data)
        return parse(Force, {"faction": self.faction, "team": parse(Team, data)}).team if team.models else team

    def points(self, team: Team) -> int:
        return sum(of.points for of in self._cards(team.models))

    def budget(self, team: Team) -> int | None:
        return None if team.command_roster else self.limit(team)

    def faults(self, team: Team) -> list[Breach]:
        cards = self._cards(team.models)
        if team.command_roster:
            return command_roster.size_faults(cards) + battle_forged.model_faults(cards)
        return battle_forged.team_faults(cards, self.limit(team)) + battle_forged.model_faults(cards)

    def review(self, team: Team) -> list[Breach]:
        unfielded = team.command_roster and command_roster.team_faults_of(self._cards(team.models), self.limit(team))
        return (unfielded or []) + self.faults(team)

    def notes(self, team: Team) -> list[str]:
        dear = not team.command_roster and self.usual_limit < self.points(team) <= self.limit(team)
        return [f"Most missions are for {self.usual_limit} points, and take a dearer team only as open play."] * dear

    def with_a_team(self, team: Team, fill: Callable[[Team], Team]) -> Team:
        places = command_roster.best_team(self._cards(team.models), self.limit(team)) if team.models else ()
        picked = team.model_copy(update={"command_roster": False, "models": tuple(team.models[n] for n in places)})
        grown = fill(picked).models
        models = [
            *(dict(enumerate(team.models)) | dict(zip(places, grown, strict=False))).values(),
            *grown[len(places) :],
        ]
        return having(team, models[: max(battle_forged.MOST, len(team.models))])

    def _is_guest(self, kind: ModelKind, wargear: Sequence[str] = ()) -> bool:
        known = self.installed
        return known is None or kind.name not in known.kinds or any(item not in known.wargear for item in wargear)

    def rows(self, team: Team) -> list[Row]:
        rows = []
        for place, of in enumerate(self._cards(team.models)):
            level = f" {1 + len(of.member.abilities)}" * bool(of.member.abilities)
            specialism = of.member.specialism and f"{of.member.specialism}{level}"
            role = " · ".join(filter(None, (of.kind.name, of.member.mark and of.member.mark.title(), specialism)))
            kit = tallied(self.faction.wargear[item].name for item in of.wargear)
            look = display.figure(of), of.body(0)
            row = Row((place,), of.name, of.member.name or "", of.kind.name, role, kit, of.points, *look)
            rows.append(row._replace(guest=self._is_guest(of.kind, of.wargear)))
        return rows

    def _recruit(self, team: Team, sheet: Datasheet, kind: ModelKind, had: Counter[str]) -> Option:
        leads = Specialism.LEADER in (*sheet.specialisms, *kind.specialisms)
        leaderless = all(member.specialism is not Specialism.LEADER for member in team.models)
        member = Member(model=kind.name, specialism=Specialism.LEADER if leads and leaderless else None)
        profile = "  ".join(f"{key} {value}" for key, value in profile_row(kind.profile).items())
        text = f"{profile}\n{tallied(self.faction.wargear[item].name for item in sheet.issue(kind))}"
        guest = self._is_guest(kind)
        # Like models together make a team that looks chosen, and a command roster is there to offer variety.
        familiar = 1 / (1 + had[kind.name]) if team.command_roster else 1 + 2 * had[sheet.name + " sheet"]
        born_leader = 8 if Specialism.LEADER in kind.specialisms and leaderless else 1
        appeal = 0 if guest and self.installed else familiar * born_leader * max(1, kind.points) ** 0.5
        label, more = kind.name + " (guest)" * guest, having(team, (*team.models, member))
        return Option(kind.name, label, text, more=more, appeal=appeal, place=(len(team.models),))

    def recruits(self, team: Team) -> list[Group]:
        had = Counter(name for of in self._cards(team.models) for name in (of.kind.name, of.sheet.name + " sheet"))
        return [
            Group(sheet.name, [self._recruit(team, sheet, kind, had) for kind in sheet.models])
            for sheet in self.faction.datasheets
        ]

    def options(self, team: Team, place: Place) -> list[Group]:
        if place:
            return options_of(self._cards(team.models)[place[0]], partial(changed, team, team.models, place[0]))
        kinds = [
            Option(key, label, text, taken=1)
            if team.command_roster == bool(roster)
            else Option(key, label, text, more=team.model_copy(update={"command_roster": bool(roster)}))
            for roster, (key, label, text) in enumerate(_KINDS_OF_LIST)
        ]
        return [Group("Kind of list", kinds, free=True)]

    def sheet(self, team: Team, place: Place) -> Sheet:
        return sheet_of(self._cards(team.models)[place[0]]) if place else team_sheet(self.faction)

    def renamed(self, team: Team, place: Place, name: str | None) -> Team:
        return changed(team, team.models, place[0], name=name)

    def copied(self, team: Team, place: Place) -> tuple[Team, Place]:
        """A team has each specialism once, so there the copy has none."""
        member = team.models[place[0]]
        plain: Json = {} if team.command_roster else {"specialism": None, "abilities": ()}
        twin = member.model_copy(update={"name": None} | plain)
        return having(team, spliced(team.models, place[0], member, twin)), (place[0] + 1,)

    def removed(self, team: Team, place: Place) -> Team:
        return having(team, spliced(team.models, place[0]))


WORKSHOP = KillTeamWorkshop
