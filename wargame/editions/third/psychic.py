"""Psychic tests, and the powers that models use as a phase begins."""

from wargame.editions.third.asking import choose
from wargame.editions.third.basics import Game, active, card, is_alive, turn
from wargame.editions.third.casualties import Hits, wound
from wargame.editions.third.effects import Rule
from wargame.editions.third.modifiers import find, value
from wargame.editions.third.needs import Blow
from wargame.editions.third.words import Phase, Stat, Token
from wargame.editions.third.wrecking import inches
from wargame.engine.decisions import Option
from wargame.engine.dice import Amount
from wargame.engine.hooks import Flow
from wargame.engine.rolls import Roll, amount, total
from wargame.engine.state import Lasting, Model
from wargame.names import plural


def _nullified(play: Game, psyker: Model) -> Flow[bool]:
    wearers = [model for model in play.team(1 - psyker.side) if find(play, Stat.HOOD, model)]
    if not wearers:
        return False
    wearer, scores = max(wearers, key=lambda model: value(play, Stat.LD, model)), []
    for model in (wearer, psyker):
        nerve = value(play, Stat.LD, model)
        scores.append(nerve + (yield from inches(play, f"{play.name(model)}: D6 + {nerve}", model.side)))
    if scores[0] > scores[1]:
        play.note(f"{find(play, Stat.HOOD, wearer).name} stops the power.", "warning", wearer, "Nullified")
    return scores[0] > scores[1]


def psychic_test(play: Game, psyker: Model) -> Flow[bool]:
    psyker.tokens[Token.CAST] = 1
    needs = value(play, Stat.LD, psyker)
    label = f"Psychic test: {needs} or less"
    score = yield from total(
        play, Roll(kind="psychic", label=label, side=psyker.side, dice=2, passes=lambda d: sum(d) <= needs)
    )
    if score in (2, 12):
        play.note(f"Perils of the Warp strike {play.name(psyker)}.", "bad", psyker, "Perils")
        strength = yield from inches(play, "Strength of the attack", None)
        blow = Blow("Perils of the Warp", None, strength, psyker.body.point, no_saves=True)
        yield from wound(play, Hits(blow, 1, [psyker]))
    if score > needs:
        play.note("The power fails.", "warning", psyker, "Fails")
    return score <= needs and not (yield from _nullified(play, psyker))


def _use(play: Game, model: Model, key: str, rule: Rule) -> Flow[None]:
    assert rule.power
    power, reach = rule.power, Amount.parse(rule.power.within)
    usual = reach.plus + 3.5 * reach.dice
    in_a_fight = any(play.enemies_near(each, 6) for each in (model, *play.friends_near(model, usual)))
    options = (Option("use", f"Use {rule.name}", rule.text), Option("pass", "Not now", passes=True))
    default = "use" if in_a_fight or not power.once else "pass"
    prompt = f"{play.name(model)} may use it now."
    if (yield from choose(model.side, "power", f"{rule.name}?", prompt, options, default)) != "use":
        return
    play.heading(model.side, f"{play.name(model)}: {rule.name}")
    model.tokens |= {f"used {key}": 1} if power.once else {}
    if power.psychic and not (yield from psychic_test(play, model)):
        return
    friends = [model, *play.friends_near(model, (yield from amount(play, "Reach", reach, model.side)))]
    granted = f"{model.side}:{power.grants}"
    play.state.lasting += tuple([Lasting(granted, model.side, each.id, "turn", turn(play)) for each in friends])
    play.note(f"It reaches {plural(len(friends), 'model')}.", "good", model, rule.name)


def offer_powers(play: Game, phase: Phase) -> Flow[None]:
    for model in (play.state.models[each] for each in play.rules.empowered):
        for key, rule in card(play, model).rules.items():
            power = rule.power
            if not power or power.phase is not phase or not (power.any_turn or model.side == active(play)):
                continue
            spent = f"used {key}" in model.tokens or (power.psychic and Token.CAST in model.tokens)
            idle = phase is Phase.ASSAULT and not play.enemies_near(model, 18)
            if model.on_table and is_alive(model) and not spent and not idle:
                yield from _use(play, model, key, rule)
