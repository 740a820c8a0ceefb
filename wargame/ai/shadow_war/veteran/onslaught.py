"""The whole team's charges as one plan: who gangs up on whom, and how the enemy strikes back."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from wargame.ai.shadow_war.veteran.arsenal import Footing, brawling, clash, health, rows
from wargame.ai.shadow_war.veteran.board import Places
from wargame.ai.shadow_war.veteran.glimpses import UNSEEN, Array, covers, figures, gaps
from wargame.ai.shadow_war.veteran.stakes import chance_to_win
from wargame.ai.shadow_war.veteran.survey import STAYS, Survey, pace
from wargame.editions.shadow_war.basics import card, is_down, is_engaged, opponents
from wargame.editions.shadow_war.charges import prey, why_not_charge
from wargame.editions.shadow_war.damage import Fate
from wargame.editions.shadow_war.movement import PASSED
from wargame.editions.shadow_war.words import Token
from wargame.engine.state import Model

Orders = tuple[int, ...]
"""For each friend, the enemy that it charges, by their places in the survey."""
KEEPS_OUT = -1
ELUSIVE = 0.2
"""How surely a friend that keeps out, and has yet to move, can still be attacked."""
RETORT = 1.15
"""The enemy's turn against ours. A charge that is put off can often be made later, on better terms."""
RACE = 0.7
"""How far it trusts its odds of the race to the bottle test."""
MOST_FALLEN = 4
STANDING = -0.5
"""The edge of a fighter that has not charged. A charge makes it 0, and each friend that fights first adds 1."""


class Tally(NamedTuple):
    """In points."""

    blows: float
    """Of this turn."""
    reply: float
    """Of the enemy's."""


