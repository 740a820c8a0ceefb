"""The controls of the selected piece."""

from collections.abc import Callable
from functools import partial
from typing import Any

import pygame

from wargame.errors import DataError
from wargame.table.battlefield import (
    STOREY,
    Covering,
    Crater,
    Floor,
    Hand,
    House,
    Ladder,
    Manhole,
    Patch,
    Piece,
    Ruin,
    Run,
    Side,
    Tank,
    Tower,
    Walkway,
)
from wargame.table.terrain import Terrain
from wargame.ui.battle.terrain_notes import describe
from wargame.ui.editor.form import Form
from wargame.ui.editor.palette import TURN
from wargame.ui.editor.selection import Selection
from wargame.ui.widgets import Button
from wargame.worlds.frames import altered, corners_in, frame_of, name_of, shape_of, tidy
from wargame.worlds.plots import PAINTS

_DIALS = {
    "height": ("Height", 0.5),
    "top": ("Top", 0.5),
    "bottom": ("Stands at", 0.5),
    "rim": ("Rim", 0.1),
    "thickness": ("Thickness", 0.1),
}
_SWITCHES = {
    "windows": "Windows",
    "solid": "Solid",
    "dense": "Dense",
    "steep": "Steep",
    "roof": "Flat roof",
    "fortified": "Fortified",
}
_SAVES = ("usual", "6+", "5+", "4+", "3+", "2+")
_GOINGS = ("usual", "1", "2", "3")


def with_floors(ruin: Ruin, count: float) -> Piece:
    """A new floor is a storey above the last, or else fills the first corner. The tallest wall follows."""
    if not 0 <= count <= 8:
        raise DataError("a ruin has from 0 to 8 floors")
    frame, floors = frame_of(ruin), sorted(ruin.floors, key=lambda floor: floor.height)[: round(count)]
    shares = ((-0.5, -0.5), (0.15, -0.5), (0.15, 0.05), (-0.5, 0.05))
    corner = tuple(tidy(frame.world((x * frame.length, y * frame.width))) for x, y in shares)
    while len(floors) < round(count):
        outline, height = (floors[-1].outline, floors[-1].height) if floors else (corner, 0.0)
        floors.append(Floor(outline=outline, height=min(36, height + STOREY)))
    rise, tallest = STOREY * (len(floors) - len(ruin.floors)), max((run.height for run in ruin.walls), default=0)
    walls = [
        run.plain() | {"height": round(max(0.9, tallest + rise), 3)} if run.height == tallest else run
        for run in ruin.walls
    ]
    return altered(ruin, floors=floors, walls=walls)


