"""Rules that act as a turn starts, or on the whole team."""

from wargame.editions.shadow_war.asking import keeps_head, wants
from wargame.editions.shadow_war.basics import Game, Moment, Situation, card, fighters, is_down, is_engaged
from wargame.editions.shadow_war.cards import bare_hit
from wargame.editions.shadow_war.conditions import frenzied, in_synapse
from wargame.editions.shadow_war.damage import Fate, Hit
from wargame.editions.shadow_war.effects import script
from wargame.editions.shadow_war.harm import suffer
from wargame.editions.shadow_war.modifiers import anyone, characteristic, grant, lift
from wargame.editions.shadow_war.shooter import Shooter, why_not_shoot
from wargame.editions.shadow_war.victory import MUST_BOTTLE
from wargame.editions.shadow_war.words import At, Stat, Token, Until
from wargame.engine.hooks import Flow
from wargame.engine.plan import follow
from wargame.engine.rolls import amount, succeeds

LIGHTS = "lights used"


@script(At.TURN_START)
def calm_down(play: Game, moment: Moment) -> Flow[None]:
    model = moment.model
    if frenzied(play, Situation(model), "") and not is_down(model):
        prompt = f"A Leadership test lets {play.name(model)} act normally for a turn, without its frenzy."
        if (yield from wants(model, "self-control", prompt, advised=False, matters=True)):
            play.heading(model.side, f"{play.name(model)} fights its frenzy")
            if (yield from keeps_head(play, model, "Calm")):
                model.tokens[Token.CALMED] = 1


@script(At.TURN_START)
def struggle(play: Game, moment: Moment) -> Flow[None]:
    model = moment.model
    play.heading(model.side, f"{play.name(model)} struggles in the web")
    if (yield from succeeds(play, "Breaks free", 8 - characteristic(play, model, Stat.S), model.side)):
        lift(play, "webbed-up", model)
        play.note(f"{play.name(model)} is free", "good", model, "Free")
    else:
        crushing = Hit(play, model, bare_hit("Web", 0)).wounding()
        yield from suffer(play, model, (yield from follow(play, crushing, Fate.of(model))))


@script(At.MUSTER, At.TURN_START, At.MELEE_START)
def shapeless(play: Game, moment: Moment) -> Flow[None]:
    """The roll at the muster serves one that arrives after its turn has started."""
    model = moment.model
    stat, token = (Stat.A, Token.ROLLED_A) if moment.at is At.MELEE_START else (Stat.M, Token.ROLLED_M)
    play.heading(model.side, f"{play.name(model)} shifts its shape")
    model.tokens[token] = yield from amount(play, stat, card(play, model).profile[stat], model.side)


@script(At.TURN_START)
def instinct(play: Game, moment: Moment) -> None:
    if not in_synapse(play, moment.s, ""):
        grant(play, moment.source.grants[0], moment.model, moment.model, Until.TURN)


@script(At.SHOOTING_START, At.MELEE_START, for_team=True)
def light_of_the_emperor(play: Game, moment: Moment) -> Flow[None]:
    model, rule, held = moment.model, moment.source, play.state.sides[moment.model.side]
    if held.counters.get(LIGHTS, 0) > bool(anyone(play, model.side, Stat.FAITH)):
        return
    team = fighters(play, model.side)
    if moment.at is At.MELEE_START:
        busy = 2 * sum(map(is_engaged, team))
    else:
        busy = sum(not why_not_shoot(play, each) and Shooter(play, each).has_a_target() for each in team)
    if busy and (yield from wants(model, rule.name, rule.text, advised=busy > 3, matters=True)):
        held.add(LIGHTS, 1)
        grant(play, rule.grants[0], model, None, Until.PHASE)
        play.heading(model.side, rule.name)


@script(At.OUT)
def price_of_failure(play: Game, moment: Moment) -> None:
    play.state.sides[moment.model.side].counters[MUST_BOTTLE] = 1
