"""`wargame odds`: stands the fighters on an empty table and asks the rules that a battle would ask."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from wargame.editions.base import OddsQuery, OddsReport
from wargame.editions.lab import COVERS, Conditions, face_off, open_ground
from wargame.editions.shadow_war.armies import Faction, Force, Member, Team, parts
from wargame.editions.shadow_war.basics import TURN, View, card, engage
from wargame.editions.shadow_war.cards import KNIFE, Arms, Card
from wargame.editions.shadow_war.damage import Fate, Lot
from wargame.editions.shadow_war.duel import Duellist
from wargame.editions.shadow_war.missions import Mission, Plot
from wargame.editions.shadow_war.modifiers import characteristic, scripts
from wargame.editions.shadow_war.outcomes import chances
from wargame.editions.shadow_war.rules import ShadowWar, ShadowWarSetup
from wargame.editions.shadow_war.shooter import Shooter, why_not_shoot
from wargame.editions.shadow_war.shots import Shot
from wargame.editions.shadow_war.words import At, Phase, Sort, Stat, Switch, Token
from wargame.engine.odds import chance_of_total
from wargame.engine.plan import Line
from wargame.engine.scene import Scene
from wargame.engine.state import Model
from wargame.errors import DataError
from wargame.names import find
from wargame.table.geometry import within

Standing = tuple[int, Fate, int]
"""The targets removed, how the next one stands, and the bouts that it has fought."""
MOST_IN_COMBAT = 12
"""Each further attacker rolls a further die, and the handfuls soon become too many to count."""


class Weapon(NamedTuple):
    carried: str
    label: str
    hold: tuple[Arms, ...]
    melee: bool


class Use(NamedTuple):
    label: str
    hold: tuple[Arms, ...]
    melee: bool
    twin: bool = False
    """A second pistol fires too."""


class Attack(NamedTuple):
    lines: tuple[Line, ...]
    ends: Callable[[Standing], dict[Standing, float]]
    reach: int
    """The most targets that one attacker can get to."""


def alone(faction: Faction, member: Member) -> Force:
    return Force.model_construct(faction=faction, team=Team(name=faction.name, faction=faction.name, models=(member,)))


def force_of(faction: Faction, name: str, weapon: str | None = None) -> Force:
    """A weapon takes the place of its own."""
    try:
        kind = faction.kind(name)
    except ValueError as error:
        raise DataError(str(error)) from None
    if not Card(faction, Member(model=kind.name), "").fights:
        raise DataError(f"{kind.name} is no fighter: it neither attacks nor is attacked. Name its gunner.")
    if weapon is None:
        return alone(faction, Member(model=kind.name))
    weapons = [
        item
        for item in kind.wargear
        if any(faction.wargear[each].profiles for each in faction.wargear[parts(item)[0]].contains or parts(item)[:1])
    ]
    given = (weapon,) * (parts(weapon)[0] in faction.wargear)
    return alone(faction, Member(model=kind.name, wargear=given, without=tuple(weapons)))


def _weapons(faction: Faction) -> Iterator[tuple[str, Weapon]]:
    """Under each name that it goes by. The weapon's own name comes first for its ordinary ammunition."""
    armoury, kind = faction.wargear, faction.fighters[0]
    rounds = [
        each for offers in faction.lists.values() for each in offers if armoury[each.item].sort is Sort.AMMUNITION
    ]
    for carried in (*armoury, *(f"{item} + {offer.item}" for offer in rounds for item in offer.fits)):
        bearer = Card(faction, Member(model=kind.name, wargear=(carried,), without=kind.wargear), "")
        wargear = armoury[parts(carried)[0]]
        if wargear.contains and bearer.blades:
            yield wargear.name, Weapon(carried, wargear.name, tuple(bearer.blades), True)
        for arms in (*bearer.guns, *bearer.blades) if wargear.profiles else ():
            for name in (wargear.name, arms.label, wargear.name.partition(" with ")[0]):
                yield name, Weapon(carried, arms.label, (arms,), arms in bearer.blades)
    yield KNIFE.label, Weapon(KNIFE.item, KNIFE.label, (KNIFE,), True)


