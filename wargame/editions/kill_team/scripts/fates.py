"""Scripts that heal a model, spare it, or put another in harm's way."""

from wargame.editions.kill_team.basics import (
    Game,
    Situation,
    Table,
    card,
    closest,
    condition,
    flesh_wounds,
    is_shaken,
    script,
)
from wargame.editions.kill_team.injury import flesh_wound, mortal_wounds
from wargame.editions.kill_team.moments import announce
from wargame.editions.kill_team.triggers import Use
from wargame.editions.kill_team.words import At, Purse, Token
from wargame.engine.decisions import ChooseModels, ids
from wargame.engine.dice import Amount
from wargame.engine.hooks import Flow
from wargame.engine.state import Model
from wargame.names import plural


def _choose(play: Game, use: Use, prompt: str, among: list[Model]) -> Flow[Model]:
    (chosen,) = yield ChooseModels(
        player=use.side, kind="pick", title=use.rule.name, prompt=prompt, models=ids(among), suggest=[among[0].id]
    )
    model: Model = play.state.models[chosen]
    return model


@script
def flesh_wound_instead(play: Game, use: Use) -> None:
    use.moment.averted = True
    flesh_wound(play, use.model)


@script
def heal_flesh_wound(play: Game, use: Use) -> None:
    left = flesh_wounds(use.model) - 1
    use.model.tokens.pop(Token.FLESH_WOUNDS)
    if left:
        use.model.tokens[Token.FLESH_WOUNDS] = left


@script
def regain_wounds(play: Game, use: Use) -> None:
    model = use.model
    regained = min(use.amount, card(play, model).profile.W - model.wounds)
    model.wounds += regained
    play.note(f"Regains {plural(regained, 'wound')}", "good", model, f"+{regained} W")


@script
def take_the_hit(play: Game, use: Use) -> Flow[None]:
    assert use.bearer and use.moment.situation
    use.moment.averted = True
    attacker = use.moment.situation.target or use.bearer
    yield from mortal_wounds(play, use.bearer, Amount(plus=1), Situation(attacker, use.bearer))


@script
def hide_behind(play: Game, use: Use) -> Flow[None]:
    """Behind a friend within `amount` inches that is of the rule's `kind`."""
    near = [m for m in play.friends_near(use.model, use.amount) if card(play, m).kind.name == use.rule.kind]
    shield = yield from _choose(play, use, "Choose the model that takes the shots.", near)
    use.model.tokens[Token.SHIELDED_BY] = shield.id


@script
def burn_the_closest(play: Game, use: Use) -> Flow[None]:
    """Within `amount` inches."""
    if near := closest(use.model, play.enemies_near(use.model, use.amount)):
        target = yield from _choose(play, use, "These enemies are equally close. Choose one.", near)
        yield from mortal_wounds(play, target, Amount(plus=1), Situation(use.model, target))


@script
def markerlight(play: Game, use: Use) -> Flow[None]:
    target = use.model
    target.tokens[Token.MARKERLIGHTS] = target.tokens.get(Token.MARKERLIGHTS, 0) + use.amount
    if use.bearer:
        yield from announce(play, At.MARKS, Situation(use.bearer, target))


@script
def refund(play: Game, use: Use) -> None:
    play.state.sides[use.side].add(Purse.MAIN.value, use.moment.cost)
    play.note(f"{plural(use.moment.cost, 'Command Point')} back", "good")


@condition
def crewed(scene: Table, s: Situation, text: str) -> bool:
    """A steady Guardian Defender is within 3"; with `idle`, one that has not fired in this phase."""
    return any(
        "GUARDIAN DEFENDER" in card(scene, crew).keywords
        and not is_shaken(crew)
        and not (text and (Token.FIRED_GUN in crew.tokens or Token.THREW_GRENADE in crew.tokens))
        for crew in scene.friends_near(s.model, 3)
    )
