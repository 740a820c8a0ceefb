"""Shades where the enemy can move, charge and shoot in its next turn."""

import time
from collections.abc import Hashable, Iterable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
import pygame
from pygame import FRect, Surface

from wargame.engine.state import Model
from wargame.engine.threats import Band, Danger, Surveyor, bands_of
from wargame.table.grid import Grid, Loops
from wargame.ui import theme
from wargame.ui.battle.brush import CLEAR, Brush
from wargame.ui.battle.camera import Camera
from wargame.ui.battle.facts import Facts
from wargame.ui.canvas import Canvas, Hotspot
from wargame.ui.theme import Colour

SLICE = 0.005
"""Seconds of a frame that go on working it out."""
PITCH = 16
"""Of the patterns, in layout units."""
ABOUT = "Threats\nShades where the enemy can move, charge and shoot in its next turn. Point at an enemy to see its own."
ROUGHLY = (
    "It supposes the best dice, and is good to about half an inch. Models are in nobody's way, and nobody leaps a gap. "
    "Sight is taken from a sample of the places in reach, to a trooper's head on the floor in view."
)
KINDS = {
    "Move": "The enemy can get here.",
    "Charge": "A base that is partly on this ground can be charged.",
    "Shoot": "A base that is partly on this ground can be shot at.",
}
"""In the order of a `Danger`'s fields."""


class _Asked(NamedTuple):
    facts: Facts
    floor: float
    models: tuple[int, ...]
    """Those under the mouse, if any."""


def _colour(kind: str) -> Colour:
    return {"Move": theme.WHITE, "Charge": theme.TONES["bad"], "Shoot": theme.GOLD}[kind]


