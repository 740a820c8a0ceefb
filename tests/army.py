"""Third-edition positions for tests: place units, fix the dice, act, and look."""

import math
from dataclasses import dataclass, field

from tests.differs import Ledger
from tests.paused import Paused, pause_for_the_test
from wargame.editions.third import turns
from wargame.editions.third.armies import Entry, Line
from wargame.editions.third.basics import STEPS, TURN, is_alive, members, opponents, transfer, unit_of
from wargame.editions.third.contacts import engage
from wargame.editions.third.grounds import HOME
from wargame.editions.third.holds import Hold, enter
from wargame.editions.third.lists import Choice, Force, Member, Team
from wargame.editions.third.movement import end_movement, next_move
from wargame.editions.third.rules import Third, ThirdSetup
from wargame.editions.third.words import Phase, Token
from wargame.engine.events import Rolled
from wargame.engine.state import Status
from wargame.files.library import library
from wargame.files.setups import Choices
from wargame.table.battlefield import Battlefield

STEPS.add(pause_for_the_test)


@dataclass
class Squad:
    faction: str
    models: list
    at: tuple | list | None = None
    gap: float = 10
    spacing: float = 0.5
    facing: float | None = None
    tokens: dict | tuple = field(default_factory=dict)
    rules: tuple = ()
    slot: str = "Troops"
    points: int = 10
    aboard: int | None = None
    joins: int | None = None
    carries: int | None = None
    honours: tuple = ()
    card: int | None = None


def model(name, *wargear, count=1, without=()):
    """With its usual wargear, less `without`, and any other of its faction."""
    return Member(model=name, count=count, wargear=wargear, without=without)


def squad(faction, *models, **more):
    """One unit of `model(...)`s or bare names, which cost `points` each.

    They stand in a file down the table, `spacing` apart. The first is at `at`, or else at (10, 24) in the first unit,
    and `gap` inches to the right of that model in any other. `at` may also list a place for each. The first side
    faces right and the second left, unless `facing` is given. `aboard` names a model, `joins` and `carries` a unit.
    """
    return Squad(faction, [model(each) if isinstance(each, str) else each for each in models], **more)


def marines(count=1, *wargear, without=(), **more):
    return squad("space-marines", model("Space Marine", *wargear, count=count, without=without), **more)


def guardsmen(count=1, *wargear, without=(), **more):
    return squad("imperial-guard", model("Guardsman", *wargear, count=count, without=without), **more)


def boyz(count=1, *wargear, without=(), **more):
    return squad("orks", model("Ork Boy", *wargear, count=count, without=without), **more)


def _force(squads, without):
    faction = library("40k-third").factions[squads[0].faction]
    idle = {"effects": (), "power": None, "table": ()}
    rules = {key: rule.model_copy(update=idle) if key in without else rule for key, rule in faction.rules.items()}
    entries, choices = [], []
    for n, each in enumerate(squads):
        lines = [Line(model=name, points=each.points) for name in dict.fromkeys(m.model for m in each.models)]
        name = f"{each.models[0].model} unit {n}"
        entries.append(Entry(name=name, slot=each.slot, models=lines, rules=each.rules))
        choices.append(Choice(unit=name, models=each.models, honours=each.honours, card=each.card))
    team = Team(name="Army", faction=squads[0].faction, units=choices)
    return Force.model_construct(
        faction=faction.model_copy(update={"rules": rules, "units": tuple(entries)}), team=team
    )


