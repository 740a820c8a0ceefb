"""Rolling a volley: hits, templates and barrages, and then the wounds."""

import math
from collections import Counter
from dataclasses import dataclass, field
from random import Random

import shapely

from wargame.editions.third.asking import detail, pick_models
from wargame.editions.third.basics import Game, can_drive, card, is_alive, is_armoured, mark, members, unit_of
from wargame.editions.third.blasts import (
    Under,
    aims,
    centred_on,
    comes_from,
    flame_of,
    friends_under,
    marker,
    merit,
    scatters,
    shifts,
    under,
)
from wargame.editions.third.cards import Unit
from wargame.editions.third.casualties import Hits, take_wounds, wound
from wargame.editions.third.forecasts import INDOORS, Salvo, has_own_spare, marks_for, salvos, spare_miss
from wargame.editions.third.modifiers import Situation, find
from wargame.editions.third.morale import pinning_test
from wargame.editions.third.needs import Blow, Needs, successes, throw
from wargame.editions.third.psychic import psychic_test
from wargame.editions.third.sections import Section, is_indoors, section_of
from wargame.editions.third.volleys import Shot
from wargame.editions.third.words import NEUTRAL, Area, Stat, Token
from wargame.editions.third.wrecking import inches, scatter, strike
from wargame.engine.decisions import Interruption, Number, Option
from wargame.engine.events import Landed, Struck
from wargame.engine.hooks import Flow
from wargame.engine.placing import Place, placement
from wargame.engine.rolls import amount
from wargame.engine.state import Model
from wargame.names import plural
from wargame.table.geometry import Point, bearing, corners_of, flat, gap_to, polar
from wargame.table.templates import Blast

PARTLY = Needs(4, ("partly under the template",))
_TOUCHING = 0.15
"""How nearly a marker of a salvo must be laid edge to edge with another."""


def roll_to_hit(play: Game, label: str, s: Situation, needs: Needs, count: int) -> Flow[list[int]]:
    faces = yield from throw(play, "hit", label, needs, count, s.model.side)
    if (rule := spare_miss(play, s, needs)) and (missed := [n for n, face in enumerate(faces) if face < needs.score]):
        mark([s.model] if has_own_spare(play, s) else members(play, unit_of(play, s.model)), Token.AIDED)
        worst = min(missed, key=faces.__getitem__)
        (faces[worst],) = yield from throw(play, "hit", "Re-roll", Needs(needs.score, (rule,)), 1, s.model.side)
    return faces


