"""Uses the tactics and abilities that act at a moment: who may, on whom, and to what end."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from wargame.editions.kill_team.basics import SCRIPTS, Game, Situation, Table, is_shaken, roster
from wargame.editions.kill_team.command_points import BETWEEN_PHASES, pay, price, why_not_afford
from wargame.editions.kill_team.effects import Pick, Rule
from wargame.editions.kill_team.injury import mortal_wounds
from wargame.editions.kill_team.modifiers import characteristic, grant, holds, in_force, relates
from wargame.editions.kill_team.moments import Moment, announce, moment_text
from wargame.editions.kill_team.words import At, Stat, To, Token, Who
from wargame.engine.decisions import ChooseModels, Decision, Interruption, Option, ids
from wargame.engine.dice import Amount
from wargame.engine.hooks import Flow
from wargame.engine.rolls import amount, succeeds
from wargame.engine.state import Model
from wargame.names import plural
from wargame.table.geometry import gap, within


class Trigger(NamedTuple):
    key: str
    rule: Rule
    bearer: int | None
    """The model that has the rule, if it is not the whole team's."""


@dataclass
class Use:
    key: str
    rule: Rule
    side: int
    moment: Moment
    bearer: Model | None = None
    picked: Model | None = None
    amount: int = 1

    @property
    def source(self) -> Model | None:
        """The model whose moment it is, or else the bearer."""
        return self.moment.situation.model if self.moment.situation else self.bearer

    @property
    def recipient(self) -> Model | None:
        if self.rule.to in (To.TARGET, To.TARGETS_TEAM):
            return self.moment.situation.target if self.moment.situation else None
        return self.picked or self.source

    @property
    def model(self) -> Model:
        """Whom it is used on."""
        assert self.recipient, f"{self.rule.name} needs a model"
        return self.recipient

    @property
    def holder(self) -> tuple[int, Model | None]:
        """The side and the model that its grants are put on."""
        if self.rule.to is To.TARGETS_TEAM:
            return self.model.side, None
        return self.side, None if self.rule.to is To.TEAM else self.recipient


def local_id(key: str) -> str:
    return key.partition(":")[2]


def _reaches(pick: Pick, side: int, source: Model | None, model: Model) -> bool:
    if source is None:
        return (model.side != side) == (pick.who is Who.ENEMIES)
    related = (
        relates(pick.who, source, model) if source.side == side else (model.side != side) == (pick.who is Who.ENEMIES)
    )
    return related and (not pick.within or within(gap(source.body, model.body), pick.within))


def candidates(scene: Table, use: Use) -> list[Model]:
    pick, source = use.rule.pick, use.bearer or use.source
    if pick is None:
        return []
    found = scene.state.models if use.moment.among is None else use.moment.among
    undeployed = use.moment.at is At.BEFORE_DEPLOYMENT
    return [
        model
        for model in found
        if (undeployed or model.on_table)
        and _reaches(pick, use.side, source, model)
        and (source or not pick.within or any(other.side == use.side for other in scene.near(model.body, pick.within)))
        and holds(scene, pick.when, Situation(model, use.source))
        and not in_force(scene, use.key, use.side, model)
    ]


def _situation(scene: Table, use: Use) -> Situation:
    """What `when` is asked of. For a moment of the whole team, any of its models will do."""
    return use.moment.situation or Situation(use.bearer or roster(scene, use.side)[0])


def applies(scene: Table, use: Use) -> bool:
    rule, bearer, subject = use.rule, use.bearer, use.moment.situation
    if rule.phases and scene.state.phase not in rule.phases:
        return False
    if bearer and not (bearer.on_table or use.moment.at is At.BEFORE_DEPLOYMENT):
        return False
    if bearer and (
        (is_shaken(bearer) and not rule.while_shaken) or (rule.gains and Token.MANIPULATED in bearer.tokens)
    ):
        return False
    if subject and rule.subject and not _reaches(rule.subject, use.side, bearer, subject.model):
        return False
    if subject and not rule.subject and (subject.model.id != bearer.id if bearer else subject.model.side != use.side):
        return False
    if why_not_afford(scene, use.side, rule, bearer) or not holds(scene, rule.when, _situation(scene, use)):
        return False
    if rule.pick:
        return bool(candidates(scene, use))
    return not (rule.grants and in_force(scene, use.key, *use.holder))


def telling_picks(scene: Table, use: Use) -> list[Model]:
    """The candidates on whom using the rule would matter, dearest first."""
    found = [model for model in candidates(scene, use) if holds(scene, use.rule.matters, Situation(model))]
    return sorted(found, key=lambda model: -scene.rules.cards[model.card].points)


def option(scene: Table, name: str, use: Use) -> Option:
    rule = use.rule
    matters = bool(telling_picks(scene, use)) if rule.pick else holds(scene, rule.matters, _situation(scene, use))
    label = f"{rule.name} ({scene.name(use.bearer)})" if ":" in name and use.bearer else rule.name
    return Option(name, label, rule.text, cost=price(rule), advised=matters)


def uses(scene: Table, side: int, moment: Moment) -> list[Use]:
    found = []
    for key, rule, bearer_id in scene.rules.triggers[side].get(moment.at, ()):
        if rule.phases and scene.state.phase not in rule.phases:
            continue
        bearer = None if bearer_id is None else scene.state.models[bearer_id]
        if not bearer or bearer.side == side or rule.cost is None:
            found.append(Use(key, rule, bearer.side if bearer else side, moment, bearer))
    return found


