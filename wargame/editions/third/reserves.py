"""Units that come on during the battle: reserves, deep strikes, waves, and a sustained attack."""

from dataclasses import replace
from random import Random

import shapely
from shapely.geometry.base import BaseGeometry

from wargame.editions.third.asking import choose, detail
from wargame.editions.third.basics import (
    STEPS,
    Game,
    View,
    below_half,
    card,
    foes,
    has,
    is_alive,
    mark,
    members,
    note_move,
    roll_call,
    transfer,
    unit_of,
    unmark,
)
from wargame.editions.third.cards import Unit
from wargame.editions.third.casualties import destroy
from wargame.editions.third.deployment import may_drop
from wargame.editions.third.feats import forget_feats
from wargame.editions.third.grounds import BOTTOM, LEFT, PLACES, RIGHT, TOP, Map, map_of
from wargame.editions.third.honours import HONOURED
from wargame.editions.third.landing import MARKER, on_the_marker
from wargame.editions.third.marches import rough_for, speed
from wargame.editions.third.missions import Do, Edges, Shape, Special, Take
from wargame.editions.third.modifiers import find
from wargame.editions.third.monsters import summon
from wargame.editions.third.retreat import Broke
from wargame.editions.third.sentries import alarm_round
from wargame.editions.third.setting_down import ARRIVE, Site, is_summoned, party, send_home, set_down, spots_in, waiting
from wargame.editions.third.words import Stat, Token
from wargame.editions.third.wrecking import inches, scatter
from wargame.engine.decisions import Option
from wargame.engine.hooks import Flow
from wargame.engine.placing import Place, placement
from wargame.engine.rolls import succeeds
from wargame.engine.state import Model, Status
from wargame.table.geometry import XY, Point, flat, gap_to, polar

LATER = Option("later", "Keep in reserve", "It is rolled for from the second turn.")
RECYCLED = "recycled"


def goal_of(scene: View, side: int) -> XY:
    """Roughly where a unit that arrives is needed."""
    chart, enemies = map_of(scene), foes(scene, side)
    if chart.ground(1 - chart.attacker).shape is Shape.OBJECTIVE or not enemies:
        return chart.objective.centroid.x, chart.objective.centroid.y
    return sum(m.body.x for m in enemies) / len(enemies), sum(m.body.y for m in enemies) / len(enemies)


