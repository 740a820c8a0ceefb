"""From a roster's tables, of any version, to its tree."""

import math
import unicodedata
from collections.abc import Iterator

from wargame.editions.foreign.tree import Force, Profile, Roster, Selection
from wargame.errors import DataError
from wargame.files.documents import Json
from wargame.limits import MOST_IMPORTED
from wargame.names import squash

_POINTS = ("pts", "pt", "points", "point")


def text(table: Json, key: str) -> str:
    value = table.get(key)
    value = value.get("$text") if isinstance(value, dict) else value
    found = "" if value is None or isinstance(value, list) else unicodedata.normalize("NFC", str(value))
    return " ".join((found if found.isprintable() else "".join(c if c.isprintable() else " " for c in found)).split())


def _tables(table: Json, key: str) -> list[Json]:
    found = table.get(key) or []
    if not isinstance(found, list) or not all(isinstance(each, dict) for each in found):
        raise DataError(f'the "{key}" of {text(table, "name") or "the roster"} are not a list of entries')
    return found


def _number(table: Json, key: str, blank: float, owner: Json) -> float:
    try:
        value = float(text(table, key) or blank)
    except ValueError:
        value = math.nan
    if not abs(value) < 1e9:
        what, found = "cost" if key == "value" else key, text(table, key)[:20]
        raise DataError(f'{text(owner, "name")}: its {what} is "{found}", which is not a usable number')
    return value


def _points(table: Json, key: str = "costs") -> float | None:
    costs = [cost for cost in _tables(table, key) if squash(text(cost, "name")) in _POINTS]
    return sum(_number(cost, "value", 0, table) for cost in costs) if costs else None


def _profiles(table: Json) -> tuple[Profile, ...]:
    found = []
    for profile in _tables(table, "profiles") + _tables(table, "rules"):
        cells = [
            (squash(text(cell, "name")), text(cell, "$text") or text(cell, "value"))
            for cell in _tables(profile, "characteristics")
        ]
        if squash(text(profile, "hidden")) != "true" and (name := text(profile, "name")):
            found.append(Profile(name, tuple(cells or [("description", text(profile, "description"))])))
    return tuple(found)


def _selections(table: Json) -> Iterator[Selection]:
    for each in _tables(table, "selections"):
        number = _number(each, "number", 1, each)
        if number < 0 or number != int(number):
            raise DataError(f"{text(each, 'name')}: its number is {number:g}, which is not a count")
        if number:
            yield Selection(
                name=text(each, "name") or "Unnamed",
                type=squash(text(each, "type")),
                number=int(number),
                cost=_points(each) or 0,
                custom_name=text(each, "customname"),
                notes=text(each, "customnotes"),
                categories=tuple(filter(None, (text(one, "name") for one in _tables(each, "categories")))),
                profiles=_profiles(each),
                children=tuple(_selections(each)),
            )


def _forces(table: Json, catalogue: str) -> Iterator[Force]:
    for force in _tables(table, "forces"):
        own = text(force, "cataloguename") or catalogue
        # The oldest files keep a force's selections in its categories.
        filed = [each for category in _tables(force, "categories") for each in _selections(category)]
        yield Force(own, (*_selections(force), *filed), _profiles(force))
        yield from _forces(force, own)


def roster_of(table: Json, fallback_name: str) -> Roster:
    forces = tuple(_forces(table, "Guests"))
    everything = [each for force in forces for top in force.selections for each in top.walk()]
    if not everything:
        raise DataError("the roster has no models")
    if sum(each.number for each in everything) > MOST_IMPORTED:
        raise DataError(f"it lists over {MOST_IMPORTED} models and items, which no army has")
    points, limit = _points(table), _points(table, "costlimits") or 0
    return Roster(
        name=text(table, "customname") or text(table, "name") or fallback_name,
        points=sum(each.cost for each in everything) if points is None else points,
        limit=int(limit) if 1 <= limit <= 100_000 else None,
        forces=forces,
        notes=text(table, "customnotes"),
    )
