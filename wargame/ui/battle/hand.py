"""The mouse on the table: pointing, clicking, dragging, panning, zooming and measuring."""

import math
from typing import Any

import pygame

from wargame.engine.decisions import Answer, ChooseModels
from wargame.engine.state import Model
from wargame.table.geometry import XY, Body, flat, gap
from wargame.ui import theme
from wargame.ui.battle.brush import Brush
from wargame.ui.battle.table_view import TableView
from wargame.ui.battle.tools import tool_for
from wargame.ui.battle.tools.tool import Bench, Pointer, Tool

DRAG = 8
"""Pixels that tell a drag from a click."""
SCROLL = 900
"""Pixels a second, while an arrow key is held."""
_ARROWS = {pygame.K_LEFT: (1, 0), pygame.K_RIGHT: (-1, 0), pygame.K_UP: (0, 1), pygame.K_DOWN: (0, -1)}


class Hand:
    def __init__(self, bench: Bench, table: TableView) -> None:
        self.bench, self.session, self.camera, self.table = bench, bench.session, bench.camera, table
        self.pixel: XY | None = None
        """Where the mouse is, if on the table."""
        self.shift = False
        self.measuring = False
        self.inspected: int | None = None
        self.scrolling: set[int] = set()
        """The arrow keys that are held."""
        self._tool: Tool[Any] | None = None
        self._revealed: int | None = None
        self._raised: int | None = None
        """The model of a stack that the player has asked for."""
        self._ruler: list[Body] = []
        self._grabbed: tuple[XY, int] | None = None
        self._pressed: XY | None = None
        self._panned: float | None = None

    @property
    def tool(self) -> Tool[Any] | None:
        decision = self.session.decision
        if decision is None:
            self._tool = None
        elif self._tool is None or self._tool.decision is not decision:
            self._reveal(decision.actor)
            self._tool = tool_for(decision, self.bench)
            if decision.blind and self.measuring:
                self.toggle_ruler()
        return self._tool

    def _reveal(self, number: int | None) -> None:
        """Shows the level of a model that has just been picked. After that the player may look at any floor."""
        if number != self._revealed:
            self._revealed = number
            model = None if number is None else self.session.playback.view.state.models[number]
            self.camera.reveal(model.body.point if model and model.on_table else None)
            facts = self.session.playback.facts
            if model and facts.squads and not self.bench.pressed and (bodies := facts.bodies(facts.mates(model.id))):
                self.camera.show(bodies[0].point)

    @property
    def stack(self) -> list[Model]:
        """The models under the mouse. A click goes to the first, which is one that it can do something with."""
        facts, tool = self.session.playback.facts, None if self.measuring else self.tool
        slack = tool.slack if tool and facts.squads else 0.0
        models = self.table.models_at(facts, self.pixel, slack) if self.pixel else []
        if len(models) > 1 and tool:
            models.sort(key=lambda model: not tool.wants(model))
        first = next((place for place, model in enumerate(models) if model.id == self._raised), 0)
        return models[first:] + models[:first]

    @property
    def pointer(self) -> Pointer:
        if self.pixel is None:
            return Pointer(shift=self.shift)
        model = next(iter(self.stack), None)
        return Pointer(self.camera.surface_at(*self.camera.inches(self.pixel)), model, self.shift)

    @property
    def choice(self) -> ChooseModels | None:
        """The choice of who acts, whether it is pending or has been made and can be changed."""
        decision, latest, tool = self.session.decision, self.session.latest_choice, self.tool
        if isinstance(decision, ChooseModels) and decision.activates:
            return decision
        if tool and tool.unconfirmed and latest and not tool.decision.interruption:
            return latest if tool.decision.actor in latest.models else None
        return self.session.activation

    @property
    def able(self) -> frozenset[int]:
        """The models of the squads that may be picked."""
        choice = self.choice if self.session.playback.facts.squads else None
        return frozenset(choice.models if choice else ())

    @property
    def blind(self) -> bool:
        pending = self.session.battle.pending
        return pending is not None and pending.blind

    def update(self, seconds: float) -> None:
        for key in self.scrolling:
            self.camera.pan((_ARROWS[key][0] * SCROLL * seconds, _ARROWS[key][1] * SCROLL * seconds))
        if not self.bench.pressed:
            self.camera.glide(seconds)

    def handle(self, event: pygame.Event) -> None:
        stack = self.stack
        if len(stack) < 2:
            self._raised = None
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_SPACE:
            self._raised = stack[1].id
        if event.type == pygame.MOUSEWHEEL and self.pixel:
            if self.measuring or not (self.tool and self.tool.turn(event.y or event.x)):
                self.camera.zoom_at(self.pixel, event.y)
        elif event.type in (pygame.KEYDOWN, pygame.KEYUP) and event.key in _ARROWS:
            (self.scrolling.add if event.type == pygame.KEYDOWN else self.scrolling.discard)(event.key)
        elif event.type == pygame.MOUSEMOTION and self._panned is not None:
            self.camera.pan(event.rel)
            self._panned += math.hypot(*event.rel)
        elif event.type == pygame.MOUSEBUTTONDOWN and self.pixel:
            if event.button == pygame.BUTTON_LEFT:
                self._press(self.pixel)
            elif event.button in (pygame.BUTTON_RIGHT, pygame.BUTTON_MIDDLE):
                self._panned = 0.0
        elif event.type == pygame.MOUSEBUTTONUP:
            if event.button == pygame.BUTTON_LEFT:
                self._release()
            elif self._panned is not None:
                if self._panned < DRAG and event.button == pygame.BUTTON_RIGHT:
                    self.back_out()
                self._panned = None

    def repaint(self) -> TableView:
        """Drops the pictures that the table and the tool keep. A move that stands is left as it is."""
        threats, self.table = self.table.threats, TableView(self.camera)
        self.table.threats = threats
        self._tool = self._tool if self._tool and self._tool.unconfirmed else None
        return self.table

    def toggle_close_up(self) -> None:
        """On the model in hand, or else on the mouse, or else on the player's own side."""
        actor, team = self.tool.actor if self.tool else None, self.session.playback.view.team(self.session.viewer or 0)
        home = team[len(team) // 2].body.point if team else self.camera.centre
        self.camera.toggle_close_up(actor.body.point if actor and actor.on_table else self.pointer.at or home)

    def _press(self, pixel: XY) -> None:
        pointer = self.pointer
        if self.measuring:
            self._ruler = [self._ruler_end()] if len(self._ruler) != 1 else [*self._ruler, self._ruler_end()]
            self._grabbed = (pixel, -1)
            return
        self._pressed, self.bench.pressed, before = pixel, True, self.tool
        self.click(pointer)
        if (tool := self.tool) and tool is not before:
            self._pressed = pixel if pointer.model and self._in_hand(pointer.model) else None
            tool.take_up(pointer)
        if pointer.model and tool and tool.decision.shape == "move" and tool.decision.actor == pointer.model.id:
            self._grabbed = (pixel, pointer.model.id)

    def _release(self) -> None:
        grabbed, pressed, self._grabbed, self._pressed = self._grabbed, self._pressed, None, None
        if pressed and (tool := self.tool):
            if self.pixel:
                tool.point(self.pointer)
            tool.release(not self.pixel or flat(pressed, self.pixel) >= DRAG)
        self.bench.pressed = False
        if not grabbed or not self.pixel or flat(grabbed[0], self.pixel) < DRAG:
            return
        if self.measuring:
            self._ruler = [*self._ruler[:1], self._ruler_end()]
        elif (tool := self.tool) and tool.decision.actor == grabbed[1]:
            pointer = self.pointer
            on_friend = pointer.model and pointer.model.side == tool.models[grabbed[1]].side
            tool.point(pointer._replace(at=None))
            tool.point(pointer._replace(model=None) if on_friend else pointer)
            tool.click()

    def click(self, pointer: Pointer) -> None:
        """On the table, or on a model's row in the roster."""
        tool, model, choice = self.tool, pointer.model, self.choice
        self.inspected = self.bench.grip = model.id if model else None
        if tool and not (model and model.id == tool.decision.actor and tool.decision.shape == "move"):
            tool.point(pointer)
            if not tool.click() and model and choice and model.id in choice.models and not self._in_hand(model):
                self.choose([model.id])
        if model and model.on_table and self.tool is tool and self.camera.is_under_floor(model.body.point):
            self.camera.reveal(model.body.point)

    def _in_hand(self, model: Model) -> bool:
        tool = self.tool
        return tool is not None and tool.decision.actor in tool.facts.mates(model.id)

    def choose(self, answer: Answer) -> None:
        """Answers the choice of who acts. A move that stands is confirmed first, and any other start is taken back."""
        session, tool, choice = self.session, self.tool, self.choice
        if not (tool and choice and tool.unconfirmed):
            session.answer_instead(answer)
            return
        asked = (choice.kind, choice.player, session.battle.state.round, session.battle.state.phase)
        if tool.settle():
            session.hurry()
            again, state = session.decision, session.battle.state
            if again and (again.kind, again.player, state.round, state.phase) == asked and not again.why_not(answer):
                session.answer(answer)

    def back_out(self) -> bool:
        """Returns whether there was anything to back out of."""
        if self.measuring:
            self.toggle_ruler()
        elif self.tool and self.tool.cancel():
            pass
        elif self.session.activation:
            self.session.deselect()
        else:
            return False
        return True

    def next_model(self) -> None:
        choice, decision = self.choice, self.session.decision
        assert choice and decision
        last = -1 if decision.actor is None else max(self.session.playback.facts.mates(decision.actor))
        later = [model for model in choice.models if model > last]
        self.bench.grip = None
        self.choose([(later or choice.models)[0]])

    def why_not(self, model: Model) -> str | None:
        tool, choice = self.tool, self.choice
        if tool is None or self._in_hand(model):
            return None
        return tool.why_not(model) or (choice.refusals.get(model.id) if choice else None)

    def toggle_ruler(self) -> None:
        self.measuring, self._ruler = not self.measuring, []

    def _ruler_end(self) -> Body:
        """A model's base, since the rules measure from its rim, or else a bare point."""
        at, model, _ = self.pointer
        assert at
        return model.body if model else Body(-1, *at, 0, 0, 0)

    def draw_ruler(self, brush: Brush) -> None:
        ends = [*self._ruler, self._ruler_end()] if len(self._ruler) == 1 and self.pixel else self._ruler
        for end in ends:
            brush.halo(end, theme.WHITE)
        if len(ends) == 2:
            brush.link(ends[0], ends[1], theme.WHITE, measured=False)
            brush.over(ends[1], f'{gap(*ends):.2f}"')
