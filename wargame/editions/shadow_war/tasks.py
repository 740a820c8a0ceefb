"""The secret task of Hit and Run. Nothing that the defender can see may depend on it."""

import shapely

from wargame.editions.shadow_war.basics import STEPS, Game, View, fighters, taking_part
from wargame.editions.shadow_war.deployment import clear_of, must_set_down, to_deploy, whole_table
from wargame.editions.shadow_war.missions import band, to_edge
from wargame.editions.shadow_war.modifiers import is_under
from wargame.editions.shadow_war.victory import OBJECTIVE, STARTING_EDGE, TARGET, TASKS, Task, secret
from wargame.editions.shadow_war.words import Token
from wargame.engine.decisions import Decision, Option
from wargame.engine.events import Note, Rolled
from wargame.engine.hooks import Flow
from wargame.engine.rolls import at_random
from wargame.names import slug
from wargame.table.geometry import within

APPROACH = 12.0
FREE_CHOICE = 6


class Secret(Decision):
    """It never answers itself."""

    def only(self) -> None:
        return None


def possible(scene: View, side: int) -> list[Task]:
    led = any(is_under(scene, model, "leader") for model in taking_part(scene, 1 - side))
    return [task for task in Task if led or task is not Task.ASSASSINATE]


@STEPS.add
def roll_task(play: Game, side: int) -> None:
    """The die has a step to itself, so that no other player's decision ever has it among its dice."""
    faces = [play.die()]
    while faces[-1] not in (*possible(play, side), FREE_CHOICE):
        faces.append(play.die())
    play.heading(side, "The attackers learn their task")
    play.log.append(Rolled("Task", tuple(faces), (True,) * len(faces), only_for=side))
    play.state.sides[side].secrets[OBJECTIVE] = (faces[-1],)
    play.then(choose_task(side))


@STEPS.add
def choose_task(play: Game, side: int) -> Flow[None]:
    """The attacker always has to answer, or being asked would give the roll away."""
    rolled = play.state.sides[side].secrets.get(OBJECTIVE, (FREE_CHOICE,))[0]
    offered = {slug(TASKS[task][0]): task for task in possible(play, side) if rolled in (task, FREE_CHOICE)}
    answer = yield Secret(
        player=side,
        kind="task",
        title="Your secret task",
        prompt="Choose it." if rolled == FREE_CHOICE else "The defender does not know it.",
        options=tuple(Option(key, *TASKS[task]) for key, task in offered.items()),
        suggest=max(offered, key=lambda key: offered[key] is Task.SHOCK_TACTICS),
        secret=True,
    )
    play.state.sides[side].secrets[OBJECTIVE] = (int(offered[answer]),)
    play.log.append(Note("{}: {}".format(*TASKS[offered[answer]]), "good", only_for=side))


@STEPS.add
def mark_target(play: Game, side: int) -> None:
    among = fighters(play, side) or [model for model in taking_part(play, side) if Token.GROUP not in model.tokens]
    target = among[at_random(play, len(among))]
    play.state.notes[TARGET] = (target.id,)
    play.heading(side, f"{play.name(target)} is the one whom the attackers may be after")


def _depths(scene: View, side: int) -> dict[int, float]:
    """How far from each edge the middle of the furthest attacker is."""
    terrain, bodies = scene.rules.terrain, [model.body for model in fighters(scene, side)]
    return {edge: max((to_edge(terrain, body, edge) + body.radius for body in bodies), default=0) for edge in range(4)}


@STEPS.add
def creep_up(play: Game, side: int) -> Flow[None]:
    """Where the party is set up shows its starting edge, so nobody is asked. In a corner it is the further one."""
    waiting, task, depths = to_deploy(play, side), secret(play), _depths(play, side)
    edges = [edge for edge, depth in depths.items() if within(depth, APPROACH)]
    if not waiting:
        edge = max(edges, key=depths.__getitem__) if edges else min(depths, key=depths.__getitem__)
        play.state.notes[STARTING_EDGE] = (edge,)
        return
    enemies, prompt = fighters(play, 1 - side), 'Set it in the shaded area, more than 12" from the enemy.'
    anywhere = first = clear_of(whole_table(play), enemies, APPROACH, prompt)
    if task and task[0] is Task.SHOCK_TACTICS:
        rim = shapely.union_all([band(play.rules.terrain, edge, APPROACH) for edge in edges])
        first = clear_of(rim, enemies, APPROACH, f'{prompt} All start within 12" of the same edge.')
    play.then(creep_up(side))
    yield from must_set_down(play, waiting, lambda _: first, lambda _: anywhere)
