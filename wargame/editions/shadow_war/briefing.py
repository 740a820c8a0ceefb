"""What the window says about the mission: its aim, the state of each team, and the places that matter."""

from wargame.editions.shadow_war.basics import ATTACKER, View, attacker, is_down, taking_part
from wargame.editions.shadow_war.exits import ways_out
from wargame.editions.shadow_war.missions import SORTIES, Plot, band, home_edge, opposite
from wargame.editions.shadow_war.sentries import ALARM, is_quiet
from wargame.editions.shadow_war.subplots import subplot_lines
from wargame.editions.shadow_war.victory import (
    HOME,
    LOOT_COUNT,
    STARTING_EDGE,
    TASKS,
    Task,
    holds_its_ground,
    is_done,
    losses,
    secret,
)
from wargame.editions.shadow_war.words import Token
from wargame.engine.display import Blurb, Objective, Zone
from wargame.engine.state import Status


def progress(scene: View) -> str:
    parts = [f"round {scene.state.round}" if scene.state.round else "setting up"]
    if ALARM in scene.state.notes:
        parts.append("all quiet" if is_quiet(scene) else "alarm!")
    if task := secret(scene):
        parts.append(TASKS[task[0]][0] + ", done: get away" * is_done(scene, *task))
    return " · ".join(parts)


def _loot(scene: View, side: int) -> int:
    return sum(model.tokens.get(Token.LOOT, 0) for model in taking_part(scene, side))


def standing(scene: View, side: int) -> str:
    lost, limit = losses(scene, side)
    if LOOT_COUNT in scene.state.notes:
        return f"{_loot(scene, side)} loot · {lost}" + f"/{limit}" * (not holds_its_ground(scene, side)) + " lost"
    if holds_its_ground(scene, side):
        return f"{lost} lost"
    return f"{lost} lost · " + (f"tests at {limit}" if lost < limit else "must test")


def scores(scene: View, side: int) -> dict[str, int]:
    loot = {"Loot carried": _loot(scene, side)} if LOOT_COUNT in scene.state.notes else {}
    return loot | {"Fighters not down or out": len(taking_part(scene, side)) - losses(scene, side)[0]}


def tally(scene: View, side: int) -> list[Blurb]:
    team, (lost, limit) = taking_part(scene, side), losses(scene, side)
    lines = {
        "Not down or out": len(team) - lost,
        "Down": sum(model.on_table and is_down(model) for model in team),
        "Out of action": sum(model.status is Status.OUT for model in team),
    }
    if scene.rules.mission.plot in SORTIES:
        lines["Got away"] = sum(Token.LEFT_BY in model.tokens for model in team)
    if LOOT_COUNT in scene.state.notes:
        lines["Loot carried"] = _loot(scene, side)
    role = [Blurb("Role", "attacker" if side == attacker(scene) else "defender")] * (ATTACKER in scene.state.notes)
    tests = Blurb("Bottle test each turn", "never" if holds_its_ground(scene, side) else f"from {limit} lost")
    return [*role, *(Blurb(name, str(count)) for name, count in lines.items()), tests]


def aim(scene: View) -> str:
    parts = [scene.rules.mission.text]
    if ATTACKER in scene.state.notes:
        parts.append(f"{scene.rules.side_names[attacker(scene)]} attack.")
    if task := secret(scene):
        parts.append("The secret task is {}. {}".format(*TASKS[task[0]]))
    if LOOT_COUNT in scene.state.notes:
        parts.append(f"It takes {scene.state.notes[LOOT_COUNT][0] // 2 + 1} of the loot counters.")
    parts.append("A team bottles out when it fails a bottle test, on 2D6 against its leader's Leadership.")
    return " ".join(parts + subplot_lines(scene))


def areas(scene: View) -> list[Zone]:
    terrain, plot, side = scene.rules.terrain, scene.rules.mission.plot, attacker(scene)
    if plot is Plot.SCAVENGE:
        edges = {each: home_edge(scene, each) for each in (0, 1)}
        return [Zone(band(terrain, edge, HOME), each) for each, edge in edges.items() if edge is not None]
    if (task := secret(scene)) and task[0] is Task.SHOCK_TACTICS and STARTING_EDGE in scene.state.notes:
        return [Zone(band(terrain, opposite(task[1]), 1), side, "Your task: get a fighter off this edge.")]
    known = home_edge(scene, side) is not None
    return [
        Zone(band(terrain, edge, 1), side, "The raiders leave by this edge.") for edge in ways_out(scene, side) if known
    ]


def counters(scene: View) -> list[Objective]:
    return [
        Objective(marker.point, 0, None, "A fighter picks it up by moving over it.", "Loot")
        for marker in scene.state.markers
    ]
