"""A table on which models are moved and set by hand. The referee and the sandbox share it."""

import math
from abc import abstractmethod
from functools import partial

import pygame
from pygame import FRect

from wargame.engine.corrections import Adjust, Correction, Draft, Put
from wargame.engine.events import Note
from wargame.engine.state import Model, Status
from wargame.engine.views import Still
from wargame.errors import IllegalAnswer
from wargame.table.geometry import XY, flat, gap
from wargame.ui import theme
from wargame.ui.battle.brush import Brush
from wargame.ui.battle.camera import Camera
from wargame.ui.battle.guides import draw_arcs
from wargame.ui.battle.hand import DRAG
from wargame.ui.battle.layout import BOTTOM, GAP, HEADROOM, LEFT, RIGHT, TOP
from wargame.ui.battle.panels.bars import BarButton, draw_bottom_bar
from wargame.ui.battle.panels.card import Card, Chip
from wargame.ui.battle.panels.floors import draw_floors
from wargame.ui.battle.panels.roster import RosterPanel
from wargame.ui.battle.playback import Playback
from wargame.ui.battle.table_view import TableView
from wargame.ui.canvas import Canvas, Hotspot, Scroll
from wargame.ui.practice.dials import add_dials
from wargame.ui.practice.snapping import snapped
from wargame.ui.screen import Screen, Window
from wargame.ui.widgets import Button, buttons, heading

TURN = math.pi / 12


