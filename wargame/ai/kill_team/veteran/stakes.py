"""What the mission pays for, and how much time is left."""

from functools import lru_cache
from typing import NamedTuple

from wargame.editions.kill_team import missions
from wargame.editions.kill_team.basics import Table, card
from wargame.editions.kill_team.markers import CONTROL
from wargame.editions.kill_team.objectives import TOUCH
from wargame.editions.kill_team.rules import KillTeam
from wargame.editions.kill_team.scoring import FOUND, marker_worth, points_for, primary_objective, scoring
from wargame.editions.kill_team.words import Count
from wargame.engine.scene import Scene
from wargame.engine.state import Marker, Model

Facts = tuple[tuple[str, tuple[int, ...]], ...]

UNKNOWN_OBJECTIVE = 2.0
SUDDEN_WIN = 6.0
"""In victory points, a kill that wins at once."""


class Clock(NamedTuple):
    ends_now: float
    """The chance that this round is the last."""
    sure: int
    """The rounds that certainly follow it."""
    later: float
    """The rounds that follow it on average."""


def clock(scene: Table) -> Clock:
    length, now = scene.rules.mission.length, max(1, scene.state.round)
    sure, going, later = max(0, length.rounds - now), 1.0, 0.0
    extra = [(7 - needs) / 6 for needs in length.more_on[max(0, now - length.rounds) :]]
    for chance in extra:
        going *= chance
        later += going
    return Clock(0.0 if sure else 1 - (extra[0] if extra else 0), sure, sure + later)


class Stakes:
    """For one side, in victory points of lead: what it gains, and what the enemy loses by it."""

    def __init__(self, scene: Table, side: int, foe: int) -> None:
        self.scene, mission, markers = scene, scene.rules.mission, scene.state.markers
        self.parts = scoring(scene, side)
        own, theirs = ({part.part: part.points for part in scoring(scene, each)} for each in (side, foe))
        self.points = own
        self.escape = own.get("escaped", 0) + theirs.get("enemies not escaped", 0)
        self.breaking = own.get("enemy broken", 0)
        self.touch = CONTROL
        held = [float(marker_worth(scene, marker, side)) for marker in markers]
        if mission.objectives and not primary_objective(scene):
            held = [UNKNOWN_OBJECTIVE] * len(markers)
        every_round = any(isinstance(part, missions.HeldMarkers) and part.each_round for part in self.parts)
        self.at_the_end = [0.0 if every_round else worth for worth in held]
        self.each_round = [worth if every_round else 0.0 for worth in held]
        wrecking = own.get("destroyed markers", 0) + theirs.get("standing markers", 0)
        bonus = 0.5 * wrecking
        for part in mission.rules:
            if isinstance(part, missions.Sabotage) and part.serves(side):
                bonus, self.touch = wrecking * (7 - part.needs) / 6, TOUCH
            if isinstance(part, missions.Search) and FOUND not in scene.state.notes:
                bonus, self.touch = 2 * (7 - part.needs) / 6, TOUCH
        self.each_round = [worth + bonus for worth in self.each_round]
        self.hurry = 1 if own.get("kills") else 2.5
        """Where only getting away scores, there is no reason to linger."""
        each_model = 0.25 * own.get("kills", 0) + 0.3 * self.escape / self.hurry
        heads = own.get("specialist kills", 0) + own.get("captures", 0) + 2 * own.get("leader kills", 0)
        self.swing = max(1.0, sum(self.at_the_end) / 2 + sum(self.each_round) + 9 * each_model + heads)
        """By about how many points this mission is won or lost."""

    def kill(self, victim: Model) -> float:
        of, points = card(self.scene, victim), self.points
        sudden = self.scene.rules.mission.length.ends_when is missions.Ending.DEFENDERS_LEADER_OUT
        head = points.get("leader kills", 0) * (SUDDEN_WIN if sudden else 1) * of.leader
        return points.get("kills", 0) + points.get("specialist kills", 0) * bool(of.member.specialism) + head

    def capture(self, victim: Model) -> float:
        leader = card(self.scene, victim).leader
        return sum(p.leader if leader else p.points for p in self.parts if isinstance(p, missions.Captures))


@lru_cache(maxsize=32)
def _stakes(rules: KillTeam, side: int, foe: int, markers: tuple[Marker, ...], notes: Facts) -> Stakes:
    state = rules.muster_state()
    state.markers, state.notes = markers, dict(notes)
    return Stakes(Scene(rules, state), side, foe)


def stakes(scene: Table, side: int, foe: int) -> Stakes:
    return _stakes(scene.rules, side, foe, scene.state.markers, tuple(scene.state.notes.items()))


def banked(scene: Table, side: int) -> int:
    """The victory points that do not hang on who holds a marker at the end."""
    held = sum(points_for(scene, part, side) for part in scoring(scene, side) if part.part != "held markers")
    return held + scene.state.sides[side].counters.get(Count.BANKED, 0)
