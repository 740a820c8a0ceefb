"""The Scouting phase: strategies chosen in secret, and what each does before the battle."""

import math
from enum import IntEnum
from random import Random

from wargame.editions.kill_team.basics import STEPS, Game, Situation, Table, card, roster
from wargame.editions.kill_team.hazards import SCOUTED, TRAP, sprung_traps
from wargame.editions.kill_team.markers import focal_points
from wargame.editions.kill_team.modifiers import characteristic, modifiers
from wargame.editions.kill_team.movement import extra_move
from wargame.editions.kill_team.moving import free_to_move
from wargame.editions.kill_team.shooter import Licence, Shooter
from wargame.editions.kill_team.shooting import shoot
from wargame.editions.kill_team.words import Phase, Stat, Token
from wargame.engine.decisions import ChooseModels, Decision, Option, ids, sift
from wargame.engine.dice import Amount
from wargame.engine.events import Note
from wargame.engine.hooks import Flow
from wargame.engine.rolls import amount, roll_off, succeeds
from wargame.engine.state import Model
from wargame.table.geometry import flat
from wargame.table.terrain import Role

STRATEGY = "strategy"
"""The secret, and before a side's number the note, that holds its strategies."""
TRAPS_LAID = "traps laid by side "
FORWARD = "took forward positions"
LARGEST_PIECE = 8.0


class Strategy(IntEnum):
    SCOUT_OUT_ENEMY_FORCES = 1
    PLANT_TRAPS = 2
    DISARM_TRAPS = 3
    SCOUT_OUT_TERRAIN = 4
    TAKE_FORWARD_POSITIONS = 5
    ELIMINATE_SENTRIES = 6

    @property
    def label(self) -> str:
        return self.name.replace("_", " ").title()

    @property
    def id(self) -> str:
        return self.name.replace("_", "-").lower()


_TEXTS = {
    Strategy.SCOUT_OUT_ENEMY_FORCES: "Deploy a fifth of your team after everyone else.",
    Strategy.PLANT_TRAPS: "Secretly booby-trap up to D3 pieces of terrain.",
    Strategy.DISARM_TRAPS: "Cancel one enemy's Plant Traps.",
    Strategy.SCOUT_OUT_TERRAIN: "Up to D3 difficult or dangerous pieces do not slow your team.",
    Strategy.TAKE_FORWARD_POSITIONS: "A fifth of your team moves before the battle.",
    Strategy.ELIMINATE_SENTRIES: "A fifth of your team shoots at enemies that take forward positions.",
}


def followers(scene: Table, strategy: Strategy) -> list[int]:
    """The sides for which the strategy is in effect."""
    return [side for side in scene.state.order if strategy in scene.state.notes.get(f"{STRATEGY} {side}", ())]


def _cancel(play: Game, side: int, strategy: Strategy) -> None:
    key = f"{STRATEGY} {side}"
    play.state.notes[key] = tuple(chosen for chosen in play.state.notes[key] if chosen != strategy)


def _fifth(scene: Table, side: int) -> int:
    return math.ceil(len(roster(scene, side)) / 5)


def _small_pieces(scene: Table, for_traps: bool) -> list[int]:
    terrain = scene.rules.terrain
    able = set(terrain.footprints) if for_traps else {area.piece for area in terrain.areas}
    barred = {block.piece for block in terrain.blocks if block.role is Role.IMPASSABLE or block.top > LARGEST_PIECE}

    def small(piece: int) -> bool:
        a, b, c, *_ = terrain.footprints[piece].oriented_envelope.boundary.coords
        return max(flat((a[0], a[1]), (b[0], b[1])), flat((b[0], b[1]), (c[0], c[1]))) <= LARGEST_PIECE

    return [piece for piece in sorted(able - barred) if small(piece)]


@STEPS.add
def scouting_phase(play: Game) -> None:
    sides = play.state.order
    play.heading(None, "Scouting phase")
    play.then(*map(choose_strategy, sides), reveal_strategies(), *map(prepare_ground, sides))


