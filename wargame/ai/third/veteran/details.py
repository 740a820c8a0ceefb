"""Small choices that a rule of thumb settles better than their default does."""

from wargame.ai.plans import Plan, routine
from wargame.ai.third.bands import Band
from wargame.ai.third.veteran.board import Board
from wargame.ai.third.veteran.moving import scores_alone
from wargame.editions.third.basics import active, card, has
from wargame.editions.third.casualties import keeping_together
from wargame.editions.third.words import Phase, Token
from wargame.engine.decisions import ChooseModels, Decision
from wargame.engine.state import Model
from wargame.engine.views import View


def _chargers(board: Board, band: Band) -> list[Band]:
    """The foes that are near enough to charge it, perhaps after a run, and would gain by it."""
    near = (foe for foe in board.foes if not foe.locked and band.gap(foe) < foe.lunge + foe.pace - foe.speed)
    return [foe for foe in near if foe.assault(band) > 0]


def casualties(board: Board, view: View, decision: ChooseModels) -> list[Plan]:
    """The cheapest fall, and of those the ones whom a charge would reach."""
    scene = board.scene
    models = [scene.state.models[each] for each in decision.models]
    shot = scene.state.phase == Phase.SHOOTING.value and active(scene) != board.side
    chargers = _chargers(board, board.band_of(models[0].id)) if shot else []
    if not chargers and not has(models, Token.PRIZE):
        return routine(view, decision.default, "the least missed fall first")

    def order(model: Model) -> tuple[bool, int, float]:
        of = card(scene, model)
        away = min((foe.gap_to(model.body.point[:2]) for foe in chargers), default=0.0)
        return Token.PRIZE in model.tokens, of.points + 50 * of.independent + 5 * of.kind.leads, away

    ranked = sorted(models, key=order)
    spared = [model for model in ranked if Token.PRIZE not in model.tokens]
    chosen = keeping_together(scene, spared, decision.least) if len(spared) >= decision.least else ranked
    reason = "losses from the front may put it out of reach of a charge" if chargers else "the bearer falls last"
    return routine(view, [model.id for model in chosen[: decision.least]], reason)


def join(board: Board, view: View, decision: Decision) -> list[Plan]:
    if scores_alone(board):
        return routine(view, "alone", "a character on his own scores as a unit")
    return routine(view, decision.default, "a character is safest in a unit that keeps his pace")
