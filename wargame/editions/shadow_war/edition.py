"""Shadow War as the menus, the files and the command line see it."""

from wargame.editions.base import TABLE_SWITCHES, Edition, Json, Muster, OddsQuery, OddsReport, Switch
from wargame.editions.shadow_war import recruitment, words
from wargame.editions.shadow_war.armies import Common, Faction, Force, Team
from wargame.editions.shadow_war.cards import cards_of
from wargame.editions.shadow_war.display import role
from wargame.editions.shadow_war.missions import Mission, Plot
from wargame.editions.shadow_war.odds import odds
from wargame.editions.shadow_war.rules import ShadowWar, ShadowWarSetup
from wargame.engine.display import Blurb
from wargame.errors import DataError
from wargame.names import slug
from wargame.schema import parse

_ADVANCED_RULES = {
    words.Switch.FALLING: "Fighters slip off edges, and may jump down and across.",
    words.Switch.STRAY_SHOTS: "A bad miss can hit a friend in the line of fire.",
    words.Switch.EXPLODING_WEAPONS: "An unreliable weapon explodes on an Ammo roll of 2.",
    words.Switch.ATTACKING_TERRAIN: "Charges and blades work on a structure. Off, it can only be shot.",
    words.Switch.FEAR: "Fear and terror.",
    words.Switch.HATRED: "A fighter's hatred steadies it, and re-rolls its first Attack dice.",
    words.Switch.FRENZY: "A frenzied fighter must charge, and doubles its Attacks.",
}


class ShadowWarEdition(Edition):
    id = "shadow-war"
    name = "Shadow War: Armageddon"
    default_mission = "kill-team-fight"
    default_battlefield = large_battlefield = "promethium-sprawl"
    common_type = Common
    faction_type = Faction
    team_type = Team
    force_type = Force
    mission_type = Mission
    default_teams = ("space-marine-scouts", "orks")
    open_play_advice = "Open play (--open-play) lifts the recruitment rules."
    switches = (
        *(
            Switch(key.value, key.replace("-", " ").capitalize(), text, default="on")
            for key, text in _ADVANCED_RULES.items()
        ),
        Switch(
            words.Switch.CACHES.value,
            "Caches",
            "Each side may hire this many special operatives.",
            ("0", "1", "2", "3"),
            "0",
        ),
        Switch(
            words.Switch.ATTACKER.value,
            "Attacker",
            "Which side attacks in Hit and Run, The Raid and Ambush.",
            ("roll", "first", "second"),
            "roll",
        ),
        Switch(words.Switch.OPEN_PLAY.value, "Open play", "Teams need not follow the recruitment rules."),
        *TABLE_SWITCHES,
    )

    def muster(self, team: Team, faction: Faction) -> Muster:
        cards = cards_of(faction, team.models)
        return Muster(sum(map(recruitment.points, cards)), [Blurb(card.name, role(card)) for card in cards])

    def breaches(
        self, team: Team, faction: Faction, mission: Mission, side: int, switches: dict[str, str]
    ) -> list[str]:
        if switches.get(words.Switch.OPEN_PLAY) != "on":
            return recruitment.breaches(team, faction)
        least = 2 if mission.plot is Plot.RESCUE and side == 0 else 1
        too_few = sum(card.fights for card in cards_of(faction, team.models)) < least
        return ["It has too few fighters for this mission, even in open play."] * too_few

    def rules(self, setup: Json) -> ShadowWar:
        if isinstance(sides := setup.get("sides"), list) and len(sides) > 2:
            raise DataError(f"{self.name} is for 2 players, not {len(sides)}.")
        return ShadowWar(parse(ShadowWarSetup, setup))

    def list_models(self, faction: Faction) -> list[Json]:
        return [
            {
                "id": slug(kind.name),
                "name": kind.name,
                "role": kind.role,
                "points": kind.points,
                "profile": kind.profile.row(),
            }
            for kind in faction.fighters
            if kind.role is not words.Role.PLATFORM
        ]

    def price(self, faction: Faction, item: str) -> int:
        return recruitment.price(faction, item)

    def odds(self, query: OddsQuery) -> OddsReport:
        return odds(query)


EDITION = ShadowWarEdition()