class Desk(Screen):
    at_table = True
    title: str

    def __init__(self, window: Window, draft: Draft, table: TableView | None = None, viewer: int | None = None) -> None:
        """It shows the secrets of `viewer` alone."""
        super().__init__(window)
        self.rules, self.viewer = draft.play.rules, viewer
        self.table = table or TableView(Camera(self.rules.terrain))
        self.camera, self.roster = self.table.camera, RosterPanel()
        self.side, self.together, self.refusal = viewer or 0, True, ""
        self.picked: int | None = None
        self._scroll, self._told = Scroll(), Scroll()
        self._pixel: XY | None = None
        """Where the mouse is, if on the table."""
        self._pressed: tuple[XY, XY] | None = None
        """The pixel at which a model was taken up, and the way from there to its centre, in inches."""
        self._panned: float | None = None
        self._ghost: tuple[Put, Put | None] | None = None
        """The last wish, and where it led."""
        self.look_at(draft)

    @abstractmethod
    def draw_top(self, canvas: Canvas, room: FRect) -> None: ...

    @property
    @abstractmethod
    def ways_out(self) -> list[Button]: ...

    def look_at(self, draft: Draft) -> None:
        self.draft, self.refusal, self._ghost = draft, "", None
        self.playback = Playback(Still(self.rules, draft.play.state, [], 0, self.viewer, draft.play.bases))

    @property
    def model(self) -> Model | None:
        return None if self.picked is None else self.draft.play.state.models[self.picked]

    @property
    def restless(self) -> bool:
        return self.table.settling

    def make(self, correction: Correction) -> None:
        try:
            self.draft.add(correction)
        except IllegalAnswer as refusal:
            self.refusal = str(refusal)
        else:
            self.look_at(self.draft)

    def _undo(self) -> None:
        self.draft.undo()
        self.look_at(self.draft)

    def _pick(self, number: int | None) -> None:
        self.picked, self.refusal, self._scroll.offset = number, "", 0
        if (model := self.model) and model.side < len(self.draft.play.state.sides):
            self.side = model.side

    def _track_mouse(self) -> None:
        canvas = self.window.canvas
        top = canvas.at_mouse()
        self._pixel = (
            (canvas.mouse[0] * canvas.scale, canvas.mouse[1] * canvas.scale) if top and top.id == "table" else None
        )

    def _under(self, pixel: XY | None) -> Model | None:
        return next(iter(self.table.models_at(self.playback.facts, pixel)), None) if pixel else None

    def _wish(self, pixel: XY | None) -> tuple[Put, Put | None] | None:
        """Where the model in hand is wanted, and where it would go."""
        model, pressed = self.model, self._pressed
        if not model or not pixel or (flat(pressed[0], pixel) < DRAG if pressed else self._under(pixel)):
            return None
        (x, y), (across, down) = self.camera.inches(pixel), pressed[1] if pressed else (0, 0)
        wish = Put(model.id, self.camera.surface_at(x + across, y + down), model.facing, self.together)
        if not self._ghost or self._ghost[0] != wish:
            self._ghost = wish, snapped(self.draft, wish)
        return self._ghost

    def _drop(self, pixel: XY | None) -> None:
        if found := self._wish(pixel):
            self.make(found[1] or found[0])

    def update(self, seconds: float) -> None:
        self._track_mouse()

    def handle(self, event: pygame.Event) -> None:
        self._track_mouse()
        pixel = self._pixel
        if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self._pick(None)
        elif event.type == pygame.MOUSEWHEEL and pixel:
            self.camera.zoom_at(pixel, event.y)
        elif event.type == pygame.MOUSEMOTION and self._panned is not None:
            self.camera.pan(event.rel)
            self._panned += math.hypot(*event.rel)
        elif event.type == pygame.MOUSEBUTTONDOWN and pixel:
            self._press(pixel, event.button)
        elif event.type == pygame.MOUSEBUTTONUP:
            if event.button == pygame.BUTTON_LEFT and self._pressed:
                self._drop(pixel)
            elif self._panned is not None and self._panned < DRAG:
                self._pick(None)
            self._pressed = self._panned = None

    def _press(self, pixel: XY, button: int) -> None:
        if button in (pygame.BUTTON_RIGHT, pygame.BUTTON_MIDDLE):
            self._panned = 0.0
        elif button == pygame.BUTTON_LEFT and (model := self._under(pixel)):
            self._pick(model.id)
            x, y = self.camera.inches(pixel)
            self._pressed = pixel, (model.body.x - x, model.body.y - y) if model.on_table else (0, 0)
        elif button == pygame.BUTTON_LEFT:
            self._drop(pixel)

    def draw(self, canvas: Canvas) -> None:
        area = canvas.area
        bar = FRect(LEFT + GAP, area.bottom - BOTTOM - GAP, area.width - LEFT - RIGHT - 2 * GAP, BOTTOM)
        table = FRect(bar.x, TOP + GAP, bar.width, bar.y - TOP - 2 * GAP)
        canvas.box(area, theme.BACKDROP)
        self.camera.viewport, self.camera.headroom = canvas.pixels(table), round(HEADROOM * canvas.scale)
        with canvas.clipped(table):
            self._draw_table(canvas, table)
        canvas.box(FRect(0, 0, area.width, TOP), theme.BAR)
        canvas.text(self.title, (14, 7), 16, theme.GOLD, True)
        canvas.text(self.rules.title, (14, 29), 12, theme.MUTED, room=LEFT - 20)
        self.draw_top(canvas, FRect(bar.x, 10, area.width - bar.x - 10, TOP - 20))
        self._draw_sides(canvas, FRect(0, TOP + 1, LEFT, area.height - TOP))
        self._draw_card(canvas, FRect(area.right - RIGHT, TOP + 1, RIGHT, area.height - TOP))
        self._draw_bar(canvas, bar)

    def _draw_table(self, canvas: Canvas, rect: FRect) -> None:
        brush, facts, pixel = Brush(canvas, self.camera), self.playback.facts, self._pixel
        canvas.spot(Hotspot("table", rect, passes=True))
        self.table.draw_still(brush, self.playback)
        if (model := self.model) and model.on_table:
            draw_arcs(brush, model, facts.fire_arcs(model.id))
            brush.halos(facts.bodies(facts.mates(model.id)) if self.together else (), theme.GOLD, 1)
            brush.halo(model.body, theme.GOLD, 3)
        if model and (found := self._wish(pixel)):
            self._draw_ghost(brush, model, *found)
        elif under := self._under(pixel):
            brush.halos(facts.bodies((under.id,)), theme.WHITE)
            badges = (f"{badge.label}: {badge.text}" for badge in facts.badges(under.id))
            canvas.tip = "\n".join((*self.rules.caption(under), *badges))
        draw_floors(canvas, rect, self.camera)

    def _draw_ghost(self, brush: Brush, model: Model, wish: Put, put: Put | None) -> None:
        play, body = self.draft.play, model.body.at((put or wish).point)
        brush.model(self.rules.figure(model), model.side, body, model.facing, 220 if put else 90)
        enemies = [each.body for each in play.enemies(model.side) if each.side < len(play.state.sides)]
        if not put:
            brush.canvas.tip = self.draft.referee.why_not_put(play, wish) or ""
        elif enemies:
            nearest = min(gap(body, enemy) for enemy in enemies)
            brush.over(body, f'{nearest:.1f}" from the enemy' if nearest > 0.01 else "In contact")

    def _draw_sides(self, canvas: Canvas, rect: FRect) -> None:
        sides = range(len(self.draft.play.state.sides))
        rows = -(-len(sides) // 2)
        canvas.box(rect, theme.BAR)
        for side in sides:
            tab = FRect(rect.x + 8 + 98 * (side % 2), rect.y + 10 + 32 * (side // 2), 94, 28)
            spot = Hotspot(f"team:{side}", tab, partial(setattr, self, "side", side), self.rules.side_names[side])
            canvas.button(spot, self.rules.side_names[side], chosen=side == self.side, size=11.5)
            canvas.box(FRect(tab.x + 10, tab.bottom - 3, tab.width - 20, 2), theme.side_colour(side))
        room = FRect(rect.x, rect.y + 6 + 32 * rows, rect.width, rect.height - 16 - 32 * rows)
        self.roster.draw(canvas, room, self.playback.facts, self.side, self.model, frozenset(), self._pick)

    def _draw_card(self, canvas: Canvas, rect: FRect) -> None:
        canvas.box(rect, theme.BAR)
        card = Card(canvas, FRect(rect.x + 10, rect.y + GAP, rect.width - 20, rect.height - 170))
        if model := self.model:
            self._fill_for_model(card, model)
        else:
            self._fill_for_sides(card)
        card.draw(self._scroll)
        footer = FRect(rect.x, rect.bottom - 40 - GAP, rect.width - 10, 40)
        buttons(canvas, footer, self.ways_out, least=96)
        top = card.room.y + card.height + 12
        heading(canvas, "Changes", (rect.x + 14, top))
        area = FRect(rect.x, top + 22, rect.width, footer.y - top - 32)
        told = [event.text for event in self.draft.play.log if isinstance(event, Note)]
        text = "\n".join(reversed(told)) or "None so far."
        y = self._told.watch(canvas, "changes", area, canvas.height_of(text, rect.width - 28, 12.5))
        with canvas.clipped(area):
            canvas.paragraph(text, (rect.x + 14, y), rect.width - 28, 12.5, theme.TEXT if told else theme.FAINT)

    def _adjust(self, side: int, model: int | None, label: str, value: int) -> None:
        self.make(Adjust(side, model, label, value))

    def _fill_for_sides(self, card: Card) -> None:
        play = self.draft.play
        for side in range(len(play.state.sides)):
            card.title(self.rules.side_names[side], theme.side_colour(side))
            card.note(self.playback.facts.standing(side), theme.TEXT)
            add_dials(
                card, f"side {side}", self.draft.referee.side_dials(play, side), partial(self._adjust, side, None)
            )
            card.rule()

    def _fill_for_model(self, card: Card, model: Model) -> None:
        play, referee = self.draft.play, self.draft.referee
        name, role = self.rules.caption(model)
        card.title(name)
        card.note(role)
        add_dials(card, "set", referee.model_dials(play, model), partial(self._adjust, model.side, model.id))
        unit, chips = referee.unit(play, model), []
        for way, sign in (("left", -1), ("right", 1)) if model.on_table else ():
            put = Put(model.id, model.body.point, round(math.remainder(model.facing + sign * TURN, math.tau), 4))
            chips.append(Chip(f"turn {way}", f"Turn {way}", partial(self.make, put), "By 15°."))
        if len(unit) > 1:
            toggle, tip = (
                partial(setattr, self, "together", not self.together),
                "Its unit comes along when it is moved.",
            )
            chips.append(Chip("together", "Whole unit", toggle, tip, self.together))
        if chips:
            card.rule()
            card.chips(chips)
        if fallen := [each for each in unit if each.status is Status.OUT and each is not model]:
            card.note("Fallen from its unit")
            card.chips([Chip(f"fallen:{each.id}", play.name(each), partial(self._pick, each.id)) for each in fallen])
        card.button("put down", "Back to the sides   (Esc)", partial(self._pick, None))

    def _draw_bar(self, canvas: Canvas, bar: FRect) -> None:
        model, title = self.model, "Pick a model"
        prompt = (
            "Drag any model to move it, or click it to set its wounds and state. Dropped on an enemy, it touches it."
        )
        if model:
            title = self.rules.name(model)
            prompt = "Drag it, or click the ground." if model.on_table else "Click the ground to set it on the table."
        if self.refusal:
            title, prompt = "Not possible", self.refusal
        undo = BarButton("undo", "Undo", "Ctrl+Z", pygame.K_z, self._undo if self.draft.corrections else None)
        draw_bottom_bar(canvas, bar, model.side if model else None, title, prompt, [undo])
