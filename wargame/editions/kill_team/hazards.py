"""Dangerous ground, whether it is the battlefield's own, the killzone's, or a trap."""

from functools import lru_cache, partial
from itertools import pairwise

from wargame.editions.kill_team.basics import Game, Situation, Table
from wargame.editions.kill_team.injury import mortal_wounds
from wargame.editions.kill_team.modifiers import modifiers
from wargame.editions.kill_team.words import Special, Stat
from wargame.engine.dice import Amount
from wargame.engine.hooks import Flow
from wargame.engine.moves import Stop, Walking
from wargame.engine.rolls import succeeds
from wargame.engine.state import Model
from wargame.table.geometry import corners_of, grow
from wargame.table.ground import Hull
from wargame.table.terrain import Prism, Role, Terrain

TRAP = "trap "
"""Before a piece's index, the secret that says it is booby-trapped."""
SPRUNG = "traps sprung by side "
SCOUTED = "terrain scouted by side "
TRAP_REACH = 1.0


@lru_cache(maxsize=256)
def trap_areas(terrain: Terrain, piece: int) -> tuple[Prism, ...]:
    """The piece, with its floors, and the ground within 1" of it."""
    name = f"trapped {terrain.piece_name(piece)}"
    decks = [Prism(piece, name, Role.DANGEROUS, d.corners, d.top, d.top) for d in terrain.decks if d.piece == piece]
    return Prism(piece, name, Role.DANGEROUS, grow(corners_of(terrain.footprints[piece]), TRAP_REACH), 0, 0), *decks


@lru_cache(maxsize=16)
def upper_floors(terrain: Terrain) -> tuple[Prism, ...]:
    return tuple(Prism(d.piece, d.name, Role.DANGEROUS, d.corners, d.top, d.top) for d in terrain.decks if d.bottom)


def sprung_traps(scene: Table, side: int) -> tuple[int, ...]:
    """The pieces that this side trapped, and that an enemy has found."""
    return scene.state.notes.get(f"{SPRUNG}{side}", ())


def hidden_traps(scene: Table, side: int) -> list[int]:
    return [pieces[0] for key, pieces in scene.state.sides[side].secrets.items() if key.startswith(TRAP)]


def scouted_pieces(scene: Table, side: int) -> frozenset[int]:
    return frozenset(scene.state.notes.get(f"{SCOUTED}{side}", ()))


def hazards(scene: Table, model: Model) -> tuple[Prism, ...]:
    """What is dangerous to this model, besides the battlefield's own dangerous ground."""
    terrain = scene.rules.terrain
    trapped = [piece for side in scene.state.order if side != model.side for piece in sprung_traps(scene, side)]
    found = tuple(area for piece in trapped for area in trap_areas(terrain, piece))
    if modifiers(scene, Stat.UPPER_FLOORS, Situation(model)).special(Special.DANGEROUS):
        found += upper_floors(terrain)
    return found


def dangerous_ground(play: Game, walking: Walking) -> None:
    """One test for each piece of dangerous terrain that the move starts in or enters."""
    model, route, ground = walking.model, walking.route, walking.reach.ground
    met = [(0.0, ground.hazard_at(model.body.point))]
    met += [(before.cost, after.hazard) for before, after in pairwise(route.strides)]
    met.append((route.cost, ground.hazard_at(route.end)))
    tested = set()
    for cost, hazard in met:
        if hazard and hazard.piece not in tested:
            tested.add(hazard.piece)
            walking.stops.append(Stop(cost, partial(_dangerous_terrain_test, play, model, hazard)))


def _dangerous_terrain_test(play: Game, model: Model, hazard: Prism) -> Flow[None]:
    play.heading(model.side, f"{play.name(model)} risks the {hazard.name}")
    if passed := modifiers(play, Stat.TERRAIN_TEST, Situation(model)).automatic:
        play.note(f"Passed: {passed}")
    elif not (yield from succeeds(play, "Terrain", 2, model.side)):
        scouted = hazard.piece in scouted_pieces(play, model.side)
        yield from mortal_wounds(play, model, Amount(plus=1), shrugs_on=5 if scouted else None)


def booby_traps(play: Game, walking: Walking) -> None:
    for side in play.state.order:
        for piece in hidden_traps(play, side) if side != walking.model.side else ():
            cost = _first_touch(walking, trap_areas(play.rules.terrain, piece))
            if cost is not None:
                walking.stops.append(Stop(cost, partial(_spring, play, walking.model, side, piece)))


def _first_touch(walking: Walking, areas: tuple[Prism, ...]) -> float | None:
    """How far along the route the base first comes within reach of the trap. A flier's way does not count."""
    hull, route = Hull(areas[0], walking.model.body.radius), walking.route
    terrain = walking.reach.scene.rules.terrain
    high = TRAP_REACH + max((p.top for p in (*terrain.blocks, *terrain.decks) if p.piece == areas[0].piece), default=0)
    if walking.reach.gait.flies:
        ends = [s for s in (route.strides[0], route.strides[-1]) if s.end[2] <= high]
        return next((stride.cost for stride in ends if hull.holds(*stride.end[:2])), None)
    for before, after in pairwise(route.strides):
        (x, y, _), (to_x, to_y, _) = before.end, after.end
        if min(before.end[2], after.end[2]) <= high and (span := hull.span(x, y, to_x - x, to_y - y)):
            return before.cost + span[0] * (after.cost - before.cost)
    return None


def _spring(play: Game, model: Model, side: int, piece: int) -> Flow[None]:
    play.reveal(side, f"{TRAP}{piece}")
    play.state.notes[f"{SPRUNG}{side}"] = (*sprung_traps(play, side), piece)
    play.heading(model.side, f"{play.name(model)} sets off a trap in the {play.rules.terrain.piece_name(piece)}")
    play.note("It is dangerous ground from now on", "warning", model, "Trap!")
    if not (yield from succeeds(play, "Trap", 2, model.side)):
        yield from mortal_wounds(play, model, Amount(plus=1))
