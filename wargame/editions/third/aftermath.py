"""The Assault phase's combats, and what follows each: results, falling back, advancing and consolidating."""

from collections.abc import Sequence

from wargame.editions.third.asking import choose, detail
from wargame.editions.third.basics import (
    STEPS,
    Game,
    View,
    active,
    apart,
    can_drive,
    card,
    centre,
    disengage,
    foes,
    has,
    is_swift,
    mark,
    members,
    opponents,
    present,
    standing,
    stragglers,
    unit_of,
    unmark,
)
from wargame.editions.third.cards import Unit
from wargame.editions.third.casualties import destroy
from wargame.editions.third.charges import closing, in_reach, part_ways, pile_in, set_upon
from wargame.editions.third.contacts import combats, marks_of
from wargame.editions.third.holds import Hold, enter, has_room, holds_beside
from wargame.editions.third.marches import go, march_of, put
from wargame.editions.third.melee import Melee
from wargame.editions.third.modifiers import anyone, everyone
from wargame.editions.third.morale import morale_check
from wargame.editions.third.retreat import REFORM, Corridor, Flight, fall_back, shifted, slowed
from wargame.editions.third.sections import Section, section_of
from wargame.editions.third.words import COHERENCY, Stat, Token
from wargame.editions.third.wrecking import inches
from wargame.engine.decisions import Option, ids
from wargame.engine.hooks import Flow
from wargame.engine.squads import Marched, SquadMove
from wargame.names import plural
from wargame.table.coherency import touching
from wargame.table.geometry import bearing, within


def _fighters(scene: View, units: Sequence[Unit], side: int) -> list[Unit]:
    return [u for u in units if u.side == side and (models := present(scene, u)) and card(scene, models[0]).fights]


def _roll_off(play: Game, label: str) -> Flow[int | None]:
    scores = []
    for side in (0, 1):
        scores.append((yield from inches(play, f"{label}: {play.rules.side_names[side]}", side)))
    return None if scores[0] == scores[1] else int(scores[1] > scores[0])


def _result(play: Game, melee: Melee) -> Flow[tuple[int | None, bool]]:
    """The winner, and whether it took a tiebreak."""
    names, left = play.rules.side_names, [_fighters(play, melee.units, side) for side in (0, 1)]
    if not all(left):
        return (None if not any(left) else int(not left[0])), False
    scores = list(melee.wounds)
    for side in (0, 1):
        banners = {each.name: each.effect.add for unit in left[side] for each in anyone(play, Stat.COMBAT_RESULT, unit)}
        scores[side] += sum(banners.values())
        play.note(
            f"{names[side]}: {plural(melee.wounds[side], 'wound')}"
            + "".join(f", {n} +{a}" for n, a in banners.items())
            + "."
        )
    tied = scores[0] == scores[1]
    winner = (yield from _roll_off(play, "Tiebreaker")) if tied else int(scores[1] > scores[0])
    play.note("The combat is drawn." if winner is None else f"The combat goes to {names[winner]}.", "warning")
    return winner, tied


