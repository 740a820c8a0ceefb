"""The odds lab: an attacker and its weapons on the left, a chart for each target, and the details of one point."""

from functools import partial

import pygame
from pygame import FRect

from wargame.editions.lab import COVERS
from wargame.ui import theme
from wargame.ui.canvas import Canvas, Hotspot, Scroll
from wargame.ui.counters import stepper
from wargame.ui.dialogs import edition_row
from wargame.ui.lab.bench import FACTIONS, Pick
from wargame.ui.lab.charts import PALETTE, Chart, Probe, dashes, stroke
from wargame.ui.lab.details import draw_details
from wargame.ui.lab.matchup import MatchUp
from wargame.ui.lab.picker import ModelPicker
from wargame.ui.lab.study import MOST_TARGETS, MOST_WEAPONS, Band, Study
from wargame.ui.lab.worker import Worker
from wargame.ui.screen import Screen, Window
from wargame.ui.widgets import heading, row_button, tick_box

_ROW = 27
_USUAL_RANGE = 12


class LabScreen(Screen):
    def __init__(self, window: Window, in_process: bool = False) -> None:
        super().__init__(window)
        self._in_process, self._worker = in_process, Worker(in_process)
        self._open(window.edition)

    def _open(self, edition: str) -> None:
        self.window.edition, self.study = edition, Study(edition, self._worker)
        self.probe = Probe(0, -1, _USUAL_RANGE)
        self.pinned = self.matching = False
        self.picker: ModelPicker | None = None
        self.match_up: MatchUp | None = None
        self._weapons, self._steps = Scroll(), Scroll()

    def _pick_edition(self, edition: str) -> None:
        if edition != self.study.edition:
            self.close()
            self._open(edition)

    def update(self, seconds: float) -> None:
        self.study.update()
        if self.match_up and self.match_up.series:
            self.match_up.series.update(seconds)

    @property
    def restless(self) -> bool:
        return self.study.busy or bool(self.match_up and self.match_up.running)

    def close(self) -> None:
        self._worker.close()
        if self.match_up:
            self.match_up.stop()

    def _turn_page(self, matching: bool) -> None:
        """The first match-up is between the teams of the attacker and the first target, if they have teams."""
        study, self.matching = self.study, matching
        if matching and study.attacker and not self.match_up:
            origins = study.attacker.pick.origin, study.targets[0].pick.origin
            teams = [
                usual if own.group == FACTIONS else own for own, usual in zip(origins, study.sources, strict=False)
            ]
            self.match_up = MatchUp(study.edition, study.sources, teams, self._in_process)

    def _pick(self, row: int | None) -> None:
        """A target for this row, or else the attacker."""
        study = self.study
        assert study.attacker

        def choose(pick: Pick) -> None:
            self.picker, self.pinned = None, False
            if row is None:
                study.attack_with(pick)
                self._weapons, self.probe = Scroll(), Probe(self.probe.target, -1, _USUAL_RANGE)
            else:
                study.targets[row : row + 1] = [study.band(pick)]

        start = study.attacker if row is None else study.targets[min(row, len(study.targets) - 1)]
        close = partial(setattr, self, "picker", None)
        self.picker = ModelPicker(study.sources, start.pick.origin, row is None, choose, close)

    def _focus(self, weapon: int) -> None:
        """At the nearest range that suits it."""
        reach = self.study.arms[weapon].reach
        inches = 0 if reach is None else max(1, min(int(reach), self.probe.inches or _USUAL_RANGE))
        self.probe = Probe(self.probe.target, weapon, inches)

    def draw(self, canvas: Canvas) -> None:
        canvas.box(canvas.area, theme.BACKDROP)
        page, study = canvas.area.inflate(-48, -36), self.study
        canvas.text("Odds lab", page.topleft, 26, bold=True)
        edition_row(canvas, (page.x + 140, page.y + 2), study.edition, self._pick_edition)
        back = Hotspot("back", FRect(page.right - 100, page.y + 2, 100, 34), self.window.show_menu, key=pygame.K_ESCAPE)
        canvas.button(back, "Back", size=14)
        for name, matching, x in (("Odds", False, 344), ("Match-up", True, 230)):
            action = partial(self._turn_page, matching) if study.targets else None
            spot = Hotspot(name.lower(), FRect(page.right - x, page.y + 2, 110, 34), action)
            canvas.button(spot, name, chosen=matching == self.matching, size=14)
        body = FRect(page.x, page.y + 50, page.width, page.height - 50)
        if not study.attacker or not study.targets:
            canvas.text("Reading the armies…", body.center, 16, theme.MUTED, anchor="center")
        elif self.matching and self.match_up:
            self.match_up.draw(canvas, body)
        else:
            self._draw_odds(canvas, body, study.attacker)

    def _draw_odds(self, canvas: Canvas, body: FRect, attacker: Band) -> None:
        study = self.study
        left, right = FRect(body.topleft, (300, body.height)), FRect(body.right - 320, body.y, 320, body.height)
        middle = FRect(left.right + 10, body.y, right.x - left.right - 20, body.height)
        self.probe = self.probe._replace(target=min(self.probe.target, len(study.targets) - 1))
        if self.probe.weapon not in study.charted and study.charted:
            self._focus(next(iter(study.charted)))
        canvas.box(left, theme.BAR, 10)
        self._draw_attacker(canvas, left.inflate(-28, -28), attacker)
        self._draw_covers(canvas, FRect(middle.topleft, (middle.width, 34)))
        pitch = (middle.height - 34) / len(study.targets)
        for row in range(len(study.targets)):
            self._draw_target(canvas, FRect(middle.x, middle.y + 42 + row * pitch, middle.width, pitch - 8), row)
        canvas.box(right, theme.BAR, 10)
        if self.probe.weapon in study.charted:
            draw_details(canvas, right.inflate(-32, -56).move(0, -14), study, self.probe, self._steps)
            hint = "Held. Click the chart to let go." if self.pinned else "Point at a chart. Click to hold the point."
            canvas.text(hint, (right.x + 16, right.bottom - 28), 12, theme.GOLD if self.pinned else theme.MUTED)
        if self.picker:
            self.picker.draw(canvas)

    def _draw_attacker(self, canvas: Canvas, rect: FRect, attacker: Band) -> None:
        study, (x, y), width, pick = self.study, rect.topleft, rect.width, attacker.pick
        heading(canvas, "Attacker", (x, y))
        canvas.text(study.sources[pick.origin].name, (rect.right, y), 11, theme.MUTED, anchor="topright", room=190)
        spot = Hotspot("attacker", FRect(x, y + 20, width, 52), partial(self._pick, None))
        row_button(canvas, spot, pick.name, pick.about, "Change")
        canvas.text("The whole squad" if pick.mixed else "How many", (x + 6, y + 95), 13, anchor="midleft")
        if not pick.mixed:

            def change(number: int) -> None:
                study.attacker = Band(pick, number)

            stepper(
                canvas, "attackers", FRect(rect.right - 104, y + 80, 104, 30), attacker.number, study.lab.most, change
            )
        for place, name in enumerate(("moved", "charged")):
            row, on = FRect(x + place * width / 2, y + 116, width / 2, _ROW), getattr(study, name)
            tick_box(canvas, Hotspot(name, row, partial(setattr, study, name, not on)), f"It {name}", on)
        self._draw_weapons(canvas, FRect(x, y + 152, width + 10, rect.height - 222))
        heading(canvas, "The charts show", (x, rect.bottom - 54))
        for place, label in enumerate((study.lab.removed.capitalize(), "Any effect")):
            cell = FRect(x + place * (width + 4) / 2, rect.bottom - 32, (width - 4) / 2, 32)
            spot = Hotspot(f"measure:{place}", cell, partial(setattr, study, "any_effect", bool(place)))
            canvas.button(spot, label, chosen=study.any_effect == place, size=12.5)

    def _draw_weapons(self, canvas: Canvas, rect: FRect) -> None:
        """They are the charts' legend too."""
        study = self.study
        groups = {"Weapons": True, "Weapons that it could take": False}
        rows = {title: [n for n, arm in enumerate(study.arms) if arm.carried == own] for title, own in groups.items()}
        y = self._weapons.watch(canvas, "weapons", rect, sum(_ROW * (len(each) + 1) for each in rows.values() if each))
        with canvas.clipped(rect):
            for title, weapons in ((title, weapons) for title, weapons in rows.items() if weapons):
                heading(canvas, title, (rect.x, y + 8))
                for weapon in weapons:
                    y += _ROW
                    self._draw_weapon(canvas, FRect(rect.x, y, rect.width - 10, _ROW), weapon)
                y += _ROW

    def _draw_weapon(self, canvas: Canvas, row: FRect, weapon: int) -> None:
        study, (label, reach, _) = self.study, self.study.arms[weapon]
        ticked = weapon in study.charted
        full = not ticked and len(study.charted) == MOST_WEAPONS
        tip = f"The charts take {MOST_WEAPONS} weapons at a time." if full else ""
        tip = tip or label * (canvas.width_of(label, 13, True) > row.width - 80)
        spot = Hotspot(f"weapon:{weapon}", row, None if full else partial(study.toggle, weapon), tip)
        note = "melee" if reach is None else f'{reach:g}"'
        curves = [study.curve(weapon, target, study.cover) for target in study.targets if ticked]
        if ticked and all(curve and all(isinstance(each, str) for each in curve) for curve in curves):
            note = "cannot"
        hovered = tick_box(canvas, spot, label, ticked, PALETTE[study.charted.get(weapon, 0)], note)
        if hovered and ticked and not self.pinned:
            self._focus(weapon)

    def _draw_covers(self, canvas: Canvas, rect: FRect) -> None:
        """Each button has its line, as the legend."""
        study = self.study
        tip = "The solid lines are for the chosen cover. The weapon that you point at shows the other two as well."
        for place, (cover, name) in enumerate(zip(COVERS, study.lab.covers, strict=True)):
            cell, chosen = FRect(rect.x + 170 * place, rect.y, 164, rect.height), cover == study.cover
            hovered = canvas.spot(Hotspot(f"cover:{cover}", cell, partial(setattr, study, "cover", cover), tip))
            canvas.box(cell, theme.CHOSEN if chosen else theme.HOVER if hovered else theme.CARD, 6)
            stroke(canvas, (cell.x + 12, cell.centery), 37, theme.TEXT, dashes(study, cover))
            canvas.text(name, (cell.x + 58, cell.centery), 13, bold=True, anchor="midleft")
        room = len(study.targets) < MOST_TARGETS
        add = Hotspot("add target", FRect(rect.right - 130, rect.y, 130, rect.height))
        add.action, add.tip = (
            (partial(self._pick, len(study.targets)), "") if room else (None, "That is as many as fit.")
        )
        canvas.button(add, "Add a target")

    def _draw_target(self, canvas: Canvas, rect: FRect, row: int) -> None:
        study, (pick, number) = self.study, self.study.targets[row]
        canvas.box(rect, theme.BAR, 10)
        y, right = rect.y + 8, rect.right - 10

        def change(number: int) -> None:
            study.targets[row] = Band(pick, number)

        if len(study.targets) > 1:
            canvas.button(
                Hotspot(f"drop:{row}", FRect(right - 70, y, 70, 26), partial(study.targets.pop, row)), "Remove", size=12
            )
            right -= 76
        canvas.button(
            Hotspot(f"target:{row}", FRect(right - 70, y, 70, 26), partial(self._pick, row)), "Change", size=12
        )
        stepper(canvas, f"targets:{row}", FRect(right - 176, y, 92, 26), number, study.lab.most, change)
        room = right - 190 - rect.x - 14
        taken = canvas.text(study.targets[row].title, (rect.x + 14, y + 13), 15, bold=True, anchor="midleft", room=room)
        if room - taken > 60:
            about = " · ".join(filter(None, (study.sources[pick.origin].name, pick.about)))
            canvas.text(about, (rect.x + 24 + taken, y + 14), 12, theme.MUTED, anchor="midleft", room=room - taken - 10)
        chart = Chart(study, row, FRect(rect.x, y + 28, rect.width - 6, rect.height - 40))

        def hold() -> None:
            self.pinned = not self.pinned

        if canvas.spot(Hotspot(f"chart:{row}", chart.plot.inflate(0, 16), hold)) and not self.pinned:
            self.probe = chart.probe(canvas.mouse, self.probe)
        chart.draw(canvas, self.probe)
