"""The third edition in the odds lab."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from wargame.editions.base import OddsReport
from wargame.editions.lab import Conditions, Lab, Subject, Weapon, distinct
from wargame.editions.third.armies import Carried, Faction
from wargame.editions.third.basics import View, card
from wargame.editions.third.cards import Arms, Card, card_of
from wargame.editions.third.forecasts import Outlook
from wargame.editions.third.honours import gained
from wargame.editions.third.lists import Choice, Force, Member, Team
from wargame.editions.third.melee import weapons_against
from wargame.editions.third.odds import MOST, Strike, force_of, outcome, shot_of, stand, step_up
from wargame.editions.third.volleys import Shot, Volley, reach_of
from wargame.editions.third.words import Stat
from wargame.editions.workshop import tallied
from wargame.engine.state import Model
from wargame.errors import DataError
from wargame.names import plural


class _Use(NamedTuple):
    label: str | None
    """Of the weapon that those who have it use. Without one, each model uses what the battle would pick for it."""
    melee: bool


class _AtRange(Volley):
    """Every attacker has every target in sight, at the one range."""

    def __init__(self, scene: View, conditions: Conditions) -> None:
        self.scene, self.conditions = scene, conditions

    def options(self, model: Model, light: bool = False) -> list[Shot]:
        shots = (shot_of(self.scene, self.conditions, model, arms) for arms in card(self.scene, model).guns)
        return [shot for shot in shots if shot]


def _alone(faction: Faction, unit: str, members: tuple[Member, ...]) -> Force:
    team = Team(name="Team", faction="any", units=(Choice(unit=unit, models=members),))
    return Force.model_construct(faction=faction, team=team)


def _sized(force: Force, count: int) -> Force:
    """A squad of unlike models keeps its size."""
    (choice,) = force.team.units
    if len(choice.models) > 1:
        return force
    return _alone(force.faction, choice.unit, (choice.models[0].model_copy(update={"count": count}),))


def _cards(force: Force) -> list[tuple[Card, int]]:
    (choice,) = force.team.units
    entry = force.faction.entry(choice.unit)
    return [(card_of(force.faction, entry, each, gained(choice.honours)), each.count) for each in choice.models]


def _subject(name: str, force: Force, unit: str = "", spares: tuple[str, ...] = ()) -> Subject:
    cards = _cards(force)
    size, armoury = sum(count for _, count in cards), force.faction.wargear
    if len(cards) > 1:
        guns = tallied(name for of, count in cards for name in [*{a.number: a.name for a in of.guns}.values()] * count)
        return Subject(name, " · ".join(filter(None, (plural(size, "model"), guns))), force, size, mixed=True)
    kit = tallied(armoury[each.item].name for each in cards[0][0].carried)
    return Subject(name, " · ".join(filter(None, (unit * (unit != name), kit))), force, size, spares=spares)


def _spares(faction: Faction, model: str) -> tuple[str, ...]:
    found: list[str] = []
    lines = [(entry, line) for entry in faction.units for line in entry.models if line.model == model]
    for entry, line in lines:
        for option in (option for option in entry.options if not option.models or model in option.models):
            found += [text for key, offer in option.offers.items() for text in offer.gives or (key,)]
        found += [key for armoury in line.armoury for key in faction.armouries[armoury]]
    items = {text: faction.wargear.get(Carried.parse(text).item) for text in found}
    return tuple(text for text, item in items.items() if item and item.profiles)


def _is_extra(arms: Arms) -> bool:
    return Stat.EXTRA_ATTACK in arms.shelves.own


def _arms(of: Card, melee: bool) -> dict[str, Arms]:
    return {arms.label: arms for arms in ((*of.blades, *of.bombs) * of.fights if melee else of.guns)}


def _weapons(force: Force, carried: bool) -> Iterator[Weapon]:
    cards = _cards(force)
    guns = [arms for of, _ in cards for arms in of.guns]
    if len({arms.label for arms in guns}) > 1 or any(len(of.guns) > 1 for of, _ in cards):
        yield Weapon("All guns together", max(map(reach_of, guns)), force, _Use(None, False), carried)
    for melee in (False, True):
        every = [(arms, count) for of, count in cards for arms in _arms(of, melee).values()]
        if melee and every and (len(cards) > 1 or any(_is_extra(arms) for arms, _ in every)):
            yield Weapon("All attacks together", None, force, _Use(None, True), carried)
        for arms, _ in every:
            bearers = sum(count for other, count in every if other.label == arms.label)
            label = f"{bearers} × {arms.label}" if len(cards) > 1 else arms.label
            yield Weapon(label, None if melee else reach_of(arms), force, _Use(arms.label, melee), carried)


def _chosen(scene: View, conditions: Conditions, model: Model, use: _Use) -> list[Arms]:
    of = card(scene, model)
    if use.label:
        return [arms for label, arms in _arms(of, use.melee).items() if label == use.label]
    step_up(scene, conditions, model)
    if use.melee:
        return [weapons_against(scene, model, scene.team(1))[0], *filter(_is_extra, of.blades)]
    best = Outlook(_AtRange(scene, conditions)).loadouts(model)
    return [shot.arms for shot in best[0]] if best else []


class ThirdLab(Lab):
    covers = ("In the open", "5+ cover", "4+ cover")
    removed = "removed"
    most = MOST

    def issued(self, faction: Faction) -> list[Subject]:
        found = [
            _subject(kind.name, force_of(faction, kind.name), spares=_spares(faction, kind.name))
            for kind in faction.models
        ]
        for entry in faction.units:
            members = tuple(Member(model=line.model, count=line.least) for line in entry.models if line.least)
            if sum(member.count for member in members) > 1 and not any(
                line.instead and line.least for line in entry.models
            ):
                found.append(_subject(entry.name, _alone(faction, entry.name, members), members[0].model))
        return found

    def fielded(self, faction: Faction, team: Team) -> list[Subject]:
        found = []
        for choice in team.everything():
            unit = choice.name or faction.entry(choice.unit).name
            if len(choice.models) > 1:
                found.append(_subject(unit, _alone(faction, choice.unit, choice.models)))
            for member in choice.models:
                name = member.name or faction.kind(member.model).name
                found.append(_subject(name, _alone(faction, choice.unit, (member,)), unit))
        return list({(each.name, each.about, each.size): each for each in found}.values())

    def weapons(self, subject: Subject) -> list[Weapon]:
        found, faction = list(_weapons(subject.force, True)), subject.force.faction
        for text in subject.spares:
            spare = _weapons(force_of(faction, faction.models[0].name, weapon=text), False)
            found += [weapon for weapon in spare if weapon.key.label]
        return distinct(found)

    def odds(self, weapon: Weapon, target: Subject, conditions: Conditions) -> OddsReport:
        sides = _sized(weapon.force, conditions.attackers), _sized(target.force, conditions.targets)
        scene = stand(sides, conditions)
        attackers = scene.team(0)
        first = {card(scene, model): model for model in reversed(attackers)}
        strikes = [
            Strike(first[of], arms, count)
            for of, count in Counter(card(scene, model) for model in attackers).items()
            for arms in _chosen(scene, conditions, first[of], weapon.key)
        ]
        if not strikes:
            raise DataError(f"None of its guns can fire at this range{' after moving' * conditions.moved}.")
        return outcome(scene, conditions, strikes, weapon.label)


LAB = ThirdLab()
