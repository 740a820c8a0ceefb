"""A shot as plans: where it goes, and the exact odds of a whole attack."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache, cached_property
from typing import NamedTuple

from wargame.editions.shadow_war.ammo import AmmoRoll, Supply
from wargame.editions.shadow_war.basics import card, in_play, opponents
from wargame.editions.shadow_war.damage import Fate, Hit, Lot, setting, stage
from wargame.editions.shadow_war.modifiers import find
from wargame.editions.shadow_war.outcomes import chances, harm_worth
from wargame.editions.shadow_war.shooter import Mode, Shooter
from wargame.editions.shadow_war.words import Role, Shape, Sort, Stat
from wargame.engine.attacks import Chance, Forecast, Template
from wargame.engine.dice import Amount
from wargame.engine.odds import spread
from wargame.engine.plan import Line, Nodes
from wargame.engine.state import Model
from wargame.table.geometry import Point, gap
from wargame.table.templates import LARGE_BLAST, SMALL_BLAST, Blast, Flame

ACROSS = {Shape.SMALL: SMALL_BLAST, Shape.LARGE: LARGE_BLAST}
SHARE = {"wholly": 1.0, "partly": 0.5, None: 0.0}
"""A fighter that a template covers partly is hit on a 4+."""


class Flight(NamedTuple):
    """What the To Hit roll, and a scatter after it, came to."""

    drift: float | None = None
    """How far from the target it lands. None if it does nothing."""
    face: int = 0
    dud: bool = False
    """It counts as a failed Ammo roll."""


class Shot:
    def __init__(self, shooter: Shooter, mode: Mode, target: Model) -> None:
        self.shooter, self.scene, self.mode, self.target = shooter, shooter.scene, mode, target
        self.aim, self.arms = shooter.aim(mode, target), mode.arms
        self.distance = gap(shooter.origin(mode.arms), target.body)

    @property
    def scatters(self) -> bool:
        return self.arms.profile.template in ACROSS and not find(self.scene, Stat.NO_SCATTER, self.aim.s)

    def _scatter(self) -> Nodes:
        if not self.scatters:
            return ()
        side, model, thrown = self.shooter.side, self.shooter.model, self.arms.sort is Sort.GRENADE
        dud = stage("Scatter die", side, model, lambda n: setting(dud=n > 4), reasons=("5 and 6 stand for Hit!",))

        def lands(face: int) -> Nodes:
            return dud if face == 6 else setting(drift=float(face) if thrown else min(2.0 * face, self.distance / 2))

        return stage("Artillery", side, model, lands, reasons=('1 to 5 stand for 2" to 10", and 6 for Misfire',))

    @cached_property
    def flight(self) -> Nodes:
        if not self.mode.rolls_to_hit:
            return setting(drift=0.0)
        needs, side, model = max(2, self.aim.needs), self.shooter.side, self.shooter.model
        hit, miss = setting(drift=0.0), self._scatter()
        on_six = hit if needs <= 6 else miss
        if 7 <= needs <= 9:
            on_six = stage(
                f"Then {needs - 3}+", side, model, lambda n: hit if n >= needs - 3 else miss, lambda n: n >= needs - 3
            )

        def follows(face: int) -> Nodes:
            return setting(face=face if face in (1, 6) else 0) + (
                on_six if face == 6 else hit if face >= needs else miss
            )

        return stage(
            f"Hit {needs}+",
            side,
            model,
            follows,
            lambda n: n >= min(needs, 6),
            rerolls=self.aim.rerolls,
            reasons=self.aim.reasons,
        )

    def tests_ammo(self, flight: Flight) -> bool:
        return not self.arms.profile.once and (flight.face == 6 or self.arms.has(Stat.AMMO_EVERY_TIME))

    def template(self, centre: Point | None = None) -> Blast | Flame | None:
        shape = self.arms.profile.template
        if shape is Shape.FLAMER:
            return Flame(self.shooter.origin(self.arms), self.target.body)
        return Blast(centre or self.target.body.point, ACROSS[shape]) if shape else None

    def under(self, template: Blast | Flame) -> Template:
        scene, flame = self.scene, isinstance(template, Flame)
        exposed = [
            each
            for each in scene.state.models
            if each.on_table
            and (in_play(scene, each) or card(scene, each).role is Role.STRUCTURE)
            and not (flame and each is self.shooter.model)
        ]
        covered = {each.id: template.covers(each.body) for each in exposed}
        if not flame and self.target in exposed and template == self.template():
            covered[self.target.id] = "wholly"
        wholly, partly = (tuple(n for n, how in covered.items() if how == wanted) for wanted in ("wholly", "partly"))
        return Template(template.outline, wholly, partly)

    def preview(self) -> Template | None:
        template = self.template()
        return self.under(template) if template else None

    def hit_on(self, victim: Model) -> Hit:
        hit = Hit(self.scene, victim, self.arms, self.aim.s)
        hit.side = self.shooter.side
        return hit

    def catches(self, victim: Model) -> int | None:
        """What it needs to throw this back."""
        able = self.arms.sort is Sort.GRENADE and not self.mode.placed and Fate.of(victim).lot is Lot.UP
        return min(find(self.scene, Stat.CATCH, victim).settings, default=None) if able else None

    def _share(self, drift: float | None) -> float:
        """The chance that the target is hit by a shot that lands so."""
        if drift is None:
            return 0.0
        body, kept = self.target.body, ((self.catches(self.target) or 7) - 1) / 6
        template = self.template((body.x + drift, body.y, body.z))
        if template and (drift or isinstance(template, Flame)):
            return kept * SHARE[template.covers(body)]
        blasts = [self.template(each.body.point) for each in opponents(self.scene, self.target)]
        return kept * (1 + sum(SHARE[each.covers(body)] for each in blasts if each)) / (1 + len(blasts))

    @cached_property
    def _flights(self) -> dict[tuple[float, bool, bool], float]:
        """By the chance of a hit, whether ammo is tested, and whether it has failed."""
        found: dict[tuple[float, bool, bool], float] = defaultdict(float)
        for flight, chance in spread(self.flight, {Flight(): 1.0}).items():
            found[self._share(flight.drift), self.tests_ammo(flight), flight.dud] += chance
        return found

    @property
    def hit_chance(self) -> float:
        return sum(share * chance for (share, _, _), chance in self._flights.items())

    @property
    def attacks(self) -> int:
        if self.shooter.only is not None:
            return 1
        return 1 + self.mode.twin + find(self.scene, Stat.SHOTS, self.aim.s).added

    @property
    def counts(self) -> dict[int, float]:
        """The chance of each number of shots."""
        return shot_counts(self.mode.dice * self.attacks) if self.mode.dice else {self.attacks: 1.0}

    def outcomes(
        self,
        start: Fate,
        next_target: Callable[[int, Fate], tuple[int, Fate]] = lambda gone, fate: (gone, fate),
        gone: int = 0,
    ) -> dict[tuple[int, Fate, Supply], float]:
        """After the whole attack. Before each shot, `next_target` may count a removed target and bring on another."""
        hit, ammo = self.hit_on(self.target), AmmoRoll(self.scene, self.aim.s)
        tested, failed = ammo.nodes(), ammo.failure()
        harmed = cache(lambda fate: spread(hit.nodes, {fate: 1.0}))
        loaded = cache(lambda supply, tests, dud: spread(failed if dud else tested * tests, {supply: 1.0}))

        def one_more(before: dict[tuple[int, Fate, Supply], float]) -> dict[tuple[int, Fate, Supply], float]:
            after: dict[tuple[int, Fate, Supply], float] = defaultdict(float)
            for (count, fate, supply), chance in before.items():
                if supply.jammed:
                    after[count, fate, supply] += chance
                    continue
                count, fate = next_target(count, fate)
                for (share, tests, dud), flown in self._flights.items():
                    ends = [(end, share * p) for end, p in harmed(fate).items() if share] + [(fate, 1 - share)]
                    for left, q in loaded(supply, tests, dud).items():
                        for end, p in ends:
                            after[count, end._replace(ducked=None), left] += chance * flown * p * q
            return after

        standing, result = {(gone, start, Supply()): 1.0}, defaultdict[tuple[int, Fate, Supply], float](float)
        counts = self.counts
        for count in range(1, max(counts) + 1):
            standing = one_more(standing)
            for key, chance in standing.items():
                result[key] += chance * counts.get(count, 0.0)
        return {key: chance for key, chance in result.items() if chance}

    def lines(self) -> tuple[Line, ...]:
        mode, needs = self.mode, self.aim.needs
        shots = str(Amount(mode.dice * self.attacks, 3) if mode.dice else self.attacks)
        lines = [Line("Shots", shots, ("sustained fire",) * bool(mode.dice))] * (shots != "1")
        if mode.rolls_to_hit:
            further = (f"a 6, then {needs - 3}+",) * (7 <= needs <= 9)
            lines.append(Line("Hit", "cannot" if needs > 9 else f"{max(2, needs)}+", (*self.aim.reasons, *further)))
        else:
            partly = not mode.placed and self._share(0.0) < 1
            lines.append(Line("Hit", "4+" if partly else "auto", ("partly under the template",) * partly))
        if not self.arms.profile.template and (others := opponents(self.scene, self.target)):
            lines.append(Line("Victim", f"1 in {1 + len(others)}", ("a hit strikes anyone in the combat",)))
        return (*lines, *self.hit_on(self.target).lines())

    def forecast(self) -> Forecast:
        scene, start, fates, jams = self.scene, Fate.of(self.target), defaultdict[Fate, float](float), 0.0
        for (_, fate, supply), chance in self.outcomes(start).items():
            fates[fate] += chance
            jams += chance * supply.jammed
        worth = harm_worth(scene, self.target, fates) - jams * 0.03 * scene.rules.worth(self.shooter.model)
        preview = self.preview()
        bystanders = {each.id: 1 / (1 + len(opponents(scene, self.target))) for each in opponents(scene, self.target)}
        if preview:
            bystanders = dict.fromkeys(preview.wholly, 1.0) | dict.fromkeys(preview.partly, 0.5)
        for number, share in bystanders.items():
            if (other := scene.state.models[number]) is not self.target:
                harm = harm_worth(scene, other, spread(self.hit_on(other).nodes, {Fate.of(other): 1.0}))
                worth += (
                    harm * share * min(1.0, self.hit_chance * 1.2) * (-1.5 if other.side == self.shooter.side else 1)
                )
        risks = (Chance("runs out of ammo", jams, "warning"),) * bool(jams)
        return Forecast(self.lines(), chances(start, fates, card(scene, self.target).fights), risks, worth)


@cache
def shot_counts(dice: int) -> dict[int, float]:
    if not dice:
        return {0: 1.0}
    found: dict[int, float] = defaultdict(float)
    for count, chance in shot_counts(dice - 1).items():
        for face in (1, 2, 3):
            found[count + face] += chance / 3
    return found
