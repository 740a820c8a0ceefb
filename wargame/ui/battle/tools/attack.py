"""Attacking: what the attacker cannot see is dark, and each target wears its odds."""

from collections.abc import Hashable, Iterator
from functools import cache, partial

import shapely
from shapely.geometry.base import BaseGeometry

from wargame.engine.attacks import Attack, Forecast, Template, WeaponChoice
from wargame.engine.state import Model
from wargame.table.geometry import Body
from wargame.table.shadows import unseen_ground
from wargame.ui import theme
from wargame.ui.battle.brush import Brush
from wargame.ui.battle.effects import FIRE
from wargame.ui.battle.guides import Range
from wargame.ui.battle.panels.card import Card, Chip, percent
from wargame.ui.battle.tools.tool import Bench, Tool
from wargame.ui.canvas import Action

DARK = (8, 10, 22, 112)


class AttackTool(Tool[Attack]):
    terse = True
    mark = 3
    """The width of the ring on a model under a template."""

    def __init__(self, decision: Attack, bench: Bench) -> None:
        super().__init__(decision, bench)
        self.attacker = self.models[decision.actor]
        self.targets_of = cache(decision.targets)
        self.weapon: WeaponChoice = next((w for w in decision.weapons if self.targets_of(w.id)), decision.weapons[0])
        self._weapon_settled = False
        self._template_of = cache(decision.template or (lambda weapon, target: None))
        self.chosen: list[int] = []
        self.clicked = False
        """The target is the player's choice and not our suggestion, so another click on it attacks."""
        self.odds: dict[tuple[str, int], Forecast] = {}
        self._splits: dict[tuple[str, int], bool] = {}
        self._darkness: dict[Body, BaseGeometry] = {}
        self._ranges: list[Range] = []

    @property
    def origin(self) -> Body:
        """Where the chosen weapon is."""
        return (self.attacker if self.weapon.origin is None else self.models[self.weapon.origin]).body

    @property
    def darkness(self) -> BaseGeometry | None:
        return self._darkness.get(self.origin)

    def _settle_weapon(self) -> Iterator[object]:
        """Starts on the weapon that is worth most against any target."""
        worths = []
        for weapon in self.decision.weapons if not (self._weapon_settled or self.decision.blind) else ():
            for target in self.targets_of(weapon.id):
                worths.append((self.decision.forecast(weapon.id, target).worth, weapon))
                yield None
        if worths:
            self.weapon = max(worths, key=lambda each: each[0])[1]
        self._weapon_settled = True

    def chores(self) -> Iterator[object]:
        yield from self._settle_weapon()
        weapon = self.weapon.id
        for target in self.targets_of(weapon):
            self.odds[weapon, target] = self.decision.forecast(weapon, target)
            yield None
        if not self.chosen and self.targets_of(weapon) and not self.decision.blind:
            self.chosen = [max(self.targets_of(weapon), key=lambda target: self.odds[weapon, target].worth)]
        yield from self._survey()

    def _survey(self) -> Iterator[object]:
        """Works out the weapon's ranges, and what the attacker cannot see."""
        yield from self._measure((self.origin,))
        if self.decision.ranged and self.darkness is None:
            shapes = []
            for shape in unseen_ground(self.view.rules.terrain, self.origin):
                shapes.append(shape)
                yield None
            self._darkness[self.origin] = shapes[-1]

    def _measure(self, bodies: tuple[Body, ...]) -> Iterator[object]:
        ranges = []
        for inches, name in self.weapon.rings if bodies and not self.decision.blind else ():
            yield None
            ranges.append(Range(self.view, bodies, inches, name))
        self._ranges = ranges

    def take(self, weapon: WeaponChoice) -> None:
        if weapon is not self.weapon:
            self._ranges = []
        self.weapon, self._weapon_settled, self._chores = weapon, True, self.chores()
        if self.chosen and self.decision.refusal(weapon.id, self.chosen):
            self.chosen, self.clicked = [], False

    def click(self) -> bool:
        model = self.pointer.model
        if model is None or model.id not in self.decision.enemies:
            return super().click()
        if self.pointer.shift and self.chosen and model.id not in self.chosen:
            if not self.decision.refusal(self.weapon.id, [*self.chosen, model.id]):
                self.chosen, self.clicked = [*self.chosen, model.id], True
        elif self.clicked and self.chosen == [model.id]:
            self._attack()
        elif able := [w for w in self.decision.weapons if model.id in self.targets_of(w.id)]:
            self.chosen, self.clicked = [model.id], True
            keep = self._weapon_settled and self.weapon in able
            self.take(self.weapon if keep else max(able, key=lambda w: self.decision.forecast(w.id, model.id).worth))
        return True

    def _attack(self) -> None:
        self.bench.target = self.targets[0]
        self.session.answer({"weapon": self.weapon.id, "targets": self.targets})

    def speaks_for(self, model: Model) -> bool:
        return model is self.attacker or model is self.shown

    def wants(self, model: Model) -> bool:
        return any(model.id in self.targets_of(weapon.id) for weapon in self.decision.weapons)

    def why_not(self, model: Model) -> str | None:
        if model.id not in self.decision.enemies:
            return None if model.side == self.decision.player else "It cannot be the target of this attack."
        split = self.chosen if self.pointer.shift and model.id not in self.chosen else []
        return self.decision.refusal(self.weapon.id, [*split, model.id])

    @property
    def confirmation(self) -> tuple[str, Action | None]:
        return self.decision.verb.removesuffix("s").capitalize(), self._attack if self.shown else None

    @property
    def prompt(self) -> str:
        if not self.clicked or len(self.chosen) > 1:
            return self.decision.prompt
        return f"Click {self.facts.name(self.models[self.chosen[0]])} again to confirm, or pick another target."

    @property
    def shown(self) -> Model | None:
        """The target that the card describes."""
        hovered = self.pointer.model
        if hovered and hovered.id in self.targets_of(self.weapon.id):
            return hovered
        return self.models[self.chosen[0]] if self.chosen else None

    @property
    def targets(self) -> list[int]:
        """Those that confirming attacks: the one on the card, with any that share the attacks."""
        shown = self.shown
        return [shown.id] if shown and shown.id not in self.chosen else self.chosen

    @property
    def template(self) -> Template | None:
        shown = self.shown
        return self._template_of(self.weapon.id, shown.id) if shown else None

    @property
    def shading_key(self) -> Hashable:
        return self.darkness is not None and self.origin

    def shade(self, brush: Brush) -> None:
        if self.darkness:
            brush.region(self.darkness, DARK)

    def draw_under(self, brush: Brush) -> None:
        for each in self._ranges:
            each.draw(brush)
        super().draw_under(brush)
        covered = self._draw_template(brush, self.template) if self.template else ()
        for target in self.chosen:
            if target not in covered:
                brush.halo(self.models[target].body, theme.GOLD)

    def _draw_template(self, brush: Brush, template: Template) -> tuple[int, ...]:
        """Returns the models that it has marked."""
        for part in shapely.get_parts(template.shape):
            if isinstance(part, shapely.Polygon) and not part.is_empty:
                brush.wash(shapely.get_coordinates(part.exterior).tolist(), theme.alpha(FIRE, 70), FIRE)
        covered = (*template.wholly, *template.partly)
        for model in covered:
            body, partly = self.models[model].body, model in template.partly
            brush.halo(body, theme.INK, 2 * self.mark - 1, self.mark - 2)
            brush.halo(
                body, theme.TONES["warning" if partly else "bad"], self.mark, 1.5 * self.mark - 2.5, dashed=partly
            )
        return covered

    def draw_over(self, brush: Brush) -> None:
        targets, template = self.targets, self.template
        for target in targets:
            brush.link(self.origin, self.models[target].body, theme.GOLD, measured=False)
        for (weapon, target), forecast in self.odds.items():
            body = self.models[target].body
            # Odds would hide the marks on the models under a template. The card has the target's.
            if weapon == self.weapon.id and not (template and template.shape.dwithin(shapely.Point(body.x, body.y), 2)):
                colours = (theme.INK, theme.GOLD) if target in targets else (theme.TEXT, theme.INK)
                brush.over(body, percent(forecast.chances[0].probability), *colours)
        for target in targets:
            brush.measure(self.origin, self.models[target].body, theme.GOLD)
        for each in self._ranges:
            each.draw_name(brush)

    def fill_card(self, card: Card) -> None:
        decision, shown = self.decision, self.shown
        name = self.facts.name(self.attacker)
        card.title(f"{name} {decision.verb} {self.facts.name(shown)}" if shown else f"{decision.title}: {name}")
        self._add_weapons(card)
        if shown:
            card.forecast(decision.forecast(self.weapon.id, shown.id))
        self._add_details(card)
        card.confirm(self.confirmation)
        self.add_options(card)

    def _add_weapons(self, card: Card) -> None:
        chips = []
        for weapon in self.decision.weapons:
            reason = weapon.why_not or (
                None if self.targets_of(weapon.id) else "It has no target in range and in sight."
            )
            tip = f"{weapon.label}\n{weapon.text}" + (f"\n{reason}" if reason else "")
            action = None if reason else partial(self.take, weapon)
            chips.append(Chip(f"weapon:{weapon.id}", weapon.label, action, tip, weapon is self.weapon))
        card.chips(chips)

    def _add_details(self, card: Card) -> None:
        if template := self.template:
            for words, covered, tone in (("Wholly", template.wholly, "bad"), ("Partly", template.partly, "warning")):
                if covered:
                    card.note(f"{words} covered: " + ", ".join(map(self._name, covered)), theme.TONES[tone])
        if len(self.targets) > 1:
            card.note("Split between " + " and ".join(self.view.name(self.models[target]) for target in self.chosen))
        elif self.chosen and self._can_split():
            card.note("Shift-click another target to split the attacks.")

    def _name(self, number: int) -> str:
        model = self.models[number]
        return self.view.name(model) + (" (yours)" if model.side == self.decision.player else "")

    def _can_split(self) -> bool:
        key = (self.weapon.id, self.chosen[0])
        if key not in self._splits:
            others = [target for target in self.targets_of(key[0]) if target != key[1]]
            self._splits[key] = any(not self.decision.refusal(key[0], [key[1], other]) for other in others)
        return self._splits[key]
