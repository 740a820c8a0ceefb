"""The main menu. It imports each screen as it opens it, to start quickly."""

from functools import lru_cache, partial
from random import Random

import pygame
from pygame import FRect, Surface

from wargame.engine.battle import Battle
from wargame.files.autosave import latest_unfinished
from wargame.files.folders import saves_folder
from wargame.files.saves import load_or_previous
from wargame.files.setups import Choices, fresh_seed
from wargame.table.geometry import Body, bearing, flat
from wargame.table.ground import Gait, ground_for
from wargame.ui import theme
from wargame.ui.art.figures import sprite
from wargame.ui.art.scenery import master
from wargame.ui.battle.camera import Camera
from wargame.ui.canvas import Action, Canvas, Hotspot
from wargame.ui.dialogs import edition_row
from wargame.ui.screen import Screen, Window
from wargame.ui.widgets import heading

_LEFT = 72
_SIDES = {side: f"the {place} side" for side, place in enumerate(("first", "second", "third", "fourth"))}
_Entry = tuple[str, str, str, Action | None]
"""An id, a label, a hint and what it does."""


@lru_cache(maxsize=4)
def backdrop(edition: str, size: tuple[int, int]) -> Surface:
    """The default teams, posed on the default battlefield, fading out to the left."""
    rules = Choices(edition).rules()
    terrain, rng = rules.terrain, Random(5)
    ppi = max(size[0] / terrain.width, size[1] / terrain.depth)
    whole = master(terrain.battlefield, Camera(terrain).floor)
    picture = pygame.transform.smoothscale(whole, (round(terrain.width * ppi) + 1, round(terrain.depth * ppi) + 1))
    east, south = 0.62 * terrain.width, terrain.depth / 2
    models = sorted(rules.first_state().models, key=lambda model: -model.body.radius)
    spread, taken = max(1.0, len(models) ** 0.5 / 6), list[Body]()
    for model in models:
        ground, apart = ground_for(terrain, model.body, Gait()), min(8 * spread, 0.23 * terrain.width)
        spots = (
            model.body.at((rng.gauss(east + apart * model.side, 1.6 * spread), rng.gauss(south, 3.2 * spread), 0))
            for _ in range(200)
        )
        clear = (b for b in spots if all(flat(b.point, o.point) > b.radius + o.radius + 0.5 for o in taken))
        if model.side > 1 or (body := next((b for b in clear if not ground.why_not_stand(b.point)), None)) is None:
            continue
        taken.append(body)
        (x, y, _), facing = body.point, bearing(body.point, (east + apart * (1 - model.side), south))
        image = sprite(rules.figure(model), model.side, model.body.turned(facing), facing, ppi)
        picture.blit(image, image.get_rect(center=(x * ppi, y * ppi)))
    surface = Surface(size)
    surface.blit(picture, picture.get_rect(center=surface.get_rect().center))
    fade = Surface((8, 1), pygame.SRCALPHA)
    for x, opacity in enumerate((250, 248, 240, 205, 80, 50, 50, 80)):
        fade.set_at((x, 0), theme.alpha(theme.BACKDROP, opacity))
    surface.blit(pygame.transform.smoothscale(fade, size), (0, 0))
    return surface


class MenuScreen(Screen):
    offers_files = True

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.unfinished = latest_unfinished()
        self._suggested = "continue" if self.unfinished else "quick battle" if saves_folder().exists() else "learn"

    def draw(self, canvas: Canvas) -> None:
        window, path = self.window, self.unfinished
        canvas.surface.blit(backdrop(window.edition, canvas.surface.size), (0, 0))
        top = canvas.area.centery - 356
        canvas.text("WARGAME", (_LEFT - 4, top), 62, theme.TEXT, True)
        canvas.box(FRect(_LEFT + 2, top + 86, 64, 4), theme.GOLD, 2)
        canvas.text("Tabletop battles, with the rules enforced", (_LEFT, top + 102), 17, theme.MUTED)
        width = edition_row(canvas, (_LEFT, top + 156), window.edition, partial(setattr, window, "edition"))
        learn = ("New here? " * (self._suggested == "learn")) + "A guided first battle"
        last = "Your last single battle" if path else "No battle is unfinished"
        playing: list[_Entry] = [
            ("learn", "Learn to play", learn, self._lessons),
            ("quick battle", "Quick battle", "You against the computer, ready to play", self._quick_battle),
            ("new battle", "New battle", "Choose the mission, teams and players", window.show_setup),
            ("campaigns", "Campaigns", "Linked battles, in which survivors grow", self._campaigns),
            ("continue", "Continue", last, self._continue if path else None),
            ("saved games", "Saved games", "Go on with any battle, or watch it", self._saved_games),
        ]
        making: list[_Entry] = [
            ("rosters", "Your rosters", "Build or import", window.show_rosters),
            ("battlefields", "Battlefields", "Lay out a table", self._editor),
            ("sandbox", "Sandbox", "Try any position", self._sandbox),
            ("odds lab", "Odds lab", "Chart any attack", self._lab),
        ]
        others: list[_Entry] = [
            ("rules", "Rules  (F1)", "", window.show_reference),
            ("settings", "Settings", "", partial(window.show_settings, _SIDES)),
            ("quit", "Quit", "", window.quit),
        ]
        heading(canvas, "Play", (_LEFT, top + 216))
        self._draw_entries(canvas, FRect(_LEFT, top + 238, width, 68), playing, 2, 18)
        heading(canvas, "Workshop", (_LEFT, top + 486))
        self._draw_entries(canvas, FRect(_LEFT, top + 508, width, 58), making, 4, 14)
        self._draw_entries(canvas, FRect(_LEFT, top + 598, width, 38), others, 3, 14)
        canvas.text("An unofficial fan project", (_LEFT, canvas.area.bottom - 44), 12, theme.FAINT)

    def _draw_entries(self, canvas: Canvas, row: FRect, entries: list[_Entry], across: int, size: int) -> None:
        """`row` is the room for the first of their rows."""
        pitch = (row.width + 8) / across
        for place, (name, label, hint, action) in enumerate(entries):
            at = row.x + pitch * (place % across), row.y + (row.height + 8) * (place // across)
            suggested = name == self._suggested
            spot = Hotspot(name, FRect(at, (pitch - 8, row.height)), action, key=pygame.K_RETURN if suggested else None)
            canvas.button(spot, label, hint, primary=suggested, size=size)

    def _lessons(self) -> None:
        from wargame.ui.learn.lessons import LessonsScreen

        self.window.show(LessonsScreen(self.window, self.window.show_menu))

    def _saved_games(self) -> None:
        from wargame.ui.saves.screen import SavesScreen

        self.window.show(SavesScreen(self.window, self.window.show_menu))

    def _editor(self) -> None:
        from wargame.ui.editor.screen import EditorScreen

        self.window.show(EditorScreen(self.window, self.window.show_menu))

    def _sandbox(self) -> None:
        from wargame.ui.practice.sandbox import SandboxScreen

        self.window.show(SandboxScreen(self.window, self.window.show_menu))

    def _lab(self) -> None:
        from wargame.ui.lab.screen import LabScreen

        self.window.show(LabScreen(self.window))

    def _quick_battle(self) -> None:
        self.window.show_battle(Battle(Choices(self.window.edition).rules(), fresh_seed()), quick=True)

    def _campaigns(self) -> None:
        from wargame.ui.campaign.shelf import CampaignsScreen

        self.window.show(CampaignsScreen(self.window))

    def _continue(self) -> None:
        assert self.unfinished
        self.window.show_battle(load_or_previous(self.unfinished), self.unfinished)
