"""The player's preferences."""

from pathlib import Path

import tomli_w
from pydantic import Field

from wargame.engine.decisions import Interruption
from wargame.files.documents import blaming, header, read
from wargame.files.folders import home
from wargame.files.keys import USUAL, Bindings, Command
from wargame.files.storing import store
from wargame.schema import Schema, Word, parse


class Ask(Word):
    ALWAYS = "always"
    WHEN_IT_MATTERS = "when it matters"
    NEVER = "decide for me"


class Speed(Word):
    SLOW = "slow"
    NORMAL = "normal"
    FAST = "fast"
    INSTANT = "instant"


class Settings(Schema):
    speed: Speed = Speed.NORMAL
    why: bool = False
    """The log shows the computer's reasons."""
    interruptions: tuple[dict[Interruption, Ask], ...] = Field(default=(), max_length=4)
    """For the first side, the second, and so on."""
    scale: int | None = Field(default=None, ge=100, le=200)
    """Per cent. Without one, the interface grows with the window."""
    full_screen: bool = False
    colour_blind: bool = False
    volume: int = Field(default=60, ge=0, le=100)
    keys: Bindings = Field(default_factory=dict)

    def asks(self, side: int, about: Interruption) -> Ask:
        chosen = self.interruptions[side] if side < len(self.interruptions) else {}
        return chosen.get(about, Ask.WHEN_IT_MATTERS)

    def explaining(self, why: bool) -> "Settings":
        return self.model_copy(update={"why": why})

    def asking(self, side: int, about: Interruption, ask: Ask) -> "Settings":
        sides = [*self.interruptions, *({} for _ in range(side + 1 - len(self.interruptions)))]
        sides[side] = sides[side] | {about: ask}
        return self.model_copy(update={"interruptions": tuple(sides)})

    def key(self, command: Command) -> str:
        return self.keys.get(command, USUAL[command])

    def command_of(self, key: str) -> Command | None:
        return next((command for command in Command if self.key(command) == key), None)

    def binding(self, command: Command, key: str) -> "Settings":
        """A command that had the key gets the other's old one."""
        keys = self.keys | {self.command_of(key) or command: self.key(command)} | {command: key}
        return self.model_copy(update={"keys": {each: name for each, name in keys.items() if name != USUAL[each]}})


def settings_path() -> Path:
    return home() / "settings.toml"


def load_settings() -> Settings:
    path = settings_path()
    with blaming(path):
        return parse(Settings, read(path, "settings")) if path.exists() else Settings()


def save_settings(settings: Settings) -> None:
    store(settings_path(), tomli_w.dumps(header("settings") | settings.plain()))
