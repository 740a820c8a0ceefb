"""TOML laid out as a person would write it, with a model or a wall to a line."""

from collections.abc import Iterator
from typing import Any

import tomli_w

from wargame.files.documents import Json

_WIDEST = 160


def _key(key: str) -> str:
    return tomli_w.dumps({key: 0}).removesuffix(" = 0\n")


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(f"{_key(key)} = {_inline(each)}" for key, each in value.items() if each is not None)
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_inline, value))}]"
    return tomli_w.dumps({"v": int(value) if isinstance(value, float) and value.is_integer() else value})[4:-1]


def _is_list_of_tables(value: Any) -> bool:
    return isinstance(value, list | tuple) and bool(value) and all(isinstance(each, dict) for each in value)


def _needs_heading(value: Any) -> bool:
    """A model fits on a line. A unit, which has models, does not."""
    if isinstance(value, dict):
        return len(_inline(value)) > _WIDEST
    return _is_list_of_tables(value) and any(_is_list_of_tables(each) for row in value for each in row.values())


def pairs(table: Json) -> Iterator[str]:
    """Without headings."""
    for key, value in table.items():
        long_list = isinstance(value, list | tuple) and len(_inline(value)) > _WIDEST
        if long_list or (_is_list_of_tables(value) and len(value) > 1):
            yield from (f"{_key(key)} = [", *(f"    {_inline(each)}," for each in value), "]")
        elif value is not None:
            yield f"{_key(key)} = {_inline(value)}"


def lines(table: Json, path: str = "") -> Iterator[str]:
    """The file's own tables, such as a roster's guests, come after its lists however short they are."""
    headed = {key: each for key, each in table.items() if _needs_heading(each) or (not path and isinstance(each, dict))}
    yield from pairs({key: value for key, value in table.items() if key not in headed})
    for key in sorted(headed, key=lambda key: isinstance(headed[key], dict)):
        name, value = path + _key(key), headed[key]
        for each in [value] if isinstance(value, dict) else value:
            if each is not value or not each or not all(map(_needs_heading, each.values())):
                yield from ("", f"[{name}]" if each is value else f"[[{name}]]")
            yield from lines(each, f"{name}.")
