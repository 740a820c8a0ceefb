"""Kill Team bound to one set-up: its cards, its rules indexed for play, and its answers to the window."""

from collections import defaultdict
from random import Random
from typing import Annotated

from pydantic import Field

from wargame.editions.kill_team import conditions, display, orders, victory, zones  # noqa: F401 (they register)
from wargame.editions.kill_team.armies import Force
from wargame.editions.kill_team.basics import STEPS, Table, card, is_broken
from wargame.editions.kill_team.cards import Card, Sourced, cards_of, index
from wargame.editions.kill_team.deployment import set_up_part
from wargame.editions.kill_team.effects import Rule
from wargame.editions.kill_team.markers import CONTROL, controller
from wargame.editions.kill_team.missions import Mission
from wargame.editions.kill_team.moments import Moment
from wargame.editions.kill_team.moving import dangerous_ground
from wargame.editions.kill_team.rounds import start_round
from wargame.editions.kill_team.tactical_reroll import offer_reroll
from wargame.editions.kill_team.triggers import local_id, on_moment, why_not_afford
from wargame.editions.kill_team.words import At, Count, Phase, Stat
from wargame.engine.display import Badge, Blurb, Datacard, Figure, Objective, TacticCard, Zone
from wargame.engine.hooks import Priority
from wargame.engine.moves import Walking
from wargame.engine.rolls import Roll
from wargame.engine.rules import Rules, Setup
from wargame.engine.state import Model, Side, State, Status


class KillTeamSetup(Setup):
    mission: Mission
    sides: Annotated[tuple[Force, ...], Field(min_length=2, max_length=2)]


