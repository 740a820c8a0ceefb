"""Experience, specialists' levels and fire teams' advances."""

from collections.abc import Sequence

from wargame.editions.campaign.questions import Alternative, Choice
from wargame.editions.campaign.run import Saga
from wargame.editions.kill_team.armies import ADVANCE_COST, LEVEL_COST, Faction
from wargame.editions.kill_team.battle_forged import abilities_at
from wargame.editions.kill_team.campaign.records import (
    LEVELS,
    STEPS,
    Campaign,
    FireTeam,
    Operative,
    level_at,
)
from wargame.editions.kill_team.campaign.report import KILLS, TACTIC, fact
from wargame.editions.kill_team.cards import Card
from wargame.editions.kill_team.words import WeaponType

_SELDOM_USEFUL = frozenset(("pyromaniac", "sapper", "observer", "triangulator", "forward-scout", "bold"))
"""They need a weapon, a phase or terrain that most battles lack, or do less than the ability beside them."""


def learn(run: Campaign, record: Operative | FireTeam, who: str, points: int, why: str = "") -> None:
    if gained := min(points, LEVELS[-1] - record.experience):
        record.experience += gained
        run.note(f"{who} gains {gained} experience{why * (gained > 1)}, and has {record.experience}.")


@STEPS.add
def gain_experience(run: Campaign, side: int) -> None:
    seat = run.world.operation.seats[side]
    force, faction = run.force(seat), run.faction(seat)
    team = {number: force.roster[number] for number in force.team}
    run.heading(seat, f"Experience: {run.name(seat)}")
    for number, each in team.items():
        each.new_recruit = False
        if each.member.specialism and not each.gone:
            learn(run, each, each.name, 1 + fact(run, seat, number, TACTIC), ", one for a tactic")
    for name, fire_team in force.fire_teams.items():
        members = [number for number, each in team.items() if each.member.fire_team(faction) == name]
        if sum(not team[number].gone for number in members) >= 2:
            blooded = any(fact(run, seat, number, KILLS) for number in members)
            learn(run, fire_team, f"The {name} fire team", 1 + blooded, ", one for a kill")
    run.then(rise_in_level(seat))


def _alternatives(faction: Faction, keys: Sequence[str]) -> list[Alternative]:
    return [Alternative(key, faction.rules[key].name, faction.rules[key].text) for key in keys]


def _promote(run: Campaign, seat: int, operative: Operative) -> Saga[None]:
    member, faction = operative.member, run.faction(seat)
    level, tree = len(member.abilities) + 2, faction.specialisms[member.specialism]
    keys = abilities_at(level, tree, member.abilities)
    onward = {key: [faction.rules[third].name for third in thirds] for key, thirds in tree.branches.items()}
    options = [
        each._replace(text=f"{each.text} Leads to {' or '.join(onward[each.id])}.") if level == 2 else each
        for each in _alternatives(faction, keys)
    ]
    key = yield Choice(
        seat=seat,
        title=f"{operative.name} reaches Level {level}",
        prompt=f"Choose an ability for your {member.specialism} specialist, who now costs {LEVEL_COST} points more.",
        options=options,
        suggest=run.whim().choice([key for key in keys if key not in _SELDOM_USEFUL] or keys),
    )
    operative.member = member.model_copy(update={"abilities": (*member.abilities, key)})
    run.heading(seat, f"{operative.name} reaches Level {level}")
    run.note(f"{faction.rules[key].name}: {faction.rules[key].text}", "good")
    for tactic in (faction.rules[each] for each in tree.tactics[level - 1 : level]):
        run.note(f"A new tactic, {tactic.name} ({tactic.cost} CP): {tactic.text}", "good")


def _is_a_brawler(of: Card) -> bool:
    guns = [gun for gun in of.guns if gun.type not in (WeaponType.PISTOL, WeaponType.GRENADE)]
    return not guns or of.profile.WS + 1 < of.profile.BS


def _advance(run: Campaign, seat: int, name: str) -> Saga[None]:
    force, faction = run.force(seat), run.faction(seat)
    fire_team = force.fire_teams[name]
    title = f"The {name} fire team reaches Level {len(fire_team.advances) + 2}"
    run.heading(seat, title)
    while not set(row := faction.advances[run.roll("Advance") - 1]).isdisjoint(fire_team.advances):
        run.note("It has that already, and rolls again.")
    members = [force.card(faction, each) for each in force.members_of(faction, name).values()]
    key = yield Choice(
        seat=seat,
        title=title,
        prompt=f"Choose its advance. Each member now costs {ADVANCE_COST} point more.",
        options=_alternatives(faction, row),
        suggest=row[-1] if 2 * sum(map(_is_a_brawler, members)) > len(members) else row[0],
    )
    fire_team.advances += (key,)
    run.note(f"{faction.rules[key].name}: {faction.rules[key].text}", "good")


@STEPS.add
def rise_in_level(run: Campaign, seat: int) -> Saga[None]:
    """One level that is due, and then the rest."""
    force = run.force(seat)
    specialists = [
        each for each in force.serving.values() if level_at(each.experience) > 1 + len(each.member.abilities)
    ]
    fire_teams = [name for name, each in force.fire_teams.items() if level_at(each.experience) > 1 + len(each.advances)]
    if specialists or fire_teams:
        yield from _promote(run, seat, specialists[0]) if specialists else _advance(run, seat, fire_teams[0])
        run.then(rise_in_level(seat))
