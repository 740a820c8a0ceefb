"""Rolling against armour, and what the damage does."""

from wargame.editions.third.armour import FATAL, Damage, as_suffered, damage_table, piercing_of, saved_on
from wargame.editions.third.asking import detail
from wargame.editions.third.basics import (
    Game,
    active,
    card,
    garrison,
    is_alive,
    mark,
    members,
    next_turn_of,
    turn,
    unit_of,
)
from wargame.editions.third.cards import Arms, Unit
from wargame.editions.third.casualties import Slain, destroy, harm_each
from wargame.editions.third.feats import Feat, credit
from wargame.editions.third.holds import Hold, turn_out
from wargame.editions.third.marches import fits, make_way
from wargame.editions.third.modifiers import find
from wargame.editions.third.needs import NEVER, Blow
from wargame.editions.third.words import NEUTRAL, Sort, Stat, Token, Type
from wargame.engine.decisions import Option
from wargame.engine.events import Landed, Moved
from wargame.engine.hooks import Flow
from wargame.engine.rolls import Roll, direction, roll, succeeds, total
from wargame.engine.state import Model, Status
from wargame.table.geometry import corners_of, polar

DEBRIS = 4


def scatter(play: Game, side: int | None) -> Flow[float | None]:
    """The Scatter dice: None for a hit, which two of its faces show."""
    return None if (yield from succeeds(play, "Scatter dice: a hit on", 5, side)) else direction(play)


def inches(play: Game, label: str, side: int | None, dice: int = 1) -> Flow[int]:
    return (yield from total(play, Roll(kind="other", label=label, side=side, dice=dice)))


def strike(play: Game, blow: Blow, model: Model, count: int, facing: int | None = None) -> Flow[int]:
    """Hits on one vehicle. Returns how many damage rolls they made."""
    if not count or not is_alive(model):
        return 0
    piercing = piercing_of(play, blow, model, facing)
    if piercing.penetrates([6] * (piercing.dice + piercing.rends)) is None:
        play.note(f"{blow.name} cannot harm {play.name(model)}: {piercing.words[0]}.")
        return 0
    asked = Roll(
        kind="penetration",
        label="Armour penetration",
        side=blow.side,
        throws=count,
        dice=piercing.dice,
        reasons=piercing.words,
        keeps=max if piercing.highest else None,
        passes=lambda dice: piercing.penetrates(dice) is not None,
    )
    throws = []
    for dice in (yield from roll(play, asked)):
        more = [(yield from inches(play, "Rending: one more die", blow.side))] if piercing.rends and 6 in dice else []
        throws.append([*dice, *more])
    outcomes = [each for each in map(piercing.penetrates, throws) if each is not None]
    rolls = 0
    for penetrated in sorted(outcomes, reverse=True):
        if is_alive(model) and not (yield from _saved(play, Stat.SHRUGS_OFF, model)):
            rolls += 1
            yield from damage_roll(play, blow, model, penetrated)
    return rolls


def _saved(play: Game, stat: Stat, model: Model) -> Flow[bool]:
    needs = saved_on(play, stat, model)
    return needs < NEVER and (yield from succeeds(play, find(play, stat, model).name, needs, model.side))


def damage_roll(play: Game, blow: Blow, model: Model, penetrated: bool) -> Flow[None]:
    if card(play, model).sort is Sort.WORK:
        play.note(f"{play.name(model)} is {'smashed' if penetrated else 'only scratched'}.", "warning")
        if penetrated:
            play.remove(model, Status.OUT)
        return
    label = ("Ordnance hit" if blow.ordnance else "Penetrating hit") if penetrated else "Glancing hit"
    plus = ("open-topped +1",) * card(play, model).open_topped
    plus += (f"damaged +{model.tokens[Token.DAMAGE]}",) if Token.DAMAGE in model.tokens else ()
    plus += () if penetrated else tuple(find(play, Stat.GLANCING, model).reasons)
    lower = find(play, Stat.LOWER_DAMAGE, model)
    plus += (f"{lower.name}: the lower die",) if lower else ()
    (dice,) = yield from roll(
        play, Roll(kind="damage", label=label, side=blow.side, dice=1 + bool(lower), reasons=plus, keeps=min)
    )
    damage = damage_table(play, model, penetrated, blow.ordnance)[min(dice) - 1]
    if damage is Damage.IMMOBILISED and (yield from _saved(play, Stat.KEEPS_TRACKS, model)):
        damage = Damage.STUNNED
    if blow.by and blow.side != model.side and as_suffered(play, model, damage) in FATAL:
        credit(play, unit_of(play, blow.by.model), Feat.BUNKER if model.side == NEUTRAL else Feat.VEHICLE)
    yield from suffer(play, model, damage)


