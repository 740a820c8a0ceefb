"""Getting into and out of transports, bunkers and buildings."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from wargame.editions.third.asking import adjust
from wargame.editions.third.basics import (
    Game,
    View,
    active,
    bodies,
    card,
    foes,
    garrison,
    has,
    holder_of,
    hulks,
    is_alive,
    mark,
    members,
    moved,
    note_move,
    passengers,
    transfer,
    unit_of,
    unmark,
)
from wargame.editions.third.cards import Unit
from wargame.editions.third.casualties import destroy
from wargame.editions.third.marches import DRIVE, EMBARKING, go, march_of, ring_round, rough_for, speed
from wargame.editions.third.modifiers import find
from wargame.editions.third.sections import ROOM, Section, section_of, top_of
from wargame.editions.third.words import NEUTRAL, Sort, Stat, Token
from wargame.engine.decisions import Option
from wargame.engine.hooks import Flow
from wargame.engine.march import March, Places
from wargame.engine.squads import Marched
from wargame.engine.state import Model, Status
from wargame.table.geometry import XY, Body, bearing, gap, polar, within


class Hold(NamedTuple):
    """A transport, a bunker, the top of a bunker, or a section of a building."""

    holder: Model | None = None
    section: Section | None = None

    @property
    def id(self) -> str:
        return f"board {self.holder.id}" if self.holder else f"enter {self.section and self.section.number}"

    def name(self, scene: View) -> str:
        return self.section.name(scene) if self.section else scene.name(self.holder) if self.holder else ""

    def is_roof(self, scene: View) -> bool:
        return self.section is not None and self.section.is_roof(scene)

    def host(self, scene: View) -> Model | None:
        """The transport or bunker that it is in or on."""
        return self.section.bunker(scene) if self.section else self.holder

    def doors(self, scene: View) -> list[Body]:
        if host := self.host(scene):
            return [host.body]
        return Section(self.section.piece, 0).ways_in(scene) if self.section else []

    def adjacent(self, scene: View) -> list["Hold"]:
        """Where one move takes those who are here, without going outside."""
        if (host := self.host(scene)) and card(scene, host).sort is Sort.BUNKER:
            return [Hold(host) if self.section else Hold(section=top_of(host))]
        return [Hold(section=each) for each in self.section.adjacent(scene)] if self.section else []

    def option(self, scene: View) -> Option:
        name = self.name(scene)
        if self.is_roof(scene):
            return Option(self.id, f"Climb up: {name}", "The whole unit can shoot and be shot at, in cover.")
        if not self.holder:
            return Option(self.id, f"Enter: {name}", "Half of those inside can shoot out.")
        text = "The unit gets inside, where it cannot be shot at."
        return Option(self.id, f"Embark: {name}", text, models=(self.holder.id,))


def hold_of(scene: View, model: Model) -> Hold | None:
    holder, section = holder_of(scene, model), section_of(model)
    return Hold(holder, section) if holder or section else None


def bulk(scene: View, models: Sequence[Model]) -> int:
    return sum(max(find(scene, Stat.BULK, model).settings, default=1) for model in models)


def why_no_room(scene: View, hold: Hold, models: Sequence[Model]) -> str | None:
    """A transport or a bunker takes one unit, and the characters that join it. No unit is ever split."""
    sorts, side, host = {card(scene, model).sort for model in models}, models[0].side, hold.host(scene)
    if not sorts <= ({Sort.INFANTRY, Sort.JUMP_PACK} if hold.section else {Sort.INFANTRY}):
        return "Only troops on foot can get in."
    inside = hold.section.occupants(scene) if hold.section else passengers(scene, host) if host else []
    holding = garrison(scene, host) if host and card(scene, host).sort is Sort.BUNKER else inside
    sides = {model.side for model in (*holding, *filter(None, [host]))}
    if sides - {side, NEUTRAL}:
        return "The enemy holds it."
    if hold.holder:
        if inside and not any(all(card(scene, model).independent for model in party) for party in (models, inside)):
            return "Another unit is inside."
        room, needed = card(scene, hold.holder).capacity - bulk(scene, inside), bulk(scene, models)
    else:
        room, needed = ROOM - len(inside), len(models)
    if needed > room:
        return f"It has room for {room}, and the unit needs {needed}: a unit goes in whole or not at all."
    if hold.section and hold.is_roof(scene) and not roof_places(scene, models, hold.section):
        return "The unit's bases do not all fit up there."
    return None


def has_room(scene: View, hold: Hold, models: Sequence[Model]) -> bool:
    return why_no_room(scene, hold, models) is None


def entrances(scene: View) -> list[Hold]:
    """Every hold that can be entered from the ground."""
    holders = [model for model in hulks(scene) if is_alive(model) and card(scene, model).capacity]
    sections = [top_of(model) for model in holders if card(scene, model).sort is Sort.BUNKER]
    sections += [Section(piece, 0) for piece in scene.rules.terrain.buildings]
    return [*map(Hold, holders), *(Hold(section=each) for each in sections)]


def holds_for(scene: View, models: Sequence[Model]) -> list[Hold]:
    """All that have room for these models, wherever they are."""
    return [hold for hold in entrances(scene) if has_room(scene, hold, models)]


def holds_near(scene: View, models: Sequence[Model], places: Sequence[Body] = ()) -> list[Hold]:
    """Those that the whole unit is within 2" of, whether they have room or not."""
    if card(scene, models[0]).armour or has(models, Token.LOADED) or has(models, Token.SECTION):
        return []

    def all_beside(doors: list[Body]) -> bool:
        return all(any(within(gap(body, door), EMBARKING) for door in doors) for body in places or bodies(models))

    return [hold for hold in entrances(scene) if all_beside(hold.doors(scene))]


