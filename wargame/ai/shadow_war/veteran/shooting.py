"""Who shoots, with what, at whom, and when it is better to stay hidden."""

from functools import cached_property

import numpy as np

from wargame.ai.plans import Plan, Term, ranked, routine, terms
from wargame.ai.shadow_war.veteran.arsenal import (
    DOWN,
    FLESH_WOUND,
    WEBBED,
    armed,
    bite,
    brawling,
    clash,
    exposed,
    guns,
    health,
    rows,
)
from wargame.ai.shadow_war.veteran.glimpses import Array, covers, figures, figures_at, gaps
from wargame.ai.shadow_war.veteran.objectives import ALARM
from wargame.ai.shadow_war.veteran.positions import Positions
from wargame.ai.shadow_war.veteran.survey import STAYS, Survey
from wargame.editions.shadow_war.basics import View as Scene
from wargame.editions.shadow_war.basics import attacker, card, opponents
from wargame.editions.shadow_war.cards import Arms
from wargame.editions.shadow_war.damage import Fate
from wargame.editions.shadow_war.hacking import structure_at_hand
from wargame.editions.shadow_war.modifiers import is_under
from wargame.editions.shadow_war.sentries import is_quiet
from wargame.editions.shadow_war.shooter import why_not_shoot
from wargame.editions.shadow_war.shooting import deeds
from wargame.editions.shadow_war.words import ARC, TRIED, At, Stat, Token
from wargame.engine.aiming import PathPoint, facing
from wargame.engine.attacks import Attack, Forecast
from wargame.engine.decisions import Answer, ChooseModels, Decision
from wargame.engine.state import Model
from wargame.engine.views import View
from wargame.table.geometry import gap

JAM = 0.25
"""The share of a fighter that goes with its only gun."""
WAITING = 0.7
"""An overwatch shot that may come, against one in hand."""
MARKERLIGHT = "markerlight"
MARKING = TRIED + MARKERLIGHT
_POWERS = {"purge-soul": ("strikes at the mind, past armour", 0.25), "mindshackle": ("may turn an enemy's gun", 0.08)}


def next_shooter(view: View, decision: ChooseModels) -> list[Plan]:
    """Cheap markerlights go first, and then the best guns. The hidden wait to see whether a shot is still needed."""

    scene: Scene = view

    def urgency(model: Model) -> tuple[bool, bool, float]:
        marks = MARKERLIGHT in deeds(view, At.INSTEAD_OF_SHOOTING, model)
        return marks, Token.HIDDEN not in model.tokens, scene.rules.worth(model) * (-1 if marks else 1)

    model = max((view.state.models[number] for number in decision.models), key=urgency)
    return [Plan([model.id], f"Shoot with {view.name(model)} next", (Term("its shot shapes the others'", 0),))]


def marks(survey: Survey, marker: Model) -> Array:
    """For each enemy, what those who have yet to shoot would gain if it had no cover."""
    found, (apart, out, _) = np.zeros(len(survey.foes)), survey.sights
    for number, friend in enumerate(survey.friends):
        if friend is not marker and Token.ACTED not in friend.tokens and not why_not_shoot(survey.scene, friend):
            moved, cover = int(Token.MOVED in friend.tokens), out[number, :, STAYS]
            odds = survey.fire(friend)[survey.each, moved, rows(apart[number, :, STAYS]), :, survey.ran]
            worth = odds[..., 0] * survey.worth[:, None] + odds[..., 1] * survey.jolt[:, None]
            worth *= ((1 - survey.hidden) * (cover < 3))[:, None]
            lit = np.array([is_under(survey.scene, foe, "marked") for foe in survey.foes])
            found += np.maximum(worth[:, 0] - worth[survey.each, np.where(lit, 0, cover)].max(), 0)
    return 0.7 * found * (survey.sights[1][survey.friends.index(marker), :, STAYS] < 3)


