"""What units do in a campaign's battle that earns them experience."""

from enum import StrEnum

from wargame.editions.third.basics import View, present
from wargame.editions.third.cards import Unit


class Feat(StrEnum):
    ASSAULT = "assaults won"
    VEHICLE = "vehicles destroyed"
    BUNKER = "bunkers destroyed"
    SABOTAGE = "installations destroyed"


def together(scene: View, unit: Unit) -> set[Unit]:
    """The units, as they were chosen, whose models are in this one now."""
    return {scene.rules.units[scene.rules.homes[model.id]] for model in present(scene, unit)}


def feats(scene: View, unit: Unit, feat: Feat) -> int:
    return scene.state.notes.get(f"{feat} {unit.id}", (0,))[0]


def credit(scene: View, unit: Unit, feat: Feat) -> None:
    """A character shares in what the squad does while he is with it. Only a unit with a roster card keeps count."""
    for each in sorted(together(scene, unit), key=lambda each: each.id):
        if each.card is not None:
            scene.state.notes[f"{feat} {each.id}"] = (feats(scene, each, feat) + 1,)


def forget_feats(scene: View, unit: Unit) -> None:
    for feat in Feat:
        scene.state.notes.pop(f"{feat} {unit.id}", None)
