"""Before the first turn: roles, markers, parties, deployment and who starts, mission by mission."""

import shapely

from wargame.editions.shadow_war.ambush import ambush_agenda
from wargame.editions.shadow_war.asking import pick, wants
from wargame.editions.shadow_war.basics import ATTACKER, STEPS, Game, Situation, card, fighters, taking_part
from wargame.editions.shadow_war.deployment import deploy_on_edge
from wargame.editions.shadow_war.loot import place_loot
from wargame.editions.shadow_war.missions import EDGES, Plot, inland, opposite
from wargame.editions.shadow_war.modifiers import announce, find
from wargame.editions.shadow_war.operatives import hire, report_for_duty
from wargame.editions.shadow_war.reinforcements import choose_edge
from wargame.editions.shadow_war.sorties import bind, sortie_agenda
from wargame.editions.shadow_war.subplots import Circumstances, Subplot, described
from wargame.editions.shadow_war.turns import start_turn
from wargame.editions.shadow_war.victory import LOOT_COUNT
from wargame.editions.shadow_war.words import FIRST_TURN, At, Role, Stat, Switch, Token
from wargame.engine.dice import Amount
from wargame.engine.hooks import Flow
from wargame.engine.placing import around
from wargame.engine.rolls import amount, roll_off, succeeds
from wargame.engine.state import Model

LOOT_MARGIN = 8.0
LOOT_SPACING = 4.0


@STEPS.add
def prepare(play: Game) -> None:
    caches = play.rules.setup.switches.get(Switch.CACHES, "0")
    campaign = play.rules.campaign or Circumstances()
    for place in campaign.captives:
        bind(play, play.state.models[place])
    for side in (0, 1) if play.rules.campaign else ():
        if (subplot := campaign.subplots[side]) is not Subplot.QUIET:
            play.heading(side, described(subplot, play.rules.side_names[side], campaign.subplots.count(subplot) > 1))
    play.then(
        *(report_for_duty(side, place) for side in (0, 1) for place in range(len(campaign.hired[side]))),
        *(hire(side, int(caches) if caches.isdecimal() else 0) for side in (0, 1)),
        muster(),
        take_roles(),
        deployed(),
        first_turn(),
    )


@STEPS.add
def muster(play: Game) -> Flow[None]:
    for platform in (model for model in play.state.models if card(play, model).role is Role.PLATFORM):
        gunners = [each for each in taking_part(play, platform.side) if card(play, each).role is Role.SPECIALIST]
        if gunner := (yield from pick(play, platform, "Gunner", f"Choose who works {play.name(platform)}.", gunners)):
            platform.tokens[Token.CREW] = gunner.id
    yield from announce(play, At.MUSTER, *taking_part(play, 0), *taking_part(play, 1))


@STEPS.add
def take_roles(play: Game) -> Flow[None]:
    plot, fixed = play.rules.mission.plot, play.rules.setup.switches.get(Switch.ATTACKER)
    if plot in (Plot.FIGHT, Plot.SCAVENGE):
        play.then(*[scatter_loot()] * (plot is Plot.SCAVENGE), take_edges())
        return
    side = int(fixed == "second") if plot is not Plot.RESCUE else 0
    if plot is not Plot.RESCUE and fixed not in ("first", "second"):
        play.heading(None, "Roll-off to attack")
        side = (yield from roll_off(play, (0, 1), dice=1))[0]
    play.state.notes[ATTACKER] = (side,)
    play.heading(side, f"{play.rules.side_names[side]} attack")
    play.then(*(ambush_agenda(side) if plot is Plot.AMBUSH else sortie_agenda(plot, side)))


@STEPS.add
def scatter_loot(play: Game) -> Flow[None]:
    play.heading(None, "Loot")
    count = yield from amount(play, "Counters", Amount(1), None)
    order = yield from roll_off(play, (0, 1), dice=1)
    for number in range(count):
        taken = shapely.union_all([around(marker.point, LOOT_SPACING) for marker in play.state.markers])
        prompt = 'Place a loot counter more than 8" from the edges, and 4" from the others.'
        yield from place_loot(
            play, order[number % 2], inland(play.rules.terrain, LOOT_MARGIN).difference(taken), prompt
        )
    play.state.notes[LOOT_COUNT] = (len(play.state.markers),)


@STEPS.add
def take_edges(play: Game) -> Flow[None]:
    play.heading(None, "The lower roll picks an edge")
    high, low = yield from roll_off(play, (0, 1), dice=1)
    edge = yield from choose_edge(
        play,
        low,
        "Your edge",
        "Choose where to set up. The enemy starts opposite.",
        play.rules.mission.depth,
        3 - 2 * low,
    )
    play.note(f"{play.rules.side_names[low]} rolled lower, and take the {EDGES[edge]} edge")
    play.state.notes |= {f"edge {low}": (edge,), f"edge {high}": (opposite(edge),)}
    play.then(deploy_on_edge(low), deploy_on_edge(high))


@STEPS.add
def deployed(play: Game) -> Flow[None]:
    yield from announce(play, At.DEPLOYED, *(Situation(model) for side in (0, 1) for model in fighters(play, side)))


def _strategist(play: Game, side: int) -> Model | None:
    return next((model for model in taking_part(play, side) if find(play, Stat.FIRST_TURN, model)), None)


def _roll_to_start(play: Game) -> Flow[int]:
    while True:
        rolls = [(yield from amount(play, play.rules.side_names[0], Amount(1), 0))]
        rolls.append((yield from amount(play, play.rules.side_names[1], Amount(1), 1)))
        for side in (0, 1):
            if model := _strategist(play, side):
                name, lost = find(play, Stat.FIRST_TURN, model).name, rolls[side] < rolls[1 - side]
                if (
                    yield from wants(
                        model, name, f"You rolled {rolls[side]} against {rolls[1 - side]}. Roll again?", lost
                    )
                ):
                    rolls[side] = yield from amount(play, name, Amount(1), side)
        if rolls[0] != rolls[1]:
            return int(rolls[1] > rolls[0])


@STEPS.add
def first_turn(play: Game) -> Flow[None]:
    play.heading(None, "The first turn")
    if FIRST_TURN in play.state.notes:
        (first,) = play.state.notes.pop(FIRST_TURN)
        for side in (first, 1 - first):
            model = _strategist(play, side)
            if model and (yield from succeeds(play, find(play, Stat.FIRST_TURN, model).name, 4, side)):
                first = (
                    side
                    if (yield from wants(model, "the first turn", "You may choose who starts.", matters=True))
                    else 1 - side
                )
    else:
        first = yield from _roll_to_start(play)
    play.note(f"{play.rules.side_names[first]} start")
    play.state.order = (first, 1 - first)
    play.then(start_turn(first))
