"""The battle round: Command Points, initiative, and the order of the phases."""

from wargame.editions.kill_team.basics import STEPS, Game, kept_tokens, script
from wargame.editions.kill_team.command_points import forget_uses
from wargame.editions.kill_team.fight import fight_phase, fight_with
from wargame.editions.kill_team.modifiers import expire
from wargame.editions.kill_team.moments import announce
from wargame.editions.kill_team.morale import morale_phase
from wargame.editions.kill_team.movement import move_with, movement_phase, note_who_is_engaged
from wargame.editions.kill_team.objectives import at_movement_end, at_round_end
from wargame.editions.kill_team.psychic import psychic_phase
from wargame.editions.kill_team.shooting import shoot_with, shooting_phase
from wargame.editions.kill_team.triggers import Use, collect_owed_wounds
from wargame.editions.kill_team.unaligned import manipulate, release_manipulated, unaligned_act
from wargame.editions.kill_team.victory import battle_goes_on
from wargame.editions.kill_team.words import PHASE_TOKENS, At, Count, Phase, Until
from wargame.engine.events import PhaseBegan
from wargame.engine.hooks import Flow
from wargame.engine.rolls import roll_off

PHASES = tuple(Phase)
GOING_FIRST = "going first"

_TURNS = {
    Phase.MOVEMENT: movement_phase,
    Phase.PSYCHIC: psychic_phase,
    Phase.SHOOTING: shooting_phase,
    Phase.FIGHT: fight_phase,
    Phase.MORALE: morale_phase,
}
_ACTIVATIONS = {Phase.MOVEMENT: move_with, Phase.SHOOTING: shoot_with, Phase.FIGHT: fight_with}


@STEPS.add
def start_round(play: Game) -> None:
    state, forces = play.state, play.rules.forces
    state.round += 1
    state.phase = Phase.INITIATIVE.value
    play.log.append(PhaseBegan(state.round, state.phase))
    for side, held in enumerate(state.sides):
        underdog = (max(forces) - forces[side]) // 10 if state.round == 1 else 0
        held.add(Count.CP, 1 + underdog)
    play.then(open_round(), initiative(), *(start_phase(index) for index in range(1, len(PHASES))), end_round())


@STEPS.add
def open_round(play: Game) -> Flow[None]:
    yield from manipulate(play)
    yield from announce(play, At.ROUND_START)


@STEPS.add
def initiative(play: Game) -> Flow[None]:
    clear_phase(play)
    play.heading(None, "Initiative")
    play.state.order = yield from roll_off(play, range(len(play.state.sides)), dice=2)
    play.note(f"First in each phase: {play.rules.side_names[play.state.order[0]]}")


@STEPS.add
def start_phase(play: Game, index: int) -> Flow[None]:
    phase = PHASES[index]
    play.state.phase = phase.value
    play.log.append(PhaseBegan(play.state.round, phase.value))
    if phase is Phase.MOVEMENT:
        note_who_is_engaged(play)
    if phase is Phase.MORALE:
        release_manipulated(play)
    play.then(open_phase(), _TURNS[phase](), end_phase())
    if phase is Phase.MOVEMENT:
        yield from unaligned_act(play)


@STEPS.add
def open_phase(play: Game) -> Flow[None]:
    phase = Phase(play.state.phase)
    yield from announce(play, At.PHASE_START)
    yield from collect_owed_wounds(play)
    if phase is Phase.SHOOTING:
        yield from unaligned_act(play)
    eager = {play.state.models[model].side: model for model in play.state.notes.pop(GOING_FIRST, ())}
    if len(eager) > 1:
        play.heading(None, "Roll-off to go first")
    if eager:
        order = yield from roll_off(play, list(eager), dice=1 if len(play.state.sides) == 2 else 2)
        play.then(*(_ACTIVATIONS[phase](eager[side]) for side in order))


@script
def go_first(play: Game, use: Use) -> None:
    play.state.notes[GOING_FIRST] = (*play.state.notes.get(GOING_FIRST, ()), use.model.id)


@STEPS.add
def end_phase(play: Game) -> Flow[None]:
    yield from announce(play, At.PHASE_END)
    yield from collect_owed_wounds(play)
    if play.state.phase == Phase.MOVEMENT:
        yield from at_movement_end(play)
    clear_phase(play)


def clear_phase(play: Game) -> None:
    expire(play, Until.PHASE)
    forget_uses(play, Until.PHASE)
    for model in play.state.models:
        for token in PHASE_TOKENS:
            model.tokens.pop(token, None)


@STEPS.add
def end_round(play: Game) -> Flow[None]:
    yield from announce(play, At.ROUND_END)
    yield from at_round_end(play)
    clear_round(play)
    if (yield from battle_goes_on(play)):
        play.then(start_round())


def clear_round(play: Game) -> None:
    clear_phase(play)
    expire(play, Until.ROUND)
    forget_uses(play, Until.ROUND)
    for model in play.state.models:
        model.tokens = kept_tokens(model)
