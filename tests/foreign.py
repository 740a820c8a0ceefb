"""Writes small rosters as BattleScribe and New Recruit save them. Every name and figure here is the tests' own."""

import json
import zipfile
from xml.etree import ElementTree

from wargame.files.foreign import import_file

KILL_TEAM = "Warhammer 40,000: Kill Team (2018)"
SHADOW_WAR = "Shadow War: Armageddon"
THIRD = "Warhammer 40k 3rd Edition"
ODD_NAME = '<b>Ørk & "Söns"</b>'
_SINGULAR = {"categories": "category", "costLimits": "costLimit"}


def profile(name, columns, *values):
    cells = [{"name": key, "$text": str(value)} for key, value in zip(columns.split("|"), values, strict=True)]
    return {"name": name, "characteristics": cells}


def ability(name, text="Something that only the players know how to do."):
    return profile(name, "Description", text)


def pick(name, *inside, n=1, pts=0, type="upgrade", called=None, tags=(), notes=None):
    """`inside` takes profiles, selections, and the names of plain upgrades."""
    inside = [pick(each) if isinstance(each, str) else each for each in inside]
    found = {"name": name, "type": type, "number": n, "costs": [{"name": "pts", "value": pts}]}
    found |= {"profiles": [each for each in inside if "characteristics" in each]}
    found |= {"selections": [each for each in inside if "characteristics" not in each]}
    found |= {"categories": [{"name": tag} for tag in tags], "customName": called, "customNotes": notes}
    return {key: value for key, value in found.items() if value not in (None, [])}


def model(name, *inside, **more):
    return pick(name, *inside, type="model", **more)


def unit(name, *inside, **more):
    return pick(name, *inside, type="unit", **more)


def force(catalogue, *selections, forces=(), rules=()):
    rules = [{"name": name, "description": "It changes things."} for name in rules]
    return {"catalogueName": catalogue, "selections": list(selections), "forces": list(forces), "rules": rules}


def roster(game, *forces, name="Practice list", limit=None):
    limits = [{"name": "pts", "value": limit}] if limit else []
    return {"name": name, "gameSystemName": game, "costLimits": limits, "forces": list(forces)}


def _element(tag, table, version):
    element = ElementTree.Element(tag)
    for key, value in table.items():
        if isinstance(value, list):
            holder = ElementTree.SubElement(element, key)
            holder.extend(_element(_SINGULAR.get(key, key[:-1]), each, version) for each in value)
        elif key == "description":
            ElementTree.SubElement(element, key).text = value
        elif key == "$text" and version != "2.01":
            element.text = value
        else:
            element.set("value" if key == "$text" else key, str(value))
    return element


def as_xml(table, version="2.03"):
    head = {"battleScribeVersion": version, "xmlns": "http://www.battlescribe.net/schema/rosterSchema"}
    root = _element("roster", table | head, version)
    ElementTree.indent(root)
    return '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n' + ElementTree.tostring(root, "unicode") + "\n"


def as_json(table):
    return json.dumps({"roster": table}, ensure_ascii=False)


def zipped(path, **files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name.replace("_", "."), content)
    return path


def written(folder, table):
    (path := folder / "list.ros").write_text(as_xml(table), encoding="utf-8")
    return path


def imported(folder, game, catalogue, *selections, **more):
    return import_file(written(folder, roster(game, force(catalogue, *selections, **more))))
