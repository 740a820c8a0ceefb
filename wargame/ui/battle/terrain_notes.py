"""What the tooltip says about the terrain at a spot."""

from collections.abc import Sequence

import shapely

from wargame.table.features import EVERYONE, Harm, Hazard, When
from wargame.table.geometry import Point, flat
from wargame.table.terrain import MANHOLE, Prism, Role, Terrain

_ROLES = {
    Role.WALL: '{:g}" high. It cannot be stood on.',
    Role.DECK: '{:g}" up.',
    Role.LADDER: 'climbs to {:g}".',
    Role.DANGEROUS: "dangerous ground.",
    Role.IMPASSABLE: "impassable.",
}
_WHEN = {
    When.ENTERING: "on coming {into}",
    When.MOVING: "on any move {inside}",
    When.STANDING: "on stopping or staying {inside}",
    When.DOUBLE: "on a double for the distance moved {inside}",
    When.STRANDED: "on starting a turn immobilised {inside}",
}
_HARM = {
    Harm.HIT: "a Strength {} hit",
    Harm.WOUND: "a wound",
    Harm.SAVE_OR_DIE: "a model must save or die",
    Harm.LOST: "a model is lost",
    Harm.IMMOBILISED: "it is immobilised",
}


def _listed(words: Sequence[object], last: str = "and") -> str:
    return f"{', '.join(map(str, words[:-1]))} {last} {words[-1]}" if len(words) > 1 else str(words[0])


def _whom(movers: Sequence[str]) -> str:
    return "" if set(movers) == set(EVERYONE) else f" for {_listed(movers)}"


def _ground(prism: Prism) -> str:
    if prism.role is not Role.DIFFICULT:
        return _ROLES[prism.role].format(prism.top - prism.bottom if prism.role is Role.WALL else prism.top)
    grade = "very " if prism.steps > 1 else "slightly " if prism.dice > 2 else ""
    return f"{grade}difficult ground{_whom(prism.slows)}."


def _danger(hazard: Hazard) -> str:
    near = f'within {hazard.reach:g}"' if hazard.reach else ""
    when = _WHEN[hazard.when].format(into=near or "into it", inside=near or "in it")
    harm = _HARM[hazard.harm].format(hazard.strength) + " on the rear armour" * hazard.rear
    faces, each = sorted(set(hazard.on)), "unit" if hazard.per_unit else "model"
    upwards = len(faces) > 1 and faces == list(range(faces[0], 7))
    roll = "" if len(faces) == 6 else f" that rolls a {f'{faces[0]}+' if upwards else _listed(faces, 'or')}"
    return f"Hazard{_whom(hazard.to)}, {when}: {harm}{', D6 times' * hazard.d6_times}, for each {each}{roll}."


def describe(terrain: Terrain, point: Point) -> str:
    """A few words on the highest piece at this spot, and a line for each hazard that reaches it."""
    spot = shapely.Point(point[:2])
    if any(flat(point, manhole) < MANHOLE for manhole in terrain.manholes):
        return "Manhole: a way into the tunnels, in a battle that has them."
    here = [prism for prism in terrain.ladders if prism.polygon.distance(spot) < 0.25]
    here = here or [prism for prism in (*terrain.blocks, *terrain.areas) if prism.polygon.intersects(spot)]
    prism = max((prism for prism in here if prism.bottom <= point[2]), key=lambda prism: prism.top, default=None)
    notes = {prism.name: [_ground(prism)]} if prism else {}
    for depth in (each for each in terrain.depths if each.polygon.intersects(spot)):
        notes.setdefault(depth.name, []).append("Closed to bikes and vehicles.")
    for peril in (each for each in terrain.perils if each.outline.distance(spot) <= each.hazard.reach):
        notes.setdefault(peril.name, []).append(_danger(peril.hazard))
    lines = []
    for name, (first, *rest) in notes.items():
        lines += [f"{name[:1].upper()}{name[1:]}: {first[0].lower()}{first[1:]}", *rest]
    return "\n".join(dict.fromkeys(lines))
