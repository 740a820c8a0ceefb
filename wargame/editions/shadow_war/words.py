"""The fixed words of the edition: what effects may act on, and what the state keeps."""

import math
from enum import StrEnum

from wargame.schema import Word

ARC = math.pi / 2
"""A fighter's front."""
COMRADE = 2.0
"""How near a friend steadies a pinned fighter, or shakes it by falling."""
CRAWL = 2.0
HIGH_IMPACT = 7


class Phase(StrEnum):
    MOVEMENT = "Movement"
    SHOOTING = "Shooting"
    MELEE = "Hand-to-hand"
    RECOVERY = "Recovery"


class Switch(StrEnum):
    FALLING = "falling"
    STRAY_SHOTS = "stray-shots"
    EXPLODING_WEAPONS = "exploding-weapons"
    ATTACKING_TERRAIN = "attacking-terrain"
    FEAR = "fear"
    HATRED = "hatred"
    FRENZY = "frenzy"
    CACHES = "caches"
    ATTACKER = "attacker"
    OPEN_PLAY = "open-play"


class Role(Word):
    LEADER = "leader"
    TROOPER = "trooper"
    SPECIALIST = "specialist"
    NEW_RECRUIT = "new recruit"
    DRONE = "drone"
    OPERATIVE = "operative"
    RETINUE = "retinue"
    """Comes with an operative."""
    PLATFORM = "platform"
    STRUCTURE = "structure"


class Sort(Word):
    MELEE = "melee"
    PISTOL = "pistol"
    BASIC = "basic"
    SPECIAL = "special"
    HEAVY = "heavy"
    GRENADE = "grenade"
    POWER = "power"
    ARMOUR = "armour"
    EQUIPMENT = "equipment"
    SIGHT = "sight"
    AMMUNITION = "ammunition"
    RELOAD = "reload"


FITTINGS = (Sort.SIGHT, Sort.AMMUNITION, Sort.RELOAD)
LONG_GUNS = (Sort.BASIC, Sort.SPECIAL, Sort.HEAVY)


class Shape(Word):
    SMALL = "small blast"
    LARGE = "large blast"
    FLAMER = "flamer"


class Table(Word):
    """Of skills."""

    COMBAT = "Combat"
    FEROCITY = "Ferocity"
    GUERILLA = "Guerilla"
    AGILITY = "Agility"
    MUSCLE = "Muscle"
    SHOOTING = "Shooting"
    STEALTH = "Stealth"


class Stat(Word):
    """What an effect acts on. Where no number is read, having the effect is all that counts."""

    M = "M"
    WS = "WS"
    BS = "BS"
    S = "S"
    T = "T"
    W = "W"
    I = "I"  # noqa: E741
    A = "A"
    LD = "Ld"

    PACE = "pace"
    WINGS = "wings"
    OPEN_GROUND = "open ground"
    SCALES_WALLS = "scales walls"
    LEAP = "leap"
    LONG_LEAP = "long leap"
    LANDS_WELL = "lands well"
    UNHURT_BY_FALLS = "unhurt by falls"
    HARNESS = "harness"
    FOLLOW_UP = "follow-up"
    MUST_CHARGE = "must charge"
    ONLY_CHARGES = "only charges"
    NO_MOVING = "no moving"
    ARRIVES_LATE = "arrives late"
    FIRST_TURN = "first turn"

    NO_HIDING = "no hiding"
    HIDES_RUNNING = "hides running"
    HIDES_WATCHING = "hides watching"
    SPOTTING = "spotting"
    SENTRY_ROLL = "sentry roll"
    SUPPORTING_FIRE = "supporting fire"

    NO_SHOOTING = "no shooting"
    SHOOTS_RUNNING = "shoots running"
    SET_UP_TO_FIRE = "set up to fire"
    HIT = "hit"
    RANGE = "range"
    TELESCOPE = "telescope"
    SHROUD = "shroud"
    CONCEALMENT = "concealment"
    COVER = "cover"
    ALWAYS_IN_COVER = "always in cover"
    SUSTAINED = "sustained"
    SHOTS = "shots"
    TWO_PISTOLS = "two pistols"
    NO_SCATTER = "no scatter"
    CATCH = "catch"
    SILENT = "silent"
    NOISY = "noisy"
    DEMOLITION = "demolition"
    NOT_THROWN = "not thrown"
    FUSE = "fuse"

    AMMO = "ammo"
    AMMO_EVERY_TIME = "ammo every time"
    UNRELIABLE = "unreliable"
    RARE = "rare"
    RELOAD = "reload"
    TEAM_RELOAD = "team reload"
    FIRST_JAM = "first jam"

    STRENGTH = "strength"
    DAMAGE = "damage"
    SAVE_MODIFIER = "save modifier"
    WOUND = "wound"
    WOUND_AT_WORST = "wound at worst"
    TOXIC = "toxic"
    WOUNDS_THE_MIND = "wounds the mind"
    NO_ARMOUR = "no armour"
    CONCUSSIVE = "concussive"
    SOULRAZOR = "soulrazor"
    WEBS = "webs"
    SICKENS = "sickens"
    SAVE = "save"
    SAVE_ON_2D6 = "save on 2D6"
    INVULNERABLE = "invulnerable"
    DODGE = "dodge"
    GLINT = "glint"
    SHRUG = "shrug"
    INJURY = "injury"
    RECOVERY = "recovery"
    REANIMATES = "reanimates"

    UNPINNED = "unpinned"
    ESCAPE = "escape"
    ESCAPES_ALONE = "escapes alone"
    ESCAPES_AT_ONCE = "escapes at once"
    NERVE = "nerve"
    LEADERSHIP_TEST = "leadership test"
    FEAR = "fear"
    FEARLESS = "fearless"
    UNINSPIRING = "uninspiring"
    NEVER_BOTTLES = "never bottles"
    FAITH = "faith"
    DRUGS = "drugs"

    ATTACK_DICE = "attack dice"
    MOST_DICE = "most dice"
    SCORE = "score"
    CHARGE_BONUS = "charge bonus"
    PARRIES = "parries"
    NO_PARRY = "no parry"
    BLOCK = "block"
    FEINT = "feint"
    CRITICAL = "critical"
    FUMBLES = "fumbles"
    EACH_FUMBLE = "each fumble"
    FIRST_FUMBLE = "first fumble"
    TIE = "tie"
    WINS_TIES = "wins ties"
    NO_SECOND_WEAPON = "no second weapon"
    BURLY = "burly"
    ENCUMBERED = "encumbered"
    NOT_OUTNUMBERED = "not outnumbered"
    EXTRA_WEAPON = "extra weapon"
    KNIFE_ONLY = "knife only"
    NO_ATTACKS = "no attacks"
    KEEPS_WEAPONS = "keeps weapons"


