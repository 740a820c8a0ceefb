"""Recovering the downed, and the Serious Injury table."""

from wargame.editions.campaign.questions import Alternative, Choice
from wargame.editions.campaign.run import Saga
from wargame.editions.shadow_war.campaign.advances import add_mark, can_advance, roll_advance
from wargame.editions.shadow_war.campaign.form import Lot, lot_of
from wargame.editions.shadow_war.campaign.records import STEPS, Fighter, War
from wargame.editions.shadow_war.campaign.roster import (
    about,
    card_of,
    enemy_of,
    hate,
    helpers,
    hired_cards,
    living,
    mustered,
    party_of,
    role_of,
    strike_off,
    times_rolled,
    worth,
)
from wargame.editions.shadow_war.subplots import Subplot
from wargame.editions.shadow_war.words import Role

_RESULTS = {
    1: "Dead or Worse: it is slain or captured",
    2: "Head Wound: it is frenzied for good, and misses a mission",
    3: "Painful Recovery: it hates an enemy, and misses a mission",
    4: "Full Recovery",
    5: "Full Recovery",
}
_BEST = 6


def _goes_out(run: War, name: str, lot: Lot) -> bool:
    if lot is not Lot.DOWN:
        return lot is Lot.OUT
    ash = times_rolled(run, Subplot.TOXIC_ASH)
    out = ash > 1 or run.roll(f"{name} is down, and recovers on {4 + ash}+") < 4 + ash
    if out:
        run.note(f"{name} goes out of action{' in the toxic ash' * (ash > 1)}.", "bad")
    else:
        run.note(f"{name} recovers.", "good")
    return out


@STEPS.add
def recover(run: War, seat: int) -> None:
    """An operative is rolled for only if it has something to give the team before it leaves."""
    party = party_of(run, seat)
    run.heading(seat, "Recover injured fighters")
    party.out = [
        each.number for each in mustered(run, seat) if _goes_out(run, each.name, lot_of(run, seat, each.number))
    ]
    party.hired_out = [
        place
        for place, of in enumerate(hired_cards(run, seat))
        if of.abilities.keys() & {"medic", "scavenger"} and _goes_out(run, of.name, lot_of(run, seat, "hired", place))
    ]


def _free_second_chance(run: War, seat: int, fighter: Fighter, rolled: int) -> str:
    """The rule that allows it, other than a medic's one re-roll."""
    cards = [*hired_cards(run, seat), *(card_of(run, seat, each) for each in mustered(run, seat))]
    rules = {
        "Survivor": "survivor" in card_of(run, seat, fighter).abilities,
        "The Apothecary's care": any("apothecarys-care" in of.abilities for of in cards),
        "Friendly Territory": party_of(run, seat).subplot is Subplot.FRIENDLY_TERRITORY and rolled <= 3,
    }
    return next((name for name, holds in rules.items() if holds), "")


def _second_chances(run: War, seat: int, rolls: dict[int, int]) -> Saga[None]:
    """Every die is seen first, and the worst comes up first, so that a medic goes where it is needed."""
    medics = helpers(run, seat, "medic")
    hurt = [each for each in mustered(run, seat) if rolls.get(each.number, _BEST) < _BEST]
    for fighter in sorted(hurt, key=lambda each: (rolls[each.number], -worth(run, seat, [each]))):
        rolled = rolls[fighter.number]
        free = _free_second_chance(run, seat, fighter, rolled)
        if source := free or (f"Medic ({medics[0]})" if medics else ""):
            prompt = f"{fighter.name} rolled a {rolled}. {_RESULTS[rolled]}. {source} allows a re-roll."
            if (yield from run.agrees(seat, "Roll the injury again?", prompt, rolled <= 2)):
                medics = medics if free else medics[1:]
                rolls[fighter.number] = run.roll(f"{source}: {fighter.name} again")


def _bear_a_grudge(run: War, seat: int, fighter: Fighter) -> Saga[None]:
    enemy = enemy_of(run, seat)
    hated = {each.number for each in fighter.hated if each.seat == enemy}
    among = {str(each.number): each for each in living(run, enemy) if each.number not in hated}
    if among:
        answer = yield Choice(
            seat=seat,
            title="Painful Recovery",
            prompt=f"Choose whom {fighter.name} hates from now on.",
            options=[Alternative(key, each.name, about(run, enemy, each)) for key, each in among.items()],
            suggest=max(among, key=lambda key: worth(run, enemy, [among[key]])),
        )
        hate(fighter, enemy, among[answer])
        run.note(f"{fighter.name} hates {among[answer].name}.", "warning")


def _grow_stronger(run: War, seat: int, fighter: Fighter) -> Saga[None]:
    fighter.injuries.append("What Doesn't Kill You")
    run.note(f"What Doesn't Kill You: {fighter.name} comes back in time for the next mission.", "good")
    if role_of(run, seat, fighter) is Role.NEW_RECRUIT:
        add_mark(run, fighter)
    elif can_advance(run, seat, fighter):
        yield from roll_advance(run, seat, fighter)


def _dead_or_worse(run: War, seat: int, fighter: Fighter) -> Saga[None]:
    if run.roll(f"{fighter.name}: slain on 1-3, captured on 4+") <= 3:
        strike_off(run, seat, fighter, "Dead")
        run.note(f"{fighter.name} is slain, and its equipment is lost.", "bad")
    elif "escape-artist" in card_of(run, seat, fighter).abilities:
        run.note(f"{fighter.name} is an Escape Artist, and slips away.", "good")
        yield from _grow_stronger(run, seat, fighter)
    else:
        fighter.captor = enemy_of(run, seat)
        fighter.injuries.append("Captured")
        run.note(f"{fighter.name} is captured by {run.name(fighter.captor)}.", "bad")


def _suffer(run: War, seat: int, fighter: Fighter, rolled: int) -> Saga[None]:
    fighter.resting = rolled in (2, 3)
    if rolled == 1:
        yield from _dead_or_worse(run, seat, fighter)
    elif rolled == 2:
        fighter.injuries.append("Head Wound")
        fighter.change(frenzy=True)
        run.note(f"Head Wound: {fighter.name} is frenzied from now on, and misses the next mission.", "warning")
    elif rolled == 3:
        fighter.injuries.append("Painful Recovery")
        run.note(f"Painful Recovery: {fighter.name} misses the next mission.", "warning")
        yield from _bear_a_grudge(run, seat, fighter)
    elif rolled < _BEST:
        fighter.injuries.append("Full Recovery")
        run.note(f"Full Recovery: {fighter.name} is fit for the next mission.", "good")
    else:
        yield from _grow_stronger(run, seat, fighter)


@STEPS.add
def serious_injuries(run: War, seat: int) -> Saga[None]:
    run.heading(seat, "Serious injuries")
    hurt = [each for each in mustered(run, seat) if each.number in party_of(run, seat).out]
    rolls = {each.number: run.roll(each.name) for each in hurt}
    yield from _second_chances(run, seat, rolls)
    for fighter in hurt:
        yield from _suffer(run, seat, fighter, rolls[fighter.number])
