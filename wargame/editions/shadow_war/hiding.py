"""Hiding and spotting."""

from functools import lru_cache

import shapely
from shapely.geometry.base import BaseGeometry

from wargame.editions.shadow_war.basics import Game, Situation, View, in_play, is_engaged, is_upright, watchful
from wargame.editions.shadow_war.modifiers import characteristic, find
from wargame.editions.shadow_war.words import Stat, Token
from wargame.engine.state import Model
from wargame.table.geometry import Body, gap, within
from wargame.table.sight import sight
from wargame.table.terrain import Terrain

HUGGING = 1.0
"""How near its cover a fighter must be to hide."""


@lru_cache(maxsize=64)
def cover_on(terrain: Terrain, z: float) -> BaseGeometry:
    """The terrain that a fighter on this level could duck behind."""
    cover = shapely.union_all([p.polygon for p in terrain.screens if p.top > z + 0.4 and p.bottom < z + 0.4])
    shapely.prepare(cover)
    return cover


def by_cover(terrain: Terrain, body: Body) -> bool:
    return bool(shapely.dwithin(cover_on(terrain, body.z), shapely.Point(body.x, body.y), HUGGING + body.radius))


def spotting_distance(scene: View, spotter: Model, hider: Model) -> float:
    found = find(scene, Stat.SPOTTING, Situation(spotter, hider))
    return found.scaled(characteristic(scene, spotter, Stat.I) + found.added)


def why_exposed(scene: View, model: Model, there: Body, enemies: list[Model] | None = None) -> str | None:
    terrain = scene.rules.terrain
    if not by_cover(terrain, there):
        return 'It must be within 1" of terrain to duck behind.'
    enemies = watchful(scene, 1 - model.side) if enemies is None else enemies
    for enemy in sorted(enemies, key=lambda enemy: gap(enemy.body, there)):
        distance = gap(enemy.body, there)
        if distance < 12 and within(distance, spotting_distance(scene, enemy, model)):
            return f"{scene.name(enemy)} is near enough to spot it."
        if not sight(terrain, enemy.body, there).obscured:
            return f"{scene.name(enemy)} has a clear view of it."
    return None


def why_not_hide(scene: View, model: Model) -> str | None:
    tokens = model.tokens
    if Token.HIDDEN in tokens:
        return "It is hidden already."
    if not is_upright(model) or is_engaged(model) or Token.IDLE in tokens:
        return "It can do nothing of the kind just now."
    if barred := find(scene, Stat.NO_HIDING, model):
        return f"{barred.name}: it cannot hide."
    if Token.CHARGED in tokens or (Token.RAN in tokens and not find(scene, Stat.HIDES_RUNNING, model)):
        return "A fighter that ran or charged cannot hide."
    if Token.OVERWATCH in tokens and not find(scene, Stat.HIDES_WATCHING, model):
        return "A fighter that goes on overwatch cannot start hiding."
    return why_exposed(scene, model, model.body)


def hide(play: Game, *models: Model) -> None:
    for model in models:
        model.tokens[Token.HIDDEN] = 1
    play.heading(models[0].side, f"{', '.join(map(play.name, models))} {'hide' if models[1:] else 'hides'}")


def reveal(play: Game, model: Model, how: str = "is spotted") -> None:
    if model.tokens.pop(Token.HIDDEN, None):
        play.note(f"{play.name(model)} {how}", "warning", model, "Spotted")


def spot(play: Game, moved: Model | None = None) -> None:
    """Reveals those that can no longer claim to be hidden: after one fighter has moved, or after anything."""
    for model in play.state.models:
        if Token.HIDDEN in model.tokens and model.on_table:
            if moved is None or moved is model:
                lookers = None
            elif moved.side != model.side and in_play(play, moved) and Token.DOWN not in moved.tokens:
                lookers = [moved]
            else:
                continue
            if why_exposed(play, model, model.body, lookers):
                reveal(play, model)


def is_unseen(scene: View, model: Model, there: Body) -> bool:
    """No enemy could see it there, hiding apart."""
    enemies = sorted(watchful(scene, 1 - model.side), key=lambda enemy: gap(enemy.body, there))
    return not any(sight(scene.rules.terrain, enemy.body, there).visible for enemy in enemies)
