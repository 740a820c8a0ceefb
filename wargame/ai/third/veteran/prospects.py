"""What a position is worth in the turns after this one."""

import math
from functools import cached_property

import numpy as np

from wargame.ai.third.bands import Band
from wargame.ai.third.veteran.armies import stride_of
from wargame.ai.third.veteran.board import HIDDEN, THEM, US, Board
from wargame.ai.third.veteran.gunnery import INCHES, OPEN, OTHERWISE, Floats, inch, soft
from wargame.ai.third.veteran.sighting import Lines
from wargame.editions.third.marches import DRIVE
from wargame.editions.third.missions import Aim
from wargame.editions.third.scoring import victory_points

_BLUR = np.exp(-(((INCHES[:, None] - INCHES) / 3.0) ** 2))
_BLUR /= _BLUR.sum(0)
"""Ranges a turn from now are known only roughly."""
_HORIZON = 3


class Prospects:
    """`gains` is what a charge on each foe should come to, and `lunge` how far the unit charges."""

    def __init__(self, board: Board, band: Band, gains: Floats, lunge: float) -> None:
        self.board, self.band, self.weights, self.gains, self.lunge = board, band, board.weights, gains, lunge
        self.number, (ours, foes), table = board.number(band), board.armies, board.tables[US]
        kits = np.hstack([ours.kit[ours.models_of(board.number(each))] for each in (band, band.riders) if each])
        both = np.tensordot(np.bincount(kits, minlength=len(table)), table[:, :, [0, ours.gait[self.number]]], 1)
        bare, covered = both[foes.card, ..., OPEN], both[foes.card, ..., OTHERWISE]
        self._curves = (bare + foes.cover[:, None, None] * (covered - bare)).swapaxes(0, 1) @ _BLUR
        """The wounds that it should do: by whether it moves, by foe and by inch."""
        eager = foes.each(lambda foe: 0.7 if foe.reach <= 18 else 0.2)
        self._closing = np.minimum(foes.pace, DRIVE) * eager * foes.ready
        """How much nearer each foe is likely to come in a turn."""

    @cached_property
    def _drift(self) -> float:
        """Where only losses score, a side that is not ahead by the third turn has to go and find a fight."""
        scene, side = self.board.scene, self.board.side
        waiting = scene.rules.mission.aim is Aim.ATTRITION and scene.state.round >= 3
        behind = waiting and victory_points(scene, side) <= victory_points(scene, 1 - side)
        return self.weights.drift * (3 if behind else 1)

    def attacks(self, lines: Lines) -> Floats:
        board, band, foes = self.board, self.band, self.board.armies[THEM]
        pace, every = min(band.pace, DRIVE + 3) * self.weights.pace, np.arange(len(foes.bands))
        ranges, sees = foes.least(lines.plain).mean(1), (foes.least(lines.seen) < HIDDEN).mean(1)
        open_to, found = np.maximum(foes.exposed, 0.3) * (1 - 0.5 * foes.locked), np.zeros(len(ranges))
        for wait in range(1, min(_HORIZON, math.ceil(board.turns[US])) + 1):
            closed, hope = self._closing * wait + pace * (wait - 1), 0.15 if wait == 1 else 0.6
            still = self._curves[0][every, inch(ranges - closed)] * (hope + (1 - hope) * sees)
            moving = self._curves[1][every, inch(ranges - closed - stride_of(band))] * (0.6 + 0.4 * sees)
            charge = np.maximum(self.gains, 0) * soft(self.lunge + pace + closed - lines.near, 1.0 + wait)
            fire = board.stakes[THEM].toll(np.stack([still, moving])) * open_to
            each = np.maximum(fire[0], fire[1] + charge)
            best = 0.8 * each.max(1) + 0.2 * np.sqrt((each**2).sum(1))
            found += self.weights.later**wait * min(1.0, board.turns[US] - wait + 1) * best
        idle = np.maximum(lines.near - max(0.7 * band.reach, self.lunge), 0).min(1) * min(1.0, board.turns[US] / 2)
        return np.asarray(found * (0.7 if band.holder else 1.0) - self._drift * band.worth * idle)

    def charges_feared(self, lines: Lines) -> Floats:
        """From each foe, in its turn after next."""
        foes, brawl = self.board.armies[THEM], self.board.brawls[THEM]
        gains = np.maximum(brawl.dealt - brawl.taken, 0)[0, :, self.number] * foes.ready
        each = gains * soft(foes.rush + foes.pace - self.band.pace / 2 - lines.near, 3.0)
        return np.asarray(each * self.weights.looming * np.clip(self.board.turns[THEM] - 1, 0, 1))

    def straying(self, middles: Floats) -> Floats:
        """The cost of being far from its friends. An army that is setting up gathers toward the table's middle."""
        board, ours, begun = self.board, self.board.armies[US], self.board.scene.state.round
        weights = np.append(ours.each(lambda band: band.worth * (band is not self.band)), 1 if begun else 150)
        rally = np.average(np.vstack([ours.centres, board.campaign.chart.centre]), 0, weights)
        away = np.maximum(np.linalg.norm(middles[:, :2] - rally, axis=1) - 8, 0)
        keen = np.clip((board.turns[US] - 1) / 3, 0, 1) * (1 if begun else 2) * (not board.scene.rules.mission.roles)
        return np.asarray(self.weights.cohesion * keen * away * self.band.worth)
