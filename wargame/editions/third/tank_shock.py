"""Tank shock, and Death or Glory."""

from typing import NamedTuple

import shapely

from wargame.editions.third.armour import FRONT, Damage, damage_odds, harm_of
from wargame.editions.third.basics import (
    Game,
    View,
    apart,
    can_drive,
    card,
    centre,
    has,
    is_alive,
    is_armoured,
    members,
    note_move,
    opponents,
    passengers,
    standing,
    turn,
    unit_of,
    unmark,
)
from wargame.editions.third.cards import Arms, Unit
from wargame.editions.third.casualties import slay
from wargame.editions.third.going import crash_tests, crashes, endangered, rough_going
from wargame.editions.third.marches import go, make_way, march_of, speed
from wargame.editions.third.modifiers import HALF_RANGE, MELEE, TANK_SHOCK, Situation, find
from wargame.editions.third.morale import morale_check
from wargame.editions.third.needs import Blow, blow_of
from wargame.editions.third.retreat import fall_back
from wargame.editions.third.words import BERTH, COHERENCY, Stat, Token, Trait, Type
from wargame.editions.third.wrecking import strike, suffer
from wargame.engine.decisions import ChooseModels, Number, ids
from wargame.engine.hooks import Flow
from wargame.engine.march import March
from wargame.engine.squads import Marched
from wargame.engine.state import Model, Status
from wargame.table.geometry import Body, bearing, flat, gap, polar, within
from wargame.table.lanes import route_through


class Run(NamedTuple):
    """A tank's straight drive into the midst of a unit."""

    tank: Model
    target: Unit
    march: March
    """On a table from which the target has been lifted."""
    angle: float
    least: int
    lifted: list[Model]

    @property
    def start(self) -> Body:
        return self.march.bodies[0]

    def after(self, distance: float) -> Body:
        x, y = polar(self.start.point, self.angle, distance)
        return self.start.at((round(x, 3), round(y, 3), 0.0)).turned(round(self.angle, 4))

    def is_clear(self, distance: float) -> bool:
        """A walker would have to roll for its distance in difficult terrain, so it needs open ground."""
        places = {self.tank.id: self.after(distance)}
        if not self.march.allows(places):
            return False
        routes = self.march.check(places)
        return routes[self.tank.id].cost < distance + 0.05 and bool(self.start.hull or not self.march.in_rough(routes))


def _can_shock(scene: View, unit: Unit) -> bool:
    first, *others = members(scene, unit)
    if is_armoured(scene, unit) and find(scene, Stat.SHOCKS, first) and not opponents(scene, unit):
        return True
    return not others and bool(first.body.hull) and Trait.TANK in card(scene, first).kind.types


def why_no_run(scene: View, unit: Unit) -> str | None:
    """For a tank that has no run. None, if no troops are near enough to raise the question."""
    tank = members(scene, unit)[0]
    near = scene.enemies_near(tank, speed(scene, tank)) if _can_shock(scene, unit) else []
    if not (troops := [model for model in near if not card(scene, model).armour]):
        return None
    if all(opponents(scene, unit_of(scene, model)) for model in troops):
        return "A tank cannot drive into a close combat."
    return 'It needs a clear, straight drive into the middle of a unit, to end over 1" from any other enemy.'


def runs_for(scene: View, unit: Unit) -> list[Run]:
    """In a squadron that can shock, the vehicle nearest to the target leads."""
    if not _can_shock(scene, unit):
        return []
    first, *_ = vehicles = members(scene, unit)
    runs, mobile = [], list(filter(can_drive, vehicles))
    furthest = max(speed(scene, each) for each in vehicles) + 1
    near = {unit_of(scene, model) for each in vehicles for model in scene.enemies_near(each, furthest)}
    for target in (each for each in scene.rules.units if each in near and each.side == 1 - unit.side):
        models = standing(scene, target)
        if is_armoured(scene, target) or opponents(scene, target) or has(models, Token.SECTION):
            continue
        tank = min(mobile, key=lambda each: apart([each], models), default=first)
        most, nose = speed(scene, tank), tank.body.hull.length / 2 if tank.body.hull else tank.body.radius
        if not within(apart([tank], models), most):
            continue
        middle = min(models, key=lambda model: flat(model.body.point, centre(models))).body
        sketch = scene.sketch()
        for model in models:
            sketch.state.models[model.id].status = Status.OUT
        march = march_of(sketch, [tank], most + 0.01)
        least = max(1, int(flat(tank.body.point, middle.point) - nose + 1))
        run = Run(tank, target, march, bearing(tank.body.point, middle.point), least, models)
        if not middle.z and least <= most and run.is_clear(least):
            runs.append(run)
    return runs


def _best_try(scene: View, model: Model, tank: Model) -> tuple[float, Blow] | None:
    """The model's best single hit on the tank's front."""
    of, tries = card(scene, model), []
    steady = [arms for arms in of.guns if not arms.profile.guess and arms.lost not in model.tokens]
    for arms in (*steady, *of.bombs):
        blow = blow_of(scene, Situation(model, tank, arms, _tags(arms)), model.body.point)
        tries.append((harm_of(damage_odds(scene, blow, tank, FRONT)), blow))
    return max(tries, key=lambda each: each[0], default=None)


