"""The dialog in which a player picks a team from a command roster."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pygame
from pygame import FRect

from wargame.files.drafts import workshop_for
from wargame.files.library import library
from wargame.files.setups import Choices
from wargame.names import plural
from wargame.ui import theme
from wargame.ui.canvas import Action, Canvas, Hotspot, Scroll
from wargame.ui.dialogs import frame
from wargame.ui.rosters.rows import draw_row
from wargame.ui.widgets import Button, buttons, draw_meter, footer_of

_ACROSS, _PITCH = 4, 66


class TeamPick:
    """`done` gets the choices with this side's pick in them."""

    def __init__(self, choices: Choices, side: int, done: Callable[[Choices], object], label: str = "Done") -> None:
        self.choices, self.side, self._done, self._label = choices, side, done, label
        roster = library(choices.edition).team(choices.teams[side])
        shop = workshop_for(choices.edition, roster.plain())
        self.rows, self.colours = shop.rows(roster), roster.colours or shop.faction.colours
        self._scroll = Scroll()
        self._judge(choices)

    def _with(self, places: set[int] | None) -> Choices:
        """Without places, the game picks."""
        picks = {side: each for side, each in self.choices.picks.items() if side != self.side}
        return replace(self.choices, picks=picks | ({} if places is None else {self.side: sorted(places)}))

    def _judge(self, choices: Choices) -> None:
        prepared = choices.prepared()
        pick = prepared.picks[self.side]
        assert pick
        self.places, self.limit, self.faults = set(pick.places), pick.limit, prepared.faults[self.side]
        self.title = f"{prepared.names[self.side]}: pick the team for {prepared.mission}"

    def _pick(self, places: set[int]) -> None:
        if places:
            self._judge(self._with(places))
        else:
            self.places, self.faults = places, ["Nobody is picked."]

    def draw(self, canvas: Canvas, close: Action) -> None:
        content = _PITCH * -(-len(self.rows) // _ACROSS)
        rect = frame(canvas, self.title, (1280, min(content, 6 * _PITCH) + 240), close)
        area, pitch = FRect(rect.topleft, (rect.width + 8, rect.height - 160)), (rect.width + 8) / _ACROSS
        top = self._scroll.watch(canvas, "command roster", area, content - 8)
        with canvas.clipped(area):
            for place, row in enumerate(self.rows):
                card = FRect(
                    area.x + pitch * (place % _ACROSS), top + _PITCH * (place // _ACROSS), pitch - 8, _PITCH - 8
                )
                spot = Hotspot(
                    f"field:{place}", card.copy(), partial(self._pick, self.places ^ {place}), f"{row.name}\n{row.kit}"
                )
                hovered, picked = canvas.spot(spot), place in self.places
                canvas.box(card, theme.HOVER if hovered or picked else theme.CARD, 6, theme.GOLD if picked else None)
                draw_row(canvas, card, row, self.colours, theme.TEXT if picked else theme.MUTED, self.side)
        spent, y = sum(self.rows[place].points for place in self.places), area.bottom + 6
        tally = f"{plural(len(self.places), 'model')}, {spent} of {self.limit} points"
        canvas.text(tally, (rect.x, y), 18, theme.TONES["bad"] if spent > self.limit else theme.GOLD, True)
        draw_meter(canvas, FRect(rect.x, y + 32, pitch - 8, 6), spent, self.limit)
        tone = theme.TONES["warning" if self.faults else "good"]
        canvas.paragraph(
            "\n".join(self.faults[:5]) or "Legal", (rect.x + pitch + 12, y + 4), 3 * pitch - 20, 13.5, tone
        )
        done = partial(self._done, self._with(self.places)) if self.places else None
        row_of_buttons = [
            Button("cancel", "Cancel", close),
            Button("pick nobody", "Clear", partial(self._pick, set())),
            Button("pick for me", "Pick for me", partial(self._judge, self._with(None))),
            Button("picked", "Done" if self.faults else self._label, done, primary=True, key=pygame.K_RETURN),
        ]
        buttons(canvas, footer_of(rect), row_of_buttons)
