"""Scores places for one fighter: the harm that it deals and takes there, and what it can do from there next."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from wargame.ai.plans import Term, terms
from wargame.ai.shadow_war.veteran.arsenal import FURTHEST, Footing, armed, exposed, rows, volley
from wargame.ai.shadow_war.veteran.board import Places
from wargame.ai.shadow_war.veteran.glimpses import UNSEEN, Array, figures, gaps
from wargame.ai.shadow_war.veteran.survey import RUNS, STAYS, WALKS, Survey, fall_harm, likely, pace, recovery
from wargame.editions.shadow_war.basics import is_down, is_engaged, is_upright
from wargame.editions.shadow_war.modifiers import characteristic, find
from wargame.editions.shadow_war.shooter import cover_seen, why_not_shoot
from wargame.editions.shadow_war.words import ARC, COMRADE, Stat, Token
from wargame.engine.state import Model
from wargame.table.sight import Sight, sight

LATER = 0.6
"""What is left of a gain for each turn's run that it lies away."""
SCREENED = 0.35
"""What is left of a threat where the enemy has to shoot at somebody closer."""
FEW = 32
"""So many places can be tried against all of the enemy's replies."""
TOGETHER = 6.0


class Shots(NamedTuple):
    """The best from each place."""

    worth: Array
    target: Array
    stops: Array
    """For each place and enemy, the chance that the shot costs the enemy its turn."""


def _level(seen: Sight) -> int:
    return cover_seen(seen.fraction, seen.obscured) if seen.visible else UNSEEN


