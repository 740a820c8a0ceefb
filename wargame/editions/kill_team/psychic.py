"""The Psychic phase: Psybolt, Perils of the Warp and Deny the Witch."""

from wargame.editions.kill_team.basics import STEPS, Game, Situation, Table, card, closest, is_shaken, visible_enemies
from wargame.editions.kill_team.deeds import credit_kill
from wargame.editions.kill_team.injury import in_sight, mortal_wounds
from wargame.editions.kill_team.modifiers import Tally, modifiers
from wargame.editions.kill_team.moments import announce
from wargame.editions.kill_team.words import At, Stat, Token
from wargame.engine.decisions import ChooseModels, Glimpse, Interruption, Option, ids, sift
from wargame.engine.dice import Amount
from wargame.engine.events import Struck
from wargame.engine.hooks import Flow
from wargame.engine.rolls import Roll, roll, total
from wargame.engine.state import Model

WARP_CHARGE = 5
PSYBOLT_RANGE = 18.0
DENY_RANGE = 24.0
D3 = Amount(1, 3)


@STEPS.add
def psychic_phase(play: Game) -> None:
    play.then(*map(psychic_turn, play.state.order))


def _is_psyker(scene: Table, model: Model) -> bool:
    return "PSYKER" in card(scene, model).keywords


def _psybolt_range(scene: Table, psyker: Model) -> float:
    return modifiers(scene, Stat.PSYBOLT_RANGE, Situation(psyker)).applied_to(PSYBOLT_RANGE)


def psybolt_targets(scene: Table, psyker: Model) -> list[Model]:
    """The closest visible enemy in range; several if they are equally close."""
    return closest(psyker, visible_enemies(scene, psyker, _psybolt_range(scene, psyker)))


@STEPS.add
def psychic_turn(play: Game, side: int) -> Flow[None]:
    def why_not(model: Model) -> str | None:
        if not _is_psyker(play, model):
            return "It is no psyker."
        if is_shaken(model):
            return "A shaken model cannot use psychic powers."
        return None if psybolt_targets(play, model) else f'It sees no enemy within {_psybolt_range(play, model):g}".'

    def victim(psyker: int) -> Model:
        return psybolt_targets(play, play.state.models[psyker])[0]

    yield from announce(play, At.TURN_START, side=side)
    able, refusals = sift(play.team(side), why_not)
    reach = max((_psybolt_range(play, play.state.models[model]) for model in able), default=PSYBOLT_RANGE)
    answer = yield ChooseModels(
        player=side,
        kind="manifest",
        title="Psybolt",
        prompt=f'Pick a psyker. On 5+ (2D6), a mortal wound to the closest enemy seen within {reach:g}". '
        "A double 1 or 6 backfires.",
        models=able,
        refusals=refusals,
        caption=lambda model: f"at {play.name(victim(model))}",
        glimpse=lambda model: Glimpse(target=victim(model).id),
        options=(Option("end", "End phase", "Use no psychic power.", passes=True),),
        suggest=list(able[:1]) or "end",
    )
    if answer != "end":
        yield from manifest(play, play.state.models[answer[0]])


def manifest(play: Game, psyker: Model) -> Flow[None]:
    play.heading(psyker.side, f"{play.name(psyker)} attempts Psybolt")
    yield from announce(play, At.PSYCHIC_TEST, Situation(psyker))
    found = modifiers(play, Stat.PSYCHIC, Situation(psyker))
    tally = Tally().add_all(found)
    asked = Roll(
        kind=Stat.PSYCHIC,
        label=f"Psychic {WARP_CHARGE - tally.total}+",
        side=psyker.side,
        model=psyker.id,
        dice=2 + found.extra_dice,
        reasons=tuple(tally.reasons),
        passes=lambda throw: sum(sorted(throw)[-2:]) + tally.total >= WARP_CHARGE,
    )
    (throw,) = yield from roll(play, asked)
    throw = sorted(throw)[-2:]
    result = sum(throw) + tally.total
    if throw in ([1, 1], [6, 6]):
        yield from _perils(play, psyker)
    if not psyker.on_table or result < WARP_CHARGE:
        play.note("The power fails")
    elif not (yield from _deny_the_witch(play, psyker, result)):
        yield from _psybolt(play, psyker, result)


def _perils(play: Game, psyker: Model) -> Flow[None]:
    play.note("Perils of the Warp", "bad", psyker, "Perils!")
    yield from mortal_wounds(play, psyker, D3)
    if not psyker.on_table:
        for bystander in list(play.near(psyker.body, 3)):
            play.note(f"The backlash strikes {play.name(bystander)}")
            yield from mortal_wounds(play, bystander, D3, Situation(psyker, bystander))


def _deny_the_witch(play: Game, psyker: Model, result: int) -> Flow[bool]:
    for side in play.state.order:
        able = [
            foe
            for foe in play.enemies_near(psyker, DENY_RANGE)
            if foe.side == side and _is_psyker(play, foe) and not is_shaken(foe) and Token.DENIED not in foe.tokens
        ]
        answer = yield ChooseModels(
            player=side,
            kind="deny",
            title="Deny the Witch",
            prompt=f"Choose a psyker to resist. It must beat {result} on 2D6.",
            models=ids(able),
            options=(Option("pass", "Do not deny", passes=True),),
            suggest=list(ids(able[:1])) or "pass",
            interruption=Interruption.REACTION,
            matters=False,
        )
        if answer != "pass":
            play.state.models[answer[0]].tokens[Token.DENIED] = 1
            asked = Roll(
                kind=Stat.DENY,
                label=f"Deny {result + 1}+",
                side=side,
                model=answer[0],
                dice=2,
                passes=lambda throw: sum(throw) > result,
            )
            denied = (yield from total(play, asked)) > result
            if denied:
                play.note(f"{play.name(play.state.models[answer[0]])} denies the power", "good", psyker, "Denied")
            return denied
    return False


def _psybolt(play: Game, psyker: Model, result: int) -> Flow[None]:
    targets = ids(psybolt_targets(play, psyker))
    if not targets:
        return
    (chosen,) = yield ChooseModels(
        player=psyker.side,
        kind="pick",
        title="Psybolt",
        prompt="These enemies are equally close. Choose the one that is struck.",
        actor=psyker.id,
        models=targets,
        suggest=[targets[0]],
    )
    target = play.state.models[chosen]
    situation = in_sight(play, Situation(psyker, target))
    play.log.append(Struck(psyker.id, target.id, "psychic"))
    changed = [effect.becomes for _, effect in modifiers(play, Stat.PSYBOLT_DAMAGE, situation) if effect.becomes]
    wounds = Amount.parse(changed[0]) if changed else D3 if result >= 11 else Amount(plus=1)
    yield from mortal_wounds(play, target, wounds, situation)
    credit_kill(play, psyker, target)
