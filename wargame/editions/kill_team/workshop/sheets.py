"""Kill Team's datacards, and the words that explain an option."""

from collections.abc import Iterable

from wargame.editions.kill_team.armies import Faction, profile_row
from wargame.editions.kill_team.cards import Arms, Card
from wargame.editions.kill_team.effects import Rule
from wargame.editions.kill_team.words import FLESH_WOUND_BOXES
from wargame.editions.workshop import Sheet, Weapon
from wargame.engine.display import Blurb


def _weapon(arms: Arms) -> Weapon:
    profile = arms.profile
    reach = "Melee" if arms.melee else f'{profile.range:g}"'
    cells = {"Range": reach, "Type": profile.type, "S": profile.S, "AP": str(profile.AP), "D": profile.D}
    return Weapon(arms.label, tuple(cells.items()), " ".join(rule.text for rule in arms.rules))


def _blurb(rule: Rule) -> Blurb:
    return Blurb(f"{rule.name} ({rule.cost} CP)" if rule.cost else rule.name, rule.text)


def sheet_of(of: Card) -> Sheet:
    """A gun is listed once, and its special ammunition among the abilities."""
    weapons = [arms for arms in of.guns + of.blades[:-1] if "+" not in arms.id and "#" not in arms.id]
    rules = list(of.abilities.values())
    rules += [of.faction.rules[key] for rule in rules if rule.weapons for key in rule.choices]
    cells = tuple((key, str(value)) for key, value in profile_row(of.profile).items())
    boxes = (("Wounds", of.profile.W), ("Flesh wounds", FLESH_WOUND_BOXES))
    return Sheet(((of.kind.name, cells),), tuple(map(_weapon, weapons)), tuple(map(_blurb, rules)), boxes)


def team_sheet(faction: Faction) -> Sheet:
    return Sheet(abilities=tuple(_blurb(faction.rules[key]) for key in (*faction.abilities, *faction.tactics)))


def about(faction: Faction, items: Iterable[str]) -> str:
    lines = []
    for item in (faction.wargear[key] for key in dict.fromkeys(items)):
        for profile in item.profiles:
            kind = f'{profile.range:g}" {profile.type}' if profile.range else profile.type
            figures = f"{profile.name or item.name}: {kind}, S {profile.S}, AP {profile.AP}, D {profile.D}."
            lines.append(" ".join([figures, *(faction.rules[key].text for key in profile.rules)]))
        lines += [f"{item.name}: {faction.rules[key].text}" for key in item.rules]
    return "\n".join(lines)
