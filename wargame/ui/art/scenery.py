"""A battlefield seen from above. Pieces are painted from the ground up, each after its shadow."""

import math
from functools import lru_cache
from itertools import pairwise

import pygame
import shapely
from pygame import Surface

from wargame.table.battlefield import (
    Barricade,
    Battlefield,
    BunkerSite,
    Container,
    Crater,
    Fence,
    Floor,
    Hedge,
    Hill,
    House,
    Ladder,
    Manhole,
    Patch,
    Pipe,
    Ruin,
    Run,
    Soil,
    Tank,
    Tower,
    Walkway,
    Wood,
)
from wargame.table.features import Look
from wargame.table.geometry import bearing, corners_of, flat, polar, rectangle
from wargame.table.terrain import MANHOLE, stretch, terrain_of, windows
from wargame.ui.art import country, flora, gantries, hive, houses, wilds
from wargame.ui.art.easel import DARK, Caster, Easel
from wargame.ui.art.gantries import level_colour
from wargame.ui.art.ground import mottle
from wargame.ui.theme import alpha, shade

__all__ = ["level_colour", "master", "master_ppi", "scenery"]

MASTER_PIXELS = 4_500_000
"""The terrain is painted once, about this large, and scaled to the view."""
STONE = (206, 199, 182)
DECK = (116, 124, 140)
SANDBAG = (168, 148, 98)
_COUNTRY = {"crops": country.crops, "rubble": country.rubble, "trench": country.trench, "water": country.water}


def master_ppi(width: float, depth: float) -> int:
    return round(min(80, math.sqrt(MASTER_PIXELS / (width * depth))))


@lru_cache(maxsize=1)
def _masters(battlefield: Battlefield) -> dict[float, Surface]:
    """By the highest floor shown. Each takes 18 MB, so those of one battlefield alone are kept."""
    return {}


def master(battlefield: Battlefield, up_to: float) -> Surface:
    """The `scenery` that a view of the table is scaled from."""
    if up_to not in (painted := _masters(battlefield)):
        painted[up_to] = _Painter(battlefield, master_ppi(*battlefield.size)).paint(up_to)
    return painted[up_to]


@lru_cache(maxsize=4)
def scenery(battlefield: Battlefield, ppi: float, up_to: float = math.inf) -> Surface:
    """Floors higher than `up_to` are only outlined, to show what is beneath."""
    return _Painter(battlefield, ppi).paint(up_to)


