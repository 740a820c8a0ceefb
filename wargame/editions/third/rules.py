"""The third edition bound to one set-up: its cards and units, and its rules indexed for play."""

from random import Random
from typing import Annotated

from pydantic import Field

from wargame.editions.third import (
    abilities,
    assassins,
    briefing,
    display,
    faith,
    hazards,
    hiding,
    monsters,
    scenario,
    veterans,
)
from wargame.editions.third.basics import STEPS, Game, View, active, is_alive, turn
from wargame.editions.third.cards import Muster
from wargame.editions.third.effects import Rule, Shelves, To
from wargame.editions.third.fortifying import card_for, stock
from wargame.editions.third.lists import Force
from wargame.editions.third.missions import Mission, Special
from wargame.editions.third.needs import terrain_cover
from wargame.editions.third.preparation import prepare
from wargame.editions.third.storms import storm_zones
from wargame.editions.third.threats import NOTE, obstacles, threats
from wargame.editions.third.words import NEUTRAL, Phase, Sort, Stat, Work
from wargame.engine.display import Arc, Badge, Blurb, Datacard, Figure, Objective, Squad, Zone
from wargame.engine.rules import Rules, Setup
from wargame.engine.scene import Scene
from wargame.engine.squads import Marched
from wargame.engine.state import Model, Side, State, Status
from wargame.engine.threats import Threat
from wargame.names import numbered
from wargame.schema import Schema, Text
from wargame.table.geometry import Body, Point


class Fortune(Schema):
    """What a campaign has done to one army."""

    leadership: Annotated[int, Field(ge=-3, le=3)] = 0
    delayed: Annotated[tuple[int, ...], Field(max_length=100)] = ()
    """The places, among its choices, of those that start in reserve."""


class ThirdSetup(Setup):
    mission: Mission
    sides: Annotated[tuple[Force, ...], Field(min_length=2, max_length=2)]
    attacker: Annotated[int, Field(ge=0, le=1)] = 0
    prologue: Annotated[tuple[Text, ...], Field(max_length=60)] = ()
    """How the dice chose the mission."""
    fortunes: tuple[Fortune, Fortune] = (Fortune(), Fortune())


