"""One round of one close combat: who strikes when, at whom, and with what."""

from collections import Counter
from typing import NamedTuple

from wargame.editions.third.armour import piercing_of
from wargame.editions.third.asking import detail, pick_models
from wargame.editions.third.basics import Game, View, card, has, is_alive, present, turn, unit_of
from wargame.editions.third.cards import Arms, Unit
from wargame.editions.third.casualties import Hits, wound
from wargame.editions.third.contacts import SUPPORT, pairs
from wargame.editions.third.firing import deal_round, roll_to_hit
from wargame.editions.third.forecasts import harm_of_hit
from wargame.editions.third.modifiers import MELEE, Situation, find, toughness, value
from wargame.editions.third.needs import blow_of, to_strike
from wargame.editions.third.sections import are_neighbours
from wargame.editions.third.words import Stat, Token, Type
from wargame.editions.third.wrecking import inches
from wargame.engine.decisions import ChooseModels, Interruption, Option, ids
from wargame.engine.events import Struck
from wargame.engine.hooks import Flow
from wargame.engine.state import Model
from wargame.names import plural
from wargame.table.geometry import gap

FIRST, LAST = 99, -1


class Swing(NamedTuple):
    """Attacks that one model makes at one sort of enemy."""

    s: Situation
    attacks: int
    only: tuple[int, ...]
    """If they are allocated, the models that they can fall on."""


def attacks_of(scene: View, s: Situation, touching: bool) -> int:
    assert s.arms
    model, of = s.model, card(scene, s.model)
    base = value(scene, Stat.A, s)
    if not touching or s.arms.type is Type.BOMB:
        return min(1, base)
    weapons = [number for number in of.hand_weapons if f"lost {number}" not in model.tokens]
    two_handed = s.arms.number >= 0 and of.faction.wargear[s.arms.item].held == 2
    paired = len(weapons) > 1 and not two_handed and not of.biker
    return max(0, base + paired + (Token.CHARGED in model.tokens) - model.tokens.get(Token.IMMOBILE, 0))


def worth_of(scene: View, s: Situation, touching: bool = True) -> float:
    """In points, the harm that the model should do with this weapon."""
    assert s.foe
    harm = harm_of_hit(scene, Hits(blow_of(scene, s, s.model.body.point), 1, [s.foe]))
    return attacks_of(scene, s, touching) * to_strike(scene, s).chance * harm.worth


def weapons_against(scene: View, model: Model, foe: Model) -> list[Arms]:
    """The best first. Bombs need a vehicle, or a walker that cannot move."""
    of, other = card(scene, model), card(scene, foe)
    helpless = other.armour and (not other.fights or foe.tokens.keys() & {Token.IMMOBILE, Token.STUNNED})
    weapons = [arms for arms in (*of.blades, *(of.bombs if helpless else ())) if arms.lost not in model.tokens]

    def worth(arms: Arms) -> float:
        s = Situation(model, foe, arms, (MELEE,))
        return round(worth_of(scene, s) * (0.8 if find(scene, Stat.STRIKES_LAST, s) and other.fights else 1), 6)

    return sorted(weapons, key=lambda arms: -worth(arms)) if len(weapons) > 1 else weapons


