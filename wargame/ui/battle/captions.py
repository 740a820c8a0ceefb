"""The battle screen's words: about the model under the mouse, and about what to do next."""

from functools import partial

import pygame

from wargame.engine.state import Model
from wargame.ui.battle.dialogs import verdict
from wargame.ui.battle.hand import Hand
from wargame.ui.battle.panels.bars import BarButton
from wargame.ui.canvas import Action

DONE = "done"
"""The glyph of a badge that says no more than a refusal does."""


def describe(hand: Hand, model: Model) -> str:
    tool, facts = hand.tool, hand.session.playback.facts
    if tool and tool.speaks_for(model):
        return ""
    datacard, shown, refusal = facts.datacard(model.id), facts.own_badges(model.id), hand.why_not(model)
    name, role, arms = datacard.name, datacard.role, ""
    if squad := facts.squad_of.get(model.id):
        name, role, shown = f"{squad.name} · {squad.strength}", name * (name != squad.name), [*squad.badges, *shown]
        arms = ", ".join(dict.fromkeys(weapon.name for weapon in datacard.weapons))
    if tool and tool.terse:
        return "\n".join(filter(None, (name, refusal)))
    badges = [f"{badge.label}: {badge.text}" for badge in shown if not (refusal and badge.glyph == DONE)]
    level = f'{model.body.z:.2g}" up' if model.body.z else ""
    if hand.camera.is_under_floor(model.body.point):
        level = f"{level or 'On the ground'}, under a floor"
    return "\n".join(filter(None, (name, role, arms, level, refusal, *badges)))


def status(hand: Hand, seconds: float) -> tuple[int | None, str, str]:
    """The side whose business it is, a title and a prompt."""
    session, names = hand.session, hand.session.battle.rules.side_names
    pending, result = session.battle.pending, session.battle.result
    if hand.measuring:
        return None, "Ruler", "Drag, or click twice. On a model it measures from the rim of the base."
    if session.over and result:
        return result.winner, verdict(session.battle.rules, result), result.reason
    if tool := hand.tool:
        return tool.decision.player, f"{names[tool.decision.player]}: {tool.decision.title}", tool.prompt
    if pending and session.thinking:
        return pending.player, f"{names[pending.player]} (AI)", "Thinking" + "." * (int(seconds * 3) % 4)
    entries = session.playback.journal.entries
    return None, session.playback.view.state.phase or "Setting up", entries[-1].heading.text if entries else ""


def last_button(hand: Hand, show_result: Action) -> BarButton:
    """It passes, or else says why it cannot."""
    session, choice = hand.session, hand.choice
    if session.over:
        return BarButton("result", "Result", "E", pygame.K_e, show_result)
    asked = choice or session.decision
    if asked and (passing := next((option for option in asked.legal_options if option.passes), None)):
        answer = hand.choose if choice else session.answer
        return BarButton("pass", passing.label, "E", pygame.K_e, partial(answer, passing.id), passing.text)
    return BarButton("pass", "End phase", "E", pygame.K_e, None, "This decision cannot be passed." if asked else "")
