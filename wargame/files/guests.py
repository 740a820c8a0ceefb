"""Models, wargear and whole factions that a roster brings with it."""

import json
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field

from wargame.editions.base import Faction
from wargame.errors import DataError
from wargame.files.documents import Json, take
from wargame.names import squash
from wargame.schema import Id, Name, Schema, Text, parse

if TYPE_CHECKING:
    from wargame.files.library import Library


class Record(Schema):
    """What an import found. Play does not depend on it."""

    points: int | float = 0
    """As the other program counted them."""
    guests: tuple[str, ...] = ()
    not_automated: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def remarks(self) -> list[str]:
        """All that the player should be told, a line each."""
        lists = {"guests": self.guests, "not automated": self.not_automated}
        return [*(f"{title}: {'; '.join(names)}" for title, names in lists.items() if names), *self.notes]


class _Unautomated(Schema):
    name: Annotated[Name, Field(max_length=60)]
    text: Annotated[Text, Field(max_length=900)] = ""

    def as_rule(self) -> Json:
        """A weapon shows only its rules' texts, so the text says it too."""
        text = f"Not automated: {self.text or self.name}"
        return {"name": f"{self.name} (not automated)", "text": text, "automated": False}


class _Extras(Schema):
    imported: Record = Record()
    unautomated: dict[Id, _Unautomated] = Field(default_factory=dict)


def _extras(guests: Json) -> _Extras:
    """Takes out the keys that a faction's file does not have."""
    return parse(_Extras, {key: found for key in _Extras.model_fields if (found := take(guests, key)) is not None})


def record_of(guests: Json) -> Record | None:
    """None for a roster that was not imported."""
    return _extras(dict(guests)).imported if take(dict(guests), "imported") is not None else None


def _title(entry: object) -> str | None:
    names = [take(dict(entry), key) for key in ("name", "model")] if isinstance(entry, dict) else []
    return next((squash(name) for name in names if isinstance(name, str)), None)


def _merged(old: Any, new: Any) -> Any:
    """Tables are merged by key, and lists of tables by name. Other lists grow, unless they hold figures or colours."""
    if isinstance(old, dict) and isinstance(new, dict):
        keys = {squash(key): key for key in old}
        found = dict(old)
        for key, value in new.items():
            key = key if key in old else keys.get(squash(key), key)
            found[key] = value if key == "colours" else _merged(old.get(key), value)
        return found
    if isinstance(old, list) and isinstance(new, list) and not any(isinstance(each, int | float) for each in old):
        places = {title: place for place, each in enumerate(old) if (title := _title(each))}
        grown = list(old)
        for each in new:
            if (title := _title(each)) in places:
                grown[places[title]] = _merged(grown[places[title]], each) | {
                    key: old[places[title]][key] for key in ("name", "model") if key in old[places[title]]
                }
            elif each not in old:
                grown.append(each)
        return grown
    return new


@lru_cache(maxsize=32)
def _hosting(shelves: "Library", faction: str, text: str) -> Faction:
    guests = json.loads(text)
    rules = {key: rule.as_rule() for key, rule in _extras(guests).unautomated.items()}
    whole = take(dict(guests), "name") is not None
    host = None if whole else shelves.factions[shelves.factions.id_of(faction)]
    if host and not guests and not rules:
        return host
    data = _merged(host.plain(), guests) if host else guests
    return shelves.faction_from(_merged(data, {"rules": rules}))


def with_guests(shelves: "Library", faction: str, guests: object) -> Faction:
    """The installed faction with the guests added. Guests that have a `name` are a whole faction."""
    try:
        if not isinstance(guests, dict):
            raise DataError("it must be a table")
        return _hosting(shelves, faction, json.dumps(guests, default=str))
    except DataError as error:
        raise DataError(f"guests: {error}") from None
