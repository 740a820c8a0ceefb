"""`wargame list`."""

import sys
from collections.abc import Iterator

from wargame.cli.output import print_json, print_table
from wargame.editions import editions
from wargame.editions.base import Json, Team
from wargame.editions.campaign import course
from wargame.errors import DataError
from wargame.files.library import Library, library
from wargame.names import squash

_SETTINGS = ("switches", "campaign-options")


def _rosters(shelves: Library) -> Iterator[tuple[str, Team]]:
    """Each by the id that `--teams` takes, which is its path if a ready-made team or a faction has its name."""
    for key, path in shelves.rosters().items():
        try:
            yield (
                str(path) if shelves.teams.match(key) or shelves.factions.match(key) else key,
                shelves.teams.load(path),
            )
        except DataError as error:
            _warn(str(error))


def _warn(trouble: str) -> None:
    print(f"wargame: left out: {trouble}", file=sys.stderr)


def _with_numbers(entry: Json) -> Json:
    """In every edition, a characteristic that the book prints as a bare number is a number."""
    if "profile" not in entry:
        return entry
    return entry | {"profile": {key: int(n) if str(n).isdecimal() else n for key, n in entry["profile"].items()}}


def _entries(what: str, shelves: Library, faction: str | None) -> list[Json]:
    factions = [shelves.factions.id_of(faction)] if faction else shelves.factions.ids()
    if what == "editions":
        return [{"id": edition.id, "name": edition.name} for edition in editions()]
    if what == "factions":
        return [{"id": key, "name": shelves.factions[key].name} for key in factions]
    if what == "missions":
        return [{"id": key, "name": mission.name} for key, mission in shelves.missions.items()]
    if what == "battlefields":
        fixed = [{"id": key, "name": field.name, "kind": "fixed"} for key, field in shelves.battlefields.items()]
        return fixed + [{"id": key, "name": each.name, "kind": "generator"} for key, each in shelves.generators.items()]
    if what == "plans":
        return [{"id": key, "name": plan.name, "text": plan.text} for key, plan in shelves.plans.items()]
    if what in _SETTINGS:
        switches = shelves.edition.switches if what == "switches" else course(shelves.edition.id).options
        return [
            {"id": s.id, "name": s.name, "values": list(s.values), "default": s.default, "text": s.text}
            for s in switches
        ]
    if what == "teams":
        teams = [*shelves.teams.items(), *_rosters(shelves)]
        return [
            {
                "id": key,
                "name": team.name,
                "faction": team.faction,
                "points": shelves.edition.muster(team, shelves.faction_of(team)).points,
            }
            for key, team in teams
            if not faction
            or any(squash(name) == squash(team.faction) for name in (*factions, shelves.factions[factions[0]].name))
        ]
    listed = shelves.edition.list_models if what == "models" else shelves.edition.list_weapons
    return [
        {"id": entry["id"], "name": entry["name"], "faction": key} | _with_numbers(entry)
        for key in factions
        for entry in listed(shelves.factions[key])
    ]


def print_list(what: str, edition: str, faction: str | None, as_json: bool) -> None:
    shelves = library(edition)
    entries = _entries(what, shelves, faction)
    for trouble in shelves.troubles():
        _warn(trouble)
    if as_json:
        print_json(entries)
        return
    if what in _SETTINGS:
        entries = [entry | {"values": "|".join(entry["values"])} for entry in entries]
    rows = [
        {key: value for key, value in entry.items() if not isinstance(value, dict | list)} | entry.get("profile", {})
        for entry in entries
    ]
    print_table(list(rows[0]) if rows else ["id", "name"], [list(row.values()) for row in rows])
