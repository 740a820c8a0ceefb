"""The Shooting phase: who fires next, at whom and with what, and the Morale checks that follow."""

import math
from dataclasses import dataclass
from functools import cache

from wargame.editions.third.asking import choose, pick_models, pick_unit
from wargame.editions.third.basics import (
    STEPS,
    Game,
    View,
    active,
    card,
    has,
    is_armoured,
    mark,
    members,
    present,
    turn,
    unit_of,
    units,
)
from wargame.editions.third.blasts import aims, centred_on, flame_of
from wargame.editions.third.cards import Unit
from wargame.editions.third.firing import fire
from wargame.editions.third.forecasts import Outlook
from wargame.editions.third.modifiers import find
from wargame.editions.third.morale import morale_check
from wargame.editions.third.retreat import fall_back
from wargame.editions.third.sections import is_indoors
from wargame.editions.third.volleys import (
    Mode,
    Shot,
    Targets,
    firing_places,
    on_the_move,
    reach_of,
    shooters,
    usable,
    why_not_fire,
)
from wargame.editions.third.words import SHORT_RANGE, Area, Stat, Switch, Token, Type
from wargame.engine.attacks import Attack, Exchange, Forecast, Template, WeaponChoice
from wargame.engine.decisions import Option, ids
from wargame.engine.hooks import Flow
from wargame.engine.rolls import succeeds
from wargame.engine.state import Model

STRENGTHS = "strengths"
HOLD = Option("hold", "Hold fire", "The unit does not shoot this turn.", passes=True)
SMOKE = Option("smoke", "Fire smoke", "Once a battle. Penetrating shots only glance in the enemy's next turn.")
_RISKY = (Stat.GETS_HOT, Stat.ONE_SHOT, Stat.PSYCHIC)


@dataclass
class Aiming:
    """A hook, announced before a unit picks its target. It may limit how far the unit sees."""

    unit: Unit
    sight: float = math.inf


@dataclass(frozen=True)
class Fired:
    """A hook."""

    shots: list[Shot]
    target: Unit


def _smokers(scene: View, unit: Unit) -> list[Model]:
    fresh = [model for model in members(scene, unit) if Token.SMOKE_SPENT not in model.tokens]
    return [model for model in fresh if Token.ACTED not in model.tokens and find(scene, Stat.SMOKE, model)]


def _why_not_act(scene: View, unit: Unit) -> str | None:
    if _smokers(scene, unit):
        return None
    strict = scene.rules.switched_on(Switch.STRICT_RANGES)
    return why_not_fire(scene, unit) or (None if strict or Targets(scene, unit).any() else "It has no target.")


def _modes(scene: View, unit: Unit, targets: Targets) -> list[WeaponChoice]:
    models = shooters(scene, unit)
    guns = [arms for model in {card(scene, m): m for m in models}.values() for arms in usable(scene, model)]
    reason, moving = why_not_fire(scene, unit), on_the_move(scene, unit) and not is_armoured(scene, unit)
    reaches = {
        min(reach_of(arms), SHORT_RANGE)
        if moving and arms.type is Type.RAPID_FIRE and not arms.mount
        else reach_of(arms): arms.name
        for arms in guns
        if not (moving and arms.type is Type.HEAVY and not arms.mount)
    }
    rings = tuple([(reach, name) for reach, name in sorted(reaches.items()) if reach < 100])
    names = ", ".join(dict.fromkeys(arms.name for arms in guns))
    modes = [WeaponChoice(Mode.BEST, "Open fire", f"Each model fires what suits the target. {names}", reason, rings)]
    slow = any(arms.type in (Type.HEAVY, Type.RAPID_FIRE) and not arms.mount for arms in guns)
    if slow and not on_the_move(scene, unit) and not is_armoured(scene, unit) and targets.could_assault():
        text = 'No heavy weapon fires, and rapid fire has one shot to 12". The unit may still assault.'
        modes.append(WeaponChoice(Mode.LIGHT, "Fire and stay ready", text, reason, ((SHORT_RANGE, "short range"),)))
    risky = any(stat in arms.shelves.own for arms in guns for stat in _RISKY)
    if risky or any(len(usable(scene, model)) > 1 for model in models) or firing_places(scene, unit) < len(models):
        modes.append(WeaponChoice(Mode.CHOOSE, "Choose weapons", "Pick what each model fires.", reason, rings))
    return modes


def _template(scene: View, shots: list[Shot]) -> Template | None:
    shot = next((each for each in shots if each.arms.profile.template and not each.arms.profile.guess), None)
    if shot is None or is_indoors(shot.seen[0].model):
        return None
    laid = (
        flame_of(scene, shot)
        if shot.arms.profile.template is Area.FLAME
        else centred_on(scene, shot, aims(scene, shot)[0])
    )
    return laid and Template(laid.shape.outline, ids(laid.wholly), ids(laid.partly))


def _choose_weapons(play: Game, outlook: Outlook) -> Flow[list[Shot]]:
    unit, chosen = outlook.volley.unit, []
    able = [each[0].s.model for each in outlook.ranked()]
    room = firing_places(play, unit)
    firers = yield from pick_models(
        play, unit.side, "firers", "Who fires", f"There is room for {room} to fire.", able, room
    )
    alike: dict[tuple[str, ...], list[list[tuple[Shot, ...]]]] = {}
    for model in firers:
        sets = outlook.loadouts(model)
        labels = tuple([" and ".join(shot.arms.label for shot in each) for each in sets])
        alike.setdefault((*labels, play.name(model)), []).append(sets)
    for (*names, name), models in alike.items():
        options = [Option(str(n), label) for n, label in enumerate(names) if label not in names[:n]][:12]
        who = f"{len(models)} × {name}" if len(models) > 1 else name
        answer = yield from choose(unit.side, "weapons", who, "What is fired?", [*options, HOLD])
        chosen += [shot for sets in models if answer != HOLD.id for shot in sets[int(answer)]]
    return chosen


