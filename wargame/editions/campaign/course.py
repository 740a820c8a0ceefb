"""What a campaign needs from an edition."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import combinations
from typing import Any, Generic, NamedTuple

from wargame.editions.base import Switch, Team
from wargame.editions.campaign.display import Amendable, Atlas, Dossier
from wargame.editions.campaign.ledger import Charter, Ending, F, W
from wargame.editions.campaign.questions import Question
from wargame.editions.campaign.run import Run
from wargame.editions.workshop import Cells
from wargame.engine.steps import Steps


class Match(NamedTuple):
    """Something that may happen next: mostly a battle between these seats."""

    seats: tuple[int, ...]
    label: str
    text: str = ""


class Chapters(Steps[Question]):
    """An edition's steps of a campaign."""


class Course(ABC, Generic[F, W]):
    """One edition's campaign rules. It keeps nothing: all that changes is in the ledger."""

    force_type: type[F]
    world_type: type[W]
    steps: Chapters
    options: tuple[Switch, ...]
    """What the players agree on. One with the id of an edition's switch holds in every battle."""
    most_seats = 8

    def objections(self, charter: Charter, team: Any, faction: Any, seat: int) -> list[str]:
        """Why a player may not enter with this team, as the one with this number."""
        return []

    def world(self, charter: Charter) -> W:
        return self.world_type()

    @abstractmethod
    def force(self, run: Run[F, W], seat: int) -> F:
        """A newcomer's, from `run.members[seat].team`. It may roll, write and schedule steps, but not ask."""

    def dropped(self, run: Run[F, W], seat: int) -> None:
        """The seat has just left, and may come back."""

    def matches(self, run: Run[F, W]) -> list[Match]:
        """What may be next, with what is fairest first. Asked only while two or more seats are active."""
        return [Match(pair, " against ".join(map(run.name, pair))) for pair in fair_groups(run, run.active)]

    @abstractmethod
    def begin(self, run: Run[F, W], match: Match) -> None:
        """Schedules the steps up to the next lull."""

    @abstractmethod
    def verdict(self, run: Run[F, W]) -> Ending | None:
        """Asked at each lull, after a referee's edit and a player's leaving too."""

    @abstractmethod
    def goal(self, run: Run[F, W]) -> str:
        """How this campaign is won, in a sentence or two."""

    @abstractmethod
    def rank(self, run: Run[F, W], seat: int) -> tuple[int, ...]:
        """The higher, the better placed."""

    @abstractmethod
    def standing(self, run: Run[F, W], seat: int) -> Cells:
        """Up to five columns of the standings, beside the battles won and lost."""

    def status(self, run: Run[F, W], seat: int) -> str:
        """A word or two, such as "Guerrillas"."""
        return ""

    @abstractmethod
    def measures(self, run: Run[F, W], seat: int) -> dict[str, int]:
        """The figures that are charted over time, by their names."""

    @abstractmethod
    def dossiers(self, run: Run[F, W], seat: int) -> list[Dossier]:
        """The fallen come last."""

    @abstractmethod
    def amendables(self, run: Run[F, W], seat: int) -> list[Amendable]: ...

    @abstractmethod
    def amend(self, run: Run[F, W], seat: int, key: str, value: int) -> None:
        """Sets a figure. What follows from it, such as a level gained, is scheduled as steps."""

    @abstractmethod
    def roster(self, run: Run[F, W], seat: int) -> Team:
        """The force as a roster, with what it has gained, for single battles and the next campaign."""

    def atlas(self, run: Run[F, W]) -> Atlas | None:
        return None


def fair_groups(run: Run[Any, Any], seats: Sequence[int], size: int = 2) -> list[tuple[int, ...]]:
    """First those who have fought least of late, and met longest ago. A latecomer catches up by one round at most."""
    battles = run.ledger.battles
    lately = battles[-max(1, len(seats) * (len(seats) - 1) // 2) :]
    last = {seat: number for number, battle in enumerate(battles) for seat in battle.seats}

    def priority(group: tuple[int, ...]) -> tuple[int, ...]:
        met = max((number for number, battle in enumerate(battles) if set(group) <= set(battle.seats)), default=-1)
        busy = sum(seat in battle.seats for seat in group for battle in lately)
        return busy, met, *sorted(last.get(seat, -1) for seat in group)

    return sorted(combinations(seats, size), key=priority)
