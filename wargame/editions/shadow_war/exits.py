"""Moves that a mission adds: off the table, and to the captive's side."""

from typing import NamedTuple

from wargame.editions.shadow_war.basics import STEPS, Game, View, attacker, card, is_engaged, is_steady, is_upright
from wargame.editions.shadow_war.harm import leave_table
from wargame.editions.shadow_war.missions import EDGES, SORTIES, Plot, band, home_edge, to_edge
from wargame.editions.shadow_war.victory import captives, check_end, in_bonds
from wargame.editions.shadow_war.words import Token
from wargame.engine.decisions import Option
from wargame.engine.reach import Reach
from wargame.engine.state import Model, Status
from wargame.table.geometry import TOLERANCE, Point, gap, within
from wargame.table.routes import Route


class Errand(NamedTuple):
    option: Option
    route: Route
    edge: int | None = None
    captive: int = 0
    """Its place among the captives."""


def ways_out(scene: View, side: int) -> list[int]:
    plot = scene.rules.mission.plot
    if plot not in SORTIES or side != attacker(scene):
        return []
    return list(range(4)) if plot is Plot.HIT_AND_RUN else [home_edge(scene, side) or 0]


def on_edge(scene: View, model: Model, edge: int, along: float = 0.0) -> Point:
    """Where its base would touch that edge."""
    terrain, (_, x, y, _, radius, *_) = scene.rules.terrain, model.body
    rim = (radius, terrain.width - radius, terrain.depth - radius, radius)[edge]
    return (rim, y + along, 0.0) if edge % 2 else (x + along, rim, 0.0)


def errands(scene: View, model: Model, reach: Reach) -> dict[str, Errand]:
    found, cuts, terrain = [], [], scene.rules.terrain
    for edge in ways_out(scene, model.side):
        if within(to_edge(terrain, model.body, edge), reach.allowance):
            goals = [on_edge(scene, model, edge, along / 2) for along in range(-6, 7)]
            route = reach.paths.to_any(goals, reach.allowance, allowed=lambda point: not reach.why_not_end(point))
            text, strip = "It takes no further part, and is no casualty.", band(terrain, edge, 0.4)
            option = Option(f"leave:{edge}", f"Leave by the {EDGES[edge]} edge", text, regions=(strip,))
            found += [Errand(option, route, edge)] if route else []
    taken = {each.tokens.get(Token.CUTTING) for each in scene.state.models}
    for captive in in_bonds(scene) if model.side == attacker(scene) and is_upright(model) else ():
        place = captives(scene).index(captive)
        near = within(gap(model.body, captive.body), reach.allowance)
        if route := (reach.approach(captive.body, 0, reach.allowance) if near else None):
            text = "Move into contact, and spend the rest of the turn on the bonds."
            option = Option(f"free:{captive.id}", f"Free {scene.name(captive)}", text, models=(captive.id,))
            cuts.append(Errand(option, route, captive=place))
    # The plain "free" is the nearest captive that nobody else is at work on.
    cuts.sort(key=lambda errand: (errand.captive + 1 in taken, errand.route.cost))
    found += [errand._replace(option=errand.option._replace(id="free")) for errand in cuts[:1]] + cuts[1:]
    return {errand.option.id: errand for errand in found}


def finish(play: Game, model: Model, errand: Errand) -> None:
    """Once it has got there."""
    if errand.edge is None:
        model.tokens |= {Token.CUTTING: errand.captive + 1, Token.IDLE: 1}
        play.note(f"{play.name(model)} starts on the bonds")
    else:
        model.tokens[Token.LEFT_BY] = errand.edge
        play.note(f"{play.name(model)} leaves the battlefield", "good")
        leave_table(play, model, Status.LEFT)
        play.then(check_end())


@STEPS.add
def cut_free(play: Game) -> None:
    for captive in in_bonds(play):
        number = captives(play).index(captive) + 1
        for model in play.near(captive.body, TOLERANCE):
            able = is_upright(model) and is_steady(model) and not is_engaged(model) and card(play, model).fights
            if able and model.tokens.get(Token.CUTTING) == number and captive.tokens.pop(Token.CAPTIVE, 0):
                play.heading(model.side, f"{play.name(model)} cuts {play.name(captive)} free")
                play.note(f"{play.name(captive)} is handed a knife", "good", captive, "Free")
