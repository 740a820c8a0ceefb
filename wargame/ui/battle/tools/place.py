"""Setting a model or a marker down."""

import math
from collections.abc import Hashable

from wargame.engine.placing import Place, placement
from wargame.table.geometry import Point, bearing, polar
from wargame.ui import theme
from wargame.ui.battle.brush import Brush
from wargame.ui.battle.panels.card import Card
from wargame.ui.battle.tools.tool import Bench, Pointer, Tool
from wargame.ui.canvas import Action


class PlaceTool(Tool[Place]):
    def __init__(self, decision: Place, bench: Bench) -> None:
        super().__init__(decision, bench)
        self.actor = self.models[decision.models[0]] if decision.models else None
        self.spot: Point | None = None
        self.refusal: str | None = None
        self._risk = ""

    def point(self, pointer: Pointer) -> None:
        if pointer.at != self.pointer.at:
            model, at = self.actor.id if self.actor else None, pointer.at
            self.refusal = self.decision.refusal(model, at) if at else None
            self.spot = at
            if at and self.refusal:
                ring = ((*polar(at, math.tau * k / 12, r), at[2]) for r in (0.2, 0.45, 0.75) for k in range(12))
                self.spot = next((spot for spot in ring if not self.decision.refusal(model, spot)), None)
            self._risk = self.decision.risk(model, self.spot) if self.spot and self.decision.risk else ""
        super().point(pointer)

    def click(self) -> bool:
        model = self.pointer.model
        if model and model.id in self.decision.models and self.pointer.at is None:
            self.actor = model
        elif self.spot:
            self.session.answer(placement(self.actor.id if self.actor else None, self.spot))
        else:
            return False
        return True

    @property
    def confirmation(self) -> tuple[str, Action | None]:
        if self.actor and self.view.state.round == 0:
            return "Auto-deploy the rest", self._deploy_all
        return "Auto", self.take_default

    def _deploy_all(self) -> None:
        self.session.deploying_by_itself.add(self.decision.player)
        self.take_default()

    @property
    def shading_key(self) -> Hashable:
        return self.decision.region_for(self.actor.id if self.actor else None)

    def shade(self, brush: Brush) -> None:
        """The whole table is only outlined."""
        colour, terrain = theme.side_colour(self.decision.player), self.view.rules.terrain
        region = self.decision.region_for(self.actor.id if self.actor else None)
        partly = region.area < terrain.width * terrain.depth - 1
        brush.region(region, theme.alpha(colour, 56 * partly), theme.alpha(colour, 230))

    def draw_over(self, brush: Brush) -> None:
        spot = self.spot or self.pointer.at
        if spot is None:
            return
        if self.actor:
            terrain = self.view.rules.terrain
            facing, body = bearing(spot, (terrain.width / 2, terrain.depth / 2)), self.actor.body.at(spot)
            brush.model(self.view.rules.figure(self.actor), self.actor.side, body, facing, 220 if self.spot else 90)
        else:
            brush.marker(spot, theme.GOLD if self.spot else theme.TONES["bad"])
        for inches, name in self.decision.rings:
            with brush.on_table():
                brush.circle(spot, inches, theme.TEXT if name else theme.GOLD)
            if name:
                brush.pill(name, (spot[0], spot[1] - inches))
        if self.spot and spot[2]:
            brush.pill(f'{spot[2]:.2g}" up', spot, theme.GOLD, down=-24)
        if self._risk:
            brush.pill(self._risk, spot, theme.INK, theme.TONES["warning"], 26)
        if not self.spot:
            brush.canvas.tip = self.refusal or ""

    def fill_card(self, card: Card) -> None:
        card.title(f"{self.decision.title} {self.view.name(self.actor)}" if self.actor else self.decision.title)
        card.confirm(self.confirmation, primary=False)
        self.add_options(card)
