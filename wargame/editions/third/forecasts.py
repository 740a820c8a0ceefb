"""The odds of a volley or a round of blows, and the weapons that they favour."""

from collections.abc import Sequence
from functools import cached_property
from itertools import combinations, product
from math import ceil
from typing import NamedTuple

from wargame.editions.third import spreads
from wargame.editions.third.armour import FATAL, damage_odds, harm_of, piercing_of
from wargame.editions.third.basics import View, card, passengers, present, unit_of
from wargame.editions.third.blasts import ON_TARGET, aims, as_aimed, landings, on_target, scatters
from wargame.editions.third.cards import Arms
from wargame.editions.third.casualties import Hits, medic_for, victims
from wargame.editions.third.modifiers import Situation, find, value
from wargame.editions.third.needs import (
    AUTOMATIC,
    NEVER,
    Blow,
    Needs,
    blow_of,
    kills_outright,
    rent,
    to_save,
    to_shoot,
    to_strike,
    to_wound,
    wounds_dealt,
)
from wargame.editions.third.sections import is_indoors
from wargame.editions.third.spreads import Spread
from wargame.editions.third.volleys import Shot, Volley, firing_places, weapons_allowed
from wargame.editions.third.words import Area, Sort, Stat, Token, Type
from wargame.engine.attacks import Chance, Forecast
from wargame.engine.plan import Line
from wargame.engine.state import Model
from wargame.names import plural

INDOORS = Needs(6, ("the blast has to go in through an opening",))
_RISKS = (Stat.GETS_HOT, Stat.ONE_SHOT, Stat.PSYCHIC)
_FIGURES = {"To wound": "wound", "Save": "save", "Armour": "pierce", "Destroys": "kill"}
_SHOULDER = 1.2
"""How far above its base a model holds its gun."""
_SINGLE_SHOT = 4.0
"""The points of harm that make it worth spending a weapon's only shot."""


class Harm(NamedTuple):
    """What one hit does to the model that would usually take it."""

    victim: Model
    chance: float
    """Of an unsaved wound, or of a vehicle's destruction."""
    outright: bool
    worth: float
    lines: tuple[Line, ...]


def harm_of_hit(scene: View, hits: Hits) -> Harm:
    blow, first = hits.blow, hits.pool[0]
    if card(scene, first).armour:
        odds, price = damage_odds(scene, blow, first), card(scene, first).points or 100
        price += sum(card(scene, each).points for each in passengers(scene, first)) // 3
        fatal = sum(odds[each] for each in FATAL)
        line = Line("Destroys", f"{fatal:.0%}", ("for each hit",))
        return Harm(first, fatal, True, harm_of(odds) * price, (piercing_of(scene, blow, first).line(), line))
    taking = victims(scene, hits)[0]
    victim = taking.models[0]
    wounding, outright = to_wound(scene, blow, victim), kills_outright(scene, blow, victim)
    chance, of = wounding.chance * (1 - taking.save.chance), card(scene, victim)
    lines = [wounding.line("To wound"), taking.save.line("Save")]
    if blow.by and (torn := rent(scene, blow, victim)):
        sixes = 1 / max(1, NEVER - to_strike(scene, blow.by._replace(foe=victim)).score)
        chance += sixes * (1 - to_save(scene, torn, victim, None).chance - chance)
        lines.append(Line("Rends", "6", ("to hit: it wounds, with no armour save",)))
    lost = victim.wounds if outright else min(victim.wounds, wounds_dealt(scene, blow, victim))
    return Harm(victim, chance, outright, chance * max(of.points, 3) * lost / of.wounds, tuple(lines))


def spare_miss(scene: View, s: Situation, needs: Needs) -> str | None:
    """The rule that has one miss rolled again."""
    found = find(scene, Stat.ONE_MISS, s)
    return found.name if found and not needs.again and Token.AIDED not in s.model.tokens else None


def has_own_spare(scene: View, s: Situation) -> bool:
    """That re-roll is the model's or its weapon's, and not one for the whole unit."""
    return Stat.ONE_MISS in card(scene, s.model).shelves.own or bool(s.arms and Stat.ONE_MISS in s.arms.shelves.own)


def is_risky(arms: Arms) -> bool:
    """A player may well want to hold it back."""
    return any(stat in arms.shelves.own for stat in _RISKS)


class Salvo(NamedTuple):
    """Shots that are alike, and are rolled together."""

    shots: list[Shot]
    blow: Blow
    pool: list[Model]
    needs: Needs

    @property
    def label(self) -> str:
        count = len(self.shots)
        return f"{count} × {self.blow.name}" if count > 1 else self.blow.name


