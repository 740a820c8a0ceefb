"""The selected piece, its handles, and what dragging them would make of it."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from wargame.errors import DataError
from wargame.table.battlefield import Battlefield, Crater, Ladder, Manhole, Piece, Run, Tank, Walkway
from wargame.table.geometry import XY, bearing, flat
from wargame.ui import theme
from wargame.ui.battle.brush import Brush
from wargame.ui.canvas import Canvas
from wargame.ui.editor.board import Board, outline, shade
from wargame.ui.editor.palette import GRID, TURN, stepped
from wargame.worlds.fitting import Group, group_at, refitted, reframed, settled, with_group
from wargame.worlds.frames import Frame, corners_in, frame_of, name_of, reshaped, sides_of, with_corner

Pull = Callable[[XY, bool], Group]
"""From where the mouse is, and whether it moves freely, to the group as it would be."""
_GRIP, _CLEAR, _STALK = 9, 7, 30
"""In layout units: how near a click must be, and how far from the frame the corners and the turning handle are."""
_LEAST = 0.5
_TIPS = {
    "turn": "Drag to turn it.",
    "size": "Drag to resize it.",
    "corner": "Drag this corner. On its neighbour, the two become one.",
    "side": "Drag out a new corner.",
}


class Handle(NamedTuple):
    kind: str
    at: XY
    pull: Pull


@dataclass
class Drag:
    kind: str
    start: XY
    pull: Pull
    group: Group | None = None
    refusal: str = ""


def is_straight(piece: Piece) -> bool:
    return isinstance(piece, Run | Walkway) and len(piece.line) == 2


class Selection:
    def __init__(self, board: Board, change: Callable[[Battlefield], object]) -> None:
        self.board, self._change = board, change
        self.places: list[int] = []
        """Those of the selected piece's group."""
        self.shaping = False
        self.drag: Drag | None = None

    @property
    def group(self) -> Group:
        return tuple(self.board.table.terrain[place] for place in self.places)

    @property
    def others(self) -> list[Piece]:
        return [piece for place, piece in enumerate(self.board.table.terrain) if place not in self.places]

    def select(self, index: int | None) -> None:
        self.shaping &= self.places[:1] == [index]
        self.places, self.drag = [] if index is None else group_at(self.board.table.terrain, index), None

    def _put(self, places: list[int], group: Group) -> None:
        self._change(table := with_group(self.board.table, places, group))
        found = [place for place, piece in enumerate(table.terrain) if group and piece == group[0]]
        self.select(places[0] if places and places[0] in found else max(found, default=None))

    def add(self, group: Group) -> None:
        self._put([], group)

    def delete(self) -> None:
        self._put(self.places, ())

    def reframe(self, frame: Frame) -> None:
        self._put(self.places, reframed(self.group, frame, self.others))

    def replace(self, piece: Piece) -> None:
        self._put(self.places, refitted(self.group, piece, self.others))

    def copy(self) -> None:
        """Toward the middle of the table, so that the copy stays on it."""
        frame, (width, depth) = frame_of(self.group[0]), self.board.table.size
        east, south = (math.copysign(1.5, way) for way in (width / 2 - frame.centre[0], depth / 2 - frame.centre[1]))
        self.add(reframed(self.group, frame.shifted(east, south)))

    def mirror(self) -> None:
        frame, (width, depth) = frame_of(self.group[0]), self.board.table.size
        opposite = width - frame.centre[0], depth - frame.centre[1]
        self.add(reframed(self.group, frame._replace(centre=opposite, angle=frame.angle + 180)))

    def nudge(self, east: float, south: float) -> None:
        frame = frame_of(self.group[0]).shifted(east, south)
        self.reframe(frame._replace(centre=self.board.kept_on(frame.centre)))

    def turn(self, degrees: float) -> None:
        frame = frame_of(self.group[0])
        self.reframe(frame._replace(angle=frame.angle + degrees))

    def _moved(self, start: XY, to: XY, free: bool) -> Group:
        frame = frame_of(self.group[0]).shifted(*(stepped(to[n] - start[n], 0.01 if free else GRID) for n in (0, 1)))
        group = reframed(self.group, frame._replace(centre=self.board.kept_on(frame.centre)))
        return group if free else settled(group, self.others, self.board.camera.floor)

    def _turned(self, to: XY, free: bool) -> Group:
        frame = frame_of(self.group[0])
        angle = stepped(math.degrees(bearing(frame.centre, to)) + 90, 1 if free else TURN)
        return reframed(self.group, frame._replace(angle=angle))

    def _stretched(self, signs: XY, clear: float, to: XY, free: bool) -> Group:
        """The opposite corner stays where it is."""
        frame = frame_of(self.group[0])
        local, old = frame.local(to), frame[2:]
        size = [max(_LEAST, stepped(local[n] * signs[n] - clear + old[n] / 2, 0.01 if free else GRID)) for n in (0, 1)]
        size = [max(size)] * 2 if isinstance(self.group[0], Tank | Crater) else size
        centre = frame.world((signs[0] * (size[0] - old[0]) / 2, signs[1] * (size[1] - old[1]) / 2))
        return reframed(self.group, Frame(centre, frame.angle, *size), self.others)

    def _spot(self, to: XY, free: bool) -> XY:
        x, y = self.board.kept_on(to)
        return (x, y) if free else (stepped(x, GRID), stepped(y, GRID))

    def _bent(self, corner: XY, grip: float, to: XY, free: bool) -> Group:
        near = [each for each in corners_in(self.group[0]) if flat(each, to) < grip and not free]
        spot = min(near, key=partial(flat, to), default=self._spot(to, free))
        return refitted(self.group, reshaped(self.group[0], corner, spot), self.others)

    def _split(self, side: int, to: XY, free: bool) -> Group:
        return with_corner(self.group[0], side, self._spot(to, free)), *self.group[1:]

    def handles(self, canvas: Canvas) -> Iterator[Handle]:
        if not self.places or isinstance(piece := self.group[0], Manhole):
            return
        frame, unit = frame_of(piece), canvas.scale / self.board.camera.ppi
        if self.shaping or is_straight(piece):
            yield from (Handle("corner", at, partial(self._bent, at, _GRIP * unit)) for at in corners_in(piece))
        elif not isinstance(piece, Ladder):
            for east, south in ((-1, -1), (1, -1), (1, 1), (-1, 1)):
                at = frame.world((east * (frame.length / 2 + _CLEAR * unit), south * (frame.width / 2 + _CLEAR * unit)))
                yield Handle("size", at, partial(self._stretched, (east, south), _CLEAR * unit))
        if self.shaping:
            for side, (a, b) in enumerate(sides_of(piece)):
                yield Handle("side", ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2), partial(self._split, side))
        elif not isinstance(piece, Tank | Crater):
            width = piece.width if isinstance(piece, Walkway) else frame.width
            yield Handle("turn", frame.world((0, -width / 2 - _STALK * unit)), self._turned)

    def _under_mouse(self, canvas: Canvas) -> Handle | int | None:
        at, unit = self.board.pointer(canvas), canvas.scale / self.board.camera.ppi
        near = [handle for handle in self.handles(canvas) if flat(handle.at, at) <= _GRIP * unit]
        return min(near, key=lambda handle: flat(handle.at, at)) if near else self.board.piece_at(at, 4 * unit)

    def press(self, canvas: Canvas) -> None:
        at, under = self.board.pointer(canvas), self._under_mouse(canvas)
        if isinstance(under, Handle):
            self.drag = Drag(under.kind, at, under.pull)
            return
        self.select(under)
        if under is not None:
            self.drag = Drag("move", at, partial(self._moved, at))

    def move(self, canvas: Canvas) -> None:
        """A click with an unsteady hand is no drag."""
        at, drag = self.board.pointer(canvas), self.drag
        if drag and (drag.group or flat(at, drag.start) * self.board.camera.ppi > 3 * canvas.scale):
            try:
                drag.group, drag.refusal = drag.pull(at, canvas.shift), ""
            except DataError as error:
                drag.refusal = str(error)

    def release(self) -> None:
        drag, self.drag = self.drag, None
        if drag and drag.group:
            self._put(self.places, drag.group)

    def draw(self, brush: Brush, hovers: bool) -> None:
        if self.drag and self.drag.group:
            self._draw_drag(brush, self.drag, self.drag.group)
            return
        canvas = brush.canvas
        under = self._under_mouse(canvas) if hovers and self.board.is_pointed_at(canvas) else None
        if isinstance(under, int) and under not in self.places[:1]:
            outline(brush, self.board.table.terrain[under], theme.WHITE, 1.4)
            canvas.tip = name_of(self.board.table.terrain[under])
        for place, piece in enumerate(self.group):
            outline(brush, piece, theme.GOLD, 1.4 if place else 2.5)
        handles = list(self.handles(canvas))
        if box := [handle.at for handle in handles if handle.kind == "size"]:
            brush.loop(box, theme.TEXT)
        for kind, at, _ in handles:
            hovered = isinstance(under, Handle) and under.at == at
            if kind == "turn":
                frame = frame_of(self.group[0])
                brush.line([frame.world((0, -frame.width / 2)), at], theme.TEXT, 1)
            colour = theme.LINK if kind in ("turn", "side") else theme.GOLD
            brush.dot(at, theme.WHITE if hovered else colour, {"turn": 6, "side": 3}.get(kind, 4.5))
            canvas.tip = _TIPS[kind] if hovered else canvas.tip

    def _draw_drag(self, brush: Brush, drag: Drag, group: Group) -> None:
        shade(brush, self.group, theme.alpha(theme.INK, 130))
        colour, frame = theme.TONES["bad"] if drag.refusal else theme.GOLD, frame_of(group[0])
        self.board.draw_ghost(brush, group, colour, painted=drag.kind == "move")
        size = f'{frame.length:.3g}"' + f' by {frame.width:.3g}"' * (not is_straight(group[0]))
        words = {"move": '{:.2f}", {:.2f}"'.format(*frame.centre), "turn": f"{frame.angle:g}°"}
        brush.pill(words.get(drag.kind, size), self.board.pointer(brush.canvas), down=-26)
