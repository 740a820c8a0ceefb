"""Immediate-mode widgets. A screen draws itself each frame, and what it draws says what a click there does.

Positions are in layout units, which grow with the window up to the scale that the player has chosen.
"""

import math
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

import pygame
from pygame import FRect, Rect, Surface

from wargame.ui import lettering, theme
from wargame.ui.keymap import Keymap
from wargame.ui.theme import Colour
from wargame.ui.typed import Typing, repeat_keys

XY = tuple[float, float]
Action = Callable[[], object]
Anchor = Literal["topleft", "midleft", "midright", "topright", "center", "midtop"]
LAYOUT = (1440, 810)
"""The least room that a screen has, in layout units."""
LAG = 2
"""Frames that a panel may be out of date. The window draws as many more before it rests."""


@dataclass
class Hotspot:
    id: str
    rect: FRect
    action: Action | None = None
    tip: str = ""
    key: int | None = None
    scroll: Callable[[float], object] | None = None
    drag: Callable[[float], object] | None = None
    """Is told how far across it the mouse is, from 0 to 1, for as long as the button is held."""
    passes: bool = False
    """Clicks here go on to the screen."""


class _Kept(NamedTuple):
    key: Hashable
    place: Hashable
    picture: Surface
    hotspots: list[Hotspot]
    tip: str
    lag: int = 0


@lru_cache(maxsize=640)
def _rendered(text: str, pixels: int, bold: bool, colour: Colour, room: int) -> Surface:
    if room and lettering.width(text, pixels, bold) > room:
        while text and lettering.width(text + "…", pixels, bold) > room:
            text = text[:-1].rstrip()
        text += "…"
    return lettering.render(text, pixels, bold, colour)


_width = lru_cache(maxsize=4096)(lettering.width)


@lru_cache(maxsize=2048)
def _wrapped(text: str, pixels: int, bold: bool, room: int) -> tuple[str, ...]:
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        for word in paragraph.split(" "):
            if line and lettering.width(f"{line} {word}", pixels, bold) > room:
                lines.append(line)
                line = word
            else:
                line = f"{line} {word}" if line else word
        lines.append(line)
    return tuple(lines)


@lru_cache(maxsize=64)
def _corner_disc(radius: int, colour: Colour) -> Surface:
    disc = Surface((2 * radius + 1, 2 * radius + 1), pygame.SRCALPHA)
    disc.fill(theme.alpha(colour, 0))
    large = pygame.transform.scale_by(disc, 4)
    pygame.draw.rect(large, colour, large.get_rect(), border_radius=4 * radius)
    return pygame.transform.smoothscale(large, disc.get_size())


@lru_cache(maxsize=256)
def _tag(text: str, pixels: int, ink: Colour, fill: Colour, size: tuple[int, int]) -> Surface:
    large = Surface((4 * size[0], 4 * size[1]), pygame.SRCALPHA)
    large.fill(theme.alpha(fill, 0))
    pygame.draw.rect(large, fill, large.get_rect(), border_radius=2 * size[1])
    tag, words = pygame.transform.smoothscale(large, size), _rendered(text, pixels, True, ink, 0)
    tag.blit(words, words.get_rect(center=tag.get_rect().center))
    return tag


def _nothing(_: FRect) -> float:
    return 0


