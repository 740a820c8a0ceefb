"""Setting the armies up, unit by unit."""

import math
from collections.abc import Sequence
from random import Random

import shapely
from shapely.geometry.base import BaseGeometry

from wargame.editions.third.asking import choose, pick_unit
from wargame.editions.third.basics import STEPS, Game, View, bunkers, card, foes, mark, members, transfer, unmark
from wargame.editions.third.cards import Unit
from wargame.editions.third.grounds import CORNERS, HOME, quarter, zone
from wargame.editions.third.holds import Hold, enter, has_room, holds_for
from wargame.editions.third.marches import go, march_of
from wargame.editions.third.movement import join_characters
from wargame.editions.third.turns import movement_phase
from wargame.editions.third.volleys import reach_of
from wargame.editions.third.words import NEUTRAL, Slot, Token, Type
from wargame.engine.decisions import Option
from wargame.engine.hooks import Flow
from wargame.engine.march import March, Places
from wargame.engine.rolls import rank
from wargame.engine.squads import Marched, SquadMove, placed
from wargame.engine.state import Model, Status
from wargame.table.cover import shelter_at
from wargame.table.geometry import Body, flat

AUTO = Option("auto", "Deploy the rest for me", "Sets all your remaining units down in sensible places.")
ON_ITS_OWN = "auto deploy"


def waiting(scene: View, side: int) -> list[Unit]:
    """A transport comes with the unit that it carries."""
    found = [
        u for u in scene.rules.units if u.side == side and any(m.status is Status.WAITING for m in members(scene, u))
    ]
    return [unit for unit in found if unit.carries is None or not _rider_waits(scene, unit)]


def _rider_waits(scene: View, transport: Unit) -> bool:
    own = scene.rules.units[transport.carries or 0]
    return any(scene.state.models[each].status is Status.WAITING for each in own.models)


def transport_of(scene: View, unit: Unit) -> Model | None:
    """Its own, or that of a character who is with it, if that has yet to arrive."""
    rules = scene.rules
    for owner in dict.fromkeys((unit, *(rules.units[rules.homes[model.id]] for model in members(scene, unit)))):
        if owner.transport is not None:
            model = scene.state.models[rules.units[owner.transport].models[0]]
            if model.status is Status.WAITING:
                return model
    return None


def away_from_enemy(scene: View, side: int, region: BaseGeometry, inches: float) -> BaseGeometry:
    enemies = [*foes(scene, side), *(m for m in scene.state.models if m.side == 1 - side and Token.SECTION in m.tokens)]
    enemies += [m for m in scene.state.models if m.side == 1 - side and Token.ABOARD in m.tokens]
    if not inches or not enemies:
        return region
    # The circles are polygons, so they are drawn a little large.
    spots = shapely.points([model.body.point[:2] for model in enemies])
    rings = shapely.buffer(spots, [1.005 * (inches + model.body.radius) for model in enemies])
    return region.difference(shapely.union_all(rings))


def sensible(scene: View, march: March) -> Places | None:
    """Close fighters go forward, long guns stay back, and troops like cover."""
    assert march.region is not None
    if march.region.is_empty:
        return None
    models = [scene.state.models[body.id] for body in march.bodies]
    terrain, rng = scene.rules.terrain, Random(f"{models[0].id} {scene.state.dice_rolled}")
    guns = [arms for model in models for arms in card(scene, model).guns]
    long = max((reach_of(arms) for arms in guns if arms.type in (Type.HEAVY, Type.ORDNANCE)), default=0) >= 36
    middle, crowd = (terrain.width / 2, terrain.depth / 2), scene.crowd()
    west, north, east, south = march.region.bounds
    spots = [(rng.uniform(west, east), rng.uniform(north, south)) for _ in range(60)]

    def score(spot: tuple[float, float]) -> float:
        sheltered = shelter_at(terrain, Body(-1, *spot, 0.0, 0.5, 0.4, 1.0)) is not None
        likes = 5 * long + 1 if card(scene, models[0]).sort == "infantry" else -12
        room = min((flat(spot, body.point) for body in crowd), default=9)
        return (
            likes * sheltered
            + min(room, 2 + math.sqrt(len(models))) * 2
            - abs(flat(spot, middle) - (17 if long else 6)) / 2
        )

    inside = [spot for spot in spots if shapely.intersects_xy(march.region, *spot)] or spots
    for spacing, spot in zip((0.8, 0.4, 0.1), sorted(inside, key=score, reverse=True) * 3, strict=False):
        if places := march.toward(spot, spacing=spacing):
            return places
    return None


def _room_for(scene: View, models: Sequence[Model], regions: Sequence[BaseGeometry]) -> tuple[March, Places] | None:
    for region in regions:
        march = march_of(scene, models, None, region=region, region_text="It must be in the shaded area.")
        if places := sensible(scene, march):
            return march, places
    return None


