"""Small pictures drawn large and shrunk, which smooths their edges."""

import math
from collections.abc import Iterable

import pygame
from pygame import Surface

from wargame.table.geometry import XY, polar
from wargame.ui.theme import Colour

OUTLINE = (14, 15, 18)


class Pen:
    """Draws in units of `unit` pixels about the middle of a square picture that reaches `extent` units each way."""

    def __init__(self, unit: int, extent: float = 1.0) -> None:
        self.unit, self.middle = unit, unit * extent
        self.surface = Surface((round(2 * self.middle),) * 2, pygame.SRCALPHA)
        self.surface.fill((*OUTLINE, 0))

    def _px(self, point: XY) -> XY:
        return self.middle + point[0] * self.unit, self.middle + point[1] * self.unit

    def disc(self, at: XY, radius: float, colour: Colour, edge: float = 0.0) -> None:
        if edge:
            self.disc(at, radius + edge, OUTLINE)
        pygame.draw.circle(self.surface, colour, self._px(at), radius * self.unit)

    def ring(self, at: XY, radius: float, colour: Colour, width: float) -> None:
        pygame.draw.circle(self.surface, colour, self._px(at), radius * self.unit, max(1, round(width * self.unit)))

    def shape(self, points: Iterable[XY], colour: Colour, edge: float = 0.0) -> None:
        corners = list(points)
        if edge:
            self.stroke([*corners, corners[0]], OUTLINE, 2 * edge)
        pygame.draw.polygon(self.surface, colour, [self._px(point) for point in corners])

    def oval(self, at: XY, across: float, down: float, colour: Colour, edge: float = 0.0) -> None:
        if edge:
            self.oval(at, across + edge, down + edge, OUTLINE)
        turns = [math.tau * k / 28 for k in range(28)]
        self.shape(((at[0] + across * math.cos(t), at[1] + down * math.sin(t)) for t in turns), colour)

    def bar(self, a: XY, b: XY, width: float, colour: Colour, edge: float = 0.0) -> None:
        side = math.atan2(b[1] - a[1], b[0] - a[0]) + math.pi / 2
        ends = ((a, 1), (b, 1), (b, -1), (a, -1))
        self.shape([polar(end, side, sign * width / 2) for end, sign in ends], colour, edge)

    def stroke(self, points: list[XY], colour: Colour, width: float) -> None:
        for index, point in enumerate(points):
            self.disc(point, width / 2, colour)
            if index:
                self.bar(points[index - 1], point, width, colour)

    def lay(self, other: "Pen", at: XY = (0, 0)) -> None:
        self.surface.blit(other.surface, other.surface.get_rect(center=self._px(at)))

    def shrunk(self, pixels: int) -> Surface:
        return pygame.transform.smoothscale(self.surface, (pixels, pixels))


def star(at: XY, radius: float) -> list[XY]:
    return [polar(at, math.tau * k / 10 - math.pi / 2, radius * (0.45 if k % 2 else 1)) for k in range(10)]