def _ask(play: Game, unit: Unit, targets: Targets) -> Attack:
    strict = play.rules.switched_on(Switch.STRICT_RANGES)
    heads = {model.id: present(play, each)[0].id for each in targets.units for model in present(play, each)}

    def target_of(head: int) -> Unit:
        return unit_of(play, play.state.models[head])

    @cache
    def outlook(light: bool, head: int) -> Outlook:
        return Outlook(targets.volley(target_of(head)), light)

    @cache
    def shots(mode: str, head: int) -> list[Shot]:
        return outlook(mode == Mode.LIGHT, head).shots()

    def refusal(mode: str, chosen: list[int]) -> str | None:
        target = target_of(chosen[0])
        if len(chosen) > 1:
            return "A unit fires at one target."
        if strict and (reason := targets.why_not_choose(target)):
            return reason
        if strict and targets.volley(target).in_sight():
            return None
        return targets.why_not(target, mode == Mode.LIGHT)

    def exchange(mode: str, head: int) -> Exchange:
        firing = [] if strict else shots(mode, head)
        exposed = {each.model.id for shot in firing for each in shot.seen}
        return Exchange(tuple({shot.s.model.id for shot in firing}), tuple(sorted(exposed)))

    def predict(mode: str, head: int) -> Forecast:
        forecast = outlook(mode == Mode.LIGHT, head).forecast()
        return Forecast((), (), (), forecast.worth, "Range unknown") if strict else forecast

    return Attack(
        player=unit.side,
        kind="shoot",
        title=f"Shoot with {unit.name}",
        prompt="Pick an enemy unit."
        if targets.sight == math.inf
        else f'It can see {targets.sight:g}". Pick an enemy unit.',
        actor=members(play, unit)[0].id,
        verb="shoots",
        weapons=tuple([mode._replace(rings=()) if strict else mode for mode in _modes(play, unit, targets)]),
        enemies=tuple(dict.fromkeys(heads.values())),
        heads=heads,
        refusal=refusal,
        predict=predict,
        exchange=exchange,
        template=lambda mode, head: None if strict else _template(play, shots(mode, head)),
        ranged=True,
        options=(HOLD, SMOKE) if _smokers(play, unit) else (HOLD,),
        blind=strict,
    )


def shoot(play: Game, unit: Unit) -> Flow[None]:
    aiming = Aiming(unit)
    if not why_not_fire(play, unit):
        yield from play.announce(aiming)
    targets = Targets(play, unit, aiming.sight)
    answer: tuple[str, list[int]] | str = yield _ask(play, unit, targets)
    models, smokers = members(play, unit), _smokers(play, unit)
    if answer == SMOKE.id:
        play.heading(unit.side, f"{unit.name} fires smoke")
        mark(smokers, Token.SMOKE, turn(play) + 1)
        mark(smokers, Token.SMOKE_SPENT)
    elif not isinstance(answer, str):
        target = unit_of(play, play.state.models[answer[1][0]])
        outlook = Outlook(targets.volley(target), answer[0] == Mode.LIGHT)
        shots = (yield from _choose_weapons(play, outlook)) if answer[0] == Mode.CHOOSE else outlook.shots()
        play.heading(unit.side, f"{unit.name} shoots at {target.name}")
        if not outlook.ranked():
            play.note("The target is out of range.", "warning")
        mark([shot.s.model for shot in shots], Token.FIRED)
        steady = not on_the_move(play, unit) and answer[0] != Mode.LIGHT
        slow = any(
            arms.type in (Type.HEAVY, Type.RAPID_FIRE) and not arms.mount for m in models for arms in usable(play, m)
        )
        if any(shot.braces for shot in shots) or (steady and slow and not outlook.ranked()):
            mark(models, Token.BRACED)
        yield from fire(play, shots, aiming.sight)
        yield from play.announce(Fired(shots, target))
    mark(models, Token.ACTED)


@STEPS.add
def next_shot(play: Game) -> Flow[None]:
    side = active(play)
    refusals = {unit: _why_not_act(play, unit) for unit in units(play, side)}
    unit = yield from pick_unit(play, side, "shooter", "Shooting", "Pick a unit to shoot with.", refusals)
    if isinstance(unit, Unit):
        play.then(next_shot())
        yield from shoot(play, unit)


def count_heads(play: Game) -> None:
    play.state.notes[STRENGTHS] = tuple([len(present(play, unit)) for unit in play.rules.units])


@STEPS.add
def end_shooting(play: Game) -> Flow[None]:
    for model in play.team(active(play)):
        mendable = Token.IMMOBILE in model.tokens and not model.tokens.keys() & {Token.FIRED, Token.WRECK}
        if mendable and (repair := find(play, Stat.REPAIR, model)):
            play.heading(model.side, f"{play.name(model)} tries a repair")
            if (yield from succeeds(play, repair.name, min(repair.settings, default=6), model.side)):
                del model.tokens[Token.IMMOBILE]
                play.note("It can move again.", "good", model, "Repaired")
    for unit, before in zip(play.rules.units, play.state.notes.pop(STRENGTHS), strict=False):
        models = present(play, unit)
        shaken = models and 4 * (before - len(models)) >= before
        checks = shaken and not has(models, Token.PINNED) and not has(models, Token.FLEEING)
        if checks and not (yield from morale_check(play, unit, "casualties")):
            yield from fall_back(play, unit)
