"""Setting up Hit and Run, The Raid and Rescue: a small party against a thinly held camp."""

import shapely

from wargame.editions.shadow_war.asking import pick_some
from wargame.editions.shadow_war.basics import STEPS, Game, View, card, fighters, platform_of, taking_part
from wargame.editions.shadow_war.deployment import (
    Terms,
    arrives_late,
    deploy_on_edge,
    must_set_down,
    to_deploy,
    whole_table,
)
from wargame.editions.shadow_war.loot import place_loot
from wargame.editions.shadow_war.missions import EDGES, Plot, inland
from wargame.editions.shadow_war.modifiers import grant, is_under
from wargame.editions.shadow_war.operatives import enlist
from wargame.editions.shadow_war.sentries import ALARM
from wargame.editions.shadow_war.tasks import creep_up, mark_target, roll_task
from wargame.editions.shadow_war.victory import CAPTIVE, captives, structure
from wargame.editions.shadow_war.words import FIRST_TURN, Role, Token, Until
from wargame.engine.dice import Amount
from wargame.engine.hooks import Flow
from wargame.engine.placing import around
from wargame.engine.rolls import amount, at_random
from wargame.engine.state import Model, Status, Step
from wargame.names import plural
from wargame.table.geometry import Body, Point, flat

CAMP_MARGIN = 8.0
STORES_APART = 8.0


def sortie_agenda(plot: Plot, side: int) -> list[Step]:
    if plot is Plot.HIT_AND_RUN:
        return [
            place_stores(1 - side),
            roll_task(side),
            post_guards(1 - side),
            mark_target(1 - side),
            pick_party(side),
            creep_up(side),
        ]
    first = take_captive(side) if plot is Plot.RESCUE else place_entrance(1 - side)
    return [
        first,
        post_guards(1 - side),
        roll_edge(side),
        pick_party(side),
        deploy_on_edge(side),
        form_groups(1 - side),
    ]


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


def _by_lot(play: Game, side: int) -> Model:
    """A trooper. A team without one loses someone else, and its leader last."""
    team = [model for model in play.state.models if model.side == side and play.rules.stripped(model.card) is not None]
    troopers = [model for model in team if card(play, model).role is Role.TROOPER]
    among = troopers or [model for model in team if card(play, model).role is not Role.LEADER] or team
    return among[at_random(play, len(among))]


def bind(play: Game, captive: Model) -> None:
    if platform := platform_of(play, captive):
        del platform.tokens[Token.CREW]
    captive.card, captive.status, captive.tokens = (
        play.rules.stripped(captive.card) or 0,
        Status.WAITING,
        {Token.CAPTIVE: 1},
    )
    play.state.notes[CAPTIVE] = (*play.state.notes.get(CAPTIVE, ()), captive.id)


@STEPS.add
def take_captive(play: Game, side: int) -> Flow[None]:
    """Outside a campaign nobody is a captive yet."""
    if not captives(play):
        bind(play, _by_lot(play, side))
    terms = Terms(whole_table(play), "Set the captive anywhere.", liking=lambda point: _central(play, point) - point[2])
    for captive in captives(play):
        play.heading(1 - side, f"{play.name(captive)} is held captive")
        yield from must_set_down(play, [captive], lambda _: terms, player=1 - side)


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
    able = [model for model in team if not (watching and arrives_late(play, model))]
    count = min(len(able), max(1, 2 * rolled if faction.horde else rolled + faction.party))
    prompt = f"Choose {'up to ' * watching}{plural(count, 'fighter')} to start on the table. The rest come later."
    guards = yield from pick_some(
        play,
        side,
        "Sentries" if watching else "Guards",
        prompt,
        able,
        min(1, count) if watching else count,
        count,
        count,
    )
    for model in team:
        if model not in guards:
            model.tokens[Token.GROUP] = int(not watching)
        elif watching:
            grant(play, "sentry", model, model, Until.FREED)
    play.state.notes |= {ALARM: (0,), FIRST_TURN: (1 - side,)} if watching else {}
    play.then(deploy_guards(side))


@STEPS.add
def deploy_guards(play: Game, side: int) -> Flow[None]:
    if waiting := to_deploy(play, side):
        prizes = [each.body.point for each in (structure(play), *captives(play)) if each]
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
