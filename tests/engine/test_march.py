import json
import math
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest
import shapely

from tests.parade import FOOT, JETS, TRACKS, Parade, R, patch, ruin, town, wall
from wargame.engine.events import Moved, Turned
from wargame.engine.squads import SquadMove, carry_out, placed
from wargame.errors import IllegalAnswer, MalformedAnswer
from wargame.table.coherency import strays, touching
from wargame.table.geometry import flat, gap


def ask(march):
    return SquadMove(player=0, kind="move", title="Move", prompt="", suggest={"places": []}, march=march)


def enact(march, places):
    """Sends the places through JSON to a march that has worked nothing out, and makes the move."""
    assert places is not None
    marched = ask(replace(march)).read(json.loads(json.dumps(placed(places))))
    assert marched == (march.staying() | places, march.check(places), {})
    carry_out(march.scene, marched)
    for a, b in combinations(march.scene.crowd(), 2):
        if a.z == b.z and flat(a.point, b.point) < a.radius + b.radius:
            assert a.outline.intersection(b.outline).area < 0.005
    if march.coherency is not None:
        assert not strays([*march.anchors, *marched.places.values()], march.coherency)
    for model, route in marched.routes.items():
        assert route.cost <= march.each.get(model, march.allowance) + 0.001
    return list(marched.places.values())


def centre(bodies):
    return sum(body.x for body in bodies) / len(bodies), sum(body.y for body in bodies) / len(bodies)


def moved(body, dx, dy=0.0):
    return {body.id: body.at((body.x + dx, body.y + dy, body.z))}


def test_refusals_name_the_model_and_the_fault():
    table = Parade(patch("impassable", 10, 14, 2, 2))
    a, b = squad = table.block(10, 10, 2)
    foe, _ = table.add(16, 10), table.add(10, 7)
    march = table.march(squad, shunned=[foe], berth=1)
    assert march.why_not({}) is None
    assert march.why_not(moved(a, -7)) == 'Model 0: That path is 7.00" long: the model may move 6".'
    assert "inside the impassable" in march.why_not(moved(a, 0, 4))
    assert "overlap Model 1" in march.why_not(moved(a, 1))
    assert "overlap Model 3" in march.why_not(moved(a, 0, -3))
    assert 'within 1" of Model 2' in march.why_not(moved(b, 2.5))
    assert 'more than 2" from the rest' in march.why_not(moved(a, -3))
    assert march.why_not_one(moved(a, -3)[a.id], {}) is None
    assert march.why_not_one(moved(a, 1)[a.id], {}) == "The base would overlap Model 1."
    assert march.why_not_one(moved(a, 1)[a.id], moved(b, 1)) is None
    assert "not one of those" in march.why_not(moved(foe, 1))
    assert replace(march, rule=lambda _: "No.").why_not({}) == "No."
    assert replace(march, each={a.id: 0.5}).why_not(moved(a, -1))


def test_only_blockers_block_routes():
    table = Parade()
    man, other = table.add(10, 10), table.add(13, 10)
    assert table.march([man]).why_not(moved(man, 6)) is None
    assert table.march([man], blockers=[other]).why_not(moved(man, 6))
    assert table.march([man], gait=JETS, blockers=[other]).why_not(moved(man, 6)) is None


def test_a_model_in_base_contact_can_go_round_what_it_touches():
    table = Parade()
    man, foe = table.add(10, 10), table.add(10 + 2 * R, 10)
    route = table.march([man], blockers=[foe]).check(moved(man, 4 * R))[man.id]
    assert route.cost == pytest.approx(math.pi * 2 * R, abs=0.2)


def test_rough_ground_slows_only_those_that_touch_it():
    table = Parade(patch("difficult", 13, 10, 2, 2))
    slow, quick = squad = [table.add(10, 10), table.add(10, 12)]
    march = table.march(squad, coherency=None, rough=table.terrain.areas, rough_allowance=3)
    assert "difficult terrain" in march.why_not(moved(slow, 6))
    assert march.in_rough(march.check(moved(slow, 3) | moved(quick, 6))) == [slow.id]
    assert march.in_rough(march.check(moved(slow, 5, 1.3))) == []
    assert replace(march, bodies=[slow]).toward((15, 11.3)) == moved(slow, 5, 1.3)
    assert [body.x for body in march.shift(0).values()] == [13, 16]
    assert replace(march, gait=JETS).why_not(moved(slow, 6)) is None


def test_a_squad_keeps_its_shape_in_the_open():
    table = Parade()
    squad = table.block(10, 10, 10)
    march = table.march(squad)
    assert march.toward((60, squad[3].y), grip=squad[3].id) == {b.id: b.at((round(b.x + 6, 4), b.y, 0)) for b in squad}
    assert centre(list(march.toward((15, 12)).values())) == pytest.approx((15, 12))


