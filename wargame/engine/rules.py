"""What the engine needs from an edition."""

from abc import ABC, abstractmethod
from functools import cached_property
from json import dumps
from random import Random
from typing import Any

from pydantic import Field

from wargame.engine.display import Arc, Badge, Blurb, Datacard, Figure, Objective, Squad, TacticCard, Zone
from wargame.engine.hooks import Hooks
from wargame.engine.record import encode_state
from wargame.engine.scene import Scene
from wargame.engine.state import Model, State
from wargame.engine.steps import StepBook
from wargame.engine.threats import Threat
from wargame.schema import Id, Schema
from wargame.table.battlefield import Battlefield
from wargame.table.geometry import Body, Point
from wargame.table.terrain import terrain_of


class Setup(Schema):
    """Everything that is fixed before the first die. Editions add their mission and teams, whole."""

    edition: Id
    battlefield: Battlefield
    players: tuple[Id, ...]
    switches: dict[Id, Id] = Field(default_factory=dict)
    """The optional rules, as `Edition.switches` names them. One that is left out is off."""


class Rules(ABC):
    """One edition, bound to one set-up. It never changes, so copies of a battle share it."""

    steps: StepBook
    phases: tuple[str, ...]
    title: str
    side_names: tuple[str, ...]
    card_count: int
    round_name = "round"
    """What the rulebook calls one."""
    threat_note = ""
    """What `threats` supposes, for the player."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.terrain = terrain_of(setup.battlefield)
        self.hooks = Hooks()

    def switched_on(self, switch: str) -> bool:
        return self.setup.switches.get(switch, "off") != "off"

    def when(self, number: int, phase: str, side: int | None = None) -> str:
        """Such as "Round 2 · Orks · Shooting". `side` is whose turn it is."""
        whose = "" if side is None else f"{self.side_names[side]} · "
        return f"{self.round_name.capitalize()} {number} · {whose}{phase}"

    @cached_property
    def setup_json(self) -> str:
        return dumps(self.setup.plain())

    @cached_property
    def start_json(self) -> str:
        return dumps(encode_state(self.first_state()))

    @abstractmethod
    def first_state(self) -> State: ...

    @abstractmethod
    def guess_secrets(self, state: State, side: int, rng: Random) -> None:
        """Gives a side whose secrets are hidden a possible set of them."""

    @abstractmethod
    def name(self, model: Model) -> str: ...

    @abstractmethod
    def caption(self, model: Model) -> Blurb:
        """Its name and its role."""

    @abstractmethod
    def figure(self, model: Model) -> Figure: ...

    @abstractmethod
    def datacard(self, scene: Scene[Any], model: Model) -> Datacard: ...

    @abstractmethod
    def badges(self, scene: Scene[Any], model: Model) -> list[Badge]:
        """The most telling first."""

    @abstractmethod
    def progress(self, scene: Scene[Any]) -> str:
        """A line such as "round 2 of 5"."""

    @abstractmethod
    def standing(self, scene: Scene[Any], side: int) -> str:
        """A side's points and resources in a few words."""

    @abstractmethod
    def tally(self, scene: Scene[Any], side: int) -> list[Blurb]:
        """The lines of a side's score sheet."""

    @abstractmethod
    def scores(self, scene: Scene[Any], side: int) -> dict[str, int]:
        """The figures that a report charts by round, the most telling first. It is asked from round 1 on."""

    @abstractmethod
    def briefing(self, scene: Scene[Any]) -> str:
        """How this battle is won."""

    @abstractmethod
    def zones(self, scene: Scene[Any]) -> list[Zone]:
        """The areas that matter just now."""

    @abstractmethod
    def objectives(self, scene: Scene[Any]) -> list[Objective]: ...

    def arcs(self, scene: Scene[Any]) -> list[Arc]:
        """The arcs that stay drawn on the table."""
        return []

    def fire_arcs(self, scene: Scene[Any], model: Model) -> list[Arc]:
        """The arcs to draw while this model is being turned, aimed or looked at."""
        return []

    def squads(self, scene: Scene[Any], side: int) -> list[Squad]:
        """Empty in a game of single models."""
        return []

    def threats(self, scene: Scene[Any], model: Model) -> list[Threat]:
        """What it could do in its next turn."""
        return []

    def obstacles(self, scene: Scene[Any]) -> list[Body]:
        """The models that stay where they are, and stop moves and sight as terrain does."""
        return []

    def keeps_watch(self, scene: Scene[Any], model: Model) -> bool:
        """Whether it matters to an enemy what this model can see."""
        return True

    def cover(self, scene: Scene[Any], model: Model, origin: Point) -> str:
        """In a game of squads, a few words for the cover that it has against shots from there, if any."""
        return ""

    def active_side(self, scene: Scene[Any]) -> int | None:
        """Whose turn it is, in a game of player turns."""
        return None

    def tactics(self, scene: Scene[Any], side: int) -> list[TacticCard]:
        return []
