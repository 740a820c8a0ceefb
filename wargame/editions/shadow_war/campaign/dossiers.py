"""Each fighter's record, and the figures in it that a referee may correct."""

from collections import Counter
from collections.abc import Iterator

from wargame.editions.campaign.display import Amendable, Dossier, Mark
from wargame.editions.shadow_war import display
from wargame.editions.shadow_war.campaign.advances import awarded_advance, can_advance, promote
from wargame.editions.shadow_war.campaign.records import MARKS, Fighter, War
from wargame.editions.shadow_war.campaign.roster import card_of, goal, in_the_field, living
from wargame.editions.shadow_war.cards import Card
from wargame.editions.shadow_war.recruitment import points
from wargame.editions.shadow_war.words import Role
from wargame.editions.shadow_war.workshop.sheets import sheet_of
from wargame.editions.workshop import spliced
from wargame.names import plural, squash

_MOST_BONUS = 2000
_MOST_KILLS = 999


def _marks(fighter: Fighter, of: Card) -> Iterator[Mark]:
    member, rules = of.member, of.faction.rules
    if of.role is not of.recruited_as.role:
        yield Mark(f"Risen to {of.role}", f"It was recruited as a {of.recruited_as.role}.", "good")
    if fighter.marks:
        yield Mark(f"Mission Completed {fighter.marks}/{MARKS}", f"With {MARKS} it becomes a trooper.")
    yield from (Mark(f"+1 {stat}", "An advance.", "good") for stat in member.advances)
    learnt = set(map(squash, member.skills))
    yield from (Mark(rule.name, rule.text, "good") for key, rule in rules.items() if squash(key) in learnt)
    if member.frenzy:
        yield Mark(rules["frenzy"].name, rules["frenzy"].text, "warning")
    text = "In sight of them its Leadership is 10, and it re-rolls its first Attack dice against them."
    yield from (Mark(f"Hates {name}", text, "warning") for name in member.hates)
    for injury, times in Counter(fighter.injuries).items():
        yield Mark(injury + f" ×{times}" * (times > 1), f"A Serious Injury, suffered {plural(times, 'time')}.", "bad")


def dossier(run: War, seat: int, fighter: Fighter) -> Dossier:
    of = Card(run.faction(seat), in_the_field(run, fighter), fighter.name)
    cells = {"Points": points(of), "Missions": fighter.missions, "Felled": fighter.kills, "Advances": len(of.gains)}
    captive = "" if fighter.captor is None else f"Captive of {run.name(fighter.captor)}"
    return Dossier(
        fighter.name,
        f"{of.kind.name} · {of.role.capitalize()}",
        display.standing(of),
        of.body(0),
        tuple((heading, str(value)) for heading, value in cells.items()),
        tuple(_marks(fighter, of)),
        sheet_of(of),
        fighter.fate or captive or "Misses the next mission" * fighter.resting,
    )


def _figures(run: War, seat: int, fighter: Fighter) -> Iterator[tuple[str, str, int, int]]:
    """Each one's key, label, value and highest value."""
    of = card_of(run, seat, fighter)
    yield "kills", "Enemies felled", fighter.kills, max(_MOST_KILLS, fighter.kills)
    if fighter.captor is not None:
        yield "captive", "Captive", 1, 1
        return
    yield "resting", "Missions to miss", fighter.resting, 1
    yield "frenzy", "Frenzy", of.member.frenzy, 1
    if of.role is Role.NEW_RECRUIT:
        yield "marks", "Mission Completed marks", fighter.marks, MARKS
    if can_advance(run, seat, fighter):
        yield "roll", "Advances to roll now", 0, 1
    yield from ((f"advances.{n}", f"+1 {stat}", 1, 1) for n, stat in enumerate(of.member.advances))
    names = {squash(key): rule.name for key, rule in of.faction.rules.items()}
    yield from ((f"skills.{n}", names[squash(key)], 1, 1) for n, key in enumerate(of.member.skills))


def amendables(run: War, seat: int) -> list[Amendable]:
    team = run.force(seat)
    return [
        Amendable("caches", "", "Promethium caches", team.caches, 0, goal(run)),
        Amendable("bonus", "", "Extra points for the next Resupply", team.bonus, 0, max(_MOST_BONUS, team.bonus), 5),
        *(
            Amendable(f"{fighter.number}.{key}", fighter.name, label, int(value), 0, most)
            for fighter in living(run, seat)
            for key, label, value, most in _figures(run, seat, fighter)
        ),
    ]


def amend(run: War, seat: int, key: str, value: int) -> None:
    team = run.force(seat)
    if key in ("caches", "bonus"):
        setattr(team, key, value)
        return
    number, figure, *place = key.split(".")
    fighter = team.fighter(int(number))
    assert fighter
    match figure:
        case "kills":
            fighter.kills = value
        case "resting":
            fighter.resting = bool(value)
        case "frenzy":
            fighter.change(frenzy=bool(value))
        case "marks":
            fighter.marks = value
            run.then(promote(seat))
        case "roll" if value:
            run.then(awarded_advance(seat, fighter.number))
        case "captive" if not value:
            fighter.captor = None
        case "advances" | "skills" if not value:
            fighter.change(**{figure: spliced(getattr(fighter.member, figure), int(place[0]))})
