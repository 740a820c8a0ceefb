"""An operative's record, in the window's terms."""

from wargame.editions.campaign.display import Dossier, Mark
from wargame.editions.kill_team.armies import Faction
from wargame.editions.kill_team.campaign.records import LEVELS, Command, Operative, level_at
from wargame.editions.kill_team.display import figure
from wargame.editions.kill_team.workshop.sheets import sheet_of
from wargame.names import plural


def _experience(force: Command, faction: Faction, operative: Operative) -> int | None:
    """None for one that has no share in any."""
    if operative.member.specialism:
        return operative.experience
    fire_team = force.fire_teams.get(operative.member.fire_team(faction) or "")
    if fire_team is None or operative.gone:
        return None
    return 0 if operative.new_recruit else fire_team.experience


def record_line(force: Command, faction: Faction, operative: Operative) -> str:
    experience = _experience(force, faction, operative)
    level = "" if experience is None else f"Level {level_at(experience)}, {experience} experience, "
    return f"{level}{plural(operative.battles, 'battle')}, {plural(operative.kills, 'kill')}."


def dossier(force: Command, faction: Faction, operative: Operative) -> Dossier:
    of, experience = force.card(faction, operative), _experience(force, faction, operative)
    cells = {"Points": str(of.points), "Level": "–", "Experience": "–"}
    if experience is not None:
        level = level_at(experience)
        cells |= {"Level": str(level), "Experience": f"{experience} of {LEVELS[min(level, len(LEVELS) - 1)]}"}
    cells |= {"Battles": str(operative.battles), "Kills": str(operative.kills)}
    gained = (faction.rules[key] for key in (*of.member.abilities, *of.member.advances))
    marks = [Mark(rule.name, rule.text, "good") for rule in gained]
    if operative.convalescing:
        marks.append(Mark("Convalescence", "It misses its team's next mission.", "warning"))
    if operative.new_recruit:
        marks.append(Mark("New Recruit", "It has its fire team's advances after this mission."))
    return Dossier(
        operative.name,
        " · ".join(filter(None, (of.kind.name, of.member.specialism))),
        figure(of),
        of.body(0),
        tuple(cells.items()),
        tuple(marks),
        sheet_of(of),
        operative.gone or "Convalescing" * operative.convalescing,
    )
