"""The Astra Militarum's Voice of Command."""

from wargame.editions.kill_team.basics import Game, Situation, script
from wargame.editions.kill_team.fight import fight
from wargame.editions.kill_team.modifiers import holds
from wargame.editions.kill_team.movement import advance
from wargame.editions.kill_team.triggers import Use, apply
from wargame.editions.kill_team.words import Token
from wargame.engine.decisions import Decision, Option
from wargame.engine.hooks import Flow


@script
def issue_order(play: Game, use: Use) -> Flow[None]:
    model, situation = use.model, Situation(use.model)
    orders = {order: play.rules.rulebook[f"{use.side}:{order}"] for order in use.rule.choices}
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
    if not orders[answer].grants:
        play.heading(use.side, f"{orders[answer].name} {play.name(model)}")
    yield from apply(play, Use(f"{use.side}:{answer}", orders[answer], use.side, use.moment, use.bearer, model))


@script
def advance_instead_of_shooting(play: Game, use: Use) -> Flow[None]:
    use.model.tokens[Token.ACTED] = 1
    yield from advance(play, use.model)


@script
def fight_now(play: Game, use: Use) -> Flow[None]:
    yield from fight(play, use.model)
