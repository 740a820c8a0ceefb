"""Shadow War positions for tests: place fighters, fix the dice, act, and look."""

from dataclasses import dataclass, field

from tests.differs import Ledger
from tests.paused import Paused, pause_for_the_test
from wargame.editions.shadow_war import turns
from wargame.editions.shadow_war.armies import Force, Member, Team
from wargame.editions.shadow_war.basics import STEPS, TURN, engage, opponents
from wargame.editions.shadow_war.melee import melee_phase
from wargame.editions.shadow_war.modifiers import characteristic
from wargame.editions.shadow_war.movement import movement_phase
from wargame.editions.shadow_war.rules import ShadowWar, ShadowWarSetup
from wargame.editions.shadow_war.shooting import shooting_phase
from wargame.editions.shadow_war.words import Phase, Stat, Token
from wargame.engine.state import Status
from wargame.files.library import library
from wargame.files.setups import Choices
from wargame.table.battlefield import Battlefield
from wargame.table.geometry import bearing, gap

PHASES = {
    "movement": movement_phase,
    "shooting": shooting_phase,
    "melee": melee_phase,
    "recovery": turns.recovery_phase,
}

STEPS.add(pause_for_the_test)


@dataclass
class Fighter:
    faction: str
    member: dict
    at: tuple | None = None
    gap: float | None = None
    tokens: dict = field(default_factory=dict)
    facing: float | None = None


def fighter(faction, model, *wargear, at=None, gap=None, tokens=(), facing=None, **member):
    """`gap` puts it that many inches, base to base, to the right of the first fighter, who stands at (10, 24).

    Otherwise an enemy is 10" away. It faces the nearest enemy. Other keywords are those of a team file's models.
    """
    tokens = tokens if isinstance(tokens, dict) else dict.fromkeys(tokens, 1)
    return Fighter(faction, {"model": model, "wargear": wargear, **member}, at, gap, dict(tokens), facing)


def scout(*wargear, **more):
    return fighter("space-marine-scouts", "Scout", *wargear, **more)


def veteran(*wargear, **more):
    return fighter("astra-militarum", "Veteran Guardsman", *wargear, **more)


def boy(*wargear, **more):
    return fighter("orks", "Boy", *wargear, **more)


def _force(fighters, without):
    faction = library("shadow-war").factions[fighters[0].faction]
    idle = {"effects": (), "script": None}
    rules = {key: rule.model_copy(update=idle) if key in without else rule for key, rule in faction.rules.items()}
    team = Team(name="Team", faction=fighters[0].faction, models=[Member(**each.member) for each in fighters])
    return Force.model_construct(faction=faction.model_copy(update={"rules": rules}), team=team)


class Hive(Paused):
    """Fighters are numbered in the order given. Enemies that touch are engaged. No recruitment rule applies."""

    def __init__(
        self,
        ours,
        theirs,
        terrain=(),
        mission="kill-team-fight",
        switches=None,
        without=(),
        asks=(),
        skips=(),
        campaign=None,
    ):
        sides = [each if isinstance(each, list) else [each] for each in (ours, theirs)]
        self.without = without
        rules = ShadowWar(
            ShadowWarSetup.model_construct(
                edition="shadow-war",
                battlefield=Battlefield(name="Test", size=(48, 48), terrain=list(terrain)),
                players=("human", "human"),
                switches=Choices("shadow-war", switches=switches or {}).all_switches(),
                mission=library("shadow-war").missions[mission],
                sides=tuple(_force(side, without) for side in sides),
                campaign=campaign,
            )
        )
        state = rules.muster_state()
        state.round, state.phase, state.notes[TURN] = 1, Phase.MOVEMENT.value, (0,)
        self._place(state.models, sides[0] + sides[1])
        super().__init__(rules, state, asks, skips)

    def _place(self, models, fighters):
        for model, given in zip(models, fighters, strict=True):
            first = models[0].body
            beside = first.x + first.radius + model.body.radius + (10 if given.gap is None else given.gap)
            at = given.at or ((beside, first.y, first.z) if model.id else (10, 24))
            model.body, model.status = model.body.at((*map(float, at), 0.0)[:3]), Status.ON_TABLE
            model.tokens |= {str(key): value for key, value in given.tokens.items()}
            model.wounds = 0 if Token.DOWN in model.tokens else model.wounds
        for model, given in zip(models, fighters, strict=True):
            foes = sorted((m for m in models if m.side != model.side), key=lambda m: gap(m.body, model.body))
            model.facing = bearing(model.body.point, foes[0].body.point) if given.facing is None else given.facing
            for foe in foes:
                if gap(foe.body, model.body) < 0.001:
                    engage(model, foe)

    def phase(self, name, side=0, dice=()):
        """Starts one phase of that side's turn: movement, shooting, melee or recovery. It pauses after it."""
        self.state.notes[TURN] = (side,)
        return self.steps(turns.begin_phase(list(PHASES).index(name)), PHASES[name](side), dice=dice)

    def turn(self, side=0, dice=()):
        """Starts a whole turn. The battle goes on from there."""
        return self.steps(turns.start_turn(side), dice=dice)

    def aim(self, shooter=0):
        """Picks a fighter in its Shooting phase, which is started if need be."""
        if self.pending.kind == "paused":
            self.phase("shooting", self[shooter].side)
        return self.do([shooter])

    def shoot(self, weapon, target=1, dice=(), shooter=0):
        return self.aim(shooter).do({"weapon": weapon, "targets": [target]}, dice=dice)

    def needs(self, weapon, target=1):
        """The odds card of the pending attack, as {"Hit": "3+", ...}."""
        return {line.name: line.needs for line in self.pending.forecast(weapon, target).lines}

    def move(self, mover, *answers, dice=()):
        """Picks a fighter in the rest of its Movement phase. A point stands for a move to it."""
        if self.pending.kind == "paused":
            self.phase("movement", self[mover].side)
        if self.pending.kind == "opening":
            self.do("end")
        return self.do(
            [mover], *({"path": [list(each)]} if isinstance(each, tuple) else each for each in answers), dice=dice
        )

    def charge(self, charger=0, target=1, dice=()):
        return self.phase("movement", self[charger].side).do([charger], f"engage:{target}", dice=dice)

    def stat(self, number, name):
        return characteristic(self.play, self[number], Stat(name))

    def engaged(self, number):
        return [each.id for each in opponents(self.play, self[number])]

    def lot(self, number=1):
        """The worst that is true of it: out, comatose, down, broken, flesh wounds, pinned or fine."""
        worst = (Token.COMATOSE, Token.DOWN, Token.BROKEN, Token.FLESH, Token.PINNED)
        model = self[number]
        return (
            "out" if model.status is Status.OUT else next((str(each) for each in worst if each in model.tokens), "fine")
        )


LEDGER = Ledger(Hive)
differs = LEDGER.differs