def _weapon(faction: Faction, wanted: str, distance: float | None) -> Weapon:
    """A pistol is used in hand-to-hand if no range is given, or the bases touch."""

    def unsuited(named: tuple[str, Weapon]) -> tuple[bool, int]:
        beyond = named[1].hold[0].profile.beyond
        return named[1].melee == bool(distance), 0 if not beyond else 1 if within(distance or 0, beyond) else -1

    return find(wanted, sorted(_weapons(faction), key=unsuited), f"{faction.name} weapon")


def stand(sides: tuple[Force, Force], query: Conditions, melee: bool) -> View:
    setup = ShadowWarSetup.model_construct(
        battlefield=open_ground(),
        mission=Mission.model_construct(name="Odds", plot=Plot.FIGHT),
        switches=dict.fromkeys(Switch, "on"),
        sides=sides,
    )
    rules = ShadowWar(setup)
    scene = Scene(rules, rules.muster_state())
    scene.state.round, scene.state.phase, scene.state.notes[TURN] = (
        1,
        (Phase.MELEE if melee else Phase.SHOOTING).value,
        (0,),
    )
    attacker, target = scene.state.models
    face_off(attacker, target, query.range)
    attacker.tokens |= {Token.MOVED: 1} if query.moved or query.charged else {}
    if query.charged:
        attacker.tokens |= {Token.CHARGED: 1} | ({} if query.cover == "none" else {Token.OVER_OBSTACLE: 1})
        target.tokens |= {Token.WAS_CHARGED: 1, Token.CAUGHT_ALONE: attacker.id}
    return scene


def _show(model: Model, fate: Fate, bouts: int) -> None:
    model.wounds = fate.wounds
    model.tokens |= {Token.FLESH: fate.flesh, Token.SICK: fate.sick, Token.BOUTS: bouts}


def _random_attacks(scene: View, model: Model) -> dict[int, float]:
    printed = card(scene, model).profile[Stat.A]
    totals = range(printed.dice, 6 * printed.dice + 1)
    return {n: chance_of_total(printed.dice, n) - chance_of_total(printed.dice, n + 1) for n in totals}


def _left_out(scene: View, duellist: Duellist) -> tuple[Line, ...]:
    """The odds are those of the bout itself. Against one opponent, singling it out is no event."""
    held = [each for s in (duellist.s, duellist.rival.s) for each in scripts(scene, At.MELEE_START, s)]
    names = tuple(dict.fromkeys(rule.name for rule, script in held if script.name != "single-out"))
    return (Line("Before the bout", "not counted", names),) * bool(names)


def _bout(scene: View, query: Conditions, weapon: Use) -> Attack:
    if query.range:
        raise DataError(f'{weapon.label} is for hand-to-hand, in base contact, and not {query.range:g}" away.')
    if query.attackers > MOST_IN_COMBAT:
        raise DataError(f"{query.attackers} attackers are too many for one combat. The most is {MOST_IN_COMBAT}.")
    attacker, target = scene.state.models
    engage(attacker, target)

    def attack(standing: Standing) -> dict[Standing, float]:
        gone, fate, bouts = standing
        _show(target, fate, bouts)
        found: dict[Standing, float] = defaultdict(float)
        for first, own in _random_attacks(scene, attacker).items():
            for second, theirs in _random_attacks(scene, target).items():
                attacker.tokens[Token.ROLLED_A], target.tokens[Token.ROLLED_A] = first, second
                for end, chance in Duellist(scene, attacker, target, weapon.hold).fates().items():
                    end = end._replace(lot=Lot.OUT) if end.lot else end
                    found[gone, end._replace(wounded=False, ducked=None), bouts + 1] += chance * own * theirs
        return found

    duellist = Duellist(scene, attacker, target, weapon.hold)
    return Attack((*duellist.lines(), *_left_out(scene, duellist)), attack, 1)


