"""Moving into an assault, and moving further in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from statistics import mode

from wargame.editions.third.asking import adjust, choose, detail, pick_unit
from wargame.editions.third.basics import (
    STEPS,
    Game,
    View,
    active,
    bodies,
    can_drive,
    card,
    centre,
    fights,
    foes,
    has,
    mark,
    members,
    opponents,
    present,
    set_fights,
    targets_for,
    unit_of,
    units,
    unmark,
)
from wargame.editions.third.cards import Unit
from wargame.editions.third.casualties import destroy
from wargame.editions.third.contacts import AT_THE_DOOR, SUPPORT, engage, free_to_move, marks_of, note_starts, pairs
from wargame.editions.third.feats import Feat, credit
from wargame.editions.third.going import crashes, roll_distance, slowed_models
from wargame.editions.third.lanes import Circle
from wargame.editions.third.marches import WALK, charge_range, go, march_of
from wargame.editions.third.melee import prospects
from wargame.editions.third.modifiers import anyone, everyone, find, value
from wargame.editions.third.needs import terrain_cover
from wargame.editions.third.retreat import regroups
from wargame.editions.third.sections import are_neighbours
from wargame.editions.third.words import Stat, Token
from wargame.engine.decisions import Glimpse, Option, ids
from wargame.engine.events import Turned
from wargame.engine.hooks import Flow
from wargame.engine.march import March, Places
from wargame.engine.squads import Marched
from wargame.engine.state import Model
from wargame.table.coherency import gaps, touching
from wargame.table.geometry import Body, Point, bearing, gap, within

HOLD_BACK = Option("stay", "Do not assault", passes=True)
_NO_WAY = "The way into base contact is blocked, or too long."
_EYE = 1.2
_CLEAR = 0.02
"""A model that moves in ends at least this far from enemies that it does not engage."""


@dataclass
class Assaulting:
    """A hook, announced when a unit declares an assault. It may call it off."""

    unit: Unit
    targets: Sequence[Unit]
    stopped: bool = False


def _quarries(scene: View, side: int) -> dict[Unit, Circle]:
    """What the side could assault, each in a circle. That of a unit in a building holds the whole table."""
    found = {target: present(scene, target) for target in targets_for(scene, side, assault=True)}
    return {target: Circle.around([] if has(ms, Token.SECTION) else bodies(ms)) for target, ms in found.items()}


def why_not_assault(scene: View, unit: Unit, quarries: Mapping[Unit, Circle] | None = None) -> str | None:
    models = members(scene, unit)
    if not card(scene, models[0]).fights:
        return "Vehicles do not assault."
    for token, reason in (
        (Token.ACTED, "It has had its turn."),
        (Token.FLEEING, "It is falling back."),
        (Token.PINNED, "It is pinned."),
        (Token.UNAWARE, "The alarm has not been raised."),
        (Token.LANDED, "It has just arrived by deep strike."),
        (Token.ABOARD, "It is embarked."),
        (Token.SCATTERED, "It is out of coherency."),
        (Token.BRACED, "It stood still to fire heavy or rapid fire weapons."),
    ):
        if has(models, token):
            return reason
    if opponents(scene, unit):
        return "It is in close combat."
    if barred := anyone(scene, Stat.NO_ASSAULT, unit):
        return f"{barred.name}: it cannot assault this turn."
    if not any(map(can_drive, models)):
        return "It is stunned or immobilised."
    return None if in_reach(scene, unit, quarries=quarries) else "No enemy is within reach."


def in_reach(
    scene: View, unit: Unit, reach: float | None = None, quarries: Mapping[Unit, Circle] | None = None
) -> dict[Unit, float]:
    """The units that it could assault, nearest first, each with its distance."""
    models, found = list(filter(can_drive, members(scene, unit))), {}
    ranges = [reach or charge_range(scene, model) for model in models]
    outdoors = models[0].on_table and not has(models, Token.SECTION)
    own, most = Circle.around(bodies(models)), max(ranges) + 1
    for target, circle in (quarries or _quarries(scene, unit.side)).items():
        if own.gap(circle) > most:
            continue
        if are_neighbours(scene, models[0], present(scene, target)[0]):
            found[target] = 0.0
        elif outdoors and (marks := marks_of(scene, models, target)):
            distances: list[float] = gaps(bodies(models), marks, most).min(axis=1).tolist()
            if any(map(within, distances, ranges)):
                found[target] = min(distances)
    return dict(sorted(found.items(), key=lambda entry: entry[1]))


def _marks(scene: View, movers: Sequence[Model], targets: Sequence[Unit]) -> list[Body]:
    return [body for target in targets for body in marks_of(scene, movers, target)]


def closing(
    scene: View, movers: Sequence[Model], targets: Sequence[Unit], allowance: float, **changes: object
) -> tuple[March, Places]:
    """The most direct move into contact with these units, which touches no other."""
    others = [foe for foe in foes(scene, movers[0].side) if unit_of(scene, foe) not in targets]
    march = march_of(scene, movers, allowance, coherency=None, shunned=bodies(others), berth=_CLEAR, **changes)
    return march, _close_in(scene, march, _marks(scene, movers, targets))


def _close_in(scene: View, march: March, marks: Sequence[Body]) -> Places:
    side = scene.state.models[march.bodies[0].id].side
    friends = [model.body for model in scene.team(side) if model.id not in march.starts]
    return march.close_in(marks, {mark for _, mark in touching(friends, marks)})


def arrives(scene: View, march: March, places: Places, target: Unit) -> bool:
    """Whether the move ends in contact with the unit."""
    movers = [scene.state.models[each] for each in march.starts]
    reach = AT_THE_DOOR if has(present(scene, target), Token.SECTION) else 0.0
    return bool(touching(list((march.starts | places).values()), marks_of(scene, movers, target), reach))


def _no_holding_back(scene: View, march: March, usual: Places, targets: Sequence[Unit]) -> March:
    """The player may place the models otherwise, if as many get into contact and within 2", with the same units."""
    marks = _marks(scene, [scene.state.models[each] for each in march.starts], targets)
    reached = [target for target in targets if arrives(scene, march, usual, target)]

    def engaged(places: Places, reach: float) -> int:
        return len({own for own, _ in touching(list((march.starts | places).values()), marks, reach)})

    def rule(places: Places) -> str | None:
        if any(engaged(places, reach) < engaged(usual, reach) for reach in (0.0, SUPPORT)):
            return "As many models as can must move into the fight."
        missed = [target for target in reached if not arrives(scene, march, places, target)]
        return f"{missed[0].name} must be engaged." if missed else None

    return replace(march, rule=rule)


