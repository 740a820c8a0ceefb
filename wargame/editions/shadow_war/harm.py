"""Rolling a hit, and making its result so on the table."""

from wargame.editions.shadow_war.basics import (
    Felled,
    Floored,
    Game,
    Situation,
    card,
    disengage,
    is_down,
    is_upright,
    opponents,
    platform_of,
)
from wargame.editions.shadow_war.cards import KNIFE
from wargame.editions.shadow_war.damage import Fate, Hit, Lot
from wargame.editions.shadow_war.modifiers import announce, grant, is_under
from wargame.editions.shadow_war.subplots import slipperiness
from wargame.editions.shadow_war.words import TRIED, At, Stat, Token, Until
from wargame.engine.decisions import Decision, Interruption, Option
from wargame.engine.hooks import Flow
from wargame.engine.plan import follow
from wargame.engine.rolls import succeeds
from wargame.engine.state import Model, Status
from wargame.names import plural, slug

VICTOR = f"{TRIED}victor"
"""An opponent of its has gone out of action in this phase."""


def _choose_save(play: Game, hit: Hit) -> Flow[None]:
    """The best save is simply taken, unless a worse one would also keep the fighter on its feet or raise the alarm."""
    saves = hit.saves()
    useful = (Stat.DODGE, Stat.GLINT) if is_under(play, hit.victim, "sentry") else (Stat.DODGE,)
    others = [save for save in saves[1:] if save.stat in useful]
    if others:
        answer = yield Decision(
            player=hit.victim.side,
            kind="save",
            title="Which save?",
            prompt=f"{play.name(hit.victim)} may take one saving throw if it is wounded.",
            actor=hit.victim.id,
            options=tuple(Option(slug(s.stat), f"{s.needs}+", ", ".join(s.reasons)) for s in (saves[0], *others)),
            suggest=slug(saves[0].stat),
            interruption=Interruption.DETAIL,
            matters=False,
        )
        hit.preferred = next((save.stat for save in others if slug(save.stat) == answer), None)


def credit(play: Game, model: Model, victim: Model) -> None:
    """For a campaign's records."""
    if play.rules.campaign and model.side != victim.side:
        victim.tokens[Token.FELLED_BY] = model.id


def strike(play: Game, hit: Hit) -> Flow[Fate]:
    victim = hit.victim
    yield from _choose_save(play, hit)
    before = Fate.of(victim)
    fate = yield from follow(play, hit.nodes, before)
    if hit.by and fate.lot > before.lot:
        credit(play, hit.by.model, victim)
    if hit.received.attack != "melee" and fate.ducked is not Stat.DODGE:
        victim.drop(Token.OVERWATCH, Token.HIDDEN)
    if hit.by and fate.ducked is not Stat.DODGE:
        yield from announce(play, At.HIT, hit.by, glinted=fate.ducked is Stat.GLINT)
    yield from suffer(play, victim, fate, hit.by.model if hit.by and hit.by.attack == "melee" else None)
    if hit.by and fate.pinned and hit.pins and fate.ducked is not Stat.DODGE:
        yield from announce(play, At.PINS, hit.by)
    return fate


def suffer(play: Game, model: Model, fate: Fate, slayer: Model | None = None) -> Flow[None]:
    """`slayer` is whoever struck it in hand-to-hand."""
    before, name = Fate.of(model), play.name(model)
    if fate.lot is Lot.OUT:
        yield from take_out(play, model, slayer)
        return
    model.wounds = fate.wounds
    model.tokens |= {token.value: n for token, n in ((Token.FLESH, fate.flesh), (Token.SICK, fate.sick)) if n}
    if fate.flesh > before.flesh:
        play.note(f"{name} takes a flesh wound", "warning", model, "Flesh wound")
    elif 0 < fate.wounds < before.wounds:
        play.note(f"{name} has {plural(fate.wounds, 'wound')} left", "warning", model, "Wounded")
    if fate.webbed and not is_under(play, model, "webbed-up"):
        grant(play, "webbed-up", model, model, Until.FREED)
        play.note(f"{name} is webbed", "bad", model, "Webbed")
    if fate.lot > before.lot:
        model.tokens |= dict.fromkeys((Token.DOWN, *[Token.COMATOSE] * (fate.lot is Lot.COMATOSE)), 1)
        model.drop(Token.PINNED, Token.OVERWATCH, Token.HIDDEN, Token.LYING_SINCE_START)
        play.note(f"{name} is {'comatose' if fate.lot is Lot.COMATOSE else 'down'}", "bad", model, "Down")
        if before.lot is Lot.UP:
            yield from play.announce(Felled(model))
            yield from play.announce(Floored(model))
    elif fate.pinned and not before.pinned:
        yield from pin(play, model)


def slip(play: Game, model: Model) -> Flow[None]:
    """At the end of a run or a charge."""
    faces = slipperiness(play) * is_upright(model)
    if faces and not (yield from succeeds(play, "Corrosive Slick", faces + 1, model.side)):
        yield from suffer(play, model, Fate.of(model)._replace(lot=Lot.DOWN, wounds=0))


def pin(play: Game, model: Model) -> Flow[None]:
    model.tokens[Token.PINNED] = 1
    model.drop(Token.OVERWATCH, Token.HIDDEN)
    play.note(f"{play.name(model)} is pinned", "warning", model, "Pinned")
    yield from play.announce(Floored(model))


def knock_over(play: Game, model: Model) -> Flow[None]:
    """Pins without a hit."""
    if is_upright(model) and Hit(play, model, KNIFE).pins:
        yield from pin(play, model)


def leave_table(play: Game, model: Model, status: Status) -> None:
    disengage(play, model)
    play.remove(model, status)
    platform = platform_of(play, model)
    if platform and platform.on_table:
        play.remove(platform, Status.LEFT)


def take_out(play: Game, model: Model, slayer: Model | None = None) -> Flow[None]:
    fate = "is out of action" if card(play, model).fights else "is destroyed"
    play.note(f"{play.name(model)} {fate}", "bad", model, "Out" if card(play, model).fights else "Destroyed")
    model.wounds = 0
    for foe in opponents(play, model):
        foe.tokens[VICTOR] = 1
    leave_table(play, model, Status.OUT)
    if slayer:
        credit(play, slayer, model)
        model.tokens[Token.SLAIN_IN_MELEE] = slayer.id
        yield from announce(play, At.SLEW, Situation(slayer, model))
    yield from announce(play, At.OUT, model)
    yield from play.announce(Felled(model))


def finish_off(play: Game, among: list[Model]) -> Flow[bool]:
    """Takes out those that lie at the mercy of an opponent who has nobody else to fight. Returns whether any did."""
    finished = False
    for model in among:
        standing = [foe for foe in opponents(play, model) if not is_down(foe)] if is_down(model) else []
        if free := [foe for foe in standing if all(map(is_down, opponents(play, foe)))]:
            play.heading(free[0].side, f"{play.name(free[0])} finishes off {play.name(model)}")
            yield from take_out(play, model, free[0])
            finished = True
        elif is_down(model) and not standing:
            disengage(play, model)
    return finished