class Melee:
    """Who fights is fixed as the round begins: a model whose opponent falls still strikes in full."""

    def __init__(self, play: Game, units: list[Unit]) -> None:
        self.play, self.units = play, units
        self.touching: dict[int, list[Model]] = {}
        self.near: dict[int, list[Model]] = {}
        self.wounds = [0, 0]
        """Those that each side has inflicted."""
        self._taken: Counter[int] = Counter()

    def _link(self, table: dict[int, list[Model]], linked: list[tuple[int, int]]) -> None:
        models = self.play.state.models
        for a, b in linked:
            table.setdefault(a, []).append(models[b])
            table.setdefault(b, []).append(models[a])

    def _on_the_stairs(self, unit: Unit) -> Flow[list[Model]]:
        """Between two sections, D6 models fight on each side."""
        count = yield from inches(self.play, f"{unit.name}: how many fight", unit.side)
        best = sorted(present(self.play, unit), key=lambda model: -card(self.play, model).points)
        prompt = f"Choose {plural(count, 'model')} of {unit.name} to fight."
        return (yield from pick_models(self.play, unit.side, "fighters", "Who fights", prompt, best, count))

    def line_up(self) -> Flow[None]:
        play = self.play
        for a, b in ((a, b) for a in self.units for b in self.units if a.side < b.side):
            if are_neighbours(play, present(play, a)[0], present(play, b)[0]):
                these, those = (yield from self._on_the_stairs(a)), (yield from self._on_the_stairs(b))
                self._link(self.touching, [(x.id, y.id) for x in these for y in those])
            else:
                self._link(self.touching, pairs(play, a, b))
                self._link(self.near, pairs(play, a, b, SUPPORT))

    def _sort_of(self, foe: Model) -> tuple[int, ...]:
        play = self.play
        if card(play, foe).armour:
            return (unit_of(play, foe).id,)
        return unit_of(play, foe).id, value(play, Stat.WS, foe), toughness(play, foe)

    def _targets(self, model: Model) -> Flow[list[tuple[Model, tuple[int, ...]]]]:
        """Each enemy that it aims at, and the models to which those attacks are confined."""
        play, foes = self.play, self.touching.get(model.id)
        if not foes:
            return [
                (
                    min(self.near[model.id], key=lambda foe: (bool(card(play, foe).armour), gap(foe.body, model.body))),
                    (),
                )
            ]
        sorts = {self._sort_of(foe) for foe in foes}
        usual = min(foes, key=lambda foe: (bool(card(play, foe).armour), toughness(play, foe), card(play, foe).points))
        notable = card(play, model).kind.character and any(
            card(play, foe).points > min(card(play, each).points for each in present(play, unit_of(play, foe)))
            for foe in foes
        )
        if len(sorts) == 1 and not notable:
            return [(usual, ())]
        answer: list[int] | str = yield ChooseModels(
            player=model.side,
            kind="allocate attacks",
            title=f"Attacks of {play.name(model)}",
            prompt="Choose whom it strikes at. Its attacks are shared among them.",
            actor=model.id,
            models=ids(foes),
            most=max(1, min(len(foes), value(play, Stat.A, model) + 1)),
            options=(Option("any", "The rank and file", "Any of that sort may fall."),),
            suggest="any",
            interruption=Interruption.DETAIL,
            matters=False,
        )
        if isinstance(answer, str):
            return [(usual, ())]
        chosen = [play.state.models[each] for each in answer]
        if card(play, model).kind.character:
            return [(foe, (foe.id,)) for foe in chosen]
        return [(foe, ids([each for each in foes if self._sort_of(each) == self._sort_of(foe)])) for foe in chosen]

    def _swings(self, unit: Unit) -> Flow[list[Swing]]:
        play, swings, picked = self.play, [], dict[tuple[object, ...], Arms]()
        for model in present(play, unit):
            of, touching = card(play, model), model.id in self.touching
            if (
                not of.fights
                or model.tokens.get(Token.STUNNED) == turn(play)
                or not (touching or model.id in self.near)
            ):
                continue
            targets = yield from self._targets(model)
            foe, arms = targets[0][0], of.blades[-1]
            if touching and (key := (of, self._sort_of(foe), model.id * bool(of.armour))) not in picked:
                weapons = weapons_against(play, model, foe)
                options = [
                    Option(str(n), each.label, " ".join(r.text for r in each.rules.values()))
                    for n, each in enumerate(weapons)
                ]
                prompt = f"What does it use against {play.name(foe)}?"
                picked[key] = weapons[
                    int((yield from detail(unit.side, "melee weapon", play.name(model), prompt, options, model)))
                ]
            arms = picked[key] if touching else arms
            targets = targets[:1] if arms.type is Type.BOMB else targets
            count = attacks_of(play, Situation(model, foe, arms, (MELEE,)), touching)
            for n, (foe, only) in enumerate(targets):
                share = count // len(targets) + (n < count % len(targets))
                swings += [Swing(Situation(model, foe, arms, (MELEE,)), share, only)] if share else []
        return swings

    def _rank(self, swing: Swing) -> int:
        play, s = self.play, swing.s
        if find(play, Stat.STRIKES_LAST, s):
            return LAST
        assert s.foe
        stormed = Token.CHARGED in s.model.tokens and has(present(play, unit_of(play, s.foe)), Token.DEFENDING)
        if Token.DEFENDING in s.model.tokens or (stormed and find(play, Stat.FRAG, s)):
            return FIRST
        return value(play, Stat.I, s)

    def _hits(self, swings: list[Swing]) -> Flow[Hits]:
        play, s = self.play, swings[0].s
        assert s.foe and s.arms
        count, target = sum(swing.attacks for swing in swings), unit_of(play, s.foe)
        play.log += [
            Struck(w.s.model.id, w.s.foe.id, "melee")
            for w in swings
            if w.s.foe and w.s.foe.on_table and w.s.model.on_table
        ]
        who = f"{len(swings)} × {play.name(s.model)}" if len(swings) > 1 else play.name(s.model)
        needs, blow = to_strike(play, s), blow_of(play, s, s.model.body.point)
        label = who + (f", {s.arms.label.lower()}" if s.arms.item else "") + ": to hit"
        faces = yield from roll_to_hit(play, label, s, needs, count)
        everyone = [s.foe] if card(play, s.foe).armour else present(play, target) or [s.foe]
        pool = [play.state.models[each] for each in swings[0].only] or everyone
        sort = self._sort_of(s.foe)
        tiers = {
            m.id: 3 * (self._sort_of(m) != sort)
            + (m.id not in self.touching)
            + (m.id not in self.touching and m.id not in self.near)
            for m in pool
        }
        return Hits(
            blow if s.arms.item else blow._replace(name=play.name(s.model)),
            sum(face >= needs.score for face in faces),
            pool,
            tiers,
        )

    def _alike(self, swings: list[Swing]) -> list[list[Swing]]:
        play, groups = self.play, dict[tuple[object, ...], list[Swing]]()
        for swing in swings:
            s = swing.s
            assert s.foe and s.arms
            blow, needs = blow_of(play, s, s.model.body.point), to_strike(play, s)
            side = (s.foe.id, piercing_of(play, blow, s.foe)) if card(play, s.foe).armour else self._sort_of(s.foe)
            key = (unit_of(play, s.model), play.name(s.model), s.arms.label, blow.strength, needs, side, swing.only)
            groups.setdefault(key, []).append(swing)
        return list(groups.values())

    def fight(self) -> Flow[None]:
        play, ranks = self.play, dict[int, list[Swing]]()
        for unit in self.units:
            for swing in (yield from self._swings(unit)):
                ranks.setdefault(self._rank(swing), []).append(swing)
        for rank in sorted(ranks, reverse=True):
            able = [w for w in ranks[rank] if is_alive(w.s.model) and w.s.foe and present(play, unit_of(play, w.s.foe))]
            if able:
                play.note(
                    {FIRST: "Those in cover, and grenades, strike first.", LAST: "Slow weapons strike last."}.get(
                        rank, f"Initiative {rank}."
                    )
                )
            for swings in self._alike(able):
                hits = yield from self._hits(swings)
                armoured = card(play, hits.pool[0]).armour
                done = yield from deal_round(play, hits, self._taken) if armoured else wound(play, hits)
                self.wounds[swings[0].s.model.side] += done if card(play, hits.pool[0]).fights else 0