@pytest.mark.parametrize(("count", "gait", "hull"), [(10, FOOT, None), (30, FOOT, None), (1, TRACKS, 0.0)])
def test_a_squad_finds_its_way_round_a_long_wall(count, gait, hull):
    table = Parade(wall((30, 16), (30, 32), 9), patch("impassable", 40, 20, 5, 5))
    squad = table.block(18, 20, count, hull=hull)
    for _ in range(9):
        march = table.march(squad, gait=gait)
        squad = enact(march, march.toward((52, 24)))
    assert flat(centre(squad), (52, 24)) < 1


def test_a_squad_files_through_a_gate():
    table = Parade(wall((30, 0), (30, 23), 9), wall((30, 25), (30, 48), 9))
    squad = table.block(20, 18, 20)
    for _ in range(7):
        march = table.march(squad)
        squad = enact(march, march.toward((42, 20)))
    assert all(body.x > 30 for body in squad)


def test_a_broken_squad_is_gathered_if_it_can_be():
    table = Parade()
    squad = [*table.block(10, 10, 4), table.add(27, 10), table.add(12, 21)]
    assert table.march(squad, 1).toward((10, 10)) is None
    march = table.march(squad)
    enact(march, march.toward((0, 0)))


def test_movers_stay_near_their_anchors():
    table = Parade()
    gunner, *rest = table.block(10, 10, 4)
    march = table.march(rest, anchors=[gunner])
    assert centre(enact(march, march.toward((40, 10))))[0] > 15


def test_a_squad_climbs_to_a_floor_and_down_again():
    table = Parade(ruin(20, 20))
    squad, gait = table.block(18.4, 23.2, 3), replace(FOOT, needs_holds=False)
    march = table.march(squad, gait=gait)
    assert {body.z for body in enact(march, march.toward((20, 21.5, 3)))} == {3}
    march = table.march(squad, gait=gait)
    assert {body.z for body in enact(march, march.toward((20, 30)))} == {0}


def test_a_shift_goes_round_obstacles_and_stops_at_the_edge():
    table = Parade(patch("impassable", 6, 20, 2, 2))
    squad = table.block(9, 19, 6, columns=2)
    march = table.march(squad, 7, coherency=None)
    assert all(b.x < a.x - 5 for a, b in zip(squad, enact(march, march.shift(math.pi)), strict=True))
    march = table.march(squad, 7, coherency=None)
    assert min(body.x for body in enact(march, march.shift(math.pi))) == pytest.approx(R, abs=0.05)
    march = table.march(squad, 7, coherency=None)
    assert max(route.cost for route in march.check(march.shift(0, 2)).values()) == pytest.approx(2, abs=0.1)


def test_a_hull_faces_as_asked_or_as_it_went_or_as_it_fits():
    table = Parade(patch("impassable", 30, 17.3, 20, 2), patch("impassable", 30, 22.7, 20, 2))
    tank = table.add(10, 20, hull=1.0)
    march = table.march([tank], 24, TRACKS)
    assert march.toward((10, 30))[tank.id].hull.angle == pytest.approx(math.pi / 2, abs=0.001)
    assert march.toward((10, 30), facing=0.5)[tank.id].hull.angle == 0.5
    (there,) = enact(march, march.toward((30, 20), facing=math.pi / 2))
    assert flat(there.point, (30, 20)) < 0.5 and abs(math.sin(there.hull.angle)) < 0.1
    assert [type(event) for event in table.play.log] == [Moved, Turned]
    assert table.play.state.models[tank.id].facing == there.hull.angle


def test_setting_down_makes_a_block_in_the_region():
    table = Parade(patch("impassable", 30, 6, 6, 6))
    zone = shapely.box(0, 0, 72, 12)
    for squad in (table.waiting(30), table.waiting(9) + table.waiting(1, radius=1.2), table.waiting(2, hull=0.0)):
        march = table.march(squad, None, region=zone, region_text="Stay in the zone.")
        assert "must be set down" in march.why_not({})
        assert "Stay in the zone." in march.why_not({b.id: b.at((6 + 6 * b.id % 60, 30, 0)) for b in squad})
        down = enact(march, march.toward((30, 20)))
        assert all(zone.buffer(0.002).contains(body.outline) for body in down)
        assert flat(centre(down), (30, 12)) < 14
    assert all(len(event.path) == 1 for event in table.play.log if isinstance(event, Moved))


def test_passengers_get_out_round_their_transport():
    table = Parade()
    tank, squad = table.add(20, 20, hull=0.4), table.waiting(12)
    march = table.march(squad, None, region=tank.outline.buffer(2))
    assert all(gap(body, tank) <= 2 for body in enact(march, march.toward((26, 20))))


