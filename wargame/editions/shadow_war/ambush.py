"""Setting up Ambush."""

from functools import lru_cache

import shapely
from shapely.geometry.base import BaseGeometry

from wargame.editions.shadow_war.asking import pick_some
from wargame.editions.shadow_war.basics import STEPS, Game, fighters
from wargame.editions.shadow_war.deployment import Terms, clear_of, close_to, must_set_down, to_deploy, whole_table
from wargame.editions.shadow_war.hiding import HUGGING, cover_on, why_exposed
from wargame.editions.shadow_war.modifiers import find
from wargame.editions.shadow_war.words import FIRST_TURN, Stat, Token
from wargame.engine.dice import Amount
from wargame.engine.hooks import Flow
from wargame.engine.placing import around
from wargame.engine.rolls import amount
from wargame.engine.state import Model, Status, Step
from wargame.table.geometry import Body
from wargame.table.terrain import Terrain

CENTRE = 6.0
CONCEALED = 12.0
UNCONCEALED = 18.0
TOGETHER = 4.0
FREE_GROUPS = "free groups"


def ambush_agenda(side: int) -> list[Step]:
    return [split_up(1 - side), deploy_group(1 - side, 1, 0), lie_in_ambush(side), next_group(1 - side, 2)]


def _group(play: Game, side: int, number: int) -> list[Model]:
    return [model for model in play.state.models if model.side == side and model.tokens.get(Token.GROUP) == number]


@STEPS.add
def split_up(play: Game, side: int) -> Flow[None]:
    """A fighter that would be left by itself joins the last group."""
    number = 0
    while left := to_deploy(play, side):
        if len(left) > 1 or not number:
            number += 1
            where = "It starts in the middle of the table." if number == 1 else "On a 6 it may be set up anywhere."
            advised = min(len(left), 3 if number == 1 else 2)
            left = yield from pick_some(
                play,
                side,
                f"Group {number}",
                f"Choose two or more. {where}",
                left,
                min(2, len(left)),
                len(left),
                advised,
            )
        for model in left:
            model.tokens[Token.GROUP] = number


@STEPS.add
def next_group(play: Game, side: int, number: int) -> Flow[None]:
    if group := _group(play, side, number):
        play.heading(side, f"Group {number}: {', '.join(map(play.name, group))}")
        free = (yield from amount(play, "Anywhere on a 6", Amount(1), side)) == 6
        play.state.notes[FREE_GROUPS] = (*play.state.notes.get(FREE_GROUPS, ()), *[number] * free)
        play.then(deploy_group(side, number, int(free)), next_group(side, number + 1))
        return
    groups = len(play.state.notes.pop(FREE_GROUPS, ()))
    warned = 0
    for _ in range(groups):
        warned += yield from amount(play, "Wary", Amount(1), side)
    play.state.notes[FIRST_TURN] = (side if warned >= 6 else 1 - side,)
    for model in fighters(play, side):
        model.tokens.pop(Token.GROUP, None)


@STEPS.add
def deploy_group(play: Game, side: int, number: int, free: int) -> Flow[None]:
    group, terrain = _group(play, side, number), play.rules.terrain
    waiting, placed = [m for m in group if m.status is Status.WAITING], [m for m in group if m.on_table]
    if not waiting:
        return
    if number == 1:
        terms = Terms(around((terrain.width / 2, terrain.depth / 2), CENTRE), 'Set it within 6" of the middle.')
    elif free and not placed:
        terms = Terms(whole_table(play), "This group may be set up anywhere.")
    else:
        others = placed if free else [model for model in fighters(play, side) if model not in group]
        terms = close_to(play, others, TOGETHER, f'Set it within 4" of {"its group" if free else "an earlier group"}.')
    play.then(deploy_group(side, number, free))
    yield from must_set_down(play, waiting, lambda _: terms)


@lru_cache(maxsize=8)
def _near_cover(terrain: Terrain) -> BaseGeometry:
    return shapely.union_all([cover_on(terrain, z).buffer(HUGGING + 1, quad_segs=2) for z in terrain.levels])


@STEPS.add
def lie_in_ambush(play: Game, side: int) -> Flow[None]:
    waiting, prey, terrain = to_deploy(play, side), fighters(play, 1 - side), play.rules.terrain
    if not waiting:
        return
    cover = _near_cover(terrain)
    hidden = clear_of(
        cover.intersection(whole_table(play)), prey, CONCEALED, 'Hide it behind cover, more than 12" from the enemy.'
    )
    far, keeps_clear = (
        clear_of(whole_table(play), prey, UNCONCEALED, 'It cannot hide, so set it more than 18" from the enemy.'),
        hidden.rule,
    )

    def rule(model: Model, there: Body) -> str | None:
        return keeps_clear(model, there) or why_exposed(play, model, there)

    hidden.rule = rule
    cramped = clear_of(whole_table(play), prey, CONCEALED, 'The table is small: set it more than 12" from the enemy.')
    play.then(lie_in_ambush(side))
    model = yield from must_set_down(
        play,
        waiting,
        lambda each: far if find(play, Stat.NO_HIDING, each) else hidden,
        lambda _: far,
        lambda _: cramped,
    )
    if not find(play, Stat.NO_HIDING, model) and not why_exposed(play, model, model.body):
        model.tokens[Token.HIDDEN] = 1
