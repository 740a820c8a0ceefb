"""What is done in place of a shot, or in and about one."""

from wargame.editions.shadow_war.asking import face, keeps_head, pick, wants
from wargame.editions.shadow_war.basics import (
    Game,
    Moment,
    Situation,
    View,
    card,
    fighters,
    is_down,
    is_steady,
    is_upright,
    nearby,
    sees,
)
from wargame.editions.shadow_war.effects import script
from wargame.editions.shadow_war.firing import HOLD, attack_decision, fire
from wargame.editions.shadow_war.modifiers import characteristic, grant, is_under, lift
from wargame.editions.shadow_war.moving import allowance, go, reach_of
from wargame.editions.shadow_war.scripts.brawling import throw_about
from wargame.editions.shadow_war.shooter import Shooter, why_not_shoot
from wargame.editions.shadow_war.words import TRIED, At, Role, Shape, Stat, Token, Until
from wargame.engine.decisions import Interruption, Option
from wargame.engine.hooks import Flow
from wargame.engine.moves import Move
from wargame.engine.rolls import succeeds
from wargame.engine.state import Model
from wargame.table.geometry import gap, within

SCARABS = "scarabs used"


def in_sight(scene: View, model: Model, distance: float) -> list[Model]:
    """The dearest of those that stand first."""
    near = [each for each in fighters(scene, 1 - model.side) if within(gap(model.body, each.body), distance)]
    return sorted((m for m in near if sees(scene, model, m)), key=lambda m: (is_down(m), -scene.rules.worth(m)))


def _worth_marking(scene: View, model: Model, distance: float) -> list[Model]:
    """Those in cover first."""
    return sorted(
        in_sight(scene, model, distance),
        key=lambda m: (
            is_down(m),
            is_under(scene, m, "marked"),
            not scene.sight(model.body, m.body).obscured,
            gap(model.body, m.body),
        ),
    )


@script(At.INSTEAD_OF_SHOOTING, possible=lambda scene, s: bool(in_sight(scene, s.model, 30)))
def markerlight(play: Game, moment: Moment) -> Flow[None]:
    model, rule, moment.stopped = moment.model, moment.source, True
    if foe := (yield from pick(play, model, rule.name, rule.text, _worth_marking(play, model, 30))):
        grant(play, rule.grants[0], model, foe, Until.PHASE)
        play.note(f"{play.name(foe)} is marked", "good", foe, "Marked")


@script(At.OPENING, possible=lambda scene, s: Token.MOVED not in s.model.tokens and bool(in_sight(scene, s.model, 999)))
def designate(play: Game, moment: Moment) -> Flow[None]:
    model, rule = moment.model, moment.source
    if foe := (yield from pick(play, model, rule.name, rule.text, _worth_marking(play, model, 999))):
        model.tokens |= {Token.DESIGNATED: foe.id, Token.IDLE: 1}
        play.note(f"{play.name(foe)} is the priority target", "good", foe, "Marked")


def _puppets(scene: View, model: Model) -> list[Model]:
    near = nearby(scene, model, 6, 1 - model.side) if SCARABS not in model.tokens else []
    return sorted(
        (each for each in near if Token.HIDDEN not in each.tokens),
        key=lambda m: (not is_upright(m), -scene.rules.worth(m)),
    )


def _nobody_has_shot(scene: View, side: int) -> bool:
    return not any(
        Token.SHOT in each.tokens and TRIED + "mindshackle" not in each.tokens for each in fighters(scene, side)
    )


@script(
    At.INSTEAD_OF_SHOOTING,
    possible=lambda scene, s: bool(_puppets(scene, s.model)) and _nobody_has_shot(scene, s.model.side),
)
def mindshackle(play: Game, moment: Moment) -> Flow[None]:
    model, rule, moment.stopped = moment.model, moment.source, True
    foe = yield from pick(play, model, rule.name, rule.text, _puppets(play, model))
    assert foe
    model.tokens[SCARABS] = 1
    if (yield from keeps_head(play, foe, "Resists", characteristic(play, foe, Stat.LD) - 1)):
        return
    puppet = Shooter(play, foe, against=foe.side)
    if why_not_shoot(play, foe, reacting=True) or not puppet.has_a_target():
        play.note(f"{play.name(foe)} is enslaved, but has no shot")
    elif (answer := (yield attack_decision(puppet, f"{rule.name}: shoot", (HOLD,)))) != HOLD.id:
        yield from fire(play, puppet, answer)


