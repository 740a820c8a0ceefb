"""The window: its loop, its input, and which screen it shows.

Each screen but the menu is imported when it is first shown, to start quickly.
"""

import time
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

import pygame
from pygame import Surface

from wargame.editions import DEFAULT_EDITION
from wargame.engine.battle import Battle
from wargame.errors import DataError
from wargame.files.autosave import Autosave, is_autosave
from wargame.files.library import library
from wargame.files.settings import Settings, load_settings, save_settings
from wargame.files.storing import OwnFile
from wargame.ui.canvas import Action, Canvas, Hotspot
from wargame.ui.dialogs import REFUSED, draw_message
from wargame.ui.full_screen import FullScreen
from wargame.ui.guard import Guard
from wargame.ui.keymap import Keymap
from wargame.ui.memory import tidy
from wargame.ui.menu import MenuScreen
from wargame.ui.notice import Notice
from wargame.ui.palette import use_palette
from wargame.ui.screen import Screen
from wargame.ui.settings_dialog import SettingsDialog
from wargame.ui.sounds import Sound, Speaker

if TYPE_CHECKING:
    from wargame.ai.thinker import Thinker

FPS = 60
_MOUSE = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_ENTER = (pygame.K_RETURN, pygame.K_KP_ENTER)
_DONE_TYPING = (*_ENTER, pygame.K_TAB, pygame.K_ESCAPE)
_SHIFTS = (pygame.K_LSHIFT, pygame.K_RSHIFT)


