"""Setting up Hit and Run, The Raid and Rescue: a small party against a thinly held camp."""

import shapely

from wargame.editions.shadow_war.basics import STEPS, Game, View, card, fighters, ids, taking_part
from wargame.editions.shadow_war.deployment import Terms, arrives_late, clear_of, must_set_down, to_deploy, whole_table
from wargame.editions.shadow_war.loot import place_loot
from wargame.editions.shadow_war.missions import EDGES, Plot, band, home_edge, inland
from wargame.editions.shadow_war.modifiers import grant, is_under
from wargame.editions.shadow_war.operatives import enlist
from wargame.editions.shadow_war.sentries import ALARM
from wargame.editions.shadow_war.victory import CAPTIVE, OBJECTIVE, TARGET, TASKS, Task, noted, secret, structure
from wargame.editions.shadow_war.words import FIRST_TURN, Role, Token, Until
from wargame.engine.decisions import ChooseModels, Decision, Option
from wargame.engine.dice import Amount
from wargame.engine.events import Note, Rolled
from wargame.engine.hooks import Flow
from wargame.engine.placing import around
from wargame.engine.rolls import amount, at_random
from wargame.engine.state import Model, Status, Step
from wargame.names import plural, slug
from wargame.table.geometry import Body, Point, flat

CAMP_MARGIN = 8.0
APPROACH = 12.0
STORES_APART = 8.0


def sortie_agenda(plot: Plot, side: int) -> list[Step]:
    if plot is Plot.HIT_AND_RUN:
        return [
            place_stores(1 - side),
            roll_task(side),
            post_guards(1 - side),
            mark_target(1 - side),
            pick_party(side),
            deploy_party(side),
        ]
    first = take_captive(side) if plot is Plot.RESCUE else place_entrance(1 - side)
    return [first, post_guards(1 - side), form_groups(1 - side), roll_edge(side), pick_party(side), deploy_party(side)]


def _central(scene: View, point: Point) -> float:
    return -flat(point, (scene.rules.terrain.width / 2, scene.rules.terrain.depth / 2))


@STEPS.add
def place_stores(play: Game, side: int) -> Flow[None]:
    terrain, tank = play.rules.terrain, enlist(play, side, play.rules.TANK)

    def on_top(_: Model, there: Body) -> str | None:
        return None if there.z == terrain.surfaces(there.x, there.y)[-1] > 0 else "It stands on the top of a building."

    roofs = shapely.union_all([deck.polygon for deck in terrain.decks])
    terms = Terms(
        roofs, "Set the promethium tank on the top of a building.", on_top, liking=lambda p: _central(play, p)
    )
    yield from must_set_down(play, [tank], lambda _: terms)
    away = whole_table(play).difference(around(tank.body.point, STORES_APART + tank.body.radius))
    yield from place_loot(play, side, away, 'Place the loot anywhere at least 8" from the tank.')


@STEPS.add
def place_entrance(play: Game, side: int) -> Flow[None]:
    def on_ground(_: Model, there: Body) -> str | None:
        return "It is at ground level." if there.z else None

    terms = Terms(
        whole_table(play), "Set the entrance anywhere on the ground.", on_ground, liking=lambda p: _central(play, p)
    )
    yield from must_set_down(play, [enlist(play, side, play.rules.ENTRANCE)], lambda _: terms)


@STEPS.add
def take_captive(play: Game, side: int) -> Flow[None]:
    """A trooper by lot. A team without one loses someone else, and its leader last."""
    team = [model for model in play.state.models if model.side == side and play.rules.stripped(model.card) is not None]
    troopers = [model for model in team if card(play, model).role is Role.TROOPER]
    among = troopers or [model for model in team if card(play, model).role is not Role.LEADER] or team
    captive = among[at_random(play, len(among))]
    captive.card, captive.status, captive.tokens = (
        play.rules.stripped(captive.card) or 0,
        Status.WAITING,
        {Token.CAPTIVE: 1},
    )
    play.state.notes[CAPTIVE] = (captive.id,)
    play.heading(1 - side, f"{play.name(captive)} is held captive")
    terms = Terms(whole_table(play), "Set the captive anywhere.", liking=lambda point: _central(play, point) - point[2])
    yield from must_set_down(play, [captive], lambda _: terms, player=1 - side)


@STEPS.add
def roll_task(play: Game, side: int) -> None:
    """The die has a step to itself, so that no other player's decision ever has it among its dice."""
    led = any(is_under(play, model, "leader") for model in taking_part(play, 1 - side))
    faces = [play.die()]
    while faces[-1] == Task.ASSASSINATE and not led:
        faces.append(play.die())
    play.heading(side, "The attackers learn their task")
    play.log.append(Rolled("Task", tuple(faces), (True,) * len(faces), only_for=side))
    play.state.sides[side].secrets[OBJECTIVE] = (min(faces[-1], len(Task)), 0, int(faces[-1] == 6))
    play.then(choose_task(side))


@STEPS.add
def choose_task(play: Game, side: int) -> Flow[None]:
    """The attacker always has to answer, or being asked would give the roll away."""
    rolled, _, free = play.state.sides[side].secrets.get(OBJECTIVE, (1, 0, 1))
    options = [Option(slug(name), name, text) for task, (name, text) in TASKS.items() if free or task == rolled]
    edges = [
        Option(
            f"shock-tactics:{n}",
            f"Shock Tactics, from the {name} edge",
            TASKS[Task.SHOCK_TACTICS][1],
            regions=(band(play.rules.terrain, n, APPROACH),),
        )
        for n, name in enumerate(EDGES)
    ]
    options = [each for option in options for each in (edges if option.id == "shock-tactics" else [option])]
    answer = yield Secret(
        player=side,
        kind="task",
        title="Your secret task",
        prompt="Choose it." if free else "The defender does not know it.",
        options=tuple(options),
        suggest=next((each.id for each in options if each.id.startswith("shock")), options[0].id),
        secret=True,
    )
    name, _, edge = answer.partition(":")
    task = next(task for task, (title, _) in TASKS.items() if slug(title) == name)
    play.state.sides[side].secrets[OBJECTIVE] = (int(task), int(edge or 0), free)
    play.log.append(Note(" ".join((f"{TASKS[task][0]}:", TASKS[task][1])), "good", only_for=side))


