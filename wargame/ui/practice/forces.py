"""One side of a sandbox: any models of a faction, armed in any way, with no muster rule."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pygame import FRect

from wargame.editions.base import Place
from wargame.editions.workshop import Group, Option, Row
from wargame.files.drafts import workshop_for
from wargame.ui import theme
from wargame.ui.canvas import Action, Canvas, Hotspot, Scroll
from wargame.ui.dialogs import button_row, frame
from wargame.ui.practice.referees import referee_of
from wargame.ui.rosters.rows import draw_row
from wargame.ui.widgets import heading

ROW, OFFER = 50, 30


class Force:
    def __init__(self, edition: str, faction: str, team: Any = None) -> None:
        """Without a team it is empty."""
        self.shop = workshop_for(edition, team.plain() if team else {"faction": faction})
        self.faction, self._referee = self.shop.faction, referee_of(edition)
        self._scrolls = Scroll(), Scroll()
        self.change(team or self.shop.blank(self.faction.name, faction))

    def change(self, team: Any) -> None:
        """It is read as a file would be, which refuses only what the game cannot hold."""
        self.team = self.shop.read(team.plain())
        self.rows, self.recruits = self.shop.rows(self.team), self.shop.recruits(self.team)
        others = [
            Option(name, name, more=more) for name, more in self._referee.unlisted(self.faction, self.team).items()
        ]
        self.recruits += [Group("Others", others)] * bool(others)
        self.colours = self.team.colours or self.faction.colours

    def draw_recruits(self, canvas: Canvas, side: int, area: FRect) -> None:
        y = self._scrolls[0].watch(canvas, f"recruits:{side}", area, _height(self.recruits))
        with canvas.clipped(area):
            for group in self.recruits:
                heading(canvas, group.title.partition(":")[0], (area.x, y + 6), area.width - 10)
                y += 26
                for option in group.options:
                    rect = FRect(area.x, y, area.width - 10, OFFER - 3)
                    add = partial(self.change, option.more) if option.more else None
                    tip = "\n".join(filter(None, (option.label, option.text)))
                    hovered = canvas.spot(Hotspot(f"add:{side}:{option.id}", rect.copy(), add, tip))
                    canvas.box(rect, theme.HOVER if hovered else theme.CARD, 5)
                    canvas.text(option.label, (rect.x + 9, rect.centery), 12.5, anchor="midleft", room=rect.width - 32)
                    canvas.text("+", (rect.right - 12, rect.centery), 15, theme.GOLD, True, "center")
                    y += OFFER

    def draw_rows(self, canvas: Canvas, side: int, area: FRect, equip: Callable[[Row], object]) -> None:
        y = self._scrolls[1].watch(canvas, f"force:{side}", area, ROW * len(self.rows))
        if not self.rows:
            canvas.paragraph(
                "Nobody yet. Click a name in the list beside this.", area.topleft, area.width, 13, theme.MUTED
            )
        with canvas.clipped(area):
            for number, row in enumerate(self.rows):
                rect = FRect(area.x + 12 * row.depth, y + ROW * number, area.width - 40 - 12 * row.depth, ROW - 4)
                tip = f"{row.name}\n{row.kit}\nClick to change it."
                hovered = canvas.spot(Hotspot(f"row:{side}:{number}", rect.copy(), partial(equip, row), tip))
                canvas.box(rect, theme.HOVER if hovered else theme.CARD, 6)
                draw_row(canvas, rect, row, self.colours, side=side)
                remove = partial(self._remove, row.place)
                spot = Hotspot(
                    f"remove:{side}:{number}", FRect(rect.right + 4, rect.y, 26, rect.height), remove, "Remove"
                )
                canvas.button(spot, "\N{MULTIPLICATION SIGN}", size=15)

    def _remove(self, place: Place) -> None:
        self.change(self.shop.removed(self.team, place))


def _height(groups: list[Group]) -> float:
    return sum(26 + OFFER * len(group.options) for group in groups)


class KitDialog:
    """A model's wargear, or a unit's size and options and those of its models."""

    def __init__(self, force: Force, row: Row) -> None:
        self.force, self.place, self._scroll = force, row.place, Scroll()
        self._look()

    def _look(self) -> None:
        shop, team = self.force.shop, self.force.team
        self.row = next((row for row in self.force.rows if row.place == self.place), None)
        self.groups: list[Group] = []
        if self.row is None:
            return
        self.groups = shop.options(team, self.place)
        for inner in self.row.inner:
            self.groups += [g._replace(title=f"{inner.name}: {g.title}") for g in shop.options(team, inner.place)]

    def _take(self, team: Any) -> None:
        self.force.change(team)
        self._look()

    def draw(self, canvas: Canvas, close: Action) -> None:
        if self.row is None:
            close()
            return
        rect = frame(canvas, self.row.name, (620, min(740, 164 + _height(self.groups))), close)
        canvas.text(self.row.kit or self.row.about or self.row.role, rect.topleft, 13, theme.MUTED, room=rect.width)
        area = FRect(rect.x, rect.y + 26, rect.width + 10, rect.height - 76)
        y = self._scroll.watch(canvas, "kit", area, _height(self.groups))
        with canvas.clipped(area):
            for number, group in enumerate(self.groups):
                heading(canvas, group.title, (rect.x, y + 6), rect.width)
                y += 26
                for option in group.options:
                    self._draw_option(canvas, f"{number}:{option.id}", FRect(rect.x, y, rect.width, OFFER - 3), option)
                    y += OFFER
        button_row(canvas, rect, [("close", "Done", close)])

    def _draw_option(self, canvas: Canvas, name: str, rect: FRect, option: Option) -> None:
        canvas.spot(Hotspot(f"about:{name}", rect.copy(), tip=option.text))
        canvas.box(rect, theme.CARD, 5, theme.GOLD if option.taken else None)
        canvas.text(option.label, (rect.x + 9, rect.centery), 12.5, anchor="midleft", room=rect.width - 120)
        canvas.text(str(option.taken or ""), (rect.right - 50, rect.centery), 13, theme.GOLD, True, "center")
        for word, sign, team, x in (("less", "−", option.less, 96), ("more", "+", option.more, 34)):
            box = FRect(rect.right - x, rect.y + 3, 30, rect.height - 6)
            action = None if team is None else partial(self._take, team)
            canvas.button(Hotspot(f"{word}:{name}", box, action), sign, size=14, fill=theme.BAR)
