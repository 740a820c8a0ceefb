"""`wargame check`: what is wrong with a file, where, and what was probably meant."""

from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from wargame import editions
from wargame.editions.base import Edition
from wargame.engine.timeline import Timeline
from wargame.errors import DataError
from wargame.files import campaigns, saves
from wargame.files.checking import trials
from wargame.files.checking.faults import Fault, Verdict
from wargame.files.checking.mending import Mending, placed
from wargame.files.checking.outline import Node, lines_of
from wargame.files.checking.syntax import parsed
from wargame.files.documents import VERSIONS, Json, blaming, header, refuse_newer, text_of, without_header
from wargame.files.foreign import import_file, is_foreign
from wargame.files.library import Library, library
from wargame.files.settings import Settings
from wargame.files.user_files import SHELVED, kind_named
from wargame.files.vetting import TOO_DEEP, oddities
from wargame.names import nearest, plural, squash
from wargame.schema import Keys, parse, place_of

_TELLING_KEYS = {
    "history": "save",
    "ledger": "campaign",
    "faction": "team",
    "kind": "plan",
    "layout": "generator",
    "size": "battlefield",
    "colours": "faction",
    "text": "mission",
    "speed": "settings",
}
_TRIALS: dict[str, Callable[[Library, Any, Node], list[Fault]]] = {
    "team": trials.team_faults,
    "faction": trials.faction_faults,
    "mission": trials.mission_faults,
    "battlefield": trials.battlefield_faults,
    "generator": trials.generator_faults,
    "plan": trials.plan_faults,
}


def _take(root: Node, key: str) -> Node | None:
    if node := root.child(key):
        node.remove()
    return node


def _kind(verdict: Verdict, root: Node) -> str | None:
    """Where the format is lacking or misspelt, the keys tell what it is."""
    said = root.child("format")
    try:
        return kind_named(said and said.value)
    except DataError as error:
        guess = next((kind for key, kind in _TELLING_KEYS.items() if root.child(key)), None)
        meant = guess and f"wargame-{guess}"
        message = f'its format is "{said.value}"' if said else "it has no format"
        verdict.faults.append(Fault.at(said, f'{message}. Write format = "{meant}"' if meant else str(error), meant))
        return guess


def _contents(verdict: Verdict, kind: str, root: Node) -> Json | None:
    """As `documents.read` has them. A file that gives no usable version is taken for one of today's."""
    _take(root, "format")
    version, today = _take(root, "version"), root.plain()
    try:
        contents = without_header(header(kind) | {"version": version and version.value} | today, kind)
    except DataError as error:
        verdict.faults.append(Fault.at(version, str(error)))
        return today if "whole number" in str(error) else None
    if contents != today:
        verdict.notes.append("it is of an earlier version, and was checked as this release reads it")
    return contents


def _editions(verdict: Verdict, root: Node) -> list[Edition]:
    """Those that it may be for."""
    every = editions.editions()
    if said := _take(root, "edition"):
        try:
            return [editions.edition(str(said.value))]
        except DataError as error:
            meant = next(iter(nearest(str(said.value), [each.id for each in every])), None)
            verdict.faults.append(Fault.at(said, str(error), meant))
    return every


def _table_width(edition: Edition) -> float:
    return library(edition.id).battlefields[edition.default_battlefield].size[0]


