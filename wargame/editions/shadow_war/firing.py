"""Resolving a shooting attack: sustained fire, templates, stray shots and demolition charges."""

from dataclasses import replace
from typing import Literal

import shapely

from wargame.editions.shadow_war.ammo import roll_ammo, spend, why_empty
from wargame.editions.shadow_war.basics import STEPS, Game, Situation, View, card, fighters, is_down, opponents
from wargame.editions.shadow_war.cards import Arms, summary
from wargame.editions.shadow_war.harm import strike
from wargame.editions.shadow_war.hiding import reveal
from wargame.editions.shadow_war.modifiers import announce, find
from wargame.editions.shadow_war.shooter import Mode, Shooter, why_not_shoot
from wargame.editions.shadow_war.shots import Flight, Shot
from wargame.editions.shadow_war.words import At, Shape, Sort, Stat, Switch, Token
from wargame.engine.attacks import Attack, WeaponChoice
from wargame.engine.decisions import Interruption, Option, ids
from wargame.engine.dice import Amount
from wargame.engine.events import Landed, Struck
from wargame.engine.hooks import Flow
from wargame.engine.plan import follow
from wargame.engine.rolls import Roll, amount, at_random, direction, succeeds, total
from wargame.engine.state import Model
from wargame.names import plural
from wargame.table.edges import floor_below
from wargame.table.geometry import gap, polar, within
from wargame.table.templates import Blast, Flame

SPREAD = 4.0
"""How far from its first target a burst may be walked."""
NEAR_MISS = 0.5
FUSES = "fuses"
"""The note of charges that are ticking: for each the fighter, the weapon's place on its card, and the structure."""


def attack_decision(shooter: Shooter, title: str, options: tuple[Option, ...] = ()) -> Attack:
    models = shooter.scene.state.models

    def choice(mode: Mode) -> WeaponChoice:
        short, long = shooter.bands(mode)
        rings = ((short, f'Short {short:g}"'), (long, f'Long {long:g}"')) if short < long else ((long, f'{long:g}"'),)
        origin = shooter.origin(mode.arms).id
        return WeaponChoice(mode.id, mode.label, summary(mode.arms), shooter.why_not_mode(mode), rings, origin)

    return Attack(
        player=shooter.side,
        kind="overwatch" if shooter.overwatch else "shoot",
        title=title,
        prompt="Click a target, and again to shoot.",
        actor=shooter.model.id,
        verb="shoots",
        weapons=tuple(map(choice, shooter.modes.values())),
        enemies=ids(shooter.enemies),
        refusal=shooter.refusal,
        predict=lambda weapon, target: Shot(shooter, shooter.modes[weapon], models[target]).forecast(),
        template=lambda weapon, target: Shot(shooter, shooter.modes[weapon], models[target]).preview(),
        ranged=True,
        options=options,
    )


SIGHT = "sight"
HOLD = Option("hold", "Hold fire", "It does not shoot.", passes=True)


def sight_options(scene: View, model: Model) -> list[Option]:
    if not any(Stat.GLINT in arms.powers.on_foe for arms in card(scene, model).guns):
        return []
    if Token.NO_SIGHT in model.tokens:
        return [Option(SIGHT, "Switch the red dot on", "+1 to hit, but the target may see it and duck.")]
    return [Option(SIGHT, "Switch the red dot off", "No +1 to hit, and no warning to the target.")]


def switch_sight(model: Model) -> None:
    if not model.tokens.pop(Token.NO_SIGHT, 0):
        model.tokens[Token.NO_SIGHT] = 1


