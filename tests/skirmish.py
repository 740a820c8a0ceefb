"""Sets up a Kill Team position, fixes the dice, and plays it."""

from dataclasses import dataclass, field

from wargame.editions.kill_team import preparation, rounds, scouting
from wargame.editions.kill_team.basics import STEPS
from wargame.editions.kill_team.words import Count, Phase
from wargame.engine.attacks import Attack
from wargame.engine.battle import Battle
from wargame.engine.controller import Position
from wargame.engine.decisions import Decision, Option
from wargame.engine.events import Note, Rolled
from wargame.engine.state import Marker, Status
from wargame.files.library import library

MARINE = "adeptus-astartes/Tactical Marine"
SERGEANT = "adeptus-astartes/Tactical Sergeant"
INTERCESSOR = "adeptus-astartes/Intercessor"
KNIGHT = "grey-knights/Grey Knight"
GUARD = "astra-militarum/Guardsman"
BOY = "orks/Ork Boy"
NOB = "orks/Boss Nob"
GROT = "orks/Gretchin"


@STEPS.add
def halt(play):
    """It never ends, since a save that was arranged by hand is played on for a while as it is opened."""
    options = Option("a", "a"), Option("b", "b")
    while True:
        yield Decision(player=0, kind="halt", title="", prompt="", suggest="a", options=options)


@dataclass
class Piece:
    kind: str
    wargear: tuple | None
    at: tuple | None
    gap: float | None
    wounds: int | None
    member: dict
    tokens: dict = field(default_factory=dict)


def model(kind, *wargear, at=None, gap=None, wounds=None, flesh=0, has=(), **member):
    """`gap` stands it that far to the right of the first model of all, base to base. By default that is at (5, 11)."""
    tokens = dict.fromkeys([has] if isinstance(has, str) else has, 1) | ({"flesh wounds": flesh} if flesh else {})
    return Piece(kind, wargear or None, at, gap, wounds, member, tokens)


def wall(x, height=3, y=(0, 22), **more):
    return {"kind": "wall", "line": [[x, y[0]], [x, y[1]]], "height": height, **more}


def barricade(x):
    return {"kind": "barricade", "line": [[x, 8], [x, 14]]}


def patch(kind, left, right, **more):
    return {"kind": kind, "outline": [[left, 0], [right, 0], [right, 22], [left, 22]], **more}


def _without(rule):
    return rule.model_copy(
        update={"effects": (), "grants": (), "at": None, "script": None, "wounds": False, "weapons": ()}
    )


def _force(pieces, without, keywords):
    shelves = library()
    faction = shelves.factions[pieces[0].kind.split("/")[0]]
    rules = {key: _without(rule) if key in without else rule for key, rule in faction.rules.items()}
    sheets = tuple(sheet.model_copy(update={"keywords": sheet.keywords + keywords}) for sheet in faction.datasheets)
    members = [{"model": piece.kind.split("/")[1], "wargear": piece.wargear, **piece.member} for piece in pieces]
    return {
        "faction": faction.model_copy(update={"rules": rules, "datasheets": sheets}),
        "team": {"name": "Test", "faction": faction.name, "models": members},
    }


