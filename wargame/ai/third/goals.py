"""What the mission asks of each unit, and which of the enemy matter most."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import shapely
from shapely.geometry.base import BaseGeometry

from wargame.ai.third.bands import Band, Field
from wargame.editions.third.basics import View, bunkers, card, garrison, strength, unit_of
from wargame.editions.third.grounds import map_of
from wargame.editions.third.holds import Hold, has_room
from wargame.editions.third.missions import Aim
from wargame.editions.third.objectives import bearer
from wargame.editions.third.sentries import is_quiet
from wargame.editions.third.victory import SURE_TURNS, last_turn
from wargame.editions.third.words import Sort, Token, Work
from wargame.editions.third.works import works
from wargame.engine.state import Model
from wargame.table.geometry import XY, flat


@dataclass(frozen=True)
class Goal:
    """With no region, the unit is free to fight."""

    region: BaseGeometry | None = None
    hurry: bool = False
    """It goes now. Otherwise it need only be there by the end."""
    stake: float = 0.0
    """What getting there is worth, in points, if that is more than the unit is."""
    touch: XY | None = None
    """One model is to stand on this spot."""
    enter: Model | None = None
    """A bunker to get into."""
    wreck: Model | None = None
    """Something to assault."""
    leave: bool = False
    escort: Band | None = None
    """The unit that a character is to join."""
    caution: float = 0.2
    """What a point of its own is worth, against one of the enemy's."""
    zeal: float = 1.0
    """How keen it is to close with the enemy."""

    @property
    def on_foot(self) -> bool:
        return bool(self.touch or self.enter or self.wreck)


_HIDE = Goal(caution=3.0, zeal=0.0)
_ROOM = 60.0
"""In square inches."""
_HUNT = Goal(caution=0.05, zeal=2.5)


def turns_left(scene: View, hopeful: bool = False) -> int:
    """Counting this one. Of a game of random length, those that are sure, or that are likely."""
    now, last = max(1, scene.state.round), last_turn(scene)
    if last is None and scene.rules.mission.after_alarm:
        return scene.rules.mission.turns + 1
    return max(1, (last or SURE_TURNS + 2 * hopeful) - now + 1)


def _attacks(field: Field) -> bool:
    return field.side == field.scene.rules.attacker


def _away(band: Band, region: BaseGeometry) -> float:
    return float(region.distance(shapely.Point(band.at)))


def _can_reach(band: Band, region: BaseGeometry, spare: float = 0.0) -> bool:
    return _away(band, region) <= band.pace * turns_left(band.scene, hopeful=True) + spare


def _share_out(bands: list[Band], places: Sequence[BaseGeometry], suits: Callable[[Band, int], bool]) -> dict[int, int]:
    """One place for each unit, by its id, and one unit for each place: the shortest journeys first."""
    trips = [
        (_away(band, place) / max(band.pace, 0.1), band.unit.id, n)
        for band in bands
        for n, place in enumerate(places)
        if suits(band, n)
    ]
    given: dict[int, int] = {}
    for _, unit, n in sorted(trips):
        if unit not in given and n not in given.values():
            given[unit] = n
    return given


def _free(field: Field, band: Band) -> list[Band]:
    """The side's units that can be sent somewhere. One that is being set down is among them."""
    others = [each for each in field.friends if each.unit is not band.unit]
    return [each for each in (*others, band) if not each.has(Token.FLEEING) and not each.riders]


def _quarters(field: Field, band: Band) -> Goal:
    """Each quarter that the side is in keeps the unit that is least use elsewhere. The nearest go to the others."""
    chart = map_of(field.scene)
    able = [each for each in _free(field, band) if each.holds_ground and not each.is_character and not each.locked]
    insides = [chart.quarter(corner).buffer(-2.5, join_style="mitre") for corner in range(4)]

    def restless(each: Band) -> float:
        return 12 * field.is_brawler(each) - 20 * field.is_battery(each) + each.speed - flat(each.at, chart.centre)

    given: dict[int, int] = {}
    for each in sorted(able, key=lambda each: (restless(each), each.unit.id)):
        if (corner := chart.quarter_at((*each.at, 0.0))) not in given.values():
            given[each.unit.id] = corner
    for _ in range(2):
        spare, taken = [each for each in able if each.unit.id not in given], set(given.values())
        given |= _share_out(spare, insides, lambda each, n: n not in taken and _can_reach(each, insides[n], 2))  # noqa: B023
    if band.unit.id not in given:
        return Goal()
    return Goal(insides[given[band.unit.id]], stake=100, caution=0.6 if turns_left(field.scene) <= 2 else 0.25)


def _enemy_zone(field: Field, band: Band) -> Goal:
    zone = map_of(field.scene).zone(1 - field.side).buffer(-1.5, join_style="mitre")
    return (
        Goal(zone, stake=field.scene.rules.mission.points(0))
        if not zone.is_empty and _can_reach(band, zone, 2)
        else Goal()
    )


