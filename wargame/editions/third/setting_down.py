"""Setting one unit on the table: at deployment, or as it arrives."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from random import Random

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from wargame.editions.third.basics import Game, View, card, hulks, mark, members, passengers, unit_of, unmark
from wargame.editions.third.cards import Unit
from wargame.editions.third.grounds import HOME, map_of
from wargame.editions.third.holds import Hold, enter, entrances, has_room
from wargame.editions.third.marches import go, march_of
from wargame.editions.third.missions import Shape
from wargame.editions.third.volleys import reach_of
from wargame.editions.third.words import NEUTRAL, Sort, Stat, Token, Type
from wargame.editions.third.works import lees
from wargame.engine.decisions import Option
from wargame.engine.hooks import Flow
from wargame.engine.march import March, Places
from wargame.engine.squads import Marched, SquadMove, placed
from wargame.engine.state import Model, Status
from wargame.table.cover import shelter_at
from wargame.table.geometry import XY, Body, bearing, flat, gap_to, within

DEPLOY, ARRIVE = "deploy", "arrive"
"""The kinds of decision."""
ON_ITS_OWN = "auto deploy"
AUTO = Option("auto", "Set up the rest for me", "Puts everything that you have left in sensible places.")
_ABOARD = "aboard"
_ON_THE_SPOT, _BY_THE_DOOR = 0.3, 2.0
_LOOSE, _CLOSE = 0.7, 0.05
"""Gaps between bases."""


@dataclass(frozen=True)
class Site:
    """Where a unit is to go."""

    regions: Sequence[BaseGeometry]
    """The first that has room counts."""
    prompt: str = "Set it down in the shaded area."
    kind: str = DEPLOY
    at: XY | None = None
    """One model goes on this spot."""
    near: XY | None = None
    """Where it would best be. Otherwise that is toward the middle of the table."""
    facing: float | None = None
    packed: bool = False
    """It goes as far forward as it can, in close order."""
    may_enter: bool = True
    carrier: "Site | None" = None
    """For its transport, if that differs."""


def waiting(scene: View, side: int) -> list[Unit]:
    """The units that have yet to arrive. A transport comes with the unit that it carries."""
    rules, models = scene.rules, scene.state.models

    def carried(unit: Unit) -> bool:
        return unit.carries is not None and any(
            models[n].status is Status.WAITING for n in rules.units[unit.carries].models
        )

    own = [unit for unit in rules.units if unit.side == side and not unit.sentry and not carried(unit)]
    return [unit for unit in own if any(model.status is Status.WAITING for model in members(scene, unit))]


def transport_of(scene: View, unit: Unit) -> Model | None:
    """Its own, or that of a character who is with it, if that has yet to arrive."""
    rules = scene.rules
    owners = dict.fromkeys((unit, *(rules.units[rules.homes[model.id]] for model in members(scene, unit))))
    transports = [rules.units[owner.transport].models[0] for owner in owners if owner.transport is not None]
    return next((m for n in transports if (m := scene.state.models[n]).status is Status.WAITING), None)


def party(scene: View, unit: Unit) -> list[Model]:
    """The unit, and the transport that comes with it."""
    transport = transport_of(scene, unit)
    return members(scene, unit) + ([transport] if transport else [])


def can(scene: View, unit: Unit, keyword: str) -> bool:
    return all(keyword in card(scene, model).keywords for model in party(scene, unit))


def is_summoned(scene: View, unit: Unit) -> bool:
    return Stat.SUMMONED in scene.rules.cards[unit.models[0]].shelves.own


def send_home(models: Sequence[Model]) -> None:
    """They take no part, and are no loss."""
    for model in models:
        model.status = Status.LEFT
        model.tokens |= {Token.FLED: 1, Token.ABSENT: 1}


def forward(scene: View, side: int) -> float | None:
    """Which way its units face as they deploy. None, if the enemy may be anywhere."""
    chart = map_of(scene)
    known = HOME in scene.state.notes and chart.ground(side).shape not in (Shape.CLEAR, Shape.HALVES)
    return round(chart.forward(side), 4) if known else None


def away_from_enemy(scene: View, side: int, region: BaseGeometry, inches: float) -> BaseGeometry:
    indoors = {Token.SECTION, Token.ABOARD}
    enemies = [m for m in scene.state.models if m.side == 1 - side and (m.on_table or m.tokens.keys() & indoors)]
    if not inches or not enemies:
        return region
    # The circles are polygons, so they are drawn a little large.
    spots = shapely.points([model.body.point[:2] for model in enemies])
    radii = np.array([1.005 * (inches + model.body.radius) for model in enemies])
    near = shapely.distance(region, spots) <= radii
    return region.difference(shapely.union_all(shapely.buffer(spots[near], radii[near]))) if near.any() else region


def spots_in(region: BaseGeometry, rng: Random, count: int = 24) -> list[XY]:
    west, north, east, south = region.bounds
    tries = [(rng.uniform(west, east), rng.uniform(north, south)) for _ in range(12 * count)]
    inside = shapely.intersects_xy(region, tries)
    spare = region.representative_point()
    return [spot for spot, fits in zip(tries, inside, strict=True) if fits][:count] or [(spare.x, spare.y)]


def _best_spot(scene: View, models: Sequence[Model], region: BaseGeometry, site: Site, manned: Sequence[XY]) -> XY:
    """Close fighters go forward, long guns stay back, and troops like cover, above all the barricades' spots."""
    terrain, middle = scene.rules.terrain, site.near or map_of(scene).centre
    if site.packed:
        west, _, east, _ = region.bounds
        return (west if site.facing else east), middle[1]
    guns = [arms for model in models for arms in card(scene, model).guns]
    long = any(reach_of(arms) >= 36 for arms in guns if arms.type in (Type.HEAVY, Type.ORDNANCE))
    cover = (6 if long else 1) if card(scene, models[0]).sort is Sort.INFANTRY else -12
    wanted = 0 if site.near else 17 if long else 6
    crowd = np.array([(body.x, body.y) for body in scene.crowd() if not body.hull or body.height > 1])

    def score(spot: XY) -> float:
        room = float(np.hypot(*(crowd - spot).T).min()) if len(crowd) else 9
        if spot in manned and room > 2:
            shelter = 20
        else:
            shelter = cover if shelter_at(terrain, Body(-1, *spot, 0.0, 0.5, 0.4, 1.0)) else 0
        return shelter + 2 * min(room, 2 + math.sqrt(len(models))) - abs(flat(spot, middle) - wanted) / 2

    return max([*manned, *spots_in(region, Random(f"{models[0].id} {scene.state.dice_rolled}"))], key=score)


