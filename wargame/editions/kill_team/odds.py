"""`wargame odds`: stands the models on an empty table and asks the rules that a battle would ask."""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from wargame.editions.base import OddsQuery, OddsReport
from wargame.editions.kill_team.armies import Faction, Force, Member, Team
from wargame.editions.kill_team.attack_plan import AttackPlan
from wargame.editions.kill_team.basics import Table
from wargame.editions.kill_team.cards import CLOSE_COMBAT_WEAPON, Arms, Card
from wargame.editions.kill_team.fighter import Fighter
from wargame.editions.kill_team.missions import Mission
from wargame.editions.kill_team.rules import KillTeam, KillTeamSetup
from wargame.editions.kill_team.shooter import Shooter
from wargame.editions.kill_team.volleys import Health, Volley, after_volleys, chances
from wargame.editions.kill_team.words import ENGAGED, Phase, Token, WeaponType, charged_token
from wargame.editions.lab import Conditions, face_off, open_ground
from wargame.engine.plan import Line
from wargame.engine.scene import Scene
from wargame.errors import DataError
from wargame.names import find
from wargame.table.geometry import within


class Use(NamedTuple):
    """The ids of one melee weapon, or of guns that are fired together."""

    weapons: tuple[str, ...]
    melee: bool = False
    both_profiles: bool = False


def alone(faction: Faction, member: Member) -> Force:
    return Force.model_construct(faction=faction, team=Team(name=faction.name, faction=faction.name, models=(member,)))


def force_of(faction: Faction, model: str, wargear: tuple[str, ...] | None = None) -> Force:
    try:
        return alone(faction, Member(model=faction.kind(model)[1].name, wargear=wargear))
    except ValueError as error:
        raise DataError(str(error)) from None


def _weapons(faction: Faction) -> list[tuple[str, Arms]]:
    """By name. A weapon with several profiles goes by its first, and by `weapon (profile)` for each."""
    names = [(CLOSE_COMBAT_WEAPON.label, CLOSE_COMBAT_WEAPON)]
    for item, wargear in faction.wargear.items():
        bearer = Card(faction, Member(model=next(iter(faction.kinds)), wargear=(item,)), "")
        for arms in bearer.guns + bearer.blades[:-1]:
            names += [(wargear.name, arms), (arms.label, arms)]
            if arms.melee:
                names.append((f"{wargear.name} (melee)", arms))
    return names


def stand(sides: tuple[Force, Force], query: Conditions, melee: bool) -> Table:
    setup = KillTeamSetup.model_construct(
        battlefield=open_ground(),
        mission=Mission.model_construct(name="Odds", rules=()),
        sides=sides,
    )
    rules = KillTeam(setup)
    scene = Scene(rules, rules.muster_state())
    scene.state.round, scene.state.phase = 1, (Phase.FIGHT if melee else Phase.SHOOTING).value
    attacker, target = scene.state.models
    face_off(attacker, target, query.range)
    if query.moved or query.charged:
        attacker.tokens[Token.MOVED] = 1
    if query.charged:
        attacker.tokens |= {Token.TRIED_CHARGE: 1, Token.CHARGED: 1, charged_token(target.id): 1}
    return scene


def _blows(scene: Table, query: Conditions, weapon: str) -> tuple[str, list[Volley], tuple[Line, ...]]:
    attacker, target = scene.state.models
    fighter = Fighter(scene, attacker)
    if not within(query.range or 0, ENGAGED):
        raise DataError(f'A melee weapon reaches 1", not {query.range:g}".')
    if not fighter.attacks:
        raise DataError(f"{scene.name(attacker)} has no Attacks.")
    blows = fighter.blows({weapon: fighter.attacks})
    volleys: list[Volley] = [(fighter.situation(arms, target), count) for arms, count in blows.items()]
    return fighter.blades[weapon].label, volleys, fighter.forecast(weapon, target.id).lines


def _shots(scene: Table, query: Conditions, use: Use) -> tuple[str, list[Volley], tuple[Line, ...]]:
    """Of several guns, those that can fire do."""
    attacker, target = scene.state.models
    fired: list[Arms] = []
    volleys, lines, reasons = list[Volley](), list[Line](), []
    for weapon in use.weapons:
        shooter = Shooter(scene, attacker, fired=fired, both_profiles=use.both_profiles)
        arms = shooter.guns[weapon]
        if query.range is None:
            raise DataError(f"{arms.label} is a ranged weapon: give --range.")
        if reason := shooter.why_not() or shooter.why_not_weapon(arms) or shooter.refusal(weapon, [target.id]):
            reasons.append(f"{arms.label} cannot fire. {reason}")
            continue
        if arms.type is WeaponType.GRENADE and query.attackers > 1:
            raise DataError("Only one model in a team can use a Grenade each phase.")
        situation = replace(
            shooter.situation(arms, target),
            obscured_by=None if query.cover == "none" else "cover",
            cover="cover" if query.cover == "heavy" else None,
        )
        plan = AttackPlan(scene, situation)
        lines += [*[Line(arms.label, "", ())] * (len(use.weapons) > 1), plan.shots(())[1], *plan.lines]
        volleys.append((situation, None))
        fired.append(arms)
    if not fired or (use.both_profiles and reasons):
        raise DataError(reasons[0])
    return " and ".join(arms.label for arms in fired), volleys, tuple(lines)


def odds(query: OddsQuery) -> OddsReport:
    faction: Faction = query.attackers_faction
    arms = find(query.weapon, _weapons(faction), f"{faction.name} weapon")
    attacker = force_of(faction, query.attacker, () if arms is CLOSE_COMBAT_WEAPON else (arms.item,))
    sides = attacker, force_of(query.targets_faction, query.target)
    return outcome(sides, Use((arms.id,), arms.melee), Conditions.of(query))


def outcome(sides: tuple[Force, Force], use: Use, query: Conditions) -> OddsReport:
    """Attackers go one after another, each at the first target that still stands."""
    scene = stand(sides, query, use.melee)
    attacker, target = scene.state.models
    label, volleys, lines = _blows(scene, query, use.weapons[0]) if use.melee else _shots(scene, query, use)
    fresh: Health = (target.wounds, 0)
    fates: dict[Health, dict[Health, float]] = {}
    standings = {(0, fresh): 1.0}
    for _ in range(query.attackers):
        before, standings = standings, defaultdict(float)
        for (removed, health), chance in before.items():
            if removed == query.targets:
                standings[removed, health] += chance
                continue
            if health not in fates:
                fates[health] = after_volleys(scene, volleys, health)
            for end, further in fates[health].items():
                standings[(removed, end) if end[0] else (removed + 1, fresh)] += chance * further
    spread = [0.0] * (query.targets + 1)
    first: dict[Health, float] = defaultdict(float)
    for (removed, health), chance in standings.items():
        spread[removed] += chance
        first[(0, 0) if removed else health] += chance
    title = f"{scene.name(attacker)} with {label} against {scene.name(target)}"
    return OddsReport(title, lines, spread, chances(first, fresh))
