"""`wargame import`."""

import sys
from pathlib import Path

from wargame.cli.output import print_json, print_table
from wargame.files.foreign import Imported, import_file
from wargame.names import plural


def _print_report(imported: Imported) -> None:
    record = imported.record
    print(f"{imported.team.name}: {imported.faction.name}, {imported.edition.name}")
    print(f"{plural(imported.models, 'model')}, {imported.points} points ({record.points} in the file)\n")
    rows = [
        (each.name + " (guest)" * each.guest, points, f"{each.file_points:g}", each.detail)
        for each, points in imported.arrivals
    ]
    print_table(("Name", "Points", "In the file", "With"), rows)
    for title, lines in (
        ("Guests, which our list for this army lacks", record.guests),
        ("Not automated", record.not_automated),
        ("Notes", record.notes),
        ("Not legal, so it needs open play (--open-play)", imported.problems),
    ):
        if lines:
            print(f"\n{title}:", *lines, sep="\n  ")


def import_roster(file: Path, output: Path | None, as_json: bool) -> None:
    imported = import_file(file)
    replaces = output is not None and output.is_file() and output.stat().st_size > 0
    path, record = imported.save(output), imported.record
    if replaces:
        print(f"{path}: this import takes the place of the earlier one.", file=sys.stderr)
    if not as_json:
        _print_report(imported)
        print(f"\nSaved as {path}")
        return
    print_json(
        {
            "edition": imported.edition.id,
            "faction": imported.team.faction,
            "models": imported.models,
            "points": imported.points,
            "file_points": record.points,
            "guests": record.guests,
            "not_automated": record.not_automated,
            "problems": imported.problems,
            "name": imported.team.name,
            "notes": record.notes,
            "roster": str(path),
        }
    )
