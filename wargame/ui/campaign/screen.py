"""The campaign screen: pages about the campaign, beside a panel that says what is next."""

from functools import partial

from pygame import FRect

from wargame.editions import edition
from wargame.editions.campaign.lull import Lull
from wargame.editions.campaign.questions import Choice, Fight, Refit, Selection
from wargame.files import saves
from wargame.files.campaigns import Kept
from wargame.files.documents import blaming
from wargame.names import plural
from wargame.ui import theme
from wargame.ui.campaign.atlas import draw_atlas
from wargame.ui.campaign.choices import ChoicePanel, LullPanel
from wargame.ui.campaign.fight import FightPanel
from wargame.ui.campaign.news import BusyPanel, EndPanel, FaultPanel, WalkPanel
from wargame.ui.campaign.panel import Page, Panel
from wargame.ui.campaign.players import PlayersPage
from wargame.ui.campaign.records import BattlesPage, ForcesPage, JournalPage
from wargame.ui.campaign.refit import RefitPanel
from wargame.ui.campaign.selection import SelectionPanel
from wargame.ui.campaign.sitting import Sitting
from wargame.ui.campaign.standings import draw_standings
from wargame.ui.canvas import Action, Canvas, Hotspot
from wargame.ui.dialogs import Dialog, draw_curtain, not_saved
from wargame.ui.screen import Screen, Window
from wargame.ui.widgets import draw_foot, footer_of, page_of

_PANEL = 420
_STANDINGS, _ATLAS, _FORCES, _PLAYERS = "Standings", "Map", "Forces", "Players"


