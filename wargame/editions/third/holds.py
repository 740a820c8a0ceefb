"""Getting into and out of transports, bunkers and buildings."""

from collections.abc import Sequence
from typing import NamedTuple

from wargame.editions.third.asking import adjust
from wargame.editions.third.basics import (
    Game,
    View,
    bodies,
    card,
    foes,
    has,
    holder_of,
    hulks,
    is_alive,
    mark,
    members,
    moved,
    passengers,
    transfer,
    unit_of,
    unmark,
)
from wargame.editions.third.cards import Unit
from wargame.editions.third.casualties import destroy
from wargame.editions.third.marches import DRIVE, EMBARKING, go, march_of, ring_round
from wargame.editions.third.modifiers import find
from wargame.editions.third.sections import ROOM, Section, section_of
from wargame.editions.third.words import NEUTRAL, Sort, Stat, Token
from wargame.engine.decisions import Option
from wargame.engine.hooks import Flow
from wargame.engine.march import March, Places
from wargame.engine.state import Model, Status
from wargame.table.geometry import XY, Body, bearing, gap, polar, within


class Hold(NamedTuple):
    """A transport, a bunker, or a section of a building."""

    holder: Model | None = None
    section: Section | None = None

    @property
    def id(self) -> str:
        return f"board {self.holder.id}" if self.holder else f"enter {self.section and self.section.number}"

    def name(self, scene: View) -> str:
        return self.section.name(scene) if self.section else scene.name(self.holder) if self.holder else ""

    def doors(self, scene: View) -> list[Body]:
        if self.section:
            return Section(self.section.piece, 0).ways_in(scene)
        return [self.holder.body] if self.holder else []

    def option(self, scene: View) -> Option:
        if self.section:
            return Option(self.id, f"Enter: {self.name(scene)}", "Half of those inside can shoot out.")
        text, holder = "The unit gets inside, where it cannot be shot at.", (self.holder.id,) if self.holder else ()
        return Option(self.id, f"Embark: {self.name(scene)}", text, models=holder)


def hold_of(scene: View, model: Model) -> Hold | None:
    holder, section = holder_of(scene, model), section_of(model)
    return Hold(holder, section) if holder or section else None


def bulk(scene: View, models: Sequence[Model]) -> int:
    return sum(max(find(scene, Stat.BULK, model).settings, default=1) for model in models)


def has_room(scene: View, hold: Hold, models: Sequence[Model]) -> bool:
    """A transport or a bunker takes one unit, and the characters that join it."""
    sorts, side = {card(scene, model).sort for model in models}, models[0].side
    if hold.section:
        inside = hold.section.occupants(scene)
        on_foot = sorts <= {Sort.INFANTRY, Sort.JUMP_PACK}
        return on_foot and len(inside) + len(models) <= ROOM and all(model.side == side for model in inside)
    assert hold.holder
    inside, room = passengers(scene, hold.holder), card(scene, hold.holder).capacity
    joins = any(all(card(scene, model).independent for model in party) for party in (models, inside))
    return (
        sorts == {Sort.INFANTRY}
        and hold.holder.side in (side, NEUTRAL)
        and all(model.side == side and joins for model in inside)
        and bulk(scene, [*inside, *models]) <= room
    )


def holds_for(scene: View, models: Sequence[Model]) -> list[Hold]:
    """All that have room for these models, wherever they are."""
    holds = [Hold(model) for model in hulks(scene) if is_alive(model) and card(scene, model).capacity]
    holds += [Hold(section=Section(piece, 0)) for piece in scene.rules.terrain.buildings]
    return [hold for hold in holds if has_room(scene, hold, models)]


def holds_beside(scene: View, models: Sequence[Model], places: Sequence[Body] = ()) -> list[Hold]:
    """Those that the whole unit is within 2" of."""
    if has(models, Token.LOADED) or has(models, Token.SECTION):
        return []
    return [
        hold
        for hold in holds_for(scene, models)
        for doors in [hold.doors(scene)]
        if all(any(within(gap(body, door), EMBARKING) for door in doors) for body in places or bodies(models))
    ]


def enter(play: Game, models: Sequence[Model], hold: Hold) -> None:
    unit = unit_of(play, models[0])
    play.note(f"{unit.name} is now inside: {hold.name(play)}.")
    if hold.section:
        middle = hold.section.outline(play).centroid
        point = (round(middle.x, 3), round(middle.y, 3), 0.0)
        mark(models, Token.SECTION, hold.section.number)
    else:
        assert hold.holder
        point, everyone = hold.holder.body.point, [*passengers(play, hold.holder), *models]
        host = unit_of(play, min(everyone, key=lambda model: card(play, model).independent))
        for model in everyone:
            transfer(play, model, host)
        mark(models, Token.ABOARD, hold.holder.id)
        hold.holder.tokens[Token.LOADED] = 1
    for model in models:
        if model.on_table:
            play.remove(model, Status.LEFT)
        model.body, model.status = model.body.at(point), Status.LEFT
        model.tokens[Token.LOADED] = 1


def why_not_leave(scene: View, models: Sequence[Model]) -> str | None:
    holder = holder_of(scene, models[0])
    if has(models, Token.LOADED):
        return "It got in this turn."
    if holder and Token.STUNNED in holder.tokens:
        return f"{scene.name(holder)} is stunned."
    return f'{scene.name(holder)} has moved over 12".' if holder and not within(gone(scene, holder), DRIVE) else None


def gone(scene: View, vehicle: Model) -> float:
    """How far it counts as having moved, for those who shoot from it or get out."""
    return max(min(moved(vehicle), 0.01), moved(vehicle) - find(scene, Stat.MOVE, vehicle).added)


def way_out(scene: View, models: Sequence[Model], hold: Hold, **changes: object) -> March:
    region = ring_round(hold.doors(scene), models)
    return march_of(scene, models, None, region=region, region_text='It must be set down within 2".', **changes)


def way_up(scene: View, models: Sequence[Model], roof: Section) -> March:
    region, height = roof.outline(scene), roof.building(scene).height
    return march_of(scene, models, None, region=region, region_text="It must be on the roof.", level=height)


def step_out(march: March, hold: Hold, toward: XY) -> Places | None:
    """Close by the hold, on the side that faces the point."""
    door = min(hold.doors(march.scene), key=lambda body: body.beyond(*toward), default=None)
    if door is None:
        return None
    return march.toward(polar(door.point, bearing(door.point, toward), door.girth + 1.2), spacing=0.15)


def turn_out(play: Game, unit: Unit, hold: Hold) -> Flow[None]:
    """The unit has to get out, wherever there is room."""
    models = members(play, unit)
    nearest = min(foes(play, unit.side), key=lambda foe: gap(foe.body, models[0].body), default=models[0])
    away = polar(models[0].body.point, bearing(nearest.body.point, models[0].body.point), 12)
    for changes in ({}, {"berth": 0.05, "coherency": None}):
        march = way_out(play, models, hold, **changes)
        if places := step_out(march, hold, away):
            prompt = f'Set {unit.name} down within 2" of {hold.name(play)}.'
            marched = yield from adjust(unit.side, "bail out", "Get out", prompt, march, places)
            unmark(models, Token.ABOARD, Token.SECTION)
            go(play, marched)
            return
    yield from destroy(play, unit, "there is no room to get out")
