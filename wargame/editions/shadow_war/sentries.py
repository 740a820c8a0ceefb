"""Sentries and the alarm."""

import math

from wargame.editions.shadow_war.asking import face, toward_the_enemy
from wargame.editions.shadow_war.basics import (
    STEPS,
    Game,
    Moment,
    View,
    attacker,
    card,
    faces,
    fighters,
    is_down,
    is_engaged,
    is_upright,
    opponents,
)
from wargame.editions.shadow_war.cards import Arms
from wargame.editions.shadow_war.damage import Hit
from wargame.editions.shadow_war.effects import Again
from wargame.editions.shadow_war.hiding import spotting_distance
from wargame.editions.shadow_war.modifiers import characteristic, find, is_under, lift
from wargame.editions.shadow_war.moving import go, reach_of
from wargame.editions.shadow_war.shooter import cover_seen
from wargame.editions.shadow_war.words import At, Role, Sort, Stat, Token
from wargame.engine.decisions import Option
from wargame.engine.dice import Amount
from wargame.engine.hooks import Flow
from wargame.engine.moves import Move, Walking
from wargame.engine.rolls import Roll, amount, succeeds, total
from wargame.engine.state import Model
from wargame.table.geometry import gap, within

ALARM = "alarm"
"""0 while all is quiet, 1 in the turn in which it is raised, and 2 from then on. Missions without sentries lack it."""


def is_quiet(scene: View) -> bool:
    return scene.state.notes.get(ALARM) == (0,)


def sentries(scene: View) -> list[Model]:
    on_duty = scene.state.notes.get(ALARM, (2,)) != (2,)
    return (
        [model for model in fighters(scene, 1 - attacker(scene)) if is_under(scene, model, "sentry")] if on_duty else []
    )


def furthest_seen(scene: View, sentry: Model) -> int:
    """On a spotting roll of 6."""
    return 6 * characteristic(scene, sentry, Stat.I)


def raise_alarm(play: Game, why: str) -> None:
    if is_quiet(play):
        play.state.notes[ALARM] = (1,)
        play.note(f"The alarm is raised: {why}", "bad")


def _alert(play: Game, sentry: Model, raider: Model) -> None:
    if Token.ALERTED not in sentry.tokens:
        sentry.tokens[Token.ALERTED] = 1
        play.note(f"{play.name(sentry)} has noticed {play.name(raider)}", "warning", sentry, "!")


@STEPS.add
def wander(play: Game, model_id: int) -> Flow[None]:
    model = play.state.models[model_id]
    if not is_upright(model) or is_engaged(model) or Token.BROKEN in model.tokens or is_under(play, model, "webbed-up"):
        return
    play.heading(model.side, f"{play.name(model)} walks its beat")
    inches = (yield from amount(play, "3 off a", Amount(1), model.side)) - 3
    player = model.side if inches >= 0 else 1 - model.side
    if inches:
        decision = Move(
            player=player,
            kind="sentry",
            title=f"Move the sentry {play.name(model)}",
            prompt=f'It wanders up to {abs(inches)}"'
            + ("." if inches > 0 else ", and this time the raiders say where."),
            actor=model.id,
            reach=reach_of(play, model, abs(inches)),
            options=(Option("stay", "Leave it there", passes=True),),
            suggest="stay",
        )
        if (answer := (yield decision)) != "stay":
            yield from go(play, model, answer, decision.reach)
    if is_upright(model):
        toward = toward_the_enemy(play, model)
        advised = toward if player == model.side else toward - math.pi
        yield from face(play, model, True, player, advised, furthest_seen(play, model))


def _scan(play: Game, sentry: Model, raiders: list[Model]) -> Flow[None]:
    keenness = characteristic(play, sentry, Stat.I)
    ahead = [m for m in raiders if Token.HIDDEN not in m.tokens and faces(sentry, m.body)]
    ahead = [m for m in ahead if within(gap(sentry.body, m.body), furthest_seen(play, sentry))]
    ahead = [m for m in ahead if play.sight(sentry.body, m.body).visible]
    if not ahead:
        return
    play.heading(sentry.side, f"{play.name(sentry)} peers into the gloom")
    nearest = min(gap(sentry.body, each.body) for each in ahead)
    asked = Roll(
        kind="spotting",
        label=f'Spots {keenness}" a pip',
        side=sentry.side,
        model=sentry.id,
        passes=lambda throw: within(nearest, throw[0] * keenness),
        may_again=find(play, Stat.SENTRY_ROLL, sentry).again(Again.ANY),
    )
    distance = keenness * (yield from total(play, asked))
    for raider in ahead:
        seen = play.sight(sentry.body, raider.body)
        needs = (1, 4, 6)[cover_seen(seen.fraction, seen.obscured)]
        if within(gap(sentry.body, raider.body), distance) and (
            needs == 1 or (yield from succeeds(play, f"Sees {play.name(raider)}", needs, sentry.side))
        ):
            _alert(play, sentry, raider)
            return


