"""What later releases have to keep, as lists of names. `python -m tests.promises` adds today's to `tests/promised`.

It never takes a name out of the interface. It takes out a stored one only once a format's version has been raised,
which is what adding a migration does.
"""

import contextlib
import dataclasses
import inspect
import io
import json
import os
import pkgutil
import sys
import tempfile
from collections import defaultdict
from enum import EnumType, StrEnum
from importlib import import_module
from pathlib import Path
from typing import get_args, get_type_hints

import typer

import wargame
from wargame import editions
from wargame.cli.commands import Listing, app, spread_lists
from wargame.editions.campaign import course
from wargame.engine import events, state
from wargame.engine.battle import Waypoint
from wargame.files.documents import VERSIONS
from wargame.files.setups import Choices
from wargame.schema import Schema, Word
from wargame.table.geometry import Body, Box

FOLDER = Path(__file__).parent / "promised"
_ATTACKS = {
    "kill-team": ("orks/Ork Boy", "Shoota"),
    "shadow-war": ("orks/Boy", "Shoota"),
    "40k-third": ("orks/Ork Boy", "Shoota"),
}
_SHORT_CAMPAIGN = ("--battlefield", "hab-block", "--switch", "victory=wins", "--switch", "target=2")
_STORED_ENUMS = ("Count", "Feat", "Interruption", "Phase", "Status", "Token", "Until")
"""Beside every `Word`."""
_SHARED = ("editions.base", "editions.campaign", "engine", "table", "worlds")
_SHARED += tuple(f"files.{name}" for name in ("campaigns", "guests", "keys", "saves", "settings"))
"""Where the schemas are of the files that users keep, besides the editions' own."""


def _parameters(name, function):
    """An optional one may be added, but none dropped, renamed, moved or given another default."""
    parameters = inspect.signature(function).parameters.values()
    yield f"{name} needs ({', '.join(each.name for each in parameters if each.default is each.empty)})"
    for place, each in enumerate(parameters):
        where = "by name" if each.kind is each.KEYWORD_ONLY else f"at {place}"
        yield f"{name} takes {each.name}{'' if each.default is each.empty else f'={each.default!r}'} {where}"


def _python():
    battle = wargame.start(seed=1)
    while not battle.objectives:
        battle.answer(battle.pending.default)
    for name in wargame.__all__:
        yield name
        if inspect.isfunction(thing := getattr(wargame, name)):
            yield from _parameters(name, thing)
        elif issubclass(thing, wargame.WargameError):
            yield f"{name} is a WargameError"
    for thing in (battle, battle.pending):
        for member in (each for each in dir(thing) if each[0] != "_"):
            name, method = f"{type(thing).__name__}.{member}", getattr(thing, member)
            yield name + "()" * callable(method)
            yield from _parameters(name, method) if callable(method) else ()
    yield from (*_keys(battle.models, "Battle.models"), *_keys(battle.objectives, "Battle.objectives"))


def _commands(command, path):
    yield path
    for each in command.params:
        kind = get_type_hints(command.callback).get(each.name)
        for flag in (*each.opts, *each.secondary_opts):
            name = f"{path} {flag if flag[0] == '-' else flag.upper()}"
            yield from (name, *(f"{name} {choice}" for choice in (kind if isinstance(kind, EnumType) else ())))
    for name, inner in getattr(command, "commands", {}).items():
        yield from _commands(inner, f"{path} {name}")


def _keys(value, path):
    if isinstance(value, list):
        for each in value:
            yield from _keys(each, f"{path}[]")
    for key, each in value.items() if isinstance(value, dict) else ():
        yield from (f"{path}.{key}", *_keys(each, f"{path}.{key}"))


def _printed(*arguments):
    with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.redirect_stderr(io.StringIO()):
        app(spread_lists([*map(str, arguments), "--json"]), standalone_mode=False)
    return set(_keys(json.loads(out.getvalue()), ""))


