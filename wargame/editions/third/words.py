"""The fixed words of the third edition: those that data files use, and those that the state is kept in."""

from enum import StrEnum

from wargame.schema import Word

COHERENCY = 2.0
BERTH = 1.0
"""Outside an assault, a move ends further than this from the enemy."""
SHORT_RANGE = 12.0
NEUTRAL = 2
"""The side of a bunker."""


class Phase(Word):
    MOVEMENT = "Movement"
    SHOOTING = "Shooting"
    ASSAULT = "Assault"


class Slot(Word):
    """In the order of deployment."""

    HEAVY = "Heavy Support"
    TROOPS = "Troops"
    ELITES = "Elites"
    HQ = "HQ"
    FAST = "Fast Attack"


class Sort(Word):
    INFANTRY = "infantry"
    JUMP_PACK = "jump pack"
    CAVALRY = "cavalry"
    BIKE = "bike"
    JETBIKE = "jetbike"
    WALKER = "walker"
    VEHICLE = "vehicle"
    BUNKER = "bunker"
    WORK = "work"
    """Anything else that a mission builds."""


class Work(Word):
    BUNKER = "bunker"
    BARRICADE = "barricade"
    WIRE = "razorwire"
    TANK_TRAP = "tank trap"
    INSTALLATION = "installation"


class Trait(Word):
    """A vehicle's type."""

    TANK = "tank"
    FAST = "fast"
    SKIMMER = "skimmer"
    OPEN_TOPPED = "open-topped"


class Character(Word):
    ORDINARY = "ordinary"
    INDEPENDENT = "independent"


class Type(Word):
    PISTOL = "pistol"
    RAPID_FIRE = "rapid fire"
    ASSAULT = "assault"
    HEAVY = "heavy"
    ORDNANCE = "ordnance"
    MELEE = "melee"
    BOMB = "bomb"
    """One attack in an assault, against vehicles only."""


class Area(Word):
    BLAST = "blast"
    LARGE_BLAST = "large blast"
    FLAME = "flame"


class Stat(Word):
    """What an effect acts on. `docs/third-edition-data.md` says what each does."""

    WS = "WS"
    BS = "BS"
    S = "S"
    T = "T"
    W = "W"
    I = "I"  # noqa: E741
    A = "A"
    LD = "Ld"
    SV = "Sv"
    INVULNERABLE = "invulnerable"
    COVER = "cover"
    TO_HIT = "to hit"
    ONE_MISS = "one miss"
    TO_WOUND = "to wound"
    IGNORES_ARMOUR = "ignores armour"
    IGNORES_COVER = "ignores cover"
    STRIKES_LAST = "strikes last"
    FRAG = "frag"
    PENETRATION = "penetration"
    PENETRATION_DICE = "penetration dice"
    PENETRATION_STRENGTH = "penetration strength"
    PINNING = "pinning"
    GETS_HOT = "gets hot"
    JAMS = "jams"
    PSYCHIC = "psychic"
    HOOD = "hood"
    ONE_SHOT = "one shot"
    WEAPONS = "weapons"
    STABLE = "stable"
    MORALE = "morale"
    FEARLESS = "fearless"
    NEVER_PINNED = "never pinned"
    NO_FEAR = "no fear"
    MOB_RULE = "mob rule"
    MOBS_UP = "mobs up"
    MOB_UP_TEST = "mob up test"
    EXECUTES = "executes"
    COMBAT_RESULT = "combat result"
    FALL_BACK_DICE = "fall back dice"
    NO_ADVANCE = "no advance"
    MOVE = "move"
    TERRAIN_DICE = "terrain dice"
    TERRAIN_TEST = "terrain test"
    SLOW = "slow"
    FLEET = "fleet"
    NO_SHOOTING = "no shooting"
    NO_ASSAULT = "no assault"
    CHARGE = "charge"
    SECOND_JUMP = "second jump"
    HIT_AND_RUN = "hit and run"
    DAZED = "dazed"
    STUPID = "stupid"
    TERRIFIES = "terrifies"
    SAVES = "saves"
    SHRUGS_OFF_SHOTS = "shrugs off shots"
    STRIKES_FIRST = "strikes first"
    NEGATES_COVER = "negates cover"
    LURKS = "lurks"
    UNPAIRED = "unpaired"
    ATTACK_DICE = "attack dice"
    SHOTS = "shots"
    ARMOUR_CAP = "armour cap"
    GLANCES_ON = "glances on"
    PENETRATES_ON = "penetrates on"
    LOWER_DAMAGE = "lower damage"
    POWERS = "powers"
    PSYCHIC_DICE = "psychic dice"
    PERILS_SAVE = "perils save"
    PINNING_TEST = "pinning test"
    BULK = "bulk"
    MEDIC = "medic"
    GETS_UP = "gets up"
    SMOKE = "smoke"
    NEVER_STUNNED = "never stunned"
    REPAIR = "repair"
    SHRUGS_OFF = "shrugs off"
    KEEPS_TRACKS = "keeps tracks"
    VOLATILE = "volatile"
    FIRES_AT_SPEED = "fires at speed"
    BAIL_OUT = "bail out"


