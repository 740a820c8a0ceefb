"""The numbers that self-play tunes."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Weights:
    caution: float = 1.5
    """Harm that it may take, against harm that it deals now."""
    sharing: float = 0.8
    """How far friends in view draw the enemy's attacks away."""
    pinning: float = 0.12
    """The share of a fighter's worth that a lost turn costs."""
    lane: float = 0.28
    """A shot that it should have next turn, against one now."""
    approach: float = 0.38
    """The same for a shot or a charge that it has yet to get near enough for."""
    watch: float = 0.6
    """A shot on overwatch, which may never come."""
    haste: float = 0.0012
    """The share of a fighter's worth in an inch nearer the enemy. It grows as the battle drags on."""
    nerve: float = 0.9
    """How far the race to the bottle test bends the worth of fighters."""
    quality: float = 0.45
    """How far a fighter's points count, where a bottle test only counts heads."""
    loot: float = 2.0
    """Most of the loot, in fighters."""
    task: float = 0.5
    """A turn's run toward a raid's goal, in fighters."""
    spacing: float = 0.5
    """The harm that a template or a fall of nerve carries over to a neighbour."""
    company: float = 0.006
    """The share of a fighter's worth in each inch that it strays from its friends."""
    melee: float = 1.0
    """Harm in hand-to-hand, against harm by shooting."""
