"""Reading and changing a kill team's roster."""

from collections.abc import Iterable
from itertools import count

from wargame.editions.shadow_war.armies import Member, Team
from wargame.editions.shadow_war.campaign.records import Enemy, Fate, Fighter, Party, War
from wargame.editions.shadow_war.cards import Card
from wargame.editions.shadow_war.recruitment import points
from wargame.editions.shadow_war.subplots import Subplot
from wargame.editions.shadow_war.words import Role
from wargame.editions.shadow_war.workshop import ShadowWarWorkshop
from wargame.names import plural, squash

_MOST_HATED = 32
"""As many as a team's file takes."""


def goal(run: War) -> int:
    """The caches that open the final mission, which is also the most that a team can hold."""
    return int(run.option("goal"))


def party_of(run: War, seat: int) -> Party:
    return next(party for party in run.world.parties if party.seat == seat)


def enemy_of(run: War, seat: int) -> int:
    return next(party.seat for party in run.world.parties if party.seat != seat)


def times_rolled(run: War, subplot: Subplot) -> int:
    return sum(party.subplot is subplot for party in run.world.parties)


def card_of(run: War, seat: int, fighter: Fighter) -> Card:
    return Card(run.faction(seat), fighter.member, fighter.name)


def role_of(run: War, seat: int, fighter: Fighter) -> Role:
    role: Role = fighter.member.role or run.faction(seat).kind(fighter.member.model).role
    return role


def hired_cards(run: War, seat: int) -> list[Card]:
    return [Card(run.faction(seat), Member(model=name), name) for name in party_of(run, seat).hired]


def fights_alone(of: Card) -> bool:
    return any(rule.script == "fight-alone" for rule in of.abilities.values())


def living(run: War, seat: int) -> list[Fighter]:
    """Without a platform, which is no fighter."""
    return [each for each in run.force(seat).fighters if role_of(run, seat, each) is not Role.PLATFORM]


def at_liberty(run: War, seat: int) -> list[Fighter]:
    return [each for each in living(run, seat) if each.captor is None]


def fit(run: War, seat: int) -> list[Fighter]:
    """Ruling: if nobody is fit, the injured turn out."""
    free = at_liberty(run, seat)
    return [each for each in free if not each.resting] or free


def mustered(run: War, seat: int) -> list[Fighter]:
    """Those of the mission in hand who are still on the roster."""
    return [each for each in living(run, seat) if each.number in party_of(run, seat).mustered]


def unscathed(run: War, seat: int) -> list[Fighter]:
    return [each for each in mustered(run, seat) if each.number not in party_of(run, seat).out]


def helpers(run: War, seat: int, rule: str) -> list[str]:
    """The names of the fighters and operatives with this rule that did not go out of action."""
    hired = [of for place, of in enumerate(hired_cards(run, seat)) if place not in party_of(run, seat).hired_out]
    cards = [*(card_of(run, seat, each) for each in unscathed(run, seat)), *hired]
    return [of.name for of in cards if rule in of.abilities]


def worth(run: War, seat: int, fighters: Iterable[Fighter]) -> int:
    return sum(points(card_of(run, seat, each)) for each in fighters)


def strength(run: War, seat: int) -> int:
    """The points of all that it has in hand."""
    return worth(run, seat, (each for each in run.force(seat).fighters if each.captor is None))


def about(run: War, seat: int, fighter: Fighter) -> str:
    of = card_of(run, seat, fighter)
    return ", ".join((of.kind.name, f"{points(of)} points", *of.gains))


def hated_by(run: War, fighter: Fighter, seat: int | None = None) -> list[str]:
    """The names of those still alive, in one team or in all."""
    found = [run.force(each.seat).fighter(each.number) for each in fighter.hated if seat in (None, each.seat)]
    return [each.name for each in found if each]


def hate(fighter: Fighter, seat: int, enemy: Fighter) -> None:
    if (hated := Enemy(seat=seat, number=enemy.number)) not in fighter.hated:
        fighter.hated.append(hated)


def in_the_field(run: War, fighter: Fighter, against: int | None = None) -> Member:
    """As a battle or a roster's file has it, where hatred goes by name."""
    hates = tuple(dict.fromkeys((*hated_by(run, fighter, against), *fighter.member.hates)))[:_MOST_HATED]
    return fighter.member.model_copy(update={"hates": hates, "number": None})


def team_of(run: War, seat: int, members: Iterable[Member]) -> Team:
    entered, keys = run.members[seat].team, {"name": run.name(seat), "points": None}
    assert isinstance(entered, Team)
    return entered.model_copy(update=keys | {"sub_faction": run.force(seat).sub_faction, "models": tuple(members)})


def enrolled(run: War, seat: int, team: Team, numbers_used: int) -> list[Member]:
    """Each with a name of its own, and a number if it had none."""
    faction, numbers = run.faction(seat), count(numbers_used + 1)
    members, taken = [], set[str]()
    for member in run.supplies.named(ShadowWarWorkshop(faction, faction, None), team, run.whim()).models:
        names = (f"{member.name[:76]} {n}" if n > 1 else member.name for n in count(1))
        name = next(each for each in names if squash(each) not in taken)
        taken.add(squash(name))
        members.append(member.model_copy(update={"name": name, "number": member.number or next(numbers)}))
    return members


def strike_off(run: War, seat: int, fighter: Fighter, fate: Fate) -> None:
    team = run.force(seat)
    fighter.fate, fighter.captor, fighter.resting = fate, None, False
    team.fighters.remove(fighter)
    team.fallen.append(fighter)


def gain_caches(run: War, seat: int, gained: int) -> None:
    """Or loses them."""
    team = run.force(seat)
    excess, team.caches = team.caches + gained - goal(run), max(0, min(goal(run), team.caches + gained))
    if excess > 0:
        run.note(f"No team holds more than {goal(run)}, so {run.name(seat)} leaves {plural(excess, 'cache')} behind.")