class Inspector:
    def __init__(self, form: Form, selection: Selection, cover_saves: bool) -> None:
        self.form, self.selection, self.cover_saves = form, selection, cover_saves

    def _setter(self, key: str, read: Callable[[Any], object] = lambda value: value) -> Callable[[Any], None]:
        return lambda value: self.selection.replace(altered(self.selection.group[0], **{key: read(value)}))

    def draw(self, terrain: Terrain) -> None:
        form, selection, piece = self.form, self.selection, self.selection.group[0]
        fields = type(piece).model_fields
        form.heading(piece.kind)
        form.text("piece name", name_of(piece), self._rename, "Name")
        form.buttons(
            Button("copy", "Copy", selection.copy, "Ctrl+D"),
            Button("mirror", "Mirror", selection.mirror, "A copy, turned about the middle of the table"),
            Button(
                "delete",
                "Delete",
                selection.delete,
                "With its ladders and what stands on it (Delete)",
                key=pygame.K_DELETE,
            ),
        )
        self._draw_frame(piece)
        for key, (label, step) in _DIALS.items():
            if key in fields and not (isinstance(piece, Patch) and piece.kind != "impassable"):
                form.dial(key, label, getattr(piece, key), step, self._setter(key))
        if isinstance(piece, House):
            form.dial("storeys", "Storeys", piece.storeys, 1, self._setter("storeys"), "")
        for key in (key for key in _SWITCHES if key in fields and isinstance(getattr(piece, key), bool)):
            form.switch(key, _SWITCHES[key], getattr(piece, key), self._setter(key))
        for key in (
            ("doors", "windows") if isinstance(piece, House) else ("parapets",) * isinstance(piece, Tower | Walkway)
        ):
            self._draw_sides(key, getattr(piece, key), list(Hand) if isinstance(piece, Walkway) else list(Side))
        if "colour" in fields:
            form.swatches("colour", PAINTS, dict(piece)["colour"], self._setter("colour"))
        if isinstance(piece, Ruin):
            self._draw_ruin(piece)
        if self.cover_saves:
            self._draw_rules(piece, terrain)

    def _rename(self, name: str) -> None:
        piece = self.selection.group[0]
        if name != name_of(piece):
            self.selection.replace(altered(piece, name=name or type(piece).model_fields["name"].default))

    def _draw_frame(self, piece: Piece) -> None:
        form, selection, frame = self.form, self.selection, frame_of(piece)

        def resize(*keys: str) -> Callable[[float], None]:
            def commit(value: float) -> None:
                if value < 0.25:
                    raise DataError('nothing is smaller than 0.25"')
                length, width = (value if key in keys else getattr(frame, key) for key in ("length", "width"))
                selection.reframe(frame._replace(length=length, width=width))

            return commit

        if corners_in(piece) and not isinstance(piece, Walkway):
            chosen = ("corners" if selection.shaping else "whole",)
            form.options(
                "handles",
                "Handles",
                ("whole", "corners"),
                chosen,
                lambda o: setattr(selection, "shaping", o != "whole"),
            )
        if isinstance(piece, Tank | Crater):
            form.dial("across", "Across", frame.length, 0.5, resize("length", "width"))
        elif not isinstance(piece, Manhole):
            form.dial(
                "angle", "Angle", frame.angle, TURN, lambda angle: selection.reframe(frame._replace(angle=angle)), "°"
            )
        if not isinstance(piece, Tank | Crater | Manhole | Ladder):
            form.dial("length", "Length", frame.length, 0.5, resize("length"))
            if isinstance(piece, Walkway):
                form.dial("width", "Width", piece.width, 0.2, self._setter("width"))
            elif not isinstance(piece, Run) or frame.width > 0.1:
                form.dial("width", "Width", frame.width, 0.5, resize("width"))

    def _draw_sides(self, key: str, chosen: tuple[str, ...], sides: list[Side] | list[Hand]) -> None:
        def toggled(side: str) -> list[str]:
            return [each for each in sides if (each in chosen) != (each == side)]

        self.form.heading(key)
        self.form.options(key, "", sides, chosen, self._setter(key, toggled))

    def _draw_ruin(self, ruin: Ruin) -> None:
        form = self.form

        def part(key: str, place: int, field: str, value: object) -> None:
            parts = ruin.plain()[key]
            parts[place] |= {field: value}
            self.selection.replace(altered(ruin, **{key: parts}))

        form.heading("Floors")
        form.dial(
            "floors", "Upper floors", len(ruin.floors), 1, lambda n: self.selection.replace(with_floors(ruin, n)), ""
        )
        for place, floor in enumerate(ruin.floors):
            form.dial(
                f"floor {place + 1}", f"Floor {place + 1}", floor.height, 0.5, partial(part, "floors", place, "height")
            )
        for place, run in enumerate(ruin.walls):
            form.heading(f"Wall {place + 1}")
            form.dial(f"wall {place + 1}", "Height", run.height, 0.5, partial(part, "walls", place, "height"))
            form.switch(f"windows {place + 1}", "Windows", run.windows, partial(part, "walls", place, "windows"))

    def _draw_rules(self, piece: Piece, terrain: Terrain) -> None:
        form = self.form
        if isinstance(piece, Covering):
            form.heading("Cover save")
            save = self._setter("cover", lambda word: None if word == "usual" else int(word[0]))
            form.options("cover", "", _SAVES, (f"{piece.cover}+" if piece.cover else "usual",), save, 3)
        if "going" in type(piece).model_fields:
            going, hazards = dict(piece)["going"], dict(piece)["hazards"]
            own = going.plain() if going else {}
            pick = self._setter("going", lambda word: None if word == "usual" else own | {"dice": int(word)})
            form.heading("Difficult ground: dice for distance")
            form.options("going", "", _GOINGS, (str(going.dice) if going else "usual",), pick)
            if going or hazards:
                inside = shape_of(piece).representative_point()
                form.words(describe(terrain, (inside.x, inside.y, 0)))
