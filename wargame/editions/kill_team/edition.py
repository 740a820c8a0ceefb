"""Kill Team as the menus, the files and the command line see it."""

from wargame.editions.base import Edition, Json, Muster, OddsQuery, OddsReport
from wargame.editions.kill_team.armies import Common, Faction, Force, Team, profile_row
from wargame.editions.kill_team.cards import cards_of
from wargame.editions.kill_team.display import role
from wargame.editions.kill_team.missions import Mission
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
    default_teams = ("adeptus-astartes", "orks")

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
