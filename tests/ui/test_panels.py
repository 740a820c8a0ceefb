"""The bar, the roster, the datacard, the card, the log and the tips of the battle screen."""

import pygame
import pytest
import shapely

from tests.refereeing import sandbox
from tests.skirmish import BOY, MARINE, Skirmish, model
from tests.teacher import Teacher
from tests.ui.stage import ASKED, asking, staged
from tests.ui.test_reasons_and_review import passive
from wargame.engine.battle import Battle
from wargame.engine.decisions import ChooseModels, Decision, Option
from wargame.engine.depiction import Depiction, Ghost
from wargame.engine.display import Blurb, Zone
from wargame.engine.events import Rolled
from wargame.engine.rolls import roll_off
from wargame.engine.state import Result, Status
from wargame.files.setups import Choices
from wargame.ui import theme
from wargame.ui.battle.brush import Brush
from wargame.ui.battle.depictions import draw_depictions
from wargame.ui.battle.dialogs import verdict
from wargame.ui.battle.panels.card import percents

OPTIONS = (Option("one", "One"), Option("two", "Two"), Option("three", "Three", why_not="It is pinned."))


def choice(_=None, **more):
    return Decision(**ASKED | more, suggest="one", options=OPTIONS)


def pick_the_first(_):
    options = (Option("pass", "End", passes=True),)
    refusals = {1: "It has had its move."}
    return ChooseModels(**ASKED, suggest=[0], models=(0,), refusals=refusals, activates=True, options=options)


def moving(mouse):
    t = Skirmish([model(MARINE), model(MARINE, at=(5, 5))], model(BOY, gap=20), phase="Movement")
    mouse.app.show_battle(t.battle)
    return mouse.wait()


def has_gold_bar(mouse, number):
    row = mouse.app.canvas.pixels(mouse.spot(f"model:{number}").rect)
    return mouse.app.surface.get_at((row.x + 1, row.centery))[:3] == theme.GOLD


def tip_rect(mouse):
    mouse.frame()
    assert mouse.app.canvas.tip
    return mouse.app.canvas._stained[-1]


def test_the_roster_marks_who_may_act_and_says_why_another_may_not(mouse):
    asking(mouse, pick_the_first)
    assert [has_gold_bar(mouse, number) for number in (0, 1)] == [True, False]
    mouse.hover("model:1")
    assert "It has had its move." in mouse.app.canvas.tip


def test_those_yet_to_be_deployed_are_marked_and_tab_goes_through_them(mouse):
    mouse.app.show_battle(Battle(Choices("shadow-war", players=("human", "human")).rules(), 1))
    while (decision := mouse.wait().decision).shape != "place" or not decision.models:
        mouse.give(decision.default)
    first, *others = decision.models
    assert [mouse.key(pygame.K_TAB).screen.hand.tool.actor.id for _ in decision.models] == [*others, first]
    mouse.give(decision.default | {"model": first})
    mouse.wait().move((0, 0))
    assert not has_gold_bar(mouse, first)
    assert has_gold_bar(mouse, others[-1])


def test_a_row_that_is_short_of_room_keeps_the_name_and_the_weapon(mouse):
    asking(mouse, choice, caption=lambda _: Blurb("Hadrek", "Demolitions · nemesis daemon hammer"))
    assert "Hadrek nemesis daemon hammer" in mouse.words()
    mouse.hover("model:0")
    assert "Demolitions" in mouse.app.canvas.tip


def test_the_datacard_has_the_room_that_the_roster_leaves(mouse):
    asking(mouse, choice)
    assert mouse.spot("datacard").rect.top - mouse.spot("model:1").rect.bottom < 80
    assert mouse.spot("datacard").rect.height > 500


@pytest.mark.parametrize("news", ["it falls", "the phase ends", "nothing"])
def test_a_clicked_model_keeps_the_datacard_until_it_falls_or_the_phase_ends(mouse, news):
    def script(play):
        yield choice()
        if news == "it falls":
            play.state.models[2].status = Status.OUT
        elif news == "the phase ends":
            play.state.phase = "Fight"
        yield choice()

    staged(mouse, script).click_model(2)
    mouse.move((0, 0))
    name = mouse.screen.facts.datacard(2).name.upper()
    assert name in mouse.words()
    assert (name in mouse.click("option:one").wait().words()) == (news == "nothing")


def test_the_bar_says_why_a_key_is_refused_until_the_decision_changes(mouse):
    def script(_):
        yield choice()
        yield choice()

    assert "Not now. It is pinned." in staged(mouse, script).key(pygame.K_3).words()
    assert "Not now" not in mouse.key(pygame.K_1).wait().words()


def test_the_log_calls_a_round_what_the_rulebook_does(mouse):
    mouse.app.show_battle(sandbox("40k-third").battle(1))
    words = mouse.wait().click("pass").wait().words()
    assert mouse.screen.session.when.startswith("Turn 1 · ")
    assert mouse.screen.session.playback.journal._when.startswith("Turn 1 · ")
    assert "ROUND" not in words


def test_undo_names_what_stops_it(mouse):
    def script(play):
        yield choice()
        play.die()
        yield choice()
        yield choice(player=1)
        yield choice()

    staged(mouse, script).click("option:one").wait().hover("undo")
    assert mouse.app.canvas.tip == "Undo stops at the last die."
    session = mouse.screen.session
    session.humans.remove(1)
    mouse.click("option:one").wait().hover("undo")
    assert "the last answer of Orks" in mouse.app.canvas.tip


def test_the_card_has_a_button_that_puts_the_model_down(mouse):
    assert not moving(mouse).spot("put down")
    mouse.click("model:0").wait().click("put down").wait()
    assert (mouse.decision.shape, mouse.battle.undo_depth) == ("models", 0)


