"""The Shooting phase: who fires next, at whom and with what, and the Morale checks that follow."""

import math
from dataclasses import dataclass

from wargame.editions.third.asking import choose, pick_models, pick_unit
from wargame.editions.third.basics import (
    STEPS,
    Game,
    View,
    active,
    card,
    has,
    mark,
    present,
    turn,
    units,
)
from wargame.editions.third.blasts import as_aimed
from wargame.editions.third.cards import Unit
from wargame.editions.third.firing import fire
from wargame.editions.third.fleet import RUN, can_run, run
from wargame.editions.third.forecasts import Outlook, is_risky
from wargame.editions.third.lanes import Front
from wargame.editions.third.modifiers import find
from wargame.editions.third.morale import morale_check
from wargame.editions.third.retreat import fall_back
from wargame.editions.third.sections import is_indoors
from wargame.editions.third.volleys import Battery, Mode, Shot, firing_places
from wargame.editions.third.words import SHORT_RANGE, Stat, Switch, Token, Type
from wargame.engine.attacks import Attack, Exchange, Forecast, Template, WeaponChoice
from wargame.engine.decisions import Option, ids
from wargame.engine.hooks import Flow
from wargame.engine.rolls import succeeds
from wargame.engine.state import Model

STRENGTHS = "strengths"
HOLD = Option("hold", "Hold fire", "The unit does not shoot this turn.", passes=True)
SMOKE = Option("smoke", "Fire smoke", "Once a battle. Penetrating shots only glance in the enemy's next turn.")
ONE_BY_ONE = Option("each", "Model by model", "Asks again for each of them.")
_MOST_LOADOUTS = 12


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


def _smokers(battery: Battery) -> list[Model]:
    fresh = (m for m in battery.models if Token.SMOKE_SPENT not in m.tokens and Token.ACTED not in m.tokens)
    return [model for model in fresh if card(battery.scene, model).armour and find(battery.scene, Stat.SMOKE, model)]


def _is_strict(scene: View) -> bool:
    return scene.rules.switched_on(Switch.STRICT_RANGES)


def _why_not_act(battery: Battery) -> str | None:
    return None if can_run(battery.scene, battery.unit) else _why_not_shoot(battery)


def _why_not_shoot(battery: Battery) -> str | None:
    if _smokers(battery):
        return None
    if reason := battery.why_not_fire():
        return reason
    return None if _is_strict(battery.scene) or battery.has_target() else "It has no target."


def _modes(battery: Battery) -> tuple[WeaponChoice, ...]:
    scene, models, reason = battery.scene, battery.shooters, battery.why_not_fire()
    strict, guns = _is_strict(scene), battery.reaches
    named = {reach: arms.name for arms, reach in guns.items() if reach < 100}
    if any(arms.type is Type.RAPID_FIRE and reach > SHORT_RANGE for arms, reach in guns.items()):
        named.setdefault(SHORT_RANGE, "two shots")
    rings = tuple(sorted(named.items()))
    names = ", ".join(dict.fromkeys(arms.name for arms in guns))
    modes = [WeaponChoice(Mode.BEST, "Open fire", f"Each model fires what suits the target. {names}", reason, rings)]
    if battery.slow and (strict or battery.could_assault()):
        text = 'No heavy weapon fires, and rapid fire has one shot to 12". The unit may still assault.'
        modes.append(WeaponChoice(Mode.LIGHT, "Fire and stay ready", text, reason, ((SHORT_RANGE, "short range"),)))
    several = any(len(battery.guns[model.id]) > 1 for model in models)
    mixed = len({arms.name for arms in guns}) > 1
    if several or mixed or any(map(is_risky, guns)) or firing_places(scene, battery.unit) < len(models):
        modes.append(WeaponChoice(Mode.CHOOSE, "Choose weapons", "Pick what each model fires.", reason, rings))
    return tuple([mode._replace(rings=()) if strict else mode for mode in modes])


def _template(scene: View, shots: list[Shot]) -> Template | None:
    shot = next((each for each in shots if each.arms.profile.template and not each.arms.profile.guess), None)
    if shot is None or is_indoors(shot.seen[0].model):
        return None
    laid = as_aimed(scene, shot)
    return laid and Template(laid.shape.outline, ids(laid.wholly), ids(laid.partly))


def _label(loadout: tuple[Shot, ...]) -> str:
    return " and ".join(shot.arms.label for shot in sorted(loadout, key=lambda shot: shot.arms.number))


def _choose_for(play: Game, outlook: Outlook, models: list[Model]) -> Flow[list[Shot]]:
    """For models that are armed alike."""
    labels = [_label(each) for each in outlook.loadouts(models[0])]
    places = [n for n, label in enumerate(labels) if label not in labels[:n]][:_MOST_LOADOUTS]
    options = [Option(str(n), labels[n], outlook.describe(outlook.loadouts(models[0])[n])) for n in places]
    options += [*[ONE_BY_ONE] * (len(models) > 1), HOLD._replace(text="The rest of the unit may still fire.")]
    who = f"{len(models)} × {card(play, models[0]).name}" if len(models) > 1 else play.name(models[0])
    prompt = f"What is fired at {outlook.volley.target.name}?"
    answer = yield from choose(models[0].side, "weapons", who, prompt, options, actor=models[0])
    if answer == HOLD.id:
        return []
    chosen: list[Shot] = []
    for model in models:
        if answer == ONE_BY_ONE.id:
            chosen += yield from _choose_for(play, outlook, [model])
        else:
            chosen += outlook.loadouts(model)[int(answer)]
    return chosen


