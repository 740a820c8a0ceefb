"""The base of every data file's schema: strict about meaning, lenient about spelling."""

from enum import StrEnum
from typing import Annotated, Any, Self, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from wargame.errors import DataError
from wargame.names import find, slug, squash


def _one_line(text: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


Id = Annotated[str, AfterValidator(slug)]
Name = Annotated[str, Field(min_length=1, max_length=80), AfterValidator(_one_line)]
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


def explain(error: ValidationError) -> str:
    """Each fault with its place. Entries of a list count from 1."""
    lines = []
    # A list whose entries are all at fault is also reported as too short, which would only mislead.
    faults = [fault for fault in error.errors() if fault["type"] != "too_short" or not fault["input"]]
    for fault in (faults or error.errors())[:8]:
        place = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in fault["loc"]).lstrip(".")
        message = fault["msg"].removeprefix("Value error, ")
        if fault["type"] != "value_error" and isinstance(fault["input"], str | int | float):
            message += f", not {str(fault['input'])[:40]!r}"
        lines.append(f"{place}: {message}" if place else message)
    return "\n  ".join(lines)


def parse(schema: type[S], data: object) -> S:
    try:
        return schema.model_validate(data)
    except ValidationError as error:
        raise DataError(explain(error)) from None
