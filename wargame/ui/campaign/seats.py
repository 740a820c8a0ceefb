"""A player who is about to enter a campaign: their name, their team, who plays it, and why they may not."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from wargame.editions.campaign.campaign import objections
from wargame.editions.campaign.ledger import Charter, Entrant
from wargame.editions.workshop import Row
from wargame.errors import DataError
from wargame.files.charters import Entering, entrant
from wargame.files.drafts import workshop_for
from wargame.files.library import library
from wargame.names import squash
from wargame.ui import theme
from wargame.ui.canvas import Action, Canvas, Hotspot
from wargame.ui.dialogs import Dialog
from wargame.ui.entries import every_team
from wargame.ui.line_up import draw_players
from wargame.ui.picker import Picker
from wargame.ui.rosters.rows import draw_figure
from wargame.ui.text_field import text_field

_LINE, _PARADE, _MOST_FAULTS = 58, 46, 4


def usual_team(edition: str, others: Sequence[Entrant]) -> str:
    """The edition's usual teams first. Then one of another faction, as near as may be to the first in points."""
    shelves = library(edition)
    game, taken = shelves.edition, {squash(str(each.team["faction"])) for each in others}
    for faction in game.default_teams if len(others) < 2 else ():
        if squash(faction) not in taken:
            return shelves.factions[faction].team
    first = game.whole_faction(others[0].faction)
    size = game.muster(game.team(others[0].team, first), first).points

    def distance(key: str) -> tuple[bool, int]:
        team = shelves.teams[key]
        return squash(team.faction) in taken, abs(game.muster(team, shelves.faction_of(team)).points - size)

    return min(shelves.teams.ids(), key=distance)


class Newcomer:
    def __init__(self, entering: Entering, changed: Action, open_dialog: Callable[[Dialog | None], object]) -> None:
        self.entering, self._changed, self._open = entering, changed, open_dialog
        self.entrant: Entrant | None = None
        self.faults: list[str] = []
        self._edition, self._about, self._rows, self._colours = "", "", list[Row](), ("", "", "")

    def judge(self, agreed: Charter, others: Sequence[Entrant]) -> None:
        self.entrant, self._about, self._rows, self._edition = None, "Choose a team", [], agreed.edition
        try:
            self.entrant = entrant(agreed.edition, self.entering, others)
            shop = workshop_for(agreed.edition, self.entrant.team)
            team = shop.read(self.entrant.team)
            self._about = f"{shop.faction.name}\n{shop.summary(team)}"
            self._rows, self._colours = shop.rows(team), team.colours or shop.faction.colours
            self.faults = objections(agreed, others, self.entrant)
        except DataError as error:
            self.faults = [str(error)]

    def change(self, key: str, value: str) -> None:
        self.entering = Entering(**self.entering._asdict() | {key: value})
        self._changed()

    def _pick_team(self) -> None:
        def choose(key: str) -> None:
            self._open(None)
            self.change("team", key)

        self._open(Picker("Choose a force", every_team(library(self._edition)), choose, self.entering.team).draw)

    @property
    def _objection(self) -> str:
        return "\n".join(self.faults[:_MOST_FAULTS])

    def height(self, canvas: Canvas, width: float, parade: bool) -> float:
        faults = canvas.height_of(self._objection, width - 28, 12.5)
        return _LINE + _PARADE * parade + faults + 8 * bool(faults)

    def draw(self, canvas: Canvas, rect: FRect, seat: int, parade: bool, remove: Action | None = None) -> None:
        canvas.box(rect, theme.INK, 8, theme.shade(theme.TONES["warning"], 0.55) if self.faults else None)
        canvas.box(FRect(rect.x, rect.y + 10, 4, rect.height - 20), theme.side_colour(seat), 2)
        name = FRect(rect.x + 14, rect.y + 10, 200, 38)
        usual = self.entrant.name if self.entrant else "A name"
        text_field(canvas, f"name:{seat}", name, self.entering.name or usual, partial(self._rename, usual), size=14)
        players = FRect(rect.right - 438, rect.y + 14, 396, 0)
        team = FRect(name.right + 8, name.y, players.x - name.right - 16, 38)
        hovered = canvas.spot(Hotspot(f"team:{seat}", team, self._pick_team, self._about))
        canvas.box(team, theme.HOVER if hovered else theme.CARD, 6)
        faction, _, summary = self._about.partition("\n")
        canvas.text(faction, (team.x + 10, team.y + 12), 13, bold=True, anchor="midleft", room=team.width - 68)
        canvas.text(summary, (team.x + 10, team.y + 28), 11, theme.MUTED, anchor="midleft", room=team.width - 18)
        canvas.text("Change", (team.right - 10, team.y + 12), 11.5, theme.LINK, anchor="midright")
        draw_players(canvas, seat, players, self.entering.player, partial(self.change, "player"), wraps=False)
        if remove:
            spot = Hotspot(f"remove:{seat}", FRect(rect.right - 38, players.y, 30, 30), remove, "Remove this player")
            canvas.button(spot, "×", size=18, fill=theme.INK)
        for place, row in enumerate(self._rows[: int(rect.width - 28) // 42 * parade]):
            draw_figure(canvas, row, self._colours, (rect.x + 34 + 42 * place, rect.y + _LINE + 19), 15, seat)
        at = rect.x + 14, rect.y + _LINE + _PARADE * parade - 2
        canvas.paragraph(self._objection, at, rect.width - 28, 12.5, theme.TONES["warning"])

    def _rename(self, usual: str, name: str) -> None:
        """A name that was not typed follows the team."""
        if name != usual:
            self.change("name", name)
