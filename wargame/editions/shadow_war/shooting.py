"""The Shooting phase."""

from collections.abc import Mapping
from functools import partial

from wargame.editions.shadow_war.asking import next_to_act
from wargame.editions.shadow_war.basics import STEPS, Game, Moment, Situation, View, fighters
from wargame.editions.shadow_war.effects import Rule, Script
from wargame.editions.shadow_war.firing import (
    HOLD,
    SIGHT,
    attack_decision,
    charges_go_off,
    fire,
    sight_options,
    switch_sight,
)
from wargame.editions.shadow_war.loot import hand_over, takers
from wargame.editions.shadow_war.modifiers import announce, scripts
from wargame.editions.shadow_war.shooter import Shooter, why_not_shoot
from wargame.editions.shadow_war.words import TRIED, At, Token
from wargame.engine.decisions import Decision, Option, ids
from wargame.engine.hooks import Flow
from wargame.engine.state import Model

SPENT = "It has already had its turn to shoot."


def deeds(scene: View, at: At, model: Model) -> dict[str, tuple[Rule, Script]]:
    """The scripts that the player may pick just now."""
    s = Situation(model)
    return {
        script.name: (rule, script)
        for rule, script in scripts(scene, at, s)
        if TRIED + script.name not in model.tokens and script.possible(scene, s)
    }


def deed_options(offered: dict[str, tuple[Rule, Script]]) -> list[Option]:
    return [Option(key, rule.name, rule.text) for key, (rule, _) in offered.items()]


def do_deed(play: Game, at: At, model: Model, rule: Rule, script: Script) -> Flow[bool]:
    """Returns whether it took the place of what the fighter would have done."""
    model.tokens[TRIED + script.name] = 1
    moment = Moment(at, Situation(model), rule)
    play.heading(model.side, f"{play.name(model)}: {rule.name}")
    yield from script.run(play, moment) or ()
    return moment.stopped


def why_not_pick(scene: View, model: Model) -> str | None:
    if Token.ACTED in model.tokens:
        return SPENT
    if takers(scene, model):
        return None
    if reason := why_not_shoot(scene, model):
        return reason
    shooter = Shooter(scene, model)
    return None if shooter.has_a_target() or deeds(scene, At.INSTEAD_OF_SHOOTING, model) else shooter.why_no_target()


def _tell_why_nobody_shoots(play: Game, side: int, refusals: Mapping[int, str]) -> None:
    """The phase passes without a question, so the log has to say why."""
    names: dict[str, list[str]] = {}
    for number, reason in refusals.items():
        names.setdefault(reason, []).append(play.name(play.state.models[number]))
    play.heading(side, f"{play.rules.side_names[side]} have no shot")
    for reason, alike in names.items():
        play.note(f"{', '.join(alike)} · {reason}")


@STEPS.add
def shooting_phase(play: Game, side: int) -> None:
    play.then(charges_go_off(side), open_shooting(side), shooting_turn(side))


@STEPS.add
def open_shooting(play: Game, side: int) -> Flow[None]:
    yield from announce(play, At.SHOOTING_START, *fighters(play, side))


@STEPS.add
def shooting_turn(play: Game, side: int) -> Flow[None]:
    end = Option("end", "End phase", "The others hold their fire.", passes=True)
    prompt = "Click a fighter to shoot with it."
    decision = next_to_act(play, side, partial(why_not_pick, play), "shoot", "Shooting", prompt, end)
    if not decision.models and decision.refusals and SPENT not in decision.refusals.values():
        _tell_why_nobody_shoots(play, side, decision.refusals)
    answer = yield decision
    if answer != "end":
        play.then(shoot_with(answer[0]), shooting_turn(side))


@STEPS.add
def shoot_with(play: Game, model_id: int) -> Flow[None]:
    model = play.state.models[model_id]
    while model.on_table:
        shooter, able = Shooter(play, model), not why_not_shoot(play, model)
        armed = able and shooter.has_a_target()
        offered = {at: deeds(play, at, model) for at in (At.INSTEAD_OF_SHOOTING, *[At.BEFORE_SHOOTING] * armed) if able}
        options = [option for each in offered.values() for option in deed_options(each)]
        options += [
            Option(f"give:{n}", f"Hand the loot to {play.name(play.state.models[n])}", "Neither shoots this turn.")
            for n in ids(takers(play, model))
        ]
        if armed:
            answer = yield attack_decision(shooter, "Shoot", (*options, *sight_options(play, model), HOLD))
        else:
            prompt = f"{play.name(model)} has no shot."
            answer = yield Decision(
                player=model.side,
                kind="shoot",
                title="Shooting",
                prompt=prompt,
                actor=model.id,
                options=(*options, HOLD),
                suggest=HOLD.id,
            )
        if answer == SIGHT:
            switch_sight(model)
        elif not isinstance(answer, str):
            if (yield from fire(play, shooter, answer)) and not model.tokens.pop(Token.SHOOTS_AGAIN, 0):
                yield from announce(play, At.HAS_SHOT, *[model] * model.on_table)
                break
        elif answer.startswith("give:"):
            hand_over(play, model, play.state.models[int(answer[5:])])
            break
        elif answer == HOLD.id:
            break
        else:
            at = next(at for at, each in offered.items() if answer in each)
            if (yield from do_deed(play, at, model, *offered[at][answer])):
                model.tokens[Token.SHOT] = 1
                break
    model.drop(Token.SHOOTS_AGAIN)
    model.tokens[Token.ACTED] = 1