def _second_line(field: Field, band: Band) -> Goal:
    if not _attacks(field):
        return Goal(zeal=0.5)
    chart = map_of(field.scene)
    far, out = chart.third(1 - field.side), chart.table.difference(chart.third(field.side).buffer(1))
    if _can_reach(band, far, band.spread):
        return Goal(far, hurry=band.speed > 6, stake=field.scene.rules.mission.points(0))
    return Goal(out, stake=field.scene.rules.mission.points(1), zeal=1.5)


def _prize(field: Field, band: Band) -> Goal:
    scene = field.scene
    if holder := bearer(scene):
        if holder.side != field.side:
            return Goal(shapely.Point(holder.body.point[:2]), hurry=field.is_brawler(band), caution=0.05, zeal=2)
        if unit_of(scene, holder) is not band.unit:
            return Goal()
        home = map_of(scene).from_home(field.side, 12).intersection(map_of(scene).table.buffer(-8))
        return Goal(None if home.is_empty else home, caution=3.0, zeal=0.0)
    spots = [marker.point[:2] for marker in scene.state.markers]
    seekers = [each for each in _free(field, band) if each.card.fights and not each.locked]
    n = _share_out(seekers, [shapely.Point(spot) for spot in spots], lambda *_: True).get(band.unit.id)
    if n is None and spots and band.card.fights and not field.is_battery(band):
        n = min(range(len(spots)), key=lambda each: flat(spots[each], band.at))
    return Goal() if n is None else Goal(shapely.Point(spots[n]), hurry=True, stake=150, touch=spots[n])


def _objective(field: Field, band: Band) -> Goal:
    middle = map_of(field.scene).objective.centroid
    able = [each for each in _free(field, band) if each.holds_ground]
    first = min(able, key=lambda each: _away(each, middle) / max(each.pace, 0.1), default=band)
    if band is first:
        return Goal(middle, hurry=True, stake=150, touch=(middle.x, middle.y))
    return Goal() if field.is_battery(band) else Goal(middle.buffer(4), hurry=_attacks(field))


def _bunkers(field: Field, band: Band) -> Goal:
    scene, takes = field.scene, field.scene.rules.mission.aim is Aim.TAKE_BUNKERS
    built = bunkers(scene)
    if band.holder in built and (takes or not _attacks(field)):
        return Goal(band.holder.body.outline, enter=band.holder, zeal=0.0)
    empty = [each for each in built if not garrison(scene, each)] if takes or not _attacks(field) else []
    outside = [each for each in _free(field, band) if each.holder not in built and not each.locked]

    def suits(each: Band, n: int) -> bool:
        return has_room(scene, Hold(empty[n]), each.models) and _can_reach(each, empty[n].body.outline)

    if (n := _share_out(outside, [each.body.outline for each in empty], suits).get(band.unit.id)) is not None:
        return Goal(empty[n].body.outline, hurry=True, stake=100, enter=empty[n])
    return Goal(zeal=1.5, caution=0.1) if _attacks(field) else Goal(zeal=0.5)


def _sabotage(field: Field, band: Band) -> Goal:
    site = next(iter(works(field.scene, Work.INSTALLATION)), None)
    if site is None:
        return Goal()
    if not _attacks(field):
        return Goal() if field.is_battery(band) else Goal(site.body.outline.buffer(4), hurry=True)
    return Goal(site.body.outline, hurry=True, stake=150, wreck=site, caution=0.05) if band.card.fights else _HUNT


def _escape(field: Field, band: Band) -> Goal:
    chart = map_of(field.scene)
    exits = chart.exits(field.side)
    if exits is None:
        return Goal(zeal=1.5, caution=0.1)
    must = field.scene.rules.mission.aim is Aim.BREAK_OUT
    return Goal(exits, hurry=True, stake=100, leave=True) if _can_reach(band, exits, band.spread + 9 * must) else Goal()


def _bars_the_way(foe: Band) -> bool:
    return bool(foe.reach) if foe.card.armour else foe.holds_ground


def _clear_the_way(field: Field, band: Band) -> Goal:
    """What cannot be silenced in time is given a wide berth, if its guns leave any ground to stand on."""
    barring = [foe for foe in field.foes if _bars_the_way(foe)]
    rings = [
        shapely.Point(foe.at).buffer(foe.reach + foe.spread + band.spread + min(foe.speed, 3), 6) for foe in barring
    ]
    clear = map_of(field.scene).table.buffer(-band.spread).difference(shapely.union_all(rings))
    if not barring or clear.area < _ROOM or not _can_reach(band, clear):
        return _HUNT
    return Goal(clear, stake=400, caution=0.05, zeal=0.5)


