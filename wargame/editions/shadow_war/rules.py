"""Shadow War bound to one set-up: its cards, and its rules indexed for play."""

from functools import cache
from random import Random
from typing import Annotated, Self

from pydantic import Field, model_validator

from wargame.editions.shadow_war import briefing, conditions, display, falling, loot, nerve, scripts, sentries, victory  # noqa: F401 (some only register)
from wargame.editions.shadow_war.armies import Faction, Force, Kind, Member, Profile, parts
from wargame.editions.shadow_war.basics import STEPS, Felled, Floored, Moment, View, active, attacker, watchful
from wargame.editions.shadow_war.cards import Card, Powers, cards_of
from wargame.editions.shadow_war.effects import To
from wargame.editions.shadow_war.missions import Mission, Plot
from wargame.editions.shadow_war.operatives import NUMBER, Variants
from wargame.editions.shadow_war.overwatch import watch
from wargame.editions.shadow_war.preparation import prepare
from wargame.editions.shadow_war.recruitment import points, price
from wargame.editions.shadow_war.subplots import Circumstances
from wargame.editions.shadow_war.tasks import possible
from wargame.editions.shadow_war.threats import NOTE, threats
from wargame.editions.shadow_war.words import Phase, Role, Sort
from wargame.engine.display import Arc, Badge, Blurb, Build, Datacard, Figure, Objective, Zone
from wargame.engine.hooks import Priority
from wargame.engine.moves import Walking
from wargame.engine.rules import Rules, Setup
from wargame.engine.scene import Scene
from wargame.engine.state import Model, Side, State
from wargame.engine.threats import Threat
from wargame.names import numbered

WORTH_OF_A_CACHE = 200
"""What a model that costs no points is taken to be worth."""


class ShadowWarSetup(Setup):
    mission: Mission
    sides: Annotated[tuple[Force, ...], Field(min_length=2, max_length=2)]
    campaign: Circumstances | None = None

    @model_validator(mode="after")
    def _campaign_fits(self) -> Self:
        if campaign := self.campaign:
            for force, names in zip(self.sides, campaign.hired, strict=True):
                operatives = [kind.name for kind in force.faction.fighters if kind.role is Role.OPERATIVE]
                if unknown := [name for name in names if name not in operatives]:
                    raise ValueError(f'"{unknown[0]}" is no special operative of {force.faction.name}')
            team = cards_of(self.sides[0].faction, self.sides[0].team.models)
            able = [place for place, of in enumerate(team) if of.fights and self.mission.plot is Plot.RESCUE]
            if not set(campaign.captives) <= set(able):
                raise ValueError("captives are fighters of the first team, in a Rescue")
        return self


@cache
def _structures() -> list[Card]:
    def kind(name: str, wounds: int, build: Build) -> Kind:
        profile = Profile(M="0", WS=0, BS=0, S=0, T=6, W=wounds, I=0, A="0", Ld=0)
        return Kind(name=name, role=Role.STRUCTURE, profile=profile, base=52, height=1.4, build=build)

    kinds = (kind("Promethium tank", 1, Build.TANK), kind("Entrance", 3, Build.HATCH))
    faction = Faction(name="Structure", team="none", colours=("#7c828c", "#d9a62e", "#b5402c"), fighters=kinds)
    return cards_of(faction, [Member(model=each.name) for each in kinds])


