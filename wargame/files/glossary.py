"""Short explanations of the rules: the core ones in `assets/rules`, and those that factions and missions describe."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Any, NamedTuple

from wargame.engine.events import Rolled, Tone
from wargame.engine.rules import Rules
from wargame.files.documents import Json, blaming, decode, text_of
from wargame.files.folders import installed
from wargame.files.keys import Command
from wargame.files.library import Library
from wargame.files.settings import Settings
from wargame.schema import Schema, Text, parse

_DESCRIBED = ("Abilities", "Tactics", "Skills", "Weapon rules", "Wargear", "Missions", "Optional rules")
ABILITIES, TACTICS, SKILLS, WEAPON_RULES, WARGEAR, MISSIONS, OPTIONAL_RULES = _DESCRIBED
_MOST_OWNERS = 3
"""A rule that more factions have is not put down to any."""
_NUMBER = re.compile(r"[0-9]+")


class _Written(Schema):
    text: Text
    also: tuple[str, ...] = ()
    rolls: tuple[str, ...] = ()
    exact: bool = False
    badge: tuple[str, Tone] | None = None


@dataclass(frozen=True)
class Term:
    name: str
    text: str
    topic: str = ""
    note: str = ""
    """Its cost, its table or whose it is."""
    also: tuple[str, ...] = ()
    """What else it is called in a sentence. Small letters match capitals too, and # is any number."""
    rolls: tuple[str, ...] = ()
    """Words that mean it only as the label of a roll, a line of the odds or a characteristic."""
    badge: tuple[str, Tone] | None = None


@cache
def _read(name: str) -> tuple[Term, ...]:
    path, terms = installed("assets") / "rules" / f"{name}.toml", []
    with blaming(path):
        for topic, entries in decode(text_of(path)).items():
            for title, data in entries.items():
                entry = parse(_Written, data)
                also = entry.also if entry.exact else (title.lower(), *entry.also)
                terms.append(Term(title, entry.text, topic, "", also, entry.rolls, entry.badge))
    return tuple(terms)


def written(edition: str) -> tuple[Term, ...]:
    """Its core rules."""
    return _read(edition) + _read("dice")


def controls(settings: Settings) -> list[Term]:
    """The mouse, and the keys as the player has bound them."""
    keys = {command.value: settings.key(command) for command in Command}
    return [
        replace(term, name=keys[term.name], note=term.name.capitalize()) if term.name in keys else term
        for term in _read("controls")
    ]


def _tables(data: Any) -> Iterator[Json]:
    if isinstance(data, dict):
        yield data
    for inner in data.values() if isinstance(data, dict) else data if isinstance(data, list) else ():
        if isinstance(inner, dict | list):
            yield from _tables(inner)


def _term(rule: Json, topic: str) -> Term:
    if cost := rule.get("cost"):
        return Term(rule["name"], rule["text"], TACTICS, f"{cost} CP")
    return Term(rule["name"], rule["text"], SKILLS if "skill" in rule else topic, rule.get("skill", ""))


def _of_faction(faction: Json) -> Iterator[Term]:
    items = faction.get("wargear", {}).values()
    rules = {key: rule for key, rule in faction.get("rules", {}).items() if rule.get("text")}
    topics = {key: WARGEAR for item in items for key in item.get("rules", ())}
    topics |= {
        key: WEAPON_RULES for item in items for each in item.get("profiles", ()) for key in each.get("rules", ())
    }
    for key, rule in rules.items():
        yield _term(rule, topics.get(key, ABILITIES))
    for item in items:
        own = [rules[key] for key in item.get("rules", ()) if key in rules]
        if own and all(rule["name"] != item["name"] for rule in own):
            yield Term(item["name"], " ".join(rule["text"] for rule in own), WARGEAR)


def _of_mission(mission: Json) -> Iterator[Term]:
    """The mission, and its objectives and tactics."""
    for table in _tables(mission):
        if table.get("name") and table.get("text"):
            term = _term(table, MISSIONS)
            yield term if table is mission else _owned(term, [mission["name"]])


def _owned(term: Term, owners: list[str]) -> Term:
    whose = ", ".join(owners) if len(owners) <= _MOST_OWNERS else ""
    return replace(term, note=" · ".join(filter(None, (term.note, whose))))