def test_a_rule_that_the_bar_names_is_explained(mouse):
    asking(mouse, lambda _: choice(title="Hammer of Wrath"))
    bar = mouse.spot("bar").rect
    mouse.hover(next(s.id for s in mouse.app.canvas.hotspots if s.id.startswith("rule:") and bar.contains(s.rect)))
    assert "charged" in mouse.app.canvas.tip


@pytest.mark.parametrize(
    ("chances", "shown"),
    [
        ((0.326, 0.636, 0.038), ["33%", "63%", "4%"]),
        ((0.334, 0.3335, 0.3325), ["33%", "34%", "33%"]),
        ((0.003, 0.997), ["<1%", ">99%"]),
        ((0, 1), ["0%", "100%"]),
    ],
)
def test_odds_add_up_to_a_hundred(chances, shown):
    assert percents(chances) == shown


def test_a_scrolled_log_says_so_and_comes_back_with_a_click_or_an_answer(mouse):
    def script(play):
        for number in range(5):
            play.heading(0, f"Entry {number}")
        yield choice()
        yield choice()

    staged(mouse, script)
    for way_back in ("newest", "option:one"):
        mouse.hover("log")
        mouse.wheel(-2)
        assert "2 newer" in mouse.words()
        assert "Entry 4" not in mouse.words()
        assert "Entry 4" in mouse.click(way_back).wait().words()
        assert not mouse.spot("newest")


def test_the_log_gives_the_same_long_reasons_once_an_entry(mouse):
    reasons = ("a reason that is much too long to stand beside the die",)

    def script(play):
        play.heading(0, "A burst")
        play.log += [Rolled("To hit", (4,), (True,), reasons)] * 3
        yield choice()

    assert staged(mouse, script).words().count("much too long") == 1


def test_the_log_tells_of_a_tied_roll_off(mouse):
    def script(play):
        play.dice.fixed += [3, 3, 5, 2]
        yield from roll_off(play, (0, 1), 1)
        yield choice()

    assert staged(mouse, script).words().count("A tie") == 1


def test_a_tip_covers_no_panel(mouse):
    asking(mouse, pick_the_first, ((29, 21), (5, 5)))
    table = mouse.screen.camera.viewport.inflate(2, 2)
    for name in ("model:1", "undo", "menu"):
        mouse.hover(name)
        assert table.contains(tip_rect(mouse))
    mouse.point_at((29, 21, 0))
    assert table.contains(tip_rect(mouse))


def test_a_tip_goes_where_it_hides_no_model(mouse):
    others = ((13, 16.2), (13, 12.8), (9, 16.2))
    asking(mouse, pick_the_first, ((5, 20), (11, 14.5)), others)
    mouse.point_at((11, 14.5, 0))
    assert not any(tip_rect(mouse).collidepoint(mouse.screen.camera.pixel(at)) for at in others)


def test_a_zone_names_itself_once_the_mouse_rests(mouse):
    asking(mouse, choice, zones=lambda _: [Zone(shapely.box(0, 0, 15, 22), None, "The west")])
    while mouse.screen.restless:
        mouse.frame()
    mouse.point_at((9, 8, 0))
    assert (mouse.app.canvas.tip, mouse.screen.restless) == ("", True)
    mouse.frame(seconds=0.6)
    assert mouse.app.canvas.tip == "The west"


def test_the_small_map_gives_way_to_the_squad_in_hand(mouse):
    mouse.app.show_battle(sandbox("40k-third").battle(1))
    mouse.wait().click("model:0", "close-up")
    camera, body = mouse.screen.camera, mouse.screen.hand.tool.actor.body
    before = mouse.app.canvas.pixels(mouse.spot("overview").rect)
    x, y = camera.inches(before.center)
    camera.centre = camera.centre[0] + body.x - x, camera.centre[1] + body.y - y
    mouse.frame()
    assert not mouse.app.canvas.pixels(mouse.spot("overview").rect).colliderect(before)


def test_a_next_best_plan_of_the_same_words_is_not_repeated(mouse, monkeypatch):
    asking(mouse, choice)
    Teacher(monkeypatch, lambda view: [("one", 2), ("two", 1)])
    (advice,) = mouse.hint()
    assert "on the scale of what models cost" in mouse.words()
    assert "Much the same" not in mouse.words()
    twin = advice.runner_up._replace(plan=advice.runner_up.plan._replace(label=advice.best.plan.label))
    mouse.screen.hint.advice[0] = advice._replace(runner_up=twin)
    assert "Much the same" in mouse.words()


def test_the_result_tells_a_lone_player_of_a_defeat(mouse):
    battle = passive()
    rules, names = battle.rules, battle.rules.side_names
    assert verdict(rules, Result(0, "")) == f"Victory: {names[0]}"
    battle.state.result = Result(1, "")
    mouse.app.show_battle(battle)
    assert f"Defeat by {names[1]}" in mouse.wait().words()


def test_the_words_of_a_review_cover_no_model_nor_each_other(mouse):
    asking(mouse, choice)
    facts, brush = mouse.screen.facts, Brush(mouse.app.canvas, mouse.screen.camera)
    body = facts.view.state.models[0].body
    done, better = (Depiction(actor=0, ghosts=(Ghost(body.at(at), 0),)) for at in ((23, 7, 0), (23.5, 6, 0)))
    words = []
    mouse.app.canvas.pill = lambda text, *_: words.append(text)
    draw_depictions(brush, facts, (done, theme.GOLD, "You"), (better, theme.WHITE, "Better"))
    you, other = brush.labels.taken
    assert words == ["You · under a floor", "Better · under a floor"]
    assert you.collidelist([other, *brush.labels.models]) == other.collidelist(brush.labels.models) == -1
