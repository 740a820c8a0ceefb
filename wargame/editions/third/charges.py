"""Moving into an assault, and moving further in."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from wargame.editions.third.asking import adjust, choose, pick_unit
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
)
from wargame.editions.third.cards import Unit
from wargame.editions.third.casualties import destroy
from wargame.editions.third.contacts import engage, free_to_move, marks_of, pairs
from wargame.editions.third.going import crashes, roll_distance, slowed_models
from wargame.editions.third.marches import WALK, charge_range, go, march_of
from wargame.editions.third.needs import terrain_cover
from wargame.editions.third.retreat import regroups
from wargame.editions.third.sections import are_neighbours
from wargame.editions.third.words import Token
from wargame.engine.decisions import Option, ids
from wargame.engine.events import Turned
from wargame.engine.hooks import Flow
from wargame.engine.march import March, Places
from wargame.engine.state import Model
from wargame.table.coherency import gaps, touching
from wargame.table.geometry import Body, Point, bearing, gap, within

HOLD_BACK = Option("stay", "Do not assault", passes=True)
_CLEAR = 0.02
"""A model that moves in ends at least this far from enemies that it does not engage."""


@dataclass
class Assaulting:
    """A hook, announced when a unit declares an assault. It may call it off."""

    unit: Unit
    targets: Sequence[Unit]
    stopped: bool = False


def why_not_assault(scene: View, unit: Unit) -> str | None:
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
    if not any(map(can_drive, models)):
        return "It is stunned or immobilised."
    return None if in_reach(scene, unit) else "No enemy is within reach."


def in_reach(scene: View, unit: Unit, reach: float | None = None) -> dict[Unit, float]:
    """The units that it could assault, nearest first, each with its distance."""
    models, found = list(filter(can_drive, members(scene, unit))), {}
    most = reach or max(charge_range(scene, model) for model in models)
    for target in targets_for(scene, unit.side, assault=True):
        if are_neighbours(scene, models[0], present(scene, target)[0]):
            found[target] = 0.0
        elif (
            models[0].on_table and Token.SECTION not in models[0].tokens and (marks := marks_of(scene, models, target))
        ) and within(distance := float(gaps(bodies(models), marks, most + 1).min()), most):
            found[target] = distance
    return dict(sorted(found.items(), key=lambda entry: entry[1]))


def closing(
    scene: View, movers: Sequence[Model], targets: Sequence[Unit], allowance: float, **changes: object
) -> tuple[March, Places]:
    """The most direct move into contact with these units, which touches no other."""
    marks = [body for target in targets for body in marks_of(scene, movers, target)]
    others = [foe for foe in foes(scene, movers[0].side) if unit_of(scene, foe) not in targets]
    march = march_of(scene, movers, allowance, coherency=None, shunned=bodies(others), berth=_CLEAR, **changes)
    return march, close_in(scene, march, marks)


def close_in(scene: View, march: March, marks: Sequence[Body]) -> Places:
    side = scene.state.models[march.bodies[0].id].side
    friends = [model.body for model in scene.team(side) if model.id not in march.starts]
    return march.close_in(marks, {mark for _, mark in touching(friends, marks)})


def _no_holding_back(march: March, usual: Places, marks: Sequence[Body]) -> March:
    """The player may place the models otherwise, as long as as many get into contact, and as many within 2"."""

    def engaged(places: Places, reach: float) -> int:
        return len({own for own, _ in touching(list((march.starts | places).values()), marks, reach)})

    def rule(places: Places) -> str | None:
        short = any(engaged(places, reach) < engaged(usual, reach) for reach in (0.0, 2.0))
        return "As many models as can must move into the fight." if short else None

    return replace(march, rule=rule)


def face_foes(play: Game, unit: Unit) -> None:
    enemies = [model for other in opponents(play, unit) for model in present(play, other)]
    for model in filter(can_drive, present(play, unit)) if enemies else ():
        nearest = min(enemies, key=lambda enemy: gap(enemy.body, model.body))
        if model.on_table and card(play, model).fights:
            model.facing = round(bearing(model.body.point, nearest.body.point), 3)
            play.log += [Turned(model.id, model.facing)] if card(play, model).armour else []


def set_upon(play: Game, unit: Unit, targets: Sequence[Unit], origin: Point, charged: bool = True) -> Flow[list[Unit]]:
    """What follows once the unit has moved into contact. Returns the units that it engaged."""
    fresh = [target for target in targets if not opponents(play, target)]
    touched = engage(play, unit, targets)
    if touched and charged:
        mark(members(play, unit), Token.CHARGED)
    face_foes(play, unit)
    for target in touched:
        models = present(play, target)
        if target in fresh and charged:
            mark([model for model in models if terrain_cover(play, model, origin)], Token.DEFENDING)
        if has(models, Token.FLEEING):
            play.heading(target.side, f"{target.name} is caught falling back")
            if not (yield from regroups(play, target, at_bay=True)):
                yield from destroy(play, target, "cut down as it runs")
    return touched


