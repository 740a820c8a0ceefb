"""What the window needs from a screen, and what a screen may ask of the window."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

import pygame

from wargame.engine.battle import Battle
from wargame.files.settings import Settings
from wargame.files.storing import OwnFile
from wargame.ui.canvas import Action, Canvas
from wargame.ui.sounds import Sound

if TYPE_CHECKING:
    from wargame.ai.thinker import Thinker


class Window(Protocol):
    settings: Settings
    canvas: Canvas
    edition: str
    """The id of the game that the menus offer."""

    @property
    def thinker(self) -> "Thinker": ...

    def show(self, screen: "Screen") -> None: ...

    def show_menu(self) -> None: ...

    def show_setup(self, roster: Path | None = None) -> None:
        """`roster` is for the first side."""

    def show_rosters(self) -> None: ...

    def show_battle(self, battle: Battle, save: Path | None = None, quick: bool = False) -> None: ...

    def show_campaign_battle(self, battle: Battle, file: OwnFile, back: Action) -> None: ...

    def show_replay(self, battle: Battle, leave: Action) -> None: ...

    def show_reference(self) -> None:
        """Over the screen that is shown, which stays open."""

    def show_settings(self, sides: dict[int, str]) -> None: ...

    def tell(self, title: str, message: str) -> None: ...

    def change_settings(self, settings: Settings) -> None: ...

    def quit(self) -> None: ...


class Screen(ABC):
    at_table = False
    """The keys that the player has chosen for the table hold here."""
    offers_files = False
    """It is the place to tell of the player's files that were left out."""

    def __init__(self, window: Window) -> None:
        self.window = window

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    def handle(self, event: pygame.Event) -> None:  # noqa: B027
        """An event that no widget took."""

    def refuse(self, reason: str) -> None:  # noqa: B027
        """The key of a widget that is greyed out has been pressed."""

    def update(self, seconds: float) -> None:  # noqa: B027
        """Time has passed."""

    @property
    def restless(self) -> bool:
        """It needs frames although the player does nothing."""
        return False

    @property
    def stuck(self) -> bool:
        """It cannot go on after a refusal."""
        return False

    def take_sounds(self) -> set[Sound]:
        """Those since it was last asked."""
        return set()

    def repaint(self) -> None:  # noqa: B027
        """The palette has changed."""

    def let_go(self) -> None:  # noqa: B027
        """It is being covered, and will not hear of a key's release."""

    def close(self) -> None:  # noqa: B027
        """It is being left."""