def _choose_weapons(play: Game, outlook: Outlook) -> Flow[list[Shot]]:
    unit, able = outlook.volley.unit, [each[0].s.model for each in outlook.ranked()]
    room = firing_places(play, unit)
    prompt = f"There is room for {room} to fire."
    alike: dict[tuple[str, ...], list[Model]] = {}
    for model in (yield from pick_models(play, unit.side, "firers", "Who fires", prompt, able, room)):
        alike.setdefault((card(play, model).name, *map(_label, outlook.loadouts(model))), []).append(model)
    chosen: list[Shot] = []
    for models in alike.values():
        chosen += yield from _choose_for(play, outlook, models)
    return chosen


class _Sights:
    """Answers what a player may ask about each target before the shot. A target is given by its first model."""

    def __init__(self, battery: Battery) -> None:
        self.battery, self.strict = battery, _is_strict(battery.scene)
        self.targets = {quarry.models[0].id: unit for unit, quarry in battery.front.targets.items()}
        self._outlooks: dict[tuple[bool, int], Outlook] = {}

    def outlook(self, mode: str, head: int) -> Outlook:
        key = (mode == Mode.LIGHT, head)
        if key not in self._outlooks:
            self._outlooks[key] = Outlook(self.battery.volley(self.targets[head]), mode == Mode.LIGHT)
        return self._outlooks[key]

    def refusal(self, mode: str, chosen: list[int]) -> str | None:
        if len(set(chosen)) > 1:
            return "A unit fires at one target."
        target = self.targets[chosen[0]]
        return self.battery.why_not_try(target) if self.strict else self.battery.why_not(target, mode == Mode.LIGHT)

    def _shown(self, mode: str, head: int) -> list[Shot]:
        return [] if self.strict else self.outlook(mode, head).shots

    def exchange(self, mode: str, head: int) -> Exchange:
        firing = self._shown(mode, head)
        exposed = {each.model.id for shot in firing for each in shot.seen}
        return Exchange(tuple({shot.s.model.id for shot in firing}), tuple(sorted(exposed)))

    def template(self, mode: str, head: int) -> Template | None:
        return _template(self.battery.scene, self._shown(mode, head))

    def predict(self, mode: str, head: int) -> Forecast:
        forecast = self.outlook(mode, head).forecast
        return Forecast((), (), (), forecast.worth, "Range unknown") if self.strict else forecast

    def decision(self) -> Attack:
        battery, quarries = self.battery, self.battery.front.targets.values()
        sees = f'It can see {battery.sight:g}". ' if battery.sight < math.inf else ""
        return Attack(
            player=battery.unit.side,
            kind="shoot",
            title=f"Shoot with {battery.unit.name}",
            prompt=f"{sees}Pick an enemy unit.",
            actor=battery.models[0].id,
            verb="shoots",
            weapons=_modes(battery),
            enemies=tuple(self.targets),
            heads={model.id: quarry.models[0].id for quarry in quarries for model in quarry.models},
            refusal=self.refusal,
            predict=self.predict,
            exchange=self.exchange,
            template=self.template,
            ranged=True,
            options=(HOLD, *[SMOKE] * bool(_smokers(battery)), *[RUN] * can_run(battery.scene, battery.unit)),
            blind=self.strict or any(arms.profile.guess for arms in self.battery.reaches),
        )


def _open_fire(play: Game, outlook: Outlook, mode: str) -> Flow[None]:
    battery, target = outlook.volley.battery, outlook.volley.target
    shots = (yield from _choose_weapons(play, outlook)) if mode == Mode.CHOOSE else outlook.shots
    wasted = not outlook.shots
    if not shots and not wasted:
        return
    play.heading(battery.unit.side, f"{battery.unit:shoots} at {target.name}")
    if wasted:
        play.note("The target is out of range.", "warning")
    mark(battery.shooters if wasted else [shot.s.model for shot in shots], Token.FIRED)
    if any(shot.braces for shot in shots) or (wasted and battery.slow and mode != Mode.LIGHT):
        mark(battery.models, Token.BRACED)
    yield from fire(play, shots, battery.sight)
    yield from play.announce(Fired(shots, target))


def shoot(play: Game, unit: Unit, front: Front) -> Flow[None]:
    aiming = Aiming(unit)
    if not Battery(front, unit).why_not_fire():
        yield from play.announce(aiming)
    battery = Battery(front, unit, aiming.sight)
    sights = _Sights(battery)
    only_runs = can_run(play, unit) and _why_not_shoot(battery)
    answer: tuple[str, list[int]] | str = RUN.id if only_runs else (yield sights.decision())
    if answer == RUN.id:
        yield from run(play, unit)
    elif answer == SMOKE.id:
        play.heading(unit.side, f"{unit:fires} smoke")
        smokers = _smokers(battery)
        mark(smokers, Token.SMOKE, turn(play) + 1)
        mark(smokers, Token.SMOKE_SPENT)
    elif not isinstance(answer, str):
        mode, heads = answer
        yield from _open_fire(play, sights.outlook(mode, heads[0]), mode)
    mark(battery.models, Token.ACTED)


@STEPS.add
def next_shot(play: Game) -> Flow[None]:
    side = active(play)
    front = Front(play, side)
    refusals = {unit: _why_not_act(Battery(front, unit)) for unit in units(play, side)}
    unit = yield from pick_unit(play, side, "shooter", "Shooting", "Pick a unit to shoot with.", refusals)
    if isinstance(unit, Unit):
        play.then(next_shot())
        yield from shoot(play, unit, front)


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
        mauled = models and 4 * (before - len(models)) >= before
        checks = mauled and not has(models, Token.PINNED) and not has(models, Token.FLEEING)
        if checks and not (yield from morale_check(play, unit, "casualties")):
            yield from fall_back(play, unit)