@dataclass
class Firing:
    """All of a unit's shots land before any casualty is removed."""

    play: Game
    sight: float = math.inf
    landed: list[Hits] = field(default_factory=list)
    overheated: list[Model] = field(default_factory=list)

    def _add(self, blow: Blow, count: int, pool: list[Model]) -> None:
        for hits in self.landed:
            if hits.blow == blow and hits.pool == pool:
                hits.count += count
                return
        self.landed += [Hits(blow, count, pool)] if count and pool else []

    def _to_hit(self, salvo: Salvo) -> Flow[list[Shot]]:
        """A shot is listed once for each time that it hits."""
        play, first, tries = self.play, salvo.shots[0], []
        for shot in salvo.shots:
            if not find(play, Stat.PSYCHIC, shot.s) or (yield from psychic_test(play, shot.s.model)):
                tries += [shot] * (yield from amount(play, "Shots", shot.shots, shot.s.model.side))
        faces = yield from roll_to_hit(play, f"{salvo.label}: to hit", first.s, salvo.needs, len(tries))
        ones = [shot for shot, face in zip(tries, faces, strict=True) if face == 1]
        if find(play, Stat.GETS_HOT, first.s):
            self.overheated += [shot.s.model for shot in ones]
        for shot in salvo.shots:
            if find(play, Stat.JAMS, shot.s) and sum(each is shot for each in ones) >= 3:
                play.note(f"The {shot.arms.name.lower()} jams for good.", "bad", shot.s.model, "Jammed")
                shot.s.model.tokens[shot.arms.lost] = 1
            elif find(play, Stat.ONE_SHOT, shot.s):
                shot.s.model.tokens[shot.arms.lost] = 1
        return [shot for shot, face in zip(tries, faces, strict=True) if face >= salvo.needs.score]

    def _cover(self, salvo: Salvo, covered: Under) -> Flow[None]:
        play, blow, arms = self.play, salvo.blow, salvo.shots[0].arms
        centre = covered.shape.centre if isinstance(covered.shape, Blast) else blow.origin
        play.log.append(Landed(corners_of(covered.shape.outline)))
        faces = yield from throw(play, "hit", "Hit on", PARTLY, len(covered.partly), blow.side)
        hit = covered.wholly + [
            model for model, face in zip(covered.partly, faces, strict=True) if face >= PARTLY.score
        ]
        for unit in dict.fromkeys(unit_of(play, model) for model in hit):
            struck = [model for model in hit if unit_of(play, model) is unit]
            if is_armoured(play, unit):
                for model in struck:
                    aimed = blow._replace(origin=comes_from(arms, centre, blow.origin, model))
                    self._add(aimed, 1 + card(play, model).open_topped, [model])
            else:
                self._add(blow, len(struck), [model for model in covered.models if unit_of(play, model) is unit])

    def _hit_all(self, blow: Blow, inside: list[Model]) -> None:
        for unit in dict.fromkeys(unit_of(self.play, model) for model in inside):
            caught = [model for model in inside if unit_of(self.play, model) is unit]
            self._add(blow, len(caught), caught)

    def _indoors(self, blow: Blow, section: Section) -> Flow[None]:
        if (yield from successes(self.play, "hit", "Bursts inside on", INDOORS, 1, blow.side)):
            self._hit_all(blow, section.occupants(self.play))

    def _aim(self, shot: Shot) -> Flow[Model]:
        prompt = f"{shot.arms.label}: centre the marker on a model."
        ranked = aims(self.play, shot)[:1] if is_indoors(shot.seen[0].model) else aims(self.play, shot)
        return (yield from pick_models(self.play, shot.s.model.side, "blast", "Blast", prompt, ranked, 1))[0]

    def _blast(self, salvo: Salvo, shot: Shot) -> Flow[None]:
        """The target's owner may move the marker to where it covers as many of the unit."""
        play, aim = self.play, (yield from self._aim(shot))
        if (section := section_of(aim)) and is_indoors(aim):
            yield from self._indoors(salvo.blow, section)
            return
        if aim.side != NEUTRAL:
            prompt = f"{shot.arms.label}: you may move the marker to cover as many of {unit_of(play, aim).name}."
            places = shifts(play, shot, aim)
            (aim,) = yield from pick_models(play, aim.side, "shift blast", "Move the blast", prompt, places, 1)
        yield from self._cover(salvo, centred_on(play, shot, aim))

    def _lay_flame(self, shot: Shot) -> Flow[Under | None]:
        play, firer = self.play, shot.s.model
        if laid := flame_of(play, shot):
            return laid
        if not (laid := flame_of(play, shot, reckless=True)):
            play.note(f"The flame of {play.name(firer)} falls short.")
            return None
        friends = plural(len(friends_under(shot, laid)), "friend")
        options = (Option("hold", "Hold fire", passes=True), Option("fire", "Fire anyway", f"It hits {friends}."))
        prompt = f"{play.name(firer)} cannot flame the target without hitting {friends}."
        if (yield from detail(firer.side, "flame", "Friends in the way", prompt, options, firer)) == "fire":
            return laid
        play.note(f"{play.name(firer)} holds fire: a friend is in the way.")
        return None

    def _flame(self, salvo: Salvo, shot: Shot) -> Flow[None]:
        first = salvo.pool[0]
        if not first.on_table:
            section = section_of(first)
            self._hit_all(salvo.blow, section.occupants(self.play) if section else salvo.pool)
        elif laid := (yield from self._lay_flame(shot)):
            yield from self._cover(salvo, laid)
        else:
            shot.s.model.tokens.pop(shot.arms.lost, None)  # A single shot that is held is not spent.

    def _guess(self, shot: Shot, aim: Model) -> Flow[Point]:
        """The default is the guess of someone with a fair eye."""
        play, origin, profile = self.play, shot.origin, shot.arms.profile
        true = gap_to(origin._replace(z=aim.body.z), aim.body.point)
        error = Random(f"{play.state.dice_rolled} {origin.id} {aim.id}").gauss(0, 0.5 + 0.06 * true)
        least, most = max(1, math.ceil(profile.least)), max(1, int(min(profile.range, 120)))
        guess: int = yield Number(
            player=shot.s.model.side,
            kind="guess",
            title="Guess the range",
            prompt=f"{shot.arms.label}: how many inches is it to the middle of {play.name(aim)}?",
            actor=shot.s.model.id,
            least=min(least, most),
            most=most,
            suggest=min(most, max(least, round(true + error))),
            blind=True,
        )
        play.note(f'Guessed {guess}": it is {true:.1f}".')
        x, y = polar(aim.body.point, bearing(origin.point, aim.body.point), guess - true)
        return x, y, aim.body.z

    def _next_to(self, shot: Shot, markers: list[Blast]) -> Flow[Point]:
        """On a hit, the firer lays the marker against any that has landed."""
        play, across, z = self.play, markers[0].across, markers[0].centre[2]
        terrain = play.rules.terrain
        spots = [(*polar(each.centre, k * math.tau / 12, across), z) for each in markers for k in range(12)]
        spots = [spot for spot in spots if 0 < spot[0] < terrain.width and 0 < spot[1] < terrain.depth]
        if not spots:
            return markers[0].centre
        best = max(spots, key=lambda spot: merit(play, shot, under(play, shot.arms, marker(shot.arms, spot))))
        rings = [shapely.Point(each.centre[:2]).buffer(across).exterior.buffer(_TOUCHING + 0.02) for each in markers]

        def refusal(_: int | None, point: Point) -> str | None:
            touches = any(abs(flat(point, each.centre) - across) <= _TOUCHING for each in markers)
            return None if touches and point[2] == 0 else "Its edge must touch a marker that has landed."

        _, point = yield Place(
            player=shot.s.model.side,
            kind="barrage",
            title="Barrage",
            prompt="A hit: lay the marker against any that has landed.",
            scene=play,
            region=shapely.union_all(rings),
            refusal=refusal,
            suggest=placement(None, (best[0], best[1], 0.0)),
            interruption=Interruption.DETAIL,
            matters=False,
        )
        return point[0], point[1], z

    def _scatter(self, shot: Shot) -> Flow[float | None]:
        angle = yield from scatter(self.play, shot.s.model.side)
        if angle is not None and (rule := find(self.play, Stat.SCATTER, shot.s).again):
            self.play.note(f"{rule}: the Scatter dice is rolled again.")
            return (yield from scatter(self.play, shot.s.model.side))
        return angle

    def _shell(self, salvo: Salvo, shots: list[Shot]) -> Flow[None]:
        """Ordnance, or a barrage: the first shot ranges for the others."""
        play, first, side = self.play, shots[0], shots[0].s.model.side
        aim, guessed = (yield from self._aim(first)), first.arms.profile.guess
        centre = (yield from self._guess(first, aim)) if guessed else aim.body.point
        if (angle := (yield from self._scatter(first))) is not None:
            dark = guessed and first.seen[0].distance > self.sight
            drift = (1 + dark) * (yield from inches(play, "Inches scattered" + ", doubled" * dark, side))
            centre = (*polar(centre, angle, drift), centre[2])
        markers = [marker(first.arms, centre)]
        for shot in shots[1:]:
            if (angle := (yield from scatter(play, side))) is None:
                spot = yield from self._next_to(shot, markers)
            else:
                spot = (*polar(centre, angle, markers[0].across), centre[2])
            markers.append(marker(shot.arms, spot))
        for each in markers:
            yield from self._cover(salvo, under(play, first.arms, each))
            if (section := section_of(aim)) and is_indoors(aim) and each.outline.intersects(section.outline(play)):
                yield from self._indoors(salvo.blow, section)

    def _show(self, salvo: Salvo) -> None:
        """Draws each shot, from the model or from what it is in."""
        for n, shot in enumerate(salvo.shots):
            model, target = shot.s.model, shot.seen[n % len(shot.seen)].model
            source = model.tokens.get(Token.ABOARD, model.id if model.on_table else None)
            if source is None or not target.on_table:
                continue
            if Stat.PSYCHIC in shot.arms.shelves.own:
                self.play.log.append(Struck(source, target.id, "psychic"))
            else:
                flames = shot.arms.profile.template is Area.FLAME
                self.play.log.append(Struck(source, target.id, "flame" if flames else "shot"))

    def fire(self, salvo: Salvo) -> Flow[None]:
        arms = salvo.shots[0].arms
        if marks := marks_for(self.play, salvo.shots[0]):
            side, prompt = salvo.shots[0].s.model.side, f"{arms.label}: choose the model to shoot."
            salvo = salvo._replace(pool=(yield from pick_models(self.play, side, "mark", "Marksman", prompt, marks, 1)))
        self._show(salvo)
        hitting = yield from self._to_hit(salvo)
        if not arms.profile.template:
            self._add(salvo.blow, len(hitting), salvo.pool)
        elif arms.profile.guess and hitting:
            yield from self._shell(salvo, hitting)
        else:
            for shot in hitting:
                if arms.profile.template is Area.FLAME:
                    yield from self._flame(salvo, shot)
                elif scatters(arms):
                    yield from self._shell(salvo, [shot])
                else:
                    yield from self._blast(salvo, shot)


