"""Who may fight, with what, and whom."""

from dataclasses import dataclass
from functools import cached_property

from wargame.editions.kill_team.basics import Situation, Table, card, charged, condition, is_engaged, is_shaken, models
from wargame.editions.kill_team.cards import CLOSE_COMBAT_WEAPON, Arms
from wargame.editions.kill_team.modifiers import Tally, characteristic, modifiers
from wargame.editions.kill_team.volleys import forecast
from wargame.editions.kill_team.words import ENGAGED, Stat, Token
from wargame.engine.attacks import Forecast, WeaponChoice
from wargame.engine.plan import Line
from wargame.engine.state import Model
from wargame.table.geometry import gap, within

MIXED = "mixed"


def why_not_pick_to_fight(scene: Table, model: Model) -> str | None:
    if Token.ACTED in model.tokens:
        return "It has fought this phase."
    return why_not_fight(scene, model)


def why_not_fight(scene: Table, model: Model) -> str | None:
    if is_shaken(model):
        return "A shaken model cannot fight."
    if Token.CHARGED in model.tokens or Token.WAS_CHARGED in model.tokens or is_engaged(scene, model):
        barred = modifiers(scene, Stat.FIGHT, Situation(model)).forbidden_by
        return barred and f"{barred}: it cannot fight."
    return 'It did not charge, was not charged, and is not within 1" of an enemy.'


@condition
def can_fight(scene: Table, s: Situation, _: str) -> bool:
    return not why_not_pick_to_fight(scene, s.model)


@condition
def can_fight_again(scene: Table, s: Situation, _: str) -> bool:
    return not why_not_fight(scene, s.model)


@condition
def may_be_struck_first(scene: Table, s: Situation, _: str) -> bool:
    """An enemy beside it has yet to fight, and need not wait for it."""
    return any(
        not why_not_pick_to_fight(scene, enemy)
        and (Token.CHARGED in enemy.tokens or Token.CHARGED not in s.model.tokens)
        for enemy in scene.enemies_near(s.model, ENGAGED)
    )


@dataclass
class Fighter:
    """A model about to strike. Make a new one after anything has happened."""

    scene: Table
    model: Model
    one_attack: bool = False
    only_at: int | None = None

    @cached_property
    def blades(self) -> dict[str, Arms]:
        return {arms.id: arms for arms in card(self.scene, self.model).blades}

    @cached_property
    def attacks(self) -> int:
        return 1 if self.one_attack else characteristic(self.scene, self.model, Stat.A)

    @cached_property
    def targets(self) -> list[Model]:
        return [enemy for enemy in self.scene.enemies_near(self.model, ENGAGED) if not self.why_not_target(enemy)]

    def why_not_target(self, target: Model) -> str | None:
        model = self.model
        if not within(gap(model.body, target.body), ENGAGED):
            return 'A target must be within 1".'
        if self.only_at not in (None, target.id):
            return "It attacks the closest enemy."
        linked = charged(model, target) or charged(target, model)
        if Token.CHARGED in model.tokens and not linked:
            return "A model that charged can only attack those it charged, or that charged it."
        seen = self.scene.sight(model.body, target.body)
        return None if seen.visible else f"Out of sight, behind {self.scene.in_the_way(seen)}."

    def refusal(self, weapon: str, target_ids: list[int]) -> str | None:
        if len(target_ids) > sum(self.blows({next(iter(self.blades)): self.attacks}).values()):
            return "It has too few attacks to split."
        return next(filter(None, map(self.why_not_target, models(self.scene, target_ids))), None)

    def blows(self, shares: dict[str, int]) -> dict[Arms, int]:
        """The attacks with each weapon: those given to it, and those that it adds whatever else is used."""
        blows, spare = {}, 0
        for key in dict.fromkeys((*shares, *self.blades)):
            arms = self.blades[key]
            situation = Situation(self.model, arms=arms)
            given = shares.get(key, 0) + spare
            # Attacks that a weapon cannot take go to the next one.
            taken = min(given, int(modifiers(self.scene, Stat.ATTACKS_WITH, situation).applied_to(given)))
            spare = given - taken
            blows[arms] = taken + (0 if self.one_attack else modifiers(self.scene, Stat.BONUS_ATTACKS, situation).added)
        if spare:
            blows[CLOSE_COMBAT_WEAPON] += spare
        return {arms: count for arms, count in blows.items() if count}

    def situation(self, arms: Arms, target: Model) -> Situation:
        distance = gap(self.model.body, target.body)
        barrier = None if within(distance, 0) else self.scene.rules.terrain.separates(self.model.body, target.body)
        return Situation(self.model, target, arms, distance, barrier=barrier.name if barrier else None)

    def forecast(self, weapon: str, target: int) -> Forecast:
        blows = self.blows({next(iter(self.blades)) if weapon == MIXED else weapon: self.attacks})
        sources = (
            () if self.one_attack else Tally().add_all(modifiers(self.scene, Stat.A, Situation(self.model))).reasons
        )
        reasons = (*(f"{count} with {arms.label.lower()}" for arms, count in blows.items()), *sources)
        volleys = [(self.situation(arms, self.scene.state.models[target]), count) for arms, count in blows.items()]
        return forecast(self.scene, volleys, Line("Attacks", str(sum(blows.values())), reasons))

    def choices(self) -> tuple[WeaponChoice, ...]:
        choices = [WeaponChoice(arms.id, arms.label, arms.summary) for arms in self.blades.values()]
        if len(choices) > 1 and self.attacks > 1:
            text = "Divide the attacks among its weapons. The odds shown are for the first weapon alone."
            choices.append(WeaponChoice(MIXED, "Mix", text))
        return tuple(choices)
