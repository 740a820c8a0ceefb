"""`wargame odds`: attacks on like models, on a table made for the purpose."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wargame.editions.base import OddsQuery, OddsReport
from wargame.editions.lab import Conditions
from wargame.editions.third import spreads
from wargame.editions.third.armies import Carried, Entry, Faction
from wargame.editions.third.armies import Line as Row
from wargame.editions.third.basics import View, card, mark, note_move
from wargame.editions.third.blasts import comes_from, marker, on_target, scatter_points, scatters, under
from wargame.editions.third.cards import Arms
from wargame.editions.third.casualties import Hits
from wargame.editions.third.forecasts import Harm, harm_of_hit, hits_of, removed_by, salvo_of, spare_miss
from wargame.editions.third.lanes import Sighting
from wargame.editions.third.lists import Choice, Force, Member, Team
from wargame.editions.third.melee import attack_dice, attacks_of
from wargame.editions.third.missions import Mission
from wargame.editions.third.modifiers import CRUISING, MELEE, Situation, find
from wargame.editions.third.needs import Blow, blow_of, to_strike, wounds_dealt
from wargame.editions.third.rules import Third, ThirdSetup
from wargame.editions.third.spreads import Spread
from wargame.editions.third.volleys import Shot, reach_for, shot_at, usable
from wargame.editions.third.words import Area, Stat, Token, Type
from wargame.engine.attacks import Chance
from wargame.engine.dice import Amount
from wargame.engine.plan import Line
from wargame.engine.scene import Scene
from wargame.engine.state import Model, Status
from wargame.errors import DataError
from wargame.names import find as find_name
from wargame.names import plural
from wargame.table.battlefield import Battlefield
from wargame.table.geometry import Body

SPACING = 0.5
MOST = 60
_FRONT = 130.0
"""Where the targets' front rank stands."""
_LINE = 50.0
"""The line on which the first attacker faces the first target."""
_FURTHEST = 120.0


class Strike(NamedTuple):
    """So many like models use one weapon."""

    model: Model
    arms: Arms
    many: int


class _Attack(NamedTuple):
    """One attacker's."""

    hits: Spread
    reached: int
    """How many models the hits can fall on."""
    blow: Blow
    lines: list[Line]


class _Part(NamedTuple):
    strike: Strike
    attack: _Attack
    harm: Harm

    @property
    def hits(self) -> Spread:
        return spreads.added([self.attack.hits] * self.strike.many)


def _weapons(faction: Faction) -> Iterator[tuple[str, tuple[str, int]]]:
    """Each name with the item and the number of its profile. An item's bare name means its first."""
    plain = []
    for key, item in faction.wargear.items():
        for n, profile in enumerate(item.profiles):
            longer = (f"{item.name} {profile.name}", f"{profile.name} {item.name}") if profile.name else ()
            plain += [(name, (key, n)) for name in (item.name, key, *longer)]
    yield from plain
    for upgrade, item in faction.wargear.items():
        if item.upgrade:
            yield from ((f"{item.name} {name}", (f"{key} + {upgrade}", n)) for name, (key, n) in plain)


def force_of(faction: Faction, name: str, count: int = 1, weapon: str | None = None) -> Force:
    """Of its units' rules, the model has those that it has in every one."""
    kind = faction.kind(name)
    if weapon:
        kept = [text for text in kind.wargear if not faction.wargear[Carried.parse(text).item].profiles]
        own = (text for text in kind.wargear if text.partition("@")[0].strip() == weapon)
        kind = kind.model_copy(update={"wargear": (next(own, weapon), *kept)})
    entries = [entry for entry in faction.units if any(line.model == kind.name for line in entry.models)]
    always = [key for key in entries[0].rules if all(key in entry.rules for entry in entries)] if entries else []
    entry = Entry(name=kind.name, models=(Row(model=kind.name),), rules=tuple(always))
    team = Team(
        name="Team", faction="any", units=(Choice(unit=kind.name, models=(Member(model=kind.name, count=count),)),)
    )
    return Force.model_construct(faction=faction.model_copy(update={"models": (kind,), "units": (entry,)}), team=team)


