"""One battle of a campaign, from its terms to its result."""

from collections.abc import Sequence
from typing import NamedTuple

from wargame.editions.campaign.questions import Refit, Selection
from wargame.editions.campaign.run import Saga
from wargame.editions.third.campaign import cardfile
from wargame.editions.third.campaign.cardfile import name_of, units_in
from wargame.editions.third.campaign.changes import settle_in
from wargame.editions.third.campaign.experience import award_medal, earn_experience, review_honours, told
from wargame.editions.third.campaign.pages import STEPS, Engagement, Side, War, battle_of
from wargame.editions.third.campaign.picking import Picker
from wargame.editions.third.campaign.refitting import FileWorkshop, chart_words
from wargame.editions.third.campaign.reports import facts_in, form
from wargame.editions.third.edition import EDITION
from wargame.editions.third.lists import Choice, Team
from wargame.editions.third.missions import Aim, Mission
from wargame.editions.third.plans import Advantage, Ground
from wargame.editions.third.recruitment import points, slot_of
from wargame.editions.third.rules import Third
from wargame.editions.third.words import Slot
from wargame.engine.scene import Scene
from wargame.errors import DataError
from wargame.names import find, plural

POINTS, AS_ENTERED = "points", "as-entered"
_LEAST_POINTS, _MOST_POINTS, _MOST_LEADERSHIP = 50, 100_000, 3


class Edge(NamedTuple):
    """An advantage, and where it comes from."""

    source: str
    what: Advantage


def army_size(run: War) -> int:
    """By default it is that of the largest army that was there for the first battle."""
    if run.option(POINTS) != AS_ENTERED:
        return int(run.option(POINTS))
    teams = [(member.team, run.faction(seat)) for seat, member in enumerate(run.members)]
    return run.world.points or max(team.points or points(of, team) for team, of in teams if isinstance(team, Team))


def mission_named(run: War, name: str) -> Mission | None:
    """None if it was the user's own, and is gone."""
    known = [(each, mission) for key, mission in run.supplies.missions.items() for each in (key, mission.name)]
    try:
        found: Mission = find(name, known, "mission")
    except DataError:
        return None
    return found


def usual_mission(run: War) -> Mission:
    found: Mission = run.supplies.missions[EDITION.default_mission]
    return found


def points_at(run: War, ground: Ground) -> int:
    return (ground.points or army_size(run)) * ground.percent // 100