CHARACTERISTICS = (Stat.WS, Stat.BS, Stat.S, Stat.T, Stat.W, Stat.I, Stat.A, Stat.LD, Stat.SV)


class Token(StrEnum):
    UNIT = "unit"
    """The unit that it has joined."""
    ABOARD = "aboard"
    """The transport or bunker that it is in."""
    SECTION = "section"
    """The part of a building that it is in or on."""
    ACTED = "acted"
    MOVED = "moved"
    """How far, in hundredths of an inch. It stays until its owner's next turn."""
    LOADED = "loaded"
    """It got in or out this turn, or took on passengers."""
    FIRED = "fired"
    BRACED = "braced"
    """It stood still to fire heavy or rapid fire weapons."""
    SCATTERED = "scattered"
    """Its unit ended the Movement phase out of coherency."""
    CHARGED = "charged"
    SWEPT = "swept"
    DEFENDING = "defending"
    """It was assaulted in cover."""
    FOUGHT = "fought"
    FLEEING = "fleeing"
    PINNED = "pinned"
    """This and the next three hold the last player turn for which they last."""
    SHAKEN = "shaken"
    STUNNED = "stunned"
    SMOKE = "smoke"
    SMOKE_SPENT = "smoke spent"
    IMMOBILE = "immobile"
    """How many such results it has had."""
    AIM = "aim"
    """Where its guns last fired, in degrees."""
    DAMAGE = "damage"
    WRECK = "wreck"
    DOWN = "down"
    """A casualty that may yet get up."""
    FLED = "fled"
    """It has left the table for good."""
    ESCAPED = "escaped"
    """It did so by the edge that its mission names."""
    ABSENT = "absent"
    """It takes no part, and is no loss."""
    RESERVE = "reserve"
    DUE = "due"
    """The game turn in which it arrives without a roll."""
    FORCE = "force"
    """Which of two forces it is in."""
    UNAWARE = "unaware"
    """It does nothing until the alarm is raised."""
    LANDED = "landed"
    """It came by deep strike this turn."""
    PRIZE = "prize"
    """It carries what the mission is about."""
    PLANTING = "planting"
    """The turn in which it began to set a charge."""
    CAST = "cast"
    HEALED = "healed"
    AIDED = "aided"
    """Its one re-roll of a miss is spent for this turn."""


class Switch(StrEnum):
    VOLUNTARY_FALL_BACK = "voluntary-fall-back"
    STRICT_RANGES = "strict-ranges"
    MISSION_CHOICE = "mission-choice"
    SPECIAL_CHARACTERS = "special-characters"
    OPEN_PLAY = "open-play"
