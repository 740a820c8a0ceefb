"""Fighting one bout: Attack dice, blocks and parries, the Combat Scores, and the winner's hits."""

from wargame.editions.shadow_war.ammo import roll_ammo
from wargame.editions.shadow_war.asking import wants
from wargame.editions.shadow_war.basics import STEPS, Floored, Game, Situation, is_engaged, opponents
from wargame.editions.shadow_war.blows import land
from wargame.editions.shadow_war.combat_dice import Dice, highest, parriable
from wargame.editions.shadow_war.duel import Duellist
from wargame.editions.shadow_war.effects import Again
from wargame.editions.shadow_war.harm import finish_off
from wargame.editions.shadow_war.modifiers import announce
from wargame.editions.shadow_war.words import ENGAGED, TRIED, At, Stat, Token
from wargame.engine.decisions import Decision, Interruption, Option
from wargame.engine.events import Struck
from wargame.engine.hooks import Flow
from wargame.engine.rolls import Roll, roll
from wargame.names import plural


def _dice(rolled: Roll) -> Dice:
    return tuple((throw[0], index in rolled.rerolled) for index, throw in enumerate(rolled.results))


def _throw(play: Game, fighter: Duellist) -> Flow[Roll]:
    ones = fighter.find(Stat.ATTACK_DICE).again(Again.ONES)
    asked = Roll(
        kind="attack dice",
        label=play.name(fighter.model),
        side=fighter.model.side,
        model=fighter.model.id,
        throws=fighter.hand.dice,
        reasons=fighter.dice_reasons,
        again=[(ones, lambda throw: throw == [1])] if ones else [],
    )
    yield from roll(play, asked)
    return asked


def _faces(rolled: Roll) -> str:
    return ", ".join(str(face) for face, _ in _dice(rolled))


def _vent_hatred(play: Game, fighter: Duellist, own: Roll, theirs: Roll) -> Flow[None]:
    """It has seen both rolls, and picks all its dice before it rolls any again."""
    picked = []
    for index, (face, rerolled) in enumerate(_dice(own)):
        if not rerolled:
            answer = yield Decision(
                player=fighter.model.side,
                kind="free re-roll",
                title="Hatred?",
                prompt=f"{play.name(fighter.model)} has rolled {_faces(own)} against {_faces(theirs)}.",
                actor=fighter.model.id,
                options=(Option("again", f"Re-roll the {face}"), Option("pass", "Keep it", passes=True)),
                suggest="again" if face <= fighter.hand.again else "pass",
                interruption=Interruption.REROLL,
                matters=False,
            )
            picked += [index] * (answer == "again")
    if picked:
        own.reroll(play, picked, "Hatred")


def _turn_aside(
    play: Game, fighter: Duellist, rolled: Roll, how: str, indices: list[int], advised: int | None
) -> Flow[bool]:
    dice = _dice(rolled)
    by_face = {str(dice[index][0]): index for index in sorted(indices, key=lambda index: dice[index][0], reverse=True)}
    answer = yield Decision(
        player=fighter.model.side,
        kind="parry",
        title=f"{how}?",
        prompt=f"{play.name(fighter.foe)} has rolled {_faces(rolled)}.",
        actor=fighter.model.id,
        options=(
            *(Option(face, f"Have the {face} rolled again") for face in by_face),
            Option("pass", "Let it stand", passes=True),
        ),
        suggest="pass" if advised is None else str(dice[advised][0]),
        interruption=Interruption.REROLL,
        matters=False,
    )
    if answer != "pass":
        rolled.reroll(play, [by_face[answer]], f"{how} by {play.name(fighter.model)}")
    return bool(answer != "pass")