class Third(Rules):
    """A model's id is its card's too."""

    steps = STEPS
    phases = tuple(phase.value for phase in Phase)
    round_name = "turn"
    threat_note = NOTE

    def __init__(self, setup: ThirdSetup) -> None:
        super().__init__(setup)
        self.mission, self.title, self.forces = setup.mission, setup.mission.name, setup.sides
        muster = Muster()
        for side, (force, fortune) in enumerate(zip(self.forces, setup.fortunes, strict=True)):
            muster.enlist(side, force.faction, force.team, fortune.leadership, fortune.delayed)
        self.attacker, self.prologue, defender = setup.attacker, setup.prologue, self.forces[1 - setup.attacker]
        if Special.SENTRIES in self.mission.rules:
            muster.post_sentries(1 - self.attacker, defender.faction)
        sites = self.terrain.bunkers
        for name, site in zip(numbered([site.name for site in sites]), sites, strict=True):
            muster.add(NEUTRAL, name, None, [card_for(Work.BUNKER, name, (site.length, site.width, site.height))])
        self.works: dict[Work, list[int]] = {}
        """The models that the mission may build."""
        for work, count in stock(
            self.mission, sum(u.points for u in muster.units if u.side == 1 - self.attacker)
        ).items():
            self.works[work] = [
                muster.add(NEUTRAL, work.capitalize(), None, [card_for(work)]).models[0] for _ in range(count)
            ]
        self.cards, self.homes, self.units = muster.cards, muster.homes, muster.units
        self.card_count = len(self.cards)
        names = numbered([force.faction.short_name for force in self.forces])
        self.side_names = (*names, *["Fortifications"] * bool(sites or self.works))
        self.armoured = [
            model
            for model, of in enumerate(self.cards)
            if of.armour and (of.sort is not Sort.WORK or "installation" in of.keywords)
        ]
        self.empowered = [model for model, of in enumerate(self.cards) if any(rule.power for rule in of.rules.values())]
        books = [*(force.faction.rules for force in self.forces), *(of.rules for of in set(self.cards))]
        self.stats = {effect.on for book in books for rule in book.values() for effect in rule.effects}
        self.sharers: dict[tuple[int, Stat], list[int]] = {}
        """For each side, the models whose effects on a stat reach others."""
        for model, of in enumerate(self.cards):
            for stat, effects in of.shelves.shared.items():
                for hostile in {each.effect.to is To.ENEMIES for each in effects}:
                    self.sharers.setdefault((self.units[self.homes[model]].side ^ hostile, stat), []).append(model)
        self._granted: dict[str, Shelves] = {}
        scenario.subscribe(self.hooks, self.mission)
        monsters.subscribe(self.hooks, self.stats)
        faith.subscribe(self.hooks, self.stats)
        assassins.subscribe(self.hooks, self.stats)
        abilities.subscribe(self.hooks, self.stats)
        veterans.subscribe(self.hooks, self.stats)
        if self.terrain.perils:
            hazards.subscribe(self.hooks)

    def after_move(self, play: Game, marched: Marched) -> None:
        """Sets off whatever the move has come upon."""
        scenario.after_move(play, marched)

    def rule(self, key: str) -> Rule:
        side, _, name = key.partition(":")
        return self.forces[int(side)].faction.rules[name]

    def granted(self, key: str) -> Shelves:
        if key not in self._granted:
            self._granted[key] = Shelves([self.rule(key)])
        return self._granted[key]

    def muster_state(self) -> State:
        """The armies before anything has happened or is due to."""
        models = [Model(n, self.units[self.homes[n]].side, n, of.body(n), of.wounds) for n, of in enumerate(self.cards)]
        for model, site in zip((m for m in models if m.side == NEUTRAL), self.terrain.bunkers, strict=False):
            model.body, model.facing, model.status = (
                model.body.at((*site.at, 0.0)).turned(site.angle),
                site.angle,
                Status.ON_TABLE,
            )
        return State(models, [Side(), Side()], agenda=(), order=(0, 1))

    def first_state(self) -> State:
        state = self.muster_state()
        state.agenda = (prepare(),)
        return state

    def guess_secrets(self, state: State, side: int, rng: Random) -> None:
        hiding.guess(Scene(self, state), state, side, rng)

    def name(self, model: Model) -> str:
        return self.cards[model.card].name

    def caption(self, model: Model) -> Blurb:
        return Blurb(self.name(model), display.role(self.cards[model.card]))

    def figure(self, model: Model) -> Figure:
        return display.figure(self.cards[model.card], model)

    def datacard(self, scene: View, model: Model) -> Datacard:
        return display.datacard(scene, model)

    def badges(self, scene: View, model: Model) -> list[Badge]:
        return display.badges(scene, model)

    def squads(self, scene: View, side: int) -> list[Squad]:
        return display.squads(scene, side)

    def fire_arcs(self, scene: View, model: Model) -> list[Arc]:
        return display.fire_arcs(scene, model)

    def active_side(self, scene: View) -> int | None:
        return active(scene) if turn(scene) else None

    def threats(self, scene: View, model: Model) -> list[Threat]:
        return threats(scene, model)

    def obstacles(self, scene: View) -> list[Body]:
        return obstacles(scene)

    def keeps_watch(self, scene: View, model: Model) -> bool:
        return model.side != NEUTRAL and is_alive(model)

    def cover(self, scene: View, model: Model, origin: Point) -> str:
        found = terrain_cover(scene, model, origin)
        return f"{found[0]}+ cover" if found else ""

    def progress(self, scene: View) -> str:
        return briefing.progress(scene)

    def standing(self, scene: View, side: int) -> str:
        return briefing.standing(scene, side)

    def tally(self, scene: View, side: int) -> list[Blurb]:
        pious = any(rule.acts for rule in self.forces[side].faction.rules.values()) if side < NEUTRAL else False
        return briefing.tally(scene, side) + [Blurb("Faith points", str(faith.faith(scene, side)))] * pious

    def scores(self, scene: View, side: int) -> dict[str, int]:
        return briefing.scores(scene, side)

    def briefing(self, scene: View) -> str:
        return briefing.aim(scene)

    def zones(self, scene: View) -> list[Zone]:
        return [*briefing.areas(scene), *storm_zones(scene)]

    def objectives(self, scene: View) -> list[Objective]:
        return briefing.counters(scene)
