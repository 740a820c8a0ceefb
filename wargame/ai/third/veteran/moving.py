"""The Movement phase, and the short moves of the other phases."""

import numpy as np

from wargame.ai.plans import Plan, Term, ranked, routine, terms
from wargame.ai.third import moving as recruit
from wargame.ai.third.bands import Band
from wargame.ai.third.goals import sneaks
from wargame.ai.third.positions import Survey as Orders
from wargame.ai.third.veteran.board import US, Board
from wargame.ai.third.veteran.campaigns import Errands
from wargame.ai.third.veteran.formations import points_of
from wargame.ai.third.veteran.marching import Move, judge, likely_move, moves_for, search
from wargame.ai.third.veteran.survey import Spots, Survey
from wargame.editions.third.basics import card, mark, note_move, passengers, unmark
from wargame.editions.third.holds import Hold, hold_of, step_out
from wargame.editions.third.marches import march_of
from wargame.editions.third.missions import Aim
from wargame.editions.third.movement import why_not_move
from wargame.editions.third.objectives import LEAVE
from wargame.editions.third.words import Sort, Token
from wargame.engine.decisions import Answer, ChooseModels, Decision
from wargame.engine.march import Places
from wargame.engine.squads import SquadMove, placed
from wargame.engine.state import Status
from wargame.engine.views import View

_BY_ORDER = "the mission calls for it"
_MATES = 4
_FIRST_MOVES = ("move", "slowed")


def _offers(decision: Decision, option: str) -> bool:
    return any(each.id == option for each in decision.legal_options)


def next_mover(board: Board, view: View, decision: ChooseModels) -> list[Plan]:
    """A transport goes before its passengers, who can then get out where it stops and still charge."""
    if board.scene.rules.mission.roles:
        return routine(view, recruit.next_mover(board, decision), "those in front make room for the rest")
    bands = dict.fromkeys(board.band_of(model) for model in decision.models)

    def turn(band: Band) -> tuple[bool, bool, float]:
        return band.is_character, bool(band.holder), min((foe.gap_to(band.at) for foe in board.foes), default=0.0)

    first = min(bands, key=turn)
    return [Plan([first.models[0].id], f"Move {first.unit.name} next", (Term("those in front go first", 0.0),))]


def scores_alone(board: Board) -> bool:
    """It is the last move of a battle in which every unit in the enemy's zone scores."""
    return board.scene.rules.mission.aim is Aim.ENEMY_ZONE and bool(board.scene.state.round) and not board.turns[US]


def _parting(board: Board, decision: SquadMove) -> str | None:
    if not scores_alone(board):
        return None
    zone = board.campaign.chart.zone(1 - board.side)
    able = (body for body in decision.march.bodies if zone.distance(body.outline) < 4.5)
    return next((option for body in able if _offers(decision, option := f"alone {body.id}")), None)


def _errand(board: Board, band: Band, decision: SquadMove) -> Answer | None:
    """A move that the mission dictates."""
    if not isinstance(board.campaign, Errands):
        return None
    orders = Orders(board, band)
    if _offers(decision, LEAVE.id):
        return LEAVE.id
    if orders.goal.enter and _offers(decision, Hold(orders.goal.enter).id):
        return Hold(orders.goal.enter).id
    if sneaks(board) and decision.kind == "move":
        return recruit.move(board, decision)
    places = None if band.locked else recruit.to_the_goal(orders, decision.march)
    return placed(places) if places else None


def _survey_for(board: Board, decision: SquadMove) -> Survey:
    """A unit that runs may yet charge. One that consolidates has done both."""
    band = board.band_of(decision.march.bodies[0].id)
    return Survey(
        board, band, fires=decision.kind in (*_FIRST_MOVES, "reform"), charges=decision.kind in (*_FIRST_MOVES, "run")
    )


def _boarding(survey: Survey, decision: SquadMove) -> list[Plan]:
    plans, scene = [], survey.board.scene
    for option in (each for each in decision.legal_options if each.id.startswith("board ")):
        holder = scene.state.models[option.models[0]]
        if card(scene, holder).sort is Sort.VEHICLE and not holder.tokens.keys() & {Token.IMMOBILE, Token.ACTED}:
            sketch = scene.sketch()
            for model in (sketch.state.models[each.id] for each in survey.band.models):
                model.tokens |= {Token.ABOARD: holder.id, Token.MOVED: 1}
                model.body, model.status = model.body.at(holder.body.point), Status.LEFT
            inside = _in(Board(sketch, survey.board.side, survey.weights), survey.band)
            scores, outside = inside.scores(inside.staying()), survey.scores(survey.staying())
            ride = terms(("a ride to where it is needed", scores.base - outside.base))
            plans.append(
                Plan(option.id, f"Put {survey.band.unit.name} into {scene.name(holder)}", scores.terms(0) + ride)
            )
    return plans


def _in(board: Board, band: Band) -> Survey:
    return Survey(board, board.band(band.unit))


def _engaging(survey: Survey, decision: SquadMove) -> list[Plan]:
    here = survey.scores(survey.staying()).terms(0)
    return [
        Plan(f"engage {foe.unit.id}", f"Engage {foe.unit.name}", here + survey.charge_on(n, fresh=False))
        for n, foe in enumerate(survey.foes.bands)
        if _offers(decision, f"engage {foe.unit.id}")
    ]


