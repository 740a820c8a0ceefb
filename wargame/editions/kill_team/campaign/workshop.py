"""The builder, as it serves for picking a kill team from a campaign's command roster."""

from collections.abc import Iterable

from wargame.editions.base import Breach, Json, Place
from wargame.editions.kill_team.armies import Force, Team
from wargame.editions.kill_team.campaign.display import record_line
from wargame.editions.kill_team.campaign.muster import FIRST_ROSTER, Muster, number_of, raw
from wargame.editions.kill_team.campaign.records import Lineup, Picked, picked
from wargame.editions.kill_team.missions import Mission
from wargame.editions.kill_team.workshop import KillTeamWorkshop
from wargame.editions.workshop import Group, Option, Row, having, spliced
from wargame.names import plural
from wargame.schema import parse


def _lineup(team: Team) -> Lineup:
    assert isinstance(team, Lineup)
    return team


class MusterWorkshop(KillTeamWorkshop):
    """Its rows are the kill team. A model that is removed stays on the command roster."""

    def __init__(self, muster: Muster, mission: Mission, side: int) -> None:
        super().__init__(muster.faction, muster.faction, mission, side)
        self.muster = muster

    def read(self, data: Json) -> Lineup:
        team = parse(Lineup, data)
        parse(Force, {"faction": self.faction, "team": team})
        return team

    def limit(self, team: Team) -> int:
        return self.muster.limit

    def budget(self, team: Team) -> int:
        return self.muster.limit

    def faults(self, team: Team) -> list[Breach]:
        cards = self._cards(team.models)
        own = [each._replace(place=(n,)) for n, of in enumerate(cards) for each in self.muster.model_faults(of)]
        shared = self.muster.team_faults(cards, _lineup(team).disbanded)
        # A new specialist is enlisted without its specialism, and is in a fire team until it is given one.
        return own + [each._replace(passing=each.passing or each.rule == "recruits") for each in shared]

    def review(self, team: Team) -> list[Breach]:
        return self.faults(team)

    def summary(self, team: Team) -> str:
        return f"{plural(len(team.models), 'model')}, {self.points(team)} of {self.muster.limit} points"

    def notes(self, team: Team) -> list[str]:
        muster, notes = self.muster, []
        if resting := [each.name for each in muster.force.serving.values() if each.convalescing]:
            notes.append(f"Convalescing: {', '.join(resting)}.")
        if muster.scratch:
            notes.append("The roster cannot field a team, so new models may join without the usual limits.")
        elif muster.first_mission and (room := FIRST_ROSTER - len(muster.force.serving)):
            notes.append(f"The roster has room for {plural(room, 'more model')} before its first mission.")
        return notes + [f"The {name} fire team will be disbanded." for name in _lineup(team).disbanded]

    def rows(self, team: Team) -> list[Row]:
        rows = []
        for row, of in zip(super().rows(team), self._cards(team.models), strict=True):
            recruit = self.muster.is_new_recruit(of, _lineup(team).disbanded)
            tag = "New Recruit" if recruit else "new" if number_of(of) is None else ""
            level = f"Level {1 + len(of.member.advances)}" * bool(of.member.advances)
            rows.append(row._replace(role=" · ".join(filter(None, (row.role, level, tag)))))
        return rows

    def _joining(self, team: Team, key: str, label: str, text: str, member: Picked) -> Option:
        return Option(key, label, text, more=having(team, (*team.models, member)), place=(len(team.models),))

    def _reserves(self, team: Lineup) -> Iterable[Option]:
        muster, taken = self.muster, {each.number for each in team.models}
        for number, of in muster.cards.items():
            if number not in taken and of.fire_team not in team.disbanded:
                (row,) = super().rows(having(team, [of.member]))
                text = f"{row.kit}\n{record_line(muster.force, self.faction, muster.force.roster[number])}"
                label = f"{of.name}, {of.member.specialism or of.kind.name}"
                yield self._joining(team, f"roster:{number}", label, text, picked(of.member, number))

    def recruits(self, team: Team) -> list[Group]:
        groups = [Group("From the command roster", list(self._reserves(_lineup(team))))]
        for title, options, _ in super().recruits(team):
            new = [self._joining(team, *each[:3], picked(each.more.models[-1])) for each in options]
            groups.append(Group(f"New: {title}", new))
        return [group for group in groups if group.options]

    def _disbanding(self, team: Lineup, name: str) -> Option:
        force = self.muster.force
        members, experience = force.members_of(self.faction, name), force.fire_teams[name].experience
        text = (
            f"Its {plural(len(members), 'model')} and {experience} experience leave the roster for good. "
            "A new fire team of any size may take its place."
        )
        option = Option(f"disband:{name}", f"Disband: {name}", text)
        if name in team.disbanded:
            others = tuple(each for each in team.disbanded if each != name)
            return option._replace(taken=1, less=team.model_copy(update={"disbanded": others}))
        kept = tuple(each for each in team.models if each.number not in members)
        return option._replace(more=team.model_copy(update={"disbanded": (*team.disbanded, name), "models": kept}))

    def options(self, team: Team, place: Place) -> list[Group]:
        of, groups = self._cards(team.models)[place[0]] if place else None, []
        if of and number_of(of) is None:
            groups = [group for group in super().options(team, place) if not group.title.startswith("Level")]
        names = [name for name in self.muster.force.fire_teams if of is None or name == of.fire_team]
        if names and not self.muster.first_mission:
            groups.append(Group("Fire teams", [self._disbanding(_lineup(team), name) for name in names], free=True))
        return groups

    def copied(self, team: Team, place: Place) -> tuple[Team, Place]:
        member = team.models[place[0]]
        twin = raw(member).model_copy(update={"specialism": None})
        return having(team, spliced(team.models, place[0], member, twin)), (place[0] + 1,)
