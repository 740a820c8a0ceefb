"""Buying a re-roll with a Command Point, offered after every roll that allows it."""

from wargame.editions.kill_team.basics import Game
from wargame.editions.kill_team.triggers import local_id, pay, why_not_afford
from wargame.editions.kill_team.words import At, Stat
from wargame.engine.decisions import Decision, Interruption, Option
from wargame.engine.hooks import Flow
from wargame.engine.rolls import Roll

KINDS = frozenset(
    (Stat.ADVANCE, Stat.CHARGE, Stat.PSYCHIC, Stat.DENY, Stat.HIT, Stat.WOUND, Stat.SAVE, Stat.INJURY, Stat.NERVE)
)


def offer_reroll(play: Game, roll: Roll) -> Flow[None]:
    if roll.side is None or roll.kind not in KINDS:
        return
    for key, rule in play.rules.tactics_at[roll.side].get(At.AFTER_ROLL, ()):
        if why_not_afford(play, roll.side, rule):
            continue
        failed = roll.failed()
        open_throws = sorted(set(range(roll.throws)) - roll.rerolled, key=lambda i: (i not in failed, roll.results[i]))
        throws: dict[str, int] = {}
        for index in open_throws:
            throws.setdefault(", ".join(map(str, roll.results[index])), index)
        options = {
            Option(f"{local_id(key)}:{index}", f"Re-roll {faces}", rule.text, cost=f"{rule.cost} CP"): index
            for faces, index in throws.items()
        }
        dice = ", ".join(str(face) for throw in roll.results for face in throw)
        answer = yield Decision(
            player=roll.side,
            kind="re-roll",
            title=f"{rule.name}?",
            prompt=f"{roll.label}: you rolled {dice}.",
            options=(*options, Option("pass", "Keep the roll", passes=True)),
            actor=roll.model,
            suggest="pass",
            interruption=Interruption.REROLL,
            matters=roll.crucial and any(index in failed for index in open_throws),
        )
        for option, index in options.items():
            if option.id == answer:
                pay(play, roll.side, rule)
                play.note(f"{play.rules.side_names[roll.side]}: {rule.name} ({rule.cost} CP)")
                roll.reroll(play, [index], rule.name)
