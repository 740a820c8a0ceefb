"""Who is in base contact with whom, in the open and at the openings of buildings."""

from collections.abc import Callable, Sequence

from wargame.editions.third.basics import View, bodies, can_drive, card, fights, present, set_fights
from wargame.editions.third.cards import Unit
from wargame.editions.third.sections import are_neighbours, section_of
from wargame.engine.state import Model
from wargame.table.coherency import touching
from wargame.table.geometry import Body, Point, gap, within

SUPPORT = 2.0
AT_THE_DOOR = 0.5
"""How near to an opening counts as touching it."""
_CAME_FROM = "came from"
_ABREAST = 2
"""How many attack through one opening."""

Pairs = list[tuple[int, int]]


def marks_of(scene: View, attackers: Sequence[Model], target: Unit) -> list[Body]:
    """What these models have to touch, to fight the unit."""
    models = present(scene, target)
    section = section_of(models[0]) if models else None
    if section_of(attackers[0]) is not None or not section:
        return bodies(models) if section_of(attackers[0]) == section else []
    if section.is_roof(scene) and not all(card(scene, model).flies for model in attackers):
        return []
    return section.ways_in(scene, models[0].id)


def _through_openings(scene: View, outside: Sequence[Model], inside: Sequence[Model], target: Unit) -> Pairs:
    """Each attacker that gets at an opening faces one defender, the best first."""
    doors, through = marks_of(scene, outside, target), []
    for door in doors:
        there = [m for m in outside if m not in through and within(gap(m.body, door), AT_THE_DOOR)]
        through += sorted(there, key=lambda model: gap(model.body, door))[: None if door.hull else _ABREAST]
    best = sorted(inside, key=lambda model: -card(scene, model).points)
    return [(model.id, best[n % len(best)].id) for n, model in enumerate(through)]


def pairs(scene: View, a: Unit, b: Unit, reach: float = 0.0) -> Pairs:
    """The models of the one and of the other that touch, or that are within reach."""
    these, those = present(scene, a), present(scene, b)
    if not these or not those:
        return []
    here, there = section_of(these[0]), section_of(those[0])
    if here == there:
        return touching(bodies(these), bodies(those), reach)
    if here and there:
        return [(x.id, y.id) for x in these for y in those] if are_neighbours(scene, these[0], those[0]) else []
    if there:
        return _through_openings(scene, these, those, b)
    return [(x, y) for y, x in _through_openings(scene, those, these, a)]


def engage(scene: View, unit: Unit, others: Sequence[Unit]) -> list[Unit]:
    """Locks the unit in combat with those of them that it touches. Returns those."""
    touched = [other for other in others if pairs(scene, unit, other)]
    locked = [other for other in touched if not scene.rules.cards[other.models[0]].invincible]
    set_fights(scene, fights(scene) + [(unit.id, other.id) for other in locked])
    return touched


def combats(scene: View, takes_part: Callable[[Unit], bool] = lambda _: True) -> list[list[Unit]]:
    """The units of each separate combat."""
    units, found = scene.rules.units, list[set[int]]()
    for a, b in fights(scene):
        if all(present(scene, unit) and takes_part(unit) for unit in (units[a], units[b])):
            linked = [each for each in found if a in each or b in each]
            found = [each for each in found if each not in linked] + [{a, b}.union(*linked)]
    return [[units[each] for each in sorted(combat)] for combat in sorted(found, key=min)]


def free_to_move(scene: View, unit: Unit, others: Sequence[Unit]) -> list[Model]:
    """Its models in the open that touch none of those units."""
    busy = {own for other in others for own, _ in pairs(scene, unit, other)}
    return [m for m in present(scene, unit) if m.id not in busy and m.on_table and not section_of(m) and can_drive(m)]


def note_starts(scene: View, starts: Sequence[Body]) -> None:
    """Keeps where these models began their charge, in hundredths of an inch, until the phase ends."""
    flat = [number for body in starts for number in (body.id, round(body.x * 100), round(body.y * 100))]
    scene.state.notes[_CAME_FROM] = (*scene.state.notes.get(_CAME_FROM, ()), *flat)


def forget_starts(scene: View) -> None:
    scene.state.notes.pop(_CAME_FROM, None)


def came_from(scene: View, model: Model) -> Point:
    """Where its blows come from. A charger strikes the armour that faced it as it set off, wherever it finds room."""
    flat = scene.state.notes.get(_CAME_FROM, ())
    for number, x, y in zip(flat[::3], flat[1::3], flat[2::3], strict=True):
        if number == model.id:
            return x / 100, y / 100, model.body.z
    return model.body.point
