"""What each roll of an attack needs. The dice and the odds both ask here, so they cannot drift apart."""

from typing import NamedTuple

from wargame.editions.third.basics import Game, View, card, hulks
from wargame.editions.third.modifiers import MELEE, Found, Situation, find, toughness, value
from wargame.editions.third.sections import building_of
from wargame.editions.third.storms import blinding
from wargame.editions.third.words import Area, Sort, Stat, Token, Type
from wargame.editions.third.works import works_cover
from wargame.engine.hooks import Flow
from wargame.engine.plan import Line
from wargame.engine.rolls import Roll, roll
from wargame.engine.state import Model
from wargame.table.cover import Cover, cover_of
from wargame.table.geometry import Point

AUTOMATIC, NEVER = 1, 7


class Needs(NamedTuple):
    score: int
    reasons: tuple[str, ...] = ()
    again: str | None = None
    """The rule that has failures rolled again."""

    @property
    def chance(self) -> float:
        once = (NEVER - self.score) / 6
        return once * (2 - once) if self.again else once

    @property
    def text(self) -> str:
        return {AUTOMATIC: "automatic", NEVER: "none"}.get(self.score, f"{self.score}+")

    def line(self, name: str) -> Line:
        return Line(name, self.text, self.reasons)

    def changed(self, found: Found) -> "Needs":
        if not found:
            return self
        score = min(found.settings, default=self.score)
        score = score if score in (AUTOMATIC, NEVER) else max(2, min(6, score - found.added))
        reasons = () if found.settings else self.reasons
        return Needs(score, (*reasons, *found.reasons), found.again)


def throw(play: Game, kind: str, label: str, needs: Needs, count: int, side: int | None) -> Flow[list[int]]:
    """The faces of a handful of dice, after their re-rolls. A roll that cannot fail or cannot pass is not made."""
    if not count or needs.score in (AUTOMATIC, NEVER):
        return [6 if needs.score == AUTOMATIC else 1] * count
    asked = Roll(
        kind=kind,
        label=f"{label} {needs.text}",
        side=side,
        throws=count,
        reasons=needs.reasons,
        passes=lambda dice: dice[0] >= needs.score,
        again=[(needs.again, lambda dice: dice[0] < needs.score)] if needs.again else (),
    )
    return [dice[0] for dice in (yield from roll(play, asked))]


def successes(play: Game, kind: str, label: str, needs: Needs, count: int, side: int | None) -> Flow[int]:
    return sum(face >= needs.score for face in (yield from throw(play, kind, label, needs, count, side)))


class Blow(NamedTuple):
    """A hit, apart from whom it lands on."""

    name: str
    side: int | None
    strength: int
    origin: Point
    AP: int | None = None
    by: Situation | None = None
    wounds_on: int | None = None
    no_armour: str | None = None
    """The rule that denies armour saves."""
    no_cover: bool = True
    no_saves: bool = False
    ordnance: bool = False
    only_glances: bool = False
    pins: int | None = None
    """The modifier to the pinning test, if it causes one."""

    @property
    def melee(self) -> bool:
        return self.by is not None and MELEE in self.by.tags

    def effects(self, scene: View, stat: Stat, foe: Model) -> Found:
        return find(scene, stat, self.by._replace(foe=foe)) if self.by else Found()


def blow_of(scene: View, s: Situation, origin: Point) -> Blow:
    assert s.arms
    profile, ordnance = s.arms.profile, s.arms.type is Type.ORDNANCE
    piercing, pinning = find(scene, Stat.IGNORES_ARMOUR, s), find(scene, Stat.PINNING, s)
    return Blow(
        s.arms.label,
        s.model.side,
        value(scene, Stat.S, s) if profile.S is None else profile.S,
        origin,
        profile.AP,
        s,
        no_armour=piercing.name if piercing else None,
        no_cover=MELEE in s.tags or profile.template is Area.FLAME or bool(find(scene, Stat.IGNORES_COVER, s)),
        ordnance=ordnance,
        pins=-ordnance if profile.guess else pinning.added if pinning else None,
    )


def to_shoot(scene: View, s: Situation) -> Needs:
    if storm := blinding(scene, s.model, s.foe):
        return Needs(6, (storm,), find(scene, Stat.TO_HIT, s).again)
    skill = value(scene, Stat.BS, s)
    return Needs(max(2, NEVER - skill), (f"BS {skill}",)).changed(find(scene, Stat.TO_HIT, s))


