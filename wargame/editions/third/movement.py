"""The Movement phase: who moves next, and how each unit may."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from wargame.editions.third.asking import as_answer, choose, pick_unit
from wargame.editions.third.basics import (
    STEPS,
    Game,
    View,
    active,
    bodies,
    can_drive,
    card,
    centre,
    foes,
    has,
    is_armoured,
    mark,
    members,
    note_move,
    opponents,
    passengers,
    standing,
    stragglers,
    units,
    unmark,
)
from wargame.editions.third.cards import Unit
from wargame.editions.third.company import join_characters, part, partings_of
from wargame.editions.third.display import cost_of_moving
from wargame.editions.third.going import difficulty_ahead, rough_going
from wargame.editions.third.holds import (
    Hold,
    enter,
    has_room,
    hold_of,
    holds_beside,
    holds_near,
    roof_places,
    step_out,
    step_up,
    way_out,
    way_up,
    why_no_room,
    why_not_leave,
)
from wargame.editions.third.marches import DRIVE, go, longest, march_of, speed, why_not_keep_pace
from wargame.editions.third.modifiers import CRUISING
from wargame.editions.third.sections import Section, roofs, section_of
from wargame.editions.third.tank_shock import Run, runs_for, tank_shock, why_no_run
from wargame.editions.third.words import BERTH, Sort, Token, Trait
from wargame.engine.aiming import Face, facing
from wargame.engine.decisions import Interruption, Option
from wargame.engine.events import Turned
from wargame.engine.hooks import Flow
from wargame.engine.march import March, Places
from wargame.engine.squads import Marched, SquadMove, placed
from wargame.engine.state import Model
from wargame.table.coherency import touching
from wargame.table.geometry import bearing, gap
from wargame.table.lanes import route_through
from wargame.table.routes import Route

Deed = Callable[[], Flow[None]]
STAY = Option("stay", "Stay", "The unit holds its ground.", passes=True)


@dataclass(frozen=True)
class Halted:
    """A hook, announced when a unit has made a move of its own choosing."""

    unit: Unit
    marched: Marched


@dataclass
class Errands:
    """A hook, announced before a unit moves. A mission adds what else it may do, each with its deed."""

    unit: Unit
    march: March
    offered: dict[Option, Deed]


def _free(scene: View, unit: Unit, models: Sequence[Model]) -> list[Model]:
    """Those that may move. In a close combat, that is those who are clear of the enemy."""
    mobile = list(filter(can_drive, models))
    if not opponents(scene, unit):
        return mobile
    held = {own for own, _ in touching(bodies(mobile), bodies(foes(scene, unit.side)), BERTH)}
    return [model for model in mobile if model.on_table and Token.SECTION not in model.tokens and model.id not in held]


def why_not_move(scene: View, unit: Unit) -> str | None:
    models = members(scene, unit)
    if has(models, Token.ACTED):
        return "It has had its move."
    if has(models, Token.PINNED):
        return "It is pinned."
    if has(models, Token.UNAWARE):
        return "The alarm has not been raised."
    if not _free(scene, unit, models):
        return "It is in close combat." if opponents(scene, unit) else "It is stunned or immobilised."
    return why_not_leave(scene, models)


def _plan(scene: View, unit: Unit) -> tuple[March, Places | None]:
    """How the unit may move and, if it has to restore its coherency, the least move that does or else comes nearest."""
    models = members(scene, unit)
    movers = _free(scene, unit, models)
    if roof := section_of(movers[0]):
        march = way_up(scene, movers, roof, moving=True)
    else:
        each = {model.id: speed(scene, model) for model in movers}
        anchors = [model for model in models if model.on_table and can_drive(model) and model.id not in each]
        march = march_of(scene, movers, max(each.values()), each=each, anchors=bodies(anchors))
    if len(movers) > 1 and card(scene, movers[0]).sort is Sort.VEHICLE:
        march.rule = partial(why_not_keep_pace, march.starts)
    if len(models) == 1 or not stragglers(scene, unit):
        return march, None
    if opponents(scene, unit):
        return replace(march, coherency=None), None
    if gathered := march.fit({}):
        return march, gathered
    loose, (x, y, _) = replace(march, coherency=None), centre(standing(scene, unit))
    return loose, loose.fit({model.id: (x, y, model.body.z) for model in movers})


def _nearest_foe(scene: View, models: Sequence[Model]) -> Model:
    return min(foes(scene, models[0].side), key=lambda foe: gap(foe.body, models[0].body), default=models[0])


def _meaning(scene: View, unit: Unit, march: March, routes: dict[int, Route]) -> str:
    far, models = max((route.cost for route in routes.values()), default=0.0), members(scene, unit)
    words = [difficulty_ahead(scene, march, routes)]
    words += cost_of_moving(scene, models, far) if far else []
    return " · ".join(filter(None, words))


def _face(play: Game, model: Model) -> Flow[None]:
    model.facing = yield Face(
        player=model.side,
        kind="face",
        title=f"Face {play.name(model)}",
        prompt="Its front armour is toward where it faces.",
        actor=model.id,
        arc=1.571,
        length=4,
        suggest=facing(bearing(model.body.point, _nearest_foe(play, [model]).body.point)),
        interruption=Interruption.DETAIL,
        matters=False,
    )
    play.log.append(Turned(model.id, model.facing))


def _finish(play: Game, unit: Unit, march: March, marched: Marched) -> Flow[None]:
    """Makes a move on the table. All of a squadron that can move counts as having gone as far as its fastest."""
    play.heading(unit.side, f"{unit:moves}")
    marched = yield from rough_going(play, unit, march, marched)
    models = members(play, unit)
    if far := longest(marched):
        note_move([model for model in models if model.id in marched.places] if is_armoured(play, unit) else models, far)
    for model in models:
        unmark(passengers(play, model), Token.ACTED)
        if card(play, model).sort is Sort.WALKER and can_drive(model):
            yield from _face(play, model)
    yield from play.announce(Halted(unit, marched))
    if (models := standing(play, unit)) and not opponents(play, unit) and (holds := holds_beside(play, models)):
        options = [Option("outside", "Stay outside", passes=True), *(hold.option(play) for hold in holds)]
        prompt = f'{unit:is} within 2" of a way in.'
        answer = yield from choose(unit.side, "embark", "Get inside?", prompt, options, actor=models[0])
        for hold in holds:
            if hold.id == answer:
                yield from _get_into(play, unit, hold)


def _place(unit: Unit, kind: str, prompt: str, march: March, usual: Places) -> Flow[Marched]:
    """A move that the unit is committed to."""
    answer: Marched = yield SquadMove(
        player=unit.side,
        kind=kind,
        title=f"Move {unit.name}",
        prompt=prompt,
        actor=march.bodies[0].id,
        march=march,
        preview=usual,
        suggest=placed(usual),
    )
    return answer


def _get_into(play: Game, unit: Unit, hold: Hold) -> Flow[None]:
    models = members(play, unit)
    note_move(models, 0)
    if hold.section and hold.is_roof(play) and (usual := roof_places(play, models, hold.section)):
        march = way_up(play, models, hold.section)
        step_up(play, hold.section, (yield from _place(unit, "roof", "Set it down on the roof.", march, usual)))
    else:
        enter(play, models, hold)


def _board(play: Game, unit: Unit, hold: Hold) -> Flow[None]:
    play.heading(unit.side, f"{unit:moves}")
    yield from _get_into(play, unit, hold)


def _get_out(play: Game, unit: Unit, hold: Hold, marched: Marched) -> Flow[None]:
    """The unit may then move on, unless its transport has moved."""
    models = members(play, unit)
    play.heading(unit.side, f"{unit:gets} out")
    note_move(models, 0)
    mark(models, Token.LOADED)
    unmark(models, Token.ABOARD, Token.SECTION)
    go(play, marched)
    if not (hold.holder and Token.MOVED in hold.holder.tokens):
        unmark(models, Token.ACTED)
    yield from play.announce(Halted(unit, marched))


def _climb_down(play: Game, unit: Unit, hold: Hold, march: March, usual: Places) -> Flow[None]:
    prompt = f'Set it down within 2" of {hold.name(play)}.'
    yield from _get_out(play, unit, hold, (yield from _place(unit, "disembark", prompt, march, usual)))


def _jump(play: Game, unit: Unit, roof: Section | None, march: March, usual: Places) -> Flow[None]:
    """A flight to a roof, or from one to the ground."""
    models, prompt = members(play, unit), f'Fly it up to {march.allowance:g}", to the {"roof" if roof else "ground"}.'
    marched = yield from _place(unit, "jump", prompt, march, usual)
    unmark(models, Token.SECTION)
    if roof:
        mark(models, Token.SECTION, roof.number)
    yield from _finish(play, unit, march, marched)


def _why_not_landed(starts: Places, places: Places) -> str | None:
    return "The whole unit must leave the roof." if any(places[each] == body for each, body in starts.items()) else None


def _jumps(play: Game, unit: Unit, models: Sequence[Model]) -> Iterator[tuple[Option, Deed]]:
    """The roofs that a unit with jump packs can reach, and the ground if it is on one."""
    if any(card(play, model).sort is not Sort.JUMP_PACK for model in models):
        return
    here, reach = section_of(models[0]), min(speed(play, model) for model in models)
    for roof in roofs(play):
        outline, hold = roof.outline(play), Hold(section=roof)
        near = all(outline.distance(model.body.outline) < reach for model in models)
        if roof != here and near and has_room(play, hold, models):
            march = way_up(play, models, roof, moving=True)
            if usual := march.fit({each: b.point for each, b in (roof_places(play, models, roof) or {}).items()}):
                option = Option(f"land {roof.number}", f"Jump to: {hold.name(play)}", "The unit lands there, in cover.")
                yield option, partial(_jump, play, unit, roof, march, usual)
    if here:
        hold, march = Hold(section=here), march_of(play, models, reach)
        march.rule = partial(_why_not_landed, march.starts)
        beside = step_out(way_out(play, models, hold), hold, _nearest_foe(play, models).body.point[:2]) or {}
        if usual := march.fit({each: body.point for each, body in beside.items()}):
            yield (
                Option("jump", "Jump down", "The unit flies to the ground."),
                partial(_jump, play, unit, None, march, usual),
            )


def _ways_on(play: Game, unit: Unit, models: Sequence[Model]) -> Iterator[tuple[Option, Deed]]:
    """The places that the unit may go into, onto or down from. One that has no room says why."""
    here = hold_of(play, models[0])
    for hold in here.adjacent(play) if here else holds_near(play, models):
        option = hold.option(play)._replace(why_not=why_no_room(play, hold, models))
        if here and hold.section:
            option = option._replace(label=f"Go to: {hold.name(play)}")
        yield option, partial(_board, play, unit, hold)
    if here and here.section and here.section.bunker(play):
        march = way_out(play, models, here)
        if usual := step_out(march, here, _nearest_foe(play, models).body.point[:2]):
            option = Option("down", "Climb down", "The unit may then move on.")
            yield option, partial(_climb_down, play, unit, here, march, usual)
    if models[0].on_table:
        yield from _jumps(play, unit, models)


def _shock(play: Game, unit: Unit, run: Run) -> Flow[None]:
    yield from tank_shock(play, run)
    end = run.tank.body
    route = route_through([run.start.point[:2], end.point[:2]])
    yield from play.announce(Halted(unit, Marched({end.id: end}, {end.id: route})))


def _rings(scene: View, model: Model) -> tuple[tuple[float, str], ...]:
    """The speeds beyond which a vehicle fires less."""
    of = card(scene, model)
    if of.sort is not Sort.VEHICLE:
        return ()
    if Trait.FAST in of.kind.types:
        return (CRUISING, "fires all weapons"), (DRIVE, "fires one weapon")
    return ((CRUISING, "fires one weapon"),)


def _ask_on_the_table(play: Game, unit: Unit, options: Sequence[Option], deeds: dict[Option, Deed]) -> Flow[str | None]:
    """Makes the move that the player drags, or returns the option picked instead. More deeds are added on the way."""
    (march, gathered), first = _plan(play, unit), members(play, unit)[0]
    yield from play.announce(errands := Errands(unit, march, {}))
    text = "Drives at them: they take a Morale check."
    shocks = {
        Option(f"shock {run.target.id}", f"Tank shock {run.target.name}", text): partial(_shock, play, unit, run)
        for run in runs_for(play, unit)
    }
    deeds |= errands.offered | shocks
    barred = [Option("overrun", "Tank shock", why_not=why)] if not shocks and (why := why_no_run(play, unit)) else []
    stay = STAY._replace(why_not="It must move back into coherency." if gathered else None)
    answer: Marched | str = yield SquadMove(
        player=unit.side,
        kind="move",
        title=f"Move {unit.name}",
        prompt=f'Drag it up to {march.allowance:g}".',
        actor=march.bodies[0].id,
        march=march,
        preview=gathered,
        rings=_rings(play, first),
        describe=lambda _, routes: _meaning(play, unit, march, routes),
        options=(*errands.offered, stay, *options, *shocks, *barred),
        suggest=as_answer(gathered, STAY.id),
    )
    if isinstance(answer, str):
        return answer
    mark(members(play, unit), Token.ACTED)
    yield from _finish(play, unit, march, answer)
    return None


def _ask_inside(play: Game, unit: Unit, hold: Hold, options: Sequence[Option]) -> Flow[str | None]:
    """Sets the unit down outside, or returns the option picked instead."""
    models, title, name = members(play, unit), f"Move {unit.name}", hold.name(play)
    if hold.section and hold.section.storey:
        return (yield from choose(unit.side, "stairs", title, f"It is in {name}.", [STAY, *options], actor=models[0]))
    answer: Marched | str = yield SquadMove(
        player=unit.side,
        kind="disembark",
        title=f"Get out with {unit.name}",
        prompt=f'Set it down within 2" of {name}, or leave it inside.',
        actor=models[0].id,
        march=way_out(play, models, hold),
        options=(STAY._replace(label="Stay inside"), *options),
        suggest=STAY.id,
    )
    if isinstance(answer, str):
        return answer
    mark(models, Token.ACTED)
    yield from _get_out(play, unit, hold, answer)
    return None


def move_unit(play: Game, unit: Unit) -> Flow[None]:
    models, free = members(play, unit), not opponents(play, unit)
    deeds = dict(_ways_on(play, unit, models)) if free else {}
    partings = partings_of(play, models) if free else {}
    if not models[0].on_table and (hold := hold_of(play, models[0])):
        answer = yield from _ask_inside(play, unit, hold, [*deeds, *partings])
    else:
        answer = yield from _ask_on_the_table(play, unit, [*deeds, *partings], deeds)
    if leaving := next((model for option, model in partings.items() if option.id == answer), None):
        yield from move_unit(play, part(play, leaving))
    elif answer:
        mark(models, Token.ACTED)
        if deed := next((deed for option, deed in deeds.items() if option.id == answer), None):
            yield from deed()


@STEPS.add
def next_move(play: Game) -> Flow[None]:
    side = active(play)
    refusals = {unit: why_not_move(play, unit) for unit in units(play, side)}
    unit = yield from pick_unit(play, side, "mover", "Movement", "Pick a unit to move.", refusals)
    if isinstance(unit, Unit):
        play.then(next_move())
        yield from move_unit(play, unit)


@STEPS.add
def end_movement(play: Game) -> Flow[None]:
    side = active(play)
    for unit in units(play, side):
        if not stragglers(play, unit) or opponents(play, unit):
            continue
        if not why_not_move(play, unit):
            march, places = _plan(play, unit)
            if places:
                yield from _finish(play, unit, march, Marched(march.staying() | places, march.check(places)))
        if stragglers(play, unit):
            mark(members(play, unit), Token.SCATTERED)
    yield from join_characters(play, side)
