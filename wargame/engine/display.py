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
    CAPED = "caped"
    WATCHMAN = "watchman"
    KNIGHT = "knight"
    HORNED = "horned"
    BLOATED = "bloated"
    CRESTED = "crested"
    SISTER = "sister"
    COWLED = "cowled"
    RAGGED = "ragged"
    HYBRID = "hybrid"
    AGENT = "agent"
    TUSKED = "tusked"
    HELMED = "helmed"
    BARBED = "barbed"
    MOTLEY = "motley"
    SKELETAL = "skeletal"
    VISORED = "visored"
    WINGED = "winged"
    TANK = "tank"
    """A fuel tank."""
    HATCH = "hatch"
    """A bunker entrance."""
    PLATFORM = "platform"
    """A floating gun."""
    BIKE = "bike"
    TRIKE = "trike"
    """A bike with a sidecar."""
    JETBIKE = "jetbike"
    RIDER = "rider"
    GUN = "gun"
    """A piece of field artillery."""
    WALKER = "walker"
    STRIDER = "strider"
    """A light walker."""
    CARRIER = "carrier"
    """A tracked box. This and those below have hulls."""
    BATTLE_TANK = "battle tank"
    HEAVY_TANK = "heavy tank"
    ARTILLERY = "artillery"
    """A gun on tracks."""
    BUGGY = "buggy"
    TRUCK = "truck"
    SKIMMER = "skimmer"
    SPEEDER = "speeder"
    BARGE = "barge"
    """An open skimmer."""
    BUNKER = "bunker"
    BARRICADE = "barricade"
    WIRE = "razorwire"
    TANK_TRAP = "tank trap"
    INSTALLATION = "installation"


class Pose(Word):
    STANDING = "standing"
    CROUCHING = "crouching"
    FACE_UP = "face up"
    FACE_DOWN = "face down"
    WRECKED = "wrecked"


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


class Mount(Word):
    """Where on a vehicle a weapon is."""

    TURRET = "turret"
    PINTLE = "pintle"
    HULL = "hull"
    LEFT = "left"
    RIGHT = "right"


class Figure(NamedTuple):
    build: Build
    gun: Arm
    blade: Arm
    colours: tuple[str, str, str]
    """Armour, trim and head."""
    leader: bool
    specialist: bool = False
    pose: Pose = Pose.STANDING
    mounts: tuple[tuple[Mount, Arm], ...] = ()
    """A vehicle's weapons."""
    jump_pack: bool = False
    kin: Build = Build.TROOPER
    """The build of its army's rank and file, whose head a rider has and a machine bears as an emblem."""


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


class Squad(NamedTuple):
    """Models that act as one."""

    name: str
    role: str
    models: tuple[int, ...]
    """Those that are left, its leader first. If none is, one that was."""
    strength: str
    """Such as "7/10"."""
    badges: tuple[Badge, ...]
    strays: tuple[int, ...] = ()
    """Those that are out of coherency."""
    counter: Point | None = None
    """Where to draw a counter for a squad that is inside something."""
    listed: bool = True
    """Otherwise the mission lends it, and it is no part of the team."""


class Zone(NamedTuple):
    region: BaseGeometry
    side: int | None
    text: str = ""
    """For its tooltip."""
    goal: bool = False
    """On a mission's map, it is ground to make for and not to deploy in."""
    mined: bool = False


class Objective(NamedTuple):
    point: Point
    radius: float
    holder: int | None
    text: str
    name: str = "Objective"
    laid: bool = False
    """The holder put it there, and does not hold it."""
    label: str = ""
    """Is written beside it."""


class Arc(NamedTuple):
    """What a model keeps watch over, to either side of its facing."""

    model: int
    width: float
    """In radians."""
    length: float
    """In inches."""
    turn: float = 0.0
    """From the facing to the arc's middle."""
    origin: Point | None = None
    """If it is not the model's centre."""


class TacticCard(NamedTuple):
    id: str
    name: str
    cost: str
    text: str
    when: str
    why_not: str | None
