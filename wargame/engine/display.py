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
    TANK = "tank"
    """A fuel tank."""
    HATCH = "hatch"
    """A bunker entrance."""
    PLATFORM = "platform"
    """A floating gun."""


class Pose(Word):
    STANDING = "standing"
    CROUCHING = "crouching"
    FACE_UP = "face up"
    FACE_DOWN = "face down"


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
    pose: Pose = Pose.STANDING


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
    name: str = "Objective"


class Arc(NamedTuple):
    """What a model keeps watch over, to either side of its facing."""

    model: int
    width: float
    """In radians."""
    length: float
    """In inches."""


class TacticCard(NamedTuple):
    id: str
    name: str
    cost: str
    text: str
    when: str
    why_not: str | None