def face_foes(play: Game, unit: Unit) -> None:
    enemies = [model for other in opponents(play, unit) for model in present(play, other)]
    for model in present(play, unit):
        if enemies and model.on_table and can_drive(model) and card(play, model).fights:
            nearest = min(enemies, key=lambda enemy: gap(enemy.body, model.body))
            model.facing = round(bearing(model.body.point, nearest.body.point), 3)
            play.log += [Turned(model.id, model.facing)] if card(play, model).armour else []


def eye_of(models: Sequence[Model]) -> Point:
    """Where a unit comes from, for judging whether its enemies are behind cover."""
    x, y, _ = centre(models)
    return x, y, _EYE


def set_upon(play: Game, unit: Unit, targets: Sequence[Unit], origin: Point, charged: bool = True) -> Flow[list[Unit]]:
    """What follows once the unit has moved into contact. Returns the units that it engaged."""
    fresh = [target for target in targets if not opponents(play, target)]
    touched = engage(play, unit, targets)
    if touched and charged:
        mark(members(play, unit), Token.CHARGED)
    face_foes(play, unit)
    for target in touched:
        models = present(play, target)
        if target in fresh:
            mark(_defenders(play, target, origin), Token.DEFENDING)
        if has(models, Token.FLEEING):
            play.heading(target.side, f"{target:is} caught falling back")
            if not (yield from regroups(play, target, at_bay=True)):
                yield from destroy(play, target, "cut down as it runs")
                credit(play, unit, Feat.ASSAULT)
    return touched


def _in_order(
    scene: View, movers: Sequence[Model], targets: Sequence[Unit], most: float | None
) -> tuple[March, Places]:
    """The charge, with `most` for its reach in difficult terrain. It passes over no unit to get at a further one."""
    each = {model.id: charge_range(scene, model) for model in movers}
    each |= {model.id: most for model in movers if most and find(scene, Stat.SLOW, model)}
    march, usual = closing(scene, movers, targets, max(each.values()), each=each, rough_allowance=most)
    reached = [arrives(scene, march, usual, target) for target in targets]
    if reached != sorted(reached, reverse=True):
        return _in_order(scene, movers, targets[:-1], most)
    return march, usual


