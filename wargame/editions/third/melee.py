"""One round of one close combat: who strikes when, at whom, and with what."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from wargame.editions.third.armour import piercing_of
from wargame.editions.third.asking import detail, pick_models
from wargame.editions.third.basics import Game, View, card, has, is_alive, present, turn, unit_of
from wargame.editions.third.cards import Arms, Unit
from wargame.editions.third.casualties import Hits, wound
from wargame.editions.third.contacts import SUPPORT, Pairs, came_from, pairs
from wargame.editions.third.firing import deal_round, roll_to_hit
from wargame.editions.third.forecasts import Harm, harm_of_hit
from wargame.editions.third.modifiers import MELEE, SUPPORTING, Situation, find, toughness, value
from wargame.editions.third.needs import Blow, blow_of, rent, to_strike
from wargame.editions.third.sections import are_neighbours, is_indoors
from wargame.editions.third.words import Stat, Token, Type
from wargame.editions.third.wrecking import inches
from wargame.engine.decisions import ChooseModels, Interruption, Number, Option, ids
from wargame.engine.events import Struck
from wargame.engine.hooks import Flow
from wargame.engine.state import Model
from wargame.names import plural
from wargame.table.geometry import gap

FIRST, LAST = 99, -1
"""The places in the order of striking that no Initiative gives."""
_RANKS = {FIRST: "Those in cover strike first, and any whose wargear lets them.", LAST: "Slow weapons strike last."}
_SLOW = 0.8
"""What a weapon that strikes last is thought to be worth, since its bearer may not live to use it."""
_ANY = Option("any", "The rank and file", "The enemy picks who falls, and wounds carry over to the rest of the unit.")


class Swing(NamedTuple):
    """Attacks that one model makes at one sort of enemy."""

    model: Model
    foe: Model
    arms: Arms
    attacks: int
    only: tuple[int, ...] = ()
    """If they are allocated, the models that they can fall on."""
    touching: bool = True

    @property
    def s(self) -> Situation:
        return Situation(self.model, self.foe, self.arms, (MELEE,) if self.touching else (MELEE, SUPPORTING))


def _at(model: Model, foe: Model, arms: Arms) -> Situation:
    return Situation(model, foe, arms, (MELEE,))


def _blow(scene: View, s: Situation) -> Blow:
    return blow_of(scene, s, came_from(scene, s.model))


def _harm(scene: View, s: Situation) -> Harm:
    assert s.foe
    return harm_of_hit(scene, Hits(_blow(scene, s), 1, [s.foe]))


def _is_extra(arms: Arms) -> bool:
    """It makes one attack as well as the model's others."""
    return Stat.EXTRA_ATTACK in arms.shelves.own


def _extras(scene: View, model: Model, touching: bool) -> list[Arms]:
    extras = filter(_is_extra, card(scene, model).blades)
    return [arms for arms in extras if touching or arms.shelves.own[Stat.EXTRA_ATTACK][0].effect.within]


def attacks_of(scene: View, s: Situation, touching: bool) -> int:
    assert s.arms
    model, of = s.model, card(scene, s.model)
    base = value(scene, Stat.A, s)
    if _is_extra(s.arms):
        return 1
    if s.arms.type is Type.BOMB or not (touching or find(scene, Stat.FULL_SUPPORT, s)):
        return min(1, base)
    weapons = [number for number in of.hand_weapons if f"lost {number}" not in model.tokens]
    two_handed = s.arms.number >= 0 and of.faction.wargear[s.arms.item].held == 2
    paired = len(weapons) > 1 and not two_handed and not find(scene, Stat.UNPAIRED, s)
    count = max(0, base + paired + (Token.CHARGED in model.tokens) - model.tokens.get(Token.IMMOBILE, 0))
    return max(min(1, count), count - touching * find(scene, Stat.LOST_ATTACKS, s).added)


