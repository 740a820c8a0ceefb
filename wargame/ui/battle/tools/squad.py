"""Moving a squad as one, or setting it down.

Its ghosts follow the pointer until they are dropped. Then they stand, and can be adjusted until they are confirmed.
"""

import math
import time
from collections.abc import Hashable, Iterator
from functools import partial

import shapely

from wargame.engine.squads import SquadMove, placed
from wargame.engine.state import Model
from wargame.table.geometry import XY, Body, Point, bearing, flat, polar
from wargame.table.grid import Loops
from wargame.table.pausing import Pausable
from wargame.ui import theme
from wargame.ui.battle.brush import Brush
from wargame.ui.battle.guides import Range, draw_arcs
from wargame.ui.battle.panels.card import Card, Chip
from wargame.ui.battle.tools.ghosts import Course, Ghosts, Pursuit, usual_facing
from wargame.ui.battle.tools.lookout import Lookout
from wargame.ui.battle.tools.reach_map import squad_reach
from wargame.ui.battle.tools.tool import Bench, Pointer, Tool
from wargame.ui.canvas import Action

NOTCH = math.radians(15)
HANDLE = 38
"""How far ahead of a hull its handle is, in layout units."""
NEAR = 6.0
"""A squad that is being set down follows a pointer that is this far outside its region."""
SLICE = 0.0015
"""Seconds of a frame that go on seating the squad. Until that is done, it is sketched."""
SPACINGS = {"Close": 0.15, "Open": 0.6, "Spread out": 1.5}


