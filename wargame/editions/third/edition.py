"""The third edition as the menus, the files and the command line see it."""

from random import Random

from wargame.editions.base import (
    TABLE_SWITCHES,
    Arrangement,
    Edition,
    Json,
    Muster,
    OddsQuery,
    OddsReport,
    Stock,
    Switch,
)
from wargame.editions.third import briefing, recruitment, words
from wargame.editions.third.adapting import adapted
from wargame.editions.third.armies import Carried, Common, Faction
from wargame.editions.third.cards import Card
from wargame.editions.third.display import profile_row
from wargame.editions.third.lists import Force, Team
from wargame.editions.third.missions import Mission
from wargame.editions.third.odds import odds
from wargame.editions.third.orders import orders
from wargame.editions.third.plans import Plan
from wargame.editions.third.rules import Third, ThirdSetup
from wargame.engine.display import Blurb, Zone
from wargame.errors import DataError
from wargame.names import plural, slug
from wargame.schema import parse
from wargame.table.battlefield import Battlefield
from wargame.table.terrain import terrain_of


class ThirdEdition(Edition):
    id = "40k-third"
    name = "Warhammer 40,000, third edition"
    default_mission = "cleanse"
    default_battlefield = large_battlefield = "orchard-road"
    default_plan = "sable-marches"
    common_type = Common
    faction_type = Faction
    team_type = Team
    force_type = Force
    mission_type = Mission
    default_teams = ("space-marines", "orks")
    open_play_advice = "Open play (--open-play) lifts the force organisation chart and the limits on options."
    switches = (
        Switch(
            words.Switch.VOLUNTARY_FALL_BACK.value, "Voluntary fall back", "A unit may choose to fail a Morale check."
        ),
        Switch(words.Switch.STRICT_RANGES.value, "Strict ranges", "Targets are chosen before any range is measured."),
        Switch(
            words.Switch.MISSION_CHOICE.value,
            "Mission",
            "Chosen: the one that is picked. Table: one rolled on its scenario's table. "
            "Strategy: the winner of the strategy dice attacks, and names the table to roll on.",
            ("chosen", "table", "strategy"),
            "chosen",
            rolls_mission=True,
        ),
        Switch(words.Switch.SPECIAL_CHARACTERS.value, "Special characters", "Armies may include named heroes."),
        Switch(words.Switch.OPEN_PLAY.value, "Open play", "Armies need not follow the chart or their lists' limits."),
        *TABLE_SWITCHES,
    )

    def plan(self, data: Json) -> Plan:
        return parse(Plan, data)

    def arrange(
        self, mission: Mission, teams: list[Team], switches: dict[str, str], stock: Stock, rng: Random
    ) -> Arrangement:
        if len(teams) != 2:
            raise DataError(f"{self.name} is for 2 players, not {len(teams)}.")
        factions, specials = (
            [stock.faction_of(team) for team in teams],
            switches.get(words.Switch.SPECIAL_CHARACTERS) == "on",
        )
        rolled = switches.get(words.Switch.MISSION_CHOICE, "chosen") != "chosen"
        given = orders(mission, stock.missions() if rolled else (), factions, switches, rng)
        roles = [int(side != given.attacker) for side in (0, 1)]
        if switches.get(words.Switch.OPEN_PLAY) != "on":
            teams = [
                adapted(team, faction, given.chosen_for.chart(role), spares, specials)
                if (spares := stock.ready_made(team))
                else team
                for team, faction, role in zip(teams, factions, roles, strict=True)
            ]
        return Arrangement(
            given.mission, teams, roles, given.chosen_for, {"attacker": given.attacker, "prologue": given.prologue}
        )

    def fielded(self, rules: Third, listed: list[Team]) -> list[Team]:
        return [force.team for force in rules.forces]

    def sketch(self, mission: Mission, battlefield: Battlefield) -> list[Zone]:
        return briefing.sketch(mission, terrain_of(battlefield))

    def muster(self, team: Team, faction: Faction) -> Muster:
        rows = [
            Blurb(
                each.name or each.unit,
                f"{plural(each.size, 'model')} · {recruitment.unit_points(faction, each)} points",
            )
            for each in team.everything()
        ]
        return Muster(recruitment.points(faction, team), rows)

    def breaches(
        self, team: Team, faction: Faction, mission: Mission, side: int, switches: dict[str, str]
    ) -> list[str]:
        return (
            []
            if switches.get(words.Switch.OPEN_PLAY) == "on"
            else recruitment.breaches(
                team, faction, mission.chart(side), switches.get(words.Switch.SPECIAL_CHARACTERS) == "on"
            )
        )

    def rules(self, setup: Json) -> Third:
        if isinstance(sides := setup.get("sides"), list) and len(sides) > 2:
            raise DataError(f"{self.name} is for 2 players, not {len(sides)}.")
        return Third(parse(ThirdSetup, setup))

    def list_models(self, faction: Faction) -> list[Json]:
        prices = {line.model: line.points for entry in reversed(faction.units) for line in entry.models}
        return [
            {
                "id": slug(kind.name),
                "name": kind.name,
                "role": kind.sort.value,
                "points": prices.get(kind.name, 0),
                "profile": profile_row(Card(faction, kind, list(map(Carried.parse, kind.wargear)))),
            }
            for kind in faction.models
        ]

    def odds(self, query: OddsQuery) -> OddsReport:
        return odds(query)


EDITION = ThirdEdition()
