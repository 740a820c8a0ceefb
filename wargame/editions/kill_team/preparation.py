"""Setting a mission up, part by part: strategic advantage, markers, zones, the killzone and the primary objective."""

import shapely
from shapely.geometry.base import BaseGeometry

from wargame.editions.kill_team import missions
from wargame.editions.kill_team.armies import NO_RULE
from wargame.editions.kill_team.basics import STEPS, Game, Table
from wargame.editions.kill_team.deployment import deploy_next
from wargame.editions.kill_team.markers import add_marker, nearest_place, why_not_lie
from wargame.editions.kill_team.modifiers import grant
from wargame.editions.kill_team.moments import announce
from wargame.editions.kill_team.rounds import clear_round, start_round
from wargame.editions.kill_team.scoring import OBJECTIVE, primary_objective
from wargame.editions.kill_team.scouting import scouting_phase, scouts_act
from wargame.editions.kill_team.unaligned import place_archivist
from wargame.editions.kill_team.victory import ADVANTAGE, by_advantage
from wargame.editions.kill_team.words import At, Switch
from wargame.editions.kill_team.zones import DIVISION, ZONES, all_divisions, portions, territory, zones
from wargame.engine.decisions import Decision, Option
from wargame.engine.dice import Amount
from wargame.engine.hooks import Flow
from wargame.engine.placing import Place, best_of
from wargame.engine.rolls import amount, at_random, roll_off
from wargame.engine.state import Step
from wargame.names import slug
from wargame.table.geometry import TOLERANCE, Point, flat


def agenda(mission: missions.Mission) -> tuple[Step, ...]:
    """The mission's own parts, with what every mission does before and after deployment."""
    deploying = [index for index, part in enumerate(mission.setup) if isinstance(part, missions.Deploy)]
    steps = [roll_environment()]
    for index in range(len(mission.setup)):
        steps += [before_deployment(), place_archivist()] if index == deploying[0] else []
        steps.append(set_up_part(index))
        steps += [deploy_next(index, 0, 1)] if index == deploying[-1] else []
    return *steps, after_deployment(), scouts_act(), begin_battle()


@STEPS.add
def roll_environment(play: Game) -> Flow[None]:
    table = play.rules.cards[0].faction.environments
    if play.rules.switched_on(Switch.SECTOR_IMPERIALIS) and table:
        play.heading(None, "Sector Imperialis")
        rule = table[((yield from amount(play, "Environment", Amount(1), 0)) - 1) % len(table)]
        if rule == NO_RULE or (play.rules.rulebook[f"0:{rule}"].campaign and not play.rules.campaign):
            play.note("No special rule in this battle")
            return
        for side in range(len(play.rules.side_names)):
            grant(play, f"0:{rule}", side, None)
        play.note(f"{play.rules.rulebook[f'0:{rule}'].name}: {play.rules.rulebook[f'0:{rule}'].text}")


@STEPS.add
def before_deployment(play: Game) -> Flow[None]:
    yield from announce(play, At.BEFORE_DEPLOYMENT)


@STEPS.add
def after_deployment(play: Game) -> Flow[None]:
    yield from announce(play, At.AFTER_DEPLOYMENT)


@STEPS.add
def begin_battle(play: Game) -> None:
    clear_round(play)
    if (goal := primary_objective(play)) and goal.one_marker and play.state.markers:
        play.state.markers = (play.state.markers[at_random(play, len(play.state.markers))],)
    play.then(start_round())


@STEPS.add
def set_up_part(play: Game, index: int) -> Flow[None]:
    part = play.rules.mission.setup[index]
    terrain = play.rules.terrain
    if isinstance(part, missions.Advantage):
        play.heading(None, "Strategic advantage")
        play.state.notes[ADVANTAGE] = yield from roll_off(play, range(len(play.state.sides)), dice=2)
        play.note(f"Greatest advantage: {play.rules.side_names[by_advantage(play)[0]]}")
    elif isinstance(part, missions.FixedMarkers):
        for across, down in part.at:
            add_marker(play, nearest_place(play, across * terrain.width, down * terrain.depth))
    elif isinstance(part, missions.PlacedMarkers):
        sides = [side for side in by_advantage(play, part.first) if part.serves(side)]
        play.then(*(place_marker(index, side) for _ in range(part.each) for side in sides))
    elif isinstance(part, missions.Zones):
        yield from _choose_zones(play, part)
    elif isinstance(part, missions.Scouting):
        if play.rules.switched_on(Switch.SCOUTING):
            play.then(scouting_phase())
    elif isinstance(part, missions.Deploy):
        play.then(deploy_next(index, 0, 0))
    else:
        yield from _roll_objective(play)


