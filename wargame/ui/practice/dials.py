"""Dials as rows of the card."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

from wargame.engine.corrections import Dial
from wargame.names import slug
from wargame.ui.battle.panels.card import Card, Chip

FEW = 7
"""A count with more values than this is stepped through."""


def add_dials(card: Card, name: str, dials: Sequence[Dial], turn: Callable[[str, int], object]) -> None:
    """Ticks that follow each other share a row."""

    def chip(dial: Dial, key: object, label: str, value: int, chosen: bool = False) -> Chip:
        able = not dial.why_not and dial.least <= value <= dial.most
        action = partial(turn, dial.label, value) if able else None
        return Chip(f"{name}:{slug(dial.label)}{key}", label, action, dial.why_not or "", chosen)

    for ticks, group in groupby((dial for dial in dials if dial.most > dial.least), lambda dial: dial.is_tick):
        if ticks:
            card.chips([chip(dial, "", dial.label, 1 - dial.value, bool(dial.value)) for dial in group])
            continue
        for dial in group:
            card.note(dial.label)
            values, now = range(dial.least, dial.most + 1), dial.value
            if dial.names or len(values) <= FEW:
                labels = dial.names or [f"  {value}  " for value in values]
                card.chips([chip(dial, f":{n}", label, n, n == now) for n, label in zip(values, labels, strict=True)])
            else:
                less, more = chip(dial, ":less", "  −  ", now - 1), chip(dial, ":more", "  +  ", now + 1)
                card.chips([less, chip(dial, ":now", f"    {now}    ", now, True), more])