def _tags(arms: Arms) -> tuple[str, ...]:
    return (MELEE,) if arms.type is Type.BOMB else (HALF_RANGE,)


def _death_or_glory(play: Game, run: Run, distance: int) -> Flow[Model | None]:
    """Returns the model that stopped the tank. A crew that is shaken or stunned here recovers as the turn ends."""
    tank = run.tank
    path = shapely.union(run.after(0).outline, run.after(distance).outline).convex_hull
    tries = {
        model.id: best
        for model in standing(play, run.target)
        if path.intersects(model.body.outline) and (best := _best_try(play, model, tank)) and best[0]
    }
    if not tries:
        return None
    models = [play.state.models[each] for each in tries]
    worth = card(play, tank).points
    chosen: list[int] = yield ChooseModels(
        player=run.target.side,
        kind="death or glory",
        title="Death or Glory",
        prompt=f"Who stands in the way of {play.name(tank)}? Each hits it once, and dies unless it stops.",
        models=ids(models),
        least=0,
        most=len(models),
        caption=lambda model: tries[model][1].name,
        suggest=[model.id for model in models if tries[model.id][0] * worth > card(play, model).points],
    )
    for model in sorted((play.state.models[each] for each in chosen), key=lambda m: gap(m.body, tank.body)):
        play.heading(model.side, f"Death or Glory: {play.name(model)}")
        blow = tries[model.id][1]
        if blow.by and blow.by.arms and find(play, Stat.ONE_SHOT, blow.by):
            model.tokens[blow.by.arms.lost] = 1
        yield from strike(play, blow, tank, 1, FRONT)
        for token in tank.tokens.keys() & {Token.SHAKEN, Token.STUNNED}:
            tank.tokens[token] = turn(play)
        if not is_alive(tank) or not can_drive(tank):
            return model
        if is_alive(model):
            play.note(f"{play.name(model)} is crushed.", "bad", model, "Crushed")
            yield from slay(play, model)
    return None


def _approach(run: Run) -> Marched:
    """The part of the drive that ends 1" short of the unit."""
    models, start = run.lifted, run.start
    for step in range(4 * run.least, 0, -1):
        there = run.after(step / 4)
        if all(gap(there, model.body) > BERTH for model in models) and run.is_clear(step / 4):
            return Marched({start.id: there}, run.march.check({start.id: there}))
    return Marched({start.id: start}, run.march.check({}))


def _dread(scene: View, vehicle: Model) -> list[tuple[str, int]]:
    is_tank = Trait.TANK in card(scene, vehicle).kind.types
    return [(each.name, each.effect.add) for each in find(scene, Stat.SHOCKS, vehicle) if is_tank]


def _follow(play: Game, unit: Unit, leader: Model, distance: int) -> Flow[None]:
    """The rest of a squadron keeps up as well as it can."""
    if others := [each for each in standing(play, unit) if each is not leader and can_drive(each)]:
        note_move(others, distance)
        for coherency in (COHERENCY, None):
            march = march_of(play, others, speed(play, leader), anchors=[leader.body], coherency=coherency)
            if places := march.toward(leader.body.point):
                yield from rough_going(play, unit, march, Marched(march.staying() | places, march.check(places)))
                return


def tank_shock(play: Game, run: Run) -> Flow[None]:
    tank, target, most = run.tank, run.target, run.least
    while most + 1 <= speed(play, tank) and run.is_clear(most + 1):
        most += 1
    distance: int = yield Number(
        player=tank.side,
        kind="tank shock",
        title="Tank shock",
        prompt=f"How many inches does {play.name(tank)} drive at {target.name}?",
        actor=tank.id,
        least=run.least,
        most=most,
        suggest=run.least,
    )
    play.heading(tank.side, f"{play.name(tank)} drives at {target.name}")
    note_move([tank], distance)
    unmark(passengers(play, tank), Token.ACTED)
    end = {tank.id: run.after(distance)}
    approach, whole = _approach(run), Marched(end, run.march.check(end))
    own = unit_of(play, tank)
    yield from crashes(play, own, run.march, approach)
    tested = bool(endangered(play, run.march, approach))
    if not tested and endangered(play, run.march, whole):
        for model in (yield from crash_tests(play, own, [tank], whole)):
            yield from suffer(play, model, Damage.IMMOBILISED)
    if not is_alive(tank) or not can_drive(tank):
        return
    running = has(members(play, target), Token.FLEEING)
    held = not running and (yield from morale_check(play, target, "tank shock", _dread(play, tank), TANK_SHOCK))
    if held and (yield from _death_or_glory(play, run, distance)):
        return
    go(play, Marched(end, {tank.id: route_through([tank.body.point[:2], end[tank.id].point[:2]])}))
    make_way(play, tank)
    yield from _follow(play, own, tank, distance)
    if not held and members(play, target):
        yield from fall_back(play, target)
