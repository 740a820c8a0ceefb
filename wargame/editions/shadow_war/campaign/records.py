"""What a Shadow War campaign keeps: each kill team's roster, and the mission in hand."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from wargame.editions.campaign.course import Chapters
from wargame.editions.campaign.ledger import Count, Outcome, Page
from wargame.editions.campaign.run import Run
from wargame.editions.shadow_war.armies import Member
from wargame.editions.shadow_war.missions import Mission
from wargame.editions.shadow_war.subplots import Subplot
from wargame.limits import MOST_IN_A_TEAM
from wargame.schema import Name, Schema

STEPS = Chapters()
MARKS = 3
"""The Mission Completed marks that make a trooper."""
Injury = Literal["Captured", "Head Wound", "Painful Recovery", "Full Recovery", "What Doesn't Kill You"]
Fate = Literal["Dead", "Lost in captivity", "Disbanded"]


class Enemy(Schema):
    seat: Count
    number: Count


class Fighter(Page):
    """A weapon platform has a line on the roster too."""

    member: Member
    """It always has a number, and a name that no living comrade shares."""
    marks: Annotated[int, Field(ge=0, le=MARKS)] = 0
    resting: bool = False
    """It misses its team's next mission."""
    captor: Count | None = None
    hated: list[Enemy] = Field(default_factory=list)
    injuries: list[Injury] = Field(default_factory=list)
    missions: Count = 0
    kills: Count = 0
    fate: Fate | None = None

    @property
    def number(self) -> int:
        assert self.member.number
        return self.member.number

    @property
    def name(self) -> str:
        assert self.member.name
        return self.member.name

    def change(self, **keys: object) -> None:
        self.member = self.member.model_copy(update=keys)


class KillTeam(Page):
    sub_faction: Name | None = None
    fighters: Annotated[list[Fighter], Field(max_length=2 * MOST_IN_A_TEAM)] = Field(default_factory=list)
    fallen: list[Fighter] = Field(default_factory=list)
    caches: Count = 0
    bonus: Count = 0
    """Points that wait for its next Recruit or Rearm action."""

    def fighter(self, number: int) -> Fighter | None:
        """If it is still on the roster."""
        return next((each for each in self.fighters if each.number == number), None)


class Party(Page):
    """One side of the mission in hand. Fighters go by their numbers."""

    seat: Count
    hired: list[Name] = Field(default_factory=list)
    mustered: list[Count] = Field(default_factory=list)
    captives: list[Count] = Field(default_factory=list)
    """Those that it has come to rescue."""
    subplot: Subplot = Subplot.QUIET
    final: bool = False
    """A win takes the campaign."""
    out: list[Count] = Field(default_factory=list)
    """Once those that were down have been rolled for."""
    hired_out: list[Count] = Field(default_factory=list)
    """The same, by their places among the hired."""


class Sprawl(Page):
    parties: Annotated[list[Party], Field(max_length=2)] = Field(default_factory=list)
    """Where the mission has an attacker, that is the first."""
    mission: Mission | None = None
    outcome: Outcome | None = None
    next_rescue: tuple[Count, Count] | None = None
    """The second of two Rescues that are played in a row: the rescuer and the captor."""
    victor: Count | None = None


War: TypeAlias = Run[KillTeam, Sprawl]
