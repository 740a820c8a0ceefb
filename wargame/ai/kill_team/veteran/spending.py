"""What a Command Point is worth, and the re-rolls and tactics that are worth more."""

from itertools import product

from wargame.ai.kill_team.veteran.board import Board
from wargame.ai.kill_team.veteran.stakes import clock
from wargame.ai.kill_team.veteran.troop import FORCE
from wargame.ai.kill_team.veteran.weighing import worth_of_each
from wargame.ai.kill_team.veteran.weights import Weights
from wargame.ai.plans import Plan, Term, ranked, terms
from wargame.editions.kill_team.basics import Table, card, roster
from wargame.editions.kill_team.command_points import command_points
from wargame.editions.kill_team.effects import Rule
from wargame.editions.kill_team.missions import Tactic
from wargame.editions.kill_team.scoring import scoring
from wargame.editions.kill_team.tactical_reroll import SecondChance
from wargame.editions.kill_team.words import Phase, Stat
from wargame.engine.decisions import Decision, Option

ADVISED = 2.1
"""What a tactic that suits the moment is taken to be worth for each point that it costs."""
STAKES: dict[str, float] = {
    Stat.HIT: 0.2,
    Stat.WOUND: 0.35,
    Stat.PSYCHIC: 0.6,
    Stat.DENY: 0.6,
    Stat.CHARGE: 0.6,
    Stat.NERVE: 0.4,
}
"""Of a model's worth, what hangs on one roll."""


PRISONER = 5.0
"""The same where a blow may take a prisoner, in the usual victory points."""


def rule_of(scene: Table, side: int, option: Option) -> Rule:
    return scene.rules.rulebook[f"{side}:{option.id.partition(':')[0]}"]


def point_price(scene: Table, side: int, weights: Weights) -> float:
    """Dearer while they are few and the battle is long, and where the mission is won with them."""
    wrecks = any(
        isinstance(p, Tactic) and p.serves(side) and p.rule.script == "destroy a marker"
        for p in scene.rules.mission.rules
    )
    stock = command_points(scene, side)
    if wrecks and scene.state.markers and stock <= 2:
        return weights.victory_point
    return weights.command_point * (0.25 + 0.75 * min(1.0, clock(scene).later / 1.5)) * 2 / (1 + stock / 2)


def cost_of(board: Board, option: Option) -> float:
    return (rule_of(board.scene, board.side, option).cost or 0) * point_price(board.scene, board.side, board.weights)


def worth_trying(board: Board, option: Option) -> bool:
    return option.advised and cost_of(board, option) <= ADVISED * (rule_of(board.scene, board.side, option).cost or 0)


def tactics(scene: Table, decision: Decision, weights: Weights) -> list[Plan]:
    side, found = decision.player, []
    own = {part.id for part in scene.rules.mission.rules if isinstance(part, Tactic)}
    for option in decision.legal_options:
        if option.passes:
            found.append(Plan(option.id, option.label, (Term("the Command Points are better kept", 0.0),)))
        elif option.advised:
            cost = rule_of(scene, side, option).cost or 0
            gain = 2 * weights.victory_point if option.id in own else ADVISED * max(cost, 0.3)
            why = "it serves the mission" if option.id in own else "it suits the moment"
            price = cost * point_price(scene, side, weights)
            found.append(Plan(option.id, f"Use {option.label}", terms((why, gain), ("Command Points", -price))))
    return ranked(found)


def reroll(scene: Table, decision: SecondChance, weights: Weights) -> list[Plan]:
    roll, side, option = decision.roll, decision.player, decision.options[0]
    keep = Plan("pass", "Keep the roll", (Term("too little hangs on it", 0.0),))
    price = (rule_of(scene, side, option).cost or 0) * point_price(scene, side, weights)
    if roll.kind == Stat.ADVANCE:
        gain = (3.5 - max(roll.results[0])) * 0.7
    elif roll.passes is None or (int(option.id.rpartition(":")[2]) in roll.failed()) != (side == roll.side):
        return [keep]
    else:
        throws = list(product(range(1, 7), repeat=min(roll.dice, 3)))
        passing = sum(roll.passes(list(throw)) for throw in throws) / len(throws)
        gain = (passing if side == roll.side else 1 - passing) * _at_stake(scene, decision, weights)
    again = Plan(option.id, option.label, terms(("what hangs on the roll", gain), ("Command Points", -price)))
    return ranked([keep, again])


def _at_stake(scene: Table, decision: SecondChance, weights: Weights) -> float:
    roll, team = decision.roll, roster(scene, decision.player)
    model = None if roll.model is None else scene.state.models[roll.model]
    if model is None or not model.on_table:
        return 0.0
    captures = scene.state.phase == Phase.FIGHT and any(p.part == "captures" for p in scoring(scene, decision.player))
    if roll.kind in (Stat.HIT, Stat.WOUND) and captures:
        return STAKES[roll.kind] * PRISONER * weights.victory_point
    if roll.kind in STAKES:
        share = card(scene, model).points / max(1, sum(card(scene, each).points for each in team))
        return STAKES[roll.kind] * FORCE * (share + 1 / len(team)) / 2
    board, ours = Board(scene, decision.player, weights), model.side == decision.player
    troop = board.ours if ours else board.theirs
    place = troop.index[model.id]
    out, flesh = (abs(float(each[place])) for each in worth_of_each(board, ours))
    out += float(troop.ransom[place]) * (scene.state.phase == Phase.FIGHT)
    if roll.kind == Stat.INJURY:
        return out - flesh
    return (out + flesh) / 2 if roll.crucial else 0.3 * out