def _check_shelved(verdict: Verdict, kind: str, beside: Sequence[Path], root: Node, lines: dict[Keys, int]) -> None:
    """A file that names no edition is taken for one of the edition in which it has the fewest faults."""
    candidates, tried = _editions(verdict, root), list[tuple[Library, Mending[Any]]]()
    for edition in candidates:
        shelves = library(edition.id, beside)
        tried.append((shelves, Mending(Node(root.plain(), (), lines), shelves.shelves[kind].build)))
        if not tried[-1][1].faults:
            break
    shelves, reading = min(tried, key=lambda each: len(each[1].faults))
    if kind in ("battlefield", "generator") and len(candidates) > 1:
        if reading.result:
            width = reading.result.size[0]
            shelves = library(min(candidates, key=lambda each: abs(_table_width(each) - width)).id)
    else:
        verdict.edition = shelves.edition.id
        if len(candidates) > 1 and reading.faults:
            verdict.notes.append(f"its edition is a guess: it was read as a file for {shelves.edition.name}")
    verdict.faults += reading.faults
    if reading.result:
        verdict.faults += _TRIALS[kind](shelves, reading.result, reading.root)
    if kind == "faction" and reading.result and reading.root.child("team"):
        team, known = reading.result.team, [*shelves.teams.ids(), *(path.stem for path in beside)]
        if squash(team) not in map(squash, known):
            verdict.notes.append(f'its team "{team}" is not among your teams, so the game picks or makes up another')
    if not verdict.faults and (trouble := library(shelves.edition.id).trouble_with(verdict.path)):
        verdict.faults.append(Fault(trouble))


def _check_save(verdict: Verdict, root: Node) -> None:
    try:
        battle = saves.restore(root.plain())
        verdict.edition, verdict.name = battle.rules.setup.edition, battle.rules.title
        verdict.faults += [Fault.at(root.child("answers"), battle.notice)] if battle.notice else []
        Timeline(battle)
    except DataError as error:
        for line in str(error).removeprefix("the save is damaged: ").split("\n  "):
            verdict.faults.append(Fault.at(*placed(root, line)))


def _check_campaign(verdict: Verdict, root: Node) -> None:
    try:
        charter = campaigns.tried(root.plain())[0].charter
        verdict.edition, verdict.name = charter.edition, charter.name
    except DataError as error:
        verdict.faults += [Fault.at(*placed(root, line)) for line in str(error).split("\n  ")]


def _check_foreign(verdict: Verdict) -> None:
    verdict.kind = "roster"
    imported = import_file(verdict.path)
    verdict.edition, verdict.name, record = imported.edition.id, imported.team.name, imported.record
    verdict.faults += trials.team_faults(library(imported.edition.id), imported.team, None)
    verdict.notes.append(f"{plural(imported.models, 'model')}, {imported.points} points ({record.points} in the file)")
    verdict.notes += record.remarks


def _check(verdict: Verdict, beside: Sequence[Path]) -> None:
    if is_foreign(verdict.path):
        _check_foreign(verdict)
        return
    refuse_newer(verdict.path)
    with blaming(verdict.path):
        text, document, verdict.faults = parsed(text_of(verdict.path))
    if document is None:
        return
    lines = lines_of(text)
    if odd := list(islice(oddities(document), 8)):
        verdict.faults += [Fault(fault, lines.get(keys), place_of(keys)) for keys, fault in odd]
        return
    root = Node(document, (), lines)
    verdict.kind = kind = _kind(verdict, root)
    verdict.name = name.value if (name := root.child("name")) and isinstance(name.value, str) else None
    if kind is None or (document := _contents(verdict, kind, root)) is None:
        return
    root = Node(document, (), lines)
    if kind in SHELVED:
        _check_shelved(verdict, kind, beside, root, lines)
    elif kind == "save":
        _check_save(verdict, root)
    elif kind == "campaign":
        _check_campaign(verdict, root)
    elif kind == "settings":
        verdict.faults += Mending(root, lambda data: parse(Settings, data)).faults
    elif kind in VERSIONS:
        verdict.faults.append(Fault(f"a {kind} file is a part of the game. Put wargear and rules in a faction's file"))


def check(path: Path, beside: Sequence[Path] = ()) -> Verdict:
    """The factions among `beside` count as if they were in the user's folder."""
    verdict = Verdict(path)
    try:
        _check(verdict, beside)
    except DataError as error:
        verdict.faults.append(Fault(str(error).removeprefix(f"{path}: ")))
    except RecursionError:
        verdict.faults.append(Fault(TOO_DEEP))
    verdict.faults.sort(key=lambda fault: fault.line or 0)
    return verdict
