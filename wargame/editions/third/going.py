"""Difficult terrain: how far it lets troops go, and what it does to those who ride or drive."""

from dataclasses import replace

from wargame.editions.third.armour import Damage
from wargame.editions.third.asking import adjust
from wargame.editions.third.basics import Game, View, card, is_character, members
from wargame.editions.third.cards import Unit
from wargame.editions.third.casualties import slay
from wargame.editions.third.marches import go
from wargame.editions.third.modifiers import CRUISING, everyone, find
from wargame.editions.third.needs import Needs, throw
from wargame.editions.third.words import Sort, Stat, Token
from wargame.editions.third.wrecking import suffer
from wargame.engine.hooks import Flow
from wargame.engine.march import March, Places
from wargame.engine.rolls import Roll, roll
from wargame.engine.squads import Marched
from wargame.engine.state import Model
from wargame.table.geometry import Body, within
from wargame.table.routes import Route
from wargame.table.terrain import Prism


def _under(march: March, body: Body) -> list[Prism]:
    return [area for area in march.rough if body.z <= area.top + 0.5 and area.polygon.intersects(body.outline)]


def _is_slowed(scene: View, model: Model) -> bool:
    return card(scene, model).sort in (Sort.INFANTRY, Sort.WALKER)


def slowed_models(scene: View, march: March, routes: dict[int, Route]) -> list[Model]:
    """Those that would have to roll for their distance."""
    models, rough = scene.state.models, march.in_rough(routes)
    moving = [models[each] for each, route in routes.items() if route.turns]
    return [m for m in moving if _is_slowed(scene, m) and (m.id in rough or find(scene, Stat.SLOW, m))]


def endangered(scene: View, march: March, marched: Marched) -> list[Model]:
    """Those that would have to test for a crash."""
    found, rough = [], march.in_rough(marched.routes)
    for model in (scene.state.models[each] for each, route in marched.routes.items() if route.turns):
        of = card(scene, model)
        if of.flies:
            ends = [marched.places[model.id], *([march.starts[model.id]] if of.sort is not Sort.JUMP_PACK else [])]
            found += [model] * any(_under(march, body) for body in ends)
        elif model.id in rough and not _is_slowed(scene, model):
            found.append(model)
    return found


def difficulty_ahead(scene: View, march: March, routes: dict[int, Route]) -> str:
    if slowed_models(scene, march, routes):
        return "difficult terrain: roll for distance"
    places = {each: march.starts[each].at(route.end) for each, route in routes.items()}
    return "difficult terrain: a 1 crashes" if endangered(scene, march, Marched(places, routes)) else ""


def roll_distance(play: Game, unit: Unit, march: March, routes: dict[int, Route]) -> Flow[March]:
    """The march as the dice leave it."""
    crossed = [
        area for route in routes.values() for point in route.points for area in march.rough if area.covers(*point[:2])
    ]
    extra = everyone(play, Stat.TERRAIN_DICE, unit)
    asked = Roll(
        kind="difficult terrain",
        label="Difficult terrain: the highest",
        side=unit.side,
        dice=max(1, (1 if any(area.steps > 1 for area in crossed) else 2) + extra.added),
        reasons=tuple(extra.reasons),
        may_again=extra.again or ("Independent character" if is_character(play, unit) else None),
    )
    most = float(max((yield from roll(play, asked))[0]))
    play.note(f'It may move {most:g}" in difficult terrain.')
    plodding = {model.id: most for model in members(play, unit) if find(play, Stat.SLOW, model)}
    return replace(march, rough_allowance=most, each={**march.each, **plodding})


def _bog_down(march: March, marched: Marched, model: Model) -> Places:
    """The places with this vehicle stopped where it first meets the terrain."""
    route, start, end = marched.routes[model.id], march.starts[model.id], marched.places[model.id]
    loose = replace(march, coherency=None, rule=None)
    stops = (
        [end.at(route.cut(step / 2).end) for step in range(1, int(route.cost * 2) + 1)]
        if not _under(march, start)
        else []
    )
    first = next((n for n, body in enumerate(stops) if _under(march, body)), len(stops) - 1)
    for body in (*reversed(stops[: first + 1]), start):
        if loose.allows(places := marched.places | {model.id: body}):
            return places
    return marched.places


def crash_tests(play: Game, unit: Unit, tested: list[Model], marched: Marched) -> Flow[list[Model]]:
    """Returns those that fail."""
    failed = []
    for again in dict.fromkeys(_second_chance(play, model, marched) for model in tested):
        alike = [model for model in tested if _second_chance(play, model, marched) == again]
        faces = yield from throw(
            play, "difficult terrain", "Difficult terrain", Needs(2, (), again), len(alike), unit.side
        )
        failed += [model for model, face in zip(alike, faces, strict=True) if face == 1]
    return failed


def crashes(play: Game, unit: Unit, march: March, marched: Marched) -> Flow[Marched]:
    """Makes the move, with a test for each model that rides or drives through difficult terrain."""
    failed = yield from crash_tests(play, unit, endangered(play, march, marched), marched)
    for model in failed:
        if card(play, model).armour and not card(play, model).skims:
            places = _bog_down(march, marched, model)
            marched = Marched(places, replace(march, coherency=None, rule=None).check(places))
    go(play, marched)
    for model in failed:
        if card(play, model).armour:
            yield from suffer(play, model, Damage.IMMOBILISED)
        else:
            play.note(f"{play.name(model)} crashes.", "bad", model, "Crashes")
            yield from slay(play, model)
    return marched


def _second_chance(scene: View, model: Model, marched: Marched) -> str | None:
    moving = model.copy()
    far = marched.routes[model.id].cost
    moving.tokens[Token.MOVED] = round(100 * (CRUISING if within(far, CRUISING) else far))
    return find(scene, Stat.TERRAIN_TEST, moving).again or (
        "Independent character" if card(scene, model).independent else None
    )


def rough_going(play: Game, unit: Unit, march: March, marched: Marched) -> Flow[Marched]:
    """Makes a move that was declared before the dice for difficult terrain. If they cut it short, it is asked again."""
    if slowed_models(play, march, marched.routes):
        march = yield from roll_distance(play, unit, march, marched.routes)
        if not march.allows(marched.places):
            usual = march.fit({each: body.point for each, body in marched.places.items()})
            if usual is None:
                march = replace(march, coherency=None, rule=None)
            prompt = f'{unit.name} may move only {march.rough_allowance:g}" in difficult terrain.'
            marched = yield from adjust(
                unit.side, "slowed", "Difficult terrain", prompt, march, usual or march.staying()
            )
            for model in members(play, unit):
                model.tokens.setdefault(Token.MOVED, 1)
    return (yield from crashes(play, unit, march, marched))
