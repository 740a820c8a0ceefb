"""Scripts that put one of a rule's `choices` in force: orders, canticles, drugs and toxins."""

from wargame.editions.kill_team.basics import Game, Situation, Table, condition, roster, script
from wargame.editions.kill_team.modifiers import grant, holds
from wargame.editions.kill_team.moments import Moment, announce
from wargame.editions.kill_team.triggers import Use, applies, apply
from wargame.editions.kill_team.words import At, Token
from wargame.engine.decisions import ChooseModels, Decision, Option, ids
from wargame.engine.dice import Amount
from wargame.engine.hooks import Flow
from wargame.engine.rolls import amount

PICKED = "has picked "


@script
def issue_order(play: Game, use: Use) -> Flow[None]:
    model, situation = use.model, Situation(use.model)
    assert use.bearer
    keys = {order: play.rules.key(order, use.bearer) for order in use.rule.choices}
    orders = {order: play.rules.rulebook[key] for order, key in keys.items()}
    possible = [order for order, rule in orders.items() if holds(play, rule.when, situation)]
    answer = yield Decision(
        player=use.side,
        kind="order to give",
        title=use.rule.name,
        prompt=f"Choose the order for {play.name(model)}.",
        actor=model.id,
        options=tuple(
            Option(order, rule.name, rule.text, None if order in possible else f"Not for this model now. {rule.text}")
            for order, rule in orders.items()
        ),
        suggest=next((order for order in possible if holds(play, orders[order].matters, situation)), possible[0]),
    )
    model.tokens[Token.ORDERED] = 1
    yield from apply(play, Use(keys[answer], orders[answer], use.side, Moment(use.moment.at), use.bearer, model))
    if use.bearer.on_table:
        yield from announce(play, At.AFTER_ORDER, Situation(use.bearer))


@script
def use_again(play: Game, use: Use) -> Flow[None]:
    """The model whose moment it is uses the first of `choices` on the picked one."""
    assert use.source
    key = play.rules.key(use.rule.choices[0], use.source)
    again = Use(key, play.rules.rulebook[key], use.side, Moment(At.PHASE_START), use.source, use.picked)
    if applies(play, again):
        yield from apply(play, again)


@script
def take_one(play: Game, use: Use) -> Flow[None]:
    """The model is granted one of the `choices`."""
    keys = {choice: play.rules.key(choice, use.model) for choice in use.rule.choices}
    rules = {choice: play.rules.rulebook[key] for choice, key in keys.items()}
    answer = yield Decision(
        player=use.side,
        kind="benefit",
        title=use.rule.name,
        prompt=f"Choose for {play.name(use.model)}.",
        actor=use.model.id,
        options=tuple(Option(choice, rule.name, rule.text) for choice, rule in rules.items()),
        suggest=use.rule.choices[0],
    )
    grant(play, keys[answer], use.side, use.model)


def _put_in_force(play: Game, use: Use, choice: str) -> None:
    keys = [f"{use.side}:{each}" for each in use.rule.choices]
    play.state.lasting = tuple(lasting for lasting in play.state.lasting if lasting.rule not in keys)
    rule = play.rules.rulebook[f"{use.side}:{choice}"]
    grant(play, f"{use.side}:{choice}", use.side, None)
    play.note(f"{rule.name}: {rule.text}")


@script
def roll_for_one(play: Game, use: Use) -> Flow[None]:
    """Of six `choices`, for the whole team."""
    rolled = yield from amount(play, "Roll", Amount(1), use.side)
    _put_in_force(play, use, use.rule.choices[(rolled - 1) % len(use.rule.choices)])


@script
def pick_or_roll(play: Game, use: Use) -> Flow[None]:
    """Each of the `choices` can be picked once a battle."""
    held, situation = play.state.sides[use.side], Situation(roster(play, use.side)[0])
    rules = {choice: play.rules.rulebook[f"{use.side}:{choice}"] for choice in use.rule.choices}
    fresh = [choice for choice in rules if PICKED + choice not in held.counters]
    options = [
        Option(choice, rule.name, rule.text, None if choice in fresh else "It has been picked in this battle.")
        for choice, rule in rules.items()
    ]
    answer = yield Decision(
        player=use.side,
        kind="canticle",
        title=use.rule.name,
        prompt="Choose one for this round, or roll for it.",
        options=(*options, Option("roll", "Roll a D6", "It may be one that you have had.")),
        suggest=next((choice for choice in fresh[::-1] if holds(play, rules[choice].matters, situation)), "roll"),
    )
    if answer == "roll":
        yield from roll_for_one(play, use) or ()
    else:
        held.add(PICKED + answer, 1)
        _put_in_force(play, use, answer)
    yield from announce(play, At.AFTER_CANTICLE, side=use.side)


@condition
def team_engaged(scene: Table, s: Situation, _: str) -> bool:
    return any(scene.enemies_near(model, 1) for model in scene.team(s.model.side))


@script
def give_to_several(play: Game, use: Use) -> Flow[None]:
    """The first of `choices`, to as many as `amount` friends."""
    key = f"{use.side}:{use.rule.choices[0]}"
    team = sorted(roster(play, use.side), key=lambda model: -play.rules.cards[model.card].profile.A)
    chosen = yield ChooseModels(
        player=use.side,
        kind="pick",
        title=use.rule.name,
        prompt=f"Choose up to {use.amount} from the list. {play.rules.rulebook[key].text}",
        models=ids(team),
        most=use.amount,
        confirm="Confirm",
        suggest=list(ids(team[: use.amount])),
    )
    for model in chosen:
        grant(play, key, use.side, play.state.models[model])
