"""Turns the coach's advice into the next click that leads to it, and rings the place of that click."""

from typing import Any, NamedTuple

from pygame import FRect

from wargame.table.geometry import Body, Point, flat
from wargame.ui import theme
from wargame.ui.battle.brush import Brush
from wargame.ui.battle.depictions import ADVISED
from wargame.ui.battle.tools.attack import AttackTool
from wargame.ui.battle.tools.choose import ModelsTool
from wargame.ui.battle.tools.move import MoveTool
from wargame.ui.battle.tools.squad import SquadTool
from wargame.ui.battle.tools.tool import Tool
from wargame.ui.canvas import Canvas
from wargame.ui.learn.coach import Step

NOBODY = -1
GROUND = 0.5
"""The radius of a ring on open ground."""


class Target(NamedTuple):
    order: str
    """What to do, in a few words."""
    spot: str = ""
    """A button's id."""
    body: Body | None = None
    """A model, or a place on the table."""


def target_of(tool: Tool[Any], step: Step) -> Target:
    answer = step.answer
    if isinstance(answer, str):
        return _option(tool, answer)
    if isinstance(tool, ModelsTool) and isinstance(answer, list):
        return _models(tool, answer)
    if isinstance(tool, AttackTool):
        return _attack(tool, *step.meaning)
    if isinstance(tool, SquadTool):
        return _squad(tool, step)
    if isinstance(tool, MoveTool) and not (tool.confirmation and answer == tool.decision.default):
        return _ground(step.meaning.end)
    return _confirm(tool) if tool.confirmation else Target(f"Click {answer}.", f"number:{answer}")


def _option(tool: Tool[Any], wanted: str) -> Target:
    option = next(each for each in tool.decision.options if each.id == wanted)
    return Target(f"Click “{option.label}”.", "pass" if option.passes else f"option:{wanted}")


def _confirm(tool: Tool[Any]) -> Target:
    assert tool.confirmation
    return Target(f"Click “{tool.confirmation[0]}”.", "confirm")


def _ground(point: Point) -> Target:
    return Target("Click the ringed spot.", body=Body(NOBODY, *point, GROUND, 0, 0))


def _model(tool: Tool[Any], number: int) -> Target:
    model = tool.models[number]
    order = f"Click {tool.facts.name(model)}."
    return Target(order, body=model.body) if model.on_table else Target(order, f"choose:{number}")


def _models(tool: ModelsTool, wanted: list[int]) -> Target:
    wrong = [each for each in (*tool.chosen, *wanted) if (each in tool.chosen) != (each in wanted)]
    return _model(tool, wrong[0]) if wrong else _confirm(tool)


def _attack(tool: AttackTool, weapon: str, targets: list[int]) -> Target:
    if not tool.clicked or tool.chosen != targets[:1]:
        return _model(tool, targets[0])
    if tool.weapon.id != weapon:
        label = next(each.label for each in tool.decision.weapons if each.id == weapon)
        return Target(f"Click “{label}”.", f"weapon:{weapon}")
    return _confirm(tool)


def _squad(tool: SquadTool, step: Step) -> Target:
    if tool.confirmation and tool.confirmation[1] and (tool.unconfirmed or step.answer == tool.decision.default):
        return _confirm(tool)
    held = [body for body in step.meaning.places.values() if tool.grip in (None, body.id)]
    point = sum(body.x for body in held) / len(held), sum(body.y for body in held) / len(held), held[0].z
    stay = next((option.id for option in tool.decision.legal_options if option.passes), None)
    # A click on a base would pick that model up instead.
    if stay and any(flat(point, body.point) < body.radius + 0.1 for body in tool.view.crowd()):
        return _option(tool, stay)
    return _ground(point)


def ring_body(brush: Brush, body: Body) -> None:
    brush.halo(body, theme.INK, 7, 3)
    brush.halo(body, ADVISED, 4, 4.5)
    brush.pill("Click here", (body.x, body.y + body.radius), theme.INK, ADVISED, 23)


def ring_spot(canvas: Canvas, name: str) -> None:
    spot = next((each for each in reversed(canvas.hotspots) if each.id == name), None)
    if spot is None or not spot.rect.height:
        return
    ring = spot.rect.inflate(8, 8)
    canvas.stain(ring)
    for x, y, width, height in (
        (ring.x, ring.y, ring.width, 3),
        (ring.x, ring.bottom - 3, ring.width, 3),
        (ring.x, ring.y, 3, ring.height),
        (ring.right - 3, ring.y, 3, ring.height),
    ):
        canvas.box(FRect(x, y, width, height), ADVISED, 1.5)