class Trigger:
    """One fighter with a shot to take."""

    def __init__(self, survey: Survey, model: Model) -> None:
        self.survey, self.scene, self.model = survey, survey.scene, model
        self.guns = guns(self.scene.rules, armed(self.scene, model))

    @cached_property
    def at(self) -> Positions:
        return Positions.here(self.survey, self.model)

    def _exposure(self, target: Model, hits: float, arms: Arms | None) -> float:
        survey, tokens = self.survey, self.model.tokens
        if Token.HIDDEN not in tokens or Token.SHOT in tokens or self.model.side != survey.side:
            return 0.0
        stops = np.array([foe is target for foe in survey.foes]) * hits * (1 - 0.7 * survey.recovers)
        lost = max(0.0, self.at.danger(stops)[0] - self.at.danger_hidden[0])
        return float(lost * (0.5 if arms and arms.has(Stat.SILENT) else 1))

    def outcome(self, target: Model, forecast: Forecast, arms: Arms | None = None) -> tuple[Term, ...]:
        survey, scene, name = self.survey, self.scene, self.scene.name(target)
        odds, wounds = {chance.label: chance.probability for chance in forecast.chances}, card(scene, target).wounds
        whole, worth = health(Fate.of(target), wounds), survey.stakes.of(target)
        felled, hits = forecast.chances[0].probability, 1 - odds["no effect"]
        harm = felled * (whole - 0.8 * DOWN * ("down or out" in odds)) + odds.get("webbed", 0) * whole * (1 - WEBBED)
        harm += odds.get("wounded", 0) * (0.85 / wounds) + odds.get("flesh wound", 0) * (1 - FLESH_WOUND)
        jolt = (
            survey.jolt[survey.foes.index(target)] * (1.8 if survey.their_turn else 1) if target in survey.foes else 0
        )
        jams = sum(risk.probability for risk in forecast.risks) / len({gun.arms.supply for gun in self.guns} or {0})
        noisy = is_quiet(scene) and survey.side == attacker(scene)
        return terms(
            (f"{'fells' if card(scene, target).fights else 'destroys'} {name} {felled:.0%} of the time", harm * worth),
            (f"hits and pins it {hits:.0%} of the time", hits * jolt),
            ("may run out of ammunition", -jams * JAM * survey.stakes.of(self.model)),
            ("gives away its hiding place", -self._exposure(target, hits, arms)),
            (
                "may raise the alarm",
                -noisy * ALARM * survey.stakes.unit * (0.3 if arms and arms.has(Stat.SILENT) else 0.6),
            ),
        )

    def shot(self, decision: Attack, weapon: str, number: int) -> Plan:
        scene, target, forecast = self.scene, self.scene.state.models[number], decision.forecast(weapon, number)
        key = weapon.rstrip("!&").partition("*")[0]
        arms = next((gun.arms for gun in self.guns if gun.arms.id == key), None)
        found, hits = list(self.outcome(target, forecast, arms)), 1 - forecast.chances[-1].probability
        template = decision.template and decision.template(weapon, number)
        shares = dict.fromkeys((each.id for each in opponents(scene, target)), hits)
        if template:
            lands = min(1.0, 1.2 * hits + 0.1)
            shares = dict.fromkeys(template.wholly, lands) | dict.fromkeys(template.partly, lands / 2)
        for other, share in ((scene.state.models[n], share) for n, share in shares.items() if n != number):
            harm = bite(scene.rules, self.model.card, arms, exposed(other))[0] if arms else 0.3
            points = share * (harm + self.survey.weights.pinning / 2) * self.survey.stakes.of(other)
            friend = other.side == self.survey.side
            found.append(
                Term(f"{'may hit' if friend else 'also catches'} {scene.name(other)}", points * (1, -1.2)[friend])
            )
        label = next(choice.label for choice in decision.weapons if choice.id == weapon)
        return Plan(
            {"weapon": weapon, "targets": [number]}, f"Shoot {scene.name(target)} with the {label}", tuple(found)
        )

    def deed(self, decision: Decision, answer: str, best: float = 0.0) -> Plan | None:
        """`best` is the worth of its best shot."""
        survey, scene, unit = self.survey, self.scene, self.survey.stakes.unit
        label = next(option.label for option in decision.options if option.id == answer)
        if answer == "hold":
            wall = structure_at_hand(scene, self.model)
            blows = clash(scene.rules, brawling(self.model), brawling(wall))[0] * survey.stakes.of(wall) if wall else 0
            keeps = "stays hidden" if Token.HIDDEN in self.model.tokens else "saves its ammunition"
            return Plan(answer, label, (Term("can hack at it instead", blows) if blows else Term(keeps, 0),))
        if answer == MARKERLIGHT:
            return Plan(
                answer, label, terms(("strips a target's cover for the others", marks(survey, self.model).max() + 0.01))
            )
        if answer == "astral-aim":
            return Plan(answer, label, terms(("it still shoots afterwards, and better", 1.1 * best + 0.01)))
        if answer in _POWERS:
            return Plan(answer, label, terms((_POWERS[answer][0], _POWERS[answer][1] * unit)))
        return None


