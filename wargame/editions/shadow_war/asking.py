"""The small decisions and the tests that many rules share."""

from collections.abc import Callable

from wargame.editions.shadow_war.basics import Game, View, closest, fighters, watchful
from wargame.editions.shadow_war.effects import Again
from wargame.editions.shadow_war.modifiers import characteristic, find
from wargame.editions.shadow_war.subplots import confusion
from wargame.editions.shadow_war.words import ARC, FULL_NAMES, Stat
from wargame.engine.aiming import Face, facing
from wargame.engine.decisions import ChooseModels, Decision, Interruption, Option, ids, sift
from wargame.engine.events import Turned
from wargame.engine.hooks import Flow
from wargame.engine.rolls import Roll, Throw, total
from wargame.engine.state import Model
from wargame.table.geometry import bearing


def wants(model: Model, title: str, prompt: str, advised: bool = True, matters: bool = False) -> Flow[bool]:
    """Whether the fighter's player uses an ability."""
    answer = yield Decision(
        player=model.side,
        kind="ability",
        title=title,
        prompt=prompt,
        actor=model.id,
        options=(Option("use", f"Use {title}"), Option("pass", "Do not", passes=True)),
        suggest="use" if advised else "pass",
        interruption=Interruption.TACTIC,
        matters=matters,
    )
    return bool(answer == "use")


def pick(
    play: Game, actor: Model, title: str, prompt: str, among: list[Model], optional: bool = False, matters: bool = True
) -> Flow[Model | None]:
    """One of these, of which the first is advised."""
    if not among:
        return None
    answer = yield ChooseModels(
        player=actor.side,
        kind="pick",
        title=title,
        prompt=prompt,
        actor=actor.id,
        models=ids(among),
        options=(Option("pass", "Nobody", passes=True),) * optional,
        suggest=[among[0].id],
        interruption=Interruption.TACTIC,
        matters=matters,
    )
    return None if answer == "pass" else play.state.models[answer[0]]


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


def next_to_act(
    scene: View, side: int, why_not: Callable[[Model], str | None], kind: str, title: str, prompt: str, end: Option
) -> ChooseModels:
    able, refusals = sift(fighters(scene, side), why_not)
    return ChooseModels(
        player=side,
        kind=kind,
        title=title,
        prompt=prompt,
        models=able,
        refusals=refusals,
        activates=True,
        options=(end,),
        suggest=end.id,
    )


def toward_the_enemy(scene: View, model: Model) -> float:
    foe, terrain = closest(model, watchful(scene, 1 - model.side)), scene.rules.terrain
    return bearing(model.body.point, foe.body.point if foe else (terrain.width / 2, terrain.depth / 2))


def turn(play: Game, model: Model, angle: float) -> None:
    model.facing = round(angle, 3)
    play.log.append(Turned(model.id, model.facing))


def face(
    play: Game,
    model: Model,
    matters: bool = False,
    player: int | None = None,
    advised: float | None = None,
    reach: float = 18,
) -> Flow[None]:
    """Most facings hardly matter, so they are left to the game unless the player always wants to be asked."""
    matters = matters or bool(find(play, Stat.NO_SECOND_WEAPON, model) and _has_shield_arc(play, model))
    angle = yield Face(
        player=model.side if player is None else player,
        kind="face",
        title=f"Turn {play.name(model)}",
        prompt="Click the way that it should face.",
        actor=model.id,
        arc=ARC,
        length=reach if matters else 4,
        suggest=lambda: facing(toward_the_enemy(play, model) if advised is None else advised),
        interruption=None if matters else Interruption.DETAIL,
        matters=matters,
    )
    turn(play, model, angle)


def _has_shield_arc(scene: View, model: Model) -> bool:
    return Stat.CONCEALMENT in scene.rules.card(model.card).powers.auras


def _test(play: Game, model: Model, asked: Roll, passes: Callable[[Throw], bool], again: str | None) -> Flow[int]:
    asked.passes, asked.again = passes, [(again, lambda throw: not passes(throw))] if again else []
    return (yield from total(play, asked))


def passes(
    play: Game, model: Model, stat: Stat, label: str, value: int | None = None, again: str | None = None, why: str = ""
) -> Flow[bool]:
    """A characteristic test: a 6 always fails."""
    most = min(5, characteristic(play, model, stat) if value is None else value)
    reasons = (f"{FULL_NAMES[stat]} test", *[why] * bool(why))
    asked = Roll(kind="test", label=f"{label}: {most} or less", side=model.side, model=model.id, reasons=reasons)
    return (yield from _test(play, model, asked, lambda throw: throw[0] <= most, again)) <= most


def leadership_roll(play: Game, model: Model, label: str, value: int, why: str = "") -> Flow[int]:
    """Returns the dice. `value` is the most that passes, once `confusion` has been taken from it."""
    reasons = (why or "Leadership test", *[f"Fear and Confusion +{confusion(play)}"] * bool(confusion(play)))
    asked = Roll(
        kind="test", label=f"{label}: {value} or less", side=model.side, model=model.id, dice=2, reasons=reasons
    )
    again = find(play, Stat.LEADERSHIP_TEST, model).again(Again.FAILED)
    return (yield from _test(play, model, asked, lambda throw: sum(throw) <= value, again))


def keeps_head(play: Game, model: Model, label: str, value: int | None = None, why: str = "") -> Flow[bool]:
    """A Leadership test."""
    value = (characteristic(play, model, Stat.LD) if value is None else value) - confusion(play)
    return (yield from leadership_roll(play, model, label, value, why)) <= value