class App:
    def __init__(self, surface: Surface, think_in_process: bool = False) -> None:
        self.surface, self.canvas = surface, Canvas(surface)
        self.running = True
        self.edition = DEFAULT_EDITION
        self._message_title, self.message = REFUSED, ""
        self.settings = Settings()
        self._settings_readable = True
        self._settings_dialog: SettingsDialog | None = None
        self._beneath: tuple[Screen, SettingsDialog | None] | None = None
        """What the reference is over."""
        self._applied: Settings | None = None
        self._table_keys = self._usual_keys = Keymap()
        self.sounds: set[Sound] = set()
        """Those of the latest frame."""
        self._think_in_process = think_in_process
        self._held: Hotspot | None = None
        self.notice = Notice()
        self._looked_at: tuple[Screen, str] | None = None
        try:
            self.settings = load_settings()
        except DataError as error:
            self._settings_readable = False
            self.message = f"{error}\nThe default settings are in use, and that file is left as it is."
        self.screen: Screen = MenuScreen(self)
        self._apply_settings()

    @cached_property
    def thinker(self) -> "Thinker":
        from wargame.ai.thinker import Thinker

        return Thinker(self._think_in_process)

    def show(self, screen: Screen) -> None:
        self.canvas.stop_typing()
        self.screen.close()
        self.screen = screen

    def show_menu(self) -> None:
        # The battle's last autosave has to be on disk before the menu looks for it.
        self.screen.close()
        self.screen = MenuScreen(self)

    def show_setup(self, roster: Path | None = None) -> None:
        from wargame.ui.setup import SetupScreen

        self.show(SetupScreen(self, roster))

    def show_rosters(self) -> None:
        from wargame.ui.rosters.shelf import RostersScreen

        self.show(RostersScreen(self, self.show_menu, self.show_setup))

    def _take_dropped(self, path: Path) -> None:
        """A battle that is left for this is in its autosave, which the menu offers to continue."""
        from wargame.ui.dropping import open_dropped

        self._leave_reference()
        self.message, self._settings_dialog = "", None
        open_dropped(self, self.screen, path)

    def show_battle(self, battle: Battle, save: Path | None = None, quick: bool = False) -> None:
        """An autosave that opened whole goes on in its own file. No other save is written over."""
        autosave = Autosave.of(save) if save and is_autosave(save) and not battle.notice else Autosave()
        self._play(battle, autosave, quick)

    def show_campaign_battle(self, battle: Battle, file: OwnFile, back: Action) -> None:
        self._play(battle, Autosave(file), to_campaign=back)

    def _play(self, battle: Battle, autosave: Autosave, quick: bool = False, to_campaign: Action | None = None) -> None:
        from wargame.ui.battle.screen import BattleScreen
        from wargame.ui.battle.session import Session

        session = Session(battle, lambda: self.settings, self.thinker, autosave, quick)
        self._show_table(BattleScreen(self, session, to_campaign), battle)

    def show_replay(self, battle: Battle, leave: Action) -> None:
        from wargame.ui.replay.screen import ReplayScreen

        self._show_table(ReplayScreen(self, battle, leave), battle)

    def _show_table(self, screen: Screen, battle: Battle) -> None:
        self.edition = battle.rules.setup.edition
        self.show(screen)
        tidy()
        if battle.notice:
            self.tell("This battle goes on from an earlier moment", battle.notice)
            battle.notice = ""

    def tell(self, title: str, message: str) -> None:
        self._message_title, self.message = title, message

    def show_reference(self) -> None:
        from wargame.ui.learn.reference import ReferenceScreen

        self.canvas.stop_typing()
        self.screen.let_go()
        reference = ReferenceScreen(self, self._leave_reference)
        self._beneath = self.screen, self._settings_dialog
        self.screen, self._settings_dialog, self.message, self._held = reference, None, "", None

    def _leave_reference(self) -> None:
        if self._beneath:
            (screen, self._settings_dialog), self._beneath = self._beneath, None
            self.show(screen)

    def show_settings(self, sides: dict[int, str]) -> None:
        self._settings_dialog = SettingsDialog(self, sides, partial(setattr, self, "_settings_dialog", None))

    def change_settings(self, settings: Settings) -> None:
        if settings.volume != self.settings.volume:
            self.sounds.add(Sound.DICE)
        self.settings = settings
        if self._settings_readable:
            save_settings(settings)

    def _apply_settings(self) -> None:
        settings, canvas = self.settings, self.canvas
        if settings is not self._applied:
            self._applied, self._table_keys = settings, Keymap(settings.keys)
            canvas.chosen_scale = settings.scale / 100 if settings.scale else None
            canvas.forget()
            if use_palette(settings.colour_blind):
                self.screen.repaint()
        canvas.keys = self._table_keys if self.screen.at_table else self._usual_keys

    @property
    def beneath(self) -> Screen:
        """The screen, or the one that the reference is over."""
        return self._beneath[0] if self._beneath else self.screen

    def start_over(self) -> None:
        """Drops whatever was under way, however broken it is."""
        with suppress(Exception):
            self.beneath.close()
        self._beneath = self._settings_dialog = self._held = None
        self.surface.set_clip(None)
        self.canvas, self._applied = Canvas(self.surface), None
        self.screen = MenuScreen(self)

    def quit(self) -> None:
        self.running = False

    def close(self) -> None:
        with suppress(DataError):
            self.canvas.stop_typing()
        self._leave_reference()
        self.screen.close()
        if "thinker" in self.__dict__:
            self.thinker.close()

    @property
    def _covered(self) -> bool:
        return bool(self.message) or self._settings_dialog is not None

    def frame(self, events: list[pygame.Event], seconds: float) -> None:
        self.sounds, self.canvas.began = set(), time.perf_counter()
        try:
            if not self.canvas.typing_shown:
                self.canvas.stop_typing()
            for place, event in enumerate(events):
                # Widgets act on what was last drawn, so that is brought up to date between two clicks.
                if self._handle(event) and any(later.type != pygame.MOUSEMOTION for later in events[place + 1 :]):
                    self._draw()
            if not self._covered:
                self.screen.update(seconds)
            self.sounds |= self.screen.take_sounds()
            self._look_for_troubles()
        except DataError as error:
            self.tell(REFUSED, str(error))
            if self.screen.stuck:
                self.show_menu()
        self._draw()

    def _look_for_troubles(self) -> None:
        if self._looked_at != (self.screen, self.edition):
            self._looked_at = self.screen, self.edition
            self.notice.tell(library(self.edition).troubles() if self.screen.offers_files else ())

    def _type(self, event: pygame.Event) -> bool:
        """Returns whether the field that is being typed in has taken the event."""
        canvas, typing = self.canvas, self.canvas.typing
        if typing is None:
            return False
        if event.type == pygame.TEXTINPUT:
            typing.insert(event.text)
        elif event.type == pygame.TEXTEDITING:
            typing.composing = event.text
        elif event.type == pygame.KEYDOWN and event.key in _DONE_TYPING:
            canvas.stop_typing(keep=event.key != pygame.K_ESCAPE, entered=event.key in _ENTER)
        elif event.type == pygame.KEYDOWN and event.key not in _SHIFTS:
            typing.press(event.key, getattr(event, "mod", 0))
        else:
            clicked = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
            if clicked and not ((spot := canvas.at_mouse()) and spot.id == typing.name):
                canvas.stop_typing()
                # What the click lands on was drawn before the new text counted.
                self._draw()
            return False
        return True

    def _press(self, event: pygame.Event) -> bool:
        """Returns whether the key is the window's own, whatever the screen."""
        if (dialog := self._settings_dialog) and dialog.awaited and not self.message:
            dialog.take(pygame.K_RETURN if event.key in _ENTER else event.key)
        elif event.key == pygame.K_F1 and self._beneath:
            self._leave_reference()
        elif event.key == pygame.K_F1:
            self.show_reference()
        elif event.key == pygame.K_F11:
            self.change_settings(self.settings.model_copy(update={"full_screen": not self.settings.full_screen}))
        else:
            return False
        return True

    def _as_usual(self, event: pygame.Event) -> pygame.Event:
        """The key that screens know for what this one does. With Ctrl held, as in Ctrl+Z, a key is itself."""
        key = pygame.K_RETURN if event.key in _ENTER else event.key
        chord = event.type == pygame.KEYDOWN and getattr(event, "mod", 0) & (pygame.KMOD_CTRL | pygame.KMOD_META)
        meant = key if chord or self._covered else self.canvas.keys.meant(key)
        return pygame.Event(event.type, event.dict | {"key": meant})

    def _handle(self, event: pygame.Event) -> bool:
        """Returns whether the event may have changed what is on screen under the mouse."""
        canvas = self.canvas
        spot: Hotspot | None = None
        if event.type in _MOUSE:
            canvas.point_mouse(event.pos)
        if event.type == pygame.KEYDOWN and self._press(event):
            return True
        if self._type(event):
            return canvas.typing is None
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            event = self._as_usual(event)
        if event.type == pygame.DROPFILE:
            self._take_dropped(Path(event.file))
            return True
        if event.type == pygame.QUIT:
            self.quit()
        elif event.type in (pygame.WINDOWSIZECHANGED, pygame.WINDOWEXPOSED):
            canvas.stain(canvas.area)
        elif event.type in (pygame.KEYDOWN, pygame.KEYUP) and event.key in _SHIFTS:
            canvas.shift = event.type == pygame.KEYDOWN
        elif event.type == pygame.KEYDOWN:
            spot = next((spot for spot in reversed(canvas.hotspots) if spot.key == event.key), None)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            spot = self._held = canvas.at_mouse()
        elif event.type == pygame.MOUSEBUTTONUP:
            self._held = None
        elif event.type == pygame.MOUSEWHEEL and (scrolled := canvas.at_mouse(lambda spot: spot.scroll)):
            assert scrolled.scroll
            scrolled.scroll(event.y)
            canvas.turns += 1
            return False
        if (held := self._held) and held.drag and event.type in _MOUSE and not (spot and spot.action):
            held.drag(min(1.0, max(0.0, (canvas.mouse[0] - held.rect.x) / held.rect.width)))
        elif spot and spot.action:
            self.sounds.add(Sound.CLICK)
            spot.action()
        elif spot and spot.tip and event.type == pygame.KEYDOWN:
            self.screen.refuse(spot.tip)
        elif not self._covered and (spot is None or spot.passes):
            self.screen.handle(event)
        return event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.KEYDOWN)

    def _draw(self) -> None:
        canvas = self.canvas
        self._apply_settings()
        canvas.begin(self.surface)
        self.screen.draw(canvas)
        self.notice.draw(canvas)
        if self._settings_dialog:
            self._settings_dialog.draw(canvas)
        if self.message:
            draw_message(canvas, self.message, partial(setattr, self, "message", ""), self._message_title)
        canvas.draw_tip()

    def run(self, window: pygame.Window) -> None:
        clock, calm, speaker, full_screen = pygame.time.Clock(), 0, Speaker(), FullScreen(window)
        guard = Guard(self)
        try:
            while self.running:
                seconds = min(clock.tick(FPS) / 1000, 0.1)
                full_screen.follow(self.settings.full_screen)
                events = pygame.event.get()
                calm = 0 if events or (self.screen.restless and not self._covered) else calm + 1
                if calm > 2:
                    # Nothing moves. `pygame.event.wait` would wake a thousand times a second to look for an event.
                    continue
                self.surface = window.get_surface()
                guard.frame(events, seconds)
                window.flip()
                speaker.play(self.sounds, self.settings.volume)
        finally:
            self.close()
