"""One fighter against one opponent: its weapons, dice, modifiers and hits, and the odds of the bout."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from wargame.editions.shadow_war.ammo import why_empty
from wargame.editions.shadow_war.basics import Situation, View, card
from wargame.editions.shadow_war.cards import KNIFE, Arms
from wargame.editions.shadow_war.combat_dice import Hand, margins
from wargame.editions.shadow_war.conditions import hates
from wargame.editions.shadow_war.damage import Fate, Hit, Lot
from wargame.editions.shadow_war.effects import Again
from wargame.editions.shadow_war.modifiers import Found, characteristic, find
from wargame.editions.shadow_war.outcomes import Fates, chances, harm_worth
from wargame.editions.shadow_war.words import ENGAGED, Sort, Stat, Token
from wargame.engine.attacks import Chance, Forecast
from wargame.engine.dice import Amount
from wargame.engine.odds import spread
from wargame.engine.plan import Line
from wargame.engine.state import Model
from wargame.names import signed

Hold = tuple[Arms, ...]


def usable_holds(scene: View, model: Model) -> dict[int, Hold]:
    """By their place on the card. A pistol without ammunition is no use."""
    holds = enumerate(card(scene, model).holds)
    return {place: hold for place, hold in holds if not any(why_empty(model, arms) for arms in hold)}


def has_two_weapons(scene: View, model: Model, hold: Hold) -> bool:
    if sum(1 + arms.wargear.pair for arms in hold if arms.hands) < 2 or find(scene, Stat.NO_SECOND_WEAPON, model):
        return False
    return not card(scene, model).has_long_gun or bool(find(scene, Stat.BURLY, model))


def _rough_worth(scene: View, model: Model, hold: Hold) -> float:
    strength = card(scene, model).profile[Stat.S].plus

    def of(arms: Arms) -> float:
        profile, damage = arms.profile, Amount.parse(arms.profile.D)
        force = profile.S if profile.S is not None else 1.5 * (strength + profile.plus) - 1.5
        return force - profile.save + damage.dice * damage.sides / 2 + damage.plus + len(arms.rules)

    return sum(map(of, hold)) / len(hold) + 2 * has_two_weapons(scene, model, hold) - 0.1 * (KNIFE in hold)


def held_by(scene: View, model: Model) -> Hold:
    """What it has chosen, or else what it would most likely choose."""
    if find(scene, Stat.KNIFE_ONLY, model):
        return (KNIFE,)
    if Token.WIELDS in model.tokens:
        hold = card(scene, model).holds[model.tokens[Token.WIELDS]]
        return tuple(arms for arms in hold if not why_empty(model, arms)) or (KNIFE,)
    return max(usable_holds(scene, model).values(), key=lambda hold: _rough_worth(scene, model, hold))


@dataclass
class Duellist:
    scene: View
    model: Model
    foe: Model
    hold: Hold | None = None
    foe_hold: Hold | None = None
    feints: bool | None = None
    foe_feints: bool | None = None
    """Left open, each feints if it can."""

    @cached_property
    def s(self) -> Situation:
        hold, theirs = self.hold or held_by(self.scene, self.model), self.foe_hold or held_by(self.scene, self.foe)
        return Situation(self.model, self.foe, hold, theirs, hold, "melee")

    @cached_property
    def rival(self) -> "Duellist":
        return Duellist(self.scene, self.foe, self.model, self.s.foe_arms, self.s.arms, self.foe_feints, self.feints)

    def find(self, stat: Stat) -> Found:
        return find(self.scene, stat, self.s)

    @cached_property
    def ganging(self) -> int:
        """One for each friend that has fought this opponent before it in the phase."""
        bouts = self.foe.tokens.get(Token.BOUTS, 0)
        return 0 if bouts and self.rival.find(Stat.NOT_OUTNUMBERED) else bouts

    @cached_property
    def _full_dice(self) -> tuple[int, list[str]]:
        attacks, extra, most = (
            characteristic(self.scene, self.s, Stat.A),
            self.find(Stat.ATTACK_DICE),
            self.find(Stat.MOST_DICE),
        )
        terms = {"two weapons": int(has_two_weapons(self.scene, self.model, self.s.arms)), "outnumbering": self.ganging}
        count = min([max(1, attacks + sum(terms.values()) + extra.added), *most.settings])
        return count, [f"A {attacks}", *_named(terms), *extra.reasons, *most.reasons]

    @property
    def can_feint(self) -> bool:
        return self._full_dice[0] > 1 and bool(self.find(Stat.FEINT))

    @property
    def feinting(self) -> bool:
        return self.feints is not False and self.can_feint

    @cached_property
    def bonus(self) -> tuple[int, list[str]]:
        scene, model, tokens = self.scene, self.model, self.model.tokens
        skill, found, charged = characteristic(scene, self.s, Stat.WS), self.find(Stat.SCORE), Token.CHARGED in tokens
        rush = self.find(Stat.CHARGE_BONUS) if charged else Found()
        terms = {
            ", ".join(("charging", *rush.reasons)): charged
            * (0 if 0 in rush.settings else max(rush.settings, default=1)),
            "higher up": int(model.body.z > self.foe.body.z),
            "encumbered": -(Sort.HEAVY in card(scene, model).sorts or bool(self.find(Stat.ENCUMBERED))),
            "obstacle": -(Token.OVER_OBSTACLE in tokens),
            "outnumbering": self.ganging,
            "Feint": 2 * self.feinting,
        }
        return skill + sum(terms.values()) + found.added, [f"WS {skill}", *_named(terms), *found.reasons]

    @cached_property
    def parries(self) -> int:
        return 0 if self.find(Stat.NO_PARRY) else self.find(Stat.PARRIES).added

    @property
    def vents_hatred(self) -> bool:
        return self.model.tokens.get(f"{ENGAGED}{self.foe.id}", 1) == 1 and hates(self.scene, self.model, self.foe)

    @cached_property
    def hand(self) -> Hand:
        rival = self.rival
        return Hand(
            dice=self._full_dice[0] - self.feinting,
            bonus=self.bonus[0],
            critical=min(self.find(Stat.CRITICAL).settings, default=6),
            parries=max(0, self.parries - rival.parries),
            blocks=bool(self.find(Stat.BLOCK)),
            again=3 if self.vents_hatred else int(bool(self.find(Stat.ATTACK_DICE).again(Again.ONES))),
            each_fumble=1 + rival.find(Stat.EACH_FUMBLE).added,
            first_fumble=rival.find(Stat.FIRST_FUMBLE).added,
            fumbles=self.find(Stat.FUMBLES).added,
        )

    @property
    def dice_reasons(self) -> tuple[str, ...]:
        return (*self._full_dice[1], *["Feint −1"] * self.feinting)

    @cached_property
    def tie_rank(self) -> tuple[bool, int]:
        halved = self.find(Stat.TIE).scaled(characteristic(self.scene, self.s, Stat.I))
        return bool(self.find(Stat.WINS_TIES)), int(-(-halved // 1))

    def hits_for(self, margin: int) -> int:
        """Above zero it has won. It may still be unable to strike."""
        return margin or int(self.tie_rank > self.rival.tie_rank) - int(self.tie_rank < self.rival.tie_rank)

    def hit(self, arms: Arms) -> Hit:
        return Hit(self.scene, self.foe, arms, self.s, self.s.foe_arms)

    @cached_property
    def ranked(self) -> list[Arms]:
        """Its weapons, the most harmful to this opponent first."""
        spent = [arms for arms in self.s.arms if not arms.hands and Token.EXTRA_HIT in self.model.tokens]
        weapons = [arms for arms in self.s.arms if arms not in spent] or [KNIFE]
        if len({arms.item for arms in weapons}) < 2:
            return weapons
        start = {Fate.of(self.foe): 1.0}
        return sorted(weapons, key=lambda arms: -harm_worth(self.scene, self.foe, spread(self.hit(arms).nodes, start)))

    def order(self, hits: int, ranked: list[Arms] | None = None) -> list[Arms]:
        """The weapons take turns. An extra weapon has only one."""
        ranked = ranked or self.ranked
        return (ranked + ([arms for arms in ranked if arms.hands] or [KNIFE]) * hits)[:hits]

    @cached_property
    def results(self) -> dict[int, float]:
        """The chance of landing so many hits. Below zero, of taking them."""
        found: dict[int, float] = defaultdict(float)
        for margin, chance in margins(self.hand, self.rival.hand).items():
            found[self.hits_for(margin)] += chance
        return found

    def fates(self, sign: int = 1) -> Fates:
        """Of the opponent, or with -1 of the fighter itself."""
        striker = self if sign > 0 else self.rival
        most = 0 if striker.find(Stat.NO_ATTACKS) else max(0, *(sign * hits for hits in self.results))
        standing: Fates = {Fate.of(striker.foe)._replace(pinned=False): 1.0}
        found: Fates = defaultdict(float)
        plans = {arms: striker.hit(arms).nodes for arms in set(striker.order(most))}
        for count, arms in enumerate([None, *striker.order(most)]):
            standing = spread(plans[arms], standing) if arms else standing
            share = sum(chance for hits, chance in self.results.items() if min(most, max(0, sign * hits)) == count)
            for fate, chance in standing.items():
                found[fate] += chance * share
        return found

    def lines(self) -> tuple[Line, ...]:
        rival, lines = self.rival, []
        for who, each in (("", self), ("Foe's ", rival)):
            parries = (f"parries {each.hand.parries}",) * bool(each.hand.parries)
            lines.append(Line(f"{who}dice".capitalize(), str(each.hand.dice), (*each.dice_reasons, *parries)))
            lines.append(Line(f"{who}score".capitalize(), signed(each.bonus[0]), tuple(each.bonus[1])))
        wins = sum(chance for hits, chance in self.results.items() if hits > 0)
        return (*lines, Line("Wins", f"{wins:.0%}", (self.ranked[0].label,)), *self.hit(self.ranked[0]).lines())

    def forecast(self) -> Forecast:
        """Going down in a fight between two is the end."""

        def ends(fates: Fates) -> Fates:
            found: Fates = defaultdict(float)
            for fate, chance in fates.items():
                found[fate._replace(lot=Lot.OUT) if fate.lot else fate] += chance
            return found

        theirs, own = ends(self.fates()), ends(self.fates(-1))
        risk = Chance("falls itself", sum(chance for fate, chance in own.items() if fate.lot), "warning")
        worth = harm_worth(self.scene, self.foe, theirs) - harm_worth(self.scene, self.model, own)
        return Forecast(self.lines(), chances(Fate.of(self.foe), theirs), (risk,), worth)


def _named(terms: dict[str, int]) -> list[str]:
    return [f"{name} {signed(value)}" for name, value in terms.items() if value]