def _depth(body: Body) -> float:
    """From its middle to its front."""
    return body.hull.length / 2 if body.hull else body.radius


def _field(cover: str, armoured: bool) -> Battlefield:
    """All of the ground behind the targets' front is their cover."""
    edge, kind = _FRONT - 0.1, "trench" if cover == "heavy" and not armoured else "wood"
    piece = {"kind": kind, "name": cover, "outline": [(edge, 1), (199, 1), (199, 149), (edge, 149)]}
    return Battlefield.model_validate({"name": "Range", "size": (200, 150), "terrain": [piece] * (cover != "none")})


def _place(model: Model, x: float, y: float) -> None:
    model.body = model.body.at((x, y, 0.0)).turned(model.facing)


def step_up(scene: View, query: Conditions, model: Model) -> None:
    """It faces the first target at the range, and the other attackers stand out of its way."""
    for each in scene.team(0):
        _place(each, _FRONT - min(query.range or 0, _FURTHEST) - _depth(each.body), _LINE - 40 * (each is not model))


def stand(sides: tuple[Force, Force], query: Conditions) -> View:
    """The targets stand in a block, facing the attackers."""
    field = _field(query.cover, bool(sides[1].faction.kind(sides[1].team.units[0].models[0].model).armour))
    mission = Mission(name="Odds", text="")
    setup = ThirdSetup.model_construct(edition="40k-third", battlefield=field, players=(), mission=mission, sides=sides)
    rules = Third(setup)
    scene, abreast = Scene(rules, rules.muster_state()), math.ceil(math.sqrt(query.targets))
    for model in scene.state.models:
        model.facing, model.status = math.pi * model.side, Status.ON_TABLE
    for place, model in enumerate(scene.team(1)):
        (row, column), step = divmod(place, abreast), 2 * model.body.radius + SPACING
        _place(model, _FRONT + _depth(model.body) + row * step, _LINE + column * step)
    attackers = scene.team(0)
    step_up(scene, query, attackers[0])
    mark(attackers * query.charged, Token.CHARGED)
    if query.moved and query.range is not None:
        note_move(attackers, CRUISING)
    return scene


def _blows(scene: View, query: Conditions, s: Situation) -> _Attack:
    assert s.arms and s.foe
    if not card(scene, s.model).fights:
        raise DataError("Vehicles do not fight in close combat.")
    if s.arms.type is Type.BOMB and card(scene, s.foe).fights:
        raise DataError(f"{s.arms.name} are only for vehicles, and for walkers that cannot move.")
    count, needs = attacks_of(scene, s, touching=True), to_strike(scene, s)
    each = Amount(attack_dice(scene, s), 6, count)
    hits = spreads.successes(spreads.rolled(each), needs.chance, bool(spare_miss(scene, s, needs)))
    attacks = f"{query.attackers} × {each}" if each.dice else str(count * query.attackers)
    lines = [Line("Attacks", attacks, ("charged +1",) * query.charged), needs.line("To hit")]
    return _Attack(hits, query.targets, blow_of(scene, s, s.model.body.point), lines)


def _why_no_shot(scene: View, model: Model, arms: Arms, distance: float, moved: bool) -> str:
    reach = reach_for(scene, model, arms, moved) if arms in usable(scene, model) else None
    if reach is None:
        return f"{arms.label} cannot fire after moving."
    if distance < arms.profile.least:
        return f'{distance:g}" is too close for {arms.label}, which needs {arms.profile.least:g}".'
    after = " after moving" if reach < arms.profile.range else ""
    return f'{distance:g}" is out of range for {arms.label}, which reaches {reach:g}"{after}.'


def _template_line(arms: Arms, reached: int) -> Line:
    reasons = [f'the targets stand in a block, {SPACING:g}" apart']
    if arms.profile.template is not Area.FLAME:
        reasons.append("partly covered ones are hit on 4+")
    if arms.profile.guess:
        reasons.append("the range is guessed right")
    return Line("Template", "may scatter" if scatters(arms) else f"covers {plural(reached, 'model')}", tuple(reasons))


