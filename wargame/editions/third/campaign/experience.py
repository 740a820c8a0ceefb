"""After a battle: experience, the medal, and Battle Honours won and lost."""

from wargame.editions.campaign.questions import Alternative
from wargame.editions.campaign.questions import Choice as Question
from wargame.editions.campaign.run import Saga
from wargame.editions.third.armies import Faction
from wargame.editions.third.campaign.cardfile import add_cards, name_of, rewrite, unit_numbered, units_in
from wargame.editions.third.campaign.pages import STEPS, Record, War, battle_of
from wargame.editions.third.campaign.reports import Fate, Report, report_in, reward
from wargame.editions.third.cards import Card, card_of
from wargame.editions.third.grammar import clause
from wargame.editions.third.honours import INFANTRY, PER_HONOUR, RIDERS, VEHICLES, rule_of
from wargame.editions.third.lists import MOST_EXPERIENCE, Choice
from wargame.editions.third.recruitment import slot_of, unit_points
from wargame.editions.third.words import Honour, Slot, Sort, Stat, Trait
from wargame.names import plural, slug

AWARD, MEDAL = 100, 5
_H = Honour
_BEST_FIRST = (
    *(_H.SKILLED_GUNNERY, _H.REINFORCED_ARMOUR, _H.TANK_HUNTERS, _H.RESOLUTE, _H.STREET_FIGHTERS, _H.FAST),
    *(_H.HARDENED_FIGHTERS, _H.HARDENED_CREW, _H.COUNTER_ATTACK, _H.STEADFAST, _H.RAPID_DEPLOYMENT),
    *(_H.SKILLED_RIDERS, _H.LIGHTNING_CHARGE, _H.GUERRILLAS, _H.TERRIFYING),
)


def told(unit: Choice, verb: str) -> str:
    """Its name, and the verb as it agrees with that."""
    return clause(name_of(unit), verb, unit.size == 1)


def set_experience(run: War, seat: int, unit: Choice, experience: int) -> None:
    rewrite(run.force(seat), unit.card or 0, experience=max(0, min(MOST_EXPERIENCE, experience)))
    entry, now = run.faction(seat).entry(unit.unit), unit_numbered(run.force(seat), unit.card or 0)
    if now in run.force(seat).cards and (slot := slot_of(entry, now)) is not slot_of(entry, unit):
        elite = slot is Slot.ELITES
        run.note(
            f"{told(unit, 'becomes')} Elite." if elite else f"{told(unit, 'is')} no longer Elite.",
            "good" if elite else "bad",
        )


def _awards(run: War, side: int, unit: Choice, report: Report) -> dict[str, int]:
    battle = battle_of(run)
    found = {
        "fought": AWARD,
        "won": AWARD * (battle.winner == side),
        f"{plural(report.assaults, 'assault')} won": AWARD * report.assaults,
        f"{plural(report.vehicles, 'vehicle')} destroyed": AWARD * report.vehicles,
    }
    if prize := reward(battle.mission, side):
        each = 1 if prize.counted else prize.experience or unit_points(run.faction(battle.sides[side].seat), unit)
        found[prize.label.lower()] = each * report.objective
    return {reason: amount for reason, amount in found.items() if amount}


def _earn(run: War, side: int, unit: Choice, report: Report) -> int:
    """Returns what it has earned."""
    seat, name = battle_of(run).sides[side].seat, name_of(unit)
    record = run.force(seat).records.setdefault(unit.card or 0, Record())
    record.battles += 1
    if report.fate == Fate.LOST:
        left = max(0, unit.experience - AWARD)
        cost = f"experience falls to {left:,}" if unit.experience else "no experience is earned"
        run.note(f"{told(unit, 'was')} lost: {cost}.", "bad")
        set_experience(run, seat, unit, left)
        return 0
    record.feats += report.assaults + report.vehicles
    awards = _awards(run, side, unit, report)
    words, earned = [f"{reason} +{amount}" for reason, amount in awards.items()], sum(awards.values())
    if report.mauled:
        loss = AWARD * run.d3(f"{told(unit, 'was')} mauled")
        words, earned = [*words, f"mauled −{loss}"], max(0, earned - loss)
    total = f"It has {unit.experience + earned:,}." if earned else "It gains nothing."
    run.note(f"{name}: {', '.join(words)}. {total}", "good" if earned else "plain")
    set_experience(run, seat, unit, unit.experience + earned)
    return earned


def _replacement(faction: Faction, card: Choice) -> Choice:
    """It comes without whatever was attached, unless the army list insists on that."""
    entry, raw = faction.entry(card.unit), card.raw()
    return raw.model_copy(update={"attached": tuple(part for part in raw.attached if entry.part(part.unit).least)})


@STEPS.add
def earn_experience(run: War, side: int) -> None:
    battle, earned = battle_of(run), dict[int, int]()
    seat = battle.sides[side].seat
    army = [card for card in run.force(seat).cards if card.card in run.force(seat).army]
    run.heading(seat, f"{run.name(seat)}: experience")
    for unit in units_in(army):
        reports = [(unit, report_in(battle.facts, side, unit.card or 0))]
        fresh = report_in(battle.facts, side, unit.card or 0, fresh=True)
        if fresh.fate == Fate.SURVIVED and reports[0][1].fate == Fate.LOST:
            (new,) = add_cards(run, seat, [_replacement(run.faction(seat), unit)])
            run.note(f"{name_of(new)} took the place of {name_of(unit)}, and will have a card.")
            reports.append((new, fresh))
        for each, report in reports:
            if report.fate != Fate.ABSENT:
                amount = _earn(run, side, each, report)
                earned |= {each.card or 0: amount} if report.fate == Fate.SURVIVED else {}
    battle.sides[side].survivors = sorted(earned, key=lambda number: -earned[number])


