"""The models on the table, with their badges, and each squad's tag or counter."""

from collections.abc import Hashable

from pygame import FRect, Surface

from wargame.engine import events
from wargame.engine.display import Badge, Pose, Squad
from wargame.engine.state import Model
from wargame.table.geometry import XY, Body, polar
from wargame.ui import theme
from wargame.ui.art import glyphs
from wargame.ui.art.figures import portrait
from wargame.ui.art.scenery import level_colour
from wargame.ui.battle.brush import Brush, Stamp, crown, nearest_pair
from wargame.ui.battle.camera import Camera
from wargame.ui.battle.facts import Counter, Facts
from wargame.ui.battle.playback import Playback

SMALL_FIGURES = 20
"""Below this many layout units an inch, a base's own rim is too thin to tell the sides apart."""
TAG = 15
"""The height of a squad's tag."""


class Troops:
    """What a model looks like is worked out when it changes, and stamped in every frame."""

    def __init__(self, camera: Camera) -> None:
        self.camera = camera
        self._stamps: dict[int, tuple[Hashable, list[Stamp]]] = {}
        self._camera_key: Hashable = None

    def draw(self, brush: Brush, facts: Facts, playback: Playback, faded: frozenset[int], able: frozenset[int]) -> None:
        """`faded` models are drawn faint and bare. `able` are those that the player may pick."""
        if self._camera_key != (key := (self.camera.key, brush.canvas.scale)):
            self._camera_key, self._stamps = key, {}
        falling = {event.model for event in playback.showing if isinstance(event, events.Removed)}
        models = [model for model in playback.view.state.models[: len(facts.figures)] if model.on_table]
        # Tags go beneath every model, so that none hides a neighbour.
        levels = {(facts.mates(model.id)[0], round(model.body.z)): model for model in models if model.body.z}
        for model in levels.values():
            draw_level_tag(brush, model.body)
        stamps: list[Stamp] = []
        for model in sorted(models, key=lambda model: (model.body.z, not model.body.hull)):
            opacity = 1 - playback.share if model.id in falling else 0.4 if model.id in faded else 1.0
            aim = playback.aims.get(model.id, model.body.hull.angle if model.body.hull else model.facing)
            look, known = (facts.figures[model.id], model.body, aim, opacity), self._stamps.get(model.id)
            if known is None or known[0] != look:
                known = self._stamps[model.id] = look, self._stamp(brush, facts, model, aim, opacity)
            stamps += known[1]
        brush.surface.fblits(stamps)
        for model in models:
            if model.id not in faded and (badges := facts.own_badges(model.id)):
                self._badges(brush, model.body, badges)
        for squad in facts.squads:
            if squad.strays and not playback.busy and squad.models[0] not in faded:
                draw_strays(brush, facts.bodies(squad.models), squad.strays)
        for counter in facts.counters.values():
            _draw_counter(brush, facts, counter)
        for squad in facts.squads:
            if (bodies := facts.bodies(squad.models)) and squad.models[0] not in faded:
                _draw_tag(brush, facts, squad, bodies, squad.models[0] in able)

    def _stamp(self, brush: Brush, facts: Facts, model: Model, aim: float, share: float) -> list[Stamp]:
        camera, body, figure = self.camera, model.body, facts.figures[model.id]
        hidden = camera.is_under_floor(body.point)
        opacity = round(share * (140 if hidden or camera.is_lifted_off(body.point) else 255))
        stamps = [brush.model_stamp(figure, model.side, body, aim, opacity)]
        if body.hull or figure.pose is Pose.WRECKED:
            return stamps
        if camera.ppi < SMALL_FIGURES * brush.canvas.scale and opacity >= 140:
            width, clear = (1, -0.6) if facts.squads else (2, -0.5)
            stamps.insert(0, brush.halo_stamp(body, theme.side_colour(model.side), width, clear))
        if body.z or hidden:
            stamps.append(brush.halo_stamp(body, _level_tint(body.z) if body.z else theme.TEXT, 1.5, 0.5, hidden))
        return stamps

    def _badges(self, brush: Brush, body: Body, badges: list[Badge]) -> None:
        canvas = brush.canvas
        size = min(20.0, max(11.5, self.camera.ppi * 0.46 / canvas.scale))
        reach = body.girth * 0.8 if body.hull else body.radius
        radius = reach * self.camera.ppi / canvas.scale + size * (0.2 if size > 12 else 0.45)
        for place, badge in enumerate(badges[:4]):
            centre = polar(brush.units(body.point), -0.85 + place * size / radius * 0.95, radius)
            canvas.image(_glyph(badge, size * canvas.scale), centre)