def _marker_score(scene: Table, part: missions.PlacedMarkers, side: int, point: Point) -> float:
    """A shared marker goes toward the middle. A side's own ones go near its zone."""
    terrain = scene.rules.terrain
    if ZONES in scene.state.notes:
        return -float(zones(scene)[side].distance(shapely.Point(point[:2]))) - point[2]
    return -abs(flat(point, (terrain.width / 2, terrain.depth / 2)) - part.apart * 0.7) - point[2]


@STEPS.add
def place_marker(play: Game, index: int, side: int) -> Flow[None]:
    part, terrain = play.rules.mission.setup[index], play.rules.terrain
    assert isinstance(part, missions.PlacedMarkers)
    edge = part.from_edge
    home = territory(play, side) if part.in_territory else shapely.box(0, 0, terrain.width, terrain.depth)
    region: BaseGeometry = shapely.box(edge, edge, terrain.width - edge, terrain.depth - edge).intersection(home)
    for marker in play.state.markers:
        region = region.difference(shapely.Point(marker.point[:2]).buffer(part.apart - TOLERANCE))

    def refusal(_: int | None, point: Point) -> str | None:
        x, y, _z = point
        if min(x, y, terrain.width - x, terrain.depth - y) < edge - TOLERANCE:
            return f'A marker must be at least {edge:g}" from every edge.'
        if not shapely.intersects_xy(home, x, y):
            return "The marker must be in your own half."
        if any(flat(point, marker.point) < part.apart - TOLERANCE for marker in play.state.markers):
            return f'Markers must be at least {part.apart:g}" apart.'
        return why_not_lie(play, point)

    decision: Place = Place(
        player=side,
        kind="marker",
        title="Place an objective marker",
        prompt=f'Click in the shaded area, at least {part.apart:g}" from any other marker.',
        scene=play,
        region=region,
        refusal=refusal,
        suggest=lambda: best_of(decision, None, lambda point: _marker_score(play, part, side, point)),
    )
    if not decision.has_room(None):
        play.note("There is no room for another marker")
        return
    _, point = yield decision
    add_marker(play, point)


def _choose_zones(play: Game, part: missions.Zones) -> Flow[None]:
    order, layouts = by_advantage(play, part.first), all_divisions(play)
    answer = yield Decision(
        player=order[-1],
        kind="divide",
        title="Divide the battlefield",
        prompt="Choose how it is divided. You choose your part last.",
        options=tuple(Option(slug(name), name, regions=tuple(shapes.values())) for name, shapes in layouts.items()),
        suggest=slug(next(iter(layouts))),
    )
    play.state.notes[DIVISION] = ([slug(name) for name in layouts].index(answer),)
    free = {slug(name): (index, name, shape) for index, (name, shape) in enumerate(portions(play).items())}
    chosen = {side: side for side in order} if part.layout is missions.Layout.WHOLE_TABLE else {}
    for side in order if not chosen else ():
        answer = yield Decision(
            player=side,
            kind="zone",
            title="Choose your deployment zone",
            prompt="Click a zone on the table.",
            options=tuple(Option(key, name, regions=(shape,)) for key, (_, name, shape) in free.items()),
            suggest=min(free, key=lambda key: abs(free[key][0] - side)),
        )
        chosen[side] = free.pop(answer)[0]
        if part.layout is missions.Layout.ANY_EDGE:
            # Edges come in opposite pairs.
            free = {key: zone for key, zone in free.items() if zone[0] == chosen[side] ^ 1}
    play.state.notes[ZONES] = tuple(chosen[side] for side in sorted(chosen))


def _roll_objective(play: Game) -> Flow[None]:
    objectives = play.rules.mission.objectives
    play.heading(None, "Primary objective")
    if len(objectives) in (3, 6):
        index = (yield from amount(play, "Objective", Amount(1, len(objectives)), by_advantage(play)[0])) - 1
    else:
        index = at_random(play, len(objectives))
    play.state.notes[OBJECTIVE] = (index,)
    play.note(f"{objectives[index].name}: {objectives[index].text}")
