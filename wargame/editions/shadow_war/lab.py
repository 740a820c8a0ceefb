"""Shadow War in the odds lab."""

from collections.abc import Iterator

from wargame.editions.base import OddsReport
from wargame.editions.lab import Conditions, Lab, Subject, Weapon, distinct
from wargame.editions.shadow_war.armies import Faction, Force, Kind, Member, Team, parts
from wargame.editions.shadow_war.basics import card
from wargame.editions.shadow_war.cards import Card, cards_of
from wargame.editions.shadow_war.odds import Use, alone, force_of, outcome, stand
from wargame.editions.shadow_war.shooter import Shooter
from wargame.editions.shadow_war.words import Role, Sort
from wargame.editions.workshop import tallied


def _subject(of: Card, spares: tuple[str, ...] = ()) -> Subject:
    kit = tallied(of.faction.wargear[item.id].name for item in of.kit)
    about = " · ".join(filter(None, (of.kind.name * (of.kind.name != of.name), kit)))
    return Subject(of.name, about, alone(of.faction, of.member), spares=spares)


def _spares(faction: Faction, kind: Kind) -> tuple[str, ...]:
    """A gunner's include those of a weapon platform."""
    served = [each for each in faction.fighters if each.role is Role.PLATFORM and kind.role is Role.SPECIALIST]
    found: list[str] = []
    for each in (kind, *served):
        lists = (*each.lists, *(name for names in each.one_of for name in names))
        offers = [offer for name in lists for offer in faction.lists[name] if not offer.only or each.name in offer.only]
        rounds = [offer for offer in offers if faction.wargear[offer.item].sort is Sort.AMMUNITION]
        found += [offer.item for offer in offers]
        found += [f"{gun} + {offer.item}" for offer in rounds for gun in offer.fits if gun in (*found, *kind.wargear)]
        found += [item for option in each.options for kit in option.take for item in kit]
    items = {carried: faction.wargear[parts(carried)[0]] for carried in found}
    return tuple(carried for carried, item in items.items() if item.profiles or item.contains)


def _weapons(force: Force, carried: bool) -> Iterator[Weapon]:
    scene = stand((force, force), Conditions(10), melee=False)
    model = scene.state.models[0]
    shooter, of = Shooter(scene, model), card(scene, model)
    for mode in (mode for mode in shooter.modes.values() if not mode.placed):
        label = mode.arms.label + " and second pistol" * mode.twin
        yield Weapon(label, shooter.bands(mode)[1], force, Use(label, (mode.arms,), False, mode.twin), carried)
    for hold in of.holds:
        label = tallied(arms.wargear.name for arms in hold)
        yield Weapon(label, None, force, Use(label, hold, True), carried)


class ShadowWarLab(Lab):
    covers = ("In the open", "Partial cover", "Cover")
    removed = "out of action"
    most = 20

    def issued(self, faction: Faction) -> list[Subject]:
        cards = cards_of(faction, [Member(model=kind.name) for kind in faction.fighters])
        return [_subject(of, _spares(faction, of.kind)) for of in cards if of.fights]

    def fielded(self, faction: Faction, team: Team) -> list[Subject]:
        cards = cards_of(faction, team.models)
        mounted = tuple(item.id for of in cards if not of.fights for item in of.kit if of.guns)
        return [_subject(of, mounted * (of.role is Role.SPECIALIST)) for of in cards if of.fights]

    def weapons(self, subject: Subject) -> list[Weapon]:
        faction, model = subject.force.faction, subject.force.team.models[0].model
        spares = [each for item in subject.spares for each in _weapons(force_of(faction, model, item), False)]
        return distinct([*_weapons(subject.force, True), *spares])

    def odds(self, weapon: Weapon, target: Subject, conditions: Conditions) -> OddsReport:
        return outcome((weapon.force, target.force), weapon.key, conditions)


LAB = ShadowWarLab()
