"""Buildings and bunkers: going in, up and out, standing on top, and what a hit on a bunker does."""

from random import Random

import pytest

from tests.army import Table, boyz, guardsmen, marines
from tests.conformance import check_bases, check_coherency
from tests.editions.third.motors import (
    FAR,
    astartes,
    band,
    bunker,
    hit,
    house,
    next_turn,
    places,
    refused,
    why_not_fire,
)
from wargame.editions.third.basics import targets_for
from wargame.editions.third.holds import Hold, enter
from wargame.editions.third.movement import why_not_move
from wargame.editions.third.needs import terrain_cover
from wargame.editions.third.sections import Section, section_of, top_of
from wargame.editions.third.volleys import firing_places
from wargame.table.geometry import gap


def put(t, unit, hold):
    models = [t[each] for each in t.rules.units[unit].models]
    enter(t.play, models, hold)
    for each in t.state.models:
        each.tokens.pop("loaded", None)
    return t


def indoors(ours, storey=0, theirs=None, **more):
    return put(Table(ours, theirs or boyz(at=FAR), [house(**more)]), 0, Hold(section=Section(0, storey)))


def fort(*ours, theirs=None, **more):
    t = Table(list(ours), theirs or boyz(at=FAR), [bunker()], **more)
    return t, t.state.models[-1]


def manned(theirs=None):
    """Model 0 is inside, model 1 on top, model 2 is the enemy and model 3 the bunker."""
    t, works = fort(marines(), marines(at=(5, 5)), theirs=theirs)
    return put(put(t, 0, Hold(works)), 1, Hold(section=top_of(works)))


def pick(t, words):
    return t.do(next(each.id for each in t.pending.legal_options if words in each.label))


def test_a_unit_by_the_door_goes_in_and_leaves_the_table():
    t = Table(marines(2, at=(7, 23)), boyz(at=FAR), [house()]).move(0, (4, 0), "enter 0")
    assert not t[0].on_table and section_of(t[1]) == (0, 0)


def test_a_window_lets_troops_in_and_a_blank_wall_does_not():
    assert "enter 0" in Table(marines(at=(15, 20)), boyz(at=FAR), [house(windows=("north",))]).move(0).options
    assert Table(marines(at=(15, 20)), boyz(at=FAR), [house()]).move(0).options == ["stay"]


def test_a_section_takes_twelve_and_says_so_to_a_unit_that_does_not_fit():
    t = indoors([guardsmen(11, at=(5, 5)), guardsmen(2, at=(11, 23.5))]).move(11)
    assert t.options == ["stay"] and "room for 1, and the unit needs 2" in t.pending.options[1].why_not
    assert "enter 0" in indoors([guardsmen(10, at=(5, 5)), guardsmen(2, at=(11, 23.5))]).move(10).options


def test_nobody_walks_into_a_section_that_the_enemy_holds():
    assert "enter 0" not in indoors(marines(), theirs=boyz(at=(11, 24))).move(1).options


def test_troops_leave_by_the_door_and_may_move_on():
    t = refused(indoors(marines()).move(0), places((0, 19, 24)), 'within 2"').do(places((0, 11, 24)))
    assert t.move(0, (-6, 0))[0].body.x == 5


def test_one_section_a_turn_up_to_the_roof_and_down_again():
    t = pick(indoors(marines(3), storeys=2, roof=True).move(0), "floor 1")
    assert t.pending.kind == "paused"
    pick(next_turn(t).move(0), "roof")
    assert t.pending.kind == "roof"
    assert t.do(t.pending.default)[0].on_table and t[0].body.z == 6 and terrain_cover(t.play, t[0], (40, 24, 1))
    assert not pick(next_turn(t).move(0), "floor 1")[0].on_table


def test_on_a_roof_they_move_six_inches_and_keep_to_it():
    t = indoors(marines(), 1, roof=True, size=(20, 6)).move(0)
    refused(refused(t, (6.1, 0), 'may move 6"'), (0, 4), "on the roof")
    t.do(places((0, t[0].body.x + 6, 24, 3)))
    assert (t[0].body.x, section_of(t[0])) == (21, (0, 1))


def test_half_of_those_inside_fire():
    t = indoors(marines(6))
    assert firing_places(t.play, t.rules.units[0]) == 3


def test_jump_packs_land_on_a_flat_roof_and_leave_it():
    t = Table(astartes("Assault Marine", count=3, at=(7, 22)), boyz(at=FAR), [house(roof=True), band(20, 30)])
    pick(t.move(0), "Jump to").do(t.pending.default)
    assert [(t[n].body.z, section_of(t[n])) for n in range(3)] == [(3, (0, 1))] * 3
    next_turn(t).move(0, "jump")
    refused(refused(t, places(), "whole unit"), places(*((n, 31, 22 + 1.5 * n) for n in range(3))))
    t.do(places(*((n, 22, 22 + 1.5 * n) for n in range(3))), dice=[1, 2, 2])
    assert (t.left(0), t[1].body.z, section_of(t[1])) == (2, 0, None)


@pytest.mark.parametrize(
    ("unit", "roof"),
    [
        (astartes("Assault Marine", at=(15, 40)), True),
        (astartes("Assault Marine"), False),
        (marines(at=(15, 19)), True),
    ],
    ids=["too far", "pitched", "on foot"],
)
def test_who_cannot_jump_up(unit, roof):
    assert not [each for each in Table(unit, boyz(at=FAR), [house(roof=roof)]).move(0).options if "land" in each]


