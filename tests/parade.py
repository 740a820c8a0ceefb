"""A bare table with squads on it, for the tests of marching."""

import math
from random import Random
from types import SimpleNamespace

from wargame.engine.dice import Dice
from wargame.engine.march import March
from wargame.engine.play import Play
from wargame.engine.state import Model, State, Status
from wargame.table.bases import Bases
from wargame.table.battlefield import Battlefield
from wargame.table.geometry import Body, hulled, rectangle
from wargame.table.ground import Gait
from wargame.table.terrain import terrain_of

FOOT = Gait(leap=1.5, slow_rate=1)
TRACKS = Gait(leap=1.0, slow_rate=1, scales=False, climbs=False)
JETS = Gait(flies=True, soars=True)
R = 0.492


def patch(kind, x, y, length, width, angle=0.0):
    return {"kind": kind, "outline": rectangle((x, y), length, width, angle)}


def wall(a, b, height=4.0):
    return {"kind": "wall", "line": [a, b], "height": height}


def ruin(x, y):
    outline = rectangle((x, y), 6, 5, 0)
    return {"kind": "ruin", "outline": outline, "walls": [{"line": outline[:3]}], "floors": [{"outline": outline}]}


def town(seed):
    """A piece in most squares of a grid."""
    rng, pieces = Random(seed), []
    for x in range(8, 70, 11):
        for y in range(8, 44, 11):
            angle = rng.uniform(0, math.pi)
            ends = [(x + way * math.cos(angle), y + way * math.sin(angle)) for way in (-3.5, 3.5)]
            solid, wood = (patch(kind, x, y, 6, 4, angle) for kind in ("impassable", "difficult"))
            pieces += rng.choice([[solid], [wood], [ruin(x, y)], [wall(*ends)], [wall(*ends, 0.9)], []])
    return pieces


class Parade:
    def __init__(self, *pieces, field=None):
        field = field or Battlefield.model_validate({"name": "Parade", "size": (72, 48), "terrain": pieces})
        self.terrain = terrain_of(field)
        rules = SimpleNamespace(terrain=self.terrain, name=lambda model: f"Model {model.id}")
        self.play = Play(rules, State([], [], ()), Dice(0), [], Bases())

    def add(self, x, y, z=0.0, radius=R, hull=None, status=Status.ON_TABLE):
        """`hull` is its facing."""
        models = self.play.state.models
        body = Body(len(models), 0, 0, 0, radius, radius * 0.8, 1.3)
        if hull is not None:
            body = hulled(body.id, 4.6, 3.0, 2.0).turned(hull)
        models.append(Model(body.id, 0, 0, body.at((x, y, z)), 1, status=status))
        return models[-1].body

    def block(self, x, y, count, columns=5, pitch=1.6, **more):
        return [self.add(x + k % columns * pitch, y + k // columns * pitch, **more) for k in range(count)]

    def waiting(self, count, **more):
        return [self.add(0, 0, status=Status.WAITING, **more) for _ in range(count)]

    def now(self, bodies):
        return [self.play.state.models[body.id].body for body in bodies]

    def march(self, bodies, allowance=6.0, gait=FOOT, **more):
        return March(self.play, self.now(bodies), gait, allowance, **more)
