"""One tool for each shape of decision: what a click on the table means, and what is drawn to help."""

from typing import Any

from wargame.engine.attacks import Attack
from wargame.engine.decisions import Decision
from wargame.ui.battle.tools.aim import FaceTool, PathPointTool
from wargame.ui.battle.tools.attack import AttackTool
from wargame.ui.battle.tools.choose import ModelsTool, NumberTool
from wargame.ui.battle.tools.move import MoveTool
from wargame.ui.battle.tools.place import PlaceTool
from wargame.ui.battle.tools.squad import SquadTool
from wargame.ui.battle.tools.tool import Bench, Tool
from wargame.ui.battle.tools.volley import VolleyTool

_TOOLS: dict[str, type[Tool[Any]]] = {
    "option": Tool,
    "models": ModelsTool,
    "number": NumberTool,
    "move": MoveTool,
    "place": PlaceTool,
    "attack": AttackTool,
    "squad": SquadTool,
    "face": FaceTool,
    "path point": PathPointTool,
}


def tool_for(decision: Decision, bench: Bench) -> Tool[Any]:
    if isinstance(decision, Attack) and decision.heads:
        return VolleyTool(decision, bench)
    return _TOOLS[decision.shape](decision, bench)
