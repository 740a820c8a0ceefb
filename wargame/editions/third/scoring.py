"""Victory points, and the other counts that missions are won by."""

from collections import Counter

import shapely
from shapely.geometry.base import BaseGeometry

from wargame.editions.third.basics import (
    View,
    card,
    garrison,
    is_alive,
    is_armoured,
    is_character,
    present,
    strength,
    units,
)
from wargame.editions.third.cards import Unit
from wargame.editions.third.grounds import map_of
from wargame.editions.third.missions import Aim, Special
from wargame.editions.third.modifiers import everyone
from wargame.editions.third.volleys import reach_of
from wargame.editions.third.words import Stat, Token, Work
from wargame.engine.state import Model, Status
from wargame.table.geometry import gap, gap_to, within


def army(scene: View, side: int) -> list[Unit]:
    """The units that it chose and that take part."""
    chosen = [unit for unit in scene.rules.units if unit.side == side and not unit.sentry]
    return [unit for unit in chosen if Token.ABSENT not in scene.state.models[unit.models[0]].tokens]


def is_damaged(scene: View, model: Model) -> bool:
    of = card(scene, model)
    weapons = [arms for arms in (*of.guns, *of.blades) if Stat.ONE_SHOT not in arms.shelves.own]
    return Token.IMMOBILE in model.tokens or any(arms.lost in model.tokens for arms in weapons)


def _is_lost(model: Model) -> bool:
    return Token.FLEEING in model.tokens or not (is_alive(model) or Token.ESCAPED in model.tokens)


def yielded(scene: View, unit: Unit) -> int:
    """The victory points that the unit gives the enemy."""
    models = [scene.state.models[each] for each in unit.models]
    lost = sum(map(_is_lost, models))
    if lost == len(models):
        return unit.points
    if is_armoured(scene, unit):
        halves = [2 if _is_lost(model) else int(is_damaged(scene, model)) for model in models]
        return sum(card(scene, model).points * half for model, half in zip(models, halves, strict=True)) // 2
    hurt = len(models) == 1 and 2 * models[0].wounds <= card(scene, models[0]).wounds
    return unit.points // 2 if 2 * lost >= len(models) or hurt else 0


def holding(scene: View, unit: Unit) -> list[Model]:
    """Its models, if it can hold ground: mobile vehicles, or troops with more than half their number."""
    models = present(scene, unit)
    if is_armoured(scene, unit):
        return [model for model in models if Token.IMMOBILE not in model.tokens]
    left, start = strength(scene, unit)
    return models if 2 * left > start and not everyone(scene, Stat.HOLDS_NO_GROUND, unit) else []


def claimants(scene: View) -> list[list[Unit]]:
    """For each quarter, those that hold it uncontested. A unit is in the quarter that has the most of its models."""
    chart, found = map_of(scene), [list[Unit]() for _ in range(4)]
    for unit in (each for side in (0, 1) for each in units(scene, side) if not is_character(scene, each)):
        for corner, _ in Counter(chart.quarter_at(model.body.point) for model in holding(scene, unit)).most_common(1):
            found[corner].append(unit)
    return [each if len({unit.side for unit in each}) == 1 else [] for each in found]


def quarters(scene: View) -> list[int | None]:
    """Who holds each."""
    return [each[0].side if each else None for each in claimants(scene)]


def objective_holder(scene: View) -> Unit | None:
    """The closest unit that can control it, measured to its middle, unless an enemy is as close."""
    middle, distances = map_of(scene).objective.centroid, dict[Unit, float]()
    for unit in (*units(scene, 0), *units(scene, 1)):
        left, start = strength(scene, unit)
        able = holding(scene, unit) if is_armoured(scene, unit) else present(scene, unit) if 2 * left >= start else []
        able = [] if everyone(scene, Stat.HOLDS_NO_GROUND, unit) else able
        if able:
            distances[unit] = min(gap_to(model.body, (middle.x, middle.y, model.body.z)) for model in able)
    closest = [unit for unit, distance in distances.items() if distance == min(distances.values())]
    return closest[0] if len({unit.side for unit in closest}) == 1 else None


def closest_to_objective(scene: View) -> int | None:
    holder = objective_holder(scene)
    return holder.side if holder else None


