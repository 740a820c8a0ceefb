"""Kill Team bound to one set-up: its cards, and its rules indexed for play."""

from collections import defaultdict
from random import Random
from typing import Annotated, Self

from pydantic import Field, model_validator

from wargame.editions.kill_team import briefing, conditions, display, scouting, scripts  # noqa: F401 (they register)
from wargame.editions.kill_team.armies import Force, Member
from wargame.editions.kill_team.basics import STEPS, Table
from wargame.editions.kill_team.cards import Card, Sourced, cards_of, index
from wargame.editions.kill_team.effects import Rule
from wargame.editions.kill_team.falling import falling_test, long_jumps
from wargame.editions.kill_team.hazards import booby_traps, dangerous_ground
from wargame.editions.kill_team.injury import Felled, Jolted
from wargame.editions.kill_team.missions import Mission, Tactic
from wargame.editions.kill_team.moments import Moment
from wargame.editions.kill_team.objectives import capture
from wargame.editions.kill_team.preparation import agenda
from wargame.editions.kill_team.tactical_reroll import offer_reroll
from wargame.editions.kill_team.threats import NOTE, threats
from wargame.editions.kill_team.triggers import Trigger, on_moment
from wargame.editions.kill_team.victory import end_at_once
from wargame.editions.kill_team.words import At, Phase, Stat
from wargame.engine.display import Badge, Blurb, Datacard, Figure, Objective, TacticCard, Zone
from wargame.engine.events import Removed
from wargame.engine.hooks import Priority
from wargame.engine.moves import Walking
from wargame.engine.rolls import Roll
from wargame.engine.rules import Rules, Setup
from wargame.engine.scene import Scene
from wargame.engine.state import Model, Side, State
from wargame.engine.threats import Threat
from wargame.names import numbered


class KillTeamSetup(Setup):
    mission: Mission
    sides: Annotated[tuple[Force, ...], Field(min_length=2, max_length=4)]
    unaligned: Force | None = None
    campaign: bool = False
    """The teams may withdraw, and their deeds are noted."""
    sudden_death: bool = False
    """Whoever loses is out of the campaign."""

    @model_validator(mode="after")
    def _players_fit(self) -> Self:
        if len(self.sides) > self.mission.most_players:
            raise ValueError(f"{self.mission.name} is for {self.mission.most_players} players, not {len(self.sides)}.")
        return self