def outnumbering(winners: int, losers: int) -> int:
    return -min(4, winners // losers) if winners > losers else 0


def _break(play: Game, losers: list[Unit], winners: list[Unit]) -> Flow[dict[Unit, Flight | None]]:
    """Every losing unit checks before any runs. Those in a building have nowhere to run."""
    counts = [sum(len(present(play, unit)) for unit in units) for units in (winners, losers)]
    failed, fled = [], dict[Unit, Flight | None]()
    for unit in losers:
        if not (yield from morale_check(play, unit, "lost an assault", [("outnumbered", outnumbering(*counts))])):
            failed.append(unit)
    for unit in (each for each in failed if present(play, each)):
        if section := section_of(present(play, unit)[0]):
            for trapped in dict.fromkeys(unit_of(play, model) for model in section.occupants(play)):
                yield from destroy(play, trapped, "overrun in the building")
        elif present(play, unit):
            fled[unit] = yield from fall_back(play, unit, beaten=True)
    return fled


def _sweep(play: Game, unit: Unit, angle: float, distance: float, caught: Sequence[Unit]) -> Flow[None]:
    """The unit goes the whole distance, or into any enemy that is in its way."""
    models = list(filter(can_drive, standing(play, unit)))
    ahead = Corridor(models, angle).ahead([foe for foe in foes(play, unit.side) if Token.SECTION not in foe.tokens])
    fresh = [foe for foe in ahead if Token.FOUGHT not in foe.tokens and card(play, foe).fights]
    met = [*caught, *(unit_of(play, foe) for foe in fresh[:1] if within(apart([foe], models), distance))]
    origin = (*centre(models)[:2], 1.2)
    for target in met[:1]:
        march, places = closing(play, models, [target], distance, rough=())
        if touching(list((march.starts | places).values()), marks_of(play, models, target)):
            put(play, march, places)
            play.note(f"{unit.name} sweeps into {target.name}.", "warning", models[0], "Sweeps on")
            mark(members(play, unit), Token.SWEPT)
            yield from set_upon(play, unit, [target], origin)
            return
    put(play, *shifted(play, models, angle, distance))


def _advance(play: Game, unit: Unit, quarry: dict[Unit, Flight]) -> Flow[None]:
    models = list(filter(can_drive, standing(play, unit)))
    play.heading(unit.side, f"{unit.name} advances")
    nearest = min(foes(play, unit.side), key=lambda foe: apart([foe], models), default=models[0])
    angle = next((flight.angle for flight in quarry.values()), bearing(centre(models), nearest.body.point))
    distance: float = yield from inches(play, "Advance", unit.side, 2 + is_swift(play, unit))
    if slowed(play, models, angle, distance):
        distance /= 2
        play.note(f'Difficult terrain halves it to {distance:g}".')
    caught = [other for other, flight in quarry.items() if distance > flight.distance and standing(play, other)]
    for other in caught:
        if not everyone(play, Stat.NO_FEAR, other):
            yield from destroy(play, other, "caught as it falls back")
    yield from _sweep(play, unit, angle, distance, [other for other in caught if standing(play, other)])


def _consolidate(play: Game, unit: Unit, taken: Section | None) -> Flow[None]:
    models = list(filter(can_drive, standing(play, unit)))
    if not models or has(models, Token.SECTION):
        return
    march = march_of(play, models, REFORM, rough=(), coherency=None if stragglers(play, unit) else COHERENCY)
    near = {
        f"engage {each.id}": each for each in in_reach(play, unit, REFORM) if card(play, present(play, each)[0]).fights
    }
    unmark(models, Token.LOADED)
    options = [
        Option("stay", "Stay", "The unit holds its ground.", passes=True),
        *(Option(key, f"Engage {each.name}", "Neither side counts as charging.") for key, each in near.items()),
    ]
    answer: Marched | str = yield SquadMove(
        player=unit.side,
        kind="consolidate",
        title=f"Consolidate {unit.name}",
        prompt='Drag it up to 3". Difficult terrain does not slow it.',
        actor=models[0].id,
        march=march,
        options=tuple(options),
        suggest="stay",
    )
    if isinstance(answer, Marched):
        go(play, answer)
    elif answer in near:
        put(play, *closing(play, models, [near[answer]], REFORM, rough=()))
        yield from set_upon(play, unit, [near[answer]], centre(models), charged=False)
    if not opponents(play, unit):
        yield from _move_inside(play, unit, taken)


def _move_inside(play: Game, unit: Unit, taken: Section | None) -> Flow[None]:
    models = members(play, unit)
    holds = {hold.id: hold for hold in holds_beside(play, models)}
    if taken and not taken.is_roof(play) and has_room(play, Hold(section=taken), models):
        holds[Hold(section=taken).id] = Hold(section=taken)
    options = [Option("outside", "Stay where it is", passes=True), *(hold.option(play) for hold in holds.values())]
    answer = yield from choose(
        unit.side, "embark", "Get inside?", f"{unit.name} may move in.", options, actor=models[0]
    )
    if answer in holds:
        enter(play, models, holds[answer])


def _follow_up(
    play: Game, unit: Unit, fled: dict[Unit, Flight], may_advance: bool, taken: Section | None
) -> Flow[None]:
    models = members(play, unit)
    if has(models, Token.SECTION):
        if taken:
            yield from _move_inside(play, unit, taken)
        return
    if may_advance and not taken and any(map(can_drive, models)) and not anyone(play, Stat.NO_ADVANCE, unit):
        running = [f'{other.name} ran {flight.distance:g}".' for other, flight in fled.items() if standing(play, other)]
        options = [
            Option(
                "advance",
                "Advance",
                f'{2 + is_swift(play, unit)}D6" after the enemy. A higher roll than theirs catches them.',
            ),
            Option("consolidate", "Consolidate", 'Up to 3" in any direction.'),
        ]
        prompt, usual = " ".join(running) or "The enemy is gone.", "advance" if running else "consolidate"
        answer = yield from choose(unit.side, "follow up", f"{unit.name} has won", prompt, options, usual, models[0])
        if answer == "advance":
            yield from _advance(play, unit, fled)
            return
    yield from _consolidate(play, unit, taken)


def _move_in(play: Game, units: list[Unit]) -> Flow[None]:
    first: int | None = active(play)
    if (
        sum(
            any(not play.enemies_near(m, 0) for u in units if u.side == side for m in standing(play, u))
            for side in (0, 1)
        )
        == 2
    ):
        first = None
        while first is None:
            first = yield from _roll_off(play, "Who moves in first")
    for unit in sorted(units, key=lambda each: each.side != first):
        yield from pile_in(play, unit, [other for other in units if other.side != unit.side])


def resolve(play: Game, units: list[Unit]) -> Flow[None]:
    names = [" and ".join(unit.name for unit in units if (unit.side == active(play)) == own) for own in (True, False)]
    play.heading(active(play), f"Close combat: {names[0]} against {names[1]}")
    models = [model for unit in units for model in present(play, unit)]
    facing = {unit: opponents(play, unit) for unit in units}
    sections = {unit: section_of(present(play, unit)[0]) for unit in units}
    contested = all(_fighters(play, units, side) for side in (0, 1))
    mark(models, Token.FOUGHT)
    melee = Melee(play, units)
    yield from melee.line_up()
    yield from melee.fight()
    unmark(models, Token.CHARGED, Token.DEFENDING, Token.SWEPT)
    if not contested:
        return
    winner, tied = yield from _result(play, melee)
    still = [unit for side in (0, 1) for unit in _fighters(play, units, side)]
    if winner is not None:
        winners = _fighters(play, units, winner)
        losers = list(_fighters(play, units, 1 - winner))
        fled = (yield from _break(play, losers, winners)) if losers else {}
        still = [unit for unit in still if present(play, unit) and unit not in fled]
        for unit in winners:
            if present(play, unit) and not any(other in still for other in facing[unit]):
                still.remove(unit)
                disengage(play, unit)
                chased = {other: flight for other, flight in fled.items() if flight and other in facing[unit]}
                taken = next(filter(None, (sections[other] for other in facing[unit])), None)
                yield from _follow_up(
                    play, unit, chased, not tied and not any(other.sentry for other in facing[unit]), taken
                )
    if len({unit.side for unit in still if present(play, unit)}) == 2:
        yield from _move_in(play, [unit for unit in still if present(play, unit)])


@STEPS.add
def rejoin(play: Game) -> Flow[None]:
    """Models that are out of contact as the phase begins move in to help their comrades."""
    for combat in combats(play):
        for unit in combat:
            models = members(play, unit)
            if unit.side == active(play) and not has(models, Token.BRACED) and not has(models, Token.PINNED):
                yield from pile_in(play, unit, opponents(play, unit))


@STEPS.add
def next_combat(play: Game) -> Flow[None]:
    """A combat that a sweeping advance has begun waits for the next turn."""
    due: list[list[Unit]] = []
    for combat in combats(play):
        fresh = [unit for unit in combat if not has(present(play, unit), Token.FOUGHT)]
        due += filter(None, [[unit for unit in fresh if any(other in fresh for other in opponents(play, unit))]])
    if not due:
        part_ways(play)
        return
    options = [
        Option(str(n), " and ".join(u.name for u in combat), models=ids([m for u in combat for m in standing(play, u)]))
        for n, combat in enumerate(due)
    ]
    play.then(next_combat())
    yield from resolve(
        play, due[int((yield from detail(active(play), "combat", "Next combat", "Which is fought next?", options)))]
    )
