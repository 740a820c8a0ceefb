"""Vehicles, terrain and single hits, for the tests of movement and armour."""

import pytest

from tests.army import model, squad
from wargame.editions.third.basics import STEPS
from wargame.editions.third.lanes import Front
from wargame.editions.third.needs import Blow
from wargame.editions.third.volleys import Battery
from wargame.editions.third.wrecking import strike
from wargame.errors import IllegalAnswer
from wargame.table.battlefield import BunkerSite, House, Patch

FAR = (60, 40)


def astartes(name, *wargear, count=1, **more):
    return squad("space-marines", model(name, *wargear, count=count), **more)


def guard(name, *wargear, count=1, **more):
    return squad("imperial-guard", model(name, *wargear, count=count), **more)


def ork(name, *wargear, count=1, **more):
    return squad("orks", model(name, *wargear, count=count), **more)


def band(west, east, kind="difficult", north=0, south=48, **more):
    """A strip of ground down the table."""
    return Patch(kind=kind, outline=((west, north), (east, north), (east, south), (west, south)), **more)


def house(**more):
    """6" square, with one opening: a door in the middle of its west wall at (12, 24)."""
    return House(**{"kind": "building", "at": (15, 24), "doors": ("west",), "windows": ()} | more)


def bunker():
    """5" by 4" and 2" high, with its west wall at x = 12."""
    return BunkerSite(kind="bunker", at=(14.5, 24))


@STEPS.add
def one_hit_for_the_test(play, target, strength, ordnance):
    vehicle = play.state.models[target]
    ahead = (vehicle.body.x + (10 if vehicle.facing == 0 else -10), vehicle.body.y, 1.0)
    yield from strike(play, Blow("Shell", 1, strength, ahead, ordnance=bool(ordnance)), vehicle, 1)


def hit(t, how, *dice, target=0):
    """A glancing, penetrating or ordnance hit on the front, in the second side's turn. The damage die comes first."""
    armour = t.rules.cards[target].armour[0]
    t.state.notes["turn"] = (2,)
    piercing = {"glancing": [4], "penetrating": [5], "ordnance": [1, 5]}[how]
    return t.steps(one_hit_for_the_test(target, armour - 4, int(how == "ordnance")), dice=[*piercing, *dice])


def results(t, number=0):
    return {token for token in ("shaken", "stunned", "immobile", "wreck") if token in t[number].tokens}


def places(*rows):
    return {"places": [list(row) if len(row) > 3 else [*row, 0] for row in rows]}


def refused(t, answer, words=""):
    """That the pending move is refused. `(dx, dy)` stands for moving every model by that much."""
    if isinstance(answer, tuple):
        answer = places(*((b.id, b.x + answer[0], b.y + answer[1], b.z) for b in t.pending.march.bodies))
    with pytest.raises(IllegalAnswer, match=words or None):
        t.battle.answer(answer)
    return t


def next_turn(t, side=0):
    """Skips to the Movement phase of a later turn of that side."""
    while t.pending.kind != "paused":
        t.do("end" if "end" in t.options else t.pending.default)
    for each in t.state.models:
        for token in ("acted", "loaded", "moved"):
            each.tokens.pop(token, None)
    return t.phase("movement", side)


def why_not_fire(scene, unit):
    return Battery(Front(scene, unit.side), unit).why_not_fire()


def bearing_on_the_enemy(t):
    """The mounts of the first model's guns that can fire at the second unit."""
    volley = Battery(Front(t.play, 0), t.rules.units[0]).volley(t.rules.units[1])
    return {shot.arms.mount.value for shot in volley.options(t[0])}
