"""Kill Team as the menus, the files and the command line see it."""

from wargame.editions.base import Edition, Json, Muster, OddsQuery, OddsReport, Switch
from wargame.editions.kill_team import battle_forged, words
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


class KillTeamEdition(Edition):
    id = "kill-team"
    name = "Kill Team"
    default_mission = "sweep-and-clear"
    default_battlefield = "hab-block"
    large_battlefield = "grand-concourse"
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
    )

    def faction(self, data: Json, common: Json) -> Faction:
        try:
            return parse(Common, common).complete(parse(Faction, data))
        except ValueError as error:
            raise DataError(str(error)) from None

    def team(self, data: Json, faction: Faction) -> Team:
        return parse(Force, {"faction": faction, "team": parse(Team, data)}).team

    def mission(self, data: Json) -> Mission:
        return parse(Mission, data)

    def muster(self, team: Team, faction: Faction) -> Muster:
        cards = cards_of(Force(faction=faction, team=team))
        return Muster(team.force(faction), [Blurb(card.name, role(card)) for card in cards])

    def breaches(
        self, team: Team, faction: Faction, mission: Mission, side: int, switches: dict[str, str]
    ) -> list[str]:
        if mission.open_play or switches.get(words.Switch.OPEN_PLAY) == "on":
            hunted = side == Role.DEFENDER.side and mission.length.ends_when is Ending.DEFENDERS_LEADER_OUT
            led = any(member.specialism is words.Specialism.LEADER for member in team.models)
            return ["The defender needs a Leader in this mission."] if hunted and not led else []
        extra = mission.defenders_extra_points if side == Role.DEFENDER.side else 0
        return battle_forged.breaches(team, faction, battle_forged.POINTS + extra)

    def rules(self, setup: Json) -> KillTeam:
        return KillTeam(parse(KillTeamSetup, setup))

    def list_models(self, faction: Faction) -> list[Json]:
        return [
            {"id": slug(name), "name": name, "points": kind.points, "profile": profile_row(kind.profile)}
            for name, (_, kind) in faction.kinds.items()
        ]

    def list_weapons(self, faction: Faction) -> list[Json]:
        return [
            {
                "id": key,
                "name": item.name,
                "points": faction.points[key],
                "profiles": [profile.model_dump(mode="json") for profile in item.profiles],
            }
            for key, item in faction.wargear.items()
            if item.profiles
        ]

    def odds(self, query: OddsQuery) -> OddsReport:
        return odds(query)


EDITION = KillTeamEdition()
