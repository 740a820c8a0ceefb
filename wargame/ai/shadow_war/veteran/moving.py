"""One fighter's move: where it might go, and whether to walk, run, keep still or watch."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from wargame.ai.plans import Plan, Term, ranked, terms
from wargame.ai.shadow_war.goals import Aim, goal_of
from wargame.ai.shadow_war.veteran.arsenal import armed, brawling, clash, guns
from wargame.ai.shadow_war.veteran.board import WALKER, Places, board_of, flight, walks
from wargame.ai.shadow_war.veteran.glimpses import Array
from wargame.ai.shadow_war.veteran.intentions import with_intentions
from wargame.ai.shadow_war.veteran.objectives import Pull, pulls
from wargame.ai.shadow_war.veteran.positions import FEW, Positions
from wargame.ai.shadow_war.veteran.survey import Survey, pace
from wargame.ai.shadow_war.veteran.wording import whereabouts
from wargame.editions.shadow_war.basics import View, attacker, card, is_down
from wargame.editions.shadow_war.loot import COUNTER
from wargame.editions.shadow_war.missions import SORTIES
from wargame.editions.shadow_war.subplots import slipperiness
from wargame.editions.shadow_war.words import Token
from wargame.engine.moves import along
from wargame.engine.reach import Reach
from wargame.engine.state import Model
from wargame.table.geometry import Body, Point, bearing, flat, gap, polar, within
from wargame.table.routes import Route

BOTHER = 0.004
"""The share of a fighter by which a move has to beat standing still."""
SLIP = 0.75
"""The share of a fighter that is lost when it goes down."""
STOPS = 6
MOST_OPENINGS = 200
SHORTEST = 0.4
APART = 0.6
"""Between the ends of two moves that count as different."""


class Breadth(NamedTuple):
    walks: int
    runs: int
    """The most places of the net to score."""
    nooks: int
    """The most places along the cover, within a walk."""
    bearings: int
    """Of the places at the very end of its reach."""
    routes: int
    """The most to search for."""
    finalists: int
    """Those that are scored again by exact sight."""


USUAL, THOROUGH = Breadth(22, 36, 70, 12, 10, 3), Breadth(24, 40, 120, 12, 14, 5)


class Way(NamedTuple):
    points: tuple[Point, ...]
    runs: bool = False
    loot: int = 0
    """The counters that it picks up."""


def sample(scene: View, body: Body, points: Array, most: int) -> Array:
    """An even sample, with a larger share of those by cover."""
    if len(points) <= most:
        return points
    by_cover = Places(board_of(scene.rules.terrain), body, points).by_cover
    keys = (np.arange(len(points)) * 0.618034 % 1) * np.where(by_cover, 0.4, 1)
    found: Array = points[np.sort(np.argsort(keys, kind="stable")[:most])]
    return found


def loot_on(reach: Reach, route: Route) -> int:
    if not (markers := reach.scene.state.markers):
        return 0
    points = [route.cut(k / 4).end for k in range(int(route.cost * 4) + 2)]
    near = reach.body.radius + COUNTER
    return sum(any(abs(p[2] - m.point[2]) < 0.5 and flat(p, m.point) <= near for p in points) for m in markers)


class Moves:
    """`walking` and `running` are the reaches that are open to it."""

    def __init__(
        self, survey: Survey, model: Model, walking: Reach, running: Reach | None, committed: bool = False
    ) -> None:
        self.committed = committed
        """It has declared a run, so that even a short way is one."""
        self.survey, self.scene, self.model = survey, survey.scene, model
        self.reaches = {runs: reach for runs, reach in ((False, walking), (True, running)) if reach}
        self.breadth = THOROUGH if survey.thorough else USUAL

    def _ends(self, reach: Reach, start: Point, inches: float, beyond: float, most: int, bearings: int) -> list[Point]:
        """Places that look to be within so many inches of the start, but not within `beyond`."""
        board, body, flies = self.survey.board, self.model.body, reach.gait.flies
        near = board.points[walks(board, start, flies) <= inches + 0.5]
        angles = np.arange(bearings) * (2 * np.pi / bearings)
        ring = start + (inches - 0.02) * np.column_stack((np.cos(angles), np.sin(angles), 0 * angles))
        places = Places(board, body, np.concatenate((near, ring.round(3))))
        cost, listed = places.walk(start, flies), np.arange(len(places.points)) < len(near)
        fit = (cost <= inches + 0.1 * ~listed) & (cost > max(beyond, SHORTEST))
        chosen = sample(self.scene, body, places.points[fit & listed], most)
        ends = [(x, y, z) for x, y, z in (*chosen.tolist(), *places.points[fit & ~listed].tolist())]
        return [end for end in ends if not reach.ground.why_not_stand(end)]

    def _nooks(self, reach: Reach) -> list[Point]:
        board, start = self.survey.board, self.model.body.point
        near = board.nooks[flight(board.nooks, start) <= reach.allowance]
        if len(near):
            near = near[:: 1 + len(near) // (2 * self.breadth.nooks)]
            near = near[Places(board, self.model.body, near).walk(start, reach.gait.flies) <= reach.allowance]
            near = near[np.linspace(0, len(near), min(len(near), self.breadth.nooks), endpoint=False, dtype=int)]
        # A larger base needs more room, and finds it on the net.
        fits = self.model.body.radius <= WALKER.radius
        return [(x, y, z) for x, y, z in near.tolist() if fits and flat((x, y), start) > 0.1]

    def _fetching(self, runs: bool, reach: Reach) -> Iterator[Way]:
        """Over a counter, and on to somewhere else."""
        body = self.model.body
        near = [m.point for m in self.scene.state.markers if flat(m.point, body.point) < reach.allowance + 1.2]
        for counter in sorted(near, key=lambda point: flat(point, body.point))[:2]:
            touch = body.radius + COUNTER - 0.2
            rim = [(*polar(counter, bearing(counter, body.point) + k * np.pi / 4, touch), counter[2]) for k in range(8)]
            route = reach.paths.to_any([*rim, counter], reach.allowance, allowed=lambda p: not reach.why_not_end(p))
            if route and (loot := loot_on(reach, route)):
                left = reach.allowance - route.cost
                onward = self._ends(reach, route.end, left, 0, 12, 8) if left > 1 else []
                yield Way(tuple(route.waypoints), runs, loot)
                yield from (Way((*route.waypoints, end), runs, loot) for end in onward)

    def _raiding(self, runs: bool, reach: Reach) -> Iterator[Way]:
        """The exact way toward a raid's goal, where the net is too coarse."""
        goal = goal_of(self.scene, self.model)
        if goal.aim is Aim.WRECK and goal.target and within(gap(reach.body, goal.target.body), reach.allowance):
            route = reach.approach(goal.target.body, 0, reach.allowance)
            yield from [Way(tuple(route.waypoints), runs)] if route and route.cost > 0.01 else []

    def ways(self) -> list[Way]:
        found, start, walked, breadth = [], self.model.body.point, 0.0, self.breadth
        raids = self.scene.rules.mission.plot in SORTIES and self.model.side == attacker(self.scene)
        for runs, reach in self.reaches.items():
            most = breadth.runs if walked else breadth.walks
            found += [
                Way((end,), runs) for end in self._ends(reach, start, reach.allowance, walked, most, breadth.bearings)
            ]
            found += [Way((end,), runs) for end in self._nooks(reach)] if not walked else ()
            found += self._fetching(runs, reach) if self.scene.state.round and not is_down(self.model) else ()
            found += self._raiding(runs, reach) if raids else ()
            walked = reach.allowance
        return [way._replace(runs=True) for way in found] if self.committed else found

    def taken(self, route: Route, runs: bool) -> Way:
        loot = 0 if is_down(self.model) else loot_on(self.reaches[runs], route)
        return Way(tuple(route.waypoints), runs, loot)

    def best(self, scored: "Scored", than: float) -> list[tuple[int, Route]]:
        """The best few ways that beat a score and can really be taken, each well apart from the others."""
        found: list[tuple[int, Route]] = []
        searches, scores = self.breadth.routes, scored.scores
        for place in np.argsort(-scores, kind="stable").tolist():
            if scores[place] <= than or not searches or len(found) == self.breadth.finalists:
                break
            way = scored.ways[place]
            reach, end = self.reaches.get(way.runs), way.points[-1]
            if place and reach and not any(flat(end, r.end) < APART for _, r in found) and not reach.why_not_end(end):
                searches -= 1
                found += [(place, route) for route in [reach.route(way.points)] if route]
        return found