def _glyph(badge: Badge, pixels: float) -> Surface:
    return glyphs.badge(badge.glyph, theme.TONES[badge.tone], round(pixels))


def _level_tint(height: float) -> theme.Colour:
    """Lighter than the deck, to stand out on it."""
    return theme.shade(level_colour(height), 1.55)


def draw_level_tag(brush: Brush, body: Body) -> None:
    canvas, text = brush.canvas, f'{body.z:.2g}"'
    tag = FRect(0, 0, canvas.width_of(text, 10.5, True) + 6, 14)
    tag.midtop = brush.units((body.x, body.y + body.radius), 1)
    canvas.box(tag, _level_tint(body.z), 4, theme.INK)
    canvas.text(text, tag.center, 10.5, theme.INK, True, "center")


def draw_strays(brush: Brush, bodies: tuple[Body, ...], strays: tuple[int, ...]) -> None:
    """Rings them, and draws the shortest gap between them and the rest."""
    lost, rest = (tuple(body for body in bodies if (body.id in strays) is wanted) for wanted in (True, False))
    for body in lost:
        brush.halo(body, theme.TONES["bad"], 2, 1, dashed=True)
    if lost and rest:
        brush.link(*nearest_pair(lost, rest), theme.TONES["bad"], 1.5)


def _draw_counter(brush: Brush, facts: Facts, counter: Counter) -> None:
    leader, body = facts.view.state.models[counter.squad.models[0]], facts.counter_body(counter)
    brush.halo(body, theme.INK, 3, -2)
    image = portrait(facts.figures[leader.id], leader.side, leader.body, body.radius * brush.camera.ppi, -1.571)
    brush.canvas.image(image, brush.units(body.point))
    brush.halo(body, theme.WHITE, 1.2, -1.2)


def _draw_tag(brush: Brush, facts: Facts, squad: Squad, bodies: tuple[Body, ...], able: bool) -> None:
    """Its numbers and its badges. It is gold while the squad may be picked."""
    canvas, badges = brush.canvas, squad.badges[:3]
    leader = facts.view.state.models[squad.models[0]]
    count = str(len(squad.models)) if len(squad.models) > 1 else "•" if able else ""
    if facts.figures[leader.id].pose is Pose.WRECKED or not (count or badges):
        return
    at: XY = brush.units(crown(bodies), -TAG / 2 - 2)
    width = max(TAG, canvas.width_of(count, 10.5, True) + 9) if count else 0
    whole = FRect(0, at[1] - TAG / 2, width + TAG * len(badges), TAG)
    whole.centerx, whole.top = at[0], max(whole.top, min(whole.bottom, brush.camera.viewport.top / canvas.scale))
    if count:
        colours = (theme.INK, theme.GOLD) if able else (theme.shade(theme.side_colour(leader.side), 1.3), theme.INK)
        canvas.image(canvas.tag(count, *colours, width, TAG), (whole.x + width / 2, whole.centery))
    for place, badge in enumerate(badges):
        centre = (whole.x + width + TAG * (place + 0.5), whole.centery)
        canvas.image(_glyph(badge, TAG * canvas.scale), centre)
        if FRect(centre, (0, 0)).inflate(TAG, TAG).collidepoint(canvas.mouse):
            canvas.tip = f"{badge.label}\n{badge.text}"
