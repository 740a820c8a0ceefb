"""How pieces hold on to each other: ladders to edges, walkways to decks, and one storey to the one below."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest
from typing import Any, NamedTuple

import shapely

from wargame.schema import parse
from wargame.table.battlefield import Battlefield, Container, Ladder, Piece, Ruin, Run, Tank, Tower, Walkway
from wargame.table.geometry import XY, bearing, corners_of, flat, polar
from wargame.worlds.frames import Frame, altered, frame_of, shape_of, tidy, warped

Group = tuple[Piece, ...]
"""A piece, and then what goes with it: its ladders, and whatever stands on it."""
SNAP = 1.5
"""How near to an edge a ladder has to be brought."""
STANDOFF = 0.1
LONGEST_SPAN = 14.0
_RUNG = 0.35
_TOUCH = 0.4


class Deck(NamedTuple):
    shape: shapely.Polygon
    top: float
    overhangs: bool


def decks_of(*pieces: Piece) -> list[Deck]:
    """What can be stood on."""
    found = []
    for piece in pieces:
        if isinstance(piece, Ruin):
            found += [Deck(shapely.Polygon(floor.outline), floor.height, True) for floor in piece.floors]
        elif isinstance(piece, Tower | Walkway | Container | Tank):
            solid = isinstance(piece, Container | Tank) or (isinstance(piece, Tower) and piece.solid)
            found.append(Deck(shapely.Polygon(piece.outline), piece.height, not solid))
    return found


def serves(ladder: Ladder, deck: Deck) -> bool:
    return ladder.bottom < deck.top <= ladder.top + 0.2 and deck.shape.distance(shapely.Point(ladder.at)) < _TOUCH


def _bears(deck: Deck, piece: Piece) -> bool:
    return deck.shape.buffer(_TOUCH, join_style="mitre").covers(shape_of(piece))


def group_at(pieces: Sequence[Piece], index: int) -> list[int]:
    """The places of a piece's group."""
    places = [index]
    for place in places:
        for deck in decks_of(pieces[place]):
            for other, piece in enumerate(pieces):
                stands = isinstance(piece, Run | Tower) and piece.bottom == deck.top and _bears(deck, piece)
                climbs = isinstance(piece, Ladder) and piece.top < deck.top + 0.5 and serves(piece, deck)
                if (stands or climbs) and other not in places:
                    places.append(other)
    return places


def _edge_spots(deck: Deck, near: XY) -> Iterator[tuple[XY, float]]:
    """On each side, the place for a ladder that is nearest, and the way that the side runs."""
    ring = corners_of(deck.shape)
    for a, b in pairwise(ring + ring[:1]):
        along, length = bearing(a, b), flat(a, b)
        far = (near[0] - a[0]) * math.cos(along) + (near[1] - a[1]) * math.sin(along)
        far = min(max(far, _RUNG), length - _RUNG) if length > 2 * _RUNG else length / 2
        yield polar(polar(a, along, far), along - math.pi / 2, STANDOFF), along


def _leant(ladder: Ladder, against: Sequence[Deck], every: Sequence[Deck], reach: float) -> Piece:
    """On the nearest open edge, and of two that are as near the higher. It stands on whatever is beneath."""
    offers = []
    for deck in (each for each in against if each.shape.exterior.distance(shapely.Point(ladder.at)) <= reach):
        for at, along in _edge_spots(deck, ladder.at):
            foot = shapely.Point(polar(at, along - math.pi / 2, _TOUCH))
            tops = [each.top for each in every if each.shape.covers(foot)]
            if deck.top not in tops and flat(at, ladder.at) <= reach:
                bottom = max((top for top in tops if top < deck.top), default=0.0)
                offers.append((round(flat(at, ladder.at), 1), -deck.top, at, along, bottom))
    if not offers:
        return ladder
    _, depth, at, along, bottom = min(offers)
    return altered(ladder, at=tidy(at), angle=round(math.degrees(along), 1) % 180, bottom=bottom, top=-depth)


def _landings(centre: XY, along: float, decks: Sequence[Deck]) -> dict[float, XY]:
    """Where a line from the centre first meets a deck of each height."""
    ray, found = shapely.LineString([centre, polar(centre, along, LONGEST_SPAN)]), []
    for deck in (each for each in decks if each.shape.intersects(ray)):
        far = min(flat(centre, point) for point in shapely.get_coordinates(deck.shape.intersection(ray)).tolist())
        found.append((far, deck.top))
    return {top: polar(centre, along, far + 0.05) for far, top in sorted(found, reverse=True)}


