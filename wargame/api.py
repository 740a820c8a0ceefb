"""The thin layer behind `import wargame`: plain values in, plain values out."""

import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any

from wargame.engine import battle, decisions
from wargame.files import saves
from wargame.files.setups import Choices, fresh_seed


class Decision:
    """What a battle waits for. It is good until the battle is next answered."""

    def __init__(self, asked: decisions.Decision) -> None:
        self._asked = asked
        self.player: int = asked.player
        self.shape: str = asked.shape
        self.prompt: str = f"{asked.title}: {asked.prompt}"
        self.options: list[str] = [option.id for option in asked.legal_options]

    @property
    def default(self) -> Any:
        """A legal and sensible answer."""
        return self._asked.default

    def sample(self, rng: Random) -> Any:
        """A legal answer at random."""
        return self._asked.sample(rng)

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

    def answer(self, answer: Any) -> None:
        """Raises `MalformedAnswer` or `IllegalAnswer`, and then nothing has changed."""
        self._battle.answer(answer)

    def copy(self) -> "Battle":
        return Battle(self._battle.copy())

    def save(self, path: str | Path) -> None:
        saves.save(self._battle, path)


def start(
    edition: str = "kill-team",
    *,
    mission: str | None = None,
    teams: Sequence[str] = (),
    battlefield: str | None = None,
    switches: Mapping[str, str] | None = None,
    seed: int | None = None,
) -> Battle:
    """A new battle in which the caller answers for every side."""
    seed = fresh_seed() if seed is None else seed
    rules = Choices(edition, mission, teams, battlefield=battlefield, switches=switches or {}).rules(seed=seed)
    return Battle(battle.Battle(rules, seed))


def load(path: str | Path) -> Battle:
    """Warns if the last action has to be played again."""
    battle = saves.load(path)
    if battle.notice:
        warnings.warn(f"{path}: {battle.notice}", stacklevel=2)
    return Battle(battle)
