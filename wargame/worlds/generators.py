"""What a generator's file says."""

from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from wargame.schema import Name, Schema, Text, Word
from wargame.table.battlefield import Soil

Draft = dict[str, Any]
"""A piece as a battlefield's file gives it. In a generator's file it lacks its place and its outline."""
Span = tuple[Annotated[float, Field(gt=0, le=48)], Annotated[float, Field(gt=0, le=48)]]
Count = tuple[Annotated[int, Field(ge=0, le=8)], Annotated[int, Field(ge=0, le=8)]]
Size = tuple[Annotated[float, Field(ge=20, le=200)], Annotated[float, Field(ge=20, le=200)]]
ENTRIES = 11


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

    @model_validator(mode="after")
    def _has_its_entries(self) -> Self:
        if self.layout is Layout.COUNTRY and len(self.entries) != ENTRIES:
            raise ValueError(f"a country needs {ENTRIES} entries")
        # A table has one river and one storm at most, so with nothing else to roll it would be rolled for ever.
        shapes = {feature.shape for entry in self.entries for feature in entry.features}
        if shapes and shapes <= {Shape.RIVER, Shape.STORM}:
            raise ValueError("entries: one at least must be neither a river nor a storm")
        return self
