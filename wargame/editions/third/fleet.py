"""Fleet of foot: a run in the Shooting phase, instead of firing."""

from wargame.editions.third.asking import as_answer
from wargame.editions.third.basics import Game, View, card, centre, foes, has, members, note_move, opponents
from wargame.editions.third.cards import Unit
from wargame.editions.third.marches import go, march_of
from wargame.editions.third.modifiers import anyone, find
from wargame.editions.third.movement import STAY, Halted
from wargame.editions.third.words import Sort, Stat, Token, Type
from wargame.editions.third.wrecking import inches
from wargame.engine.decisions import Option
from wargame.engine.hooks import Flow
from wargame.engine.march import March, Places
from wargame.engine.squads import Marched, SquadMove
from wargame.engine.state import Model
from wargame.table.geometry import bearing, gap

RUN = Option("run", "Run", 'Moves D6" instead of shooting, whatever the terrain. The unit may still assault.')
_HELD = (Token.ACTED, Token.PINNED, Token.UNAWARE, Token.FLEEING, Token.LANDED, Token.SECTION)


def can_run(scene: View, unit: Unit) -> bool:
    """Every model has to be fleet, even a character that has joined."""
    if not anyone(scene, Stat.FLEET, unit) or opponents(scene, unit):
        return False
    models = members(scene, unit)
    return not any(has(models, token) for token in _HELD) and all(
        model.on_table and not card(scene, model).biker and find(scene, Stat.FLEET, model) for model in models
    )


def _usual(scene: View, models: list[Model], march: March) -> Places | None:
    """Toward the nearest enemy, unless the unit has heavy weapons to keep in place."""
    enemies = [foe for foe in foes(scene, models[0].side) if card(scene, foe).sort is not Sort.WORK]
    if not enemies or any(arms.type is Type.HEAVY for model in models for arms in card(scene, model).guns):
        return None
    nearest = min(enemies, key=lambda foe: gap(foe.body, models[0].body))
    return march.shift(bearing(centre(models), nearest.body.point))


def run(play: Game, unit: Unit) -> Flow[None]:
    models = members(play, unit)
    play.heading(unit.side, f"{unit:runs}")
    distance = yield from inches(play, "Inches run", unit.side)
    march = march_of(play, models, distance, rough=())
    answer: Marched | str = yield SquadMove(
        player=unit.side,
        kind="run",
        title=f"Run with {unit.name}",
        prompt=f'Drag it up to {distance}".',
        actor=models[0].id,
        march=march,
        options=(STAY,),
        suggest=as_answer(_usual(play, models, march), STAY.id),
    )
    if not isinstance(answer, str):
        note_move(models, 0)
        go(play, answer)
        yield from play.announce(Halted(unit, answer))