def attack_dice(scene: View, s: Situation) -> int:
    """How many D6 it adds to its attacks in base contact."""
    return find(scene, Stat.ATTACK_DICE, s).added


def expected_hits(scene: View, s: Situation) -> float:
    return (attacks_of(scene, s, True) + 3.5 * attack_dice(scene, s)) * to_strike(scene, s).chance


def _still_has(scene: View, model: Model, arms: Arms) -> bool:
    """A walker with two weapons of a kind can lose either."""
    copies = [number for number, each in enumerate(card(scene, model).carried) if each.item == arms.item]
    return not copies or any(f"lost {number}" not in model.tokens for number in copies)


def _can_be_mined(scene: View, foe: Model) -> bool:
    """Bombs need a vehicle, or a walker that cannot move."""
    of = card(scene, foe)
    return bool(of.armour and (not of.fights or foe.tokens.keys() & {Token.IMMOBILE, Token.STUNNED}))


def weapons_against(scene: View, model: Model, foes: Sequence[Model]) -> list[Arms]:
    """The best first, judged against the first of the foes that each can be used on."""
    of, mined = card(scene, model), [foe for foe in foes if _can_be_mined(scene, foe)]
    weapons = [arms for arms in (*of.blades, *(of.bombs if mined else ())) if _still_has(scene, model, arms)]
    weapons = [arms for arms in weapons if not _is_extra(arms)]

    def worth(arms: Arms) -> float:
        foe = mined[0] if arms.type is Type.BOMB else foes[0]
        s = _at(model, foe, arms)
        slow = find(scene, Stat.STRIKES_LAST, s) and card(scene, foe).fights
        return round(expected_hits(scene, s) * _harm(scene, s).worth * (_SLOW if slow else 1), 6)

    return sorted(weapons, key=lambda arms: -worth(arms)) if len(weapons) > 1 else weapons


def _can_fight(scene: View, model: Model) -> bool:
    return card(scene, model).fights and model.tokens.get(Token.STUNNED) != turn(scene)


def _softest_first(scene: View, foes: Sequence[Model]) -> list[Model]:
    return sorted(foes, key=lambda foe: (bool(card(scene, foe).armour), toughness(scene, foe), card(scene, foe).points))


def _toll(scene: View, models: Sequence[Model], foes: Sequence[Model], charging: bool) -> float:
    """The wounds, or the vehicles destroyed, to expect if all of these models strike in base contact."""
    total, fighters = 0.0, [model for model in models if _can_fight(scene, model)]
    foe = _softest_first(scene, foes)[0]
    for of, count in Counter(card(scene, model) for model in fighters).items():
        model = next(model for model in fighters if card(scene, model) is of).copy()
        model.tokens |= {Token.CHARGED: 1} if charging else {}
        for arms in (weapons_against(scene, model, [foe])[0], *_extras(scene, model, True)):
            s = _at(model, foe, arms)
            total += count * expected_hits(scene, s) * _harm(scene, s).chance
    return total


def prospects(scene: View, unit: Unit, target: Unit) -> str:
    """What a charge should do each way, leaving aside who falls before striking."""
    ours, theirs = present(scene, unit), present(scene, target)

    def words(toll: float, victim: Model) -> str:
        return f"{toll:.2f} hits that destroy a vehicle" if card(scene, victim).armour else f"{toll:.1f} wounds"

    dealt = f"If all fight, expect to deal {words(_toll(scene, ours, theirs, True), theirs[0])}"
    if not card(scene, theirs[0]).fights:
        return f"{dealt}."
    return f"{dealt} and take {words(_toll(scene, theirs, ours, False), ours[0])}."


