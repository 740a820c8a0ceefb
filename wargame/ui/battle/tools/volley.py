"""A squad's attack: each enemy squad wears its odds, and those who take part are lit."""

from collections.abc import Hashable, Iterator
from functools import cache

import numpy as np

from wargame.engine.attacks import Attack, Exchange
from wargame.engine.state import Model
from wargame.table.geometry import Body, gap
from wargame.table.grid import Loops, Mask, grid_of
from wargame.table.shadows import INFANTRY
from wargame.table.sight import hull_prism
from wargame.table.viewsheds import Viewshed
from wargame.ui import theme
from wargame.ui.battle.brush import Brush, nearest_pair, topmost
from wargame.ui.battle.guides import draw_arcs, draw_faces
from wargame.ui.battle.panels.card import Card, percent
from wargame.ui.battle.tools.attack import DARK, AttackTool
from wargame.ui.battle.tools.tool import Bench, Pointer

FAR = 6.0
"""A shorter line has no room for its length among the odds."""


class VolleyTool(AttackTool):
    mark = 2

    def __init__(self, decision: Attack, bench: Bench) -> None:
        super().__init__(decision, bench)
        self.squad = self.facts.mates(decision.actor)
        self._exchange_of = cache(decision.exchange or (lambda _, target: Exchange(self.squad, self._members(target))))
        self._out_of_reach: frozenset[int] = frozenset()
        self.unseen: Mask | None = None
        """The cells of the table's grid that none of the squad can see."""
        self._dark: Loops = []

    def _survey(self) -> Iterator[object]:
        open_to = self.targets_of(self.weapon.id)
        self._out_of_reach = frozenset(model for model, head in self.decision.heads.items() if head not in open_to)
        bodies = self.facts.bodies(self.squad)
        yield from self._measure(bodies)
        if self.decision.ranged and bodies and self.unseen is None:
            yield from self._look_round(bodies)

    def _look_round(self, bodies: tuple[Body, ...]) -> Iterator[object]:
        grid, hulls = grid_of(self.view.rules.terrain), [body for body in self.view.crowd() if body.hull]
        viewshed, unseen = Viewshed(grid, grid.in_view(self.bench.camera.floor), hulls), grid.on_table.copy()
        for body in bodies:
            yield None
            cells = np.flatnonzero(unseen)
            unseen[cells] = ~viewshed.seen(viewshed.eye_of(body._replace(height=body.height or INFANTRY)), cells)
        for hull in hulls:
            # A vehicle stands in its own shadow.
            unseen[grid.under(hull_prism(grid.terrain, hull))] = False
        yield None
        self.unseen, self._dark = unseen, grid.outlines(unseen)

    @property
    def shading_key(self) -> Hashable:
        return bool(self._dark) and self

    def shade(self, brush: Brush) -> None:
        brush.patches(self._dark, DARK)

    def _members(self, head: int) -> tuple[int, ...]:
        return tuple([model for model, to in self.decision.heads.items() if to == head]) or (head,)

    @property
    def faded(self) -> frozenset[int]:
        """The squads that cannot be attacked."""
        return self._out_of_reach

    def _head(self, model: Model) -> Model:
        return self.models[self.decision.heads.get(model.id, model.id)]

    def point(self, pointer: Pointer) -> None:
        super().point(pointer._replace(model=pointer.model and self._head(pointer.model)))

    def speaks_for(self, model: Model) -> bool:
        return model.id in self.squad or self._head(model) is self.shown

    def wants(self, model: Model) -> bool:
        return super().wants(self._head(model))

    def why_not(self, model: Model) -> str | None:
        return super().why_not(self._head(model))

    @property
    def exchange(self) -> Exchange | None:
        shown = self.shown
        return self._exchange_of(self.weapon.id, shown.id) if shown and not self.decision.blind else None

    def draw_under(self, brush: Brush) -> None:
        facts, shown, exchange = self.facts, self.shown, self.exchange
        for each in self._ranges:
            each.draw(brush)
        if self.attacker.on_table:
            draw_arcs(brush, self.attacker, facts.fire_arcs(self.attacker.id))
        template = None if self.decision.blind else self.template
        covered = self._draw_template(brush, template) if template else ()
        brush.halos(facts.bodies(exchange.shooters if exchange else self.squad), theme.GOLD)
        if shown:
            exposed = exchange.exposed if exchange else self._members(shown.id)
            brush.halos([body for body in facts.bodies(exposed) if body.id not in covered], theme.TONES["bad"])
            draw_faces(brush, shown)

    def draw_over(self, brush: Brush) -> None:
        facts, shown = self.facts, self.shown
        own, theirs = (facts.bodies(each) for each in self.exchange or ((), ()))
        pair = nearest_pair(own, theirs) if own and theirs else None
        if pair:
            brush.link(*pair, theme.GOLD, measured=False)
        in_view = brush.camera.viewport.collidepoint
        for (weapon, target), forecast in self.odds.items():
            if weapon == self.weapon.id and forecast.chances and (bodies := facts.bodies(self._members(target))):
                colours = (theme.INK, theme.GOLD) if shown and target == shown.id else (theme.TEXT, theme.INK)
                bodies = tuple([body for body in bodies if in_view(brush.pixel(body.point))]) or bodies
                brush.over(topmost(bodies), forecast.caption or percent(forecast.chances[0].probability), *colours)
        if pair and gap(*pair) > FAR:
            brush.measure(*pair, theme.GOLD)
        for each in self._ranges:
            each.draw_name(brush)

    @property
    def prompt(self) -> str:
        return (
            "Confirm the target on the card, or click another." if self.chosen and not self.clicked else super().prompt
        )

    def _add_weapons(self, card: Card) -> None:
        """The odds name each weapon, and a lone chip would look like the button that fires."""
        if len(self.decision.weapons) > 1:
            super()._add_weapons(card)

    def _add_details(self, card: Card) -> None:
        if (exchange := self.exchange) and (shown := self.shown):
            own, theirs, words = self.squad, self._members(shown.id), []
            if all(ends := (self.facts.bodies(own), self.facts.bodies(theirs))):
                words.append(f'{gap(*nearest_pair(*ends)):.1f}" away')
            words += [f"{len(exchange.shooters)} of {len(own)} attack"] * (len(own) > 1)
            words += [f"{len(exchange.exposed)} of {len(theirs)} can be hit"] * (len(theirs) > 1)
            card.note(" · ".join(words), theme.TEXT)
        if not self.decision.blind and (template := self.template):
            covers = f"The template covers {len(template.wholly)} wholly and {len(template.partly)} partly."
            covered, theirs = {*template.wholly, *template.partly}, self._members(self.targets[0])
            if others := len(covered.difference(theirs)):
                covers += f" Other squads have {others} of those."
            card.note(covers, theme.TONES["warning"])
