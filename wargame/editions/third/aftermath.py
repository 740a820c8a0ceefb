"""The Assault phase's combats, and what follows each: results, falling back, advancing and consolidating."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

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
    is_armoured,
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
from wargame.editions.third.charges import arrives, closing, eye_of, in_reach, part_ways, pile_in, set_upon
from wargame.editions.third.contacts import combats, forget_starts, free_to_move
from wargame.editions.third.feats import Feat, credit
from wargame.editions.third.going import crashes
from wargame.editions.third.holds import Hold, enter, has_room, holds_beside
from wargame.editions.third.marches import go, march_of, put
from wargame.editions.third.melee import Melee
from wargame.editions.third.modifiers import anyone, everyone
from wargame.editions.third.morale import morale_check
from wargame.editions.third.movement import STAY
from wargame.editions.third.retreat import REFORM, Corridor, Flight, fall_back, mob_up, over_the_ground, shifted
from wargame.editions.third.sections import Section, section_of
from wargame.editions.third.words import COHERENCY, Stat, Token
from wargame.editions.third.wrecking import inches
from wargame.engine.decisions import Option, ids
from wargame.engine.hooks import Flow
from wargame.engine.squads import Marched, SquadMove
from wargame.engine.state import Model
from wargame.names import plural
from wargame.table.geometry import bearing, within


@dataclass(frozen=True)
class CombatBegan:
    """A hook, announced before each round of each combat."""

    units: Sequence[Unit]


def _fighters(scene: View, units: Sequence[Unit], side: int) -> list[Unit]:
    return [u for u in units if u.side == side and (models := present(scene, u)) and card(scene, models[0]).fights]


def _roll_off(play: Game, label: str) -> Flow[int | None]:
    scores = []
    for side in (0, 1):
        scores.append((yield from inches(play, f"{label}: {play.rules.side_names[side]}", side)))
    return None if scores[0] == scores[1] else int(scores[1] > scores[0])


def _tiebreaker(play: Game, sides: Sequence[Sequence[Unit]]) -> Flow[int | None]:
    rules = {unit.side: rule for units in sides for unit in units if (rule := everyone(play, Stat.WINS_TIES, unit))}
    if len(rules) != 1:
        return (yield from _roll_off(play, "Tiebreaker"))
    ((side, rule),) = rules.items()
    play.note(f"{rule.name}: {play.rules.side_names[side]} wins the tiebreaker.", "good")
    return side


def _result(play: Game, units: Sequence[Unit], wounds: Sequence[int]) -> Flow[tuple[int | None, bool]]:
    """The winner, and whether it took a tiebreak."""
    names, left = play.rules.side_names, [_fighters(play, units, side) for side in (0, 1)]
    if not any(left):
        play.note("Nobody is left to win the combat.", "warning")
        return None, False
    if not all(left):
        play.note(f"The combat goes to {names[not left[0]]}: no opponent is left.", "warning")
        return int(not left[0]), False
    scores = list(wounds)
    for side in (0, 1):
        banners = {each.name: each.effect.add for unit in left[side] for each in anyone(play, Stat.COMBAT_RESULT, unit)}
        scores[side] += sum(banners.values())
        bonuses = "".join(f", {name} +{bonus}" for name, bonus in banners.items())
        play.note(f"{names[side]} inflicted {plural(wounds[side], 'wound')}{bonuses}.")
    tied = scores[0] == scores[1]
    winner = (yield from _tiebreaker(play, left)) if tied else int(scores[1] > scores[0])
    play.note("The combat is drawn." if winner is None else f"The combat goes to {names[winner]}.", "warning")
    return winner, tied


def outnumbering(winners: int, losers: int) -> int:
    return -min(4, winners // losers) if winners > losers else 0


def _break(play: Game, losers: list[Unit], winners: list[Unit], charged: Collection[Unit]) -> Flow[dict[Unit, Flight]]:
    """Every losing unit checks before any runs. Those in a building have nowhere to run. Returns those that ran."""
    counts = [sum(len(present(play, unit)) for unit in units) for units in (winners, losers)]
    failed, fled = [], {}
    terror = next(filter(None, (anyone(play, Stat.TERRIFIES, unit) for unit in winners)), None)
    routs = {each.name: each.effect.add for u in winners if u in charged for each in everyone(play, Stat.ROUTS, u)}
    modifiers = [("outnumbered", outnumbering(*counts)), *routs.items()]
    for unit in losers:
        if terror and not card(play, present(play, unit)[0]).armour and not everyone(play, Stat.FEARLESS, unit):
            play.note(f"{terror.name}: {unit:breaks} without a check.", "bad")
            failed.append(unit)
        elif not (yield from morale_check(play, unit, "lost an assault", modifiers)):
            failed.append(unit)
    for unit in (each for each in failed if present(play, each)):
        if section := section_of(present(play, unit)[0]):
            for trapped in dict.fromkeys(unit_of(play, model) for model in section.occupants(play)):
                yield from destroy(play, trapped, "overrun in the building")
        elif flight := (yield from fall_back(play, unit, beaten=True)):
            fled[unit] = flight
    return fled


def _in_the_way(scene: View, models: Sequence[Model], way: Flight, escaped: Collection[Unit]) -> list[Unit]:
    """The enemy units that an advance would run into, nearest first."""
    troops = [foe for foe in foes(scene, models[0].side) if card(scene, foe).fights and not section_of(foe)]
    met = [foe for foe in Corridor(models, way.angle).ahead(troops) if within(apart([foe], models), way.distance)]
    return [unit for unit in dict.fromkeys(unit_of(scene, foe) for foe in met) if unit not in escaped]


def _sweep(play: Game, unit: Unit, way: Flight, targets: Sequence[Unit]) -> Flow[None]:
    """The unit goes into the first of the targets that it can reach, or else the whole distance."""
    models = list(filter(can_drive, standing(play, unit)))
    origin = eye_of(models)
    for target in targets:
        march, places = closing(play, models, [target], way.distance)
        if arrives(play, march, places, target):
            play.note(f"{unit:sweeps} into {target.name}.", "warning", models[0], "Sweeps on")
            yield from crashes(play, unit, march, Marched(march.staying() | places, march.check(places)))
            mark(members(play, unit), Token.SWEPT)
            yield from set_upon(play, unit, [target], origin)
            return
    march, places = shifted(play, models, *way)
    yield from crashes(play, unit, march, Marched(march.staying() | places, march.check(places)))


def _advance(play: Game, unit: Unit, quarry: dict[Unit, Flight]) -> Flow[None]:
    """After those that ran, or if none did toward the nearest enemy."""
    models = list(filter(can_drive, standing(play, unit)))
    play.heading(unit.side, f"{unit:advances}")
    nearest = min(foes(play, unit.side), key=lambda foe: apart([foe], models), default=models[0])
    angle = next((flight.angle for flight in quarry.values()), bearing(centre(models), nearest.body.point))
    rolled = yield from inches(play, "Advance", unit.side, 2 + is_swift(play, unit))
    way = over_the_ground(play, models, Flight(angle, rolled))
    caught = [other for other, flight in quarry.items() if way.distance > flight.distance and standing(play, other)]
    for other in caught:
        if not everyone(play, Stat.NO_FEAR, other):
            yield from destroy(play, other, "caught as it falls back")
    at_bay = [other for other in caught if standing(play, other)]
    yield from _sweep(play, unit, way, at_bay + _in_the_way(play, models, way, quarry))


def consolidate(play: Game, unit: Unit, taken: Section | None, fled: Collection[Unit]) -> Flow[None]:
    """It may engage a new enemy, but not one that has just got away from it."""
    models = list(filter(can_drive, standing(play, unit)))
    if not models:
        return
    play.heading(unit.side, f"{unit:consolidates}")
    near = {}
    for enemy in _fighters(play, list(in_reach(play, unit, REFORM)), 1 - unit.side):
        if enemy not in fled and arrives(play, *(move := closing(play, models, [enemy], REFORM, rough=())), enemy):
            near[f"engage {enemy.id}"] = enemy, move
    options = [STAY]
    options += [Option(key, f"Engage {foe.name}", "Neither side counts as charging.") for key, (foe, _) in near.items()]
    answer: Marched | str = yield SquadMove(
        player=unit.side,
        kind="consolidate",
        title=f"Consolidate {unit.name}",
        prompt='Drag it up to 3". Difficult terrain does not slow it.',
        actor=models[0].id,
        march=march_of(play, models, REFORM, rough=(), coherency=None if stragglers(play, unit) else COHERENCY),
        options=tuple(options),
        suggest="stay",
    )
    if isinstance(answer, Marched):
        go(play, answer)
    elif answer in near:
        (enemy, move), origin = near[answer], eye_of(models)
        put(play, *move)
        play.note(f"It engages {enemy.name}.", "warning")
        yield from set_upon(play, unit, [enemy], origin, charged=False)
    else:
        play.note("It holds its ground.")
    if not opponents(play, unit):
        yield from _move_inside(play, unit, taken)


def _move_inside(play: Game, unit: Unit, taken: Section | None) -> Flow[None]:
    """Into the section that it has taken, or anything that it stands beside, even if it got out this turn."""
    models = members(play, unit)
    unmark(models, Token.LOADED)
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
    if may_advance and any(map(can_drive, models)) and not anyone(play, Stat.NO_ADVANCE, unit):
        running = [f'{other.name} ran {flight.distance:g}".' for other, flight in fled.items() if standing(play, other)]
        chase = "after them. If it goes further, it catches them" if running else "toward the enemy"
        options = [
            Option("advance", "Advance", f'{2 + is_swift(play, unit)}D6" {chase}.'),
            Option("consolidate", "Consolidate", 'Up to 3" in any direction.'),
        ]
        prompt, usual = " ".join(running) or "The enemy is gone.", "advance" if running else "consolidate"
        answer = yield from choose(unit.side, "follow up", f"{unit:has} won", prompt, options, usual, models[0])
        if answer == "advance":
            yield from _advance(play, unit, fled)
            return
    yield from consolidate(play, unit, taken, fled)


def _fight_on(play: Game, units: list[Unit]) -> Flow[None]:
    """Both sides move in. If both have models to move, they roll for who goes first."""
    enemies = {unit: [other for other in units if other.side != unit.side] for unit in units}
    if not all(enemies.values()):
        return
    moving = {unit.side for unit in units if free_to_move(play, unit, enemies[unit])}
    first = None if len(moving) == 2 else active(play)
    if first is None:
        play.heading(None, "The combat goes on")
    while first is None:
        first = yield from _roll_off(play, "Who moves in first")
    for unit in sorted(units, key=lambda each: each.side != first):
        yield from pile_in(play, unit, enemies[unit])


def _credit_victors(play: Game, facing: dict[Unit, list[Unit]], fled: Collection[Unit]) -> None:
    """Once for each enemy that has broken or been wiped out, whatever an advance then does to it."""
    for unit, enemies in facing.items():
        for enemy in enemies:
            if not enemy.sentry and not is_armoured(play, enemy) and (enemy in fled or not present(play, enemy)):
                credit(play, unit, Feat.ASSAULT)


def resolve(play: Game, units: list[Unit]) -> Flow[None]:
    """One round of one combat, and all that comes of it."""
    names = [" and ".join(unit.name for unit in units if (unit.side == active(play)) == own) for own in (True, False)]
    yield from play.announce(CombatBegan(units))
    play.heading(active(play), f"Close combat: {names[0]} against {names[1]}")
    models = [model for unit in units for model in present(play, unit)]
    facing = {unit: opponents(play, unit) for unit in units}
    sections = {unit: section_of(present(play, unit)[0]) for unit in units}
    # A unit that only attacks a vehicle has no part in the result.
    rivals = [unit for unit in units if _fighters(play, facing[unit], 1 - unit.side)]
    contested = all(_fighters(play, rivals, side) for side in (0, 1))
    charged = [unit for unit in units if has(present(play, unit), Token.CHARGED)]
    mark(models, Token.FOUGHT)
    melee = Melee(play, units)
    yield from melee.line_up()
    yield from melee.fight()
    unmark(models, Token.CHARGED, Token.DEFENDING, Token.SWEPT)
    if not contested:
        return
    winner, tied = yield from _result(play, rivals, melee.wounds)
    gone: list[Unit] = []
    if winner is not None:
        winners, losers = _fighters(play, rivals, winner), _fighters(play, rivals, 1 - winner)
        fled = (yield from _break(play, losers, winners, charged)) if losers else {}
        _credit_victors(play, facing, fled)
        free = [unit for unit in winners if not _fighters(play, opponents(play, unit), 1 - winner)]
        for unit in (each for each in free if present(play, each)):
            disengage(play, unit)
            chased = {other: flight for other, flight in fled.items() if other in facing[unit]}
            taken = next(filter(None, map(sections.get, facing[unit])), None)
            may_advance = not tied and not any(other.sentry for other in facing[unit])
            yield from _follow_up(play, unit, chased, may_advance, taken)
        for unit in fled:
            yield from mob_up(play, unit)
        gone = [*fled, *free]
    yield from _fight_on(play, [unit for side in (0, 1) for unit in _fighters(play, rivals, side) if unit not in gone])


@STEPS.add
def rejoin(play: Game) -> Flow[None]:
    """As the phase begins, models that are out of contact may move in: the player's own, and any that swept in."""
    for combat in combats(play):
        for unit in sorted(combat, key=lambda each: each.side != active(play)):
            models = members(play, unit)
            held = has(models, Token.BRACED) or has(models, Token.PINNED)
            if (unit.side == active(play) or has(models, Token.SWEPT)) and not held:
                yield from pile_in(play, unit, opponents(play, unit), optional=True)
    part_ways(play)


@STEPS.add
def next_combat(play: Game) -> Flow[None]:
    """No unit fights twice in a turn, so a combat that an advance or a consolidation begins waits for the next."""
    due = combats(play, lambda unit: not has(present(play, unit), Token.FOUGHT))
    if not due:
        forget_starts(play)
        part_ways(play)
        return
    options = []
    for n, combat in enumerate(due):
        models = [model for unit in combat for model in standing(play, unit)]
        options.append(Option(str(n), " and ".join(unit.name for unit in combat), models=ids(models)))
    play.then(next_combat())
    answer = yield from detail(active(play), "combat", "Next combat", "Which is fought next?", options)
    yield from resolve(play, due[int(answer)])
