"""A player's file of unit roster cards."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from wargame.editions.campaign.display import Dossier, Mark
from wargame.editions.third.armies import Bond, Faction
from wargame.editions.third.campaign.pages import File, Record, War
from wargame.editions.third.cards import card_of
from wargame.editions.third.display import standing
from wargame.editions.third.honours import gained, rule_of
from wargame.editions.third.lists import Choice, Team
from wargame.editions.third.missions import Mission
from wargame.editions.third.recruitment import slot_of, unit_points
from wargame.editions.third.words import Slot
from wargame.editions.third.workshop import ThirdWorkshop
from wargame.editions.third.workshop.sheets import sheet_of
from wargame.limits import MOST_MODELS
from wargame.names import plural

MOST_CARDS = 100
OPEN = Mission(name="Any", text="A file of cards follows no chart.")


def units_in(cards: Iterable[Choice]) -> Iterator[Choice]:
    """Those that earn experience."""
    return (unit for card in cards for unit in card.family() if unit.card)


def name_of(unit: Choice) -> str:
    return unit.name or (unit.models[0].name if unit.size == 1 else None) or unit.unit


def experience_in(cards: Iterable[Choice]) -> int:
    return sum(unit.experience for unit in units_in(cards))


def unit_numbered(file: File, number: int) -> Choice:
    return next(unit for unit in units_in(file.cards) if unit.card == number)


def rewrite(file: File, number: int, **keys: Any) -> None:
    def rewritten(unit: Choice) -> Choice:
        return unit.model_copy(
            update=keys if unit.card == number else {"attached": tuple(map(rewritten, unit.attached))}
        )

    file.cards = tuple(map(rewritten, file.cards))


def without_numbers(unit: Choice) -> Choice:
    return unit.model_copy(update={"card": None, "attached": tuple(map(without_numbers, unit.attached))})


def team_of(run: War, seat: int, cards: Iterable[Choice]) -> Team:
    team = run.members[seat].team
    assert isinstance(team, Team)
    return team.model_copy(update={"units": tuple(cards), "points": None, "detachments": 1})


def is_overfull(cards: Sequence[Choice]) -> bool:
    return len(cards) > MOST_CARDS or sum(unit.size for card in cards for unit in card.family()) > MOST_MODELS


def _numbered(file: File, faction: Faction, unit: Choice) -> Choice:
    if unit.card is None:
        file.issued += 1
    entry, number = faction.entry(unit.unit), unit.card or file.issued
    parts = [
        part if entry.part(part.unit).bond is Bond.TRANSPORT else _numbered(file, faction, part)
        for part in unit.attached
    ]
    return unit.model_copy(update={"card": number, "attached": tuple(parts)})


def put_on_file(run: War, seat: int, file: File, cards: Sequence[Choice]) -> None:
    """The file becomes these cards. Each unit that is new gets a number and a name."""
    faction = run.faction(seat)
    named = run.supplies.named(ThirdWorkshop(faction, faction, OPEN), team_of(run, seat, cards), run.whim())
    file.cards = tuple([_numbered(file, faction, card) for card in named.units])
    kept = {unit.card for unit in units_in(file.cards)}
    file.records = {number: record for number, record in file.records.items() if number in kept}


def add_cards(run: War, seat: int, new: Sequence[Choice]) -> tuple[Choice, ...]:
    """Returns them as they are filed. A full file loses its rawest cards that are not in the army."""
    file = run.force(seat)
    kept = list(file.cards)
    idle = sorted((card for card in kept if card.card not in file.army), key=lambda card: experience_in([card]))
    while is_overfull([*kept, *new]) and idle:
        kept.remove(gone := idle.pop(0))
        run.note(f"The file is full, so {name_of(gone)} is retired.", "warning")
    put_on_file(run, seat, file, [*kept, *new])
    return file.cards[len(kept) :]


def _dossier(faction: Faction, unit: Choice, slot: Slot | None, shown: Sequence[Choice], record: Record) -> Dossier:
    """Of a unit, with the others that are `shown` on the same card."""
    cards = [
        card_of(faction, faction.entry(each.unit), member, gained(each.honours))
        for each in shown
        for member in each.models
    ]
    marks = [
        Mark(honour.value, rule_of(honour).text if each is unit else f"{name_of(each)}: {rule_of(honour).text}", "good")
        for each in shown
        for honour in each.honours
    ]
    if slot is Slot.ELITES and faction.entry(unit.unit).slot not in (slot, None):
        marks.append(Mark("Elite", "It is chosen and deployed as one of the Elites.", "good"))
    cells = {
        "Points": sum(unit_points(faction, each) for each in shown),
        "Experience": unit.experience,
        "Battles": record.battles,
        "Feats": record.feats,
        "Medals": record.medals,
    }
    size = sum(each.size for each in shown)
    role = " · ".join(filter(None, (slot, unit.unit, plural(size, "model") * (size > 1))))
    figures = tuple((heading, f"{figure:,}") for heading, figure in cells.items())
    return Dossier(name_of(unit), role, standing(cards[0]), cards[0].body(0), figures, tuple(marks), sheet_of(cards))


def dossiers(faction: Faction, file: File, whole: bool = False) -> list[Dossier]:
    """One for each unit with its transport, or else for each `whole` choice."""
    found = []
    for card in file.cards:
        slot = slot_of(faction.entry(card.unit), card)
        for unit in [card] if whole else units_in([card]):
            shown = list(card.family()) if whole else [unit, *(part for part in unit.attached if not part.card)]
            found.append(_dossier(faction, unit, slot, shown, file.records.get(unit.card or 0, Record())))
    return found
