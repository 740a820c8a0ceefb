"""The models on the table, with their badges, and each squad's tag or counter."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import NamedTuple

from pygame import FRect, Rect, Surface

from wargame.engine import events
from wargame.engine.display import Badge, Pose, Squad
from wargame.engine.state import Model
from wargame.table.geometry import XY, Body, polar
from wargame.ui import theme
from wargame.ui.art import glyphs
from wargame.ui.art.figures import portrait
from wargame.ui.art.scenery import level_colour
from wargame.ui.battle.brush import Brush, Stamp, nearest_pair, paints_in_use, topmost
from wargame.ui.battle.camera import Camera
from wargame.ui.battle.facts import Counter, Facts
from wargame.ui.battle.labels import Labels
from wargame.ui.battle.playback import Playback

SMALL_FIGURES = 20
"""Below this many layout units an inch, a base's own rim is too thin to tell the sides apart."""
TAG = 15
"""The height of a squad's tag."""
INSIDE = "aboard"
"""The glyph that says no more than a counter does."""


class _Tag(NamedTuple):
    stamps: list[Stamp]
    tips: list[tuple[FRect, str]]
    rect: FRect
    tie: tuple[list[XY], theme.Colour] | None
    """Where it has had to stand away from its models."""
    crowded: bool
    """No place was free."""


