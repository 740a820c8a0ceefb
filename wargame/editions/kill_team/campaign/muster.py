"""What a player may field in one mission: a Battle-forged team, from the command roster and new models."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from wargame.editions.base import Breach
from wargame.editions.kill_team import battle_forged
from wargame.editions.kill_team.armies import Faction, Member
from wargame.editions.kill_team.campaign.records import Command, Picked, picked
from wargame.editions.kill_team.cards import Card
from wargame.names import plural

FIRST_ROSTER = 12


def number_of(of: Card) -> int | None:
    assert isinstance(of.member, Picked)
    return of.member.number


def raw(member: Member) -> Picked:
    """A new model of the same kind and kit."""
    return picked(member).model_copy(update={"name": None, "abilities": (), "advances": ()})


@dataclass
class Muster:
    faction: Faction
    force: Command
    founders: Sequence[Member]
    """The models that the player entered with."""
    limit: int
    first_mission: bool = False
    pathfinder: int | None = None
    scratch: bool = False
    """House ruling: where no team could be picked otherwise, new models may join without limit."""

    @cached_property
    def cards(self) -> dict[int, Card]:
        """Of those who are fit, by their numbers."""
        faction, force = self.faction, self.force
        fit = {number: each for number, each in force.serving.items() if each.fit}
        return {n: Card(faction, picked(force.fielded(faction, each), n), each.name) for n, each in fit.items()}

    @cached_property
    def patterns(self) -> list[Picked]:
        """More like the founders may always be enlisted, whatever wargear they came with."""
        return list(dict.fromkeys(map(raw, self.founders)))

    def is_new_recruit(self, of: Card, disbanded: Collection[str]) -> bool:
        joins = of.fire_team in self.force.fire_teams and of.fire_team not in disbanded
        return joins and number_of(of) is None and not self.first_mission

    def model_faults(self, of: Card) -> Sequence[Breach]:
        member, number = of.member, number_of(of)
        if number is None:
            if member.abilities or member.advances:
                return [Breach(f"{of.name} is new, and starts at Level 1.", "level")]
            return () if raw(member) in self.patterns else battle_forged.own_faults(of)
        if number not in self.cards:
            away = number in self.force.serving
            return [Breach(f"{of.name} is {'convalescing' if away else 'not on the command roster'}.", "absent")]
        listed = self.cards[number].member
        if member is not listed and member.model_copy(update={"name": listed.name}) != listed:
            return [Breach(f"{of.name} has a datacard, on which only the name can change.", "datacard")]
        return ()

    def _roster_faults(self, cards: Sequence[Card], disbanded: Collection[str]) -> Iterator[Breach]:
        numbers = [number for of in cards if (number := number_of(of)) is not None]
        if twice := len(numbers) - len(set(numbers)):
            yield Breach("A model is in the team twice.", "twice", twice)
        for name in disbanded:
            if name not in self.force.fire_teams or self.first_mission:
                yield Breach(f'No fire team "{name}" can be disbanded.', "disbanded")
        for of in cards:
            if of.fire_team in disbanded and number_of(of) is not None:
                yield Breach(f"{of.name} belongs to a fire team that is being disbanded.", "disbanded")
        if self.scratch:
            return
        if self.pathfinder is not None and self.pathfinder not in numbers:
            yield Breach(f"{self.cards[self.pathfinder].name} shifted the mission's roll, and must go.", "pathfinder")
        over = len(self.force.serving) + len(cards) - len(numbers) - FIRST_ROSTER
        if self.first_mission and over > 0:
            yield Breach(
                f"Until its first mission is over, a roster holds up to {FIRST_ROSTER} models.", "roster", over
            )
        yield from self._recruit_faults(cards, disbanded)

    def _recruit_faults(self, cards: Sequence[Card], disbanded: Collection[str]) -> Iterator[Breach]:
        for name, new in Counter(of.fire_team for of in cards if self.is_new_recruit(of, disbanded)).items():
            old = sum(of.fire_team == name for of in cards) - new
            if self.force.guerrilla:
                yield Breach(f"Guerrillas cannot add to the {name} fire team, only disband it.", "recruits", new)
            elif new > old:
                text = f"Each new member of the {name} fire team needs an old one beside it"
                yield Breach(f"{text}: it has {plural(new, 'new member')} and {old} old.", "recruits", new - old)

    def team_faults(self, cards: Sequence[Card], disbanded: Collection[str] = ()) -> list[Breach]:
        """What is wrong with these models together."""
        return [*battle_forged.team_faults(cards, self.limit), *self._roster_faults(cards, disbanded)]
