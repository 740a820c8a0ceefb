"""What the four kinds of campaign have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from wargame.editions.campaign.course import Match
from wargame.editions.campaign.display import Atlas
from wargame.editions.campaign.ledger import Ending
from wargame.editions.third.campaign.battles import mission_named, points_at
from wargame.editions.third.campaign.cardfile import experience_in
from wargame.editions.third.campaign.pages import War, plan_of
from wargame.editions.third.plans import Ground
from wargame.engine.display import Blurb


class Way(ABC):
    """One kind of campaign, as it stands just now."""

    def __init__(self, run: War) -> None:
        self.run, self.world, self.plan = run, run.world, plan_of(run)

    @abstractmethod
    def matches(self) -> list[Match]: ...

    @abstractmethod
    def begin(self, match: Match) -> None: ...

    @abstractmethod
    def goal(self) -> str: ...

    def verdict(self) -> Ending | None:
        return self.world.ending

    def scores(self, seat: int) -> dict[str, int]:
        """What counts before battles won and experience."""
        return {}

    def rank(self, seat: int) -> tuple[int, ...]:
        return *self.scores(seat).values(), self.run.wins(seat), experience_in(self.run.force(seat).cards)

    def best(self, seats: Iterable[int]) -> int:
        """Of those who are level in everything, the one who entered first."""
        return max(seats, key=self.rank)

    def status(self, seat: int) -> str:
        return ""

    def atlas(self) -> Atlas | None:
        return None

    def about(self, ground: Ground) -> Blurb:
        mission = mission_named(self.run, ground.mission)
        return Blurb(
            f"{mission.name if mission else ground.mission}, {points_at(self.run, ground):,} points", ground.text
        )