class Secret(Decision):
    """It never answers itself."""

    def only(self) -> None:
        return None


def pick_some(
    play: Game, side: int, title: str, prompt: str, among: list[Model], least: int, most: int, advised: int
) -> Flow[list[Model]]:
    """The first of them are advised."""
    answer = yield ChooseModels(
        player=side,
        kind="party",
        title=title,
        prompt=prompt,
        models=ids(among),
        least=least,
        most=most,
        confirm="Confirm",
        suggest=list(ids(among[:advised])),
    )
    return [play.state.models[each] for each in answer]


def _best_first(scene: View, side: int) -> list[Model]:
    return sorted(taking_part(scene, side), key=lambda model: -scene.rules.worth(model))


@STEPS.add
def post_guards(play: Game, side: int) -> Flow[None]:
    faction, watching = play.rules.forces[side].faction, play.rules.mission.plot is not Plot.HIT_AND_RUN
    team = sorted(
        _best_first(play, side), key=lambda model: (arrives_late(play, model), is_under(play, model, "leader"))
    )
    play.heading(side, "Sentries" if watching else "In the camp")
    rolled = yield from amount(play, "Fighters", Amount(1), side)
    count = min(len(team), max(1, 2 * rolled if faction.horde else rolled + faction.party))
    prompt = f"Choose {'up to ' * watching}{plural(count, 'fighter')} to start on the table. The rest come later."
    guards = yield from pick_some(
        play, side, "Sentries" if watching else "Guards", prompt, team, 1 if watching else count, count, count
    )
    for model in team:
        if model not in guards:
            model.tokens[Token.GROUP] = int(not watching)
        elif watching and not arrives_late(play, model):
            grant(play, "sentry", model, model, Until.FREED)
    play.state.notes |= {ALARM: (0,), FIRST_TURN: (1 - side,)} if watching else {}
    play.then(deploy_guards(side))


@STEPS.add
def deploy_guards(play: Game, side: int) -> Flow[None]:
    if waiting := to_deploy(play, side):
        prizes = [each.body.point for each in (structure(play), noted(play, CAPTIVE)) if each]
        prizes += [marker.point for marker in play.state.markers]
        post, friends = prizes[len(waiting) % len(prizes)], fighters(play, side)

        def liking(point: Point) -> float:
            return -flat(point, post) - point[2] - 2 * sum(max(0, 4 - flat(point, m.body.point)) for m in friends)

        terms = Terms(
            inland(play.rules.terrain, CAMP_MARGIN), 'Set it at least 8" from every edge.', wholly=True, liking=liking
        )
        play.then(deploy_guards(side))
        yield from must_set_down(play, waiting, lambda _: terms, facing_matters=ALARM in play.state.notes)


@STEPS.add
def mark_target(play: Game, side: int) -> None:
    among = fighters(play, side) or taking_part(play, side)
    target = among[at_random(play, len(among))]
    play.state.notes[TARGET] = (target.id,)
    play.heading(side, f"{play.name(target)} is the one whom the attackers may be after")


@STEPS.add
def form_groups(play: Game, side: int) -> Flow[None]:
    for number in range(1, len(play.state.models)):
        left = [model for model in _best_first(play, side) if model.tokens.get(Token.GROUP) == 0]
        if not left:
            return
        prompt = "Choose fighters who will come together. A larger group is less likely to answer the alarm."
        for model in (yield from pick_some(play, side, f"Reinforcement group {number}", prompt, left, 1, len(left), 3)):
            model.tokens[Token.GROUP] = number


@STEPS.add
def roll_edge(play: Game, side: int) -> None:
    edge = at_random(play, 4)
    play.state.notes[f"edge {side}"] = (edge,)
    play.heading(side, f"The raiders come from the {EDGES[edge]} edge")


@STEPS.add
def pick_party(play: Game, side: int) -> Flow[None]:
    team = _best_first(play, side)
    play.heading(side, "The raiding party")
    rolled = yield from amount(play, "3 and", Amount(1, 3), side)
    count = min(len(team), max(1, 3 + rolled + play.rules.forces[side].faction.party))
    party = team and (
        yield from pick_some(
            play, side, "The party", f"Choose {plural(count, 'fighter')} to go.", team, count, count, count
        )
    )
    for model in team:
        if model not in party:
            model.status, model.tokens[Token.ABSENT] = Status.LEFT, 1


@STEPS.add
def deploy_party(play: Game, side: int) -> Flow[None]:
    waiting, terrain, task = to_deploy(play, side), play.rules.terrain, secret(play)
    if not waiting:
        return
    if (edge := home_edge(play, side)) is not None:
        terms = Terms(band(terrain, edge, play.rules.mission.depth), "Click in the shaded area.", wholly=True)
    else:
        zone = band(terrain, task[1], APPROACH) if task and task[0] is Task.SHOCK_TACTICS else whole_table(play)
        terms = clear_of(
            zone, fighters(play, 1 - side), APPROACH, 'Set it in the shaded area, more than 12" from the enemy.'
        )
    play.then(deploy_party(side))
    yield from must_set_down(play, waiting, lambda _: terms)