class SquadTool(Tool[SquadMove]):
    aims = True

    def __init__(self, decision: SquadMove, bench: Bench) -> None:
        super().__init__(decision, bench)
        self.march = march = decision.march
        self.grip = bench.grip if bench.grip in march.starts else None
        self._pursuit = Pursuit(self._seat, self._show)
        self._start_afresh()
        self.facing = usual_facing(decision)
        self._spent = False
        """Seating has had most of this frame's slice."""
        self.remark = ""
        """What the rules say of the move. They are asked when the pointer rests."""
        self._held: int | None = None
        """The ghost that is being adjusted."""
        self._turning = self._on_ground = False
        self._lifting: Point | None = None
        """Where a press began that will lift the whole squad, if it becomes a drag."""
        self._offset: XY = (0.0, 0.0)
        """From the pointer to the centre of what it holds."""
        self.handle: XY | None = None
        """The pixel of the knob that turns a hull."""
        self._ranges: list[Range] = []
        self.reach: Loops = []
        """About where its bases can get to."""
        self.lookout: Lookout | None = None
        self._looking: Iterator[None] | None = None

    def _start_afresh(self) -> None:
        self.course = Course(self.decision, self.decision.preview_via)
        self.ghosts = Ghosts(self.course, self.decision.preview) if self.decision.preview else None
        self.unconfirmed, self.committed = self.ghosts is not None, False
        self._pursuit.stop()

    @property
    def sketch(self) -> Ghosts | None:
        """Is drawn in place of the ghosts while the pointer is ahead of them."""
        aim, reached = self._pursuit.aim, self._pursuit.reached
        if not (aim and self.ghosts):
            return None
        (x, y), (from_x, from_y) = (self.course.in_reach(each, self.grip) for each in (aim, reached))
        return self.ghosts.slid(x - from_x, y - from_y)

    def chores(self) -> Iterator[object]:
        march, own = self.march, self.facts.bodies(tuple(self.march.starts))
        rings = [*([(march.allowance, "")] if march.allowance else []), *self.decision.rings]
        for inches, name in rings if own and not self.decision.blind else ():
            self._ranges.append(Range(self.view, own, inches, name))
            yield None
        if march.allowance and march.region is None and not self.decision.blind:
            self.reach = yield from squad_reach(march, march.allowance, self.bench.camera)

    @property
    def working(self) -> bool:
        return super().working or self._looking is not None or self._pursuit.aim is not None

    def work(self, deadline: float) -> None:
        deadline, toiled = (
            min(deadline, time.perf_counter() + SLICE / 2) if self.bench.pressed else deadline,
            self._chores is not None,
        )
        if not self._spent:
            super().work(deadline)
        own = self.ghosts and not self._pursuit.aim and self.actor and self.actor.side == self.decision.player
        bodies = self.ghosts.bodies if own and self.ghosts else ()
        if bodies != (self.lookout.ghosts if self.lookout else ()):
            self.lookout = Lookout(self.facts, self.decision.player, bodies) if bodies else None
            self._looking = self.lookout.survey() if self.lookout else None
        if self._spent or toiled:
            return
        for _ in self._looking or ():
            if time.perf_counter() > deadline:
                return
        self._looking = None

    @property
    def slack(self) -> float:
        return 0.3 if self.unconfirmed else 0.0

    @property
    def faded(self) -> frozenset[int]:
        return frozenset(self.march.starts if self.ghosts else ())

    @property
    def hull(self) -> Body | None:
        """A lone vehicle, where it is shown."""
        bodies = self.ghosts.bodies if self.ghosts else tuple(self.march.unmoved.values())
        return bodies[0] if len(bodies) == 1 and bodies[0].hull else None

    def take_up(self, pointer: Pointer) -> None:
        self.pointer = pointer
        if pointer.at and self.grip is not None:
            self._lifting = pointer.at if self.unconfirmed else None
            self._hold(self.march.starts[self.grip], pointer.at)

    @property
    def _only_suggested(self) -> bool:
        """The ghosts are the game's suggestion for a move of the player's own."""
        preview = self.decision.preview
        untouched = preview and self.ghosts and self.ghosts.places == self.march.unmoved | preview
        return bool(untouched) and not self.decision.interruption

    def _hold(self, body: Body, at: Point) -> None:
        self._offset = (0.0, 0.0) if self.march.sets_down and not self.unconfirmed else (body.x - at[0], body.y - at[1])

    def point(self, pointer: Pointer) -> None:
        moved, deadline = pointer.at != self.pointer.at, time.perf_counter() + SLICE
        super().point(pointer)
        if moved:
            self._follow()
        elif self._pursuit.aim:
            self._pursuit.rest()
        else:
            self.remark = self.ghosts.description if self.ghosts else ""
        # Chores that got no time in the last frame have this one.
        seats = self._pursuit.aim is not None and not (self._spent and self._chores)
        if seats:
            self._pursuit.run(deadline)
        self._spent = seats and time.perf_counter() > deadline - SLICE / 2

    def _firm_up(self) -> None:
        self._pursuit.rest()
        self._pursuit.run(math.inf)

    def _follow(self) -> None:
        at = self.pointer.at
        aim = at and (at[0] + self._offset[0], at[1] + self._offset[1], at[2])
        if at and self._lifting and flat(at, self._lifting) > 0.4:
            self._lifting, self.unconfirmed, self.ghosts, self.course = None, False, None, Course(self.decision)
        if at and self._turning and (hull := self.hull):
            self._face(bearing(hull.point, at))
        elif aim and self._held is not None and self.ghosts:
            self.ghosts = self.ghosts.shifted(self._held, aim)
        elif self.unconfirmed:
            pass
        elif not aim or not self._near_region(aim) or self.option_at_pointer() or self._on_another_squad():
            self.ghosts = None
            self._pursuit.stop()
        else:
            if not (self.ghosts and self._pursuit.reached):
                self._pursuit.reached = None
                self.ghosts = None if self.march.sets_down else Ghosts(self.course, self.course.leg.staying())
            self._pursuit.aim = aim

    def _seat(self, aim: Point) -> Pausable[Ghosts | None]:
        march = self.course.leg
        places = yield from march.seek(aim, self.grip, self.facing, self.bench.spacing)
        if places is None and march.sets_down and self.bench.spacing > SPACINGS["Close"]:
            places = yield from march.seek(aim, self.grip, self.facing, SPACINGS["Close"])
        yield None
        return Ghosts(self.course, places) if places else None

    def _show(self, ghosts: Ghosts | None) -> None:
        self.ghosts = ghosts
        if self.committed and not self._pursuit.aim:
            self._stand()

    def _stand(self) -> None:
        """The squad has been dropped. It may take some more frames to settle."""
        self.unconfirmed, self.committed = True, self._pursuit.aim is not None
        if self.ghosts is None and not self.committed:
            self._start_afresh()

    def _add_waypoint(self) -> None:
        self._firm_up()
        if self.ghosts and not self.ghosts.refusal:
            self.course = self.course.through(self.ghosts.places)
            self.ghosts, self.unconfirmed = Ghosts(self.course, self.ghosts.places), False
            self._pursuit.stop()

    def _near_region(self, point: Point) -> bool:
        region = self.march.region
        return not self.march.sets_down or region is None or region.distance(shapely.Point(point[:2])) < NEAR

    def _on_another_squad(self) -> bool:
        """A click here would pick it instead."""
        model, choice = self.pointer.model, self.session.activation
        if model is None or self.bench.pressed or model.id in self.march.starts or self.march.sets_down:
            return False
        return choice is not None and model.id in choice.models

    def _face(self, angle: float) -> None:
        self.facing = round(math.remainder(angle, math.tau), 4)
        ghosts = self.ghosts or Ghosts(self.course, self.course.leg.unmoved)
        turned = {body.id: body.turned(self.facing) for body in ghosts.bodies}
        self.ghosts, self.unconfirmed = Ghosts(self.course, turned, frozenset(turned)), True

    def turn(self, notches: float) -> bool:
        """A vehicle turns if it is dragged or pointed at, or if Shift is held."""
        at, ghosts = self.pointer.at, self.ghosts
        bodies = ghosts.bodies if ghosts else tuple(self.march.unmoved.values())
        if not (at and bodies and (hull := bodies[0].hull)):
            return False
        if not (self.bench.pressed or self.pointer.shift or any(body.beyond(at[0], at[1]) < 0.5 for body in bodies)):
            return False
        self.facing = (round(hull.angle / NOTCH) - round(notches)) * NOTCH
        if self.unconfirmed or ghosts is None:
            self._firm_up()
            self._face(self.facing)
        else:
            self._follow()
            self._firm_up()
        return True

    def click(self) -> bool:
        if self.committed or self.march.sets_down:
            self._firm_up()
        at, model, _ = self.pointer
        ghost = self.ghosts.at(at, self.slack) if at and self.ghosts and self.unconfirmed else None
        if at and self.handle and flat(self.bench.camera.pixel(at), self.handle) < 14:
            self._turning = True
        elif at and ghost and self._only_suggested and self.march.stays(ghost):
            self.grip = ghost.id
            self.take_up(self.pointer)
        elif ghost and self.pointer.shift and self.decision.takes_waypoints:
            self._add_waypoint()
        elif at and ghost:
            self._held = ghost.id
            self._hold(ghost, at)
        elif model and model.id in self.march.unmoved:
            if at:
                self.grip, self.unconfirmed, self.ghosts = model.id, False, None
                self.course = Course(self.decision)
                self._pursuit.stop()
                self._hold(model.body, at)
        elif not self.unconfirmed and super().click():
            pass
        elif at is None or (model and model.side == self.decision.player and (self.unconfirmed or not self.ghosts)):
            return False
        elif self.march.sets_down and not self.unconfirmed:
            self.settle()
        else:
            self.unconfirmed, self._on_ground = False, True
            self._follow()
        return True

    def release(self, dragged: bool) -> None:
        dropped = not self.unconfirmed and (dragged or self._on_ground)
        self._held, self._lifting, self._offset = None, None, (0.0, 0.0)
        self._turning = self._on_ground = False
        if not dropped or super().click():
            return
        if self.pointer.shift and self.decision.takes_waypoints:
            self._add_waypoint()
        elif not (dragged and self._is_plain and self.settle()):
            self._stand()

    @property
    def _is_plain(self) -> bool:
        """One model with no hull has nothing to be adjusted."""
        return len(self.march.starts) == 1 and not self.march.bodies[0].hull

    def settle(self) -> bool:
        self._firm_up()
        if self.ghosts is None or self.ghosts.refusal:
            return False
        self.session.answer(placed(self.ghosts.places, self.course.via))
        return True

    def cancel(self) -> bool:
        self._firm_up() if self.committed else self._pursuit.stop()
        preview, had = self.decision.preview, self.unconfirmed or bool(self.course.via)
        if preview and self.ghosts and self.ghosts.places == self.march.unmoved | preview:
            return False
        self._start_afresh()
        self.facing, self._held, self._turning = usual_facing(self.decision), None, False
        return had

    def speaks_for(self, model: Model) -> bool:
        on_ghost = self.ghosts and self.pointer.at and self.ghosts.at(self.pointer.at, self.slack)
        return self.bench.pressed or bool(on_ghost) or model.id in self.march.starts or super().speaks_for(model)

    def wants(self, model: Model) -> bool:
        return model.id in self.march.starts or super().wants(model)

    @property
    def prompt(self) -> str:
        own = self.unconfirmed and not self.decision.preview
        return "Confirm the move on the card, or adjust it first." if own else self.decision.prompt

    @property
    def confirmation(self) -> tuple[str, Action | None] | None:
        if self.unconfirmed and self.ghosts:
            return "Confirm", None if self.ghosts.refusal else self.settle
        if not isinstance(self.decision.default, str) or (self.march.sets_down and not self.view.state.round):
            return "Auto", self.take_default
        return None if self.march.sets_down else ("Confirm", None)

    @property
    def shading_key(self) -> Hashable:
        return (self.march.region,) if self.march.region is not None else bool(self.reach) and self

    def shade(self, brush: Brush) -> None:
        colour = theme.side_colour(self.decision.player)
        brush.patches(self.reach, theme.alpha(theme.shade(colour, 1.3), 60))
        if self.march.region is not None:
            brush.region(self.march.region, theme.alpha(colour, 56), theme.alpha(colour, 230))

    def draw_under(self, brush: Brush) -> None:
        for each in self._ranges:
            each.draw(brush, theme.TEXT if each.name else theme.shade(theme.side_colour(self.decision.player), 1.5))
        if self.lookout:
            self.lookout.draw_under(brush)
        self.course.draw(brush)
        if self.ghosts:
            (self.sketch or self.ghosts).draw_under(brush, self.facts)
            return
        super().draw_under(brush)
        if hull := self.hull:
            draw_arcs(brush, self.models[hull.id], self.facts.fire_arcs(hull.id))

    def draw_over(self, brush: Brush) -> None:
        at, model, _ = self.pointer
        if self.ghosts:
            (self.sketch or self.ghosts).draw_over(brush, self.facts, self.unconfirmed, self.remark)
        elif not self.draw_offer(brush) and at and not model and not self._pursuit.aim:
            brush.canvas.tip = self.march.region_text or "The squad cannot go there."
        if self.lookout:
            self.lookout.draw_over(brush)
        for each in self._ranges:
            each.draw_name(brush)
        self.handle = None
        if self.unconfirmed and self.ghosts and at and (ghost := self.ghosts.at(at, self.slack)):
            brush.halo(ghost, theme.WHITE)
        if self.unconfirmed and (hull := self.hull) and hull.hull:
            ahead = partial(polar, hull.point, hull.hull.angle)
            knob = ahead(hull.hull.length / 2 + HANDLE * brush.canvas.scale / brush.camera.ppi)
            brush.dot(knob, theme.GOLD, 6)
            self.handle = brush.camera.pixel(knob)

    def _space(self, spacing: float) -> None:
        self.bench.spacing = spacing

    def fill_card(self, card: Card) -> None:
        march, ghosts = self.march, self.ghosts
        card.title(self.decision.title)
        turning = " The wheel turns it." if march.bodies and march.bodies[0].hull else ""
        steering = " Shift-click adds a waypoint." if self.decision.takes_waypoints else ""
        if self.unconfirmed:
            adjust = "Drag the gold handle to turn it." if self.hull else "Drag single models to adjust them."
            card.note(f"{adjust} Click the ground to start again.")
        elif march.sets_down:
            card.note(f"Click to set it down.{turning}")
        else:
            card.note(f"Drag it, or click where it is to go.{turning}{steering}")
        if march.sets_down and len(march.bodies) > 1:
            card.note("Spacing between the models:")
            card.chips(
                [
                    Chip(f"spacing:{name}", name, partial(self._space, inches), chosen=inches == self.bench.spacing)
                    for name, inches in SPACINGS.items()
                ]
            )
        card.confirm(self.confirmation, primary=self.unconfirmed)
        self.add_options(card)
        if ghosts and (words := ghosts.refusal or self.remark):
            card.note(words, theme.TONES["bad"] if ghosts.refusal else theme.TEXT)
