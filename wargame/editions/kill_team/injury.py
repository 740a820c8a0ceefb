"""Losing wounds, flesh wounds and being taken out of action."""

from dataclasses import dataclass

from wargame.editions.kill_team.basics import Game, Situation, Table, card, flesh_wounds
from wargame.editions.kill_team.harm import FLESH_WOUND, OUT, REANIMATED, SEVERED, Harm
from wargame.editions.kill_team.modifiers import expire
from wargame.editions.kill_team.moments import announce
from wargame.editions.kill_team.words import At, Phase, Token, Until
from wargame.engine.dice import Amount
from wargame.engine.events import Removed
from wargame.engine.hooks import Flow
from wargame.engine.plan import Walked, walk
from wargame.engine.state import Model, Status
from wargame.names import plural
from wargame.table.geometry import Body, gap, within


@dataclass
class Jolted:
    """A hook: a model has been hit or has lost a wound, and still stands."""

    model: Model


@dataclass
class Felled:
    """A hook: a model is about to be removed, and nothing can save it."""

    model: Model


def in_sight(scene: Table, situation: Situation) -> Situation:
    """Fills in the distance to the target, and what obscures it."""
    assert situation.target
    looker, target = situation.model.body, situation.target.body
    situation.distance = gap(looker, target)
    seen = scene.sight(looker, target)
    if seen.obscured:
        situation.obscured_by = scene.in_the_way(seen)
        for thing in seen.in_the_way:
            if within(gap(thing, target) if isinstance(thing, Body) else thing.distance(target), 1):
                situation.cover = scene.in_the_way(seen._replace(in_the_way=(thing,)))
                break
    return situation


def suffer(play: Game, victim: Model, walked: Walked, by: Model | None) -> Flow[bool]:
    """Applies a walked plan to its victim. Returns whether it lost a wound."""
    lost, marks, situation = victim.wounds - walked.wounds, walked.marks, Situation(victim, by)
    if not victim.on_table or Token.DYING in victim.tokens or lost <= 0:
        return False
    expire(play, Until.ROLL)
    yield from announce(play, At.LOST_WOUNDS, situation)
    if OUT.name in marks or SEVERED.name in marks:
        if SEVERED.name in marks or not (yield from announce(play, At.INJURED_OUT, situation)):
            yield from take_out(play, victim, by)
    elif FLESH_WOUND.name in marks:
        flesh_wound(play, victim)
    elif REANIMATED.name in marks:
        victim.wounds = 1
        victim.tokens.pop(Token.FLESH_WOUNDS, None)
        play.note(f"{play.name(victim)} reanimates", "good", victim, "Reanimates")
    else:
        victim.wounds = walked.wounds
        play.note(f"{play.name(victim)} loses {plural(lost, 'wound')}", "warning", victim, f"−{lost} W")
    return True


def flesh_wound(play: Game, victim: Model) -> None:
    victim.wounds = 1
    victim.tokens[Token.FLESH_WOUNDS] = flesh_wounds(victim) + 1
    play.note(f"{play.name(victim)} has a flesh wound", "warning", victim, "Flesh wound")


def take_out(play: Game, victim: Model, by: Model | None) -> Flow[None]:
    """While rules act on its fall the victim is dying: it can strike back, and nothing more can hurt it."""
    if not victim.on_table or Token.DYING in victim.tokens:
        return
    victim.tokens[Token.DYING] = 1
    saved = yield from announce(play, At.TAKEN_OUT, Situation(victim, by))
    del victim.tokens[Token.DYING]
    if saved:
        return
    victim.wounds, victim.side = 0, card(play, victim).side
    yield from play.announce(Felled(victim))
    play.note(f"{play.name(victim)} is out of action", "bad", victim, "Out of action")
    play.remove(victim, Status.OUT)
    if by and by.side != victim.side:
        victim.tokens[Token.FELLED_BY] = by.side
    yield from play.announce(Removed(victim.id))
    yield from announce(play, At.POSITIONS_CHANGE)
    if by and by.side != victim.side:
        if play.state.phase == Phase.FIGHT and Token.FOUGHT in by.tokens:
            by.tokens[Token.SLEW] = 1
        yield from announce(play, At.TAKES_OUT, Situation(by, victim))


def mortal_wounds(
    play: Game,
    victim: Model,
    wounds: Amount,
    cause: Situation | None = None,
    shrugs_on: int | None = None,
    jolts: bool = True,
) -> Flow[None]:
    """With no attacker to make it, the victim's own player makes the Injury roll."""
    if not victim.on_table or Token.DYING in victim.tokens:
        return
    situation = cause or Situation(victim, victim)
    if not wounds.dice:
        play.note(f"{play.name(victim)} suffers {plural(wounds.plus, 'mortal wound')}")
    nodes = Harm(play, situation, victim, situation.model.side, shrugs_on).mortal(wounds)
    hurt = yield from suffer(play, victim, (yield from walk(play, nodes, victim.wounds)), situation.model)
    if not hurt:
        play.note("No effect")
    elif jolts and victim.on_table:
        yield from play.announce(Jolted(victim))