class _Painter(Easel):
    def paint(self, up_to: float) -> Surface:
        pieces = self.field.terrain
        lifted = {deck.top for deck in terrain_of(self.field).decks if deck.bottom and deck.top > up_to}
        ruins = [piece for piece in pieces if isinstance(piece, Ruin)]
        runs = [piece for piece in pieces if isinstance(piece, Run)] + [run for ruin in ruins for run in ruin.walls]
        runs = [run for run in runs if run.bottom not in lifted]
        floors = sorted((floor for ruin in ruins for floor in ruin.floors), key=lambda floor: floor.height)
        boxes = [piece for piece in pieces if isinstance(piece, Container | Tank)]
        patches = sorted((piece for piece in pieces if isinstance(piece, Patch)), key=lambda p: p.kind != "road")
        decks = [piece for piece in pieces if isinstance(piece, Tower | Walkway)]
        ladders = [piece for piece in pieces if isinstance(piece, Ladder) and piece.bottom not in lifted]
        grounded = [run for run in runs if not run.bottom]

        self.ground(patches, ruins)
        self.litter(grounded)
        casters: list[Caster] = [
            (self.slab(run, a, b), 0, run.height) for run in grounded for a, b in pairwise(run.line)
        ]
        casters += [(box.outline, 0, box.height) for box in boxes]
        casters += [(floor.outline, floor.height * 0.6, floor.height) for floor in floors]
        casters += [(patch.outline, 0, patch.height) for patch in patches if patch.height]
        casters += [(piece.outline, 0, piece.height) for piece in pieces if isinstance(piece, House)]
        woods = [(wood, country.plant(self, wood)) for wood in pieces if isinstance(wood, Wood)]
        casters += country.tree_shadows(self, [tree for _, trees in woods for tree in trees])
        self.shadows(casters + gantries.casters(self, decks, 0, lifted))
        for wood, trees in woods:
            for at, size in trees:
                country.tree(self, at, size, wood)
        for index, piece in enumerate(pieces):
            if isinstance(piece, House):
                houses.building(self, piece, terrain_of(self.field).buildings[index])
        for box in boxes:
            if isinstance(box, Tank):
                hive.tank(self, box)
            else:
                self.container(box)
        for floor in floors:
            self.floor(floor, floor.height <= up_to)
        for patch in patches:
            if patch.height and self.is_country:
                country.crag(self, patch.outline)
            elif patch.height:
                self.block(patch.outline, shade(STONE, 0.8))
        for z in sorted({0.0, *(deck.height for deck in decks), *(run.bottom for run in runs)} - lifted):
            gantries.level(self, decks, z, lifted)
            for run in sorted((run for run in runs if run.bottom == z), key=lambda run: run.height):
                self.run(run)
        gantries.ghosts(self, [deck for deck in decks if deck.height in lifted], lifted)
        for ladder in ladders:
            if decks:
                gantries.ladder(self, ladder)
            else:
                self.ladder(ladder)
        for piece in pieces:
            if isinstance(piece, Patch | Wood | Hill | Crater) and piece.hazards:
                wilds.warn(self, piece.outline, max(hazard.reach for hazard in piece.hazards))
        if self.field.storm:
            wilds.storm(self, self.field.storm)
        mottle(self.surface, max(1.5, self.ppi / 26), 16, 9)
        return self.surface

    @property
    def is_country(self) -> bool:
        return self.field.soil in (Soil.GRASS, Soil.SNOW, Soil.JUNGLE) or bool(terrain_of(self.field).terraces)

    def ground(self, patches: list[Patch], ruins: list[Ruin]) -> None:
        if self.field.soil is Soil.HIVE:
            hive.plating(self)
        elif self.field.soil is Soil.GRASS:
            country.meadow(self)
        elif self.field.soil is Soil.SNOW:
            wilds.drifts(self, self.table, (150, 172, 204, 80), 0.1)
        elif self.field.soil is Soil.JUNGLE:
            country.meadow(self)
            for spot in self.inside(self.table, int(math.prod(self.field.size) / 9)):
                flora.fronds(self, spot, self.rng.uniform(0.3, 0.6), (66, 104, 52))
        hills = [piece for piece in self.field.terrain if isinstance(piece, Hill)]
        country.hills(self, hills)
        for dune in (hill for hill in hills if hill.look is Look.DUNES):
            country.wash(self, dune.outline, (214, 210, 202, 60))
            wilds.drifts(self, dune.outline, (60, 58, 56, 110), 1.2)
        for patch in patches:
            self.patch(patch)
        for ruin in ruins:
            if self.is_country:
                country.ruin_floor(self, ruin.outline)
            else:
                self.tiled(ruin.outline, alpha(shade(self.soil, 1.12), 150), alpha(DARK, 36), 1.0)
        for piece in self.field.terrain:
            if isinstance(piece, Crater):
                self.crater(piece)
            elif isinstance(piece, Manhole):
                self.manhole(piece)
            elif isinstance(piece, Wood):
                country.undergrowth(self, piece)
            elif isinstance(piece, BunkerSite):
                houses.footing(self, piece)

    def run(self, run: Run) -> None:
        if isinstance(run, Pipe):
            hive.pipe(self, run)
        elif isinstance(run, Hedge):
            country.hedge(self, run)
        elif isinstance(run, Fence):
            country.fence(self, run)
        elif not isinstance(run, Barricade):
            self.wall(run)
        elif self.field.soil is Soil.HIVE:
            hive.barricade(self, run)
        else:
            self.barricade(run)

    def litter(self, runs: list[Run]) -> None:
        width, depth = self.field.size
        self.stones(
            self.inside(self.table, int(width * depth / (30 if self.field.soil is Soil.SNOW else 3))), self.soil, 0.12
        )
        for run in runs:
            for a, b in pairwise(run.line if not isinstance(run, Barricade | Pipe | Hedge | Fence) else ()):
                along = [polar(a, bearing(a, b), self.rng.uniform(0, flat(a, b))) for _ in range(int(flat(a, b) * 5))]
                self.stones(((x + self.rng.gauss(0, 0.4), y + self.rng.gauss(0, 0.4)) for x, y in along), STONE, 0.2)

    def patch(self, patch: Patch) -> None:
        outline, area = patch.outline, shapely.Polygon(patch.outline).area
        if patch.look in wilds.PAINTERS:
            wilds.PAINTERS[patch.look](self, outline)
        elif patch.kind == "open":
            country.wash(self, outline, alpha(shade(self.soil, 1.2), 90))
        elif patch.kind in _COUNTRY:
            _COUNTRY[patch.kind](self, outline)
        elif patch.kind == "road" and self.field.soil is Soil.GRASS:
            country.track(self, outline)
        elif patch.kind == "road":
            self.blend(outline, lambda layer: self.fill(outline, (40, 41, 43, 130), layer))
            sides = list(pairwise(corners_of(shapely.Polygon(outline).oriented_envelope) * 2))[:4]  # type: ignore[arg-type]
            a, b = (((p[0] + q[0]) / 2, (p[1] + q[1]) / 2) for p, q in sorted(sides, key=lambda s: flat(*s))[:2])
            for k in range(int(flat(a, b) / 2)):
                self.fill(stretch(a, b, 2 * k + 0.5, 2 * k + 1.5, 0.12), (146, 134, 92))
        elif patch.kind == "difficult":
            self.blend(outline, lambda layer: self.fill(outline, (46, 36, 28, 130), layer))
            self.stones(self.inside(outline, int(area * 22)), (150, 120, 96), 0.42)
        elif patch.kind == "very difficult":
            hive.sludge(self, outline)
        elif patch.kind == "dangerous":
            self.fill(self.grown(outline, 0.08), (52, 46, 28))
            for step in range(5):
                self.fill(self.grown(outline, -0.04 - step * 0.16), (116 + step * 9, 108 + step * 10, 38 + step * 2))
            self.ruled(outline, math.pi / 4, 0.55, (30, 24, 8, 70), 0.2)
        elif not patch.height and self.field.soil is Soil.HIVE:
            hive.shaft(self, outline)
        elif not patch.height:
            self.fill(self.grown(outline, 0.1), shade(self.soil, 1.1))
            for step in range(7):
                self.fill(self.grown(outline, -step * 0.08), shade(self.soil, 0.42 - step * 0.055))

    def crater(self, crater: Crater) -> None:
        def rings(layer: Surface) -> None:
            centre, radius = self.px([crater.at])[0], crater.radius * self.ppi
            for step in range(8):
                pygame.draw.circle(
                    layer, alpha(shade(self.soil, 1.25), 14 * step), centre, radius * (1.2 - step * 0.03)
                )
            for step in range(20):
                offset = (centre[0] - step * radius * 0.006, centre[1] - step * radius * 0.007)
                pygame.draw.circle(layer, (22, 20, 18, 70 + 5 * step), offset, radius * (0.93 - step * 0.04))

        self.blend(rectangle(crater.at, crater.radius * 2.6, crater.radius * 2.6, 0), rings)
        rim = (
            polar(crater.at, self.rng.uniform(0, math.tau), crater.radius * self.rng.uniform(0.92, 1.1))
            for _ in range(46)
        )
        self.stones(rim, shade(self.soil, 1.3), 0.22)

    def manhole(self, manhole: Manhole) -> None:
        for size, colour in ((1.1, DARK), (1.0, (120, 112, 98)), (0.82, DARK), (0.76, (84, 80, 74))):
            pygame.draw.circle(self.surface, colour, self.px([manhole.at])[0], size * MANHOLE * self.ppi)
        for offset in (-0.18, 0.0, 0.18):
            self.fill(rectangle((manhole.at[0], manhole.at[1] + offset), 0.52 - abs(offset), 0.06, 0), DARK)

    def container(self, box: Container) -> None:
        colour, inner = shade(box.colour, 1), self.grown(box.outline, -0.16)
        self.block(box.outline, colour)
        if box.size[0] > 1.5 * box.size[1]:
            self.ruled(inner, math.radians(box.angle) + math.pi / 2, 0.3, (0, 0, 0, 62), 0.11)
        else:
            self.fill(inner, shade(colour, 0.8))
            for a, b in zip(inner[:2], inner[2:], strict=False):
                self.line(a, b, shade(colour, 1.08), 0.13)

    def floor(self, floor: Floor, solid: bool) -> None:
        if solid:
            self.block(floor.outline, shade(DECK, 1 + min(0.3, (floor.height - 3) * 0.05)))
            self.ruled(floor.outline, math.pi / 2, 0.5, (0, 0, 0, 38), 0.04)
        else:
            self.dashed(floor.outline, shade(DECK, 1.4))

    def wall(self, run: Run) -> None:
        colour = shade(STONE, min(1.0, 0.76 + run.height * 0.05))
        for margin, paint in ((0.04, DARK), (0.0, colour)):
            for a, b in pairwise(run.line):
                self.fill(self.slab(run, a, b, margin), paint)
        for a, b in pairwise(run.line):
            for start, end in windows(run, a, b):
                self.fill(stretch(a, b, start, end, run.thickness), shade(colour, 0.42))
                self.fill(stretch(a, b, start, end, run.thickness * 0.3), (150, 176, 190))

    def barricade(self, run: Run) -> None:
        for a, b in pairwise(run.line):
            self.fill(self.slab(run, a, b, 0.035), DARK)
            half, length = run.thickness / 2, flat(a, b) + run.thickness
            count = max(1, round(length / 0.5))
            for k in range(count):
                start, end = length * k / count - half + 0.015, length * (k + 1) / count - half - 0.015
                self.fill(stretch(a, b, start, end, run.thickness), shade(SANDBAG, self.rng.uniform(0.85, 1)))
                self.fill(stretch(a, b, start + 0.06, end - 0.06, run.thickness * 0.45), shade(SANDBAG, 1.16))

    def ladder(self, ladder: Ladder) -> None:
        angle = math.radians(ladder.angle)
        self.fill(rectangle(ladder.at, 0.76, 0.62, angle), DARK)
        for offset in (-0.2, 0.0, 0.2):
            self.fill(rectangle(polar(ladder.at, angle + math.pi / 2, offset), 0.62, 0.07, angle), (222, 186, 84))
        for offset in (-0.31, 0.31):
            self.fill(rectangle(polar(ladder.at, angle, offset), 0.08, 0.58, angle), (222, 186, 84))
