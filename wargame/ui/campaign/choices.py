"""The panels in which one of several is chosen: a question's alternatives, and the next battle."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from wargame.editions.campaign.lull import Lull
from wargame.editions.campaign.questions import Alternative, Choice
from wargame.ui import theme
from wargame.ui.campaign.panel import Panel
from wargame.ui.campaign.sitting import Sitting
from wargame.ui.canvas import Action, Canvas, Hotspot, Scroll
from wargame.ui.shapes import dot
from wargame.ui.widgets import Button, wide


class Alternatives:
    def __init__(self, options: Sequence[Alternative], default: str, seats: Sequence[Sequence[int]] = ()) -> None:
        """`seats` are those that each is about, if any."""
        self.options, self.default, self.chosen = options, default * (len(options) > 1), default
        self._seats, self._scroll, self._revealed = seats or [()] * len(options), Scroll(), ""

    def choose(self, key: str) -> None:
        self.chosen = key

    def draw(self, canvas: Canvas, area: FRect) -> float:
        """Returns the height of them all."""
        cards, y = [], 0.0
        for option, seats in zip(self.options, self._seats, strict=True):
            room = area.width - 36 - 14 * len(seats) - 72 * (option.id == self.default)
            label = canvas.height_of(option.label, room, 14, True)
            text = sum(canvas.height_of(each, area.width - 36, 12.5) for each in (option.text, option.why_not))
            cards.append((FRect(area.x, y, area.width - 10, 20 + label + text + 2 * bool(text)), room))
            y = cards[-1][0].bottom + 6
            if option.id == self.chosen != self._revealed:
                self._scroll.offset = min(cards[-1][0].y, max(self._scroll.offset, y - area.height))
        self._revealed = self.chosen
        top = self._scroll.watch(canvas, "alternatives", area, y - 6)
        with canvas.clipped(area):
            for option, seats, (card, room) in zip(self.options, self._seats, cards, strict=True):
                self._draw_card(canvas, card.move(0, top), room, option, seats)
        return y

    def _draw_card(self, canvas: Canvas, card: FRect, room: float, option: Alternative, seats: Sequence[int]) -> None:
        action = None if option.why_not else partial(self.choose, option.id)
        hovered, chosen = canvas.spot(Hotspot(f"option:{option.id}", card.copy(), action)), option.id == self.chosen
        fill = theme.HOVER if chosen or (hovered and action) else theme.CARD
        canvas.box(card, fill, 6, theme.GOLD if chosen else None)
        x, y, width = card.x + 13, card.y + 10, card.width - 26
        for place, seat in enumerate(seats):
            dot(canvas, (x + 5 + 14 * place, y + 10), 5, theme.side_colour(seat))
        if option.id == self.default:
            canvas.text("Suggested", (card.right - 12, y + 10), 11.5, theme.LINK, anchor="midright")
        ink = theme.TEXT if action else theme.FAINT
        y += 2 + canvas.paragraph(option.label, (x + 14 * len(seats) + 3 * bool(seats), y), room, 14, ink, True)
        y += canvas.paragraph(option.text, (x, y), width, 12.5, theme.MUTED if action else theme.FAINT)
        canvas.paragraph(option.why_not, (x, y), width, 12.5, theme.shade(theme.TONES["warning"], 0.8))


class ChoicePanel(Panel):
    def __init__(self, sitting: Sitting, question: Choice) -> None:
        super().__init__(sitting)
        self.question, self.list = question, Alternatives(question.options, question.default)
        legal = [option for option in reversed(question.options) if not option.why_not]
        self.sites = {each.site: partial(self.list.choose, each.id) for each in legal if each.site is not None}

    @property
    def chosen(self) -> Alternative:
        return next(option for option in self.question.options if option.id == self.list.chosen)

    @property
    def chosen_site(self) -> int | None:
        return self.chosen.site

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        question, chosen = self.question, self.chosen
        who = "The players agree" if question.seat is None else question.seat
        self.head(canvas, rect, who, question.title, question.prompt)
        self.foot(canvas, rect, Button("confirm", f"Confirm: {chosen.label}", partial(self.sitting.answer, chosen.id)))
        self.list.draw(canvas, wide(rect))


class LullPanel(Panel):
    def __init__(self, sitting: Sitting, lull: Lull, show_players: Action) -> None:
        super().__init__(sitting)
        self.lull, self._show_players = lull, show_players
        options = [Alternative(str(place), each.label, each.text) for place, each in enumerate(lull.matches)]
        self.list = Alternatives(options, "0", [each.seats for each in lull.matches])

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        sitting, matches = self.sitting, self.lull.matches
        tip = "Join, drop out, hand over, correct a figure, or end the campaign."
        players = Button("see to the players", "Players and referee", self._show_players, tip)
        if not matches:
            advice = "Another player has to join or return. Or end the campaign, and the standings decide."
            self.head(canvas, rect, "Between battles", "There is nobody to fight", advice)
            self.foot(canvas, rect, players)
            return
        prompt = self.lull.prompt or "Choose who fights. The fairest comes first." * (len(matches) > 1)
        self.head(canvas, rect, "Between battles", self.lull.title, prompt)
        begin = Button("begin", "Begin", partial(sitting.answer, int(self.list.chosen)))
        if self.board.people:
            self.foot(canvas, rect, begin, players)
        else:
            run_on = Button("run on", "Run on", partial(setattr, sitting, "paused", False))
            self.foot(canvas, rect, run_on, players, begin._replace(label="Begin just this one"))
        taken, seats = self.list.draw(canvas, wide(rect)) + 24, matches[int(self.list.chosen)].seats
        if seats and rect.height - taken > 90 * len(seats):
            self.draw_sides(canvas, FRect(rect.x, rect.y + taken, rect.width, rect.height - taken), seats)
