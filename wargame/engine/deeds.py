"""What each model did in a battle, or in a game of squads each unit."""

import math
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from wargame.engine import events
from wargame.engine.display import Pose
from wargame.engine.state import Model, Status
from wargame.engine.timeline import Timeline, reading


@dataclass(eq=False)
class Deeds:
    side: int
    name: str
    moved: float = 0.0
    """Inches. Each time that a unit moves, its model that goes furthest counts."""
    shot: int = 0
    """The steps in which it attacked at a distance."""
    fought: int = 0
    victims: list[str] = field(default_factory=list)
    """For each model that it took out, that model's name, or its unit's."""
    fate: str = ""
    ill: bool = False
    """Its fate is bad news."""


class Chronicle:
    """A loss is credited to the step's last attack whose entry in the log tells of the model, if it was an enemy's.

    A model that was lying face down is otherwise credited to whoever put it down.
    """

    def __init__(self, timeline: Timeline) -> None:
        self.timeline, self.rules = timeline, timeline.rules
        self.uncredited = Counter[int]()
        """Each side's losses that no attack accounts for."""
        self._of: dict[int, Deeds] = {}
        self._units: dict[tuple[int, str], Deeds] = {}
        self._downed_by: dict[int, Deeds | None] = {}
        for frame in range(timeline.last + 1):
            with reading(frame):
                self._enrol(frame)
                if frame:
                    self._read(frame)
        with reading(timeline.last):
            self._settle_fates()

    def of_side(self, side: int) -> list[Deeds]:
        """In a game of squads, a model of no unit is left out unless it has attacked."""
        rows, units = dict.fromkeys(self._of.values()), self._units.values()
        return [row for row in rows if row.side == side and (not units or row in units or row.shot or row.fought)]

    def _enrol(self, frame: int) -> None:
        """A model belongs to the unit that it was first in, whatever it joins later."""
        models = self.timeline.frames[frame].state.models
        if len(models) == len(self._of):
            return
        view = self.timeline.view(frame, None)
        for side in range(len(view.state.sides)):
            for squad in self.rules.squads(view, side):
                unit = self._units.setdefault((side, squad.name), Deeds(side, squad.name))
                self._of |= {model: unit for model in squad.models if model not in self._of}
        self._of |= {model.id: Deeds(model.side, view.name(model)) for model in models if model.id not in self._of}

    def _read(self, frame: int) -> None:
        attacked: set[tuple[Deeds, bool]] = set()
        attacker: Deeds | None = None
        blamed: dict[int, Deeds | None] = {}
        for event in self.timeline.events_of(frame):
            if event.only_for is not None:
                continue
            if isinstance(event, events.Heading):
                attacker = None
            elif isinstance(event, events.Struck):
                attacker = self._of[event.attacker]
                attacked.add((attacker, event.style == "melee"))
            elif isinstance(event, events.Note | events.Removed) and event.model is not None and attacker:
                blamed[event.model] = attacker if attacker.side != self._of[event.model].side else None
        for deeds, melee in attacked:
            deeds.fought, deeds.shot = deeds.fought + melee, deeds.shot + (not melee)
        self._add_moves(frame)
        frames = self.timeline.frames
        for before, after in zip(frames[frame - 1].state.models, frames[frame].state.models, strict=False):
            if before is not after and frames[frame].state.round:
                self._judge(before, after, blamed.get(after.id))

    def _add_moves(self, frame: int) -> None:
        strides: dict[int, float] = {}
        for event in self.timeline.events_of(frame):
            if isinstance(event, events.Moved) and event.only_for is None:
                strides[event.model] = strides.get(event.model, 0) + sum(
                    math.dist(*leg) for leg in pairwise(event.path)
                )
        for deeds in dict.fromkeys(self._of[model] for model in strides):
            deeds.moved += max(inches for model, inches in strides.items() if self._of[model] is deeds)

    def _judge(self, before: Model, after: Model, culprit: Deeds | None) -> None:
        was_down = self.rules.figure(before).pose is Pose.FACE_DOWN
        if self._is_lost(after) and not self._is_lost(before):
            if culprit := culprit or (self._downed_by.get(after.id) if was_down else None):
                culprit.victims.append(self._of[after.id].name)
            else:
                self.uncredited[after.side] += 1
        elif not was_down:
            self._downed_by[after.id] = culprit

    def _is_lost(self, model: Model) -> bool:
        return model.status is Status.OUT or self.rules.figure(model).pose is Pose.WRECKED

    def _settle_fates(self) -> None:
        view = self.timeline.view(self.timeline.last, None)
        well = "Survived" if view.state.result else "In play"
        for model in view.state.models:
            if (deeds := self._of[model.id]) not in self._units.values():
                told = [each for each in self.rules.badges(view, model) if each.tone == "bad" or not model.on_table]
                deeds.fate = told[0].label if told else well if model.on_table else "Off the table"
                deeds.ill = self._is_lost(model) or (bool(told) and told[0].tone == "bad")
        squads = {(side, s.name): s for side in range(len(view.state.sides)) for s in self.rules.squads(view, side)}
        listed = {model for squad in squads.values() for model in squad.models}
        for key, unit in self._units.items():
            own = [model for model in view.state.models if self._of[model.id] is unit]
            if squad := squads.get(key):
                ills = [badge.label for badge in squad.badges if badge.tone == "bad"]
                unit.fate, unit.ill = " · ".join((f"{squad.strength} left", *ills[:1])), bool(ills)
            else:
                left = sum(model.id in listed and not self._is_lost(model) for model in own)
                unit.fate, unit.ill = f"{left}/{len(own)} left" + " · With another unit" * bool(left), not left