@script(At.SHOOTING_START)
def voice_of_command(play: Game, moment: Moment) -> Flow[None]:
    model, rule = moment.model, moment.source
    if not is_under(play, model, "leader") or why_not_shoot(play, model):
        return
    firing = sum(
        not why_not_shoot(play, m) and Shooter(play, m).has_a_target() for m in nearby(play, model, 6, model.side)
    )
    armed = Shooter(play, model).has_a_target()
    if firing and (yield from wants(model, rule.name, rule.text, not armed or firing > 4, matters=armed)):
        play.heading(model.side, f"{play.name(model)}: {rule.name}")
        grant(play, rule.grants[0], model, model, Until.PHASE)


@script(At.SHOOTING_START)
def direct_fire(play: Game, moment: Moment) -> Flow[None]:
    model, rule = moment.model, moment.source
    near = [
        m
        for m in (model, *nearby(play, model, 6, model.side))
        if card(play, m).role is not Role.DRONE and Token.SHOOTS_AGAIN not in m.tokens
    ]
    able = sorted(
        (m for m in near if not why_not_shoot(play, m) and Shooter(play, m).has_a_target()),
        key=lambda m: -play.rules.worth(m),
    )
    if is_steady(model) and (friend := (yield from pick(play, model, rule.name, rule.text, able, optional=True))):
        friend.tokens[Token.SHOOTS_AGAIN] = 1
        play.heading(model.side, f"{rule.name}: {play.name(friend)} may shoot twice")


@script(At.HAS_SHOT)
def battle_focus(play: Game, moment: Moment) -> Flow[None]:
    model = moment.model
    if Token.MOVED in model.tokens or not is_upright(model):
        return
    decision = Move(
        player=model.side,
        kind="extra move",
        title=moment.source.name,
        prompt=f"{play.name(model)} may make a normal move.",
        actor=model.id,
        reach=reach_of(play, model, allowance(play, model)),
        options=(Option("stay", "Stay put", passes=True),),
        suggest="stay",
        interruption=Interruption.TACTIC,
    )
    if (answer := (yield decision)) != "stay":
        play.heading(model.side, f"{play.name(model)}: {moment.source.name}")
        if (yield from go(play, model, answer, decision.reach)):
            yield from face(play, model)


@script(At.TARGETED)
def bodyguard(play: Game, moment: Moment) -> Flow[None]:
    model, ward, rule = moment.model, moment.s.foe, moment.source
    assert ward
    guards = ward is not model and is_under(play, ward, "leader") and within(gap(model.body, ward.body), 2)
    if guards and is_steady(model) and moment.s.foe_arms[0].profile.template is not Shape.FLAMER:
        tries = yield from wants(model, rule.name, rule.text)
        if tries and (yield from succeeds(play, rule.name, 3, model.side)):
            moment.stopped, moment.instead = True, model
            play.note(f"{play.name(model)} takes the shot", "good", model, rule.name)


def _afflict(play: Game, s: Situation, rule: str, friends_too: bool = False) -> None:
    if s.foe and (friends_too or s.foe.side != s.model.side) and card(play, s.foe).fights:
        lift(play, rule, s.foe)
        grant(play, rule, s.model, s.foe, Until.OWN_TURN_ENDS)


@script(At.HIT)
def afflict(play: Game, moment: Moment) -> None:
    _afflict(play, moment.s, moment.source.grants[0])


@script(At.HIT)
def afflict_anyone(play: Game, moment: Moment) -> None:
    _afflict(play, moment.s, moment.source.grants[0], friends_too=True)


@script(At.PINS)
def afflict_pinned(play: Game, moment: Moment) -> None:
    _afflict(play, moment.s, moment.source.grants[0])


@script(At.PINS)
def drive_off(play: Game, moment: Moment) -> Flow[None]:
    foe = moment.s.foe
    if foe and foe.side != moment.model.side and not (yield from keeps_head(play, foe, moment.source.name)):
        yield from throw_about(play, moment, foe)
