"""The exact odds against the dice."""

import math
from collections import Counter

import pytest

from tests.skirmish import BOY, GUARD, INTERCESSOR, KNIGHT, MARINE, NOB, SERGEANT, Skirmish, barricade, model

TRIALS = 2500
CASES = {
    "rapid fire": (model(MARINE), model(BOY, gap=10), "boltgun", {}),
    "cover and flesh wounds": (
        model(GUARD, flesh=1),
        model(BOY, gap=10, flesh=1),
        "lasgun",
        {"terrain": [barricade(15.2)]},
    ),
    "random shots": (model(MARINE, "flamer"), model(NOB, gap=5), "flamer", {}),
    "best of two damage dice": (model(MARINE, "meltagun"), model(INTERCESSOR, gap=5), "meltagun", {}),
    "random damage": (model(KNIGHT, "psilencer"), model(INTERCESSOR, gap=10), "psilencer", {}),
    "extra mortal wounds": (model(MARINE, "sniper-rifle"), model(NOB, gap=20), "sniper-rifle", {}),
    "mortal wounds instead": (model(KNIGHT), model(KNIGHT, gap=5), "psyk-out-grenade", {}),
    "overheating": (model(MARINE, "plasma-gun"), model(NOB, gap=10), "plasma-gun/supercharge", {}),
    "re-rolls": (model(KNIGHT), model(NOB, gap=10), "storm-bolter", {"enemy_keywords": ("DAEMON",)}),
    "two melee weapons": (
        model(SERGEANT, "power-fist", "chainsword"),
        model(NOB, gap=0),
        "power-fist",
        {"phase": "Fight"},
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_the_forecast_is_what_the_dice_do(case):
    attacker, target, weapon, more = CASES[case]
    t = Skirmish(attacker, target, **more).act()
    forecast, before, view, seen = t.pending.forecast(weapon, 1), t[1].copy(), t.battle.view(0), Counter()
    for seed in range(TRIALS):
        battle = view.imagine(seed)
        battle.answer({"weapon": weapon, "targets": [1]})
        shooter, after = battle.state.models
        if not after.on_table:
            seen["out"] += 1
        elif after.tokens.get("flesh wounds") != before.tokens.get("flesh wounds"):
            seen["flesh wound"] += 1
        else:
            seen["wounded" if after.wounds < before.wounds else "unhurt"] += 1
        seen["bearer: out of action"] += not shooter.on_table
    assert sum(chance.probability for chance in forecast.chances) == pytest.approx(1)
    for label, p, _ in (*forecast.chances, *forecast.risks):
        assert seen[label] / TRIALS == pytest.approx(p, abs=3.7 * math.sqrt(p * (1 - p) / TRIALS) + 1e-9), label