class KillTeam(Rules):
    steps = STEPS
    phases = tuple(phase.value for phase in Phase)

    def __init__(self, setup: KillTeamSetup) -> None:
        super().__init__(setup)
        self.mission, self.title = setup.mission, setup.mission.name
        self.forces = [side.team.force(side.faction) for side in setup.sides]
        names = [side.faction.short or side.faction.name for side in setup.sides]
        self.side_names = tuple(
            f"{name} {names[: side + 1].count(name)}" if names.count(name) > 1 else name
            for side, name in enumerate(names)
        )
        self._owners: list[int] = []
        self.cards: list[Card] = []
        self.rulebook: dict[str, Rule] = {}
        """Every rule in the battle by `side:id`, as two factions may use one id for different rules."""
        self.tactics_at: list[dict[At, list[tuple[str, Rule]]]] = []
        self.abilities_at: list[dict[At, list[tuple[int, str, Rule]]]] = []
        self.auras: dict[Stat, list[tuple[int, Sourced]]] = defaultdict(list)
        for side, force in enumerate(setup.sides):
            self._enrol(side, force)
        self.card_count = len(self.cards)
        self.granted = {key: index(Sourced(rule.name, e) for e in rule.grants) for key, rule in self.rulebook.items()}
        self.stats_in_use = {effect.on for rule in self.rulebook.values() for effect in rule.effects + rule.grants}

        self.hooks.subscribe(Walking, Priority.CORE_RULE, dangerous_ground)
        self.hooks.subscribe(Roll, Priority.TACTIC, offer_reroll)
        for moment in Moment.__subclasses__():
            self.hooks.subscribe(moment, Priority.ABILITY, on_moment)

    def _enrol(self, side: int, force: Force) -> None:
        rules = force.faction.rules
        self.rulebook |= {f"{side}:{key}": rule for key, rule in rules.items()}
        self.tactics_at.append(defaultdict(list))
        self.abilities_at.append(defaultdict(list))
        for key in force.faction.tactics:
            if at := rules[key].at:
                self.tactics_at[side][at].append((f"{side}:{key}", rules[key]))
        for model, datacard in enumerate(cards_of(force), start=len(self.cards)):
            self.cards.append(datacard)
            self._owners.append(side)
            for aura in datacard.auras:
                self.auras[aura.effect.on].append((model, aura))
            for key, rule in datacard.abilities.items():
                if rule.at:
                    self.abilities_at[side][rule.at].append((model, f"{side}:{key}", rule))

    def muster_state(self) -> State:
        """The teams before anything has happened or is due to."""
        models = [
            Model(number, side, number, datacard.body(number), datacard.profile.W)
            for number, (side, datacard) in enumerate(zip(self._owners, self.cards, strict=True))
        ]
        sides = range(len(self.forces))
        return State(models, [Side() for _ in sides], agenda=(), order=tuple(sides))

    def first_state(self) -> State:
        state = self.muster_state()
        state.agenda = (*map(set_up_part, range(len(self.mission.setup))), start_round())
        return state

    def guess_secrets(self, state: State, side: int, rng: Random) -> None:
        """The core rules keep none."""

    def name(self, model: Model) -> str:
        return self.cards[model.card].name

    def caption(self, model: Model) -> Blurb:
        return Blurb(self.name(model), display.role(self.cards[model.card]))

    def figure(self, model: Model) -> Figure:
        return display.figure(self.cards[model.card])

    def datacard(self, scene: Table, model: Model) -> Datacard:
        return display.datacard(scene, model)

    def badges(self, scene: Table, model: Model) -> list[Badge]:
        return display.badges(scene, model)

    def progress(self, scene: Table) -> str:
        length = self.mission.length
        most = f"–{length.rounds + len(length.more_on)}" if length.more_on else ""
        return "Kill Team · " + (
            f"round {scene.state.round} of {length.rounds}{most}" if scene.state.round else "set-up"
        )

    def standing(self, scene: Table, side: int) -> str:
        points = scene.state.sides[side].counters.get(Count.CP, 0)
        return f"{points} CP · {victory.victory_points(scene, side)} VP" + (
            " · broken" if is_broken(scene, side) else ""
        )

    def tally(self, scene: Table, side: int) -> list[Blurb]:
        team = [model for model in scene.state.models if model.side == side]
        standing = [model for model in team if model.status is not Status.OUT]
        return [
            Blurb("Victory points", str(victory.victory_points(scene, side))),
            *(Blurb(name, str(points)) for name, points in victory.score_sheet(scene, side).items()),
            Blurb("Models left", f"{len(standing)} of {len(team)}"),
            Blurb("Force left", f"{sum(card(scene, model).points for model in standing)} of {self.forces[side]}"),
            Blurb("Broken", "yes" if is_broken(scene, side) else "no"),
        ]

    def briefing(self, scene: Table) -> str:
        objective = victory.primary_objective(scene)
        return f"{objective.name}: {objective.text}" if objective else self.mission.text

    def zones(self, scene: Table) -> list[Zone]:
        shapes = zones.zones(scene)
        if scene.state.round == 0:
            return [Zone(zones.deployment_area(scene, side), side) for side in range(len(shapes))]
        telling = any(getattr(part, "in_enemy_zone", False) for part in victory.scoring(scene))
        return [Zone(shape, side) for side, shape in enumerate(shapes) if telling]

    def objectives(self, scene: Table) -> list[Objective]:
        found = []
        for marker in scene.state.markers:
            worth = [
                f"{victory.marker_worth(scene, marker, side)} VP to {name}" for side, name in enumerate(self.side_names)
            ]
            text = 'Controlled by the side with most models within 2". Shaken models do not count.'
            if victory.scoring(scene):
                text += f" At the end it is worth {', '.join(worth)}."
            found.append(Objective(marker.point, CONTROL, controller(scene, marker), text))
        return found

    def tactics(self, scene: Table, side: int) -> list[TacticCard]:
        found = []
        for at, tactics in self.tactics_at[side].items():
            for key, rule in tactics:
                when = f"{' or '.join(rule.phases)} {at}" if at is At.PHASE_START else at.value.capitalize()
                reason = why_not_afford(scene, side, rule)
                found.append(TacticCard(local_id(key), rule.name, f"{rule.cost} CP", rule.text, when, reason))
        return found