def _shot(scene: View, query: Conditions, use: Use, onward: Callable[[int, Fate], tuple[int, Fate]]) -> Attack:
    (attacker, target), arms = scene.state.models, use.hold[0]
    if query.range is None:
        raise DataError(f"{arms.label} is a ranged weapon: give --range.")
    if not query.range:
        raise DataError(f"{arms.label} cannot fire in base contact: give a --range above 0.")
    shooter = Shooter(scene, attacker, cover=COVERS.index(query.cover))
    mode = next((mode for mode in shooter.modes.values() if (mode.arms.id, mode.twin) == (arms.id, use.twin)), None)
    if mode is None:
        raise DataError(f"{arms.label} cannot be thrown, only fixed to a structure.")
    if reason := why_not_shoot(scene, attacker) or shooter.why_not_mode(mode) or shooter.refusal(mode.id, [target.id]):
        raise DataError(f"{arms.label} cannot fire. {reason}")
    cast, nerve = 1.0, characteristic(scene, attacker, Stat.LD)
    lines = Shot(shooter, mode, target).lines()
    if arms.sort is Sort.POWER:
        cast, lines = 1 - chance_of_total(2, nerve + 1), (Line("Focus", f"max {nerve}", ("Leadership test",)), *lines)

    def attack(standing: Standing) -> dict[Standing, float]:
        gone, fate, _ = standing
        _show(target, fate, 0)
        found: dict[Standing, float] = defaultdict(float, {standing: 1 - cast})
        for (count, end, _), chance in Shot(shooter, mode, target).outcomes(fate, onward, gone).items():
            found[count, end._replace(wounded=False), 0] += chance * cast
        return found

    return Attack(lines, attack, max(Shot(shooter, mode, target).counts))


def odds(query: OddsQuery) -> OddsReport:
    carried, label, hold, melee = _weapon(query.attackers_faction, query.weapon, query.range)
    sides = force_of(query.attackers_faction, query.attacker, carried), force_of(query.targets_faction, query.target)
    return outcome(sides, Use(label, hold, melee), Conditions.of(query))


def outcome(sides: tuple[Force, Force], weapon: Use, query: Conditions) -> OddsReport:
    """Attackers go one after another, each at the first target that is still on the table."""
    scene = stand(sides, query, weapon.melee)
    attacker, target = scene.state.models
    fresh = Fate.of(target)

    def onward(gone: int, fate: Fate) -> tuple[int, Fate]:
        return (gone + 1, fresh) if fate.lot is Lot.OUT and gone + 1 < query.targets else (gone, fate)

    lines, ends, reach = _bout(scene, query, weapon) if weapon.melee else _shot(scene, query, weapon, onward)
    ends, standings = cache(ends), {(0, fresh, 0): 1.0}
    for _ in range(query.attackers):
        before, standings = standings, defaultdict(float)
        for (gone, fate, bouts), chance in before.items():
            count, fate = onward(gone, fate)
            # Targets beyond an attacker's reach make no difference, so one sum serves for any number of them.
            spare = max(0, query.targets - reach - count)
            standing = (count + spare, fate, bouts * (count == gone))
            for (count, end, fought), further in ({standing: 1.0} if fate.lot is Lot.OUT else ends(standing)).items():
                standings[count - spare, end, fought] += chance * further
    removed, first = [0.0] * (query.targets + 1), defaultdict[Fate, float](float)
    for (gone, fate, _), chance in standings.items():
        removed[gone + (fate.lot is Lot.OUT)] += chance
        first[fate._replace(lot=Lot.OUT) if gone else fate] += chance
    title = f"{scene.name(attacker)} with {weapon.label} against {scene.name(target)}"
    return OddsReport(title, lines, removed, chances(fresh, first, apart=True))
