"""What a Kill Team campaign keeps: each player's command roster and resources, and the mission in hand."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from wargame.editions.campaign.course import Chapters
from wargame.editions.campaign.ledger import Count, Outcome, Page
from wargame.editions.campaign.run import Run
from wargame.editions.kill_team.armies import Faction, Member, Team
from wargame.editions.kill_team.cards import Card
from wargame.editions.kill_team.missions import Mission
from wargame.editions.kill_team.words import Resource
from wargame.schema import Id, Name

LEVELS = (0, 3, 7, 12)
"""The experience at which each level comes."""
MOST_RESOURCE = 99
Experience = Annotated[int, Field(ge=0, le=LEVELS[-1])]
STEPS = Chapters()


def level_at(experience: int) -> int:
    return sum(experience >= needed for needed in LEVELS)


class Operative(Page):
    """A datacard. Its number is its place on the roster, which it keeps when it is gone."""

    member: Member
    experience: Experience = 0
    """A specialist's. The others share their fire team's."""
    convalescing: bool = False
    new_recruit: bool = False
    gone: Literal["", "Dead", "Disbanded"] = ""
    battles: Count = 0
    kills: Count = 0

    @property
    def name(self) -> str:
        return self.member.name or self.member.model

    @property
    def fit(self) -> bool:
        return not self.gone and not self.convalescing


class FireTeam(Page):
    experience: Experience = 0
    advances: Annotated[tuple[Id, ...], Field(max_length=3)] = ()


class Command(Page):
    """One player's side of the war."""

    resources: dict[Resource, Annotated[int, Field(ge=0, le=MOST_RESOURCE)]]
    """A guerrilla faction's stay as they were when it fell, so that a referee can put it back."""
    roster: list[Operative] = Field(default_factory=list)
    fire_teams: dict[Name, FireTeam] = Field(default_factory=dict)
    """By datasheet. Each has a member."""
    team: tuple[Count, ...] = ()
    """The operatives of the latest kill team."""
    missed: Count = 0
    """The battles that the others had each fought when this player joined."""

    @property
    def guerrilla(self) -> bool:
        return min(self.resources[each] for each in Resource) == 0

    def holds(self, resource: Resource) -> int:
        return 0 if self.guerrilla else self.resources[resource]

    @property
    def total(self) -> int:
        return sum(map(self.holds, Resource))

    @property
    def serving(self) -> dict[int, Operative]:
        return {number: each for number, each in enumerate(self.roster) if not each.gone}

    def members_of(self, faction: Faction, fire_team: str) -> dict[int, Operative]:
        return {number: each for number, each in self.serving.items() if each.member.fire_team(faction) == fire_team}

    def fielded(self, faction: Faction, operative: Operative) -> Member:
        """With its fire team's advances, if it may use them."""
        fire_team = self.fire_teams.get(operative.member.fire_team(faction) or "")
        if fire_team is None or operative.new_recruit or operative.gone:
            return operative.member
        return operative.member.model_copy(update={"advances": fire_team.advances})

    def card(self, faction: Faction, operative: Operative) -> Card:
        return Card(faction, self.fielded(faction, operative), operative.name)


class Picked(Member):
    number: Count | None = None
    """On the command roster. A new model has none yet."""

    @property
    def member(self) -> Member:
        return Member.model_construct(**{key: getattr(self, key) for key in Member.model_fields})


def picked(member: Member, number: int | None = None) -> Picked:
    return Picked.model_construct(**dict(member)).model_copy(update={"number": number})


class Lineup(Team):
    """A kill team as it is picked, with the changes to the roster that go with it."""

    models: Annotated[tuple[Picked, ...], Field(max_length=40)] = ()
    disbanded: tuple[Name, ...] = ()


class Operation(Page):
    """The mission that is being prepared, fought or accounted for."""

    seats: tuple[Count, ...] = ()
    """That of each side."""
    mission: Mission | None = None
    pathfinder: tuple[Count, Count] | None = None
    """The seat and the operative that shifted the roll for the mission."""
    lineups: tuple[Lineup, ...] = ()
    """They stay off the rosters until all are revealed."""
    outcome: Outcome | None = None
    settled: bool = False
    """Its result has decided the campaign."""


class War(Page):
    operation: Operation = Field(default_factory=Operation)
    sudden_death: bool = False
    knocked_out: tuple[Count, ...] = ()
    """The seats that can no longer win it."""
    through: tuple[Count, ...] = ()
    """Those that have won a battle of it."""


Campaign: TypeAlias = Run[Command, War]
