"""What must hold in every battle of every edition, checked while random players play it."""

import json
import math
from itertools import combinations
from random import Random

import pytest
import shapely

from wargame.engine.battle import Battle
from wargame.engine.record import encode_state, patched
from wargame.engine.squads import Marched, SquadMove
from wargame.errors import IllegalAnswer, MalformedAnswer
from wargame.files import saves
from wargame.files.library import library
from wargame.files.setups import Choices
from wargame.table.geometry import TOLERANCE, flat, rectangle

MOST_DECISIONS = 8000
BAD_ANSWERS = [
    "no such option",
    None,
    -1,
    True,
    [],
    [10**6],
    [0, 0],
    {"path": [[-50, -50, 0]]},
    {"path": [[float("nan"), 1, 0]]},
    {"path": [[5, 5, 1.2345]]},
    {"model": 0, "at": [-9, 3, 0]},
    {"weapon": "spoon", "targets": [0]},
    {"weapon": [], "targets": "all"},
    {"places": "here"},
    {"places": [[0, 5]]},
    {"places": [[10**6, 5, 5, 0]]},
    {"places": [[0, -50, -50, 0]]},
    {"places": [[0, float("nan"), 5, 0]]},
    {"places": [[0, 5, 5, 0], [0, 6, 6, 0]]},
    {"places": [], "toward": [5, 5]},
    {"toward": "north"},
    {"toward": [5, 5], "facing": "left"},
]


def nth_set_up(edition, n, players=("random",) * 4):
    """Goes through the missions and teams in turn, and draws the rest by lot. Every third table is generated."""
    shelves, rng = library(edition.id), Random(n)
    missions, teams = shelves.missions.ids(), shelves.teams.ids()
    mission = missions[n % len(missions)]
    count = rng.randint(2, shelves.missions[mission].most_players)
    sides = [teams[n % len(teams)], *rng.choices(teams, k=count - 1)]
    battlefield = rng.choice(shelves.battlefields.ids()) if count == 2 else edition.large_battlefield
    switches = {switch.id: rng.choice(switch.values) for switch in edition.switches}
    if n % 3 == 2 and (generators := shelves.generators.ids()):
        battlefield = f"{generators[n // 3 % len(generators)]}:{n}"
    return Choices(edition.id, mission, sides, players[:count], battlefield, switches)


def footprint(body):
    """A shape, and how far the base reaches beyond it. A hull's is set in, so that an overlap can be measured."""
    if body.hull is None:
        return shapely.Point(body.x, body.y), body.radius
    return shapely.Polygon(rectangle((body.x, body.y), *body.hull)).buffer(-0.1, join_style="mitre"), 0.1


def clear(a, b, margin):
    return a.distance(b) >= margin - 2 * TOLERANCE


def check_bases(battle, checked):
    """With plain shapely, and none of the code that keeps the bases legal."""
    terrain = battle.rules.terrain
    bodies = [model.body for model in battle.state.models if model.on_table]
    for a, b in combinations(bodies, 2):
        level = a.z < b.z + b.height and b.z < a.z + a.height
        if level and flat(a.point, b.point) < a.radius + b.radius:
            (first, near), (second, far) = footprint(a), footprint(b)
            assert clear(first, second, near + far), f"{a} overlaps {b}"
    roofs = [(shapely.Polygon(each.outline), each.height) for each in terrain.buildings.values() if each.roof]
    roofs += [(shapely.Polygon(rectangle((b.x, b.y), *b.hull)), b.height) for b in bodies if b.hull]
    tops = roofs + [(deck.polygon, deck.top) for deck in terrain.decks]
    for body in set(bodies) - checked:
        checked.add(body)
        centre = shapely.Point(body.x, body.y)
        core, margin = footprint(body)
        west, north, east, south = core.bounds
        assert min(west, north, terrain.width - east, terrain.depth - south) >= margin - 2 * TOLERANCE, f"{body} is off"
        skims = body.hull and battle.rules.cards[body.id].skims
        for block in [block for block in terrain.blocks if not (skims and block in terrain.pools)]:
            if body.z < block.top and block.bottom < body.z + body.height:
                assert clear(block.polygon, core, margin), f"{body} is in the {block.name}"
        assert body.z == 0 or any(top == body.z and shape.intersects(centre) for shape, top in tops), f"{body} floats"


