"""Every mission of the third edition, from the set-up screen on, by mouse alone."""

import math
from random import Random

import pytest

from wargame import ai
from wargame.editions.third.words import Phase, Work
from wargame.engine.decisions import Interruption
from wargame.files.library import library
from wargame.files.settings import Ask

MEETS = {
    "ambush": ("eldar", "space-marines", {"zone", "hide", "mine"}),
    "blitz": ("space-marines", "chaos-space-marines", {"build", "hide", "arrive"}),
    "breakout": ("dark-eldar", "space-marines", {"divide", "leave"}),
    "bunker-assault": ("chaos-space-marines", "space-marines", {"build", "arrive"}),
    "cleanse": ("space-marines", "eldar", {"zone", "first turn"}),
    "meat-grinder": ("tyranids", "space-marines", {"first turn"}),
    "night-fight": ("sisters-of-battle", "chaos-space-marines", {"zone", "shoot"}),
    "patrol": ("orks", "imperial-guard", {"arrive"}),
    "rearguard": ("space-marines", "eldar", {"divide", "build", "hide", "arrive"}),
    "recon": ("eldar", "space-marines", {"infiltrators"}),
    "rescue": ("space-marines", "chaos-space-marines", {"counter", "arrive"}),
    "sabotage": ("sisters-of-battle", "eldar", {"sentry", "arrive"}),
    "strongpoint-attack": ("sisters-of-battle", "space-marines", {"build", "sentry"}),
    "take-and-hold": ("sisters-of-battle", "space-marines", {"objective", "arrival", "deep strike"}),
}
"""The armies, and the kinds of decision that the battle is played for."""
TO_THE_END = ("breakout", "rescue")


def begin(mouse, mission, first, second):
    mouse.click("edition:40k-third", "new battle", "team:0", f"pick:{first}-500", "team:1", f"pick:{second}-500")
    mouse.click("player:1:human", "mission", f"pick:{mission}", "start")
    mouse.screen.session.autosave = None
    return mouse.wait()


def choice(mouse, wanted, in_earnest, rng):
    """Whatever brings on a wanted decision. Phases are passed, but for the first side's moves if it is in earnest."""
    decision, state = mouse.decision, mouse.battle.state
    offered = {option.id: option for option in decision.legal_options}
    if wanted & {"deep strike", "sentry"} and (later := {"later", "drop"} & set(offered)):
        return later.pop()
    if in_earnest and state.phase == Phase.MOVEMENT and decision.player == 0:
        return ai.RECRUITS["40k-third"](mouse.battle.view(decision.player), rng)
    holds_back = "sentry" in wanted and decision.player == 0
    if (state.round or holds_back) and getattr(decision, "activates", False) and "shoot" not in wanted:
        return next((key for key, option in offered.items() if option.passes), decision.default)
    return decision.default


def play(mouse, done, wanted=frozenset(), in_earnest=False):
    """Until `done` says so of the kinds of decision that have been answered, or the battle is over."""
    rng, met, missed = Random(0), set(), 0
    while (decision := mouse.wait().decision) and not done(met):
        mouse.give(decision.sample(rng) if missed else choice(mouse, wanted - met, in_earnest, rng))
        missed = missed + 1 if mouse.decision is decision else 0
        assert missed < 8, f"the mouse cannot answer {decision.title}"
        met |= set() if missed else {decision.kind}
    return met


def test_no_mission_is_left_out():
    assert set(MEETS) == set(library("40k-third").missions.ids())


@pytest.mark.parametrize("mission", MEETS)
def test_a_mission_is_set_up_and_its_own_decisions_are_met(mouse, mission):
    first, second, wanted = MEETS[mission]
    for side in (0, 1) if "sentry" in wanted else ():
        mouse.app.settings = mouse.app.settings.asking(side, Interruption.DETAIL, Ask.ALWAYS)
    whole = mission in TO_THE_END
    begin(mouse, mission, first, second)
    met = play(mouse, lambda met: not whole and mouse.battle.state.round and wanted <= met, wanted, whole)
    assert wanted <= met, sorted(met)
    assert not whole or mouse.spot("again")


def test_a_work_is_set_down_square_to_the_enemy_and_the_wheel_turns_it(mouse):
    begin(mouse, "blitz", "space-marines", "space-marines").click_table((30, 24, 0))
    mouse.wait().point_at((36, 44, 0))
    mouse.wheel(2)
    mouse.click_table((36, 44, 0))
    works, models = mouse.battle.rules.works, mouse.battle.state.models
    angles = [math.degrees(models[works[work][0]].body.hull.angle) % 180 for work in (Work.BUNKER, Work.BARRICADE)]
    assert angles == pytest.approx([90, 60], abs=0.1)


@pytest.mark.parametrize("mission", ["blitz", "ambush"])
def test_a_hidden_set_up_never_shows_to_the_other_player(mouse, mission, monkeypatch):
    begin(mouse, mission, "space-marines", "chaos-space-marines")
    session, hider, frame, seen = mouse.screen.session, int(mission == "blitz"), mouse.frame, set()
    seat = [session.viewer]

    def watched(*events, **more):
        curtained = mouse.spot("hand over")
        frame(*events, **more)
        if mouse.spot("hand over"):
            return
        seat[0] = session.viewer if curtained else seat[0]
        if mouse.battle.state.sides[hider].secrets:
            assert session.viewer == seat[0], "the view changed hands without a curtain"
            facts = mouse.screen.facts
            seen.update((seat[0] == hider, each.name == "Hidden marker") for each in facts.objectives)
            assert seat[0] == hider or not facts.view.state.sides[hider].secrets
            assert not any(model.on_table for model in facts.view.state.models if model.side == hider)

    monkeypatch.setattr(mouse, "frame", watched)
    play(mouse, lambda _: mouse.battle.state.round)
    assert seen == {(True, False), (False, True)}
