"""Sends random input to the window, and checks the layout of every frame."""

import secrets
from collections import Counter
from functools import partial
from itertools import combinations
from random import Random

import pygame

from tests.mouse import Mouse
from wargame.editions import editions
from wargame.files.folders import home
from wargame.ui.canvas import Canvas
from wargame.ui.file_dialog import FileDialog
from wargame.ui.palette import use_palette
from wargame.ui.setup import BY_TURNS

DOORS = (
    *("learn", "quick battle", "new battle", "campaigns", "rosters", "battlefields"),
    *("sandbox", "odds lab", "rules", "saved games", "settings"),
)
"""The main menu's buttons."""
SIZES = ((1280, 720), (1280, 1024), (1366, 768), (1600, 900), (1920, 1080), (2560, 1080))
KEYS = [
    *(pygame.K_RETURN,) * 12,
    *(pygame.K_ESCAPE, pygame.K_TAB, pygame.K_SPACE, pygame.K_BACKSPACE, pygame.K_DELETE, pygame.K_F1, pygame.K_LSHIFT),
    *(pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN, pygame.K_PAGEUP, pygame.K_PAGEDOWN),
    *(pygame.K_HOME, pygame.K_END, *range(pygame.K_1, pygame.K_5), *range(pygame.K_a, pygame.K_z + 1)),
]
TEXTS = ("7", "-3", "0", "99999999999", "1.5", "nan", '<b>Ørk & "Söns"</b>', "../..", " ", "日本語", "x" * 300)
_LEAVING = ("quit", "back", "main menu", "menu")


def overlaps(canvas):
    """Widgets that cover a part of each other. One may lie wholly on another, as a button does on its row."""
    spots = [spot for spot in canvas.hotspots if spot.action and not spot.passes and spot.rect.width > 2]
    for below, above in combinations(spots, 2):
        both = below.rect.clip(above.rect)
        if min(both.size) > 1.5 and not below.rect.inflate(3, 3).contains(above.rect):
            later = canvas.hotspots[canvas.hotspots.index(below) + 1 : canvas.hotspots.index(above)]
            # A panel that floats over the screen takes the mouse from what it hides.
            if not any(panel.rect.inflate(3, 3).contains(above.rect) and not panel.action for panel in later):
                yield f"{above.id} covers {below.id}"


class Monkey(Mouse):
    def __init__(self, seed, monkeypatch):
        self.rng, self.faults, self.seen = Random(seed), set(), Counter()
        monkeypatch.setattr(secrets, "randbelow", Random(seed).randrange)
        monkeypatch.setattr("webbrowser.open", lambda *_, **__: True)
        home().mkdir(parents=True, exist_ok=True)
        # The file dialog shows the test's own folder, wherever it is sent.
        monkeypatch.setattr(FileDialog, "open", lambda dialog, _, show=FileDialog.open: show(dialog, home()))
        register = Canvas.spot

        def spot(canvas, spot):
            whole = canvas.surface.get_clip() == canvas.surface.get_rect()
            if whole and spot.rect.width and not canvas.area.inflate(2, 2).contains(spot.rect):
                self.faults.add(f"{type(self.screen).__name__}: {spot.id} leaves the window")
            return register(canvas, spot)

        monkeypatch.setattr(Canvas, "spot", spot)
        super().__init__()

    def anywhere(self):
        return tuple(self.rng.uniform(0, size - 1) for size in self.app.surface.size)

    def on_a_widget(self, spots):
        weights = [0.1 if spot.id in _LEAVING else 1 for spot in spots]
        rect = self.app.canvas.pixels(self.rng.choices(spots, weights)[0].rect)
        return self.rng.uniform(rect.left, rect.right), self.rng.uniform(rect.top, rect.bottom)

    def target(self):
        spots = [spot for spot in self.app.canvas.hotspots if spot.rect.width and (spot.action or spot.drag)]
        hand, luck = getattr(self.screen, "hand", None), self.rng.random()
        if hand and luck < 0.3 and (models := [each for each in self.battle.state.models if each.on_table]):
            return self.screen.camera.pixel(self.rng.choice(models).body.point)
        return self.on_a_widget(spots) if spots and luck < 0.75 else self.anywhere()

    def act(self):
        rng, send = self.rng, self.frame
        (deed,) = rng.choices(("click", "drag", "key", "wheel", "type", "resize"), (55, 14, 20, 6, 4, 1))
        button = rng.choices((1, 2, 3), (20, 1, 2))[0]
        if deed in ("click", "drag", "wheel"):
            self.move(self.target())
        if deed == "click":
            send(*(pygame.Event(kind, pos=self.at, button=button) for kind in _CLICK))
        elif deed == "drag":
            self.press(button)
            self.move(self.anywhere())
            self.release(button)
        elif deed == "key":
            key, mod = rng.choice(KEYS), rng.choice((0, 0, 0, pygame.KMOD_CTRL, pygame.KMOD_SHIFT))
            send(*(pygame.Event(kind, key=key, mod=mod) for kind in (pygame.KEYDOWN, pygame.KEYUP)))
        elif deed == "wheel":
            self.wheel(rng.choice((-5, -1, 1, 5)))
        elif deed == "type":
            send(pygame.Event(pygame.TEXTINPUT, text=rng.choice(TEXTS)))
        else:
            self.resize(rng.choice(SIZES))
        self.check(type(self.screen).__name__)

    def resize(self, size):
        self.app.surface = pygame.Surface(size)
        self.frame(pygame.Event(pygame.WINDOWSIZECHANGED))

    def check(self, name):
        self.seen[name] += 1
        self.faults |= {f"{name}: {fault}" for fault in overlaps(self.app.canvas)}

    def enter(self, door, edition):
        app = self.app
        app.canvas.stop_typing(keep=False)
        app.close()
        self.__dict__.update(Mouse(app.surface.size).__dict__)
        self.app.edition = edition
        self.frame()
        return self.click(door)

    def enter_placing(self, edition):
        """Chance alone never gets this far into the set-up."""
        return self.enter("new battle", edition).click("battlefield", f"pick:{BY_TURNS.key}", "start")

    def roam(self, acts):
        """So many acts behind each of the menu's doors and in placing terrain, in each edition."""
        try:
            for edition in editions():
                for enter in (*(partial(self.enter, door) for door in DOORS), self.enter_placing):
                    enter(edition.id)
                    for _ in range(acts):
                        self.act()
        finally:
            self.app.close()
            use_palette(False)
        return self


_CLICK = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
