"""Psychic tests, and the powers that models use as a phase begins."""

from wargame.editions.third.asking import choose
from wargame.editions.third.basics import Game, active, card, is_alive, members, opponents, standing, turn, unit_of
from wargame.editions.third.cards import Unit
from wargame.editions.third.casualties import Hits, take_wounds, wound
from wargame.editions.third.effects import Power, Rule
from wargame.editions.third.lanes import Front, Lanes
from wargame.editions.third.modifiers import find, value
from wargame.editions.third.needs import Blow
from wargame.editions.third.volleys import has_cast
from wargame.editions.third.words import Phase, Stat, Token
from wargame.editions.third.wrecking import inches
from wargame.engine.decisions import ChooseModels, Option, ids
from wargame.engine.dice import Amount
from wargame.engine.events import Struck
from wargame.engine.hooks import Flow
from wargame.engine.rolls import Roll, amount, roll, succeeds
from wargame.engine.state import Lasting, Model
from wargame.names import plural
from wargame.table.geometry import within

_ENOUGH = Option("pass", "No more", passes=True)
_PASS = Option("pass", "Not now", passes=True)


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
    psyker.tokens[Token.CAST] = psyker.tokens.get(Token.CAST, 0) + 1
    needs = value(play, Stat.LD, psyker)
    label = f"Psychic test: {needs} or less"
    extra, ward = find(play, Stat.PSYCHIC_DICE, psyker), find(play, Stat.PERILS_SAVE, psyker)
    asked = Roll(
        kind="psychic",
        label=label,
        side=psyker.side,
        dice=2 + extra.added,
        reasons=(f"{extra.name}: the lowest two",) if extra else (),
        passes=lambda dice: sum(sorted(dice)[:2]) <= needs,
    )
    score = sum(sorted((yield from roll(play, asked))[0])[:2])
    if score in (2, 12) and not (
        ward and (yield from succeeds(play, ward.name, min(ward.settings, default=6), psyker.side))
    ):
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
    options = (Option("use", f"Use {rule.name}", rule.text), _PASS)
    default = "use" if in_a_fight or not power.once else "pass"
    prompt = f"{play.name(model)} may use it now."
    if (yield from choose(model.side, "power", f"{rule.name}?", prompt, options, default)) != "use":
        return
    if not (yield from _invoke(play, model, key, rule)):
        return
    friends = [model, *play.friends_near(model, (yield from amount(play, "Reach", reach, model.side)))]
    _grant(play, power, friends)
    play.note(f"It reaches {plural(len(friends), 'model')}.", "good", model, rule.name)


def _invoke(play: Game, model: Model, key: str, rule: Rule) -> Flow[bool]:
    assert rule.power
    play.heading(model.side, f"{play.name(model)}: {rule.name}")
    model.tokens |= {f"used {key}": 1} if rule.power.once else {}
    return not rule.power.psychic or (yield from psychic_test(play, model))


def _grant(play: Game, power: Power, models: list[Model]) -> None:
    side, until = models[0].side, turn(play) + power.turns - 1
    play.state.lasting += tuple([Lasting(f"{side}:{power.grants}", side, each.id, "turn", until) for each in models])


def _gain(play: Game, granted: str, unit: Unit) -> float:
    """How much a unit stands to gain: by its firepower from a rule that helps it hit, and otherwise by its price."""
    models = standing(play, unit)
    if any(each.rule == granted and each.model == models[0].id for each in play.state.lasting):
        return 0
    if Stat.TO_HIT not in play.rules.granted(granted).own:
        return sum(card(play, model).points for model in models)
    guns = [arms for model in models for arms in card(play, model).guns]
    return sum((a.profile.S or 4) * (a.shots.plus + 3.5 * a.shots.dice) * min(a.profile.range, 36) for a in guns)


def _bless(play: Game, model: Model, key: str, rule: Rule) -> Flow[None]:
    """A power for one friendly unit."""
    assert rule.power
    power, side = rule.power, model.side
    near = [model, *play.friends_near(model, Amount.parse(power.within).plus)]
    found = dict.fromkeys(unit_of(play, each) for each in near if is_alive(each))
    ranked = sorted(found, key=lambda unit: -_gain(play, f"{side}:{power.grants}", unit))
    options = [Option(str(unit.id), unit.name, models=ids(standing(play, unit))) for unit in ranked]
    answer = yield from choose(side, "power", f"{rule.name}?", rule.text, [*options, _PASS], actor=model)
    if answer != _PASS.id and (yield from _invoke(play, model, key, rule)):
        unit = play.rules.units[int(answer)]
        if models := members(play, unit):
            _grant(play, power, models)
            play.note(f"It is on {unit.name}.", "good", models[0], rule.name)


