"""A position as one side sees it, and the variations of it that are to be weighed all at once."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from wargame.ai.kill_team.veteran.lethality import (
    INCHES,
    MOVED,
    SILENT,
    Fitness,
    Menace,
    band,
    charge_chance,
    lethality_of,
)
from wargame.ai.kill_team.veteran.outlines import COVERED, OBSCURED, Outlines, lookout_of, true_outline
from wargame.ai.kill_team.veteran.stakes import banked, clock, stakes
from wargame.ai.kill_team.veteran.survey import Reals, Whole, survey_of
from wargame.ai.kill_team.veteran.troop import Troop, reals
from wargame.ai.kill_team.veteran.weights import Weights
from wargame.editions.kill_team.basics import Table
from wargame.editions.kill_team.rules import KillTeam
from wargame.engine.state import Model

USUAL_SWING = 8.0
POSTS = 7
"""How many places an enemy that has yet to move is expected in."""
FINDS_A_SHOT = 0.7
"""The same for a friend is put as one chance."""


class Pairs(NamedTuple):
    """Between our models and theirs. The last two axes are ours and theirs; `dealt` is ours on them."""

    gap: Reals
    charge: Reals
    fire_dealt: Reals
    fire_taken: Reals
    later_dealt: Reals
    later_taken: Reals
    blows_dealt: Reals
    blows_taken: Reals


class Tables(NamedTuple):
    """`Menace` for every pair, ours on the first axis."""

    fire: Reals
    melee: Reals
    later: Reals


@lru_cache(maxsize=8)
def _tables(rules: KillTeam, ours: tuple[Fitness, ...], theirs: tuple[Fitness, ...]) -> tuple[Tables, Tables]:
    """Ours on them, and theirs on us."""
    menace, shape = lethality_of(rules).menace, (len(ours), len(theirs))

    def stacked(found: list[Menace]) -> Tables:
        return Tables(
            reals([each.fire for each in found]).reshape(*shape, SILENT + 1, COVERED + 1, len(INCHES)),
            reals([each.melee for each in found]).reshape(shape),
            reals([each.later for each in found]).reshape(*shape, 2, len(INCHES)),
        )

    return stacked([menace(a, b) for a in ours for b in theirs]), stacked([menace(b, a) for a in ours for b in theirs])


@dataclass
class Variations:
    """The first axis runs over the variations, and the second over one camp's models."""

    xyz: Reals
    spot: Whole
    free: Reals
    shoots_at: Reals
    strikes_at: Reals
    present: Reals
    """The chance that it is on the table."""
    lost: Reals
    """The chance that it is out of action. One that is neither has left."""
    hurt: Reals

    @classmethod
    def of(cls, troop: Troop, count: int) -> "Variations":
        there = np.ones(len(troop), np.float32)
        rows = (troop.xyz, troop.spot, troop.free, troop.shoots_at, troop.strikes_at, there, 0 * there, troop.hurt)
        return cls(*(row[None].repeat(count, 0) for row in rows))  # type: ignore[arg-type]


