"""Weighs the ways in which one model might end its move."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wargame.ai.kill_team.veteran.board import Board
from wargame.ai.kill_team.veteran.lethality import SILENT
from wargame.ai.kill_team.veteran.outlines import COVERED, UNSEEN
from wargame.ai.kill_team.veteran.survey import TYPICAL, Reals, Whole
from wargame.ai.kill_team.veteran.troop import CHARGING, READIED, SHOOTING, reals
from wargame.ai.kill_team.veteran.weighing import ESCAPE, as_it_stands, weigh
from wargame.ai.plans import Term, terms
from wargame.editions.kill_team.markers import CONTROL
from wargame.editions.kill_team.words import ENGAGED
from wargame.engine.state import Model
from wargame.table.geometry import Point, flat, gap, gap_to

WORDS = (
    ("harm it deals", "it spoils its friends' attacks"),
    ("it keeps harm from its friends", "harm it takes"),
    ("well placed for next round", "exposed next round"),
    ("it helps to take or save prisoners", "risk of being taken prisoner"),
    ("a marker held, or in reach later", "it is no help with the markers"),
    ("its chance to get off the table", "it lets the enemy get away"),
    ("it helps to break the enemy first", "its team may break"),
)
"""For each aspect of a position, as a gain and as a loss."""
DANGER = 0.1
"""What a move into dangerous ground is likely to cost a model."""


class Stand(NamedTuple):
    point: Point
    stance: int
    readied: bool = False
    charged: bool = False
    risk: float = 0.0
    """The chance that it is taken out on the way."""
    left: bool = False


class Mover:
    def __init__(self, board: Board, model: Model, free: bool = False) -> None:
        self.board, self.model, self.free = board, model, free
        self.place = board.ours.index[model.id]

    @cached_property
    def _without(self) -> Reals:
        found: Reals = self.weigh([Stand(self.model.body.point, SILENT, left=True)])[0]
        found[ESCAPE] -= self.board.victory_point * self.board.aims.escape
        return found

    def weigh(self, stands: Sequence[Stand], exact: bool = False) -> Reals:
        """Stands by aspects."""
        board, (points, *columns) = self.board, zip(*stands, strict=True)
        spots = np.array([board.survey.nearest(point) for point in points], np.intp)
        shows = np.array([self._true_outlines(point) for point in points], np.uint8) if exact else None
        return self._weigh(reals(points), spots, np.array(columns[0], np.intp), reals(columns[1:]), shows)

    def scores(self, spots: Whole, stance: int) -> Reals:
        """Of moving to each of the survey's spots."""
        survey, flags = self.board.survey, np.zeros((4, len(spots)), np.float32)
        flags[2] = survey.risky[spots] * DANGER
        found: Reals = self._weigh(survey.xyz[spots], spots, np.full(len(spots), stance), flags, None).sum(1)
        return found

    def _true_outlines(self, point: Point) -> np.ndarray:
        there = self.model.copy()
        there.body = there.body.at(point)
        return self.board.true_outlines(there)

    def _weigh(self, xyz: Reals, spots: Whole, stance: Whole, flags: Reals, shows: np.ndarray | None) -> Reals:
        board, me, count, (readied, charged, risk, left) = self.board, self.place, len(spots), flags
        we, they, pairs = as_it_stands(board, count)
        we.xyz[:, me], we.spot[:, me], we.free[:, me] = xyz, spots, self.free
        we.shoots_at[:, me] = np.where(readied, READIED, SHOOTING)
        we.strikes_at[:, me] = np.where(charged, CHARGING, we.strikes_at[:, me])
        we.present[:, me], we.lost[:, me] = (1 - risk) * (1 - left), risk
        for table, row in zip(
            pairs, board.pairs_of(np.full(count, me), xyz, spots, stance, we.free[:, me], shows), strict=True
        ):
            table[:, me] = row
        they.free *= ~((pairs.gap[:, me] <= ENGAGED + 0.001) & (left == 0)[:, None])
        return weigh(board, we, they, pairs, me)

    def whereabouts(self, point: Point) -> str:
        """Such as "to marker 2", for after a verb."""
        scene, body = self.board.scene, self.model.body
        there, terrain = body.at(point), scene.rules.terrain
        for marker in scene.state.markers:
            if gap_to(there, marker.point) <= CONTROL:
                return f"to marker {marker.id + 1}"
        if deck := next((deck for deck in terrain.decks if deck.top == point[2] and deck.covers(*point[:2])), None):
            return f"onto the {deck.name}"
        beside = (block for block in terrain.blocks if block.bottom <= point[2] < block.top)
        if block := next((block for block in beside if block.distance(there) < TYPICAL.radius), None):
            shows = self.board.shown_at(self.board.survey.nearest(point))
            sheltered = len(shows) and np.isin(shows, (UNSEEN, COVERED)).mean() > 0.5
            return f"{'into cover at' if sheltered else 'to'} the {block.name}"
        if foes := self.board.theirs.models:
            foe = min(foes, key=lambda foe: gap(foe.body, there))
            gained = flat(foe.body.point, body.point) - flat(foe.body.point, point)
            if abs(gained) < flat(body.point, point) / 2:
                return f'sideways, to {gap(foe.body, there):.0f}" from {scene.name(foe)}'
            return f"{'toward' if gained > 0 else 'away from'} {scene.name(foe)}"
        return "on"

    def terms(self, aspects: Reals) -> tuple[Term, ...]:
        """What the model adds to its side, against its not being there."""
        added = (aspects - self._without).tolist()
        return terms(*((words[points < 0], points) for words, points in zip(WORDS, added, strict=True)))

    def adds(self, score: float) -> float:
        """A sum of aspects on the scale of `terms`."""
        return score - float(self._without.sum())
