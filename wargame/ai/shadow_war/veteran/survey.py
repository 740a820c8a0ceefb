"""One side's reading of the table: who the enemy are, where they may go next, and whom they may shoot."""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wargame.ai.shadow_war.veteran.arsenal import Footing, Kit, armed, brawling, clash, exposed, guns, rows, volley
from wargame.ai.shadow_war.veteran.board import Places, board_of, spread_out, walks
from wargame.ai.shadow_war.veteran.glimpses import UNSEEN, Array, figures, gaps, known_covers
from wargame.ai.shadow_war.veteran.stakes import Stakes
from wargame.ai.shadow_war.veteran.weights import Weights
from wargame.editions.shadow_war.basics import (
    Situation,
    View,
    active,
    card,
    closest,
    fighters,
    is_down,
    is_engaged,
    is_steady,
    nearby,
)
from wargame.editions.shadow_war.charges import ACROSS
from wargame.editions.shadow_war.falling import BRINK
from wargame.editions.shadow_war.modifiers import characteristic, find
from wargame.editions.shadow_war.shooter import why_not_shoot
from wargame.editions.shadow_war.victory import structure
from wargame.editions.shadow_war.words import COMRADE, Phase, Stat, Switch, Token
from wargame.engine.state import Model
from wargame.table.edges import over_the_edge
from wargame.table.geometry import bearing

STAYS, RUNS, WALKS = 0, 1, 2
"""The columns of an enemy's replies. Its steps to either side follow."""
FLANKS = (0.7, -0.7, 1.5, -1.5)
LIKELIEST = 3 + len(FLANKS)
OTHERS = 24
"""The commander's further columns, which are spread over all that the enemy can walk to."""
SLACK = 0.8
"""How much nearer an enemy may get than the place of the net that stands for its move."""
CUNNING = (0.6, 0.65)
"""How surely the veteran and the commander expect an enemy to find its best reply."""
PATIENCE = (6, 2)
"""The rounds for which it waits for an enemy that is on its way, and for one that lies low."""
WORTH_SHOWING = 0.04
"""The share of a fighter for which a friend is expected to give up hiding."""


class Pace(NamedTuple):
    walk: float
    run: float
    flies: bool


def pace(scene: View, model: Model) -> Pace:
    walk, wings = characteristic(scene, model, Stat.M), max(find(scene, Stat.WINGS, model).settings, default=0)
    run = walk * max(find(scene, Stat.PACE, model).settings, default=2)
    return Pace(max(walk, wings), max(run, wings, 1), bool(wings or find(scene, Stat.OPEN_GROUND, model)))


def nimbleness(scene: View, model: Model) -> float:
    """The chance that it passes an Initiative test."""
    return min(5, characteristic(scene, model, Stat.I)) / 6


def recovery(scene: View, model: Model) -> float:
    """The chance that a hit which does not fell it leaves it its next turn."""
    if not card(scene, model).fights or find(scene, Stat.UNPINNED, Situation(model, attack="shot")):
        return 1.0
    helped = find(scene, Stat.ESCAPES_ALONE, model) or any(map(is_steady, nearby(scene, model, COMRADE, model.side)))
    return nimbleness(scene, model) if helped else 0.0


def fall_harm(scene: View, model: Model, drop: Array) -> Array:
    """The share of it that a hit costs by sending it over an edge."""
    if not drop.any() or not scene.rules.switched_on(Switch.FALLING) or find(scene, Stat.UNHURT_BY_FALLS, model):
        return np.zeros(len(drop))
    return (1 - nimbleness(scene, model)) * np.interp(drop, (0, 3, 3.01, 6), (0, 0.25, 0.5, 0.75))


