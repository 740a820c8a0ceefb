"""Scripts that let a model move, shoot or fight out of turn."""

from wargame.editions.kill_team.basics import Game, Situation, Table, card, condition, script
from wargame.editions.kill_team.fight import fight, fight_with
from wargame.editions.kill_team.fighter import why_not_fight
from wargame.editions.kill_team.injury import mortal_wounds
from wargame.editions.kill_team.modifiers import characteristic, grant
from wargame.editions.kill_team.morale import nerve_test
from wargame.editions.kill_team.movement import advance, extra_move
from wargame.editions.kill_team.shooter import Licence, Shooter
from wargame.editions.kill_team.shooting import shoot, shoot_with
from wargame.editions.kill_team.triggers import Use
from wargame.editions.kill_team.words import ENGAGED, Phase, Stat, Token
from wargame.engine.decisions import Decision, Option
from wargame.engine.dice import Amount
from wargame.engine.hooks import Flow
from wargame.engine.rolls import succeeds

# Moving


@script
def advance_now(play: Game, use: Use) -> Flow[None]:
    """In place of the model's own move or shot."""
    use.moment.averted = use.source is use.model
    use.model.tokens[Token.ACTED] = 1
    yield from advance(play, use.model)


@script
def stay_put(play: Game, use: Use) -> None:
    use.moment.averted = True


@script
def move_now(play: Game, use: Use) -> Flow[None]:
    """Up to `amount` inches."""
    yield from extra_move(play, use.model, use.amount, use.rule.name)


@script
def move_instead(play: Game, use: Use) -> Flow[None]:
    use.moment.averted = True
    yield from extra_move(play, use.model, use.amount, use.rule.name)


@script
def move_or_advance(play: Game, use: Use) -> Flow[None]:
    yield from extra_move(play, use.model, characteristic(play, use.model, Stat.M), use.rule.name, may_advance=True)


@script
def overdrive(play: Game, use: Use) -> Flow[None]:
    yield from move_or_advance(play, use) or ()
    if use.model.on_table and not (yield from succeeds(play, "Strain", 2, use.side)):
        yield from mortal_wounds(play, use.model, Amount(plus=1))


@script
def ready(play: Game, use: Use) -> None:
    use.model.tokens[Token.READIED] = 1


@script
def ready_as_if_unmoved(play: Game, use: Use) -> None:
    for token in (Token.MOVED, Token.ADVANCED, Token.FELL_BACK, Token.RETREATED, Token.TRIED_CHARGE):
        use.model.tokens.pop(token, None)
    use.model.tokens[Token.READIED] = 1


# Shooting


@condition
def has_a_shot(scene: Table, s: Situation, _: str) -> bool:
    """Whether or not it has shot already; at the target, if there is one."""
    return not Shooter(scene, s.model, Licence((s.target.id,) if s.target else None)).why_no_shot()


@condition
def in_reach_of(scene: Table, s: Situation, weapons: str) -> bool:
    """The target could shoot at it with one of these."""
    licence = Licence((s.model.id,), weapons=tuple(weapons.split("|")))
    return s.target is not None and not Shooter(scene, s.target, licence).why_no_shot()


@condition
def can_fire(scene: Table, s: Situation, weapons: str) -> bool:
    return not Shooter(scene, s.model, Licence(weapons=tuple(weapons.split("|")))).why_no_shot()


@script
def shoot_now(play: Game, use: Use) -> Flow[None]:
    yield from shoot(play, use.model)


@script
def shoot_twice(play: Game, use: Use) -> None:
    play.then(shoot_with(use.model.id))


@script
def picked_shoots_it(play: Game, use: Use) -> Flow[None]:
    """The picked model shoots at the one whose moment it is."""
    assert use.source
    yield from shoot(play, use.model, Licence((use.source.id,)))


@script
def it_shoots_picked(play: Game, use: Use) -> Flow[None]:
    assert use.source
    yield from shoot(play, use.source, Licence((use.model.id,), weapons=use.rule.weapons))


@script
def turn_its_gun(play: Game, use: Use) -> Flow[None]:
    """An enemy fires one weapon as a model of this side. That does not use up its own turn to shoot."""
    model = use.model
    side, tokens, model.side = model.side, dict(model.tokens), use.side
    yield from shoot(play, model, Licence(one_weapon=True))
    model.side = side if model.on_table else card(play, model).side
    for token in (Token.FIRED_GUN, Token.THREW_GRENADE):
        if token not in tokens:
            model.tokens.pop(token, None)


# Fighting


@script
def fight_now(play: Game, use: Use) -> Flow[None]:
    if not why_not_fight(play, use.model):
        yield from fight(play, use.model)


@script
def take_its_turn(play: Game, use: Use) -> None:
    play.then(fight_with(use.model.id))


@script
def join_in(play: Game, use: Use) -> Flow[None]:
    """The picked model takes its turn together with the bearer, before it or after."""
    assert use.bearer
    fighting = play.state.phase == Phase.FIGHT
    first = yield Decision(
        player=use.side,
        kind="who first",
        title=use.rule.name,
        prompt=f"Choose who {'fights' if fighting else 'shoots'} first.",
        options=tuple(
            Option(name, play.name(model), models=(model.id,))
            for name, model in (("bearer", use.bearer), ("picked", use.model))
        ),
        suggest="bearer",
    )
    turn = (fight_with if fighting else shoot_with)(use.model.id)
    if first == "bearer":
        play.then(turn)
    else:
        yield from play.rules.steps.run(play, turn)


@script
def strike_back(play: Game, use: Use) -> Flow[None]:
    """A last shot or a last fight."""
    yield from _last_act(play, use, briefly=False)


@script
def strike_back_once(play: Game, use: Use) -> Flow[None]:
    yield from _last_act(play, use, briefly=True)


@condition
def can_strike_back(scene: Table, s: Situation, _: str) -> bool:
    return not Shooter(scene, s.model).why_no_shot() or not why_not_fight(scene, s.model)


def _last_act(play: Game, use: Use, briefly: bool) -> Flow[None]:
    model = use.model
    no_shot, no_fight = Shooter(play, model).why_no_shot(), why_not_fight(play, model)
    answer = yield Decision(
        player=use.side,
        kind="last act",
        title=use.rule.name,
        prompt=f"Choose how {play.name(model)} strikes back.",
        actor=model.id,
        options=(Option("shoot", "Shoot", why_not=no_shot), Option("fight", "Fight", why_not=no_fight)),
        suggest="shoot" if no_fight else "fight",
    )
    if answer == "shoot":
        yield from shoot(play, model, Licence(one_weapon=briefly))
    else:
        yield from fight(play, model, one_attack=briefly)


@script
def count_foes(play: Game, use: Use) -> None:
    """Grants the first of `choices`, scaled by the number of enemies within 1"."""
    key = play.rules.key(use.rule.choices[0], use.model)
    grant(play, key, use.side, use.model, len(play.enemies_near(use.model, ENGAGED)))


@script
def take_nerve_test(play: Game, use: Use) -> Flow[None]:
    if use.model.side < len(play.state.sides):
        yield from nerve_test(play, use.model)
