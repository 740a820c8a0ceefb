"""Re-rolls that are bought with a Command Point or limited in number, offered after every roll that allows them."""

from dataclasses import dataclass

from wargame.editions.kill_team.basics import Game, is_unaligned
from wargame.editions.kill_team.command_points import pay, price
from wargame.editions.kill_team.moments import Moment, announce
from wargame.editions.kill_team.triggers import Use, applies, local_id, uses
from wargame.editions.kill_team.words import At, Stat
from wargame.engine.decisions import Decision, Interruption, Option
from wargame.engine.events import Rolled
from wargame.engine.hooks import Flow
from wargame.engine.rolls import Roll

KEEP = Option("pass", "Keep the roll", "Spend nothing, and take the result.", passes=True)


@dataclass(kw_only=True)
class SecondChance(Decision):
    roll: Roll
    """As it lies on the table."""


def offer_reroll(play: Game, roll: Roll) -> Flow[None]:
    """A team's tactic takes the dice that its player rolls. A model's ability takes those rolled for that model."""
    if roll.kind == "other":
        return
    # Nothing that is rolled for the Unaligned can be bought again, and an Injury roll is made for the injured.
    if roll.kind == Stat.INJURY and roll.model is not None and is_unaligned(play, play.state.models[roll.model]):
        return
    for side in sorted(play.state.order, key=lambda side: side != roll.side):
        for use in sorted(uses(play, side, Moment(At.AFTER_ROLL)), key=lambda use: use.rule.cost or 0):
            its_roll = use.bearer.id == roll.model if use.bearer else side == roll.side
            if its_roll and roll.kind in use.rule.rolls and applies(play, use):
                yield from _offer(play, roll, use)


def _prospect(play: Game, own: bool) -> str:
    """The log's last dice are this roll's, with its ways to pass already counted."""
    for event in reversed(play.log):
        if isinstance(event, Rolled):
            if event.ways is None:
                break
            chance = event.ways / 6**event.each
            return f"{chance if own else 1 - chance:.0%} to go your way. The new roll stands."
    return "The new roll stands."


def _offer(play: Game, roll: Roll, use: Use) -> Flow[None]:
    rule = use.rule
    unwanted = [index for index in range(roll.throws) if (index in roll.failed()) == (use.side == roll.side)]
    open_throws = sorted(set(range(roll.throws)) - roll.rerolled, key=lambda i: (i not in unwanted, roll.results[i]))
    throws: dict[str, int] = {}
    for index in open_throws:
        throws.setdefault(" and ".join(map(str, roll.results[index])), index)
    prospect = _prospect(play, use.side == roll.side)
    options = {
        Option(f"{local_id(use.key)}:{index}", f"Re-roll the {faces}", prospect, cost=price(rule)): index
        for faces, index in throws.items()
    }
    worthwhile = any(index in unwanted for index in open_throws)
    dice = ", ".join(str(face) for throw in roll.results for face in throw)
    answer = yield SecondChance(
        roll=roll,
        player=use.side,
        kind="re-roll",
        title=f"{rule.name}?",
        prompt=f"{roll.label}: {'you' if use.side == roll.side else 'they'} rolled {dice}.",
        options=(*options, KEEP),
        actor=roll.model,
        suggest=next(iter(options)).id if worthwhile and not rule.cost else "pass",
        interruption=Interruption.REROLL,
        matters=roll.crucial and worthwhile,
    )
    for option, index in options.items():
        if option.id == answer:
            pay(play, use.side, rule, use.bearer)
            play.note(f"{play.rules.side_names[use.side]}: {rule.name} ({price(rule)})")
            roll.reroll(play, [index], rule.name)
            if rule.cost:
                yield from announce(play, At.AFTER_TACTIC, side=use.side, cost=rule.cost)