def test_a_bunker_is_entered_from_any_side_and_half_inside_fire():
    t, works = fort(marines(2, at=(11, 23)))
    t.move(0, f"board {works.id}")
    assert firing_places(t.play, t.rules.units[0]) == 1
    assert targets_for(t.play, 1) == [t.rules.units[2]]


def test_troops_climb_onto_a_bunker_go_inside_come_up_again_and_climb_down():
    t, works = fort(marines(2, at=(11, 23)))
    pick(t.move(0), "Climb up").do(t.pending.default)
    assert t[0].body.z == 2
    assert not next_turn(t).move(0, f"board {works.id}")[0].on_table and not section_of(t[0])
    pick(next_turn(t).move(0), "roof").do(t.pending.default)
    assert t[0].on_table and "aboard" not in t[0].tokens
    next_turn(t).move(0, "down").do(t.pending.default)
    assert t[0].body.z == 0 and gap(t[0].body, works.body) <= 2.001 and t.pending.kind == "mover"


def test_those_on_top_are_a_target_of_their_own_with_a_four_up_cover_save():
    t = manned(guardsmen(1, "lascannon", without=["lasgun"], at=(35, 24)))
    assert targets_for(t.play, 1) == [t.rules.units[1], t.rules.units[3]]
    t.shoot(1, [6, 6, 4], shooter=2)
    assert t.alive(1) and t.rolls("save") == [("Save 4+", (4,))]


def test_the_enemy_cannot_enter_a_bunker_that_has_troops_on_top():
    t, works = fort(marines(), theirs=boyz(at=(11, 24)))
    assert put(t, 0, Hold(section=top_of(works))).move(1).options == ["stay"]


def fate(t):
    """Whether those inside and those on top may move and may fire, the damage, and whether the bunker stands."""
    units = t.rules.units[:2]
    (moves,), (fires,) = ({not why_not(t.play, unit) for unit in units} for why_not in (why_not_move, why_not_fire))
    return moves, fires, t[3].tokens.get("damage", 0), t.alive(3)


SHAKEN, STUNNED = (True, False, 0, True), (False, False, 0, True)
DAMAGED, FALLEN = (True, True, 1, True), (True, True, 0, False)
TABLES = {
    "glancing": (SHAKEN, SHAKEN, STUNNED, STUNNED, DAMAGED, FALLEN),
    "penetrating": (STUNNED, STUNNED, DAMAGED, DAMAGED, FALLEN, FALLEN),
}


@pytest.mark.parametrize("face", range(1, 7))
@pytest.mark.parametrize("how", ["glancing", "penetrating", "ordnance"])
def test_each_cell_of_the_bunker_tables(how, face):
    t = hit(manned(), how, face, 1, 1, target=3)
    assert t.rules.cards[3].armour == (13, 13, 13)
    assert fate(t) == TABLES.get(how, TABLES["penetrating"])[face - 1]


def test_damage_adds_up():
    t = hit(hit(manned(), "penetrating", 3, target=3), "penetrating", 2, target=3)
    assert t[3].tokens["damage"] == 2
    assert not hit(t, "glancing", 4, 1, 1, target=3).alive(3)


def test_a_collapse_wounds_on_fours_and_puts_the_survivors_beside_the_ruin():
    t = hit(manned(), "penetrating", 6, 4, 2, 4, 3, target=3)
    assert (t.alive(0), t.alive(1), t[1].body.z, section_of(t[1]), t.dice) == (False, True, 0, None, [])
    assert gap(t[1].body, t[3].body) <= 2.001


def test_troops_that_leave_a_shaken_bunker_still_do_not_fire():
    t = next_turn(hit(manned(), "glancing", 1, target=3)).move(0, {"toward": [10, 24]})
    del t[0].tokens["loaded"]
    assert t[0].on_table and why_not_fire(t.play, t.rules.units[0])


def test_a_flamer_hits_everyone_inside_a_bunker_and_leaves_it_whole():
    t, works = fort(marines(3), theirs=guardsmen(1, "flamer", without=["lasgun"], at=(20, 24)))
    put(t, 0, Hold(works)).shoot(works.id, [1, 1, 1], shooter=3)
    assert t.rolls("to wound") == [("To wound 4+", (1, 1, 1))] and not t.rolls("penetration")


@pytest.mark.parametrize("seed", range(3))
def test_random_moves_among_buildings_and_bunkers_keep_every_base_legal(seed):
    ours = [
        marines(3, at=(11, 22)),
        astartes("Assault Marine", count=3, at=(8, 18)),
        astartes("Commander", at=(11, 27)),
        astartes("Scout", count=4, at=(18, 22)),
    ]
    t = Table(ours, boyz(at=FAR), [bunker(), house(at=(15, 16), roof=True, windows=("south",)), band(20, 23)])
    rng, checked = Random(seed), set()
    t.play.dice.roll = lambda _counter, sides: rng.randint(1, sides)
    for _ in range(60):
        if t.pending.kind == "paused":
            next_turn(t)
        deeds = [each.id for each in t.pending.legal_options if not each.passes]
        answer = rng.choice(deeds) if deeds and rng.random() < 0.7 else t.pending.sample(rng)
        check_coherency(t.pending, answer)
        check_bases(t.do(answer).battle, checked)