@STEPS.add
def keep_watch(play: Game) -> Flow[None]:
    raiders = fighters(play, attacker(play))
    for sentry in sentries(play) if is_quiet(play) else ():
        if not is_down(sentry):
            for raider in raiders:
                if within(gap(sentry.body, raider.body), _hearing(play, sentry, raider)):
                    _alert(play, sentry, raider)
            if Token.ALERTED not in sentry.tokens:
                yield from _scan(play, sentry, raiders)


def _hearing(scene: View, sentry: Model, raider: Model) -> float:
    return (
        spotting_distance(scene, sentry, raider)
        if Token.HIDDEN in raider.tokens
        else characteristic(scene, sentry, Stat.I)
    )


def footsteps(play: Game, walking: Walking) -> None:
    raider, route = walking.model, walking.route
    if is_quiet(play) and raider.side == attacker(play):
        places = [raider.body.at(route.cut(k / 4).end) for k in range(int(route.cost * 4) + 2)]
        for sentry in sentries(play):
            hearing = _hearing(play, sentry, raider)
            if not is_down(sentry) and any(within(gap(sentry.body, there), hearing) for there in places):
                _alert(play, sentry, raider)


def _noise(play: Game, moment: Moment, arms: Arms) -> Flow[None]:
    strength = Hit(play, moment.s.foe or moment.model, arms, moment.s).strength
    asked = Roll(
        kind="other",
        label=f"Noise: {10 - strength} or less",
        side=moment.model.side,
        dice=2,
        reasons=(f"2D6 and Strength {strength} over 10 raise the alarm",),
        passes=lambda throw: sum(throw) + strength <= 10,
    )
    if (yield from total(play, asked)) + strength > 10:
        raise_alarm(play, f"{arms.label} was heard")


def listen(play: Game, moment: Moment) -> Flow[None]:
    model, foe = moment.model, moment.s.foe
    if not is_quiet(play):
        return
    if moment.at is At.OUT and card(play, model).role is Role.STRUCTURE:
        raise_alarm(play, "the entrance is destroyed")
    if model.side != attacker(play) or foe is None:
        return
    if moment.at in (At.HIT, At.FOUGHT) and foe in sentries(play) and not is_down(foe):
        _alert(play, foe, model)
        if moment.glinted:
            raise_alarm(play, "a sentry saw the red dot")
    loud = [arms for arms in moment.s.arms if not arms.has(Stat.SILENT)]
    if moment.at is At.FOUGHT:
        loud = [arms for arms in loud if arms.sort is Sort.PISTOL or arms.has(Stat.NOISY)]
    if loud and moment.at in (At.FIRED, At.FOUGHT):
        yield from _noise(play, moment, max(loud, key=lambda arms: Hit(play, foe, arms, moment.s).strength))
    if moment.at is At.FOUGHT and is_quiet(play) and foe.tokens.get(Token.BOUTS) == 1:
        raiders = len(opponents(play, foe))
        if not (yield from succeeds(play, "Scuffle unheard", raiders + 1, model.side)):
            raise_alarm(play, "the scuffle was heard")


@STEPS.add
def sound_the_alarm(play: Game) -> Flow[None]:
    for sentry in sentries(play):
        if is_quiet(play) and (is_down(sentry) or Token.ALERTED in sentry.tokens):
            play.heading(sentry.side, f"{play.name(sentry)} tries to call out")
            if not is_down(sentry) or (yield from succeeds(play, "Is heard", 4, sentry.side)):
                raise_alarm(play, f"{play.name(sentry)} calls out")
    if play.state.notes.get(ALARM) == (1,):
        play.state.notes[ALARM] = (2,)
        lift(play, "sentry")
