"""The numbers that self-play tunes."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Weights:
    caution: float = 0.48
    """What harm that it may take is worth, against harm that it deals now."""
    sharing: float = 1.35
    """How much less an enemy is feared when it has other good targets."""
    force: float = 1.0
    """What a point of troops is worth for the fighting that it has yet to do."""
    quarter: float = 0.37
    """A table quarter, as a share of the army's cost."""
    prize: float = 1.4
    """The prize of a rescue, likewise."""
    last_word: float = 0.065
    """Having the last turn of the battle, likewise."""
    attrition: float = 0.13
    """The share of a unit that a turn is expected to cost."""
    later: float = 0.37
    """What an attack is worth for each turn that it has to wait."""
    looming: float = 0.15
    """What a charge that is two turns off is feared."""
    menace: float = 0.7
    """What it is worth to spoil an enemy's next attack."""
    boldness: float = 1.2
    """What the gains of its own charges are trusted."""
    relief: float = 0.27
    """What it is feared that a charged unit's friends will join the fight."""
    peek: float = 0.42
    """The chance that one move brings a hidden unit into sight."""
    drift: float = 0.005
    """For each inch out of range, as a share of the unit."""
    cohesion: float = 0.007
    """For each inch away from the rest of the army, likewise."""
    pace: float = 0.8
    """The share of its speed that a unit counts on keeping up."""
    frailty: float = 0.55
    """How far the danger in a place takes from the attacks that it could make from there later."""
    dread: float = 0.78
    """A charge that it may suffer, against as much harm from fire."""
    shelter: float = 0.021
    """Being in cover from whatever comes later, as a share of the unit."""