CHARACTERISTICS = tuple(Stat)[:9]
FULL_NAMES = {
    Stat.M: "Move",
    Stat.WS: "Weapon Skill",
    Stat.BS: "Ballistic Skill",
    Stat.S: "Strength",
    Stat.T: "Toughness",
    Stat.W: "Wounds",
    Stat.I: "Initiative",
    Stat.A: "Attacks",
}
ADVANCES = {
    2: (Stat.T, Stat.W),
    3: (Stat.T, Stat.W),
    4: (Stat.S, Stat.A),
    10: (Stat.M, Stat.I),
    11: (Stat.WS, Stat.BS),
    12: (Stat.WS, Stat.BS),
}
"""By the 2D6 roll. Any other gives a skill."""
RAISABLE = CHARACTERISTICS[:8]
RANKS = (Role.LEADER, Role.TROOPER, Role.SPECIALIST)
"""The roles that advance."""


class At(StrEnum):
    """The moments at which scripts and missions act."""

    HIRED = "hired"
    MUSTER = "muster"
    DEPLOYED = "deployed"
    TURN_START = "turn start"
    OPENING = "opening"
    """Offered as what a fighter does with its turn, before any charge."""
    SHOOTING_START = "shooting start"
    INSTEAD_OF_SHOOTING = "instead of shooting"
    BEFORE_SHOOTING = "before shooting"
    FIRING = "firing"
    TARGETED = "targeted"
    HIT = "hit"
    PINS = "pins"
    FIRED = "fired"
    HAS_SHOT = "has shot"
    MELEE_START = "melee start"
    WON = "won"
    WOUNDED = "wounded"
    FOUGHT = "fought"
    SLEW = "slew"
    OUT = "out"


class Until(StrEnum):
    PHASE = "phase"
    TURN = "turn"
    OWN_TURN_STARTS = "own turn starts"
    OWN_TURN_ENDS = "own turn ends"
    FREED = "freed"
    BATTLE = "battle"


class Token(StrEnum):
    PINNED = "pinned"
    DOWN = "down"
    COMATOSE = "comatose"
    BROKEN = "broken"
    COWED = "cowed"
    """It has been broken at some time in this battle."""
    HIDDEN = "hidden"
    FLESH = "flesh wounds"
    SICK = "sickness"
    WIELDS = "wields"
    LOOT = "loot"
    FASTENED = "fastened"
    ABSENT = "absent"
    """It takes no part in this mission."""
    CAPTIVE = "captive"
    CREW = "crew"
    """On a platform: its gunner."""
    QUARRY = "quarry"
    GROUP = "group"
    LEFT_BY = "left by"
    SLAIN_IN_MELEE = "slain in melee"
    FELLED_BY = "felled by"
    """In a campaign: the enemy that last put it down or out."""
    ROLLED_M = "rolled M"
    ROLLED_A = "rolled A"

    # Until the fighter's next turn starts.
    MOVED = "moved"
    RAN = "ran"
    OVERWATCH = "overwatch"
    CALMED = "calmed"

    # Until the turn ends.
    CHARGED = "charged"
    WAS_CHARGED = "was charged"
    CAUGHT_ALONE = "caught alone"
    OVER_OBSTACLE = "over obstacle"
    IDLE = "idle"
    WATCHED = "watched"
    """It gave up the turn for overwatch, even if it has lost that since."""
    LYING_SINCE_START = "lying since start"
    JUST_BROKEN = "just broken"
    DESIGNATED = "designated"
    ENTERED = "entered"
    SHOT = "shot"
    ALERTED = "alerted"
    CUTTING = "cutting"

    # Until the phase ends.
    ACTED = "acted"
    JUMPING = "jumping"
    FLYING = "flying"
    NO_SIGHT = "no sight"
    SHOOTS_AGAIN = "shoots again"
    CHOSEN_FOE = "chosen foe"
    BOUTS = "bouts"
    FOLLOWED_UP = "followed up"
    EXTRA_HIT = "extra hit"


_TOKENS = tuple(Token)
OWN_TURN_TOKENS = frozenset(_TOKENS[_TOKENS.index(Token.MOVED) : _TOKENS.index(Token.CHARGED)])
TURN_TOKENS = frozenset(_TOKENS[_TOKENS.index(Token.CHARGED) :])
PHASE_TOKENS = frozenset(_TOKENS[_TOKENS.index(Token.ACTED) :])
FIRST_TURN = "first turn"
"""The note of who starts, where the mission says."""
ENGAGED = "engaged "
"""Followed by the opponent's id. The value is 1 until the two have fought, and then 2."""
TRIED = "tried "
"""Followed by a script's name, until the phase ends."""
