"""Spoils a file: in its bytes, in its structure, or in one of its values."""

import copy
import json
import re
import tomllib
from collections import defaultdict
from xml.etree import ElementTree

import tomli_w

NUMBERS = (
    0,
    -1,
    1,
    2,
    3,
    7,
    13,
    99,
    -99,
    999,
    10**6,
    2**31,
    -(2**63),
    10**30,
    10**400,
    0.5,
    -0.5,
    0.051,
    1e-320,
    1e308,
)
TEXTS = (
    "",
    " ",
    "-",
    "\0",
    "a\nb",
    "\ud800",
    "no such thing",
    "x" * 5000,
    "²",
    "٣",
    "ß‮",
    "{0}%s",
    "../x",
    "D6",
    "6D6+9",
)
OTHERS = (
    True,
    False,
    [],
    {},
    [[]],
    [{}],
    {"=": 1},
    [0],
    [-1, 99],
    ["x"],
    None,
    float("nan"),
    float("inf"),
    -float("inf"),
)
RAW = {
    "<<lists>>": "[" * 3000 + "]" * 3000,
    "<<some lists>>": "[" * 300 + "]" * 300,
    "<<digits>>": "9" * 5000,
    "<<hex>>": "0x" + "f" * 5000,
    "<<date>>": "1979-05-27T07:32:00Z",
    "<<huge>>": "1e999",
}
"""What no writer would write, put in afterwards."""
_TWIN = "<<twin>>"
_TENDER = ("state", "ledger")
"""These have the loosest schemas."""


def _slots(inside, shape=()):
    """Every value's holder and key, with its path less the numbers."""
    for key, value in inside.items() if isinstance(inside, dict) else enumerate(inside):
        path = (
            *shape,
            None if isinstance(key, int) or key.isdecimal() or shape[-1:] in (("rules",), ("wargear",)) else key,
        )
        yield path, inside, key
        if isinstance(value, dict | list):
            yield from _slots(value, path)


def _alike(value, peers, rng):
    """Of the same type, so that it gets past the schema and meets the rules."""
    if isinstance(value, bool):
        return not value
    if isinstance(value, int | float):
        return rng.choice([*NUMBERS, *[-value, value + 1, value - 1, value * 10, value // 2, 0] * 3])
    if isinstance(value, str):
        return rng.choice([rng.choice(TEXTS), value + "x", value.upper(), *[rng.choice(peers)] * 4])
    if isinstance(value, list):
        return rng.choice([[], value[:1], value[1:], value[::-1], value * 2, value * 30, rng.sample(value, len(value))])
    return rng.choice([{}, rng.choice(peers)])


def mutate(document, rng):
    """In place. Each kind of place is as likely as any other, however many the file has of it."""
    shapes = defaultdict(list)
    for shape, holder, key in _slots(document):
        shapes[shape].append((holder, key))
    top = rng.choice(list(shapes))[0] if rng.random() < 0.5 else rng.choice(list(document))
    if rng.random() < 0.4:
        top = next((key for key in _TENDER if key in document), top)
    slots = shapes[shape := rng.choice([each for each in shapes if each[0] == top] or list(shapes))]
    holder, key = rng.choice(slots)
    how = rng.choices(("alike", "drop", "other", "foreign", "raw", "double", "rename"), (12, 4, 2, 2, 1, 1, 1))[0]
    if how == "drop":
        del holder[key]
    elif how == "double" and isinstance(holder, list):
        holder.insert(key, copy.deepcopy(holder[key]))
    elif how == "double":
        holder[rng.choice([key + _TWIN, key.upper()])] = copy.deepcopy(holder[key])
    elif how == "rename" and isinstance(holder, dict):
        holder[rng.choice([*TEXTS, key + "x"])] = holder.pop(key)
    elif how == "foreign":
        other, its = rng.choice(shapes[rng.choice(list(shapes))])
        holder[key] = copy.deepcopy(other[its])
    elif how == "alike":
        holder[key] = copy.deepcopy(_alike(holder[key], [each[its] for each, its in slots], rng))
    else:
        holder[key] = copy.deepcopy(rng.choice([*RAW] if how == "raw" else [*OTHERS, *OTHERS, *NUMBERS, *TEXTS]))
    return f"{how} {shape} {key!r}"


def _written(document, as_toml):
    """JSON serves for what TOML cannot say, as every reader takes it too."""
    try:
        text = tomli_w.dumps(document).encode().decode() if as_toml else json.dumps(document)
    except (TypeError, ValueError):
        text = json.dumps(document)
    for mark, raw in RAW.items():
        text = text.replace(f'"{mark}"', raw)
    return text.replace(_TWIN, "").encode()


def _xml(content, rng):
    root = ElementTree.fromstring(content)
    parent, node = rng.choice([(parent, node) for parent in root.iter() for node in parent] + [(root, root)] * 3)
    other = copy.deepcopy(rng.choice(list(root.iter())))
    value = rng.choice([str(rng.choice(NUMBERS + TEXTS + OTHERS)), *other.attrib.values(), other.text or ""])
    how = rng.choice(("set", "set", "set", "text") if node is root else ("set", "set", "text", "drop", "graft", "tag"))
    if how == "set":
        node.set(rng.choice([*node.attrib, "number"]), value)
    elif how == "text":
        node.text = value
    elif how == "drop":
        parent.remove(node)
    elif how == "graft":
        rng.choice([node, parent]).append(other)
    else:
        node.tag = other.tag
    return ElementTree.tostring(root), f"{how} {node.tag} {value[:20]!r}"


def garbled(content, rng):
    at, far = sorted(rng.randrange(len(content) + 1) for _ in range(2))
    mark = rng.choice([b"", rng.randbytes(1), rng.randbytes(4), *(bytes([each]) for each in b"\0\n\"'[]{}<>=,.#\\-9")])
    lines = content.splitlines(keepends=True) or [b""]
    lines.insert(rng.randrange(len(lines)), rng.choice(lines))
    digit = rng.choice([found.start() for found in re.finditer(rb"\d", content)] or [0])
    ways = {
        "cut short": content[:at],
        "cut out": content[:at] + content[far:],
        "put in": content[:at] + mark + content[at:],
        "put over": content[:at] + mark + content[at + 1 :],
        "a line twice": b"".join(lines),
        "a digit": content[:digit] + b"%d" % rng.randrange(10) + content[digit + 1 :],
    }
    how = rng.choice(list(ways))
    return ways[how], f"{how} at {at}"


def spoilt(content, rng):
    """The new bytes, and a word on what was done."""
    if rng.random() < 0.12 or content.startswith(b"PK"):
        return garbled(content, rng)
    if content.startswith(b"<"):
        return _xml(content, rng)
    is_json = content.startswith(b"{")
    document = json.loads(content) if is_json else tomllib.loads(content.decode())
    done = [mutate(document, rng) for _ in range(rng.choice((1, 1, 1, 2))) if document]
    return _written(document, not is_json and rng.random() < 0.5), "; ".join(done)