def _spanned(walkway: Walkway, decks: Sequence[Deck]) -> Piece:
    """Between two decks of one height, along its own line or else across it."""
    frame = frame_of(walkway)
    for along in (math.radians(frame.angle), math.radians(frame.angle + 90)):
        behind, ahead = (_landings(frame.centre, along + turn, decks) for turn in (math.pi, 0))
        spans = {top: flat(behind[top], ahead[top]) for top in behind.keys() & ahead.keys()}
        if tops := [top for top, span in spans.items() if 0.5 < span <= LONGEST_SPAN]:
            top = min(tops, key=lambda top: (top != walkway.height, spans[top]))
            return altered(walkway, line=(tidy(behind[top]), tidy(ahead[top])), height=top)
    return walkway


def _raised(piece: Piece, rise: float) -> Piece:
    keys = ("bottom", "height") if isinstance(piece, Tower) else ("bottom", "top") if isinstance(piece, Ladder) else ()
    return altered(piece, **{key: round(getattr(piece, key) + rise, 3) for key in keys or ("bottom",)})


def _releant(group: Group, others: Sequence[Piece]) -> Group:
    """Each of the group's ladders, back against the deck that it climbs to."""
    own, every = decks_of(*group), decks_of(*group, *others)
    return group[:1] + tuple(
        _leant(piece, [deck for deck in own if abs(deck.top - piece.top) < 0.5], every, math.inf)
        if isinstance(piece, Ladder)
        else piece
        for piece in group[1:]
    )


def reframed(group: Group, frame: Frame, others: Sequence[Piece] = ()) -> Group:
    """With its first piece in this frame."""
    old = frame_of(group[0])
    group = tuple(warped(piece, old, frame) for piece in group)
    return group if old[2:] == frame[2:] else _releant(group, others)


def settled(group: Group, others: Sequence[Piece], floor: float = math.inf) -> Group:
    """As it comes to rest among the others. Decks above `floor` are lifted off, and hold nothing."""
    first, every = group[0], decks_of(*others)
    decks = [deck for deck in every if deck.top <= floor or not deck.overhangs]
    if isinstance(first, Ladder):
        return (_leant(first, decks, every, SNAP),)
    if isinstance(first, Walkway):
        spanned = _spanned(first, every)
        return refitted(reframed(group, frame_of(spanned)), spanned, others)
    if isinstance(first, Run | Tower):
        level = max((deck.top for deck in decks if _bears(deck, first)), default=0.0)
        if level != first.bottom:
            return _releant(tuple(_raised(piece, level - first.bottom) for piece in group), others)
    return group


def refitted(group: Group, first: Piece, others: Sequence[Piece]) -> Group:
    """With another first piece. What went with a deck follows it up or down, and is gone if every deck is."""
    old, new = (sorted({deck.top for deck in decks_of(piece)}) for piece in (group[0], first))
    if not old or not new:
        return (first,)
    rises = {top: new[min(n, len(new) - 1)] - top for n, top in enumerate(old)} | {old[-1]: new[-1] - old[-1]}
    riders = []
    for piece in group[1:]:
        level = piece.top if isinstance(piece, Ladder) else getattr(piece, "bottom", 0.0)
        rise = rises[min(old, key=lambda top: abs(top - level))]
        if isinstance(piece, Ladder) and piece.bottom < old[-1]:
            riders.append(altered(piece, top=round(piece.top + rise, 3)))
        else:
            riders.append(_raised(piece, rise))
    return _releant((first, *riders), others)


def changed(table: Battlefield, **keys: Any) -> Battlefield:
    return parse(Battlefield, dict(table) | keys)


def with_group(table: Battlefield, places: Sequence[int], group: Group) -> Battlefield:
    """The group takes these places. Spare places are emptied, and spare pieces added."""
    pieces: list[Piece | None] = list(table.terrain)
    for place, piece in zip_longest(places, group):
        if place is None:
            pieces.append(piece)
        else:
            pieces[place] = piece
    return changed(table, terrain=[piece for piece in pieces if piece])