def _usual_places(scene: View, models: Sequence[Model], march: March, site: Site) -> Places | None:
    assert march.region is not None
    mans_walls = card(scene, models[0]).sort is Sort.INFANTRY and not site.near
    walls = lees(scene, models[0].side) if mans_walls else {}
    manned = [spot for spot in walls if shapely.intersects_xy(march.region, *spot)]
    spot = site.at or _best_spot(scene, models, march.region, site, manned)
    for places in (walls[each].ranks(march.bodies) for each in manned if flat(each, spot) < 0.1):
        if march.allows(places):
            return places
    spacings = (_CLOSE,) if site.packed else (_LOOSE, _CLOSE)
    return next(filter(None, (march.toward(spot, facing=site.facing, spacing=each) for each in spacings)), None)


def _miss(places: Places, spot: XY) -> float:
    """How far the nearest model is from the spot."""
    return min(gap_to(body, (*spot, body.z)) for body in places.values())


def room_for(scene: View, models: Sequence[Model], site: Site) -> tuple[March, Places] | None:
    """How the models may be set down, and the usual places. If none can be on the site's spot, they go near it."""
    near_miss = None
    for region in (each for each in site.regions if each.area):
        march = march_of(scene, models, None, region=region, region_text="It must be in the shaded area.")
        if not (places := _usual_places(scene, models, march, site)):
            continue
        if site.at is None:
            return march, places
        march.rule = partial(_why_not_on, site.at, _miss(places, site.at) + _ON_THE_SPOT)
        if within(_miss(places, site.at), 2 * _ON_THE_SPOT):
            return march, places
        if near_miss is None or _miss(places, site.at) < _miss(near_miss[1], site.at) - 1:
            near_miss = march, places
    return near_miss