class KillTeam(Rules):
    steps = STEPS
    phases = tuple(phase.value for phase in Phase)
    threat_note = NOTE

    def __init__(self, setup: KillTeamSetup) -> None:
        super().__init__(setup)
        self.mission, self.title = setup.mission, setup.mission.name
        self.campaign, self.sudden_death = setup.campaign, setup.sudden_death
        self.forces = [side.team.force(side.faction) for side in setup.sides]
        everyone = [*setup.sides, *filter(None, [setup.unaligned])]
        names = [side.faction.short_name for side in everyone]
        self.side_names = tuple(numbered(names))
        self.cards: list[Card] = []
        self.rulebook: dict[str, Rule] = {}
        """Every rule in the battle by `side:id`, as two factions may use one id for different rules."""
        self.triggers: list[dict[At, list[Trigger]]] = []
        self.auras: dict[Stat, list[tuple[int, Sourced]]] = defaultdict(list)
        self.companions: dict[int, int] = {}
        """For a model that accompanies another, that other."""
        for side, force in enumerate(everyone):
            self._enrol(side, force, playing=side < len(setup.sides))
        self._mustered = len(self.cards)
        self.spare_cards: dict[tuple[int, str], int] = {}
        """Of the kinds of model that may join a side in mid-battle."""
        for side, force in enumerate(everyone):
            for kind in sorted(
                {rule.kind for rule in force.faction.rules.values() if rule.kind and rule.script == "summon"}
            ):
                self.spare_cards[side, kind] = len(self.cards)
                self.cards.append(Card(force.faction, Member(model=kind), f"Risen {kind}", side))
        self.card_count = len(self.cards)
        self.granted = {key: index(Sourced(rule.name, e) for e in rule.grants) for key, rule in self.rulebook.items()}
        self.stats_in_use = {effect.on for rule in self.rulebook.values() for effect in rule.effects + rule.grants}
        self.moments_in_use = {at for triggers in self.triggers for at in triggers}
        for listener in (dangerous_ground, booby_traps, long_jumps):
            self.hooks.subscribe(Walking, Priority.CORE_RULE, listener)
        self.hooks.subscribe(Jolted, Priority.CORE_RULE, falling_test)
        self.hooks.subscribe(Roll, Priority.TACTIC, offer_reroll)
        self.hooks.subscribe(Moment, Priority.ABILITY, on_moment)
        self.hooks.subscribe(Felled, Priority.SCORING, capture)
        self.hooks.subscribe(Removed, Priority.SCORING, end_at_once)

    def _enrol(self, side: int, force: Force, playing: bool) -> None:
        faction = force.faction
        extra = {part.id: part.rule for part in self.mission.rules if isinstance(part, Tactic) and part.serves(side)}
        rules = faction.rules | extra
        self.rulebook |= {f"{side}:{key}": rule for key, rule in rules.items()}
        held: list[tuple[str, int | None]] = [(key, None) for key in faction.abilities if not rules[key].effects]
        held += [(key, None) for key in (*faction.tactics, *extra) if playing]
        team = dict(enumerate(cards_of(force, side), start=len(self.cards)))
        for model, datacard in team.items():
            self.cards.append(datacard)
            held += [(key, model) for key in datacard.abilities]
            for aura in datacard.auras:
                self.auras[aura.effect.on].append((model, aura))
            if leads := [other for other, of in team.items() if of.kind.name == datacard.kind.accompanies]:
                self.companions[model] = max((other for other in leads if other < model), default=leads[0])
        self.triggers.append({})
        for key, bearer in held:
            if at := rules[key].at:
                self.triggers[side].setdefault(at, []).append(Trigger(f"{side}:{key}", rules[key], bearer))

    def key(self, rule: str, owner: Model) -> str:
        """A rule's key in `rulebook`: that of the model's own team, or else of any that has it."""
        keys = (f"{side}:{rule}" for side in (self.cards[owner.card].side, *range(len(self.triggers))))
        return next(key for key in keys if key in self.rulebook)

    def muster_state(self) -> State:
        """The teams before anything has happened or is due to."""
        models = [Model(n, of.side, n, of.body(n), of.profile.W) for n, of in enumerate(self.cards[: self._mustered])]
        sides = range(len(self.forces))
        return State(models, [Side() for _ in sides], agenda=(), order=tuple(sides))

    def first_state(self) -> State:
        state = self.muster_state()
        state.agenda = agenda(self.mission)
        return state

    def guess_secrets(self, state: State, side: int, rng: Random) -> None:
        scouting.guess_secrets(Scene(self, state), side, rng)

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

    def threats(self, scene: Table, model: Model) -> list[Threat]:
        return threats(scene, model)

    def progress(self, scene: Table) -> str:
        return briefing.progress(scene)

    def standing(self, scene: Table, side: int) -> str:
        return briefing.standing(scene, side)

    def tally(self, scene: Table, side: int) -> list[Blurb]:
        return briefing.tally(scene, side)

    def scores(self, scene: Table, side: int) -> dict[str, int]:
        return briefing.scores(scene, side)

    def briefing(self, scene: Table) -> str:
        return briefing.aim(scene)

    def zones(self, scene: Table) -> list[Zone]:
        return briefing.areas(scene)

    def objectives(self, scene: Table) -> list[Objective]:
        return briefing.objectives(scene)

    def tactics(self, scene: Table, side: int) -> list[TacticCard]:
        return briefing.tactics(scene, side)