def _roll_again(play: Game, pair: tuple[Duellist, Duellist], rolls: list[Roll]) -> Flow[None]:
    """Hatred comes before blocks, and blocks before parries."""
    for fighter, own, theirs in zip(pair, rolls, reversed(rolls), strict=True):
        if fighter.vents_hatred:
            yield from _vent_hatred(play, fighter, own, theirs)
    for fighter, theirs in zip(pair, reversed(rolls), strict=True):
        if fighter.hand.blocks:
            fresh = [index for index, (_, rerolled) in enumerate(_dice(theirs)) if not rerolled]
            yield from _turn_aside(
                play, fighter, theirs, "Block", fresh, fighter.rival.hand.best_to_block(_dice(theirs))
            )
    for fighter, own, theirs in zip(pair, rolls, reversed(rolls), strict=True):
        for left in range(fighter.hand.parries, 0, -1):
            dice, best = _dice(theirs), highest(_dice(own))
            index, advised = parriable(dice, best), fighter.rival.hand.best_to_parry(dice, best, left)
            if index is None or not (yield from _turn_aside(play, fighter, theirs, "Parry", [index], advised)):
                break


def _score(play: Game, fighter: Duellist, own: Dice, theirs: Dice) -> int:
    fumbles = f"{play.name(fighter.foe)}'s fumbles"
    terms = {"critical": fighter.hand.criticals(own), fumbles: fighter.rival.hand.conceded(theirs)}
    score = highest(own) + fighter.hand.bonus + sum(terms.values())
    parts = [f"die {highest(own)}", *fighter.bonus[1], *(f"{name} +{n}" for name, n in terms.items() if n)]
    play.note(f"{play.name(fighter.model)} scores {score}: {', '.join(parts)}")
    return score


def _tie_break(play: Game, winner: Duellist) -> str:
    (trick, ours), (answered, theirs) = winner.tie_rank, winner.rival.tie_rank
    why = winner.find(Stat.WINS_TIES).name if trick and not answered else f"Initiative, {ours} against {theirs}"
    return f"A tie goes to {play.name(winner.model)}: {why}"


def _win(play: Game, winner: Duellist, hits: int) -> Flow[None]:
    play.note(f"{play.name(winner.model)} wins, with {plural(hits, 'hit')}")
    if not winner.find(Stat.NO_ATTACKS):
        if (yield from announce(play, At.WON, winner.s)):
            return
        yield from land(play, winner, hits)
    if winner.foe.on_table and is_engaged(winner.foe):
        yield from play.announce(Floored(winner.foe, in_combat=True))


@STEPS.add
def bout(play: Game, first: int, second: int) -> Flow[None]:
    a, b = play.state.models[first], play.state.models[second]
    play.heading(a.side, f"{play.name(a)} fights {play.name(b)}")
    feints = []
    for one, other in ((a, b), (b, a)):
        able = Duellist(play, one, other).can_feint
        feints.append(able and (yield from wants(one, "Feint", "One Attack die fewer, for +2 Combat Score.")))
    ours = Duellist(play, a, b, feints=feints[0], foe_feints=feints[1])
    pair = ours, ours.rival
    rolls = [(yield from _throw(play, pair[0])), (yield from _throw(play, pair[1]))]
    yield from _roll_again(play, pair, rolls)
    dice = [_dice(each) for each in rolls]
    margin = _score(play, pair[0], *dice) - _score(play, pair[1], *reversed(dice))
    hits = pair[0].hits_for(margin)
    if hits and not margin:
        play.note(_tie_break(play, pair[hits < 0]))
    # The winner's blow is recorded as it lands.
    play.log += [Struck(one.id, other.id, "melee") for one, other, lead in ((a, b, hits), (b, a, -hits)) if lead <= 0]
    for one, other in ((a, b), (b, a)):
        one.tokens |= {
            f"{ENGAGED}{other.id}": 2,
            f"{TRIED}{other.id}": 1,
            Token.BOUTS: one.tokens.get(Token.BOUTS, 0) + 1,
        }
    yield from announce(play, At.FOUGHT, *(each.s for each in pair))
    if hits:
        yield from _win(play, pair[hits < 0], abs(hits))
    else:
        play.note("A stand-off")
    yield from finish_off(play, [*opponents(play, a), *opponents(play, b)])
    for fighter in pair:
        for arms in fighter.s.arms:
            if arms.has(Stat.AMMO_EVERY_TIME) and fighter.model.on_table:
                yield from roll_ammo(play, Situation(fighter.model, arms=(arms,)))
