"""Where templates are laid, and whom they cover."""

import math
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from wargame.editions.third.basics import View, card, holder_of, is_alive, unit_of
from wargame.editions.third.cards import Arms
from wargame.editions.third.modifiers import Situation, find
from wargame.editions.third.volleys import Shot
from wargame.editions.third.words import Area, Stat, Type
from wargame.engine.rolls import DIRECTIONS
from wargame.engine.state import Model
from wargame.table.geometry import TOLERANCE, Body, Point, bearing, between, flat, within
from wargame.table.templates import FLAME_LENGTH, LARGE_BLAST, SMALL_BLAST, Blast, Flame

_ACROSS = {Area.BLAST: SMALL_BLAST, Area.LARGE_BLAST: LARGE_BLAST}
ON_TARGET = 1 / 3
_FLAME_AIMS = 6
_ANGLES = np.arange(DIRECTIONS) * math.tau / DIRECTIONS
_DRIFT = np.outer(np.arange(1, 7), np.exp(1j * _ANGLES)).ravel()


class Under(NamedTuple):
    shape: Blast | Flame
    wholly: list[Model]
    """They are hit without a roll."""
    partly: list[Model]

    @property
    def models(self) -> list[Model]:
        return self.wholly + self.partly


def scatters(arms: Arms) -> bool:
    return arms.profile.guess or arms.type is Type.ORDNANCE


def marker(arms: Arms, centre: Point) -> Blast:
    return Blast(centre, _ACROSS[arms.profile.template or Area.BLAST])


def under(scene: View, arms: Arms, shape: Blast | Flame, firer: Model | None = None) -> Under:
    """A flame hits all that it touches, and ordnance every vehicle that it touches."""
    found = Under(shape, [], [])
    (x, y), reach = (shape.tip, FLAME_LENGTH) if isinstance(shape, Flame) else (shape.centre[:2], shape.across / 2)
    for model in scene.state.models:
        body = model.body
        if math.hypot(body.x - x, body.y - y) >= reach + body.radius or model is firer:
            continue
        if model.on_table and is_alive(model) and not card(scene, model).invincible and (covered := shape.covers(body)):
            sure = isinstance(shape, Flame) or (arms.type is Type.ORDNANCE and card(scene, model).armour)
            (found.wholly if sure or covered == "wholly" else found.partly).append(model)
    return found


def merit(scene: View, shot: Shot, covered: Under) -> float:
    """The enemies that it should hit, less twice the friends."""
    side = shot.s.model.side

    def count(models: list[Model]) -> int:
        return sum(-2 if model.side == side else 1 for model in models)

    return count(covered.wholly) + count(covered.partly) / 2


def centred_on(scene: View, shot: Shot, model: Model) -> Under:
    return under(scene, shot.arms, marker(shot.arms, model.body.point))


def aims(scene: View, shot: Shot) -> list[Model]:
    """The models that a blast marker may be centred on, the best first."""
    models = [each.model for each in shot.seen]
    radius = marker(shot.arms, (0, 0, 0)).across / 2
    spots = np.array([complex(model.body.x, model.body.y) for model in models])
    crowding = np.clip(radius + 0.6 - abs(spots[:, None] - spots), 0, 1.2).sum(axis=1)
    ranked = [models[n] for n in np.argsort(-crowding.round(3), kind="stable")]
    return sorted(ranked[:3], key=lambda model: -merit(scene, shot, centred_on(scene, shot, model))) + ranked[3:]


def _flames(scene: View, shot: Shot) -> list[Under]:
    """Aimed at each of the nearest models and between each two of them. Those that cover most of the target first."""
    firer, target = shot.s.model, unit_of(scene, shot.seen[0].model)
    origin, nearest = shot.origin._replace(z=firer.body.z), [each.model.body for each in shot.seen[:_FLAME_AIMS]]
    if holder := holder_of(scene, firer):
        origin = origin._replace(z=holder.body.z)
    ahead = bearing(origin.point, nearest[0].point)
    fan = sorted(nearest, key=lambda body: math.remainder(bearing(origin.point, body.point) - ahead, math.tau))
    midway = [a.at(between(a.point, b.point, 0.5)) for a, b in pairwise(fan)]
    laid = [under(scene, shot.arms, Flame(origin, aim), holder or firer) for aim in nearest + midway]
    counts = [sum(unit_of(scene, model) is target for model in each.wholly) for each in laid]
    order = sorted(range(len(laid)), key=lambda n: (-counts[n], len(friends_under(shot, laid[n]))))
    return [laid[n] for n in order if counts[n]]


