"""The figures that a referee may correct, and what follows from a correction."""

from collections.abc import Iterator

from wargame.editions.campaign.display import Amendable
from wargame.editions.kill_team.campaign.experience import rise_in_level
from wargame.editions.kill_team.campaign.records import LEVELS, MOST_RESOURCE, Campaign, level_at
from wargame.editions.kill_team.words import Resource


def amendables(run: Campaign, seat: int) -> Iterator[Amendable]:
    force = run.force(seat)
    for each in Resource:
        yield Amendable(f"resource:{each}", "", each.value, force.resources[each], 0, MOST_RESOURCE)
    for name, fire_team in force.fire_teams.items():
        yield Amendable(f"fire team:{name}", f"{name} fire team", "Experience", fire_team.experience, 0, LEVELS[-1])
    for number, operative in force.serving.items():
        if operative.member.specialism:
            yield Amendable(f"experience:{number}", operative.name, "Experience", operative.experience, 0, LEVELS[-1])
        yield Amendable(f"convalescing:{number}", operative.name, "Missions to miss", int(operative.convalescing), 0, 1)


def amend(run: Campaign, seat: int, key: str, value: int) -> None:
    """Experience that is taken away takes the latest levels with it."""
    force, (figure, _, whose) = run.force(seat), key.partition(":")
    if figure == "resource":
        force.resources[Resource(whose)] = value
        if not force.guerrilla:
            # Sudden death is declared afresh if it is still called for.
            run.world.sudden_death, run.world.knocked_out, run.world.through = False, (), ()
    elif figure == "convalescing":
        force.roster[int(whose)].convalescing = bool(value)
    elif figure == "fire team":
        fire_team = force.fire_teams[whose]
        fire_team.experience, fire_team.advances = value, fire_team.advances[: level_at(value) - 1]
    else:
        operative = force.roster[int(whose)]
        kept = operative.member.abilities[: level_at(value) - 1]
        operative.experience, operative.member = value, operative.member.model_copy(update={"abilities": kept})
    run.then(rise_in_level(seat))