def _terms(seat: int, mission: Mission, role: int, size: int, edges: Sequence[Edge]) -> Side:
    def total(key: str) -> int:
        return sum(getattr(edge.what, key) for edge in edges)

    chart = dict(mission.chart(role))
    if Slot.HEAVY in chart:
        least, most = chart[Slot.HEAVY]
        most = max(0, min(60, most + total("heavy_support")))
        chart[Slot.HEAVY] = min(least, most), most
    return Side(
        seat=seat,
        points=max(_LEAST_POINTS, min(_MOST_POINTS, size + size * total("percent") // 100 + total("points"))),
        chart=chart,
        leadership=max(-_MOST_LEADERSHIP, min(_MOST_LEADERSHIP, total("leadership"))),
        delays=total("delayed"),
    )


def engage(run: War, ground: Ground, seats: Sequence[int], edges: Sequence[Sequence[Edge]]) -> None:
    """Schedules a battle, from the picking of the armies to the honours. The first seat attacks."""
    run.world.points = army_size(run)
    mission = mission_named(run, ground.mission)
    run.heading(None, ground.name)
    if ground.text:
        run.note(ground.text)
    if mission is None:
        run.note(f'The mission "{ground.mission}" is no longer installed.', "warning")
        mission = usual_mission(run)
    run.note(f"{mission.name}: {(' attacks ' if mission.roles else ' meets ').join(map(run.name, seats))}.")
    sides = [_terms(seat, mission, role, points_at(run, ground), edges[role]) for role, seat in enumerate(seats)]
    for side, own in zip(sides, edges, strict=True):
        reasons = "".join(f" {edge.source}: {edge.what.words}." for edge in own if edge.what.words)
        run.note(f"{run.name(side.seat)} has {side.points:,} points.{reasons}")
    run.world.battle = Engagement(mission=mission, battlefield=ground.battlefield or "", sides=sides)
    before = [
        step
        for side, seat in enumerate(seats)
        for step in (make_out_cards(side), change_cards(side), review_honours(seat), pick_army(side))
    ]
    after = [step for side, seat in enumerate(seats) for step in (award_medal(side), review_honours(seat))]
    run.then(*before, fight_battle(), earn_experience(0), earn_experience(1), *after)


def _picker(run: War, side: int) -> Picker:
    terms = battle_of(run).sides[side]
    return Picker(run, terms.seat, terms.chart, terms.points)


def _army(run: War, seat: int) -> list[Choice]:
    return [card for card in run.force(seat).cards if card.card in run.force(seat).army]


@STEPS.add
def make_out_cards(run: War, side: int) -> None:
    """Where the file cannot fill the army. They cost nothing, and the player may change them or throw them away."""
    terms, picker = battle_of(run).sides[side], _picker(run, side)
    seat, file = terms.seat, run.force(terms.seat)
    army = picker.complete(file.cards, file.army)
    run.heading(seat, f"{run.name(seat)}: new roster cards")
    if picker.points > terms.points:
        run.note(f"The least army that the mission allows costs {picker.points:,} points, so it has those.", "warning")
    if picker.chart != terms.chart:
        run.note(f"Its army list cannot fill the chart, which becomes: {chart_words(picker.chart)}.", "warning")
    terms.points, terms.chart = picker.points, picker.chart
    file.army = [card.card for card in army if card.card]
    if new := [card for card in army if not card.card]:
        for card in cardfile.add_cards(run, seat, new):
            file.army.append(card.card or 0)
            run.note(f"{name_of(card)}: {card.unit}, {picker.cost([card])} points.")


@STEPS.add
def change_cards(run: War, side: int) -> Saga[None]:
    seat = battle_of(run).sides[side].seat
    file = run.force(seat)
    shop, before = FileWorkshop(_picker(run, side), file), cardfile.team_of(run, seat, file.cards)
    team: Team = yield Refit(
        seat=seat,
        title="Roster cards",
        prompt="Add cards, or change units. Each change to an experienced unit is a Leadership test.",
        shop=shop,
        team=before,
        suggest=before.plain,
    )
    if team.units == file.cards:
        return
    cardfile.put_on_file(run, seat, file, team.units)
    now = {unit.card: unit for unit in units_in(file.cards)}
    run.heading(seat, f"{run.name(seat)}: roster cards")
    for number, unit in (shop.filed | now).items():
        if number not in now or number not in shop.filed:
            run.note(f"{name_of(unit)} ({unit.unit}): {'a new card' if number in now else 'disbanded'}.")
    for number in (each for each in now if each in shop.filed):
        settle_in(run, seat, shop.filed[number], now[number])
    # Lost experience can take a unit out of the Elites that the mission demands.
    picker = _picker(run, side)
    if not picker.pick(file.cards, file.army):
        run.then(review_honours(seat), make_out_cards(side))


def _delay(run: War, side: int) -> None:
    """By lot. At least half of the choices are on time, and among them the first of the Troops."""
    battle = battle_of(run)
    terms = battle.sides[side]
    army, faction = _army(run, terms.seat), run.faction(terms.seat)
    if terms.delays and battle.mission.aim is Aim.BREAK_OUT and side == 0:
        run.note("An army that is surrounded has no reserves, so nothing is delayed.")
        return
    troops = [place for place, card in enumerate(army) if slot_of(faction.entry(card.unit), card) is Slot.TROOPS]
    places = [place for place in range(len(army)) if place not in troops[:1]]
    for _ in range(min(terms.delays, len(army) // 2)):
        terms.delayed.append(places.pop(run.die(len(places)) - 1))
        run.note(f"{told(army[terms.delayed[-1]], 'is')} delayed, and will start in reserve.", "warning")


@STEPS.add
def pick_army(run: War, side: int) -> Saga[None]:
    seat, picker = battle_of(run).sides[side].seat, _picker(run, side)
    file, faction = run.force(seat), run.faction(seat)

    def chosen(places: Sequence[int]) -> list[Choice]:
        return [file.cards[place] for place in places]

    def usual() -> list[int]:
        planned, best = _army(run, seat), picker.pick(file.cards, file.army)
        keeps = picker.cost(planned) >= picker.cost(best) and not picker.faults(planned)
        return sorted(map(file.cards.index, planned if keeps else best))

    def summary(places: Sequence[int]) -> str:
        return f"{plural(len(places), 'choice')}, {picker.cost(chosen(places)):,} of {picker.points:,} points"

    places: list[int] = yield Selection(
        seat=seat,
        title="Pick the army",
        prompt=f"{battle_of(run).mission.name}. {chart_words(picker.chart, picker.times)}".strip(),
        candidates=cardfile.dossiers(faction, file, whole=True),
        faults=lambda places: picker.faults(chosen(places)),
        summary=summary,
        suggest=usual,
    )
    file.army = [card.card or 0 for card in chosen(places)]
    run.heading(seat, f"{run.name(seat)}: the army")
    run.note(f"{summary(places)}: {', '.join(map(name_of, chosen(places)))}.")
    _delay(run, side)


def _table(run: War) -> str:
    """The seed picks one in place of a table of the user's that is gone."""
    wanted = battle_of(run).battlefield
    try:
        if wanted and not run.charter.battlefield:
            run.supplies.battlefield(wanted, run.battle_seed, False)
    except DataError:
        return ""
    return wanted


@STEPS.add
def fight_battle(run: War) -> Saga[None]:
    battle = battle_of(run)
    seats = [side.seat for side in battle.sides]
    teams = [_picker(run, side).army(_army(run, seat)) for side, seat in enumerate(seats)]
    fortunes = [{"leadership": side.leadership, "delayed": side.delayed} for side in battle.sides]
    rules = run.rules(seats, teams, {"mission": battle.mission, "fortunes": fortunes}, _table(run))
    assert isinstance(rules, Third)
    outcome = yield from run.fight(seats, rules, form(rules), lambda over: facts_in(Scene(rules, over.state)))
    battle.winner, battle.facts = outcome.winner, dict(outcome.facts)


def close_battle(run: War) -> tuple[list[int], int | None]:
    """Puts the battle away. Returns its seats, and the side that won."""
    battle, run.world.battle = battle_of(run), None
    return [side.seat for side in battle.sides], battle.winner
