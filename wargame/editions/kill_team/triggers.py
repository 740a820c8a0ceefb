"""Uses the tactics and abilities that act at a moment: who may, on whom, at what cost, to what end."""

from dataclasses import dataclass

from wargame.editions.kill_team.basics import SCRIPTS, Game, Situation, Table, ids
from wargame.editions.kill_team.effects import Rule
from wargame.editions.kill_team.modifiers import grant, holds, relates
from wargame.editions.kill_team.moments import Moment
from wargame.editions.kill_team.words import Count, Who
from wargame.engine.decisions import ChooseModels, Decision, Interruption, Option
from wargame.engine.hooks import Flow
from wargame.engine.state import Model
from wargame.table.geometry import gap, within

USED = "used "
"""Before a tactic's name, the counter that says it has been used in this phase."""


@dataclass
class Use:
    key: str
    rule: Rule
    side: int
    moment: Moment
    bearer: Model | None = None
    """The model whose ability it is."""
    picked: Model | None = None

    @property
    def model(self) -> Model:
        """Whom it is used on."""
        model = self.picked or (self.moment.situation.model if self.moment.situation else self.bearer)
        assert model, f"{self.rule.name} needs a model"
        return model

    @property
    def option(self) -> Option:
        return Option(local_id(self.key), self.rule.name, self.rule.text, cost=f"{self.rule.cost} CP")


def local_id(key: str) -> str:
    return key.partition(":")[2]


def why_not_afford(scene: Table, side: int, rule: Rule) -> str | None:
    counters = scene.state.sides[side].counters
    if USED + rule.name in counters:
        return "A tactic can be used once a phase."
    if counters.get(Count.CP, 0) < (rule.cost or 0):
        return "Not enough Command Points."
    return None


def pay(play: Game, side: int, rule: Rule) -> None:
    play.state.sides[side].add(Count.CP, -(rule.cost or 0))
    play.state.sides[side].add(USED + rule.name, 1)


def candidates(scene: Table, use: Use) -> list[Model]:
    pick = use.rule.pick
    if pick is None:
        return []
    found = scene.enemies(use.side) if pick.who is Who.ENEMIES else scene.team(use.side)
    source = use.bearer or (use.moment.situation.model if use.moment.situation else None)
    if source:
        found = [model for model in found if relates(pick.who, source, model)]
        found = [model for model in found if not pick.within or within(gap(source.body, model.body), pick.within)]
    return [model for model in found if holds(scene, pick.when, Situation(model))]


def _applies(scene: Table, use: Use) -> bool:
    rule = use.rule
    if rule.phases and scene.state.phase not in rule.phases:
        return False
    situation = Situation(use.bearer) if use.bearer else use.moment.situation
    if situation and not holds(scene, rule.when, situation):
        return False
    return rule.pick is None or bool(candidates(scene, use))


def telling_picks(scene: Table, use: Use) -> list[Model]:
    """The candidates on whom using the rule would matter."""
    return [model for model in candidates(scene, use) if holds(scene, use.rule.matters, Situation(model))]


def _matters(scene: Table, use: Use) -> bool:
    if use.rule.pick:
        return bool(telling_picks(scene, use))
    return use.moment.situation is None or holds(scene, use.rule.matters, use.moment.situation)


def usable_tactics(scene: Table, side: int, moment: Moment) -> dict[str, Use]:
    """By option id."""
    usable = {}
    for key, rule in scene.rules.tactics_at[side].get(moment.at, ()):
        use = Use(key, rule, side, moment)
        if not why_not_afford(scene, side, rule) and _applies(scene, use):
            usable[local_id(key)] = use
    return usable


def on_moment(play: Game, moment: Moment) -> Flow[None]:
    for side in play.state.order if moment.side is None else (moment.side,):
        for bearer_id, key, rule in play.rules.abilities_at[side].get(moment.at, ()):
            use = Use(key, rule, side, moment, play.state.models[bearer_id])
            if play.state.models[bearer_id].on_table and _applies(play, use):
                yield from apply(play, use)
        while usable := usable_tactics(play, side, moment):
            answer = yield Decision(
                player=side,
                kind="tactic",
                title="Use a tactic?",
                prompt=f"{moment_name(play, moment)}.",
                options=(*(use.option for use in usable.values()), Option("pass", "No tactic", passes=True)),
                actor=moment.situation.model.id if moment.situation else None,
                suggest="pass",
                interruption=Interruption.TACTIC,
                matters=any(_matters(play, use) for use in usable.values()),
            )
            if answer == "pass":
                break
            yield from apply(play, usable[answer])


def moment_name(scene: Table, moment: Moment) -> str:
    who = f": {scene.name(moment.situation.model)}" if moment.situation else ""
    return f"{scene.state.phase} phase, {moment.at.value.removeprefix('phase ')}{who}"


def apply(play: Game, use: Use) -> Flow[None]:
    rule = use.rule
    if rule.pick and not use.picked:
        choices = candidates(play, use)
        answer = yield ChooseModels(
            player=use.side,
            kind="pick",
            title=rule.name,
            prompt=f"Choose a model. {rule.text}",
            models=ids(choices),
            options=(Option("pass", "Skip", passes=True),) if rule.cost is None else (),
            actor=use.bearer.id if use.bearer else None,
            suggest=lambda: [(telling_picks(play, use) or choices)[0].id],
        )
        if answer == "pass":
            return
        use.picked = play.state.models[answer[0]]
    if rule.cost is not None:
        pay(play, use.side, rule)
    if rule.cost is not None or rule.grants:
        cost = "" if rule.cost is None else f" ({rule.cost} CP)"
        play.heading(use.side, f"{rule.name}{cost}: {play.name(use.model)}")
    if rule.grants:
        grant(play, use.key, use.side, use.model)
    if rule.script:
        yield from SCRIPTS[rule.script](play, use) or ()