@STEPS.add
def choose_strategy(play: Game, side: int) -> Flow[None]:
    count = 1
    for model in roster(play, side):
        for name, effect in modifiers(play, Stat.STRATEGIES, Situation(model)):
            count += yield from succeeds(play, name, effect.set or 4, side)
    chosen: tuple[int, ...] = ()
    while len(chosen) < min(count, len(Strategy)):
        free = {strategy.id: strategy for strategy in Strategy if strategy not in chosen}
        answer = yield Decision(
            player=side,
            kind="strategy",
            title="Choose a scouting strategy",
            prompt="It stays secret until all have chosen.",
            options=tuple(Option(key, strategy.label, _TEXTS[strategy]) for key, strategy in free.items()),
            suggest=Strategy.TAKE_FORWARD_POSITIONS.id if not chosen else next(iter(free)),
            secret=True,
        )
        chosen += (free[answer].value,)
    play.state.sides[side].secrets[STRATEGY] = chosen


@STEPS.add
def reveal_strategies(play: Game) -> Flow[None]:
    names = play.rules.side_names
    for side in play.state.order:
        chosen = play.state.notes[f"{STRATEGY} {side}"] = play.reveal(side, STRATEGY)
        play.heading(side, f"{names[side]}: {' and '.join(Strategy(each).label for each in chosen)}")
    for side in followers(play, Strategy.DISARM_TRAPS):
        if trappers := [other for other in followers(play, Strategy.PLANT_TRAPS) if other != side]:
            answer = yield Decision(
                player=side,
                kind="disarm",
                title="Disarm Traps",
                prompt="Choose whose traps to disarm.",
                options=tuple(Option(str(other), names[other]) for other in trappers),
                suggest=str(trappers[0]),
            )
            _cancel(play, int(answer), Strategy.PLANT_TRAPS)
            play.note(f"The traps of {names[int(answer)]} are disarmed")
    for strategy in (Strategy.SCOUT_OUT_ENEMY_FORCES, Strategy.TAKE_FORWARD_POSITIONS):
        if len(rivals := followers(play, strategy)) > 1:
            play.heading(None, f"Roll-off for {strategy.label}")
            for loser in (yield from roll_off(play, rivals, dice=1 if len(rivals) == 2 else 2))[1:]:
                _cancel(play, loser, strategy)


@STEPS.add
def prepare_ground(play: Game, side: int) -> Flow[None]:
    team = roster(play, side)
    if side in followers(play, Strategy.SCOUT_OUT_TERRAIN):
        play.heading(side, Strategy.SCOUT_OUT_TERRAIN.label)
        count = yield from amount(play, "Pieces", Amount(1, 3), side)
        play.state.notes[f"{SCOUTED}{side}"] = yield from _choose_pieces(play, side, count, for_traps=False)
    if side in followers(play, Strategy.SCOUT_OUT_ENEMY_FORCES):
        able = sorted((m for m in team if m.id not in play.rules.companions), key=lambda m: -card(play, m).points)
        chosen = yield ChooseModels(
            player=side,
            kind="set aside",
            title=Strategy.SCOUT_OUT_ENEMY_FORCES.label,
            prompt=f"Choose up to {_fifth(play, side)} from the list. They deploy after everyone else.",
            models=ids(able),
            most=_fifth(play, side),
            confirm="Set aside",
            options=(Option("pass", "Nobody", passes=True),),
            suggest=list(ids(able[: _fifth(play, side)])),
        )
        for model in chosen if chosen != "pass" else ():
            play.state.models[model].tokens[Token.SET_ASIDE] = 1
    if side in followers(play, Strategy.PLANT_TRAPS):
        play.heading(side, Strategy.PLANT_TRAPS.label)
        count = yield from amount(play, "Traps", Amount(1, 3), side)
        count += sum(modifiers(play, Stat.TRAPS, Situation(model)).added for model in team)
        play.state.notes[f"{TRAPS_LAID}{side}"] = (count,)
        for piece in (yield from _choose_pieces(play, side, count, for_traps=True)):
            play.state.sides[side].secrets[f"{TRAP}{piece}"] = (piece,)
            play.log.append(Note(f"Trapped: {play.rules.terrain.piece_name(piece)}", only_for=side))


