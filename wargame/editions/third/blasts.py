"""Where templates are laid, and whom they cover."""

import math
from collections import Counter
from typing import NamedTuple

import numpy as np

from wargame.editions.third.basics import View, card, is_alive, unit_of
from wargame.editions.third.cards import Arms
from wargame.editions.third.volleys import Shot
from wargame.editions.third.words import Area, Type
from wargame.editions.third.wrecking import DIRECTIONS
from wargame.engine.state import Model
from wargame.table.geometry import TOLERANCE, Body, Point
from wargame.table.templates import FLAME_LENGTH, Blast, Flame

_ACROSS = {Area.BLAST: 3.0, Area.LARGE_BLAST: 5.0}
ON_TARGET = 1 / 3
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
        near = abs(body.x - x) < reach + body.radius > abs(body.y - y) and not card(scene, model).invincible
        if near and model.on_table and is_alive(model) and model is not firer and (covered := shape.covers(body)):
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


def flame_of(scene: View, shot: Shot) -> Under | None:
    """Laid to cover the most of the target. It may not touch a friend."""
    firer, target = shot.s.model, unit_of(scene, shot.seen[0].model)
    origin = shot.origin._replace(z=firer.body.z)
    laid = [under(scene, shot.arms, Flame(origin, each.model.body), firer) for each in shot.seen[:8]]
    holder = scene.state.models[origin.id] if origin.id >= 0 else None
    for each in laid:
        each.wholly[:] = [model for model in each.wholly if model is not holder]
    safe = [each for each in laid if each.wholly and all(model.side != firer.side for model in each.wholly)]
    return max(safe, key=lambda each: sum(unit_of(scene, model) is target for model in each.wholly), default=None)


def _depths(body: Body, spots: "np.ndarray[tuple[int], np.dtype[np.complex128]]") -> tuple[np.ndarray, np.ndarray]:
    """From each spot to the nearest part of the body, and to the furthest."""
    away = spots - complex(body.x, body.y)
    if not body.hull:
        return abs(away) - body.radius, abs(away) + body.radius
    local = away * np.exp(-1j * body.hull.angle)
    along, across, length, width = abs(local.real), abs(local.imag), body.hull.length / 2, body.hull.width / 2
    return np.hypot(np.maximum(along - length, 0), np.maximum(across - width, 0)), np.hypot(
        along + length, across + width
    )


def landings(scene: View, arms: Arms, aim: Point, models: list[Model]) -> dict[tuple[int, int], float]:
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
    odds = {key: (1 - ON_TARGET) * count / len(others) for key, count in Counter(others).items()}
    return odds | {first: odds.get(first, 0.0) + ON_TARGET}
