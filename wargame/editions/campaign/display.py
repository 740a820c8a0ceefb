"""What an edition tells the window about a campaign. The window draws these and knows no rule."""

from typing import NamedTuple

from wargame.editions.workshop import Cells, Sheet
from wargame.engine.display import Blurb, Figure
from wargame.engine.events import Tone
from wargame.table.geometry import Body


class Mark(NamedTuple):
    """An injury, an advance, an honour."""

    name: str
    text: str = ""
    tone: Tone = "plain"


class Dossier(NamedTuple):
    """A fighter's or a unit's record."""

    name: str
    role: str
    figure: Figure
    body: Body
    cells: Cells = ()
    """Up to five, such as its points, experience, battles and kills. A force's dossiers have the same headings."""
    marks: tuple[Mark, ...] = ()
    sheet: Sheet = Sheet()
    absent: str = ""
    """Why it will not be in the next battle: "Dead", "Convalescing"."""


class Amendable(NamedTuple):
    """A figure that a referee may correct."""

    key: str
    owner: str
    """The fighter or unit that it belongs to. Empty for the force's own."""
    label: str
    value: int
    least: int
    most: int
    step: int = 1


class Site(NamedTuple):
    """A territory, or a battle on a ladder or a tree."""

    name: str
    at: tuple[float, float]
    """From 0 to 1, across and down."""
    holder: int | None = None
    """The seat that holds it, or won it."""
    notes: tuple[Blurb, ...] = ()
    current: bool = False


class Atlas(NamedTuple):
    title: str
    sites: tuple[Site, ...]
    links: tuple[tuple[int, int], ...]
    directed: bool = False
