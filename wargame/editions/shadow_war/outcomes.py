"""What an attack may come to: in words for the odds card, and in points for the computer."""

from wargame.editions.shadow_war.basics import View, card
from wargame.editions.shadow_war.damage import Fate, Lot
from wargame.engine.attacks import Chance
from wargame.engine.events import Tone
from wargame.engine.state import Model

Fates = dict[Fate, float]
_TONES: dict[str, Tone] = {"wounded": "warning", "flesh wound": "warning", "pinned": "good", "no effect": "plain"}


def chances(start: Fate, fates: Fates, living: bool = True, apart: bool = False) -> tuple[Chance, ...]:
    """With `apart`, down and out of action are told apart."""
    merged = living and not apart and start.lot is Lot.UP
    worst = "down or out" if merged else "out of action" if living else "destroyed"
    hurt = "wounded" if start.wounds > 1 else "flesh wound"
    found = dict.fromkeys((worst, "down", "webbed", hurt, "pinned", "no effect"), 0.0)
    for fate, chance in fates.items():
        if fate.lot is Lot.OUT or fate.lot > start.lot:
            found[worst if merged or fate.lot is Lot.OUT else "down"] += chance
        elif fate.webbed or fate.flesh > start.flesh or fate.wounds < start.wounds:
            found["webbed" if fate.webbed else hurt] += chance
        else:
            found["pinned" if fate.pinned and not start.pinned else "no effect"] += chance
    return tuple(
        Chance(label, chance, _TONES.get(label, "bad"))
        for label, chance in found.items()
        if chance or label in (worst, "no effect")
    )


def _health(fate: Fate, wounds: int) -> float:
    if fate.lot:
        return {Lot.DOWN: 0.25, Lot.COMATOSE: 0.15, Lot.OUT: 0.0}[fate.lot]
    return (
        (0.4 + 0.6 * fate.wounds / wounds)
        * 0.85**fate.flesh
        * (0.85 if fate.pinned else 1)
        * (0.5 if fate.webbed else 1)
    )


def harm_worth(scene: View, victim: Model, fates: Fates) -> float:
    """The points that the victim is expected to lose."""
    wounds = max(card(scene, victim).wounds, victim.wounds)
    left = sum(chance * _health(fate, wounds) for fate, chance in fates.items())
    return scene.rules.worth(victim) * (_health(Fate.of(victim), wounds) - left)