class Openings:
    """The shots that a second move would give, and what they would cost."""

    def __init__(self, survey: Survey, model: Model) -> None:
        board, speed = survey.board, pace(survey.scene, model)
        points = np.concatenate((board.nooks[::2], board.points))
        points = points[flight(points, model.body.point) <= speed.run + speed.walk]
        self.points = points = points[:: 1 + len(points) // MOST_OPENINGS]
        stepped = np.ones(len(points), bool)
        dealt, taken = Positions(survey, model, Places(board, model.body, points), stepped, ~stepped).fighting
        self.gains = np.maximum(dealt - taken, 0)

    def after(self, at: Positions) -> Array:
        """The enemy moves in between, so it takes several to count in full."""
        offsets = at.places.points[:, None] - self.points
        near = np.hypot(offsets[..., 0], offsets[..., 1]) + 2 * abs(offsets[..., 2]) <= 0.9 * at.pace.walk
        found: Array = at.weights.lane * np.sort(near * self.gains, 1)[:, -3:].mean(1)
        return np.asarray(found - found[0])


class Scored:
    """Standing still comes first."""

    def __init__(self, survey: Survey, model: Model, ways: Sequence[Way], exact: bool = False) -> None:
        self.survey, self.model, self.ways = survey, model, [Way((model.body.point,)), *ways]
        moved, ran = np.arange(len(self.ways)) > 0, np.array([way.runs for way in self.ways])
        places = Places(survey.board, model.body, np.array([way.points[-1] for way in self.ways]))
        self.at = Positions(
            survey, model, places, moved | (Token.MOVED in model.tokens), ran | (Token.RAN in model.tokens)
        )
        if exact:
            self.at.sharpen()
        self.pulls = [
            *pulls(self.at, np.array([way.loot for way in self.ways])),
            *self._hacking(),
            Pull("gives up its place", -BOTHER * self.at.worth * moved),
        ]
        if faces := slipperiness(survey.scene):
            self.pulls.append(Pull("may slip in the slick", -faces / 6 * SLIP * self.at.worth * ran))

    def look_ahead(self, ahead: Openings) -> None:
        self.pulls.append(Pull("what it could shoot after another move", ahead.after(self.at)))

    def follow(self, routes: list[Route]) -> None:
        """Overwatch may catch it anywhere along these, which lead to the places after the first."""
        points = np.array([route.cut(route.cost * k / STOPS).end for route in routes for k in range(1, STOPS + 1)])
        ran = np.repeat([way.runs for way in self.ways[1:]], STOPS)
        on_the_way = Positions(self.survey, self.model, Places(self.survey.board, self.model.body, points), ran, ran)
        harm, stops = (np.r_[0, each.reshape(-1, STOPS).max(1)] for each in on_the_way.watched)
        more_harm, more_stops = (np.maximum(a - b, 0) for a, b in zip((harm, stops), self.at.watched, strict=True))
        self.pulls.append(Pull("crosses an overwatch arc", -more_harm - more_stops * self.at.shots.worth))

    def _hacking(self) -> Iterator[Pull]:
        survey, scene = self.survey, self.survey.scene
        if survey.foes and not card(scene, wall := survey.foes[-1]).fights and not is_down(self.model):
            blows = clash(scene.rules, brawling(self.model), brawling(wall))[0] * survey.worth[-1]
            gain = np.maximum(blows - self.at.shots.worth, 0) * (self.at.apart[:, -1, 0] < 0.01)
            yield Pull(f"can hack at the {scene.name(wall).lower()}", gain)

    @property
    def scores(self) -> Array:
        found: Array = self.at.scores - self.at.approach[0] + sum(pull.points for pull in self.pulls)
        return found

    def shortlist(self) -> list[Way]:
        """The best ways, but few to much the same place."""
        order = np.argsort(-self.scores[1:], kind="stable") + 1
        cells = (self.at.places.points[order] // APART) @ (1, 1e3, 1e6) + self.at.ran[order] / 2
        return [self.ways[place] for place in order[np.sort(np.unique(cells, return_index=True)[1])][: FEW - 1]]

    def mission(self, place: int) -> tuple[Term, ...]:
        return terms(*((pull.text, pull.points[place]) for pull in self.pulls))

    def staying(self) -> Plan:
        label = (
            "Keep still and hide" if self.at.hides[0] else "Stand and shoot" if self.at.shots.worth[0] else "Stay put"
        )
        return Plan("stay", label, (*self.at.explain(0), *self.mission(0)))

    def going(self, place: int, route: Route) -> Plan:
        lying = not self.model.tokens.keys().isdisjoint((Token.DOWN, Token.PINNED))
        verb = "Run" if self.ways[place].runs else "Crawl" if lying else "Move"
        where = "over the loot" if self.ways[place].loot else whereabouts(self.survey.scene, self.model, route.end)
        return Plan(
            along(route), f'{verb} {max(0.1, route.cost):.1f}" {where}', (*self.at.explain(place), *self.mission(place))
        )

    def watching(self) -> Plan:
        at, survey = self.at, self.survey
        worth, stops = at.ambush()
        chances = survey.ambushed(worth)
        foe, (second, first) = int(chances.argmax()), np.sort(np.r_[0, chances])[-2:]
        gain = survey.weights.watch * (first + 0.25 * second)
        danger = at.danger((survey.each == foe) * survey.ambushed(stops * (worth > 0)))[0]
        if Token.HIDDEN in self.model.tokens:
            # It need not shoot, so it can do no worse than by keeping still.
            danger = min(danger, at.danger_hidden[0] + 0.8 * gain)
        name = survey.scene.name(survey.foes[foe])
        own = terms((f"may shoot {name} as it moves", gain), (at.threat_text(0), -danger), ("gives up its turn", -0.1))
        return Plan("overwatch", "Go on overwatch", (*own, *at.prospects(0), *self.mission(0)))


def _is_manoeuvring(scored: Scored) -> bool:
    at = scored.at
    reach = max((gun.reach for gun in guns(at.scene.rules, armed(at.scene, at.model))), default=0)
    dealt, taken = at.fighting
    return bool(reach and at.apart.min() < reach and (dealt - taken).max() < 0.12 * at.worth)


def move_plans(moves: Moves, options: set[str]) -> list[Plan]:
    """A run is given as its route, though it may have to be declared first."""
    survey = with_intentions(moves.survey, moves.model)
    model = survey.scene.state.models[moves.model.id]
    rough, ahead = Scored(survey, model, moves.ways()), None
    # With a good shot in hand, or no enemy near enough for one, a second move changes little.
    if survey.thorough and not is_down(model) and _is_manoeuvring(rough):
        rough.look_ahead(ahead := Openings(survey, model))
    if survey.thorough:
        rough = Scored(survey, model, rough.shortlist())
        if ahead:
            rough.look_ahead(ahead)
    doubt = 0.5 * rough.at.shots.worth[0] + 0.02 * rough.at.worth * survey.thorough
    finalists = moves.best(rough, rough.scores[0] - doubt)
    scored = Scored(survey, model, [rough.ways[place] for place, _ in finalists], exact=True)
    if ahead:
        scored.look_ahead(ahead)
    if survey.thorough and finalists and any(Token.OVERWATCH in foe.tokens for foe in survey.foes):
        scored.follow([route for _, route in finalists])
    plans = [scored.staying(), *([scored.watching()] if "overwatch" in options else [])]
    for place, (_, route) in enumerate(finalists, start=1):
        plan = scored.going(place, route)
        plans.append(plan._replace(answer="run") if scored.ways[place].runs and not moves.committed else plan)
    return ranked(plans)
