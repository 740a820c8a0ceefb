"""Shooting, assaults, and what follows a won combat."""

import numpy as np

from wargame.ai.plans import Plan, Term, ranked, routine, terms
from wargame.ai.third import fighting as recruit
from wargame.ai.third.bands import Band
from wargame.ai.third.goals import goal_of, sneaks
from wargame.ai.third.veteran.armies import has_rule
from wargame.ai.third.veteran.board import THEM, US, Board
from wargame.ai.third.veteran.campaigns import Errands
from wargame.ai.third.veteran.gunnery import Floats, chance_within, soft, wound_of
from wargame.ai.third.veteran.survey import Spots, Survey
from wargame.editions.third.basics import card, is_swift, passengers
from wargame.editions.third.charges import HOLD_BACK, in_reach, why_not_assault
from wargame.editions.third.fleet import RUN
from wargame.editions.third.shooting import HOLD, SMOKE
from wargame.editions.third.volleys import Mode
from wargame.editions.third.words import Stat, Token
from wargame.engine.attacks import Attack
from wargame.engine.decisions import Answer, ChooseModels, Decision
from wargame.engine.views import View

_SMOKE_SPARES = 0.45
_ROUND = np.array([(np.cos(angle), np.sin(angle), 0.0) for angle in np.arange(12) * np.pi / 6])


def next_shooter(board: Board, view: View, decision: ChooseModels) -> list[Plan]:
    """Those that open a transport go first, and those that may charge go last. A unit with a choice waits to see."""
    if board.scene.rules.mission.roles:
        return routine(view, recruit.next_shooter(board, decision), "long guns go first")
    worths, foes = board.harm(board.volleys()), board.armies[THEM]

    def turn(model: int) -> tuple[bool, bool, float]:
        band = board.band_of(model)
        row, gaps = worths[board.number(band)], board.gaps[board.number(band)]
        opens = bool(row.max() and foes.bands[int(row.argmax())].riders)
        return not opens, not row.max() or gaps.min() < band.lunge, np.sort(row)[-2:-1].sum() / (row.max() + 1e-6)

    first, reason = min(decision.models, key=turn), Term("the others can better suit their fire to what it does", 0.0)
    return [Plan([first], f"Shoot with {board.band_of(first).unit.name} next", (reason,))]


def _charges(survey: Survey) -> list[Plan]:
    board, band = survey.board, survey.band
    if why_not_assault(board.scene, band.unit):
        return []
    reach = in_reach(board.scene, band.unit)
    return [
        Plan(str(foe.unit.id), f"Assault {foe.unit.name} with {band.unit.name}", survey.charge_on(n))
        for n, foe in enumerate(survey.foes.bands)
        if foe.unit in reach
    ]