def _charge(play: Game, unit: Unit, targets: Sequence[Unit]) -> Flow[bool]:
    """Makes the move. A unit that cannot reach stays where it is."""
    movers = list(filter(can_drive, members(play, unit)))
    march, usual = _in_order(play, movers, targets, None)
    if rolled := bool(slowed_models(play, march, routes := march.check(usual))):
        most = (yield from roll_distance(play, unit, march, routes)).rough_allowance
        march, usual = _in_order(play, movers, targets, most)
    if not any(arrives(play, march, usual, target) for target in targets):
        play.note(f"{unit.name} cannot reach the enemy.", "warning", movers[0], "Falls short")
        return False
    march = _no_holding_back(play, march, usual, targets)
    marched = yield from adjust(unit.side, "charge", "Assault", f"{unit:moves} into contact.", march, usual)
    if not rolled and slowed_models(play, march, marched.routes):
        slower = yield from roll_distance(play, unit, march, marched.routes)
        marched = marched if slower.allows(marched.places) else Marched(usual, routes)
    note_starts(play, bodies(movers))
    yield from crashes(play, unit, march, marched)
    return bool(members(play, unit))


def _way_in(scene: View, unit: Unit, target: Unit) -> tuple[March, Places] | None:
    """A charge that arrives if no terrain slows it. The nearest model alone mostly settles that there is one."""
    movers = list(filter(can_drive, members(scene, unit)))
    marks = marks_of(scene, movers, target)
    nearest = movers[int(gaps(bodies(movers), marks).min(axis=1).argmin())]
    tries = (_in_order(scene, party, [target], None) for party in ([nearest], movers)[: len(movers)])
    return next((each for each in tries if arrives(scene, *each, target)), None)


def _why_no_way_in(scene: View, unit: Unit, quarries: Mapping[Unit, Circle]) -> str | None:
    indoors, targets = has(members(scene, unit), Token.SECTION), in_reach(scene, unit, quarries=quarries)
    return None if indoors or any(_way_in(scene, unit, target) for target in targets) else _NO_WAY


def _defenders(scene: View, target: Unit, origin: Point) -> list[Model]:
    """Those that would strike first for their cover."""
    return [m for m in present(scene, target) if terrain_cover(scene, m, origin) or find(scene, Stat.LURKS, m)]


def _first_blow(scene: View, unit: Unit, target: Unit) -> str:
    ours, theirs = present(scene, unit), present(scene, target)
    if not _fights(scene, target):
        return ""
    sheltered = not opponents(scene, target) and _defenders(scene, target, eye_of(ours))
    if sheltered and not everyone(scene, Stat.NEGATES_COVER, unit):
        if everyone(scene, Stat.FRAG, unit):
            return "They are in cover, but your grenades let you strike as they do."
        return "Those in cover strike first."
    own, other = (mode(value(scene, Stat.I, model) for model in side) for side in (ours, theirs))
    return f"Initiative {own} against {other}."


def _offer(scene: View, unit: Unit, target: Unit, distance: float) -> Option:
    option = Option(str(target.id), f"Assault {target.name}", models=ids(present(scene, target)))
    words = [f'{distance:.1f}" away.', prospects(scene, unit, target), _first_blow(scene, unit, target)]
    if not has(members(scene, unit), Token.SECTION):
        if not (way := _way_in(scene, unit, target)):
            return option._replace(why_not=_NO_WAY)
        march, places = way
        words += ["Difficult terrain may stop it short."] * bool(slowed_models(scene, march, march.check(places)))
    return option._replace(text=" ".join(filter(None, words)))


def _plans(scene: View, unit: Unit) -> dict[Option, list[Unit]]:
    """Several units can only be assaulted together from the nearest outward."""
    plans = {_offer(scene, unit, target, distance): [target] for target, distance in in_reach(scene, unit).items()}
    reach = [target for option, (target,) in plans.items() if not option.why_not]
    for count in range(2, min(len(reach), len(members(scene, unit))) + 1):
        together = reach[:count]
        names = ", ".join(target.name for target in together)
        plans[Option(f"nearest {count}", f"Assault the nearest {count}", f"{names}.")] = together
    return plans


