"""What a generator's file says."""

import re
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, model_validator

from wargame.errors import DataError
from wargame.limits import LONGEST_TABLE, MOST_FEATURES
from wargame.schema import Name, Schema, Text, Word, parse
from wargame.table.battlefield import Battlefield, Soil
from wargame.table.features import Storm

Draft = dict[str, Any]
"""A piece as a battlefield's file gives it. In a generator's file it lacks its place and its outline."""


def _rising(pair: tuple[float, float]) -> tuple[float, float]:
    if pair[0] > pair[1]:
        raise ValueError("the smaller number comes first")
    return pair


def _check_draft(place: str, draft: Draft) -> None:
    """A generator gives a piece its place and its shape, so those may be missing. A site's area may have a size."""
    try:
        if "size" in draft and draft.get("kind") not in ("building", "tower", "container"):
            _check_draft(place, {"kind": "container", "size": draft["size"]})
            draft = {key: value for key, value in draft.items() if key != "size"}
        parse(Battlefield, {"name": "Draft", "size": (48, 48), "terrain": [draft]})
    except DataError as error:
        lines = [re.sub(r"^terrain\[1\](\.[^.:]+)?", place, line) for line in str(error).split("\n  ")]
        if lines := [line for line in lines if not re.fullmatch(r"[^.]+\.\w+: Field required", line)]:
            raise ValueError(lines[0]) from None


Span = tuple[Annotated[float, Field(gt=0, le=48)], Annotated[float, Field(gt=0, le=48)]]
Few = Annotated[int, Field(ge=0, le=8)]
Count = Annotated[tuple[Few, Few], AfterValidator(_rising)]
Size = tuple[Annotated[float, Field(ge=20, le=LONGEST_TABLE)], Annotated[float, Field(ge=20, le=LONGEST_TABLE)]]
ENTRIES = 11
SQUARE = 24


class Layout(Word):
    COUNTRY = "country"
    CITY = "city"
    HIVE = "hive"


class Shape(Word):
    BLOB = "blob"
    FIELD = "field"
    GASH = "gash"
    CLUSTER = "cluster"
    LINE = "line"
    RIVER = "river"
    SITE = "site"
    STORM = "storm"


class Feature(Schema):
    """One way in which an entry can stand on the table."""

    shape: Shape = Shape.BLOB
    piece: Draft
    length: Span = (6, 12)
    width: Span | None = None
    count: Count = (1, 1)
    """Of a cluster's pieces, or a site's buildings."""
    others: tuple[Draft, ...] = ()
    """What the rest of a cluster or a site is drawn from. What lies within a blob or a river."""
    beside: tuple[Draft, ...] = ()
    """What a site has besides its buildings."""
    border: Draft | None = None
    """A field's hedge, a hill's cliff, or a site's wall, which is up to `length` long."""
    crossing: Draft | None = None
    ground: Draft | None = None
    """What a site stands on."""

    @model_validator(mode="after")
    def _drafts_are_pieces(self) -> Self:
        """One table uses only some of the entries, so a fault might not come out for many battles."""
        if self.shape is Shape.STORM:
            try:
                parse(Storm, self.piece)
            except DataError as error:
                raise ValueError(f"piece: {str(error).splitlines()[0]}") from None
            return self
        for key in ("piece", "border", "crossing", "ground"):
            if (draft := getattr(self, key)) is not None:
                _check_draft(key, draft)
        for key in ("others", "beside"):
            for number, draft in enumerate(getattr(self, key), 1):
                _check_draft(f"{key}[{number}]", draft)
        return self


class Entry(Schema):
    name: Name
    features: Annotated[tuple[Feature, ...], Field(min_length=1)]


class Generator(Schema):
    name: Name
    text: Text = ""
    layout: Layout
    soil: Soil
    size: Size
    large_size: Size | None = None
    rolls: Count = (2, 3)
    """For each square of the country."""
    entries: tuple[Entry, ...] = ()
    """For the 2D6 results 2 to 12."""

    def most_features(self, size: tuple[float, float]) -> float:
        return size[0] * size[1] / SQUARE**2 * (self.rolls[1] if self.layout is Layout.COUNTRY else 1)

    @model_validator(mode="after")
    def _is_not_too_crowded(self) -> Self:
        if not all(
            0 < self.most_features(size) <= MOST_FEATURES for size in filter(None, (self.size, self.large_size))
        ):
            raise ValueError(f"rolls: a table of this size has from 1 to {MOST_FEATURES} features")
        return self

    @model_validator(mode="after")
    def _has_its_entries(self) -> Self:
        if self.layout is Layout.COUNTRY and len(self.entries) != ENTRIES:
            raise ValueError(f"a country needs {ENTRIES} entries")
        # A table has one river and one storm at most, so with nothing else to roll it would be rolled for ever.
        shapes = {feature.shape for entry in self.entries for feature in entry.features}
        if shapes and shapes <= {Shape.RIVER, Shape.STORM}:
            raise ValueError("entries: one at least must be neither a river nor a storm")
        return self
