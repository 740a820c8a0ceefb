"""Models that are hard to close with, and models that burst when they are slain."""

from wargame.editions.third.basics import STEPS, Game, card, is_alive
from wargame.editions.third.casualties import Slain, harm_each
from wargame.editions.third.charges import Assaulting, part_ways
from wargame.editions.third.modifiers import anyone, find
from wargame.editions.third.morale import leadership_test
from wargame.editions.third.needs import Blow
from wargame.editions.third.words import Stat
from wargame.engine.hooks import Flow, Hooks, Priority
from wargame.table.geometry import gap_to, within

_BLAST = 1.5


def _daunt(play: Game, declared: Assaulting) -> Flow[None]:
    rule = next(filter(None, (anyone(play, Stat.DAUNTS, target) for target in declared.targets)), None)
    if not rule or declared.stopped or play.rules.cards[declared.unit.models[0]].armour:
        return
    if not (yield from leadership_test(play, declared.unit, rule.name)):
        declared.stopped = True
        play.note(f"{declared.unit:does} not assault.", "warning")


@STEPS.add
def melt_down(play: Game, number: int, *caught: int) -> Flow[None]:
    model = play.state.models[number]
    rule, left = find(play, Stat.MELTS_DOWN, model), list(filter(is_alive, (play.state.models[n] for n in caught)))
    play.heading(model.side, f"{play.name(model)}: {rule.name}")
    yield from harm_each(play, Blow(rule.name, model.side, max(rule.settings, default=5), model.body.point), left)
    part_ways(play)


def _on_death(play: Game, slain: Slain) -> None:
    """Who is caught is settled now. They are hit once the volley or the combat is over."""
    model = slain.model
    if find(play, Stat.MELTS_DOWN, model):
        troops = (each for side in (0, 1) for each in play.team(side) if not card(play, each).armour)
        if caught := [each.id for each in troops if within(gap_to(each.body, model.body.point), _BLAST)]:
            play.then(melt_down(model.id, *caught))


def subscribe(hooks: Hooks, stats: set[Stat]) -> None:
    if Stat.DAUNTS in stats:
        hooks.subscribe(Assaulting, Priority.ABILITY, _daunt)
    if Stat.MELTS_DOWN in stats:
        hooks.subscribe(Slain, Priority.ABILITY, _on_death)
