"""Two figures to drag about the table, and what each sees of the other."""

from functools import partial
from typing import NamedTuple

from wargame.engine.display import Figure
from wargame.files.setups import Choices
from wargame.table.geometry import XY, Body, bearing, flat, gap
from wargame.table.ground import Gait, ground_for
from wargame.table.sight import Sight, sight
from wargame.ui import theme
from wargame.ui.battle.brush import Brush
from wargame.ui.editor.board import Board
from wargame.ui.editor.form import Form

NAMES = ("A", "B")
_ANYWHERE = Gait(flies=True)


class Verdict(NamedTuple):
    word: str
    colour: theme.Colour


def _verdict(seen: Sight) -> Verdict:
    if not seen.visible:
        return Verdict("Hidden", theme.TONES["bad"])
    return Verdict("Obscured", theme.TONES["warning"]) if seen.obscured else Verdict("In the open", theme.TONES["good"])


class Probe:
    def __init__(self, board: Board, edition: str) -> None:
        """The figures are of middling height, one from each of the usual teams."""
        self.board = board
        self.held: int | None = None
        self.bodies: list[Body] = []
        self._figures: list[Figure] = []
        rules, (width, depth) = Choices(edition).rules(), board.table.size
        models = [model for model in rules.first_state().models if not model.body.hull]
        for side in (0, 1):
            team = sorted((model for model in models if model.side == side), key=lambda model: model.body.height)
            model = team[len(team) // 2]
            ground = ground_for(board.camera.terrain, model.body, _ANYWHERE)
            spots = [(width * (side + 1) / 3 + (side - 0.5) * n / 2, depth / 2, 0.0) for n in range(int(width))]
            self.bodies.append(
                model.body.at(next((spot for spot in spots if not ground.why_not_stand(spot)), spots[0]))
            )
            self._figures.append(rules.figure(model))

    def settle(self) -> None:
        """After the table has changed under them."""
        for side, body in enumerate(self.bodies):
            x, y = self.board.kept_on((body.x, body.y))
            self.bodies[side] = body.at((x, y, max(z for z in self.board.camera.terrain.surfaces(x, y) if z <= body.z)))

    def press(self, at: XY) -> None:
        """The nearer figure comes to the mouse."""
        self.held = min((0, 1), key=lambda side: flat(self.bodies[side].point, at))
        if self.bodies[self.held].beyond(*at) > 0:
            self.move(at)

    def move(self, at: XY) -> None:
        if (side := self.held) is not None:
            self.bodies[side] = self.bodies[side].at(self.board.camera.surface_at(*self.board.kept_on(at)))

    def seen_by(self, side: int) -> Sight:
        return sight(self.board.camera.terrain, self.bodies[side], self.bodies[1 - side])

    def draw(self, brush: Brush) -> None:
        word, colour = _verdict(self.seen_by(0))
        brush.link(self.bodies[0], self.bodies[1], colour, 2.5, measured=False)
        for side, (body, other) in enumerate(zip(self.bodies, self.bodies[::-1], strict=True)):
            beneath = self.board.camera.is_under_floor(body.point)
            brush.model(self._figures[side], side, body, bearing(body.point, other.point), 150 if beneath else 255)
            brush.halo(body, theme.side_colour(side), dashed=beneath)
            brush.over(body, NAMES[side] + f', {body.z:g}" up' * bool(body.z), theme.side_colour(side))
        (ax, ay, _), (bx, by, _) = (body.point for body in self.bodies)
        if gap(*self.bodies) > 3:
            brush.pill(word, ((ax + bx) / 2, (ay + by) / 2), colour)

    def _stand(self, side: int, levels: dict[str, float], word: str) -> None:
        self.bodies[side] = self.bodies[side]._replace(z=levels[word])

    def draw_form(self, form: Form) -> None:
        terrain = self.board.camera.terrain
        form.heading("Sight lines")
        form.words(f'The bases are {gap(*self.bodies):.1f}" apart.', theme.TEXT)
        for side, body in enumerate(self.bodies):
            seen, own, other = self.seen_by(side), NAMES[side], NAMES[1 - side]
            form.heading(f"Figure {own}")
            levels = {f'{z:g}" up' if z else "ground": z for z in terrain.surfaces(body.x, body.y)}
            chosen = [word for word, z in levels.items() if z == body.z]
            form.options(f"level {own}", "Stands on", list(levels), chosen, partial(self._stand, side, levels), 2)
            word, colour = _verdict(seen)
            form.words(f"{own} sees {seen.fraction:.0%} of {other}: {word.lower()}.", colour, True)
            if names := list(dict.fromkeys(thing.name for thing in seen.in_the_way if not isinstance(thing, Body))):
                form.words(f"In the way: {', '.join(names[:3])}.")
            if refusal := ground_for(terrain, body, _ANYWHERE).why_not_stand(body.point):
                form.words(f"No model could stand here. {refusal}", theme.TONES["warning"])
