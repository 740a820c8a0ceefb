"""Tricks of the hand-to-hand phase."""

import math

from wargame.editions.shadow_war.asking import passes, pick, wants
from wargame.editions.shadow_war.basics import (
    Game,
    Moment,
    Situation,
    View,
    fighters,
    is_down,
    is_steady,
    opponents,
)
from wargame.editions.shadow_war.cards import bare_hit
from wargame.editions.shadow_war.damage import Hit
from wargame.editions.shadow_war.duel import Duellist
from wargame.editions.shadow_war.effects import condition, script
from wargame.editions.shadow_war.falling import shove
from wargame.editions.shadow_war.harm import knock_over, strike
from wargame.editions.shadow_war.modifiers import find, grant
from wargame.editions.shadow_war.moving import go, reach_of
from wargame.editions.shadow_war.words import TRIED, At, Stat, Token, Until
from wargame.engine.aiming import Face, facing
from wargame.engine.decisions import Decision, Interruption, Option
from wargame.engine.dice import Amount
from wargame.engine.hooks import Flow
from wargame.engine.moves import Move, along
from wargame.engine.rolls import amount
from wargame.engine.state import Model
from wargame.table.edges import over_the_edge
from wargame.table.geometry import bearing, polar

JUMP_BACK = 2.0
_TURNS = sorted((math.pi * k / 12 for k in range(-8, 9)), key=abs)
"""The ways in which to look for a landing, from straight back to past sideways."""
STAGGERED_BY = f"{TRIED}staggered by "
"""Followed by the charger's id."""


def _foe(play: Game, moment: Moment, among: list[Model] | None = None, optional: bool = False) -> Flow[Model | None]:
    model = moment.model
    foes = [each for each in (opponents(play, model) if among is None else among) if not is_down(each)]
    foes.sort(key=lambda each: -play.rules.worth(each))
    able = foes if model.on_table and not is_down(model) else []
    foe = yield from pick(play, model, moment.source.name, moment.source.text, able, optional, matters=len(foes) > 1)
    return foe


def _snare(play: Game, moment: Moment, among: list[Model]) -> Flow[None]:
    if foe := (yield from _foe(play, moment, among, optional=True)):
        play.heading(moment.model.side, f"{play.name(moment.model)}: {moment.source.name}")
        if (yield from passes(play, moment.model, Stat.I, moment.source.name)):
            grant(play, moment.source.grants[0], moment.model, foe, Until.PHASE)
            play.note(f"{play.name(foe)} has only a knife", "good", foe, "Disarmed")


@script(At.MELEE_START)
def disarm(play: Game, moment: Moment) -> Flow[None]:
    return _snare(play, moment, [m for m in opponents(play, moment.model) if not find(play, Stat.KEEPS_WEAPONS, m)])


@script(At.MELEE_START)
def entangle(play: Game, moment: Moment) -> Flow[None]:
    if not find(play, Stat.KNIFE_ONLY, moment.model):
        yield from _snare(play, moment, opponents(play, moment.model))


@script(At.MELEE_START)
def single_out(play: Game, moment: Moment) -> Flow[None]:
    if Token.CHOSEN_FOE not in moment.model.tokens and (foe := (yield from _foe(play, moment))):
        moment.model.tokens[Token.CHOSEN_FOE] = foe.id


@script(At.MELEE_START)
def barge(play: Game, moment: Moment) -> Flow[None] | None:
    return single_out(play, moment) if Token.CHARGED in moment.model.tokens else None


@script(At.MELEE_START)
def stagger(play: Game, moment: Moment) -> None:
    model = moment.model
    for foe in opponents(play, model) if Token.CHARGED in model.tokens else ():
        foe.tokens[f"{STAGGERED_BY}{model.id}"] = 1
        grant(play, moment.source.grants[0], model, foe, Until.PHASE)


@condition
def staggered(scene: View, s: Situation, _: str) -> bool:
    """By a charger that has not been disarmed."""
    chargers = [each for each in scene.state.models if f"{STAGGERED_BY}{each.id}" in s.model.tokens]
    return any(not find(scene, Stat.KNIFE_ONLY, each) for each in chargers)