class Troops:
    """The pictures are laid out when something changes, and only stamped in the frames between."""

    def __init__(self, camera: Camera) -> None:
        self.camera = camera
        self._looks: dict[int, tuple[Hashable, list[Surface]]] = {}
        self._looks_key: Hashable = None
        self._places: dict[int, tuple[object, list[Stamp], FRect]] = {}
        self._tags: dict[Hashable, tuple[object, _Tag]] = {}
        self._places_key: Hashable = None
        self._key: Hashable = None
        self._stamps: list[Stamp] = []
        self._labels = Labels(FRect())
        self._ties: list[tuple[list[XY], theme.Colour]] = []
        self.tags: list[tuple[Rect, int]] = []
        """Where each squad's tag is, in pixels, with its leader."""
        self._tips: list[tuple[FRect, str]] = []

    def draw(self, brush: Brush, facts: Facts, playback: Playback, faded: frozenset[int], able: frozenset[int]) -> None:
        """`faded` models are drawn faint and bare. `able` are those that the player may pick."""
        camera, canvas, paints = self.camera, brush.canvas, paints_in_use()
        if self._looks_key != (scaled := (camera.ppi, camera.floor, canvas.scale, paints)):
            self._looks_key, self._looks = scaled, {}
        if self._places_key != (placed := (camera.key, canvas.scale, paints)):
            self._places_key, self._places, self._tags = placed, {}, {}
        if self._key != (key := (facts, playback.changes, camera.key, canvas.scale, paints, faded, able)):
            self._key, self._stamps, self._tips, self._ties, self.tags = key, [], [], [], []
            self._labels = Labels(brush.labels.room)
            self._lay_out(brush, facts, playback, faded, able)
        brush.labels.models += self._labels.models
        brush.labels.taken += self._labels.taken
        brush.surface.fblits(self._stamps)
        for tie in self._ties:
            brush.thread(*tie)
        for squad in facts.squads:
            if squad.strays and not playback.busy and squad.models[0] not in faded:
                draw_strays(brush, facts.bodies(squad.models), squad.strays)
        for rect, tip in self._tips:
            if rect.collidepoint(canvas.mouse):
                canvas.tip = tip

    def _lay_out(
        self, brush: Brush, facts: Facts, playback: Playback, faded: frozenset[int], able: frozenset[int]
    ) -> None:
        falling = {event.model for event in playback.showing if isinstance(event, events.Removed)}
        models = [model for model in facts.view.state.models[: len(facts.figures)] if model.on_table]
        figures, aims, places, stamps = facts.figures, playback.aims, self._places, self._stamps
        for model in sorted(models, key=lambda model: (model.body.z, not model.body.hull)):
            number, body = model.id, model.body
            share = round(1 - playback.share, 1) if number in falling else 0.4 if number in faded else 1.0
            aim = aims.get(number, body.hull.angle if body.hull else model.facing)
            look, placed = (figures[number], body, aim, share), places.get(number)
            if placed is None or placed[0] != look:
                known = self._looks.get(number)
                if known is None or known[0] != look:
                    known = self._looks[number] = look, self._pictures(brush, facts, model, aim, share)
                placed = places[number] = look, brush.stamps(known[1], body), brush.rect_of(body)
            stamps += placed[1]
            self._labels.models.append(placed[2])
        for model in models:
            if model.id not in faded and (badges := facts.own_badges(model.id)):
                self._add_badges(brush, model.body, [badge for badge in badges if badge.glyph != INSIDE])
        for counter in facts.counters.values():
            self._add_counter(brush, facts, counter)
        for squad in facts.squads:
            if squad.models[0] not in faded and (bodies := facts.bodies(squad.models)):
                leader = squad.models[0]
                shown = squad, bodies, leader in able, figures[leader]
                make = partial(_squad_tag, brush, self._labels, facts, squad, bodies, leader in able)
                if tag := self._add_tag(leader, shown, make):
                    self.tags.append((brush.canvas.pixels(tag.rect), leader))
        for key, body in {(facts.mates(m.id)[0], round(m.body.z)): m.body for m in models if m.body.z}.items():
            self._add_tag(key, body, partial(_level_tag, brush, self._labels, body))

    def _add_tag(self, key: Hashable, shown: object, make: Callable[[], _Tag | None]) -> _Tag | None:
        """It keeps its place until what it shows changes, or something comes to stand there."""
        was, tag = self._tags.get(key, (None, None))
        if tag and was == shown and (tag.crowded or self._labels.is_free(tag.rect)):
            self._labels.taken.append(tag.rect)
        elif tag := make():
            self._tags[key] = shown, tag
        else:
            return None
        self._stamps += tag.stamps
        self._tips += tag.tips
        self._ties += [tag.tie] if tag.tie else []
        return tag

    def _pictures(self, brush: Brush, facts: Facts, model: Model, aim: float, share: float) -> list[Surface]:
        camera, body, figure = self.camera, model.body, facts.figures[model.id]
        hidden = camera.is_under_floor(body.point) or camera.is_lifted_off(body.point)
        opacity = round(share * (140 if hidden else 255))
        pictures = [brush.picture(figure, model.side, body, aim, opacity)]
        if body.hull or figure.pose is Pose.WRECKED:
            return pictures
        if camera.ppi < SMALL_FIGURES * brush.canvas.scale and opacity >= 140:
            width, clear = (1.4, -0.8) if facts.squads else (2, -0.5)
            pictures.insert(0, brush.ring(body, theme.side_colour(model.side), width, clear))
        if body.z or hidden:
            pictures.append(brush.ring(body, _level_tint(body.z) if body.z else theme.TEXT, 1.5, 0.5, hidden))
        return pictures

    def _add_badges(self, brush: Brush, body: Body, badges: list[Badge]) -> None:
        scale = brush.canvas.scale
        size = min(20.0, max(11.5, self.camera.ppi * 0.46 / scale))
        reach = body.girth * 0.8 if body.hull else body.radius
        radius = reach * self.camera.ppi / scale + size * (0.2 if size > 12 else 0.45)
        for place, badge in enumerate(badges[:4]):
            centre = polar(brush.units(body.point), -0.85 + place * size / radius * 0.95, radius)
            self._stamps.append(_stamp(brush, _glyph(badge, size * scale), centre))
            rect = FRect(centre, (0, 0)).inflate(size, size)
            self._tips.append((rect, f"{badge.label}\n{badge.text}"))
            self._labels.models.append(rect)

    def _add_counter(self, brush: Brush, facts: Facts, counter: Counter) -> None:
        leader, body = facts.view.state.models[counter.squad.models[0]], facts.counter_body(counter)
        image = portrait(facts.figures[leader.id], leader.side, leader.body, body.radius * self.camera.ppi, -1.571)
        rings = brush.ring(body, theme.INK, 3, -2), brush.ring(body, theme.WHITE, 1.2, -1.2)
        self._stamps += brush.stamps([rings[0], image, rings[1]], body)
        self._labels.models.append(brush.rect_of(body))