def _move_in(play: Game, unit: Unit, targets: Sequence[Unit]) -> Flow[bool]:
    movers = list(filter(can_drive, members(play, unit)))
    each = {model.id: charge_range(play, model) for model in movers}
    march, usual = closing(play, movers, targets, max(each.values()), each=each)
    marks = [body for target in targets for body in marks_of(play, movers, target)]
    if slowed_models(play, march, routes := march.check(usual)):
        march = yield from roll_distance(play, unit, march, routes)
        usual = close_in(play, march, marks)
    doors = not present(play, targets[0])[0].on_table or Token.SECTION in present(play, targets[0])[0].tokens
    if not touching(list((march.starts | usual).values()), marks, 0.5 * doors):
        play.note(f"{unit.name} cannot reach the enemy.", "warning", movers[0], "Falls short")
        return False
    march = _no_holding_back(march, usual, marks)
    marched = yield from adjust(unit.side, "charge", "Assault", f"{unit.name} moves into contact.", march, usual)
    yield from crashes(play, unit, march, marched)
    return bool(members(play, unit))


def assault(play: Game, unit: Unit) -> Flow[None]:
    """Several units can only be assaulted together from the nearest outward."""
    reach, models = in_reach(play, unit), members(play, unit)
    plans = {str(target.id): [target] for target in reach}
    options = [
        Option(key, f"Assault {target.name}", f'{reach[target]:.1f}" away.', models=ids(present(play, target)))
        for key, (target,) in plans.items()
    ]
    for count in range(2, min(len(reach), len(models), 4) + 1):
        plans[f"nearest {count}"] = together = list(reach)[:count]
        options.append(
            Option(f"nearest {count}", f"Assault the nearest {count}", ", ".join(each.name for each in together))
        )
    answer = yield from choose(
        unit.side, "assault", f"Assault with {unit.name}", "Pick an enemy unit.", [*options, HOLD_BACK], actor=models[0]
    )
    mark(models, Token.ACTED)
    if answer == HOLD_BACK.id:
        return
    targets, origin = plans[answer], (*centre(models)[:2], 1.2)
    play.heading(unit.side, f"{unit.name} assaults {' and '.join(target.name for target in targets)}")
    yield from play.announce(declared := Assaulting(unit, targets))
    if not declared.stopped and (Token.SECTION in models[0].tokens or (yield from _move_in(play, unit, targets))):
        yield from set_upon(play, unit, targets, origin)


@STEPS.add
def next_charge(play: Game) -> Flow[None]:
    side = active(play)
    refusals = {unit: why_not_assault(play, unit) for unit in units(play, side)}
    end = Option("end", "Fight", "No more units assault: the combats are fought.", passes=True)
    unit = yield from pick_unit(play, side, "charger", "Assault", "Pick a unit to assault with.", refusals, (end,))
    if isinstance(unit, Unit):
        play.then(next_charge())
        yield from assault(play, unit)


def pile_in(play: Game, unit: Unit, enemies: Sequence[Unit]) -> Flow[None]:
    """Those that touch no enemy move up to 6" into the fight, whatever the ground."""
    enemies = [each for each in enemies if present(play, each) and card(play, present(play, each)[0]).fights]
    movers = free_to_move(play, unit, enemies) if enemies and card(play, members(play, unit)[0]).fights else []
    if movers:
        march, usual = closing(play, movers, enemies, WALK, rough=())
        if any(body != march.starts[model] for model, body in usual.items()):
            marks = [body for enemy in enemies for body in marks_of(play, movers, enemy)]
            prompt = f'The rest of {unit.name} moves up to 6" into the fight.'
            go(
                play,
                (
                    yield from adjust(
                        unit.side, "pile in", "Move in", prompt, _no_holding_back(march, usual, marks), usual
                    )
                ),
            )
    engage(play, unit, enemies)
    face_foes(play, unit)


def part_ways(scene: View) -> None:
    """A combat ends between units that no longer touch, and an assault on a vehicle does not last."""
    every = scene.rules.units

    def lasts(a: Unit, b: Unit) -> bool:
        return all(scene.rules.cards[each.models[0]].fights for each in (a, b)) and bool(pairs(scene, a, b))

    set_fights(scene, [(a, b) for a, b in fights(scene) if lasts(every[a], every[b])])
