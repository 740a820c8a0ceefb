"""How a battle ends: bottle tests, and each mission's aim."""

from enum import IntEnum

from wargame.editions.shadow_war.asking import keeps_head
from wargame.editions.shadow_war.basics import (
    STEPS,
    Felled,
    Game,
    View,
    attacker,
    card,
    fighters,
    is_casualty,
    taking_part,
)
from wargame.editions.shadow_war.missions import SORTIES, Plot, home_edge, opposite, to_edge
from wargame.editions.shadow_war.modifiers import anyone, characteristic, find, is_under
from wargame.editions.shadow_war.subplots import Subplot, confusion, in_force
from wargame.editions.shadow_war.words import Role, Stat, Token
from wargame.engine.decisions import Decision, Option
from wargame.engine.hooks import Flow
from wargame.engine.state import Model, Result, Status
from wargame.table.geometry import within

OBJECTIVE = "objective"
"""The attacker's secret: its task, or until it has answered, the die."""
STARTING_EDGE = "starting edge"
"""The edge that Shock Tactics is measured from. It is noted whatever the task."""
TARGET = "target"
CAPTIVE = "captive"
LOOT_COUNT = "loot count"
MUST_BOTTLE = "must bottle"
GAVE_UP = "gave up"
"""The note of the side that chose to bottle out."""
BROUGHT_HOME = "brought home"
"""It is noted if the battle was won by loot, so that what lies loose stays unclaimed."""
HOME = 8.0


class Task(IntEnum):
    BLITZ = 1
    ASSASSINATE = 2
    NEUTRALISE = 3
    SHOCK_TACTICS = 4
    STICK_UP = 5


TASKS = {
    Task.BLITZ: ("Blitz", "Wound the promethium tank."),
    Task.ASSASSINATE: ("Assassinate", "Take the enemy leader out of action."),
    Task.NEUTRALISE: ("Neutralise", "Take the marked fighter out of action in hand-to-hand."),
    Task.SHOCK_TACTICS: ("Shock Tactics", "Start by one edge, and get a fighter off the opposite one."),
    Task.STICK_UP: ("Stick Up", "Carry the loot off the table."),
}


def noted(scene: View, note: str) -> Model | None:
    return next((scene.state.models[each] for each in scene.state.notes.get(note, ())), None)


def captives(scene: View) -> list[Model]:
    """Whether or not they have been freed."""
    return [scene.state.models[each] for each in scene.state.notes.get(CAPTIVE, ())]


def in_bonds(scene: View) -> list[Model]:
    return [model for model in captives(scene) if Token.CAPTIVE in model.tokens and model.on_table]


def structure(scene: View) -> Model | None:
    return next((model for model in scene.state.models if card(scene, model).role is Role.STRUCTURE), None)


def secret(scene: View) -> tuple[Task, int] | None:
    """The task and the starting edge. None in a view that may not know it, and while it is still to be chosen."""
    notes = scene.state.notes
    found = notes.get(OBJECTIVE) or scene.state.sides[attacker(scene)].secrets.get(OBJECTIVE)
    return (Task(found[0]), notes.get(STARTING_EDGE, (0,))[0]) if found and found[0] in TASKS else None


def is_done(scene: View, task: Task, edge: int) -> bool:
    """Every task is judged from what both sides can see, so that nothing has to be kept from the record."""
    raiders, defenders = (taking_part(scene, side) for side in (attacker(scene), 1 - attacker(scene)))
    tank, target = structure(scene), noted(scene, TARGET)
    return {
        Task.BLITZ: tank is not None and tank.status is Status.OUT,
        Task.ASSASSINATE: any(m.status is Status.OUT and is_under(scene, m, "leader") for m in defenders),
        Task.NEUTRALISE: target is not None and Token.SLAIN_IN_MELEE in target.tokens,
        Task.SHOCK_TACTICS: any(m.tokens.get(Token.LEFT_BY) == opposite(edge) for m in raiders),
        Task.STICK_UP: any(Token.LEFT_BY in m.tokens and Token.LOOT in m.tokens for m in raiders),
    }[task]


def end(play: Game, winner: int | None, reason: str) -> None:
    side = attacker(play)
    if OBJECTIVE in play.state.sides[side].secrets:
        play.state.notes[OBJECTIVE] = play.reveal(side, OBJECTIVE)
        reason += f" The attackers' task was {TASKS[Task(play.state.notes[OBJECTIVE][0])][0]}."
    play.heading(winner, reason)
    play.state.result = Result(winner, reason)


def _still_in(scene: View, side: int) -> list[Model]:
    return [model for model in taking_part(scene, side) if not is_casualty(model) and model.status is not Status.LEFT]


def on_felled(play: Game, _: Felled) -> None:
    if check_end() not in play.state.agenda[:4]:
        play.then(check_end())


