"""What each edition lets a referee set, and that the rules then heed it."""

import pytest

from tests.refereeing import put, referee_of, sandbox, setting
from wargame.editions.third.basics import transfer, unit_of
from wargame.engine.corrections import Adjust
from wargame.engine.events import Heading
from wargame.engine.state import Status
from wargame.errors import IllegalAnswer
from wargame.files.drafts import workshop_for
from wargame.ui.practice.snapping import snapped

MARINES, PREDATOR, WARBOSS = 0, 5, 6


def arranged(name, *corrections, **more):
    box = sandbox(name, **more)
    for correction in corrections:
        box.draft.add(correction)
    return box


def badges(box, number):
    play = box.draft.play
    model = play.state.models[number]
    squads = [squad for squad in box.rules.squads(play, model.side) if number in squad.models]
    return {badge.label for badge in (*box.rules.badges(play, model), *(b for s in squads for b in s.badges))}


def touch(box, number, other):
    x, y, _ = box.draft.play.state.models[other].body.point
    box.draft.add(snapped(box.draft, put(number, x + 0.5, y)))


def test_a_kill_team_flesh_wound_leaves_one_wound():
    box = arranged("kill-team", setting(0, "Flesh wounds", 2))
    assert (box.draft.play.state.models[0].wounds, badges(box, 0)) == (1, {"2 flesh wounds"})


def test_a_kill_team_casualty_scores_until_it_is_brought_back():
    def kills():
        return dict(box.rules.tally(box.draft.play, 0))["Enemies taken out"]

    box = arranged("kill-team", setting(2, "Out of action"))
    assert kills() == "1 VP"
    box.draft.add(setting(2, "Out of action", 0))
    model = box.draft.play.state.models[2]
    assert (kills(), model.status, model.wounds) == ("0 VP", Status.ON_TABLE, 1)


@pytest.mark.parametrize(("way", "title"), [(0, "Fight for Your Lives"), (5, "Hammer of Wrath")])
def test_kill_team_models_that_are_set_as_chargers_fight_first(way, title):
    box = arranged("kill-team", put(2, 10, 5), put(3, 10, 15), phase="Fight")
    for number in (0, 1):
        touch(box, number, number + 2)
        box.draft.add(setting(number, "This round", way))
    assert box.battle(1).pending.title == title


def test_shadow_war_fighters_fight_while_they_touch():
    box = arranged("shadow-war", put(2, 20, 20), setting(2, "Posture", 1))
    touch(box, 0, 2)
    assert badges(box, 0) == badges(box, 2) == {"In a fight"}
    with pytest.raises(IllegalAnswer, match="cannot be pinned"):
        box.draft.add(setting(0, "Posture", 1))
    box.draft.add(put(0, 30, 30))
    assert badges(box, 0) == badges(box, 2) == set()


def test_a_shadow_war_fighter_that_is_set_down_rolls_for_injury():
    box = arranged("shadow-war", setting(1, "Posture", 2), phase="Recovery")
    assert box.draft.play.state.models[1].wounds == 0
    assert Heading(0, "Scout lies wounded") in box.battle(1).view(None).events()
    box.draft.add(setting(1, "Posture", 0))
    assert (box.draft.play.state.models[1].wounds, badges(box, 1)) == (1, set())


def test_the_shadow_war_referee_waits_while_a_fighter_is_in_hand():
    box = sandbox("shadow-war")
    battle = box.battle(1)
    assert battle.between_actions(box.referee)
    battle.answer([0])
    assert not battle.between_actions(box.referee)


def test_taking_the_last_shadow_war_fighter_out_ends_the_battle():
    box = sandbox("shadow-war")
    battle = box.battle(1)
    battle.correct(box.referee, [setting(2, "Out of action"), setting(3, "Out of action")])
    assert battle.result.winner == 0


