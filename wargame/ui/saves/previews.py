"""What the list shows of a save. Each is made once, in the computer's process, and kept on disk."""

import io
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame import Surface

from wargame.ai.thinker import Thinker
from wargame.editions import edition
from wargame.engine.battle import Battle
from wargame.engine.players import HUMAN
from wargame.engine.timeline import reading
from wargame.engine.views import View
from wargame.errors import DataError
from wargame.files.documents import blaming
from wargame.files.folders import saves_folder
from wargame.files.saved_games import SavedGame
from wargame.files.saves import load_or_previous
from wargame.files.storing import write
from wargame.schema import Schema
from wargame.ui import theme
from wargame.ui.art.figures import sprite
from wargame.ui.art.scenery import scenery
from wargame.ui.palette import use_palette

PICTURE = (450, 300)
"""The most pixels that it has."""


class Summary(Schema):
    game: str = ""
    mission: str = ""
    battlefield: str = ""
    sides: tuple[str, ...] = ()
    progress: str = ""
    fault: str = ""
    """Why it cannot be opened."""


class Preview(NamedTuple):
    summary: Summary
    jpeg: bytes = b""


def _thumbnail(view: View) -> bytes:
    terrain = view.rules.terrain
    ppi = min(PICTURE[0] / terrain.width, PICTURE[1] / terrain.depth)
    picture = scenery(terrain.battlefield, 2 * ppi).copy()
    for model in sorted((each for each in view.state.models if each.on_table), key=lambda each: each.body.z):
        at = 2 * ppi * model.body.x, 2 * ppi * model.body.y
        if not model.body.hull:
            # At this size a base's own rim is lost.
            pygame.draw.circle(picture, theme.side_colour(model.side), at, 2 * ppi * model.body.radius + 5)
        image = sprite(view.rules.figure(model), model.side, model.body, model.facing, 2 * ppi)
        picture.blit(image, image.get_rect(center=at))
    jpeg = io.BytesIO()
    pygame.image.save(pygame.transform.smoothscale_by(picture, 0.5), jpeg, "jpg")
    return jpeg.getvalue()


def _preview_of(battle: Battle) -> Preview:
    """As an onlooker sees it, so that no secret shows."""
    view, rules, result = battle.view(None), battle.rules, battle.result
    game, names = edition(rules.setup.edition).name, rules.side_names
    if result:
        progress = "A draw" if result.winner is None else f"Victory: {names[result.winner]}"
    else:
        progress = " · ".join(filter(None, (rules.progress(view).removeprefix(f"{game} · "), view.state.phase)))
    summary = Summary(
        game=game,
        mission=rules.title,
        battlefield=rules.setup.battlefield.name,
        sides=tuple(names[side] + " (AI)" * (player != HUMAN) for side, player in enumerate(rules.setup.players)),
        progress=progress[:1].upper() + progress[1:],
    )
    return Preview(summary, _thumbnail(view))


def _make(path: Path, kept: Path, colour_blind: bool) -> Iterator[Preview]:
    use_palette(colour_blind)
    try:
        battle = load_or_previous(path)
        with blaming(path), reading(len(battle.controller.history)):
            preview = _preview_of(battle)
    except DataError as error:
        preview = Preview(Summary(fault=_cause(path, error)))
    # A fault is looked into afresh each time, as a later release may not find it.
    if not preview.summary.fault:
        with suppress(DataError):
            write(kept, preview.summary.model_dump_json().encode() + b"\n" + preview.jpeg)
    yield preview


def _cause(path: Path, error: DataError) -> str:
    cause = " ".join(str(error).removeprefix(f"{path}: ").split()).encode(errors="replace").decode()
    return cause[:1].upper() + cause[1:]


class Previews:
    def __init__(self, thinker: Thinker, colour_blind: bool) -> None:
        self._thinker, self._colour_blind = thinker, colour_blind
        self._folder = saves_folder() / ".previews"
        self._known: dict[str, Preview | None] = {}
        self._in_hand: SavedGame | None = None
        self._pictures: dict[tuple[str, tuple[int, int]], Surface | None] = {}

    def _kept(self, game: SavedGame) -> Path:
        return self._folder / f"{game.stamp}.{'colour-blind' if self._colour_blind else 'standard'}"

    def tidy(self, games: Iterable[SavedGame]) -> None:
        """Drops those of saves that have changed or gone."""
        stamps = {game.stamp for game in games}
        with suppress(OSError):
            for path in self._folder.iterdir():
                if path.stem not in stamps:
                    path.unlink()

    def of(self, game: SavedGame) -> Preview | None:
        """None until it has been made."""
        if game.stamp not in self._known:
            self._known[game.stamp] = None
            with suppress(OSError, ValueError):
                summary, _, jpeg = self._kept(game).read_bytes().partition(b"\n")
                self._known[game.stamp] = Preview(Summary.model_validate_json(summary), jpeg)
        return self._known[game.stamp]

    def picture(self, game: SavedGame, room: tuple[int, int]) -> Surface | None:
        preview, key = self.of(game), (game.stamp, room)
        if preview and key not in self._pictures:
            self._pictures = dict(list(self._pictures.items())[-40:]) | {key: None}
            with suppress(pygame.error):
                image = pygame.image.load(io.BytesIO(preview.jpeg), "jpg")
                self._pictures[key] = pygame.transform.smoothscale(image, image.get_rect().fit((0, 0, *room)).size)
        return self._pictures.get(key)

    def work(self, wanted: Iterable[SavedGame]) -> None:
        """Goes on with the first that is lacking, and never waits for it."""
        game = self._in_hand = self._in_hand or next((each for each in wanted if not self.of(each)), None)
        if game and (made := self._thinker.toil(game, partial(_make, game.path, self._kept(game), self._colour_blind))):
            self._known[game.stamp] = made
            self.stop()

    def stop(self) -> None:
        self._in_hand = None
        self._thinker.forget()
