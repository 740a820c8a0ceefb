"""What an edition tells the window about a battle. The window draws these and knows no rule."""

from typing import NamedTuple

from shapely.geometry.base import BaseGeometry

from wargame.engine.events import Tone
from wargame.schema import Word
from wargame.table.geometry import Point


class Build(Word):
    """The figure's outline from above."""

    ARMOURED = "armoured"
    TROOPER = "trooper"
    BRUTE = "brute"
    RUNT = "runt"
    SLENDER = "slender"
    MACHINE = "machine"
    BEAST = "beast"
    DRONE = "drone"


class Arm(Word):
    """What the figure holds, least conspicuous first."""

    NONE = "none"
    PISTOL = "pistol"
    BLADE = "blade"
    RIFLE = "rifle"
    LONG = "long"
    FIST = "fist"
    STAFF = "staff"
    SPECIAL = "special"
    FLAMER = "flamer"
    HEAVY = "heavy"


class Figure(NamedTuple):
    build: Build
    gun: Arm
    blade: Arm
    colours: tuple[str, str, str]
    """Armour, trim and head."""
    leader: bool
    specialist: bool = False


class Badge(NamedTuple):
    glyph: str
    label: str
    text: str
    tone: Tone = "plain"


class Blurb(NamedTuple):
    name: str
    text: str


class Datacard(NamedTuple):
    name: str
    role: str
    wounds: int
    profile: tuple[tuple[str, str], ...]
    weapons: tuple[Blurb, ...]
    abilities: tuple[Blurb, ...]


class Zone(NamedTuple):
    region: BaseGeometry
    side: int | None
    text: str = ""
    """For its tooltip."""


class Objective(NamedTuple):
    point: Point
    radius: float
    holder: int | None
    text: str


class TacticCard(NamedTuple):
    id: str
    name: str
    cost: str
    text: str
    when: str
    why_not: str | None
