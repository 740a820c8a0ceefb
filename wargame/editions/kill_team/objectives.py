"""What the missions have models do in mid-battle: search, sabotage, hold markers and take prisoners."""

from wargame.editions.kill_team import missions
from wargame.editions.kill_team.basics import Game, Table, is_shaken
from wargame.editions.kill_team.injury import Felled
from wargame.editions.kill_team.scoring import FOUND, held_worth, scoring
from wargame.editions.kill_team.words import ENGAGED, Count, Token
from wargame.engine.hooks import Flow
from wargame.engine.rolls import succeeds
from wargame.engine.state import Marker, Model
from wargame.table.geometry import gap_to, within

TOUCH = 1.0
RESCUE = 2.0


def _at(scene: Table, marker: Marker) -> list[Model]:
    return [model for model in scene.state.models if model.on_table and within(gap_to(model.body, marker.point), TOUCH)]


def destroy(play: Game, marker: Marker, side: int) -> None:
    play.state.markers = tuple(other for other in play.state.markers if other != marker)
    play.state.sides[side].add(Count.DESTROYED, 1)
    play.note(f"Marker {marker.id + 1} is destroyed", "bad")


def at_movement_end(play: Game) -> Flow[None]:
    for part in play.rules.mission.rules:
        for side in play.state.order if isinstance(part, missions.Search) else ():
            for marker in play.state.markers:
                if FOUND not in play.state.notes and {model.side for model in _at(play, marker)} == {side}:
                    assert isinstance(part, missions.Search)
                    play.heading(side, f"Searching at marker {marker.id + 1}")
                    if (yield from succeeds(play, "Found", part.needs, side)):
                        play.state.markers, play.state.notes[FOUND] = (marker,), (marker.id,)
                        play.note("Found. The other markers are removed", "good")


def at_round_end(play: Game) -> Flow[None]:
    for part in play.rules.mission.rules:
        if isinstance(part, missions.Sabotage):
            for marker in play.state.markers:
                yield from _sabotage(play, part, marker)
    for side in play.state.order:
        held = [part for part in scoring(play, side) if isinstance(part, missions.HeldMarkers) and part.each_round]
        if points := sum(held_worth(play, part, side) for part in held):
            play.state.sides[side].add(Count.BANKED, points)
            play.heading(side, f"{play.rules.side_names[side]}: {points} VP for markers")


def _sabotage(play: Game, part: missions.Sabotage, marker: Marker) -> Flow[None]:
    for model in _at(play, marker):
        if model.side in play.state.order and part.serves(model.side) and not is_shaken(model):
            play.heading(model.side, f"{play.name(model)} sets a charge")
            if (yield from succeeds(play, "Destroy", part.needs, model.side)):
                destroy(play, marker, model.side)
                return


def capture(play: Game, felled: Felled) -> None:
    """By a steady model within 1" that has no other steady enemy within 2" of itself."""
    victim = felled.model
    for captor in play.enemies_near(victim, ENGAGED):
        rescuers = [
            other for other in play.enemies_near(captor, RESCUE) if other is not victim and not is_shaken(other)
        ]
        able = captor.side in play.state.order and victim.side in play.state.order and not is_shaken(captor)
        if able and not rescuers and any(isinstance(part, missions.Captures) for part in scoring(play, captor.side)):
            victim.tokens[Token.CAPTURED_BY] = captor.side
            play.note(f"{play.name(captor)} takes {play.name(victim)} prisoner", "good", captor, "Prisoner")
            return