def _stamp(brush: Brush, image: Surface, centre: XY) -> Stamp:
    """`centre` is in layout units."""
    x, y = (value * brush.canvas.scale for value in centre)
    return image, (round(x - image.width / 2), round(y - image.height / 2))


def _blank_tag(brush: Brush, labels: Labels, wish: FRect, subject: FRect, colour: theme.Colour) -> _Tag:
    rect = labels.place(wish, subject)
    away = not rect.colliderect(subject.inflate(8, 8))
    crowded = rect.collidelist(labels.models) >= 0 or len(rect.collidelistall(labels.taken)) > 1
    return _Tag([], [], rect, (brush.tie(rect, subject), colour) if away else None, crowded)


def _squad_tag(
    brush: Brush, labels: Labels, facts: Facts, squad: Squad, bodies: tuple[Body, ...], able: bool
) -> _Tag | None:
    """Its numbers and its badges. It is gold while the squad may be picked."""
    badges = [badge for badge in squad.badges if not (squad.counter and badge.glyph == INSIDE)][:3]
    canvas, leader = brush.canvas, facts.view.state.models[squad.models[0]]
    count = str(len(squad.models)) if len(squad.models) > 1 else "•" if able else ""
    if facts.figures[leader.id].pose is Pose.WRECKED or not (count or badges):
        return None
    width = max(TAG, canvas.width_of(count, 10.5, True) + 9) if count else 0
    subject, colour = brush.rect_of(topmost(bodies)), theme.shade(theme.side_colour(leader.side), 1.3)
    wish = FRect(0, 0, width + TAG * len(badges), TAG).move_to(midbottom=(subject.centerx, subject.top - 2))
    tag = _blank_tag(brush, labels, wish, subject, colour)
    x, y = tag.rect.midleft
    if count:
        colours = (theme.INK, theme.GOLD) if able else (colour, theme.INK)
        tag.stamps.append(_stamp(brush, canvas.tag(count, *colours, width, TAG), (x + width / 2, y)))
    for place, badge in enumerate(badges):
        rect = FRect(x + width + TAG * place, y - TAG / 2, TAG, TAG)
        tag.stamps.append(_stamp(brush, _glyph(badge, TAG * canvas.scale), rect.center))
        tag.tips.append((rect, f"{badge.label}\n{badge.text}"))
    return tag


def _glyph(badge: Badge, pixels: float) -> Surface:
    return glyphs.badge(badge.glyph, theme.TONES[badge.tone], round(pixels))


def _level_tint(height: float) -> theme.Colour:
    """Lighter than the deck, to stand out on it."""
    return theme.shade(level_colour(height), 1.55)


def _level_tag(brush: Brush, labels: Labels, body: Body) -> _Tag:
    canvas, text, subject, tint = brush.canvas, f'{body.z:.2g}" up', brush.rect_of(body), _level_tint(body.z)
    wish = FRect(0, 0, canvas.width_of(text, 9.8, True) + 8, 14).move_to(midtop=(subject.centerx, subject.bottom + 2))
    tag = _blank_tag(brush, labels, wish, subject, tint)
    tag.stamps.append(_stamp(brush, canvas.tag(text, tint, theme.INK, *wish.size), tag.rect.center))
    return tag


def draw_level_tag(brush: Brush, body: Body) -> None:
    brush.surface.fblits(_level_tag(brush, brush.labels, body).stamps)


def draw_strays(brush: Brush, bodies: tuple[Body, ...], strays: tuple[int, ...], measured: bool = False) -> None:
    """Rings them, and draws the shortest gap between them and the rest."""
    lost, rest = (tuple(body for body in bodies if (body.id in strays) is wanted) for wanted in (True, False))
    for body in lost:
        brush.halo(body, theme.TONES["bad"], 2, 1, dashed=True)
    if lost and rest:
        brush.link(*nearest_pair(lost, rest), theme.TONES["bad"], 1.5, measured)
