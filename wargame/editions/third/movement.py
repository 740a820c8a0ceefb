"""The Movement phase: who moves next, and how each unit may."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from wargame.editions.third.asking import as_answer, choose, detail, pick_unit
from wargame.editions.third.basics import (
    STEPS,
    Game,
    View,
    active,
    apart,
    bodies,
    can_drive,
    card,
    centre,
    foes,
    has,
    is_armoured,
    is_character,
    mark,
    members,
    note_move,
    opponents,
    passengers,
    standing,
    stragglers,
    transfer,
    unit_of,
    units,
    unmark,
)
from wargame.editions.third.cards import Unit
from wargame.editions.third.going import difficulty_ahead, rough_going
from wargame.editions.third.holds import (
    Hold,
    enter,
    has_room,
    hold_of,
    holds_beside,
    step_out,
    way_out,
    way_up,
    why_not_leave,
)
from wargame.editions.third.marches import go, longest, march_of, speed
from wargame.editions.third.tank_shock import runs_for, tank_shock
from wargame.editions.third.words import BERTH, COHERENCY, Sort, Token, Type
from wargame.engine.aiming import Face, facing
from wargame.engine.decisions import Interruption, Option, ids
from wargame.engine.events import Turned
from wargame.engine.hooks import Flow
from wargame.engine.march import March, Places
from wargame.engine.squads import Marched, SquadMove
from wargame.engine.state import Model
from wargame.table.geometry import bearing, gap, within
from wargame.table.routes import Route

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
    offered: dict[Option, Callable[[], Flow[None]]]


def _free(scene: View, unit: Unit) -> list[Model]:
    """Those that may move. In a close combat, that is those who are clear of the enemy."""
    models = list(filter(can_drive, members(scene, unit)))
    if opponents(scene, unit):
        enemies = foes(scene, unit.side)
        return [
            m for m in models if m.on_table and Token.SECTION not in m.tokens and not within(apart([m], enemies), BERTH)
        ]
    return models


def why_not_move(scene: View, unit: Unit) -> str | None:
    models = members(scene, unit)
    if has(models, Token.ACTED):
        return "It has had its move."
    if has(models, Token.PINNED):
        return "It is pinned."
    if has(models, Token.UNAWARE):
        return "The alarm has not been raised."
    if not _free(scene, unit):
        return "It is in close combat." if opponents(scene, unit) else "It is stunned or immobilised."
    return why_not_leave(scene, models) if has(models, Token.ABOARD) else None


def _gathering(scene: View, unit: Unit, march: March) -> Places | None:
    """The least move that restores coherency."""
    return march.fit({}) if stragglers(scene, unit) else None


def march_for(scene: View, unit: Unit) -> March:
    movers = _free(scene, unit)
    each = {model.id: speed(scene, model) for model in movers}
    anchors = [model for model in standing(scene, unit) if model not in movers and can_drive(model)]
    march = march_of(scene, movers, max(each.values()), each=each, anchors=bodies(anchors))
    if stragglers(scene, unit) and (opponents(scene, unit) or _gathering(scene, unit, march) is None):
        return replace(march, coherency=None)
    return march


def _nearest_foe(scene: View, models: Sequence[Model]) -> Model:
    return min(foes(scene, models[0].side), key=lambda foe: gap(foe.body, models[0].body), default=models[0])


def _meaning(scene: View, unit: Unit, march: March, routes: dict[int, Route]) -> str:
    far, models = max((route.cost for route in routes.values()), default=0.0), members(scene, unit)
    words = [difficulty_ahead(scene, march, routes)]
    if far and not is_armoured(scene, unit):
        heavy = any(arms.type is Type.HEAVY and not arms.mount for model in models for arms in card(scene, model).guns)
        words.append("heavy weapons cannot fire" * heavy)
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
    play.heading(unit.side, f"{unit.name} moves")
    marched = yield from rough_going(play, unit, march, marched)
    models = members(play, unit)
    if far := longest(marched):
        note_move([model for model in models if model.id in marched.places] if is_armoured(play, unit) else models, far)
    unmark([model for model in models if model.id in marched.places and far], Token.SECTION)
    for model in models:
        unmark(passengers(play, model), Token.ACTED)
        if card(play, model).sort is Sort.WALKER and can_drive(model):
            yield from _face(play, model)
    yield from play.announce(Halted(unit, marched))
    if (models := standing(play, unit)) and not opponents(play, unit) and (holds := holds_beside(play, models)):
        options = [Option("outside", "Stay outside", passes=True), *(hold.option(play) for hold in holds)]
        answer = yield from choose(
            unit.side, "embark", "Get inside?", f'All of {unit.name} is within 2".', options, actor=models[0]
        )
        for hold in holds:
            if hold.id == answer:
                enter(play, models, hold)


def _partings(scene: View, unit: Unit) -> dict[str, Model]:
    models = members(scene, unit)
    if opponents(scene, unit) or len(models) < 2:
        return {}
    return {f"alone {model.id}": model for model in models if card(scene, model).independent}


def _part(play: Game, model: Model) -> Unit:
    """The character leaves the unit. If the unit is his own, those who have joined him go back to theirs."""
    own = play.rules.units[play.rules.homes[model.id]]
    for each in [model] if unit_of(play, model) is not own else members(play, own):
        transfer(play, each, play.rules.units[play.rules.homes[each.id]])
    return unit_of(play, model)


def _move_in_the_open(play: Game, unit: Unit) -> Flow[None]:
    models, march = members(play, unit), march_for(play, unit)
    gathered = _gathering(play, unit, march) if march.coherency else None
    holds = {} if opponents(play, unit) else {hold.id: hold for hold in holds_beside(play, models)}
    partings, runs = _partings(play, unit), {f"shock {run.target.id}": run for run in runs_for(play, unit)}
    yield from play.announce(errands := Errands(unit, march, {}))
    options = [
        *errands.offered,
        STAY._replace(why_not="It must move back into coherency." if gathered else None),
        *(hold.option(play) for hold in holds.values()),
        *(Option(key, f"Move {play.name(m)} alone", "The character leaves the unit.") for key, m in partings.items()),
        *(
            Option(key, f"Tank shock {r.target.name}", "Drives at them: they take a Morale check.")
            for key, r in runs.items()
        ),
    ]
    fires_to = [(6.0, "fires less beyond")] if card(play, models[0]).sort is Sort.VEHICLE else []
    answer: Marched | str = yield SquadMove(
        player=unit.side,
        kind="move",
        title=f"Move {unit.name}",
        prompt=f'Drag it up to {march.allowance:g}".',
        actor=march.bodies[0].id,
        march=march,
        preview=gathered,
        rings=tuple(fires_to),
        describe=lambda _, routes: _meaning(play, unit, march, routes),
        options=tuple(options),
        suggest=as_answer(gathered, STAY.id),
    )
    if isinstance(answer, str) and answer in partings:
        yield from move_unit(play, _part(play, partings[answer]))
        return
    mark(models, Token.ACTED)
    if isinstance(answer, Marched):
        yield from _finish(play, unit, march, answer)
    elif answer in holds:
        play.heading(unit.side, f"{unit.name} moves")
        note_move(models, 0)
        enter(play, models, holds[answer])
    elif answer in runs:
        yield from tank_shock(play, runs[answer])
    for option, deed in errands.offered.items():
        if option.id == answer:
            yield from deed()


def _climb(play: Game, unit: Unit, to: Hold) -> Flow[None]:
    assert to.section
    models = members(play, unit)
    if not to.section.is_roof(play):
        enter(play, models, to)
        return
    march = way_up(play, models, to.section)
    go(play, (yield from _set_down(unit, march, _on_roof(play, models, to), "Set it down on the roof.", ())))
    mark(models, Token.SECTION, to.section.number)


def _on_roof(scene: View, models: Sequence[Model], hold: Hold) -> Places | None:
    assert hold.section
    middle = hold.section.outline(scene).centroid
    return way_up(scene, models, hold.section).toward((middle.x, middle.y), spacing=0.2)


def _set_down(unit: Unit, march: March, usual: Places | None, prompt: str, options: Sequence[Option]) -> Flow[Marched]:
    answer: Marched = yield SquadMove(
        player=unit.side,
        kind="disembark",
        title=f"Move {unit.name}",
        prompt=prompt,
        actor=march.bodies[0].id,
        march=march,
        options=tuple(options),
        suggest=STAY.id if options else as_answer(usual, STAY.id),
    )
    return answer


def _move_from(play: Game, unit: Unit, hold: Hold) -> Flow[None]:
    """A unit that is in or on something stays, gets out, or goes up or down a storey."""
    models, section = members(play, unit), hold.section
    floors = [Hold(section=each) for each in section.adjacent(play)] if section else []
    stairs = {
        floor.id: floor
        for floor in floors
        if floor.section
        and has_room(play, floor, models)
        and (not floor.section.is_roof(play) or _on_roof(play, models, floor))
    }
    partings = {} if hold.holder else _partings(play, unit)
    options = [
        STAY,
        *(Option(key, f"Go to: {floor.name(play)}") for key, floor in stairs.items()),
        *(Option(key, f"Move {play.name(m)} alone", "The character leaves the unit.") for key, m in partings.items()),
    ]
    answer: Marched | str
    on_roof = section is not None and section.is_roof(play)
    if section and on_roof:
        answer = yield from _set_down(unit, way_up(play, models, section), None, "Move it about the roof.", options)
    elif section and section.storey:
        answer = yield from choose(
            unit.side, "stairs", f"Move {unit.name}", f"It is in {hold.name(play)}.", options, actor=models[0]
        )
    else:
        prompt = f'Set it down within 2" of {hold.name(play)}, or leave it inside.'
        answer = yield from _set_down(unit, way_out(play, models, hold), None, prompt, options)
    if isinstance(answer, str) and answer in partings:
        yield from move_unit(play, _part(play, partings[answer]))
        return
    mark(models, Token.ACTED)
    if answer == STAY.id:
        return
    play.heading(unit.side, f"{unit.name} {'moves' if section else 'disembarks'}")
    note_move(models, 0)
    if isinstance(answer, str):
        yield from _climb(play, unit, stairs[answer])
        return
    go(play, answer)
    if not on_roof:
        mark(models, Token.LOADED)
        unmark(models, Token.ABOARD, Token.SECTION)
        if not (hold.holder and Token.MOVED in hold.holder.tokens):
            unmark(models, Token.ACTED)
        yield from play.announce(Halted(unit, answer))


def way_off(scene: View, unit: Unit, toward: tuple[float, float]) -> Places | None:
    """Where the unit would get out, on the side that faces the point."""
    models = members(scene, unit)
    hold = hold_of(scene, models[0])
    return hold and step_out(way_out(scene, models, hold), hold, toward)


def move_unit(play: Game, unit: Unit) -> Flow[None]:
    hold = hold_of(play, members(play, unit)[0])
    yield from _move_from(play, unit, hold) if hold else _move_in_the_open(play, unit)


@STEPS.add
def next_move(play: Game) -> Flow[None]:
    side = active(play)
    refusals = {unit: why_not_move(play, unit) for unit in units(play, side)}
    unit = yield from pick_unit(play, side, "mover", "Movement", "Pick a unit to move.", refusals)
    if isinstance(unit, Unit):
        play.then(next_move())
        yield from move_unit(play, unit)


def join_characters(play: Game, side: int) -> Flow[None]:
    """A character that is within 2" of a unit may join it."""

    def settled(unit: Unit) -> bool:
        models = standing(play, unit)
        busy = has(models, Token.FLEEING) or has(models, Token.PINNED) or opponents(play, unit)
        return bool(models) and not busy and not is_armoured(play, unit)

    for lone in [unit for unit in units(play, side) if is_character(play, unit) and settled(unit)]:
        models = standing(play, lone)
        hosts = [
            unit
            for unit in units(play, side)
            if models
            and not is_character(play, unit)
            and within(apart(models, there := standing(play, unit)), COHERENCY)
            and settled(unit)
            and there[0].tokens.get(Token.SECTION) == models[0].tokens.get(Token.SECTION)
        ]
        if not hosts:
            continue
        options = [Option(str(unit.id), f"Join {unit.name}", models=ids(standing(play, unit))) for unit in hosts]
        first = standing(play, hosts[0])
        hinders = speed(play, models[0]) != speed(play, first[0]) or has(models, Token.MOVED) > has(first, Token.MOVED)
        options.insert(0 if hinders else len(options), Option("alone", "Stay apart", passes=True))
        answer = yield from detail(side, "join", lone.name, "The character may join a unit.", options, models[0])
        for model in models if answer != "alone" else ():
            transfer(play, model, play.rules.units[int(answer)])
            play.note(f"{play.name(model)} joins {unit_of(play, model).name}.")


@STEPS.add
def end_movement(play: Game) -> Flow[None]:
    side = active(play)
    for unit in units(play, side):
        if stragglers(play, unit) and not opponents(play, unit) and not why_not_move(play, unit):
            march = march_for(play, unit)
            if places := march.toward(centre(standing(play, unit))) if not march.coherency else march.fit({}):
                yield from _finish(play, unit, march, Marched(march.staying() | places, march.check(places)))
        if stragglers(play, unit) and not opponents(play, unit):
            mark(members(play, unit), Token.SCATTERED)
    yield from join_characters(play, side)
