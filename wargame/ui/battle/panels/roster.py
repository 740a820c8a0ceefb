"""The list of one side's models or squads."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from wargame.engine.display import Badge, Pose, Squad
from wargame.engine.state import Model, Status
from wargame.ui import theme
from wargame.ui.art import glyphs
from wargame.ui.art.figures import portrait
from wargame.ui.battle.facts import Facts
from wargame.ui.canvas import Canvas, Hotspot, Scroll
from wargame.ui.widgets import heading

HEAD, ROW = 34, 49.0


def is_gone(model: Model) -> bool:
    return model.status in (Status.OUT, Status.LEFT)


def listed(facts: Facts, side: int) -> list[Model]:
    """A squad's row stands for its leader."""
    models = facts.view.state.models[: len(facts.figures)]
    return [models[squad.models[0]] for squad in facts.army(side)] or [m for m in models if m.side == side]


class RosterPanel:
    def __init__(self, why_not: Callable[[Model], str | None] = lambda _: None) -> None:
        self._why_not, self._list = why_not, Scroll()
        self.hovered: int | None = None

    def draw(
        self,
        canvas: Canvas,
        rect: FRect,
        facts: Facts,
        side: int,
        active: Model | None,
        able: frozenset[int],
        pick: Callable[[int], object],
    ) -> None:
        """`able` are the models that may be picked. It is empty while nobody is being picked."""
        canvas.box(rect, theme.BAR)
        team = listed(facts, side)
        heading(canvas, facts.view.rules.side_names[side], (rect.x + 14, rect.y + 12), colour=theme.side_colour(side))
        area = FRect(rect.x, rect.y + HEAD, rect.width, rect.height - HEAD)
        pitch = max(28.0, min(ROW, area.height / len(team)))
        y = self._list.watch(canvas, "roster", area, pitch * len(team))
        self.hovered = None
        with canvas.clipped(area):
            for place, model in enumerate(team):
                row = FRect(rect.x + 8, y + place * pitch, rect.width - 16, pitch - (5 if pitch > 44 else 3))
                if hovered := canvas.spot(Hotspot(f"model:{model.id}", row, partial(pick, model.id))):
                    self.hovered, canvas.tip = model.id, self._tip(facts, model)
                chosen = active is not None and active.id in facts.mates(model.id)
                canvas.box(row, theme.HOVER if hovered else theme.CARD, 6, theme.GOLD if chosen else None)
                if model.id in able:
                    canvas.box(FRect(row.x, row.y + 5, 3, row.height - 10), theme.GOLD, 1)
                ink = theme.MUTED if able and not (chosen or model.id in able) else theme.TEXT
                if squad := facts.squad_of.get(model.id):
                    _draw_squad(canvas, row, facts, squad, ink)
                else:
                    _draw_model(canvas, row, facts, model, ink)

    def _tip(self, facts: Facts, model: Model) -> str:
        squad = facts.squad_of.get(model.id)
        names = (squad.name, squad.role) if squad else facts.view.rules.caption(model)
        badges = [f"{each.label}: {each.text}" for each in (squad.badges if squad else facts.badges(model.id))]
        return "\n".join(filter(None, (*names, self._why_not(model), *badges)))


def _fitting(canvas: Canvas, words: str, room: float) -> str:
    """A role that is too long keeps its end, which names the weapons, or the first of those."""
    while " · " in words and canvas.width_of(words, 11) > room:
        words = words.partition(" · ")[2]
    first, *others = words.split(", ")
    return f"{first} +{len(others)}" if others and canvas.width_of(words, 11) > room else words


def _draw_badge(canvas: Canvas, badge: Badge, right: float, y: float) -> float:
    """Returns its width."""
    canvas.image(glyphs.badge(badge.glyph, theme.TONES[badge.tone], round(15 * canvas.scale)), (right - 8, y))
    return 16


def _draw_squad(canvas: Canvas, row: FRect, facts: Facts, squad: Squad, ink: theme.Colour) -> None:
    leader = facts.view.state.models[squad.models[0]]
    figure = facts.figures[leader.id]._replace(leader=False)
    gone = (is_gone(leader) and not squad.counter) or figure.pose is Pose.WRECKED
    image = portrait(figure, leader.side, leader.body, min(13.0, row.height / 2 - 2) * canvas.scale, -1.571)
    canvas.image(image, (row.x + 20, row.centery))
    ink = theme.FAINT if gone else ink
    two_lines, left, right = row.height >= 32, row.x + 39, row.right - 7
    first, second = (row.centery - 8, row.centery + 8) if two_lines else (row.centery, row.centery)
    right -= canvas.text(squad.strength, (right, second), 11, ink, False, "midright") + 3
    for badge in squad.badges[: 3 if two_lines else 1]:
        right -= _draw_badge(canvas, badge, right, second)
    canvas.text(squad.name, (left, first), 12.5, ink, True, "midleft", (row.right - 6 if two_lines else right) - left)
    if two_lines:
        words, tone = (squad.badges[0].label, squad.badges[0].tone) if squad.badges else (squad.role, "plain")
        words, ink = _fitting(canvas, words, right - left), theme.FAINT if gone else theme.TONES[tone]
        canvas.text(words, (left, second), 11, ink, False, "midleft", right - left)


def _draw_model(canvas: Canvas, row: FRect, facts: Facts, model: Model, ink: theme.Colour) -> None:
    """Its state is named if that leaves room for its own name, and is otherwise only a badge."""
    (name, role), two_lines = facts.view.rules.caption(model), row.height >= 34
    ink, faint = (theme.FAINT, theme.FAINT) if is_gone(model) else (ink, theme.MUTED)
    left, right, y = row.x + 10, row.right - 8, row.centery - 8 * two_lines
    for_name = room = right - left
    for badge in facts.badges(model.id)[:1]:
        if canvas.width_of(name, 13, True) + canvas.width_of(badge.label, 11) + 6 <= for_name:
            canvas.text(badge.label, (right, y), 11, theme.TONES[badge.tone], anchor="midright")
        else:
            for_name -= _draw_badge(canvas, badge, right, y)
    canvas.text(name, (left, y), 13, ink, True, "midleft", for_name)
    if two_lines:
        canvas.text(_fitting(canvas, role, room), (left, y + 16), 11, faint, False, "midleft", room)
