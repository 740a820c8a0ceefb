"""Names for teams, squads and models, rolled from the lists in `assets/names.toml`."""

import tomllib
from functools import cache
from random import Random
from typing import Any

from wargame.editions.workshop import Row, Workshop
from wargame.files.folders import installed
from wargame.names import slug
from wargame.schema import Schema, parse

_TRIES = 60


class Style(Schema):
    words: tuple[str, ...] = ()
    """It is for the factions that have one of these in their id."""
    model: tuple[str, ...]
    """Patterns, in which `{list}` stands for a name from that list."""
    squad: tuple[str, ...]
    vehicle: tuple[str, ...]
    team: tuple[str, ...]
    lists: dict[str, tuple[str, ...]]

    def roll(self, patterns: tuple[str, ...], taken: set[str], rng: Random) -> str:
        for _ in range(_TRIES):
            name = rng.choice(patterns).format_map({key: rng.choice(names) for key, names in self.lists.items()})
            if name not in taken:
                break
        return name


@cache
def styles() -> dict[str, Style]:
    found = tomllib.loads((installed("assets") / "names.toml").read_text("utf-8"))
    return {key: parse(Style, data) for key, data in found.items()}


def style_of(faction: str) -> Style:
    """The first that suits it, and else the last."""
    known = list(styles().values())
    return next((style for style in known if any(f"-{word}" in f"-{slug(faction)}" for word in style.words)), known[-1])


def with_team_name(team: Any, rng: Random) -> Any:
    style = style_of(team.faction)
    return team.model_copy(update={"name": style.roll(style.team, {team.name}, rng)})


def with_name(shop: Workshop[Any, Any], team: Any, row: Row, rng: Random) -> Any:
    style, taken = style_of(team.faction), {each.given for each in shop.every_row(team)}
    patterns = style.squad if row.inner else style.vehicle if row.body.hull else style.model
    return shop.renamed(team, row.place, style.roll(patterns, taken, rng))


def with_all_named(shop: Workshop[Any, Any], team: Any, rng: Random) -> Any:
    """Those that have a name keep it."""
    for row in shop.rows(team):
        team = team if row.given else with_name(shop, team, row, rng)
    return team