def _as_it_will_be(board: Board, band: Band) -> Board:
    """With the nearest friends that have yet to move where they are likely to go."""
    scene, sketch, quick = board.scene, board.scene.sketch(), Board(board.scene, board.side, board.weights)
    free = (b for b in quick.friends if b.unit is not band.unit and not b.locked and not b.has(Token.SECTION))
    for friend in sorted((b for b in free if not b.holder and not why_not_move(scene, b.unit)), key=band.gap)[:_MATES]:
        if spot := likely_move(Survey(quick, friend), march_of(scene, friend.models, friend.speed)):
            models = [sketch.state.models[each.id] for each in friend.models]
            note_move(models, float(spot.gone))
            mark(models, Token.ACTED)
            for model, (x, y, z) in zip(models, spot.places.tolist(), strict=True):
                for each in (model, *passengers(sketch, model)):
                    each.body = each.body.at((x, y, z))
    return Board(sketch, board.side, board.weights, thorough=True)


def move(board: Board, view: View, decision: SquadMove) -> list[Plan]:
    band = board.band_of(decision.march.bodies[0].id)
    if errand := _errand(board, band, decision):
        return routine(view, errand, _BY_ORDER)
    if band.locked or band.has(Token.PLANTING) or band.has(Token.SECTION):
        stays = _offers(decision, "stay") and band.has(Token.PLANTING)
        return routine(view, "stay" if stays else decision.default, "it has its hands full where it is")
    if parting := _parting(board, decision):
        return routine(view, parting, "a character on his own scores as a unit")
    may_shock = any(each.id.startswith("shock") for each in decision.options) and board.turns[US] > 1
    if shock := may_shock and recruit.shock_for(Orders(board, band), decision):
        return routine(view, shock, "they are likely to run, and can do it little harm")
    foresees = board.thorough and decision.kind == "move"
    survey = _survey_for(_as_it_will_be(board, band) if foresees else board, decision)
    plans = moves_for(survey, decision.march, _offers(decision, "stay"))
    plans += _engaging(survey, decision) if decision.kind == "consolidate" else _boarding(survey, decision)
    return ranked(plans) or routine(view, decision.default, "it has nowhere else to go")


def slowed(board: Board, view: View, decision: SquadMove) -> list[Plan]:
    """The dice have cut a move short, so it is thought out again. The unit counts as moving, whatever it does."""
    survey, march = _survey_for(board, decision), decision.march
    if isinstance(board.campaign, Errands) or survey.band.locked or not march.coherency or not decision.preview:
        return routine(view, decision.default, "it goes as far as it can")
    moves = [Move(decision.default, decision.preview), *search(survey, march)]
    moved = [each for each in moves if each.places != march.starts]
    return ranked(judge(survey, march, moved or moves))


def price_move(board: Board, view: View, decision: SquadMove, answer: Answer) -> Plan | None:
    survey, march = _survey_for(board, decision), decision.march
    if survey.band.locked or survey.band.has(Token.SECTION) or _errand(board, survey.band, decision):
        return None
    if not isinstance(answer, str):
        return judge(survey, march, [Move(answer, decision.read(answer).places)])[0]
    if answer == "stay" and march.allows({}):
        return judge(survey, march, [Move(answer, {})])[0]
    return next((p for p in (*_engaging(survey, decision), *_boarding(survey, decision)) if p.answer == answer), None)


def _outside(board: Board, band: Band, places: Places) -> Survey:
    sketch = board.scene.sketch()
    models = [sketch.state.models[each] for each in places]
    unmark(models, Token.ABOARD)
    note_move(models, 0)
    for model in models:
        model.body, model.status = places[model.id], Status.ON_TABLE
    return _in(Board(sketch, board.side, board.weights), band)


def _judge_exits(board: Board, band: Band, exits: list[Places]) -> list[Plan]:
    """Staying aboard, and then each way of getting out."""
    assert band.holder
    inside, name, carrier = Survey(board, band), band.unit.name, board.scene.name(band.holder)
    aboard = inside.scores(inside.staying())
    plans = [Plan("stay", f"Keep {name} in {carrier}", aboard.terms(0))]
    if exits:
        spots = Spots(np.array([points_of(band, places) for places in exits]), np.ones(len(exits)))
        scores = _outside(board, band, exits[0]).scores(spots, care=3)
        afoot = terms(("going on foot from here", scores.base - aboard.base))
        plans += [Plan(placed(p), f"Get {name} out of {carrier}", scores.terms(n) + afoot) for n, p in enumerate(exits)]
    return plans


def _rides(board: Board, band: Band) -> bool:
    """It is in a transport, and free to stay or to get out."""
    in_vehicle = band.holder is not None and card(board.scene, band.holder).sort is Sort.VEHICLE
    return in_vehicle and not isinstance(board.campaign, Errands)


def price_exit(board: Board, view: View, decision: SquadMove, answer: Answer) -> Plan | None:
    band = board.band_of(decision.march.bodies[0].id)
    if not _rides(board, band) or (isinstance(answer, str) and answer != "stay"):
        return None
    exits = [] if answer == "stay" else [decision.read(answer).places]
    return _judge_exits(board, band, exits)[-1]._replace(answer=answer)


def disembark(board: Board, view: View, decision: SquadMove) -> list[Plan]:
    band = board.band_of(decision.march.bodies[0].id)
    hold = hold_of(board.scene, band.models[0])
    if not hold or not _rides(board, band) or not _offers(decision, "stay"):
        return routine(view, recruit.disembark(board, decision), _BY_ORDER)
    x, y = min(board.enemies, key=band.gap).at
    ways = [(x, y), (2 * band.at[0] - x, 2 * band.at[1] - y), board.campaign.chart.centre]
    return ranked(_judge_exits(board, band, [p for way in ways if (p := step_out(decision.march, hold, way))]))