def _entry(play: Game, chart: Map, unit: Unit) -> Flow[BaseGeometry]:
    """The stretches of edge by which it may come on."""
    side, which = unit.side, chart.ground(unit.side).enters
    if has(members(play, unit), RECYCLED):
        edges = shapely.union_all([chart.edge(each) for each in (*chart.home_edges(side), LEFT, RIGHT)])
        return edges.difference(chart.zone(1 - side))
    if which is Edges.RANDOM:
        ways = (TOP, BOTTOM, *chart.home_edges(side)[:1])
        names = [PLACES[4 + each].removesuffix(" edge") for each in ways]
        face = yield from inches(play, "Which edge: 1-2 {}, 3-4 {}, 5-6 {}".format(*names), side)
        return chart.edge(ways[(face - 1) // 2])
    return chart.table.exterior.intersection(chart.from_home(side, 0.001, which))


def _move_on(play: Game, unit: Unit, optional: bool) -> Flow[None]:
    """It is set down within one move of the edge, and keeps out of difficult terrain if there is room to."""
    chart, models = map_of(play), party(play, unit)
    edges, goal = (yield from _entry(play, chart, unit)), goal_of(play, unit.side)

    def site(movers: list[Model]) -> Site:
        reach = edges.buffer(min(speed(play, model) for model in movers), cap_style="flat").intersection(chart.table)
        rough = shapely.union_all([area.polygon for area in rough_for(play, movers)])
        deeper = edges.buffer(15).intersection(chart.table)
        prompt = "It moves on from the edge: set it down in the shaded area."
        return Site([reach.difference(rough), reach, deeper], prompt, ARRIVE, near=goal, may_enter=False)

    own = members(play, unit)
    carrier = site(models[len(own) :]) if models != own else None
    if (yield from set_down(play, unit, replace(site(own), carrier=carrier), [LATER] if optional else [])):
        unmark(models, Token.DUE)
        return
    note_move([model for model in models if Token.ABOARD in model.tokens], 0)
    for model in (each for each in models if each.on_table):
        inward = edges.distance(shapely.Point(model.body.point[:2])) + model.body.girth
        note_move([model], min(speed(play, model), inward))
        mark([model], Token.ACTED)


def _aim_drop(play: Game, unit: Unit) -> Flow[XY]:
    """The default is within shot of the enemy, and well in from the edges."""
    table, goal, enemies = map_of(play).table, goal_of(play, unit.side), foes(play, unit.side)

    def score(spot: XY) -> float:
        nearest = min((gap_to(each.body, (*spot, 0.0)) for each in enemies), default=9)
        return min(table.exterior.distance(shapely.Point(spot)), 12) - abs(nearest - 9) - flat(spot, goal) / 4

    def refusal(_: int | None, point: Point) -> str | None:
        return "Pick a point on the ground." if point[2] or not shapely.intersects_xy(table, *point[:2]) else None

    x, y = max(spots_in(table, Random(f"{unit.id} {play.state.dice_rolled}"), 60), key=score)
    answer: tuple[None, Point] = yield Place(
        player=unit.side,
        kind="deep strike",
        title=f"Deep strike: {unit.name}",
        prompt='Pick a point. It may scatter 2D6".',
        scene=play,
        region=table,
        rings=((MARKER, ""), (7, 'Usual scatter: 7"'), (12, 'At most 12"')),
        refusal=refusal,
        suggest=placement(None, (round(x, 2), round(y, 2), 0.0)),
    )
    return answer[1][:2]


def _deep_strike(play: Game, unit: Unit) -> Flow[None]:
    table, models = map_of(play).table, party(play, unit)
    spot = yield from _aim_drop(play, unit)
    play.heading(unit.side, f"{unit.name} deep strikes")
    if (angle := (yield from scatter(play, unit.side))) is not None:
        distance = yield from inches(play, "Inches scattered", unit.side, 2)
        spot = polar(spot, angle, distance)
        if distance == 2:
            for lost in dict.fromkeys(unit_of(play, model) for model in models):
                yield from destroy(play, lost, "lost on a double 1")
            return
    if not shapely.intersects_xy(table, *spot):
        play.note(f"{unit:misses} the battlefield, and will take no part.", "bad")
        send_home(models)
        return
    yield from set_down(play, unit, on_the_marker(play, spot))
    note_move(models, 0)
    mark(models, Token.ACTED)
    mark(models, Token.LANDED)


@STEPS.add
def arrive(play: Game, number: int) -> Flow[None]:
    unit, mission = play.rules.units[number], play.rules.mission
    if unit not in waiting(play, unit.side):
        return
    models, first = members(play, unit), play.state.round == 1
    drops = may_drop(play, unit)
    if drops and not has(models, Token.DUE):
        options = [Option("drop", "Deep strike")]
        if Special.RESERVES in mission.rules:
            options.append(Option("walk", "Move on from the edge"))
        if (yield from choose(unit.side, "arrival", unit.name, "How does it arrive?", options)) == "drop":
            yield from _deep_strike(play, unit)
            return
    free = any(stage.do is Do.MOVE_ON and stage.take is not Take.ALL for stage in mission.setup)
    yield from _move_on(play, unit, first and (drops or free))
    unmark(models, RECYCLED)


def _recycle(play: Game, unit: Unit) -> None:
    own = [play.state.models[each] for each in unit.models]
    if not unit.recycles or has(own, Token.ABSENT) or any(map(is_alive, [*own, *roll_call(play, unit)])):
        return
    for model in {each.id: each for each in (*roll_call(play, unit), *own)}.values():
        transfer(play, model, play.rules.units[play.rules.homes[model.id]])
    play.note(f"Fresh troops take the place of {unit.name}.")
    for model in own:
        model.status, model.wounds = Status.WAITING, card(play, model).wounds
        model.tokens = {Token.RESERVE: 1, Token.DUE: play.state.round, RECYCLED: 1}
    if unit.card is not None or any(key.startswith(HONOURED) for key in card(play, own[0]).rules):
        mark(own, Token.REPLACEMENT)
        forget_feats(play, unit)


def needed_to_arrive(scene: View, side: int) -> int | None:
    """The score for a reserve this turn. A defender who has sentries counts from the alarm."""
    turns = scene.state.round
    if side != scene.rules.attacker and Special.SENTRIES in scene.rules.mission.rules:
        raised = alarm_round(scene)
        turns = 0 if raised is None else turns - raised + 2
    return max(2, 6 - turns) if turns > 1 else None


def call_up(play: Game, side: int) -> Flow[None]:
    """As a turn begins."""
    if Special.SUSTAINED_ATTACK in play.rules.mission.rules and side == play.rules.attacker:
        for unit in (each for each in play.rules.units if each.side == side):
            _recycle(play, unit)
    dates = {unit: members(play, unit)[0].tokens.get(Token.DUE) for unit in waiting(play, side)}
    coming = [unit for unit, date in dates.items() if date and date <= play.state.round]
    undated = [unit for unit, date in dates.items() if not date]
    if undated and (needs := needed_to_arrive(play, side)):
        play.heading(side, "Reserves")
        for unit in undated:
            quick = find(play, Stat.RESERVES, play.state.models[unit.models[0]])
            label = f"{unit.name}, {quick.name}:" if quick else f"{unit.name}:"
            if (yield from succeeds(play, label, max(1, needs - quick.added), side)):
                coming.append(unit)
    play.then(*(summon(unit.id) if is_summoned(play, unit) else arrive(unit.id) for unit in coming))


def withdraw(play: Game, broke: Broke) -> Flow[None]:
    """In a sustained attack, broken Troops that cannot regroup may be taken off at once, to come again."""
    unit, models = broke.unit, members(play, broke.unit)
    own = all(unit_of(play, model) is play.rules.units[play.rules.homes[model.id]] for model in models)
    if unit.side == play.rules.attacker and unit.recycles and own and below_half(play, unit):
        options = (
            Option("off", "Take it off now", "It comes on again, whole, next turn."),
            Option("run", "Let it fall back"),
        )
        if (yield from detail(unit.side, "recycle", unit.name, "It is too weak to regroup.", options)) == "off":
            yield from destroy(play, unit, "it is taken off, to come again")
