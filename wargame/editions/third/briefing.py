"""The mission in the window's terms: the score, the aim, and the ground that matters."""

from wargame.editions.third.basics import View, card, is_alive
from wargame.editions.third.grounds import CORNERS, HOME, quarter, zone
from wargame.editions.third.victory import quarters
from wargame.engine.display import Blurb, Objective, Zone
from wargame.names import plural


def progress(scene: View) -> str:
    return f"turn {scene.state.round} of {scene.rules.mission.turns}" if scene.state.round else "deployment"


def standing(scene: View, side: int) -> str:
    return plural(quarters(scene).count(side), "quarter") if scene.state.round else ""


def tally(scene: View, side: int) -> list[Blurb]:
    army = [model for model in scene.state.models if model.side == side]
    left = list(filter(is_alive, army))
    return [
        Blurb("Quarters held", str(quarters(scene).count(side))),
        Blurb("Models left", f"{len(left)} of {len(army)}"),
        Blurb("Points left", str(sum(card(scene, model).points for model in left))),
    ]


def aim(scene: View) -> str:
    return (
        f"Hold more table quarters after turn {scene.rules.mission.turns}. A quarter is held by a mobile vehicle "
        "or a unit over half strength, if the enemy has neither in it. Characters do not count."
    )


def areas(scene: View) -> list[Zone]:
    if not scene.state.round:
        return [Zone(zone(scene, side), side, "Deployment zone") for side in (0, 1) if HOME in scene.state.notes]
    return [Zone(quarter(scene, n), holder, f"The {CORNERS[n]} quarter") for n, holder in enumerate(quarters(scene))]


def counters(scene: View) -> list[Objective]:
    return []