def flames_bunker(scene: View, shot: Shot) -> bool:
    return shot.arms.profile.template is Area.FLAME and card(scene, shot.seen[0].model).sort is Sort.BUNKER


def marks_for(scene: View, shot: Shot) -> list[Model]:
    """The troops that a marksman may pick from, the most prized first."""
    if shot.arms.profile.template or not find(scene, Stat.PICKS_VICTIM, shot.s):
        return []
    troops = [each.model for each in shot.seen if not card(scene, each.model).armour]
    return sorted(troops, key=lambda model: -card(scene, model).points - card(scene, model).kind.leads)


def salvo_of(scene: View, shots: list[Shot]) -> Salvo:
    middle = shots[len(shots) // 2]
    pool = list({each.model.id: each.model for shot in shots for each in shot.seen}.values())
    pool = passengers(scene, pool[0]) if flames_bunker(scene, middle) else marks_for(scene, middle)[:1] or pool
    sure = middle.arms.profile.template is Area.FLAME or scatters(middle.arms)
    x, y, z = middle.origin.point
    origin = (x, y, z + _SHOULDER if middle.origin.radius else z)
    return Salvo(shots, blow_of(scene, middle.s, origin), pool, Needs(AUTOMATIC) if sure else to_shoot(scene, middle.s))


def _likeness(scene: View, shot: Shot) -> tuple[object, ...]:
    """Shots with the same are rolled together. A unit's barrage weapons always are."""
    if shot.arms.profile.guess:
        return (shot.arms.label,)
    model, target = shot.s.model, shot.seen[0].model
    piercing = piercing_of(scene, salvo_of(scene, [shot]).blow, target) if card(scene, target).armour else None
    apart = model.id if has_own_spare(scene, shot.s) else None
    return shot.arms.label, to_shoot(scene, shot.s), apart, piercing


def salvos(scene: View, shots: Sequence[Shot]) -> list[Salvo]:
    """Templates come first, since their casualties must come from under them."""
    alike: dict[tuple[object, ...], list[Shot]] = {}
    for shot in shots:
        alike.setdefault(_likeness(scene, shot), []).append(shot)
    found = [salvo_of(scene, each) for each in alike.values()]
    return sorted(found, key=lambda salvo: not salvo.shots[0].arms.profile.template)


def _covered(wholly: int, partly: int) -> Spread:
    return spreads.added([spreads.exactly(wholly), spreads.binomial(partly, 0.5)])


def _template_hits(scene: View, shot: Shot, pool: list[Model]) -> tuple[Spread, int]:
    """The hits from one template that is laid, and how many models it can reach."""
    arms, own = shot.arms, {model.id for model in present(scene, unit_of(scene, pool[0]))}
    if is_indoors(pool[0]) or not pool[0].on_table:
        on_the_building = 2 * ON_TARGET if scatters(arms) else 1.0  # An estimate.
        inside = 1.0 if arms.profile.template is Area.FLAME else INDOORS.chance * on_the_building
        return spreads.mixed([(1 - inside, spreads.exactly(0)), (inside, spreads.exactly(len(pool)))]), len(pool)
    if scatters(arms):
        models = [scene.state.models[each] for each in sorted(own)]
        ways = landings(scene, arms, aims(scene, shot)[0].body.point, models, on_target(scene, shot.s))
        return spreads.mixed((chance, _covered(*counts)) for counts, chance in ways.items()), len(own)
    laid = as_aimed(scene, shot)
    wholly, partly = ([sum(m.id in own for m in models) for models in laid[1:]]) if laid else (0, 0)
    return _covered(wholly, partly), wholly + partly


def hits_of(scene: View, salvo: Salvo) -> tuple[Spread, int]:
    """How many hits it scores on its target, and how many models they can fall on."""
    first, chance = salvo.shots[0], salvo.needs.chance
    tries = spreads.added(spreads.rolled(shot.shots) for shot in salvo.shots)
    landed = spreads.successes(tries, chance, bool(spare_miss(scene, first.s, salvo.needs)))
    each, reached = spreads.exactly(1), len(salvo.pool)
    if first.arms.profile.template:
        each, reached = _template_hits(scene, first, salvo.pool)
        if card(scene, salvo.pool[0]).open_topped:
            each = spreads.mixed((share, spreads.exactly(2 * count)) for count, share in enumerate(each))
        landed = spreads.mixed((share, spreads.added([each] * count)) for count, share in enumerate(landed))
    if find(scene, Stat.PSYCHIC, first.s):
        nerve = value(scene, Stat.LD, first.s.model)
        throws = list(product(range(1, 7), repeat=2 + find(scene, Stat.PSYCHIC_DICE, first.s.model).added))
        passes = sum(sum(sorted(dice)[:2]) <= nerve for dice in throws) / len(throws)
        landed = spreads.mixed([(1 - passes, spreads.exactly(0)), (passes, landed)])
    return landed, reached


def _wrecks(hits: Spread, chance: float, vehicles: int) -> Spread:
    """Hits are dealt round a squadron evenly."""
    ways = []
    for count, share in enumerate(hits):
        taken = [count // vehicles + (n < count % vehicles) for n in range(vehicles)]
        ways.append((share, spreads.added(spreads.binomial(1, 1 - (1 - chance) ** each) for each in taken)))
    return spreads.mixed(ways)


def removed_by(scene: View, hits: Spread, harm: Harm, blow: Blow, models: int) -> Spread:
    """How many of so many like models these hits remove."""
    if card(scene, harm.victim).armour:
        return _wrecks(hits, harm.chance, max(1, models))
    lost = spreads.thinned(hits, harm.chance)
    spared = bool(medic_for(scene, blow, harm.victim)) and to_save(scene, blow, harm.victim, None).score < NEVER
    dealt = wounds_dealt(scene, blow, harm.victim)
    full = ceil(card(scene, harm.victim).wounds / dealt)
    each, carried = (1, 0) if harm.outright else (full, full - ceil(harm.victim.wounds / dealt))
    counts = ((share, max(0, count - spared + carried * (count > 0)) // each) for count, share in enumerate(lost))
    return spreads.capped(spreads.mixed((share, spreads.exactly(count)) for share, count in counts), models)


def overheating(scene: View, salvo: Salvo) -> float:
    """The wounds that its firers should lose."""
    s = salvo.shots[0].s
    if not find(scene, Stat.GETS_HOT, s):
        return 0.0
    ones = (1 - (NEVER - salvo.needs.score) / 6) / 6 if salvo.needs.again else 1 / 6
    unsaved = 1 - to_save(scene, Blow("", None, 0, salvo.blow.origin), s.model, None).chance
    return ones * unsaved * sum(shot.shots.plus for shot in salvo.shots)


class Outlook:
    """The best use of a unit's weapons against one target."""

    def __init__(self, volley: Volley, light: bool = False) -> None:
        self.volley, self.scene, self.light = volley, volley.scene, light
        self._worths: dict[tuple[object, ...], float] = {}
        self._loadouts: dict[int, list[tuple[Shot, ...]]] = {}

    def worth(self, shot: Shot) -> float:
        scene, template = self.scene, shot.arms.profile.template
        key = (shot.arms, shot.shots, shot.s.tags, shot.s.model.id if template is Area.FLAME else None)
        if key not in self._worths:
            salvo = salvo_of(scene, [shot])
            each = harm_of_hit(scene, Hits(salvo.blow, 1, salvo.pool[:6])).worth if salvo.pool else 0.0
            if template and each:
                hits = spreads.mean(hits_of(scene, salvo)[0])
            else:
                hits = salvo.needs.chance * spreads.mean(spreads.rolled(shot.shots))
            spent = _SINGLE_SHOT if find(scene, Stat.ONE_SHOT, shot.s) else 0.0
            self._worths[key] = hits * each - overheating(scene, salvo) * card(scene, shot.s.model).points - spent
        return self._worths[key]

    def loadouts(self, model: Model) -> list[tuple[Shot, ...]]:
        """Each set of weapons that it may fire together, the best first. Ordnance fires alone."""
        if model.id not in self._loadouts:
            options = self.volley.options(model, self.light)
            self._loadouts[model.id] = self._sets(model, options) if len(options) > 1 else [(s,) for s in options]
        return self._loadouts[model.id]

    def _sets(self, model: Model, options: list[Shot]) -> list[tuple[Shot, ...]]:
        most = max(1, weapons_allowed(self.scene, model))
        options.sort(key=lambda shot: -self.worth(shot))
        others = [shot for shot in options if shot.arms.type is not Type.ORDNANCE]
        sets: list[tuple[Shot, ...]] = [(shot,) for shot in options if shot.arms.type is Type.ORDNANCE]
        useful, safe = [s for s in others if self.worth(s) >= 0], [s for s in others if not is_risky(s.arms)]
        for pool in (others, useful, safe):
            size = min(most, len({shot.arms.number for shot in pool}))
            sets += [each for each in combinations(pool, size) if size and len({s.arms.number for s in each}) == size]
        distinct = {tuple([shot.arms for shot in each]): each for each in sets}.values()
        return sorted(distinct, key=lambda each: -round(sum(map(self.worth, each)), 6))

    def describe(self, loadout: tuple[Shot, ...]) -> str:
        """The scores that one model's weapons need, and what they should do."""
        aimed = [salvo for salvo in salvos(self.scene, loadout) if salvo.pool]
        scores = [f"{_line(each, harm_of_hit(self.scene, Hits(each.blow, 1, each.pool))).needs}." for each in aimed]
        return " ".join([*scores, f"Harm to expect: {max(0.0, sum(map(self.worth, loadout))):.1f} points."])

    def ranked(self) -> list[tuple[Shot, ...]]:
        """Each model's best, in the order in which they should take the firing places."""
        best = [sets[0] for model in self.volley.lanes.shooters if (sets := self.loadouts(model))]
        crowded = len(best) > firing_places(self.scene, self.volley.unit)
        return sorted(best, key=lambda each: -sum(map(self.worth, each))) if crowded else best

    @cached_property
    def shots(self) -> list[Shot]:
        """A weapon that is likelier to cost than to gain is held back, unless there is no other."""
        chosen = [shot for each in self.ranked()[: firing_places(self.scene, self.volley.unit)] for shot in each]
        return [shot for shot in chosen if not is_risky(shot.arms) or self.worth(shot) > 0] or chosen

    @cached_property
    def forecast(self) -> Forecast:
        scene, lines, parts, worth, heat = self.scene, [], [], 0.0, 0.0
        models = present(scene, self.volley.target)
        for salvo in (each for each in salvos(scene, self.shots) if each.pool):
            harm, (hits, reached) = harm_of_hit(scene, Hits(salvo.blow, 1, salvo.pool)), hits_of(scene, salvo)
            lines.append(_line(salvo, harm))
            parts.append(removed_by(scene, hits, harm, salvo.blow, reached))
            worth += harm.worth * spreads.mean(hits)
            heat += overheating(scene, salvo)
        removed = spreads.capped(spreads.added(parts), len(models))
        risks = (Chance("A firer is hurt", min(heat, 0.99), "bad"),) if heat else ()
        most = sum(card(scene, model).points or 100 for model in models)
        worth = min(worth, 1.2 * most) - 10 * heat
        lines.append(Line("Harm to expect", f"{max(worth, 0):.0f} points", ("the target with most is offered first",)))
        return Forecast(tuple(lines), chances_of(scene, removed, models), risks, worth, caption_of(removed, models))


def _line(salvo: Salvo, harm: Harm) -> Line:
    """Each figure comes with its name, and then what made it."""
    arms, dice = salvo.shots[0].arms, sum(shot.shots.plus for shot in salvo.shots)
    sure = salvo.needs.score == AUTOMATIC
    figures = [*[f"hit {salvo.needs.text}"] * (not sure), *map(_figure, harm.lines[:2])]
    reasons = [plural(dice, "template" if sure and arms.profile.template else "shot")] * bool(dice)
    reasons += [f"{salvo.needs.again}: misses are rolled again"] * bool(salvo.needs.again)
    reasons += [line.reasons[-1] for line in harm.lines[:2] if line.reasons]
    reasons += [f"{line.name.lower()} on a {line.needs}" for line in harm.lines[2:]]
    return Line(salvo.label, " · ".join(figures), tuple(reasons))


def _figure(line: Line) -> str:
    name = _FIGURES[line.name]
    return f"no {name}" if line.needs == "none" else f"{name} {line.needs.replace('automatic', 'auto')}"


def chances_of(scene: View, removed: Spread, models: Sequence[Model]) -> tuple[Chance, ...]:
    count = len(models)
    gone = float(removed[count:].sum())
    if count == 1:
        fate = "Destroyed" if card(scene, models[0]).armour else "Slain"
        return Chance(fate, gone, "good"), Chance("Survives", 1 - gone, "plain")
    quarter = count if card(scene, models[0]).armour else (count + 3) // 4
    rows = (
        Chance("Wiped out", gone, "good"),
        Chance("Loses a quarter or more", float(removed[quarter:count].sum()), "warning"),
        Chance("Some losses", float(removed[1:quarter].sum()), "plain"),
        Chance("No losses", float(removed[0]), "plain"),
    )
    return tuple([row for row in rows if row.probability > 0])


def caption_of(removed: Spread, models: Sequence[Model]) -> str:
    mean = spreads.mean(removed)
    return f"{mean:.0%} to kill" if len(models) == 1 else f"kills {mean:.1f} of {len(models)}"
