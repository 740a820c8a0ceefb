"""Charging, and the Reactions to it: Overwatch and Retreat."""

import math
from functools import cache

from wargame.editions.kill_team.basics import Game, Situation, Table, closest, ids, is_engaged, is_shaken, models, sift
from wargame.editions.kill_team.modifiers import Tally, modifiers
from wargame.editions.kill_team.moving import clear_reach, ends_clear, gait, go
from wargame.editions.kill_team.shooter import Shooter
from wargame.editions.kill_team.shooting import shoot
from wargame.editions.kill_team.words import ENGAGED, Reroll, Stat, Token, charged_token
from wargame.engine.decisions import ChooseModels, Decision, Interruption, Option
from wargame.engine.hooks import Flow
from wargame.engine.moves import Move, along
from wargame.engine.odds import chance_of_total
from wargame.engine.reach import DETOUR, Reach
from wargame.engine.rolls import Roll, Throw, total
from wargame.engine.state import Model
from wargame.table.geometry import TOLERANCE, Body, gap, within
from wargame.table.routes import Route

CHARGE_RANGE = 12.0
RETREAT = 3.0


def charge_targets(scene: Table, model: Model) -> list[Model]:
    return scene.enemies_near(model, CHARGE_RANGE)


def charge_reach(scene: Table, model: Model, targets: list[Model], allowance: float) -> Reach:
    def rule(there: Body) -> str | None:
        if any(within(gap(there, target.body), ENGAGED) for target in targets):
            return None
        return 'A charge must end within 1" of a target.'

    others = [enemy.body for enemy in scene.enemies(model.side) if enemy not in targets]
    return Reach(scene, model.body, allowance, gait(scene, model), others, ENGAGED, rule)


class ChargeRoll:
    """What a charge at these targets needs."""

    def __init__(self, scene: Table, model: Model, targets: list[Model]) -> None:
        self.found = modifiers(scene, Stat.CHARGE, Situation(model, targets[0]))
        self.tally = Tally().add_all(self.found)
        self.dice = 2
        limit = 6.0 * self.dice + self.tally.total
        reach = charge_reach(scene, model, targets, limit)
        self.route: Route | None = None
        for target in targets:
            self.route = reach.approach(target.body, ENGAGED, self.route.cost if self.route else limit) or self.route
        self.needs = math.ceil(self.route.cost - TOLERANCE) - self.tally.total if self.route else 6 * self.dice + 1

    def passes(self, throw: Throw) -> bool:
        return sum(throw) >= self.needs

    @property
    def chance(self) -> float:
        chance = chance_of_total(self.dice, self.needs)
        return 1 - (1 - chance) ** 2 if self.found.source(lambda effect: effect.reroll is Reroll.FAILED) else chance

    @property
    def caption(self) -> str:
        return f"{max(self.needs, self.dice)}+ · {self.chance:.0%}" if self.route else "No path"


def charge(play: Game, model: Model) -> Flow[None]:
    in_range = charge_targets(play, model)
    able, refusals = sift(
        play.enemies(model.side), lambda enemy: None if enemy in in_range else 'A charge target must be within 12".'
    )
    chosen = yield ChooseModels(
        player=model.side,
        kind="charge",
        title=f"{play.name(model)} charges",
        prompt='Choose every enemy that it may come within 1" of. Each of them can React.',
        actor=model.id,
        models=able,
        refusals=refusals,
        most=len(able),
        caption=cache(lambda target: ChargeRoll(play, model, models(play, [target])).caption),
        confirm="Charge",
        options=(Option("stay", "Stay put", "Do not charge after all.", passes=True),),
        suggest=[closest(model, in_range)[0].id],
    )
    if chosen == "stay":
        return
    targets = models(play, chosen)
    model.tokens[Token.TRIED_CHARGE] = 1
    play.heading(model.side, f"{play.name(model)} charges {', '.join(map(play.name, targets))}")
    heard = len(play.log)
    for side in play.state.order:
        yield from _reactions(play, model, [target for target in targets if target.side == side])
    targets = [target for target in targets if target.on_table]
    if model.on_table and targets:
        if len(play.log) > heard:
            play.heading(model.side, f"{play.name(model)} makes the charge roll")
        yield from _charge_move(play, model, targets)


def _charge_move(play: Game, model: Model, targets: list[Model]) -> Flow[None]:
    need = ChargeRoll(play, model, targets)
    asked = Roll(
        kind=Stat.CHARGE,
        label=f"Charge {max(need.needs, need.dice)}+" if need.route else "Charge",
        side=model.side,
        model=model.id,
        dice=need.dice,
        reasons=tuple(need.tally.reasons),
        passes=need.passes,
        again=need.found.rerolls(need.passes),
        crucial=need.route is not None,
    )
    rolled = yield from total(play, asked)
    distance = max(0, rolled + need.tally.total)
    shortest = need.route
    if shortest is None or rolled < need.needs:
        play.note("The charge falls short", "warning", model, "Falls short")
        yield from _fall_short(play, model, targets, distance)
        return
    reach = charge_reach(play, model, targets, distance)
    nearest = min(targets, key=lambda target: gap(model.body.at(shortest.end), target.body))
    route = yield Move(
        player=model.side,
        kind="charge",
        title="Charge move",
        prompt=f'Move {play.name(model)} up to {distance}", to end within 1" of a target.',
        actor=model.id,
        reach=reach,
        suggest=lambda: along(reach.approach(nearest.body, 0, distance) or shortest),
    )
    yield from go(play, model, route, reach)
    if model.on_table:
        model.tokens[Token.CHARGED] = 1
        model.tokens.update({charged_token(target.id): 1 for target in targets})
        for enemy in play.enemies_near(model, ENGAGED):
            enemy.tokens[Token.WAS_CHARGED] = 1