@lru_cache(maxsize=3)
def described(library: Library) -> tuple[Term, ...]:
    """All that the library's files describe, homebrew too, by topic and then by name."""
    edition = library.edition
    factions = [faction for _, faction in library.factions.items()]
    for switch in (each for each in edition.switches if each.brings_force):
        factions.append(library.third_party(switch.id, switch.values[-1])["faction"])
    found: dict[tuple[str, str], tuple[Term, list[str]]] = {}
    for faction in factions:
        for term in _of_faction(faction.plain()):
            owners = found.setdefault((term.name, term.text), (term, []))[1]
            owners += {faction.short_name} - set(owners)
    for term in _of_faction(library.common):
        found.setdefault((term.name, term.text), (term, []))
    terms = [_owned(term, owners) for term, owners in found.values()]
    terms += [term for _, mission in library.missions.items() for term in _of_mission(mission.plain())]
    terms += [Term(switch.name, switch.text, OPTIONAL_RULES) for switch in edition.switches]
    return tuple(sorted(terms, key=lambda term: (_DESCRIBED.index(term.topic), term.name.lstrip("'").casefold())))


def search(terms: Iterable[Term], query: str) -> list[Term]:
    """Those that have every word. Whole words come first, and then a match in the name."""
    words, ranks = query.casefold().replace("-", " ").split(), dict[Term, list[bool]]()
    for term in terms:
        name = term.name.casefold().replace("-", " ")
        names = " ".join((name, *term.also, *term.rolls)).casefold().replace("-", " ")
        whole = f"{names} {term.note} {term.topic} {term.text}".casefold().replace("-", " ")
        if all(word in whole for word in words):
            misses = [not all(word in part for word in words) for part in (name, names)]
            in_part = not set(words) <= set(re.findall(r"\w+", whole))
            ranks[term] = [name.split() != words, in_part, *misses]
    return sorted(ranks, key=ranks.__getitem__)


class Mention(NamedTuple):
    start: int
    end: int
    term: Term


class _Finder:
    def __init__(self, names: dict[str, Term | None]) -> None:
        """A name that has no term is passed over, with whatever is inside it."""
        self._names = names
        patterns = []
        for name in sorted(filter(None, names), key=len, reverse=True):
            pattern = re.escape(name).replace(r"\#", "(?:[0-9]+|#)")
            patterns.append(f"(?i:{pattern})" if name.islower() else pattern)
        self._pattern = re.compile(rf"(?<![\w'-])(?:{'|'.join(patterns)})(?![\w-])")

    def mentions(self, text: str) -> tuple[Mention, ...]:
        found = []
        for match in self._pattern.finditer(text):
            general = _NUMBER.sub("#", match[0])
            name = next((each for each in (match[0], general, general.lower()) if each in self._names), None)
            if name and (term := self._names[name]):
                found.append(Mention(*match.span(), term))
        return tuple(found)


class Glossary:
    """Finds the names of rules in a line of text. Each line is searched once."""

    def __init__(self, terms: Iterable[Term], sides: Iterable[str] = (), others: Iterable[str] = ()) -> None:
        """Of two terms with one name the first counts. The names of sides and of `others` are no rules."""
        self.terms, self._sides = tuple(terms), tuple(sides)
        self._named = {name: term for term in reversed(self.terms) for name in (*term.also, term.name)}
        self._labels = self._named | {name: term for term in self.terms for name in term.rolls}
        proper = dict.fromkeys((*self._sides, *others))
        self.in_text = lru_cache(maxsize=4096)(_Finder({**self._named, **proper}).mentions)
        self._in_labels = _Finder({**self._labels, **proper})
        self.in_label = lru_cache(maxsize=1024)(self._in_label)

    @classmethod
    def of_battle(cls, rules: Rules) -> "Glossary":
        """Read from its own set-up, so guests and homebrew are explained too."""
        setup = json.loads(rules.setup_json)
        forces = [each for each in _tables(setup) if isinstance(each.get("faction"), dict)]
        terms = [term for force in forces for term in _of_faction(force["faction"])]
        names = [rules.name(model) for model in rules.first_state().models]
        names += [each["unit"] for force in forces for each in _tables(force["team"]) if "unit" in each]
        items = {item["name"] for force in forces for item in force["faction"].get("wargear", {}).values()}
        terms = [*written(rules.setup.edition), *terms, *_of_mission(setup["mission"])]
        return cls(terms, rules.side_names, [*names, *items - {term.name for term in terms}])

    def named(self, name: str) -> Term | None:
        return self._labels.get(name) or self._labels.get(name.lower())

    def _in_label(self, label: str) -> tuple[Mention, ...]:
        found = self._in_labels.mentions(label)
        side = next((side for side in self._sides if label.startswith(side)), None)
        if not found and side and (term := self.named("Roll-off")):
            return (Mention(0, len(side), term),)
        return found

    def of_roll(self, roll: Rolled) -> Term | None:
        """A roll that is labelled with a model's name is known by its first reason."""
        found = self.in_label(roll.label) or self.in_text(roll.reasons[0] if roll.reasons else "")
        after_name = [each for each in found if roll.label[: each.start].endswith(": ")]
        return (after_name or found)[0].term if found else None