def friends_under(shot: Shot, covered: Under) -> list[Model]:
    return [model for model in covered.models if model.side == shot.s.model.side]


def flame_of(scene: View, shot: Shot, reckless: bool = False) -> Under | None:
    """Laid to cover the most of the target that it can without touching a friend, unless it is `reckless`."""
    return next((each for each in _flames(scene, shot) if reckless or not friends_under(shot, each)), None)


def as_aimed(scene: View, shot: Shot) -> Under | None:
    """Where its firer would usually lay it."""
    if shot.arms.profile.template is Area.FLAME:
        return flame_of(scene, shot)
    return centred_on(scene, shot, aims(scene, shot)[0])


def shifts(scene: View, shot: Shot, aim: Model) -> list[Model]:
    """Where the target's owner may centre a marker that was laid on `aim`. The least painful comes first."""
    unit, models = unit_of(scene, aim), [each.model for each in shot.seen]
    laid = {model.id: centred_on(scene, shot, model) for model in models}
    own = {key: [model for model in each.models if unit_of(scene, model) is unit] for key, each in laid.items()}

    def loss(model: Model) -> tuple[int, float, bool]:
        dearest = max((card(scene, each).points for each in own[model.id]), default=0)
        return dearest, merit(scene, shot, laid[model.id]), model is not aim

    return sorted((model for model in models if len(own[model.id]) >= len(own[aim.id])), key=loss)


def _depths(body: Body, spots: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """From each spot to the nearest part of the body, and to the furthest."""
    away = spots - complex(body.x, body.y)
    if not body.hull:
        return abs(away) - body.radius, abs(away) + body.radius
    local = away * np.exp(-1j * body.hull.angle)
    along, across, length, width = abs(local.real), abs(local.imag), body.hull.length / 2, body.hull.width / 2
    nearest = np.hypot(np.maximum(along - length, 0), np.maximum(across - width, 0))
    return nearest, np.hypot(along + length, across + width)


def comes_from(arms: Arms, centre: Point, firer: Point, vehicle: Model) -> Point:
    """A barrage strikes the side of a vehicle on which it lands. On the very middle, that is the firer's side."""
    if not arms.profile.guess or within(flat(centre, vehicle.body.point), 0.0):
        return firer
    return centre[0], centre[1], centre[2] + 1


def on_target(scene: View, s: Situation | None) -> float:
    """The chance that a marker does not scatter."""
    return ON_TARGET * (2 - ON_TARGET) if s and find(scene, Stat.SCATTER, s).again else ON_TARGET


def scatter_points(aim: Point, hit: float = ON_TARGET) -> list[tuple[float, Point]]:
    """Everywhere that a marker can land, each with its chance."""
    share = (1 - hit) / len(_DRIFT)
    return [(hit, aim), *((share, (aim[0] + d.real, aim[1] + d.imag, aim[2])) for d in _DRIFT.tolist())]


def landings(
    scene: View, arms: Arms, aim: Point, models: list[Model], hit: float = ON_TARGET
) -> dict[tuple[int, int], float]:
    """For every way that the marker can scatter: how many of the models are wholly and partly under it."""
    spots = complex(aim[0], aim[1]) + np.concatenate(([0], _DRIFT))
    radius = marker(arms, aim).across / 2
    wholly, partly = np.zeros(len(spots), int), np.zeros(len(spots), int)
    for model in models:
        near, far = _depths(model.body, spots)
        touched = near < radius - TOLERANCE
        sure = touched if arms.type is Type.ORDNANCE and card(scene, model).armour else far <= radius + TOLERANCE
        wholly, partly = wholly + sure, partly + (touched & ~sure)
    first, *others = zip(wholly.tolist(), partly.tolist(), strict=True)
    odds = {key: (1 - hit) * count / len(others) for key, count in Counter(others).items()}
    return odds | {first: odds.get(first, 0.0) + hit}
