"""Which effects apply to a fighter just now, and the rules that are in force for a while."""

from collections.abc import Iterable
from dataclasses import replace

from wargame.editions.effects import Applying, Sourced
from wargame.editions.shadow_war.basics import Game, Moment, Situation, View, active, card, fighters, is_down
from wargame.editions.shadow_war.cards import Powers
from wargame.editions.shadow_war.effects import Again, Effect, Lend, Rule, Script, To
from wargame.editions.shadow_war.words import At, Stat, Token, Until
from wargame.engine.hooks import Flow
from wargame.engine.state import Lasting, Model
from wargame.table.geometry import gap, within

_ROLLED = {Stat.M: Token.ROLLED_M, Stat.A: Token.ROLLED_A}
_UNCAPPED = (Stat.M, Stat.A)


class Found(Applying[Effect]):
    def again(self, kind: Again) -> str | None:
        """The rule that gives this re-roll."""
        return next((name for name, effect, _ in self if effect.again is kind), None)

    def scaled(self, value: float) -> float:
        for each in self:
            value *= each.effect.times
        return value


def powers_of(scene: View, model: Model) -> list[Powers]:
    found = [card(scene, model).powers]
    for lasting in scene.state.lasting:
        if lasting.model == model.id or (lasting.model is None and lasting.side == model.side):
            found.append(scene.rules.granted(lasting.rule))
    return found


def _holds(scene: View, sourced: Sourced[Effect], s: Situation) -> bool:
    for wanted, about, test, argument in sourced.clauses:
        if about == "foe":
            result = s.foe is not None and test(scene, s.flipped(), argument)
        else:
            result = test(scene, Situation(s.bearer or s.model) if about else s, argument)
        if result != wanted:
            return False
    return True


def _auras(scene: View, stat: Stat, s: Situation) -> Iterable[tuple[Sourced[Effect], Model]]:
    """An aura covers its bearer too, and ends while the bearer is down."""
    if stat not in scene.rules.aura_stats or not s.model.on_table or not card(scene, s.model).fights:
        return
    for bearer in scene.state.models:
        if bearer.on_table and not is_down(bearer) and Token.CAPTIVE not in bearer.tokens:
            for sourced in [each for powers in powers_of(scene, bearer) for each in powers.auras.get(stat, ())]:
                if (
                    (sourced.effect.to is To.FRIENDS) == (bearer.side == s.model.side)
                    and within(gap(bearer.body, s.model.body), sourced.effect.within)
                    and _holds(scene, sourced, replace(s, bearer=bearer))
                ):
                    yield sourced, bearer


def find(scene: View, stat: Stat, about: Situation | Model) -> Found:
    s = about if isinstance(about, Situation) else Situation(about)
    shelves = [powers.own for powers in powers_of(scene, s.model)] + [arms.powers.own for arms in s.arms]
    if s.foe:
        shelves += [powers.on_foe for powers in powers_of(scene, s.foe)] + [a.powers.on_foe for a in s.foe_arms]
    offered = [each for shelf in shelves for each in shelf.get(stat, ()) if _holds(scene, each, s)]
    found = Found()
    for each in (*offered, *(sourced for sourced, _ in _auras(scene, stat, s) if not sourced.effect.lend)):
        if each.effect.each or not any(each.effect is other.effect for other in found):
            found.append(each)
    return found


def anyone(scene: View, side: int, stat: Stat) -> Found:
    return next(filter(None, (find(scene, stat, model) for model in fighters(scene, side))), Found())


def lent(scene: View, through: Stat, stat: Stat, model: Model) -> list[tuple[int, str]]:
    """The values of others that the fighter may use, each with the rule that allows it."""
    found = []
    for (name, effect, _), bearer in _auras(scene, through, Situation(model)):
        lender = leader_of(scene, model.side) if effect.lend is Lend.LEADERS else bearer
        if effect.lend and lender and lender is not model and not is_down(lender):
            found.append((characteristic(scene, lender, stat), f"{name}: {scene.name(lender)}"))
    return found


def unhurt(scene: View, about: Situation | Model, stat: Stat) -> int:
    """A characteristic before injuries. It may have been driven below its minimum."""
    model = about.model if isinstance(about, Situation) else about
    printed, found = card(scene, model).profile[stat], find(scene, stat, about)
    value = model.tokens.get(_ROLLED[stat], 7 * printed.dice // 2) if printed.dice else printed.plus
    return int(-(-found.scaled(value + model.tokens.get(f"+{stat}", 0) + found.added) // 1))


def characteristic(scene: View, about: Situation | Model, stat: Stat) -> int:
    model = about.model if isinstance(about, Situation) else about
    printed, value = card(scene, model).profile[stat], unhurt(scene, about, stat)
    if stat in (Stat.WS, Stat.BS):
        value = max([value, *(each for each, _ in lent(scene, stat, stat, model))]) - model.tokens.get(Token.FLESH, 0)
    if stat is Stat.T:
        value -= model.tokens.get(Token.SICK, 0)
    if stat is Stat.WS and Token.BROKEN in model.tokens:
        return 1
    least = min(2 if stat is Stat.LD else 1, printed.plus + printed.dice)
    return max(least, value if stat in _UNCAPPED else min(value, 10))


def boost(model: Model, stat: Stat) -> None:
    model.tokens[f"+{stat}"] = model.tokens.get(f"+{stat}", 0) + 1


def is_under(scene: View, model: Model, rule: str) -> bool:
    return rule in card(scene, model).abilities or any(
        each.rule.partition(":")[2] == rule and each.side == model.side and each.model in (None, model.id)
        for each in scene.state.lasting
    )


def leader_of(scene: View, side: int) -> Model | None:
    """If it is on the table."""
    return next((model for model in fighters(scene, side) if is_under(scene, model, "leader")), None)


def grant(play: Game, rule: str, source: Model, to: Model | None, until: Until) -> None:
    """Puts a rule of the source's faction in force on a fighter, or on the source's whole team."""
    side = (to or source).side
    turns = 2 if until is Until.OWN_TURN_ENDS and active(play) == side else 1
    play.state.lasting += (Lasting(f"{source.side}:{rule}", side, to.id if to else None, until.value, turns),)


def expire(play: Game, until: Until, side: int | None = None) -> None:
    ticked = [
        each._replace(amount=each.amount - 1) if each.until == until and side in (None, each.side) else each
        for each in play.state.lasting
    ]
    play.state.lasting = tuple(each for each in ticked if each.amount)


def lift(play: Game, rule: str, model: Model | None = None) -> None:
    play.state.lasting = tuple(
        each for each in play.state.lasting if each.rule.partition(":")[2] != rule or (model and each.model != model.id)
    )


def scripts(scene: View, at: At, s: Situation) -> list[tuple[Rule, Script]]:
    held = (*powers_of(scene, s.model), *(arms.powers for arms in s.arms))
    return list(
        {(r.name, script.name): (r, script) for each in held for r, script in each.scripts.get(at, ())}.values()
    )


def announce(play: Game, at: At, *situations: Situation | Model, glinted: bool = False) -> Flow[Moment | None]:
    """Runs the scripts of these fighters, and then the mission's rules. Returns the moment if one stopped it."""
    done = set()
    for about in situations:
        moment = Moment(at, about if isinstance(about, Situation) else Situation(about), glinted=glinted)
        for rule, script in scripts(play, at, moment.s):
            moment.rule = rule
            if (script.name, moment.model.side) not in done:
                done |= {(script.name, moment.model.side)} if script.for_team else set()
                yield from script.run(play, moment) or ()
                if moment.stopped:
                    return moment
        yield from play.announce(moment)
    return None
