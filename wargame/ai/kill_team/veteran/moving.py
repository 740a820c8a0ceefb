"""Where to move, and whether to stand, Advance, charge or leave instead."""

import numpy as np

from wargame.ai.kill_team.veteran.board import Board
from wargame.ai.kill_team.veteran.charging import charges
from wargame.ai.kill_team.veteran.holding import way_out
from wargame.ai.kill_team.veteran.lethality import ADVANCED, MOVED, SILENT
from wargame.ai.kill_team.veteran.stands import DANGER, Mover, Stand
from wargame.ai.kill_team.veteran.survey import Reals, Whole
from wargame.ai.kill_team.veteran.troop import stance
from wargame.ai.plans import Plan, Term, ranked
from wargame.editions.kill_team.basics import card
from wargame.editions.kill_team.words import ENGAGED
from wargame.engine.decisions import Answer
from wargame.engine.moves import Move, along
from wargame.table.geometry import Point, flat
from wargame.table.routes import Route

BOTHER = 0.15
"""What a move must gain, so that a model does not shuffle on the spot."""
APART = 1.5
"""How far one plan's end lies from another's."""
ROUTES, THOROUGH_ROUTES = 2, 8
CLOSER_LOOKS = 3


class Moves:
    """The plans for one decision to move."""

    def __init__(self, board: Board, decision: Move, thorough: bool = False) -> None:
        self.board, self.decision, self.thorough = board, decision, thorough
        self.model = model = board.scene.state.models[decision.actor]
        self.options = {option.id for option in decision.legal_options}
        early = not board.scene.state.round or (decision.kind == "extra move" and bool(board.ours.free.any()))
        self.mover = mover = Mover(board, model, free=early)
        self.standing = stance(board.scene, model)
        fleeing = decision.kind == "fall back" and "FLY" not in card(board.scene, model).keywords
        self.moving = SILENT if fleeing else max(self.standing, MOVED)
        survey = board.survey
        self.way = survey.straight(model.body.point)
        if not decision.reach.gait.flies:
            self.way = self.way + survey.detour(board.ours.spot[mover.place])
        self.open = self._open_spots()

    def plans(self, all_kinds: bool = False) -> list[Plan]:
        found = [*self._in_place(), *self._walks(), *(self._advance() if "advance" in self.options else ())]
        if "charge" in self.options:
            to_beat = -np.inf if all_kinds else max(plan.score for plan in found) - 2 * self.thorough
            found += [plan._replace(answer="charge") for plan in charges(self.mover, self.thorough, to_beat)[:1]]
        return ranked(found)

    def price(self, answer: Answer) -> Plan | None:
        if isinstance(answer, str):
            return next((plan for plan in self.plans(all_kinds=True) if plan.answer == answer), None)
        return self._along([self.decision.read(answer)])[0]

    def _open_spots(self) -> np.ndarray:
        xyz, board, me = self.board.survey.xyz, self.board, self.mover.place
        near = np.flatnonzero(self.way <= self.decision.reach.allowance + 6.5)
        others = np.concatenate((np.delete(board.ours.xyz, me, 0), board.theirs.xyz))
        keep = (
            np.concatenate((np.delete(board.ours.radius, me), board.theirs.radius + ENGAGED)) + self.model.body.radius
        )
        clear = np.zeros(len(xyz), bool)
        clear[near] = (((xyz[near, None] - others) ** 2).sum(2) > keep * keep).all(1)
        return clear

    def by_markers(self, least: float, most: float) -> Whole:
        """The nearest two spots between these distances from which each marker is held."""
        able, found = self.open & (self.way >= least) & (self.way <= most), list[int]()
        for marker in self.board.scene.state.markers:
            near = self.board.survey.straight(marker.point) <= self.board.aims.touch + self.model.body.radius - 0.05
            holding = np.flatnonzero(able & near & (abs(self.board.survey.xyz[:, 2] - marker.point[2]) < 0.5))
            found += holding[np.argsort(self.way[holding], kind="stable")[:2]].tolist()
        return np.array(found, np.intp)

    def _search(self, least: float, most: float, moving: int) -> tuple[Whole, Reals]:
        """Spots between these distances with their scores: a sparse look, then a closer one round the best."""
        survey = self.board.survey
        able = self.open & (self.way >= least) & (self.way <= most)
        first = able & (survey.sparse | self.thorough | (able.sum() < 40))
        first[self.by_markers(least, most)] = True
        spots = np.flatnonzero(first)
        scores = self.mover.scores(spots, moving) if len(spots) else np.zeros(0, np.float32)
        beside = np.zeros_like(able)
        for spot in spots[np.argsort(-scores, kind="stable")[:CLOSER_LOOKS]].tolist():
            beside |= survey.straight(survey.spots[spot]) < 2.1 * survey.step
        if len(more := np.flatnonzero(beside & able & ~first)):
            return np.append(spots, more), np.append(scores, self.mover.scores(more, moving))
        return spots, scores

    def _in_place(self) -> list[Plan]:
        here = self.model.body.point
        staying = "Stay in the fight" if self.decision.kind == "fall back" else "Stay put"
        stands = {
            "ready": ("Ready, to shoot first", Stand(here, self.standing, readied=True)),
            "leave": ("Leave the table", Stand(here, SILENT, left=True)),
            "stay": (staying, Stand(here, self.standing)),
        }
        offered = [option for option in stands if option in self.options]
        if not card(self.board.scene, self.model).guns:
            # Being Readied is worth nothing to it, and of equal plans the first is taken.
            offered.sort(key=lambda option: option == "ready")
        weighed = self.mover.weigh([stands[option][1] for option in offered], exact=True)
        return [Plan(o, stands[o][0], self.mover.terms(row)) for o, row in zip(offered, weighed, strict=True)]

    def _walks(self) -> list[Plan]:
        reach, survey = self.decision.reach, self.board.survey
        spots, scores = self._search(0.3, reach.allowance + 0.35, self.moving)
        wanted, tried, routes = THOROUGH_ROUTES if self.thorough else ROUTES, list[Point](), list[Route]()
        for spot in spots[np.argsort(-scores, kind="stable")].tolist():
            point = survey.spots[spot]
            if all(flat(point, route.end) >= APART or point[2] != route.end[2] for route in routes):
                tried.append(point)
                aim = reach.nudge(point)
                route = aim and reach.paths.through([aim], reach.allowance + 1.5)
                if route and (part := reach.shorten(route)):
                    routes.append(part)
                if len(routes) == wanted or len(tried) == 3 * wanted:
                    break
        return self._along(routes) if routes else []

    def _along(self, routes: list[Route]) -> list[Plan]:
        stands = [Stand(r.end, self.moving, risk=DANGER * any(s.hazard for s in r.strides)) for r in routes]
        verb = {"fall back": "Fall Back", "advance": "Advance"}.get(self.decision.kind, "Move")
        return [
            Plan(
                along(route),
                f'{verb} {route.cost:.0f}" {self.mover.whereabouts(route.end)}',
                (*self.mover.terms(row), Term("giving up its place", -BOTHER)),
            )
            for route, row in zip(routes, self.mover.weigh(stands, exact=True), strict=True)
        ]

    def _advance(self) -> list[Plan]:
        """The mean over the die of the best place that each roll reaches."""
        board, survey, allowance = self.board, self.board.survey, self.decision.reach.allowance
        spots, scores = self._search(allowance - 1, allowance + 6, ADVANCED)
        ways, body = way_out(board, board.side), self.model.body
        edge = 99 if ways is None else ways[int(not self.decision.reach.gait.flies), survey.nearest(body.point)]
        stands = []
        for roll in range(1, 7):
            within = self.way[spots] <= allowance + roll
            point = survey.spots[spots[np.where(within, scores, -np.inf).argmax()]] if within.any() else body.point
            stands.append(Stand(point, ADVANCED))
        leaving = [Stand(body.point, SILENT, left=True)] if edge + body.radius <= allowance + 6 else []
        rows = self.mover.weigh(stands + leaving)
        for roll in range(1, 7) if leaving else ():
            if edge + body.radius <= allowance + roll and rows[6].sum() > rows[roll - 1].sum():
                rows[roll - 1], stands[roll - 1] = rows[6], leaving[0]
        where = "for the edge" if stands[-1].left else self.mover.whereabouts(stands[3].point)
        found = (*self.mover.terms(rows[:6].mean(0)), Term("it cannot React", -2 * BOTHER))
        return [Plan("advance", f"Advance {where}", found)]