def _outputs(scratch):
    """Only `list` and `odds` leave their keys to the edition."""
    (faulty := scratch / "faulty.toml").write_text('format = "wargame-team"')
    quick = ("--players", "random", "random", "--seed", 1)
    found = {
        "check": _printed("check", faulty),
        "import": _printed("import", Path(__file__).parent / "files/rosters/kill-team.ros", "-o", scratch / "new.toml"),
        "sim": _printed("sim", *quick, "--games", 1),
        "campaign sim": _printed("campaign", "sim", *quick, *_SHORT_CAMPAIGN),
    }
    for edition, (model, weapon) in _ATTACKS.items():
        attack = ("--attacker", model, "--weapon", weapon, "--target", model, "--range", 6)
        found[f"odds -e {edition}"] = _printed("odds", "-e", edition, *attack)
        for what in Listing:
            found[f"list {what} -e {edition}"] = _printed("list", what, "-e", edition, "--faction", "orks")
    return found


def interface(scratch):
    found = {"python": _python(), "commands": _commands(typer.main.get_command(app), "wargame")}
    found |= {f"{command} --json": keys for command, keys in _outputs(scratch).items()}
    return {group: set(names) for group, names in found.items()}


def _modules(package):
    """Importing them is what registers their steps, conditions and scripts."""
    root = import_module(package)
    inner = pkgutil.walk_packages(root.__path__, f"{package}.") if hasattr(root, "__path__") else ()
    return [root, *(import_module(each.name) for each in inner)]


def _declared(found, owner, modules):
    """Classes may be renamed and moved, so only what they hold is kept."""
    for module in modules:
        for name, thing in vars(module).items():
            if name == "CONDITIONS":
                found[f"{owner} conditions"] |= {*thing.tests, *thing.others}
            elif name == "SCRIPTS":
                found[f"{owner} scripts"] |= set(thing)
            elif not inspect.isclass(thing) or thing.__module__ != module.__name__:
                continue
            elif issubclass(thing, Schema):
                found[f"{owner} keys"] |= {field.alias or key for key, field in thing.model_fields.items()}
            elif issubclass(thing, Word) or (issubclass(thing, StrEnum) and name in _STORED_ENUMS):
                found[f"{owner} words"] |= {each.value for each in thing}


def stored():
    found = defaultdict(set)
    for edition in editions.editions():
        _declared(found, edition.id, _modules(type(edition).__module__.removesuffix(".edition")))
        campaign = course(edition.id)
        found[f"{edition.id} steps"] = set(Choices(edition.id).rules(seed=1).steps)
        found[f"{edition.id} campaign steps"] = set(campaign.steps)
        switches = (*edition.switches, *campaign.options)
        found[f"{edition.id} switches"] = {f"{each.id}={value}" for each in switches for value in each.values}
    _declared(found, "shared", [module for name in _SHARED for module in _modules(f"wargame.{name}")])
    for kind in get_args(events.Event):
        fields = {field.name: field.default for field in dataclasses.fields(kind)}
        found["events"] |= {f"{fields['type']}.{name}" for name in fields}
    for kind in (state.State, state.Model, state.Side):
        found["state"] |= {f"{kind.__name__}.{field.name}" for field in dataclasses.fields(kind)}
    # A save holds these as lists, so their order counts.
    for kind in (state.Step, state.Marker, state.Lasting, state.Result, Body, Box, Waypoint):
        found["state"] |= {f"{kind.__name__}[{place}] {name}" for place, name in enumerate(kind._fields)}
    return dict(found)


def promised(name):
    return json.loads((FOLDER / f"{name}.json").read_text("utf-8"))


def broken(old, new):
    return [f"{group}: {name}" for group, names in old.items() for name in names if name not in new.get(group, ())]


def _write(name, names, **more):
    document = more | {"names": {group: sorted(names[group]) for group in sorted(names) if names[group]}}
    (FOLDER / f"{name}.json").write_text(json.dumps(document, indent=0, ensure_ascii=False) + "\n", "utf-8")


def main():
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["WARGAME_HOME"] = scratch
        offered, held = interface(Path(scratch)), stored()
    was = promised("stored")
    lost = broken(promised("interface")["names"], offered)
    lost += broken(was["names"], held) if was["versions"] == VERSIONS else []
    if lost:
        sys.exit("\n  ".join(["These are promised, and gone:", *lost]))
    _write("interface", offered)
    _write("stored", held, versions=VERSIONS)


if __name__ == "__main__":
    main()
