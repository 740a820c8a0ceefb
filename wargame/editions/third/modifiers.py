"""Which effects apply to a model just now, and the conditions that they may ask about."""

from typing import NamedTuple

from wargame.editions.effects import Applying, Sourced
from wargame.editions.third.basics import View, apart, card, moved, opponents, present, unit_of
from wargame.editions.third.cards import Arms, Unit
from wargame.editions.third.effects import CONDITIONS, Effect, Shelves, To
from wargame.editions.third.words import Stat, Token
from wargame.engine.state import Model, Status
from wargame.table.geometry import within

CRUISING = 6.0
condition = CONDITIONS.add


class Situation(NamedTuple):
    model: Model
    foe: Model | None = None
    arms: Arms | None = None
    """What the model attacks with."""
    tags: tuple[str, ...] = ()
    bearer: Model | None = None


def _tag(name: str) -> None:
    CONDITIONS.tests[name] = lambda _scene, s, _argument: name in s.tags


MELEE, SUPPORTING, SHOT, HALF_RANGE, TANK_SHOCK = TAGS = "melee", "supporting", "shot", "half range", "tank shock"
for _name in TAGS:
    _tag(_name)


@condition
def is_(scene: View, s: Situation, keywords: str) -> bool:
    return not card(scene, s.model).keywords.isdisjoint(keywords.split("|"))


@condition
def weapon(scene: View, s: Situation, items: str) -> bool:
    return s.arms is not None and s.arms.item in items.split("|")


@condition
def charged(scene: View, s: Situation, _: str) -> bool:
    return Token.CHARGED in s.model.tokens


@condition
def engaged(scene: View, s: Situation, _: str) -> bool:
    return bool(opponents(scene, unit_of(scene, s.model)))


@condition
def moved_(scene: View, s: Situation, _: str) -> bool:
    return Token.MOVED in s.model.tokens


@condition
def moved_fast(scene: View, s: Situation, _: str) -> bool:
    return moved(s.model) > CRUISING


@condition
def broken(scene: View, s: Situation, _: str) -> bool:
    return Token.BROKEN in s.model.tokens


@condition
def raced(scene: View, s: Situation, _: str) -> bool:
    return moved(s.model) > 2 * CRUISING


@condition
def attacking(scene: View, s: Situation, _: str) -> bool:
    return s.arms is not None


@condition
def strong(scene: View, s: Situation, _: str) -> bool:
    return card(scene, s.model).profile[Stat.S] >= 6


@condition
def with_(scene: View, s: Situation, keywords: str) -> bool:
    return any(is_(scene, Situation(mate), keywords) for mate in present(scene, unit_of(scene, s.model)))


@condition
def fighting(scene: View, s: Situation, _: str) -> bool:
    """Its unit is in close combat with the bearer's."""
    return s.bearer is not None and unit_of(scene, s.bearer) in opponents(scene, unit_of(scene, s.model))


@condition
def raging(scene: View, s: Situation, _: str) -> bool:
    return Token.RAGING in s.model.tokens


@condition
def frenzied(scene: View, s: Situation, _: str) -> bool:
    return Token.FRENZIED in s.model.tokens


@condition
def template(scene: View, s: Situation, _: str) -> bool:
    return s.arms is not None and s.arms.profile.template is not None


@condition
def extra_attack(scene: View, s: Situation, _: str) -> bool:
    return s.arms is not None and Stat.EXTRA_ATTACK in s.arms.shelves.own


@condition
def strength(scene: View, s: Situation, scores: str) -> bool:
    if s.arms is None:
        return False
    return str(value(scene, Stat.S, s.model) if s.arms.profile.S is None else s.arms.profile.S) in scores.split("|")


@condition
def replacement(scene: View, s: Situation, _: str) -> bool:
    return Token.REPLACEMENT in s.model.tokens


@condition
def nominated(scene: View, s: Situation, _: str) -> bool:
    """Until its owner names a gun, it is the heaviest."""
    guns = card(scene, s.model).aimable
    return (
        s.arms is not None and s.arms in guns and s.arms.number == s.model.tokens.get(Token.NOMINATED, guns[0].number)
    )


