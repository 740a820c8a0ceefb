"""Kill Team in the odds lab."""

from collections.abc import Iterator

from wargame.editions.base import OddsReport
from wargame.editions.kill_team.armies import Faction, Force, Team
from wargame.editions.kill_team.cards import Arms, Card, cards_of
from wargame.editions.kill_team.odds import Use, alone, force_of, outcome, stand
from wargame.editions.kill_team.shooter import Shooter
from wargame.editions.kill_team.words import WeaponType
from wargame.editions.lab import Conditions, Lab, Subject, Weapon, distinct
from wargame.editions.workshop import tallied


def _subject(of: Card, spares: tuple[str, ...] = ()) -> Subject:
    kit = tallied(of.faction.wargear[item].name for item in of.wargear)
    about = (of.kind.name * (of.kind.name != of.name), of.member.specialism or "", kit)
    return Subject(of.name, " · ".join(filter(None, about)), alone(of.faction, of.member), spares=spares)


def _firsts(guns: list[Arms]) -> list[Arms]:
    """The first profile of each gun."""
    return list({(arms.slot, arms.barrel): arms for arms in reversed(guns)}.values())[::-1]


def _weapons(force: Force, carried: bool) -> Iterator[Weapon]:
    scene = stand((force, force), Conditions(10), melee=False)
    shooter, of = Shooter(scene, scene.state.models[0]), cards_of(force)[0]
    guns = list(shooter.guns.values())

    def fired(label: str, some: list[Arms], both: bool = False) -> Weapon:
        use = Use(tuple(arms.id for arms in some), both_profiles=both)
        return Weapon(label, (min if both else max)(map(shooter.range, some)), force, use, carried)

    yield from (fired(arms.label, [arms]) for arms in guns if "#" not in arms.id)
    firsts = [arms for arms in _firsts(guns) if arms.type is not WeaponType.GRENADE]
    for second in (arms for arms in firsts if arms.barrel):
        barrels = [arms for arms in firsts if arms.slot == second.slot]
        yield fired(f"{of.faction.wargear[second.item].name} (both)", barrels, both=True)
    for label, pistols in (("All guns together", False), ("All pistols together", True)):
        some = [arms for arms in firsts if not arms.barrel and (arms.type is WeaponType.PISTOL) == pistols]
        if len(some) > 1:
            yield fired(label, some)
    yield from (Weapon(arms.label, None, force, Use((arms.id,), melee=True), carried) for arms in of.blades)


class KillTeamLab(Lab):
    covers = ("In the open", "Obscured", "Beside cover")
    removed = "out of action"
    most = 20

    def issued(self, faction: Faction) -> list[Subject]:
        found = []
        for name, (_, kind) in faction.kinds.items():
            offered = dict.fromkeys(item for swap in kind.options for items in swap.take for item in items)
            spares = tuple(item for item in offered if faction.wargear[item].profiles)
            found.append(_subject(cards_of(force_of(faction, name))[0], spares))
        return found

    def fielded(self, faction: Faction, team: Team) -> list[Subject]:
        return [_subject(of) for of in cards_of(Force.model_construct(faction=faction, team=team))]

    def weapons(self, subject: Subject) -> list[Weapon]:
        faction, model = subject.force.faction, subject.force.team.models[0].model
        spares = [each for item in subject.spares for each in _weapons(force_of(faction, model, (item,)), False)]
        return distinct([*_weapons(subject.force, True), *spares])

    def odds(self, weapon: Weapon, target: Subject, conditions: Conditions) -> OddsReport:
        return outcome((weapon.force, target.force), weapon.key, conditions)


LAB = KillTeamLab()
