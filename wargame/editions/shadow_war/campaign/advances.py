"""The Advance table, the skill tables, and the promotion of new recruits."""

from wargame.editions.campaign.questions import Alternative, Choice
from wargame.editions.campaign.run import Saga
from wargame.editions.shadow_war.armies import Kind, parts
from wargame.editions.shadow_war.campaign.records import MARKS, STEPS, Fighter, War
from wargame.editions.shadow_war.campaign.roster import about, at_liberty, card_of, role_of, unscathed
from wargame.editions.shadow_war.campaign.tastes import liking, promise
from wargame.editions.shadow_war.cards import Card
from wargame.editions.shadow_war.recruitment import skill_tables
from wargame.editions.shadow_war.words import ADVANCES, FULL_NAMES, LONG_GUNS, RAISABLE, RANKS, Role, Sort, Stat, Table
from wargame.editions.shadow_war.workshop import sheets
from wargame.editions.shadow_war.workshop.options import offers_for
from wargame.names import a_or_an, slug

_RESULTS = {Stat.T: "Hardy", Stat.S: "Fierce", Stat.M: "Quick", Stat.WS: "Deadly"}


def _listed(of: Card, table: Table) -> list[str]:
    return [key for key, rule in of.faction.rules.items() if rule.skill is table]


def _unlearnt(run: War, seat: int, of: Card) -> dict[Table, list[str]]:
    """Without the tables that have nothing left for it."""
    tables = skill_tables(of, run.force(seat).sub_faction)
    return {table: left for table in tables if (left := [k for k in _listed(of, table) if k not in of.abilities])}


def can_advance(run: War, seat: int, fighter: Fighter) -> bool:
    of = card_of(run, seat, fighter)
    return of.role in RANKS and (len(of.member.advances) < len(RAISABLE) or bool(_unlearnt(run, seat, of)))


def grant(run: War, seat: int, fighter: Fighter, gain: Stat | str) -> None:
    """A characteristic, or the id of a skill."""
    if isinstance(gain, Stat):
        fighter.change(advances=(*fighter.member.advances, gain))
        run.note(f"{fighter.name} gains +1 {FULL_NAMES[gain]}.", "good")
    else:
        fighter.change(skills=(*fighter.member.skills, gain))
        rule = run.faction(seat).rules[gain]
        run.note(f"{fighter.name} learns {rule.name}. {rule.text}", "good")


def _roll_skills(run: War, of: Card, table: Table) -> list[str]:
    listed = _listed(of, table)
    while len(listed) > 1:
        first, second = run.throw(f"{table} skills", 2, len(listed))
        while second == first:
            second = run.roll("A double: one die again", 1, len(listed))
        if new := [key for key in (listed[first - 1], listed[second - 1]) if key not in of.abilities]:
            return new
        run.note(f"{of.name} has both already.")
    return listed


def _learn(run: War, seat: int, fighter: Fighter) -> Saga[None]:
    of = card_of(run, seat, fighter)
    rules, tables = of.faction.rules, _unlearnt(run, seat, of)
    table = yield Choice(
        seat=seat,
        title="A skill table",
        prompt=f"Choose the table on which {fighter.name} rolls two dice.",
        options=[Alternative(slug(t), t.value, ", ".join(rules[key].name for key in tables[t])) for t in tables],
        suggest=slug(max(tables, key=lambda t: sum(liking(of, key) for key in tables[t]) / len(tables[t]))),
    )
    rolled = _roll_skills(run, of, Table(table))
    skill = yield Choice(
        seat=seat,
        title="A new skill",
        prompt=f"Choose what {fighter.name} learns.",
        options=[Alternative(key, rules[key].name, rules[key].text) for key in rolled],
        suggest=max(rolled, key=lambda key: liking(of, key)),
    )
    grant(run, seat, fighter, skill)


def _result(rolled: int) -> str:
    if rolled not in ADVANCES:
        return "Skilled: a new skill"
    return f"{_RESULTS[ADVANCES[rolled][0]]}: " + " or ".join(f"+1 {FULL_NAMES[s]}" for s in ADVANCES[rolled])


def _usable_roll(run: War, seat: int, of: Card, label: str) -> int:
    """Ruling: a fighter with no skill to learn rolls again too."""
    while True:
        rolled = run.roll(label, 2)
        if set(ADVANCES[rolled]) - set(of.member.advances) if rolled in ADVANCES else _unlearnt(run, seat, of):
            run.note(f"{_result(rolled)}.")
            return rolled
        label = f"{of.name} can gain nothing by that, and rolls again"


