"""The game's fixed vocabulary, as the data files and the code both use it."""

from enum import StrEnum

from wargame.schema import Word


class Phase(Word):
    INITIATIVE = "Initiative"
    MOVEMENT = "Movement"
    PSYCHIC = "Psychic"
    SHOOTING = "Shooting"
    FIGHT = "Fight"
    MORALE = "Morale"


class Stat(Word):
    """What an effect changes: a characteristic, a roll, part of a weapon's profile, or something a model may do."""

    M = "M"
    WS = "WS"
    BS = "BS"
    S = "S"
    T = "T"
    A = "A"
    LD = "Ld"
    SV = "Sv"

    HIT = "hit"
    WOUND = "wound"
    SAVE = "save"
    INVULNERABLE = "invulnerable"
    INJURY = "injury"
    NERVE = "nerve"
    ADVANCE = "advance"
    CHARGE = "charge"
    PSYCHIC = "psychic"
    DENY = "deny"

    RANGE = "range"
    STRENGTH = "strength"
    AP = "AP"
    DAMAGE = "damage"
    BONUS_ATTACKS = "bonus attacks"
    PSYBOLT_RANGE = "psybolt range"
    PSYBOLT_DAMAGE = "psybolt damage"

    NORMAL_MOVE = "normal move"
    READY = "ready"
    SHOOT = "shoot"
    OVERWATCH = "overwatch"
    FALL = "fall"
    SHOTS = "shots"
    ATTACKS_WITH = "attacks with it"
    USES = "uses"
    OTHER_WEAPONS = "other weapons"
    AFTER_DAMAGE = "after damage"
    SHRUG = "shrug"
    """The score that saves a wound from being lost."""
    TARGET = "target"
    MOVE = "move"
    FALL_BACK = "fall back"
    CHARGE_RANGE = "charge range"
    PILE_IN = "pile in"
    REACT = "react"
    SUPPORTING_FIRE = "supporting fire"
    FIGHT = "fight"
    STEADY = "steady"
    """Whether it counts as not shaken in its friends' Nerve tests."""
    TERRAIN_TEST = "terrain test"
    EXTRA_GRENADES = "extra grenades"
    TRAPS = "traps"
    STRATEGIES = "strategies"
    UPPER_FLOORS = "upper floors"
    TUNNELS = "tunnels"
    GUARD = "guard"
    """Whether markers near it are safe from destruction."""


class Penalty(Word):
    """What an effect can ignore."""

    LONG_RANGE = "long range"
    OBSCURED = "obscured"
    ONE_FLESH_WOUND = "one flesh wound"
    FLESH_WOUNDS = "flesh wounds"
    ADVANCED = "advanced"
    FELL_BACK = "fell back"
    CLIMBING = "climbing"
    OBSTACLES = "obstacles"
    MOVING = "moving"
    BROKEN = "broken"
    ENGAGED = "engaged"
    SIGHT = "sight"
    LIGHT_AP = "AP -1"
    PENALTIES = "penalties"
    FRIENDS = "friends"


class Reroll(Word):
    ONES = "ones"
    FAILED = "failed"
    ANY = "any"
    SUCCESSES = "successes"
    SIXES = "sixes"


class Special(Word):
    """What an effect can do that no number describes."""

    REANIMATE = "reanimate"
    SEVER = "sever"
    DRILL = "drill"
    ROLL_OFF = "roll-off"
    DANGEROUS = "dangerous"


class Purse(Word):
    """Where Command Points are kept. These are keys of `Side.counters`."""

    VETERAN = "for Veteran tactics"
    FLEETING = "for this round"
    MAIN = "command points"


class To(Word):
    """Whom a rule acts on, if not on the model whose moment it is or that was picked."""

    TEAM = "team"
    TARGET = "target"
    TARGETS_TEAM = "target's team"


class Backfire(Word):
    OUT = "out of action"
    MORTAL_WOUND = "mortal wound"
    ONE_MORTAL_WOUND = "one mortal wound"
    """However many dice trigger it."""


class Until(Word):
    ROLL = "roll"
    """The next Injury roll."""
    PHASE = "phase"
    ROUND = "round"
    NEXT_ROUND = "next round"
    BATTLE = "battle"


class Who(Word):
    FRIENDS = "friends"
    OTHER_FRIENDS = "other friends"
    ENEMIES = "enemies"
    SELF = "self"


