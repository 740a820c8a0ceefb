"""The third edition in the window's terms: figures, datacards, badges, squads and arcs."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache

from wargame.editions.third.basics import (
    View,
    active,
    card,
    has,
    holder_of,
    members,
    moved,
    opponents,
    passengers,
    roll_call,
    stragglers,
    unit_of,
)
from wargame.editions.third.cards import Arms, Card, Unit
from wargame.editions.third.honours import HONOURED
from wargame.editions.third.lanes import arc_of, muzzle
from wargame.editions.third.modifiers import toughness, value
from wargame.editions.third.sections import is_indoors, section_of
from wargame.editions.third.volleys import is_steady, reach_of, usable, weapons_allowed
from wargame.editions.third.words import CHARACTERISTICS, NEUTRAL, Area, Phase, Sort, Stat, Token, Type
from wargame.engine.display import Arc, Arm, Badge, Blurb, Build, Datacard, Figure, Pose, Squad
from wargame.engine.state import Model, Status
from wargame.names import plural

_LOOKS = {Type.PISTOL: Arm.PISTOL, Type.HEAVY: Arm.HEAVY, Type.ORDNANCE: Arm.LONG, Type.MELEE: Arm.BLADE}
_ON_THE_MOVE = {
    Type.HEAVY: "heavy weapons cannot fire",
    Type.RAPID_FIRE: 'rapid fire has one shot, to 12"',
    Type.PISTOL: "pistols have one shot",
}
_OF_UNITS = {
    Token.FLEEING: Badge("flee", "Falling back", "It runs for its table edge until it regroups.", "bad"),
    Token.PINNED: Badge("pinned", "Pinned", "It cannot move, shoot or assault in its next turn.", "warning"),
    Token.SCATTERED: Badge("hurt", "Out of coherency", "It cannot shoot or assault this turn.", "warning"),
    Token.PRIZE: Badge("loot", "Has the prize", "It drops it if its bearer falls, or if it falls back.", "good"),
    Token.PLANTING: Badge(
        "aim", "Setting a charge", "It goes off in the next Assault phase, if a model is still in contact.", "good"
    ),
    Token.UNAWARE: Badge("eye", "Unaware", "It does nothing until the alarm is raised.", "warning"),
    Token.SWEPT: Badge("run", "Sweeping advance", "It counts as charging, and can be shot at first.", "warning"),
}
_OF_VEHICLES = {
    Token.STUNNED: Badge("stun", "Stunned", "It cannot move or shoot in its next turn, and nobody gets out.", "bad"),
    Token.SHAKEN: Badge("shaken", "Shaken", "It cannot shoot in its next turn.", "warning"),
    Token.IMMOBILE: Badge("anchor", "Immobilised", "It cannot move or turn.", "bad"),
    Token.DAMAGE: Badge("hurt", "Damaged", "Each time adds 1 to later damage rolls.", "warning"),
    Token.SMOKE: Badge("smoke", "Smoke", "Penetrating shots only glance.", "good"),
}


def _look(of: Card, arms: Arms) -> Arm:
    flames = Arm.FLAMER if arms.profile.template is Area.FLAME else None
    return of.faction.wargear[arms.item].look or flames or _LOOKS.get(arms.type, Arm.RIFLE)


def _main(of: Card) -> Arms | None:
    guns = [arms for arms in of.guns if Stat.PSYCHIC not in arms.shelves.own]
    return max(guns, key=lambda arms: list(Arm).index(_look(of, arms)), default=None)


@lru_cache(maxsize=512)
def standing(of: Card, lost: frozenset[str] = frozenset()) -> Figure:
    gun, kind = _main(of), of.kind
    wargear = [of.faction.wargear[each.item] for each in of.carried]
    blades = [item.look or Arm.BLADE for item in wargear if any(each.type is Type.MELEE for each in item.profiles)]
    mounted = {arms.number: arms for arms in of.guns if arms.mount and arms.lost not in lost}.values()
    on_foot = [each.build for each in of.faction.models if each.sort is Sort.INFANTRY]
    return Figure(
        of.build,
        _look(of, gun) if gun else Arm.NONE,
        max(blades, key=list(Arm).index, default=Arm.NONE),
        of.faction.colours,
        kind.leads or kind.character is not None,
        mounts=tuple([(arms.mount, _look(of, arms)) for arms in mounted if arms.mount and of.armour]),
        jump_pack=of.sort is Sort.JUMP_PACK,
        kin=Counter(on_foot or [Build.TROOPER]).most_common(1)[0][0],
    )


def figure(of: Card, model: Model) -> Figure:
    tokens = model.tokens
    usual = standing(of, frozenset(key for key in tokens if key.startswith("lost ")) if of.armour else frozenset())
    pose = Pose.WRECKED if Token.WRECK in tokens else Pose.CROUCHING if Token.PINNED in tokens else None
    return usual._replace(pose=pose) if pose else usual


@lru_cache(maxsize=512)
def role(of: Card) -> str:
    gun = _main(of)
    sort = " ".join(of.kind.types) or ("character" if of.independent else of.sort.value)
    return " · ".join(filter(None, (sort.capitalize(), gun.name.lower() if gun else "")))


def summary(arms: Arms) -> str:
    profile = arms.profile
    reach = (
        "Template"
        if profile.template is Area.FLAME
        else f'{"Guess " * profile.guess}{profile.range:g}"' * bool(profile.range)
    )
    sort = profile.type.capitalize() + f" {profile.shots}" * (arms.type in (Type.ASSAULT, Type.HEAVY))
    blast = profile.template.value if profile.template in (Area.BLAST, Area.LARGE_BLAST) else ""
    figures = (
        reach,
        f"S{profile.S}" if profile.S else "",
        f"AP{profile.AP}" if profile.AP else "",
        sort,
        blast,
        arms.mount,
    )
    return " ".join([" · ".join(filter(None, figures)) + ".", *(rule.text for rule in arms.rules.values())])


def profile_row(of: Card) -> dict[str, str]:
    row = {stat.value: str(of.profile[stat]) for stat in CHARACTERISTICS}
    if not of.armour:
        return row | {"Sv": f"{row['Sv']}+" if of.profile[Stat.SV] else "-"}
    kept = ("WS", "BS", "S", "I", "A") if of.fights else ("BS",) * (of.sort is Sort.VEHICLE)
    return {key: row[key] for key in kept} | dict(zip(("Front", "Side", "Rear"), map(str, of.armour), strict=True))


def _weapon_name(of: Card, arms: Arms) -> str:
    also_a_gun = arms.type is Type.MELEE and any(gun.label == arms.label for gun in of.guns)
    return f"{arms.label} (close combat)" if also_a_gun else arms.label


def datacard(scene: View, model: Model) -> Datacard:
    of, row = card(scene, model), profile_row(card(scene, model))
    if not of.armour:
        row |= {stat.value: str(value(scene, stat, model)) for stat in CHARACTERISTICS[:-1]}
        row |= {
            "T": str(toughness(scene, model)),
            "W": f"{model.wounds}/{of.wounds}" if model.wounds < of.wounds else row["W"],
        }
    weapons = [
        Blurb(_weapon_name(of, a) + " (lost)" * (a.lost in model.tokens), summary(a))
        for a in (*of.guns, *of.blades[:-1], *of.bombs)
    ]
    raw = Token.REPLACEMENT in model.tokens
    abilities = [
        Blurb(rule.name, rule.text) for key, rule in of.rules.items() if not (raw and key.startswith(HONOURED))
    ]
    abilities += [Blurb("Two weapons", "+1 Attack in base contact.")] * (len(of.hand_weapons) > 1)
    abilities += [Blurb("Holds troops", f"Room for {of.capacity}.")] * bool(of.capacity)
    where = "Fortification" if model.side == NEUTRAL else f"{unit_of(scene, model).name} · {role(of)}"
    return Datacard(scene.name(model), where, of.wounds, tuple(row.items()), tuple(weapons), tuple(abilities))


def badges(scene: View, model: Model) -> list[Badge]:
    tokens, of = model.tokens, card(scene, model)
    if model.status is Status.OUT:
        return [Badge("out", "Casualty", "It has fallen.", "bad")]
    if Token.WRECK in tokens or (not of.armour and model.wounds >= of.wounds):
        return []
    found = [badge for token, badge in _OF_VEHICLES.items() if token in tokens]
    found = [badge for badge in found if badge.glyph != "shaken" or Token.STUNNED not in tokens]
    if lost := [arms.name for arms in (*of.guns, *of.blades) if arms.lost in tokens]:
        found.append(Badge("jam", "Weapon lost", f"{', '.join(dict.fromkeys(lost))}.", "warning"))
    if model.wounds < of.wounds:
        found.append(Badge("hurt", "Wounded", f"{plural(model.wounds, 'wound')} left.", "warning"))
    if aboard := passengers(scene, model):
        found.append(Badge("aboard", "Occupied", f"{unit_of(scene, aboard[0]):is} inside."))
    return found


def _cost_of_driving(scene: View, model: Model, far: float) -> list[str]:
    still, moving = replace(model, tokens={}), replace(model, tokens={Token.MOVED: round(100 * far)})
    guns, left = usable(scene, still), usable(scene, moving)
    if guns and not left:
        return ["it cannot fire"]
    most = max(1, weapons_allowed(scene, moving))
    ordnance, limited = any(arms.type is Type.ORDNANCE for arms in guns), most < len({arms.number for arms in left})
    return ["ordnance cannot fire"] * ordnance + [f"it fires {plural(most, 'weapon')}"] * limited


def cost_of_moving(scene: View, models: list[Model], far: float) -> list[str]:
    """What a move of this length does to these models' fire."""
    if card(scene, models[0]).armour:
        return _cost_of_driving(scene, models[0], far)
    types = set()
    for of, model in {card(scene, model): model for model in models}.items():
        guns = [arms for arms in of.guns if arms.type is not Type.PISTOL] or of.guns
        types |= {arms.type for arms in guns if not is_steady(scene, model, arms)}
    return [words for sort, words in _ON_THE_MOVE.items() if sort in types]


