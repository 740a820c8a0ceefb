"""The tunnels of a Sector Imperialis."""

import shapely

from wargame.editions.kill_team.arrivals import arrive
from wargame.editions.kill_team.basics import STEPS, Game, Situation, Table, card, roster
from wargame.editions.kill_team.modifiers import modifiers
from wargame.editions.kill_team.moments import announce
from wargame.editions.kill_team.words import ENGAGED, At, Stat, Token
from wargame.engine.hooks import Flow
from wargame.engine.placing import around
from wargame.engine.state import Model, Status
from wargame.table.geometry import XY, Body, flat, gap_to, within
from wargame.table.terrain import MANHOLE

LENGTH = 24.0


def _beside(body: Body, manhole: XY) -> bool:
    return within(gap_to(body, (*manhole, 0.0)), MANHOLE + 1)


def manhole_at(scene: Table, model: Model) -> int | None:
    """The one by which it may enter."""
    if not modifiers(scene, Stat.TUNNELS, Situation(model)).automatic or card(scene, model).side != model.side:
        return None
    return next((n for n, manhole in enumerate(scene.rules.terrain.manholes) if _beside(model.body, manhole)), None)


def enter_tunnels(play: Game, model: Model) -> Flow[None]:
    model.tokens |= {Token.TUNNEL: manhole_at(play, model) or 0, Token.TUNNEL_ROUND: play.state.round}
    play.heading(model.side, f"{play.name(model)} enters the tunnels")
    play.remove(model, Status.WAITING)
    yield from announce(play, At.POSITIONS_CHANGE)


@STEPS.add
def leave_tunnels(play: Game, side: int) -> Flow[None]:
    manholes = play.rules.terrain.manholes
    for model in roster(play, side):
        if model.tokens.get(Token.TUNNEL_ROUND, play.state.round) < play.state.round:
            entrance = manholes[model.tokens[Token.TUNNEL]]
            yield from _come_up(play, model, [hole for hole in manholes if within(flat(hole, entrance), LENGTH)])


def _come_up(play: Game, model: Model, exits: list[XY]) -> Flow[None]:
    def rule(there: Body) -> str | None:
        return None if any(_beside(there, hole) for hole in exits) else 'It must be within 1" of a shaded manhole.'

    play.heading(model.side, f"{play.name(model)} leaves the tunnels")
    region = shapely.union_all([around(hole, MANHOLE + 1 + model.body.radius) for hole in exits])
    if (yield from arrive(play, model, "Bring up", "Click beside a manhole.", region, rule, ENGAGED)):
        del model.tokens[Token.TUNNEL], model.tokens[Token.TUNNEL_ROUND]
        model.tokens |= {Token.MOVED: 1, Token.ACTED: 1}
