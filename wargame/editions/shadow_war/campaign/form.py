"""The facts of a mission: the form that holds them, how a battle fills it in, and how the rules read it."""

from collections.abc import Iterator
from enum import IntEnum
from typing import Any

from wargame.editions.campaign.ledger import Outcome
from wargame.editions.campaign.questions import Blank, FormRow
from wargame.editions.shadow_war.basics import View, card, is_casualty, taking_part
from wargame.editions.shadow_war.campaign.records import Fighter, War
from wargame.editions.shadow_war.campaign.roster import card_of, fights_alone, hired_cards, party_of
from wargame.editions.shadow_war.cards import Card
from wargame.editions.shadow_war.missions import SORTIES, Plot
from wargame.editions.shadow_war.modifiers import is_under
from wargame.editions.shadow_war.recruitment import skill_tables
from wargame.editions.shadow_war.victory import BROUGHT_HOME, GAVE_UP, Task, is_done, secret, structure
from wargame.editions.shadow_war.words import RAISABLE, Role, Stat, Token
from wargame.engine.battle import Battle
from wargame.engine.scene import Scene
from wargame.engine.state import Model, Status
from wargame.names import numbered

MOST_LOOT = 6
_RETINUE = 6
"""The most that come with one operative."""
_MOST_KILLS = 40
_LOTS = ("Standing", "Down", "Out of action")


class Lot(IntEnum):
    STANDING = 0
    DOWN = 1
    OUT = 2
    AWAY = 3
    """A captive that has left the table."""


def key(seat: int, *parts: int | str) -> str:
    """Such as `0.3.lot` for fighter 3 of seat 0, `0.hired.1.lot` for its second operative, and `0.loot`."""
    return ".".join(map(str, (seat, *parts)))


def fact(run: War, seat: int, *parts: int | str) -> int:
    """0 if the form had no place for it."""
    assert run.world.outcome
    return run.world.outcome.facts.get(key(seat, *parts), 0)


def lot_of(run: War, seat: int, *who: int | str) -> Lot:
    return Lot(fact(run, seat, *who, "lot"))


def winner_of(run: War) -> int | None:
    assert run.world.outcome
    return None if run.world.outcome.winner is None else run.world.parties[run.world.outcome.winner].seat


def plot_of(run: War) -> Plot:
    assert run.world.mission
    return run.world.mission.plot


def fielded(run: War, seat: int) -> list[Fighter]:
    """The team as the battle has it, in order."""
    party = party_of(run, seat)
    team = [(each, card_of(run, seat, each)) for each in run.force(seat).fighters]
    crewed = any(of.role is Role.SPECIALIST and each.number in party.mustered for each, of in team)
    return [
        each for each, of in team if each.number in (*party.mustered, *party.captives) or (crewed and not of.fights)
    ]


def trophies(run: War, seat: int, of: Card) -> list[Stat | str]:
    """The advances, and the ids of the skills, that a champion could win in the battle itself."""
    if all(rule.script != "champion" for rule in of.abilities.values()):
        return []
    tables = skill_tables(of, run.force(seat).sub_faction)
    skills = [name for name, rule in of.faction.rules.items() if rule.skill in tables and name not in of.abilities]
    return [*(stat for stat in RAISABLE if stat not in of.member.advances), *skills]


def _fighter_row(run: War, side: int, fighter: Fighter) -> FormRow:
    party, number = run.world.parties[side], fighter.number
    seat, of, captive = party.seat, card_of(run, party.seat, fighter), number in party.captives
    blanks = [
        Blank(key(seat, number, "lot"), "At the end", (*_LOTS, *["Got away"] * captive)),
        Blank(key(seat, number, "kills"), "Enemies felled", most=_MOST_KILLS),
    ]
    if prizes := trophies(run, seat, of):
        words = (f"+1 {each}" if isinstance(each, Stat) else of.faction.rules[each].name for each in prizes)
        blanks.append(Blank(key(seat, number, "advance"), "Advance for slaying the leader", ("None", *words)))
    return FormRow(side, fighter.name + " (captive)" * captive, tuple(blanks))


