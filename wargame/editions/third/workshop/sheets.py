"""The third edition's datacards, and the words that explain an option."""

from collections.abc import Iterable, Sequence

from wargame.editions.third.armies import Attack, Carried, Faction
from wargame.editions.third.cards import Card
from wargame.editions.third.display import profile_row
from wargame.editions.third.words import Area, Type
from wargame.editions.workshop import Cells, Sheet, Weapon, tallied
from wargame.engine.display import Blurb


def _cells(profile: Attack) -> Cells:
    reach = f'{"G" * profile.guess}{profile.range:g}"' if profile.range else "-"
    sort = profile.type.capitalize() + f" {profile.shots}" * (profile.type in (Type.ASSAULT, Type.HEAVY))
    cells = {"Range": "Flame" if profile.template is Area.FLAME else reach, "Type": sort}
    return tuple((cells | {"S": str(profile.S or "-"), "AP": str(profile.AP or "-")}).items())


def _blast(profile: Attack) -> list[str]:
    return [f"{profile.template.capitalize()}."] if profile.template and profile.template is not Area.FLAME else []


def name_of(faction: Faction, carried: Carried) -> str:
    first, *rest = (faction.wargear[key].name for key in (*carried.upgrades, carried.item))
    return " ".join([first, *(name[0].lower() + name[1:] for name in rest)])


def kit_of(of: Card) -> str:
    return tallied(name_of(of.faction, each) for each in of.carried)


def sheet_of(cards: Sequence[Card]) -> Sheet:
    arms = [each for of in cards for each in (*of.guns, *of.blades[:-1], *of.bombs)]
    weapons = [
        Weapon(
            each.label + f" ({each.mount})" * bool(each.mount),
            _cells(each.profile),
            " ".join([*_blast(each.profile), *(f"{rule.name}." for rule in each.rules.values())]),
        )
        for each in arms
    ]
    abilities = [Blurb(" ".join(of.kind.types).capitalize(), "") for of in cards if of.kind.types]
    abilities += [Blurb("Holds troops", f"Room for {of.capacity}.") for of in cards if of.capacity]
    rules = [of.rules for of in cards] + [each.rules for each in arms]
    abilities += [Blurb(rule.name, rule.text) for some in rules for rule in some.values()]
    profiles = [(of.kind.name, tuple(profile_row(of).items())) for of in cards]
    return Sheet(tuple(dict.fromkeys(profiles)), tuple(dict.fromkeys(weapons)), tuple(dict.fromkeys(abilities)))


def about(faction: Faction, texts: Iterable[str]) -> str:
    lines = []
    for carried in map(Carried.parse, texts):
        item = faction.wargear[carried.item]
        for profile in item.profiles:
            figures = ", ".join(f"{heading} {value}" for heading, value in _cells(profile) if value != "-")
            words = [*_blast(profile), *(faction.rules[key].text for key in profile.rules)]
            lines.append(" ".join([f"{profile.name or name_of(faction, carried)}: {figures}.", *words]))
        lines += [
            faction.rules[rule].text for key in (carried.item, *carried.upgrades) for rule in faction.wargear[key].rules
        ]
    return "\n".join(dict.fromkeys(lines))