@lru_cache(maxsize=8)
def _pattern(kind: str, colour: Colour, pitch: int, size: tuple[int, int]) -> Surface:
    """A plain wash, stripes or dots."""
    tile, side = Surface((4 * pitch,) * 2, pygame.SRCALPHA), 4 * pitch
    tile.fill(theme.alpha(colour, 38 if kind == "Move" else 0))
    if kind == "Charge":
        for shift in (-side, 0, side):
            pygame.draw.line(tile, theme.alpha(colour, 130), (shift - 9, side + 9), (shift + side + 9, -9), side // 6)
    elif kind == "Shoot":
        pygame.draw.circle(tile, theme.alpha(theme.INK, 110), (side / 4, side / 4), side / 6)
        pygame.draw.circle(tile, theme.alpha(colour, 230), (side / 4, side / 4), side / 9)
    tile = pygame.transform.smoothscale(tile, (pitch, pitch))
    row, sheet = Surface((size[0], pitch), pygame.SRCALPHA), Surface(size, pygame.SRCALPHA)
    row.fblits([(tile, (x, 0)) for x in range(0, size[0], pitch)], pygame.BLEND_RGBA_ADD)
    sheet.fblits([(row, (0, y)) for y in range(0, size[1], pitch)], pygame.BLEND_RGBA_ADD)
    return sheet


class ThreatOverlay:
    """A band's danger is kept until the band moves or changes, so the player's own moves cost next to nothing."""

    def __init__(self, camera: Camera) -> None:
        self.camera = camera
        self.on = False
        self.hidden: frozenset[str] = frozenset()
        """The kinds that the player has switched off."""
        self.danger: Danger | None = None
        """What is shown."""
        self._loops: dict[str, Loops] = {}
        self._revision = 0
        self._asked: _Asked | None = None
        self._chores: Iterator[object] | None = None
        self._surveyor: tuple[Hashable, Surveyor] | None = None
        self._dangers: dict[Band, Danger] = {}

    @property
    def key(self) -> Hashable:
        """Changes whenever `paint` would paint something else."""
        return bool(self._loops) and (self._revision, self.hidden)

    @property
    def working(self) -> bool:
        return self._chores is not None

    def _toggle(self) -> None:
        self.on = not self.on

    def _toggle_kind(self, kind: str) -> None:
        self.hidden ^= {kind}

    def follow(self, facts: Facts, pointed_at: Model | None, blind: bool) -> None:
        """Does a frame's share of the work. Only the first shading is shown before it is whole."""
        viewer = facts.view.player or 0
        if blind or not self.on or (self._asked and self._asked.facts.view.player != facts.view.player):
            self._asked, self._chores, self.danger, self._loops = None, None, None, {}
        if blind or not self.on:
            return
        hostile = pointed_at is not None and (pointed_at.side != viewer or facts.view.player is None)
        asked = _Asked(facts, self.camera.floor, facts.mates(pointed_at.id) if pointed_at and hostile else ())
        if asked != self._asked:
            self._asked, self._chores = asked, self._work(asked, viewer)
        deadline = time.perf_counter() + SLICE
        for _ in self._chores or ():
            if time.perf_counter() > deadline:
                return
        self._chores = None

    def _work(self, asked: _Asked, viewer: int) -> Iterator[object]:
        facts, lie = asked.facts, (asked.floor, asked.facts.obstacles)
        if self._surveyor is None or self._surveyor[0] != lie:
            self._surveyor, self._dangers = (lie, Surveyor(self.camera.terrain, *lie)), {}
            yield None
        surveyor, dangers, bare = self._surveyor[1], {}, self.danger is None
        enemies = [model.id for model in facts.view.state.models[: len(facts.figures)] if model.side != viewer]
        for done, squad in enumerate(dict.fromkeys(map(facts.mates, asked.models or enemies))):
            threats = []
            for model in squad:
                threats += facts.threats(model)
                yield None
            for band in bands_of(threats):
                if band not in self._dangers:
                    self._dangers[band] = yield from surveyor.danger(band)
                dangers[band] = self._dangers[band]
            if bare and done % 3 == 0:
                yield from self._show(surveyor.grid, dangers.values())
        if not asked.models:
            self._dangers = dangers
        yield from self._show(surveyor.grid, dangers.values())

    def _show(self, grid: Grid, dangers: Iterable[Danger]) -> Iterator[None]:
        masks = np.zeros((len(KINDS), grid.size), bool)
        for danger in dangers:
            masks |= danger
        if self.danger is None or not np.array_equal(masks, self.danger):
            loops = {}
            for kind, mask in zip(KINDS, masks, strict=True):
                yield None
                loops[kind] = grid.outlines(mask)
            self.danger, self._loops, self._revision = Danger(*masks), loops, self._revision + 1

    def paint(self, canvas: Canvas, layer: Surface, onto: Surface) -> None:
        """Both surfaces are the viewport's size, and `layer` is scrap."""
        camera, shown = self.camera, [kind for kind in self._loops if kind not in self.hidden]
        board = camera.board.move(-camera.viewport.x, -camera.viewport.y).clip(layer.get_rect())
        onto.set_clip(board)
        for kind in shown:
            pattern = _pattern(kind, _colour(kind), round(PITCH * canvas.scale), layer.size)
            layer.fill(CLEAR, board)
            Brush(canvas, camera, layer).patches(self._loops[kind], theme.WHITE)
            layer.blit(pattern, board, board, pygame.BLEND_RGBA_MULT)
            onto.blit(layer, board, board)
        # The other outlines wind round every piece of terrain, and would bury the table.
        for loop, _ in self._loops["Charge"] if "Charge" in shown else ():
            Brush(canvas, camera, onto).loop(loop, _colour("Charge"))
        onto.set_clip(None)

    def draw_controls(self, canvas: Canvas, corner: tuple[float, float], facts: Facts, blind: bool) -> None:
        """The button, and beside it the legend."""
        rect, tip = FRect(corner, (92, 24)), "This distance has to be guessed." if blind else ABOUT
        spot = Hotspot("threats", rect.copy(), None if blind else self._toggle, tip, pygame.K_x)
        canvas.button(spot, "Threats  (X)", chosen=self.on and not blind, size=11.5, fill=theme.BAR)
        if self._asked is None:
            return
        for kind, meaning in KINDS.items():
            rect = FRect(rect.right + 4, rect.y, canvas.width_of(kind, 11.5, True) + 42, rect.height)
            tip = f"{kind}\n{meaning} Click to show or hide it.\n{facts.view.rules.threat_note}\n{ROUGHLY}"
            hovered = canvas.spot(
                Hotspot(f"threats:{kind.lower()}", rect.copy(), partial(self._toggle_kind, kind), tip)
            )
            canvas.box(rect, theme.HOVER if hovered else theme.BAR, 6)
            shown, swatch = kind not in self.hidden, FRect(rect.x + 6, rect.y + 4, 24, 16)
            canvas.box(swatch, theme.CARD, 0, _colour(kind) if shown else theme.FAINT)
            if shown:
                area = canvas.pixels(swatch)
                canvas.surface.blit(_pattern(kind, _colour(kind), round(PITCH * canvas.scale * 0.6), area.size), area)
            ink = theme.TEXT if shown else theme.FAINT
            canvas.text(kind, (swatch.right + 5, rect.centery), 11.5, ink, True, "midleft")
        _, floor, models = self._asked
        whose = facts.name(facts.view.state.models[models[0]]) if models else ""
        level = (f'Floors to {floor:g}" up' if floor else "On the ground") * (len(self.camera.floors) > 1)
        if words := "Working…" if self.working else whose or level:
            canvas.pill(words, (rect.right + 12 + canvas.width_of(words, 11.5, True) / 2, rect.centery), size=11.5)
