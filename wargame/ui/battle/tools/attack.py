"""Attacking: what the attacker cannot see is dark, and each target wears its odds."""

import math
from collections.abc import Hashable, Iterator
from functools import cache, partial

from shapely.geometry.base import BaseGeometry

from wargame.engine.attacks import Attack, Forecast, WeaponChoice
from wargame.engine.state import Model
from wargame.table.geometry import polar
from wargame.table.shadows import unseen_ground
from wargame.ui import theme
from wargame.ui.battle.brush import Brush
from wargame.ui.battle.panels.card import Card, Chip, percent
from wargame.ui.battle.tools.tool import Bench, Tool
from wargame.ui.canvas import Action


class AttackTool(Tool[Attack]):
    def __init__(self, decision: Attack, bench: Bench) -> None:
        super().__init__(decision, bench)
        self.attacker = self.models[decision.actor]
        self.targets_of = cache(decision.targets)
        self.weapon: WeaponChoice = next((w for w in decision.weapons if self.targets_of(w.id)), decision.weapons[0])
        self.chosen: list[int] = []
        self.clicked = False
        """The target is the player's choice and not our suggestion, so another click on it attacks."""
        self.odds: dict[tuple[str, int], Forecast] = {}
        self._splits: dict[tuple[str, int], bool] = {}
        self.darkness: BaseGeometry | None = None

    def chores(self) -> Iterator[object]:
        weapon = self.weapon.id
        for target in self.targets_of(weapon):
            self.odds[weapon, target] = self.decision.forecast(weapon, target)
            yield None
        if not self.chosen and self.targets_of(weapon):
            self.chosen = [max(self.targets_of(weapon), key=lambda target: self.odds[weapon, target].worth)]
        if self.decision.ranged and self.darkness is None:
            shapes = []
            for shape in unseen_ground(self.view.rules.terrain, self.attacker.body):
                shapes.append(shape)
                yield None
            self.darkness = shapes[-1]

    def take(self, weapon: WeaponChoice) -> None:
        self.weapon, self._chores = weapon, self.chores()
        if self.chosen and self.decision.refusal(weapon.id, self.chosen):
            self.chosen, self.clicked = [], False

    def click(self) -> bool:
        model = self.pointer.model
        if model is None or model.side == self.attacker.side:
            return False
        if self.pointer.shift and self.chosen and model.id not in self.chosen:
            if not self.decision.refusal(self.weapon.id, [*self.chosen, model.id]):
                self.chosen, self.clicked = [*self.chosen, model.id], True
        elif self.clicked and self.chosen == [model.id]:
            self._attack()
        elif able := [w for w in (self.weapon, *self.decision.weapons) if model.id in self.targets_of(w.id)]:
            self.chosen, self.clicked = [model.id], True
            self.take(able[0])
        return True

    def _attack(self) -> None:
        self.session.answer({"weapon": self.weapon.id, "targets": self.chosen})

    def why_not(self, model: Model) -> str | None:
        if model.side == self.attacker.side:
            return None
        if model.id not in self.decision.enemies:
            return "It cannot be the target of this attack."
        split = self.chosen if self.pointer.shift and model.id not in self.chosen else []
        return self.decision.refusal(self.weapon.id, [*split, model.id])

    @property
    def confirmation(self) -> tuple[str, Action | None]:
        return self.decision.verb.removesuffix("s").capitalize(), self._attack if self.chosen else None

    @property
    def shown(self) -> Model | None:
        """The target that the card describes."""
        hovered = self.pointer.model
        if hovered and hovered.id in self.targets_of(self.weapon.id):
            return hovered
        return self.models[self.chosen[0]] if self.chosen else None

    @property
    def shading_key(self) -> Hashable:
        return self.darkness is not None and self.attacker.body

    def shade(self, brush: Brush) -> None:
        if self.darkness:
            brush.region(self.darkness, (8, 10, 22, 112))

    def draw_under(self, brush: Brush) -> None:
        body, terrain = self.attacker.body, self.view.rules.terrain
        with brush.on_table():
            for inches, _ in self.weapon.rings:
                brush.circle(body.point, inches + body.radius, (214, 214, 208))
        for inches, name in self.weapon.rings:
            rim = [polar(body.point, math.tau * (k / 48 - 0.2), inches + body.radius) for k in range(48)]
            free = [
                (x, y)
                for x, y in rim
                if 2 < x < terrain.width - 2
                and 1 < y < terrain.depth - 1
                and all(abs(other.x - x) > 2.4 or abs(other.y - y) > 1.6 for other in self.view.crowd())
            ]
            if free:
                brush.pill(name, free[0])
        super().draw_under(brush)
        for target in self.chosen:
            brush.halo(self.models[target].body, theme.GOLD)

    def draw_over(self, brush: Brush) -> None:
        shown = self.shown
        for target in {*self.chosen, *([shown.id] if shown else [])}:
            brush.link(
                self.attacker.body, self.models[target].body, theme.GOLD if target in self.chosen else theme.TEXT
            )
        for (weapon, target), forecast in sorted(self.odds.items(), key=lambda item: item[0][1] in self.chosen):
            if weapon == self.weapon.id:
                colours = (theme.INK, theme.GOLD) if target in self.chosen else (theme.TEXT, theme.INK)
                brush.over(self.models[target].body, percent(forecast.chances[0].probability), *colours)

    def fill_card(self, card: Card) -> None:
        decision, shown = self.decision, self.shown
        name = self.view.name(self.attacker)
        card.title(f"{name} {decision.verb} {self.view.name(shown)}" if shown else f"{decision.title}: {name}")
        chips = []
        for weapon in decision.weapons:
            reason = weapon.why_not or (
                None if self.targets_of(weapon.id) else "It has no target in range and in sight."
            )
            tip = f"{weapon.label}\n{weapon.text}" + (f"\n{reason}" if reason else "")
            action = None if reason else partial(self.take, weapon)
            chips.append(Chip(f"weapon:{weapon.id}", weapon.label, action, tip, weapon is self.weapon))
        card.chips(chips)
        if shown:
            card.forecast(decision.forecast(self.weapon.id, shown.id))
        if len(self.chosen) > 1:
            card.note("Split between " + " and ".join(self.view.name(self.models[target]) for target in self.chosen))
        elif self.chosen and self._can_split():
            card.note("Shift-click another target to split the attacks.")
        card.confirm(self.confirmation)
        self.add_options(card)

    def _can_split(self) -> bool:
        key = (self.weapon.id, self.chosen[0])
        if key not in self._splits:
            others = [target for target in self.targets_of(key[0]) if target != key[1]]
            self._splits[key] = any(not self.decision.refusal(key[0], [key[1], other]) for other in others)
        return self._splits[key]
