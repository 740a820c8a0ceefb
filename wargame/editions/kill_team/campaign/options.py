"""What the players of a Kill Team campaign agree on."""

from wargame.editions.base import Switch
from wargame.editions.kill_team import words
from wargame.editions.kill_team.edition import EDITION

ROLLED = "d6-plus-3"
LAST_STANDING, WINS, MOST_RESOURCES = "last-standing", "wins", "most-resources"

RESOURCES = Switch(
    "resources",
    "Starting resources",
    "How much Intelligence, Materiel, Morale and Territory each player has. Less makes a shorter campaign.",
    ("2", "3", "4", "5", "6", "8", "10", "12", ROLLED),
    "8",
)
VICTORY = Switch(
    "victory",
    "Victory",
    "Be the last with resources, reach a number of wins, or have the most resources after a number of battles.",
    (LAST_STANDING, WINS, MOST_RESOURCES),
    LAST_STANDING,
)
TARGET = Switch(
    "target",
    "Wins or battles",
    "For the other two victories: the wins that are needed, or the battles that each player fights.",
    ("2", "3", "4", "5", "6", "8", "10", "15"),
    "5",
)
ESCALATION = Switch(
    "escalation",
    "Escalation",
    "Kill teams may cost 150 points once every player has fought this many battles.",
    ("off", "1", "2", "3", "5", "8"),
)
SIDES = Switch(
    "sides",
    "Teams in a battle",
    "The size of battle that is suggested first. The players may always pick another.",
    ("2", "3", "4"),
    "2",
)
ANY_WARGEAR = Switch(
    "any-wargear",
    "Any wargear",
    "The models that a player enters with may break their datasheets' options, as imported ones sometimes do.",
)
_OF_BATTLES = (words.Switch.ADVANCED_TERRAIN, words.Switch.SCOUTING, words.Switch.SECTOR_IMPERIALIS)
OPTIONS = (
    *(RESOURCES, VICTORY, TARGET, ESCALATION, SIDES, ANY_WARGEAR),
    *(switch for switch in EDITION.switches if switch.id in _OF_BATTLES),
)