class Onslaught:
    """It is worked out for one fighter, which is taken to be safe and idle if it keeps out."""

    def __init__(self, survey: Survey, model: Model) -> None:
        self.survey, self.scene, friends = survey, survey.scene, survey.friends
        self.own, self.everyone = friends.index(model), [*friends, *survey.foes]
        self.first_foe = len(friends)
        self.worth = [survey.stakes.of(each, melee=True) for each in self.everyone]
        self.whole = [health(Fate.of(each), card(self.scene, each).wounds) for each in self.everyone]
        self.standing = (
            [n for n, friend in enumerate(friends) if not is_down(friend)],
            (self.first_foe + np.flatnonzero(survey.standing)).tolist(),
        )
        self.locked = [
            [n for n, friend in enumerate(friends) if not is_down(friend) and friend in opponents(self.scene, foe)]
            for foe in survey.foes
        ]
        self.choices = [[] if friend is model else self._choices(friend) for friend in friends]
        self.exposure = [
            0.0 if friend is model else 1.0 if is_engaged(friend) else min(showing, ELUSIVE if free else 1.0)
            for friend, showing in zip(friends, survey.showing.tolist(), strict=True)
            for free in [not why_not_charge(self.scene, friend)]
        ]
        self.shots = [0.8 * worth * bool(each) for worth, each in zip(survey.volleys[0], self.choices, strict=True)]
        self._survey_replies()
        self._knots: dict[tuple[int, int], list[tuple[float, float]]] = {}
        self._tallies: dict[Orders, Tally] = {}

    def _choices(self, friend: Model) -> list[int]:
        survey, scene = self.survey, self.scene
        if PASSED in friend.tokens or why_not_charge(scene, friend):
            return []
        speed, here = pace(scene, friend), Places(survey.board, friend.body, np.array([friend.body.point]))
        return [
            survey.foes.index(foe)
            for foe in prey(scene, friend)
            if here.walk(foe.body.point, speed.flies)[0] - foe.body.radius - friend.body.radius < speed.run - 0.3
        ]

    def _survey_replies(self) -> None:
        """For each enemy, whether it can charge each fighter's place, and its shot at each friend in each place."""
        survey, spots = self.survey, figures(each.body for each in self.everyone)
        places, apart = Places(survey.board, self.everyone[self.own].body, spots[:, :3]), gaps(survey.figures, spots)
        seen = np.hstack(
            (survey.sights[2][..., STAYS].T, covers(self.scene.rules.terrain, survey.figures, survey.figures)[0])
        )
        aware = (seen < UNSEEN) | (apart <= 2 * survey.keenness[:, None])
        ways = [
            places.walk(foe.body.point, speed.flies) - 2 * foe.body.radius - speed.run
            for foe, speed in zip(survey.foes, survey.paces, strict=True)
        ]
        self.reaches = (aware & (np.array(ways) <= 0.5)).tolist()
        self.fire = [
            (odds @ (1, survey.weights.pinning) * np.where(seen < UNSEEN, 0.9, 0.35)).tolist()
            for friend in survey.friends
            for odds in [survey.return_fire(friend)[survey.each[:, None], 0, rows(np.maximum(apart - 3, 0)), 0, 0]]
        ]

    def odds(self, first: int, second: int, edge: float) -> tuple[float, float]:
        """The shares that the second and the first lose in a bout. Both are counted with the friends first."""
        if (knots := self._knots.get((first, second))) is None:
            a, b, rules = brawling(self.everyone[first]), brawling(self.everyone[second]), self.scene.rules
            alone, ganged = clash(rules, a, b), clash(rules, a, b, Footing.GANGING)
            charged = clash(rules, b, a)[::-1] if card(self.scene, self.everyone[second]).fights else alone
            swamped = min(max(ganged[0], 0.85 * self.whole[second]), 2 * ganged[0] - alone[0]), 0.3 * ganged[1]
            knots = self._knots[first, second] = [charged, alone, ganged, swamped]
        step = min(int(edge + 1), 2)
        (deals, takes), (more, less), part = knots[step], knots[step + 1], min(edge + 1 - step, 1)
        return deals + (more - deals) * part, takes + (less - takes) * part

    def _bout(self, up: list[float], first: int, second: int, edge: float, chance: float = 1.0) -> float:
        """What it gains the first. `up` holds the chance that each is still standing."""
        (deals, takes), chance = self.odds(first, second, edge), chance * up[first] * up[second]
        up[second] -= chance * min(1.0, deals / self.whole[second])
        up[first] -= chance * min(1.0, takes / self.whole[first])
        return chance * (deals * self.worth[second] - takes * self.worth[first])

    def _fallen(self, up: list[float], side: int) -> list[float]:
        """The chance of each number of new casualties, among ours or with 1 among theirs."""
        found = [1.0] + [0.0] * MOST_FALLEN
        for number in self.standing[side]:
            if (chance := up[number]) < 1:
                last = found[-1] * (1 - chance)
                found = [a * chance + b * (1 - chance) for a, b in zip(found, [0.0, *found], strict=False)]
                found[-1] += last
        return found

    def _fights_on(self, up: list[float]) -> float:
        """The chance that the enemy gets through its bottle test."""
        theirs = self.survey.stakes.theirs
        return 1 - theirs.fails * sum(self._fallen(up, 1)[max(0, theirs.limit - theirs.lost) :])

    @cached_property
    def _bends(self) -> Array:
        """By our casualties and theirs, what the race to the bottle test adds to the sum of the fighters' worth."""
        stakes, counts = self.survey.stakes, np.arange(MOST_FALLEN + 1)
        ours, theirs = (
            [team._replace(lost=team.lost + count) for count in counts.tolist()]
            for team in (stakes.ours, stakes.theirs)
        )
        gains = np.array([[chance_to_win(a, b) for b in theirs] for a in ours]) - stakes.chance
        found: Array = RACE * stakes.battle * (gains - gains[1, 0] * counts[:, None] - gains[0, 1] * counts)
        return found

    def tally(self, orders: Orders) -> Tally:
        if orders in self._tallies:
            return self._tallies[orders]
        up, first_foe = [1.0] * len(self.everyone), self.first_foe
        gangs = [[*locked, *(n for n, t in enumerate(orders) if t == foe)] for foe, locked in enumerate(self.locked)]
        blows = sum(shot for shot, order in zip(self.shots, orders, strict=True) if order == KEEPS_OUT)
        for foe, gang in enumerate(gangs):
            gang.sort(key=self.worth.__getitem__)
            for earlier, friend in enumerate(gang):
                charges = orders[friend] == foe or Token.CHARGED in self.everyone[friend].tokens
                blows += self._bout(up, friend, first_foe + foe, earlier + STANDING * (not charges))
        goes_on, reply = self._fights_on(up), RETORT * self._reply(orders, gangs, up)
        reply += float(self._fallen(up, 0) @ self._bends @ self._fallen(up, 1))
        self._tallies[orders] = Tally(blows, goes_on * reply)
        return self._tallies[orders]

    def _reply(self, orders: Orders, gangs: list[list[int]], up: list[float]) -> float:
        """The fights go on, and each enemy that is free makes its best charge or shot."""
        first_foe, worth, found = self.first_foe, self.worth, 0.0
        beset = [0.0] * first_foe
        for foe, gang in enumerate(gangs):
            for friend in gang:
                beset[friend] += up[first_foe + foe]
        victims = [
            (n, n, self.exposure[n]) if order == KEEPS_OUT else (n, first_foe + order, 1.0)
            for n, order in enumerate(orders)
        ]
        for foe, ready in enumerate(self.survey.ready.tolist()):
            if gangs[foe] or not ready:
                continue
            best, victim, shot, striker = 0.0, None, 0.0, first_foe + foe
            for friend, place, exposure in victims:
                chance = ready * exposure * up[friend]
                shot = max(shot, chance * self.fire[friend][foe][place] * worth[friend] * (1 - beset[friend]))
                if chance and self.reaches[foe][place]:
                    deals, takes = self.odds(striker, friend, beset[friend])
                    if (gain := chance * (1.25 * deals * worth[friend] - takes * worth[striker])) > best:
                        best, victim = gain, (friend, ready * exposure)
            if victim and best > shot:
                found -= max(0.0, self._bout(up, striker, victim[0], beset[victim[0]], victim[1]))
                beset[victim[0]] += victim[1]
            else:
                found -= shot
        for foe, gang in enumerate(gangs):
            for earlier, friend in enumerate(gang):
                found += self._bout(up, friend, first_foe + foe, earlier + STANDING)
        return found

    def _improved(self, orders: Orders, blows_only: bool = False) -> Orders:
        """Each friend in turn takes its best order, given the others'."""
        for friend, choices in [*enumerate(self.choices)] * 2:
            if choices:
                tried = ((*orders[:friend], order, *orders[friend + 1 :]) for order in (KEEPS_OUT, *choices))
                orders = max(tried, key=lambda each: sum(self.tally(each)[: 2 - blows_only]))
        return orders

    def best(self, order: int) -> Tally:
        """If the fighter has this order. A charge that is folly for one may pay for all, so it starts from both."""
        alone = tuple(order if n == self.own else KEEPS_OUT for n in range(self.first_foe))
        starts = dict.fromkeys((alone, self._improved(alone, blows_only=True)))
        return max((self.tally(self._improved(start)) for start in starts), key=sum)