def _inside(region: BaseGeometry, models: list[Model]) -> list[bool]:
    return [bool(shapely.intersects_xy(region, model.body.x, model.body.y)) for model in models]


def _pieces(scene: View, side: int) -> list[tuple[Unit, list[Model]]]:
    """Each unit of troops that is not falling back, and each vehicle by itself."""
    found = []
    for unit in units(scene, side):
        models = present(scene, unit)
        if is_armoured(scene, unit):
            found += [(unit, [model]) for model in models]
        elif not _is_lost(models[0]):
            found.append((unit, models))
    return found


def in_enemy_zone(scene: View, side: int) -> Counter[Unit]:
    """The victory points that each unit scores."""
    zone, mission, points = map_of(scene).zone(1 - side), scene.rules.mission, Counter[Unit]()
    for unit, models in _pieces(scene, side):
        if 2 * sum(_inside(zone, models)) >= len(models):
            whole = not is_damaged(scene, models[0]) if is_armoured(scene, unit) else bool(holding(scene, unit))
            points[unit] += mission.points(not whole)
    return points


def broken_through(scene: View) -> list[Unit]:
    """A squadron is listed once for each vehicle. A unit that straddles two areas is in the further."""
    far = map_of(scene).third(1 - scene.rules.attacker)
    return [unit for unit, models in _pieces(scene, scene.rules.attacker) if any(_inside(far, models))]


def _through_the_lines(scene: View, side: int) -> int:
    chart, attacker = map_of(scene), scene.rules.attacker
    if side == attacker:
        return scene.rules.mission.points(0) * len(broken_through(scene))
    pieces = [models for _, models in _pieces(scene, attacker)]
    return scene.rules.mission.points(1) * sum(all(_inside(chart.third(attacker), each)) for each in pieces)


def _bunker_points(scene: View, side: int) -> int:
    stock = [scene.state.models[each] for each in scene.rules.works.get(Work.BUNKER, ())]
    built, mission = [bunker for bunker in stock if bunker.status is not Status.WAITING], scene.rules.mission
    held = sum({each.side for each in garrison(scene, bunker)} == {side} for bunker in filter(is_alive, built))
    ruined = sum(not is_alive(bunker) for bunker in built)
    if side != scene.rules.attacker:
        return mission.points(0) * held
    return mission.points(0) * (ruined + held if mission.aim is Aim.TAKE_BUNKERS else ruined)


def escaped(scene: View, side: int) -> list[Unit]:
    """The units of which any model has got away."""
    return [
        unit for unit in army(scene, side) if any(Token.ESCAPED in scene.state.models[n].tokens for n in unit.models)
    ]


def bonus(scene: View, side: int) -> int:
    match scene.rules.mission.aim:
        case Aim.ENEMY_ZONE:
            return in_enemy_zone(scene, side).total()
        case Aim.TAKE_BUNKERS | Aim.DESTROY_BUNKERS:
            return _bunker_points(scene, side)
        case Aim.CONVOY:
            return sum(unit.points for unit in escaped(scene, side))
        case Aim.SECOND_LINE:
            return _through_the_lines(scene, side)
    return 0


def for_losses(scene: View, side: int) -> int:
    counted = Special.VICTORY_POINTS in scene.rules.mission.rules
    return sum(yielded(scene, unit) for unit in army(scene, 1 - side)) if counted else 0


def victory_points(scene: View, side: int) -> int:
    return for_losses(scene, side) + bonus(scene, side)


def _threatens(scene: View, model: Model, enemies: list[Model]) -> bool:
    """Troops that have no gun reach those whom they touch."""
    of = card(scene, model)
    reaches = [reach_of(arms) for arms in of.guns if arms.lost not in model.tokens]
    if of.armour and not reaches:
        return False
    return any(within(gap(model.body, enemy.body), max(reaches, default=0.0)) for enemy in enemies)


def still_delaying(scene: View) -> list[Unit]:
    """The defender's units over half strength, and its armed vehicles, that have an enemy in range."""
    attacker, found = scene.rules.attacker, []
    enemies = [model for unit in units(scene, attacker) for model in present(scene, unit)]
    for unit in units(scene, 1 - attacker):
        able = present(scene, unit) if is_armoured(scene, unit) else holding(scene, unit)
        if any(_threatens(scene, model, enemies) for model in able):
            found.append(unit)
    return found
