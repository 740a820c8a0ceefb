"""From hits on troops to casualties: wounds, saves, and the owner's choice of who falls."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil

from wargame.editions.third.asking import detail, pick_models
from wargame.editions.third.basics import (
    Game,
    View,
    card,
    disengage,
    has,
    is_alive,
    mark,
    members,
    present,
    roll_call,
    unit_of,
    unmark,
)
from wargame.editions.third.cards import Unit
from wargame.editions.third.modifiers import anyone, find, toughness
from wargame.editions.third.needs import (
    NEVER,
    Blow,
    Needs,
    cover_for,
    kills_outright,
    successes,
    to_save,
    to_wound,
    wounds_dealt,
)
from wargame.editions.third.words import COHERENCY, Stat, Token
from wargame.engine.decisions import Option, ids
from wargame.engine.hooks import Flow
from wargame.engine.state import Model, Status
from wargame.names import plural
from wargame.table.coherency import groups
from wargame.table.geometry import flat


@dataclass
class Hits:
    """Hits on one unit."""

    blow: Blow
    count: int
    pool: Sequence[Model]
    """The models that they can land on."""
    tiers: Mapping[int, int] = field(default_factory=dict)
    """Casualties come from the lowest tier first. Within a tier, those in the open fall before those in cover."""


@dataclass(frozen=True)
class Slain:
    """A hook."""

    model: Model


@dataclass
class Victims:
    """Models that are equally exposed and save alike, the least missed first."""

    tier: tuple[int, bool]
    save: Needs
    models: list[Model]


def slay(play: Game, model: Model, may_get_up: bool = False) -> Flow[None]:
    if may_get_up and model.on_table and find(play, Stat.GETS_UP, model):
        model.tokens[Token.DOWN] = 1
    unmark([model], Token.ABOARD, Token.SECTION)
    model.wounds = 0
    play.remove(model, Status.OUT)
    yield from play.announce(Slain(model))


def destroy(play: Game, unit: Unit, how: str) -> Flow[None]:
    doomed = members(play, unit)
    play.note(f"{unit.name}: {how}.", "bad", doomed[0] if doomed else None, "Destroyed")
    for model in doomed:
        yield from slay(play, model)
    disengage(play, unit)


def victims(scene: View, hits: Hits) -> list[Victims]:
    """In the order in which their owner would usually give them up."""
    blow = hits.blow

    def worth(model: Model) -> int:
        of = card(scene, model)
        return of.points + 50 * of.independent + 5 * of.kind.leads

    alike: dict[tuple[object, ...], Victims] = {}
    for model in sorted(filter(is_alive, hits.pool), key=lambda m: (worth(m), -flat(m.body.point, blow.origin))):
        of, cover = card(scene, model), cover_for(scene, model, blow)
        tier, save = (hits.tiers.get(model.id, 0), cover is not None), to_save(scene, blow, model, cover)
        alike.setdefault((tier, save.score, of.wounds, of.independent), Victims(tier, save, [])).models.append(model)
    return sorted(alike.values(), key=lambda each: (each.tier, worth(each.models[0]), each.save.score))


def keeping_together(scene: View, candidates: list[Model], count: int) -> list[Model]:
    """The candidates with the usual casualties first: the least missed, unless that would split the unit."""
    left = [model.body for model in present(scene, unit_of(scene, candidates[0])) if model.on_table]
    rest, chosen = list(candidates), []
    for _ in range(count if count < len(rest) else 0):
        pieces, cheapest = len(groups(left, COHERENCY)), card(scene, rest[0]).points
        alike = [model for model in rest[:4] if card(scene, model).points == cheapest]
        fits = (m for m in alike if len(groups([body for body in left if body.id != m.id], COHERENCY)) <= pieces)
        chosen.append(next(fits, rest[0]))
        rest.remove(chosen[-1])
        left = [body for body in left if body.id != chosen[-1].id]
    return chosen + rest


def _stands_out(scene: View, model: Model) -> str | None:
    """What to call a leader, or a model that is armed unlike the rank and file."""
    of, everyone = card(scene, model), [card(scene, each) for each in roll_call(scene, unit_of(scene, model))]
    usual = max(everyone, key=everyone.count)
    if of is usual or of.name != usual.name:
        return None if of is usual else of.name
    common = {arms.name for arms in (*usual.guns, *usual.blades)}
    special = next((arms.name for arms in (*of.guns, *of.blades) if arms.name not in common), None)
    return special and f"{of.name} with {special.lower()}"


def _report(play: Game, unit: Unit, fallen: list[Model]) -> None:
    names = ", ".join(filter(None, (_stands_out(play, model) for model in fallen)))
    play.note(f"{unit:loses} {plural(len(fallen), 'model')}{f' ({names})' if names else ''}.", "bad")
    if not members(play, unit) and len(roll_call(play, unit)) > 1:
        play.note(f"{unit:is} wiped out.", "bad")


def _fall(play: Game, blow: Blow, among: list[Model], unsaved: int) -> Flow[int]:
    """Whole models go where they can, and a hit that kills outright leaves carried-over wounds where they are."""
    side, unit, lost, fallen = among[0].side, unit_of(play, among[0]), 0, []
    outright, dealt = kills_outright(play, blow, among[0]), wounds_dealt(play, blow, among[0])
    while unsaved and (among := list(filter(is_alive, among))):
        hurt = [model for model in among if model.wounds < card(play, model).wounds]
        whole = [model for model in among if model not in hurt]
        candidates = (whole or hurt) if outright else (hurt or whole)
        each = 1 if outright else ceil(max(model.wounds for model in candidates) / dealt)
        count = max(1, min(len(candidates), unsaved // each))
        prompt = f"{blow.name}: choose {plural(count, 'model')} of {unit.name}."
        ranked = keeping_together(play, candidates, count)
        missed = [card(play, model) for model in ranked[:count] if _stands_out(play, model)]
        matters = any(card(play, spare) is not of for of in missed for spare in ranked[count:])
        for model in (yield from pick_models(play, side, "casualties", "Casualties", prompt, ranked, count, matters)):
            taken = model.wounds if outright else min(model.wounds, unsaved * dealt)
            if outright and taken > 1:
                play.note(f"Instant death for {play.name(model)}.", "bad", model, "Instant death")
            unsaved -= 1 if outright else ceil(taken / dealt)
            lost, model.wounds = lost + taken, model.wounds - taken
            if model.wounds:
                play.note(f"{play.name(model)} has {plural(model.wounds, 'wound')} left.", "warning", model, "Wounded")
            else:
                fallen.append(model)
                yield from slay(play, model, may_get_up=True)
    if fallen:
        _report(play, unit, fallen)
    return lost


def medic_for(scene: View, blow: Blow, model: Model) -> str | None:
    """The rule that would spare the model a failed save."""
    unit = unit_of(scene, model)
    medic = anyone(scene, Stat.MEDIC, unit)
    spent = has(members(scene, unit), Token.HEALED) if medic else True
    return None if spent or kills_outright(scene, blow, model) else medic.name


def _next_to_suffer(play: Game, hits: Hits, wounds: int, spared: set[int]) -> Flow[tuple[Victims, int] | None]:
    """Who takes the next wounds, and how many. Better armour shields the others from one wound for each model."""
    ranked = victims(play, hits)
    if not ranked:
        return None
    exposed = [each for each in ranked if each.tier == ranked[0].tier]
    worst = max(each.save.score for each in exposed)
    choice = [each for each in exposed if each.save.score == worst or each.models[0].id not in spared]
    taking = choice[0]
    if len(choice) > 1:
        options = [
            Option(str(n), play.name(each.models[0]), f"Save: {each.save.text}.", models=ids(each.models))
            for n, each in enumerate(choice)
        ]
        prompt = f"{hits.blow.name}: {plural(wounds, 'wound')} to take. Who is first?"
        taking = choice[int((yield from detail(taking.models[0].side, "saves", "Who is hit", prompt, options)))]
    spared.update(ids(taking.models))
    one_each = len(choice) > 1 or kills_outright(play, hits.blow, taking.models[0])
    dealt = wounds_dealt(play, hits.blow, taking.models[0])
    return taking, min(wounds, sum(1 if one_each else ceil(model.wounds / dealt) for model in taking.models))


def take_wounds(play: Game, hits: Hits, wounds: int) -> Flow[int]:
    """Rolls the saves and removes the casualties. Returns how many wounds were lost."""
    lost, spared = 0, set[int]()
    while wounds and (share := (yield from _next_to_suffer(play, hits, wounds, spared))):
        taking, count = share
        first, wounds = taking.models[0], wounds - count
        if taking.save.score == NEVER:
            play.note(f"No save: {', '.join(taking.save.reasons) or 'none is allowed'}.")
        unsaved = count - (yield from successes(play, "save", "Save", taking.save, count, first.side))
        if unsaved and (brittle := find(play, Stat.BRITTLE, first)) and brittle.name in taking.save.reasons:
            first.tokens[Token.CRACKED if hits.blow.by and not hits.blow.melee else Token.BROKEN] = 1
            play.note(f"{brittle.name}: it fails for good.", "bad", first, "Field down")
        if unsaved and taking.save.score < NEVER and (medic := medic_for(play, hits.blow, first)):
            mark(members(play, unit_of(play, first)), Token.HEALED)
            play.note(f"{medic}: a failed save is ignored.", "good", first, medic)
            unsaved -= 1
        if unsaved:
            lost += yield from _fall(play, hits.blow, taking.models, unsaved)
    return lost


def _allocate(play: Game, hits: Hits, pool: list[Model]) -> Flow[list[Hits]]:
    """Where Toughness differs, each model takes one hit before any takes a second."""
    if hits.blow.melee or len({toughness(play, model) for model in pool}) == 1:
        return [hits]
    rounds, odd = divmod(hits.count, len(pool))
    ranked = [model for each in victims(play, hits) for model in each.models]
    prompt = f"{hits.blow.name}: choose {plural(odd, 'model')} to be hit" + " once more" * bool(rounds) + "."
    extra = yield from pick_models(play, pool[0].side, "allocate", "Allocate hits", prompt, ranked, odd)
    shares = []
    for tough in sorted({toughness(play, model) for model in pool}):
        alike = [model for model in pool if toughness(play, model) == tough]
        shares.append(Hits(hits.blow, rounds * len(alike) + sum(model in extra for model in alike), alike, hits.tiers))
    return shares


def wound(play: Game, hits: Hits) -> Flow[int]:
    """Returns how many wounds were lost."""
    pool, lost = list(filter(is_alive, hits.pool)), 0
    for share in (yield from _allocate(play, hits, pool)) if pool and hits.count else ():
        struck = min(filter(is_alive, share.pool), key=lambda model: share.tiers.get(model.id, 0))
        needs = to_wound(play, hits.blow, struck)
        if needs.score == NEVER and share.count:
            play.note(f"{hits.blow.name} cannot hurt {play.name(struck)}.")
        wounds = yield from successes(play, "wound", "To wound", needs, share.count, hits.blow.side)
        lost += yield from take_wounds(play, share, wounds)
    return lost


def harm_each(play: Game, blow: Blow, models: Sequence[Model]) -> Flow[None]:
    """One hit for each of these troops."""
    for unit in dict.fromkeys(unit_of(play, model) for model in models):
        caught = [model for model in models if unit_of(play, model) is unit]
        yield from wound(play, Hits(blow, len(caught), caught))