def _glimpse(scene: View, unit: Unit, target: Unit) -> Glimpse:
    """The charge, if no terrain slows it."""
    if has(members(scene, unit), Token.SECTION):
        return Glimpse()
    march, places = _in_order(scene, list(filter(can_drive, members(scene, unit))), [target], None)
    return Glimpse(routes=tuple(march.check(places).values()), ends=tuple(places.values()))


def assault(play: Game, unit: Unit) -> Flow[None]:
    plans, models = _plans(play, unit), members(play, unit)
    title, options = f"Assault with {unit.name}", [*plans, HOLD_BACK]
    usual, prompt = next(option.id for option in options if not option.why_not), "Click an enemy unit to charge it."
    charge_at = cache(partial(_glimpse, play, unit))

    def glimpse(model: int) -> Glimpse:
        return charge_at(unit_of(play, play.state.models[model]))

    answer = yield from choose(unit.side, "assault", title, prompt, options, usual, models[0], glimpse)
    mark(models, Token.ACTED)
    if answer == HOLD_BACK.id:
        return
    targets, origin = next(plans[option] for option in plans if option.id == answer), eye_of(models)
    play.heading(unit.side, f"{unit:assaults} {' and '.join(target.name for target in targets)}")
    yield from play.announce(declared := Assaulting(unit, targets))
    if not declared.stopped and (has(models, Token.SECTION) or (yield from _charge(play, unit, targets))):
        yield from set_upon(play, unit, targets, origin)


@STEPS.add
def next_charge(play: Game) -> Flow[None]:
    side = active(play)
    quarries = _quarries(play, side)
    refusals = {
        unit: why_not_assault(play, unit, quarries) or _why_no_way_in(play, unit, quarries)
        for unit in units(play, side)
    }
    end = Option("end", "Fight", "No more units assault: the combats are fought.", passes=True)
    unit = yield from pick_unit(play, side, "charger", "Assault", "Pick a unit to assault with.", refusals, (end,))
    if isinstance(unit, Unit):
        play.then(next_charge())
        yield from assault(play, unit)


def _fights(scene: View, unit: Unit) -> bool:
    return bool(present(scene, unit)) and scene.rules.cards[unit.models[0]].fights


def _move_up(play: Game, movers: Sequence[Model], enemies: Sequence[Unit], optional: bool) -> Flow[None]:
    unit = unit_of(play, movers[0])
    march, usual = closing(play, movers, enemies, WALK, rough=())
    if all(body == march.starts[model] for model, body in usual.items()):
        return
    if optional:
        options = (Option("move", "Move in"), Option("stay", "Stay back", passes=True))
        prompt = f'Those of {unit.name} who touch no enemy may move up to 6" into the fight.'
        if (yield from detail(unit.side, "rejoin", "Move in?", prompt, options, movers[0])) == "stay":
            return
    march, prompt = _no_holding_back(play, march, usual, enemies), f'{unit:moves} up to 6" into the fight.'
    go(play, (yield from adjust(unit.side, "pile in", "Move in", prompt, march, usual)))


def pile_in(play: Game, unit: Unit, enemies: Sequence[Unit], optional: bool = False) -> Flow[None]:
    """Those that touch no enemy move up to 6" into the fight, whatever the ground."""
    enemies = [each for each in enemies if _fights(play, each)]
    if not enemies or not _fights(play, unit):
        return
    if movers := free_to_move(play, unit, enemies):
        yield from _move_up(play, movers, enemies, optional)
    engage(play, unit, enemies)
    face_foes(play, unit)


def part_ways(scene: View) -> None:
    """A combat ends between units that no longer touch, and an assault on a vehicle does not last."""
    every = scene.rules.units

    def lasts(a: Unit, b: Unit) -> bool:
        return _fights(scene, a) and _fights(scene, b) and bool(pairs(scene, a, b))

    set_fights(scene, [(a, b) for a, b in fights(scene) if lasts(every[a], every[b])])
    for unit in every:
        if not opponents(scene, unit):
            unmark(members(scene, unit), Token.CHARGED, Token.DEFENDING, Token.SWEPT)
