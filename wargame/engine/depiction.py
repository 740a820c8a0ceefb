"""What an answer looks like on the table, whatever the shape of its decision."""

from typing import NamedTuple

from shapely.geometry.base import BaseGeometry

from wargame.engine.aiming import Face, PathPoint
from wargame.engine.attacks import Attack
from wargame.engine.decisions import Answer, ChooseModels
from wargame.engine.display import Squad
from wargame.engine.moves import Move
from wargame.engine.placing import Place
from wargame.engine.squads import Marched, SquadMove
from wargame.engine.views import View
from wargame.table.geometry import Body, Point, bearing, last_bearing


class Ghost(NamedTuple):
    body: Body
    facing: float


class Depiction(NamedTuple):
    actor: int | None = None
    """Stands for its squad."""
    targets: tuple[int, ...] = ()
    """Each stands for its squad."""
    chosen: tuple[int, ...] = ()
    """Single models."""
    paths: tuple[tuple[Point, ...], ...] = ()
    ghosts: tuple[Ghost, ...] = ()
    spots: tuple[Point, ...] = ()
    regions: tuple[BaseGeometry, ...] = ()
    facing: float | None = None
    """The way that the actor turns."""


def _squad_of(view: View, model: int) -> Squad | None:
    squads = view.rules.squads(view, view.state.models[model].side)
    return next((squad for squad in squads if model in squad.models), None)


def mates(view: View, model: int) -> tuple[int, ...]:
    """Its squad, or else the model alone."""
    return squad.models if (squad := _squad_of(view, model)) else (model,)


def known_as(view: View, model: int) -> str:
    """Its squad's name, or else its own."""
    return squad.name if (squad := _squad_of(view, model)) else view.name(view.state.models[model])


def depict(view: View, answer: Answer) -> Depiction:
    """Of a legal answer to the view's decision."""
    decision, models = view.decision, view.state.models
    assert decision
    meaning, bare = decision.read(answer), Depiction(decision.actor)
    if isinstance(answer, str):
        option = next(option for option in decision.options if option.id == answer)
        first = option.models[:1]
        if first and models[first[0]].side != decision.player and set(option.models) <= set(mates(view, first[0])):
            return bare._replace(targets=first, regions=option.regions)
        return bare._replace(chosen=option.models, regions=option.regions)
    match decision:
        case ChooseModels(activates=True):
            return Depiction(meaning[0])
        case ChooseModels():
            foes = [model for model in meaning if models[model].side != decision.player and decision.actor is not None]
            return bare._replace(targets=tuple(foes), chosen=tuple(model for model in meaning if model not in foes))
        case Move():
            path = tuple(meaning.points)
            return bare._replace(paths=(path,), ghosts=(_ghost(view, models[decision.actor].body.at(path[-1]), path),))
        case SquadMove():
            return _march(view, decision.actor, meaning)
        case Place():
            model, point = meaning
            if model is None:
                return bare._replace(spots=(point,))
            return Depiction(model, ghosts=(_ghost(view, models[model].body.at(point), ()),))
        case Attack():
            weapon, targets = meaning
            template = decision.template(weapon, targets[0]) if decision.template else None
            return bare._replace(targets=tuple(targets), regions=(template.shape,) if template else ())
        case Face():
            return bare._replace(facing=meaning)
        case PathPoint():
            there = models[decision.mover].body.at(decision.points[meaning])
            return bare._replace(paths=(decision.path,), ghosts=(Ghost(there, models[decision.mover].facing),))
    return bare


def _march(view: View, actor: int | None, marched: Marched) -> Depiction:
    paths = {model: tuple(route.points) for model, route in marched.routes.items() if route.cost}
    ghosts = tuple(_ghost(view, body, paths.get(model, ())) for model, body in marched.places.items())
    return Depiction(
        next(iter(marched.places), None) if actor is None else actor, paths=tuple(paths.values()), ghosts=ghosts
    )


def _ghost(view: View, body: Body, path: tuple[Point, ...]) -> Ghost:
    if body.hull:
        return Ghost(body, body.hull.angle)
    model, terrain = view.state.models[body.id], view.rules.terrain
    if (facing := last_bearing(path, body.point)) is not None:
        return Ghost(body, facing)
    return Ghost(body, model.facing if model.on_table else bearing(body.point, (terrain.width / 2, terrain.depth / 2)))