def suffer(play: Game, model: Model, damage: Damage) -> Flow[None]:
    damage, tokens = as_suffered(play, model, damage), model.tokens
    shout = damage.value.partition(",")[0]
    play.note(f"{play.name(model)}: {damage.value.lower()}.", "bad" if damage in FATAL else "warning", model, shout)
    if damage in FATAL:
        yield from _wreck(play, model, damage)
    elif damage is Damage.ARMAMENT:
        yield from _disarm(play, model)
    elif damage in (Damage.IMMOBILISED, Damage.DAMAGED):
        token = Token.IMMOBILE if damage is Damage.IMMOBILISED else Token.DAMAGE
        tokens[token] = tokens.get(token, 0) + 1
    elif damage is not Damage.NOTHING:
        _shake(play, model, damage is Damage.STUNNED)


def _shake(play: Game, model: Model, stunned: bool) -> None:
    """It lasts through its owner's next turn. Those in or on a bunker stay shaken even if they leave."""
    troops = garrison(play, model) if card(play, model).sort is Sort.BUNKER else []
    owner = troops[0].side if troops else 1 - active(play) if model.side == NEUTRAL else model.side
    until = next_turn_of(play, owner) if turn(play) else 2
    mark([model, *troops], Token.SHAKEN, until)
    if stunned:
        model.tokens[Token.STUNNED] = until


def _disarm(play: Game, model: Model) -> Flow[None]:
    of = card(play, model)
    # A card lists a pair of like close combat weapons once, but they are lost one at a time.
    blades = [
        Arms(of.faction, each, n, b.profile)
        for b in of.blades[:-1]
        for n, each in enumerate(of.carried)
        if each.item == b.item
    ]
    working = [arms for arms in (*of.guns, *blades) if arms.lost not in model.tokens]
    working.sort(key=lambda a: (a.type is not Type.ORDNANCE, -(a.profile.S or 8) - a.shots.plus))
    weapons = {arms.lost: arms for arms in working}
    if not weapons:
        play.note("It has no weapon left to lose.")
        return
    options = [Option(key, arms.name, f"Mounted: {arms.mount}." if arms.mount else "") for key, arms in weapons.items()]
    prompt = f"Which weapon does {play.name(model)} lose?"
    lost = yield from detail(1 - model.side, "armament", "Armament destroyed", prompt, options, model)
    model.tokens[lost] = 1
    play.note(f"It loses its {weapons[lost].name.lower()}.", "warning")


def _slew(play: Game, model: Model) -> Flow[None]:
    angle = yield from scatter(play, None)
    if angle is None:
        play.note("The wreck turns over where it is.")
        return
    start, distance = model.body, (yield from inches(play, "Inches thrown", None))
    for step in range(1, 4 * distance + 1):
        x, y = polar(start.point, angle, step / 4)
        if not fits(play, there := start.at((round(x, 3), round(y, 3), start.z))):
            break
        model.body = there
    play.log.append(Moved(model.id, (start.point, model.body.point)))
    make_way(play, model)


def _wreck(play: Game, model: Model, damage: Damage) -> Flow[None]:
    model.tokens[Token.WRECK], model.wounds = 1, 0
    aboard, point = garrison(play, model), model.body.point
    yield from play.announce(Slain(model))
    if damage is Damage.SLEWED:
        yield from _slew(play, model)
    elif damage in (Damage.EXPLODES, Damage.ANNIHILATED):
        radius = 6 if damage is Damage.ANNIHILATED else (yield from inches(play, "Radius of the blast", None))
        play.log.append(Landed(corners_of(model.body.outline.buffer(radius, quad_segs=6))))
        caught = [each for each in play.near(model.body, radius) if not card(play, each).armour]
        yield from harm_each(play, Blow("Debris", None, 0, point, wounds_on=DEBRIS, no_cover=False), caught)
    if damage is Damage.ANNIHILATED:
        play.remove(model, Status.OUT)
    for unit in dict.fromkeys(unit_of(play, each) for each in aboard):
        if damage is Damage.ANNIHILATED:
            yield from destroy(play, unit, "nobody gets out")
        else:
            yield from _bail_out(play, model, unit)


def _bail_out(play: Game, wreck: Model, unit: Unit) -> Flow[None]:
    models = members(play, unit)
    nimble = find(play, Stat.BAIL_OUT, models[0]).settings + find(play, Stat.BAIL_OUT, wreck).settings
    needs = DEBRIS if card(play, wreck).sort is Sort.BUNKER else max(nimble, default=DEBRIS)
    yield from harm_each(play, Blow("The wreck", None, 0, wreck.body.point, wounds_on=needs), models)
    if members(play, unit):
        yield from turn_out(play, unit, Hold(wreck))