def _fall_short(play: Game, model: Model, targets: list[Model], distance: int) -> Flow[None]:
    """Ruling: after a failed charge a model stays put or moves the full distance."""
    toward = {f"toward:{target.id}": target for target in closest(model, targets) + targets}
    options = [
        Option(key, f"On toward {play.name(target)}", f'Move the full {distance}".', models=(target.id,))
        for key, target in toward.items()
    ]
    answer = yield Decision(
        player=model.side,
        kind="failed charge",
        title="The charge falls short",
        prompt=f'{play.name(model)} may stay put, or move {distance}" as close to a target as it can.',
        actor=model.id,
        options=(*options, Option("stay", "Stay put", passes=True)),
        suggest=options[0].id,
    )
    if answer != "stay":
        reach, target = clear_reach(play, model, distance), toward[answer].body
        way = reach.approach(target, ENGAGED + 0.02, gap(model.body, target) + DETOUR / 2, end_near=False)
        if way and (route := reach.shorten(way)):
            yield from go(play, model, route, reach)


def why_not_react(scene: Table, model: Model) -> str | None:
    if is_shaken(model):
        return "A shaken model cannot React."
    if any(token in model.tokens for token in (Token.ADVANCED, Token.FELL_BACK, Token.RETREATED)):
        return "A model that Advanced, Fell Back or Retreated cannot React."
    return 'A model within 1" of an enemy cannot React.' if is_engaged(scene, model) else None


def _reactions(play: Game, charger: Model, reacting: list[Model]) -> Flow[None]:
    while charger.on_table and (reacting := [m for m in reacting if m.on_table and not why_not_react(play, m)]):
        chosen = yield ChooseModels(
            player=reacting[0].side,
            kind="order",
            title="React",
            prompt="Choose the model that Reacts next.",
            models=ids(reacting),
            suggest=[reacting[0].id],
            interruption=Interruption.DETAIL,
            matters=False,
        )
        model = play.state.models[chosen[0]]
        reacting.remove(model)
        yield from _react(play, model, charger)


def _react(play: Game, model: Model, charger: Model) -> Flow[None]:
    barred = modifiers(play, Stat.OVERWATCH, Situation(model, charger)).forbidden_by
    no_overwatch = f"{barred}: it cannot fire Overwatch." if barred else Shooter(play, model, charger).why_no_shot()
    moved = Token.MOVED in model.tokens or Token.TRIED_CHARGE in model.tokens
    no_retreat = "A model that has moved or tried to charge cannot Retreat." if moved else None
    matters = not moved
    answer = yield Decision(
        player=model.side,
        kind="react",
        title=f"{play.name(model)} is charged",
        prompt=f'{play.name(charger)} charges from {gap(model.body, charger.body):.1f}". A Reaction ends Readied.',
        actor=model.id,
        options=(
            Option("overwatch", "Overwatch", "Shoot at the charger. Only 6s hit.", no_overwatch),
            Option("retreat", "Retreat", 'Move up to 3" away. It cannot shoot this round.', no_retreat),
            Option("stand", "Stand", "Do not React.", passes=True),
        ),
        suggest="stand" if no_overwatch else "overwatch",
        interruption=Interruption.REACTION,
        matters=matters,
    )
    if answer == "overwatch":
        model.tokens.pop(Token.READIED, None)
        yield from shoot(play, model, charger, matters)
    elif answer == "retreat":
        yield from _retreat(play, model, charger)


def _retreat(play: Game, model: Model, charger: Model) -> Flow[None]:
    start, clear = gap(model.body, charger.body), ends_clear(play, model)

    def rule(there: Body) -> str | None:
        return (
            clear(there)
            if gap(there, charger.body) > start + TOLERANCE
            else "A Retreat must end further from the charger."
        )

    reach = Reach(play, model.body, RETREAT, gait(play, model), rule=rule)
    answer = yield Move(
        player=model.side,
        kind="retreat",
        title=f"{play.name(model)} Retreats",
        prompt=f'Click the ground to move up to 3", further from {play.name(charger)}.',
        actor=model.id,
        reach=reach,
        options=(Option("stay", "Stand", "Do not Retreat after all.", passes=True),),
        suggest="stay",
    )
    if answer != "stay":
        model.tokens[Token.RETREATED] = 1
        play.heading(model.side, f"{play.name(model)} Retreats")
        yield from go(play, model, answer, reach)