class Melee:
    """Who fights is fixed as the round begins: a model whose opponent falls still strikes in full."""

    def __init__(self, play: Game, units: list[Unit]) -> None:
        self.play, self.units = play, units
        self.touching: dict[int, list[Model]] = {}
        self.near: dict[int, list[Model]] = {}
        self.wounds = [0, 0]
        """Those that each side has inflicted."""
        self._taken: Counter[int] = Counter()
        self._picked: dict[tuple[object, ...], Arms] = {}

    def _link(self, table: dict[int, list[Model]], linked: Pairs) -> None:
        models = self.play.state.models
        for a, b in linked:
            table.setdefault(a, []).append(models[b])
            table.setdefault(b, []).append(models[a])

    def _champions(self, unit: Unit, count: int) -> Flow[list[Model]]:
        best = sorted(present(self.play, unit), key=lambda model: -card(self.play, model).points)
        prompt = f"Choose {plural(count, 'model')} of {unit.name} to fight."
        return (yield from pick_models(self.play, unit.side, "fighters", "Who fights", prompt, best, count))

    def _on_the_stairs(self, a: Unit, b: Unit) -> Flow[Pairs]:
        """Between two sections, D6 models fight on each side."""
        sides = []
        for unit in (a, b):
            count = yield from inches(self.play, f"{unit.name}: how many fight", unit.side)
            sides.append((yield from self._champions(unit, count)))
        return [(x.id, y.id) for x in sides[0] for y in sides[1]]

    def _at_the_doors(self, outside: Unit, inside: Unit) -> Flow[Pairs]:
        """One defender, of its owner's choice, meets each attacker."""
        attackers = [attacker for attacker, _ in pairs(self.play, outside, inside)]
        defenders = yield from self._champions(inside, len(attackers))
        return [(attacker, defenders[n % len(defenders)].id) for n, attacker in enumerate(attackers)]

    def line_up(self) -> Flow[None]:
        play = self.play
        for a, b in ((a, b) for a in self.units for b in self.units if a.side < b.side):
            here, there = present(play, a)[0], present(play, b)[0]
            if are_neighbours(play, here, there):
                self._link(self.touching, (yield from self._on_the_stairs(a, b)))
            elif is_indoors(here) or is_indoors(there):
                outside, inside = (b, a) if is_indoors(here) else (a, b)
                self._link(self.touching, (yield from self._at_the_doors(outside, inside)))
            else:
                self._link(self.touching, pairs(play, a, b))
                self._link(self.near, pairs(play, a, b, SUPPORT))

    def _sort_of(self, foe: Model) -> tuple[int, ...]:
        """Those of one sort are hit and wounded alike."""
        play = self.play
        if card(play, foe).armour:
            return (unit_of(play, foe).id,)
        return unit_of(play, foe).id, value(play, Stat.WS, foe), toughness(play, foe)

    def _weapon(self, model: Model) -> Flow[Arms]:
        """Models that are alike, and face alike, are asked about together."""
        play, of = self.play, card(self.play, model)
        if model.id not in self.touching:
            return of.blades[-1]
        foes = _softest_first(play, self.touching[model.id])
        sorts = frozenset((self._sort_of(foe), _can_be_mined(play, foe)) for foe in foes)
        key = of, sorts, model.id if of.armour else None
        if key not in self._picked:
            weapons = weapons_against(play, model, foes)
            options = [
                Option(str(n), arms.label, " ".join(rule.text for rule in arms.rules.values()))
                for n, arms in enumerate(weapons)
            ]
            prompt = f"What does it use against {play.name(foes[0])}?"
            answer = yield from detail(model.side, "melee weapon", play.name(model), prompt, options, model)
            self._picked[key] = weapons[int(answer)]
        return self._picked[key]

    def _rank(self, model: Model, arms: Arms) -> int:
        play, foes = self.play, self.touching.get(model.id) or self.near[model.id]
        s = _at(model, foes[0], arms)
        if any(find(play, Stat.STRIKES_FIRST, s._replace(foe=foe)) for foe in foes):
            return FIRST
        if find(play, Stat.STRIKES_LAST, s):
            return LAST
        if Token.DEFENDING in model.tokens and all(find(play, Stat.NEGATES_COVER, foe) for foe in foes):
            return value(play, Stat.I, s)
        storming = any(has(present(play, unit_of(play, foe)), Token.DEFENDING) for foe in foes)
        if Token.DEFENDING in model.tokens or (storming and find(play, Stat.FRAG, s)):
            return FIRST
        return value(play, Stat.I, s)

    def _next_foe(self, model: Model) -> Model | None:
        """For a model that touches no living enemy: the nearest, from the units that it set out against if it can."""
        play = self.play
        met = {unit_of(play, foe) for foe in self.touching.get(model.id) or self.near[model.id]}
        left = [foe for unit in self.units if unit.side != model.side for foe in present(play, unit)]
        left = [foe for foe in left if unit_of(play, foe) in met or foe.id in self.near or foe.id in self.touching]

        def order(foe: Model) -> tuple[bool, bool, float]:
            return unit_of(play, foe) not in met, bool(card(play, foe).armour), gap(foe.body, model.body)

        return min(left, key=order, default=None)

    def _allocate(self, swing: Swing, foes: list[Model]) -> Flow[list[Swing]]:
        """A character may pick his victims, and a trooper whichever sorts of enemy he touches."""
        play, model = self.play, swing.model
        character = card(play, model).kind.character
        others = len(foes) > 1 or len(present(play, unit_of(play, swing.foe))) > 1
        if len({self._sort_of(foe) for foe in foes}) == 1 and not (character and others):
            return [swing]
        answer: list[int] | str = yield ChooseModels(
            player=model.side,
            kind="allocate attacks",
            title=f"{play.name(model)}: {plural(swing.attacks, 'attack')}",
            prompt="Choose whom it strikes at. Only they can be hurt.",
            actor=model.id,
            models=ids(foes),
            most=min(len(foes), swing.attacks),
            options=(_ANY,),
            suggest=_ANY.id,
            interruption=Interruption.DETAIL,
            matters=False,
        )
        if isinstance(answer, str):
            return [swing]
        swings, left = [], swing.attacks
        for n, foe in enumerate(play.state.models[each] for each in answer):
            share = yield from self._share(model, foe, left, len(answer) - n)
            alike = [foe] if character else [each for each in foes if self._sort_of(each) == self._sort_of(foe)]
            swings.append(swing._replace(foe=foe, attacks=share, only=ids(alike)))
            left -= share
        return swings

    def _share(self, model: Model, foe: Model, attacks: int, foes: int) -> Flow[int]:
        if foes == 1:
            return attacks
        share: int = yield Number(
            player=model.side,
            kind="share attacks",
            title=f"{self.play.name(model)}: {plural(attacks, 'attack')}",
            prompt=f"How many go at {self.play.name(foe)}?",
            actor=model.id,
            least=1,
            most=attacks - foes + 1,
            suggest=attacks // foes,
        )
        return share

    def _swings(self, model: Model, arms: Arms) -> Flow[list[Swing]]:
        """Its attacks as its turn to strike comes, with what earlier blows have left it and its enemies."""
        play = self.play
        arms = arms if _still_has(play, model, arms) else card(play, model).blades[-1]
        foes = _softest_first(play, list(filter(is_alive, self.touching.get(model.id, ()))))
        if arms.type is Type.BOMB:
            foes = [foe for foe in foes if _can_be_mined(play, foe)]
            arms = arms if foes else card(play, model).blades[-1]
        foe = foes[0] if foes else self._next_foe(model)
        if not foe:
            return []
        attacks = attacks_of(play, _at(model, foe, arms), model.id in self.touching)
        if dice := attack_dice(play, _at(model, foe, arms)):
            label = f"{play.name(model)}: attacks"
            attacks = attacks + (yield from inches(play, label, model.side, dice)) if model.id in self.touching else 1
        if not attacks:
            return []
        swing = Swing(model, foe, arms, attacks, touching=model.id in self.touching)
        return (yield from self._allocate(swing, foes)) if foes else [swing]

    def _alike(self, swings: list[Swing]) -> list[list[Swing]]:
        """Those that can be rolled together."""
        play, groups = self.play, dict[tuple[object, ...], list[Swing]]()
        for swing in swings:
            model, foe, blow = swing.model, swing.foe, _blow(play, swing.s)
            struck = (foe.id, piercing_of(play, blow, foe)) if card(play, foe).armour else self._sort_of(foe)
            striker = unit_of(play, model), play.name(model), swing.arms.label, blow.strength, blow.no_armour
            groups.setdefault((striker, to_strike(play, swing.s), struck, swing.only), []).append(swing)
        return list(groups.values())

    def _exposure(self, model: Model, sort: tuple[int, ...]) -> int:
        """Casualties come from the sort that was struck at, in contact and then nearby; then from any other in the
        fight; and last from those who are out of it."""
        other = self._sort_of(model) != sort
        if model.id in self.touching or model.id in self.near:
            return 2 * other + (model.id not in self.touching)
        return 4 + other

    def _hits(self, swings: list[Swing]) -> Flow[list[Hits]]:
        """Those that rend come first."""
        play, (model, foe, arms, _, only, _) = self.play, swings[0]
        s, name = swings[0].s, play.name(model)
        play.log += [Struck(w.model.id, w.foe.id, "melee") for w in swings if w.model.on_table and w.foe.on_table]
        count, needs, blow = len({swing.model.id for swing in swings}), to_strike(play, s), _blow(play, s)
        who = f"{count} × {name}" if count > 1 else name
        label = f"{who}, {arms.label.lower()}: to hit" if arms.item else f"{who}: to hit"
        faces = yield from roll_to_hit(play, label, s, needs, sum(swing.attacks for swing in swings))
        if only or card(play, foe).armour:
            pool = [play.state.models[each] for each in only] or [foe]
        else:
            pool = present(play, unit_of(play, foe))
        tiers = {each.id: self._exposure(each, self._sort_of(foe)) for each in pool}
        hits = sum(face >= needs.score for face in faces)
        blow = blow if arms.item else blow._replace(name=name)
        if (torn := rent(play, blow, foe)) and (sixes := faces.count(6)):
            play.note(f"{torn.no_armour}: {plural(sixes, 'wound')} with no armour save.")
            return [Hits(torn, sixes, pool, tiers), Hits(blow, hits - sixes, pool, tiers)]
        return [Hits(blow, hits, pool, tiers)]

    def _strike(self, swings: list[Swing]) -> Flow[None]:
        play, foe = self.play, swings[0].foe
        if not present(play, unit_of(play, foe)):
            return
        for hits in (yield from self._hits(swings)):
            done = yield from deal_round(play, hits, self._taken) if card(play, foe).armour else wound(play, hits)
            self.wounds[swings[0].model.side] += done if card(play, foe).fights else 0

    def fight(self) -> Flow[None]:
        """All who share a place in the order strike, even if they fall to one another."""
        play, ranks = self.play, dict[int, list[tuple[Model, Arms]]]()
        for model in (model for unit in self.units for model in present(play, unit)):
            if _can_fight(play, model) and (model.id in self.touching or model.id in self.near):
                for arms in ((yield from self._weapon(model)), *_extras(play, model, model.id in self.touching)):
                    ranks.setdefault(self._rank(model, arms), []).append((model, arms))
        for rank in sorted(ranks, reverse=True):
            swings: list[Swing] = []
            for model, arms in ranks[rank]:
                if is_alive(model) or find(play, Stat.LAST_BLOW, model):
                    swings += yield from self._swings(model, arms)
            if swings:
                play.note(_RANKS.get(rank, f"Initiative {rank}."))
            for alike in self._alike(swings):
                yield from self._strike(alike)
            for swing in (each for each in swings if Stat.ONE_SHOT in each.arms.shelves.own):
                swing.model.tokens[swing.arms.lost] = 1
