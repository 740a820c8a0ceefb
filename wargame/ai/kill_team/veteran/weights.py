"""The numbers that self-play tunes."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Weights:
    caution: float = 0.861
    """A loss of its own against the same loss for the enemy."""
    future: float = 0.45
    """Next round's blows against this round's."""
    bodies: float = 0.644
    """How much of a model's worth is being one more body, against its points."""
    victory_point: float = 7.0
    """In a mission that is won or lost by about eight of them."""
    rout: float = 50.0
    """What breaking a team is worth where that wins the battle."""
    leader: float = 2.01
    """What a Leader adds to its worth in each round to come."""
    command_point: float = 3.0
    roaming: float = 2.37
    """The odds that an enemy who has yet to move finds its best shot."""
    charging: float = 0.872
    """How much of a charge that has yet to be declared is counted."""
    hunger: float = 0.5
    """What each inch from the enemy costs a model, while its side needs prisoners."""
    haste: float = 0.0579
    """What each inch takes off the prospect of holding a marker."""
    prospects: float = 0.8
    """Markers held in later rounds against those held in this one."""
    flight: float = 0.08
    """What each inch takes off the prospect of leaving the table."""