def shot_of(scene: View, query: Conditions, model: Model, arms: Arms) -> Shot | None:
    seen = [Sighting(query.range or 0, each, model.body, True) for each in scene.team(1)]
    return shot_at(scene, model, arms, seen, query.moved) if arms in usable(scene, model) else None


def _shots(scene: View, query: Conditions, model: Model, arms: Arms) -> _Attack:
    targets, template = scene.team(1), arms.profile.template
    if query.range is None:
        raise DataError(f"{arms.label} needs a range: give --range.")
    if template and query.targets > 1 and card(scene, targets[0]).armour:
        raise DataError("The odds of a template on several vehicles depend on how they stand. Ask for one.")
    if scatters(arms) and query.attackers > 1 and (query.targets > 1 or arms.profile.guess):
        raise DataError("The odds of several scattering shots depend on where each lands. Ask for one.")
    shot = shot_of(scene, query, model, arms)
    if shot is None:
        raise DataError(_why_no_shot(scene, model, arms, query.range, query.moved))
    salvo = salvo_of(scene, [shot])
    hits, reached = hits_of(scene, salvo)
    count = f"{query.attackers} × {shot.shots}" if shot.shots.dice else str(shot.shots.plus * query.attackers)
    lines = [Line("Shots", count, (arms.type.value,))]
    if find(scene, Stat.PSYCHIC, shot.s):
        lines.append(Line("Psychic test", f"{card(scene, model).profile[Stat.LD]} or less", ()))
    lines.append(salvo.needs.line("To hit"))
    if template:
        lines.append(_template_line(arms, reached))
    return _Attack(hits, reached, salvo.blow, lines)


def _shelled(scene: View, arms: Arms, blow: Blow, vehicle: Model) -> Spread:
    """A barrage on one vehicle. The armour that it meets depends on where it lands."""
    wrecked, hits = 0.0, 1 + card(scene, vehicle).open_topped
    for chance, centre in scatter_points(vehicle.body.point, on_target(scene, blow.by)):
        covered = under(scene, arms, marker(arms, centre))
        if caught := 1.0 if vehicle in covered.wholly else 0.5 * (vehicle in covered.partly):
            aimed = blow._replace(origin=comes_from(arms, centre, blow.origin, vehicle))
            wrecked += chance * caught * (1 - (1 - harm_of_hit(scene, Hits(aimed, 1, [vehicle])).chance) ** hits)
    return spreads.binomial(1, wrecked)


def _part(scene: View, query: Conditions, strike: Strike) -> _Part:
    (model, arms, many), targets = strike, scene.team(1)
    step_up(scene, query, model)
    if arms.type in (Type.MELEE, Type.BOMB):
        attack = _blows(scene, query._replace(attackers=many), Situation(model, targets[0], arms, (MELEE,)))
    else:
        attack = _shots(scene, query._replace(attackers=many), model, arms)
    return _Part(strike, attack, harm_of_hit(scene, Hits(attack.blow, 1, targets)))


def _removed_by_one(scene: View, part: _Part) -> Spread:
    if part.strike.arms.profile.guess and card(scene, part.harm.victim).armour:
        return _shelled(scene, part.strike.arms, part.attack.blow, part.harm.victim)
    return removed_by(scene, part.hits, part.harm, part.attack.blow, part.attack.reached)


def _vehicles_removed(scene: View, parts: list[_Part], targets: int) -> list[Spread]:
    harmful = [part for part in parts if part.harm.chance]
    if targets == 1 or not harmful:
        return [_removed_by_one(scene, part) for part in parts]
    if len({part.harm.chance for part in parts}) > 1 and len(harmful) > 1:
        raise DataError("The odds of unlike weapons on several vehicles depend on which is hit by which. Ask for one.")
    hits = spreads.added(part.hits for part in harmful)
    return [removed_by(scene, hits, harmful[0].harm, harmful[0].attack.blow, targets)]