def _unit_badges(scene: View, unit: Unit, models: list[Model]) -> list[Badge]:
    if not models and has(roll_call(scene, unit), Token.ESCAPED):
        return [Badge("done", "Got away", "It has left the table by the way out.", "good")]
    if not models:
        fled = has(roll_call(scene, unit), Token.FLED)
        return [
            Badge("back", "Gone", "It has left the table.", "bad")
            if fled
            else Badge("out", "Destroyed", "Nothing is left of it.", "bad")
        ]
    found, first = [badge for token, badge in _OF_UNITS.items() if has(models, token)], models[0]
    if enemies := opponents(scene, unit):
        found.append(
            Badge("melee", "In close combat", f"With {' and '.join(each.name for each in enemies)}.", "warning")
        )
    holder, section = holder_of(scene, first), section_of(first)
    if where := (holder and scene.name(holder)) or (section and section.name(scene)):
        found.append(Badge("aboard", "Inside", f"{where}."))
    if first.status is Status.WAITING and scene.state.round:
        found.append(Badge("back", "In reserve", "It has yet to arrive."))
    for key in dict.fromkeys(
        each.rule for each in scene.state.lasting if any(each.model == model.id for model in models)
    ):
        rule = scene.rules.rule(key)
        found.append(Badge("star", rule.name, rule.text, "good"))
    if scene.state.round and active(scene) == unit.side:
        if has(models, Token.ACTED):
            found.append(Badge("done", "Done", "It has had its turn in this phase."))
        elif (far := max(map(moved, models))) and scene.state.phase == Phase.SHOOTING:
            cost = "; ".join(cost_of_moving(scene, models, far)).capitalize()
            found += [Badge("step", "Moved", f"{cost}.")] * bool(cost)
    guests = [scene.name(model) for model in models if card(scene, model).independent]
    if 0 < len(guests) < len(models):
        found.append(
            Badge("star", f"With {guests[0]}", f"Joined by {' and '.join(guests)}. The best Leadership counts.")
        )
    return found