class Table(Paused):
    """Models and units are numbered in the order given. Enemies that touch are engaged. No army list's limit applies.

    It is the first turn. The first side's home is the top left quarter, and the second's the bottom right.
    """

    def __init__(self, ours, theirs, terrain=(), mission="cleanse", switches=None, without=(), asks=(), skips=()):
        sides = [each if isinstance(each, list) else [each] for each in (ours, theirs)]
        rules = Third(
            ThirdSetup.model_construct(
                edition="40k-third",
                battlefield=Battlefield(name="Test", size=(72, 48), terrain=list(terrain)),
                players=("human", "human"),
                switches=Choices("40k-third", switches=switches or {}).all_switches(),
                mission=library("40k-third").missions[mission] if isinstance(mission, str) else mission,
                sides=tuple(_force(side, without) for side in sides),
            )
        )
        state = rules.muster_state()
        state.round, state.phase = 1, Phase.MOVEMENT.value
        state.notes |= {TURN: (1,), HOME: (0, 2)}
        super().__init__(rules, state, asks, skips)
        self._place(sides[0] + sides[1])

    def _place(self, squads):
        play, units = self.play, self.rules.units
        for unit, given in zip(units, squads, strict=False):
            for n, each in enumerate(self[number] for number in unit.models):
                each.facing = math.pi * unit.side if given.facing is None else given.facing
                each.body, each.status = each.body.turned(each.facing), Status.ON_TABLE
                each.body = each.body.at((*map(float, self._spot(given, each, n)), 0.0)[:3])
                tokens = given.tokens if isinstance(given.tokens, dict) else dict.fromkeys(given.tokens, 1)
                each.tokens |= {str(key): value for key, value in tokens.items()}
        for unit, given in zip(units, squads, strict=False):
            if given.carries is not None:
                unit.carries, units[given.carries].transport = given.carries, unit.id
            for each in members(play, unit) if given.joins is not None else ():
                transfer(play, each, units[given.joins])
            if given.aboard is not None:
                enter(play, members(play, unit), Hold(self[given.aboard]))
        for each in self.state.models:
            each.tokens.pop(Token.LOADED, None)
        troops = [u for u in units if self.rules.cards[u.models[0]].fights and self[u.models[0]].on_table]
        for unit in troops:
            engage(play, unit, [other for other in troops if other.side > unit.side])
        play.log.clear()

    def _spot(self, given, each, n):
        def half(body, side):
            return body.hull[side] / 2 if body.hull else body.radius

        if isinstance(given.at, list):
            return given.at[n]
        if n:
            last = self[each.id - 1].body
            return last.x, last.y + half(last, 1) + given.spacing + half(each.body, 1), last.z
        first = self[0].body
        return given.at or (
            (first.x + half(first, 0) + given.gap + half(each.body, 0), first.y) if each.id else (10, 24)
        )

    def rolls(self, words):
        """The labels and dice of the rolls whose label has these words."""
        return [(e.label, e.dice) for e in self.play.log if isinstance(e, Rolled) and words.lower() in e.label.lower()]

    def left(self, unit):
        return len(members(self.play, self.rules.units[unit]))

    def alive(self, number):
        return is_alive(self[number])

    def fighting(self, number):
        """The units that this model's unit is in close combat with."""
        return [unit.id for unit in opponents(self.play, unit_of(self.play, self[number]))]

    def phase(self, name, side=0, dice=()):
        """Starts one phase of that side's turn: movement, shooting or assault. It pauses after it."""
        self.state.notes[TURN] = (side + 1,)
        if name != "movement":
            return self.steps({"shooting": turns.shooting_phase, "assault": turns.assault_phase}[name](), dice=dice)
        self.state.phase = Phase.MOVEMENT.value
        return self.steps(turns.compulsory_moves(), next_move(), end_movement(), dice=dice)

    def turn(self, side=0, dice=(), round=1):
        """Starts a whole turn. The battle goes on from there."""
        self.state.notes[TURN] = (2 * round - 2 + side,)
        return self.steps(turns.movement_phase(), dice=dice)

    def _pick(self, phase, number):
        if self.pending.kind == "paused":
            self.phase(phase, self[number].side)
        return self.do([number])

    def aim(self, shooter=0):
        return self._pick("shooting", shooter)

    def shoot(self, target, dice=(), shooter=0, mode="best"):
        """If no other unit can fire, the phase then ends, with its Morale checks."""
        return self.aim(shooter).do({"weapon": mode, "targets": [target]}, dice=dice)

    def move(self, mover, *answers, dice=()):
        """Picks a unit in its Movement phase. `(dx, dy)` stands for moving every model by that much."""
        self._pick("movement", mover).dice += dice
        for answer in answers:
            if isinstance(answer, tuple):
                answer = {"places": [[b.id, b.x + answer[0], b.y + answer[1], b.z] for b in self.pending.march.bodies]}
            self.do(answer)
        return self

    def charge(self, charger, target, dice=()):
        """If no other unit can assault, the combats are then fought."""
        return self._pick("assault", charger).do(str(unit_of(self.play, self[target]).id), dice=dice)


LEDGER = Ledger(Table)
differs = LEDGER.differs
