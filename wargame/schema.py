"""The base of every data file's schema: strict about meaning, lenient about spelling."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from enum import StrEnum
from typing import Annotated, Any, ClassVar, Self, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from wargame.errors import DataError
from wargame.limits import LONGEST_LIST
from wargame.names import did_you_mean, find, nearest, slug, squash


def _one_line(text: str) -> str:
    """The two joiners are part of words in Persian, and of emoji."""
    text = unicodedata.normalize("NFC", text)
    return " ".join("".join(c if c.isprintable() or c in "\u200c\u200d" else " " for c in text).split())


def _name(text: str) -> str:
    if not (name := _one_line(text)):
        raise ValueError("the name has nothing that can be printed")
    return name


PLACED = re.compile(r"\w+(\[\d+\]|\.[\w -]+)*: ")
"""How a fault begins that has its place."""
Keys = tuple[str | int, ...]
Id = Annotated[str, AfterValidator(slug)]
Name = Annotated[str, Field(min_length=1, max_length=80), AfterValidator(_name)]
Text = Annotated[str, Field(max_length=1000), AfterValidator(_one_line)]
Colour = Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")]


class Word(StrEnum):
    """A fixed choice of words in a file, matched whatever their case or spacing."""

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        return next((word for word in cls if squash(word.value) == squash(str(value))), None)


class Schema(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        str_strip_whitespace=True,
        allow_inf_nan=False,
        defer_build=True,
        serialize_by_alias=True,
    )
    is_record: ClassVar[bool] = False
    """Its lists grow with play, and have no limit."""

    @model_validator(mode="before")
    @classmethod
    def _match_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        keys = [field.alias or name for name, field in cls.model_fields.items()]
        matched = {}
        for key, value in data.items():
            known = key if key in keys else lookup(str(key), {name: name for name in keys}, "key")
            if known in matched:
                raise ValueError(f'"{known}" is given twice')
            if type(value) is list and len(value) > LONGEST_LIST and not cls.is_record:
                raise ValueError(f"{known}: the list has over {LONGEST_LIST} entries")
            matched[known] = value
        return matched

    def plain(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)


S = TypeVar("S", bound=Schema)
T = TypeVar("T")


def lookup(wanted: str, known: dict[str, T], what: str) -> T:
    """`names.find` for use inside a validator, so that the error gets its place in the file."""
    try:
        return known[wanted] if wanted in known else find(wanted, known.items(), what)
    except DataError as error:
        raise ValueError(str(error)) from None


def tidy_tag(key: str) -> BeforeValidator:
    """For a union whose `key` picks the schema: that key has to be tidied before any schema sees the others."""

    def tidy(data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        return dict((key, slug(str(v)).replace("-", " ")) if squash(k) == key else (k, v) for k, v in data.items())

    return BeforeValidator(tidy)


_PLAIN_WORDS = {
    "tuple_type": "Input should be a list in [ ]",
    "list_type": "Input should be a list in [ ]",
    "dict_type": "Input should be a table in { }",
    "model_type": "Input should be a table in { }",
    "model_attributes_type": "Input should be a table in { }",
    "int_parsing": "Input should be a whole number",
    "int_from_float": "Input should be a whole number",
    "float_parsing": "Input should be a number",
    "bool_parsing": "Input should be true or false",
    "string_type": "Input should be text in quotes",
}


def _words(fault: Mapping[str, Any]) -> str:
    """Pydantic's message, with Python's terms taken out and what was probably meant put in."""
    kind, given, context = fault["type"], fault["input"], fault.get("ctx", {})
    if kind == "union_tag_invalid":
        known = re.findall(r"'([^']+)'", context["expected_tags"])
        near = nearest(context["tag"], known)
        return f'Unknown kind "{context["tag"]}". ' + (did_you_mean(near) if near else f"Known: {', '.join(known)}.")
    if kind == "union_tag_not_found":
        return f"it needs a {context['discriminator']}"
    message = _PLAIN_WORDS.get(kind) or fault["msg"].removeprefix("Value error, ")
    message = re.sub("^Tuple", "The list", message).replace(" after validation", "")
    if kind == "string_pattern_mismatch" and context["pattern"].startswith("^#"):
        message = "Input should be a colour such as '#8a4a38'"
    if kind == "value_error" or not isinstance(given, str | int | float):
        return message
    near = nearest(str(given), re.findall(r"'([^']+)'", context.get("expected", "")))
    if kind in ("int_parsing", "float_parsing"):
        near = re.findall(r"^\D?(-?\d+)\D{0,2}$", str(given).strip().replace("−", "-"))
    return f"{message}, not {str(given)[:40]!r}" + f". {did_you_mean(near)}" * bool(near)


def place_of(keys: Keys) -> str:
    """Entries of a list count from 1."""
    return "".join(f"[{key + 1}]" if isinstance(key, int) else f".{key}" for key in keys).lstrip(".")


def explain(error: ValidationError) -> str:
    """Each fault with its place."""
    lines = []
    # A list whose entries are all at fault is also reported as too short, which would only mislead.
    faults = [fault for fault in error.errors() if fault["type"] != "too_short" or not fault["input"]]
    for fault in (faults or error.errors())[:8]:
        place = place_of(fault["loc"])
        lines.append(f"{place}: {_words(fault)}" if place else _words(fault))
    return "\n  ".join(lines)


def parse(schema: type[S], data: object) -> S:
    try:
        return schema.model_validate(data)
    except ValidationError as error:
        raise DataError(explain(error)) from None


@contextmanager
def under(place: str) -> Iterator[None]:
    """For a part of a file that is read on its own, so that its faults have their places in the whole."""
    try:
        yield
    except DataError as error:
        lines = (f"{place}{'.' if PLACED.match(line) else ': '}{line}" for line in str(error).split("\n  "))
        raise DataError("\n  ".join(lines)) from None
