"""The left panel: one side's models or squads, and the datacard of the model in hand."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from wargame.engine.display import Pose, Squad
from wargame.engine.state import Model, Status
from wargame.files.glossary import Term
from wargame.ui import theme
from wargame.ui.art import glyphs
from wargame.ui.art.figures import portrait
from wargame.ui.battle.facts import Facts
from wargame.ui.canvas import Canvas, Hotspot, Scroll
from wargame.ui.learn.prose import PLAIN, Prose

DATACARD = 236


class RosterPanel:
    def __init__(self, prose: Prose = PLAIN) -> None:
        self._prose = prose
        self._list, self._card = Scroll(), Scroll()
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
        """`able` are the models that may act. A squad's row stands for its leader."""
        canvas.box(rect, theme.BAR)
        models = facts.view.state.models[: len(facts.figures)]
        team = [models[squad.models[0]] for squad in facts.army(side)] or [m for m in models if m.side == side]
        canvas.text(
            facts.view.rules.side_names[side].upper(), (rect.x + 14, rect.y + 12), 11, theme.side_colour(side), True
        )
        area = FRect(rect.x, rect.y + 34, rect.width, rect.height - 34)
        pitch = max(28.0, min(49.0, area.height / len(team)))
        y = self._list.watch(canvas, "roster", area, pitch * len(team))
        self.hovered = None
        with canvas.clipped(area):
            for place, model in enumerate(team):
                row = FRect(rect.x + 8, y + place * pitch, rect.width - 16, pitch - (5 if pitch > 44 else 3))
                if canvas.spot(Hotspot(f"model:{model.id}", row, partial(pick, model.id))):
                    self.hovered = model.id
                chosen = active is not None and active.id in facts.mates(model.id)
                canvas.box(
                    row, theme.HOVER if model.id == self.hovered else theme.CARD, 6, theme.GOLD if chosen else None
                )
                if squad := facts.squad_of.get(model.id):
                    self._squad_row(canvas, row, facts, squad, model.id in able if able else None)
                else:
                    self._row(canvas, row, facts, model)

    def _squad_row(self, canvas: Canvas, row: FRect, facts: Facts, squad: Squad, able: bool | None) -> None:
        """`able` is None while nobody is being picked."""
        leader = facts.view.state.models[squad.models[0]]
        figure = facts.figures[leader.id]._replace(leader=False)
        gone = (leader.status in (Status.OUT, Status.LEFT) and not squad.counter) or figure.pose is Pose.WRECKED
        image = portrait(figure, leader.side, leader.body, min(13.0, row.height / 2 - 2) * canvas.scale, -1.571)
        canvas.image(image, (row.x + 20, row.centery))
        if able:
            canvas.box(FRect(row.x, row.y + 5, 3, row.height - 10), theme.GOLD, 1)
        ink = theme.FAINT if gone else theme.MUTED if able is False else theme.TEXT
        two_lines, left, right = row.height >= 32, row.x + 39, row.right - 7
        first, second = (row.centery - 8, row.centery + 8) if two_lines else (row.centery, row.centery)
        right -= canvas.text(squad.strength, (right, second), 11, ink, False, "midright") + 3
        for badge in squad.badges[: 3 if two_lines else 1]:
            canvas.image(
                glyphs.badge(badge.glyph, theme.TONES[badge.tone], round(15 * canvas.scale)), (right - 8, second)
            )
            right -= 16
        canvas.text(
            squad.name, (left, first), 12.5, ink, True, "midleft", (row.right - 6 if two_lines else right) - left
        )
        if two_lines:
            words, tone = (squad.badges[0].label, squad.badges[0].tone) if squad.badges else (squad.role, "plain")
            canvas.text(
                words, (left, second), 11, theme.FAINT if gone else theme.TONES[tone], False, "midleft", right - left
            )
        if leader.id == self.hovered:
            canvas.tip = "\n".join((squad.name, squad.role, *(f"{each.label}: {each.text}" for each in squad.badges)))

    def _row(self, canvas: Canvas, row: FRect, facts: Facts, model: Model) -> None:
        card, gone = facts.view.rules.caption(model), model.status in (Status.OUT, Status.LEFT)
        two_lines = row.height >= 34
        y = row.centery - (8 if two_lines else 0)
        taken = 0.0
        if facts.badges(model.id):
            badge = facts.badges(model.id)[0]
            taken = canvas.text(badge.label, (row.right - 9, y), 11, theme.TONES[badge.tone], False, "midright", 78) + 4
        ink = theme.FAINT if gone else theme.TEXT
        canvas.text(card.name, (row.x + 10, y), 13, ink, True, "midleft", row.width - 20 - taken)
        if two_lines:
            canvas.text(
                card.text,
                (row.x + 10, y + 16),
                11,
                theme.FAINT if gone else theme.MUTED,
                False,
                "midleft",
                row.width - 18,
            )

    def draw_datacard(self, canvas: Canvas, panel: FRect, facts: Facts, model: Model) -> None:
        canvas.box(panel, theme.BAR)
        rect = FRect(panel.x + 14, panel.bottom - DATACARD + 8, panel.width - 22, DATACARD - 12)
        card = facts.datacard(model.id)
        canvas.text(card.name.upper(), rect.topleft, 11, theme.side_colour(model.side), True, room=rect.width)
        pitch = (rect.width + 2) / len(card.profile)
        for place, (key, value) in enumerate(card.profile):
            x = rect.x - 4 + pitch * (place + 0.5)
            heading = key if canvas.width_of(key, 10.5) < pitch - 3 else key[:2]
            canvas.text(heading, (x, rect.y + 28), 10.5, theme.MUTED, anchor="center")
            canvas.text(value, (x, rect.y + 44), 13 if len(value) < 3 else 11, bold=True, anchor="center")
            if term := self._prose.glossary and self._prose.glossary.named(key):
                self._prose.spot(canvas, FRect(x - pitch / 2, rect.y + 20, pitch, 33), term, f"profile:{key}")
        rows = [(badge.label, badge.text, theme.TONES[badge.tone]) for badge in facts.badges(model.id)]
        rows += [(name, text, theme.LINK) for name, text in card.abilities]
        rows += [(name, text, theme.TEXT) for name, text in card.weapons]
        area = FRect(rect.x, rect.y + 58, rect.width + 8, rect.height - 58)
        y = self._card.watch(canvas, "datacard", area, 18 * len(rows))
        with canvas.clipped(area):
            for place, (name, text, colour) in enumerate(rows):
                row = FRect(rect.x, y + 18 * place, rect.width, 18)
                hovered = self._prose.spot(canvas, row.copy(), Term(name, text), f"datacard:{place}")
                width = canvas.text(name, row.midleft, 12, colour, anchor="midleft", room=row.width)
                self._prose.underline(canvas, (row.x, row.bottom - 2), width, colour, hovered)