@STEPS.add
def check_end(play: Game) -> None:
    plot, names, raiders = play.rules.mission.plot, play.rules.side_names, attacker(play)
    gone = [side for side in (0, 1) if not _still_in(play, side)]
    held, entrance = captives(play), structure(play)
    if plot is Plot.RESCUE and held:
        alive = [model for model in held if model.status is not Status.OUT]
        if not alive or raiders in gone:
            free, who = (
                sum(m.status is Status.LEFT for m in alive),
                "The captives are" if held[1:] else "The captive is",
            )
            if 0 < free < len(alive):
                end(play, None, "Only some of the captives are rescued.")
            else:
                end(play, raiders if free else 1 - raiders, f"{who} {'rescued' if free else 'lost'}.")
    elif gone and plot in SORTIES:
        done = is_done(play, *task) if (task := secret(play)) else bool(entrance and entrance.status is Status.OUT)
        how = "No attacker is left on the table" if raiders in gone else "No defender is left standing"
        end(play, raiders if done else 1 - raiders, f"{how}, and the task is {'done' if done else 'not done'}.")
    elif gone:
        end(
            play,
            None if gone[1:] else 1 - gone[0],
            f"{' and '.join(names[side] for side in gone)}: nobody is left standing.",
        )


@STEPS.add
def loot_is_home(play: Game, side: int) -> None:
    edge, terrain = home_edge(play, side) or 0, play.rules.terrain
    safe = sum(
        m.tokens.get(Token.LOOT, 0) for m in fighters(play, side) if within(to_edge(terrain, m.body, edge), HOME)
    )
    if 2 * safe > play.state.notes[LOOT_COUNT][0]:
        play.state.notes[BROUGHT_HOME] = (side,)
        end(play, side, f"{play.rules.side_names[side]} have brought most of the loot home.")


def losses(scene: View, side: int) -> tuple[int, int]:
    """The fighters that are down or out, and how many it takes for the team to waver."""
    team = taking_part(scene, side)
    return sum(map(is_casualty, team)), max(1, -(-len(team) // (2 if scene.rules.mission.plot in SORTIES else 4)))


def holds_its_ground(scene: View, side: int) -> bool:
    return scene.rules.mission.plot in SORTIES and side != attacker(scene)


def _chief(scene: View, side: int) -> Model:
    """Whose Leadership the team tests on. A leader that has got away is no casualty, so it still counts."""
    leaders = [m for m in taking_part(scene, side) if is_under(scene, m, "leader") and not is_casualty(m)]
    return max(
        leaders or _still_in(scene, side),
        key=lambda model: (characteristic(scene, model, Stat.LD), bool(find(scene, Stat.LEADERSHIP_TEST, model))),
    )


@STEPS.add
def bottle_test(play: Game, side: int) -> Flow[None]:
    lost, limit = losses(play, side)
    forced, name = play.state.sides[side].counters.pop(MUST_BOTTLE, 0), play.rules.side_names[side]
    due, struck = lost >= limit or forced, any(m.status is Status.OUT for m in taking_part(play, 1 - side))
    if not (due or (struck and in_force(play, Subplot.LIGHTNING_STRIKE, side))) or not _still_in(play, side):
        return
    if stern := anyone(play, side, Stat.NEVER_BOTTLES):
        if due:
            play.heading(side, f"{stern.name}: {name} pass their bottle test")
        return
    tests = forced or (due and not holds_its_ground(play, side))
    chief, grit = _chief(play, side), in_force(play, Subplot.INDOMITABLE, side)
    nerve = characteristic(play, chief, Stat.LD)
    changes = f"{' − 1 (Indomitable)' * grit}{f' + {confusion(play)} (Fear and Confusion)' * bool(confusion(play))}"
    test = Option("test", "Take the test", f"2D6{changes} must not beat {play.name(chief)}'s Leadership of {nerve}.")
    price = " It takes one of your caches." * bool(play.rules.campaign and holds_its_ground(play, side))
    answer = yield Decision(
        player=side,
        kind="bottle",
        title="Bottle test" if tests else "Fight on?",
        prompt=f"{lost} of {len(taking_part(play, side))} are down or out of action."
        + " Lightning Strike lets you leave now." * (not due),
        options=(
            test if tests else Option("test", "Fight on"),
            Option("quit", "Bottle out", f"The enemy wins.{price}"),
        ),
        suggest="test",
    )
    if answer == "quit":
        play.state.notes[GAVE_UP] = (side,)
        end(play, 1 - side, f"{name} choose to bottle out.")
    elif tests:
        play.heading(side, f"{name} take a bottle test")
        why = f"Leadership of {play.name(chief)}" + ", Indomitable" * grit
        if (yield from keeps_head(play, chief, "Bottle", nerve + grit, why)):
            play.note(f"{name} pass, and fight on", "good")
        else:
            end(play, 1 - side, f"{name} bottle out.")