def _minds_in_sight(play: Game, model: Model, reach: float) -> list[Model]:
    """The dearest first."""
    front, eyes = Front(play, model.side), card(play, model).blades[-1]
    near = {unit_of(play, foe) for foe in play.enemies_near(model, reach) if not card(play, foe).armour}
    rows = [Lanes(front, [model], unit).sightings(model, eyes) for unit in front.targets if unit in near]
    seen = [each.model for row in rows for each in row if each.visible and within(each.distance, reach)]
    return sorted(seen, key=lambda foe: -card(play, foe).points)


def _duel(play: Game, model: Model, key: str, rule: Rule) -> Flow[None]:
    """Each adds a D6 to its Leadership. The enemy takes a wound for each point that it loses by."""
    assert rule.power
    busy = model.tokens.keys() & {Token.PINNED, Token.UNAWARE} or opponents(play, unit_of(play, model))
    if busy or not (minds := _minds_in_sight(play, model, Amount.parse(rule.power.within).plus)):
        return
    answer: list[int] | str = yield ChooseModels(
        player=model.side,
        kind="duel",
        title=f"{rule.name}?",
        prompt=rule.text,
        actor=model.id,
        models=ids(minds),
        options=(_PASS,),
        suggest=[minds[0].id],
    )
    if isinstance(answer, str):
        return
    _grant(play, rule.power, [model])
    if not (yield from _invoke(play, model, key, rule)):
        return
    foe, scores = play.state.models[answer[0]], []
    play.log += [Struck(model.id, foe.id, "psychic")] if model.on_table and foe.on_table else []
    for each in (model, foe):
        nerve = value(play, Stat.LD, each)
        scores.append(nerve + (yield from inches(play, f"{play.name(each)}: D6 + {nerve}", each.side)))
    if scores[0] <= scores[1]:
        play.note(f"{play.name(foe)} resists.", "warning", foe, "Resists")
        return
    blow = Blow(rule.name, model.side, 0, model.body.point, no_armour=rule.name)
    yield from take_wounds(play, Hits(blow, 1, [foe]), scores[0] - scores[1])


def _dose(play: Game, model: Model, key: str, rule: Rule) -> Flow[None]:
    """A D6 for each dose: a double wounds, and a triple kills."""
    assert rule.power
    left = {each: play.rules.rule(f"{model.side}:{each}") for each in (rule.power.grants, *rule.power.doses)}
    taken: list[str] = []
    while left:
        options = [*(Option(each, drug.name, drug.text) for each, drug in left.items()), _ENOUGH]
        usual = _ENOUGH.id if taken else rule.power.grants
        answer = yield from choose(model.side, "dose", f"{rule.name}?", rule.text, options, usual, model)
        if answer == _ENOUGH.id:
            break
        taken.append(answer)
        del left[answer]
    if not taken or not (yield from _invoke(play, model, key, rule)):
        return
    for each in taken:
        _grant(play, rule.power.model_copy(update={"grants": each}), [model])
        play.note(f"{play.rules.rule(f'{model.side}:{each}').name}.", "good")
    if len(taken) > 1:
        (dice,) = yield from roll(play, Roll(kind="other", label="Overdose", side=model.side, dice=len(taken)))
        alike = max(map(dice.count, dice))
        blow = Blow("Overdose", None, 0, model.body.point, no_saves=True)
        yield from take_wounds(play, Hits(blow, 1, [model]), model.wounds if alike > 2 else alike - 1)


def offer_powers(play: Game, phase: Phase) -> Flow[None]:
    for model in (play.state.models[each] for each in play.rules.empowered):
        for key, rule in card(play, model).rules.items():
            power = rule.power
            if not power or power.phase is not phase or not (power.any_turn or model.side == active(play)):
                continue
            spent = f"used {key}" in model.tokens or (power.psychic and has_cast(play, model))
            idle = phase is Phase.ASSAULT and not play.enemies_near(model, 18)
            if model.on_table and is_alive(model) and not spent and not idle:
                use = _dose if power.doses else _duel if power.duel else _bless if power.picks else _use
                yield from use(play, model, key, rule)