class At(Word):
    """The moments at which a tactic or an ability can act."""

    BEFORE_DEPLOYMENT = "before deployment"
    AFTER_DEPLOYMENT = "after deployment"
    ROUND_START = "round start"
    PHASE_START = "phase start"
    TURN_START = "turn start"
    PHASE_END = "phase end"
    ROUND_END = "round end"
    BEFORE_NERVE_TESTS = "before nerve tests"
    AFTER_ROLL = "after a roll"
    AFTER_TACTIC = "after a tactic"
    AFTER_ORDER = "after an order"
    AFTER_CANTICLE = "after a canticle"
    POSITIONS_CHANGE = "positions change"

    # The rest are one model's moments. The first three are offered among the options of its own decision.
    CHOSEN_TO_MOVE = "chosen to move"
    ADVANCES = "advances"
    CHOSEN_TO_ATTACK = "chosen to attack"
    AFTER_MOVING = "after moving"
    DECLARES_CHARGE = "declares a charge"
    IS_CHARGED = "is charged"
    ENDS_CHARGE = "ends a charge"
    PSYCHIC_TEST = "takes a Psychic test"
    TARGETS = "picks a target"
    IS_TARGETED = "is targeted"
    MARKS = "hits with a markerlight"
    AFTER_ATTACKING = "after attacking"
    IS_DAMAGED = "is damaged"
    LOSING_WOUND = "would lose a wound"
    BEFORE_INJURY = "before its Injury roll"
    LOST_WOUNDS = "has lost a wound"
    INJURED_OUT = "is put out by an Injury roll"
    TAKEN_OUT = "is taken out"
    TAKES_OUT = "takes an enemy out"
    FALLS = "fails a Falling test"


class Switch(Word):
    SCOUTING = "scouting"
    ADVANCED_TERRAIN = "advanced-terrain"
    SECTOR_IMPERIALIS = "sector-imperialis"
    UNALIGNED = "unaligned"
    OPEN_PLAY = "open-play"


class WeaponType(Word):
    ASSAULT = "Assault"
    HEAVY = "Heavy"
    RAPID_FIRE = "Rapid Fire"
    GRENADE = "Grenade"
    PISTOL = "Pistol"
    MELEE = "Melee"


class Specialism(Word):
    LEADER = "Leader"
    COMBAT = "Combat"
    COMMS = "Comms"
    DEMOLITIONS = "Demolitions"
    HEAVY = "Heavy"
    MEDIC = "Medic"
    SCOUT = "Scout"
    SNIPER = "Sniper"
    VETERAN = "Veteran"
    ZEALOT = "Zealot"


class Resource(Word):
    INTELLIGENCE = "Intelligence"
    MATERIEL = "Materiel"
    MORALE = "Morale"
    TERRITORY = "Territory"


class Token(StrEnum):
    """What a model carries in `Model.tokens`. All but `KEPT_TOKENS` go at the end of the round."""

    FLESH_WOUNDS = "flesh wounds"
    SHAKEN = "shaken"
    FELLED_BY = "felled by side"
    ACTED = "acted"
    """Has had its turn in this phase."""
    BEGAN_ENGAGED = "began engaged"
    MOVED = "moved"
    ADVANCED = "advanced"
    FELL_BACK = "fell back"
    RETREATED = "retreated"
    READIED = "readied"
    CHARGING = "charging"
    """From declaring a charge until it has moved or fallen short."""
    FIGHTING = "fighting"
    """From piling in until it has consolidated."""
    TRIED_CHARGE = "tried charge"
    CHARGED = "charged"
    WAS_CHARGED = "was charged"
    THREW_GRENADE = "threw grenade"
    FIRED_GUN = "fired gun"
    DENIED = "denied"
    ORDERED = "ordered"
    FOUGHT = "fought"
    SLEW = "slew"
    """Took an enemy out of action in this round's Fight phase."""
    GAVE_SUPPORT = "gave supporting fire"
    MARKERLIGHTS = "markerlights"
    SHIELDED_BY = "shielded by"
    OWED_WOUNDS = "owed mortal wounds"
    DYING = "dying"
    JUMPING = "jumping"
    MANIPULATED = "manipulated"
    SET_ASIDE = "set aside"
    CAPTURED_BY = "captured by side"
    ESCAPED = "escaped"
    TUNNEL = "entered manhole"
    TUNNEL_ROUND = "entered tunnels in round"
    WITHDREW = "withdrew"
    KILLS = "kills"
    USED_TACTIC = "used a tactic of its specialism"


SPENT = "spent "
"""Before a weapon's id, the token that counts its uses. It is kept too."""
AWAY_TOKENS = (Token.FELLED_BY, Token.CAPTURED_BY, Token.ESCAPED, Token.TUNNEL, Token.TUNNEL_ROUND, Token.WITHDREW)
"""How a model came to leave the table."""
KEPT_TOKENS = frozenset((Token.FLESH_WOUNDS, Token.SHAKEN, Token.KILLS, Token.USED_TACTIC, *AWAY_TOKENS))
PHASE_TOKENS = (
    Token.ACTED,
    Token.THREW_GRENADE,
    Token.FIRED_GUN,
    Token.DENIED,
    Token.FOUGHT,
    Token.GAVE_SUPPORT,
    Token.MARKERLIGHTS,
    Token.SHIELDED_BY,
    Token.JUMPING,
)


def charged_token(target: int) -> str:
    """Carried by a model whose charge had this one among its targets."""
    return f"charged {target}"


class Count(StrEnum):
    """What a side carries in `Side.counters`."""

    CP = "command points"
    BROKEN = "broken"
    WITHDRAWN = "withdrawn"
    GRENADES = "grenades thrown"
    EXTRA_GRENADES = "extra grenades thrown"
    BANKED = "victory points banked"
    DESTROYED = "markers destroyed"


ENGAGED = 1.0
FLESH_WOUND_BOXES = 3
