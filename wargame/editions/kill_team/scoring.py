"""Victory points."""

import shapely

from wargame.editions.kill_team import missions
from wargame.editions.kill_team.basics import Table, card, is_broken, roster
from wargame.editions.kill_team.markers import controller
from wargame.editions.kill_team.words import Count, Token
from wargame.editions.kill_team.zones import zones
from wargame.engine.state import Marker, Model, Status
from wargame.table.geometry import TOLERANCE, XY

OBJECTIVE = "objective"
FOUND = "found"

_LABELS = {
    "held markers": "Objective markers",
    "kills": "Enemies taken out",
    "specialist kills": "Specialists taken out",
    "leader kills": "Leaders taken out",
    "captures": "Prisoners",
    "destroyed markers": "Markers destroyed",
    "standing markers": "Markers standing",
    "escaped": "Got through",
    "enemies not escaped": "Enemies held back",
    "enemy broken": "Enemy broken",
}


def primary_objective(scene: Table) -> missions.Objective | None:
    rolled = scene.state.notes.get(OBJECTIVE)
    return scene.rules.mission.objectives[rolled[0]] if rolled else None


def scoring(scene: Table, side: int) -> list[missions.ScoringPart]:
    objective = primary_objective(scene)
    parts = scene.rules.mission.scoring + (objective.scoring if objective else ())
    return [part for part in parts if part.serves(side)]


def _intended_places(scene: Table) -> dict[int, XY]:
    """Where each marker would lie if no terrain had been in the way."""
    terrain, places = scene.rules.terrain, {marker.id: marker.point[:2] for marker in scene.state.markers}
    first = next(
        (p for p in scene.rules.mission.setup if isinstance(p, missions.FixedMarkers | missions.PlacedMarkers)), None
    )
    if isinstance(first, missions.FixedMarkers):
        places |= {n: (x * terrain.width, y * terrain.depth) for n, (x, y) in enumerate(first.at) if n in places}
    return places


def _worth(scene: Table, part: missions.HeldMarkers, marker: Marker, side: int) -> int:
    shapes = zones(scene)
    enemy_zones = [zone for other, zone in enumerate(shapes) if other != side]
    if part.once_found and FOUND not in scene.state.notes:
        return 0
    if part.in_enemy_zone and not any(shapely.intersects_xy(zone, *marker.point[:2]) for zone in enemy_zones):
        return 0
    places = _intended_places(scene)
    if part.centre is not None and places[marker.id] == (scene.rules.terrain.width / 2, scene.rules.terrain.depth / 2):
        return part.centre
    if part.nearest_own_zone is not None and shapes:
        away = {number: shapes[side].distance(shapely.Point(place)) for number, place in places.items()}
        if away[marker.id] <= min(away.values()) + TOLERANCE:
            return part.nearest_own_zone
    return part.points


def marker_worth(scene: Table, marker: Marker, side: int) -> int:
    """What controlling the marker scores for this side."""
    return sum(_worth(scene, p, marker, side) for p in scoring(scene, side) if isinstance(p, missions.HeldMarkers))


def held_worth(scene: Table, part: missions.HeldMarkers, side: int) -> int:
    return sum(_worth(scene, part, marker, side) for marker in scene.state.markers if controller(scene, marker) == side)


def _foes(scene: Table, side: int) -> list[Model]:
    return [model for other in range(len(scene.state.sides)) if other != side for model in roster(scene, other)]


def points_for(scene: Table, part: missions.ScoringPart, side: int) -> int:
    counters, foes = scene.state.sides[side].counters, _foes(scene, side)
    if isinstance(part, missions.HeldMarkers):
        return 0 if part.each_round else held_worth(scene, part, side)
    if isinstance(part, missions.Captures):
        taken = [model for model in foes if model.tokens.get(Token.CAPTURED_BY) == side]
        return sum(part.leader if card(scene, model).leader else part.points for model in taken)
    out = [card(scene, model) for model in foes if model.status is Status.OUT]
    counts = {
        "kills": sum(model.tokens.get(Token.FELLED_BY) == side for model in scene.state.models),
        "specialist kills": sum(of.member.specialism is not None for of in out),
        "leader kills": sum(of.leader for of in out),
        "destroyed markers": counters.get(Count.DESTROYED, 0),
        "standing markers": len(scene.state.markers),
        "escaped": sum(Token.ESCAPED in model.tokens for model in roster(scene, side)),
        "enemies not escaped": sum(Token.ESCAPED not in model.tokens for model in foes),
        "enemy broken": sum(is_broken(scene, other) for other in scene.state.order if other != side),
    }
    return part.points * counts[part.part]


def score_sheet(scene: Table, side: int) -> dict[str, int]:
    """The victory points that the side would have if the battle ended now."""
    sheet: dict[str, int] = {}
    for part in scoring(scene, side):
        sheet[_LABELS[part.part]] = sheet.get(_LABELS[part.part], 0) + points_for(scene, part, side)
    if banked := scene.state.sides[side].counters.get(Count.BANKED):
        sheet[_LABELS["held markers"]] += banked
    return sheet


def victory_points(scene: Table, side: int) -> int:
    return sum(score_sheet(scene, side).values())
