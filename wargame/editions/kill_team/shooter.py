"""Who may shoot, with what, and at whom."""

from dataclasses import dataclass, field
from functools import cached_property

from wargame.editions.kill_team.attack_plan import AttackPlan, weapon_range
from wargame.editions.kill_team.basics import Situation, Table, card, closest, condition, is_shaken, models
from wargame.editions.kill_team.cards import Arms
from wargame.editions.kill_team.injury import in_sight
from wargame.editions.kill_team.modifiers import Modifiers, modifiers
from wargame.editions.kill_team.volleys import forecast, shielded
from wargame.editions.kill_team.words import ENGAGED, SPENT, Count, Penalty, Stat, Token, WeaponType
from wargame.engine.attacks import Forecast, WeaponChoice
from wargame.engine.state import Model
from wargame.table.geometry import gap, within

SPLIT = 2.0


@dataclass(frozen=True)
class Licence:
    """The terms of a shot that is taken out of turn."""

    only_at: tuple[int, ...] | None = None
    overwatch: bool = False
    weapons: tuple[str, ...] = ()
    one_weapon: bool = False


IN_TURN = Licence()


@dataclass
class Shooter:
    """A model about to fire one weapon. Make a new one after anything has happened."""

    scene: Table
    model: Model
    licence: Licence = IN_TURN
    fired: list[Arms] = field(default_factory=list)
    """What it has already fired in this turn to shoot."""
    both_profiles: bool = False
    gets_clear: bool = False
    """It is supposed to have left any close combat."""
    _leaves: dict[Arms | None, Modifiers] = field(default_factory=dict, init=False)
    _locked: dict[int, bool] = field(default_factory=dict, init=False)
    _ranges: dict[Arms, float] = field(default_factory=dict, init=False)

    def __post_init__(self) -> None:
        allowed, guns = self.licence.weapons, card(self.scene, self.model).guns
        self.guns = {arms.id: arms for arms in guns if not allowed or arms.is_among(allowed)}
        self._distances: list[tuple[float, int]] | None = None

    @property
    def _nearest_first(self) -> list[tuple[float, int]]:
        if self._distances is None:
            body, enemies = self.model.body, self.scene.enemies(self.model.side)
            self._distances = sorted([(gap(body, enemy.body), enemy.id) for enemy in enemies])
        return self._distances

    @property
    def engaged(self) -> bool:
        nearest = self._nearest_first
        return bool(nearest) and not self.gets_clear and within(nearest[0][0], ENGAGED)

    @cached_property
    def enemies(self) -> list[Model]:
        allowed = self.licence.only_at
        return [enemy for enemy in self.scene.enemies(self.model.side) if allowed is None or enemy.id in allowed]

    def _leave(self, arms: Arms | None = None) -> Modifiers:
        found = self._leaves.get(arms)
        if found is None:
            situation = Situation(self.model, None, arms, overwatch=self.licence.overwatch)
            found = self._leaves[arms] = modifiers(self.scene, Stat.SHOOT, situation)
        return found

    def why_not(self) -> str | None:
        tokens, flies = self.model.tokens, "FLY" in card(self.scene, self.model).keywords
        if is_shaken(self.model):
            return "A shaken model cannot shoot."
        if Token.TRIED_CHARGE in tokens:
            return "A model that tried to charge cannot shoot this round."
        if Token.FELL_BACK in tokens and not flies and not self._leave().ignores(Penalty.FELL_BACK):
            return "A model that Fell Back cannot shoot this round."
        if Token.RETREATED in tokens and not flies:
            return "A model that Retreated cannot shoot this round."
        if barred := self._leave().forbidden_by:
            return f"{barred}: it cannot shoot."
        return None if self.guns else "It has no ranged weapon."

    def _ask(self, stat: Stat, arms: Arms) -> Modifiers:
        return modifiers(self.scene, stat, Situation(self.model, arms=arms))

    def _why_not_after(self, earlier: Arms, arms: Arms) -> str | None:
        if earlier.slot == arms.slot and not (self.both_profiles and earlier.barrel != arms.barrel):
            return "This weapon has fired."
        if (earlier.type is WeaponType.PISTOL) != (arms.type is WeaponType.PISTOL):
            return "A model fires either its Pistols or its other weapons."
        alone = self._ask(Stat.OTHER_WEAPONS, earlier).forbidden_by or self._ask(Stat.OTHER_WEAPONS, arms).forbidden_by
        if alone or self.licence.one_weapon:
            return f"{alone or 'This shot'}: only one weapon fires."
        return None

    def why_not_weapon(self, arms: Arms) -> str | None:
        tokens, pistol, leave = self.model.tokens, arms.type is WeaponType.PISTOL, self._leave(arms)
        for earlier in self.fired:
            if reason := self._why_not_after(earlier, arms):
                return reason
        if leave.forbidden_by:
            return f"{leave.forbidden_by}: this weapon cannot fire now."
        if SPENT + arms.id in tokens and tokens[SPENT + arms.id] >= self._ask(Stat.USES, arms).applied_to(0):
            return "It has been used up."
        if self.both_profiles and not arms.combi:
            return "The combi-weapon's profiles are being fired."
        if self.engaged and not pistol and not leave.ignores(Penalty.ENGAGED):
            return 'Within 1" of an enemy, only a Pistol can fire.'
        if pistol and Token.WAS_CHARGED in tokens:
            return "A model that was charged this round cannot fire a Pistol."
        if Token.ADVANCED in tokens and arms.type is not WeaponType.ASSAULT and not leave.ignores(Penalty.ADVANCED):
            return "After an Advance, only Assault weapons can fire."
        if arms.type is WeaponType.GRENADE:
            return self._why_not_grenade()
        return "A model that used a Grenade fires nothing else that phase." if Token.THREW_GRENADE in tokens else None

    def _why_not_grenade(self) -> str | None:
        tokens, counters = self.model.tokens, self.scene.state.sides[self.model.side].counters
        if Token.FIRED_GUN in tokens or self.fired:
            return "A Grenade is used instead of every other weapon."
        if counters.get(Count.GRENADES) and Token.THREW_GRENADE not in tokens:
            spare = modifiers(self.scene, Stat.EXTRA_GRENADES, Situation(self.model)).added
            if counters.get(Count.EXTRA_GRENADES, 0) >= spare:
                return "Only one model in a team can use a Grenade each phase."
        return None

    def range(self, arms: Arms) -> float:
        if arms not in self._ranges:
            self._ranges[arms] = weapon_range(self.scene, Situation(self.model, arms=arms))
        return self._ranges[arms]

    def _beside_a_friend(self, target: Model) -> bool:
        if target.id not in self._locked:
            near = self.scene.enemies_near(target, ENGAGED)
            self._locked[target.id] = self.model.side in [other.side for other in near]
        return self._locked[target.id]

    def why_not_target(self, target: Model, arms: Arms, in_full: bool = True) -> str | None:
        """Unless the reason is wanted `in_full`, it is not worked out what hides the target."""
        distance, reach, leave = gap(self.model.body, target.body), self.range(arms), self._leave(arms)
        if not within(distance, reach):
            return f'Out of range: {distance:.1f}" against {reach:g}".'
        if leave.ignores(Penalty.ENGAGED):
            pass
        elif self.engaged:
            if target not in closest(self.model, self.scene.enemies(self.model.side)):
                return 'Within 1" of an enemy, a Pistol must target the closest one.'
        elif self._beside_a_friend(target):
            return 'An enemy within 1" of one of your models cannot be shot at.'
        if not self.scene.sees(self.model.body, target.body) and not leave.ignores(Penalty.SIGHT):
            if in_full and (seen := self.scene.sight(self.model.body, target.body)).in_the_way:
                return f"Out of sight, behind {self.scene.in_the_way(seen)}."
            return "Out of sight."
        hidden = modifiers(self.scene, Stat.TARGET, Situation(self.model, target, arms)).forbidden_by
        return hidden and f"{hidden}: it cannot be shot at unless it is the closest visible enemy."

    def refusal(self, weapon: str, target_ids: list[int], in_full: bool = True) -> str | None:
        arms = self.guns[weapon]
        first, *others = targets = models(self.scene, target_ids)
        if others:
            apart = not all(within(gap(first.body, other.body), SPLIT) for other in others)
            if apart and not in_full:
                return "The targets are too far apart."
            _, shots = AttackPlan(self.scene, self.volley_situation(arms, targets)).shots(())
            if shots.needs.isdecimal() and int(shots.needs) < len(targets):
                return "The weapon has too few shots to split."
            if apart:
                return f'Shots can be split only with enemies within {SPLIT:g}" of the first target.'
        for target in targets:
            if reason := self.why_not_target(target, arms, in_full):
                return reason
        return None

    def why_no_shot(self) -> str | None:
        """Like `why_not`, but it also needs a weapon with a target."""
        if reason := self.why_not():
            return reason
        reasons, searched = [], -1.0
        for arms in self.guns.values():
            # Weapons that ignore no limit differ only in range, so a longer one stands for a shorter.
            if searched >= 0 and self.range(arms) <= searched and not self._leave(arms):
                continue
            if reason := self.why_not_weapon(arms):
                reasons.append(reason)
            elif self._has_target(arms):
                return None
            else:
                searched = max(searched, self.range(arms))
        return reasons[0] if searched < 0 else "No enemy that it may shoot at is in range and in sight."

    def _has_target(self, arms: Arms) -> bool:
        reach, allowed, everyone = self.range(arms), self.licence.only_at, self.scene.state.models
        for distance, enemy in self._nearest_first:
            if not within(distance, reach):
                break
            if (allowed is None or enemy in allowed) and not self.why_not_target(everyone[enemy], arms, False):
                return True
        return False

    def situation(self, arms: Arms, target: Model) -> Situation:
        situation = Situation(self.model, target, arms, overwatch=self.licence.overwatch)
        situation.both_profiles = self.both_profiles
        situation.unseen = not self.scene.sight(self.model.body, target.body).visible
        in_sight(self.scene, situation)
        if self._leave(arms).ignores(Penalty.OBSCURED):
            situation.obscured_by = situation.cover = None
        return shielded(self.scene, situation)

    def volley_situation(self, arms: Arms, targets: list[Model]) -> Situation:
        """What the number of shots depends on: Rapid Fire needs every target within half range."""
        farthest = max(targets, key=lambda target: gap(self.model.body, target.body))
        return Situation(self.model, farthest, arms, gap(self.model.body, farthest.body))

    def forecast(self, weapon: str, target: int) -> Forecast:
        situation = self.situation(self.guns[weapon], self.scene.state.models[target])
        return forecast(self.scene, [(situation, None)], AttackPlan(self.scene, situation).shots(())[1])

    def choice(self, arms: Arms) -> WeaponChoice:
        reach = self.range(arms)
        half = "rapid fire" if arms.type is WeaponType.RAPID_FIRE else "half range"
        rings = [(reach, f'{reach:g}" range')]
        if arms.type is not WeaponType.GRENADE:
            rings.append((reach / 2, f'{reach / 2:g}" {half}'))
        return WeaponChoice(arms.id, arms.label, arms.summary, self.why_not_weapon(arms), tuple(rings))


def why_not_pick_to_shoot(scene: Table, model: Model) -> str | None:
    return "It has had its turn to shoot." if Token.ACTED in model.tokens else Shooter(scene, model).why_no_shot()


@condition
def can_shoot(scene: Table, s: Situation, _: str) -> bool:
    return not why_not_pick_to_shoot(scene, s.model)
