"""The battle to come: its table, how it is won, and the teams. It is all that a game on a real table needs."""

from collections.abc import Sequence
from contextlib import suppress

from pygame import FRect

from wargame.editions import edition
from wargame.editions.campaign.questions import Fight
from wargame.engine.battle import Battle
from wargame.engine.display import Blurb
from wargame.engine.scene import Scene
from wargame.engine.state import Model
from wargame.errors import DataError
from wargame.names import plural
from wargame.ui import theme
from wargame.ui.canvas import Canvas, Scroll
from wargame.ui.line_up import describe, draw_models, squad_row
from wargame.ui.mission_map import draw_map

_MAP = (430, 230)


class Briefing:
    """It shows what an onlooker would see as the battle begins."""

    def __init__(self, fight: Fight, names: Sequence[str]) -> None:
        self.fight, self.view = fight, Scene(fight.rules, fight.rules.first_state())
        # A battle that the rules refuse to begin can still be fought on a real table.
        with suppress(DataError):
            self.view = Battle(fight.rules, fight.seed).view(None)
        rules, mission = fight.rules, getattr(fight.rules.setup, "mission")  # noqa: B009
        self.text = rules.briefing(self.view)
        self._names, self._roles = names, dict(zip(fight.seats, mission.roles, strict=False))
        zones = edition(rules.setup.edition).sketch(mission, rules.setup.battlefield)
        self._zones = tuple(each if each.side is None else each._replace(side=fight.seats[each.side]) for each in zones)
        self._teams = [(self._rows(side), Scroll()) for side in range(len(fight.seats))]
        self._scroll = Scroll()

    def _rows(self, side: int) -> list[tuple[Model, Blurb]]:
        view, rules = self.view, self.fight.rules
        squads = [squad_row(view, each) for each in rules.squads(view, side) if each.listed]
        return squads or [(model, rules.caption(model)) for model in view.state.models if model.side == side]

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        rules, field = self.fight.rules, self.fight.rules.setup.battlefield
        key = [self._roles.get(seat, name) for seat, name in enumerate(self._names)]
        draw_map(canvas, FRect(rect.topleft, _MAP), field, self._zones, key)
        size = '{} · {:g}" by {:g}"'.format(field.name, *field.size)
        canvas.text(size, (rect.x + _MAP[0] / 2, rect.y + _MAP[1] + 4), 12, theme.MUTED, anchor="midtop", room=_MAP[0])
        x, width = rect.x + _MAP[0] + 20, rect.width - _MAP[0] - 20
        canvas.text(rules.title, (x, rect.y - 2), 20, bold=True, room=width)
        area = FRect(x, rect.y + 34, width + 10, _MAP[1] - 14)
        top = self._scroll.watch(canvas, "briefing", area, canvas.height_of(self.text, width, 13.5))
        with canvas.clipped(area):
            canvas.paragraph(self.text, (x, top), width, 13.5)
        pitch, y = (rect.width + 8) / len(self._teams), rect.y + _MAP[1] + 32
        for side, (rows, scroll) in enumerate(self._teams):
            box = FRect(rect.x + pitch * side, y, pitch - 8, rect.bottom - y)
            canvas.box(box, theme.CARD, 8)
            models = sum(model.side == side for model in self.view.state.models)
            name, known_as = self._names[self.fight.seats[side]], rules.side_names[side]
            about = f"{known_as} · " * (known_as != name and box.width > 400) + plural(models, "model")
            about = " · ".join(filter(None, (self._roles.get(self.fight.seats[side]), about)))
            taken = canvas.text(about, (box.right - 12, y + 19), 12, theme.MUTED, anchor="midright")
            colour, room = theme.side_colour(self.fight.seats[side]), box.width - taken - 32
            canvas.text(name, (box.x + 12, y + 19), 15, colour, True, "midleft", room)
            area = FRect(box.x + 8, y + 36, box.width - 9, box.height - 42)
            if model := draw_models(canvas, self.fight.seats[side], area, scroll, rules, rows):
                canvas.tip = describe(self.view, model)