class Positions:
    """The survey must have an enemy on the table."""

    def __init__(self, survey: Survey, model: Model, places: Places, moved: Array, ran: Array) -> None:
        self.survey, self.scene, self.weights, self.model = survey, survey.scene, survey.weights, model
        self.places, self.moved, self.ran = places, moved.astype(int), ran.astype(int)
        self.apart, self.out, self.back = survey.look(places.figures, len(places.points) <= FEW)
        self.worth, self.pace = survey.stakes.of(model), pace(self.scene, model)
        self.each = np.arange(len(places.points))
        self.boredom = survey.boredom
        self.caution = self.weights.caution / (1 + 0.25 * self.boredom + survey.stakes.pressed)
        self.in_turn = survey.moving
        """It can still shoot and hide before the enemy next acts."""
        self._vigour = 0.1 if is_down(model) else 1.0
        self.others = [friend for friend in survey.friends if friend is not model]

    @classmethod
    def here(cls, survey: Survey, model: Model) -> "Positions":
        moved, ran = (np.array([token in model.tokens]) for token in (Token.MOVED, Token.RAN))
        return cls(survey, model, Places(survey.board, model.body, np.array([model.body.point])), moved, ran)

    def sharpen(self) -> None:
        """Puts exact sight, past models too, in place of the estimate for the enemies as they stand. Call it first."""
        terrain, crowd, model = self.scene.rules.terrain, self.scene.crowd(), self.model
        shoots = self.survey.fire(model)[self.survey.each, 0, rows(self.apart[..., STAYS]), 0, 0, 1] > 0
        for place, foe in np.argwhere(self.out[..., STAYS] < UNSEEN).tolist():
            own, theirs = model.body.at(tuple(self.places.points[place].tolist())), self.survey.foes[foe].body
            if shoots[place, foe]:
                self.out[place, foe, STAYS] = _level(
                    sight(terrain, own, theirs, () if self.survey.hidden[foe] else crowd)
                )
            # Hiding takes no account of models, and they may move before anybody shoots.
            if self.back[place, foe, STAYS] < 2:
                self.back[place, foe, STAYS] = _level(sight(terrain, theirs, own))

    @cached_property
    def _prizes(self) -> Array:
        """Each enemy's worth as a target, with those that a template would catch beside it."""
        survey, rules = self.survey, self.scene.rules
        radius = volley(rules, armed(self.scene, self.model), exposed(survey.foes[0])).splash
        caught = (gaps(survey.figures, survey.figures) + survey.figures[:, 5:] < radius) & survey.standing
        np.fill_diagonal(caught, False)
        found: Array = survey.worth + 0.5 * caught @ survey.worth
        return found

    def _aim(self, column: int, moved: Array | int, penalty: Array | int, jolts: float = 1.0) -> tuple[Array, Array]:
        """For each place and enemy, a shot's worth and the chance that it stops the enemy."""
        survey = self.survey
        odds = survey.fire(self.model)[
            survey.each, moved, rows(self.apart[..., column]), self.out[..., column], penalty
        ]
        worth = (odds[..., 0] * self._prizes + odds[..., 1] * survey.jolt * jolts) * survey.free
        return worth, np.maximum(odds[..., 0], odds[..., 1] * (1 - survey.recovers))

    @cached_property
    def shots(self) -> Shots:
        survey, apart = self.survey, self.apart[..., STAYS]
        worth, stops = self._aim(STAYS, self.moved[:, None], survey.ran)
        spots = (self.out[..., STAYS] == 0) | (apart <= characteristic(self.scene, self.model, Stat.I))
        worth = worth * (1 - survey.hidden * ~spots) * (self.in_turn and not why_not_shoot(self.scene, self.model))
        if not find(self.scene, Stat.SHOOTS_RUNNING, self.model):
            worth = worth * (1 - self.ran[:, None])
        hits = survey.fire(self.model)[
            survey.each, self.moved[:, None], rows(apart), self.out[..., STAYS], survey.ran, 1
        ]
        rivals = ((worth > 0) & survey.standing)[:, None]
        worth *= ~(rivals & (apart[:, None] < apart[..., None]) & (hits[:, None] >= hits[..., None])).any(2)
        # Friends may fell or pin the same enemy first.
        worth *= 0.6 + 0.4 * self._unchecked
        target, best = worth.argmax(1), worth.max(1)
        return Shots(best, target, stops * (survey.each == target[:, None]) * (best[:, None] > 0))

    @cached_property
    def _jolt(self) -> Array:
        if is_down(self.model):
            return np.zeros(len(self.each))
        recovers = recovery(self.scene, self.model)
        falls = fall_harm(self.scene, self.model, self.places.drop) * (recovers < 1)
        return np.asarray(self.weights.pinning * (1 - recovers) + falls)

    @cached_property
    def _threats(self) -> tuple[Array, Array]:
        """For each place and enemy, by shooting and by charging. An enemy has only one turn for all of us."""
        survey, model = self.survey, self.model
        shot = survey.shot_at(model, self.apart, self.back, self.ran, self._jolt)
        replies = np.arange(shot.shape[2])
        screens = survey.screens(model)[:, replies]
        nearest = screens[survey.each[:, None], replies, self.back + self.ran[:, None, None]]
        shot = likely(shot * np.where(nearest < self.apart, SCREENED, 1.0), survey.cunning)
        alone, ganged = (survey.charged(model, self._reached, each) for each in (Footing.CHARGE, Footing.GANGING))
        chargers = (self._reached * survey.ready).sum(1, keepdims=True)
        charge = alone + (ganged - alone) * 0.6 * (1 - 1 / np.maximum(chargers, 1))
        # An enemy has to shoot at the closest, whatever better targets stand behind it.
        first = ((self.apart < screens[..., -1]) & (self.back < UNSEEN)).mean(2)
        shot = self._share(shot, survey.lures, 0.6 * first)
        return shot, np.maximum(shot, self._share(charge, survey.baits + 0.3 * survey.lures))

    @cached_property
    def _reached(self) -> Array:
        return self.survey.in_charge_range(self.places, self.back[..., STAYS] < UNSEEN, self.apart[..., STAYS])

    @cached_property
    def _unchecked(self) -> Array:
        """For each enemy, the chance that the friends who have a shot at it leave it its turn."""
        survey = self.survey
        found: Array = (1 - survey.volleys[1][[friend is not self.model for friend in survey.friends]]).prod(0)
        return found

    def _share(self, harm: Array, lures: Array, least: Array | float = 0.0) -> Array:
        """Each enemy picks among us, in proportion to the harm that it can do."""
        rest = lures[[friend is not self.model for friend in self.survey.friends]].sum(0)
        share = np.maximum(harm / (harm + self.weights.sharing * rest + 1e-6), least)
        found: Array = self.survey.ready * self._unchecked * harm * share
        return found

    def _felt(self, threats: Array) -> Array:
        """It can only be lost once."""
        found: Array = -self.caution * self.worth * np.expm1(-threats.sum(1) / (self.worth + 1e-6))
        return found

    def danger(self, stops: Array | float = 0.0) -> Array:
        return self._felt(self._threats[1] * (1 - stops))

    @cached_property
    def danger_hidden(self) -> Array:
        survey = self.survey
        finds = ((self.back == 0) | (self.apart <= survey.keenness[:, None])).mean(2)
        found = 1 - (1 - finds ** (1 - survey.cunning) * 0.8 * survey.ready).prod(1)
        return self._felt(self._threats[0] * np.maximum(found, 0.1)[:, None])

    @cached_property
    def can_hide(self) -> Array:
        survey, model = self.survey, self.model
        if not self.in_turn or not is_upright(model) or find(self.scene, Stat.NO_HIDING, model):
            return np.zeros(len(self.each), bool)
        spotted = (self.back[..., STAYS] == 0) | (self.apart[..., STAYS] <= survey.keenness)
        calm = (self.ran == 0) | bool(find(self.scene, Stat.HIDES_RUNNING, model))
        found: Array = calm & self.places.by_cover & ~(spotted & survey.standing).any(1)
        return found

    @cached_property
    def watched(self) -> tuple[Array, Array]:
        """The points that enemies on overwatch should cost it at each place, and the chance that they stop it."""
        survey = self.survey
        watching = np.array([Token.OVERWATCH in foe.tokens for foe in survey.foes])
        if not watching.any() or not self.in_turn:
            return np.zeros(len(self.each)), np.zeros(len(self.each))
        offsets = self.places.points[:, None, :2] - survey.figures[:, :2]
        turn = np.arctan2(offsets[..., 1], offsets[..., 0]) - [foe.facing for foe in survey.foes]
        ahead = watching & (np.cos(turn) >= np.cos(ARC / 2))
        apart, cover = rows(self.apart[..., STAYS]), self.back[..., STAYS]
        odds = survey.return_fire(self.model)[survey.each, 0, apart, cover, 1 + self.ran[:, None]] * ahead[..., None]
        odds *= 0.6 * np.where(self.can_hide, 0.3, 1.0)[:, None, None]
        harm = (odds[..., 0] + odds[..., 1] * self._jolt[:, None]) * self.worth
        return self._felt(harm), 1 - (1 - odds[..., 1]).prod(1)

    @cached_property
    def _rooted(self) -> bool:
        """Its best gun cannot move and fire."""
        fire = self.survey.fire(self.model)
        return bool(fire[:, 1].sum() < 0.5 * fire[:, 0].sum())

    @cached_property
    def lane(self) -> Array:
        """Its best shot next turn without moving, as the enemy comes on."""
        survey = self.survey
        stays, runs, walks = (self._aim(column, 0, int(column == RUNS))[0] for column in (STAYS, RUNS, WALKS))
        found: Array = (0.3 * stays * (1 - 0.5 * survey.hidden) + 0.3 * runs + 0.4 * walks).max(1)
        # Whoever can move and shoot will probably find a lane when it needs one.
        return self.weights.lane * self._vigour * found * (1.0 if self._rooted else 0.4)

    @cached_property
    def _ways(self) -> Array:
        """For each place and enemy, the inches to walk."""
        walks = [self.places.walk(foe.body.point, self.pace.flies) - foe.body.radius for foe in self.survey.foes]
        return np.maximum(np.array(walks).T - self.model.body.radius, 0)

    @cached_property
    def _attacks(self) -> Array:
        """For each place and enemy, its best shot or charge, less for each inch that it has yet to go."""
        survey, model, inches = self.survey, self.model, np.arange(FURTHEST + 1)
        # It can walk into range and shoot in one turn, so it need not be there yet.
        odds = survey.fire(model)[:, 0, np.maximum(inches - int(self.pace.walk) * (not self._rooted), 0), 1, 0]
        gains = odds[..., 0] * self._prizes[:, None] + odds[..., 1] * survey.jolt[:, None]
        for number, foe in enumerate(survey.foes):
            alone, ganged = (survey.profit(model, foe, each) for each in (Footing.CHARGE, Footing.GANGING))
            gain = ganged if is_engaged(foe) else alone + (ganged - alone) * 0.3 * bool(self.others)
            gains[number] = np.maximum(gains[number], gain * (inches <= self.pace.run))
        fading = LATER ** (inches / self.pace.run)
        gains = self.weights.approach * self._vigour * np.maximum.accumulate(gains / fading, 1) * fading
        return np.array([np.interp(way, inches, row) for way, row in zip(self._ways.T, gains, strict=True)]).T

    @cached_property
    def approach(self) -> Array:
        survey = self.survey
        sought = self._ways[:, survey.standing] if survey.standing.any() else self._ways
        restless = (
            self.weights.haste
            * survey.stakes.unit
            * (1 + 2 * self.boredom + 3 * survey.stakes.pressed)
            * is_upright(self.model)
        )
        found: Array = self._attacks.max(1) - restless * np.maximum(sought.min(1), 4)
        return found

    def after_charge(self, place: int, foe: int, wins: float, falls: float) -> tuple[Term, ...]:
        """What it can do next, as the victor or still locked in the fight."""
        survey, locked, attacks = self.survey, max(0.0, 1 - wins - falls), self._attacks[place]
        onward = wins * (attacks[survey.each != foe].max(initial=0) + self.lane[place])
        onward += 0.5 * locked * survey.profit(self.model, survey.foes[foe], Footing.LEVEL)
        return terms(
            ("is placed for its next attack", onward - attacks.max() + self.approach[place] - self.approach[0]),
            ("faces overwatch", -self.watched[0][place]),
        )

    def ganged_up_on(self, foe: int) -> float:
        """What the others' charges should cost it, if it is locked with this enemy at the first place."""
        survey = self.survey
        ganged = self._share(survey.charged(self.model, self._reached, Footing.GANGING), survey.baits)
        return float(self._felt(ganged * (survey.each != foe))[0])

    @cached_property
    def company(self) -> tuple[Array, Array]:
        """What it costs to stand so close to friends, and so far from them."""
        survey, able = self.survey, [friend for friend in self.others if not is_down(friend)]
        if not able:
            return np.zeros(len(self.each)), np.zeros(len(self.each))
        apart, victim = gaps(self.places.figures, figures(friend.body for friend in able)), exposed(self.model)
        radii = np.array([volley(self.scene.rules, kit, victim).splash for kit in survey.kits])
        # Friends that have yet to move will make room.
        settled = np.array([1.0 if Token.ACTED in m.tokens or not self.scene.state.round else 0.5 for m in able])
        lures = survey.lures[[friend in able for friend in survey.friends]] * survey.ready
        own = self._threats[0]
        caught = (apart[..., None] + self.model.body.radius < radii) * (lures / 2 + own[:, None] + 0.01 * self.worth)
        shaken = (apart <= COMRADE) * (0.3 * self._threats[1].sum(1)[:, None] + 0.004 * self.worth)
        crowding = self.weights.spacing * (caught.sum(2) + shaken) @ settled
        # The mean distance, so that the team is drawn into one body and not into pairs.
        return crowding, self.weights.company * survey.stakes.unit * np.maximum(apart - TOGETHER, 0).mean(1)

    @cached_property
    def ground(self) -> Array:
        """All that does not depend on what it does there."""
        crowding, straying = self.company
        found: Array = self.lane + self.approach - crowding - straying - self.watched[0]
        return found

    @cached_property
    def fighting(self) -> tuple[Array, Array]:
        """The harm dealt and taken if it shoots where it can."""
        fires = 1 - self.watched[1]
        return self.shots.worth * fires, self.danger(self.shots.stops * fires[:, None])

    @cached_property
    def hides(self) -> Array:
        dealt, taken = self.fighting
        found: Array = self.can_hide & (-self.danger_hidden >= dealt - taken)
        return found

    @cached_property
    def scores(self) -> Array:
        dealt, taken = self.fighting
        found: Array = self.ground + np.where(self.hides, -self.danger_hidden, dealt - taken)
        return found

    def ambush(self) -> tuple[Array, Array]:
        """For each enemy and reply, the worth of an overwatch shot from the first place, and its stopping chance."""
        survey, columns = self.survey, range(self.apart.shape[2])
        aims = [self._aim(column, 0, 1 + (column == RUNS), jolts=1.8) for column in columns]
        worth, stops = (np.array([aim[part][0] for aim in aims]).T for part in (0, 1))
        # One that is hidden stays so until it leaves its cover.
        worth *= np.where((self.out[0] > 0) & (survey.hidden[:, None] > 0), 0.4, 1.0)
        worth[:, STAYS] *= 1 - survey.hidden
        worth[:, RUNS:] *= survey.ready[:, None]
        return worth, stops

    def prospects(self, place: int) -> tuple[Term, ...]:
        """The terms of `ground`. The distance is told against the first place, where the fighter stands."""
        closer, (crowding, straying) = self.approach[place] - self.approach[0], self.company
        return terms(
            ("has a firing lane for next turn", self.lane[place]),
            ("gets nearer to a good attack" if closer > 0 else "gives ground", closer),
            ("stands close to friends", -crowding[place]),
            ("is far from its friends", -straying[place]),
            ("faces overwatch", -self.watched[0][place]),
        )

    def threat_text(self, place: int) -> str:
        shot, worst = (each[place] for each in self._threats)
        foe = int(worst.argmax())
        name, cover = self.scene.name(self.survey.foes[foe]), self.back[place, foe, STAYS]
        if worst[foe] > shot[foe]:
            return f"may be charged by {name}"
        where = "by a drop" if self.places.drop[place] else ("in the open", "in partial cover", "in cover", "")[cover]
        return f"may be shot by {name} {where or 'if it moves'}"

    def explain(self, place: int) -> tuple[Term, ...]:
        if self.hides[place]:
            found = terms(("may be spotted in hiding", -self.danger_hidden[place]))
            return Term("can hide there", 0.0), *found, *self.prospects(place)
        dealt, taken = self.fighting
        target = self.scene.name(self.survey.foes[self.shots.target[place]])
        found = terms((f"can shoot {target}", dealt[place]), (self.threat_text(place), -taken[place]))
        return *found, *self.prospects(place)
