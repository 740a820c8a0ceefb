"""Choosing models, and naming a number."""

from collections.abc import Iterator
from functools import partial

from wargame.engine.decisions import ChooseModels, Number
from wargame.engine.state import Model
from wargame.ui import theme
from wargame.ui.battle.brush import Brush, topmost
from wargame.ui.battle.panels.card import Card, Chip
from wargame.ui.battle.tools.tool import Bench, Tool
from wargame.ui.canvas import Action

FEW_NUMBERS = 24
"""So many get a button each. More get a slider."""


class ModelsTool(Tool[ChooseModels]):
    def __init__(self, decision: ChooseModels, bench: Bench) -> None:
        super().__init__(decision, bench)
        self.captions: dict[int, str] = {}
        self.terse = decision.caption is not None
        self.at_once = decision.least == decision.most == 1 and decision.confirm is None
        self.by_squad = bool(self.facts.squads) and decision.activates
        self.absent = [model for model in self._candidates() if not self._can_be_clicked(model)]
        carried = decision.models[0] if len(decision.models) == 1 else self.carried_click
        self.chosen = [carried] if carried is not None and carried in decision.models and not self.at_once else []

    def _can_be_clicked(self, model: int) -> bool:
        return bool(self.facts.bodies(self.facts.mates(model))) if self.by_squad else self.models[model].on_table

    def _candidates(self) -> list[int]:
        """Each model that may be chosen, or the first of each squad."""
        models = self.decision.models
        return list({self.facts.mates(m)[0]: m for m in models[::-1]}.values())[::-1] if self.by_squad else list(models)

    def chores(self) -> Iterator[object]:
        for model in (*self.chosen, *self._candidates()):
            if self.decision.caption:
                self.captions[model] = self.decision.caption(model)
                yield None

    def click(self) -> bool:
        model = self.pointer.model
        if model is None or model.id not in self.decision.models:
            return super().click()
        self._pick(model.id)
        return True

    def _pick(self, model: int) -> None:
        if self.at_once:
            self.session.answer([model])
        elif model in self.chosen:
            self.chosen.remove(model)
        else:
            self.chosen = [*self.chosen, model][-self.decision.most :]

    def wants(self, model: Model) -> bool:
        return model.id in self.decision.models or super().wants(model)

    def why_not(self, model: Model) -> str | None:
        return self.decision.refusals.get(model.id) or super().why_not(model)

    @property
    def confirmation(self) -> tuple[str, Action | None] | None:
        if self.at_once:
            return None
        enough = self.decision.least <= len(self.chosen) <= self.decision.most
        return self.decision.confirm or "Confirm", partial(self.session.answer, self.chosen) if enough else None

    def draw_under(self, brush: Brush) -> None:
        super().draw_under(brush)
        for model in () if self.by_squad else self.decision.models:
            body, chosen = self.models[model].body, model in self.chosen
            if not self.models[model].on_table:
                continue
            brush.halo(
                body, theme.GOLD if chosen else theme.WHITE, 2 if chosen else 1.2, 0.4 if self.facts.squads else 2
            )

    def draw_over(self, brush: Brush) -> None:
        pointed_at = self.pointer.model
        if pointed_at and pointed_at.on_table and pointed_at.id in self.decision.models:
            self.draw_glimpse(brush, pointed_at)
        for model, caption in self.captions.items():
            if bodies := self.facts.bodies(self.facts.mates(model) if self.by_squad else (model,)):
                colours = (theme.INK, theme.GOLD) if model in self.chosen else (theme.TEXT, theme.INK)
                brush.over(topmost(bodies), caption, *colours)
        if self.actor and self.actor.on_table and not self.facts.squads:
            for body in self.facts.bodies(tuple(self.chosen)):
                brush.link(self.actor.body, body, theme.GOLD)
        self.draw_offer(brush)

    def fill_card(self, card: Card) -> None:
        decision = self.decision
        if decision.activates and not self.absent and all(option.passes for option in decision.options):
            return
        card.title(decision.title)
        if decision.most > 1:
            card.note(f"Choose {decision.wanted}: {len(self.chosen)} chosen.")
        crowded = bool(self.facts.squads) and not decision.activates
        if self.absent or (self.at_once and not decision.activates and not crowded):
            card.chips([self._chip(model) for model in (self.absent if decision.activates else decision.models)])
        elif crowded:
            card.note(decision.prompt + " Click among those that are ringed.")
        else:
            for model in self.chosen:
                card.note(self._label(model))
        card.confirm(self.confirmation)
        if (self.absent or crowded or decision.least > 1) and not any(
            option.id == "auto" for option in decision.options
        ):
            card.button("auto", "Auto", self.take_default, "Let the game choose.")
        self.add_options(card)

    def _label(self, model: int) -> str:
        name = self.facts.name if self.by_squad else self.view.name
        return " · ".join(filter(None, (name(self.models[model]), self.captions.get(model))))

    def _chip(self, model: int) -> Chip:
        label = self._label(model) if model in self.absent else self.view.name(self.models[model])
        tip = "\n".join(self.view.rules.caption(self.models[model]))
        return Chip(f"choose:{model}", label, partial(self._pick, model), tip, model in self.chosen)


class NumberTool(Tool[Number]):
    def __init__(self, decision: Number, bench: Bench) -> None:
        super().__init__(decision, bench)
        # The suggestion for a guess could give the distance away.
        start = min(24, (decision.least + decision.most) // 2) if decision.blind else decision.default
        self.set(start if isinstance(start, int) else decision.least)

    def set(self, number: int) -> None:
        self.number = min(max(number, self.decision.least), self.decision.most)

    def draw_under(self, brush: Brush) -> None:
        super().draw_under(brush)
        if self.decision.blind and self.bench.target is not None:
            brush.halos(self.facts.bodies(self.facts.mates(self.bench.target)), theme.TONES["bad"])

    def fill_card(self, card: Card) -> None:
        card.title(self.decision.title)
        card.note(self.decision.prompt)
        numbers = range(self.decision.least, self.decision.most + 1)
        if len(numbers) > FEW_NUMBERS:
            card.slider(numbers, self.number, self.set)
            card.confirm(("Confirm", lambda: self.session.answer(self.number)))
        else:
            card.chips([Chip(f"number:{n}", f"  {n}  ", partial(self.session.answer, n)) for n in numbers])
        self.add_options(card)