def _team_blanks(run: War, side: int) -> Iterator[Blank]:
    seat, plot = run.world.parties[side].seat, plot_of(run)
    if plot is Plot.SCAVENGE:
        yield Blank(key(seat, "loot"), "Loot held or claimed", most=MOST_LOOT)
    if plot is Plot.HIT_AND_RUN and not side:
        yield Blank(key(seat, "stick-up"), "Stick Up succeeded")
    if plot is Plot.RAID and not side:
        yield Blank(key(seat, "entrance"), "Entrance destroyed")
    if plot in SORTIES and side:
        yield Blank(key(seat, "gave-up"), "Chose to bottle out")
    if herds := sum(rule.script == "herd" for of in hired_cards(run, seat) for rule in of.abilities.values()):
        yield Blank(key(seat, "retinue"), "Retinue out of action", most=_RETINUE * herds)


def form(run: War) -> list[FormRow]:
    rows = []
    for side, party in enumerate(run.world.parties):
        seat, blanks = party.seat, tuple(_team_blanks(run, side))
        alone = any(map(fights_alone, hired_cards(run, seat)))
        rows += [FormRow(side, run.name(seat), blanks)] * bool(blanks)
        rows += [
            _fighter_row(run, side, each)
            for each in fielded(run, seat)
            if each.number in party.captives or (each.number in party.mustered and not alone)
        ]
        for place, name in enumerate(numbered(party.hired)):
            rows.append(FormRow(side, name, (Blank(key(seat, "hired", place, "lot"), "At the end", _LOTS),)))
    return rows


def doubt(run: War, outcome: Outcome) -> str:
    first, second = run.world.parties
    facts = outcome.facts
    if sum(facts.get(key(party.seat, "loot"), 0) for party in (first, second)) > MOST_LOOT:
        return f"There are at most {MOST_LOOT} loot counters."
    if facts.get(key(second.seat, "gave-up")) and outcome.winner != 0:
        return f"If {run.name(second.seat)} bottled out, {run.name(first.seat)} won."
    lost = [facts[key(first.seat, number, "lot")] == Lot.OUT for number in first.captives]
    return "With every captive out of action, the captors won." * (bool(lost) and all(lost) and outcome.winner != 1)


def _lot(model: Model) -> Lot:
    return Lot.OUT if model.status is Status.OUT else Lot.DOWN if is_casualty(model) else Lot.STANDING


def _trophy(scene: View, model: Model, prizes: list[Stat | str]) -> int:
    slain = [each for each in scene.state.models if each.tokens.get(Token.SLAIN_IN_MELEE) == model.id]
    if not any(is_under(scene, each, "leader") for each in slain):
        return 0
    won = (f"+{each}" in model.tokens if isinstance(each, Stat) else is_under(scene, model, each) for each in prizes)
    return next((place for place, has in enumerate(won, start=1) if has), 0)


def _side_facts(run: War, scene: View, side: int) -> Iterator[tuple[str, int]]:
    state, party = scene.state, run.world.parties[side]
    seat, own = party.seat, [model for model in state.models if model.side == side]
    felled = [
        each.tokens.get(Token.FELLED_BY) for each in state.models if is_casualty(each) and card(scene, each).fights
    ]
    for fighter, model in zip(fielded(run, seat), own, strict=False):
        away = fighter.number in party.captives and model.status is Status.LEFT
        yield key(seat, fighter.number, "lot"), Lot.AWAY if away else _lot(model)
        yield key(seat, fighter.number, "kills"), min(_MOST_KILLS, felled.count(model.id))
        yield (
            key(seat, fighter.number, "advance"),
            _trophy(scene, model, trophies(run, seat, card_of(run, seat, fighter))),
        )
    for place, model in enumerate(each for each in own if card(scene, each).role is Role.OPERATIVE):
        yield key(seat, "hired", place, "lot"), _lot(model)
    yield key(seat, "retinue"), sum(card(scene, each).role is Role.RETINUE and _lot(each) is Lot.OUT for each in own)
    claims = state.result and state.result.winner == side and BROUGHT_HOME not in state.notes
    carried = sum(model.tokens.get(Token.LOOT, 0) for model in taking_part(scene, side))
    yield key(seat, "loot"), carried + len(state.markers) * bool(claims)
    task, entrance = secret(scene), structure(scene)
    yield key(seat, "stick-up"), bool(task and task[0] is Task.STICK_UP and is_done(scene, *task))
    yield key(seat, "entrance"), bool(entrance and entrance.status is Status.OUT)
    yield key(seat, "gave-up"), state.notes.get(GAVE_UP) == (side,)


def facts_of(run: War, battle: Battle) -> dict[str, int]:
    asked = {blank.key for row in form(run) for blank in row.blanks}
    scene: Scene[Any] = battle.controller.play
    found = (each for side in (0, 1) for each in _side_facts(run, scene, side))
    return {name: int(value) for name, value in found if name in asked}
