"""The battle itself, and the facts that it leaves: the same whether it was played here or on a table."""

from collections.abc import Iterator
from enum import IntEnum
from functools import partial

from wargame.editions.campaign.questions import Blank, FormRow
from wargame.editions.campaign.run import Saga
from wargame.editions.kill_team.basics import flesh_wounds, is_casualty
from wargame.editions.kill_team.campaign.records import STEPS, Campaign
from wargame.editions.kill_team.campaign.rosters import kill_team
from wargame.editions.kill_team.words import Count, Switch, Token
from wargame.engine.battle import Battle
from wargame.engine.state import Model

FATE, KILLS, TACTIC = "fate", "kills", "tactic"
HIDDEN_CACHE = "hidden-cache"
WITHDREW = "withdrew"
"""After a seat's number. It is asked where there are more than two, as the others may go on to a draw."""
_MOST_KILLS = 20


class Fate(IntEnum):
    UNHURT = 0
    FLESH_WOUND = 1
    OUT = 2


def key(seat: int, number: int, fact: str) -> str:
    return f"{seat}.{number}.{fact}"


def fact(run: Campaign, seat: int, number: int, name: str) -> int:
    """Of an operative in the battle just fought."""
    assert run.world.operation.outcome
    return run.world.operation.outcome.facts[key(seat, number, name)]


def _form(run: Campaign) -> Iterator[FormRow]:
    for side, seat in enumerate(run.world.operation.seats):
        force = run.force(seat)
        for number in force.team:
            member = force.roster[number].member
            blanks = [
                Blank(key(seat, number, FATE), "At the end", ("Unhurt or away", "Flesh wound", "Out of action")),
                Blank(key(seat, number, KILLS), "Kills", most=_MOST_KILLS),
            ]
            if member.specialism:
                blanks.append(Blank(key(seat, number, TACTIC), "Used its specialism's tactic"))
            yield FormRow(side, f"{member.name}, {member.specialism or member.model}", tuple(blanks))
        if len(run.world.operation.seats) > 2:
            yield FormRow(side, "The team", (Blank(f"{seat}.{WITHDREW}", "Withdrew"),))
    if run.option(Switch.SECTOR_IMPERIALIS) == "on":
        yield FormRow(side, "The killzone", (Blank(HIDDEN_CACHE, "Hidden Cache"),))


def _fate(model: Model) -> Fate:
    """One that got off the table by its own move is past rolling for its flesh wounds."""
    if is_casualty(model):
        return Fate.OUT
    hurt = flesh_wounds(model) and (model.on_table or Token.WITHDREW in model.tokens)
    return Fate.FLESH_WOUND if hurt else Fate.UNHURT


def _facts(seats: tuple[int, ...], operatives: list[tuple[int, int]], battle: Battle) -> dict[str, int]:
    """The battle's models begin with the operatives, in this order."""
    facts: dict[str, int] = {}
    for (seat, number), model in zip(operatives, battle.state.models, strict=False):
        facts[key(seat, number, FATE)] = _fate(model)
        facts[key(seat, number, KILLS)] = min(_MOST_KILLS, model.tokens.get(Token.KILLS, 0))
        if Token.USED_TACTIC in model.tokens:
            facts[key(seat, number, TACTIC)] = 1
    for seat, held in zip(seats, battle.state.sides, strict=False):
        if len(seats) > 2 and Count.WITHDRAWN in held.counters:
            facts[f"{seat}.{WITHDREW}"] = 1
    if any(lasting.rule == f"0:{HIDDEN_CACHE}" for lasting in battle.state.lasting):
        facts[HIDDEN_CACHE] = 1
    return facts


@STEPS.add
def fight(run: Campaign) -> Saga[None]:
    operation = run.world.operation
    seats = operation.seats
    setup = {"mission": operation.mission, "campaign": True, "sudden_death": run.world.sudden_death}
    rules = run.rules(seats, [kill_team(run, seat) for seat in seats], setup)
    operatives = [(seat, number) for seat in seats for number in run.force(seat).team]
    operation.outcome = yield from run.fight(seats, rules, list(_form(run)), partial(_facts, seats, operatives))