class Board:
    """With `exact`, sight between the models where they stand is the rules' own."""

    def __init__(self, scene: Table, side: int, weights: Weights, exact: bool = False) -> None:
        self.scene, self.side, self.weights = scene, side, weights
        self.survey, self.time = survey_of(scene.rules.terrain), clock(scene)
        rivals = [other for other in scene.state.order if other != side]
        self.foe = max(rivals, key=lambda other: len(scene.team(other)))
        self.aims, self.their_aims = stakes(scene, side, self.foe), stakes(scene, self.foe, side)
        self.victory_point = weights.victory_point * USUAL_SWING / max(self.aims.swing, self.their_aims.swing)
        self.ours = ours = Troop(scene, scene.team(side), side, self.their_aims, self.time, weights, self.victory_point)
        self.theirs = theirs = Troop(
            scene, scene.enemies(side), self.foe, self.aims, self.time, weights, self.victory_point
        )
        self.dealt, self.taken = _tables(scene.rules, tuple(ours.fitness), tuple(theirs.fitness))
        survey, count = self.survey, len(self.survey.spots)
        outlines = lookout_of(survey).outlines
        self._shows = np.array([outlines(m.body.point) for m in theirs.models], np.uint8).reshape(-1, 2, count)
        self._detours = reals([survey.detour(spot) for spot in theirs.spot.tolist()]).reshape(-1, count)
        self._posts = np.array([self._posts_of(n) for n in range(len(theirs))] if theirs.free.any() else [], np.intp)
        if len(self._posts):
            self._post_shows = np.array(
                [[outlines(survey.spots[post]) for post in row] for row in self._posts.tolist()]
            )
        shows = np.array([self.true_outlines(model) for model in ours.models], np.uint8) if exact else None
        self.pairs = self.pairs_of(np.arange(len(ours)), ours.xyz, ours.spot, ours.stance, ours.free, shows)

    @cached_property
    def score(self) -> int:
        """The lead in victory points that are already won."""
        return banked(self.scene, self.side) - banked(self.scene, self.foe)

    def _posts_of(self, enemy: int) -> Whole:
        """Those within its move that lie toward us."""
        survey, theirs = self.survey, self.theirs
        posts = np.append(survey.posts, theirs.spot[enemy])
        way = survey.straight(theirs.models[enemy].body.point) + self._detours[enemy] * theirs.walks[enemy]
        posts = posts[way[posts] <= max(theirs.move[enemy], way[posts].min())]
        middle = self.ours.xyz.mean(0) if len(self.ours) else theirs.xyz[enemy]
        order = np.argsort(((survey.xyz[posts] - middle) ** 2).sum(1), kind="stable")
        return np.resize(posts[order], POSTS)

    def shown_at(self, spot: int) -> Outlines:
        """To each enemy, by the estimate."""
        return self._shows[:, 0, spot]

    def true_outlines(self, model: Model) -> Outlines:
        """How one of ours shows to each enemy, and how each shows to it."""
        scene, foes = self.scene, self.theirs.models
        return np.array(
            [[true_outline(scene, f, model) for f in foes], [true_outline(scene, model, f) for f in foes]], np.uint8
        )

    def pairs_of(
        self, who: Whole, xyz: Reals, spot: Whole, stance: Whole, free: Reals, shows: Outlines | None = None
    ) -> Pairs:
        """A row for each of these models of ours, standing so. `shows` overrides the estimate of sight."""
        ours, theirs, i, j = self.ours, self.theirs, who[:, None], np.arange(len(self.theirs))
        offset, rims = xyz[:, None] - theirs.xyz, ours.radius[i] + theirs.radius
        across = np.maximum(np.hypot(offset[..., 0], offset[..., 1]) - rims, 0)
        gap = np.hypot(across, offset[..., 2])
        seen, sees = self._shows[:, :, spot].transpose(1, 2, 0) if shows is None else shows.swapaxes(0, 1)
        at = band(gap)
        dealt, taken = self.dealt.fire[i, j, stance[:, None], sees, at], self.taken.fire[i, j, theirs.stance, seen, at]
        if len(self._posts):
            roams = theirs.free * np.float32(self.weights.roaming / (1 + self.weights.roaming))
            offset = xyz[:, None, None] - self.survey.xyz[self._posts]
            there = band(np.sqrt((offset * offset).sum(3)) - rims[..., None])
            seen, sees = self._post_shows[..., spot].transpose(2, 3, 0, 1)
            best = self.taken.fire[i[..., None], j[:, None], MOVED, seen, there].max(2)
            usual = self.dealt.fire[i[..., None], j[:, None], stance[:, None, None], sees, there].mean(2)
            taken = taken + roams * np.maximum(best - taken, 0)
            dealt = dealt + roams * (usual - dealt)
        if free.any():
            closer = self.dealt.fire[i, j, MOVED, OBSCURED, band(np.maximum(gap - 0.7 * ours.move[i], 1.5))]
            dealt = np.maximum(dealt, closer * (FINDS_A_SHOT * free * (stance != SILENT))[:, None])
        way = np.maximum(gap, across + self._detours[:, spot].T * np.maximum(ours.walks[i], theirs.walks))
        far = band(np.where(gap <= 1, 0, (gap + way) / 2))
        later = (tables.later[i, j, kind, far] for kind in (0, 1) for tables in (self.dealt, self.taken))
        return Pairs(gap, charge_chance(way), dealt, taken, *later)