def test_a_roof_holds_as_many_as_fit():
    table = Parade(patch("impassable", 20, 20, 4, 4))
    roof = {"region": shapely.box(18, 18, 22, 22), "level": 3.0}
    assert table.march(table.waiting(20), None, **roof).toward((20, 20)) is None
    assert table.march(table.waiting(2), None, region=shapely.Polygon()).toward((20, 20)) is None
    march = table.march(table.waiting(10), None, **roof)
    squad = enact(march, march.toward((20, 20)))
    assert {body.z for body in squad} == {3}
    march = table.march(squad[:1], coherency=None, **roof)
    enact(march, march.toward((21, 21)))


def test_an_assault_spreads_over_the_targets():
    table = Parade()
    foes, squad = table.block(20, 10, 4, columns=1), table.block(16, 10, 4, columns=2)
    march = table.march(squad, coherency=None, blockers=foes)
    assert {foe for _, foe in touching(enact(march, march.close_in(foes)), foes)} == {foe.id for foe in foes}
    assert table.march(squad, coherency=None, blockers=foes).close_in(foes) == {b.id: b for b in table.now(squad)}


def test_an_assault_passes_over_targets_that_are_taken():
    table = Parade()
    foes, man = table.block(20, 10, 2, columns=1), table.add(16, 10)
    places = table.march([man], blockers=foes).close_in(foes, taken=[foes[0].id])
    assert touching(list(places.values()), foes) == [(man.id, foes[1].id)]


def test_a_hull_is_assaulted_at_its_nearest_face_and_can_ram():
    table = Parade()
    tank, man, far = table.add(20, 20, hull=0.0), table.add(21, 25), table.add(21, 31)
    places = table.march([man, far], coherency=None, blockers=[tank]).close_in([tank])
    assert places[man.id].point == pytest.approx((21, 21.5 + R, 0), abs=0.001)
    assert places[far.id].y == pytest.approx(25, abs=0.1)
    march = table.march([tank], gait=TRACKS, blockers=[man])
    assert touching(enact(march, march.close_in([man])), [man])


@pytest.mark.parametrize(
    ("answer", "error"),
    [
        (3, MalformedAnswer),
        ({}, MalformedAnswer),
        ({"places": 3}, MalformedAnswer),
        ({"places": [[0, 1, 1]]}, MalformedAnswer),
        ({"places": [[True, 10, 10, 0]]}, MalformedAnswer),
        ({"places": [[0, math.nan, 10, 0]]}, MalformedAnswer),
        ({"places": [[0, 10, 10, 0], [0, 10, 10, 0]]}, MalformedAnswer),
        ({"toward": [1]}, MalformedAnswer),
        ({"toward": [1, 1], "facing": "north"}, MalformedAnswer),
        ({"toward": [1, 1], "places": []}, MalformedAnswer),
        ({"places": [[7, 10, 10, 0]]}, IllegalAnswer),
        ({"places": [[0, -1e5, 10, 0]]}, IllegalAnswer),
        ({"places": [[0, 10, 10, -2]]}, IllegalAnswer),
    ],
)
def test_bad_answers_are_refused(answer, error):
    table = Parade()
    with pytest.raises(error):
        ask(table.march([table.add(10, 10)])).read(answer)


@pytest.mark.parametrize("seed", range(4))
def test_every_result_is_legal_among_walls_ruins_and_hulls(seed):
    rng, table = Random(seed), Parade(*town(seed % 4))
    mixed = table.waiting(6) + table.waiting(2, radius=0.8)
    units = [(table.waiting(20), FOOT), (mixed, FOOT), (table.waiting(2, hull=0.0), TRACKS), (table.waiting(5), JETS)]

    def anywhere():
        return rng.uniform(20, 52), rng.uniform(12, 36), rng.choice([0.0, 0.0, 3.0])

    for squad, gait in units:
        march = table.march(squad, None, gait)
        enact(march, march.toward(anywhere()))
    for _ in range(3):
        for squad, gait in units:
            foes = [body for body in table.play.crowd() if body.id not in {mate.id for mate in squad}]
            more = {"blockers": foes, "rough": table.terrain.areas, "rough_allowance": rng.choice([None, 3])}
            march, point = table.march(squad, 6, gait, shunned=foes, berth=1, **more), anywhere()
            places = march.toward(point)
            assert places == replace(march).toward(point)
            enact(march, places)
            decision = ask(table.march(squad, 6, gait, **more))
            enact(decision.march, decision.read(decision.sample(rng)).places)
    for squad, gait in units:
        foes = [body for body in table.play.crowd() if body.id not in {mate.id for mate in squad}]
        march = table.march(squad, 6, gait, coherency=None, blockers=foes, rough=table.terrain.areas, rough_allowance=4)
        enact(march, march.close_in(foes))
        march = replace(march, bodies=table.now(squad))
        enact(march, march.shift(rng.uniform(0, math.tau)))