def _pairs(decision: Attack, thorough: bool) -> list[tuple[str, int]]:
    """A weapon's slower rates of fire come after its fastest, and only a thorough search tries them."""
    usable = [choice.id for choice in decision.weapons if not choice.why_not]
    fastest = {weapon.partition("*")[0]: weapon for weapon in reversed(usable)}.values()
    found = [
        (weapon, target) for weapon in usable if thorough or weapon in fastest for target in decision.targets(weapon)
    ]
    return found or decision.pairs()


def shot_plans(survey: Survey, decision: Decision) -> list[Plan]:
    assert decision.actor is not None
    trigger = Trigger(survey, survey.scene.state.models[decision.actor])
    shots = (
        [trigger.shot(decision, *pair) for pair in _pairs(decision, survey.thorough)]
        if isinstance(decision, Attack)
        else []
    )
    best = max((plan.score for plan in shots), default=0.0)
    return ranked(
        [*filter(None, (trigger.deed(decision, option.id, best) for option in decision.legal_options)), *shots]
    )


def price_shot(survey: Survey, decision: Decision, answer: Answer) -> Plan | None:
    assert decision.actor is not None
    if isinstance(decision, Attack) and isinstance(answer, dict):
        trigger = Trigger(survey, survey.scene.state.models[decision.actor])
        return trigger.shot(decision, answer["weapon"], answer["targets"][0])
    return next((plan for plan in shot_plans(survey, decision) if plan.answer == answer), None)


def reaction(survey: Survey, decision: PathPoint, index: int) -> Plan:
    scene = survey.scene
    watcher, mover = scene.state.models[decision.actor], scene.state.models[decision.mover]
    apart = gap(watcher.body, mover.body.at(decision.points[index]))
    found = Trigger(survey, watcher).outcome(mover, decision.forecast(index))
    return Plan(index, f'Shoot {scene.name(mover)} when it is {apart:.0f}" away', found)


def waiting(survey: Survey, decision: PathPoint) -> Plan:
    scene = survey.scene
    watcher = scene.state.models[decision.actor]
    later = survey.ambushed(Positions.here(survey, watcher).ambush()[0])
    later[[foe.id == decision.mover for foe in survey.foes]] = 0
    name = scene.name(survey.foes[int(later.argmax())])
    return Plan("hold", "Hold fire", terms((f"may get a better shot at {name}", WAITING * later.max())))


def reaction_plans(survey: Survey, decision: PathPoint) -> list[Plan]:
    """Of equal points the earliest is best, as a hit ends the move."""
    scene = survey.scene
    watcher, mover = scene.state.models[decision.actor], scene.state.models[decision.mover]
    own, path = figures([watcher.body]), figures_at(mover.body, np.array(decision.points))
    cover = np.minimum(covers(scene.rules.terrain, own, path)[0][0], 2)
    odds = survey.fire(watcher)[survey.foes.index(mover), 0, rows(gaps(own, path)[0]), cover, 1]
    best = np.argsort(-odds.sum(1).round(4), kind="stable")[: 4 if survey.thorough else 2]
    return ranked([*(reaction(survey, decision, int(index)) for index in best), waiting(survey, decision)])


def watch_plans(view: View, survey: Survey, model: Model) -> list[Plan]:
    """The arc that holds the most of the enemy's likely moves."""
    worth = Positions.here(survey, model).ambush()[0] + 1e-3
    offsets = survey.replies[..., :2] - model.body.point[:2]
    angles = np.arange(48) * (np.pi / 24)
    ahead = np.cos(np.arctan2(offsets[..., 1], offsets[..., 0]) - angles[:, None, None])
    held = (worth * (ahead > np.cos(ARC / 2 - 0.08)) * (1 + 0.2 * ahead)).sum(2)
    best = int(held.sum(1).argmax())
    name = view.name(survey.foes[int(held[best].argmax())])
    return routine(view, facing(float(angles[best])), f"covers the way that {name} may come")


def mark_plans(survey: Survey, decision: ChooseModels, marker: Model) -> list[Plan]:
    gains = zip(survey.foes, marks(survey, marker), strict=True)
    return ranked(
        Plan([foe.id], f"Mark {survey.scene.name(foe)}", terms(("the others can shoot past its cover", gain)))
        for foe, gain in gains
        if foe.id in decision.models
    )