def roll_advance(run: War, seat: int, fighter: Fighter) -> Saga[None]:
    """For one that `can_advance`."""
    of = card_of(run, seat, fighter)
    rolled = _usable_roll(run, seat, of, f"{fighter.name}'s advance")
    if "destined-for-greatness" in of.abilities:
        prompt = f"{fighter.name} is Destined for Greatness. It rolled {_result(rolled)}."
        if (yield from run.agrees(seat, "Roll the advance again?", prompt, rolled not in ADVANCES)):
            rolled = _usable_roll(run, seat, of, "Destined for Greatness")
    if rolled not in ADVANCES:
        yield from _learn(run, seat, fighter)
        return
    stats, row = [stat for stat in ADVANCES[rolled] if stat not in of.member.advances], of.kind.profile.row()
    answer = yield Choice(
        seat=seat,
        title=_RESULTS[ADVANCES[rolled][0]],
        prompt=f"Choose what {fighter.name} gains. Each characteristic can rise once.",
        options=[Alternative(stat.value, f"+1 {FULL_NAMES[stat]}", f"It has {row[stat]}.") for stat in stats],
        suggest=max(stats, key=lambda stat: liking(of, stat)).value,
    )
    grant(run, seat, fighter, Stat(answer))


@STEPS.add
def advance(run: War, seat: int) -> Saga[None]:
    run.heading(seat, "Advance")
    able = {str(each.number): each for each in unscathed(run, seat) if can_advance(run, seat, each)}
    if not able:
        run.note("Nobody is in a state to advance.")
        return
    answer = yield Choice(
        seat=seat,
        title="Advance",
        prompt="Choose the fighter that rolls on the Advance table.",
        options=[Alternative(key, each.name, about(run, seat, each)) for key, each in able.items()],
        suggest=max(able, key=lambda key: promise(card_of(run, seat, able[key]))),
    )
    yield from roll_advance(run, seat, able[answer])


@STEPS.add
def awarded_advance(run: War, seat: int, number: int) -> Saga[None]:
    """By a referee."""
    fighter = run.force(seat).fighter(number)
    assert fighter
    run.heading(seat, "Advance")
    yield from roll_advance(run, seat, fighter)


def add_mark(run: War, fighter: Fighter) -> None:
    fighter.marks = min(MARKS, fighter.marks + 1)
    run.note(f"{fighter.name} has {fighter.marks} of {MARKS} Mission Completed marks.")


def _make_good(run: War, seat: int, fighter: Fighter, trooper: Kind) -> Saga[None]:
    """Whatever a trooper must have one of, such as an Acolyte's training. Only what is free comes with the rank."""
    of = card_of(run, seat, fighter)
    for lists in trooper.one_of:
        offers = offers_for(of.faction, trooper, lists, run.force(seat).sub_faction or "")
        free = [offer.item for offer in offers if not offer.points]
        if free and not {offer.item for offer in offers} & {item.id for item in of.bought}:
            armoury = of.faction.wargear
            item = yield Choice(
                seat=seat,
                title="Promotion",
                prompt=f"Choose what {fighter.name} gains as {a_or_an(trooper.name)}.",
                options=[Alternative(key, armoury[key].name, sheets.about(of.faction, key)) for key in free],
                suggest=max(free, key=lambda key: liking(of, key)),
            )
            fighter.change(wargear=(*fighter.member.wargear, item))
            run.note(f"{fighter.name} gains {armoury[item].name}.", "good")


def _promote(run: War, seat: int, fighter: Fighter) -> Saga[None]:
    of = card_of(run, seat, fighter)
    faction, way = of.faction, of.kind.promotion
    trooper = next((kind for kind in faction.fighters if kind.role is Role.TROOPER), None)
    fighter.marks = 0
    if way.keeps_profile or trooper is None:
        fighter.change(role=Role.TROOPER)
        run.note(f"{fighter.name} is a trooper now, with the same characteristics.", "good")
    else:
        fighter.change(model=trooper.name)
        run.note(f"{fighter.name} is promoted to {trooper.name}.", "good")
        yield from _make_good(run, seat, fighter, trooper)
    if way.guns:
        guns = (Sort.PISTOL, *LONG_GUNS)
        kept = [each for each in fighter.member.wargear if faction.wargear[of.read(each).id].sort not in guns]
        fighter.change(wargear=(*way.guns, *kept))
        issued = ", ".join(faction.wargear[parts(each)[0]].name for each in way.guns)
        run.note(f"{fighter.name} hands in its guns for: {issued}.")
    if way.misses_mission:
        fighter.resting = True
        run.note(f"{fighter.name} misses the next mission while it trains.", "warning")


@STEPS.add
def mark_recruits(run: War, seat: int) -> None:
    run.heading(seat, "Missions completed")
    for fighter in unscathed(run, seat):
        if role_of(run, seat, fighter) is Role.NEW_RECRUIT:
            add_mark(run, fighter)


@STEPS.add
def promote(run: War, seat: int) -> Saga[None]:
    run.heading(seat, "Promotion")
    for fighter in at_liberty(run, seat):
        if fighter.marks >= MARKS:
            yield from _promote(run, seat, fighter)
