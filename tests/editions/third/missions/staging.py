"""Positions in a mission, for the tests of set-ups, scenario rules and endings. The first side attacks."""

import shapely

from tests.army import Table, marines, model, squad
from wargame.editions.third.basics import TURN
from wargame.editions.third.grounds import HOME, HOMES, opposite
from wargame.editions.third.missions import NEEDS
from wargame.editions.third.turns import end_turn
from wargame.engine.state import Status
from wargame.files.library import library

TOP, RIGHT, BOTTOM, LEFT = 4, 5, 6, 7
MISSIONS = library("40k-third").missions
SLOTS = ("HQ", "Troops", "Elites", "Fast Attack", "Heavy Support")


def astartes(name, count=1, *wargear, **more):
    return squad("space-marines", model(name, *wargear, count=count), **more)


def scouts(count=2, *wargear, **more):
    """They infiltrate."""
    return astartes("Scout", count, *wargear, **more)


def terminators(count=2, **more):
    """They deep strike."""
    return astartes("Terminator", count, **{"slot": "Elites"} | more)


def one_of_each():
    return [marines(2, slot=slot) for slot in SLOTS]


def lacking(mission, rule):
    """The mission without a scenario rule, or the stages that need it."""
    whole = MISSIONS[mission]
    rules = tuple(each for each in whole.rules if each != rule)
    assert rules != whole.rules
    stages = tuple(stage for stage in whole.setup if NEEDS.get(stage.do) != rule)
    return whole.model_copy(update={"rules": rules, "setup": stages})


def staged(mission, ours, theirs, **more):
    """In the first turn. The first side's home is the top left quarter, or else the top edge, or else the left."""
    t = Table(ours, theirs, mission=mission, **more)
    home = HOMES[t.rules.mission.home][0]
    t.state.notes[HOME] = (home, opposite(home))
    return t


def unit_models(t, unit):
    return [t[each] for each in t.rules.units[unit].models]


def hold(t, *units):
    """Takes these units off the table, into reserve."""
    for each in (each for unit in units for each in unit_models(t, unit)):
        each.status, each.tokens["reserve"] = Status.WAITING, 1
    return t


def kill(t, *numbers):
    for each in numbers:
        t[each].status, t[each].wounds = Status.OUT, 0
    return t


def put(t, number, x, y, angle=0.0):
    """Sets down a sentry, or something that the mission builds."""
    t[number].body, t[number].status = t[number].body.at((x, y, 0.0)).turned(angle), Status.ON_TABLE
    return t[number]


def build(t, work, x, y, angle=0.0):
    return put(t, next(each for each in t.rules.works[work] if t[each].status is Status.WAITING), x, y, angle)


def end_of_turn(t, round, side=1, dice=()):
    t.state.notes[TURN], t.state.round = (2 * round - 1 + side,), round
    return t.steps(end_turn(), dice=dice)


def winner(t):
    """Ends the sixth turn, and fails any roll for a seventh."""
    assert end_of_turn(t, 6, dice=[1]).state.result
    return t.state.result.winner


def points(t):
    return [int(t.rules.standing(t.play, side).removesuffix(" VP")) for side in (0, 1)]


def until(t, *kinds):
    """Takes the defaults up to a decision of one of these kinds."""
    while t.pending.kind not in kinds:
        t.do(t.pending.default)
    return t


def set_up(t, dice=(), **answers):
    """Plays the whole set-up, with the defaults but for the answers by kind. Returns the decisions."""
    asked = []
    t.prepare(dice)
    while not t.state.round:
        asked.append(t.pending)
        t.do(answers.get(t.pending.kind.replace(" ", "_"), t.pending.default))
    return asked


def deployed(t, asked):
    """The side and the slot of each unit that was set down, in order."""
    units = [t.rules.units[t.rules.homes[each.actor]] for each in asked if each.kind == "deploy"]
    return [(unit.side, unit.slot) for unit in units if not unit.sentry]


def regions(asked, side, kind="deploy"):
    return [each.march.region for each in asked if each.kind == kind and each.player == side]


def bounds(region):
    return tuple(round(each, 1) for each in region.bounds)


def covers(region, x, y):
    return bool(shapely.intersects_xy(region, x, y))
