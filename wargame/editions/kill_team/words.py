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


class Penalty(Word):
    """What an effect can ignore."""

    LONG_RANGE = "long range"
    OBSCURED = "obscured"
    ONE_FLESH_WOUND = "one flesh wound"
    FLESH_WOUNDS = "flesh wounds"
    ADVANCED = "advanced"
    FELL_BACK = "fell back"
    CLIMBING = "climbing"


class Reroll(Word):
    ONES = "ones"
    FAILED = "failed"


class Backfire(Word):
    OUT = "out of action"
    MORTAL_WOUND = "mortal wound"


class Until(Word):
    PHASE = "phase"
    ROUND = "round"
    NEXT_ROUND = "next round"
    BATTLE = "battle"


class Who(Word):
    FRIENDS = "friends"
    OTHER_FRIENDS = "other friends"
    ENEMIES = "enemies"


class At(Word):
    """The moments at which a tactic or an ability can act. Each has its hook in `moments`."""

    PHASE_START = "phase start"
    CHOSEN_TO_ATTACK = "chosen to attack"
    BEFORE_NERVE_TESTS = "before nerve tests"
    AFTER_ROLL = "after a roll"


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
    TRIED_CHARGE = "tried charge"
    CHARGED = "charged"
    WAS_CHARGED = "was charged"
    THREW_GRENADE = "threw grenade"
    FIRED_GUN = "fired gun"
    DENIED = "denied"
    ORDERED = "ordered"


KEPT_TOKENS = frozenset({Token.FLESH_WOUNDS, Token.SHAKEN, Token.FELLED_BY})
PHASE_TOKENS = (Token.ACTED, Token.THREW_GRENADE, Token.FIRED_GUN, Token.DENIED)


def charged_token(target: int) -> str:
    """Carried by a model whose charge had this one among its targets."""
    return f"charged {target}"


class Count(StrEnum):
    """What a side carries in `Side.counters`."""

    CP = "command points"
    BROKEN = "broken"
    GRENADES = "grenades thrown"


ENGAGED = 1.0
FLESH_WOUND_BOXES = 3
