"""Collision between bases, in a pymunk space that mirrors the battle and is never saved."""

import pymunk

from wargame.table.geometry import TOLERANCE, XY, Body

_ANY = pymunk.ShapeFilter()


class Bases:
    def __init__(self) -> None:
        self._space = pymunk.Space()
        self._shapes: dict[Body, pymunk.Shape] = {}
        self._bodies: dict[pymunk.Shape, Body] = {}
        self._mirrored: tuple[Body, ...] = ()

    def overlapping(self, body: Body, crowd: tuple[Body, ...]) -> list[Body]:
        """The other bodies of the crowd that are in this one's space. Touching is not overlapping."""
        return sorted(other for other, _ in self._contacts(body, crowd))

    def push_clear(self, body: Body, crowd: tuple[Body, ...]) -> XY:
        """Where the base comes to rest when the bases that it overlaps push it away."""
        for _ in range(8):
            contacts = self._contacts(body, crowd)
            if not contacts:
                break
            _, hit = min(contacts, key=lambda contact: (contact[1].distance, contact[0].id))
            push = hit.gradient * (body.radius - hit.distance + TOLERANCE / 2)
            body = body.at((body.x + push.x, body.y + push.y, body.z))
        return body.x, body.y

    def _contacts(self, body: Body, crowd: tuple[Body, ...]) -> list[tuple[Body, pymunk.PointQueryInfo]]:
        self._mirror(crowd)
        contacts = []
        for hit in self._space.point_query((body.x, body.y), body.radius - TOLERANCE, _ANY):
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
                shape = pymunk.Circle(self._space.static_body, body.radius, (body.x, body.y))
                self._space.add(shape)
                self._shapes[body] = shape
                self._bodies[shape] = body
