"""Kill Team as the menus, the files and the command line see it."""

from collections.abc import Sequence

from wargame.editions.base import TABLE_SWITCHES, Edition, Json, Muster, OddsQuery, OddsReport, Pick, Switch
from wargame.editions.kill_team import battle_forged, command_roster, words
from wargame.editions.kill_team.armies import Common, Faction, Force, Team, profile_row
from wargame.editions.kill_team.cards import cards_of
from wargame.editions.kill_team.display import role
from wargame.editions.kill_team.missions import Ending, Mission, Role
from wargame.editions.kill_team.odds import odds
from wargame.editions.kill_team.rules import KillTeam, KillTeamSetup
from wargame.engine.display import Blurb
from wargame.errors import DataError
from wargame.names import slug
from wargame.schema import parse


def _is_open(mission: Mission, switches: dict[str, str]) -> bool:
    return mission.open_play or switches.get(words.Switch.OPEN_PLAY) == "on"


def _limit(mission: Mission, side: int) -> int:
    return battle_forged.POINTS + (mission.defenders_extra_points if side == Role.DEFENDER.side else 0)


class KillTeamEdition(Edition):
    id = "kill-team"
    name = "Kill Team"
    default_mission = "sweep-and-clear"
    default_battlefield = "hab-block"
    large_battlefield = "grand-concourse"
    common_type = Common
    faction_type = Faction
    team_type = Team
    force_type = Force
    mission_type = Mission
    default_teams = ("adeptus-astartes", "orks")
    switches = (
        Switch(
            words.Switch.ADVANCED_TERRAIN.value,
            "Advanced terrain",
            "Climbing, leaping, falling and jumping down. Without it, all heights are measured and nobody falls.",
            default="on",
        ),
        Switch(
            words.Switch.SCOUTING.value,
            "Scouting phase",
            "Each side secretly picks one of six strategies before deployment.",
        ),
        Switch(
            words.Switch.SECTOR_IMPERIALIS.value,
            "Sector Imperialis",
            "A die gives the battle an environment: munitions, smoke, traps or tunnels.",
        ),
        Switch(words.Switch.OPEN_PLAY.value, "Open play", "Teams need not be Battle-forged."),
        Switch(
            words.Switch.UNALIGNED.value,
            "Unaligned",
            "A third party that is everyone's enemy.",
            ("off", "ambull", "archivist"),
            brings_force=True,
        ),
        *TABLE_SWITCHES,
    )

    def muster(self, team: Team, faction: Faction) -> Muster:
        cards = cards_of(Force(faction=faction, team=team))
        return Muster(team.force(faction), [Blurb(card.name, role(card)) for card in cards])

    def breaches(
        self, team: Team, faction: Faction, mission: Mission, side: int, switches: dict[str, str]
    ) -> list[str]:
        if _is_open(mission, switches):
            hunted = side == Role.DEFENDER.side and mission.length.ends_when is Ending.DEFENDERS_LEADER_OUT
            led = any(member.specialism is words.Specialism.LEADER for member in team.models)
            return ["The defender needs a Leader in this mission."] if hunted and not led else []
        check = command_roster.breaches if team.command_roster else battle_forged.breaches
        return check(team, faction, _limit(mission, side))

    def pick(
        self,
        team: Team,
        faction: Faction,
        mission: Mission,
        side: int,
        switches: dict[str, str],
        places: Sequence[int] | None,
    ) -> Pick | None:
        if not team.command_roster:
            return None
        cards, limit = cards_of(Force.model_construct(faction=faction, team=team)), _limit(mission, side)
        picked = command_roster.best_team(cards, limit) if places is None else tuple(sorted(set(places)))
        if not picked or not set(picked) <= set(range(len(cards))):
            raise DataError(f"{team.name}: pick at least one model, from the {len(cards)} on the command roster.")
        models = tuple(team.models[place] for place in picked)
        faults = [] if _is_open(mission, switches) else [each.text for each in command_roster.size_faults(cards)]
        return Pick(team.model_copy(update={"models": models, "command_roster": False}), picked, limit, faults)

    def rules(self, setup: Json) -> KillTeam:
        return KillTeam(parse(KillTeamSetup, setup))

    def list_models(self, faction: Faction) -> list[Json]:
        return [
            {"id": slug(name), "name": name, "points": kind.points, "profile": profile_row(kind.profile)}
            for name, (_, kind) in faction.kinds.items()
        ]

    def price(self, faction: Faction, item: str) -> int:
        return faction.points[item]

    def odds(self, query: OddsQuery) -> OddsReport:
        return odds(query)


EDITION = KillTeamEdition()
