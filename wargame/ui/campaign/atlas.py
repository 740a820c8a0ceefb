"""A map of territories, a ladder or a tree."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import pygame
import shapely
from pygame import FRect, Surface, Vector2

from wargame.editions.campaign.display import Atlas, Site
from wargame.ui import theme
from wargame.ui.canvas import Action, Canvas, Hotspot
from wargame.ui.shapes import dot, line, shape

_SITE = Vector2(150, 52)
_LEAST = 92


def _spread(sites: Sequence[Site], room: FRect) -> list[Vector2]:
    """Stretched to fill the room."""

    def share(site: Site, axis: int) -> float:
        least, most = (limit(each.at[axis] for each in sites) for limit in (min, max))
        return (site.at[axis] - least) / (most - least) if most > least else 0.5

    return [Vector2(room.x + room.width * share(site, 0), room.y + room.height * share(site, 1)) for site in sites]


@lru_cache(maxsize=2)
def _lands(
    size: tuple[int, int], middles: tuple[tuple[float, ...], ...], holders: tuple[int | None, ...], scale: float
) -> Surface:
    """Each territory is the ground that is nearest to it, in its holder's colour."""
    picture, points = Surface((2 * size[0], 2 * size[1]), pygame.SRCALPHA), shapely.MultiPoint(middles)
    picture.fill(theme.alpha(theme.INK, 0))
    coast = points.buffer(150 * scale) & shapely.box(0, 0, *size).buffer(-6 * scale)
    cells = shapely.get_parts(shapely.voronoi_polygons(points, extend_to=coast))
    for middle, holder in zip(points.geoms, holders, strict=True):
        land = (min(cells, key=middle.distance) & coast).buffer(-22 * scale).buffer(19 * scale)
        colour = theme.BAR if holder is None else theme.shade(theme.side_colour(holder), 0.2)
        for part in (each for each in shapely.get_parts(land) if each.area):
            pygame.draw.polygon(picture, colour, (2 * shapely.get_coordinates(part.exterior)).tolist())
    return pygame.transform.smoothscale(picture, size)


def _size(middles: Sequence[Vector2]) -> Vector2:
    """Narrower where sites that lie side by side would touch."""
    gaps = (abs(a.x - b.x) - 18 for n, a in enumerate(middles) for b in middles[:n] if abs(a.y - b.y) < _SITE.y + 6)
    return Vector2(max(_LEAST, min([_SITE.x, *gaps])), _SITE.y)


def _draw_link(canvas: Canvas, start: Vector2, end: Vector2, size: Vector2, directed: bool) -> None:
    line(canvas, (start.x, start.y), (end.x, end.y), theme.FAINT, 3)
    if directed and start != end:
        along = (end - start).normalize()
        tip = end - along * (2 + min(size[n] / 2 / abs(along[n]) for n in (0, 1) if along[n]))
        shape(canvas, [tip, tip - along.rotate(26) * 13, tip - along.rotate(-26) * 13], theme.MUTED)


def _tip(site: Site, names: Sequence[str]) -> str:
    held = "" if site.holder is None else f" · {names[site.holder]}"
    return "\n".join((site.name + held, *(": ".join(filter(None, note)) for note in site.notes)))


def draw_atlas(
    canvas: Canvas, rect: FRect, atlas: Atlas, names: Sequence[str], picks: Mapping[int, Action], chosen: int | None
) -> None:
    """`picks` are the sites that can be clicked."""
    ground = FRect(rect.x, rect.y, rect.width, rect.height - 26)
    canvas.box(ground, theme.INK, 8)
    middles = _spread(atlas.sites, ground.inflate(-_SITE.x - 90, -_SITE.y - 110))
    if not atlas.directed and len(middles) > 1:
        pixels = tuple(tuple((middle - ground.topleft) * canvas.scale) for middle in middles)
        holders = tuple(site.holder for site in atlas.sites)
        canvas.image(_lands(canvas.pixels(ground).size, pixels, holders, canvas.scale), ground.center)
    size = _size(middles)
    for a, b in atlas.links:
        _draw_link(canvas, middles[a], middles[b], size, atlas.directed)
    for number, (site, middle) in enumerate(zip(atlas.sites, middles, strict=True)):
        card, action = FRect(middle - size / 2, size), picks.get(number)
        hovered = canvas.spot(Hotspot(f"site:{number}", card.copy(), action, _tip(site, names)))
        if (lit := number == chosen or (site.current and chosen is None)) or action:
            canvas.box(card.inflate(10, 10), theme.GOLD if lit else theme.WHITE if hovered else theme.MUTED, 13)
            canvas.box(card.inflate(5, 5), theme.INK, 11)
        colour = theme.CHOSEN if site.holder is None else theme.side_colour(site.holder)
        canvas.box(card, theme.CARD if site.holder is None else theme.shade(colour, 0.36), 9, colour)
        lines = [(text, 12.5, theme.TEXT) for text in canvas.lines(site.name, size.x - 12, 12.5, True)[:2]]
        under = [] if site.holder is None else [(names[site.holder], 10.5, colour)]
        for place, (text, points, ink) in enumerate(shown := [*lines, *under]):
            at = middle.x, middle.y + 15 * (place - (len(shown) - 1) / 2)
            canvas.text(text, at, points, ink, True, "center", size.x - 10)
    advice = "Click one that is ringed to choose it." if picks else "Point at one to read about it."
    right = rect.right - canvas.text(advice, (rect.right, rect.bottom - 8), 12, theme.MUTED, anchor="midright")
    x, pitch = rect.x, (right - rect.x) / len(names)
    for seat, name in enumerate(names):
        dot(canvas, (x + 5, rect.bottom - 8), 5, theme.side_colour(seat))
        x += 28 + canvas.text(name, (x + 14, rect.bottom - 8), 12, theme.MUTED, anchor="midleft", room=pitch - 28)
