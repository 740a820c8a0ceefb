"""The Shooting phase, and one model's turn to shoot, which Overwatch uses too."""

from dataclasses import replace
from functools import partial

from wargame.editions.kill_team.attack_plan import AttackPlan
from wargame.editions.kill_team.basics import STEPS, Game, Situation, models
from wargame.editions.kill_team.cards import Arms
from wargame.editions.kill_team.moments import Moment, announce
from wargame.editions.kill_team.shooter import IN_TURN, Licence, Shooter, why_not_pick_to_shoot
from wargame.editions.kill_team.triggers import apply, options, usable_tactics
from wargame.editions.kill_team.volleys import backfire, resolve, share_out, show_attack
from wargame.editions.kill_team.words import SPENT, At, Count, Stat, Token, WeaponType
from wargame.engine.attacks import Attack
from wargame.engine.decisions import ChooseModels, Interruption, Option, ids, sift
from wargame.engine.hooks import Flow
from wargame.engine.plan import Mark, walk
from wargame.engine.state import Model

WAIT = Option("wait", "Pass", "Skip one turn, to shoot after the enemy. If the enemy passes too, the section ends.")
END_SECTION = Option("end", "End section", "Your other Readied models wait, and shoot with the rest.", passes=True)
END_PHASE = Option("end", "End phase", "Shoot with no more models.", passes=True)


@STEPS.add
def shooting_phase(play: Game) -> Flow[None]:
    play.then(shooting_turn(1, 0, 0, 0), shooting_turn(0, 0, 0, 0))
    for side in play.state.order:
        yield from announce(play, At.TURN_START, side=side)


@STEPS.add
def shooting_turn(play: Game, readied: int, turn: int, passes: int, finished: int) -> Flow[None]:
    """Players take turns until all have passed in a row. `finished` has a bit for each who passes from now on."""
    order = play.state.order

    def why_not(model: Model) -> str | None:
        if readied and Token.READIED not in model.tokens:
            return "Only Readied models shoot in this section."
        return why_not_pick_to_shoot(play, model)

    while passes < len(order):
        side = order[turn % len(order)]
        able, refusals = sift([] if finished >> side & 1 else play.team(side), why_not)
        if able:
            break
        turn, passes = turn + 1, passes + 1
    else:
        return
    answer = yield ChooseModels(
        player=side,
        kind="shoot",
        title="Ready, Fire!" if readied else "Fire at Will",
        prompt=f"Choose a {'Readied ' if readied else ''}model to shoot with.",
        models=able,
        refusals=refusals,
        activates=True,
        options=(WAIT, END_SECTION if readied else END_PHASE),
        suggest=[able[0]],
    )
    if isinstance(answer, str):
        play.then(shooting_turn(readied, turn + 1, passes + 1, finished | (answer == "end") << side))
    else:
        play.then(shoot_with(answer[0]), shooting_turn(readied, turn + 1, 0, finished))


@STEPS.add
def shoot_with(play: Game, model_id: int) -> Flow[None]:
    model = play.state.models[model_id]
    if model.on_table:
        fired = yield from shoot(play, model, moment=Moment(At.CHOSEN_TO_ATTACK, Situation(model)))
        model.tokens[Token.ACTED] = 1
        if fired and model.on_table:
            yield from announce(play, At.AFTER_ATTACKING, Situation(model))


def shoot(
    play: Game, model: Model, licence: Licence = IN_TURN, moment: Moment | None = None, matters: bool = True
) -> Flow[bool]:
    """Fires one weapon after another, for as long as the model may and wants to. Returns whether it fired."""
    fired: list[Arms] = []
    both = False
    while model.on_table and not (moment and moment.averted):
        shooter = Shooter(play, model, licence, fired, both)
        if shooter.why_no_shot():
            if not both:
                break
            both = False
            continue
        tactics = usable_tactics(play, model.side, moment) if moment and not fired else {}
        offered = list(options(play, tactics))
        if _may_choose_both(shooter):
            label = "One profile" if both else "Both profiles"
            offered.append(Option("both", label, "A combi-weapon may fire both of its profiles, at −1 to hit."))
        offered.append(Option("hold", "Done" if fired else "Hold fire", "Fire no more weapons.", passes=True))
        answer = yield Attack(
            player=model.side,
            kind="shoot",
            title="Overwatch" if licence.overwatch else "Shoot",
            prompt=f"Choose the {'next ' * bool(fired)}weapon and target for {play.name(model)}, and confirm.",
            actor=model.id,
            verb="shoots",
            ranged=True,
            weapons=tuple(shooter.choice(arms) for arms in shooter.guns.values()),
            enemies=ids(shooter.enemies),
            refusal=shooter.refusal,
            brief_refusal=partial(shooter.refusal, in_full=False),
            predict=shooter.forecast,
            options=tuple(offered),
            interruption=Interruption.REACTION if licence.overwatch else None,
            matters=matters,
        )
        if answer == "hold":
            break
        if answer == "both":
            both = not both
        elif isinstance(answer, str):
            yield from apply(play, tactics[answer])
        else:
            yield from fire(play, shooter, shooter.guns[answer[0]], models(play, answer[1]))
            fired = [*fired, shooter.guns[answer[0]]]
    return bool(fired)


def _may_choose_both(shooter: Shooter) -> bool:
    if any(arms.combi for arms in shooter.fired) or not any(arms.combi for arms in shooter.guns.values()):
        return False
    return not replace(shooter, both_profiles=True).why_no_shot()


def fire(play: Game, shooter: Shooter, arms: Arms, targets: list[Model]) -> Flow[None]:
    model = shooter.model
    if arms.type is not WeaponType.GRENADE:
        model.tokens[Token.FIRED_GUN] = 1
    elif Token.THREW_GRENADE not in model.tokens:
        model.tokens[Token.THREW_GRENADE] = 1
        held = play.state.sides[model.side]
        held.add(Count.EXTRA_GRENADES if held.counters.get(Count.GRENADES) else Count.GRENADES, 1)
    if Stat.USES in arms.effects:
        model.tokens[SPENT + arms.id] = model.tokens.get(SPENT + arms.id, 0) + 1
    situations = [shooter.situation(arms, target) for target in targets]
    show_attack(play, situations[0])
    counting, _ = AttackPlan(play, shooter.volley_situation(arms, targets)).shots((Mark("shot"),))
    shots = len((yield from walk(play, counting, 1)).marks)
    shares = yield from share_out(play, model, shots, [play.name(target) for target in targets], "shots")
    marks: list[str] = []
    for situation, share in zip(situations, shares, strict=True):
        if share and model.on_table and situation.target and situation.target.on_table:
            if situation is not situations[0]:
                show_attack(play, situation)
            marks += yield from resolve(play, situation, share)
    yield from backfire(play, model, marks)
