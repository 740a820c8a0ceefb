"""The thin layer behind `import wargame`: plain values in, plain values out."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from operator import index
from pathlib import Path
from random import Random
from typing import Any

from wargame.ai import choose, whim
from wargame.editions import DEFAULT_EDITION
from wargame.engine import battle, decisions
from wargame.engine.attacks import Attack
from wargame.engine.controller import plain
from wargame.engine.moves import Move, along, read_point
from wargame.engine.placing import Place
from wargame.engine.players import HUMAN, VETERAN, player_named
from wargame.engine.squads import SquadMove, placed
from wargame.errors import DataError, IllegalAnswer
from wargame.files import saves
from wargame.files.setups import Choices, fresh_seed
from wargame.table.geometry import Point, between


def _moves_toward(asked: decisions.Decision, goal: Point) -> Iterator[decisions.Answer]:
    """The goal may be out of bounds, as an enemy's own place is, so points short of it are tried too."""
    if isinstance(asked, SquadMove) and (places := asked.march.toward(goal)):
        yield placed(places)
    if isinstance(asked, Move):
        short = (between(asked.reach.body.point, goal, share) for share in (0.8, 0.6, 0.4, 0.2))
        for aim in (goal, *((x, y, 0.0) for x, y, _ in short)):
            if route := asked.reach.toward(aim):
                yield along(route)


class Decision:
    """What a battle waits for. It comes from `Battle.pending`, and is good until the battle is next answered."""

    def __init__(self, asked: decisions.Decision) -> None:
        self._asked = asked
        self.player: int = asked.player
        self.shape: str = asked.shape
        self.actor: int | None = asked.actor
        """The id of the model that acts, or of one of the squad that does."""
        self.prompt: str = ": ".join(filter(None, (asked.title, asked.prompt)))
        self.options: list[str] = [str(option.id) for option in asked.legal_options]
        self.models: list[int] = list(asked.models) if isinstance(asked, decisions.ChooseModels | Place) else []
        """The ids of those that may be chosen or placed."""

    @property
    def default(self) -> Any:
        """A legal and safe answer, which often passes."""
        return plain(self._asked.default)

    @property
    def attacks(self) -> list[dict[str, Any]]:
        """For the shape `attack`, an answer for each legal weapon and single target, the most harmful first."""
        asked = self._asked
        if not isinstance(asked, Attack):
            return []
        pairs = sorted(asked.pairs(), key=lambda pair: -asked.forecast(*pair).worth)
        return [{"weapon": weapon, "targets": [target]} for weapon, target in pairs]

    def toward(self, point: Sequence[float]) -> Any:
        """For the shapes `move` and `squad`, a legal answer that heads for the point. Otherwise None."""
        moves = _moves_toward(self._asked, read_point(point))
        return next((move for move in moves if not self.why_not(move)), None)

    def sample(self, rng: Random) -> Any:
        """A legal answer at random."""
        return plain(self._asked.sample(rng))

    def why_not(self, answer: Any) -> str | None:
        """Why the answer would be refused, or None if it is legal."""
        return self._asked.why_not(answer)


class Battle:
    """Made by `start` or `load`."""

    def __init__(self, played: battle.Battle) -> None:
        self._battle = played

    @property
    def pending(self) -> Decision | None:
        """None once the battle is over."""
        return Decision(self._battle.pending) if self._battle.pending else None

    @property
    def round(self) -> int:
        return self._battle.state.round

    @property
    def winner(self) -> int | None:
        """The winning side's index. None while the battle lasts, and after a draw."""
        return self._battle.result.winner if self._battle.result else None

    @property
    def models(self) -> list[dict[str, Any]]:
        """Each model's `id`, `side`, `name`, `wounds` and `at`, which is None off the table."""
        return [
            {
                "id": model.id,
                "side": model.side,
                "name": self._battle.rules.name(model),
                "wounds": model.wounds,
                "at": list(model.body.point) if model.on_table else None,
            }
            for model in self._battle.state.models
        ]

    @property
    def objectives(self) -> list[dict[str, Any]]:
        """Each marker's `name`, `at` and `holder`, which is a side or None."""
        return [
            {"name": each.name, "at": list(each.point), "holder": None if each.laid else each.holder}
            for each in self._battle.rules.objectives(self._battle.view(None))
        ]

    def advice(self, player: str = VETERAN) -> Any:
        """What a computer player would answer to the pending decision, from what that side may know."""
        played, level = self._battle, player_named(player)
        if level == HUMAN:
            raise DataError('"human" is no computer player.')
        if played.pending is None:
            raise IllegalAnswer("The battle is over.")
        return plain(choose(played.view(played.pending.player), whim(played), level).answer)

    def answer(self, answer: Any) -> None:
        """Raises `MalformedAnswer` or `IllegalAnswer`, and then nothing has changed."""
        self._battle.answer(answer)

    def copy(self) -> "Battle":
        """An independent battle that will roll the same dice."""
        return Battle(self._battle.copy())

    def save(self, path: str | Path) -> None:
        saves.save(self._battle, path)


def start(
    edition: str = DEFAULT_EDITION,
    *,
    mission: str | Path | None = None,
    teams: Sequence[str | Path] = (),
    battlefield: str | Path | None = None,
    switches: Mapping[str, str] | None = None,
    seed: int | None = None,
) -> Battle:
    """A new battle in which the caller answers for every side."""
    if isinstance(teams, str | Path):
        raise DataError('The teams are a list, such as ["orks", "necrons"].')
    seed = fresh_seed() if seed is None else index(seed)
    choices = Choices(
        edition,
        str(mission or ""),
        [str(team) for team in teams],
        battlefield=str(battlefield or ""),
        switches={name: str(value) for name, value in (switches or {}).items()},
    )
    return Battle(battle.Battle(choices.rules(seed=seed), seed))


def load(path: str | Path) -> Battle:
    """Warns if the last action has to be played again."""
    played = saves.load(path)
    if played.notice:
        warnings.warn(f"{path}: {played.notice}", stacklevel=2)
    return Battle(played)