@STEPS.add
def award_medal(run: War, side: int) -> Saga[None]:
    """By default it goes to a unit that it could bring to an honour, and else to the one that earned the most."""
    terms = battle_of(run).sides[side]
    seat, file = terms.seat, run.force(terms.seat)
    units = {str(unit.card): unit for n in terms.survivors for unit in units_in(file.cards) if unit.card == n}
    if not units:
        return
    near = [key for key, unit in units.items() if unit.experience % PER_HONOUR >= PER_HONOUR - 3 * MEDAL]
    answer = yield Question(
        seat=seat,
        title="Beyond the call of duty",
        prompt=f"One unit gets a medal, and D3 × {MEDAL} experience.",
        options=[Alternative(k, name_of(u), f"{u.unit} · {u.experience:,} experience") for k, u in units.items()],
        suggest=[*near, *units][0],
    )
    unit = units[answer]
    run.heading(seat, f"{run.name(seat)}: beyond the call of duty")
    amount = MEDAL * run.d3(f"A medal for {name_of(unit)}")
    run.note(f"{told(unit, 'gains')} {amount} experience, which makes {unit.experience + amount:,}.", "good")
    file.records[int(answer)].medals += 1
    set_experience(run, seat, unit, unit.experience + amount)


def _table(of: Card) -> tuple[str, tuple[Honour, ...]]:
    if of.armour:
        return "Vehicle", VEHICLES
    return ("Bike and cavalry", RIDERS) if of.biker or of.sort is Sort.CAVALRY else ("Infantry", INFANTRY)


def _why_barred(of: Card, honour: Honour) -> str:
    if honour is Honour.FAST and (Trait.FAST in of.kind.types or of.sort is Sort.WALKER):
        return "A walker cannot be Fast" if of.sort is Sort.WALKER else "It is Fast already"
    if honour is Honour.GUERRILLAS and of.sort is Sort.JUMP_PACK:
        return "It has jump packs"
    marines = Stat.NO_FEAR in of.shelves.own and _table(of)[1] is INFANTRY
    return "Space Marines have no need of it" * (honour is Honour.HARDENED_FIGHTERS and marines)


def _typical(faction: Faction, unit: Choice) -> Card:
    return card_of(faction, faction.entry(unit.unit), max(unit.models, key=lambda member: member.count))


def _open_to(faction: Faction, unit: Choice) -> list[Honour]:
    of = _typical(faction, unit)
    return [honour for honour in _table(of)[1] if honour not in unit.honours and not _why_barred(of, honour)]


@STEPS.add
def gain_honour(run: War, seat: int, number: int) -> Saga[None]:
    faction, unit = run.faction(seat), unit_numbered(run.force(seat), number)
    of = _typical(faction, unit)
    sort, table = _table(of)
    run.heading(seat, f"{told(unit, 'wins')} a Battle Honour")
    while reason := _why_barred(of, honour := table[run.roll(f"{sort} Battle Honours") - 1]):
        run.note(f"{honour}. {reason}, so it rolls again.")
    if honour in unit.honours:
        run.note(f"It has {honour} already, and chooses another.")
        others = {slug(each): each for each in sorted(_open_to(faction, unit), key=_BEST_FIRST.index)}
        options = [Alternative(key, each.value, rule_of(each).text) for key, each in others.items()]
        prompt = f"{name_of(unit)} ({unit.unit}): it has {honour} already."
        honour = others[(yield Question(seat=seat, title="Choose a Battle Honour", prompt=prompt, options=options))]
    rewrite(run.force(seat), number, honours=(*unit.honours, honour))
    run.note(f"{honour}: {rule_of(honour).text} The unit now costs {unit_points(faction, unit)} points.", "good")


def _lose_honour(run: War, seat: int, unit: Choice) -> None:
    had = list(unit.honours)
    run.heading(seat, f"{told(unit, 'loses')} a Battle Honour")
    faces = ", ".join(f"{face} {honour}" for face, honour in enumerate(had, 1))
    lost = had.pop(run.roll(f"At random: {faces}", sides=len(had)) - 1 if len(had) > 1 else 0)
    rewrite(run.force(seat), unit.card or 0, honours=tuple(had))
    run.note(f"With {unit.experience:,} experience, it loses {lost}.", "bad")


@STEPS.add
def review_honours(run: War, seat: int) -> None:
    """Each unit has one for every whole 1,000 experience, while its table has any left."""
    for unit in units_in(run.force(seat).cards):
        due = unit.experience // PER_HONOUR - len(unit.honours)
        if due < 0:
            _lose_honour(run, seat, unit)
            run.then(review_honours(seat))
            return
        if due and _open_to(run.faction(seat), unit):
            run.then(gain_honour(seat, unit.card), review_honours(seat))
            return
