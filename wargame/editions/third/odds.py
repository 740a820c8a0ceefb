"""`wargame odds`: one kind of attack by like models on like models, on a table made for the purpose."""

import math
from collections.abc import Iterator

from wargame.editions.base import OddsQuery, OddsReport
from wargame.editions.third import spreads
from wargame.editions.third.armies import Carried, Entry, Faction
from wargame.editions.third.armies import Line as Row
from wargame.editions.third.basics import View, card, mark, note_move
from wargame.editions.third.blasts import scatters
from wargame.editions.third.cards import Arms
from wargame.editions.third.casualties import Hits
from wargame.editions.third.forecasts import harm_of_hit, hits_of, removed_by, salvo_of, spare_miss
from wargame.editions.third.lanes import Sighting
from wargame.editions.third.lists import Choice, Force, Member, Team
from wargame.editions.third.melee import attacks_of
from wargame.editions.third.missions import Mission, Plot
from wargame.editions.third.modifiers import MELEE, Situation, find
from wargame.editions.third.needs import Blow, blow_of, to_strike
from wargame.editions.third.rules import Third, ThirdSetup
from wargame.editions.third.spreads import Spread
from wargame.editions.third.volleys import shot_at, usable
from wargame.editions.third.words import Area, Stat, Token, Type
from wargame.engine.attacks import Chance
from wargame.engine.plan import Line
from wargame.engine.scene import Scene
from wargame.engine.state import Model, Status
from wargame.errors import DataError
from wargame.names import find as find_name
from wargame.names import plural
from wargame.table.battlefield import Battlefield

SPACING = 1.0
MOST = 60
_FRONT = 130.0
"""Where the targets' front rank stands."""


def _weapons(faction: Faction) -> Iterator[tuple[str, tuple[str, int]]]:
    """Each name with the item and the number of its profile. An item's bare name means its first."""
    for key, item in faction.wargear.items():
        for n, profile in enumerate(item.profiles):
            for name in (item.name, key, f"{item.name} {profile.name}", f"{profile.name} {item.name}")[
                : 4 if profile.name else 2
            ]:
                yield name, (key, n)
                yield from (
                    (f"{up.name} {name}", (f"{key} + {upgrade}", n))
                    for upgrade, up in faction.wargear.items()
                    if up.upgrade
                )


def _force(faction: Faction, name: str, count: int, weapon: str | None = None) -> Force:
    kind = faction.kind(name)
    if weapon:
        kept = [text for text in kind.wargear if not faction.wargear[Carried.parse(text).item].profiles]
        own = (text for text in kind.wargear if text.partition("@")[0].strip() == weapon)
        kind = kind.model_copy(update={"wargear": (next(own, weapon), *kept)})
    entries = [entry for entry in faction.units if any(line.model == kind.name for line in entry.models)]
    entry = Entry(name=kind.name, models=(Row(model=kind.name),), rules=entries[0].rules if entries else ())
    team = Team(
        name="Team", faction="any", units=(Choice(unit=kind.name, models=(Member(model=kind.name, count=count),)),)
    )
    return Force.model_construct(faction=faction.model_copy(update={"models": (kind,), "units": (entry,)}), team=team)


def _stand(query: OddsQuery, weapon: str) -> View:
    """The targets stand in a block, facing the attackers."""
    sides = (
        _force(query.attackers_faction, query.attacker, query.attackers, weapon),
        _force(query.targets_faction, query.target, query.targets),
    )
    sort = "trench" if query.cover == "heavy" and not sides[1].faction.models[0].armour else "wood"
    cover = [{"kind": sort, "name": query.cover, "outline": [(_FRONT - 1, 1), (199, 1), (199, 99), (_FRONT - 1, 99)]}]
    field = Battlefield.model_validate(
        {"name": "Range", "size": (200, 100), "terrain": cover * (query.cover != "none")}
    )
    mission = Mission(name="Odds", text="", plot=Plot.CLEANSE, chart={})
    rules = Third(
        ThirdSetup.model_construct(edition="40k-third", battlefield=field, players=(), mission=mission, sides=sides)
    )
    scene, abreast = Scene(rules, rules.muster_state()), math.ceil(math.sqrt(query.targets))
    for model in scene.state.models:
        row, column = divmod(model.id - query.attackers, abreast)
        step = 2 * model.body.radius + SPACING
        point = (
            (_FRONT + model.body.radius + row * step, 50 + column * step, 0.0)
            if model.side
            else (_FRONT - 10, 50.0, 0.0)
        )
        model.facing, model.status = math.pi * model.side, Status.ON_TABLE
        model.body = model.body.at(point).turned(model.facing)
    return scene


