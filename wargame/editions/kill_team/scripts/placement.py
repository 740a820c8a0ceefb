"""Scripts that set a model up, or take it off the table."""

from wargame.editions.kill_team.arrivals import arrive
from wargame.editions.kill_team.basics import Game, Situation, Table, condition, script
from wargame.editions.kill_team.deployment import ESCORT, Site, deployment_area_for
from wargame.editions.kill_team.triggers import Use
from wargame.editions.kill_team.words import Token
from wargame.engine.hooks import Flow
from wargame.engine.placing import around
from wargame.engine.state import Model, Status
from wargame.table.geometry import Body, flat, gap, within


@script
def slip_away(play: Game, use: Use) -> Flow[None]:
    """Up to `amount` inches, and more than 3" from the enemy. It counts as an Advance."""
    model, start = use.model, use.model.body.point

    def rule(there: Body) -> str | None:
        return None if within(flat(there.point, start), use.amount) else f'It must stay within {use.amount}".'

    prompt = f'Click within {use.amount}", more than 3" from every enemy.'
    if (yield from arrive(play, model, use.rule.name + ":", prompt, around(start, use.amount), rule, 3)):
        model.tokens |= {Token.ADVANCED: 1, Token.MOVED: 1, Token.ACTED: 1}


@script
def deploy_again(play: Game, use: Use) -> Flow[None]:
    model = use.model
    area = deployment_area_for(play, model)
    yield from arrive(
        play, model, "Deploy", "Click in your zone.", area, lambda there: Site(play, model, area).why_not(there.point)
    )


@script
def summon(play: Game, use: Use) -> Flow[None]:
    """A new model within 1" of this one."""
    assert use.rule.kind
    parent, number = use.model, len(play.state.models)
    spare = play.rules.spare_cards[play.rules.cards[parent.card].side, use.rule.kind]
    of = play.rules.cards[spare]
    model = Model(number, of.side, spare, of.body(number), of.profile.W)
    play.state.models.append(model)

    def rule(there: Body) -> str | None:
        return None if within(gap(there, parent.body), 1) else f'It must be within 1" of {play.name(parent)}.'

    region = around(parent.body.point, parent.body.radius + 1 + model.body.radius)
    if not (yield from arrive(play, model, "Set up", f"Click beside {play.name(parent)}.", region, rule)):
        play.state.models.pop()


@condition
def left_behind(scene: Table, s: Situation, _: str) -> bool:
    """It is more than 2" from the model that it accompanies."""
    companion = scene.rules.companions.get(s.model.id)
    other = None if companion is None else scene.state.models[companion]
    return other is not None and not (other.on_table and within(gap(other.body, s.model.body), ESCORT))


@script
def pack_up(play: Game, use: Use) -> None:
    play.note(f"{play.name(use.model)} is left behind, and is removed")
    play.remove(use.model, Status.LEFT)