def to_strike(scene: View, s: Situation) -> Needs:
    assert s.foe
    of, went = card(scene, s.foe), s.foe.tokens.get(Token.MOVED, 0)
    if of.fights:
        own, other = value(scene, Stat.WS, s), value(scene, Stat.WS, Situation(s.foe, s.model, tags=s.tags))
        score = NEVER if not own else 3 if own > other else 5 if other > 2 * own else 4
        needs = Needs(score, (f"WS {own} against {other}",))
    elif of.skims:
        needs = Needs(6, ("a skimmer",))
    elif went:
        needs = Needs(6, ('it moved over 6"',)) if went > 600 else Needs(4, ('it moved up to 6"',))
    else:
        needs = Needs(AUTOMATIC, ("it stood still",))
    return needs.changed(find(scene, Stat.TO_HIT, s))


def to_wound(scene: View, blow: Blow, target: Model) -> Needs:
    if blow.wounds_on:
        return Needs(blow.wounds_on)
    numb = find(scene, Stat.SHRUGS_OFF_SHOTS, target) if blow.by and not blow.melee else None
    if numb and not kills_outright(scene, blow, target):
        return Needs(NEVER, (numb.name,))
    stat = Stat.LD if blow.effects(scene, Stat.WOUNDS_LD, target) else Stat.T
    tough = toughness(scene, target) if stat is Stat.T else value(scene, stat, target)
    lead = tough - blow.strength
    score = NEVER if lead > 3 or not blow.strength else max(2, min(6, 4 + lead))
    needs = Needs(score, (f"S {blow.strength} against {stat} {tough}",))
    return needs.changed(blow.effects(scene, Stat.TO_WOUND, target))


def kills_outright(scene: View, blow: Blow, target: Model) -> bool:
    if blow.effects(scene, Stat.SLAYS_OUTRIGHT, target):
        return True
    return blow.strength >= 2 * value(scene, Stat.T, target) and not blow.effects(scene, Stat.WOUNDS_LD, target)


def wounds_dealt(scene: View, blow: Blow, target: Model) -> int:
    """What one failed save costs the model. None of it carries over to another."""
    return 2 if blow.effects(scene, Stat.DOUBLE_WOUNDS, target) else 1


def rent(scene: View, blow: Blow, target: Model) -> Blow | None:
    """What the blow becomes on a 6 to hit, if it rends. A vehicle is rent by the roll against its armour instead."""
    rule = blow.effects(scene, Stat.RENDING, target)
    if not rule or not blow.melee or card(scene, target).armour:
        return None
    return blow._replace(wounds_on=AUTOMATIC, no_armour=rule.name)


def takes_cover(scene: View, model: Model) -> bool:
    of = card(scene, model)
    return not (of.biker or of.armour or (of.sort is Sort.CAVALRY and Token.MOVED in model.tokens))


def terrain_cover(scene: View, model: Model, origin: Point) -> Cover | None:
    if not takes_cover(scene, model) or Token.ABOARD in model.tokens:
        return None
    if building := building_of(scene, model):
        return building.cover, building.name
    natural = cover_of(scene.rules.terrain, origin, model.body, [each.body for each in hulks(scene)])
    return min(filter(None, (natural, works_cover(scene, model, origin))), default=None)


def cover_for(scene: View, model: Model, blow: Blow) -> Cover | None:
    if blow.no_cover:
        return None
    found = find(scene, Stat.COVER, Situation(model, blow.by and blow.by.model))
    cover = terrain_cover(scene, model, blow.origin)
    if cover and found.added:
        cover = max(2, cover[0] - found.added), cover[1]
    given = [(each.effect.set, each.name) for each in found if each.effect.set]
    return min([cover, *given] if cover else given, default=None)


def to_save(scene: View, blow: Blow, target: Model, cover: Cover | None) -> Needs:
    """The best of the saves that the model may take."""
    if blow.no_saves:
        return Needs(NEVER)
    s = Situation(target, blow.by and blow.by.model, tags=blow.by.tags if blow.by else ())
    armour = min(find(scene, Stat.SV, s).settings, default=0) or card(scene, target).profile[Stat.SV]
    if not armour:
        saves = [Needs(NEVER, ("no armour",))]
    elif blow.no_armour or (blow.AP and armour >= blow.AP):
        saves = [Needs(NEVER, (f"{blow.no_armour or f'AP {blow.AP}'} beats {armour}+ armour",))]
    else:
        saves = [Needs(armour, ("armour",))]
    saves += [Needs(cover[0], (f"cover: {cover[1]}",))] if cover else []
    fields = () if blow.effects(scene, Stat.IGNORES_INVULNERABLE, target) else find(scene, Stat.INVULNERABLE, s)
    saves += [Needs(each.effect.set, (each.name,)) for each in fields if each.effect.set]
    best, again = min(saves, key=lambda needs: needs.score), find(scene, Stat.SAVES, s).again
    return Needs(best.score, (*best.reasons, again), again) if again and best.score < NEVER else best
