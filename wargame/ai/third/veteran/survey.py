"""What it would be worth to a unit to stand in each of many formations."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from wargame.ai.plans import Term, terms
from wargame.ai.third.bands import Band
from wargame.ai.third.goals import goal_of, host_for
from wargame.ai.third.veteran.armies import gone_of, has_rule
from wargame.ai.third.veteran.board import HIDDEN, THEM, US, Attacks, Board, Targets, capped
from wargame.ai.third.veteran.campaigns import Errands
from wargame.ai.third.veteran.gunnery import Floats, Ints, gait, soft, volley
from wargame.ai.third.veteran.prospects import Prospects
from wargame.ai.third.veteran.sighting import Lines, glance, look
from wargame.editions.third.marches import EMBARKING
from wargame.editions.third.words import Phase, Stat, Token

_RUN = 3.5
_A_MELEE = 2.0
"""How far a close combat reaches from the middle of the unit that was charged."""
_BEARING = 2.6
"""The prize's bearer is this much more careful. No harm that it does makes up for losing it."""
_SEARCHED = 0.85
"""A wide search finds hiding places that a foe's move or another target undoes, so it trusts them less."""
_ABOARD = 0.2
"""The share of the danger outside that is left to those inside something."""


class Spots(NamedTuple):
    places: Floats
    """By formation, model and coordinate."""
    gone: Floats
    """The length of the move to each."""
    risk: Floats | float = 0.0
    """The share of the unit that may crash on the way."""


class Part(NamedTuple):
    """One reason, for every formation."""

    points: Floats
    text: str | list[str]
    foe: Ints | None = None
    """The unit that the text names."""


class Scores(NamedTuple):
    parts: list[Part]
    names: list[str]
    facing: Floats
    """Where a vehicle there should point."""
    base: float
    """What is to come in later turns is counted from this, which is what it would be where the unit is."""

    @property
    def total(self) -> Floats:
        return np.asarray(sum(part.points for part in self.parts))

    def terms(self, n: int) -> tuple[Term, ...]:
        def words(part: Part) -> str:
            text = part.text if isinstance(part.text, str) else part.text[n]
            return text if part.foe is None else f"{text} {self.names[part.foe[n]]}"

        return terms(*((words(part), part.points[n]) for part in self.parts))