@script(At.MELEE_START)
def grab(play: Game, moment: Moment) -> Flow[None]:
    model, rule = moment.model, moment.source
    foes = [each for each in opponents(play, model) if not is_down(each)]
    able = foes and not is_down(model) and not find(play, Stat.KNIFE_ONLY, model)
    helped = any(len(opponents(play, foe)) > 1 for foe in foes)
    if able and (yield from wants(model, rule.name, rule.text, helped, matters=helped)):
        play.heading(model.side, f"{play.name(model)}: {rule.name}")
        grant(play, rule.grants[1], model, model, Until.PHASE)
        if (foe := (yield from _foe(play, moment))) and (yield from passes(play, model, Stat.S, rule.name)):
            grant(play, rule.grants[0], model, foe, Until.PHASE)
            play.note(f"{play.name(foe)} is held", "good", foe, "Grabbed")


@script(At.MELEE_START)
def mandiblast(play: Game, moment: Moment) -> Flow[None]:
    if foe := (yield from _foe(play, moment, optional=True)):
        play.heading(moment.model.side, f"{play.name(moment.model)}: {moment.source.name}")
        yield from strike(
            play, Hit(play, foe, bare_hit(moment.source.name, 3), Situation(moment.model, attack="melee"))
        )


@script(At.MELEE_START)
def jump_back(play: Game, moment: Moment) -> Flow[None]:
    model, rule, foes = moment.model, moment.source, opponents(play, moment.model)
    if not foes or not is_steady(model) or find(play, Stat.NO_MOVING, model):
        return
    reach, away = reach_of(play, model, JUMP_BACK), bearing(foes[0].body.point, model.body.point)
    spots = ((*polar(model.body.point, away + turn, far), model.body.z) for far in (2, 1) for turn in _TURNS)
    route = next(filter(None, (reach.route([spot]) for spot in spots)), None)
    losing = sum(Duellist(play, model, foe).forecast().worth for foe in foes if not is_down(foe)) < 0
    if route and (yield from wants(model, rule.name, rule.text, losing, matters=True)):
        play.heading(model.side, f"{play.name(model)}: {rule.name}")
        if (yield from passes(play, model, Stat.I, rule.name)):
            decision = Move(
                player=model.side,
                kind="jump back",
                title=rule.name,
                prompt='Click where it lands, up to 2" away.',
                actor=model.id,
                reach=reach,
                suggest=along(route),
                interruption=Interruption.DETAIL,
            )
            yield from go(play, model, (yield decision), reach)


def _how_far(moment: Moment, victim: Model, most: int) -> Flow[int]:
    answer = yield Decision(
        player=moment.model.side,
        kind="how far",
        title=moment.source.name,
        prompt="Choose how far it is thrown.",
        actor=victim.id,
        options=tuple(Option(str(inches), f'{inches}"') for inches in range(most, 0, -1)),
        suggest=str(most),
        interruption=Interruption.DETAIL,
        matters=False,
    )
    return int(answer)


def throw_about(play: Game, moment: Moment, victim: Model, or_less: bool = False) -> Flow[Model | None]:
    """Moves the victim D6" as the other player likes. Returns whom it struck."""
    model, start = moment.model, victim.body.point
    rolled = yield from amount(play, "Inches", Amount(1), model.side)
    rolled = (yield from _how_far(moment, victim, rolled)) if or_less else rolled
    brink = over_the_edge(play.rules.terrain, victim.body, rolled)
    angle = yield Face(
        player=model.side,
        kind="throw",
        title=moment.source.name,
        prompt=f'Click the way in which {play.name(victim)} goes, {rolled}".',
        actor=victim.id,
        arc=0,
        length=rolled,
        suggest=facing(bearing(start, brink) if brink else bearing(model.body.point, start)),
    )
    return (yield from shove(play, victim, angle, rolled))


@script(At.WON)
def hurl(play: Game, moment: Moment) -> Flow[None]:
    model, foe, rule = moment.model, moment.s.foe, moment.source
    assert foe
    high = foe.body.z > 3 and bool(over_the_edge(play.rules.terrain, foe.body, 2))
    if (yield from wants(model, rule.name, rule.text, high, matters=True)):
        moment.stopped = True
        if (yield from passes(play, model, Stat.S, rule.name)):
            struck = yield from throw_about(play, moment, foe, or_less=True)
            for each in (foe, *[struck] * (struck in fighters(play, foe.side))):
                assert each
                yield from knock_over(play, each)


@script(At.WOUNDED)
def acid_blood(play: Game, moment: Moment) -> Flow[None]:
    foe, name = moment.s.foe, moment.source.name
    if foe and foe.on_table and not (yield from passes(play, foe, Stat.I, name)):
        hit = Hit(play, foe, bare_hit(name, 3, save=-4))
        hit.pins = False
        yield from strike(play, hit)