def _choose_pieces(play: Game, side: int, count: int, for_traps: bool) -> Flow[tuple[int, ...]]:
    terrain = play.rules.terrain
    goals = focal_points(play)

    def remoteness(piece: int) -> float:
        middle = terrain.footprints[piece].centroid
        return min(flat((middle.x, middle.y), goal) for goal in goals)

    able = sorted(_small_pieces(play, for_traps), key=remoteness)
    chosen: tuple[int, ...] = ()
    while len(chosen) < count and (free := [piece for piece in able if piece not in chosen]):
        options = [
            Option(f"piece:{piece}", terrain.piece_name(piece).capitalize(), regions=(terrain.footprints[piece],))
            for piece in free
        ]
        answer = yield Decision(
            player=side,
            kind="terrain",
            title=f"{'Plant a trap' if for_traps else 'Scout a piece'} ({len(chosen) + 1} of {count})",
            prompt="Click a shaded piece of terrain.",
            options=(*options, Option("pass", "No more", passes=True)),
            suggest=options[0].id,
            secret=for_traps,
        )
        if answer == "pass":
            break
        chosen += (int(answer.removeprefix("piece:")),)
    return chosen


@STEPS.add
def scouts_act(play: Game) -> Flow[None]:
    """After deployment."""
    movers = [forward_move(side, _fifth(play, side)) for side in followers(play, Strategy.TAKE_FORWARD_POSITIONS)]
    hunters = followers(play, Strategy.ELIMINATE_SENTRIES) if movers else []
    order = yield from roll_off(play, hunters, dice=2)
    play.then(*movers, *(sentry_shot(side, _fifth(play, side)) for side in order))


def _choose_scout(play: Game, side: int, strategy: Strategy, left: int, refusals: dict[int, str]) -> Flow[Model | None]:
    able = [model.id for model in play.team(side) if model.id not in refusals]
    answer = yield ChooseModels(
        player=side,
        kind="scout",
        title=strategy.label,
        prompt=f"Choose a model. Up to {left} more may act.",
        models=tuple(able),
        refusals=refusals,
        activates=True,
        options=(Option("end", "Done", passes=True),),
        suggest=able[:1] or "end",
    )
    return None if answer == "end" else play.state.models[answer[0]]


@STEPS.add
def forward_move(play: Game, side: int, left: int) -> Flow[None]:
    def why_not(model: Model) -> str | None:
        return (
            "It cannot move now."
            if Token.ACTED in model.tokens or not free_to_move(play, Situation(model), "")
            else None
        )

    strategy = Strategy.TAKE_FORWARD_POSITIONS
    if left and (model := (yield from _choose_scout(play, side, strategy, left, sift(play.team(side), why_not)[1]))):
        model.tokens[Token.ACTED] = 1
        play.heading(side, f"{play.name(model)} takes a forward position")
        if (yield from extra_move(play, model, characteristic(play, model, Stat.M), strategy.label)):
            play.state.notes[FORWARD] = (*play.state.notes.get(FORWARD, ()), model.id)
        play.then(forward_move(side, left - 1))


@STEPS.add
def sentry_shot(play: Game, side: int, left: int) -> Flow[None]:
    licence = Licence(play.state.notes.get(FORWARD, ()))

    def why_not(model: Model) -> str | None:
        return "It has had its turn." if Token.ACTED in model.tokens else Shooter(play, model, licence).why_no_shot()

    strategy = Strategy.ELIMINATE_SENTRIES
    if left and (model := (yield from _choose_scout(play, side, strategy, left, sift(play.team(side), why_not)[1]))):
        model.tokens[Token.ACTED] = 1
        phase, play.state.phase = play.state.phase, Phase.SHOOTING.value
        yield from shoot(play, model, licence)
        play.state.phase = phase
        play.then(sentry_shot(side, left - 1))


def guess_secrets(scene: Table, side: int, rng: Random) -> None:
    state, secrets = scene.state, scene.state.sides[side].secrets
    waiting = [step for step in state.agenda if step.name == "choose_strategy" and step.args == (side,)]
    if reveal_strategies() in state.agenda and not waiting:
        secrets.setdefault(STRATEGY, (rng.choice(list(Strategy)).value,))
    sprung = sprung_traps(scene, side)
    hidden = [piece for piece in _small_pieces(scene, for_traps=True) if piece not in sprung]
    count = sum(state.notes.get(f"{TRAPS_LAID}{side}", ())) - len(sprung)
    for piece in rng.sample(hidden, max(0, min(count, len(hidden)))):
        secrets[f"{TRAP}{piece}"] = (piece,)
