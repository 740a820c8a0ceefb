"""The exact odds against the dice."""

import math
from collections import Counter

import pytest

from tests.skirmish import BOY, GUARD, INTERCESSOR, KNIGHT, MARINE, NOB, SERGEANT, Skirmish, barricade, model

ACOLYTE = "genestealer-cults/Acolyte Fighter"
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
    "ignored wounds": (model(MARINE, "meltagun"), model("death-guard/Plague Marine", gap=5), "meltagun", {}),
    "reanimation": (model(MARINE, "meltagun"), model("necrons/Immortal", gap=5), "meltagun", {}),
    "extra hits": (model("necrons/Immortal", "tesla-carbine"), model(NOB, gap=5), "tesla-carbine", {}),
    "a six that pierces": (model("asuryani/Guardian Defender"), model(MARINE, gap=5), "shuriken-catapult", {}),
    "a six that does more damage": (
        model("adeptus-mechanicus/Skitarii Vanguard"),
        model(NOB, gap=5),
        "radium-carbine",
        {},
    ),
    "several hit rolls and extra attacks": (
        model("death-guard/Plague Marine", "flail-of-corruption"),
        model(INTERCESSOR, gap=0),
        "flail-of-corruption",
        {"phase": "Fight"},
    ),
    "severing": (
        model(ACOLYTE, "heavy-rock-cutter"),
        model("tyranids/Lictor", gap=0),
        "heavy-rock-cutter",
        {"phase": "Fight"},
    ),
    "drilling": (
        model(ACOLYTE, "heavy-rock-drill"),
        model("tyranids/Lictor", gap=0),
        "heavy-rock-drill",
        {"phase": "Fight"},
    ),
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