def _wounds(board: Board, foe: Band, worth: float) -> float:
    """A forecast's worth as wounds. It counts a third of a transport's passengers."""
    riders = sum(card(board.scene, model).points for model in passengers(board.scene, foe.models[0]))
    return max(worth, 0.0) / (wound_of(foe.card) + riders // 3)


def _charge_denied(board: Board, foe: Band, wounds: float) -> float:
    """What it costs if the foe takes its casualties from the front, and so gets out of reach of a charge."""
    (ours, foes), brawl, number = board.armies, board.brawls[US], board.number(foe, THEM)
    ranges = ours.least(board.ranges(ours.points, ours.girth[:, None])[:, foes.models_of(number)], 0)
    near = (ranges < ours.lunge[:, None]).sum(1)
    able = (near > 0) * (near < len(foe.models)) * ours.each(lambda band: not (band.locked or band.has(Token.BRACED)))
    gains = np.maximum(brawl.dealt - brawl.taken, 0)[:, :, number].mean(0) * (ours.exposed > 0)
    return float(0.7 * (gains * able * soft(wounds / foe.card.wounds + 0.5 - near, 0.6)).max())


def _volleys(board: Board, band: Band, decision: Attack, modes: list[str]) -> list[Plan]:
    pairs = [(mode, target) for mode in modes for target in decision.targets(mode)]
    known = [band.unit for band in board.enemies]
    pairs = [(mode, target) for mode, target in pairs if board.band_of(target).unit in known]
    wounds, plans = np.zeros((len(pairs) + 1, len(known))), []
    for row, (mode, target) in enumerate(pairs):
        foe = board.band_of(target)
        wounds[row, known.index(foe.unit)] = _wounds(board, foe, decision.forecast(mode, target).worth)
    alone, together = (board.harm(each).sum(1) for each in (wounds, board.with_the_rest(band, wounds)))
    for row, (mode, target) in enumerate(pairs):
        name, shared = board.band_of(target).unit.name, 0.7 * (together[row] - together[-1] - alone[row])
        denied = _charge_denied(board, board.band_of(target), wounds[row].sum()) if board.thorough else 0.0
        harm = "damage to" if board.band_of(target).card.armour else f"about {wounds[row].sum():.1f} wounds on"
        reasons = terms(
            (f"{harm} {name}", alone[row]),
            ("adds to the others' fire" if shared > 0 else "others could deal with it", shared),
            ("its losses may put it out of reach of a charge", -denied),
            ("the risk to the firers", min(0.0, decision.forecast(mode, target).worth)),
        )
        manner = ", and stay ready to assault" * (mode == Mode.LIGHT)
        plans.append(Plan({"weapon": mode, "targets": [target]}, f"Fire {band.unit.name} at {name}{manner}", reasons))
    return plans


def _steps(survey: Survey, inches: float) -> tuple[Floats, list[tuple[Term, ...]]]:
    """The scores of standing still, and of going so far in each direction."""
    places = survey.here + np.vstack([np.zeros(3), inches * _ROUND])[:, None]
    scores = survey.scores(Spots(places, np.ones(len(places))))
    totals = np.where(survey.board.ground.is_open(places).mean(1) > 0.6, scores.total, scores.total[0])
    return totals, [scores.terms(n) for n in range(len(places))]


def _run(board: Board, band: Band) -> float:
    survey = Survey(board, band, fires=False)
    totals = np.mean([(found := _steps(survey, inches)[0]).max() - found[0] for inches in (2.0, 5.0)])
    counters = [band.gap_to(marker.point[:2]) for marker in board.scene.state.markers]
    return float(totals) + sum(max(0.0, 1 - gap / 6) * 0.2 * board.campaign.cost / len(counters) for gap in counters)


def shoot(board: Board, view: View, decision: Attack) -> list[Plan]:
    band, options = board.band_of(decision.actor), {option.id for option in decision.legal_options}
    if sneaks(board):
        return routine(view, RUN.id if RUN.id in options else HOLD.id, "a shot would raise the alarm")
    survey, name = Survey(board, band), band.unit.name
    light = any(weapon.id == Mode.LIGHT for weapon in decision.weapons)
    charge = max(_charges(survey), key=lambda plan: plan.score, default=None) if light else None
    lost = terms(("it cannot then assault", -max(0.0, charge.score))) if charge else ()
    plans = [
        plan._replace(terms=plan.terms + lost)
        if isinstance(plan.answer, dict) and plan.answer["weapon"] == Mode.BEST
        else plan
        for plan in _volleys(board, band, decision, [Mode.BEST.value, *[Mode.LIGHT.value] * bool(lost)])
    ]
    plans.append(Plan(HOLD.id, f"Hold the fire of {name}", (Term("it does no harm this turn", 0.0),)))
    if RUN.id in options:
        plans.append(Plan(RUN.id, f"Run with {name}", terms(("a better position", _run(board, band)))))
    if SMOKE.id in options:
        screen = ("fewer penetrating hits", _SMOKE_SPARES * survey.fire_feared)
        spent = ("the smoke is then spent", -0.03 * survey.worth * min(1.0, board.turns[THEM] - 1))
        plans.append(Plan(SMOKE.id, f"Fire the smoke of {name}", terms(screen, spent)))
    return ranked(plans)


def price_shot(board: Board, view: View, decision: Attack, answer: Answer) -> Plan | None:
    """Weapons that are picked one by one are priced as the best would be."""
    meant = decision.read(answer)
    if isinstance(meant, str):
        return next((plan for plan in shoot(board, view, decision) if plan.answer == meant), None)
    mode, targets = Mode.BEST.value if meant[0] == Mode.CHOOSE else meant[0], meant[1][:1]
    plans = [*shoot(board, view, decision), *_volleys(board, board.band_of(decision.actor), decision, [mode])]
    alike = (plan for plan in plans if plan.answer == {"weapon": mode, "targets": targets})
    return None if sneaks(board) else next((plan._replace(answer=answer) for plan in alike), None)


def assault(board: Board, view: View, decision: Decision) -> list[Plan]:
    assert decision.actor is not None
    band = board.band_of(decision.actor)
    if isinstance(board.campaign, Errands) and (sneaks(board) or (goal := goal_of(board, band)).wreck or goal.leave):
        return routine(view, recruit.assault(board, decision), "the mission comes first")
    back = Plan(HOLD_BACK.id, f"Hold {band.unit.name} back", (Term("it keeps its place", 0.01 * band.worth),))
    return ranked([back, *(plan for plan in _charges(Survey(board, band)) if not decision.why_not(plan.answer))])


def follow_up(board: Board, view: View, decision: Decision) -> list[Plan]:
    assert decision.actor is not None
    band, foes = board.band_of(decision.actor), board.armies[THEM]
    survey, swift = Survey(board, band, fires=False, charges=False), is_swift(board.scene, band.unit)
    running = [foe for foe in foes.bands if foe.has(Token.FLEEING) and foe.has(Token.FOUGHT) and band.gap(foe) < 18]
    quarry = min(running or foes.bands, key=band.gap)
    way = np.append(np.subtract(quarry.at, band.at), 0)
    there = survey.here + way * min(1, (7 + 3.5 * swift) / (np.linalg.norm(way) + 1e-6))
    caught = bool(running) * (1 - chance_within(band.gap(quarry) - 3.5 * swift)) * (not has_rule(quarry, Stat.NO_FEAR))
    prize = terms((f"may cut down {quarry.unit.name}", caught * board.stakes[THEM].total[board.number(quarry, THEM)]))
    totals, reasons = _steps(survey, 2.5)
    ahead = survey.scores(Spots(there[None], np.ones(1))).terms(0)
    return ranked(
        [
            Plan("consolidate", f"Consolidate {band.unit.name}", reasons[int(totals.argmax())]),
            Plan("advance", f"Advance with {band.unit.name}", ahead + prize),
        ]
    )