def holds_beside(scene: View, models: Sequence[Model], places: Sequence[Body] = ()) -> list[Hold]:
    """Those that the unit could get into from where it is."""
    return [hold for hold in holds_near(scene, models, places) if has_room(scene, hold, models)]


def step_up(play: Game, roof: Section, marched: Marched) -> None:
    """Makes a move that ends on the roof."""
    models = [play.state.models[each] for each in marched.places]
    unmark(models, Token.ABOARD)
    mark(models, Token.SECTION, roof.number)
    go(play, marched)


def enter(play: Game, models: Sequence[Model], hold: Hold) -> None:
    unit = unit_of(play, models[0])
    mark(models, Token.LOADED)
    if hold.section and hold.is_roof(play):
        play.note(f"{unit:climbs} onto {hold.name(play)}.")
        step_up(play, hold.section, Marched(roof_places(play, models, hold.section) or {}, {}))
        return
    play.note(f"{unit:gets} into {hold.name(play)}.")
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
        unmark(models, Token.SECTION)
        mark(models, Token.ABOARD, hold.holder.id)
        hold.holder.tokens[Token.LOADED] = 1
    for model in models:
        if model.on_table:
            play.remove(model, Status.LEFT)
        model.body, model.status = model.body.at(point), Status.LEFT


def why_not_leave(scene: View, models: Sequence[Model]) -> str | None:
    """Why a unit that is in or on a transport or a bunker cannot move."""
    hold = hold_of(scene, models[0])
    if not hold or not (host := hold.host(scene)):
        return None
    if has(models, Token.LOADED):
        return "It got in this turn."
    if Token.STUNNED in host.tokens:
        return f"{scene.name(host)} is stunned."
    return None if within(gone(scene, host), DRIVE) else f'{scene.name(host)} has moved over 12".'


def gone(scene: View, vehicle: Model) -> float:
    """How far it counts as having moved, for those who shoot from it or get out."""
    return max(min(moved(vehicle), 0.01), moved(vehicle) - find(scene, Stat.MOVE, vehicle).added)


def way_out(scene: View, models: Sequence[Model], hold: Hold, **changes: Any) -> March:
    region = ring_round(hold.doors(scene), models)
    return march_of(scene, models, None, region=region, region_text='It must be set down within 2".', **changes)


def way_up(scene: View, models: Sequence[Model], roof: Section, moving: bool = False) -> March:
    """Sets the models down on a roof, or has them fly to it or walk about on it."""
    each = {model.id: speed(scene, model) for model in models} if moving else {}
    rough = rough_for(scene, models) if moving and not models[0].body.z else ()
    on_top = {"region": roof.outline(scene), "level": roof.building(scene).height, "rough": rough, "each": each}
    return march_of(scene, models, max(each.values(), default=None), region_text="It must be on the roof.", **on_top)


def roof_places(scene: View, models: Sequence[Model], roof: Section) -> Places | None:
    middle = roof.outline(scene).centroid
    return way_up(scene, models, roof).toward((middle.x, middle.y), spacing=0.2)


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
            if unit.side == active(play) and hold.holder and Token.MOVED in hold.holder.tokens:
                note_move(models, 0)
                mark(models, Token.ACTED)
            return
    yield from destroy(play, unit, "there is no room to get out")
