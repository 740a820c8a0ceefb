"""The third edition's campaigns: roster cards and experience, over a ladder, a tree, a map or a narrative."""

from wargame.editions.base import Switch
from wargame.editions.campaign.course import Course, Match
from wargame.editions.campaign.display import Amendable, Atlas, Dossier
from wargame.editions.campaign.ledger import Charter, Ending
from wargame.editions.third import words
from wargame.editions.third.armies import Faction
from wargame.editions.third.campaign import cardfile
from wargame.editions.third.campaign.battles import AS_ENTERED, POINTS, army_size, usual_mission
from wargame.editions.third.campaign.cardfile import experience_in, name_of, units_in, without_numbers
from wargame.editions.third.campaign.experience import review_honours, set_experience
from wargame.editions.third.campaign.ladders import Ladder, smaller_alliance
from wargame.editions.third.campaign.maps import Conquest
from wargame.editions.third.campaign.pages import STEPS, File, War, World, plan_of
from wargame.editions.third.campaign.picking import Picker
from wargame.editions.third.campaign.stories import Story
from wargame.editions.third.campaign.ways import Way
from wargame.editions.third.edition import EDITION
from wargame.editions.third.lists import MOST_EXPERIENCE, Team
from wargame.editions.third.plans import Kind
from wargame.editions.third.recruitment import Inspector, unit_points
from wargame.editions.workshop import Cells

_WAYS: dict[Kind, type[Way]] = {Kind.LADDER: Ladder, Kind.TREE: Ladder, Kind.MAP: Conquest, Kind.NARRATIVE: Story}
_IN_BATTLE = (words.Switch.SPECIAL_CHARACTERS, words.Switch.VOLUNTARY_FALL_BACK, words.Switch.STRICT_RANGES)


def _way(run: War) -> Way:
    return _WAYS[plan_of(run).kind](run)


class ThirdCourse(Course[File, World]):
    force_type, world_type, steps = File, World, STEPS
    options = (
        Switch(
            POINTS,
            "Points",
            "The usual size of an army. As entered: that of the largest army that starts the campaign.",
            (AS_ENTERED, "500", "750", "1000", "1500", "2000"),
            AS_ENTERED,
        ),
        *(switch for switch in EDITION.switches if switch.id in _IN_BATTLE),
    )

    def objections(self, charter: Charter, team: Team, faction: Faction, seat: int) -> list[str]:
        """Each unit has to be legal. Together they need not be, since they are only the first cards of a file."""
        specials, inspector = charter.options.get(words.Switch.SPECIAL_CHARACTERS) == "on", Inspector(faction)
        alone = [team.model_copy(update={"units": (each,), "points": None, "detachments": 1}) for each in team.units]
        return [fault.text for each in alone for fault in inspector.breaches(each, {}, specials, whole=False)]

    def force(self, run: War, seat: int) -> File:
        team, plan = run.members[seat].team, plan_of(run)
        assert isinstance(team, Team)
        file = File(alliance=smaller_alliance(run))
        cardfile.put_on_file(run, seat, file, list(map(without_numbers, team.units)))
        file.army = [card.card or 0 for card in file.cards]
        if plan.battles:
            run.note(f"It fights for {plan.sides[file.alliance]}.")
        run.then(review_honours(seat))
        return file

    def matches(self, run: War) -> list[Match]:
        return _way(run).matches()

    def begin(self, run: War, match: Match) -> None:
        _way(run).begin(match)

    def verdict(self, run: War) -> Ending | None:
        return _way(run).verdict()

    def goal(self, run: War) -> str:
        return _way(run).goal()

    def rank(self, run: War, seat: int) -> tuple[int, ...]:
        return _way(run).rank(seat)

    def status(self, run: War, seat: int) -> str:
        return _way(run).status(seat)

    def atlas(self, run: War) -> Atlas | None:
        return _way(run).atlas()

    def measures(self, run: War, seat: int) -> dict[str, int]:
        cards = run.force(seat).cards
        honours = sum(len(unit.honours) for unit in units_in(cards))
        return _way(run).scores(seat) | {"Experience": experience_in(cards), "Honours": honours}

    def standing(self, run: War, seat: int) -> Cells:
        figures = self.measures(run, seat) | {"Cards": len(run.force(seat).cards)}
        return tuple((heading, f"{figure:,}") for heading, figure in figures.items())

    def dossiers(self, run: War, seat: int) -> list[Dossier]:
        return cardfile.dossiers(run.faction(seat), run.force(seat))

    def amendables(self, run: War, seat: int) -> list[Amendable]:
        return [
            Amendable(str(unit.card), name_of(unit), "Experience", unit.experience, 0, MOST_EXPERIENCE, 50)
            for unit in units_in(run.force(seat).cards)
        ]

    def amend(self, run: War, seat: int, key: str, value: int) -> None:
        set_experience(run, seat, cardfile.unit_numbered(run.force(seat), int(key)), value)
        run.then(review_honours(seat))

    def roster(self, run: War, seat: int) -> Team:
        """An army for the standard missions: of the campaign's size, and whatever experience has added to its cost."""
        faction, cards = run.faction(seat), run.force(seat).cards
        dearer = sum(unit_points(faction, unit) - unit_points(faction, unit.raw()) for unit in units_in(cards))
        picker = Picker(run, seat, usual_mission(run).chart(0), army_size(run) + dearer)
        army = list(map(without_numbers, picker.complete(cards)))
        return picker.army(army).model_copy(update={"name": run.name(seat)})


COURSE = ThirdCourse()
