"""A small picture of a battlefield, with a mission's zones drawn over it."""

from collections.abc import Sequence
from functools import lru_cache

import pygame
import shapely
from pygame import FRect, Rect, Surface

from wargame.engine.display import Zone
from wargame.table.battlefield import Battlefield
from wargame.ui import theme
from wargame.ui.art.scenery import scenery
from wargame.ui.canvas import Canvas

_WIDE = 720
"""The picture is painted this many pixels across, and then scaled."""


def _colour(zone: Zone) -> theme.Colour:
    return theme.GOLD if zone.side is None else theme.side_colour(zone.side)


def _layer(zone: Zone, size: tuple[int, int], ppi: float) -> Surface:
    """A goal is hatched, so that it is not taken for a place to deploy."""
    layer, colour, inner = Surface(size, pygame.SRCALPHA), _colour(zone), zone.region.buffer(-2 / ppi)
    for part in (each for each in shapely.get_parts(inner) if isinstance(each, shapely.Polygon) and each.area):
        for ring in (part.exterior, *part.interiors):
            corners = (shapely.get_coordinates(ring) * ppi).tolist()
            filled = ring.equals(part.exterior) and not zone.goal
            pygame.draw.polygon(layer, theme.alpha(colour, 105 * filled), corners)
            pygame.draw.lines(layer, colour, True, corners, 4)
    for x in range(0, sum(size), 30) if zone.goal else ():
        stripe = shapely.LineString([(x / ppi, 0), (0, x / ppi)]).intersection(inner)
        for piece in (each for each in shapely.get_parts(stripe) if each.length):
            pygame.draw.lines(
                layer, theme.alpha(colour, 210), False, (shapely.get_coordinates(piece) * ppi).tolist(), 5
            )
    return layer


@lru_cache(maxsize=16)
def _picture(battlefield: Battlefield, zones: tuple[Zone, ...], room: tuple[int, int]) -> Surface:
    ppi = _WIDE / max(battlefield.size)
    picture = scenery(battlefield, ppi).copy()
    for zone in zones:
        picture.blit(_layer(zone, picture.size, ppi))
    return pygame.transform.smoothscale(picture, picture.get_rect().fit(Rect((0, 0), room)).size)


def draw_map(
    canvas: Canvas, room: FRect, battlefield: Battlefield, zones: tuple[Zone, ...], roles: Sequence[str]
) -> None:
    """A key beside or beneath it names the colours, and the tooltip names the zones under the mouse."""
    names = [*roles, *(f"Side {side + 1}" for side in range(len(roles), len(theme.SIDES)))]
    key = {("Objective" if zone.side is None else names[zone.side] + "'s goal" * zone.goal): zone for zone in zones}
    beside = FRect(room.topleft, (room.width - 116 * bool(key), room.height))
    above, table = (
        FRect(room.topleft, (room.width, room.height - 20 * -(-len(key) // 3))),
        FRect((0, 0), battlefield.size),
    )
    rect = max(beside, above, key=lambda each: table.fit(each).width)
    picture = _picture(battlefield, zones, canvas.pixels(rect).size)
    shown = FRect(0, 0, picture.width / canvas.scale, picture.height / canvas.scale)
    shown.center = rect.center
    canvas.image(picture, shown.center)
    for place, (name, zone) in enumerate(key.items()):
        swatch = FRect(shown.right + 8, shown.y + 3 + 20 * place, 11, 11)
        if rect is above:
            swatch.topleft = shown.x + 120 * (place % 3), shown.bottom + 7 + 20 * (place // 3)
        canvas.box(swatch, theme.BAR if zone.goal else _colour(zone), 2, _colour(zone))
        canvas.text(name, (swatch.right + 5, swatch.centery), 11.5, theme.MUTED, anchor="midleft", room=100)
    if shown.collidepoint(canvas.mouse):
        x, y = ((canvas.mouse[n] - shown[n]) * battlefield.size[n] / shown.size[n] for n in (0, 1))
        under = [zone for zone in zones if shapely.intersects_xy(zone.region, x, y)]
        canvas.tip = "\n".join(each.text if each.side is None else f"{names[each.side]}: {each.text}" for each in under)