class Skirmish:
    """Each side is a model or a list of them. Ids count up through the sides. Side 0 has the initiative.

    The named phases are played in turn, and `over` is true after the last. Running out of fixed dice is an error.
    Besides the game's phases there are `Muster` (before deployment), `Deployed` (after it), `Start` (the start of a
    round, alone), `Round` (a whole one), `End`, `Environment`, `Scouting` and `Scouts` (their moves and shots).
    """

    def __init__(
        self,
        *sides,
        phase="Shooting",
        dice=(),
        cp=(0, 0),
        terrain=(),
        order=None,
        mission="sweep-and-clear",
        markers=(),
        round=1,
        notes=None,
        broken=(),
        without=(),
        enemy_keywords=(),
        switches=None,
        unaligned=None,
        secrets=None,
        setup=None,
    ):
        sides = [side if isinstance(side, list) else [side] for side in sides]
        shelves = library()
        self.without = without
        mission = shelves.missions[mission]
        kept = tuple(part for part in mission.rules if getattr(part, "id", None) not in without)
        third = unaligned and shelves.third_party("unaligned", unaligned[0].kind)
        if third:
            rules = {key: _without(rule) if key in without else rule for key, rule in third["faction"].rules.items()}
            third["faction"] = third["faction"].model_copy(update={"rules": rules})
        self.rules = shelves.edition.rules(
            {
                "switches": {"advanced-terrain": "on"} | (switches or {}),
                "unaligned": third,
                "edition": "kill-team",
                "players": ["human"] * len(sides),
                "mission": mission.model_copy(update={"rules": kept}),
                "battlefield": {"name": "Test", "size": [40, 22], "terrain": list(terrain)},
                "sides": [_force(side, without, enemy_keywords if n else ()) for n, side in enumerate(sides)],
            }
            | (setup or {})
        )
        state = self.rules.muster_state()
        for placed, piece in zip(
            state.models, [piece for side in (*sides, unaligned or ()) for piece in side], strict=False
        ):
            if piece.at == "waiting":
                continue
            first = state.models[0].body
            at = piece.at or (5, 11)
            if piece.gap is not None:
                at = (first.x + first.radius + piece.gap + placed.body.radius, first.y)
            placed.body = placed.body.at((*map(float, at), 0.0)[:3])
            placed.wounds = placed.wounds if piece.wounds is None else piece.wounds
            placed.status = Status.ON_TABLE if placed.wounds else Status.OUT
            placed.tokens = dict(piece.tokens)
        for side, points in zip(state.sides, cp, strict=False):
            side.counters[Count.CP] = points
        for side, held in (secrets or {}).items():
            state.sides[side].secrets = held
        for side in broken:
            state.sides[side].counters[Count.BROKEN] = 1
        state.round, state.order, state.notes = round, order or state.order, dict(notes or {})
        state.markers = tuple(Marker(n, (float(x), float(y), 0.0)) for n, (x, y) in enumerate(markers))
        state.agenda = (*map(self._step, phase.split()), halt())
        self._fixed = len(dice)
        self.battle = Battle(self.rules, 1, Position(state, (), tuple(dice)))
        self._check_dice()

    @staticmethod
    def _step(name):
        named = {"Round": rounds.start_round, "End": rounds.end_round, "Initiative": rounds.initiative}
        named |= {
            "Start": rounds.open_round,
            "Environment": preparation.roll_environment,
            "Muster": preparation.before_deployment,
            "Deployed": preparation.after_deployment,
            "Scouting": scouting.scouting_phase,
            "Scouts": scouting.scouts_act,
        }
        return named[name]() if name in named else rounds.start_phase(rounds.PHASES.index(Phase(name)))

    def _check_dice(self):
        assert self.state.dice_rolled <= self._fixed, f"ran out of fixed dice: {self.rolls}"

    def __getitem__(self, number):
        return self.state.models[number]

    @property
    def state(self):
        return self.battle.state

    @property
    def scene(self):
        return self.battle.controller.play

    @property
    def pending(self):
        return self.battle.pending

    @property
    def over(self):
        return self.pending is None or self.pending.kind == "halt"

    @property
    def rolls(self):
        return [(event.label, *event.dice) for event in self.scene.log if isinstance(event, Rolled)]

    @property
    def notes(self):
        return [event.text for event in self.scene.log if isinstance(event, Note)]

    @property
    def options(self):
        return [option.id for option in self.pending.legal_options]

    @property
    def dice_left(self):
        return self._fixed - self.state.dice_rolled

    def cp(self, side=0):
        return self.state.sides[side].counters[Count.CP]

    def health(self, number):
        """`out`, or the wounds left and the flesh wounds."""
        found = self[number]
        return "out" if found.status is Status.OUT else (found.wounds, found.tokens.get("flesh wounds", 0))

    def do(self, *answers, dice=()):
        """An int picks that model, a tuple moves there, and anything else is answered as it is."""
        self.scene.dice.fixed += dice
        self._fixed += len(dice)
        for answer in answers:
            if isinstance(answer, tuple):
                answer = {"path": [list(answer)]}
            self.battle.answer([answer] if isinstance(answer, int) and self.pending.shape == "models" else answer)
            self._check_dice()
        return self

    def until(self, kind, player=None):
        """Passes, or takes the default, until that kind of decision comes up or the phases are over."""
        while not self.over and not (self.pending.kind == kind and player in (None, self.pending.player)):
            passing = [option.id for option in self.pending.legal_options if option.passes]
            self.do(passing[0] if passing else self.pending.default)
        return self

    def finish(self):
        return self.until("halt")

    def act(self, number=0):
        """Picks the model to move, shoot or fight, and skips a pile-in."""
        if not self.over and self.pending.shape == "models":
            self.do(number)
        return self.do("stay") if not self.over and self.pending.kind == "pile in" else self

    def attack(self, weapon, *targets, dice=()):
        return self.do({"weapon": weapon, "targets": list(targets)}, dice=dice)

    def why_not(self, answer):
        return self.pending.why_not({"path": [list(answer)]} if isinstance(answer, tuple) else answer)

    def card(self, weapon, target):
        """What the odds card says that each step needs."""
        assert isinstance(self.pending, Attack), self.pending
        assert not self.why_not({"weapon": weapon, "targets": [target]})
        return {line.name: line.needs for line in self.pending.forecast(weapon, target).lines}

    def chance(self, weapon, target, outcome="out"):
        chances = self.pending.forecast(weapon, target).chances
        return sum(chance.probability for chance in chances if chance.label == outcome)
