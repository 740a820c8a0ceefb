"""What every tool does, which is all that a plain choice of options needs."""

import time
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from typing import Generic, NamedTuple, TypeVar

import shapely

from wargame.engine.decisions import Decision, Glimpse, Option
from wargame.engine.state import Model
from wargame.table.geometry import Point, bearing
from wargame.ui import theme
from wargame.ui.battle.brush import Brush
from wargame.ui.battle.camera import Camera
from wargame.ui.battle.panels.card import Card
from wargame.ui.battle.session import Session
from wargame.ui.canvas import Action

D = TypeVar("D", bound=Decision)


class Pointer(NamedTuple):
    at: Point | None = None
    """On the table, if it is."""
    model: Model | None = None
    shift: bool = False


@dataclass
class Bench:
    """What the tools work with."""

    session: Session
    camera: Camera
    carried_click: int | None = None
    """A model whose click picked an option, for the decision that follows."""
    grip: int | None = None
    """The model by which a squad has been picked up."""
    target: int | None = None
    """The model that was last attacked."""
    pressed: bool = False
    """The button went down on the table, and is held."""
    spacing: float = 0.6
    """Between the bases of a squad that is set down."""


class Tool(Generic[D]):
    aims = False
    """Something follows the pointer, which tips about the ground would hide."""
    committed = False
    """A click has been taken, and waits for the chores."""
    unconfirmed = False
    """An answer stands on the table, and waits to be confirmed."""
    terse = False
    """Models wear labels, which a long tip would hide."""

    def __init__(self, decision: D, bench: Bench) -> None:
        self.decision, self.bench, self.session = decision, bench, bench.session
        self.view, self.facts = bench.session.playback.view, bench.session.playback.facts
        self.models = self.view.state.models
        self.actor = None if decision.actor is None else self.models[decision.actor]
        self.carried_click, bench.carried_click = bench.carried_click, None
        self.pointer = Pointer()
        self.hovered_option: Option | None = None
        self._glimpse_of = cache(decision.glimpse or (lambda _: Glimpse()))
        self._chores: Iterator[object] | None = self.chores()

    def chores(self) -> Iterator[object]:
        """Work that may be spread over frames. It yields wherever it can be paused."""
        yield from ()

    @property
    def working(self) -> bool:
        return self._chores is not None

    def work(self, deadline: float) -> None:
        for _ in self._chores or ():
            if time.perf_counter() > deadline:
                return
        self._chores = None

    @property
    def slack(self) -> float:
        """In a game of squads, a click this close to a base counts as on it."""
        return 0.8

    @property
    def faded(self) -> frozenset[int]:
        """The models that are drawn faint."""
        return frozenset()

    def take_up(self, pointer: Pointer) -> None:
        """The press that has led to this decision is still held."""

    def point(self, pointer: Pointer) -> None:
        self.pointer = pointer

    @property
    def aimed_at(self) -> Point | None:
        """The spot under the pointer, or where the model stands whose row in the roster it is on."""
        at, model, _ = self.pointer
        return at or (model.body.point if model and model.on_table else None)

    def option_at_pointer(self) -> Option | None:
        at, model, _ = self.pointer
        for option in self.decision.legal_options:
            if model and model.id in option.models:
                return option
            if at and len(option.regions) == 1 and shapely.intersects_xy(option.regions[0], at[0], at[1]):
                return option
        return None

    def click(self) -> bool:
        """Returns whether the click meant something here."""
        option = self.option_at_pointer()
        if option:
            self.bench.carried_click = self.pointer.model.id if self.pointer.model else None
            self.session.answer(option.id)
        return option is not None

    def release(self, dragged: bool) -> None:
        """The button has been let go."""

    def turn(self, notches: float) -> bool:
        """Returns whether the wheel meant something here."""
        return False

    def settle(self) -> bool:
        """Gives the answer that is waiting to be confirmed. Returns whether it could."""
        return False

    def cancel(self) -> bool:
        """Drops what has been half done. Returns whether there was any."""
        return False

    def speaks_for(self, model: Model) -> bool:
        """Whether a tip on this model would only hide what the tool draws."""
        option = self.option_at_pointer()
        return (self.aims and model.id == self.decision.actor) or (option is not None and model.id in option.models)

    def wants(self, model: Model) -> bool:
        """Whether a click on this model means something here."""
        return any(model.id in option.models for option in self.decision.legal_options)

    def why_not(self, model: Model) -> str | None:
        """Why a click on this model does nothing."""
        barred = (option.why_not for option in self.decision.options if model.id in option.models)
        return None if self.wants(model) else next(barred, None)

    @property
    def prompt(self) -> str:
        """What to do next."""
        return self.decision.prompt

    @property
    def confirmation(self) -> tuple[str, Action | None] | None:
        """The main button's label and what it does."""
        return None

    def suggestion(self, label: str) -> tuple[str, Action]:
        """A button that takes the default. If that is one of the options, it has the option's label."""
        named = (option.label for option in self.decision.options if option.id == self.decision.default)
        return next(named, label), self.take_default

    def take_default(self) -> None:
        self.session.answer(self.decision.default)

    @property
    def shading_key(self) -> Hashable:
        """Changes whenever `shade` would paint something else. False if it would paint nothing."""
        option = self.hovered_option or self.option_at_pointer()
        regions = tuple(region for each in self.decision.options for region in each.regions)
        return regions and (regions, option and option.id)

    def shade(self, brush: Brush) -> None:
        shown = self.hovered_option or self.option_at_pointer()
        for option in (shown,) if shown and len(shown.regions) > 1 else self.decision.legal_options:
            if option is shown or len(option.regions) == 1:
                for index, region in enumerate(option.regions):
                    colour = theme.side_colour(index if len(option.regions) > 1 else self.decision.player)
                    brush.region(region, theme.alpha(colour, 90 if option is shown else 36), theme.alpha(colour, 220))

    def draw_under(self, brush: Brush) -> None:
        """Beneath the models."""
        if self.actor:
            brush.halos(self.facts.bodies(self.facts.mates(self.actor.id)), theme.GOLD)
        for option in self.decision.options:
            if len(option.models) == 1 or self.facts.squads:
                colour = theme.MUTED if option.why_not else theme.WHITE
                brush.halos(self.facts.bodies(option.models), colour, 3 if option is self.hovered_option else 1.2)

    def draw_over(self, brush: Brush) -> None:
        """Above the models."""
        self.draw_offer(brush)
        named = {model for option in self.decision.options for model in option.models}
        # An interruption speaks of a model that the player has not picked, and may not know by name.
        if self.decision.interruption and len(named) == 1 and not self._offer and self.actor and self.actor.on_table:
            other = self.models[named.pop()]
            if other.on_table and other is not self.actor:
                brush.over(other.body, self.view.name(other), theme.TONES["warning"])
                brush.link(other.body, self.actor.body, theme.TONES["warning"], measured=False)

    @property
    def _offer(self) -> tuple[Option, Model] | None:
        """The option that is pointed at, on the table or on the card, and the model that it is about."""
        option, model = self.option_at_pointer(), self.pointer.model
        if not option and (option := self.hovered_option) and option.models and not option.why_not:
            alone = set(option.models) <= set(self.facts.mates(option.models[0]))
            model = self.models[option.models[0]] if alone else None
        return (option, model) if option and model and model.on_table and model.id in option.models else None

    def draw_offer(self, brush: Brush) -> bool:
        """Returns whether there is one."""
        if not (offer := self._offer):
            return False
        option, model = offer
        glimpse = self.draw_glimpse(brush, model)
        brush.over(model.body, " · ".join(filter(None, (option.label, glimpse.caption))), theme.INK, theme.GOLD)
        if not glimpse.routes and self.actor and self.actor.on_table and self.actor is not model:
            brush.link(self.actor.body, model.body, theme.GOLD)
        return True

    def draw_glimpse(self, brush: Brush, model: Model) -> Glimpse:
        glimpse = self._glimpse_of(model.id)
        for route in glimpse.routes:
            brush.line(route.points, theme.GOLD, 2.5 if len(glimpse.routes) == 1 else 1)
        for body in glimpse.ends:
            mover = self.models[body.id]
            brush.model(self.facts.figures[body.id], mover.side, body, bearing(body.point, model.body.point), 190)
        brush.halos(glimpse.ends, theme.GOLD, 1.2)
        if glimpse.target is not None:
            brush.halo(self.models[glimpse.target].body, theme.TONES["bad"])
            brush.link(model.body, self.models[glimpse.target].body, theme.GOLD)
        return glimpse

    def fill_card(self, card: Card) -> None:
        card.title(self.decision.title)
        if self.decision.interruption:
            card.note(self.decision.prompt)
        self.add_options(card)

    def add_options(self, card: Card) -> None:
        self.hovered_option = None
        for option in self.decision.options:
            if card.option(option, partial(self.session.answer, option.id)):
                self.hovered_option = option