def usable_tactics(scene: Table, side: int, moment: Moment) -> dict[str, Use]:
    """By option id. Where several models offer the same rule, the later ones add their own id."""
    usable: dict[str, Use] = {}
    for use in uses(scene, side, moment):
        if use.rule.cost is not None and use.key not in moment.used and applies(scene, use):
            name = local_id(use.key)
            usable[f"{name}:{use.bearer.id}" if name in usable and use.bearer else name] = use
    return usable


def options(scene: Table, usable: dict[str, Use]) -> tuple[Option, ...]:
    return tuple([option(scene, name, use) for name, use in usable.items()])


def on_moment(play: Game, moment: Moment) -> Flow[None]:
    sides = (*play.state.order, *range(len(play.state.sides), len(play.rules.triggers)))
    for side in sides if moment.side is None else (moment.side,):
        if not (possible := uses(play, side, moment)):
            continue
        for use in possible:
            if use.rule.cost is None and applies(play, use):
                yield from apply(play, use)
        while not moment.averted and (usable := usable_tactics(play, side, moment)):
            offered = options(play, usable)
            answer = yield Decision(
                player=side,
                kind="tactic",
                title="Use a tactic?",
                prompt=f"{moment_text(play, moment)}. Use a tactic now, or go on without.",
                options=(*offered, Option("pass", "No tactic", passes=True)),
                actor=moment.situation.model.id if moment.situation else None,
                suggest=next((each.id for each in offered if each.advised and each.cost == "free"), "pass"),
                interruption=Interruption.TACTIC,
                matters=any(each.advised and _is_urgent(play, usable[each.id]) for each in offered),
            )
            if answer == "pass":
                break
            yield from apply(play, usable[answer])


def _is_urgent(scene: Table, use: Use) -> bool:
    """Of a rule that matters."""
    if not use.rule.urgent:
        return True
    situations = map(Situation, telling_picks(scene, use)) if use.rule.pick else [_situation(scene, use)]
    return any(holds(scene, use.rule.urgent, situation) for situation in situations)


def apply(play: Game, use: Use) -> Flow[None]:
    rule, targets = use.rule, [use.picked]
    if rule.pick and rule.pick.each:
        targets = [*candidates(play, use)]
    elif rule.pick and not use.picked:
        choices = candidates(play, use)
        answer = yield ChooseModels(
            player=use.side,
            kind="pick",
            title=rule.name,
            prompt=f"Choose a model. {rule.text}",
            models=ids(choices),
            options=(Option("pass", "Skip", passes=True),) if rule.cost is None and not rule.pick.forced else (),
            actor=use.bearer.id if use.bearer else None,
            suggest=lambda: [(telling_picks(play, use) or choices)[0].id],
        )
        if answer == "pass":
            return
        targets = [play.state.models[answer[0]]]
    if use.moment.at not in BETWEEN_PHASES or not rule.cost:
        use.moment.used.add(use.key)
    pay(play, use.side, rule, use.bearer)
    for target in targets:
        on = replace(use, picked=target)
        if use.moment.at is not At.POSITIONS_CHANGE:
            cost = f" ({price(rule)})" if rule.cost else ""
            named = on.recipient if rule.to is not To.TEAM else None
            play.heading(use.side, f"{rule.name}{cost}" + (f": {play.name(named)}" if named else ""))
        yield from take_effect(play, on)
    if rule.cost:
        yield from announce(play, At.AFTER_TACTIC, side=use.side, cost=rule.cost)


def _succeeds(play: Game, use: Use) -> Flow[bool]:
    if use.rule.beats_leadership:
        leadership = characteristic(play, use.model, Stat.LD)
        rolled = yield from amount(play, f"Beat {leadership} on", Amount.parse(use.rule.beats_leadership), use.side)
        return rolled > leadership
    return not use.rule.needs or (yield from succeeds(play, "Needs", use.rule.needs, use.side))


def take_effect(play: Game, use: Use) -> Flow[None]:
    rule = use.rule
    if not (yield from _succeeds(play, use)):
        if rule.otherwise:
            yield from mortal_wounds(play, use.model, Amount.parse(rule.otherwise))
        return
    use.amount = yield from amount(play, "Roll", Amount.parse(rule.amount), use.side)
    if rule.grants:
        grant(play, use.key, *use.holder, use.amount)
    if rule.gains:
        play.state.sides[use.side].add(rule.gains.value, use.amount)
        play.note(f"Gains {plural(use.amount, 'Command Point')}", "good")
    if rule.wounds and rule.later:
        use.model.tokens[Token.OWED_WOUNDS] = use.model.tokens.get(Token.OWED_WOUNDS, 0) + use.amount
    elif rule.wounds:
        cause = use.bearer or use.source or roster(play, use.side)[0]
        yield from mortal_wounds(play, use.model, Amount(plus=use.amount), Situation(cause, use.model))
    if rule.script:
        yield from SCRIPTS[rule.script](play, use) or ()


def collect_owed_wounds(play: Game) -> Flow[None]:
    for model in list(play.state.models):
        if (owed := model.tokens.pop(Token.OWED_WOUNDS, 0)) and model.on_table:
            enemies = play.enemies(model.side)
            cause = min(enemies, key=lambda enemy: gap(enemy.body, model.body), default=model)
            yield from mortal_wounds(play, model, Amount(plus=owed), Situation(cause, model))
