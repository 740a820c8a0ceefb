"""The battle round: Command Points, initiative, and the order of the phases."""

from wargame.editions.kill_team.basics import STEPS, Game, script
from wargame.editions.kill_team.fight import fight_phase, fight_with
from wargame.editions.kill_team.modifiers import expire
from wargame.editions.kill_team.moments import PhaseStarts
from wargame.editions.kill_team.morale import morale_phase
from wargame.editions.kill_team.movement import move_with, movement_phase, note_who_is_engaged
from wargame.editions.kill_team.psychic import psychic_phase
from wargame.editions.kill_team.shooting import shoot_with, shooting_phase
from wargame.editions.kill_team.triggers import USED, Use
from wargame.editions.kill_team.victory import battle_goes_on
from wargame.editions.kill_team.words import KEPT_TOKENS, PHASE_TOKENS, Count, Phase, Until
from wargame.engine.events import PhaseBegan
from wargame.engine.hooks import Flow
from wargame.engine.rolls import rank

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
    play.then(initiative(), *(start_phase(index) for index in range(1, len(PHASES))), end_round())


@STEPS.add
def initiative(play: Game) -> Flow[None]:
    play.heading(None, "Initiative")
    play.state.order = yield from rank(play, range(len(play.state.sides)), dice=2)
    play.note(f"First in each phase: {play.rules.side_names[play.state.order[0]]}")


@STEPS.add
def start_phase(play: Game, index: int) -> Flow[None]:
    phase = PHASES[index]
    play.state.phase = phase.value
    play.log.append(PhaseBegan(play.state.round, phase.value))
    if phase is Phase.MOVEMENT:
        note_who_is_engaged(play)
    play.then(_TURNS[phase](), end_phase())
    yield from play.announce(PhaseStarts())
    eager = {play.state.models[model].side: model for model in play.state.notes.pop(GOING_FIRST, ())}
    if len(eager) > 1:
        play.heading(None, "Roll-off to go first")
    if eager:
        order = yield from rank(play, list(eager), dice=1 if len(play.state.sides) == 2 else 2)
        play.then(*(_ACTIVATIONS[phase](eager[side]) for side in order))


@script
def go_first(play: Game, use: Use) -> None:
    play.state.notes[GOING_FIRST] = (*play.state.notes.get(GOING_FIRST, ()), use.model.id)


@STEPS.add
def end_phase(play: Game) -> None:
    expire(play, Until.PHASE)
    for model in play.state.models:
        for token in PHASE_TOKENS:
            model.tokens.pop(token, None)
    for side in play.state.sides:
        side.counters = {key: count for key, count in side.counters.items() if not key.startswith(USED)}
        side.counters.pop(Count.GRENADES, None)


@STEPS.add
def end_round(play: Game) -> Flow[None]:
    expire(play, Until.ROUND)
    for model in play.state.models:
        model.tokens = {token: count for token, count in model.tokens.items() if token in KEPT_TOKENS}
    if (yield from battle_goes_on(play)):
        play.then(start_round())
