"""Setting one unit on the table: at deployment, or as it arrives."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import shapely
from shapely.geometry.base import BaseGeometry

from wargame.editions.third.basics import Game, View, card, hulks, mark, members, unit_of, unmark
from wargame.editions.third.cards import Unit
from wargame.editions.third.grounds import map_of
from wargame.editions.third.holds import Hold, enter, has_room, holds_for
from wargame.editions.third.marches import go, march_of
from wargame.editions.third.volleys import reach_of
from wargame.editions.third.words import NEUTRAL, Sort, Stat, Token, Type, Work
from wargame.editions.third.works import works
from wargame.engine.decisions import Option
from wargame.engine.hooks import Flow
from wargame.engine.march import March, Places
from wargame.engine.squads import Marched, SquadMove, placed
from wargame.engine.state import Model, Status
from wargame.table.cover import shelter_at
from wargame.table.geometry import XY, Body, bearing, flat, gap_to, polar

ON_ITS_OWN = "auto deploy"
AUTO = Option("auto", "Set up the rest for me", "Puts everything that you have left in sensible places.")
_ABOARD = "aboard"


@dataclass(frozen=True)
class Site:
    """Where a unit is to go."""

    regions: Sequence[BaseGeometry]
    """The first that has room counts."""
    prompt: str = "Set it down in the shaded area."
    kind: str = "deploy"
    at: XY | None = None
    """One model goes on this spot."""
    near: XY | None = None
    """Where it would best be. Otherwise that is toward the middle of the table."""
    facing: float | None = None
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


def away_from_enemy(scene: View, side: int, region: BaseGeometry, inches: float) -> BaseGeometry:
    indoors = {Token.SECTION, Token.ABOARD}
    enemies = [m for m in scene.state.models if m.side == 1 - side and (m.on_table or m.tokens.keys() & indoors)]
    if not inches or not enemies:
        return region
    # The circles are polygons, so they are drawn a little large.
    spots = shapely.points([model.body.point[:2] for model in enemies])
    rings = shapely.buffer(spots, [1.005 * (inches + model.body.radius) for model in enemies])
    return region.difference(shapely.union_all(rings))


def spots_in(region: BaseGeometry, rng: Random, count: int = 24) -> list[XY]:
    west, north, east, south = region.bounds
    tries = [(rng.uniform(west, east), rng.uniform(north, south)) for _ in range(12 * count)]
    inside = shapely.intersects_xy(region, tries)
    spare = region.representative_point()
    return [spot for spot, fits in zip(tries, inside, strict=True) if fits][:count] or [(spare.x, spare.y)]


def _best_spots(scene: View, models: Sequence[Model], region: BaseGeometry, site: Site) -> list[XY]:
    """Close fighters go forward, long guns stay back, and troops like cover."""
    terrain, middle = scene.rules.terrain, site.near or map_of(scene).centre
    guns = [arms for model in models for arms in card(scene, model).guns]
    long = max((reach_of(arms) for arms in guns if arms.type in (Type.HEAVY, Type.ORDNANCE)), default=0) >= 36
    on_foot, crowd = (
        card(scene, models[0]).sort is Sort.INFANTRY,
        [b for b in scene.crowd() if not b.hull or b.height > 1],
    )
    walls = [each.body for each in works(scene, Work.BARRICADE)] if on_foot else []
    behind = [polar(wall.point, wall.hull.angle + math.pi / 2, 1.6) for wall in walls if wall.hull]
    behind = [spot for spot in behind if shapely.intersects_xy(region, *spot)]
    wanted = 0 if site.near else 17 if long else 6

    def score(spot: XY) -> float:
        sheltered = spot in behind or shelter_at(terrain, Body(-1, *spot, 0.0, 0.5, 0.4, 1.0)) is not None
        likes = (1 + 5 * long + 8 * (spot in behind)) if on_foot else -12
        room = min((flat(spot, body.point) for body in crowd), default=9)
        return likes * sheltered + 2 * min(room, 2 + math.sqrt(len(models))) - abs(flat(spot, middle) - wanted) / 2

    rng = Random(f"{models[0].id} {scene.state.dice_rolled}")
    return sorted(behind + spots_in(region, rng), key=score, reverse=True)


def room_for(scene: View, models: Sequence[Model], site: Site) -> tuple[March, Places] | None:
    for region in (each for each in site.regions if each.area):
        march = march_of(scene, models, None, region=region, region_text="It must be in the shaded area.")
        spots = [site.at] if site.at else _best_spots(scene, models, region, site)
        for spacing, spot in zip((0.7, 0.05), spots * 2, strict=False):
            if places := march.toward(spot, facing=site.facing, spacing=spacing):
                return _pinned_to(march, places, site.at), places
    return None


def _pinned_to(march: March, usual: Places, spot: XY | None) -> March:
    if spot:
        most = min(gap_to(body, (*spot, body.z)) for body in usual.values()) + 0.3

        def rule(places: Places) -> str | None:
            there = any(gap_to(body, (*spot, body.z)) <= most for body in places.values())
            return None if there else "One model must be on the marker."

        march.rule = rule
    return march


def _holds_in(scene: View, models: Sequence[Model], region: BaseGeometry) -> dict[str, Hold]:
    """Bunkers, buildings, and transports that came with no other unit."""
    return {
        hold.id: hold
        for hold in holds_for(scene, models)
        if any(region.intersects(door.outline.centroid) for door in hold.doors(scene))
        and not (hold.holder and unit_of(scene, hold.holder).carries is not None)
    }


def set_down(play: Game, unit: Unit, site: Site, extra: Sequence[Option] = ()) -> Flow[str | None]:
    """Sets the unit down with its transport. Returns an extra option, if one is picked instead."""
    models, transport = members(play, unit), transport_of(play, unit)
    if (room := room_for(play, models, site)) is None:
        play.note(f"There is no room for {unit.name}, which takes no part.", "warning")
        send_home(party(play, unit))
        return None
    march, usual = room
    assert march.region is not None
    holds = _holds_in(play, models, march.region) if site.may_enter else {}
    options = [*(hold.option(play) for hold in holds.values()), *extra]
    bunker = next((key for key, hold in holds.items() if hold.holder and hold.holder.side == NEUTRAL), None)
    garrisons = play.rules.mission.roles and unit.side != play.rules.attacker and len(models) > 2
    default = bunker if garrisons else None
    if transport and has_room(play, Hold(transport), models) and room_for(play, [transport], site.carrier or site):
        options.insert(
            0, Option(_ABOARD, f"Start in the {play.name(transport)}", "It is set down with the unit inside.")
        )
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
    play.heading(unit.side, f"{unit.name} {'arrives' if play.state.round else 'deploys'}")
    if isinstance(answer, Marched):
        go(play, answer)
        for model in (each for each in models if not each.body.hull):
            model.facing = round(
                bearing(model.body.point, map_of(play).centre) if site.facing is None else site.facing, 3
            )
    elif answer in holds:
        enter(play, models, holds[answer])
    if transport:
        yield from set_down(
            play, unit_of(play, transport), site.carrier or (site if answer == _ABOARD else _beside(site))
        )
        if answer == _ABOARD:
            enter(play, models, Hold(transport))
    unmark([*models, *hulks(play)], Token.LOADED, Token.RESERVE, Token.DUE)
    return None


def _beside(site: Site) -> Site:
    return Site(site.regions, site.prompt, site.kind, None, site.at or site.near, site.facing)


def hold_back(play: Game, units: Sequence[Unit]) -> None:
    for unit in units:
        mark(party(play, unit), Token.RESERVE)
