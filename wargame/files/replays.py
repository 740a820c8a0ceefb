"""Opening a save to watch it, and starting a new battle from a moment of it."""

from collections.abc import Sequence
from pathlib import Path

from wargame.editions import rules_from
from wargame.engine.battle import Battle
from wargame.engine.timeline import Timeline
from wargame.files.documents import blaming
from wargame.files.saves import load
from wargame.files.setups import fresh_seed


def load_timeline(path: Path) -> Timeline:
    battle = load(path)
    with blaming(path):
        return Timeline(battle)


def branch(timeline: Timeline, frame: int, players: Sequence[str], same_dice: bool) -> Battle:
    """With the same dice, the same answers lead to the same end."""
    rules = timeline.rules
    if tuple(players) != rules.setup.players:
        rules = rules_from(rules.setup.plain() | {"players": list(players)})
    return timeline.branch(frame, rules, timeline.battle.seed if same_dice else fresh_seed())
