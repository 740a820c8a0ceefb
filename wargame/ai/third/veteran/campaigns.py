"""What the mission pays for: which units matter to the score, and where they should be."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from shapely.geometry.base import BaseGeometry

from wargame.ai.third.bands import Band, Field
from wargame.ai.third.goals import bounty
from wargame.ai.third.paths import distances
from wargame.ai.third.positions import Survey
from wargame.ai.third.veteran.armies import Army, moves_left, turns_after
from wargame.ai.third.veteran.gunnery import Floats, soft
from wargame.ai.third.veteran.stakes import Stakes, lasts, to_halve
from wargame.ai.third.veteran.weights import Weights
from wargame.editions.third.basics import View
from wargame.editions.third.grounds import map_of, quarter_name
from wargame.editions.third.marches import mover_of
from wargame.editions.third.missions import Aim, Special
from wargame.editions.third.objectives import COUNTER, bearer
from wargame.editions.third.scoring import holding, is_damaged
from wargame.editions.third.setting_down import waiting
from wargame.editions.third.victory import verdict
from wargame.editions.third.words import NEUTRAL, Token
from wargame.engine.state import Status

Lure = Callable[[Floats], tuple[Floats, list[str]]]
"""For each formation of a unit's models, what the mission pays for being there, and for what."""
_TOP_SPEED = 15.0
_GUARD, _WATCH, _HUNT = 0.03, 0.06, 0.15
"""As shares of the prize: being near it when it is ours, while it may be either side's, and when it is theirs."""


def army_cost(scene: View) -> float:
    return max(1.0, sum(unit.points for unit in scene.rules.units if unit.side != NEUTRAL) / 2)


