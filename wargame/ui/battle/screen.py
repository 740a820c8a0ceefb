"""Lays the battle screen out, and joins its parts."""

import math
from collections.abc import Callable
from functools import partial

import pygame
from pygame import FRect

from wargame.engine.players import COMMANDER, VETERAN
from wargame.engine.sandbox import afresh
from wargame.engine.state import Model
from wargame.engine.switches import PRACTICE
from wargame.engine.timeline import Timeline
from wargame.files.settings import Speed
from wargame.files.setups import fresh_seed
from wargame.ui import theme
from wargame.ui.battle import captions, dialogs
from wargame.ui.battle.brush import Brush
from wargame.ui.battle.camera import Camera
from wargame.ui.battle.effects import draw_effects
from wargame.ui.battle.facts import Facts
from wargame.ui.battle.guides import draw_arcs
from wargame.ui.battle.hand import Hand
from wargame.ui.battle.hint import Hint
from wargame.ui.battle.layout import BOTTOM, GAP, HEADROOM, LEFT, RIGHT, TOP
from wargame.ui.battle.panels.bars import draw_top_bar
from wargame.ui.battle.panels.card import Card
from wargame.ui.battle.panels.controls import Controls
from wargame.ui.battle.panels.dice import draw_tray
from wargame.ui.battle.panels.floors import draw_floors
from wargame.ui.battle.panels.log import LogPanel
from wargame.ui.battle.panels.overview import Overview
from wargame.ui.battle.panels.sidebar import Sidebar
from wargame.ui.battle.review import ReviewDialog
from wargame.ui.battle.session import Session
from wargame.ui.battle.table_view import TableView
from wargame.ui.battle.tips import ZoneTips, confine_tips
from wargame.ui.battle.tools.tool import Bench, Pointer
from wargame.ui.canvas import Action, Canvas, Hotspot, Scroll
from wargame.ui.dialogs import Buttons, draw_curtain
from wargame.ui.learn.explanations import Explanations
from wargame.ui.practice.aids import Aids
from wargame.ui.practice.refereeing import RefereeScreen
from wargame.ui.practice.rewinding import RewindDialog
from wargame.ui.replay.report import ReportDialog
from wargame.ui.screen import Screen, Window
from wargame.ui.sounds import Sound

WORK_UNTIL = 0.0045
"""A tool's chores get what the frame has left of this many seconds."""
PANELS_UNTIL = 0.003
"""Later in a frame than this, a panel that only informs waits for the next."""
HANDLING = "The wheel zooms and a right-drag pans. A right-click or Esc puts a model down. F1 lists the keys."


