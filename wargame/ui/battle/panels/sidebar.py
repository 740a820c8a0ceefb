"""The left column: the roster, and under it the datacard of the model that matters just now."""

from functools import partial

from pygame import FRect

from wargame.engine.placing import Place
from wargame.engine.state import Model
from wargame.ui.battle.facts import Facts
from wargame.ui.battle.hand import Hand
from wargame.ui.battle.panels.datacard import DatacardPanel
from wargame.ui.battle.panels.roster import HEAD, ROW, RosterPanel, is_gone, listed
from wargame.ui.battle.tools.tool import Pointer
from wargame.ui.canvas import Canvas
from wargame.ui.learn.prose import Prose

LEAST_DATACARD = 236


class Sidebar:
    def __init__(self, hand: Hand, prose: Prose) -> None:
        self._hand, self.roster, self._datacard = hand, RosterPanel(hand.why_not), DatacardPanel(prose)
        self._inspected: int | None = None
        self._inspected_in: tuple[object, ...] = ()
        """The phase in which that model was clicked."""

    @property
    def _able(self) -> frozenset[int]:
        choice, decision = self._hand.choice, self._hand.session.decision
        return frozenset(choice.models if choice else decision.models if isinstance(decision, Place) else ())

    def draw(self, canvas: Canvas, rect: FRect, side: int, pointed: Model | None, until: float) -> None:
        """`until` is how late in a frame the roster is still brought up to date."""
        facts, tool, able = self._hand.session.playback.facts, self._hand.tool, self._able
        active, team = tool.actor if tool else None, listed(facts, side)
        rows = FRect(rect.topleft, (rect.width, min(HEAD + ROW * len(team), rect.height - LEAST_DATACARD)))
        refuser = self.roster.hovered is not None and tool
        key = (tuple(facts.army(side)) or facts, side, able, active and active.id, refuser)
        draw = partial(self.roster.draw, canvas, rows, facts, side, active, able, self._pick)
        canvas.kept("roster", rows, key, draw, until)
        shown = self._shown(facts, pointed, active, team)
        sheet = FRect(rows.bottomleft, (rect.width, rect.height - rows.height))
        key_of_card = (facts.datacard(shown.id), tuple(facts.badges(shown.id)), shown.side)
        canvas.kept("datacard", sheet, key_of_card, partial(self._datacard.draw, canvas, sheet, facts, shown))

    def _pick(self, model: int) -> None:
        self._hand.click(Pointer(model=self._hand.session.playback.facts.view.state.models[model]))

    def _shown(self, facts: Facts, pointed: Model | None, active: Model | None, team: list[Model]) -> Model:
        """The one under the mouse, in hand, or clicked in this phase. A fallen one is shown only while pointed at."""
        state, clicked = facts.view.state, self._hand.inspected
        now = state.round, state.phase, facts.active_side
        if clicked != self._inspected:
            self._inspected, self._inspected_in = clicked, now
        hovered = self.roster.hovered
        for number in (
            hovered,
            pointed.id if pointed else None,
            active.id if active else None,
            clicked if now == self._inspected_in else None,
        ):
            if number is not None and number < len(facts.figures):
                model = state.models[number]
                if number == hovered or not is_gone(model):
                    return model
        return next((model for model in team if not is_gone(model)), team[0])