def check_coherency(decision, answer):
    """With plain shapely: the places of a squad's move form one chain, if they have to."""
    if not isinstance(decision, SquadMove) or decision.march.coherency is None:
        return
    if not isinstance(marched := decision.read(answer), Marched):
        return

    def shape(body):
        if body.hull:
            return shapely.Polygon(rectangle((body.x, body.y), *body.hull)), 0
        return shapely.Point(body.x, body.y), body.radius

    def linked(a, b):
        (first, near), (second, far) = shape(a), shape(b)
        across = max(0, first.distance(second) - near - far)
        return math.hypot(across, a.z - b.z) <= decision.march.coherency + 2 * TOLERANCE

    left = [*marched.places.values(), *decision.march.anchors]
    chain = [left.pop()]
    for body in chain:
        chain += [other for other in left if linked(body, other)]
        left = [other for other in left if other not in chain]
    assert not left, f"{decision.title}: {left} would be out of coherency"


def check_refusal(battle, rng):
    controller = battle.controller
    before = (battle.state.copy(), battle.pending, controller.position, len(controller.play.log), battle.undo_depth)
    forbidden = [option.id for option in battle.pending.options if option.why_not]
    with pytest.raises((IllegalAnswer, MalformedAnswer)):
        battle.answer(rng.choice(BAD_ANSWERS + forbidden * 4))
    assert (battle.state, battle.pending, controller.position, len(controller.play.log), battle.undo_depth) == before


def restored(battle):
    data = json.loads(saves.dumps(battle))
    del data["format"], data["version"]
    twin = saves.restore(data)
    assert not twin.notice
    return twin


def asked(battle):
    pending = battle.pending
    return pending and (type(pending), pending.player, pending.title, pending.prompt, pending.options)


def check_same(battle, twin):
    assert twin.state == battle.state
    assert asked(twin) == asked(battle)
    assert twin.controller.play.log[-30:] == battle.controller.play.log[-30:]


def check_patches(battle):
    """Folding the saved patches must pass through the state at every step boundary."""
    saved = json.loads(saves.dumps(battle))
    state = saved["start"]
    for record, step in zip(saved["history"], battle.controller.history, strict=True):
        state = patched(state, record.get("patch", {}))
        assert state == encode_state(step.after)
    assert state == saved["state"]


def conforms(rules, seed):
    """Plays one battle. Returns the kinds of decision that came up."""
    battle, rng = Battle(rules, seed), Random(seed)
    twins, checked, kinds = [], set(), set()
    for _ in range(MOST_DECISIONS):
        if not battle.pending:
            break
        new_in_set_up = not battle.state.round and battle.pending.kind not in kinds
        kinds.add(battle.pending.kind)
        check_bases(battle, checked)
        check_refusal(battle, rng)
        # A twin costs as much as the history is long, so a very long battle gets them further apart.
        if rng.randrange(max(20, len(battle.controller.history) - 600)) == 0 or new_in_set_up:
            assert battle.pending.why_not(battle.pending.default) is None
            twins = [restored(battle), battle.copy()]
        answer = battle.pending.sample(rng)
        check_coherency(battle.pending, answer)
        for twin in twins:
            check_same(battle, twin)
            twin.answer(answer)
        battle.answer(answer)
    assert battle.result, "the battle did not end"
    check_bases(battle, checked)
    for twin in twins:
        assert saves.dumps(twin) == saves.dumps(battle)
    check_patches(battle)
    return kinds