@pytest.mark.parametrize("side", [0, 1])
def test_a_pinned_unit_misses_one_turn(side):
    battle, able = arranged("40k-third", setting(MARINES, "Pinned"), side=side).battle(1), []
    while len(able) < 2:
        if (asked := battle.pending).kind == "mover" and asked.player == 0:
            able.append(MARINES in asked.models)
        battle.answer(next((option.id for option in asked.legal_options if option.passes), None) or asked.default)
    assert able == [False, True]


def test_a_unit_that_is_set_to_fall_back_leaves_its_fight():
    box = arranged("40k-third", put(MARINES, 30, 20), put(WARBOSS, 50, 30))
    touch(box, MARINES, WARBOSS)
    assert "In close combat" in badges(box, WARBOSS)
    box.draft.add(setting(MARINES, "Falling back"))
    assert (badges(box, MARINES + 1), badges(box, WARBOSS)) == ({"Falling back"}, set())


def test_a_vehicle_is_damaged_wrecked_and_mended():
    box = arranged("40k-third", setting(PREDATOR, "Immobilised"), setting(PREDATOR, "Without autocannon"))
    assert badges(box, PREDATOR) == {"Immobilised", "Weapon lost"}
    box.draft.add(setting(PREDATOR, "Immobilised", 0))
    for dial, value, moves in (("Crew", 2, False), ("Crew", 1, True), ("Destroyed", 1, False), ("Destroyed", 0, True)):
        box.draft.add(setting(PREDATOR, dial, value))
        assert (PREDATOR in box.battle(1).pending.models) == moves


def test_a_unit_comes_out_of_reserve_whole_and_only_then_gets_its_fallen_back():
    box = arranged("40k-third", setting(4, "A casualty"), setting(MARINES, "Place", 1))
    with pytest.raises(IllegalAnswer, match="Set its unit down"):
        box.draft.add(setting(4, "A casualty", 0))
    box.draft.add(put(MARINES, 30, 20, together=False))
    box.draft.add(setting(4, "A casualty", 0))
    squad = box.rules.squads(box.draft.play, 0)[0]
    assert all(box.draft.play.state.models[number].on_table for number in squad.models)
    assert (squad.strength, squad.badges) == ("5/5", ())


def test_passengers_go_with_their_transport():
    teams = (("space-marines", "Tactical Squad", "Land Raider"), ("orks", "Warboss"))
    box = arranged("40k-third", setting(MARINES, "Place", 2), put(5, 40, 30), teams=teams)
    assert box.draft.play.state.models[MARINES].body.point == (40, 30, 0)
    with pytest.raises(IllegalAnswer, match="down first"):
        box.draft.add(setting(5, "Destroyed"))


def test_a_character_who_is_moved_away_alone_leaves_the_unit():
    def sizes():
        return [len(squad.models) for squad in box.rules.squads(box.draft.play, 1)]

    box = sandbox("40k-third")
    x, y, _ = box.draft.play.state.models[WARBOSS + 1].body.point
    box.draft.referee.bring_back(play := box.draft.play, play.state.models[WARBOSS], (x, y, 0))
    transfer(play, play.state.models[WARBOSS], unit_of(play, play.state.models[WARBOSS + 1]))
    box.draft.add(put(WARBOSS, 30, 20))
    assert sizes() == [6]
    box.draft.add(put(WARBOSS, 50, 20, together=False))
    assert sizes() == [1, 5]


def test_a_sandbox_offers_special_operatives():
    shop = workshop_for("shadow-war", {"faction": "orks"})
    offered = referee_of("shadow-war").unlisted(shop.faction, shop.blank("A team", "orks"))
    assert [row.kind for row in shop.rows(shop.read(offered["Painboy"].plain()))] == ["Painboy"]


def test_faith_points_are_set():
    teams = (("sisters-of-battle", "Canoness"), ("orks", "Warboss"))
    box = arranged("40k-third", Adjust(0, None, "Faith points", 7), teams=teams)
    assert dict(box.rules.tally(box.draft.play, 0))["Faith points"] == "7"
