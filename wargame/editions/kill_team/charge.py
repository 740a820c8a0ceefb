"""Charging."""

import math
from functools import cache, partial

from wargame.editions.kill_team.basics import Game, Situation, Table, closest, models
from wargame.editions.kill_team.modifiers import Tally, modifiers
from wargame.editions.kill_team.moments import announce
from wargame.editions.kill_team.moving import clear_reach, distance_told, gait, go
from wargame.editions.kill_team.reactions import reactions
from wargame.editions.kill_team.words import ENGAGED, At, Stat, Token, charged_token
from wargame.engine.decisions import ChooseModels, Decision, Glimpse, Option, sift
from wargame.engine.dice import Amount
from wargame.engine.events import Reasoned
from wargame.engine.hooks import Flow
from wargame.engine.moves import Move, along
from wargame.engine.odds import chance_of_total
from wargame.engine.reach import DETOUR, Reach
from wargame.engine.rolls import Roll, Throw, total
from wargame.engine.state import Model
from wargame.table.geometry import TOLERANCE, Body, gap, within
from wargame.table.routes import Route

CHARGE_RANGE = 12.0


def charge_targets(scene: Table, model: Model) -> list[Model]:
    return scene.enemies_near(model, charge_range(scene, model))


def charge_range(scene: Table, model: Model) -> float:
    return modifiers(scene, Stat.CHARGE_RANGE, Situation(model)).applied_to(CHARGE_RANGE)


def why_not_charge(scene: Table, model: Model) -> str | None:
    if barred := modifiers(scene, Stat.CHARGE, Situation(model)).forbidden_by:
        return f"{barred}: it cannot charge."
    if Token.ADVANCED in model.tokens:
        return "A model that Advanced this round cannot charge."
    return None if charge_targets(scene, model) else f'No enemy is within {charge_range(scene, model):g}".'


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
        farthest = max(targets, key=lambda target: gap(model.body, target.body))
        self.found = modifiers(scene, Stat.CHARGE, Situation(model, farthest))
        self.tally = Tally().add_all(self.found)
        self.dice = self.found.becomes(Amount(2)).dice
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
        return 1 - (1 - chance) ** 2 if self.found.source(lambda effect: effect.reroll) else chance

    @property
    def caption(self) -> str:
        return f"{max(self.needs, self.dice)}+ · {self.chance:.0%}" if self.route else "No path"

    @property
    def outlook(self) -> str:
        """As the charge's target sees it."""
        return f"It needs {self.caption}." if self.route else "It has no way to reach a target."


def glimpse_charge(scene: Table, model: Model, target: int) -> Glimpse:
    need = ChargeRoll(scene, model, models(scene, [target]))
    return Glimpse(need.caption, (need.route,) if need.route else ())


def charge(play: Game, model: Model) -> Flow[None]:
    in_range = charge_targets(play, model)
    too_far = f'A charge target must be within {charge_range(play, model):g}".'
    able, refusals = sift(play.enemies(model.side), lambda enemy: None if enemy in in_range else too_far)
    chosen = yield ChooseModels(
        player=model.side,
        kind="charge",
        title=f"{play.name(model)} charges",
        prompt='Choose every enemy that it may come within 1" of. Those that are able React first.',
        actor=model.id,
        models=able,
        refusals=refusals,
        most=len(able),
        caption=cache(lambda target: ChargeRoll(play, model, models(play, [target])).caption),
        glimpse=partial(glimpse_charge, play, model),
        confirm="Charge",
        options=(Option("stay", "Stay put", "Do not charge after all.", passes=True),),
        suggest=[closest(model, in_range)[0].id],
    )
    if chosen != "stay":
        yield from charge_at(play, model, models(play, chosen))


def charge_at(play: Game, model: Model, targets: list[Model]) -> Flow[None]:
    play.heading(model.side, f"{play.name(model)} charges {', '.join(map(play.name, targets))}")
    heard, model.tokens[Token.CHARGING] = len(play.log), 1
    yield from announce(play, At.DECLARES_CHARGE, Situation(model), among=targets)
    model.tokens[Token.TRIED_CHARGE] = 1

    def odds() -> str:
        return ChargeRoll(play, model, [target for target in targets if target.on_table]).outlook

    for side in (*play.state.order, len(play.state.sides)):
        yield from reactions(play, model, [target for target in targets if target.side == side], odds)
    targets = [target for target in targets if target.on_table]
    if model.on_table and targets:
        if any(not isinstance(event, Reasoned) for event in play.log[heard:]):
            play.heading(model.side, f"{play.name(model)} rolls to charge")
        yield from _charge_move(play, model, targets)
    model.drop(Token.CHARGING)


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
        may_again=need.found.may_again,
        crucial=need.route is not None,
    )
    rolled = yield from total(play, asked)
    distance = max(0, rolled + need.tally.total)
    shortest = need.route
    if shortest is None or rolled < need.needs:
        del model.tokens[Token.CHARGING]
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
    play.note(f"Moves {distance_told(route)}")
    yield from go(play, model, route, reach)
    if model.on_table and model.body.point == route.end:
        note_charge(play, model, targets)
        yield from announce(play, At.ENDS_CHARGE, Situation(model))


def note_charge(scene: Table, model: Model, targets: list[Model]) -> None:
    model.tokens[Token.CHARGED] = 1
    model.tokens.update({charged_token(target.id): 1 for target in targets})
    for enemy in scene.enemies_near(model, ENGAGED):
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
            play.note(f"Moves {distance_told(route)}")
            yield from go(play, model, route, reach)
