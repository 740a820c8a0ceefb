"""The ready-made pieces that a table is built from by hand. Each is drafted about the origin."""

import math
from collections.abc import Iterable
from functools import cache
from random import Random
from typing import Any, NamedTuple

from wargame.names import slug
from wargame.table.geometry import Corners, rectangle
from wargame.worlds.fitting import Group
from wargame.worlds.frames import pieces_of, tidy
from wargame.worlds.generators import Draft, Generator, Shape
from wargame.worlds.plots import moved, ruin

STRUCTURES, BARRIERS, GROUND, WILDS = "Structures", "Barriers", "Ground", "Other worlds"
_UNEVEN = (1.0, 1.0, 0.94, 1.0, 0.9, 1.0, 0.96, 0.88, 1.0, 0.95)


class Stamp(NamedTuple):
    name: str
    shelf: str
    text: str
    group: Group

    @property
    def id(self) -> str:
        return slug(self.name)


def _oval(length: float, width: float) -> Corners:
    """Its first side is level, so that its frame starts square to the table."""
    turns = ((math.tau * (k - 0.5) / len(_UNEVEN), reach) for k, reach in enumerate(_UNEVEN))
    return tuple(
        tidy((math.sin(turn) * reach * length / 2, -math.cos(turn) * reach * width / 2)) for turn, reach in turns
    )


def _point(kind: str, **keys: Any) -> Draft:
    return {"kind": kind, "at": (0, 0)} | keys


def _line(kind: str, length: float, **keys: Any) -> Draft:
    return {"kind": kind, "line": [(-length / 2, 0), (length / 2, 0)]} | keys


def _area(kind: str, length: float, width: float, **keys: Any) -> Draft:
    return {"kind": kind, "outline": _oval(length, width)} | keys


def _plot(kind: str, length: float, width: float) -> Draft:
    return {"kind": kind, "outline": rectangle((0, 0), length, width, 0)}


def _stamp(name: str, shelf: str, text: str, *drafts: Draft) -> Stamp:
    return Stamp(name, shelf, text, pieces_of(moved(drafts, (0, 0))))


def _structures() -> list[Stamp]:
    ladder = _point("ladder") | {"at": (1.5, 3.1)}
    rows: list[tuple[str, str, list[Draft]]] = [
        ("Ruin", "Broken walls with windows, round ground that gives shelter.", ruin(Random(1), 6, 5, 1)),
        ("Tall ruin", "A ruin with an upper floor and a ladder.", ruin(Random(1), 6.5, 5.5, 2)),
        ("Building", "Closed, with doors and windows.", [_point("building", size=(6, 5))]),
        ("Tower", "A deck on legs. Set on another deck, it is a further storey.", [_point("tower"), ladder]),
        (
            "Blockhouse",
            "A deck on a solid block, with parapets.",
            [_point("tower", name="blockhouse", solid=True, parapets=("north", "west")), ladder],
        ),
        ("Walkway", "Held between two decks of one height, it spans them.", [_line("walkway", 6, parapets=["left"])]),
        ("Ladder", "Held near the edge of a floor, it leans against it.", [_point("ladder")]),
        ("Container", "A solid box with a top to stand on.", [_point("container")]),
        ("Crate", "A low box.", [_point("container", name="crate", size=(1.4, 1.4), height=1.1, colour="#a08a4c")]),
        ("Tank", "An upright drum with a top to stand on.", [_point("tank")]),
        ("Bunker", "It can be held, and destroyed.", [_point("bunker")]),
    ]
    return [_stamp(name, STRUCTURES, text, *drafts) for name, text, drafts in rows]


@cache
def common_stamps() -> tuple[Stamp, ...]:
    """One at least of every kind of piece."""
    return (
        *_structures(),
        _stamp("Wall", BARRIERS, "Taller than a model. It can have windows.", _line("wall", 5)),
        _stamp("Barricade", BARRIERS, "Low enough to shoot over.", _line("barricade", 3)),
        _stamp("Pipe", BARRIERS, "As high as a model.", _line("pipe", 4.5)),
        _stamp("Hedge", BARRIERS, "Low and thick.", _line("hedge", 6)),
        _stamp("Fence", BARRIERS, "Low and thin.", _line("fence", 6)),
        _stamp("Crater", GROUND, "Difficult ground inside a low rim.", _point("crater")),
        _stamp("Rubble", GROUND, "Difficult ground that gives shelter.", _area("rubble", 5, 4)),
        _stamp("Wood", GROUND, 'Sight reaches 6" into it, and never through.', _area("wood", 9, 7)),
        _stamp("Hill", GROUND, "It hides what is behind it, and lifts what is on it.", _area("hill", 12, 9)),
        _stamp("Crops", GROUND, "A field that gives a little shelter.", _plot("crops", 9, 6)),
        _stamp("Trench", GROUND, "The best shelter that the ground gives.", _plot("trench", 8, 1.6)),
        _stamp("Water", GROUND, "Difficult ground.", _area("water", 7, 5)),
        _stamp("Road", GROUND, "Open ground.", _plot("road", 14, 3.6)),
        _stamp("Clearing", GROUND, "Open ground, a shade lighter.", _area("open", 6, 5)),
        _stamp("Difficult", GROUND, "Ground that slows a model.", _area("difficult", 4.5, 3.5)),
        _stamp("Very difficult", GROUND, "Ground that slows a model more.", _area("very difficult", 4.5, 3.5)),
        _stamp("Dangerous", GROUND, "Ground that slows a model, and can harm it.", _area("dangerous", 4, 3)),
        _stamp("Impassable", GROUND, "With a height, it blocks sight too.", _area("impassable", 4, 3)),
        _stamp("Manhole", GROUND, "A way into the tunnels, in a battle that has them.", _point("manhole")),
    )


def wild_stamps(generators: Iterable[Generator]) -> list[Stamp]:
    """The generators' areas that have a look of their own, with their going and their hazards."""
    found: dict[str, Stamp] = {}
    for generator in generators:
        for feature in (feature for entry in generator.entries for feature in entry.features):
            piece, length = feature.piece, sum(feature.length) / 2
            if "look" in piece and "name" in piece and feature.shape is not Shape.STORM:
                width = length / 4 if feature.shape in (Shape.GASH, Shape.RIVER) else 0.75 * length
                draft = piece | {"outline": _oval(length, width)}
                stamp = _stamp(piece["name"].capitalize(), WILDS, f"As on the {generator.name} table.", draft)
                found.setdefault(stamp.id, stamp)
    return list(found.values())