class Found(Applying[Effect]):
    @property
    def again(self) -> str | None:
        """The rule that gives a re-roll."""
        return next((name for name, effect, _ in self if effect.again), None)

    def applied_to(self, value: int) -> int:
        value = max(self.settings, default=value)
        for each in self:
            value *= each.effect.times
            value = (value + 1) // 2 if each.effect.halves else value
        return min([value + self.added, *(each.effect.cap for each in self if each.effect.cap is not None)])

    def take(self, sourced: Sourced[Effect]) -> None:
        """A rule counts once, however many models bring it."""
        if not any(sourced.effect is each.effect for each in self):
            self.append(sourced)


def shelves_of(scene: View, model: Model) -> list[Shelves]:
    granted = [scene.rules.granted(each.rule) for each in scene.state.lasting if each.model == model.id]
    return [card(scene, model).shelves, *granted]


def _holds(scene: View, sourced: Sourced[Effect], s: Situation) -> bool:
    for wanted, about, test, argument in sourced.clauses:
        subject = s.foe if about == "foe" else s.bearer or s.model
        result = test(scene, s, argument) if not about else bool(subject and test(scene, Situation(subject), argument))
        if result != wanted:
            return False
    return True


def shared(scene: View, stat: Stat, s: Situation) -> list[tuple[Sourced[Effect], Model]]:
    """The effects that reach the model from its unit and its friends, each with its bearer."""
    found = []
    for bearer in (scene.state.models[each] for each in scene.rules.sharers.get((s.model.side, stat), ())):
        unit, own = unit_of(scene, s.model), unit_of(scene, bearer)
        if bearer.status is Status.OUT or Token.WRECK in bearer.tokens or Token.FLED in bearer.tokens:
            continue
        for sourced in card(scene, bearer).shelves.shared[stat]:
            if (sourced.effect.to is To.ENEMIES) == (bearer.side == s.model.side):
                continue
            reaches = own is unit or (
                sourced.effect.to is not To.UNIT
                and bearer.status is not Status.WAITING
                and within(apart([bearer], present(scene, unit)), sourced.effect.within)
            )
            if reaches and _holds(scene, sourced, s._replace(bearer=bearer)):
                found.append((sourced, bearer))
    return found


def find(scene: View, stat: Stat, about: Situation | Model) -> Found:
    found = Found()
    if stat not in scene.rules.stats:
        return found
    s = about if isinstance(about, Situation) else Situation(about)
    shelves = [each.own for each in shelves_of(scene, s.model)]
    shelves += [s.arms.shelves.own] if s.arms else []
    shelves += [each.on_foe for each in shelves_of(scene, s.foe)] if s.foe else []
    for shelf in shelves:
        for sourced in shelf.get(stat, ()):
            if _holds(scene, sourced, s):
                found.take(sourced)
    for sourced, _ in shared(scene, stat, s):
        if not sourced.effect.lend:
            found.take(sourced)
    return found


def _one_of_each(scene: View, unit: Unit) -> list[Model]:
    return list({card(scene, model): model for model in present(scene, unit)}.values())


def anyone(scene: View, stat: Stat, unit: Unit, *tags: str) -> Found:
    """The effects on any model of the unit."""
    found = Found()
    for model in _one_of_each(scene, unit) if stat in scene.rules.stats else ():
        for sourced in find(scene, stat, Situation(model, tags=tags)):
            found.take(sourced)
    return found


def everyone(scene: View, stat: Stat, unit: Unit, *tags: str) -> Found:
    """The same, if all of its troops have one. A character that has joined them goes along."""
    models = _one_of_each(scene, unit)
    troops = [model for model in models if not card(scene, model).independent] or models
    every = [find(scene, stat, Situation(model, tags=tags)) for model in troops]
    return every[0] if every and all(every) else Found()


def value(scene: View, stat: Stat, about: Situation | Model) -> int:
    """A characteristic as it stands. Toughness is without a bike's bonus."""
    model = about.model if isinstance(about, Situation) else about
    return max(0, min(10, find(scene, stat, about).applied_to(card(scene, model).profile[stat])))


def toughness(scene: View, model: Model) -> int:
    return min(10, value(scene, Stat.T, model) + card(scene, model).biker)
