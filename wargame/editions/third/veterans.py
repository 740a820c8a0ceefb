"""The Battle Honours that give a player a decision of its own."""

from wargame.editions.third.asking import as_answer, choose
from wargame.editions.third.basics import STEPS, Game, card, centre, has, present, standing, units, unmark
from wargame.editions.third.going import difficulty_ahead, rough_going
from wargame.editions.third.grounds import map_of
from wargame.editions.third.lanes import Front
from wargame.editions.third.marches import march_of
from wargame.editions.third.modifiers import everyone
from wargame.editions.third.movement import STAY, why_not_move
from wargame.editions.third.turns import ShootingBegan
from wargame.editions.third.volleys import Battery, usable
from wargame.editions.third.words import Stat, Token
from wargame.engine.decisions import Option
from wargame.engine.hooks import Flow, Hooks, Priority
from wargame.engine.squads import Marched, SquadMove
from wargame.table.geometry import bearing


@STEPS.add
def head_start(play: Game, number: int) -> Flow[None]:
    """By default it makes for the middle of the table if it attacks, and if that risks no crash."""
    unit = play.rules.units[number]
    models, rule = standing(play, unit), everyone(play, Stat.HEAD_START, unit)
    if not models or not rule or has(models, Token.SECTION) or why_not_move(play, unit):
        return
    march = march_of(play, models, rule.added)

    def usual() -> dict[str, object] | str | int | list[int]:
        defends = play.rules.mission.roles and unit.side != play.rules.attacker
        places = None if defends else march.shift(bearing(centre(models), (*map_of(play).centre, 0.0)))
        return as_answer(None if not places or march.in_rough(march.check(places)) else places, STAY.id)

    answer: Marched | str = yield SquadMove(
        player=unit.side,
        kind="head start",
        title=f"{rule.name}: {unit.name}",
        prompt=f'Drag it up to {rule.added}" before the battle.',
        actor=models[0].id,
        march=march,
        describe=lambda _, routes: difficulty_ahead(play, march, routes),
        options=(STAY,),
        suggest=usual(),
    )
    if isinstance(answer, Marched):
        play.heading(unit.side, f"{unit.name}: {rule.name}")
        yield from rough_going(play, unit, march, answer)
        unmark(models, Token.MOVED)


def _nominate(play: Game, began: ShootingBegan) -> Flow[None]:
    for unit in units(play, began.side):
        for model in (each for each in present(play, unit) if Stat.SCATTER in card(play, each).shelves.own):
            of, ready = card(play, model), usable(play, model)
            guns = {str(arms.number): arms for arms in of.aimable if arms in ready}
            if not guns:
                continue
            options = [Option(key, arms.name, f"Mounted: {arms.mount}.") for key, arms in guns.items()]
            answer, prompt = options[0].id, f"Which weapon of {unit.name} rolls its misses again this turn?"
            if len(options) > 1 and Battery(Front(play, unit.side), unit).has_target():
                title = of.shelves.own[Stat.SCATTER][0].name
                answer = yield from choose(unit.side, "nominate", title, prompt, options, actor=model)
            model.tokens[Token.NOMINATED] = int(answer)


def subscribe(hooks: Hooks, stats: set[Stat]) -> None:
    if Stat.SCATTER in stats:
        hooks.subscribe(ShootingBegan, Priority.ABILITY, _nominate)