def _why_not_on(spot: XY, leeway: float, places: Places) -> str | None:
    return None if _miss(places, spot) <= leeway else "One model must be on the marker."


def _holds_in(scene: View, models: Sequence[Model], region: BaseGeometry, spot: XY | None) -> dict[str, Hold]:
    """Bunkers, buildings, and transports that came with no other unit. If there is a spot, only those beside it."""

    def in_reach(door: Body) -> bool:
        if spot:
            return within(gap_to(door, (*spot, door.z)), _BY_THE_DOOR)
        return bool(region.intersects(door.outline.centroid))

    return {
        hold.id: hold
        for hold in entrances(scene)
        if not (hold.holder and unit_of(scene, hold.holder).carries is not None)
        and any(map(in_reach, hold.doors(scene)))
        and has_room(scene, hold, models)
    }


def _usual_bunker(scene: View, unit: Unit, holds: dict[str, Hold]) -> str | None:
    """A defender's squads go into the bunkers."""
    if not scene.rules.mission.roles or unit.side == scene.rules.attacker or len(members(scene, unit)) <= 2:
        return None
    empty = (
        key for key, h in holds.items() if h.holder and h.holder.side == NEUTRAL and not passengers(scene, h.holder)
    )
    return next(empty, None)


def _stand(play: Game, models: Sequence[Model], marched: Marched, facing: float | None) -> None:
    go(play, marched)
    for model in (each for each in models if not each.body.hull):
        model.facing = round(bearing(model.body.point, map_of(play).centre) if facing is None else facing, 3)


def _crowded_out(play: Game, unit: Unit) -> None:
    if unit.sentry:
        send_home(members(play, unit))
    else:
        play.note(f"There is no room, so {unit:waits} in reserve.", "warning")
        hold_back(play, [unit])


def set_down(play: Game, unit: Unit, site: Site, extra: Sequence[Option] = ()) -> Flow[str | None]:
    """Sets the unit down with its transport. Returns an extra option, if one is picked instead."""
    models, transport = members(play, unit), transport_of(play, unit)
    if (room := room_for(play, models, site)) is None:
        _crowded_out(play, unit)
        return None
    march, usual = room
    assert march.region is not None
    holds = _holds_in(play, models, march.region, site.at) if site.may_enter else {}
    options, default = [*(hold.option(play) for hold in holds.values()), *extra], _usual_bunker(play, unit, holds)
    if transport and has_room(play, Hold(transport), models) and room_for(play, [transport], site.carrier or site):
        label = f"Start in the {play.name(transport)}"
        options.insert(0, Option(_ABOARD, label, "It is set down with the unit inside."))
        default = default or _ABOARD
    answer: Marched | str = default or Marched(usual, {})
    if not play.state.sides[unit.side].counters.get(ON_ITS_OWN):
        answer = yield SquadMove(
            player=unit.side,
            kind=site.kind,
            title=f"Set down {unit.name}",
            prompt=site.prompt,
            actor=models[0].id,
            march=march,
            preview=usual if site.at else None,
            options=tuple(options),
            suggest=default or placed(usual),
        )
    if any(answer == option.id for option in extra):
        return str(answer)
    play.heading(unit.side, f"{unit:deploys}" if site.kind == DEPLOY else f"{unit:arrives}")
    if isinstance(answer, Marched):
        _stand(play, models, answer, site.facing)
    elif answer in holds:
        enter(play, models, holds[answer])
    if transport:
        beside = site if answer == _ABOARD else replace(site, at=None, near=site.at or site.near)
        yield from set_down(play, unit_of(play, transport), site.carrier or beside)
        if answer == _ABOARD:
            enter(play, models, Hold(transport))
    unmark([*models, *hulks(play)], Token.LOADED, Token.RESERVE, Token.DUE)
    return None


def hold_back(play: Game, units: Sequence[Unit]) -> None:
    for unit in units:
        mark(party(play, unit), Token.RESERVE)