class Survey:
    def __init__(self, scene: View, side: int, weights: Weights, thorough: bool = False) -> None:
        self.scene, self.side, self.weights, self.thorough = scene, side, weights, thorough
        self.board, self.stakes = board_of(scene.rules.terrain), Stakes(scene, side, weights)
        self.cunning = CUNNING[thorough]
        self.friends, prize = fighters(scene, side), structure(scene)
        self.foes = foes = fighters(scene, 1 - side) + [m for m in [prize] if m and m.on_table and m.side != side]
        self.their_turn = active(scene) == 1 - side and scene.state.phase == Phase.MOVEMENT
        self.moving = active(scene) == side and scene.state.phase == Phase.MOVEMENT
        self.worth = np.array([self.stakes.of(foe) for foe in foes])
        self.paces = [pace(scene, foe) for foe in foes]
        self.recovers = np.array([recovery(scene, foe) for foe in foes])
        self.ready = np.array([self._ready(foe, chance) for foe, chance in zip(foes, self.recovers, strict=True)])
        """The chance that each acts when the enemy next does."""
        self.standing = np.array([not is_down(foe) and card(scene, foe).fights for foe in foes], bool)
        self.free = np.array([not is_engaged(foe) for foe in foes], bool)
        self.hidden, self.ran = (np.array([t in foe.tokens for foe in foes], int) for t in (Token.HIDDEN, Token.RAN))
        self.low = np.array([not foe.tokens.keys().isdisjoint((Token.HIDDEN, Token.WATCHED)) for foe in foes], bool)
        """Those that lie low."""
        self.keenness = np.array([card(scene, foe).profile[Stat.I].plus for foe in foes])
        self.figures = figures(foe.body for foe in foes)
        self.each = np.arange(len(foes))
        self._fire: dict[int, Array] = {}
        self._return_fire: dict[int, Array] = {}

    def _ready(self, foe: Model, recovers: float) -> float:
        scene, tokens = self.scene, foe.tokens
        if not is_steady(foe) or not card(scene, foe).fights:
            return 0.0
        if self.their_turn and not tokens.keys().isdisjoint((Token.RAN, Token.PINNED, Token.WATCHED)):
            return 0.0
        if is_engaged(foe) or find(scene, Stat.NO_SHOOTING, foe):
            return 0.25
        return recovers if Token.PINNED in tokens else 1.0

    @cached_property
    def jolt(self) -> Array:
        """What a hit on each is worth apart from its wounds: a lost turn, and perhaps a fall."""
        scene, found = self.scene, []
        for foe, recovers in zip(self.foes, self.recovers, strict=True):
            brink = foe.body.z and over_the_edge(scene.rules.terrain, foe.body, BRINK)
            falls = fall_harm(scene, foe, np.array([foe.body.z]))[0] if brink and recovers < 1 else 0.0
            upright = is_steady(foe) and Token.PINNED not in foe.tokens
            watching = Token.OVERWATCH in foe.tokens
            escaping = self.stakes.robbed and Token.LOOT in foe.tokens
            found.append(upright * (self.weights.pinning * ((1 - recovers) * (1 + escaping) + watching / 2) + falls))
        potency = self.lures.max(0, initial=0) * (1 - self.recovers) * (self.ready == 1)
        return np.asarray(np.array(found) * self.worth + 0.4 * potency)

    @cached_property
    def replies(self) -> Array:
        """For each enemy, the figures of the places to which it may move."""
        turns = np.array((0, 0, *FLANKS))
        found, points = self.figures[:, None].repeat(LIKELIEST + OTHERS * self.thorough, 1), self.board.points
        able = [friend for friend in self.friends if not is_down(friend)]
        for foe, speed, ready, row in zip(self.foes, self.paces, self.ready, found, strict=True):
            if not ready or is_engaged(foe) or (self.their_turn and Token.ACTED in foe.tokens):
                continue
            start, lure = foe.body.point, closest(foe, able)
            ahead = bearing(start, lure.body.point if lure else tuple(points.mean(0)))
            cost = walks(self.board, start, speed.flies)
            if len(near := np.flatnonzero(cost <= speed.run)):
                offsets = points[near] - start
                gain = np.cos(ahead + turns)[:, None] * offsets[:, 0] + np.sin(ahead + turns)[:, None] * offsets[:, 1]
                gain[1:] -= 9 * np.maximum(0, cost[near] - speed.walk - 0.3)
                if lure:
                    gain[0] = -np.linalg.norm(points[near] - lure.body.point, axis=1)
                row[1:LIKELIEST, :3] = points[near[gain.argmax(1)]]
            if self.thorough:
                row[LIKELIEST:, :3] = spread_out(self.board, start, speed.walk, speed.flies, OTHERS)
        return found

    def look(self, ours: Array, in_full: bool = True) -> tuple[Array, Array, Array]:
        """For each of our figures, each enemy and each reply: the inches, the enemy's cover, and ours."""
        parts = np.split(self.replies, [LIKELIEST], 1)[: 1 + (self.thorough and in_full)]
        apart, out, back = (np.concatenate(each, 2) for each in zip(*(self._look(ours, p) for p in parts), strict=True))
        return apart, out, back

    def _look(self, ours: Array, replies: Array) -> tuple[Array, Array, Array]:
        shape, moves = (len(ours), *replies.shape[:2]), (replies != replies[:, :1]).any(2)
        moves[:, 0] = True
        firsts = np.cumsum(moves).reshape(moves.shape) - 1
        index, theirs = np.where(moves, firsts, firsts[:, :1]).ravel(), replies[moves]
        apart, (out, back) = gaps(ours, theirs), known_covers(self.scene.rules.terrain, ours, theirs)
        return apart[:, index].reshape(shape), out[:, index].reshape(shape), back[:, index].reshape(shape)

    def fire(self, model: Model) -> Array:
        """Its volleys at each enemy."""
        if model.id not in self._fire:
            kit, rules = armed(self.scene, model), self.scene.rules
            self._fire[model.id] = np.array([volley(rules, kit, exposed(foe)).table for foe in self.foes])
        return self._fire[model.id]

    @cached_property
    def kits(self) -> list[Kit]:
        return [armed(self.scene, foe) for foe in self.foes]

    def return_fire(self, model: Model) -> Array:
        """Each enemy's volleys at it."""
        if model.id not in self._return_fire:
            victim, rules = exposed(model), self.scene.rules
            self._return_fire[model.id] = np.array([volley(rules, kit, victim).table for kit in self.kits])
        return self._return_fire[model.id]

    def shot_at(self, model: Model, apart: Array, cover: Array, ran: Array, jolt: Array) -> Array:
        """For each place, enemy and reply, the points that its shot would cost this fighter."""
        moved = np.minimum(np.arange(apart.shape[2]), 1)
        odds = self.return_fire(model)[
            self.each[:, None], moved, rows(np.maximum(apart - SLACK * moved, 0)), cover, ran[:, None, None]
        ]
        odds[:, :, RUNS] = 0
        found: Array = (odds[..., 0] + odds[..., 1] * jolt[:, None, None]) * self.stakes.of(model)
        return found

    def profit(self, charger: Model, target: Model, footing: Footing) -> float:
        """What a bout should gain the first fighter's side, in points."""
        deals, takes = clash(self.scene.rules, brawling(charger), brawling(target), footing)
        return self.weights.melee * (deals * self.stakes.of(target, melee=True) - takes * self.stakes.of(charger))

    def in_charge_range(self, places: Places, seen: Array, apart: Array) -> Array:
        """For each place and enemy, how surely the enemy could charge it."""
        found = np.zeros(apart.shape)
        for number, (foe, speed) in enumerate(zip(self.foes, self.paces, strict=True)):
            if self.ready[number] and not self.their_turn and apart[:, number].min() <= speed.run + ACROSS:
                way = places.walk(foe.body.point, speed.flies) - foe.body.radius - places.body.radius
                # A fighter behind a low wall can be fought across it.
                over = places.by_cover & (apart[:, number] <= speed.run + ACROSS) & (way <= speed.run + 4)
                aware = seen[:, number] | (apart[:, number] <= 2 * self.keenness[number])
                found[:, number] = np.maximum(way <= speed.run + 0.2, 0.7 * over) * aware
        return found

    def charged(self, model: Model, reaches: Array, footing: Footing) -> Array:
        """For each place and enemy, the points that a charge would cost."""
        near = zip(self.foes, reaches.sum(0), strict=True)
        found: Array = reaches * [self._mauling(foe, model, footing) if able else 0.0 for foe, able in near]
        return found

    def _mauling(self, foe: Model, model: Model, footing: Footing) -> float:
        """A fight goes on until one of them falls, and keeps a gun from shooting. So even a fair one has a price."""
        deals, takes = clash(self.scene.rules, brawling(foe), brawling(model), footing)
        if deals < 0.6 * takes:
            return 0.0
        cost = (1.25 * deals + 0.06 * (not is_down(model))) * self.stakes.of(model) - 0.6 * takes * self.stakes.of(foe)
        return self.weights.melee * max(0.0, cost)

    @cached_property
    def sights(self) -> tuple[Array, Array, Array]:
        return self.look(figures(friend.body for friend in self.friends))

    @cached_property
    def showing(self) -> Array:
        """How surely each friend is where it stands, and in view, when the enemy next shoots."""
        apart, out, back = (each[:, :, STAYS] for each in self.sights)
        phase, found = self.scene.state.phase, []
        for number, friend in enumerate(self.friends):
            tokens = friend.tokens
            to_move = phase == Phase.MOVEMENT and not self.their_turn and Token.ACTED not in tokens
            hides = Token.HIDDEN in tokens
            if phase == Phase.MOVEMENT and not self.their_turn and not tokens.keys() & {Token.RAN, Token.PINNED}:
                hides |= is_steady(friend) and bool(back[number, self.standing].all())
            if hides and not self.their_turn and (phase == Phase.MOVEMENT or Token.ACTED not in tokens):
                odds = self.fire(friend)[self.each, int(Token.MOVED in tokens), rows(apart[number]), out[number], 0]
                hides = Token.WATCHED in tokens or (odds[:, 0] * (1 - self.hidden)).max() < WORTH_SHOWING
            found.append(0.1 if hides or is_engaged(friend) else 0.5 if to_move else 1.0)
        return np.array(found)

    @cached_property
    def baits(self) -> Array:
        """For each friend and enemy, the points that the enemy's charge would cost."""
        apart, found = self.sights[0][..., STAYS], []
        for friend, row, showing in zip(self.friends, apart, self.showing, strict=True):
            footing = Footing.GANGING if is_engaged(friend) else Footing.CHARGE
            reaches = (row < [speed.run - 0.5 for speed in self.paces]) * (self.ready > 0) * (not self.their_turn)
            found.append(self.charged(friend, reaches[None], footing)[0] * (1 if is_engaged(friend) else showing**3))
        return np.array(found).reshape(apart.shape)

    @cached_property
    def lures(self) -> Array:
        """For each friend and enemy, the points that the enemy's shot would cost."""
        apart, _, back = self.sights
        found = [
            likely(
                self.shot_at(
                    friend,
                    apart[n : n + 1],
                    back[n : n + 1],
                    np.array([int(Token.RAN in friend.tokens)]),
                    np.array([self.weights.pinning * (not is_down(friend))]),
                )
            )[0]
            for n, friend in enumerate(self.friends)
        ]
        return np.asarray(np.reshape(found, (len(self.friends), len(self.foes))) * self.showing[:, None])

    @cached_property
    def volleys(self) -> tuple[Array, Array]:
        """Each friend's best shot still to come this turn: its worth, and the chance that it stops each enemy."""
        apart, out, _ = (each[..., STAYS] for each in self.sights)
        best, stops, unhit = np.zeros(len(self.friends)), np.zeros(apart.shape), np.ones(len(self.foes))
        if active(self.scene) != self.side or self.scene.state.phase not in (Phase.MOVEMENT, Phase.SHOOTING):
            return best, stops
        hidden = self.hidden * (out > 0).all(0)
        for number, friend in enumerate(self.friends):
            spent = not self.moving and Token.ACTED in friend.tokens
            if self.showing[number] > 0.1 and not spent and not why_not_shoot(self.scene, friend):
                moved = int(Token.MOVED in friend.tokens)
                odds = self.fire(friend)[self.each, moved, rows(apart[number]), out[number], self.ran]
                odds *= ((1 - hidden) * self.free)[:, None]
                worth = odds[:, 0] * self.worth + odds[:, 1] * self.jolt * unhit
                foe = worth.argmax()
                best[number] = worth[foe]
                stops[number, foe] = max(odds[foe, 0], odds[foe, 1] * (1 - self.recovers[foe])) * self.showing[number]
                unhit *= 1 - stops[number]
        return best, stops

    @cached_property
    def stirring(self) -> Array:
        """The chance that each enemy moves into the open when it next can."""
        found = []
        for kit, replies, low in zip(self.kits, self.replies, self.low, strict=True):
            rooted = any(not gun.hits[1].any() for gun in guns(self.scene.rules, kit))
            found.append(0.0 if (replies == replies[0]).all() else (0.35 if low else 0.85) * (0.45 if rooted else 1))
        return np.array(found)

    def ambushed(self, by_reply: Array) -> Array:
        """For each enemy, the mean of something that it would rather avoid. A run passes many places."""
        moving = 0.4 * by_reply[:, RUNS] + 0.4 * by_reply[:, WALKS:].mean(1) + 0.2 * by_reply.max(1)
        found: Array = self.stirring * moving + (1 - self.stirring) * 0.7 * by_reply[:, STAYS]
        return found

    @cached_property
    def boredom(self) -> float:
        """It waits for an enemy that is coming, but not for one that lies low, unless that one is losing."""
        stakes, round_ = self.stakes, self.scene.state.round
        if stakes.theirs.risk > stakes.ours.risk and not stakes.pressed:
            return 0.0
        lying_low = (self.standing & self.low).sum() / max(1, self.standing.sum())
        return float(np.interp(lying_low, (0.3, 0.7), [max(0, round_ - rounds) for rounds in PATIENCE]))

    def screens(self, model: Model) -> Array:
        """For each enemy, reply and difficulty, the inches to the nearest other friend that is no harder to hit."""
        apart, _, back = self.sights
        fit = [f is not model and not is_down(f) and s > 0.5 for f, s in zip(self.friends, self.showing, strict=True)]
        ran = np.array([Token.RAN in friend.tokens for friend in self.friends], int)[:, None, None]
        difficulty = np.where((back < UNSEEN) & np.array(fit, bool)[:, None, None], back + ran, 9)
        found: Array = np.where(difficulty[..., None] <= np.arange(5), apart[..., None], math.inf).min(
            0, initial=math.inf
        )
        return found


def likely(by_reply: Array, cunning: float = CUNNING[0]) -> Array:
    """Between the best of an enemy's replies and the common run of them. It cannot run and shoot."""
    usual = by_reply.sum(-1) / (by_reply.shape[-1] - 1)
    found: Array = cunning * by_reply.max(-1) + (1 - cunning) * usual
    return found