def _troops_removed(scene: View, parts: list[_Part], targets: int) -> list[Spread]:
    """The wounds of unlike weapons add up on one model. Templates of one kind fall on the same models."""
    victim, pools = parts[0].harm.victim, dict[int, dict[int, list[_Part]]]()
    for part in parts:
        dealt = victim.wounds if part.harm.outright else wounds_dealt(scene, part.attack.blow, victim)
        pools.setdefault(min(dealt, victim.wounds), {}).setdefault(part.attack.reached, []).append(part)
    found = []
    for dealt, by_reach in pools.items():
        wounds = [
            spreads.capped(
                spreads.added(spreads.thinned(part.hits, part.harm.chance) for part in alike),
                reached * math.ceil(victim.wounds / dealt) + (reached == targets),
            )
            for reached, alike in by_reach.items()
        ]
        _, attack, harm = next(iter(by_reach.values()))[0]
        found.append(removed_by(scene, spreads.added(wounds), harm._replace(chance=1.0), attack.blow, targets))
    return found


def _removed(scene: View, parts: list[_Part], targets: int) -> list[float]:
    if len(parts) == 1:
        spread = _removed_by_one(scene, parts[0])
    else:
        each = _vehicles_removed if card(scene, parts[0].harm.victim).armour else _troops_removed
        spread = spreads.capped(spreads.added(each(scene, parts, targets)), targets)
    return [*spread.tolist(), *[0.0] * (targets + 1 - len(spread))]


def _merged(scene: View, query: Conditions, strikes: Sequence[Strike]) -> list[_Part]:
    """Unlike models whose weapon and rolls are the same count as like ones."""
    alike: dict[object, list[_Part]] = {}
    for strike in strikes:
        part = _part(scene, query, strike._replace(many=1))
        key = strike.arms.label, tuple(part.attack.lines), part.harm.lines, part.attack.hits.tobytes()
        alike.setdefault(key, []).append(part._replace(strike=strike))
    return [
        _part(scene, query, parts[0].strike._replace(many=sum(part.strike.many for part in parts)))
        for parts in alike.values()
    ]


def outcome(scene: View, query: Conditions, strikes: Sequence[Strike], title: str) -> OddsReport:
    parts = _merged(scene, query, strikes) if len(strikes) > 1 else [_part(scene, query, strikes[0])]
    removed, lines = _removed(scene, parts, query.targets), list[Line]()
    for (_, arms, many), attack, harm in parts:
        lines += [*[Line(f"{many} × {arms.label}", "", ())] * (len(parts) > 1), *attack.lines, *harm.lines]
    target = card(scene, scene.team(1)[0])
    fate = "destroyed" if target.armour else "slain"
    first = (Chance(fate, 1 - removed[0], "good"), Chance("survives", removed[0], "plain"))
    return OddsReport(f"{title} against {query.targets} × {target.name}", tuple(lines), removed, first)


def odds(query: OddsQuery) -> OddsReport:
    if max(query.attackers, query.targets) > MOST:
        raise DataError(f"A unit has at most {MOST} models.")
    weapon, number = find_name(query.weapon, _weapons(query.attackers_faction), "weapon")
    sides = (
        force_of(query.attackers_faction, query.attacker, query.attackers, weapon),
        force_of(query.targets_faction, query.target, query.targets),
    )
    item = query.attackers_faction.wargear[Carried.parse(weapon).item]
    profile, conditions = item.profiles[number], Conditions.of(query)
    if profile.type in (Type.MELEE, Type.BOMB):
        conditions = conditions._replace(moved=False)
    scene = stand(sides, conditions)
    model = scene.state.models[0]
    of = card(scene, model)
    arms = next((each for each in (*of.guns, *of.bombs, *of.blades) if each.profile is profile), of.blades[-1])
    title = f"{query.attackers} × {of.name} with {arms.label if arms.item else item.name}"
    return outcome(scene, conditions, [Strike(model, arms, query.attackers)], title)
