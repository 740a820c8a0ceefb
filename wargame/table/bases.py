"""Collision between bases, in a pymunk space that mirrors the battle and is never saved."""

from functools import cached_property
from typing import TYPE_CHECKING

from wargame.table.geometry import TOLERANCE, XY, Body
from wargame.table.overlaps import hull_corners, overlaps, push

if TYPE_CHECKING:
    import pymunk

FEW = 48
"""Among no more bases than this, seeing that none is near is quicker than bringing the space up to date."""


def fixed_shape(space: "pymunk.Space", body: Body, margin: float = 0.0) -> "pymunk.Shape":
    """The base or hull where it stands, grown by the margin."""
    import pymunk

    if body.hull:
        return pymunk.Poly(space.static_body, hull_corners(body), radius=margin)
    return pymunk.Circle(space.static_body, body.radius + margin, (body.x, body.y))


def _any_near(body: Body, crowd: tuple[Body, ...]) -> bool:
    x, y, reach = body.x, body.y, body.radius + TOLERANCE
    for other in crowd:
        dx, dy, apart = other.x - x, other.y - y, reach + other.radius
        if dx * dx + dy * dy < apart * apart and other.id != body.id:
            return True
    return False


class Bases:
    def __init__(self) -> None:
        self._shapes: dict[Body, pymunk.Shape] = {}
        self._bodies: dict[pymunk.Shape, Body] = {}
        self._mirrored: tuple[Body, ...] = ()

    @cached_property
    def _space(self) -> "pymunk.Space":
        """Made when it is first needed, which for most scenes is never."""
        import pymunk

        return pymunk.Space()

    def overlapping(self, body: Body, crowd: tuple[Body, ...]) -> list[Body]:
        """The other bodies of the crowd that are in this one's space. Touching is not overlapping."""
        if body.hull:
            return self._under_hull(body, crowd)
        return sorted(other for other, _ in self._contacts(body, crowd))

    def push_clear(self, body: Body, crowd: tuple[Body, ...]) -> XY:
        """Where the base comes to rest when the bases that it overlaps push it away."""
        if body.hull:
            return self._push_hull(body, crowd)
        for _ in range(8):
            contacts = self._contacts(body, crowd)
            if not contacts:
                break
            _, hit = min(contacts, key=lambda contact: (contact[1].distance, contact[0].id))
            step = hit.gradient * (body.radius - hit.distance + TOLERANCE / 2)
            body = body.at((body.x + step.x, body.y + step.y, body.z))
        return body.x, body.y

    def _under_hull(self, body: Body, crowd: tuple[Body, ...]) -> list[Body]:
        return sorted(other for other, _ in self._contacts(body, crowd) if overlaps(body, other))

    def _push_hull(self, body: Body, crowd: tuple[Body, ...]) -> XY:
        for _ in range(8):
            under = self._under_hull(body, crowd)
            if not under:
                break
            depth, nx, ny = max(push(body, other) for other in under)
            depth += TOLERANCE / 2
            body = body.at((body.x + nx * depth, body.y + ny * depth, body.z))
        return body.x, body.y

    def _contacts(self, body: Body, crowd: tuple[Body, ...]) -> list[tuple[Body, "pymunk.PointQueryInfo"]]:
        if len(crowd) <= FEW and not _any_near(body, crowd):
            return []
        import pymunk

        self._mirror(crowd)
        contacts = []
        for hit in self._space.point_query((body.x, body.y), body.radius - TOLERANCE, pymunk.ShapeFilter()):
            other = self._bodies[hit.shape]
            if other.id != body.id and body.z < other.z + other.height and other.z < body.z + body.height:
                contacts.append((other, hit))
        return contacts

    def _mirror(self, crowd: tuple[Body, ...]) -> None:
        """Replaces only the bases that moved: rebuilding the whole space costs more than the move's other checks."""
        if crowd is self._mirrored:
            return
        self._mirrored = crowd
        for gone in self._shapes.keys() - crowd:
            shape = self._shapes.pop(gone)
            del self._bodies[shape]
            self._space.remove(shape)
        for body in crowd:
            if body not in self._shapes:
                shape = fixed_shape(self._space, body)
                self._space.add(shape)
                self._shapes[body] = shape
                self._bodies[shape] = body