class ShadowWar(Rules):
    """Cards are numbered: the structures, the teams, the first team as captives, and every operative that may come."""

    steps = STEPS
    phases = tuple(phase.value for phase in Phase)
    threat_note = NOTE
    TANK, ENTRANCE = 0, 1

    def __init__(self, setup: ShadowWarSetup) -> None:
        super().__init__(setup)
        self.mission, self.title, self.forces = setup.mission, setup.mission.name, setup.sides
        self.campaign = setup.campaign
        names = [force.faction.short_name for force in self.forces]
        self.side_names = tuple(numbered(names))
        self._team = [
            of for side, force in enumerate(self.forces) for of in cards_of(force.faction, force.team.models, side)
        ]
        self._cards = dict(enumerate((*_structures(), *self._team)))
        self._captives: dict[int, int] = {}
        for number, of in list(self._cards.items()) if self.mission.plot is Plot.RESCUE else ():
            if of.side == 0 and of.fights:
                self._captives[number] = len(self._cards)
                self._cards[len(self._cards)] = _stripped(of)
        self.card_count = len(self._cards)
        self.spares: list[dict[str, tuple[int, Variants]]] = [{}, {}]
        """For each side and kind of operative: its first card's number, and the ways of arming it."""
        for side, force in enumerate(self.forces):
            for kind in force.faction.fighters:
                if kind.role in (Role.OPERATIVE, Role.RETINUE):
                    self.spares[side][kind.name] = self.card_count, Variants(force.faction, kind)
                    self.card_count += self.spares[side][kind.name][1].count
        every_rule = [rule for force in self.forces for rule in force.faction.rules.values()]
        self.aura_stats = {e.on for rule in every_rule for e in rule.effects if e.to in (To.FRIENDS, To.ENEMIES)}
        self._granted: dict[str, Powers] = {}
        self._worths: dict[int, int] = {}
        for on_the_way in (watch, falling.jumps, loot.gather, sentries.footsteps):
            self.hooks.subscribe(Walking, Priority.CORE_RULE, on_the_way)
        self.hooks.subscribe(Floored, Priority.CORE_RULE, falling.on_floored)
        self.hooks.subscribe(Felled, Priority.CORE_RULE, nerve.on_felled)
        self.hooks.subscribe(Felled, Priority.SCORING, victory.on_felled)
        self.hooks.subscribe(Moment, Priority.SCORING, loot.on_out)
        self.hooks.subscribe(Moment, Priority.SCORING, sentries.listen)

    def card(self, number: int) -> Card:
        if number not in self._cards:
            spares = [(first, side, variants) for side in (0, 1) for first, variants in self.spares[side].values()]
            first, side, variants = max((each for each in spares if each[0] <= number), key=lambda each: each[0])
            self._cards[number] = Card(variants.faction, variants.member(number - first), variants.kind.name, side)
        return self._cards[number]

    def stripped(self, number: int) -> int | None:
        """The card of the same fighter as a captive."""
        return self._captives.get(number)

    def granted(self, key: str) -> Powers:
        if key not in self._granted:
            side, _, name = key.partition(":")
            rule = self.forces[int(side)].faction.rules[name]
            self._granted[key] = Powers([(rule.name, rule)])
        return self._granted[key]

    def worth(self, model: Model) -> int:
        if model.card not in self._worths:
            of = self.card(model.card)
            self._worths[model.card] = (
                points(of) if of.kind.points else 30 if of.role is Role.RETINUE else WORTH_OF_A_CACHE
            )
        return self._worths[model.card]

    def muster_state(self) -> State:
        """The teams before anything has happened or is due to."""
        first = len(_structures())
        models = [Model(n, of.side, first + n, of.body(n), of.wounds) for n, of in enumerate(self._team)]
        return State(models, [Side(), Side()], agenda=(), order=(0, 1))

    def first_state(self) -> State:
        state = self.muster_state()
        state.agenda = (prepare(),)
        return state

    def guess_secrets(self, state: State, side: int, rng: Random) -> None:
        if (
            self.mission.plot is Plot.HIT_AND_RUN
            and side == attacker(Scene(self, state))
            and victory.structure(Scene(self, state))
        ):
            state.sides[side].secrets[victory.OBJECTIVE] = (int(rng.choice(possible(Scene(self, state), side))),)

    def name(self, model: Model) -> str:
        name = self.card(model.card).name
        return f"{name} {model.tokens[NUMBER]}" if NUMBER in model.tokens else name

    def caption(self, model: Model) -> Blurb:
        return Blurb(self.name(model), display.role(self.card(model.card)))

    def figure(self, model: Model) -> Figure:
        return display.figure(self.card(model.card), model)

    def datacard(self, scene: View, model: Model) -> Datacard:
        return display.datacard(scene, model)

    def badges(self, scene: View, model: Model) -> list[Badge]:
        return display.badges(scene, model)

    def arcs(self, scene: View) -> list[Arc]:
        return display.arcs(scene)

    def keeps_watch(self, scene: View, model: Model) -> bool:
        return model in watchful(scene, model.side)

    def active_side(self, scene: View) -> int | None:
        return active(scene)

    def threats(self, scene: View, model: Model) -> list[Threat]:
        return threats(scene, model)

    def progress(self, scene: View) -> str:
        return briefing.progress(scene)

    def standing(self, scene: View, side: int) -> str:
        return briefing.standing(scene, side)

    def tally(self, scene: View, side: int) -> list[Blurb]:
        return briefing.tally(scene, side)

    def scores(self, scene: View, side: int) -> dict[str, int]:
        return briefing.scores(scene, side)

    def briefing(self, scene: View) -> str:
        return briefing.aim(scene)

    def zones(self, scene: View) -> list[Zone]:
        return briefing.areas(scene)

    def objectives(self, scene: View) -> list[Objective]:
        return briefing.counters(scene)


def _stripped(of: Card) -> Card:
    """A captive keeps only what costs nothing and is no weapon, such as a Mark of Chaos."""
    faction = of.faction
    kept = [
        carried
        for carried in of.member.wargear
        if faction.wargear[item := faction.item(parts(carried)[0])].sort is Sort.EQUIPMENT and not price(faction, item)
    ]
    return Card(
        faction, of.member.model_copy(update={"wargear": tuple(kept), "without": of.kind.wargear}), of.name, of.side
    )
