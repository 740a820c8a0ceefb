"""Dice that a person rolls at a real table, and types in."""

from dataclasses import dataclass
from random import Random

from wargame.engine.decisions import Answer, Decision, Option
from wargame.errors import IllegalAnswer, MalformedAnswer
from wargame.names import plural

ROLL = Option("roll", "Roll them for me", "The game rolls these dice.", passes=True)


@dataclass(kw_only=True)
class OwnDice(Decision):
    """Answer with a list of faces. They are recorded among the step's dice, so a replay never asks for them."""

    throws: int
    each: int
    reasons: tuple[str, ...] = ()

    @property
    def count(self) -> int:
        return self.throws * self.each

    def _read(self, answer: object) -> list[int]:
        if not isinstance(answer, list | tuple) or not all(type(face) is int for face in answer):
            raise MalformedAnswer("Dice are given as a list of their faces.")
        if len(answer) != self.count or not all(1 <= face <= 6 for face in answer):
            raise IllegalAnswer(f"Give {plural(self.count, 'face')}, from 1 to 6.")
        return list(answer)

    def _breadth(self) -> float:
        return 6

    def _sample(self, rng: Random) -> Answer:
        return [rng.randint(1, 6) for _ in range(self.count)]


class DiceWanted(Exception):
    """Breaks a step off at a roll, wherever that is made. The step is run again once the dice are known."""

    def __init__(self, player: int, label: str, throws: int, each: int, reasons: tuple[str, ...]) -> None:
        what = (
            f"{each if each > 1 else ''}D6"
            if throws == 1
            else f"{throws * each} dice" + f", {each} at a time" * (each > 1)
        )
        self.decision = OwnDice(
            player=player,
            kind="own dice",
            title=label.rstrip(":"),
            prompt=f"Roll {what}, and type or click what you got.",
            options=(ROLL,),
            suggest=ROLL.id,
            throws=throws,
            each=each,
            reasons=reasons,
        )