class Survey:
    """`fires` and `charges` say what the unit may yet do in this turn."""

    def __init__(self, board: Board, band: Band, fires: bool = True, charges: bool = True) -> None:
        self.board, self.band, self.weights, self.fires, self.charges = board, band, board.weights, fires, charges
        self.number, self.foes = board.number(band), board.armies[THEM]
        self.here = board.armies[US].points[board.armies[US].models_of(self.number)]
        self.worth = float(board.stakes[US].total[self.number])
        self._troops = board.number(band.riders) if band.riders else self.number
        """Those that do its charging."""
        self._lures = [board.campaign.lure(each) for each in (band, band.riders) if each]

    def staying(self) -> Spots:
        return Spots(self.here[None], np.zeros(1))

    @cached_property
    def _caution(self) -> float:
        board, caution = self.board, self.weights.caution * min(1.0, self.board.turns[THEM])
        caution *= _SEARCHED if board.thorough else 1.0
        caution *= _BEARING if self.band.has(Token.PRIZE) else 1.0
        if isinstance(board.campaign, Errands):
            caution *= min(2.0, max(0.35, goal_of(board, self.band).caution / 0.3))
        return caution * (_ABOARD if self.band.holder else 1.0)

    def _shots(self, lines: Lines, gaits: Ints) -> Floats:
        """The points that it should do to each foe."""
        board, foes, ours = self.board, self.foes, self.board.armies[US]
        seen, plain, wounds = foes.least(lines.seen), foes.least(lines.plain), np.zeros(lines.near.shape)
        for number in {self.number, self._troops}:
            kits = ours.kit[ours.models_of(number), None]
            rows = slice(None if number == self.number else 1)
            each, _ = volley(
                board.tables[US],
                kits,
                foes.card,
                gaits[:, None, None],
                seen[:, rows],
                plain[:, rows],
                lines.aspect[:, None],
            )
            wounds += each.sum(1) * ours.guns[number] * (1 if number == self.number else gaits[:, None] < 3)
        wounds = capped(wounds, foes.total((lines.seen.min(1) < HIDDEN) * 1.0) / foes.sizes, foes.wounds)
        alone, added = board.harm(wounds), board.harm(self._claimed + wounds) - board.harm(self._claimed)
        return np.asarray((alone + added) / 2 * foes.exposed * (1 - foes.locked))

    @cached_property
    def _claimed(self) -> Floats:
        """The wounds that each foe is likely to take from the other units' fire in this turn."""
        nothing = np.zeros((1, len(self.foes.bands)))
        return np.asarray((self.board.with_the_rest(self.band, nothing) if self.fires else nothing)[0])

    def _weight(self, lines: Lines) -> Floats:
        """How much of a charge on each foe would be felt. From far off, few models get into the fight."""
        share = np.clip((self._lunge + 1.5 - self.foes.least(lines.plain)) / 2.5, 0, 1).mean(1)
        return np.asarray(np.where(self.gains > 0, 0.4 + 0.6 * np.minimum(1.3 * share, 1), 1))

    def _unclaimed(self) -> Floats:
        """The share of each foe that should be left by the friends who fight it, or have moved up to charge it."""
        board, ours, brawl = self.board, self.board.armies[US], self.board.brawls[US]
        moving = board.scene.state.phase == Phase.MOVEMENT.value
        poised = ours.each(lambda band: moving and band.has(Token.ACTED) and not band.holder) * (1 - ours.locked)
        reach = np.where(ours.locked, 0.2, (ours.lunge - 0.5) * poised)[:, None]
        able = (board.gaps < reach) & ((brawl.dealt[0] > brawl.taken[0]) | (ours.locked[:, None] > 0))
        able[[self.number, self._troops]] = False
        return np.asarray(np.prod(1 - 0.7 * able * np.minimum(brawl.dealt[0] / board.stakes[THEM].total, 1), 0))

    @cached_property
    def gains(self) -> Floats:
        """What a charge on each foe should come to."""
        brawl, cover = self.board.brawls[US], np.minimum(self.foes.cover, 1)
        bare, covered = (self.weights.boldness * brawl.dealt * self._unclaimed() - brawl.taken)[:, self._troops]
        return np.asarray(np.where(self.foes.exposed > 0, bare + cover * (covered - bare), -self.worth))

    @cached_property
    def _relief(self) -> Floats:
        """What a charge on each foe should cost, when that foe's friends come to its help."""
        board, foes, brawl = self.board, self.foes, self.board.brawls[THEM]
        apart = np.linalg.norm(foes.centres[:, None] - foes.centres, axis=-1) - foes.each(lambda foe: foe.spread)
        comes = soft(foes.rush + _A_MELEE - apart, 1.0) * foes.ready * (1 - np.eye(len(apart)))
        blows = np.maximum(brawl.dealt - brawl.taken / 2, 0)[0, :, self._troops]
        worth, feared = board.stakes[US].total[self._troops], self.weights.relief * min(1.0, board.turns[THEM])
        return np.asarray(feared * worth * np.tanh(comes @ blows / worth))

    @cached_property
    def _lunge(self) -> float:
        return float(self.board.armies[US].lunge[self._troops] + EMBARKING * bool(self.band.riders))

    def _reaches(self, lines: Lines, run: float = 0.0) -> Floats:
        """The chance that a charge gets there. Cover is mostly difficult ground."""
        rough = np.minimum(np.maximum(self.foes.cover, lines.cover), 1) * (not self.band.card.flies)
        spare = self._lunge + run - lines.near
        return np.asarray(soft(spare - 0.5 - 1.3 * rough, 0.15 + 0.6 * rough + run / 4) * (spare + run > 0))

    def _danger(self, attacks: Attacks) -> Floats:
        """What each foe gains by having this unit to attack, as well as the others."""
        power, others = 1 + self.weights.sharing, np.delete(self.board.threats.points, self.number, 0)
        rest = others.max(0, initial=0.0)
        return np.asarray((attacks.points**power + rest**power) ** (1 / power) - rest)

    @cached_property
    def _neighbours(self) -> Floats:
        """Where the troops of other units stand, that it could get among."""
        ours = self.board.armies[US]
        troops = ours.each(lambda band: band.models[0].on_table and not band.card.armour)[ours.owner]
        points = ours.points[(troops > 0) & (ours.owner != self.number)]
        if self.band.models[0].on_table:
            points = points[np.linalg.norm(points - self.here.mean(0), axis=1) < self.band.pace + self.band.spread + 4]
        return np.asarray(points)

    def _crowding(self, places: Floats) -> Floats | float:
        """How many a template on the unit covers, against the usual number. Those of other units count too."""
        if self.band.card.armour:
            return 1.0
        own, others = (each[..., 0] + 1j * each[..., 1] for each in (places, self._neighbours))
        under = sum(np.clip(2.6 - abs(own[:, :, None] - each), 0, 1).sum(2) for each in (own[:, None], others))
        return np.asarray(0.25 + np.mean(under, 1, keepdims=True) / 5)

    def _attacks(self, places: Floats, lines: Lines) -> Attacks:
        targets = Targets(
            which=np.full(len(places), self.number),
            plain=lines.plain.min(1),
            seen=lines.shown.min(1),
            cover=lines.cover,
            crowding=self._crowding(places),
            showing=(self.foes.least(lines.shown) < HIDDEN).mean(1),
            masked=lines.masked,
            peek=lines.peek,
        )
        return self.board.attacks_on(targets, THEM)

    @cached_property
    def _prospects(self) -> Prospects:
        return Prospects(self.board, self.band, self.gains - self._relief, self._lunge)

    def _lure(self, places: Floats) -> tuple[Floats, list[str]]:
        found = [lure(places) for lure in self._lures]
        return np.asarray(sum(points for points, _ in found)), found[0][1]

    @cached_property
    def _host(self) -> Band | None:
        band = self.band
        alone = band.is_character and not band.holder and "monstrous-creature" not in band.card.rules
        return host_for(self.board, band) if alone and not band.has(Token.PRIZE) else None

    def _footing(self, spots: Spots) -> list[Part]:
        band, ground, middles = self.band, self.board.ground, spots.places.mean(1)
        # A unit that is deployed where moving is dangerous has yet to get away from there.
        moving = np.sign(spots.gone) if self.board.scene.state.round else np.ones(len(middles))
        hazards = ground.hazards(band, middles, moving) + spots.risk
        edge = np.maximum(7 - ground.margin(middles), 0) * 0.003 * (not band.card.armour) * self._caution
        parts = [
            Part(-self.worth * hazards * (not band.holder), "dangerous ground"),
            Part(-self.worth * edge, "no room to fall back"),
            Part(-0.005 * band.worth * np.sign(spots.gone), "giving up its position"),
        ]
        strays = self._prospects.straying(middles)
        parts.append(Part(strays[-1] - strays, "keeping near its friends"))
        if host := self._host:
            away = np.linalg.norm(middles[:, None, :2] - np.array(host.spots), axis=-1).min(1)
            apart = 0.1 * (away > 2.6) + 0.015 * np.maximum(away - 2.6, 0)
            parts.append(Part(-band.worth * apart * min(1.0, self.board.turns[THEM]), f"apart from {host.unit.name}"))
        return parts

    def _spared(self, danger: Floats) -> Floats:
        """By charging each foe: it does not attack, and while the fight lasts nobody shoots into it."""
        lasts = self.board.brawls[US].lasts[0, self._troops]
        total = danger.sum(1)[:, None]
        stopped = np.where(self.foes.lunge > 0, 0.85, np.clip(self.gains / self.board.stakes[THEM].total, 0, 1))
        rest = (total - danger) * (1 - 0.4 * lasts) + danger * (1 - stopped)
        spared = self.worth * (np.tanh(total / self.worth) - np.tanh(rest / self.worth))
        return np.asarray(self._caution * spared + self.board.menace * lasts / 2)

    @cached_property
    def _standing(self) -> tuple[Lines, Attacks, Floats]:
        lines = look(self.board, self.band, self.here[None], 3)
        attacks = self._attacks(self.here[None], lines)
        return lines, attacks, self._danger(attacks)

    def _contact(self, foe: int, gap: float) -> Floats:
        """Roughly where a charge would leave it, and then where it is."""
        way = np.append(self.foes.centres[foe], 0) - self.here.mean(0)
        return np.stack([self.here + way * min(1, (gap + 1) / (np.linalg.norm(way) + 1e-6)), self.here])

    def charge_on(self, foe: int, fresh: bool = True) -> tuple[Term, ...]:
        """From where it stands. A charge that is not `fresh` is only a move into contact."""
        lines, brawl, name = self._standing[0], self.board.brawls[US], self.foes.bands[foe].unit.name
        places, lasts = self._contact(foe, lines.near[0, foe]), brawl.lasts[0, self._troops, foe]
        danger = self._danger(self._attacks(places, glance(self.board, self.band, places)))
        there, here = self._caution * self.worth * np.tanh(danger.sum(1) / self.worth)
        safer = here - there + self._spared(danger)[0, foe]
        bare, covered = brawl.taken[:, self._troops, foe]
        taken, (lure, reasons) = bare + min(1.0, self.foes.cover[foe]) * (covered - bare), self._lure(places)
        delayed = 0.15 * lasts * max(0.0, lure[1]) * min(1, self.board.turns[US])
        reaches = max(0.4, float(self._reaches(lines)[0, foe])) if fresh else 1.0
        found = terms(
            (f"blows on {name}", (self.gains[foe] * self._weight(lines)[0, foe] + taken) * (1 if fresh else 0.8)),
            (f"blows from {name}", -taken),
            ("attacks that it is spared" if safer > 0 else "attacks that it lies open to", safer),
            ("a counter-charge", -self._relief[foe]),
            ("being tied up", -0.25 * lasts * max(0.0, self._prospects.attacks(lines)[0])),
            (reasons[1], lure[0] - lure[1] - delayed),
        )
        return tuple([Term(text, points * reaches) for text, points in found])

    @property
    def fire_feared(self) -> float:
        _, attacks, danger = self._standing
        return float(self._caution * min(self.worth, (danger * attacks.fire / (attacks.points + 1e-9)).sum()))

    def _strike(self, spots: Spots, lines: Lines, danger: Floats) -> tuple[list[Part], Floats, Floats]:
        """This turn's attacks, the chance of charging each foe, and what each is worth as a target."""
        band, rows = self.band, np.arange(len(danger))
        gaits = gait(np.maximum(spots.gone, gone_of(band)))
        shots = self._shots(lines, gaits) if self.fires else np.zeros(lines.near.shape)
        fire, odds = shots.max(1), np.zeros(lines.near.shape)
        if self.charges and self._lunge and not band.holder and lines.near.min() < self._lunge + 2 * _RUN:
            light = fire
            if self.fires and not gaits.all() and not band.card.armour:
                light = self._shots(lines, np.maximum(gaits, 1)).max(1)
            gone = self.board.harm(self._claimed) * 0.6 + (shots == fire[:, None]) * light[:, None]
            left = np.clip(1 - gone / (self.board.stakes[THEM].total + self.board.menace), 0, 1) ** 1.5
            worth = self.gains * self._weight(lines) * left + self._spared(danger) - self._relief
            worth = np.maximum(worth, 0) * (gaits[:, None] < 3)
            reaches = self._reaches(lines)
            ways = [(reaches, light)]
            if has_rule(band, Stat.FLEET) and self.fires:
                ways.append((self._reaches(lines, _RUN), np.zeros(len(rows))))
            charge = np.zeros(len(rows))
            for chance, shot in ways:
                foe = (chance * worth).argmax(1)
                better = (chance * worth)[rows, foe] + shot > fire + charge
                fire, charge = np.where(better, shot, fire), np.where(better, (chance * worth)[rows, foe], charge)
                odds[better] = (chance * (np.arange(len(self.foes.bands)) == foe[:, None]))[better]
            return [Part(fire, "a shot at", shots.argmax(1)), Part(charge, "a charge on", odds.argmax(1))], odds, shots
        return [Part(fire, "a shot at", shots.argmax(1))], odds, shots

    def scores(self, spots: Spots, care: int = 0) -> Scores:
        spots = Spots(np.vstack([spots.places, self.here[None]]), np.append(spots.gone, 0), _padded(spots))
        places = spots.places
        lines = look(self.board, self.band, places, care) if care else glance(self.board, self.band, places)
        attacks = self._attacks(places, lines)
        danger = self._danger(attacks)
        parts, odds, shots = self._strike(spots, lines, danger)
        feared = danger + self._prospects.charges_feared(lines)
        total = feared.sum(1) + 1e-9
        cost = -self._caution * self.worth * np.tanh(total / self.worth)
        fire = danger * attacks.fire / (attacks.points + 1e-9)
        prospects, (lure, reasons) = self._prospects.attacks(lines) * (1 - 0.5 * odds.sum(1)), self._lure(places)
        prospects *= 1 - self.weights.frailty * np.tanh(total / self.worth)
        cover = np.minimum(lines.cover.mean(1), 1.5) * min(1.0, self.board.turns[THEM] / 3)
        texts = ["in cover, fire from" if each > 0.5 else "fire from" for each in lines.cover.mean(1)]
        parts += [
            Part(cost * fire.sum(1) / total, texts, fire.argmax(1)),
            Part(cost * (1 - fire.sum(1) / total), "the threat of a charge by", (feared - fire).argmax(1)),
            Part(prospects - prospects[-1], "its attacks in the turns to come"),
            Part(self.weights.shelter * self.worth * (cover - cover[-1]), "cover for the turns to come"),
            Part(lure - lure[-1], reasons),
            *self._footing(spots),
        ]
        facing = self._facing(places, shots + attacks.points + 20 / (4 + np.maximum(lines.near, 0)))
        names = [foe.unit.name for foe in self.foes.bands]
        return Scores(
            [part._replace(points=part.points[:-1]) for part in parts], names, facing[:-1], prospects[-1] + lure[-1]
        )

    def _facing(self, places: Floats, stakes: Floats) -> Floats:
        if not self.band.card.armour:
            return np.zeros(len(places))
        offsets = self.foes.centres - places[:, :, :2].mean(1)[:, None]
        ways = offsets[..., 0] + 1j * offsets[..., 1]
        return np.asarray(np.angle((stakes**2 * ways / (abs(ways) + 1e-6)).sum(1)).round(4))


def _padded(spots: Spots) -> Floats:
    return np.append(np.broadcast_to(spots.risk, spots.gone.shape), 0)
