"""What a picker offers of a game's library: its missions, battlefields, factions and teams."""

from wargame.files.drafts import Saved, saved_rosters, workshop_for
from wargame.files.library import Library
from wargame.ui.picker import Entry


def missions(shelves: Library) -> list[Entry]:
    return [Entry(key, each.name, each.text) for key, each in shelves.missions.items()]


def battlefields(shelves: Library) -> list[Entry]:
    fixed = [Entry(key, each.name, each.text) for key, each in shelves.battlefields.items()]
    return fixed + [Entry(key, f"{each.name} (generated)", each.text) for key, each in shelves.generators.items()]


def factions(shelves: Library) -> list[Entry]:
    found = (Entry(key, each.name, "", colours=each.colours) for key, each in shelves.factions.items())
    return sorted(found, key=lambda entry: entry.name.casefold())


def ready_made(shelves: Library, heading: str = "") -> list[Entry]:
    """By faction, and then by points."""
    found = []
    for key, team in shelves.teams.items():
        shop = workshop_for(shelves.edition.id, team.plain())
        faction, about = shop.faction, f"{team.name} · {shop.summary(team)}"
        entry = Entry(key, faction.name, about, heading, colours=team.colours or faction.colours)
        found.append((faction.name, shelves.edition.muster(team, faction).points, entry))
    return [entry for _, _, entry in sorted(found)]


def _own(saved: Saved) -> Entry:
    entry = Entry(str(saved.path), saved.name, saved.fault, "Your rosters", usable=False)
    if not saved.draft:
        return entry
    shop, team = saved.draft.shop, saved.draft.team
    about = f"{shop.faction.name} · {shop.summary(team)}"
    return entry._replace(text=about, usable=bool(shop.rows(team)), colours=team.colours or shop.faction.colours)


def every_team(shelves: Library) -> list[Entry]:
    own = list(map(_own, saved_rosters(shelves.edition.id)))
    return own + ready_made(shelves, "Ready-made" * bool(own))