def deploy(play: Game, unit: Unit, regions: Sequence[BaseGeometry], extra: Sequence[Option] = ()) -> Flow[str | None]:
    """Sets the unit down in the first of the regions that has room. Returns an extra option, if one is picked."""
    models, transport = members(play, unit), transport_of(play, unit)
    if (room := _room_for(play, models, regions)) is None:
        play.note(f"There is no room for {unit.name}, which takes no part.", "warning")
        mark(models, Token.FLED)
        for model in models:
            model.status = Status.LEFT
        return None
    march, usual = room
    assert march.region is not None
    holds = {
        hold.id: hold
        for hold in holds_for(play, models)
        if any(march.region.intersects(door.outline.centroid) for door in hold.doors(play))
        and not (
            hold.holder
            and hold.holder.side != NEUTRAL
            and play.rules.units[play.rules.homes[hold.holder.id]].carries is not None
        )
    }
    options = [*(hold.option(play) for hold in holds.values()), *extra]
    mounted = (
        transport is not None and has_room(play, Hold(transport), models) and _room_for(play, [transport], regions)
    )
    if transport and mounted:
        options.insert(
            0,
            Option("aboard", f"Start in the {play.name(transport)}", "The transport is set down with the unit inside."),
        )
    answer: Marched | str = "aboard" if mounted else Marched(usual, {})
    if not play.state.sides[unit.side].counters.get(ON_ITS_OWN):
        answer = yield SquadMove(
            player=unit.side,
            kind="deploy",
            title=f"Deploy {unit.name}",
            prompt="Set it down in the shaded area.",
            actor=models[0].id,
            march=march,
            options=tuple(options),
            suggest="aboard" if mounted else placed(usual),
        )
    if isinstance(answer, str) and answer != "aboard" and answer not in holds:
        return answer
    play.heading(unit.side, f"{unit.name} deploys")
    if isinstance(answer, Marched):
        go(play, answer)
        middle = (play.rules.terrain.width / 2, play.rules.terrain.depth / 2)
        for model in models:
            model.facing = (
                model.facing
                if model.body.hull
                else round(math.atan2(middle[1] - model.body.y, middle[0] - model.body.x), 3)
            )
    elif answer in holds:
        enter(play, models, holds[answer])
    if transport:
        yield from deploy(play, play.rules.units[play.rules.homes[transport.id]], regions)
        if answer == "aboard":
            enter(play, models, Hold(transport))
    unmark(play.state.models, Token.LOADED)
    return None


def deploy_one(play: Game, side: int, units: Sequence[Unit], regions: Sequence[BaseGeometry]) -> Flow[None]:
    counters, unit = play.state.sides[side].counters, units[0]
    if not counters.get(ON_ITS_OWN):
        later = dict.fromkeys(waiting(play, side), f"{unit.slot} units deploy first.")
        prompt = f"Pick a unit to set down: {unit.slot}."
        picked = yield from pick_unit(
            play, side, "deployer", "Deployment", prompt, later | dict.fromkeys(units), (AUTO,)
        )
        if isinstance(picked, Unit):
            unit = picked
        else:
            counters[ON_ITS_OWN] = 1
    yield from deploy(play, unit, regions)


@STEPS.add
def deploy_in_turn(play: Game, side: int) -> Flow[None]:
    if not waiting(play, side):
        side = 1 - side
    if left := waiting(play, side):
        slot = min((unit.slot or Slot.FAST for unit in left), key=list(Slot).index)
        own = zone(play, side)
        regions = [away_from_enemy(play, side, own, play.rules.mission.apart), own]
        play.then(deploy_in_turn(1 - side))
        yield from deploy_one(play, side, [unit for unit in left if (unit.slot or Slot.FAST) is slot], regions)


@STEPS.add
def first_turn(play: Game) -> Flow[None]:
    for side in (0, 1):
        yield from join_characters(play, side)
        play.state.sides[side].counters.pop(ON_ITS_OWN, None)
    play.heading(None, "Who goes first")
    winner, other = yield from rank(play, (0, 1), 1)
    options = (Option("first", "Go first"), Option("second", "Go second"))
    first = (yield from choose(winner, "first turn", "First turn", "You won the roll.", options)) == "first"
    play.state.order = (winner, other) if first else (other, winner)
    play.then(movement_phase())


@STEPS.add
def prepare(play: Game) -> Flow[None]:
    for unit in play.rules.units:
        for model in members(play, unit) if unit.starts_with is not None else ():
            transfer(play, model, play.rules.units[unit.starts_with or 0])
    for bunker in bunkers(play):
        play.set_up(bunker, bunker.body.point)
    play.heading(None, "Who picks a quarter")
    winner, other = yield from rank(play, (0, 1), 1)
    options = [Option(str(n), name.capitalize(), regions=(quarter(play, n),)) for n, name in enumerate(CORNERS)]
    corner = int((yield from choose(winner, "zone", "Your quarter", "The enemy gets the opposite one.", options)))
    play.state.notes[HOME] = tuple([(corner + 2 * (side != winner)) % 4 for side in (0, 1)])
    play.then(deploy_in_turn(other), first_turn())