def _big_guns(scene: View, models: list[Model]) -> str:
    """Those that a squad's rank and file do not carry."""
    guns = Counter(gun.name.lower() for model in models if (gun := _main(card(scene, model))))
    return ", ".join(name for name, _ in guns.most_common()[1:])


def squads(scene: View, side: int) -> list[Squad]:
    found = []
    for unit in (each for each in scene.rules.units if each.side == side):
        everyone, models = roll_call(scene, unit), members(scene, unit)
        if not everyone or Token.ABSENT in everyone[0].tokens or (unit.sentry and not models):
            continue
        if not models and any(Token.UNIT in scene.state.models[each].tokens for each in unit.models):
            continue
        models.sort(key=lambda model: not card(scene, model).kind.leads)
        inside = bool(models) and (Token.ABOARD in models[0].tokens or is_indoors(models[0]))
        point = models[0].body.point if inside else None
        if point and (section := section_of(models[0])):
            point = (point[0], point[1] + 1.2 * (section.building(scene).storeys / 2 - 0.5 - section.storey), 0.0)
        found.append(
            Squad(
                unit.name,
                " · ".join(filter(None, (unit.slot, _big_guns(scene, models)))),
                tuple([model.id for model in models or everyone[:1]]),
                f"{len(models)}/{len(everyone)}",
                tuple(_unit_badges(scene, unit, models)),
                () if opponents(scene, unit) else tuple(stragglers(scene, unit)),
                point,
                not unit.sentry,
            )
        )
    return found


def fire_arcs(scene: View, model: Model) -> list[Arc]:
    if not model.body.hull or Token.WRECK in model.tokens:
        return []
    guns = {arms.mount: arms for arms in card(scene, model).guns if arms.lost not in model.tokens}
    arcs = [(arc_of(scene, model, mount), mount, arms) for mount, arms in guns.items()]
    return [
        Arc(model.id, width, min(9, reach_of(arms)), turn, muzzle(model, mount).point)
        for (turn, width), mount, arms in arcs
        if width < 6
    ]
