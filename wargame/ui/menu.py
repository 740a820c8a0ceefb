"""The main menu."""

from functools import lru_cache, partial
from random import Random

import pygame
from pygame import FRect, Surface

from wargame.engine.battle import Battle
from wargame.files.autosave import latest_unfinished
from wargame.files.saves import load
from wargame.files.setups import Choices, fresh_seed
from wargame.table.geometry import Body, bearing, flat
from wargame.table.ground import Gait, ground_for
from wargame.ui import theme
from wargame.ui.art.figures import sprite
from wargame.ui.art.scenery import scenery
from wargame.ui.battle.camera import Camera
from wargame.ui.battle.table_view import master_ppi
from wargame.ui.campaign.shelf import CampaignsScreen
from wargame.ui.canvas import Canvas, Hotspot
from wargame.ui.dialogs import edition_row
from wargame.ui.lab.screen import LabScreen
from wargame.ui.screen import Screen, Window


@lru_cache(maxsize=4)
def backdrop(edition: str, size: tuple[int, int]) -> Surface:
    """The default teams, posed on the default battlefield, fading out to the left."""
    rules = Choices(edition).rules()
    terrain, rng = rules.terrain, Random(5)
    ppi = max(size[0] / terrain.width, size[1] / terrain.depth)
    master = scenery(terrain.battlefield, master_ppi(terrain.width, terrain.depth), Camera(terrain).floor)
    picture = pygame.transform.smoothscale(master, (round(terrain.width * ppi) + 1, round(terrain.depth * ppi) + 1))
    east, south = terrain.width / 2 + 1, terrain.depth / 2
    models = sorted(rules.first_state().models, key=lambda model: -model.body.radius)
    spread, taken = max(1.0, len(models) ** 0.5 / 6), list[Body]()
    for model in models:
        ground, apart = ground_for(terrain, model.body, Gait()), 8 * spread
        spots = (
            model.body.at((rng.gauss(east + apart * model.side, 1.9 * spread), rng.gauss(south, 3.2 * spread), 0))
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
    for x, opacity in enumerate((250, 246, 228, 150, 70, 50, 50, 80)):
        fade.set_at((x, 0), theme.alpha(theme.BACKDROP, opacity))
    surface.blit(pygame.transform.smoothscale(fade, size), (0, 0))
    return surface


class MenuScreen(Screen):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.unfinished = latest_unfinished()

    def draw(self, canvas: Canvas) -> None:
        window, path = self.window, self.unfinished
        canvas.surface.blit(backdrop(window.edition, canvas.surface.size), (0, 0))
        top = canvas.area.centery - 275
        canvas.text("WARGAME", (86, top - 40), 62, theme.TEXT, True)
        canvas.box(FRect(92, top + 46, 64, 4), theme.GOLD, 2)
        canvas.text("Tabletop battles, with every rule enforced", (90, top + 62), 17, theme.MUTED)
        edition_row(canvas, (90, top + 114), window.edition, partial(setattr, window, "edition"))
        entries = [
            ("quick battle", "Quick battle", "You against the computer, ready to play", self._quick_battle),
            ("new battle", "New battle", "Choose the mission, teams and players", window.show_setup),
            ("campaigns", "Campaigns", "Linked battles, in which the survivors grow", self._campaigns),
            (
                "continue",
                "Continue",
                "Your last single battle" if path else "No battle is unfinished",
                self._continue if path else None,
            ),
        ]
        for place, (name, label, hint, action) in enumerate(entries):
            spot = Hotspot(
                name, FRect(90, top + 166 + 74 * place, 330, 64), action, key=None if place else pygame.K_RETURN
            )
            canvas.button(spot, label, hint, primary=not place, size=18)
        rosters = Hotspot("rosters", FRect(90, top + 462, 160, 52), window.show_rosters)
        canvas.button(rosters, "Your rosters", "Build or import", size=14)
        lab = Hotspot("odds lab", FRect(260, top + 462, 160, 52), lambda: window.show(LabScreen(window)))
        canvas.button(lab, "Odds lab", "Chart any attack", size=14)
        settings = partial(window.show_settings, {0: "the first side", 1: "the second side"})
        canvas.button(Hotspot("settings", FRect(90, top + 524, 160, 42), settings), "Settings", size=14)
        canvas.button(Hotspot("quit", FRect(260, top + 524, 160, 42), window.quit), "Quit", size=14)
        canvas.text("An unofficial fan project", (90, canvas.area.bottom - 44), 12, theme.FAINT)

    def _quick_battle(self) -> None:
        self.window.show_battle(Battle(Choices(self.window.edition).rules(), fresh_seed()), quick=True)

    def _campaigns(self) -> None:
        self.window.show(CampaignsScreen(self.window))

    def _continue(self) -> None:
        assert self.unfinished
        self.window.show_battle(load(self.unfinished), self.unfinished)
