"""What one player may know of a battle: no other side's secrets, and no dice to come."""

from random import Random
from typing import TYPE_CHECKING, Any

from wargame.engine.controller import Controller, Position
from wargame.engine.decisions import Decision
from wargame.engine.events import Event
from wargame.engine.record import Json, decode_state, encode_state
from wargame.engine.rules import Rules
from wargame.engine.scene import Scene
from wargame.engine.state import State
from wargame.table.bases import Bases

if TYPE_CHECKING:
    from wargame.engine.battle import Battle


class View(Scene[Any]):
    """A snapshot. Its `decision` is set only if it is this player's, and is good until the battle moves on."""

    rules: Rules

    def __init__(self, controller: Controller, player: int | None) -> None:
        play, pending = controller.play, controller.pending
        super().__init__(play.rules, play.state.copy(), play.bases)
        self.player = player
        self.deciding = pending.player if pending else None
        self.decision: Decision | None = pending if self.deciding == player else None
        self._hidden = [
            (side, key) for side, held in enumerate(play.state.sides) for key in held.secrets if side != player
        ]
        self._censor(self.state)
        self._position = controller.position
        if self._position.reasons:
            self._position = self._position._replace(reasons=())
        if pending and pending.secret and self.decision is None:
            self._position = Position(self._position.checkpoint)
        if self._hidden:
            self._position = self._position._replace(checkpoint=self._censor(self._position.checkpoint.copy()))
        self._log, self.log_length = play.log, len(play.log)

    def _censor(self, state: State) -> State:
        """A secret that has been revealed since the checkpoint stays in it, so that the step replays."""
        for side, key in self._hidden:
            state.sides[side].secrets.pop(key, None)
        return state

    def events(self, start: int = 0) -> list[Event]:
        return [event for event in self._log[start : self.log_length] if event.only_for in (None, self.player)]

    def imagine(self, seed: int) -> "Battle":
        """A battle that this one might be: the dice so far stay, later ones are fresh, and secrets are guessed."""
        from wargame.engine.battle import Battle

        guessed, rng = self.state.copy(), Random(seed)
        checkpoint = self._position.checkpoint.copy()
        battle = Battle(self.rules, seed, self._position._replace(checkpoint=checkpoint), own_dice=False)
        for side in range(len(self.state.sides)):
            if side != self.player:
                self.rules.guess_secrets(guessed, side, rng)
                # Added once the step has replayed, so that a guess cannot change what has already happened.
                for state in (battle.state, checkpoint):
                    state.sides[side].secrets |= guessed.sides[side].secrets
        return battle

    def to_json(self) -> Json:
        """Enough to make the view again in another process, given its rules. The log stays behind."""
        checkpoint, answers, dice, _ = self._position
        return {"player": self.player, "state": encode_state(checkpoint), "answers": answers, "dice": dice}

    @classmethod
    def from_json(cls, rules: Rules, data: Json) -> "View":
        position = Position(decode_state(data["state"]), tuple(data["answers"]), tuple(data["dice"]))
        return cls(Controller(rules, 0, position), data["player"])


class Still(View):
    """A view of a bare state, in which nobody has anything to decide. It shows the first `logged` events."""

    def __init__(
        self, rules: Rules, state: State, log: list[Event], logged: int, player: int | None, bases: Bases
    ) -> None:
        Scene.__init__(self, rules, state.copy(), bases)
        self.player, self.deciding, self.decision = player, None, None
        for side, held in enumerate(self.state.sides):
            if side != player:
                held.secrets = {}
        self._position = Position(self.state)
        self._log, self.log_length = log, logged