def _blows(scene: View, query: OddsQuery, s: Situation) -> tuple[Spread, int, Blow, list[Line]]:
    assert s.arms and s.foe
    if not card(scene, s.model).fights:
        raise DataError("Vehicles do not fight in close combat.")
    if s.arms.type is Type.BOMB and card(scene, s.foe).fights:
        raise DataError(f"{s.arms.name} are only for vehicles, and for walkers that cannot move.")
    mark([s.model] * query.charged, Token.CHARGED)
    count, needs = attacks_of(scene, s, touching=True), to_strike(scene, s)
    hits = spreads.successes(spreads.exactly(count), needs.chance, bool(spare_miss(scene, s, needs)))
    lines = [Line("Attacks", str(count * query.attackers), ("charged +1",) * query.charged), needs.line("To hit")]
    return hits, query.targets, blow_of(scene, s, s.model.body.point), lines


def _shots(scene: View, query: OddsQuery, model: Model, arms: Arms) -> tuple[Spread, int, Blow, list[Line]]:
    targets, template = scene.team(1), arms.profile.template
    if query.range is None:
        raise DataError(f"{arms.label} needs a range: give --range.")
    if template and query.targets > 1 and card(scene, targets[0]).armour:
        raise DataError("The odds of a template on several vehicles depend on how they stand. Ask for one.")
    if scatters(arms) and query.attackers > 1 and (query.targets > 1 or arms.profile.guess):
        raise DataError("The odds of several scattering shots depend on where each lands. Ask for one.")
    note_move([model] * query.moved, 6)
    model.body = model.body.at((_FRONT - min(query.range, 120) - model.body.radius, 50.0, 0.0))
    seen = [Sighting(query.range, each, model.body, True) for each in targets]
    shot = shot_at(scene, model, arms, seen, query.moved) if arms in usable(scene, model) else None
    if shot is None:
        still = query.moved and arms.type in (Type.HEAVY, Type.ORDNANCE) and (query.range <= arms.profile.range)
        raise DataError(
            f"{arms.label} cannot fire after moving."
            if still
            else f'{query.range:g}" is out of range for {arms.label}' + " after moving" * query.moved + "."
        )
    salvo = salvo_of(scene, [shot])
    hits, reached = hits_of(scene, salvo)
    count = str(shot.shots.plus * query.attackers) if not shot.shots.dice else f"{query.attackers} × {shot.shots}"
    lines = [Line("Shots", count, (arms.type.value,)), salvo.needs.line("To hit")]
    lines += [Line("Psychic test", f"{card(scene, model).profile[Stat.LD]} or less", ())] * bool(
        find(scene, Stat.PSYCHIC, shot.s)
    )
    if template:
        how = "may scatter" if scatters(arms) else f"covers {plural(reached, 'model')}"
        words = [
            f'the targets stand in a block, {SPACING:g}" apart',
            *["partly covered ones are hit on 4+"] * (template is not Area.FLAME),
        ]
        lines.append(Line("Template", how, (*words, *["the range is guessed right"] * arms.profile.guess)))
    return hits, reached, salvo.blow, lines


def odds(query: OddsQuery) -> OddsReport:
    if max(query.attackers, query.targets) > MOST:
        raise DataError(f"A unit has at most {MOST} models.")
    weapon, number = find_name(query.weapon, _weapons(query.attackers_faction), "weapon")
    scene = _stand(query, weapon)
    model, targets = scene.state.models[0], scene.team(1)
    of = card(scene, model)
    profile = of.faction.wargear[Carried.parse(weapon).item].profiles[number]
    arms = next((each for each in (*of.guns, *of.bombs, *of.blades) if each.profile is profile), of.blades[-1])
    if arms.type in (Type.MELEE, Type.BOMB):
        hits, reached, blow, lines = _blows(scene, query, Situation(model, targets[0], arms, (MELEE,)))
    else:
        hits, reached, blow, lines = _shots(scene, query, model, arms)
    harm = harm_of_hit(scene, Hits(blow, 1, targets))
    removed = removed_by(scene, spreads.added([hits] * query.attackers), harm, blow, reached).tolist()
    removed += [0.0] * (query.targets + 1 - len(removed))
    fate = "destroyed" if card(scene, targets[0]).armour else "slain"
    first = (Chance(fate, 1 - removed[0], "good"), Chance("survives", removed[0], "plain"))
    title = (
        f"{query.attackers} × {of.name} with {query.weapon} against {query.targets} × {card(scene, targets[0]).name}"
    )
    return OddsReport(title, (*lines, *harm.lines), removed, first)
