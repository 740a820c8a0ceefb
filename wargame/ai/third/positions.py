"""What it would be worth to a unit to end its move at each of some spots."""

import math
from functools import cached_property
from typing import NamedTuple

import shapely

from wargame.ai.third.bands import Band, Field
from wargame.ai.third.goals import bounty, goal_of, sneaks, turns_left
from wargame.ai.third.paths import distances, nearest_in
from wargame.editions.third.grounds import map_of
from wargame.editions.third.marches import mover_of
from wargame.editions.third.mines import MINER, minefields
from wargame.editions.third.sections import stand_ins
from wargame.editions.third.words import Sort, Stat, Token
from wargame.table.cover import shelter_at
from wargame.table.geometry import XY, Body, bearing, flat
from wargame.table.sightlines import lines_of_sight

_NEXT_TURN = 0.5
"""What a shot that has to wait a turn is worth."""
_DRIFT, _CLOSING, _RUSH = 0.002, 0.008, 0.07
"""For an inch, as shares of the unit's worth: toward a goal in good time, toward the enemy, and when it is late."""
_SURE_PACE = 0.7
_IN_COVER = 0.6
_SAFE = 32.0
"""A unit that is hiding backs away until the enemy is this far off."""


class Spot(NamedTuple):
    at: XY
    gone: float = 0.0
    """The length of the move there."""
    rough: bool = False


