"""What one model can do to another, at every range, as tables.

The exact odds give what one hit does. Entries are hazards: they add up, and a target comes through a total of h with
the chance exp(-h). A flesh wound counts as part of a kill.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from wargame.ai.kill_team.veteran.outlines import COVERED, OBSCURED, UNSEEN
from wargame.ai.kill_team.veteran.survey import Reals, Whole
from wargame.editions.kill_team.attack_plan import AttackPlan, weapon_range
from wargame.editions.kill_team.basics import Situation, Table, card
from wargame.editions.kill_team.cards import Arms
from wargame.editions.kill_team.charge import CHARGE_RANGE
from wargame.editions.kill_team.fighter import Fighter
from wargame.editions.kill_team.harm import OUT, SEVERED
from wargame.editions.kill_team.modifiers import modifiers
from wargame.editions.kill_team.psychic import PSYBOLT_RANGE, WARP_CHARGE
from wargame.editions.kill_team.rules import KillTeam
from wargame.editions.kill_team.words import ENGAGED, Penalty, Stat, WeaponType
from wargame.engine.odds import chance_of_total, endings
from wargame.engine.scene import Scene
from wargame.engine.state import Model

STILL, MOVED, ADVANCED, OVERWATCH, SILENT = range(5)
FLESH = 0.35
"""The share of a kill that a flesh wound counts for."""
GRENADES = 0.7
"""A team throws one a phase, so a model cannot count on its own."""
FADING = 9.0
"""The inches over which a threat that is still out of reach loses most of its weight."""
INCHES = np.arange(80, dtype=np.float32) / 2

_SHOWS = np.arange(4)[:, None]
_STANCES = np.arange(5)[:, None, None]
_CHARGES = np.array([chance_of_total(2, math.ceil(d - ENGAGED)) * (d <= CHARGE_RANGE) for d in INCHES], np.float32)
_FADE = np.exp(-np.maximum(INCHES[:, None] - INCHES, 0) / FADING) * (INCHES[:, None] >= INCHES)


def band(distance: Reals) -> Whole:
    """The index into `INCHES`."""
    return np.asarray(np.minimum(np.maximum(distance * 2 + 0.998, 0), len(INCHES) - 1), np.intp)


def charge_chance(distance: Reals) -> Reals:
    return _CHARGES.take(band(distance))


class Hit(NamedTuple):
    """One weapon against one kind of target."""

    needs: int
    """0 if it hits by itself."""
    gets_through: float
    damage: float
    injury_dice: float
    """As many plain dice as would give its chance to take the target out."""

    def harm(self, attacks: Reals | float, chance: Reals | float, victim: "Fitness", cover: Reals | float) -> Reals:
        out = 1 - np.clip((3 - victim.flesh + cover) / 6, 0, 1) ** self.injury_dice
        through = 1 - (1 - chance * self.gets_through * min(1, self.damage / victim.wounds)) ** attacks
        found: Reals = np.asarray(through * (out + FLESH * (1 - out)), np.float32)
        return found


class Fitness(NamedTuple):
    """A model as the tables know it."""

    card: int
    wounds: int
    flesh: int
    broken: bool


class Menace(NamedTuple):
    fire: Reals
    """By stance, by how the target shows, and by range."""
    melee: float
    later: Reals
    """By range, what it threatens in the next round: in all, and in close combat."""


def _hazard(chance: Reals) -> Reals:
    found: Reals = -np.log(1 - np.minimum(chance, 0.95))
    return found


class Lethality:
    """Auras, tactics and the like are left out: the models are taken alone and off the table."""

    def __init__(self, rules: KillTeam) -> None:
        self.scene: Table = Scene(rules, rules.muster_state())
        kinds: dict[object, int] = {}
        self.alike = [
            kinds.setdefault((of.side, of.kind.name, of.wargear, tuple(of.abilities)), number)
            for number, of in enumerate(rules.cards)
        ]
        """For each card, the first that is the same."""
        self._hit = lru_cache(maxsize=None)(self._work_out_hit)
        self._menace = lru_cache(maxsize=None)(self._work_out_menace)

    def menace(self, attacker: Fitness, victim: Fitness) -> Menace:
        return self._menace(attacker.card, attacker.flesh, attacker.broken, victim._replace(broken=False))

    def _model(self, number: int) -> Model:
        of = self.scene.rules.cards[number]
        return Model(-1 - number, of.side, number, of.body(-1 - number), of.profile.W)

    def _work_out_hit(self, attacker: int, arms: Arms, victim: int) -> Hit:
        target = self._model(victim)
        plan = AttackPlan(self.scene, Situation(self._model(attacker), target, arms, 1.0))
        needs = next((line.needs for line in plan.lines if line.name == "Hit"), "auto")
        score = 0 if needs == "auto" else int(needs[0])
        odds = endings(plan.each, 1)
        through = sum(chance for (left, _), chance in odds.items() if not left)
        if not through:
            return Hit(score, 0.0, 1.0, 1.0)
        out = sum(chance for (_, marks), chance in odds.items() if marks & {OUT.name, SEVERED.name}) / through
        whole = endings(plan.each, target.wounds) if target.wounds > 1 else odds
        damage = sum(chance * (target.wounds - left) for (left, _), chance in whole.items()) / through
        hits = (7 - score) / 6 if score else 1
        return Hit(score, min(1.0, through / hits), damage, math.log2(1 / max(0.02, 1 - out)))

    def _work_out_menace(self, attacker: int, flesh: int, broken: bool, victim: Fitness) -> Menace:
        model, target = self._model(attacker), self._model(victim.card)
        of, found = card(self.scene, model), modifiers(self.scene, Stat.HIT, Situation(model, target))
        hurt = (
            0 if found.ignores(Penalty.FLESH_WOUNDS) else max(0, flesh - bool(found.ignores(Penalty.ONE_FLESH_WOUND)))
        )
        penalty = hurt + (broken and not found.ignores(Penalty.BROKEN))
        safe = [gun for gun in of.guns if not any(e.backfire for each in gun.effects.values() for _, e in each)]
        fire = np.zeros((5, 4, len(INCHES)), np.float32)
        for gun in safe + [gun for gun in of.guns if all(gun.slot != other.slot for other in safe)]:
            fire = np.maximum(fire, self._fire(model, gun, penalty, victim) * of.wargear.count(gun.item))
        if "PSYKER" in of.keywords:
            psykers = sum("PSYKER" in each.keywords for each in self.scene.rules.cards if each.side == of.side)
            bolt = Hit(0, chance_of_total(2, WARP_CHARGE), 1, 1).harm(1, 0.7 / psykers, victim, 0)
            fire[:OVERWATCH] += bolt * ((INCHES <= PSYBOLT_RANGE) & (_SHOWS != UNSEEN))
        fighter, melee = Fighter(self.scene, model), 0.0
        for weapon in fighter.blades:
            total = 0.0
            for arms, count in fighter.blows({weapon: fighter.attacks}).items():
                hit = self._hit(attacker, arms, victim.card)
                total += float(_hazard(hit.harm(count, (7 - min(6, hit.needs + penalty)) / 6, victim, 0)))
            melee = max(melee, total)
        closer = band(np.maximum(INCHES - 0.7 * of.profile.M, 1.5))
        blows = melee * _CHARGES * (of.profile.M > 0)
        reach = np.array((np.maximum(np.maximum(fire[STILL, OBSCURED], fire[MOVED, OBSCURED][closer]), blows), blows))
        return Menace(fire, melee, (reach[:, None] * _FADE).max(2).astype(np.float32))

    def _fire(self, model: Model, gun: Arms, penalty: int, victim: Fitness) -> Reals:
        scene, hit, kind = self.scene, self._hit(model.card, gun, victim.card), gun.type
        situation = Situation(model, self._model(victim.card), gun)
        found, leave = modifiers(scene, Stat.HIT, situation), modifiers(scene, Stat.SHOOT, situation)
        reach = weapon_range(scene, situation)
        close = reach / 2 >= INCHES
        shots = (gun.shots.plus + gun.shots.dice * (gun.shots.sides + 1) / 2) * (
            1 + close * (kind is WeaponType.RAPID_FIRE)
        )
        exposed = found.ignores(Penalty.OBSCURED) or leave.ignores(Penalty.OBSCURED)
        unsteady = {WeaponType.HEAVY: MOVED, WeaponType.ASSAULT: ADVANCED}.get(kind, SILENT)
        needs = (
            hit.needs
            + penalty
            + ~close * (kind is not WeaponType.GRENADE and not found.ignores(Penalty.LONG_RANGE))
            + (_SHOWS >= OBSCURED) * (not exposed)
            + (unsteady <= _STANCES) * (not found.ignores(Penalty.MOVING))
        )
        chance = np.where(_STANCES == OVERWATCH, 1, 7 - np.clip(needs, 2, 6)) / 6 if hit.needs else np.ones_like(needs)
        stalled = kind is not WeaponType.ASSAULT and not leave.ignores(Penalty.ADVANCED)
        fires = (reach >= INCHES) & (_SHOWS != UNSEEN) & (_STANCES != SILENT) & ~((_STANCES == ADVANCED) & stalled)
        harm = hit.harm(shots, chance.astype(np.float32), victim, (_SHOWS == COVERED) * np.float32(not exposed))
        return _hazard(harm * fires * np.float32(GRENADES if kind is WeaponType.GRENADE else 1))


lethality_of = lru_cache(maxsize=4)(Lethality)
