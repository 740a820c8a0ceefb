"""Psychic abilities."""

from wargame.editions.shadow_war.asking import leadership_roll, pick, wants
from wargame.editions.shadow_war.basics import (
    Game,
    Moment,
    card,
    is_down,
    is_engaged,
)
from wargame.editions.shadow_war.cards import bare_hit
from wargame.editions.shadow_war.damage import Fate, Hit, Lot, Save
from wargame.editions.shadow_war.effects import script
from wargame.editions.shadow_war.harm import credit, suffer
from wargame.editions.shadow_war.hiding import reveal
from wargame.editions.shadow_war.modifiers import characteristic, grant
from wargame.editions.shadow_war.scripts.shooting import in_sight
from wargame.editions.shadow_war.subplots import confusion
from wargame.editions.shadow_war.words import TRIED, At, Role, Stat, Token, Until
from wargame.engine.dice import Amount
from wargame.engine.events import Struck
from wargame.engine.hooks import Flow
from wargame.engine.plan import follow
from wargame.engine.rolls import amount
from wargame.engine.state import Model


def _casts(play: Game, model: Model, name: str) -> Flow[tuple[bool, bool]]:
    """Whether the test is passed, and whether it was a double 6."""
    nerve = characteristic(play, model, Stat.LD) - confusion(play)
    rolled = yield from leadership_roll(play, model, name, nerve)
    return rolled <= nerve, rolled == 12


def _casts_or_stops_shooting(play: Game, moment: Moment, name: str) -> Flow[bool]:
    passed, perils = yield from _casts(play, moment.model, name)
    if perils:
        moment.model.tokens[Token.IDLE] = 1
        play.note(f"{play.name(moment.model)} cannot shoot this turn", "bad")
    return passed


@script(At.FIRING)
def focus(play: Game, moment: Moment) -> Flow[None]:
    arms = moment.s.arms[0]
    moment.stopped = not (yield from _casts_or_stops_shooting(play, moment, arms.wargear.name))
    moment.model.tokens[TRIED + arms.slot] = 1


@script(At.FIRING)
def perilous_focus(play: Game, moment: Moment) -> Flow[None]:
    model, arms = moment.model, moment.s.arms[0]
    passed, perils = yield from _casts(play, model, arms.wargear.name)
    moment.stopped, model.tokens[TRIED + arms.slot] = not passed, 1
    if perils:
        yield from suffer(
            play, model, (yield from follow(play, Hit(play, model, bare_hit("Warp", 0)).wound, Fate.of(model)))
        )


@script(At.BEFORE_SHOOTING)
def astral_aim(play: Game, moment: Moment) -> Flow[None]:
    if (yield from _casts_or_stops_shooting(play, moment, moment.source.name)):
        grant(play, moment.source.grants[0], moment.model, moment.model, Until.TURN)


@script(At.MELEE_START)
def hammerhand(play: Game, moment: Moment) -> Flow[None]:
    model, rule = moment.model, moment.source
    hacking = any(card(play, each).role is Role.STRUCTURE for each in play.enemies_near(model, 0))
    if (is_engaged(model) or hacking) and not is_down(model) and (yield from wants(model, rule.name, rule.text)):
        play.heading(model.side, f"{play.name(model)}: {rule.name}")
        passed, perils = yield from _casts(play, model, rule.name)
        if passed or perils:
            grant(play, rule.grants[perils], model, model, Until.PHASE)


class _MindBlow(Hit):
    def saves(self, six: bool = False, pinned: bool = False) -> list[Save]:
        return [save for save in super().saves(six, pinned) if save.stat is not Stat.SAVE]


@script(At.INSTEAD_OF_SHOOTING, possible=lambda scene, s: bool(in_sight(scene, s.model, 8)))
def purge_soul(play: Game, moment: Moment) -> Flow[None]:
    model, rule = moment.model, moment.source
    if not (yield from _casts_or_stops_shooting(play, moment, rule.name)):
        return
    moment.stopped = True
    foe = yield from pick(play, model, rule.name, rule.text, in_sight(play, model, 8))
    assert foe
    reveal(play, model, "gives itself away")
    play.log.append(Struck(model.id, foe.id, "psychic"))
    totals = []
    for each in (model, foe):
        nerve = characteristic(play, each, Stat.LD)
        totals.append(nerve + (yield from amount(play, f"{play.name(each)} {nerve} and", Amount(1), each.side)))
    wound, fate = _MindBlow(play, foe, bare_hit(rule.name, 0)).wounding(), Fate.of(foe)
    for _ in range(totals[0] - totals[1]):
        if fate.lot is not Lot.OUT:
            fate = yield from follow(play, wound, fate)
    if fate.lot > Fate.of(foe).lot:
        credit(play, model, foe)
    yield from suffer(play, foe, fate)
