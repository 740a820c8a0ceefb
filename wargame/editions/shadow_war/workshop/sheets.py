"""Shadow War's datacards, and the words that explain an option."""

from wargame.editions.shadow_war.armies import Faction, WeaponProfile
from wargame.editions.shadow_war.cards import Card
from wargame.editions.workshop import Cells, Sheet, Weapon, tallied
from wargame.engine.display import Blurb
from wargame.names import signed


def _cells(profile: WeaponProfile) -> Cells:
    cells = {
        "Range": '{:g}/{:g}"'.format(*profile.range) if profile.range else "-",
        "Hit": "/".join(signed(each) if each else "0" for each in profile.hit) if any(profile.hit) else "-",
        "S": str(profile.S) if profile.S is not None else f"+{profile.plus}" if profile.plus else "User",
        "D": profile.D,
        "Save": signed(profile.save) if profile.save else "-",
        "Ammo": "-" if profile.ammo is None else "Auto" if profile.ammo == "auto" else f"{profile.ammo}+",
    }
    return tuple(cells.items())


def _traits(profile: WeaponProfile) -> list[str]:
    traits = (profile.template or "", f"sustained fire {profile.sustained}" * bool(profile.sustained))
    return [f"{trait.capitalize()}." for trait in (*traits, "one shot" * profile.once) if trait]


def kit_of(of: Card) -> str:
    """Its standard kit comes last."""
    armoury = of.faction.wargear
    return tallied(
        armoury[item.id].name
        + f" ({', '.join(armoury[key].name.lower() for key in item.fittings)})" * bool(item.fittings)
        for item in sorted(of.kit, key=lambda item: item.id in of.kind.wargear and not item.fittings)
    )


def sheet_of(of: Card) -> Sheet:
    arms = {each.id: each for each in (*of.blades, *of.guns)}.values()
    weapons = [
        Weapon(
            each.label, _cells(each.profile), " ".join([*_traits(each.profile), *(f"{r.name}." for r in each.rules)])
        )
        for each in arms
    ]
    abilities = of.blurbs + [Blurb(rule.name, rule.text) for each in arms for rule in each.rules]
    cells = tuple((key, str(value)) for key, value in of.kind.profile.row().items())
    boxes = (("Wounds", of.wounds), ("Flesh wounds", max(of.kind.profile.WS, of.kind.profile.BS))) * of.fights
    return Sheet(((of.kind.name, cells),), tuple(weapons), tuple(dict.fromkeys(abilities)), boxes)


def about(faction: Faction, key: str) -> str:
    item, lines = faction.wargear[key], []
    for part in [faction.wargear[each] for each in item.contains] or [item]:
        for profile in part.profiles:
            figures = ", ".join(f"{heading} {value}" for heading, value in _cells(profile) if value != "-")
            words = [*_traits(profile), *(faction.rules[each].text for each in profile.rules)]
            lines.append(" ".join([f"{profile.name}: " * bool(profile.name) + f"{figures}.", *words]))
        lines += [faction.rules[each].text for each in part.rules]
    return "\n".join(lines)