class Survey:
    """One unit's outlook as it comes to move."""

    def __init__(self, field: Field, band: Band, may_fire: bool = True) -> None:
        self.field, self.band, self.terrain = field, band, field.scene.rules.terrain
        self.goal, self.sneaks = goal_of(field, band), sneaks(field)
        self.fires = may_fire and not self.sneaks and not band.has(Token.SHAKEN)
        self.troops = band.riders or band
        """Those whose fight it is."""
        self.brawls = field.is_brawler(self.troops)
        self.bounties = {foe: bounty(field, foe) for foe in field.foes}
        self.mover = None if band.card.flies else mover_of(field.scene, band.models[0])

    @cached_property
    def charges(self) -> dict[Band, float]:
        return {foe: self.troops.assault(foe) * each for foe, each in self.bounties.items()}

    @cached_property
    def threats(self) -> dict[Band, float]:
        """What each foe would gain by charging the unit."""
        return {foe: 0.0 if foe.locked else max(0.0, foe.assault(self.band)) for foe in self.field.foes}

    @cached_property
    def prey(self) -> Band | None:
        def appeal(foe: Band) -> float:
            harm = max(self.troops.fire(foe, 12) * self.bounties[foe], self.charges[foe] * self.brawls)
            return (harm + 0.1) / math.pow(max(self.band.gap(foe), 0) + 8, 1.5)

        return max(self.field.foes, key=appeal, default=None)

    @cached_property
    def aim(self) -> XY:
        """Where it looks for a fight."""
        if self.prey:
            return self.prey.nearest(self.band.at)
        chart = map_of(self.field.scene)
        zone = chart.zone(1 - self.field.side)
        return (zone.centroid.x, zone.centroid.y) if zone.area and self.goal.zeal > 1 else chart.centre

    @cached_property
    def heading(self) -> XY:
        """Where it is bound."""
        return self.aim if self.goal.region is None else nearest_in(self.goal.region, self.band.at)

    @cached_property
    def stand_off(self) -> float:
        """The range that it likes: the longest at which its fire is near its best."""
        if self.brawls or not self.prey:
            return 0.0
        fire = {inches: self.troops.fire(self.prey, inches) for inches in (36, 24, 18, 12, 6)}
        return next(inches - 2.0 for inches in fire if fire[inches] >= 0.45 * max(fire.values()))

    def sights(self, points: list[XY]) -> list[list[bool]]:
        """For each point, whether each foe is in view past the terrain."""
        foes, scene = self.field.foes, self.field.scene
        shapes = [stand_ins(scene, foe.models[n])[:1] or [foe.models[n].body] for foe in foes for n in (0, -1)]
        if not shapes:
            return [[] for _ in points]
        height = (self.band.holder or self.band.models[0]).body.height
        lookers = [Body(-2, x, y, 0.9 * height, 0.0, 0.0, 0.0) for x, y in points]
        seen = lines_of_sight(self.terrain, lookers, [each[0] for each in shapes], ())
        found: list[list[bool]] = (seen[:, ::2] | seen[:, 1::2]).tolist()
        return found

    def _clash(self, spot: Spot, sights: list[bool]) -> tuple[float, float]:
        """The harm that it should do from there, and the harm that it should come to."""
        band, goal = self.band, self.goal
        gone = 6 * math.ceil(spot.gone / 6 - 0.001)
        if band.has(Token.MOVED):
            gone = max(gone, 6)
        now = later = charge = shot_at = charged = 0.0
        for (foe, worth), seen in zip(self.bounties.items(), sights, strict=True):
            middle = foe.gap_to(spot.at)
            front, inches = middle - band.spread, middle - band.spread / 2
            if foe.has(Token.UNAWARE):
                charged += band.worth * (self.sneaks and front < foe.card.profile[Stat.I] + 1.5)
                continue
            if not foe.locked:
                still = band.fire(foe, inches, 0, seen) * worth
                later = max(later, still)
                now = max(now, band.fire(foe, inches, gone, seen) * worth if gone else still)
                if seen and not foe.has(Token.FLEEING):
                    shot_at += max(foe.fire(band, inches), foe.fire(band, inches - foe.speed, 6))
            if front < self.troops.lunge - 0.7 - 2 * spot.rough + 2 * bool(band.riders):
                charge = max(charge, self.charges[foe])
            if front < foe.speed + foe.lunge:
                charged = max(charged, self.threats[foe])
        if band.card.sort is Sort.INFANTRY and shelter_at(self.terrain, Body(-1, *spot.at, 0.0, 0.5, 0.4, 1.0)):
            shot_at, charged = shot_at * _IN_COVER, charged * _IN_COVER
        # A unit that stands still to fire cannot also assault.
        dealt = now * self.fires + charge if gone else max(now * self.fires, charge)
        last = turns_left(self.field.scene, hopeful=True) == 1
        danger = band.worth * math.tanh((shot_at / 2 + charged) / band.worth)
        danger *= 0.3 if self.brawls and goal.zeal else 1.0
        return dealt + _NEXT_TURN * later * (not last), danger

    def progress(self, points: list[XY], worth: float) -> list[float]:
        band, goal, found = self.band, self.goal, [0.0] * len(points)
        if goal.zeal and not goal.hurry:
            keen = worth * _CLOSING * goal.zeal * (2 if self.brawls or band.riders else 1)
            away = distances(self.terrain, self.mover, shapely.Point(self.aim), points)
            found = [-keen * (max(far - self.stand_off, 0) + far / 8) for far in away]
        if not goal.zeal:
            gaps = ([foe.gap_to(point) for foe in self.field.foes] for point in points)
            found = [worth * _CLOSING * min([_SAFE, *each]) for each in gaps]
        if goal.region is not None:
            spare = 0.0 if goal.hurry else (turns_left(self.field.scene) - 1) * min(band.pace, 10) * _SURE_PACE
            away = distances(self.terrain, self.mover, goal.region, points)
            rush = _RUSH * (3 if goal.leave or (not spare and not goal.hurry) else 1)
            losses = [_DRIFT * far + rush * max(far - spare, 0) for far in away]
            found = [each - max(worth, goal.stake) * loss for each, loss in zip(found, losses, strict=True)]
        return found

    def mined(self, points: list[XY]) -> list[bool]:
        """Whether the way to each crosses the enemy's mines. A unit that is among them need only get clear."""
        scene, band = self.field.scene, self.band
        if scene.state.notes.get(MINER) != (1 - self.field.side,) or not (fields := minefields(scene)):
            return [False] * len(points)
        mines = shapely.union_all(fields).buffer(band.spread, quad_segs=2)
        among = shapely.intersects_xy(mines, *band.at)
        ways = shapely.points(points) if among else shapely.linestrings([[band.at, point] for point in points])
        return [bool(each) for each in shapely.intersects(mines, ways)]

    def scores(self, spots: list[Spot]) -> list[float]:
        band, points = self.band, [spot.at for spot in spots]
        worth = max(band.worth, 40) + (band.riders.worth if band.riders else 0)
        crashes = band.card.sort is Sort.VEHICLE or band.card.biker or band.card.flies
        table, found = self.terrain, []
        outlooks = zip(spots, self.sights(points), self.progress(points, worth), self.mined(points), strict=True)
        for spot, sights, progress, mined in outlooks:
            dealt, danger = self._clash(spot, sights)
            # Troops at the very edge are lost at their first step back.
            edge = min(spot.at[0], spot.at[1], table.width - spot.at[0], table.depth - spot.at[1])
            cornered = 0.0 if self.goal.leave or band.card.armour else 0.004 * max(0.0, 8 - edge)
            bother = 0.01 * bool(spot.gone) + spot.rough * (0.25 if crashes else 0.01) + cornered + 0.3 * mined
            found.append(dealt - self.goal.caution * danger + progress - worth * bother)
        return found

    def facing(self, at: XY) -> float:
        """For a vehicle there: toward what it would shoot at, and what could hurt it."""
        band, x, y = self.band, 0.0, 0.0
        for (foe, worth), seen in zip(self.bounties.items(), self.sights([at])[0], strict=True):
            inches, angle = foe.gap_to(at), bearing(at, foe.at)
            stakes = band.fire(foe, inches) * worth + 2 * foe.fire(band, inches - 6) + 40 / (4 + max(inches, 0))
            weight = (stakes * (1 if seen else 0.3)) ** 2
            x, y = x + weight * math.cos(angle), y + weight * math.sin(angle)
        if not (x or y):
            return round(bearing(at, self.aim) if flat(at, self.aim) else 0.0, 4)
        return round(math.atan2(y, x), 4)