def _delay(field: Field, band: Band) -> Goal:
    if _attacks(field):
        return _clear_the_way(field, band)
    if not band.holds_ground:
        return Goal()
    longest = max(each.reach for each in (band, *field.friends) if each.holds_ground)
    if not field.foes or band.reach < min(longest, 18) or turns_left(field.scene) > 2:
        return _HIDE
    rings = shapely.buffer(shapely.points([foe.nearest(band.at) for foe in field.foes]), max(band.reach, 3) - 1, 4)
    return replace(_HIDE, region=shapely.union_all(rings))


_GOALS: dict[Aim, Callable[[Field, Band], Goal]] = {
    Aim.QUARTERS: _quarters,
    Aim.ENEMY_ZONE: _enemy_zone,
    Aim.PRIZE: _prize,
    Aim.OBJECTIVE: _objective,
    Aim.ANNIHILATE: lambda field, _: _HUNT if _attacks(field) else _HIDE,
    Aim.TAKE_BUNKERS: _bunkers,
    Aim.DESTROY_BUNKERS: _bunkers,
    Aim.SABOTAGE: _sabotage,
    Aim.CONVOY: _escape,
    Aim.BREAK_OUT: _escape,
    Aim.DELAY: _delay,
    Aim.SECOND_LINE: _second_line,
}


def host_for(field: Field, character: Band) -> Band | None:
    """The squad that a character on his own should be with."""
    squads = [
        each
        for each in field.friends
        if each.card.fights and not (each.card.armour or each.is_character or each.holder or each.has(Token.FLEEING))
    ]
    brawls = field.is_brawler(character)

    def bother(each: Band) -> float:
        unlike = 8 * (field.is_brawler(each) != brawls) + 2 * abs(each.speed - character.speed)
        return character.gap(each) + unlike - min(len(each.models), 10) / 2

    return min(squads, key=bother, default=None)


def goal_of(field: Field, band: Band) -> Goal:
    """A transport has that of its passengers."""
    band = band.riders or band
    goal = _GOALS.get(field.scene.rules.mission.aim, lambda *_: Goal(caution=0.35))(field, band)
    alone = band.is_character and not band.holder and "monstrous-creature" not in band.card.rules
    if alone and not goal.hurry and not band.has(Token.PRIZE) and (host := host_for(field, band)):
        return Goal(shapely.Point(host.nearest(band.at)).buffer(2, quad_segs=3), hurry=True, escort=host)
    return goal


def lies_low(field: Field) -> bool:
    """The side wins by staying alive."""
    return field.scene.rules.mission.aim in (Aim.ANNIHILATE, Aim.DELAY) and not _attacks(field)


def sneaks(field: Field) -> bool:
    """The alarm has not been raised, and none of the side's engines is about to raise it."""
    scene = field.scene
    if not is_quiet(scene) or not _attacks(field):
        return False
    return not any(card(scene, model).armour or card(scene, model).biker for model in scene.team(field.side))


def _to_silence(foe: Band) -> float:
    """In a rearguard every unit counts alike, until it is down to half strength."""
    if foe.card.armour:
        return min(4.0, 150 / foe.worth) if foe.reach or foe.riders else 0.1
    left, start = strength(foe.scene, foe.unit)
    share = (left - start // 2) / max(left, 1)
    return min(5.0, 120 / (share * foe.worth)) if foe.holds_ground and share > 0 else 0.1


def bounty(field: Field, foe: Band) -> float:
    """What harm to this unit is worth, for each of its points."""
    scene, aim = field.scene, field.scene.rules.mission.aim
    if foe.card.sort is Sort.WORK:
        return 0.0
    if foe.unit.sentry:
        return 0.1
    if foe.card.sort is Sort.BUNKER:
        return 2.5 if aim in (Aim.TAKE_BUNKERS, Aim.DESTROY_BUNKERS) else 1.0
    if foe.has(Token.PRIZE) or foe.has(Token.PLANTING):
        return 6.0
    worth = 1 + min(1.5, foe.riders.worth / foe.worth / 2) if foe.riders else 1.0
    if foe.has(Token.FLEEING) and aim is not Aim.ANNIHILATE:
        return 0.4
    chart = map_of(scene)
    if aim in (Aim.OBJECTIVE, Aim.SABOTAGE):
        return worth * (1 + max(0.0, 1.5 - _away(foe, chart.objective) / 10))
    if aim is Aim.DELAY and _attacks(field):
        return _to_silence(foe)
    if aim is Aim.QUARTERS and turns_left(scene) <= 3:
        return worth * (1.5 if foe.holds_ground and not foe.is_character else 0.6)
    if aim in (Aim.CONVOY, Aim.BREAK_OUT) and (exits := chart.exits(1 - field.side)):
        return worth * (1.6 if foe.speed and _can_reach(foe, exits, foe.spread) else 0.7)
    return worth