class Campaign:
    """Victory points and nothing else. Side 0 is the player's own, and side 1 the enemy."""

    def __init__(self, field: Field, armies: tuple[Army, Army], weights: Weights) -> None:
        self.field, self.scene, self.armies, self.weights = field, field.scene, armies, weights
        self.chart, self.sides = map_of(field.scene), (field.side, 1 - field.side)
        self.cost = army_cost(self.scene)

    def worth(self, who: int) -> tuple[Floats, Floats]:
        """What each unit scores by ending over half strength, and by being left at all."""
        army, rules = self.armies[who], self.scene.rules
        if Special.VICTORY_POINTS not in rules.mission.rules:
            return np.zeros(len(army.bands)), np.zeros(len(army.bands))
        half = army.each(lambda band: band.unit.points / 2)
        guests = army.each(lambda b: sum(rules.cards[m.card].points for m in b.models if m.id not in b.unit.models))
        return half * self._whole(army), half + guests

    def _whole(self, army: Army) -> Floats:
        return army.each(lambda band: not (band.card.armour and is_damaged(self.scene, band.models[0])))

    def keen(self, who: int) -> Floats:
        """What to multiply each unit's worth by."""
        return np.ones(len(self.armies[who].bands))

    def lure(self, band: Band) -> Lure:
        return lambda places: (np.zeros(len(places)), [""] * len(places))

    def lead(self, ours: Stakes, theirs: Stakes) -> float:
        """Those that have yet to arrive count for what they cost."""
        due = [sum(unit.points for unit in waiting(self.scene, side)) for side in self.sides]
        arrived = theirs.total @ theirs.army.each(lambda band: band.models[0].status is not Status.WAITING)
        return float(ours.total.sum() - arrived + due[0] - due[1])

    def _survival(self, who: int) -> Floats:
        """The chance that each unit ends over half strength."""
        turns = turns_after(self.scene, self.sides[1 - who]) + 0.1
        army = self.armies[who]
        return np.array([lasts(to_halve(b), army.wounds[n], turns, self.weights) for n, b in enumerate(army.bands)])

    def _arrives(self, band: Band, away: Floats, moves: float) -> Floats:
        """The chance of being somewhere at the end. `away` is below zero for a unit that is there."""
        reach = min(band.pace, _TOP_SPEED) * moves * self.weights.pace
        return np.asarray(soft(reach - away, 0.15 + 0.14 * reach) * (1 - np.clip(away / (reach + 6), 0, 1) / 4))

    def _away(self, band: Band, box: BaseGeometry, places: Floats, detours: bool) -> Floats:
        """How far most of the models are from a rectangle that lies square to the table, or within it."""
        west, north, east, south = box.bounds
        low = np.array([west or -99, north or -99])
        high = np.where(np.array([east, south]) < self.chart.corners[2], [east, south], 999)
        out = np.maximum(low - places[..., :2], places[..., :2] - high)
        each = np.hypot(*np.maximum(out, 0).T).T + np.minimum(out.max(-1), 0)
        away: Floats = np.sort(each, -1)[..., each.shape[-1] // 2]
        if not detours or band.card.flies:
            return away
        middles, mover = places[..., :2].mean(1).tolist(), mover_of(self.scene, band.models[0])
        direct, walked = (np.array(distances(self.chart.terrain, way, box, middles)) for way in (None, mover))
        return np.asarray(away + (walked - direct) * (away > 0))

    def _places(self, who: int, number: int) -> Floats:
        return self.armies[who].points[None, self.armies[who].models_of(number)]


class Quarters(Campaign):
    """The lead in quarters held is the lead in quarters stood in, so each counts whether it is contested or not."""

    @cached_property
    def _boxes(self) -> list[BaseGeometry]:
        return [self.chart.quarter(corner) for corner in range(4)]

    @cached_property
    def _chances(self) -> list[Floats]:
        """For each side, unit and quarter: that the unit could be there, and count, at the end."""
        found = []
        for who, army in enumerate(self.armies):
            rows = np.zeros((len(army.bands), 4))
            for number, band in enumerate(army.bands):
                if self._counts(band):
                    away = np.hstack([self._away(band, box, self._places(who, number), False) for box in self._boxes])
                    rows[number] = self._arrives(band, away, moves_left(band))
            found.append(rows * self._survivals[who][:, None])
        return found

    @cached_property
    def _survivals(self) -> list[Floats]:
        def stays(band: Band) -> float:
            return 0.6 if band.has(Token.FLEEING) and turns_after(self.scene, band.unit.side) else 1.0

        return [self._survival(who) * army.each(stays) for who, army in enumerate(self.armies)]

    @staticmethod
    def _counts(band: Band) -> bool:
        """Even if it is falling back."""
        return bool(holding(band.scene, band.unit)) and not band.is_character and band.unit.side != NEUTRAL

    @staticmethod
    def _spread(chances: list[list[float]], empty: list[float]) -> float:
        """The quarters to expect when the units share them out. Those with the least choice go first."""
        rows, empty = sorted(chances, key=lambda row: sum(row) / (max(row) + 1e-6)), list(empty)
        for row in rows:
            gains = [chance * need for chance, need in zip(row, empty, strict=True)]
            corner = gains.index(max(gains))
            empty[corner] -= gains[corner]
        return 4 - sum(empty)

    def _others(self, who: int, number: int) -> list[list[float]]:
        return [row for n, row in enumerate(self._chances[who].tolist()) if n != number and any(row)]

    def worth(self, who: int) -> tuple[Floats, Floats]:
        army, (held, alive) = self.armies[who], super().worth(who)
        whole = self._spread(self._others(who, -1), [1.0] * 4)
        able = army.each(self._counts)
        needed = able * [whole - self._spread(self._others(who, n), [1.0] * 4) for n in range(len(able))]
        needed = np.clip(needed / np.maximum(self._survivals[who], 0.2), 0, 1)
        # Those that stand in for one another may fall together.
        shared = able * min(1.0, whole / max(able.sum(), 1))
        return held + self.weights.quarter * self.cost * (0.65 * needed + 0.35 * shared), alive

    def lead(self, ours: Stakes, theirs: Stakes) -> float:
        held = [self._spread(self._others(who, -1), [1.0] * 4) for who in (0, 1)]
        return ours.strength - theirs.strength + self.weights.quarter * self.cost * (held[0] - held[1])

    def lure(self, band: Band) -> Lure:
        if not self._counts(band):
            return super().lure(band)
        number = [each.unit for each in self.armies[0].bands].index(band.unit)
        others, lasting = self._others(0, number), self._survivals[0][number]
        ways = [self._spread(others, [1 - lasting * (n == corner) for n in range(4)]) for corner in range(4)]
        gains = (np.array(ways) - self._spread(others, [1.0] * 4)).clip(0.02) * self.weights.quarter * self.cost
        moves = turns_after(self.scene, self.field.side)

        def lure(places: Floats) -> tuple[Floats, list[str]]:
            away = np.array([self._away(band, box, places, moves > 0) for box in self._boxes]).T
            each = gains * self._arrives(band, away, moves)
            texts = [f"the claim to the {quarter_name(corner)}" for corner in each.argmax(1)]
            return 0.85 * each.max(1) + 0.15 * each.sum(1), texts

        return lure


class Recon(Campaign):
    def _pieces(self, band: Band) -> int:
        """A character scores by himself, once he has left his unit."""
        if band.card.armour:
            return len(band.models)
        return 1 + sum(kit.card.independent for kit in band.kits) * (not band.is_character and not band.holder)

    def worth(self, who: int) -> tuple[Floats, Floats]:
        army, (held, alive), mission = self.armies[who], super().worth(who), self.scene.rules.mission
        zone = self.chart.zone(self.sides[1 - who])
        there = np.hstack(
            [
                self._arrives(band, self._away(band, zone, self._places(who, n), False), moves_left(band))
                for n, band in enumerate(army.bands)
            ]
        )
        there = (0.1 + 0.9 * there) * army.each(self._pieces)
        less = mission.points(1)
        return held + there * (mission.points(0) - less) * self._whole(army), alive + there * less

    def lure(self, band: Band) -> Lure:
        mission, zone = self.scene.rules.mission, self.chart.zone(self.sides[1])
        number, moves = [b.unit for b in self.armies[0].bands].index(band.unit), turns_after(self.scene, self.sides[0])
        sound = self._survival(0)[number] * self._whole(self.armies[0])[number]
        pay = self._pieces(band) * (0.8 * mission.points(1) + sound * (mission.points(0) - mission.points(1)))

        def lure(places: Floats) -> tuple[Floats, list[str]]:
            there = self._arrives(band, self._away(band, zone, places, moves > 0), moves)
            return pay * there, ["reaching the enemy's zone in time"] * len(places)

        return lure


class Rescue(Campaign):
    @cached_property
    def _prize(self) -> float:
        return self.weights.prize * self.cost

    def worth(self, who: int) -> tuple[Floats, Floats]:
        held, alive = super().worth(who)
        army = self.armies[who]
        carries = army.each(lambda band: band.has(Token.PRIZE))
        if len(self._counters):
            soonest = self._times(who)
            alive += (self._haste(soonest) * (soonest <= soonest.min(0))).max(1) * self._prize / len(self._counters) / 3
        return held + 0.15 * self._prize * carries, alive + 0.6 * self._prize * carries

    @cached_property
    def _counters(self) -> Floats:
        return np.array([marker.point for marker in self.scene.state.markers]).reshape(-1, 3)

    def _gaps(self, points: Floats, radius: Floats | float) -> Floats:
        offsets = points[..., None, :] - self._counters
        return np.asarray(np.sqrt((offsets**2).sum(-1)) - radius - COUNTER)

    @staticmethod
    def _moves(gaps: Floats, pace: Floats | float) -> Floats:
        """Between whole moves, so that every inch counts."""
        exact = gaps / (0.92 * np.maximum(pace, 0.1))
        return np.asarray(np.where(gaps <= 0, 0.0, 0.6 * np.ceil(exact) + 0.4 * exact + 0.2))

    @staticmethod
    def _haste(moves: Floats) -> Floats:
        return np.asarray(0.72**moves)

    def _times(self, who: int) -> Floats:
        """For each unit and counter, in turns from the end of this one."""
        army = self.armies[who]
        gaps = army.least(self._gaps(army.points, army.girth[:, None]), 0)
        spare = army.each(moves_left) - turns_after(self.scene, self.sides[who])
        return np.maximum(self._moves(np.maximum(gaps, 0.1), army.pace[:, None]) - spare[:, None], 0)

    def _near(self, band: Band, away: Floats, moves: float) -> Floats:
        """How well the unit is placed for a fight over a prize that is so far off."""
        there = self._arrives(band, np.maximum(away - 3, 0), moves)
        return np.asarray((there + np.exp(-np.maximum(away, 0) / 20)) * min(moves, 1))

    def _search(self, band: Band) -> Lure:
        turns, rival = turns_after(self.scene, self.field.side), self._times(1).min(0)

        def gain(moves: Floats) -> Floats:
            ahead = 0.3 + 0.7 * soft(rival - 0.5 - moves, 0.4)
            return np.where(moves > 0, self._haste(moves) * ahead * soft(turns + 0.4 - moves, 0.15), 1.0)

        bands, covered = self.armies[0].bands, np.zeros(len(self._counters))
        others = gain(self._times(0) + 0.01) * [[each.unit is not band.unit and not each.holder] for each in bands]
        for _ in range(min(others.shape)):
            unit, counter = np.unravel_index(others.argmax(), others.shape)
            covered[counter] = max(covered[counter], others[unit, counter])
            others[unit], others[:, counter] = 0, 0

        def lure(places: Floats) -> tuple[Floats, list[str]]:
            gaps = self._gaps(places, band.girth if band.card.armour else band.models[0].body.radius).min(1)
            own = gain(self._moves(gaps, band.pace))
            each = np.maximum(own - covered, 0) + 0.2 * own
            texts = ["turning over a counter" if gap <= 0 else "the race for a counter" for gap in gaps.min(1)]
            race = (0.75 * each.max(1) + 0.25 * each.sum(1)) / len(covered)
            return self._prize * (race + _WATCH * self._near(band, gaps, turns).mean(1)), texts

        return lure

    def lure(self, band: Band) -> Lure:
        if not (holder := bearer(self.scene)):
            return self._search(band) if len(self._counters) else super().lure(band)
        foes, moves = self.armies[1], turns_after(self.scene, self.field.side)
        hunts = turns_after(self.scene, self.sides[1])

        def flee(places: Floats) -> tuple[Floats, list[str]]:
            away = np.linalg.norm(places[..., :2].mean(1)[:, None] - foes.centres, axis=-1)
            caught = soft(foes.rush + foes.pace * (hunts - 1) / 2 - away, 7.0) @ foes.each(lambda foe: foe.worth)
            return -0.8 * self._prize * caught / self.cost * min(hunts, 1), ["keeping the prize away"] * len(places)

        def follow(places: Floats) -> tuple[Floats, list[str]]:
            away = np.linalg.norm(places - holder.body.point, axis=-1).min(1)
            ours = holder.side == self.field.side
            pull = (_GUARD if ours else _HUNT) * self._prize * self._near(band, away, moves)
            return pull, [f"{'guarding' if ours else 'hunting'} {self.scene.name(holder)}"] * len(places)

        return flee if band.has(Token.PRIZE) else follow


class Errands(Campaign):
    """A mission with an attacker and a defender, in which each unit has the goal that the recruit would give it."""

    def lead(self, ours: Stakes, theirs: Stakes) -> float:
        """The verdict as it stands counts for more as the end nears."""
        winner, turns = verdict(self.scene).winner, turns_after(self.scene, self.field.side)
        ahead = 0 if winner is None else 1 if winner == self.field.side else -1
        return ours.strength - theirs.strength + ahead * self.cost / (2 + 2 * turns)

    def keen(self, who: int) -> Floats:
        army = self.armies[who]
        return army.each(lambda foe: max(0.05, bounty(self.field, foe))) if who else super().keen(who)

    def worth(self, who: int) -> tuple[Floats, Floats]:
        held, alive = super().worth(who)
        floor = self.armies[who].each(lambda band: 0.3 * band.worth)
        return np.maximum(held, floor), np.maximum(alive, floor)

    def lure(self, band: Band) -> Lure:
        survey, worth = Survey(self.field, band), max(band.worth, 40) + (band.riders.worth if band.riders else 0)
        goal = survey.goal
        text = "the mission's ground" if goal.region else "closing in" if goal.zeal else "keeping clear of the enemy"

        def lure(places: Floats) -> tuple[Floats, list[str]]:
            points = [(x, y) for x, y in places[..., :2].mean(1).tolist()]
            mined = np.array(survey.mined(points))
            texts = ["the enemy's mines" if each else text for each in mined]
            return 3 * (np.array(survey.progress(points, worth)) - 0.3 * worth * mined), texts

        return lure


def campaign_for(field: Field, armies: tuple[Army, Army], weights: Weights) -> Campaign:
    mission = field.scene.rules.mission
    kinds = {Aim.QUARTERS: Quarters, Aim.ENEMY_ZONE: Recon, Aim.PRIZE: Rescue, Aim.ATTRITION: Campaign}
    return kinds.get(mission.aim, Errands)(field, armies, weights)
