"""What a unit would see of the enemy from each of many formations, and show to it."""

from typing import NamedTuple

import numpy as np

from wargame.ai.third.bands import Band
from wargame.ai.third.veteran.armies import Army, shelter, spread_out
from wargame.ai.third.veteran.board import HIDDEN, THEM, US, Board
from wargame.ai.third.veteran.gunnery import Bools, Floats
from wargame.editions.third.charges import eye_of
from wargame.table.cover import cover_of, hull_down
from wargame.table.geometry import Body
from wargame.table.sightlines import lines_of_sight
from wargame.table.terrain import USUAL_COVER

_STEPS = np.exp(1j * np.array([0.0, -1.1, 1.1]))
"""The ways in which a foe might step out, from straight at the unit."""
_FRONT = 0.78
"""The cosine of the angle at which a hull begins to show its side."""
_GLANCING = 0.55
"""What is left of the harm to a vehicle that is hull down."""


class Lines(NamedTuple):
    plain: Floats
    seen: Floats
    shown: Floats
    """By formation, own model and enemy model: the range; that if the one sees the other; and if it is seen by it."""
    near: Floats
    """The least range. This and the rest are by formation and enemy unit."""
    cover: Floats
    aspect: Floats
    """How far the foe is in cover, or shows its side."""
    masked: Floats | float = 1.0
    """The share of the foe's fire that is left by what a hull stands behind."""
    peek: Floats | None = None


def _screens(army: Army, but: Band) -> list[Body]:
    """Troops block the enemy's sight up to twice their height."""
    bodies = ((army.bands[n], body) for n, body in zip(army.owner, army.bodies, strict=True))
    troops = (each for each in bodies if each[0] is not but and each[0].models[0].on_table and not each[0].card.armour)
    return [body._replace(height=2 * body.height) for _, body in troops]


def _aspects(foes: Army, places: Floats, cover: Floats) -> Floats:
    offsets = places[:, :, :2].mean(1)[:, None] - foes.centres
    turn = np.arctan2(offsets[..., 1], offsets[..., 0]) - foes.each(lambda foe: foe.models[0].facing)
    return np.where(foes.armoured, np.cos(turn) < _FRONT, cover)


def _lookers(band: Band, points: Floats) -> list[Body]:
    body = (band.holder or band.models[0]).body
    return [Body(body.id, x, y, z, body.girth, body.girth, body.height) for x, y, z in points.reshape(-1, 3).tolist()]


def _roughly(board: Board, band: Band, places: Floats, sees: Bools) -> Lines:
    foes, plain = board.armies[THEM], board.ranges(places, band.girth)
    seen, near = np.where(sees, plain, HIDDEN), foes.least(plain.min(1))
    cover = np.broadcast_to(shelter(band, board.ground.cover(places))[:, None], near.shape)
    return Lines(plain, seen, seen, near, cover, _aspects(foes, places, foes.cover))


def glance(board: Board, band: Band, places: Floats) -> Lines:
    """From the middle of each formation, past the terrain and the vehicles."""
    marks, mark = board.marks
    clear = lines_of_sight(board.scene.rules.terrain, _lookers(band, places.mean(1)), marks, board.hulls)
    return _roughly(board, band, places, clear[:, None, mark])


def look(board: Board, band: Band, places: Floats, care: int) -> Lines:
    """From and at so many models of each unit. A thorough look also minds its own side's screens, and each wall."""
    terrain, foes = board.scene.rules.terrain, board.armies[THEM]
    picks, (marks, mark) = [spread_out(each, care) for each in places], foes.sample(care)
    eyes = np.array([each[chosen] for each, (chosen, _) in zip(places, picks, strict=True)])
    eye = np.array([nearest for _, nearest in picks]) + eyes.shape[1] * np.arange(len(places))[:, None]
    lookers = _lookers(band, eyes)

    def sees(screens: list[Body]) -> Bools:
        return np.asarray(lines_of_sight(terrain, lookers, marks, board.hulls + screens)[eye][..., mark])

    lines = _roughly(board, band, places, sees(_screens(foes, band)))
    shown = sees(_screens(board.armies[US], band) if board.thorough else [])
    lines = lines._replace(shown=np.where(shown, lines.plain, HIDDEN))
    if not board.thorough:
        return lines
    lines = lines._replace(
        aspect=_aspects(foes, places, _their_cover(board, band)),
        peek=_peeks(board, band, lookers, len(places)),
    )
    if band.card.armour:
        return lines._replace(masked=_masked(board, band, places))
    return lines._replace(cover=_own_cover(board, band, eyes))


def _worth_of_cover(board: Board, origin: Floats, body: Body) -> float:
    cover = cover_of(board.scene.rules.terrain, (origin[0], origin[1], 1.2), body, board.hulls)
    return (7 - cover[0]) / (7 - USUAL_COVER) if cover else 0.0


def _their_cover(board: Board, band: Band) -> Floats:
    """From where the unit is now. A building gives its own."""
    foes, origin = board.armies[THEM], np.array(eye_of(band.models) if band.models[0].on_table else band.at)
    each = np.array([_worth_of_cover(board, origin, body) for body in foes.bodies])
    found = [shelter(foe, each[foes.models_of(n)]) for n, foe in enumerate(foes.bands)]
    return np.where(foes.each(lambda foe: foe.models[0].on_table), found, foes.cover)


def _own_cover(board: Board, band: Band, eyes: Floats) -> Floats:
    """Only the models that are beside something need each foe's direction."""
    centres, rough = board.armies[THEM].centres, board.ground.cover(eyes)
    each = np.zeros((len(eyes), len(centres), eyes.shape[1]))
    for row, model in np.argwhere(rough > 0).tolist():
        body = band.models[0].body.at(tuple(eyes[row, model].tolist()))
        each[row, :, model] = [_worth_of_cover(board, origin, body) for origin in centres]
    return shelter(band, each)


def _masked(board: Board, band: Band, places: Floats) -> Floats:
    terrain, hull = board.scene.rules.terrain, band.models[0].body
    origins = [(x, y, 1.2) for x, y in board.armies[THEM].centres.tolist()]
    hulls = [hull.at((x, y, z)) for x, y, z in places[:, 0].tolist()]
    return np.array([[_GLANCING if hull_down(terrain, origin, each) else 1.0 for origin in origins] for each in hulls])


def _peeks(board: Board, band: Band, lookers: list[Body], count: int) -> Floats:
    """How much of the unit each foe would see after the best of a few moves."""
    foes = board.armies[THEM]
    starts = foes.centres[:, 0] + 1j * foes.centres[:, 1]
    ways = np.exp(1j * np.angle(complex(*band.at) - starts)) * foes.stride
    spots = (starts[:, None] + ways[:, None] * _STEPS).tolist()
    marks = [
        body._replace(x=spot.real, y=spot.imag, z=0.0, hull=None, radius=1.0, girth=1.0)
        for first, row in zip(foes.starts, spots, strict=True)
        for body in [foes.bodies[first]]
        for spot in row
    ]
    clear = lines_of_sight(board.scene.rules.terrain, lookers, marks, board.hulls)
    share = np.sqrt(clear.reshape(count, -1, len(starts), len(_STEPS)).mean(1))
    return np.asarray(0.05 + 0.4 * share.max(2) + 0.35 * share.mean(2))