class CampaignScreen(Screen):
    def __init__(self, window: Window, kept: Kept, leave: Action) -> None:
        super().__init__(window)
        window.edition = kept.campaign.charter.edition
        self.sitting, self._leave = Sitting(window, kept), leave
        self.dialog: Dialog | None = None
        self.tab = _ATLAS if self.sitting.board.atlas else _STANDINGS
        self._forces = ForcesPage(self.sitting)
        self._pages: dict[str, Page] = {
            _STANDINGS: lambda canvas, rect: draw_standings(canvas, rect, self.sitting.board),
            _ATLAS: self._draw_atlas,
            _FORCES: self._forces.draw,
            "Battles": BattlesPage(self.sitting, self._replay).draw,
            "Journal": JournalPage(self.sitting).draw,
            _PLAYERS: PlayersPage(self.sitting, partial(setattr, self, "dialog")).draw,
        }
        self._stage: object = None
        self._looked_up: object = None
        self._seated: int | None = None
        """Who has come through the curtain."""
        self.panel: Panel = BusyPanel(self.sitting)

    @property
    def restless(self) -> bool:
        return self.panel.restless

    def update(self, seconds: float) -> None:
        self.sitting.update()
        self.panel.update(seconds)

    def _come_back(self) -> None:
        self.window.edition = self.sitting.campaign.charter.edition
        self.window.show(self)

    def _replay(self, number: int) -> None:
        battle = saves.load(path := self.sitting.kept.battle_path(number))
        with blaming(path):
            self.window.show_replay(battle, self._come_back)

    def _back(self) -> None:
        """Not without a word, if the last step could not be saved."""
        self.sitting.cancel()
        if self.sitting.unsaved:
            self.sitting.save()
        if self.sitting.unsaved:
            why = f"{self.sitting.unsaved}\nWhat has happened since the last save is lost if you leave."
            self.dialog = not_saved("campaign", why, self._leave)
        else:
            self._leave()

    def _show_tab(self, label: str) -> None:
        self.tab, self.panel.showing = (self.tab, label) if label in self.panel.pages else (label, "")

    def _next_panel(self) -> Panel:
        sitting, question, ending = self.sitting, self.sitting.campaign.pending, self.sitting.campaign.ending
        if not sitting.waits:
            return BusyPanel(sitting)
        if sitting.walking:
            return WalkPanel(sitting)
        if ending:
            return EndPanel(sitting, ending, self._back)
        if isinstance(question, Fight):
            return FightPanel(sitting, question, self._come_back)
        if sitting.fault:
            return FaultPanel(sitting)
        if isinstance(question, Lull):
            return LullPanel(sitting, question, partial(self._show_tab, _PLAYERS))
        if isinstance(question, Refit):
            return RefitPanel(sitting, question, self._come_back)
        if isinstance(question, Selection):
            return SelectionPanel(sitting, question)
        assert isinstance(question, Choice)
        return ChoicePanel(sitting, question)

    def _follow(self) -> None:
        """A panel lasts as long as its question, and keeps what has been picked in it."""
        sitting, question = self.sitting, self.sitting.campaign.pending
        if self._stage != (stage := (sitting.board, sitting.kept.seen, sitting.waits, sitting.fault)):
            self._stage, self.panel = stage, self._next_panel()
        if self.tab == _ATLAS and not sitting.board.atlas:
            self.tab = _STANDINGS
        if not (question and question.secret):
            self._seated = None
        if isinstance(panel := self.panel, ChoicePanel) and self._looked_up != (panel, panel.chosen):
            self._looked_up = panel, panel.chosen
            self._illustrate(panel)

    def _illustrate(self, panel: ChoicePanel) -> None:
        """Opens the map, or the dossier of whomever the question is about."""
        question = panel.question
        if panel.sites and self.sitting.board.atlas:
            panel.showing = _ATLAS
        elif self._forces.look_up(question.seat, panel.chosen.label, question.title, question.prompt):
            panel.showing = _FORCES

    @property
    def _awaited(self) -> int | None:
        """Who has to be alone at the screen, before their question is shown."""
        sitting, question = self.sitting, self.sitting.campaign.pending
        secret = question and question.secret and len(sitting.board.people) > 1 and sitting.waits
        return question.seat if question and secret and not sitting.walking and question.seat != self._seated else None

    def draw(self, canvas: Canvas) -> None:
        self._follow()
        sitting, charter = self.sitting, self.sitting.campaign.charter
        if (seat := self._awaited) is not None:
            draw_curtain(canvas, seat, sitting.board.names, partial(setattr, self, "_seated", seat))
            return
        page = page_of(canvas)
        left = FRect(page.topleft, (page.width - _PANEL - 12, page.height))
        about = f"{edition(charter.edition).name} · {plural(len(sitting.board.run.ledger.battles), 'battle')}"
        taken = canvas.text(about, (left.right, left.y + 21), 13, theme.MUTED, anchor="midright")
        canvas.text(charter.name, left.topleft, 26, bold=True, room=left.width - taken - 20)
        self._draw_tabs(canvas, FRect(left.x, left.y + 46, left.width, 34))
        sheet = FRect(left.x, left.y + 88, left.width, left.height - 138)
        canvas.box(sheet, theme.BAR, 10)
        (self._pages | self.panel.pages)[self.panel.showing or self.tab](canvas, sheet.inflate(-32, -28))
        self._draw_footer(canvas, footer_of(left))
        panel = FRect(page.right - _PANEL, page.y, _PANEL, page.height)
        canvas.box(panel, theme.BAR, 10, theme.HOVER)
        self.panel.draw(canvas, panel.inflate(-36, -32))
        if self.dialog:
            self.dialog(canvas, partial(setattr, self, "dialog", None))

    def _draw_tabs(self, canvas: Canvas, row: FRect) -> None:
        usual, x = [label for label in self._pages if label != _ATLAS or self.sitting.board.atlas], row.x
        for label in (*usual, *self.panel.pages):
            rect = FRect(x, row.y, canvas.width_of(label, 14, True) + 36, row.height)
            chosen = label == (self.panel.showing or self.tab)
            spot = Hotspot(f"tab:{label}", rect, partial(self._show_tab, label))
            canvas.button(spot, label, chosen=chosen, size=14)
            if chosen:
                canvas.box(FRect(x + 12, rect.bottom - 4, rect.width - 24, 2), theme.GOLD)
            x += rect.width + (24 if label == usual[-1] else 6)

    def _draw_atlas(self, canvas: Canvas, rect: FRect) -> None:
        board, panel = self.sitting.board, self.panel
        assert board.atlas
        words = board.goal if board.atlas.title == board.run.charter.name else f"{board.atlas.title}. {board.goal}"
        taken = 10 + canvas.paragraph(words, rect.topleft, rect.width, 14)
        below = FRect(rect.x, rect.y + taken, rect.width, rect.height - taken)
        draw_atlas(canvas, below, board.atlas, board.names, panel.sites, panel.chosen_site)

    def _draw_footer(self, canvas: Canvas, rect: FRect) -> None:
        sitting = self.sitting
        status, ink = (sitting.remark, theme.GOLD) if sitting.remark else ("Saved after every step.", theme.MUTED)
        if sitting.unsaved:
            status, ink = f"Not saved: {sitting.unsaved}", theme.TONES["bad"]
        draw_foot(canvas, rect, self._back, (), status, ink, sitting.unsaved or str(sitting.kept.folder))