def deal_round(play: Game, hits: Hits, taken: Counter[int]) -> Flow[int]:
    """Hits on vehicles are spread evenly, from the nearest. Returns the damage rolls that they made."""
    vehicles = sorted(filter(is_alive, hits.pool), key=lambda model: gap_to(model.body, hits.blow.origin))
    shares: Counter[int] = Counter()
    for _ in range(hits.count if vehicles else 0):
        next_hit = min(vehicles, key=lambda model: taken[model.id])
        taken[next_hit.id] += 1
        shares[next_hit.id] += 1
    rolls = 0
    for model in vehicles:
        rolls += yield from strike(play, hits.blow, model, shares[model.id])
    return rolls


def _take_aim(play: Game, shot: Shot) -> None:
    """A gun on a hull is trained on the target. Anyone else turns to it, but for a walker that cannot."""
    model = shot.s.model
    angle = bearing(model.body.point, shot.seen[0].model.body.point)
    if model.body.hull:
        model.tokens[Token.AIM] = round(math.degrees(angle))
    elif can_drive(model):
        model.facing = round(angle, 3)


def fire(play: Game, shots: list[Shot], sight: float = math.inf) -> Flow[None]:
    firing, taken = Firing(play, sight), Counter[int]()
    for shot in shots:
        _take_aim(play, shot)
    for salvo in salvos(play, shots):
        if salvo.pool:
            yield from firing.fire(salvo)
    pinned: dict[Unit, int] = {}
    for hits in firing.landed:
        unit = unit_of(play, hits.pool[0])
        if len(firing.landed) > 1 and any(map(is_alive, hits.pool)):
            play.note(f"{hits.blow.name}: {plural(hits.count, 'hit')} on {unit.name}.")
        if is_armoured(play, unit):
            yield from deal_round(play, hits, taken)
            continue
        before = len(members(play, unit))
        yield from wound(play, hits)
        if hits.blow.pins is not None and len(members(play, unit)) < before:
            pinned[unit] = min(pinned.get(unit, 0), hits.blow.pins)
    for model in (model for hits in firing.landed for model in hits.pool if Token.CRACKED in model.tokens):
        model.tokens[Token.BROKEN] = model.tokens.pop(Token.CRACKED)
    for model in firing.overheated:
        if is_alive(model):
            play.note(f"The weapon of {play.name(model)} overheats.", "warning", model, "Gets hot")
            yield from take_wounds(play, Hits(Blow("Gets hot", None, 0, model.body.point), 1, [model]), 1)
    for unit, modifier in pinned.items():
        yield from pinning_test(play, unit, modifier)
