"""`wargame odds`."""

from wargame.cli.output import print_json, print_table
from wargame.editions.base import Faction, OddsReport
from wargame.errors import DataError
from wargame.files.library import Library


def model_named(shelves: Library, text: str) -> tuple[Faction, str]:
    faction, slash, model = text.partition("/")
    if not slash:
        raise DataError(f'"{text}" names no faction. Give it as faction/model, such as "orks/Ork Boy".')
    return shelves.factions[shelves.factions.id_of(faction)], model


def print_odds(report: OddsReport, as_json: bool) -> None:
    if as_json:
        print_json({"steps": [line._asdict() for line in report.lines], "removed": report.removed})
        return
    print(report.title)
    print_table(("Step", "Needs", "Why"), ((line.name, line.needs, ", ".join(line.reasons)) for line in report.lines))
    outcomes = ", ".join(f"{chance.probability:.1%} {chance.label}" for chance in report.first_target)
    if len(report.removed) == 2:
        print(f"Target: {outcomes}")
    else:
        print(f"First target: {outcomes}")
        print_table(("Removed", "Chance"), ((count, f"{chance:.1%}") for count, chance in enumerate(report.removed)))