def fire(play: Game, shooter: Shooter, answer: tuple[str, list[int]]) -> Flow[bool]:
    """A whole shooting attack, with the second one that a weapon or a skill adds. Returns whether it was made."""
    model, mode, target = shooter.model, shooter.modes[answer[0]], play.state.models[answer[1][0]]
    s = shooter.situation(mode, target)
    how = " on overwatch" * shooter.overwatch
    play.heading(shooter.side, f"{play.name(model)} shoots {play.name(target)}{how}: {mode.label}")
    if (yield from announce(play, At.FIRING, s)):
        return False
    model.tokens.pop(Token.OVERWATCH, None)
    model.tokens[Token.SHOT] = 1
    others = [each for each in shooter.modes.values() if each.twin and mode.twin and each.arms.slot != mode.arms.slot]
    again = [each for each in shooter.modes.values() if each.arms is mode.arms] * find(play, Stat.SHOTS, s).added
    yield from _burst(play, replace(shooter), mode, target)
    if (others or again) and model.on_table and not why_not_shoot(play, model, reacting=True):
        second = replace(
            shooter, only=others or again, among=shooter.among and [m for m in shooter.among if m.on_table]
        )
        if second.has_a_target() and (answer := (yield attack_decision(second, "Second shot", (HOLD,)))) != HOLD.id:
            mode, target = second.modes[answer[0]], play.state.models[answer[1][0]]
            play.heading(shooter.side, f"{play.name(model)} shoots again, at {play.name(target)}")
            yield from _burst(play, second, mode, target)
    if Token.HIDDEN in model.tokens and not (
        mode.arms.has(Stat.SILENT) and (yield from succeeds(play, "Stays hidden", 4, model.side))
    ):
        reveal(play, model, "gives itself away")
    return True


def _burst(play: Game, shooter: Shooter, mode: Mode, first: Model) -> Flow[None]:
    model, arms = shooter.model, mode.arms
    if arms.has(Stat.FUSE):
        place = next(n for n, each in enumerate(card(play, model).guns) if each.id == arms.id)
        play.state.notes[FUSES] = (*play.state.notes.get(FUSES, ()), model.id, place, first.id)
        spend(model, arms)
        play.note("The charge will go off in the next Shooting phase")
        return
    shots = (yield from amount(play, "Shots", Amount(mode.dice, 3), shooter.side)) if mode.dice else 1
    s, origin, target = shooter.situation(mode, first), first.body, first
    yield from _one_shot(play, shooter, mode, first)
    for left in range(shots - 1, 0, -1):
        if why_empty(model, arms) or not model.on_table or is_down(model):
            break
        near = [m for m in replace(shooter, among=None).enemies if m is first or within(gap(m.body, origin), SPREAD)]
        onward = replace(shooter, among=near, first=first, only=[mode._replace(dice=0, twin=False)])
        if onward.has_a_target():
            decision = attack_decision(onward, f"Sustained fire: {plural(left, 'shot')} left")
            (single,) = onward.modes
            stands = first in near and not is_down(first) and not onward.refusal(single, [first.id])
            decision.interruption, decision.matters = Interruption.DETAIL, not stands
            if stands:
                decision.suggest = {"weapon": single, "targets": [first.id]}
            last, target = target, play.state.models[(yield decision)[1][0]]
            if target is not last:
                play.note(f"The burst moves on to {play.name(target)}")
            yield from _one_shot(play, replace(onward), mode, target, repeats=target is last)
        elif (yield from total(play, Roll(kind="other", label="Wasted shot", side=shooter.side))) == 6:
            yield from roll_ammo(play, s)
    if arms.profile.once:
        spend(model, arms)
    yield from announce(play, At.FIRED, s)


def _style(arms: Arms) -> Literal["shot", "flame", "thrown", "psychic"]:
    if arms.profile.template is Shape.FLAMER:
        return "flame"
    return "thrown" if arms.sort is Sort.GRENADE else "psychic" if arms.sort is Sort.POWER else "shot"


def _one_shot(play: Game, shooter: Shooter, mode: Mode, target: Model, repeats: bool = False) -> Flow[None]:
    """If it `repeats` the shot before it, the log need not give its modifiers again."""
    guards = [Situation(each, target, foe_arms=(mode.arms,)) for each in fighters(play, target.side)]
    if (moment := (yield from announce(play, At.TARGETED, *guards))) and moment.instead:
        target, repeats = moment.instead, False
    shot = Shot(shooter, mode, target)
    if repeats:
        shot.aim = shot.aim._replace(reasons=())
    play.log.append(Struck(shooter.origin(mode.arms).id, target.id, _style(mode.arms)))
    flight = yield from follow(play, shot.flight, Flight())
    if flight.drift == 0 and mode.rolls_to_hit and (others := opponents(play, target)):
        target = [target, *others][at_random(play, 1 + len(others))]
        play.note(f"In the press of the fight it strikes {play.name(target)}")
    if mode.arms.profile.template:
        yield from _template(play, shot, flight, target)
    elif flight.drift is not None:
        if not (yield from _caught(play, shot, [target])):
            yield from strike(play, shot.hit_on(target))
    elif flight.face == 1 and play.rules.switched_on(Switch.STRAY_SHOTS):
        yield from _stray(play, shot)
    if flight.dud or shot.tests_ammo(flight):
        yield from roll_ammo(play, shot.aim.s, fails=flight.dud)


