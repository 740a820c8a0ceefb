"""The Ambull, its Borewyrms and the Archivist, which belong to no player and act by fixed rules."""

import math

from wargame.editions.kill_team.basics import (
    STEPS,
    Game,
    Table,
    card,
    closest,
    is_engaged,
    is_shaken,
    roster,
    visible_enemies,
)
from wargame.editions.kill_team.charge import charge_at, charge_targets, note_charge
from wargame.editions.kill_team.fight import nearest_of
from wargame.editions.kill_team.modifiers import characteristic
from wargame.editions.kill_team.movement import advance_roll
from wargame.editions.kill_team.moving import FLYING, clear_reach, go
from wargame.editions.kill_team.shooter import Licence
from wargame.editions.kill_team.shooting import shoot
from wargame.editions.kill_team.words import ENGAGED, Phase, Stat, Token
from wargame.engine.decisions import ChooseModels, Option, ids
from wargame.engine.dice import Amount
from wargame.engine.hooks import Flow
from wargame.engine.placing import nearest_standing
from wargame.engine.reach import DETOUR
from wargame.engine.rolls import amount, succeeds
from wargame.engine.state import Model, Status
from wargame.table.geometry import Body, Point, gap, gap_to, polar, within
from wargame.table.ground import ground_for

GUARDED = 6.0
"""The Archivist charges those who come this close to a marker."""
WARY = 18.0
MANIPULATES = 12.0


def _unaligned(scene: Table) -> list[Model]:
    return roster(scene, len(scene.state.sides))


def _is_archivist(scene: Table, model: Model) -> bool:
    return "THE ARCHIVIST" in card(scene, model).keywords


def lurking_at(scene: Table) -> Point | None:
    """The Ambull's counter, until it surfaces."""
    first = _unaligned(scene)[:1]
    lurks = first and first[0].status is Status.WAITING and not _is_archivist(scene, first[0])
    return (scene.rules.terrain.width / 2, scene.rules.terrain.depth / 2, 0.0) if lurks else None


def _scatter(play: Game, model: Model, berth: float) -> Flow[None]:
    """From the centre, stopping short of whatever is in the way."""
    terrain = play.rules.terrain
    centre = (terrain.width / 2, terrain.depth / 2, 0.0)
    angle = math.radians(60 * ((yield from amount(play, "Direction", Amount(1), model.side)) - 1) - 90)
    distance = yield from amount(play, "Distance", Amount(2), model.side)
    line = [(*polar(centre, angle, tenths / 10), 0.0) for tenths in range(distance * 10, -1, -1)]

    def first_clear(margin: float) -> Point | None:
        wide = model.body._replace(radius=model.body.radius + margin)
        ground = ground_for(terrain, wide, FLYING)
        return next((point for point in line if not play.why_not_stand(wide.at(point), ground, play.crowd())), None)

    rolled_is_free = not play.why_not_stand(
        model.body.at(line[0]), ground_for(terrain, model.body, FLYING), play.crowd()
    )
    spot = line[0] if rolled_is_free else first_clear(berth) or first_clear(0) or nearest_standing(play, model, centre)
    if spot:
        play.set_up(model, spot)


@STEPS.add
def place_archivist(play: Game) -> Flow[None]:
    for model in _unaligned(play):
        if _is_archivist(play, model):
            play.heading(model.side, "The Archivist arrives")
            yield from _scatter(play, model, ENGAGED)


def _surface(play: Game) -> Flow[None]:
    ambull, *young = _unaligned(play)
    play.heading(ambull.side, "Does the Ambull surface?")
    if not (yield from succeeds(play, "Surfaces", max(1, 6 - play.state.round), ambull.side)):
        return
    yield from _scatter(play, ambull, 0)
    if not ambull.on_table:
        return
    play.note("The Ambull surfaces", "bad", ambull, "Surfaces!")
    for wyrm in young[: (yield from amount(play, "Borewyrms", Amount(1, 3), ambull.side)) - 1]:
        spot = nearest_standing(play, wyrm, ambull.body.point)
        if spot and within(gap(wyrm.body.at(spot), ambull.body), 1):
            play.set_up(wyrm, spot)
    for model in play.team(ambull.side):
        if prey := play.enemies_near(model, ENGAGED):
            note_charge(play, model, prey)


def unaligned_act(play: Game) -> Flow[None]:
    """At the start of a phase, before any team's model."""
    if play.state.phase == Phase.MOVEMENT and lurking_at(play):
        yield from _surface(play)
    for model in play.team(len(play.state.sides)):
        if not model.on_table or not play.enemies(model.side):
            continue
        if play.state.phase == Phase.MOVEMENT and not is_engaged(play, model):
            yield from _move(play, model)
        elif play.state.phase == Phase.SHOOTING and card(play, model).guns and (seen := visible_enemies(play, model)):
            yield from shoot(play, model, Licence(((yield from nearest_of(play, model, seen)).id,)))


def _move(play: Game, model: Model) -> Flow[None]:
    archivist = _is_archivist(play, model)
    markers = [marker.point for marker in play.state.markers] if archivist else []
    prey = [
        enemy
        for enemy in charge_targets(play, model)
        if not markers or any(within(gap_to(enemy.body, marker), GUARDED) for marker in markers)
    ]
    if prey:
        yield from charge_at(play, model, [(yield from nearest_of(play, model, prey))])
        return
    if markers:
        goal = Body(-1, *min(markers, key=lambda marker: gap_to(model.body, marker)), 0, 0, 0)
    else:
        goal = closest(model, play.enemies(model.side))[0].body
    if gap(model.body, goal) < 0.05:
        return
    allowance = characteristic(play, model, Stat.M)
    if gap(model.body, goal) > allowance and not (archivist and visible_enemies(play, model, WARY)):
        allowance += yield from advance_roll(play, model)
    else:
        play.heading(model.side, f"{play.name(model)} moves")
    reach = clear_reach(play, model, allowance)
    way = reach.approach(goal, 0 if markers else ENGAGED + 0.02, gap(model.body, goal) + DETOUR, end_near=False)
    if route := (way and reach.shorten(way)) or reach.toward(goal.point):
        yield from go(play, model, route, reach)


def manipulate(play: Game) -> Flow[None]:
    for archivist in [model for model in play.team(len(play.state.sides)) if _is_archivist(play, model)]:
        for side in play.state.order:
            able = [m for m in visible_enemies(play, archivist, MANIPULATES) if is_shaken(m) and m.side != side]
            answer = yield ChooseModels(
                player=side,
                kind="pick",
                title="The Archivist's influence",
                prompt="Choose a shaken enemy near the Archivist. It is yours to command this round.",
                actor=archivist.id,
                models=ids(able),
                options=(Option("pass", "Nobody", passes=True),),
                suggest=list(ids(able[:1])) or "pass",
            )
            if answer != "pass":
                model = play.state.models[answer[0]]
                del model.tokens[Token.SHAKEN]
                model.side, model.tokens[Token.MANIPULATED] = side, 1
                play.heading(side, f"{play.name(model)} is manipulated")


def release_manipulated(play: Game) -> None:
    for model in play.state.models:
        if model.tokens.pop(Token.MANIPULATED, None):
            model.side, model.tokens[Token.SHAKEN] = card(play, model).side, 1