class BattleScreen(Screen):
    at_table = True
    bottom_height = BOTTOM

    def __init__(self, window: Window, session: Session, to_campaign: Action | None = None) -> None:
        super().__init__(window)
        self.session, self._to_campaign = session, to_campaign
        self.camera = Camera(session.battle.rules.terrain)
        self.table = TableView(self.camera)
        self.hand = Hand(Bench(session, self.camera), self.table)
        self.prose = Explanations(window, session.battle.rules, self._open)
        self.sidebar, self.log = Sidebar(self.hand, self.prose), LogPanel(self.prose)
        self._overview, self._zone_tips = Overview(self.camera), ZoneTips()
        self.hint, self.review = Hint(session, self.camera), ReviewDialog(session)
        # A campaign knows its battle by the seed, which new dice would change.
        self._practice = session.battle.rules.switched_on(PRACTICE) and not to_campaign
        self.aids = Aids(session, self._open_rewind if self._practice else None, self._open_referee)
        tactics, result = partial(self._open, self._draw_tactics), partial(self._open, self._draw_result)
        self._controls = Controls(self.hand, self.hint, self.aids, self.prose, tactics, result)
        self.dialog: Callable[[Canvas], None] | None = None
        self.result_shown = False
        self._card_scroll, self._tactics_scroll = Scroll(), Scroll()
        self._given, self._put_off = session.given, False

    @property
    def facts(self) -> Facts:
        return self.session.playback.facts

    @property
    def listed_side(self) -> int:
        """Whose roster is shown."""
        return self.session.viewer or 0

    @property
    def way_out(self) -> tuple[str, str, Action]:
        if self._to_campaign:
            return "campaign", "To the campaign", self._to_campaign
        return "main menu", "Main menu", self.window.show_menu

    @property
    def restless(self) -> bool:
        session, tool = self.session, self.hand.tool
        waiting = tool.working if tool else session.playback.busy or not (session.over or session.awaited is not None)
        moving = self.table.settling or self.camera.gliding or bool(self.hand.scrolling)
        if self.dialog:
            return self.dialog == self._draw_review and self.review.found is None
        return waiting or moving or session.playback.fading or self.hint.awaited or self._zone_tips.waiting

    @property
    def _patience(self) -> float:
        """At instant speed every frame may bring news, and there is no animation to keep smooth."""
        return math.inf if self.window.settings.speed is Speed.INSTANT else PANELS_UNTIL

    def update(self, seconds: float) -> None:
        self._controls.update(seconds)
        self._zone_tips.update(seconds, self.window.canvas.mouse)
        if self._given != self.session.given:
            self._given = self.session.given
            self.log.show_newest()
        self._track_mouse()
        if self.dialog is None:
            self.session.update(seconds)
            self._watch()
            self.hand.update(seconds)
            if self.hint.awaited:
                self._card_scroll.offset = 0
            self.hint.update()
            self.aids.update()
        elif self.dialog == self._draw_review:
            self.review.update()
        if self.session.over and not self.result_shown:
            self.result_shown = True
            self._open(self._draw_result)

    def _watch(self) -> None:
        """Keeps what is being played out in view."""
        playback = self.session.playback
        if playback.of_squads and (scene := playback.scene):
            self.camera.show(scene)

    def handle(self, event: pygame.Event) -> None:
        self._track_mouse()
        if (self.dialog or self.session.awaited is not None) and event.type != pygame.KEYUP:
            return
        if event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN):
            self.refuse("")
        if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            if self.hint.open:
                self.hint.toggle()
            elif not self.hand.back_out():
                self._open(self._draw_pause)
        else:
            self.hand.handle(event)

    def refuse(self, reason: str) -> None:
        self._controls.refuse(reason)

    @property
    def stuck(self) -> bool:
        return self.session.stuck

    def take_sounds(self) -> set[Sound]:
        sounds, self.session.playback.sounds = self.session.playback.sounds, set()
        return sounds

    def repaint(self) -> None:
        self.table = self.hand.repaint()

    def let_go(self) -> None:
        self.hand.scrolling.clear()

    def close(self) -> None:
        self.session.close()

    def _track_mouse(self) -> None:
        canvas = self.window.canvas
        top = canvas.at_mouse()
        self.hand.pixel = (
            (canvas.mouse[0] * canvas.scale, canvas.mouse[1] * canvas.scale) if top and top.id == "table" else None
        )
        self.hand.shift = canvas.shift

    def draw(self, canvas: Canvas) -> None:
        area, session = canvas.area, self.session
        if session.awaited is not None and not session.playback.busy:
            draw_curtain(canvas, session.awaited, session.battle.rules.side_names, session.hand_over)
            return
        left = FRect(0, TOP + 1, LEFT, area.height - TOP)
        right = FRect(area.right - RIGHT, TOP + 1, RIGHT, area.height - TOP)
        bottom = FRect(LEFT + GAP, area.bottom - self.bottom_height - GAP, right.x - LEFT - 2 * GAP, self.bottom_height)
        table = FRect(bottom.x, TOP + GAP, bottom.width, bottom.y - TOP - 2 * GAP)
        self.camera.viewport, self.camera.headroom = canvas.pixels(table), round(HEADROOM * canvas.scale)
        margins = [FRect(LEFT, TOP, right.x - LEFT, GAP), FRect(0, TOP, area.width, 1)]
        margins += [FRect(x, TOP, GAP, area.height) for x in (LEFT, table.right)]
        for place, strip in enumerate(margins):
            canvas.kept(f"margin:{place}", strip, None, partial(canvas.box, strip, theme.BACKDROP))

        facts, tool = self.facts, self.hand.tool
        pointer = Pointer(shift=canvas.shift) if self.hand.measuring else self.hand.pointer
        if tool:
            tool.point(pointer)
        brush = Brush(canvas, self.camera, blind=self.hand.blind)
        with canvas.clipped(table):
            self._draw_table(brush, table, pointer)
        bar, pause = FRect(0, 0, area.width, TOP), partial(self._open, self._draw_pause)
        # While events are played out, the facts may lag behind the log.
        logged = session.playback.journal.turn
        turn = logged if session.playback.busy and logged is not None else facts.active_side
        key = (facts, facts.view.state.round, facts.view.state.phase, turn)
        canvas.kept("top", bar, key, partial(draw_top_bar, canvas, bar, facts, turn, pause), self._patience)
        self.sidebar.draw(canvas, left, self.listed_side, pointer.model, self._patience)
        self._draw_card_and_log(canvas, right)
        self._draw_bottom(canvas, FRect(bottom.x, table.bottom, bottom.width, area.bottom - table.bottom), bottom)
        if self.dialog:
            self.dialog(canvas)
        else:
            confine_tips(canvas, table, brush.labels)
        # A single chore can be long, so it is not begun in a frame that is already late, unless the last was too.
        self._put_off = not self._put_off and canvas.spent > max(WORK_UNTIL, self._patience)
        if tool and not self._put_off:
            tool.work(canvas.began + WORK_UNTIL)

    def _draw_card_and_log(self, canvas: Canvas, rect: FRect) -> None:
        room = FRect(rect.x + 10, rect.y + GAP, RIGHT - 20, rect.height - 76)
        taken = self.aids.height(canvas, room)
        card = Card(canvas, FRect(room.x, room.y + taken, room.width, room.height - taken), self.prose)
        self.hint.fill_card(card)
        if (tool := self.hand.tool) and not self.aids.pad:
            card.back = self.hand.back_out if self.session.activation else None
            tool.fill_card(card)
        top = card.room.y + card.height + 10
        canvas.box(FRect(rect.topleft, (RIGHT, top - rect.y)), theme.BAR)
        self.aids.draw(canvas, room)
        card.draw(self._card_scroll)
        self._draw_log(canvas, FRect(rect.x, top, RIGHT, rect.bottom - top))

    def _draw_log(self, canvas: Canvas, below: FRect) -> None:
        journal, window = self.session.playback.journal, self.window
        why, reasons = window.settings.why, {VETERAN, COMMANDER} & set(self.session.battle.rules.setup.players)
        toggle = (lambda: window.change_settings(window.settings.explaining(not why))) if reasons else None

        def draw() -> None:
            canvas.box(below, theme.BAR)
            self.log.draw(canvas, FRect(below.x + 14, below.y, RIGHT - 26, below.height - 7), journal, why, toggle)

        canvas.kept("log", below, (journal, journal.lines, why, self.log.skipped), draw, self._patience)

    def _draw_bottom(self, canvas: Canvas, strip: FRect, bar: FRect) -> None:
        self._controls.draw(canvas, strip, bar)

    def _draw_table(self, brush: Brush, rect: FRect, pointer: Pointer) -> None:
        canvas, facts, tool, playback = brush.canvas, self.facts, self.hand.tool, self.session.playback
        canvas.spot(Hotspot("table", rect, passes=True))
        self.table.draw_ground(canvas, facts, tool.shading_key if tool else (), tool.shade if tool else lambda _: None)
        self.table.draw_markers(brush, facts)
        if (hovered := self.sidebar.roster.hovered) is not None:
            self._light(brush, facts.view.state.models[hovered])
        elif pointer.model and facts.squads:
            self._light(brush, pointer.model)
        if tool:
            tool.draw_under(brush)
        self.table.troops.draw(brush, facts, playback, tool.faded if tool else frozenset(), self.hand.able)
        if pointer.model:
            canvas.tip = "\n".join(filter(None, (captions.describe(self.hand, pointer.model), self._rest_of_stack())))
        elif pointer.at and not canvas.tip and not (tool and tool.aims):
            zones = self._zone_tips.at(facts, pointer.at)
            canvas.tip = "\n".join(filter(None, (self.table.terrain_at(pointer.at), *zones)))
        self.table.draw_laid_markers(brush, facts)
        if tool:
            tool.draw_over(brush)
        self.hint.draw(brush)
        draw_effects(brush, playback)
        self.hand.draw_ruler(brush)
        draw_floors(canvas, rect, self.camera)
        self._draw_navigation(canvas, rect)
        if playback.tray:
            draw_tray(canvas, rect, playback.tray)
        if self.session.autosave and self.session.autosave.trouble:
            canvas.pill(self.session.autosave.trouble[:140], (rect.centerx, rect.bottom - 14), theme.TONES["bad"])

    def _draw_navigation(self, canvas: Canvas, table: FRect) -> None:
        """Armies get a button and a map. On a small table the key is enough."""
        spot, zoomed = Hotspot("close-up", FRect(), self.hand.toggle_close_up, key=pygame.K_f), self.camera.zoom > 1
        if not self.facts.squads:
            canvas.spot(spot)
            return
        spot.rect = FRect(table.x + 6, table.y + 3, 112, 24)
        canvas.button(spot, "Whole table  (F)" if zoomed else "Close-up  (F)", size=11.5, fill=theme.BAR)
        if zoomed:
            actor = self.hand.tool and self.hand.tool.actor
            if action := actor.body.point if actor and actor.on_table else self.session.playback.scene:
                self._overview.give_way(canvas, table, action)
            self._overview.draw(canvas, table, self.facts, self.table.miniature)

    def _light(self, brush: Brush, model: Model) -> None:
        """The whole squad under the mouse, and what a vehicle's weapons cover."""
        facts, tool = self.facts, self.hand.tool
        if model.on_table and not (tool and (tool.aims or tool.actor is model)):
            draw_arcs(brush, model, facts.fire_arcs(model.id))
        brush.halos(facts.bodies(facts.mates(model.id)), theme.WHITE, 2 if facts.squads else 3)

    def _rest_of_stack(self) -> str:
        stack = self.hand.stack
        if len(stack) < 2:
            return ""
        where = "below" if stack[1].body.z < stack[0].body.z else "above"
        return f"Press {self.window.canvas.keys.name(pygame.K_SPACE)} for {self.facts.view.name(stack[1])}, {where} it."

    def _open(self, dialog: Callable[[Canvas], None] | None = None) -> None:
        self.dialog = dialog

    def _open_referee(self) -> None:
        self.window.show(RefereeScreen(self.window, self.session, self.table, partial(self.window.show, self)))

    def _open_rewind(self) -> None:
        def play_on() -> None:
            self.dialog, self.result_shown = None, False
            self.review = ReviewDialog(self.session)

        self._open(RewindDialog(self.session, self._open, play_on).draw)

    def _draw_tactics(self, canvas: Canvas) -> None:
        dialogs.draw_tactics(canvas, self.session, self.session.viewer or 0, self._tactics_scroll, self._open)

    def _draw_pause(self, canvas: Canvas) -> None:
        session, window = self.session, self.window
        sides = {side: session.battle.rules.side_names[side] for side in session.humans}
        saved = (
            session.autosave.trouble or f"Saved after every step, as {session.autosave.path}"
            if session.autosave
            else ""
        )
        buttons: Buttons = [
            self.way_out,
            ("settings", "Settings", partial(window.show_settings, sides)),
            ("close", "Back to the battle", self._open),
        ]
        view = session.playback.view
        dialogs.draw_pause(canvas, view.rules.title, view, [HANDLING, saved], buttons, self._open)

    def _draw_review(self, canvas: Canvas) -> None:
        def close() -> None:
            self.review.leave()
            self._open(self._draw_result)

        self.review.draw(canvas, close)

    def _draw_result(self, canvas: Canvas) -> None:
        window, session, back = self.window, self.session, partial(self._open, self._draw_result)
        buttons: Buttons = [
            ("close", "Look at the table", self._open),
            ("replay", "Replay", partial(window.show_replay, session.battle, partial(window.show, self))),
            ("report", "Report", lambda: self._open(ReportDialog(Timeline(session.battle), back).draw)),
            *([("review", "Review", partial(self._open, self._draw_review))] if session.humans else []),
            *([("rewind", "Rewind", self._open_rewind)] if self._practice and session.waypoints else []),
            (
                "again",
                "Play again",
                lambda: window.show_battle(afresh(session.battle, fresh_seed()), quick=session.quick),
            ),
            self.way_out,
        ]
        if self._to_campaign:
            buttons = [each for each in buttons if each[0] != "again"]
        dialogs.draw_result(canvas, session.playback.view, buttons, self._open)