def _caught(play: Game, shot: Shot, victims: list[Model]) -> Flow[bool]:
    for victim in victims:
        if (needs := shot.catches(victim)) and (yield from succeeds(play, "Catch it", needs, victim.side)):
            play.note(f"{play.name(victim)} throws the grenade clear", "good", victim, "Caught")
            return True
    return False


def _template(play: Game, shot: Shot, flight: Flight, target: Model) -> Flow[None]:
    if flight.drift is None:
        play.note("Misfire: it does nothing" if shot.scatters else "It misses")
        return
    centre = target.body.point
    if flight.drift:
        x, y = polar(centre, direction(play), flight.drift)
        centre = (x, y, floor_below(play.rules.terrain, x, y, centre[2]))
        play.note(f'It scatters {flight.drift:.2g}"')
    template = shot.template(centre)
    assert template
    yield from _cover_with(play, shot, template)


def _cover_with(play: Game, shot: Shot, template: Blast | Flame) -> Flow[None]:
    under, models = shot.under(template), play.state.models
    play.log.append(Landed(tuple((round(x, 2), round(y, 2)) for x, y in template.outline.exterior.coords[:-1:2])))
    if (yield from _caught(play, shot, [models[each] for each in (*under.wholly, *under.partly)])):
        return
    hit = [models[each] for each in under.wholly]
    for each in under.partly:
        if (yield from succeeds(play, f"Clips {play.name(models[each])}", 4, shot.shooter.side)):
            hit.append(models[each])
    for victim in hit:
        if victim.on_table:
            play.note(f"{play.name(victim)} is hit")
            yield from strike(play, shot.hit_on(victim))


def _stray(play: Game, shot: Shot) -> Flow[None]:
    start, end = shot.shooter.origin(shot.arms), shot.target.body
    line = shapely.LineString([(start.x, start.y), (end.x, end.y)])
    near = []
    for friend in fighters(play, shot.shooter.side):
        body, centre = friend.body, shapely.Point(friend.body.x, friend.body.y)
        height = start.z + (end.z - start.z) * line.project(centre, normalized=True) if line.length else start.z
        beside = within(line.distance(centre) - body.radius, NEAR_MISS) and abs(body.z - height) < body.height
        if beside and friend is not shot.shooter.model and gap(body, end) < shot.distance:
            near.append(friend)
    asked = Roll(kind="other", label="Stray on a 1", side=shot.shooter.side, passes=lambda throw: throw[0] > 1)
    if near and (yield from total(play, asked)) == 1:
        victim = near[at_random(play, len(near))] if near[1:] else near[0]
        play.note(f"The stray shot hits {play.name(victim)}", "bad")
        yield from strike(play, shot.hit_on(victim))


@STEPS.add
def charges_go_off(play: Game, side: int) -> Flow[None]:
    notes, models = play.state.notes.pop(FUSES, ()), play.state.models
    for owner, place, structure in zip(notes[::3], notes[1::3], notes[2::3], strict=True):
        if models[owner].side != side:
            play.state.notes[FUSES] = (*play.state.notes.get(FUSES, ()), owner, place, structure)
            continue
        mode = Mode(card(play, models[owner]).guns[place], placed=True)
        shot = Shot(Shooter(play, models[owner]), mode, models[structure])
        play.heading(side, f"{mode.arms.label} goes off")
        if template := shot.template():
            yield from _cover_with(play, shot, template)
        elif models[structure].on_table:
            yield from strike(play, shot.hit_on(models[structure]))
        yield from announce(play, At.FIRED, shot.aim.s)