class Canvas:
    def __init__(self, surface: Surface) -> None:
        self.hotspots: list[Hotspot] = []
        self.mouse: XY = (-1, -1)
        self.shift = False
        self.keys = Keymap()
        self.scale = 1.0
        self.chosen_scale: float | None = None
        """Pixels to a layout unit, where the window has room for that."""
        self.typing: Typing | None = None
        self.typing_shown = False
        """Its field has been drawn in this frame."""
        self.entered = False
        """The latest typing was ended with Enter."""
        self._under_mouse: str | None = None
        self.turns = 0
        """Counts the turns of the wheel."""
        self.began = 0.0
        """When work on this frame began, by `time.perf_counter`."""
        self.surface = surface
        self._kept: dict[str, _Kept] = {}
        self._stained: list[Rect] = []
        """What has been drawn over the panels. Elsewhere they are still on the surface in the next frame."""
        self.begin(surface)

    def begin(self, surface: Surface) -> None:
        self._kept_before, self._kept = self._kept, {}
        self._stained_before, self._stained = self._stained if surface is self.surface else [surface.get_rect()], []
        self.surface = surface
        self.largest_scale = max(0.5, min(surface.width / LAYOUT[0], surface.height / LAYOUT[1]))
        if (scale := min(self.largest_scale, self.chosen_scale or self.largest_scale)) != self.scale:
            self.mouse, self.scale = (self.mouse[0] * self.scale / scale, self.mouse[1] * self.scale / scale), scale
        self.area = FRect(0, 0, surface.width / self.scale, surface.height / self.scale)
        top = self.at_mouse()
        self._under_mouse = top.id if top else None
        self.hotspots = []
        self.tip, self.typing_shown = "", False
        self.tip_room = self.area
        self.tip_hides: Callable[[FRect], float] = _nothing
        """How much that matters a tip would hide there."""

    def forget(self) -> None:
        """Has every panel drawn afresh in the next frame."""
        self._kept = {}

    def start_typing(self, typing: Typing) -> None:
        self.typing = typing
        repeat_keys(True)

    def stop_typing(self, keep: bool = True, entered: bool = False) -> None:
        if typing := self.typing:
            self.typing, self.entered = None, entered
            repeat_keys(False)
            if keep:
                typing.commit(" ".join(typing.text.split()))

    def point_mouse(self, pixel: XY) -> None:
        self.mouse = pixel[0] / self.scale, pixel[1] / self.scale

    def at_mouse(self, wanted: Callable[[Hotspot], object] = lambda _: True) -> Hotspot | None:
        return next((s for s in reversed(self.hotspots) if s.rect.collidepoint(self.mouse) and wanted(s)), None)

    def is_under_mouse(self, name: str) -> bool:
        return name == self._under_mouse

    def pixels(self, rect: FRect) -> Rect:
        left, top = round(rect.left * self.scale), round(rect.top * self.scale)
        return Rect(left, top, round(rect.right * self.scale) - left, round(rect.bottom * self.scale) - top)

    @contextmanager
    def clipped(self, rect: FRect) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(self.pixels(rect).clip(before))
        yield
        self.surface.set_clip(before)

    @property
    def spent(self) -> float:
        """Seconds of this frame, so far."""
        return time.perf_counter() - self.began

    def kept(self, name: str, rect: FRect, key: Hashable, draw: Action, until: float = math.inf) -> None:
        """Draws an opaque panel, unless its key is as it was and so is the mouse's business with it.

        Once `until` seconds of the frame are spent, a new key waits for a later frame.
        """
        area = self.pixels(rect).clip(self.surface.get_rect())
        touched = rect.collidepoint(self.mouse) and (self._under_mouse, self.turns)
        place, old = (tuple(area), touched), self._kept_before.get(name)
        if old and old.place == place and ((same := old.key == key) or (old.lag < LAG and self.spent > until)):
            old = old if same else old._replace(lag=old.lag + 1)
            if area.collidelist(self._stained_before) >= 0:
                self.surface.blit(old.picture, area)
            self.hotspots += old.hotspots
            self.tip = old.tip or self.tip
        else:
            first, tip = len(self.hotspots), self.tip
            draw()
            picture = old.picture if old and old.picture.size == area.size else Surface(area.size, 0, self.surface)
            picture.blit(self.surface, (0, 0), area)
            old = _Kept(key, place, picture, self.hotspots[first:], self.tip if self.tip != tip else "")
        self._kept[name] = old

    def stain(self, rect: FRect) -> None:
        """Has the panels there put back in the next frame."""
        self._stained.append(self.pixels(rect))

    def spot(self, spot: Hotspot) -> bool:
        """Registers a place that answers the mouse. Returns whether the mouse is on it."""
        spot.rect = spot.rect.clip(FRect(*(edge / self.scale for edge in self.surface.get_clip())))
        self.hotspots.append(spot)
        hovered = spot.id == self._under_mouse and spot.rect.collidepoint(self.mouse)
        if hovered and spot.tip:
            self.tip = self.keys.worded(spot.tip, spot.key)
        return hovered

    def box(self, rect: FRect, colour: Colour, radius: float = 0, outline: Colour | None = None) -> None:
        if outline:
            self.box(rect, outline, radius)
            edge = max(1, round(self.scale)) / self.scale
            rect, radius = rect.inflate(-2 * edge, -2 * edge), radius - 1
        area = self.pixels(rect)
        r = min(round(radius * self.scale), area.height // 2, area.width // 2)
        if r <= 0:
            self.surface.fill(colour, area.clip(self.surface.get_rect()))
            return
        whole, disc = self.surface.get_rect(), _corner_disc(r, colour)
        self.surface.fill(colour, area.inflate(0, -2 * r).clip(whole))
        for top, row in ((area.top, 0), (area.bottom - r, r + 1)):
            self.surface.fill(colour, Rect(area.left + r, top, area.width - 2 * r, r).clip(whole))
            self.surface.blit(disc, (area.left, top), (0, row, r, r))
            self.surface.blit(disc, (area.right - r, top), (r + 1, row, r, r))

    def image(self, image: Surface, centre: XY) -> None:
        self.surface.blit(image, image.get_rect(center=(round(centre[0] * self.scale), round(centre[1] * self.scale))))

    def width_of(self, text: str, size: float = 14, bold: bool = False) -> float:
        return _width(text, round(size * self.scale), bold) / self.scale

    def text(
        self,
        text: str,
        at: XY,
        size: float = 14,
        colour: Colour = theme.TEXT,
        bold: bool = False,
        anchor: Anchor = "topleft",
        room: float = 0,
    ) -> float:
        """One line, cut short if it is wider than `room`. Returns its width."""
        image = _rendered(text, round(size * self.scale), bold, colour, int(room * self.scale))
        self.surface.blit(image, image.get_rect(**{anchor: (round(at[0] * self.scale), round(at[1] * self.scale))}))
        return image.width / self.scale

    def lines(self, text: str, width: float, size: float = 13, bold: bool = False) -> tuple[str, ...]:
        return _wrapped(text, round(size * self.scale), bold, int(width * self.scale))

    def height_of(self, text: str, width: float, size: float = 13, bold: bool = False) -> float:
        return len(self.lines(text, width, size, bold)) * size * 1.35 if text else 0

    def paragraph(
        self, text: str, at: XY, width: float, size: float = 13, colour: Colour = theme.TEXT, bold: bool = False
    ) -> float:
        """Returns its height."""
        for row, line in enumerate(self.lines(text, width, size, bold)):
            self.text(line, (at[0], at[1] + row * size * 1.35), size, colour, bold, room=width + 1)
        return self.height_of(text, width, size, bold)

    def pill(
        self, text: str, centre: XY, colour: Colour = theme.TEXT, fill: Colour = theme.INK, size: float = 12
    ) -> FRect:
        rect = FRect(0, 0, self.width_of(text, size, True) + size * 1.1, size * 1.6)
        rect.center = centre
        self.box(rect, fill, size * 0.8)
        self.text(text, centre, size, colour, True, "center")
        return rect

    def tag(self, text: str, ink: Colour, fill: Colour, width: float, height: float) -> Surface:
        """The picture of a small pill."""
        scale = self.scale
        return _tag(text, round(0.7 * height * scale), ink, fill, (round(width * scale), round(height * scale)))

    def button(
        self,
        spot: Hotspot,
        label: str,
        hint: str = "",
        primary: bool = False,
        chosen: bool = False,
        size: float = 13,
        fill: Colour = theme.CARD,
    ) -> bool:
        """Greyed out if it has no action. Returns whether the mouse is on it."""
        rect, hovered = spot.rect, self.spot(spot)
        label, hint = self.keys.worded(label, spot.key), self.keys.worded(hint, spot.key)
        ink: Colour = theme.TEXT if spot.action else theme.FAINT
        if primary and spot.action:
            fill, ink = theme.shade(theme.GOLD, 1.2 if hovered else 1), theme.INK
        elif chosen or (hovered and spot.action):
            fill = theme.CHOSEN if chosen else theme.HOVER
        self.box(rect, fill, 6)
        lift = max(8.0, size / 1.8) if hint else 0
        self.text(label, (rect.centerx, rect.centery - lift), size, ink, True, "center", rect.width - 8)
        if hint:
            faint = theme.shade(theme.GOLD, 0.4) if ink == theme.INK else theme.MUTED if spot.action else theme.FAINT
            self.text(hint, (rect.centerx, rect.centery + lift + 2), 11, faint, anchor="center", room=rect.width - 8)
        return hovered

    def veil(self, action: Action | None = None) -> None:
        """Dims everything drawn so far and takes it out of the mouse's and the keys' reach."""
        self.surface.fill((105, 105, 110), special_flags=pygame.BLEND_RGB_MULT)
        self.stain(self.area)
        self.typing_shown, self.tip_room, self.tip_hides = False, self.area, _nothing
        self.hotspots, self.tip = [Hotspot("veil", self.area, action, key=pygame.K_ESCAPE)], ""

    def _place_tip(self, width: float, height: float) -> FRect:
        """At the corner of the mouse where it hides least."""
        x, y = self.mouse
        corners = [(left, top) for top in (y + 22, y - 12 - height) for left in (x + 18, x - 12 - width)]
        places = [FRect(corner, (width, height)).clamp(self.tip_room) for corner in corners]
        return min(places, key=lambda place: (place.inflate(20, 20).collidepoint(x, y), self.tip_hides(place)))

    def draw_tip(self) -> None:
        """The first line of a tip with several is its title."""
        if not self.tip:
            return
        title, _, body = self.tip.partition("\n") if "\n" in self.tip else ("", "", self.tip)
        width = max(self.width_of(title, 13, True), *(self.width_of(line, 13) for line in self.lines(body, 300))) + 2
        rect = self._place_tip(width + 20, self.height_of(body, 300) + (20 if title else 0) + 14)
        self.stain(rect)
        self.box(rect, theme.INK, 6, theme.CHOSEN)
        self.text(title, (rect.x + 10, rect.y + 7), 13, theme.GOLD, True)
        self.paragraph(body, (rect.x + 10, rect.y + (27 if title else 7)), 300)


@dataclass
class Scroll:
    """How far a list has been scrolled."""

    offset: float = 0.0

    def watch(self, canvas: Canvas, name: str, rect: FRect, content: float) -> float:
        """Lets the wheel scroll here, and draws the bar. Returns the top of the content."""
        self.offset = max(0.0, min(self.offset, content - rect.height))
        canvas.spot(Hotspot(name, rect, scroll=self._turn))
        if content > rect.height + 1:
            length = max(24.0, rect.height**2 / content)
            top = rect.y + (rect.height - length) * self.offset / (content - rect.height)
            canvas.box(FRect(rect.right - 5, top, 3, length), theme.CHOSEN, 1)

            def drag(_: float) -> None:
                share = (canvas.mouse[1] - rect.y - length / 2) / max(1.0, rect.height - length)
                self.offset, canvas.turns = share * (content - rect.height), canvas.turns + 1

            canvas.spot(Hotspot(f"{name} bar", FRect(rect.right - 8, rect.y, 9, rect.height), drag=drag))
        return rect.y - self.offset

    def _turn(self, notches: float) -> None:
        self.offset -= notches * 48
